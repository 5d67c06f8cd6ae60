// Shading a prepared primitive at one screen position.
#include "render/sampling.h"
#include "render/surface.h"

// Perspective-correct barycentrics, clamped to the primitive so that they always add up to 1.
static float3 barycentrics_at(const surface *prepared, pvy_vec2 position) {
    pvy_vec3 at = {position.x, position.y, 1};
    pvy_vec3 weights = {pvy_dot(prepared->weights[0], at), pvy_dot(prepared->weights[1], at),
                        pvy_dot(prepared->weights[2], at)};
    float3 barycentrics = narrow(pvy_scale(weights, 1 / (weights.x + weights.y + weights.z)));
    barycentrics.y = saturate(barycentrics.y);
    barycentrics.z = saturate(barycentrics.z);
    barycentrics.z = barycentrics.z < 1 - barycentrics.y ? barycentrics.z : 1 - barycentrics.y;
    barycentrics.x = 1 - barycentrics.y - barycentrics.z;
    return barycentrics;
}

// A file's normals may point out of either side, so flip them to the visible one.
static float3 smooth_normal(const surface *prepared, float3 barycentrics) {
    const float3 *n = prepared->normals;
    float3 face = prepared->face_normal;
    float3 sum = {n[0].x * barycentrics.x + n[1].x * barycentrics.y + n[2].x * barycentrics.z,
                  n[0].y * barycentrics.x + n[1].y * barycentrics.y + n[2].y * barycentrics.z,
                  n[0].z * barycentrics.x + n[1].z * barycentrics.y + n[2].z * barycentrics.z};
    float length = sqrtf(sum.x * sum.x + sum.y * sum.y + sum.z * sum.z);
    float scale = copysignf(1 / length, sum.x * face.x + sum.y * face.y + sum.z * face.z);
    return length > 1e-3F ? (float3){sum.x * scale, sum.y * scale, sum.z * scale} : face;
}

// The UVs are a ratio of two linear functions of screen position, so the quotient rule gives their
// derivatives.
static footprint footprint_at(const surface *prepared, pvy_vec2 position, float3 barycentrics) {
    const pvy_vec3 *weights = prepared->weights;
    const float corner_weights[3] = {barycentrics.x, barycentrics.y, barycentrics.z};
    pvy_vec3 sum = pvy_add(pvy_add(weights[0], weights[1]), weights[2]);
    double inverse = 1 / pvy_dot(sum, pvy_xyz(position.x, position.y, 1));
    footprint result = {{0, 0}, {0, 0}, {0, 0}};
    for (int i = 0; i < 3; i++) {
        result.uv.x += (double)corner_weights[i] * (double)prepared->uvs[i].x;
        result.uv.y += (double)corner_weights[i] * (double)prepared->uvs[i].y;
    }
    for (int i = 0; i < 3; i++) {
        pvy_vec2 away = {((double)prepared->uvs[i].x - result.uv.x) * inverse,
                         ((double)prepared->uvs[i].y - result.uv.y) * inverse};
        result.ddx =
            pvy_xy(result.ddx.x + away.x * weights[i].x, result.ddx.y + away.y * weights[i].x);
        result.ddy =
            pvy_xy(result.ddy.x + away.x * weights[i].y, result.ddy.y + away.y * weights[i].y);
    }
    return result;
}

static void apply_textures(const draw_list *list, const struct material *material,
                           const footprint *lookup, surface_parameters *local) {
    linear_color texels[TEXTURE_SLOTS];
    for (int slot = 0; slot < TEXTURE_SLOTS; slot++) {
        texels[slot] = sample_texture(list->images, &material->textures[slot], lookup);
    }
    linear_color base_texel = texels[BASE_TEXTURE];
    bool is_decal = material->decal && material->textures[BASE_TEXTURE].image != NO_INDEX;
    local->base = is_decal ? local->base + (base_texel - local->base) * base_texel[3]
                           : local->base * base_texel;
    local->base[3] *= texels[OPACITY_TEXTURE][0] * texels[OPACITY_TEXTURE][3];
    local->emission *= texels[EMISSION_TEXTURE];
    local->roughness *= texels[METALLIC_ROUGHNESS_TEXTURE][1];
    local->metalness *= texels[METALLIC_ROUGHNESS_TEXTURE][2];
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
    linear_color blended = color + (style->edge_color - color) * coverage;
    blended[3] = color[3];
    return blended;
}

linear_color surface_color(const frame *view, const surface *prepared, pvy_vec2 position) {
    float3 barycentrics = barycentrics_at(prepared, position);
    const linear_color *colors = prepared->colors;
    surface_parameters local =
        parameters_of(prepared->material, colors[0] * barycentrics.x + colors[1] * barycentrics.y +
                                              colors[2] * barycentrics.z);
    if (prepared->textured) {
        footprint lookup = footprint_at(prepared, position, barycentrics);
        apply_textures(view->list, prepared->material, &lookup, &local);
    }
    linear_color color = local.base;
    if (prepared->lit) {
        float3 normal =
            prepared->smooth ? smooth_normal(prepared, barycentrics) : prepared->face_normal;
        color = light_surface(&view->style, &local, normal);
    }
    return prepared->outlined ? blend_edges(&view->style, prepared, position, color) : color;
}
