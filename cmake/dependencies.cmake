# Each dependency comes from the parent project, or else the system, or else a pinned release.
include(FetchContent)

function(lissom_fetch name repository tag)
  FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON SYSTEM EXCLUDE_FROM_ALL ${ARGN})
  FetchContent_MakeAvailable(${name})
endfunction()

# Only xsimd's include folder is used, because Debian's target asks for a library that does not exist. No version is
# asked for, because xsimd's version file rejects every major version but its own.
if(NOT LISSOM_XSIMD_INCLUDE_DIR)
  if(NOT TARGET xsimd)
    find_package(xsimd CONFIG QUIET)
  endif()
  if(TARGET xsimd AND NOT (xsimd_VERSION AND xsimd_VERSION VERSION_LESS 8.1))
    get_target_property(LISSOM_XSIMD_INCLUDE_DIR xsimd INTERFACE_INCLUDE_DIRECTORIES)
  else()
    message(STATUS "Lissom: xsimd is missing or too old, so it is fetched")
    lissom_fetch(xsimd https://github.com/xtensor-stack/xsimd.git 14.2.0 SOURCE_SUBDIR headers-only)
    FetchContent_GetProperties(xsimd)
    set(LISSOM_XSIMD_INCLUDE_DIR ${xsimd_SOURCE_DIR}/include)
  endif()
endif()

if(LISSOM_BUILD_TESTS AND NOT TARGET GTest::gtest_main)
  set(BUILD_GMOCK OFF)
  set(INSTALL_GTEST OFF)
  set(gtest_force_shared_crt ON)
  lissom_fetch(googletest https://github.com/google/googletest.git v1.18.0 FIND_PACKAGE_ARGS NAMES GTest)
endif()

if(LISSOM_BUILD_BENCHMARKS AND NOT TARGET benchmark::benchmark)
  set(BENCHMARK_ENABLE_TESTING OFF)
  set(BENCHMARK_ENABLE_INSTALL OFF)
  set(BENCHMARK_ENABLE_WERROR OFF)
  lissom_fetch(benchmark https://github.com/google/benchmark.git v1.9.5 FIND_PACKAGE_ARGS CONFIG)
endif()
