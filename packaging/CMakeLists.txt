# What is installed. Each component is one Debian package.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(libraries pivotry pivotry_static)
if(TARGET pivotry_shared)
    list(APPEND libraries pivotry_shared)
endif()
install(TARGETS ${libraries} EXPORT pivotry
    RUNTIME COMPONENT library
    LIBRARY COMPONENT library NAMELINK_COMPONENT development
    ARCHIVE COMPONENT development
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ../include/pivotry TYPE INCLUDE COMPONENT development PATTERN render.h EXCLUDE)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pivotry)
install(EXPORT pivotry NAMESPACE pivotry:: FILE pivotry-targets.cmake
    DESTINATION ${cmake_folder} COMPONENT development)
file(CONFIGURE OUTPUT pivotry-config.cmake @ONLY
    CONTENT [[
include("${CMAKE_CURRENT_LIST_DIR}/pivotry-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/pivotry-render-targets.cmake" OPTIONAL)
]])
write_basic_package_version_file(pivotry-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pivotry-config.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/pivotry-config-version.cmake
    DESTINATION ${cmake_folder} COMPONENT development)

# The paths in pivotry.pc are relative to that file, so the prefix can be chosen at install time.
file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(pivotry.pc.in pivotry.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pivotry.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT development)

function(install_licence package component)
    install(FILES ../LICENSE RENAME copyright
        DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${package} COMPONENT ${component})
endfunction()
install_licence(libpivotry${soname_version} library)
install_licence(libpivotry-dev development)

if(PIVOTRY_PROGRAMS)
    include(programs.cmake)
    include(render.cmake)
endif()
if(PIVOTRY_PROGRAMS AND PIVOTRY_VIEWER AND PROJECT_IS_TOP_LEVEL)
    include(debian.cmake)
endif()
