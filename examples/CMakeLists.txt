# An example is one file, or a folder of them.
function(add_example name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}.c ${name}/*.c)
    add_executable(example_${name} ${sources})
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
    target_compile_options(example_${name} PRIVATE ${strict_warnings})
    target_link_libraries(example_${name} PRIVATE pivotry::pivotry ${ARGN})
endfunction()

add_example(fit)
add_example(sample_model)

if(PIVOTRY_TESTS AND PIVOTRY_PROGRAMS)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(glfw REQUIRED IMPORTED_TARGET glfw3 gl)
    add_example(glfw PkgConfig::glfw)
    add_example(editor PkgConfig::glfw)
    add_example(sdl2 PkgConfig::sdl2)
endif()

# On other platforms the web example is only compiled, so that the linters can check it.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
    add_executable(example_web web/cameras.c)
    target_link_options(example_web PRIVATE -nostartfiles LINKER:--no-entry,--strip-debug)
    set_target_properties(example_web PROPERTIES
        OUTPUT_NAME cameras SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY web)
    foreach(file index.html page.js painter.js)
        configure_file(web/${file} web/${file} COPYONLY)
    endforeach()
else()
    add_library(example_web OBJECT EXCLUDE_FROM_ALL web/cameras.c)
endif()
target_link_libraries(example_web PRIVATE pivotry::pivotry)
