# Takes minutes, so it is neither built by default nor run by ctest. See scripts/accuracy.
add_executable(lissom_accuracy EXCLUDE_FROM_ALL walk.cpp)
target_include_directories(lissom_accuracy PRIVATE ..)
target_link_libraries(lissom_accuracy PRIVATE lissom::lissom)
