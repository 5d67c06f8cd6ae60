/// libpivotry-render: loading a model, framing it, and drawing it on the CPU.
///
/// It is a library of its own, for Linux, and pivotry.h does not include it. No handle changes once
/// it is made, so any number of threads may use one at once, and so may a forked child. No call
/// prints, exits, or leaves a thread running.
///
/// A call that can fail returns null or false and fills in its `error`, which may be null. It
/// checks its pointers for null. Null `options` are the defaults. Each pvy_free_ call takes null
/// too.
#ifndef PIVOTRY_RENDER_H
#define PIVOTRY_RENDER_H

#include "pivotry/fit.h"
#include "pivotry/mesh.h"

#include <stdbool.h>

enum { PVY_TEXT_SIZE = 1024 }; ///< Bytes that hold any name or message, with its NUL.

typedef enum pvy_error_kind {
    PVY_ERROR_ARGUMENT = 1, ///< It is null or out of range, or names something that is not there.
    PVY_ERROR_FILE = 2,     ///< It cannot be read, is damaged, or passes a limit.
    PVY_ERROR_MEMORY = 3,
    PVY_ERROR_CANCELLED = 4
} pvy_error_kind;

typedef struct pvy_error {
    pvy_error_kind kind;
    char message[PVY_TEXT_SIZE]; ///< The cause, as one line of printable UTF-8.
} pvy_error;

/// Stops every load and picture that has been given it, and all that are given it later.
typedef struct pvy_cancel_token pvy_cancel_token;

/// Null if memory ran out.
PVY_API pvy_cancel_token *pvy_create_cancel_token(void);

/// It returns at once, and may be called from any thread or from a signal's handler.
PVY_API void pvy_cancel(pvy_cancel_token *token);
PVY_API void pvy_free_cancel_token(pvy_cancel_token *token);

/// A model in one pose, with some of its parts showing.
typedef struct pvy_scene pvy_scene;

/// Where a model's materials, textures and buffers may lie.
typedef enum pvy_side_files {
    PVY_SIDE_FILES_FOLDER = 0, ///< In the model's folder, or below it.
    PVY_SIDE_FILES_ANY = 1,
    PVY_SIDE_FILES_NONE = 2 ///< Only in the model's own archive.
} pvy_side_files;

/// All zero is the default.
typedef struct pvy_load_options {
    pvy_side_files side_files;
    int threads;              ///< 0 for one on each core.
    pvy_cancel_token *cancel; ///< Or null.
    size_t reserved[8];
} pvy_load_options;

/// Reads any file that the pivotry command does. Several make one scene, each of them a part.
PVY_API pvy_scene *pvy_load_scene(const char *const *paths, size_t path_count,
                                  const pvy_load_options *options, pvy_error *error);

/// The same, from a file's bytes. `name`, which may be null, is for messages and for the formats
/// that only an extension tells apart. No side file is read from the disk.
PVY_API pvy_scene *pvy_load_scene_from_memory(const void *bytes, size_t size, const char *name,
                                              const pvy_load_options *options, pvy_error *error);

/// One part of a scene, in the caller's arrays. Start from all zero, and set at least `mesh`.
typedef struct pvy_part_arrays {
    pvy_mesh mesh;    ///< Its vertices' transform places the part. Their `inliers` are not read.
    const char *name; ///< This and all the pointers below may be null.
    const uint8_t *colors;     ///< sRGB red, green, blue and straight alpha, for each vertex.
    bool colors_per_primitive; ///< There is one for each triangle, line or point instead.
    const float *normals;      ///< Three for each vertex.
    const float *uvs;          ///< Two for each vertex. (0, 0) is the texture's bottom left.
    const uint8_t *texture; ///< Texels like the colours, which multiply it. Rows go from the top.
    int texture_width, texture_height; ///< From 1 to 16,384.
    size_t reserved[8];
} pvy_part_arrays;

/// Copies the arrays. An index past the vertices is an error. A primitive with a corner that is not
/// finite is left out with a warning. Parts have their places as their ids, so none may be empty.
PVY_API pvy_scene *pvy_create_scene(const pvy_part_arrays *parts, size_t part_count,
                                    pvy_error *error);

/// Each is a part's name, a shell glob, or "#" and an id. It stands for all the parts below too.
typedef struct pvy_patterns {
    const char *const *items;
    size_t count;
} pvy_patterns;

/// All zero is the model as it was loaded. The fields mean what the command's options do.
typedef struct pvy_scene_options {
    pvy_patterns only, hide, focus;
    const char *variant;   ///< A name, or null.
    const char *animation; ///< A name or a number. Null is the rest pose, or with a time the first.
    bool has_time;         ///< Without it the pose is the clip's first, and a fit holds all of it.
    double time;           ///< Seconds, from 0.
    uint8_t color[4];      ///< sRGB and 255, for what has no colour of its own. All zero for grey.
    bool first_plate;      ///< Of a slicer's project, show only the first plate.
    pvy_vec3 section;      ///< The unit axis, of either sign, toward what is cut away. Or zero.
    double section_at;     ///< The plane's coordinate on that axis, or NAN for the middle.
    size_t reserved[8];
} pvy_scene_options;

/// Another scene of the same model. It starts from the model as it was loaded, and shares its
/// meshes and textures. The two may be freed in either order.
PVY_API pvy_scene *pvy_derive_scene(const pvy_scene *scene, const pvy_scene_options *options,
                                    pvy_error *error);

PVY_API void pvy_free_scene(pvy_scene *scene);

typedef struct pvy_scene_info {
    size_t triangles, lines, points; ///< Those that are drawn, before any section.
    size_t parts, animations, variants, warnings;
    pvy_box box;        ///< Around what is drawn.
    pvy_vec3 up;        ///< The axis that the format has as up. +Y for arrays.
    const char *format; ///< "stl" and so on, or "" for arrays. It lasts as long as the scene.
    const char *unit;   ///< "millimeter" and so on, or null. Likewise.
    size_t reserved[8];
} pvy_scene_info;

/// `scene` must be valid.
PVY_API pvy_scene_info pvy_describe_scene(const pvy_scene *scene);

typedef enum pvy_item_kind {
    PVY_ITEM_PART = 0, ///< A part's id is its index. Parents come before their children.
    PVY_ITEM_ANIMATION = 1,
    PVY_ITEM_VARIANT = 2,
    PVY_ITEM_WARNING = 3
} pvy_item_kind;

typedef struct pvy_item {
    char text[PVY_TEXT_SIZE]; ///< Its name, or the warning. Printable UTF-8.
    int32_t parent;           ///< A part's, or else -1.
    double seconds;           ///< An animation's length, or else 0.
    size_t reserved[16];
} pvy_item;

/// False if `index` is not below the count that pvy_describe_scene gives.
PVY_API bool pvy_get_item(const pvy_scene *scene, pvy_item_kind kind, size_t index, pvy_item *item);

typedef enum pvy_series {
    PVY_SERIES_NONE = 0,      ///< One camera.
    PVY_SERIES_TURNTABLE = 1, ///< A full turn about the up axis. PVY_FIT_TURNTABLE holds it still.
    PVY_SERIES_AROUND = 2     ///< As pvy_set_view_in_band. PVY_FIT_SPHERE gives them one distance.
} pvy_series;

typedef struct pvy_framing {
    pvy_fit_kind kind; ///< Default PVY_FIT_TIGHT.
    pvy_fit_options fit;
    bool choose_up;       ///< From the shape, in place of the camera's. Its view angles stay.
    bool best_view;       ///< From the shape, in place of the camera's direction.
    bool ignore_outliers; ///< Leave strays and a wide ground plane out of the fit.
    bool shadow;          ///< Leave room for one.
    pvy_series series;
    double min_elevation, max_elevation; ///< Of the views around. Default -pi / 2 and pi / 2.
    uint32_t seed;                       ///< Likewise. Default 0.
    size_t reserved[8];
} pvy_framing;

PVY_API pvy_framing pvy_default_framing(void);

/// Fits to the parts in focus, as the command does. `start` gives the lens, the viewport, the up
/// axis and the direction. It may be one of the `count` cameras, which are not to be used after a
/// failure.
PVY_API bool pvy_fit_scene(const pvy_scene *scene, const pvy_camera *start,
                           const pvy_framing *options, pvy_camera *cameras, size_t count,
                           pvy_error *error);

/// Light from all round, fixed in the world. Its top is toward a camera's `world_up`.
typedef struct pvy_environment pvy_environment;

/// From an equirectangular Radiance .hdr file.
PVY_API pvy_environment *pvy_load_environment(const char *path, pvy_error *error);
PVY_API void pvy_free_environment(pvy_environment *environment);

typedef enum pvy_effect {
    PVY_EFFECT_DEFAULT = 0,
    PVY_EFFECT_ON = 1,
    PVY_EFFECT_OFF = 2
} pvy_effect;

/// All zero is the default. The fields mean what the command's options do.
typedef struct pvy_render_options {
    uint8_t background[4];              ///< sRGB and 255, or all zero for transparent.
    const pvy_environment *environment; ///< Null for a studio that follows the camera.
    double exposure;                    ///< Stops, from -20 to 20.
    double point_size;                  ///< Pixels, from 0.5 to 100. 0 goes by the density.
    pvy_effect outlines, ambient_occlusion;
    bool unlit, edges;
    bool shadow;              ///< On a ground across the first camera's `world_up`.
    bool ignore_outliers;     ///< In placing that ground, and in dimming far points.
    int threads;              ///< 0 for one on each core. It changes no byte of the result.
    pvy_cancel_token *cancel; ///< Or null.
    size_t reserved[16];
} pvy_render_options;

/// The caller's buffers for one picture, each null if it is not wanted. They have the size of the
/// camera's viewport, and go row by row from the top with no gaps. Only the colours are
/// antialiased: the others are exact at each pixel's centre.
typedef struct pvy_buffers {
    uint8_t *color; ///< sRGB red, green, blue and straight alpha.
    float *depth;   ///< As pvy_depth_of. 0 where there is nothing.
    float *normal; ///< x, y and z in the world, on the side that is seen. Zero where there is none.
    int32_t *id;   ///< A part's. -1 where there is nothing.
    size_t reserved[4];
} pvy_buffers;

/// Draws `count` pictures. Each viewport must be whole pixels, up to 16,384 a side. The cameras'
/// near and far planes are not used: all that is in front is drawn, and in orthographic what is
/// behind.
PVY_API bool pvy_render(const pvy_scene *scene, const pvy_camera *cameras,
                        const pvy_buffers *buffers, size_t count, const pvy_render_options *options,
                        pvy_error *error);

/// Reads the text of a camera file. Where that has no `size` or `world_up`, the camera keeps its
/// own.
PVY_API bool pvy_camera_from_json(pvy_camera *camera, const char *text, size_t size,
                                  pvy_error *error);

/// Writes a camera file with a NUL at its end, for which 4,096 bytes always do.
PVY_API bool pvy_camera_to_json(const pvy_camera *camera, char *text, size_t size,
                                pvy_error *error);

#endif
