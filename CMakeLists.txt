cmake_minimum_required(VERSION 3.21)
project(lissom VERSION 0.1.0 DESCRIPTION "Fast, exact easing for C++20" LANGUAGES CXX)

option(LISSOM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LISSOM_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(LISSOM_BUILD_EXAMPLES "Build the examples" OFF)
option(LISSOM_DETERMINISTIC "Give the same bits on every level, compiler and platform" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(xsimd REQUIRED)
find_path(LISSOM_XSIMD_INCLUDE_DIR xsimd/xsimd.hpp HINTS ${xsimd_INCLUDE_DIRS})

add_subdirectory(src)

if(LISSOM_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
