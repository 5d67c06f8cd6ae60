// Small models that several tests use.
#ifndef SUPPORT_SAMPLES_H
#define SUPPORT_SAMPLES_H

// From (-1, -2, -3) to (3, 2, 1).
#define BOX_OBJ                                                                                    \
    "v -1 -2 -3\nv 3 -2 -3\nv 3 2 -3\nv -1 2 -3\nv -1 -2 1\nv 3 -2 1\nv 3 2 1\nv -1 2 1\n"         \
    "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"

// From (0, 0, 0) to (1.5, 2, 3), as are the other triangles in the tests of the readers.
#define FACET_STL                                                                                  \
    "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 2 "                    \
    "3\nendloop\nendfacet\n"
#define TRIANGLE_STL "solid part\n" FACET_STL "endsolid part\n"

// Three unit triangles in a row along X, at 0, 10 and 20: "frame(bolt,nut),lid".
#define ASSEMBLY_OBJ                                                                               \
    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 10 0 0\nv 11 0 0\nv 10 1 0\nv 20 0 0\nv 21 0 0\nv 20 1 0\n"      \
    "o frame\ng bolt\nf 1 2 3\ng nut\nf 4 5 6\no lid\nf 7 8 9\n"

#endif
