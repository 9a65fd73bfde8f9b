# Tests of the built library as a whole: its choice of level, its machine code and its compiler messages.

# lissom_add_check(NAME COMMAND ... [PROPERTIES ...])
function(lissom_add_check name)
  cmake_parse_arguments(PARSE_ARGV 1 check "" "" "COMMAND;PROPERTIES")
  add_test(NAME ${name} COMMAND ${check_COMMAND} COMMAND_EXPAND_LISTS)
  set_tests_properties(${name} PROPERTIES LABELS package ${check_PROPERTIES})
endfunction()

add_executable(lissom_values ../consumer/main.cpp ../consumer/values.cpp)
target_link_libraries(lissom_values PRIVATE lissom::lissom)

# The program prints its level last, and only if its values were right.
function(lissom_expect_level name setting output)
  lissom_add_check(Level.${name} COMMAND ${ARGN} PROPERTIES ENVIRONMENT "LISSOM_SIMD=${setting}"
                   PASS_REGULAR_EXPRESSION "${output}\r?\n$")
endfunction()

set(narrow scalar)
set(unlimited scalar)
if(TARGET lissom_sse2 OR TARGET lissom_neon)
  set(narrow "(sse2|neon)")
  set(unlimited "(sse2|avx2|avx512|neon)")
endif()
lissom_expect_level(IsNotCappedByBlanks " \t " "^${unlimited}" lissom_values)
lissom_expect_level(IsCappedAtScalar scalar "^scalar" lissom_values)
lissom_expect_level(IsCappedInAnyCaseAndSpacing " \tSse2\t " "^${narrow}" lissom_values)
lissom_expect_level(IsCappedByAnotherProcessorsName NEON "^${narrow}" lissom_values)
lissom_expect_level(NamesAnUnknownCap sse "ignoring LISSOM_SIMD=sse,.*\n${unlimited}" lissom_values)

# The rest need bash and binutils, and a build without sanitizers.
if(NOT CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CXX_FLAGS MATCHES "-fsanitize|--coverage")
  return()
endif()

find_program(LISSOM_QEMU qemu-x86_64)
if(LISSOM_QEMU AND TARGET lissom_sse2 AND NOT CMAKE_CROSSCOMPILING)
  set(program $<TARGET_FILE:lissom_values>)
  lissom_expect_level(IsSse2OnAnOpteron "" sse2 ${LISSOM_QEMU} -cpu Opteron_G1 ${program})
  lissom_expect_level(IsSse2OnNehalemWhateverTheCap avx512 sse2 ${LISSOM_QEMU} -cpu Nehalem ${program})
  lissom_expect_level(IsSse2WithoutFma "" sse2 ${LISSOM_QEMU} -cpu Haswell,-fma ${program})
  lissom_expect_level(IsSse2WhereTheSystemSavesNoAvxState "" sse2 ${LISSOM_QEMU} -cpu Haswell,-xsave ${program})
  lissom_expect_level(IsAvx2OnHaswell avx512 avx2 ${LISSOM_QEMU} -cpu Haswell ${program})
endif()

include(machine_code.cmake)

if(NOT CMAKE_CROSSCOMPILING)
  lissom_inspect(StaysWithinItsSize size 1650000 $<TARGET_FILE:lissom>)

  find_package(Threads REQUIRED)
  add_executable(lissom_stack stack.cpp)
  target_link_libraries(lissom_stack PRIVATE lissom::lissom Threads::Threads)
  target_compile_options(lissom_stack PRIVATE -O2)
  lissom_add_check(Batches.NeedUnder8KbOfStack COMMAND lissom_stack)

  add_executable(lissom_effect_only effect_only.cpp)
  target_link_libraries(lissom_effect_only PRIVATE lissom::lissom)
  target_compile_options(lissom_effect_only PRIVATE -O2)
  target_link_options(lissom_effect_only PRIVATE -Wl,--gc-sections)
  set(effect_only $<TARGET_FILE:lissom_effect_only>)
  lissom_inspect(AnEffectLinksNoOtherKernels lacks "ease_family|staged_pass|follow_job" ${effect_only})
  lissom_inspect(AnEffectStaysWithinItsSize size 340000 ${effect_only})

  lissom_add_check(WrongCalls.GetShortMessages COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/wrong_calls.sh
                   ${CMAKE_CXX_COMPILER} -I${PROJECT_SOURCE_DIR}/include)

  set(wrong_flags bash ${CMAKE_CURRENT_SOURCE_DIR}/wrong_flags.sh ${CMAKE_CXX_COMPILER})
  lissom_add_check(WrongFlags.AnOldStandardGetsOneError COMMAND ${wrong_flags} old_standard)
  lissom_add_check(WrongFlags.IdenticalBitsRefuseFastMath COMMAND ${wrong_flags} fast_math)
  if(TARGET lissom_sse2)
    lissom_add_check(WrongFlags.IdenticalBitsRefuseX87 COMMAND ${wrong_flags} x87)
  endif()
endif()

if(LISSOM_TEST_CONSUMERS)
  foreach(way find_package pkg-config FetchContent add_subdirectory)
    add_test(NAME Consumer.${way}
             COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/consume.sh ${way} ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER}
                     $<BOOL:${LISSOM_DETERMINISTIC}> ${LISSOM_XSIMD_INCLUDE_DIR})
    set_tests_properties(Consumer.${way} PROPERTIES LABELS consumer COST 100)
  endforeach()
endif()
