# Checks of the library's object files. The add_subdirectory consumer runs them too, on its own build.
function(lissom_inspect name)
  add_test(NAME MachineCode.${name} COMMAND bash ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/machine_code.sh ${ARGN}
           COMMAND_EXPAND_LISTS)
  set_tests_properties(MachineCode.${name} PROPERTIES LABELS package
                                                      ENVIRONMENT "NM=${CMAKE_NM};OBJDUMP=${CMAKE_OBJDUMP}")
endfunction()

if(TARGET lissom_avx2)
  lissom_inspect(NeedsOnlySse2Elsewhere baseline $<TARGET_OBJECTS:lissom> $<TARGET_OBJECTS:lissom_scalar>
                 $<TARGET_OBJECTS:lissom_sse2>)
  lissom_inspect(HasNoAvx512InAvx2 no_avx512 $<TARGET_OBJECTS:lissom_avx2>)
  foreach(level avx2 avx512)
    lissom_inspect(KeepsToItsNamespace.${level} namespace ${level} $<TARGET_OBJECTS:lissom_${level}>)
    if(MINGW)
      lissom_inspect(AssumesNoStackAlignment.${level} unaligned $<TARGET_OBJECTS:lissom_${level}>)
    endif()
  endforeach()
endif()
