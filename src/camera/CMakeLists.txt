file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(pivotry ${sources})
add_library(pivotry::pivotry ALIAS pivotry)
target_include_directories(pivotry PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_options(pivotry PRIVATE ${strict_warnings})
set_target_properties(pivotry PROPERTIES
    DEFINE_SYMBOL PVY_BUILDING_SHARED
    POSITION_INDEPENDENT_CODE ON
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR})
if(UNIX)
    target_link_libraries(pivotry PUBLIC m)
endif()
