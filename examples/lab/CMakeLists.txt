find_package(CLI11 REQUIRED)
find_package(OpenGL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LAB_LIBRARIES REQUIRED IMPORTED_TARGET imgui sdl2 stb)
find_path(LISSOM_LAB_FONT_DIR Inter-SemiBold.otf PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES opentype/inter inter DOC "The folder of the Inter font's .otf files" REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp ui/*.cpp views/*.cpp)
add_executable(lissom_lab ${sources})
target_include_directories(lissom_lab PRIVATE .)
target_link_libraries(lissom_lab PRIVATE lissom::lissom CLI11::CLI11 OpenGL::GL PkgConfig::LAB_LIBRARIES)
target_compile_definitions(lissom_lab PRIVATE GL_GLEXT_PROTOTYPES LAB_FONT_DIR="${LISSOM_LAB_FONT_DIR}")

# Only the particles' own loop is hot. The rest is built for a short wait, and parsing arguments least of all.
target_compile_options(lissom_lab PRIVATE -O1)
target_precompile_headers(lissom_lab PRIVATE <lissom/lissom.hpp> <algorithm> <array> <cmath> <format> <functional>
                          <memory> <string> <vector>)
set_source_files_properties(fountain.cpp PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

foreach(test command_line window)
  add_test(NAME lab.${test} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/${test}_test.sh $<TARGET_FILE:lissom_lab>)
  set_tests_properties(lab.${test} PROPERTIES LABELS lab TIMEOUT 1200)
endforeach()
