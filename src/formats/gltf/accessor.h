// Typed, checked access to the elements of a glTF accessor, wherever they are stored.
#ifndef FORMATS_GLTF_ACCESSOR_H
#define FORMATS_GLTF_ACCESSOR_H

#include "base/bytes.h"
#include "formats/gltf/document.h"

// A zeroed accessor has no elements, and represents an absent one.
typedef struct accessor {
    const char *data; // Null if all elements other than the sparse ones are zero.
    size_t count, stride;
    number_type type;
    size_t components;
    bool normalized;
    size_t sparse_count;
    const char *sparse_indices, *sparse_values;
    number_type sparse_index_type;
} accessor;

// A null reference gives an absent accessor.
bool gltf_accessor(gltf *file, const json_t *reference, accessor *result);

// The count that the JSON claims, without loading anything. 0 if there is none.
size_t gltf_claimed_count(const gltf *file, const json_t *reference);

// Gets up to `wanted` components. The rest of `values` is left unchanged, as is all of it if
// `index` is out of range.
void accessor_get(const accessor *source, size_t index, double *values, size_t wanted);

// Whether the elements are tightly packed with this type and size, and so can be copied directly.
static inline bool accessor_is_plain(const accessor *source, number_type type, size_t components) {
    return source->data && source->type == type && source->components == components &&
           !source->normalized && source->sparse_count == 0 &&
           source->stride == components * number_size(type);
}

static inline pvy_vec3 accessor_vector(const accessor *source, size_t index) {
    double xyz[3] = {0, 0, 0};
    accessor_get(source, index, xyz, 3);
    return pvy_xyz(xyz[0], xyz[1], xyz[2]);
}

#endif
