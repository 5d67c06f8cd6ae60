# The programs. Each folder is a static library that links only those above it in this file.

find_package(Threads REQUIRED)
find_package(FastFloat REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(meshoptimizer REQUIRED)
foreach(package jansson spng libdeflate libturbojpeg libwebp libwebpmux zlib libzip liblzf expat draco
        assimp)
    pkg_check_modules(${package} REQUIRED IMPORTED_TARGET GLOBAL ${package})
endforeach()

# With a section for each function, libpivotry-render can leave out what only the programs call.
add_compile_options(${strict_warnings} -ffunction-sections)
set(CMAKE_POSITION_INDEPENDENT_CODE ON) # The layers go into libpivotry-render too.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

function(add_layer name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/(main|late_unpackers)\\.c$|/(render/kernels|render/tables|import/cad)/[^/]*$")
    add_library(pivotry_${name} STATIC ${sources})
    target_link_libraries(pivotry_${name} PUBLIC ${ARGN})
endfunction()

add_layer(base base pivotry_static Threads::Threads)
target_link_libraries(pivotry_base PRIVATE FastFloat::fast_float)
target_include_directories(pivotry_base PUBLIC .)
target_compile_definitions(pivotry_base PUBLIC _GNU_SOURCE)
# Every shared library costs time at start-up, so keep only those that are called.
target_link_options(pivotry_base PUBLIC LINKER:--as-needed)

add_layer(image image pivotry_base PkgConfig::spng PkgConfig::libdeflate PkgConfig::libturbojpeg
    PkgConfig::libwebp PkgConfig::libwebpmux)
# stb_image takes a BMP's colours from the stack where its palette is too short.
include(CheckCCompilerFlag)
check_c_compiler_flag(-ftrivial-auto-var-init=pattern can_fill_the_stack)
if(can_fill_the_stack)
    set_source_files_properties(image/stb.c PROPERTIES COMPILE_OPTIONS -ftrivial-auto-var-init=pattern)
endif()
add_layer(geometry geometry pivotry_base meshoptimizer::meshoptimizer)
add_layer(scene scene pivotry_image pivotry_geometry)
add_layer(formats formats pivotry_scene PkgConfig::jansson PkgConfig::zlib PkgConfig::libzip PkgConfig::expat
    PkgConfig::draco PkgConfig::liblzf)

add_layer(import import pivotry_formats PkgConfig::assimp)
add_executable(pivotry-import import/main.c)
target_link_libraries(pivotry-import PRIVATE pivotry_import)

add_subdirectory(import/cad)

add_layer(render render pivotry_scene)

# The studio and the lobes' albedos are worked out now, so that a picture pays nothing to start.
file(GLOB sources CONFIGURE_DEPENDS render/tables/*.c)
add_executable(make_tables ${sources} render/environment/prefilter.c)
target_link_libraries(make_tables PRIVATE pivotry_base)
set_target_properties(make_tables PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT tables.c COMMAND make_tables tables.c DEPENDS make_tables)
target_sources(pivotry_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/tables.c)

function(add_kernels name)
    file(GLOB sources CONFIGURE_DEPENDS render/kernels/*.c)
    add_library(pivotry_kernels_${name} OBJECT ${sources})
    target_link_libraries(pivotry_kernels_${name} PRIVATE pivotry_scene)
    # Vectors are passed only to inline functions, so their calling convention does not matter.
    target_compile_options(pivotry_kernels_${name} PRIVATE -fno-trapping-math -Wno-psabi ${ARGN})
    target_sources(pivotry_render PRIVATE $<TARGET_OBJECTS:pivotry_kernels_${name}>)
endfunction()

add_kernels(portable)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    add_kernels(avx2 -mavx2 -DKERNELS_FOR_AVX2)
endif()

add_layer(app app pivotry_formats pivotry_render)
add_layer(cli cli pivotry_app)
add_executable(pivotry_program cli/main.c cli/late_unpackers.c)
target_link_libraries(pivotry_program PRIVATE pivotry_cli)
set_target_properties(pivotry_program PROPERTIES OUTPUT_NAME pivotry)

# See formats/unpackers.h. Nothing in this module calls libzip or meshoptimizer: it only brings them.
add_library(pivotry-unpackers MODULE formats/gltf/draco.cpp)
target_include_directories(pivotry-unpackers PRIVATE .)
target_link_options(pivotry-unpackers PRIVATE LINKER:--no-as-needed)
target_link_libraries(pivotry-unpackers PRIVATE PkgConfig::draco PkgConfig::libzip meshoptimizer::meshoptimizer)
set_target_properties(pivotry-unpackers PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(pivotry_program pivotry-unpackers)
include(GNUInstallDirs)
file(RELATIVE_PATH modules ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/pivotry)
target_compile_definitions(pivotry_program PRIVATE
    UNPACKERS_MODULE="$<TARGET_FILE_NAME:pivotry-unpackers>" MODULES_FROM_PROGRAMS="${modules}")

add_subdirectory(api)

if(PIVOTRY_VIEWER)
    include(viewer.cmake)
endif()
