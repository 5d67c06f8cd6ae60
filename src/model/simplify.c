#include "model/simplify.h"

#include <meshoptimizer.h>
#include <stdlib.h>

enum { FEWEST_KEPT = 24 }; // Of a part's primitives: fewer triangles have no shape left.

// One part's triangles with only their own vertices, so that the work follows the part's size.
typedef struct extract {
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
           COPY_VALUE(normals, NORMAL) && COPY_VALUE(uvs, UV);
}

static bool thin_out(const mesh *shape, const mesh_part *part, size_t wanted, mesh *rough) {
    for (size_t i = 0; i < wanted * part->kind; i++) {
        size_t primitive = i / part->kind * part->count / wanted;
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

// The sloppy method merges vertices by place alone, so it needs no welding, and is the quickest.
static bool merge_triangles(const mesh *shape, const mesh_part *part, size_t wanted, extract *own,
                            mesh *rough) {
    if (!extract_part(shape, part, own)) {
        return false;
    }
    size_t corners = meshopt_simplifySloppy(own->kept.items, own->indices.items, 3 * part->count,
                                            &own->positions.items->x, own->positions.count,
                                            sizeof(float3), 3 * wanted, 1, NULL);
    for (size_t i = 0; i < corners; i++) {
        if (!copy_corner(shape, own->sources.items[own->kept.items[i]], rough)) {
            return false;
        }
    }
    // Nothing is left of loose specks, such as leaves.
    return corners > 0 ? mesh_extend(rough, TRIANGLES, part->material, corners / 3)
                       : thin_out(shape, part, wanted, rough);
}

bool mesh_simplify(const mesh *shape, double share, mesh *rough) {
    *rough = (mesh){.origin = shape->origin};
    extract own = {.places = calloc(shape->positions.count + 1, sizeof *own.places)};
    bool made = own.places != NULL;
    for (size_t i = 0; made && i < shape->parts.count; i++) {
        const mesh_part *part = &shape->parts.items[i];
        size_t wanted =
            (size_t)fmin(fmax(share * (double)part->count, FEWEST_KEPT), (double)part->count);
        made = part->kind == TRIANGLES && wanted < part->count
                   ? merge_triangles(shape, part, wanted, &own, rough)
                   : thin_out(shape, part, wanted, rough);
    }
    free(own.places);
    free(own.positions.items);
    free(own.sources.items);
    free(own.indices.items);
    free(own.kept.items);
    return made;
}
