# The .deb files of `make package`. dpkg-shlibdeps finds the libraries that each package links, so
# only the other dependencies are named here.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The pivotry project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "3D camera library, model viewer and renderer")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_policy.cmake)

macro(describe_package component name section description)
    set(CPACK_DEBIAN_${component}_PACKAGE_NAME ${name})
    set(CPACK_DEBIAN_${component}_PACKAGE_SECTION ${section})
    set(CPACK_DEBIAN_${component}_DESCRIPTION ${description})
endmacro()

set(library libpivotry${soname_version})
describe_package(LIBRARY ${library} libs
    "It puts a camera where a model fills the view, and then orbits, pans and
zooms it so that what is grabbed stays under the pointer.
This package has the shared library, which is written in C.")
describe_package(DEVELOPMENT libpivotry-dev libdevel
    "It puts a camera where a model fills the view, and moves it by gestures.
This package has the headers, the static library, and files for CMake and
pkg-config.")
set(render libpivotry-render${soname_version})
describe_package(RENDER ${render} libs
    "It loads a model, frames it, and draws its colours, depth, normals and part
ids into a program's own buffers, with no display and no GPU.
This package has the shared library.")
describe_package(RENDER_DEVELOPMENT libpivotry-render-dev libdevel
    "It loads a model, frames it, and draws it with no display and no GPU.
This package has the header of libpivotry-render, and files for CMake and
pkg-config.")
describe_package(PROGRAM pivotry graphics
    "It draws framed pictures of STL, OBJ, PLY, glTF, 3MF and other files, one or
thousands at a time, with no display and no GPU.
This package has the command and a thumbnailer for file managers.")
describe_package(VIEWER pivotry-view graphics
    "It opens a model in a window, where it can be orbited, cut open and measured.
This package has that window and its desktop entry.
It needs OpenGL 3.3.")
describe_package(CAD pivotry-cad graphics
    "It meshes STEP and IGES files through OpenCASCADE, in a process of its own.
With this package the pivotry command and the window read those formats,
with their assemblies, names and colours.")

# If CPack looks into a library, it adds scripts that call ldconfig, where policy asks for a trigger.
execute_process(COMMAND getconf GNU_LIBC_VERSION OUTPUT_VARIABLE libc ERROR_QUIET)
string(REGEX MATCH "[0-9.]+" libc_version "${libc}")
file(CONFIGURE OUTPUT control/triggers CONTENT "activate-noawait ldconfig\n")
macro(describe_library component name needs)
    set(CPACK_DEBIAN_${component}_PACKAGE_SHLIBDEPS OFF)
    set(CPACK_DEBIAN_${component}_PACKAGE_DEPENDS "libc6 (>= ${libc_version})${needs}")
    file(CONFIGURE OUTPUT control/${name}/shlibs
        CONTENT "${name} ${soname_version} ${name}${soname_version} (>= ${PROJECT_VERSION})\n")
    set(CPACK_DEBIAN_${component}_PACKAGE_CONTROL_EXTRA
        ${CMAKE_CURRENT_BINARY_DIR}/control/${name}/shlibs ${CMAKE_CURRENT_BINARY_DIR}/control/triggers)
endmacro()
describe_library(LIBRARY libpivotry "")
# The command's package has the importer, and depends on all that this library links.
describe_library(RENDER libpivotry-render ", pivotry (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "${library} (= ${PROJECT_VERSION}), libc6-dev | libc-dev")
set(CPACK_DEBIAN_RENDER_DEVELOPMENT_PACKAGE_DEPENDS
    "${render} (= ${PROJECT_VERSION}), libpivotry-dev (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "pivotry-view, pivotry-cad")
set(CPACK_DEBIAN_CAD_PACKAGE_DEPENDS "pivotry (= ${PROJECT_VERSION})")
# libepoxy opens OpenGL at run time, and SDL needs libdecor's plug-in for a title bar on GNOME.
set(CPACK_DEBIAN_VIEWER_PACKAGE_DEPENDS
    "pivotry (= ${PROJECT_VERSION}), libgl1, libegl1, libdecor-0-plugin-1-cairo | libdecor-0-plugin-1")
set(CPACK_DEBIAN_VIEWER_PACKAGE_SUGGESTS xdg-desktop-portal)

include(CPack)
