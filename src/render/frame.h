// The state for rendering one picture of a draw list: its primitives numbered in draw order, and
// the transform to screen space. Workers share a frame and only read it.
#ifndef RENDER_FRAME_H
#define RENDER_FRAME_H

#include "render/matcap.h"

typedef enum frame_purpose {
    PICTURE_FRAME,
    BACKDROP_FRAME,  // It has no glass, and is not tone mapped.
    UNDERSIDE_FRAME, // For a shadow. It culls no backfaces.
    CENTERS_FRAME    // It has no colours, and so no effects.
} frame_purpose;

// One submesh of one instance.
typedef struct draw {
    const instance *placed;
    const struct mesh *mesh;
    const struct submesh *submesh;
    uint32_t first_id; // The number of its first primitive.
    int features;      // As draw_features gives them.
    int matcap;        // Its number in the frame, or NO_MATCAP.
} draw;

// A point in clip space. After the divide by w, x and y are pixels, and z is 1 at the near plane
// and 0 at the far plane.
typedef struct clip_point {
    double x, y, z, w;
} clip_point;

typedef struct screen_point {
    float x, y, z;
} screen_point;

typedef struct frame {
    const draw_list *list;
    pvy_camera camera;
    int width, height;
    look style;
    frame_purpose purpose;
    int overlap; // The rows that a band also draws above and below, for its pixels' neighbours.
    matcap_set matcaps;
    ARRAY(draw) draws;
    uint32_t primitive_count;
    pvy_mat4 view_to_screen;
    float depth_bias_scale, depth_bias_offset; // Apply the look's `depth_bias` to screen z.
} frame;

// False if memory ran out. The frame must be freed either way.
bool frame_create(frame *view, const draw_list *list, const pvy_camera *camera,
                  const look_settings *settings, frame_purpose purpose);
void frame_free(frame *view);

const draw *frame_find_draw(const frame *view, uint32_t id);

static inline const struct material *draw_material(const frame *view, const draw *drawn) {
    return &view->list->materials[drawn->submesh->material];
}

static inline uint32_t draw_end_id(const draw *drawn) {
    return drawn->first_id + (uint32_t)drawn->submesh->count;
}

static inline size_t draw_first_corner(const draw *drawn, uint32_t id) {
    return drawn->submesh->first_corner + (size_t)(id - drawn->first_id) * drawn->submesh->kind;
}

// An instance's transforms, from its stored positions to view space and to clip space.
typedef struct placement {
    const instance *placed;
    pvy_mat4 to_view, normal_to_view, to_screen;
    bool mirrored;
    float scale;
} placement;

// Does nothing if the placement is this instance's already.
void frame_place(const frame *view, const instance *placed, placement *place);

static inline clip_point to_clip_point(const pvy_mat4 *to_screen, pvy_vec3 position) {
    const double *m = to_screen->m;
    pvy_vec3 xyz = pvy_transform(to_screen, position);
    return (clip_point){xyz.x, xyz.y, xyz.z,
                        m[3] * position.x + m[7] * position.y + m[11] * position.z + m[15]};
}

static inline screen_point to_screen_point(clip_point point) {
    double inverse = 1 / point.w;
    return (screen_point){(float)(point.x * inverse), (float)(point.y * inverse),
                          (float)(point.z * inverse)};
}

#endif
