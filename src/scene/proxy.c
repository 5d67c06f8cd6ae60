#include "scene/proxy.h"

#include "geometry/simplify.h"

#include <stdlib.h>

// A primitive's weight is the square of its longest edge, as a fraction of the model's diagonal.
enum { BINS_AN_OCTAVE = 4, WEIGHT_BINS = 64 * BINS_AN_OCTAVE };
static const double point_weight = 1e-6;
static const double most_enlarged_weight = 1e-3; // More would blur the model's outline.

// One submesh of one instance.
typedef struct piece {
    const instance *placed;
    const struct submesh *submesh;
    bool is_mirrored;
} piece;

typedef struct sampling {
    const draw_list *list;
    double squared_size;
    ARRAY(piece) pieces;
    bool has_colors, has_uvs;
    double counts[WEIGHT_BINS], weights[WEIGHT_BINS]; // From the heaviest primitives down.
    double sure_weight; // A lighter primitive's chance to be kept is its weight over this.
    unsigned short seed[3];
    struct mesh kept;
} sampling;

typedef struct primitive {
    size_t corners[TRIANGLES];
    pvy_vec3 positions[TRIANGLES];
    double weight;
} primitive;

static primitive place_primitive(const sampling *job, piece from, size_t number) {
    const struct mesh *mesh = &job->list->meshes[from.placed->uncut_mesh];
    const size_t count = from.submesh->kind;
    primitive placed = {.weight = count == POINTS ? point_weight : 0};
    for (size_t i = 0; i < count; i++) {
        placed.corners[i] =
            from.submesh->first_corner + number * count + (from.is_mirrored ? count - 1 - i : i);
        placed.positions[i] =
            pvy_transform(&from.placed->transform, mesh_position(mesh, placed.corners[i]));
        for (size_t other = 0; other < i; other++) {
            pvy_vec3 edge = pvy_subtract(placed.positions[i], placed.positions[other]);
            placed.weight = fmax(placed.weight, pvy_dot(edge, edge) / job->squared_size);
        }
    }
    return placed;
}

static bool weigh_instance(sampling *job, const instance *placed) {
    const struct mesh *mesh = &job->list->meshes[placed->uncut_mesh];
    job->has_colors |= mesh->colors.count > 0;
    job->has_uvs |= mesh->uvs.count > 0;
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        piece added = {placed, &mesh->submeshes.items[i], mirrors(&placed->transform)};
        for (size_t number = 0; number < added.submesh->count; number++) {
            double weight = place_primitive(job, added, number).weight;
            size_t bin = (size_t)fmax(fmin(-BINS_AN_OCTAVE * log2(weight), WEIGHT_BINS - 1), 0);
            job->counts[bin]++;
            job->weights[bin] += weight;
        }
        if (!ARRAY_PUSH(job->pieces, added)) {
            return false;
        }
    }
    return true;
}

// The least weight at a bin's edge for which no more than `wanted` primitives are expected.
static double find_sure_weight(const sampling *job, double wanted) {
    double heavier = 0;
    for (int edge = 0; edge < WEIGHT_BINS; edge++) {
        double lighter = 0;
        for (int bin = edge; bin < WEIGHT_BINS; bin++) {
            lighter += job->weights[bin];
        }
        double weight = exp2((double)-edge / BINS_AN_OCTAVE);
        if (heavier + lighter / weight > wanted) {
            return edge == 0 ? lighter / wanted : weight * exp2(1.0 / BINS_AN_OCTAVE);
        }
        heavier += job->counts[edge];
    }
    return 0;
}

static int compare_pieces(const void *a, const void *b) {
    const struct submesh *first = ((const piece *)a)->submesh;
    const struct submesh *second = ((const piece *)b)->submesh;
    if (first->material != second->material) {
        return first->material > second->material ? 1 : -1;
    }
    return (int)first->kind - (int)second->kind;
}

// It is enlarged about its centre. Its normals are left out.
static bool keep_primitive(sampling *job, piece from, const primitive *placed) {
    const struct mesh *mesh = &job->list->meshes[from.placed->uncut_mesh];
    const size_t count = from.submesh->kind;
    struct mesh *kept = &job->kept;
    double growth = sqrt(fmax(fmin(job->sure_weight, most_enlarged_weight) / placed->weight, 1));
    pvy_vec3 center = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        center = pvy_add_scaled(center, placed->positions[i], 1 / (double)count);
    }
    kept->origin = kept->positions.count == 0 ? center : kept->origin;
    bool added = mesh_extend(kept, from.submesh->kind, from.submesh->material, 1);
    for (size_t i = 0; added && i < count; i++) {
        size_t corner = placed->corners[i];
        pvy_vec3 position = pvy_add_scaled(pvy_subtract(center, kept->origin),
                                           pvy_subtract(placed->positions[i], center), growth);
        added = ARRAY_PUSH(kept->positions, narrow(position)) &&
                (!job->has_colors ||
                 mesh_copy_value(mesh, COLOR, mesh_index(mesh, COLOR, corner), kept)) &&
                (!job->has_uvs || mesh_copy_value(mesh, UV, mesh_index(mesh, UV, corner), kept));
    }
    return added;
}

static bool sample_piece(sampling *job, piece from) {
    for (size_t number = 0; number < from.submesh->count; number++) {
        primitive placed = place_primitive(job, from, number);
        if (placed.weight > erand48(job->seed) * job->sure_weight &&
            !keep_primitive(job, from, &placed)) {
            return false;
        }
    }
    return true;
}

bool make_proxy(const draw_list *list, double wanted, struct mesh *proxy) {
    *proxy = (struct mesh){0};
    sampling job = {.list = list, .squared_size = pow(pvy_box_diagonal(list->uncut_box), 2)};
    bool made = true;
    for (size_t i = 0; made && i < list->instances.count; i++) {
        const instance *placed = &list->instances.items[i];
        made = placed->uncut_mesh >= list->mesh_count || weigh_instance(&job, placed);
    }
    made = made && job.pieces.count > 0;
    if (made) {
        job.sure_weight = find_sure_weight(&job, wanted);
        qsort(job.pieces.items, job.pieces.count, sizeof(piece), compare_pieces);
    }
    for (size_t i = 0; made && i < job.pieces.count; i++) {
        made = sample_piece(&job, job.pieces.items[i]);
    }
    made = made && mesh_simplify(&job.kept, 1, proxy);
    mesh_free(&job.kept);
    free(job.pieces.items);
    return made;
}
