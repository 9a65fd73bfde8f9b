# A user's project, which gets Lissom in the WAY given. tests/package/consume.sh builds it.
cmake_minimum_required(VERSION 4.4)
project(consumer LANGUAGES CXX)
enable_testing()

if(WAY STREQUAL "add_subdirectory")
  add_subdirectory(../.. lissom)
  include(../package/machine_code.cmake)
elseif(WAY STREQUAL "FetchContent")
  include(FetchContent)
  FetchContent_Declare(lissom GIT_REPOSITORY ${REPOSITORY} GIT_TAG HEAD)
  FetchContent_MakeAvailable(lissom)
else()
  set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON) # Or warnings in the headers would be hidden.
  find_package(lissom 0.1 REQUIRED)
  add_subdirectory(headers)
endif()
if(TARGET lissom_test_support OR TARGET lissom_bench OR TARGET lissom_particles OR TARGET lissom_lab)
  message(FATAL_ERROR "A subproject should build the library alone")
endif()

function(add_program name)
  add_executable(${name} ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_program(plain main.cpp values.cpp)
target_link_libraries(plain PRIVATE lissom::lissom)

add_library(plugin SHARED values.cpp)
target_link_libraries(plugin PRIVATE lissom::lissom)
set_target_properties(plugin PROPERTIES WINDOWS_EXPORT_ALL_SYMBOLS ON)
add_program(through_a_shared_object main.cpp)
target_link_libraries(through_a_shared_object PRIVATE plugin)

# Identical bits rule out fast math.
get_target_property(definitions lissom::lissom INTERFACE_COMPILE_DEFINITIONS)
if("LISSOM_DETERMINISTIC=1" IN_LIST definitions)
  return()
endif()

add_program(fast_math main.cpp values.cpp)
target_link_libraries(fast_math PRIVATE lissom::lissom)
if(MSVC)
  target_compile_options(fast_math PRIVATE /fp:fast)
else()
  # Linking with the flag flushes denormal numbers to zero as well.
  target_compile_options(fast_math PRIVATE -O3 -ffast-math)
  target_link_options(fast_math PRIVATE -ffast-math)
endif()
