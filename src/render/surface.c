// Gathering what is needed to shade a primitive.
#include "render/surface.h"

#include "render/shaders/texturing.h"

// The primitive that is being prepared.
typedef struct primitive {
    const frame *view;
    const struct mesh *mesh;
    const struct material *material;
    const placement *place;
    size_t first_corner;
    primitive_kind kind;
    pvy_vec3 view_positions[3]; // Its corners in the camera's space.
} primitive;

// A line or a point repeats its first corner.
static size_t index_at(const primitive *source, attribute which, size_t corner) {
    return mesh_index(source->mesh, which,
                      source->first_corner + (corner < source->kind ? corner : 0));
}

// False if no corner has a colour of its own.
static bool get_colors(const primitive *source, linear_color colors[3]) {
    linear_color absent = default_color(&source->view->style, source->material, source->kind);
    bool any = false;
    for (size_t i = 0; i < 3; i++) {
        size_t index = shows_vertex_colors(source->mesh, source->material)
                           ? index_at(source, COLOR, i)
                           : SIZE_MAX;
        bool colored =
            index < source->mesh->colors.count && is_color(source->mesh->colors.items[index]);
        colors[i] = colored ? decode_color(source->mesh->colors.items[index]) *
                                  vertex_tint(source->material)
                            : absent;
        any |= colored;
    }
    return any;
}

// A corner with no UV gets (0, 0).
static void get_uvs(const primitive *source, vec4 uvs[3]) {
    const struct mesh *mesh = source->mesh;
    for (size_t i = 0; i < 3; i++) {
        size_t index = index_at(source, UV, i);
        float2 first = index < mesh->uvs.count ? mesh->uvs.items[index] : (float2){0, 0};
        float2 second = mesh->second_uvs.count
                            ? mesh->second_uvs.items[index_at(source, POSITION, i)]
                            : (float2){0, 0};
        uvs[i] = vec4(first.x, first.y, second.x, second.y);
    }
}

// False unless every corner has a usable normal.
static bool get_normals(const primitive *source, vec3 normals[3]) {
    for (size_t i = 0; i < source->kind; i++) {
        size_t index = source->mesh->normals.count ? index_at(source, NORMAL, i) : 0;
        if (index >= source->mesh->normals.count) {
            return false;
        }
        pvy_vec3 normal = pvy_unit(pvy_transform(&source->place->normal_to_view,
                                                 widen(source->mesh->normals.items[index])));
        if (!(pvy_dot(normal, normal) > 0.5)) {
            return false;
        }
        normals[i] = to_vec3(normal);
    }
    return true;
}

static vec3 uv_step(const texture *map, vec4 step) {
    float u = step[map->second_uvs ? 2 : 0];
    float v = step[map->second_uvs ? 3 : 1];
    return vec3(map->transform[0].x * u + map->transform[1].x * v,
                map->transform[0].y * u + map->transform[1].y * v, 0);
}

static void get_tangents(const primitive *source, surface *prepared) {
    const struct mesh *mesh = source->mesh;
    for (size_t i = 0; mesh->tangents.count > 0 && i < 3; i++) {
        struct tangent turned = transform_tangent(
            &source->place->to_view, mesh->tangents.items[index_at(source, POSITION, i)]);
        prepared->tangents[i] = with_alpha(to_vec3(widen(turned.direction)), turned.handedness);
    }
    if (mesh->tangents.count == 0) {
        texture map = tangent_texture(source->view->list, source->material);
        vec3 steps[2];
        for (size_t i = 0; i < 2; i++) {
            steps[i] = to_vec3(
                pvy_scale(pvy_subtract(source->view_positions[i + 1], source->view_positions[0]),
                          1 / source->view->camera.distance));
        }
        prepared->tangents[0] = prepared->tangents[1] = prepared->tangents[2] =
            derive_tangent(prepared->smooth ? prepared->normals[0] : prepared->face_normal,
                           steps[0], steps[1], uv_step(&map, prepared->uvs[1] - prepared->uvs[0]),
                           uv_step(&map, prepared->uvs[2] - prepared->uvs[0]));
    }
}

static float side_seen(const primitive *source, pvy_vec3 normal) {
    bool perspective = source->view->camera.lens.projection == PVY_PERSPECTIVE;
    return (perspective ? pvy_dot(normal, source->view_positions[0]) : -normal.z) > 0 ? -1 : 1;
}

static pvy_vec3 homogeneous_pixel(const primitive *source, int corner) {
    clip_point point = to_clip_point(&source->view->view_to_screen, source->view_positions[corner]);
    return pvy_xyz(point.x, point.y, point.w);
}

// Barycentric weights from homogeneous coordinates are perspective-correct, and need no clipping
// (Olano and Greer, 1997). A line gets a third corner at infinity, perpendicular to it.
static void set_weights(const primitive *source, pvy_vec3 weights[3]) {
    if (source->kind == POINTS) {
        weights[0] = pvy_xyz(0, 0, 1);
        weights[1] = weights[2] = pvy_xyz(0, 0, 0);
        return;
    }
    pvy_vec3 a = homogeneous_pixel(source, 0);
    pvy_vec3 b = homogeneous_pixel(source, 1);
    pvy_vec3 through = pvy_cross(a, b);
    pvy_vec3 c =
        source->kind == LINES ? pvy_xyz(through.x, through.y, 0) : homogeneous_pixel(source, 2);
    weights[0] = pvy_cross(b, c);
    weights[1] = pvy_cross(c, a);
    weights[2] = pvy_scale(through, source->kind == LINES ? 0 : 1);
}

static bool differ(linear_color a, linear_color b) {
    return a[0] != b[0] || a[1] != b[1] || a[2] != b[2] || a[3] != b[3];
}

static void prepare_point(const primitive *source, surface *prepared, bool has_color) {
    const look *style = &source->view->style;
    if (prepared->features & WITH_LIGHT) {
        prepared->face_normal =
            get_normals(source, prepared->normals) ? prepared->normals[0] : prepared->face_normal;
        const vec3 normal = prepared->face_normal;
        prepared->side = side_seen(source, widen((float3){normal[0], normal[1], normal[2]}));
    } else if (!has_color && source->material->plain) {
        double depth =
            (-source->view_positions[0].z - style->cue_near) / (style->cue_far - style->cue_near);
        float shade = squared(mix(1.0F, style->far_point_shade, saturate((float)depth)));
        for (int i = 0; i < 3; i++) {
            prepared->colors[i] *= with_alpha(gray(shade), 1);
        }
    }
}

static void prepare_triangle(const primitive *source, surface *prepared) {
    pvy_vec3 normal = pvy_cross(pvy_subtract(source->view_positions[1], source->view_positions[0]),
                                pvy_subtract(source->view_positions[2], source->view_positions[0]));
    normal = pvy_scale(pvy_unit(normal), source->place->mirrored ? -1 : 1);
    prepared->face_normal = to_vec3(normal);
    prepared->side = side_seen(source, normal);
    prepared->smooth = get_normals(source, prepared->normals);
    prepared->varies |= prepared->smooth || prepared->shows_edges;
}

static void prepare_varying(const primitive *source, surface *prepared) {
    set_weights(source, prepared->weights);
    prepared->mesh_scale = source->place->scale;
    for (size_t i = 0; prepared->features & WITH_GLOSS && i < 3; i++) {
        prepared->positions[i] = to_vec3(pvy_scale(source->view_positions[i < source->kind ? i : 0],
                                                   1 / source->view->camera.distance));
    }
    if (prepared->features & (ANY_TEXTURE | NEEDS_TANGENTS)) {
        get_uvs(source, prepared->uvs);
    }
    if (prepared->features & NEEDS_TANGENTS) {
        get_tangents(source, prepared);
    }
}

void surface_prepare(surface_cache *cache, uint32_t id, surface *prepared) {
    const draw *drawn = find_draw_near_last(cache, id);
    frame_place(cache->view, drawn->placed, &cache->place);
    primitive source = {cache->view,
                        drawn->mesh,
                        draw_material(cache->view, drawn),
                        &cache->place,
                        draw_first_corner(drawn, id),
                        drawn->submesh->kind,
                        {{0, 0, 0}}};
    for (size_t i = 0; i < source.kind; i++) {
        source.view_positions[i] = pvy_transform(
            &cache->place.to_view, mesh_position(source.mesh, source.first_corner + i));
    }
    linear_color *colors = prepared->colors;
    bool has_color = get_colors(&source, colors);
    prepared->id_plus_one = id + 1;
    prepared->kind = source.kind;
    prepared->features = drawn->features;
    prepared->material = source.material;
    prepared->varies =
        drawn->features & (ANY_TEXTURE | WITH_GLOSS) ||
        (has_color && (differ(colors[0], colors[1]) || differ(colors[0], colors[2])));
    prepared->smooth = false;
    prepared->shows_edges =
        cache->view->style.edges && source.kind == TRIANGLES && !drawn->placed->is_cap;
    prepared->face_normal = vec3(0, 0, 1);
    prepared->side = 1;
    if (source.kind == TRIANGLES) {
        prepare_triangle(&source, prepared);
    } else if (source.kind == POINTS) {
        prepare_point(&source, prepared, has_color);
    }
    if (prepared->varies) {
        prepare_varying(&source, prepared);
        return;
    }
    prepared->uniform = shade_uniform(&cache->view->style, source.material, drawn->features,
                                      colors[0], prepared->face_normal * prepared->side);
    prepared->uniform.surface = surface_of_kind(source.kind, prepared->uniform.surface);
}
