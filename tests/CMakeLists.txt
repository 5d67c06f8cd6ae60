# One program for each test_*.c. The folders mirror src/.

function(add_test_programs folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/test_*.c)
    foreach(source ${sources})
        cmake_path(GET source STEM name)
        add_executable(${folder}_${name} ${source})
        target_link_libraries(${folder}_${name} PRIVATE ${ARGN})
        add_test(NAME ${folder}/${name} COMMAND ${folder}_${name})
        set_tests_properties(${folder}/${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
    endforeach()
endfunction()

add_test_programs(camera pivotry)
add_test_programs(examples pivotry)
target_include_directories(examples_test_examples PRIVATE .)
target_sources(examples_test_examples PRIVATE ../examples/editor/scene.c ../examples/editor/views.c)
add_subdirectory(docs)

if(PIVOTRY_PROGRAMS)
    set(PIVOTRY_MODELS ${PROJECT_SOURCE_DIR}/../shared/models CACHE PATH
        "Real models with a manifest.tsv. The tests that need them are skipped without.")
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
    pkg_check_modules(libwebpdemux REQUIRED IMPORTED_TARGET libwebpdemux)
    file(GLOB sources CONFIGURE_DEPENDS support/*.c)
    add_library(test_support STATIC ${sources})
    target_include_directories(test_support PUBLIC .)
    target_link_libraries(test_support PUBLIC pivotry_app PkgConfig::cmocka)
    target_compile_definitions(test_support PUBLIC
        PIVOTRY_PROGRAM="$<TARGET_FILE:pivotry_program>" PIVOTRY_MODELS="${PIVOTRY_MODELS}"
        TEST_FILES="${CMAKE_CURRENT_SOURCE_DIR}/files")
    add_dependencies(test_support pivotry_program pivotry-view pivotry-import)

    if(TARGET pivotry-cad)
        add_dependencies(test_support pivotry-cad)
    endif()

    foreach(folder base geometry scene formats render cli)
        add_test_programs(${folder} test_support)
    endforeach()
    add_test_programs(api test_support pivotry::render)
    target_link_libraries(cli_test_playing PRIVATE PkgConfig::libwebpdemux)
    target_link_libraries(formats_test_confinement PRIVATE pivotry_import)
    add_test_programs(stress test_support pivotry_cli)
    target_sources(stress_test_allocations PRIVATE stress/allocator.c)
    set_target_properties(stress_test_allocations PROPERTIES RUNTIME_OUTPUT_DIRECTORY stress)
    foreach(child import cad)
        configure_file(stress/child stress/pivotry-${child} COPYONLY)
    endforeach()
    add_test_programs(viewer test_support pivotry_viewer)

    # Those that `make sanitize-threads` runs. Between them they start every kind of thread but
    # those within SDL, OpenGL and GLib, whose locks the sanitizer cannot see.
    add_custom_target(threaded_tests)
    foreach(name api/test_hosting base/test_pipeline formats/test_large_files scene/test_proxy
            render/test_render cli/test_look_options
            viewer/test_state viewer/test_watching viewer/test_inspecting)
        string(REPLACE / _ program ${name})
        add_dependencies(threaded_tests ${program})
        set_tests_properties(${name} PROPERTIES LABELS threads
            ENVIRONMENT TSAN_OPTIONS=report_thread_leaks=0) # A test may end with its viewer open.
    endforeach()
endif()
