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
