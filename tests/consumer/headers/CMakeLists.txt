# Each installed header is compiled alone, and once more with all the others. Linking the two finds a missing `inline`.
get_target_property(include_dir lissom::lissom INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB_RECURSE headers RELATIVE ${include_dir} ${include_dir}/lissom/*.hpp)

set(sources "")
set(foreign_includes "")
foreach(header IN LISTS headers)
  string(MAKE_C_IDENTIFIER ${header} name)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "#include <${header}>\n#include <${header}>\n")
  list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  file(STRINGS ${include_dir}/${header} includes REGEX "^#include <([a-z_]+|xsimd/.+)>")
  list(APPEND foreign_includes ${includes})
endforeach()

list(JOIN foreign_includes "\n" foreign_includes)
configure_file(under_windows_macros.cpp.in under_windows_macros.cpp @ONLY)
add_executable(headers ${sources} ${CMAKE_CURRENT_BINARY_DIR}/under_windows_macros.cpp)
target_link_libraries(headers PRIVATE lissom::lissom)
target_include_directories(headers SYSTEM PRIVATE ${LISSOM_XSIMD_INCLUDE_DIR}) # For <lissom/simd.hpp>.
