# pivotry::pivotry is the static library, or the shared one with BUILD_SHARED_LIBS.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

function(add_library_kind kind)
    string(TOUPPER ${kind} keyword)
    set(target pivotry_${kind})
    add_library(${target} ${keyword} ${sources})
    add_library(pivotry::${kind} ALIAS ${target})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_compile_options(${target} PRIVATE ${strict_warnings})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${kind} POSITION_INDEPENDENT_CODE ON)
    # With MSVC the static library and the DLL's import library would have one name.
    if(NOT MSVC OR kind STREQUAL shared)
        set_target_properties(${target} PROPERTIES OUTPUT_NAME pivotry)
    endif()
    if(NOT PIVOTRY_INSTALL)
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    if(UNIX)
        target_link_libraries(${target} PUBLIC m)
    endif()
endfunction()

add_library_kind(static)
get_property(has_shared GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared)
    add_library_kind(shared)
    set_target_properties(pivotry_shared PROPERTIES
        DEFINE_SYMBOL PVY_BUILDING_SHARED VERSION ${PROJECT_VERSION} SOVERSION ${soname_version})
endif()

add_library(pivotry INTERFACE)
add_library(pivotry::pivotry ALIAS pivotry)
if(BUILD_SHARED_LIBS AND has_shared)
    target_link_libraries(pivotry INTERFACE pivotry_shared)
else()
    target_link_libraries(pivotry INTERFACE pivotry_static)
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(single ${PROJECT_BINARY_DIR}/single/pivotry.h)
    set(script ${PROJECT_SOURCE_DIR}/cmake/single_header.cmake)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h ${PROJECT_SOURCE_DIR}/include/*.h)
    add_custom_command(OUTPUT ${single} DEPENDS ${script} ${sources} ${headers}
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${single} -P ${script} VERBATIM)
    add_custom_target(single_header ALL DEPENDS ${single})
endif()
