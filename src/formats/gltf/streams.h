// The accessors of one glTF primitive, whether they are in buffers or come out of Draco.
#ifndef FORMATS_GLTF_STREAMS_H
#define FORMATS_GLTF_STREAMS_H

#include "formats/gltf/accessor.h"
#include "formats/gltf/materials.h"
#include "formats/gltf/primitive.h"

enum { MOST_JOINT_SETS = 4 };

typedef struct morph {
    double weight;
    accessor positions, normals;
} morph;

typedef struct streams {
    accessor attributes[ATTRIBUTE_COUNT];
    accessor second_uvs,
        tangents; // Like the first UVs, they are empty unless a material uses them.
    bool indexed;
    accessor indices;
    accessor joints[MOST_JOINT_SETS], weights[MOST_JOINT_SETS];
    ARRAY(morph) morphs; // All if the morphs vary, and otherwise those with a weight.
    struct draco_mesh *draco;
    bool screen_colors; // sRGB, where glTF's own are linear.
} streams;

// The streams must be freed either way.
bool gltf_open_streams(gltf *file, const json_t *primitive, const gltf_surface *surface,
                       const gltf_mesh_use *use, streams *result);
void gltf_free_streams(streams *opened);

#endif
