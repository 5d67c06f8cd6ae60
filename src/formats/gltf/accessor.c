#include "formats/gltf/accessor.h"

#include "formats/gltf/buffers.h"

enum { FIRST_COMPONENT_TYPE = 5120 }; // OpenGL's GL_BYTE. The rest follow in number_type's order.

static bool read_number_type(const json_t *object, number_type *type) {
    size_t code = gltf_size(json_object_get(object, "componentType"), 0) - FIRST_COMPONENT_TYPE;
    *type = code <= NUMBER_FLOAT ? (number_type)code : NUMBER_FLOAT;
    return code <= NUMBER_FLOAT;
}

// Finds the start of `count` elements in the buffer view that `holder` names. Fails unless they
// fit.
static bool locate(gltf *file, const json_t *holder, size_t count, size_t size, size_t stride,
                   const char **data) {
    span bytes;
    if (!gltf_view_bytes(file, json_object_get(holder, "bufferView"), &bytes)) {
        return false;
    }
    size_t offset = gltf_size(json_object_get(holder, "byteOffset"), 0);
    size_t room = offset <= span_length(bytes) ? span_length(bytes) - offset : 0;
    size_t held = room < size || stride == 0 ? 0 : (room - size) / stride + 1;
    if (count > held) {
        return FAIL(file->why, "an accessor promises %zu elements, its buffer view holds %zu",
                    count, held);
    }
    *data = count > 0 ? bytes.start + offset : bytes.start;
    return true;
}

static bool read_sparse(gltf *file, const json_t *sparse, accessor *result) {
    const json_t *indices = json_object_get(sparse, "indices");
    size_t count = gltf_size(json_object_get(sparse, "count"), 0);
    if (!read_number_type(indices, &result->sparse_index_type)) {
        return FAIL(file->why, "a sparse accessor's indices have no known type");
    }
    size_t index_size = number_size(result->sparse_index_type);
    size_t size = result->components * number_size(result->type);
    result->sparse_count = count;
    return locate(file, indices, count, index_size, index_size, &result->sparse_indices) &&
           locate(file, json_object_get(sparse, "values"), count, size, size,
                  &result->sparse_values);
}

size_t gltf_claimed_count(const gltf *file, const json_t *reference) {
    const json_t *object = json_array_get(json_object_get(file->root, "accessors"),
                                          gltf_size(reference, GLTF_BAD_SIZE));
    size_t count = gltf_size(json_object_get(object, "count"), 0);
    return count == GLTF_BAD_SIZE ? 0 : count;
}

bool gltf_accessor(gltf *file, const json_t *reference, accessor *result) {
    static const size_t component_counts[] = {1, 2, 3, 4, 16};
    *result = (accessor){0};
    const json_t *object = reference ? gltf_item(file, "accessors", reference) : NULL;
    if (!object) {
        return !reference;
    }
    int element_type =
        span_place_among(span_of(gltf_text(object, "type")), "scalar vec2 vec3 vec4 mat4");
    result->count = gltf_size(json_object_get(object, "count"), GLTF_BAD_SIZE);
    if (element_type < 0 || !read_number_type(object, &result->type) || result->count >= NO_INDEX) {
        return FAIL(file->why, "accessor %zu has a bad type or count", gltf_size(reference, 0));
    }
    result->components = component_counts[element_type];
    result->normalized = json_is_true(json_object_get(object, "normalized"));
    size_t size = result->components * number_size(result->type);
    const json_t *in_view = json_object_get(object, "bufferView");
    if (in_view) {
        size_t stride =
            gltf_size(json_object_get(gltf_item(file, "bufferViews", in_view), "byteStride"), 0);
        result->stride = stride > size ? stride : size;
        if (!locate(file, object, result->count, size, result->stride, &result->data)) {
            return false;
        }
    }
    const json_t *sparse = json_object_get(object, "sparse");
    return !sparse || read_sparse(file, sparse, result);
}

// Sparse indices are in ascending order, which allows a binary search.
static const char *find_element(const accessor *source, size_t index) {
    size_t index_size = number_size(source->sparse_index_type);
    for (size_t low = 0, high = source->sparse_count; low < high;) {
        size_t middle = (low + high) / 2;
        double found =
            load_number(source->sparse_indices + middle * index_size, source->sparse_index_type);
        if (found == (double)index) {
            return source->sparse_values + middle * source->components * number_size(source->type);
        }
        low = found < (double)index ? middle + 1 : low;
        high = found < (double)index ? high : middle;
    }
    return source->data ? source->data + index * source->stride : NULL;
}

void accessor_get(const accessor *source, size_t index, double *values, size_t wanted) {
    if (index >= source->count) {
        return;
    }
    const char *element = find_element(source, index);
    size_t size = number_size(source->type);
    for (size_t i = 0; i < wanted && i < source->components; i++) {
        values[i] = element ? load_number(element + i * size, source->type) : 0;
        if (source->normalized && source->type != NUMBER_FLOAT) {
            values[i] = fmax(values[i] / number_full_scale(source->type), -1);
        }
    }
}
