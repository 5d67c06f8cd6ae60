// What pivotry and its child pivotry-import agree on.
//
//     pivotry-import PATH EXTENSION MAY_OPEN_SIDE_FILES(0|1)
#ifndef FORMATS_ASSIMP_ASSIMP_H
#define FORMATS_ASSIMP_ASSIMP_H

// The child answers here and not on standard output, where Assimp may print.
enum { IMPORT_DESCRIPTOR = 3 };

#endif
