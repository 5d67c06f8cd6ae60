# The programs, their manual and their desktop files. All the programs go in one folder, which is
# how they find each other.

install(TARGETS pivotry_program pivotry-import COMPONENT program)
install(TARGETS pivotry-unpackers LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/pivotry COMPONENT program)
install_licence(pivotry program)
if(TARGET pivotry-cad)
    install(TARGETS pivotry-cad COMPONENT cad)
    install_licence(pivotry-cad cad)
endif()

add_executable(describe describe/main.c describe/man_page.c describe/completions.c)
target_compile_options(describe PRIVATE ${strict_warnings})
target_link_libraries(describe PRIVATE pivotry_app)

function(install_description kind name folder)
    add_custom_command(OUTPUT ${name} DEPENDS describe COMMAND describe ${kind} > ${name})
    add_custom_target(describe_${kind} ALL DEPENDS ${name})
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${folder} COMPONENT program)
endfunction()

set(data ${CMAKE_INSTALL_DATADIR})
# Debian keeps the completions of its packages apart from those that are installed by hand.
if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
else()
    set(zsh_folder site-functions)
endif()
install_description(man pivotry.1 ${CMAKE_INSTALL_MANDIR}/man1)
# The other programs are described on that page too.
file(CONFIGURE OUTPUT alias.1 CONTENT ".so man1/pivotry.1\n")
function(install_alias program component)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/alias.1 RENAME ${program}.1
        DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${component})
endfunction()
install_alias(pivotry-import program)
if(TARGET pivotry-cad)
    install_alias(pivotry-cad cad)
endif()
install_description(bash pivotry.bash ${data}/bash-completion/completions)
install_description(zsh _pivotry ${data}/zsh/${zsh_folder})

install(FILES ../README.md DESTINATION ${data}/doc/pivotry COMPONENT program)
install(DIRECTORY ../docs DESTINATION ${data}/doc/pivotry COMPONENT program)
install(FILES desktop/pivotry.thumbnailer DESTINATION ${data}/thumbnailers COMPONENT program)
install(FILES desktop/pivotry.xml DESTINATION ${data}/mime/packages COMPONENT program)

if(PIVOTRY_VIEWER)
    install(TARGETS pivotry-view COMPONENT viewer)
    install_licence(pivotry-view viewer)
    install_alias(pivotry-view viewer)
    install(FILES desktop/pivotry.desktop DESTINATION ${data}/applications COMPONENT viewer)
    install(FILES desktop/pivotry.svg DESTINATION ${data}/icons/hicolor/scalable/apps COMPONENT viewer)
endif()
