// OpenCASCADE, as C sees it. Nothing is ever freed, since the process ends at once.
#ifndef IMPORT_CAD_SHIM_H
#define IMPORT_CAD_SHIM_H

#include <stdbool.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cad_document cad_document;

// What the document holds and will not draw.
typedef struct cad_omissions {
    int damaged_entities, other_files, failed_faces, meshes, loose_curves, annotations;
} cad_omissions;

// Each is false, or null, if OpenCASCADE gives up. Only the first opens a file.
cad_document *cad_parse(const char *path, bool is_iges);
bool cad_tessellate(cad_document *document, cad_omissions *omitted);

// As formats/cad/records.h says.
bool cad_write_records(const cad_document *document, FILE *stream);

#ifdef __cplusplus
}
#endif

#endif
