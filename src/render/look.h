// How a model looks: what the user asked for, and what that comes to for one model and camera. Both
// renderers take their numbers from here.
#ifndef RENDER_LOOK_H
#define RENDER_LOOK_H

#include "render/shaders/lighting.h"
#include "render/shaders/screen.h"
#include "scene/draw_list.h"

enum { MOST_EXPOSURE = 20, MOST_POINT_SIZE = 100, MOST_REACH = 8, MOST_OCCLUSION_RADIUS = 20 };

static inline bool is_point_size(double pixels) {
    return pixels >= 0.5 && pixels <= MOST_POINT_SIZE;
}

// An effect that has a default of its own.
typedef enum effect_choice { EFFECT_DEFAULT, EFFECT_ON, EFFECT_OFF } effect_choice;

// All zero is the default look.
typedef struct look_settings {
    effect_choice outlines, occlusion;
    bool edges; // Draw every triangle's edges.
    bool unlit;
    double exposure;                       // Stops.
    double point_size;                     // Pixels, or 0 to go by the points' density.
    const struct environment *environment; // Or null for the studio.
    const struct ground_shadow *shadow;    // Or null for none.
    pvy_box cue_box; // What the depth cueing of points spans, or all zero for all that is drawn.
} look_settings;

typedef struct look {
    lighting light; // Its backdrop is left to the renderer.
    screen_metrics screen;
    bool edges, unlit, outlines, occlusion, eye_dome;
    bool has_glass;
    const struct ground_shadow *shadow; // Null too where the ground is seen from below.
    float line_width, point_size;       // In pixels.
    // Lines and points are moved toward the camera by this many pixels' worth of depth, so that
    // they do not z-fight with a surface that they lie in.
    float depth_bias;
    float far_point_shade;    // Depth cueing, for points with no colour or normal.
    double cue_near, cue_far; // The depths between which those points darken.
    linear_color plain_line;
    linear_color edge_color; // Of the triangles' edges, where those are asked for.
    float edge_width;
} look;

// The camera's near and far planes must be those that it is drawn with.
look look_for(const draw_list *list, const pvy_camera *camera, const look_settings *settings);

// These say what the settings come to for this model. The size is in pixels.
float point_size_for(const draw_list *list, const pvy_camera *camera,
                     const look_settings *settings);
bool wants_outlines(const draw_list *list, const look_settings *settings);
bool wants_occlusion(const look_settings *settings);

// The bits of surface_parameters.h that it takes to shade one of a mesh's submeshes.
int draw_features(const look *style, const struct mesh *mesh, primitive_kind kind,
                  const struct material *material);

static inline bool shows_vertex_colors(const struct mesh *mesh, const struct material *material) {
    return mesh->colors.count > 0 && !(material->false_colored && material->recolored);
}

// The colour of a vertex that has none, and the factor for one that has.
linear_color default_color(const look *style, const struct material *material, primitive_kind kind);
linear_color vertex_tint(const struct material *material);

// The texture whose coordinates give a mesh its tangents, where it has none of its own.
texture tangent_texture(const draw_list *list, const struct material *material);

#endif
