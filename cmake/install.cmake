include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/lissom)

install(TARGETS lissom EXPORT lissom INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/lissom TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

# The library has no public dependency, so the exported target is the whole package.
install(EXPORT lissom NAMESPACE lissom:: FILE lissom-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(lissom-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/lissom-config.cmake ${PROJECT_BINARY_DIR}/lissom-config-version.cmake DESTINATION ${package_dir})

# Paths are relative to the .pc file, so that the installed tree can move.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
           OUTPUT_VARIABLE pc_includedir)
set(pc_flags "")
if(LISSOM_DETERMINISTIC)
  set(pc_flags " -DLISSOM_DETERMINISTIC=1 ${lissom_deterministic_flags}")
endif()
configure_file(cmake/lissom.pc.in lissom.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lissom.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
