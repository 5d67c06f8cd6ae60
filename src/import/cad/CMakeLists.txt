# pivotry-cad is built only where OpenCASCADE is installed. Its own CMake files need all its modules.

find_path(OCCT_HEADERS STEPCAFControl_Reader.hxx PATH_SUFFIXES opencascade)
find_library(OCCT_STEP_LIBRARY NAMES TKDESTEP TKXDESTEP)
if(NOT OCCT_HEADERS OR NOT OCCT_STEP_LIBRARY)
    message(STATUS "OpenCASCADE is not installed, so STEP and IGES will not be read")
    return()
endif()

add_executable(pivotry-cad main.c reading.cpp writing.cpp ../limits.c ../supervisor.c)
target_include_directories(pivotry-cad SYSTEM PRIVATE ${OCCT_HEADERS})
cmake_path(GET OCCT_STEP_LIBRARY PARENT_PATH folder)
target_link_directories(pivotry-cad PRIVATE ${folder})
if(OCCT_STEP_LIBRARY MATCHES TKDESTEP) # From version 7.8.
    set(readers TKDESTEP TKDEIGES)
else()
    set(readers TKXDESTEP TKXDEIGES TKSTEP TKIGES)
endif()
target_link_libraries(pivotry-cad PRIVATE pivotry_base ${readers} TKRWMesh TKXCAF
    TKXSBase TKLCAF TKCDF TKMesh TKTopAlgo TKBRep TKGeomBase TKG3d TKMath TKernel)
# That check opens a pipe, and the child forbids itself new descriptors.
if(PIVOTRY_SANITIZE)
    target_compile_options(pivotry-cad PRIVATE -fno-sanitize=vptr)
endif()
