#include "render/look.h"

#include "pivotry/fit.h"
#include "pivotry/matrices.h"
#include "render/environment/environment.h"
#include "render/shadow.h"

// Sparse points are drawn large, to be visible, and dense ones small, to stay distinct.
float point_size_for(const draw_list *list, const pvy_camera *camera,
                     const look_settings *settings) {
    double side = fmin(camera->width, camera->height);
    double spacing = side / sqrt((double)list->counts[POINTS] + 1);
    return (float)(settings->point_size > 0 ? settings->point_size
                                            : fmax(fmin(0.6 * spacing, side / 64), 1.5));
}

// The features of all the triangles together.
static int features_in_use(const draw_list *list, bool *any_normals) {
    int features = 0;
    const struct mesh *latest = NULL;
    for (size_t number = 0; number < list->instances.count; number++) {
        const struct mesh *mesh = draw_list_mesh(list, list->instances.items[number].mesh);
        for (size_t i = 0; mesh != latest && i < mesh->submeshes.count; i++) {
            const struct submesh *submesh = &mesh->submeshes.items[i];
            if (submesh->kind == TRIANGLES && submesh->count > 0) {
                const struct material *material = &list->materials[submesh->material];
                features |= material_features(material);
                *any_normals |=
                    mesh->normals.count > 0 && !mesh->smoothed && material->factors.patch_id == 0;
            }
        }
        latest = mesh;
    }
    return features;
}

bool wants_outlines(const draw_list *list, const look_settings *settings) {
    if (settings->outlines != EFFECT_DEFAULT || settings->unlit) {
        return settings->outlines == EFFECT_ON;
    }
    bool any_normals = false;
    int features = features_in_use(list, &any_normals);
    return features & WITH_LIGHT && !(features & ANY_TEXTURE) && !any_normals;
}

bool wants_occlusion(const look_settings *settings) {
    return settings->occlusion != EFFECT_OFF && !settings->unlit;
}

static vec4 narrow_row(pvy_vec3 row, double last) {
    return vec4((float)row.x, (float)row.y, (float)row.z, (float)last);
}

// The studio turns with the camera. A user's environment has its +Y along the world's up, and its
// +Z toward the front view.
static void turn_environment(const pvy_camera *camera, bool fixed, lighting *light) {
    pvy_camera front = *camera;
    if (fixed) {
        pvy_set_view(&front, 0, 0);
    }
    pvy_mat4 to_view = pvy_view_matrix_from(camera, camera->eye);
    const pvy_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < 3; i++) {
        pvy_vec3 in_view = transform_direction(&to_view, pvy_rotate(front.orientation, axes[i]));
        light->to_environment[i] = narrow_row(fixed ? in_view : axes[i], 0);
    }
}

static lighting lighting_for(const pvy_camera *camera, const look_settings *settings) {
    const pvy_lens *lens = &camera->lens;
    bool perspective = lens->projection == PVY_PERSPECTIVE;
    lighting light = {.view_scale = (float)fmin(1 / camera->distance, 1e30),
                      .exposure = (float)exp2(settings->exposure),
                      // Few paints are blacker, and a blacker model would be lost on black.
                      .least_albedo = settings->environment ? 0 : 0.04F,
                      .perspective = perspective ? 1 : 0,
                      .tone_mapped = 1,
                      .environment =
                          settings->environment ? settings->environment : &studio_environment};
    turn_environment(camera, settings->environment != NULL, &light);
    double unit = perspective ? 1 : camera->distance;
    double width = lens->right - lens->left;
    double height = lens->top - lens->bottom;
    vec4 w = perspective ? vec4(0, 0, -1, 0) : vec4(0, 0, 0, 1);
    light.to_backdrop[0] = vec4((float)(unit / width), 0, 0, 0) - w * (float)(lens->left / width);
    light.to_backdrop[1] = vec4(0, (float)(-unit / height), 0, 0) + w * (float)(lens->top / height);
    light.to_backdrop[2] = w;
    return light;
}

// A golden-angle spiral, denser toward its middle.
static void place_occlusion_taps(screen_metrics *screen) {
    for (int i = 0; i < OCCLUSION_TAPS; i++) {
        float radius = 1.2F + (screen->occlusion_radius - 1.2F) * (float)i / (OCCLUSION_TAPS - 1);
        float x = roundf(radius * cosf(2.39996F * (float)i));
        float y = roundf(radius * sinf(2.39996F * (float)i));
        screen->occlusion_taps[i] = vec4(x, y, x * x + y * y, 0);
    }
}

// Reversed depth is a + b * depth, or a + b / depth in perspective, where a pixel's size is also
// proportional to depth. In both cases a step of one pixel is a scale and an offset of it.
static screen_metrics screen_metrics_for(const pvy_camera *camera) {
    const double rounding = 4e-6; // Steps in depth that are lost in a float's must not show.
    const pvy_lens *lens = &camera->lens;
    double side = fmin(camera->width, camera->height);
    double cell_size = fmax(round(side / 256), 1);
    double pixel = pvy_pixel_size(camera, 1);
    double perspective = lens->projection == PVY_PERSPECTIVE ? 1 : 0;
    pvy_mat4 projection = pvy_projection_matrix(camera, PVY_CLIP_VULKAN, PVY_DEPTH_REVERSED);
    screen_metrics screen = {
        .occlusion_radius = (float)fmin(fmax(0.05 * side / cell_size, 3), MOST_OCCLUSION_RADIUS),
        .cell_size = (float)cell_size,
        .reach = (float)fmin(fmax(round(side / 700), 1), MOST_REACH),
        .depth_scale = (float)(perspective * pixel + rounding),
        .depth_offset = (float)fmin(pixel * projection.m[10], 1e6),
        .ray_left = (float)(perspective * lens->left),
        .ray_top = (float)(perspective * lens->top),
        .ray_per_x = (float)(perspective * (lens->right - lens->left) / camera->width),
        .ray_per_y = (float)(perspective * (lens->bottom - lens->top) / camera->height),
        .width = (float)camera->width,
        .height = (float)camera->height};
    place_occlusion_taps(&screen);
    return screen;
}

look look_for(const draw_list *list, const pvy_camera *camera, const look_settings *settings) {
    pvy_camera cued = *camera;
    pvy_fit_planes_to_box(&cued,
                          pvy_box_diagonal(settings->cue_box) > 0 ? settings->cue_box : list->box);
    double line_width = fmax(fmin(camera->width, camera->height) / 400, 1.25);
    bool has_triangles = list->counts[TRIANGLES] > 0;
    look style = {.light = lighting_for(camera, settings),
                  .screen = screen_metrics_for(camera),
                  .edges = settings->edges,
                  .unlit = settings->unlit,
                  .outlines = has_triangles && wants_outlines(list, settings),
                  .occlusion = has_triangles && wants_occlusion(settings),
                  .eye_dome = list->counts[POINTS] > 0 && !settings->unlit,
                  .has_glass = features_in_use(list, &(bool){false}) & WITH_TRANSMISSION,
                  .line_width = (float)line_width,
                  .point_size = point_size_for(list, camera, settings),
                  .depth_bias = (float)(2 * line_width),
                  .far_point_shade = settings->unlit ? 1 : 0.3F,
                  .cue_near = cued.lens.near_plane,
                  .cue_far = cued.lens.far_plane,
                  .plain_line = decode_color((rgba8){104, 112, 126, 255}),
                  .edge_color = {0.01F, 0.012F, 0.016F, 0.8F},
                  .edge_width = (float)(0.8 * line_width)};
    if (settings->shadow && project_shadow(settings->shadow, camera, style.screen.to_shadow)) {
        style.shadow = settings->shadow;
    }
    return style;
}

// Lines are not lit, and nor are coloured points, since a scan's colours already include its light.
int draw_features(const look *style, const struct mesh *mesh, primitive_kind kind,
                  const struct material *material) {
    const int unlit = 1 << BASE_TEXTURE | 1 << OPACITY_TEXTURE | 1 << EMISSION_TEXTURE |
                      WITH_DECAL | WITH_UNDERLAY;
    const int glass = WITH_TRANSMISSION | WITH_GLOSS | 1 << TRANSMISSION_TEXTURE |
                      1 << METALLIC_ROUGHNESS_TEXTURE;
    int features = material_features(material);
    bool lit = kind == TRIANGLES || (kind == POINTS && material->plain && mesh->normals.count > 0 &&
                                     !shows_vertex_colors(mesh, material));
    if (!lit || style->unlit) {
        return features &
               (kind == TRIANGLES && features & WITH_TRANSMISSION ? unlit | glass : unlit);
    }
    // A user's environment may have sharp lights, so it needs the true direction of the viewer.
    bool exact = style->light.environment != &studio_environment && features & WITH_LIGHT;
    return features | (exact ? WITH_GLOSS : 0);
}

linear_color default_color(const look *style, const struct material *material,
                           primitive_kind kind) {
    return kind == LINES && material->plain && !material->recolored ? style->plain_line
                                                                    : material->factors.base;
}

linear_color vertex_tint(const struct material *material) {
    return material->tinted ? material->factors.base
                            : (linear_color){1, 1, 1, material->factors.base[3]};
}

texture tangent_texture(const draw_list *list, const struct material *material) {
    texture_slot slot =
        has_texture(material, NORMAL_TEXTURE) ? NORMAL_TEXTURE : CLEARCOAT_NORMAL_TEXTURE;
    return has_texture(material, slot) ? list->textures[material->textures[slot]]
                                       : make_texture(NO_INDEX);
}
