// Gathering what is needed to shade a primitive.
#include "render/surface.h"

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

// False if neither the corners nor the material have a colour.
static bool get_colors(const primitive *source, linear_color colors[3]) {
    const struct material *material = source->material;
    linear_color default_color =
        material->plain && source->kind == LINES ? source->view->style.plain_line : material->base;
    linear_color tint =
        material->tinted ? material->base : (linear_color){1, 1, 1, material->base[3]};
    bool any = !material->plain;
    for (size_t i = 0; i < 3; i++) {
        size_t index =
            mesh_index(source->mesh, COLOR, source->first_corner + (i < source->kind ? i : 0));
        bool colored =
            index < source->mesh->colors.count && is_color(source->mesh->colors.items[index]);
        colors[i] =
            colored ? decode_color(source->mesh->colors.items[index]) * tint : default_color;
        any |= colored;
    }
    return any;
}

// A corner with no UV gets (0, 0).
static void get_uvs(const primitive *source, float2 uvs[3]) {
    for (size_t i = 0; i < 3; i++) {
        size_t index = mesh_index(source->mesh, UV, source->first_corner + i);
        uvs[i] = index < source->mesh->uvs.count ? source->mesh->uvs.items[index] : (float2){0, 0};
    }
}

// False unless every corner has a usable normal.
static bool get_normals(const primitive *source, float3 normals[3]) {
    for (size_t i = 0; i < source->kind; i++) {
        size_t index = mesh_index(source->mesh, NORMAL, source->first_corner + i);
        if (index >= source->mesh->normals.count) {
            return false;
        }
        pvy_vec3 normal = pvy_unit(pvy_transform(&source->place->normal_to_view,
                                                 widen(source->mesh->normals.items[index])));
        if (!(pvy_dot(normal, normal) > 0.5)) {
            return false;
        }
        normals[i] = narrow(normal);
    }
    return true;
}

static float3 facing_viewer(const primitive *source, pvy_vec3 normal) {
    bool perspective = source->view->camera.lens.projection == PVY_PERSPECTIVE;
    double away = perspective ? pvy_dot(normal, source->view_positions[0]) : -normal.z;
    return narrow(pvy_scale(normal, away > 0 ? -1 : 1));
}

static pvy_vec3 homogeneous_pixel(const primitive *source, int corner) {
    clip_point point = to_clip_point(&source->view->view_to_screen, source->view_positions[corner]);
    return pvy_xyz(point.x, point.y, point.w);
}

// Barycentric weights from homogeneous coordinates are perspective-correct, and need no clipping
// (Olano and Greer, 1997). A line gets a third corner at infinity, perpendicular to it.
static void set_weights(const primitive *source, pvy_vec3 weights[3]) {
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

// A coloured point is drawn unlit, since a scan's colours already include the lighting.
static linear_color point_color(const primitive *source, surface *prepared, bool has_color) {
    const frame *view = source->view;
    if (has_color) {
        return prepared->colors[0];
    }
    if (get_normals(source, prepared->normals)) {
        float3 normal = facing_viewer(source, widen(prepared->normals[0]));
        surface_parameters plain = parameters_of(source->material, prepared->colors[0]);
        return light_surface(&view->style, &plain, normal);
    }
    const look *style = &view->style;
    double depth =
        (-source->view_positions[0].z - style->cue_near) / (style->cue_far - style->cue_near);
    float shade = 1 + (style->far_point_shade - 1) * saturate((float)depth);
    return prepared->colors[0] * (linear_color){shade * shade, shade * shade, shade * shade, 1};
}

static void prepare_triangle(const primitive *source, surface *prepared) {
    pvy_vec3 normal = pvy_cross(pvy_subtract(source->view_positions[1], source->view_positions[0]),
                                pvy_subtract(source->view_positions[2], source->view_positions[0]));
    prepared->face_normal = facing_viewer(source, pvy_unit(normal));
    prepared->smooth = get_normals(source, prepared->normals);
    prepared->lit = !source->material->unlit;
    prepared->textured = has_textures(source->material);
    prepared->outlined = source->view->edges;
    prepared->varies |= prepared->smooth || prepared->textured || prepared->outlined;
    if (prepared->textured) {
        get_uvs(source, prepared->uvs);
    } else if (!prepared->varies && prepared->lit) {
        surface_parameters parameters = parameters_of(source->material, prepared->colors[0]);
        prepared->colors[0] =
            light_surface(&source->view->style, &parameters, prepared->face_normal);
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
    prepared->varies = has_color && (differ(colors[0], colors[1]) || differ(colors[0], colors[2]));
    prepared->material = source.material;
    prepared->lit = prepared->textured = prepared->outlined = false;
    if (source.kind == TRIANGLES) {
        prepare_triangle(&source, prepared);
    } else if (source.kind == POINTS) {
        colors[0] = point_color(&source, prepared, has_color);
    }
    if (prepared->varies) {
        set_weights(&source, prepared->weights);
    }
}
