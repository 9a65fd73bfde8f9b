include("${CMAKE_CURRENT_LIST_DIR}/lissom-targets.cmake")
