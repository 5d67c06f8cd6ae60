# pivotry-view, and its shaders.

foreach(package sdl2 epoxy freetype2 fontconfig x11 gio-2.0)
    pkg_check_modules(${package} REQUIRED IMPORTED_TARGET GLOBAL ${package})
endforeach()

add_layer(viewer viewer pivotry_app PkgConfig::epoxy PkgConfig::sdl2 PkgConfig::freetype2
    PkgConfig::fontconfig PkgConfig::x11 PkgConfig::gio-2.0)
target_include_directories(pivotry_viewer PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# A shader is these files one after another, less their includes, as the bytes of a C initialiser.
function(add_shader name)
    set(text "")
    foreach(source ${ARGN} viewer/gl/shaders/${name}.glsl)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
        file(READ ${source} piece)
        string(APPEND text "${piece}")
    endforeach()
    string(REGEX REPLACE "#include [^\n]*" "" text "${text}")
    string(HEX "${text}" digits)
    string(REGEX REPLACE ".." "0x\\0," bytes "${digits}00")
    file(CONFIGURE OUTPUT shaders/${name}.inc CONTENT "${bytes}\n")
endfunction()

set(shared render/shaders)
add_shader(overlay)
add_shader(edges)
add_shader(model viewer/gl/shaders/language.glsl scene/surface_parameters.h ${shared}/lighting.h
    viewer/gl/shaders/samplers.glsl ${shared}/common.h ${shared}/texturing.h ${shared}/iridescence.h
    ${shared}/reflectance.h ${shared}/refraction.h ${shared}/tone_mapping.h ${shared}/fragment.h)
add_shader(effects viewer/gl/shaders/language.glsl viewer/gl/shaders/effect_samplers.glsl
    ${shared}/screen.h ${shared}/outlines.h ${shared}/occlusion.h ${shared}/shadow.h)

add_executable(pivotry-view viewer/main.c)
target_link_libraries(pivotry-view PRIVATE pivotry_viewer)
