add_executable(lissom_hello hello.cpp)
target_link_libraries(lissom_hello PRIVATE lissom::lissom)

find_package(CLI11 REQUIRED)
find_path(LISSOM_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)
find_package(TBB QUIET)

add_executable(lissom_particles main.cpp emitter.cpp effect.cpp picture.cpp)
target_include_directories(lissom_particles SYSTEM PRIVATE ${LISSOM_STB_INCLUDE_DIR})
target_link_libraries(lissom_particles PRIVATE lissom::lissom CLI11::CLI11)
if(TBB_FOUND)
  target_link_libraries(lissom_particles PRIVATE TBB::tbb)
  target_compile_definitions(lissom_particles PRIVATE LISSOM_HAS_TBB)
endif()

add_test(NAME particles.hello COMMAND lissom_hello)
set_tests_properties(particles.hello PROPERTIES PASS_REGULAR_EXPRESSION "0\\.875.*78\\.75.*2 10\\.75 12")

# The program fails if a path strays from the reference.
add_test(NAME particles.agree COMMAND lissom_particles --count 20011 --frames 3 --output test.png)

function(lissom_expect_refusal name message)
  add_test(NAME particles.refuses_${name} COMMAND lissom_particles ${ARGN})
  set_tests_properties(particles.refuses_${name} PROPERTIES PASS_REGULAR_EXPRESSION ${message})
endfunction()
lissom_expect_refusal(no_particles "--count: .* 1 to 10000000" --count 0)
lissom_expect_refusal(a_fraction "not a whole number" --count 2.5)
lissom_expect_refusal(negative_frames "--frames: .* 1 to 10000" --frames -1)
lissom_expect_refusal(a_missing_folder "cannot write missing/test.png" --output missing/test.png)
