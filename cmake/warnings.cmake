# Warnings for every target from here down. A parent project keeps its own choice unless it asks for errors.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT LISSOM_WARNINGS_AS_ERRORS)
  return()
endif()

if(MSVC)
  add_compile_options(/W4 $<$<BOOL:${LISSOM_WARNINGS_AS_ERRORS}>:/WX>)
else()
  add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wpedantic $<$<BOOL:${LISSOM_WARNINGS_AS_ERRORS}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    add_compile_options(-Wcomma)
  endif()
endif()
