// Short ways to call libpivotry-render, which fail the test on an error.
#ifndef API_HANDLES_H
#define API_HANDLES_H

#include "pivotry/pivotry.h"
#include "pivotry/render.h"
#include "support/testing.h"

enum { SIDE = 48, PIXELS = SIDE * SIDE };

typedef struct planes {
    uint8_t color[PIXELS][4];
    float depth[PIXELS];
    int32_t id[PIXELS];
} planes;

static inline pvy_scene *open_scene(const char *path) {
    pvy_error error = {0};
    pvy_scene *scene = pvy_load_scene(&path, 1, NULL, &error);
    REQUIRE(scene, "%s", error.message);
    return scene;
}

// From the front, and orthographic.
static inline pvy_camera frame_scene(const pvy_scene *scene) {
    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, SIDE, SIDE);
    pvy_set_orthographic(&camera, 1);
    assert_true(pvy_fit_scene(scene, &camera, NULL, &camera, 1, NULL));
    return camera;
}

static inline bool draw_scene(const pvy_scene *scene, pvy_camera camera, pvy_render_options options,
                              planes *drawn, pvy_error *error) {
    pvy_buffers buffers = {.color = drawn->color[0], .depth = drawn->depth, .id = drawn->id};
    return pvy_render(scene, &camera, &buffers, 1, &options, error);
}

// The call must fail, and fill in a variable named `error`.
#define assert_error(call, wanted_kind, cause)                                                     \
    do {                                                                                           \
        pvy_error error = {0};                                                                     \
        assert_false(call);                                                                        \
        assert_contains(error.message, cause);                                                     \
        assert_int_equal(error.kind, wanted_kind);                                                 \
    } while (0)

#endif
