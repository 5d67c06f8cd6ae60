# The C blocks of a page are copied into <name>.inc, which test_<name>.c includes and runs.

function(add_page_test name page)
    set(page ${PROJECT_SOURCE_DIR}/${page})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
    file(READ ${page} text)
    set(code "")
    while(text MATCHES "```c\n([^`]*)```(.*)")
        string(APPEND code "${CMAKE_MATCH_1}")
        set(text "${CMAKE_MATCH_2}")
    endwhile()
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "@code@" @ONLY)

    add_executable(docs_test_${name} test_${name}.c)
    target_include_directories(docs_test_${name} PRIVATE .. ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(docs_test_${name} PRIVATE pivotry)
    add_test(NAME docs/test_${name} COMMAND docs_test_${name})
endfunction()

add_page_test(readme README.md)
add_page_test(controller docs/controller.md)
add_page_test(library docs/library.md)
add_page_test(editors docs/editors.md)
