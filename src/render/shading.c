// Shading a prepared primitive at one screen position.
#include "render/shaders/fragment.h"
#include "render/surface.h"

// Perspective-correct barycentrics, and their screen-space derivatives.
typedef struct barycentrics {
    vec3 at, ddx, ddy;
} barycentrics;

// They are clamped to the primitive, and always add up to 1. Each is a ratio of two linear
// functions of the position, so the quotient rule gives the derivatives.
SHADER_FUNCTION barycentrics barycentrics_at(const surface *prepared, pvy_vec2 position) {
    const pvy_vec3 *weights = prepared->weights;
    pvy_vec3 at = {position.x, position.y, 1};
    pvy_vec3 raw = {pvy_dot(weights[0], at), pvy_dot(weights[1], at), pvy_dot(weights[2], at)};
    double inverse = 1 / (raw.x + raw.y + raw.z);
    float second = saturate((float)(raw.y * inverse));
    float third = min(saturate((float)(raw.z * inverse)), 1 - second);
    vec3 fractions = vec3(1 - second - third, second, third);
    vec3 per_x = to_vec3(pvy_scale(pvy_xyz(weights[0].x, weights[1].x, weights[2].x), inverse));
    vec3 per_y = to_vec3(pvy_scale(pvy_xyz(weights[0].y, weights[1].y, weights[2].y), inverse));
    return (barycentrics){fractions, per_x - fractions * dot(per_x, gray(1)),
                          per_y - fractions * dot(per_y, gray(1))};
}

// How far the corners' values move from the first one's, for these weights.
SHADER_FUNCTION vec4 change_of(const vec4 values[3], vec3 weights) {
    return (values[1] - values[0]) * weights[1] + (values[2] - values[0]) * weights[2];
}

SHADER_FUNCTION vec4 interpolate(const vec4 values[3], barycentrics place) {
    return values[0] + change_of(values, place.at);
}

SHADER_FUNCTION void find_footprints(const surface *prepared, barycentrics place,
                                     footprint footprints[2]) {
    vec4 uv = interpolate(prepared->uvs, place);
    vec4 ddx = change_of(prepared->uvs, place.ddx);
    vec4 ddy = change_of(prepared->uvs, place.ddy);
    footprints[0] = (footprint){{uv[0], uv[1]}, {ddx[0], ddx[1]}, {ddy[0], ddy[1]}};
    footprints[1] = (footprint){{uv[2], uv[3]}, {ddx[2], ddx[3]}, {ddy[2], ddy[3]}};
}

// A file's normals may point out of either side, so they say which is the front.
SHADER_FUNCTION void smooth_normal(int features, const surface *prepared, barycentrics place,
                                   fragment_input *input) {
    vec3 sum = interpolate(prepared->normals, place);
    if (dot(sum, sum) > 1e-6F) {
        input->normal = unit_vector(sum);
        input->side *= dot(sum, prepared->face_normal) < 0 ? -1.0F : 1.0F;
    }
    if (features & WITH_GLOSS) {
        input->normal_spread = normal_spread(change_of(prepared->normals, place.ddx),
                                             change_of(prepared->normals, place.ddy));
    }
}

// Draws the wireframe. A corner's weight is zero along the opposite edge. Distances are from the
// pixel's centre, so that the two triangles at an edge agree.
static linear_color blend_edges(const look *style, const surface *prepared, pvy_vec2 position,
                                linear_color color) {
    pvy_vec3 center = {floor(position.x) + 0.5, floor(position.y) + 0.5, 1};
    double nearest = HUGE_VAL;
    for (const pvy_vec3 *edge = prepared->weights; edge < prepared->weights + 3; edge++) {
        nearest = fmin(nearest, fabs(pvy_dot(*edge, center)) / hypot(edge->x, edge->y));
    }
    float coverage = style->edge_color[3] * saturate((style->edge_width + 1) / 2 - (float)nearest);
    return mix(color, with_alpha(style->edge_color, 1), coverage);
}

SHADER_FUNCTION fragment shade_input(int features, texture_lookup lookup, const look *style,
                                     fragment_input input) {
    fragment_output output =
        shade_fragment(features, lookup, style->light, lookup.material->factors, input);
    vec3 seen = input.normal * input.side;
    return (fragment){output.color, output.opacity,
                      pack_surface(seen[0], seen[1], seen[2], output.occludable)};
}

SHADER_FUNCTION fragment shade_with(int features, const frame *view, const surface *prepared,
                                    pvy_vec2 position) {
    barycentrics place = barycentrics_at(prepared, position);
    fragment_input input = {.color = interpolate(prepared->colors, place),
                            .normal = prepared->face_normal,
                            .side = prepared->side,
                            .mesh_scale = prepared->mesh_scale};
    footprint footprints[2];
    if (features & ANY_TEXTURE) {
        find_footprints(prepared, place, footprints);
    }
    if (prepared->smooth) {
        smooth_normal(features, prepared, place, &input);
    }
    if (features & WITH_GLOSS) {
        input.position = interpolate(prepared->positions, place);
    }
    if (features & NEEDS_TANGENTS) {
        input.tangent = interpolate(prepared->tangents, place);
    }
    return shade_input(features, (texture_lookup){view->list, prepared->material, footprints},
                       &view->style, input);
}

// The commonest set of features gets code of its own, with all the others' compiled out.
fragment shade_surface(const frame *view, const surface *prepared, pvy_vec2 position) {
    fragment shaded = prepared->features == WITH_LIGHT
                          ? shade_with(WITH_LIGHT, view, prepared, position)
                          : shade_with(prepared->features, view, prepared, position);
    shaded.surface = surface_of_kind(prepared->kind, shaded.surface);
    if (prepared->shows_edges) {
        shaded.color = blend_edges(&view->style, prepared, position, shaded.color);
    }
    return shaded;
}

fragment shade_uniform(const look *style, const struct material *material, int features,
                       linear_color color, vec3 normal) {
    texture_lookup untextured = {.material = material};
    fragment_input input = {.color = color, .normal = normal, .side = 1};
    return features & WITH_LIGHT ? shade_input(WITH_LIGHT, untextured, style, input)
                                 : shade_input(0, untextured, style, input);
}

float surface_opacity(const frame *view, const surface *prepared, pvy_vec2 position) {
    barycentrics place = barycentrics_at(prepared, position);
    footprint footprints[2];
    find_footprints(prepared, place, footprints);
    return textured_base(prepared->features,
                         (texture_lookup){view->list, prepared->material, footprints},
                         interpolate(prepared->colors, place))[3];
}
