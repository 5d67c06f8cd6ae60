# libpivotry-render, with its header and the files for CMake and pkg-config.

install(TARGETS pivotry_render_shared EXPORT pivotry_render
    LIBRARY COMPONENT render NAMELINK_COMPONENT render_development)
install(FILES ../include/pivotry/render.h
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/pivotry COMPONENT render_development)
install(EXPORT pivotry_render NAMESPACE pivotry:: FILE pivotry-render-targets.cmake
    DESTINATION ${cmake_folder} COMPONENT render_development)
configure_file(pivotry-render.pc.in pivotry-render.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pivotry-render.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT render_development)
install_licence(libpivotry-render${soname_version} render)
install_licence(libpivotry-render-dev render_development)
