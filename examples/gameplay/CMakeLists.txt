add_executable(lissom_gameplay main.cpp)
target_link_libraries(lissom_gameplay PRIVATE lissom::lissom)

# The program fails if a scene ends wrongly.
add_test(NAME gameplay.scenes COMMAND lissom_gameplay)
