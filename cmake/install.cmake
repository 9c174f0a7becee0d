# `cmake --install`, the package for find_package(atombench), and the archive.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The portable archive contains only this component.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

# These two destinations are fixed, because the program locates the stored results relative to its own path.
install(TARGETS atombench DESTINATION bin)
install(DIRECTORY results DESTINATION share/atombench)
if(ATOMBENCH_HAVE_STATIC_RUNTIME)
  # conda's GCC adds its own library directory to the RPATH, which a static C++ runtime does not need.
  install(CODE [[file(RPATH_REMOVE FILE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/atombench")]])
endif()

set(man_template ${PROJECT_SOURCE_DIR}/docs/atombench.1.in)
add_custom_command(OUTPUT atombench.1 DEPENDS atombench ${man_template} cmake/man_page.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -Dprogram=$<TARGET_FILE:atombench> -Dversion=${PROJECT_VERSION}
          -Dtemplate=${man_template} -Doutput=atombench.1 -P ${CMAKE_CURRENT_LIST_DIR}/man_page.cmake)
add_custom_target(atombench_man_page ALL DEPENDS atombench.1)
install(FILES ${PROJECT_BINARY_DIR}/atombench.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN *.in EXCLUDE)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/atombench)
install(TARGETS atombench_library EXPORT atombench-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY library/include/atombench TYPE INCLUDE)
install(EXPORT atombench-targets NAMESPACE atombench:: DESTINATION ${package_dir})
configure_file(cmake/atombench-config.cmake.in package/atombench-config.cmake @ONLY)
write_basic_package_version_file(package/atombench-config-version.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_dir})

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME
    atombench-${PROJECT_VERSION}-cuda${CUDAToolkit_VERSION_MAJOR}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
