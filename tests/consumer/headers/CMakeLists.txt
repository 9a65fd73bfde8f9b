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
configure_file(under_macros.cpp.in under_macros.cpp @ONLY)
add_executable(headers ${sources} ${CMAKE_CURRENT_BINARY_DIR}/under_macros.cpp)
target_link_libraries(headers PRIVATE lissom::lissom)
target_include_directories(headers SYSTEM PRIVATE ${LISSOM_XSIMD_INCLUDE_DIR}) # For <lissom/simd.hpp>.

# The real headers of the neighbors that are installed, both before and after Lissom's. X11 has to follow Qt.
find_package(Qt6 QUIET COMPONENTS Core)
find_path(X11_INCLUDE_DIR X11/Xlib.h)
add_library(beside_neighbors OBJECT)
target_link_libraries(beside_neighbors PRIVATE lissom::lissom)
target_include_directories(beside_neighbors SYSTEM PRIVATE ${LISSOM_XSIMD_INCLUDE_DIR})
set_target_properties(beside_neighbors PROPERTIES NO_SYSTEM_FROM_IMPORTED OFF)

set(neighbors "")
if(Qt6_FOUND)
  string(APPEND neighbors "#include <QObject>\n")
  target_link_libraries(beside_neighbors PRIVATE Qt6::Core)
endif()
if(X11_INCLUDE_DIR)
  string(APPEND neighbors "#include <X11/Xlib.h>\n#include <X11/Xutil.h>\n")
  target_include_directories(beside_neighbors SYSTEM PRIVATE ${X11_INCLUDE_DIR})
endif()

set(ours "#include <lissom/lissom.hpp>\n#include <lissom/simd.hpp>\n")
set(use "static_assert(!lissom::Tween{0.F, 1.F, 1}.loops(-1).finished());\n")
file(CONFIGURE OUTPUT neighbors_first.cpp CONTENT "${neighbors}${ours}${use}")
file(CONFIGURE OUTPUT neighbors_last.cpp CONTENT "${ours}${neighbors}${use}")
target_sources(beside_neighbors PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/neighbors_first.cpp
                                        ${CMAKE_CURRENT_BINARY_DIR}/neighbors_last.cpp)
