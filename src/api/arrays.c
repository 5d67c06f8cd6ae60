// From the caller's arrays to a scene.
#include "api/scene.h"
#include "base/bytes.h"
#include "geometry/builder.h"

#include <stdlib.h>

static size_t corners_of(const pvy_mesh *mesh) {
    return TRIANGLES - (size_t)mesh->primitive;
}

static bool check_part(const pvy_part_arrays *part, failure *why) {
    const pvy_mesh *mesh = &part->mesh;
    const pvy_point_set *vertices = &mesh->vertices;
    size_t point_size = 3 * (vertices->scalar == PVY_FLOAT ? sizeof(float) : sizeof(double));
    if ((unsigned)mesh->primitive > PVY_POINTS || (unsigned)mesh->index_type > PVY_UINT16 ||
        (unsigned)vertices->scalar > PVY_DOUBLE || vertices->stride < point_size) {
        return FAIL(why, "has a primitive, an index type, a scalar or a stride that is not valid");
    }
    if (!vertices->data || vertices->count == 0 || mesh->count == 0) {
        return FAIL(why, "is empty");
    }
    if (vertices->count >= NO_INDEX || !check_drawn_totals(1, (double)mesh->count, why)) {
        return FAIL(why, "has more vertices than the limit of %u", NO_INDEX - 1);
    }
    if (!mesh->indices && mesh->count * corners_of(mesh) > vertices->count) {
        return FAIL(why, "has too few vertices for its primitives");
    }
    bool sized = part->texture_width > 0 && part->texture_width <= MOST_IMAGE_SIDE &&
                 part->texture_height > 0 && part->texture_height <= MOST_IMAGE_SIDE;
    if (part->texture && !sized) {
        return FAIL(why, "has a texture that is not from 1 to %d texels a side", MOST_IMAGE_SIDE);
    }
    return !part->texture || part->uvs || FAIL(why, "has a texture and no uvs");
}

// The builder gives a mesh at map coordinates an origin of its own.
static bool copy_positions(const pvy_point_set *vertices, struct mesh *mesh, failure *why) {
    mesh_builder builder = {0};
    builder.stopped = ARRAY_RESERVE(builder.mesh.positions, vertices->count) ? NULL : OUT_OF_MEMORY;
    for (size_t i = 0; i < vertices->count && !builder.stopped; i++) {
        const char *at = (const char *)vertices->data + i * vertices->stride;
        builder_add_position(
            &builder, vertices->scalar == PVY_FLOAT
                          ? widen((float3){load_float(at), load_float(at + 4), load_float(at + 8)})
                          : pvy_xyz(load_double(at), load_double(at + 8), load_double(at + 16)));
    }
    bool copied = builder_finish(&builder, why);
    *mesh = builder.mesh;
    return copied;
}

// It is the copy that is checked, since another thread may be writing to the caller's array.
static bool copy_indices(const pvy_mesh *given, index_array *indices, failure *why) {
    size_t count = given->count * corners_of(given);
    if (!ARRAY_RESERVE(*indices, count)) {
        return out_of_memory(why);
    }
    const char *bytes = given->indices;
    for (size_t i = 0; i < count; i++) {
        indices->items[i] = given->index_type == PVY_UINT16 ? load_uint16(bytes + 2 * i)
                                                            : load_uint32(bytes + 4 * i);
    }
    indices->count = count;
    size_t end = find_index_range(indices->items, count).end;
    return end <= given->vertices.count ||
           FAIL(why, "has the index %zu, and only %zu vertices", end - 1, given->vertices.count);
}

static bool copy_colors(const pvy_part_arrays *part, struct mesh *mesh) {
    size_t count = part->colors_per_primitive ? part->mesh.count : part->mesh.vertices.count;
    size_t corners = part->colors_per_primitive ? count * corners_of(&part->mesh) : 0;
    index_array *indices = &mesh->indices[COLOR];
    if (!ARRAY_APPEND(mesh->colors, part->colors, count) || !ARRAY_RESERVE(*indices, corners)) {
        return false;
    }
    for (rgba8 *color = mesh->colors.items; color < mesh->colors.items + count; color++) {
        color->r = is_color(*color) ? color->r : 1; // Clear black would stand for no colour.
    }
    for (; indices->count < corners; indices->count++) {
        indices->items[indices->count] = (uint32_t)(indices->count / corners_of(&part->mesh));
    }
    return true;
}

static bool copy_attributes(const pvy_part_arrays *part, struct mesh *mesh) {
    size_t count = part->mesh.vertices.count;
    bool copied = (!part->colors || copy_colors(part, mesh)) &&
                  (!part->normals || ARRAY_APPEND(mesh->normals, part->normals, count)) &&
                  (!part->uvs || ARRAY_APPEND(mesh->uvs, part->uvs, count));
    for (size_t i = 0; i < mesh->uvs.count; i++) {
        mesh->uvs.items[i].y = 1 - mesh->uvs.items[i].y;
    }
    return copied;
}

static bool add_texture(struct asset *asset, const pvy_part_arrays *part, struct material *material,
                        failure *why) {
    if (!ARRAY_PUSH(asset->images, (bitmap){0})) {
        return out_of_memory(why);
    }
    bitmap *image = &asset->images.items[asset->images.count - 1];
    image->levels[0] = (image_level){part->texture_width, part->texture_height, NULL};
    image->levels[0].pixels = malloc(level_bytes(image->levels));
    if (!image->levels[0].pixels) {
        return out_of_memory(why);
    }
    memcpy(image->levels[0].pixels, part->texture, level_bytes(image->levels));
    image->cutout = has_alpha(image->levels[0].pixels, level_bytes(image->levels) / sizeof(rgba8));
    material->alpha = image->cutout ? ALPHA_BLEND : material->alpha;
    material->factors.base = (linear_color){1, 1, 1, 1};
    material->plain = false;
    asset_set_texture(asset, material, BASE_TEXTURE,
                      make_texture((uint32_t)asset->images.count - 1));
    return image_make_mipmaps(image, NULL, why);
}

static bool choose_material(struct asset *asset, const pvy_part_arrays *part,
                            const struct mesh *mesh, uint32_t *number, failure *why) {
    struct material material = plain_material();
    material.alpha = has_alpha(mesh->colors.items, mesh->colors.count) ? ALPHA_BLEND : ALPHA_OPAQUE;
    *number = PLAIN_MATERIAL;
    if (!part->texture && material.alpha == ALPHA_OPAQUE) {
        return true;
    }
    return (!part->texture || add_texture(asset, part, &material, why)) &&
           (asset_add_material(asset, material, number) || out_of_memory(why));
}

static bool add_part(struct asset *asset, const pvy_part_arrays *part, failure *why) {
    const pvy_mesh *given = &part->mesh;
    struct mesh mesh = {0};
    uint32_t material = PLAIN_MATERIAL;
    bool added = check_part(part, why) && copy_positions(&given->vertices, &mesh, why) &&
                 (!given->indices || copy_indices(given, &mesh.indices[POSITION], why)) &&
                 (copy_attributes(part, &mesh) || out_of_memory(why)) &&
                 choose_material(asset, part, &mesh, &material, why) &&
                 (mesh_extend(&mesh, (primitive_kind)corners_of(given), material, given->count) ||
                  out_of_memory(why));
    if (!added) {
        mesh_free(&mesh);
        return false;
    }
    struct node node =
        make_node(NO_INDEX, asset_add_name(asset, span_of(part->name ? part->name : "")));
    node.meshes = (slice){(uint32_t)asset->meshes.count, 1};
    node.transform = given->vertices.transform ? *given->vertices.transform : node.transform;
    return asset_add_mesh(asset, &mesh, why) && asset_add_node(asset, &node, why);
}

static bool build_asset(const pvy_part_arrays *parts, size_t count, struct asset *asset,
                        failure *why) {
    bool built = asset_add_material(asset, plain_material(), &(uint32_t){0}) || out_of_memory(why);
    for (size_t i = 0; built && i < count; i++) {
        failure cause = {0};
        built = add_part(asset, &parts[i], &cause) ||
                (cause_is(&cause, OUT_OF_MEMORY) ? out_of_memory(why)
                                                 : FAIL(why, "part %zu %.400s", i, cause.message));
    }
    built = built && asset_drop_undrawn(asset, why) && asset_find_parts(asset, why) &&
            (!asset->lacks_memory || out_of_memory(why));
    for (size_t i = 0; built && i < count; i++) {
        built = asset->meshes.items[i].positions.count > 0 ||
                FAIL(why, "part %zu has nothing finite to draw", i);
    }
    return built;
}

pvy_scene *pvy_create_scene(const pvy_part_arrays *parts, size_t part_count, pvy_error *error) {
    struct asset asset = {.up = {0, 1, 0}};
    struct model model = {0};
    failure why = {0};
    bool created = ((parts && part_count > 0) || FAIL(&why, "there is no part")) &&
                   build_asset(parts, part_count, &asset, &why) &&
                   model_create(&model, &asset, &(scene_settings){0}, false, &why);
    asset_free(&asset);
    if (!created) {
        model_free(&model);
        pass_on(&why, PVY_ERROR_ARGUMENT, NULL, error);
        return NULL;
    }
    return adopt_model(&model, error);
}
