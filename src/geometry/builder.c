#include "geometry/builder.h"

#include "geometry/triangulate.h"

#include <stdlib.h>

static void need(builder *maker, bool allocated) {
    if (!allocated) {
        maker->stopped = "out of memory";
    }
}

// A model that lies far from zero for its size would lose its detail as floats, so it is stored
// from an origin of its own: a position that most others are close to, which a few strays cannot
// upset. Any other model keeps zero, and with it the file's very numbers.
static void choose_origin(builder *maker) {
    for (size_t quarter = 1; quarter < 4 && maker->head_count > 0; quarter++) {
        pvy_vec3 candidate = maker->head[quarter * maker->head_count / 4];
        double reach = pvy_length(candidate) / 64;
        size_t close = 0;
        for (size_t i = 0; i < maker->head_count; i++) {
            close += pvy_length(pvy_subtract(maker->head[i], candidate)) < reach ? 1 : 0;
        }
        maker->shape.origin = 2 * close > maker->head_count ? candidate : maker->shape.origin;
    }
    for (size_t i = 0; i < maker->head_count; i++) {
        maker->shape.positions.items[maker->head_at[i]] =
            narrow(pvy_subtract(maker->head[i], maker->shape.origin));
    }
}

static bool may_add_positions(builder *maker, size_t count) {
    if (count > NO_INDEX - maker->shape.positions.count) {
        maker->stopped = "has more vertices than the limit of 4294967295";
    }
    return !maker->stopped;
}

void builder_add_positions(builder *maker, const void *positions, size_t count) {
    if (may_add_positions(maker, count)) {
        need(maker, ARRAY_APPEND(maker->shape.positions, positions, count));
    }
}

void builder_add_position(builder *maker, pvy_vec3 position) {
    mesh *shape = &maker->shape;
    if (!may_add_positions(maker, 1)) {
        return;
    }
    need(maker, ARRAY_PUSH(shape->positions, narrow(pvy_subtract(position, shape->origin))));
    if (maker->head_count < BUILDER_HEAD_SIZE && !maker->stopped && pvy_length(position) < 1e38) {
        maker->head[maker->head_count] = position;
        maker->head_at[maker->head_count++] = shape->positions.count - 1;
        if (maker->head_count == BUILDER_HEAD_SIZE) {
            choose_origin(maker);
        }
    }
}

void builder_add_color(builder *maker, rgba8 color) {
    need(maker, ARRAY_PUSH(maker->shape.colors, color));
}

void builder_add_normal(builder *maker, pvy_vec3 normal) {
    need(maker, ARRAY_PUSH(maker->shape.normals, narrow(normal)));
}

void builder_add_uv(builder *maker, double u, double v) {
    float2 uv = {(float)u, (float)v};
    need(maker, ARRAY_PUSH(maker->shape.uvs, uv));
}

void builder_add_corner(builder *maker, corner added) {
    need(maker, ARRAY_PUSH(maker->pending, added));
}

// What a corner's index is taken to be while its attribute has no list.
static uint32_t implied_index(const builder *maker, attribute which, size_t number) {
    if (which == POSITION) {
        return (uint32_t)number;
    }
    return maker->lacking[which] ? NO_INDEX : (uint32_t)mesh_index(&maker->shape, POSITION, number);
}

static void spell_out_indices(builder *maker, attribute which, size_t count) {
    index_array *list = &maker->shape.indices[which];
    size_t missing = count - list->count;
    need(maker, ARRAY_RESERVE(*list, missing));
    for (; list->count < count && !maker->stopped; list->count++) {
        list->items[list->count] = implied_index(maker, which, list->count);
    }
}

// An attribute gets a list of indices only from the first corner that needs one.
static void emit(builder *maker, const corner *emitted) {
    size_t number = maker->corner_count++;
    for (attribute which = POSITION; which < ATTRIBUTE_COUNT && !maker->stopped; which++) {
        uint32_t index = emitted->index[which];
        index_array *list = &maker->shape.indices[which];
        if (list->count == 0) {
            maker->lacking[which] = number == 0 ? index == NO_INDEX : maker->lacking[which];
            if (index == implied_index(maker, which, number)) {
                continue;
            }
            spell_out_indices(maker, which, number);
        }
        need(maker, ARRAY_PUSH(*list, index));
    }
}

static void end_primitives(builder *maker, primitive_kind kind, size_t count) {
    need(maker, mesh_extend(&maker->shape, kind, maker->material, count));
    maker->pending.count = 0;
    maker->primitive_count += count;
    if (maker->primitive_count > MOST_PRIMITIVES) {
        maker->stopped = "draws more than the limit of a billion triangles, lines and points";
    }
}

// Whether an attribute with no list can go without one for these corners too.
static bool are_implied(const builder *maker, attribute which, const uint32_t *indices,
                        size_t count) {
    if (!indices || (which != POSITION && maker->lacking[which])) {
        return maker->lacking[which] && !indices;
    }
    const index_array *positions = &maker->shape.indices[POSITION];
    if (positions->count) {
        return memcmp(indices, positions->items + maker->corner_count, count * sizeof *indices) ==
               0;
    }
    size_t agreed = 0;
    while (agreed < count && indices[agreed] == maker->corner_count + agreed) {
        agreed++;
    }
    return agreed == count;
}

static void emit_all(builder *maker, attribute which, const uint32_t *indices, size_t count) {
    index_array *list = &maker->shape.indices[which];
    maker->lacking[which] = maker->corner_count == 0 ? !indices : maker->lacking[which];
    if (list->count == 0 && are_implied(maker, which, indices, count)) {
        return;
    }
    spell_out_indices(maker, which, maker->corner_count);
    need(maker, indices ? ARRAY_APPEND(*list, indices, count) : ARRAY_RESERVE(*list, count));
    for (size_t i = 0; !indices && !maker->stopped && i < count; i++) {
        list->items[list->count++] = NO_INDEX;
    }
}

static void add_triangles(builder *maker, const uint32_t *const indices[ATTRIBUTE_COUNT],
                          size_t count) {
    for (attribute which = POSITION; which < ATTRIBUTE_COUNT && count > 0 && !maker->stopped;
         which++) {
        emit_all(maker, which, indices[which], 3 * count);
    }
    maker->corner_count += 3 * count;
    end_primitives(maker, TRIANGLES, count);
}

void builder_add_loose_triangles(builder *maker, const void *positions, size_t count) {
    size_t first = maker->shape.positions.count;
    builder_add_positions(maker, positions, 3 * count);
    bool in_step = maker->shape.indices[POSITION].count == 0 && maker->corner_count == first;
    maker->corner_count += in_step ? 3 * count : 0;
    for (size_t i = 0; !in_step && i < 3 * count; i++) {
        corner next = vertex_corner((uint32_t)(first + i));
        emit(maker, &next);
    }
    end_primitives(maker, TRIANGLES, count);
}

void builder_end_points(builder *maker) {
    for (size_t i = 0; i < maker->pending.count; i++) {
        emit(maker, &maker->pending.items[i]);
    }
    end_primitives(maker, POINTS, maker->pending.count);
}

void builder_end_polyline(builder *maker) {
    if (maker->pending.count < 2) {
        builder_end_points(maker);
        return;
    }
    for (size_t i = 1; i < maker->pending.count; i++) {
        emit(maker, &maker->pending.items[i - 1]);
        emit(maker, &maker->pending.items[i]);
    }
    end_primitives(maker, LINES, maker->pending.count - 1);
}

// A polygon goes in as a fan, since its positions may be yet to come. builder_finish recuts it.
void builder_end_polygon(builder *maker) {
    polygon fan = {maker->corner_count, maker->pending.count};
    if (fan.corner_count < 3) {
        builder_end_polyline(maker);
        return;
    }
    for (size_t i = 2; i < fan.corner_count; i++) {
        emit(maker, &maker->pending.items[0]);
        emit(maker, &maker->pending.items[i - 1]);
        emit(maker, &maker->pending.items[i]);
    }
    need(maker, fan.corner_count == 3 || ARRAY_PUSH(maker->polygons, fan));
    end_primitives(maker, TRIANGLES, fan.corner_count - 2);
}

void builder_add_polygons(builder *maker, const uint32_t *const indices[ATTRIBUTE_COUNT],
                          size_t corners, size_t count) {
    if (corners == 3) {
        add_triangles(maker, indices, count);
        return;
    }
    for (size_t i = 0; i < corners * count; i++) {
        corner added;
        for (attribute which = POSITION; which < ATTRIBUTE_COUNT; which++) {
            added.index[which] = indices[which] ? indices[which][i] : NO_INDEX;
        }
        builder_add_corner(maker, added);
        if (maker->pending.count == corners) {
            builder_end_polygon(maker);
        }
    }
}

void builder_fall_back_to_points(builder *maker) {
    if (maker->corner_count == 0) {
        maker->corner_count = maker->shape.positions.count;
        end_primitives(maker, POINTS, maker->corner_count);
    }
}

// Where in the mesh a polygon's corner first stands.
static size_t fan_corner(polygon fan, size_t number) {
    return fan.first_corner + (number < 2 ? number : 3 * (number - 2) + 2);
}

static void rewrite_fan(builder *maker, polygon fan, const uint32_t *triangles) {
    spell_out_indices(maker, POSITION, maker->corner_count);
    uint32_t *old = malloc(fan.corner_count * sizeof *old);
    need(maker, old != NULL);
    for (attribute which = POSITION; which < ATTRIBUTE_COUNT && old && !maker->stopped; which++) {
        index_array *list = &maker->shape.indices[which];
        for (size_t i = 0; list->count && i < fan.corner_count; i++) {
            old[i] = list->items[fan_corner(fan, i)];
        }
        for (size_t i = 0; list->count && i < 3 * (fan.corner_count - 2); i++) {
            list->items[fan.first_corner + i] = old[triangles[i]];
        }
    }
    free(old);
}

static void recut_polygons(builder *maker) {
    ARRAY(pvy_vec3) outline = {0};
    index_array triangles = {0};
    for (size_t i = 0; i < maker->polygons.count && !maker->stopped; i++) {
        polygon fan = maker->polygons.items[i];
        if (!ARRAY_RESERVE(outline, fan.corner_count) ||
            !ARRAY_RESERVE(triangles, 3 * fan.corner_count)) {
            need(maker, false);
            break;
        }
        for (size_t number = 0; number < fan.corner_count; number++) {
            outline.items[number] = mesh_position(&maker->shape, fan_corner(fan, number));
        }
        if (!fan_will_do(outline.items, fan.corner_count)) {
            need(maker, triangulate(outline.items, fan.corner_count, triangles.items));
            rewrite_fan(maker, fan, triangles.items);
        }
    }
    free(outline.items);
    free(triangles.items);
}

bool builder_finish(builder *maker, failure *why) {
    mesh *shape = &maker->shape;
    if (maker->head_count < BUILDER_HEAD_SIZE) {
        choose_origin(maker);
    }
    recut_polygons(maker);
    // Values that no corner names must not be taken to follow the positions.
    if (maker->lacking[COLOR] && shape->indices[COLOR].count == 0) {
        shape->colors.count = 0;
    }
    if (maker->lacking[NORMAL] && shape->indices[NORMAL].count == 0) {
        shape->normals.count = 0;
    }
    if (maker->lacking[UV] && shape->indices[UV].count == 0) {
        shape->uvs.count = 0;
    }
    return !maker->stopped || FAIL(why, "%s", maker->stopped);
}

void builder_free(builder *maker) {
    mesh_free(&maker->shape);
    free(maker->pending.items);
    free(maker->polygons.items);
    *maker = (builder){0};
}
