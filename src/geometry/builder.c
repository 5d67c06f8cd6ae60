#include "geometry/builder.h"

#include "geometry/triangulate.h"

#include <stdlib.h>

static void check_allocation(mesh_builder *builder, bool allocated) {
    if (!allocated) {
        builder->stopped = OUT_OF_MEMORY;
    }
}

// A model that is far from zero relative to its size would lose precision as floats, so it is
// stored relative to a local origin. That origin is a position close to most others, so outliers do
// not affect it. Any other model keeps the origin at zero, and so keeps the file's exact values.
static void choose_origin(mesh_builder *builder) {
    for (size_t quarter = 1; quarter < 4 && builder->head_count > 0; quarter++) {
        pvy_vec3 candidate = builder->head[quarter * builder->head_count / 4];
        double reach = pvy_length(candidate) / 64;
        size_t close = 0;
        for (size_t i = 0; i < builder->head_count; i++) {
            close += pvy_length(pvy_subtract(builder->head[i], candidate)) < reach ? 1 : 0;
        }
        builder->mesh.origin = 2 * close > builder->head_count ? candidate : builder->mesh.origin;
    }
    for (size_t i = 0; i < builder->head_count; i++) {
        builder->mesh.positions.items[builder->head_at[i]] =
            narrow(pvy_subtract(builder->head[i], builder->mesh.origin));
    }
}

static bool may_add_positions(mesh_builder *builder, size_t count) {
    if (count > NO_INDEX - builder->mesh.positions.count) {
        builder->stopped = "has more vertices than the limit of 4294967295";
    }
    return !builder->stopped;
}

void builder_add_positions(mesh_builder *builder, const void *positions, size_t count) {
    if (may_add_positions(builder, count)) {
        check_allocation(builder, ARRAY_APPEND(builder->mesh.positions, positions, count));
    }
}

void builder_add_position(mesh_builder *builder, pvy_vec3 position) {
    struct mesh *mesh = &builder->mesh;
    if (!may_add_positions(builder, 1)) {
        return;
    }
    check_allocation(builder,
                     ARRAY_PUSH(mesh->positions, narrow(pvy_subtract(position, mesh->origin))));
    if (builder->head_count < BUILDER_HEAD_SIZE && !builder->stopped &&
        pvy_length(position) < 1e38) {
        builder->head[builder->head_count] = position;
        builder->head_at[builder->head_count++] = mesh->positions.count - 1;
        if (builder->head_count == BUILDER_HEAD_SIZE) {
            choose_origin(builder);
        }
    }
}

void builder_add_color(mesh_builder *builder, rgba8 color) {
    check_allocation(builder, ARRAY_PUSH(builder->mesh.colors, color));
}

static void raise_color_scale(mesh_builder *builder, double scale) {
    for (size_t i = 0; i < builder->mesh.colors.count; i++) {
        rgba8 *color = &builder->mesh.colors.items[i];
        pvy_vec3 rgb = pvy_scale(pvy_xyz(color->r, color->g, color->b), builder->color_scale / 255);
        *color = color_from_fractions(rgb, scale);
    }
    builder->color_scale = scale;
}

void builder_add_unscaled_color(mesh_builder *builder, pvy_vec3 rgb) {
    double scale = rgb.x >= 2 || rgb.y >= 2 || rgb.z >= 2 ? 255 : 1;
    scale = rgb.x > 255 || rgb.y > 255 || rgb.z > 255 ? 65535 : scale;
    if (scale > builder->color_scale) {
        raise_color_scale(builder, scale);
    }
    builder_add_color(builder, color_from_fractions(rgb, builder->color_scale));
}

void builder_add_normal(mesh_builder *builder, pvy_vec3 normal) {
    check_allocation(builder, ARRAY_PUSH(builder->mesh.normals, narrow(normal)));
}

void builder_add_uv(mesh_builder *builder, double u, double v) {
    float2 uv = {(float)u, (float)v};
    check_allocation(builder, ARRAY_PUSH(builder->mesh.uvs, uv));
}

void builder_add_corner(mesh_builder *builder, corner added) {
    check_allocation(builder, ARRAY_PUSH(builder->pending, added));
}

// A corner's implicit index, for an attribute that has no index list.
static uint32_t implied_index(const mesh_builder *builder, attribute which, size_t number) {
    if (which == POSITION) {
        return (uint32_t)number;
    }
    return builder->lacking[which] ? NO_INDEX
                                   : (uint32_t)mesh_index(&builder->mesh, POSITION, number);
}

static void make_indices_explicit(mesh_builder *builder, attribute which, size_t count) {
    index_array *list = &builder->mesh.indices[which];
    size_t missing = count - list->count;
    check_allocation(builder, ARRAY_RESERVE(*list, missing));
    for (; list->count < count && !builder->stopped; list->count++) {
        list->items[list->count] = implied_index(builder, which, list->count);
    }
}

// An attribute gets a list of indices only from the first corner that needs one.
static void emit(mesh_builder *builder, const corner *emitted) {
    size_t number = builder->corner_count++;
    for (attribute which = POSITION; which < ATTRIBUTE_COUNT && !builder->stopped; which++) {
        uint32_t index = emitted->index[which];
        index_array *list = &builder->mesh.indices[which];
        if (list->count == 0) {
            builder->lacking[which] = number == 0 ? index == NO_INDEX : builder->lacking[which];
            if (index == implied_index(builder, which, number)) {
                continue;
            }
            make_indices_explicit(builder, which, number);
        }
        check_allocation(builder, ARRAY_PUSH(*list, index));
    }
}

static void end_primitives(mesh_builder *builder, primitive_kind kind, size_t count) {
    check_allocation(builder, mesh_extend(&builder->mesh, kind, builder->material, count));
    builder->pending.count = 0;
    builder->primitive_count += count;
    if (builder->primitive_count > MOST_PRIMITIVES) {
        builder->stopped = "draws more than the limit of a billion triangles, lines and points";
    }
}

// Whether these indices equal the implicit ones, so that the attribute still needs no index list.
static bool are_implied(const mesh_builder *builder, attribute which, const uint32_t *indices,
                        size_t count) {
    if (!indices || (which != POSITION && builder->lacking[which])) {
        return builder->lacking[which] && !indices;
    }
    const index_array *positions = &builder->mesh.indices[POSITION];
    if (positions->count) {
        return memcmp(indices, positions->items + builder->corner_count, count * sizeof *indices) ==
               0;
    }
    size_t agreed = 0;
    while (agreed < count && indices[agreed] == builder->corner_count + agreed) {
        agreed++;
    }
    return agreed == count;
}

static void emit_all(mesh_builder *builder, attribute which, const uint32_t *indices,
                     size_t count) {
    index_array *list = &builder->mesh.indices[which];
    builder->lacking[which] = builder->corner_count == 0 ? !indices : builder->lacking[which];
    if (list->count == 0 && are_implied(builder, which, indices, count)) {
        return;
    }
    make_indices_explicit(builder, which, builder->corner_count);
    check_allocation(builder,
                     indices ? ARRAY_APPEND(*list, indices, count) : ARRAY_RESERVE(*list, count));
    for (size_t i = 0; !indices && !builder->stopped && i < count; i++) {
        list->items[list->count++] = NO_INDEX;
    }
}

static void add_triangles(mesh_builder *builder, const uint32_t *const indices[ATTRIBUTE_COUNT],
                          size_t count) {
    for (attribute which = POSITION; which < ATTRIBUTE_COUNT && count > 0 && !builder->stopped;
         which++) {
        emit_all(builder, which, indices[which], 3 * count);
    }
    builder->corner_count += 3 * count;
    end_primitives(builder, TRIANGLES, count);
}

void builder_add_loose_triangles(mesh_builder *builder, const void *positions, size_t count) {
    size_t first = builder->mesh.positions.count;
    builder_add_positions(builder, positions, 3 * count);
    bool in_step = builder->mesh.indices[POSITION].count == 0 && builder->corner_count == first;
    builder->corner_count += in_step ? 3 * count : 0;
    for (size_t i = 0; !in_step && i < 3 * count; i++) {
        corner next = vertex_corner((uint32_t)(first + i));
        emit(builder, &next);
    }
    end_primitives(builder, TRIANGLES, count);
}

void builder_end_points(mesh_builder *builder) {
    for (size_t i = 0; i < builder->pending.count; i++) {
        emit(builder, &builder->pending.items[i]);
    }
    end_primitives(builder, POINTS, builder->pending.count);
}

void builder_end_polyline(mesh_builder *builder) {
    if (builder->pending.count < 2) {
        builder_end_points(builder);
        return;
    }
    for (size_t i = 1; i < builder->pending.count; i++) {
        emit(builder, &builder->pending.items[i - 1]);
        emit(builder, &builder->pending.items[i]);
    }
    end_primitives(builder, LINES, builder->pending.count - 1);
}

// A polygon is stored as a triangle fan, since its positions may not have been read yet.
// builder_finish retriangulates it if necessary.
void builder_end_polygon(mesh_builder *builder) {
    polygon fan = {builder->corner_count, builder->pending.count};
    if (fan.corner_count < 3) {
        builder_end_polyline(builder);
        return;
    }
    for (size_t i = 2; i < fan.corner_count; i++) {
        emit(builder, &builder->pending.items[0]);
        emit(builder, &builder->pending.items[i - 1]);
        emit(builder, &builder->pending.items[i]);
    }
    check_allocation(builder, fan.corner_count == 3 || ARRAY_PUSH(builder->polygons, fan));
    end_primitives(builder, TRIANGLES, fan.corner_count - 2);
}

void builder_add_polygons(mesh_builder *builder, const uint32_t *const indices[ATTRIBUTE_COUNT],
                          size_t corners, size_t count) {
    if (corners == 3) {
        add_triangles(builder, indices, count);
        return;
    }
    for (size_t i = 0; i < corners * count; i++) {
        corner added;
        for (attribute which = POSITION; which < ATTRIBUTE_COUNT; which++) {
            added.index[which] = indices[which] ? indices[which][i] : NO_INDEX;
        }
        builder_add_corner(builder, added);
        if (builder->pending.count == corners) {
            builder_end_polygon(builder);
        }
    }
}

void builder_fall_back_to_points(mesh_builder *builder) {
    if (builder->corner_count == 0) {
        builder->corner_count = builder->mesh.positions.count;
        end_primitives(builder, POINTS, builder->corner_count);
    }
}

// The mesh corner at which a polygon's corner first appears in its fan.
static size_t fan_corner(polygon fan, size_t number) {
    return fan.first_corner + (number < 2 ? number : 3 * (number - 2) + 2);
}

static void rewrite_fan(mesh_builder *builder, polygon fan, const uint32_t *triangles) {
    make_indices_explicit(builder, POSITION, builder->corner_count);
    uint32_t *old = malloc(fan.corner_count * sizeof *old);
    check_allocation(builder, old != NULL);
    for (attribute which = POSITION; which < ATTRIBUTE_COUNT && old && !builder->stopped; which++) {
        index_array *list = &builder->mesh.indices[which];
        for (size_t i = 0; list->count && i < fan.corner_count; i++) {
            old[i] = list->items[fan_corner(fan, i)];
        }
        for (size_t i = 0; list->count && i < 3 * (fan.corner_count - 2); i++) {
            list->items[fan.first_corner + i] = old[triangles[i]];
        }
    }
    free(old);
}

static void retriangulate_polygons(mesh_builder *builder) {
    ARRAY(pvy_vec3) outline = {0};
    index_array triangles = {0};
    for (size_t i = 0; i < builder->polygons.count && !builder->stopped; i++) {
        polygon fan = builder->polygons.items[i];
        if (!ARRAY_RESERVE(outline, fan.corner_count) ||
            !ARRAY_RESERVE(triangles, 3 * fan.corner_count)) {
            check_allocation(builder, false);
            break;
        }
        for (size_t number = 0; number < fan.corner_count; number++) {
            outline.items[number] = mesh_position(&builder->mesh, fan_corner(fan, number));
        }
        if (!fan_will_do(outline.items, fan.corner_count)) {
            check_allocation(builder,
                             triangulate(outline.items, fan.corner_count, triangles.items));
            rewrite_fan(builder, fan, triangles.items);
        }
    }
    free(outline.items);
    free(triangles.items);
}

bool builder_finish(mesh_builder *builder, failure *why) {
    struct mesh *mesh = &builder->mesh;
    if (builder->head_count < BUILDER_HEAD_SIZE) {
        choose_origin(builder);
    }
    retriangulate_polygons(builder);
    // Drop attributes that no corner refers to, or they would be indexed implicitly by position.
    if (builder->lacking[COLOR] && mesh->indices[COLOR].count == 0) {
        mesh->colors.count = 0;
    }
    if (builder->lacking[NORMAL] && mesh->indices[NORMAL].count == 0) {
        mesh->normals.count = 0;
    }
    if (builder->lacking[UV] && mesh->indices[UV].count == 0) {
        mesh->uvs.count = 0;
    }
    return !builder->stopped || FAIL(why, "%s", builder->stopped);
}

void builder_free(mesh_builder *builder) {
    mesh_free(&builder->mesh);
    free(builder->pending.items);
    free(builder->polygons.items);
    *builder = (mesh_builder){0};
}
