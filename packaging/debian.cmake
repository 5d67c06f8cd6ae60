# The .deb files of `make package`. dpkg-shlibdeps finds the libraries that each package links, so
# only the other dependencies are named here.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The pivotry project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "3D camera library, model viewer and renderer")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

macro(describe_package component name section description)
    set(CPACK_DEBIAN_${component}_PACKAGE_NAME ${name})
    set(CPACK_DEBIAN_${component}_PACKAGE_SECTION ${section})
    set(CPACK_DEBIAN_${component}_DESCRIPTION ${description})
endmacro()

set(library libpivotry${soname_version})
describe_package(LIBRARY ${library} libs "The shared library: fits, orbit, pan and zoom, in C.")
describe_package(DEVELOPMENT libpivotry-dev libdevel
    "Headers, the static library, and files for CMake and pkg-config.")
describe_package(PROGRAM pivotry graphics
    "Framed pictures of STL, OBJ, PLY, glTF and 3MF files, with no display.")
describe_package(VIEWER pivotry-view graphics "The window, which needs OpenGL 3.3.")
describe_package(CAD pivotry-cad graphics "Lets pivotry read STEP and IGES files, through OpenCASCADE.")

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "${library} (= ${PROJECT_VERSION}), libc6-dev | libc-dev")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "pivotry-view, pivotry-cad")
set(CPACK_DEBIAN_CAD_PACKAGE_DEPENDS "pivotry (= ${PROJECT_VERSION})")
# libepoxy opens OpenGL at run time, and SDL needs libdecor's plug-in for a title bar on GNOME.
set(CPACK_DEBIAN_VIEWER_PACKAGE_DEPENDS
    "pivotry (= ${PROJECT_VERSION}), libgl1, libegl1, libdecor-0-plugin-1-cairo | libdecor-0-plugin-1")
set(CPACK_DEBIAN_VIEWER_PACKAGE_SUGGESTS xdg-desktop-portal)

include(CPack)
