# CPack runs this over each package's files, before it packs them. It does what Debian's policy asks of
# a package, and `make install` has no need of.

string(TIMESTAMP today "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(GLOB folders ${CPACK_TEMPORARY_DIRECTORY}/*/usr/share/doc/*)
foreach(folder ${folders})
    file(WRITE ${folder}/changelog
        "pivotry (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
        "  * Built from the repository, whose history lists the changes.\n\n"
        " -- ${CPACK_PACKAGE_CONTACT} <>  ${today}\n")
    list(APPEND texts ${folder}/changelog)
endforeach()

file(GLOB pages ${CPACK_TEMPORARY_DIRECTORY}/*/usr/share/man/man1/*.1)
execute_process(COMMAND gzip -9n ${texts} ${pages} COMMAND_ERROR_IS_FATAL ANY)

file(GLOB binaries ${CPACK_TEMPORARY_DIRECTORY}/*/usr/bin/* ${CPACK_TEMPORARY_DIRECTORY}/*/usr/lib/*/*.a
    ${CPACK_TEMPORARY_DIRECTORY}/*/usr/lib/*/*.so.*.*)
execute_process(COMMAND strip --strip-debug --enable-deterministic-archives --remove-section=.comment
    ${binaries} COMMAND_ERROR_IS_FATAL ANY)
