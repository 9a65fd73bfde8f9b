# Labels: `unit` for the GoogleTest programs, `docs` for the examples in the manual, `package` for the built library,
# and `consumer` for projects that use it.
include(GoogleTest)
find_package(TBB QUIET)
find_package(Threads REQUIRED)

add_library(lissom_test_support OBJECT support/allocations.cpp)
target_include_directories(lissom_test_support PUBLIC .)
target_include_directories(lissom_test_support SYSTEM PUBLIC ${LISSOM_XSIMD_INCLUDE_DIR})
target_link_libraries(lissom_test_support PUBLIC lissom::lissom GTest::gtest_main Threads::Threads)
if(MSVC)
  target_compile_options(lissom_test_support PUBLIC /utf-8 /bigobj)
endif()
if(TBB_FOUND)
  target_link_libraries(lissom_test_support PUBLIC TBB::tbb)
  target_compile_definitions(lissom_test_support PUBLIC LISSOM_HAS_TBB)
endif()

function(lissom_add_gtest target label)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE lissom_test_support)
  if(CMAKE_CROSSCOMPILING)
    # An emulator is slow to start, so each program runs once.
    add_test(NAME ${target} COMMAND ${target} --gtest_brief=1)
    set_tests_properties(${target} PROPERTIES LABELS ${label})
  else()
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${label})
  endif()
endfunction()

# One program for each folder.
foreach(folder core curve value batch tween)
  file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  list(FILTER sources INCLUDE REGEX "${LISSOM_TEST_FILES}")
  if(sources)
    lissom_add_gtest(${folder}_tests unit ${sources})
  endif()
endforeach()

if("docs/" MATCHES "${LISSOM_TEST_FILES}")
  add_subdirectory(docs)
endif()
add_subdirectory(accuracy)
add_subdirectory(package)
