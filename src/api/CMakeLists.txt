# libpivotry-render. It has a hidden copy of the camera library, and its users link their own.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(pivotry_render_shared SHARED ${sources})
add_library(pivotry::render ALIAS pivotry_render_shared)
target_link_libraries(pivotry_render_shared PRIVATE pivotry_formats pivotry_render INTERFACE pivotry)

file(RELATIVE_PATH programs ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_BINDIR})
set_source_files_properties(loading.c PROPERTIES COMPILE_DEFINITIONS PROGRAMS_FROM_LIBRARIES="${programs}")

# It gives Jansson an allocator for good, so it must never be unloaded.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(pivotry_render_shared PRIVATE LINKER:--version-script=${exports} LINKER:-z,nodelete
    LINKER:--gc-sections)
set_target_properties(pivotry_render_shared PROPERTIES
    OUTPUT_NAME pivotry-render EXPORT_NAME render DEFINE_SYMBOL PVY_BUILDING_SHARED LINK_DEPENDS ${exports}
    VERSION ${PROJECT_VERSION} SOVERSION ${soname_version} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(pivotry_render_shared pivotry-import)
