# Writes the whole library as one header: cmake -DOUTPUT=pivotry.h -P single_header.cmake
cmake_minimum_required(VERSION 3.21)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)

# Gives the file's text in two parts: the project's headers that have not been given yet, and the
# rest. A file's own includes all stand at its top.
function(read_source path headers_name body_name)
    file(READ ${path} body)
    cmake_path(GET path PARENT_PATH folder)
    string(REGEX MATCHALL "#include \"[^\"]+\"" includes "${body}")
    string(REGEX REPLACE "#include \"[^\"]+\"\n" "" body "${body}")
    set(all "")
    foreach(line ${includes})
        string(REGEX REPLACE ".*\"(.+)\"" "\\1" name "${line}")
        if(name MATCHES "^pivotry/")
            set(header ${root}/include/${name})
        else()
            cmake_path(SET header NORMALIZE ${folder}/${name})
        endif()
        get_property(given GLOBAL PROPERTY given_${header})
        if(NOT given)
            set_property(GLOBAL PROPERTY given_${header} ON)
            read_source(${header} before text)
            string(APPEND all "${before}${text}\n")
        endif()
    endforeach()
    set(${headers_name} "${all}" PARENT_SCOPE)
    set(${body_name} "${body}" PARENT_SCOPE)
endfunction()

# A file's static functions get names that clash neither with another file's nor with the host's.
function(with_private_names path body result_name)
    cmake_path(GET path STEM stem)
    string(REGEX MATCHALL "\nstatic [a-z0-9_ *\n]+\\(" heads "${body}")
    list(TRANSFORM heads REPLACE ".*[ *\n]([a-z0-9_]+)\\($" "\\1")
    list(FILTER heads EXCLUDE REGEX "^pvy_")
    list(REMOVE_DUPLICATES heads)
    foreach(name ${heads})
        set(before "#pragma push_macro(\"${name}\")\n#undef ${name}\n")
        string(APPEND before "#define ${name} pvy_${stem}_own_${name}\n")
        set(body "${before}${body}#undef ${name}\n#pragma pop_macro(\"${name}\")\n")
    endforeach()
    set(${result_name} "${body}" PARENT_SCOPE)
endfunction()

read_source(${root}/include/pivotry/pivotry.h interface umbrella)
file(GLOB_RECURSE sources ${root}/src/camera/*.c)
set(implementation "")
foreach(source ${sources})
    read_source(${source} headers body)
    with_private_names(${source} "${body}" body)
    string(APPEND implementation "${headers}${body}\n")
endforeach()

file(READ ${root}/LICENSE licence)
set(text "/* pivotry in one header, generated from its sources. Include it anywhere, and in just one C17 or
C++17 file define PIVOTRY_IMPLEMENTATION first.

${licence}*/

${umbrella}
${interface}
#if defined(PIVOTRY_IMPLEMENTATION) && !defined(PIVOTRY_IMPLEMENTED)
#define PIVOTRY_IMPLEMENTED

${implementation}#endif
")
string(REGEX REPLACE "\n\n\n+" "\n\n" text "${text}")
file(WRITE ${OUTPUT} "${text}")
