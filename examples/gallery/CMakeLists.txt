add_executable(lissom_gallery sampler.cpp)
target_link_libraries(lissom_gallery PRIVATE lissom::lissom)
