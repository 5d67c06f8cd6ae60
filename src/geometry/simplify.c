#include "geometry/simplify.h"

#include <meshoptimizer.h>
#include <stdlib.h>

enum { FEWEST_KEPT = 24 }; // Of a part's primitives: fewer triangles have no shape left.

// One part's triangles with only their own vertices, so that the work follows the part's size.
typedef struct extract {
    const mesh *shape;
    uint32_t *places; // For each of the mesh's vertices, its place here, if `sources` agrees.
    ARRAY(float3) positions;
    index_array sources; // For each vertex here, a corner of the mesh that uses it.
    index_array indices, kept;
} extract;

// A corner that lacks the attribute gets zeros.
#define COPY_VALUE(values, which)                                                                  \
    (shape->values.count == 0 ||                                                                   \
     ARRAY_PUSH(rough->values, mesh_index(shape, which, corner) < shape->values.count              \
                                   ? shape->values.items[mesh_index(shape, which, corner)]         \
                                   : (__typeof__(*shape->values.items)){0}))

static bool copy_corner(const mesh *shape, size_t corner, mesh *rough) {
    return COPY_VALUE(positions, POSITION) && COPY_VALUE(colors, COLOR) &&
           (shape->normals.count ? COPY_VALUE(normals, NORMAL)
                                 : ARRAY_PUSH(rough->normals, (float3){0})) &&
           COPY_VALUE(uvs, UV);
}

static bool thin_out(const mesh *shape, const mesh_part *part, size_t wanted, mesh *rough) {
    for (size_t i = 0; i < wanted * part->kind; i++) {
        // A fixed step would keep pace with the rows of a scan.
        size_t kept = i / part->kind;
        size_t jitter =
            (size_t)((kept * kept * 0x9e3779b97f4a7c15U) >> 32) % (part->count / wanted);
        size_t primitive = kept * part->count / wanted + jitter;
        if (!copy_corner(shape, part->first_corner + primitive * part->kind + i % part->kind,
                         rough)) {
            return false;
        }
    }
    return mesh_extend(rough, part->kind, part->material, wanted);
}

static bool extract_part(const mesh *shape, const mesh_part *part, extract *own) {
    size_t corners = 3 * part->count;
    size_t most = corners < shape->positions.count ? corners : shape->positions.count;
    own->positions.count = own->sources.count = 0;
    if (!ARRAY_RESERVE(own->positions, most) || !ARRAY_RESERVE(own->sources, most) ||
        !ARRAY_RESERVE(own->indices, corners) || !ARRAY_RESERVE(own->kept, corners)) {
        return false;
    }
    for (size_t i = 0; i < corners; i++) {
        size_t vertex = mesh_index(shape, POSITION, part->first_corner + i);
        uint32_t *place = &own->places[vertex];
        if (*place >= own->sources.count ||
            mesh_index(shape, POSITION, own->sources.items[*place]) != vertex) {
            *place = (uint32_t)own->sources.count;
            own->sources.items[own->sources.count++] = (uint32_t)(part->first_corner + i);
            own->positions.items[own->positions.count++] = shape->positions.items[vertex];
        }
        own->indices.items[i] = *place;
    }
    return true;
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// Merging lays a grid over all the positions, which one far speck would make too coarse.
static void pull_in_strays(extract *own) {
    enum { SAMPLE_SIZE = 1000, LEFT_OUT = 5 };
    if (own->positions.count < SAMPLE_SIZE) {
        return;
    }
    float(*positions)[3] = (float(*)[3])own->positions.items;
    float samples[3][SAMPLE_SIZE];
    float size = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < SAMPLE_SIZE; i++) {
            samples[axis][i] = positions[i * own->positions.count / SAMPLE_SIZE][axis];
        }
        qsort(samples[axis], SAMPLE_SIZE, sizeof(float), compare_floats);
        size = fmaxf(size, samples[axis][SAMPLE_SIZE - 1 - LEFT_OUT] - samples[axis][LEFT_OUT]);
    }
    for (size_t i = 0; i < 3 * own->positions.count; i++) {
        float middle = samples[i % 3][SAMPLE_SIZE / 2];
        float *value = &positions[i / 3][i % 3];
        *value = fminf(fmaxf(*value, middle - 2 * size), middle + 2 * size);
    }
}

static void take_kept(extract *own) {
    index_array spare = own->indices;
    own->indices = own->kept;
    own->kept = spare;
}

// Each step takes what the one before has kept, and returns how many corners it keeps.
static size_t merge_by_place(extract *own, size_t corners, size_t wanted) {
    corners = meshopt_simplifySloppy(own->kept.items, own->indices.items, corners,
                                     &own->positions.items->x, own->positions.count, sizeof(float3),
                                     wanted, 1, NULL);
    take_kept(own);
    return corners;
}

// Its work follows the number of vertices, so those that are no longer used are dropped first.
static size_t collapse_edges(extract *own, size_t corners, size_t wanted) {
    size_t used =
        meshopt_optimizeVertexFetch(own->sources.items, own->indices.items, corners,
                                    own->sources.items, own->sources.count, sizeof(uint32_t));
    own->sources.count = own->positions.count = used;
    for (size_t i = 0; i < used; i++) {
        own->positions.items[i] =
            own->shape->positions.items[mesh_index(own->shape, POSITION, own->sources.items[i])];
    }
    corners = meshopt_simplify(own->kept.items, own->indices.items, corners,
                               &own->positions.items->x, used, sizeof(float3), wanted, 1, 0, NULL);
    take_kept(own);
    return corners;
}

// Merging by place is quick and needs no welding, but is lumpy. Collapsing edges keeps the shape,
// but may stop short.
static size_t reduce(extract *own, size_t corners, size_t wanted) {
    pull_in_strays(own);
    corners = merge_by_place(own, corners, 16 * wanted < corners ? 16 * wanted : corners);
    corners = corners > wanted ? collapse_edges(own, corners, wanted) : corners;
    return corners > 2 * wanted ? merge_by_place(own, corners, wanted) : corners;
}

static bool merge_triangles(const mesh *shape, const mesh_part *part, size_t wanted, extract *own,
                            mesh *rough) {
    if (!extract_part(shape, part, own)) {
        return false;
    }
    size_t corners = reduce(own, 3 * part->count, 3 * wanted);
    for (size_t i = 0; i < corners; i++) {
        if (!copy_corner(shape, own->sources.items[own->indices.items[i]], rough)) {
            return false;
        }
    }
    // Nothing is left of loose specks, such as leaves.
    return corners > 0 ? mesh_extend(rough, TRIANGLES, part->material, corners / 3)
                       : thin_out(shape, part, wanted, rough);
}

static void fill_in_normals(mesh *rough, const mesh_part *part) {
    for (size_t corner = 0; part->kind == TRIANGLES && corner < 3 * part->count; corner++) {
        size_t first = part->first_corner + corner / 3 * 3;
        pvy_vec3 origin = mesh_position(rough, first);
        float3 *normal = &rough->normals.items[part->first_corner + corner];
        if (pvy_length(widen(*normal)) == 0) {
            *normal =
                narrow(pvy_unit(pvy_cross(pvy_subtract(mesh_position(rough, first + 1), origin),
                                          pvy_subtract(mesh_position(rough, first + 2), origin))));
        }
    }
}

bool mesh_simplify(const mesh *shape, double share, mesh *rough) {
    *rough = (mesh){.origin = shape->origin};
    extract own = {.shape = shape,
                   .places = calloc(shape->positions.count + 1, sizeof *own.places)};
    bool made = own.places != NULL;
    for (size_t i = 0; made && i < shape->parts.count; i++) {
        const mesh_part *part = &shape->parts.items[i];
        size_t wanted =
            (size_t)fmin(fmax(share * (double)part->count, FEWEST_KEPT), (double)part->count);
        made = part->kind == TRIANGLES && wanted < part->count
                   ? merge_triangles(shape, part, wanted, &own, rough)
                   : thin_out(shape, part, wanted, rough);
    }
    for (size_t i = 0; made && i < rough->parts.count; i++) {
        fill_in_normals(rough, &rough->parts.items[i]);
    }
    free(own.places);
    free(own.positions.items);
    free(own.sources.items);
    free(own.indices.items);
    free(own.kept.items);
    return made;
}
