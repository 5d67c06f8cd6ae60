#include "geometry/trim.h"

#include "geometry/builder.h"

#include <stdlib.h>

typedef struct trimming {
    const struct mesh *mesh;
    struct mesh *trimmed;
    bool capped;
    double *heights; // For each position.
    bool failed;
} trimming;

static size_t value_count(const struct mesh *mesh, attribute which) {
    const size_t counts[ATTRIBUTE_COUNT] = {mesh->positions.count, mesh->colors.count,
                                            mesh->normals.count, mesh->uvs.count};
    return counts[which];
}

static bool has_own_indices(const struct mesh *mesh, attribute which) {
    return which == POSITION || mesh->indices[which].count > 0;
}

static corner stored_corner(const struct mesh *mesh, size_t number) {
    corner found;
    for (attribute which = POSITION; which < ATTRIBUTE_COUNT; which++) {
        size_t index = mesh_index(mesh, which, number);
        found.index[which] = index < value_count(mesh, which) ? (uint32_t)index : NO_INDEX;
    }
    return found;
}

static float3 mix3(float3 from, float3 to, double t) {
    return narrow(interpolate_points(widen(from), widen(to), t));
}

static float2 mix2(float2 from, float2 to, double t) {
    return (float2){from.x + (float)t * (to.x - from.x), from.y + (float)t * (to.y - from.y)};
}

static rgba8 mix_colors(rgba8 from, rgba8 to, double t) {
    return is_color(from) && is_color(to)
               ? encode_color(decode_color(from) * (float)(1 - t) + decode_color(to) * (float)t)
               : from;
}

static bool add_mixed_value(struct mesh *mesh, attribute which, uint32_t from, uint32_t to,
                            double t) {
    switch (which) {
    case POSITION:
        return ARRAY_PUSH(mesh->positions,
                          mix3(mesh->positions.items[from], mesh->positions.items[to], t));
    case COLOR:
        return ARRAY_PUSH(mesh->colors,
                          mix_colors(mesh->colors.items[from], mesh->colors.items[to], t));
    case NORMAL:
        return ARRAY_PUSH(mesh->normals,
                          narrow(interpolate_points(pvy_unit(widen(mesh->normals.items[from])),
                                                    pvy_unit(widen(mesh->normals.items[to])), t)));
    default:
        return ARRAY_PUSH(mesh->uvs, mix2(mesh->uvs.items[from], mesh->uvs.items[to], t));
    }
}

static bool add_mixed_extras(struct mesh *mesh, uint32_t from, uint32_t to, double t) {
    const struct tangent *tangents = mesh->tangents.items;
    struct tangent mixed = {0};
    if (mesh->tangents.count > 0) {
        mixed = (struct tangent){mix3(tangents[from].direction, tangents[to].direction, t),
                                 tangents[from].handedness};
    }
    return (mesh->tangents.count == 0 || ARRAY_PUSH(mesh->tangents, mixed)) &&
           (mesh->second_uvs.count == 0 ||
            ARRAY_PUSH(mesh->second_uvs,
                       mix2(mesh->second_uvs.items[from], mesh->second_uvs.items[to], t)));
}

static double height_of(const trimming *work, corner point) {
    return work->heights[point.index[POSITION]];
}

// It is always worked out from the lower end, so the two triangles of an edge agree exactly.
static corner add_crossing(trimming *work, corner below, corner above) {
    if (height_of(work, above) == 0) {
        return above;
    }
    double t = crossing_fraction(height_of(work, below), height_of(work, above));
    corner added;
    for (attribute which = POSITION; which < ATTRIBUTE_COUNT; which++) {
        bool present = below.index[which] != NO_INDEX && above.index[which] != NO_INDEX;
        added.index[which] = present ? (uint32_t)value_count(work->trimmed, which) : NO_INDEX;
        if (present) {
            work->failed |=
                !add_mixed_value(work->trimmed, which, below.index[which], above.index[which], t);
        } else if (!has_own_indices(work->mesh, which) && value_count(work->mesh, which) > 0) {
            work->failed |= !mesh_copy_value(work->mesh, which, NO_INDEX, work->trimmed);
        }
    }
    work->failed |=
        !add_mixed_extras(work->trimmed, below.index[POSITION], above.index[POSITION], t);
    return added;
}

static void add_primitive(trimming *work, const struct submesh *submesh, const corner *corners) {
    for (attribute which = POSITION; which < ATTRIBUTE_COUNT; which++) {
        for (size_t i = 0; has_own_indices(work->mesh, which) && i < submesh->kind; i++) {
            work->failed |= !ARRAY_PUSH(work->trimmed->indices[which], corners[i].index[which]);
        }
    }
    work->failed |= !mesh_extend(work->trimmed, submesh->kind, submesh->material, 1);
}

// Sutherland and Hodgman's clipping. A triangle leaves three corners or four, and a line two.
static void clip_primitive(trimming *work, const struct submesh *submesh, const corner *corners) {
    corner kept[4] = {0};
    size_t count = 0;
    for (size_t i = 0; i < submesh->kind; i++) {
        corner from = corners[i];
        corner to = corners[(i + 1) % submesh->kind];
        bool below = height_of(work, from) < 0;
        if (below) {
            kept[count++] = from;
        }
        if (below != (height_of(work, to) < 0) && (submesh->kind == TRIANGLES || i == 0)) {
            kept[count++] = below ? add_crossing(work, from, to) : add_crossing(work, to, from);
        }
    }
    add_primitive(work, submesh, kept);
    if (count == 4) {
        add_primitive(work, submesh, (corner[]){kept[0], kept[2], kept[3]});
    }
}

static void trim_primitive(trimming *work, const struct submesh *submesh, size_t first_corner) {
    bool below = false;
    bool above = false;
    for (size_t i = 0; i < submesh->kind; i++) {
        double height = work->heights[mesh_index(work->mesh, POSITION, first_corner + i)];
        below |= height < 0;
        above |= height > 0;
    }
    if (!below && (above || (work->capped && submesh->kind == TRIANGLES))) {
        return;
    }
    corner corners[3];
    for (size_t i = 0; i < submesh->kind; i++) {
        corners[i] = stored_corner(work->mesh, first_corner + i);
    }
    (above ? clip_primitive : add_primitive)(work, submesh, corners);
}

// Values that follow the positions must be just as many, so that a new vertex has one index in
// both.
static bool copy_values(const struct mesh *mesh, struct mesh *trimmed) {
    *trimmed = (struct mesh){.origin = mesh->origin, .smoothed = mesh->smoothed};
    size_t vertices = mesh->positions.count;
    bool copied = ARRAY_APPEND(trimmed->positions, mesh->positions.items, vertices) &&
                  (mesh->second_uvs.count == 0 ||
                   ARRAY_APPEND(trimmed->second_uvs, mesh->second_uvs.items, vertices)) &&
                  (mesh->tangents.count == 0 ||
                   ARRAY_APPEND(trimmed->tangents, mesh->tangents.items, vertices));
    for (attribute which = COLOR; which < ATTRIBUTE_COUNT; which++) {
        size_t count = value_count(mesh, which);
        count = count == 0 || has_own_indices(mesh, which) ? count : vertices;
        for (size_t i = 0; copied && i < count; i++) {
            copied = mesh_copy_value(mesh, which, i, trimmed);
        }
    }
    return copied;
}

bool mesh_trim(const struct mesh *mesh, const pvy_mat4 *to_world, const cutting_plane *plane,
               bool capped, struct mesh *trimmed) {
    trimming work = {mesh, trimmed, capped, allocate_large(mesh->positions.count * sizeof(double)),
                     false};
    work.failed = !copy_values(mesh, trimmed) || !work.heights;
    for (size_t i = 0; !work.failed && i < mesh->positions.count; i++) {
        work.heights[i] =
            height_above(plane, pvy_transform(to_world, widen(mesh->positions.items[i])));
    }
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        const struct submesh *submesh = &mesh->submeshes.items[i];
        for (size_t number = 0; !work.failed && number < submesh->count; number++) {
            trim_primitive(&work, submesh, submesh->first_corner + number * submesh->kind);
        }
    }
    free(work.heights);
    return !work.failed && mesh_keep_drawn(trimmed, &(size_t){0});
}
