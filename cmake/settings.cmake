# How everything in the project is compiled.

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

# No release breaks a program that was built against an earlier one, so this never changes.
set(soname_version 0)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)

if(NOT MSVC)
    # With no fused multiply-add, every processor gets the same results. Nothing reads errno after
    # a function of libm, and without that promise a square root cannot be vector code. A parent
    # project's -ffast-math would break the library.
    add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno -Wall -Wextra)
    set(strict_warnings
        -Wpedantic -Wconversion -Wshadow -Wdouble-promotion -Wformat=2 -Wundef -Wvla -Wcast-qual
        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>
        $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
endif()
if(PIVOTRY_STRICT)
    add_compile_options(-Werror)
endif()
if(PIVOTRY_FUZZ)
    add_compile_definitions(FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()
if(PIVOTRY_SANITIZE)
    add_compile_options(-fsanitize=${PIVOTRY_SANITIZE} -fno-sanitize-recover=all -g)
    add_link_options(-fsanitize=${PIVOTRY_SANITIZE})
endif()
