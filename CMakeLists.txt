cmake_minimum_required(VERSION 4.4)
project(lissom VERSION 0.1.0 DESCRIPTION "Fast, exact easing for C++20" LANGUAGES CXX)

option(LISSOM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LISSOM_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(LISSOM_BUILD_EXAMPLES "Build the examples" OFF)
option(LISSOM_BUILD_LAB "Build the Lab, which needs SDL2 and Dear ImGui" OFF)
option(LISSOM_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(LISSOM_DETERMINISTIC "Give the same bits on every level, compiler and platform" OFF)
option(LISSOM_SIMD_KERNELS "Build the SIMD levels as well as the scalar one" ON)
option(LISSOM_WARNINGS_AS_ERRORS "Fail on any warning in Lissom's own targets" OFF)
option(LISSOM_TEST_CONSUMERS "Test every way of using the package, which builds the library twice more" OFF)
set(LISSOM_TEST_FILES "." CACHE STRING "Build only the tests whose path under tests/ matches this regular expression")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Lissom has no modules, and scanning for them would slow the build.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# In this order, so that a fetched dependency is not held to our warnings.
include(cmake/dependencies.cmake)
include(cmake/warnings.cmake)

add_subdirectory(src)

if(PROJECT_IS_TOP_LEVEL OR LISSOM_BUILD_TESTS)
  enable_testing()
endif()
if(LISSOM_BUILD_TESTS)
  add_subdirectory(tests)
endif()
if(LISSOM_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
add_subdirectory(examples)

if(LISSOM_INSTALL)
  include(cmake/install.cmake)
endif()
