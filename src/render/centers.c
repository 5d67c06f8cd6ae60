#include "render/centers.h"

#include <float.h>

// The primitive that the latest pixel showed. Its vectors are in view space.
typedef struct visible_primitive {
    int64_t id;
    const draw *drawn;
    placement place;
    pvy_vec3 corners[3];
    pvy_vec3 face_normal; // Of the side that is seen, and of any length. Zero but for a triangle.
    pvy_vec3 normals[3];
    bool has_normals;
} visible_primitive;

static pvy_vec3 blend(const pvy_vec3 values[3], pvy_vec3 weights) {
    return pvy_add_scaled(pvy_add_scaled(pvy_scale(values[0], weights.x), values[1], weights.y),
                          values[2], weights.z);
}

// Its number in the mesh. A line or a point repeats its last.
static size_t corner_of(const visible_primitive *seen, size_t corner) {
    size_t kind = seen->drawn->submesh->kind;
    return draw_first_corner(seen->drawn, (uint32_t)seen->id) + (corner < kind ? corner : kind - 1);
}

static void gather_normals(const frame *view, visible_primitive *seen) {
    const struct mesh *mesh = seen->drawn->mesh;
    pvy_vec3 normal = pvy_cross(pvy_subtract(seen->corners[1], seen->corners[0]),
                                pvy_subtract(seen->corners[2], seen->corners[1]));
    bool perspective = view->camera.lens.projection == PVY_PERSPECTIVE;
    double away = perspective ? pvy_dot(normal, seen->corners[0]) : -normal.z;
    seen->face_normal = pvy_scale(normal, away > 0 ? -1 : 1);
    seen->has_normals = mesh->normals.count > 0;
    for (size_t i = 0; seen->has_normals && i < 3; i++) {
        size_t index = mesh_index(mesh, NORMAL, corner_of(seen, i));
        pvy_vec3 stored =
            index < mesh->normals.count ? widen(mesh->normals.items[index]) : pvy_xyz(0, 0, 0);
        seen->normals[i] = pvy_unit(pvy_transform(&seen->place.normal_to_view, stored));
        seen->has_normals = pvy_dot(seen->normals[i], seen->normals[i]) > 0.5;
    }
}

static void gather(band *rows, uint32_t id, bool with_normals, visible_primitive *seen) {
    seen->id = id;
    seen->drawn = find_draw_near_last(rows->surfaces, id);
    frame_place(rows->view, seen->drawn->placed, &seen->place);
    for (size_t i = 0; i < 3; i++) {
        seen->corners[i] = pvy_transform(&seen->place.to_view,
                                         mesh_position(seen->drawn->mesh, corner_of(seen, i)));
    }
    if (with_normals) {
        gather_normals(rows->view, seen);
    }
}

// The barycentric coordinates of the point on the edges that is nearest to the origin.
static pvy_vec3 nearest_on_edges(const pvy_vec2 corners[3]) {
    double weights[3] = {1, 0, 0};
    double least = HUGE_VAL;
    for (int i = 0; i < 3; i++) {
        pvy_vec2 from = corners[i];
        pvy_vec2 step = {corners[(i + 1) % 3].x - from.x, corners[(i + 1) % 3].y - from.y};
        double t =
            -(from.x * step.x + from.y * step.y) / (step.x * step.x + step.y * step.y + DBL_MIN);
        t = fmin(fmax(t, 0), 1);
        pvy_vec2 gap = {from.x + t * step.x, from.y + t * step.y};
        if (gap.x * gap.x + gap.y * gap.y < least) {
            least = gap.x * gap.x + gap.y * gap.y;
            weights[i] = 1 - t;
            weights[(i + 1) % 3] = t;
            weights[(i + 2) % 3] = 0;
        }
    }
    return pvy_xyz(weights[0], weights[1], weights[2]);
}

// `ray` is in the units of the lens's edges. The corners are sheared so that it becomes the z axis
// (Woop, Benthin and Wald, 2013). It passes beside a line or a point, and by rounding it may just
// miss a triangle: then the nearest point counts.
static pvy_vec3 barycentrics_at(const visible_primitive *seen, pvy_vec2 ray, bool perspective) {
    pvy_vec2 at[3];
    for (int i = 0; i < 3; i++) {
        double w = perspective ? -seen->corners[i].z : 1;
        at[i] = pvy_xy(seen->corners[i].x - ray.x * w, seen->corners[i].y - ray.y * w);
    }
    pvy_vec3 areas = {at[1].x * at[2].y - at[1].y * at[2].x, at[2].x * at[0].y - at[2].y * at[0].x,
                      at[0].x * at[1].y - at[0].y * at[1].x};
    pvy_vec3 weights = pvy_scale(areas, 1 / (areas.x + areas.y + areas.z));
    bool inside = (weights.x >= 0) & (weights.y >= 0) & (weights.z >= 0);
    return inside ? weights : nearest_on_edges(at);
}

static float3 world_normal(const frame *view, const visible_primitive *seen, pvy_vec3 weights) {
    pvy_vec3 normal = seen->face_normal;
    if (seen->has_normals) {
        pvy_vec3 smooth = blend(seen->normals, weights);
        smooth = pvy_scale(smooth, pvy_dot(smooth, normal) < 0 ? -1 : 1);
        normal = pvy_dot(smooth, smooth) > 0 ? smooth : normal;
    }
    return narrow(pvy_rotate(view->camera.orientation, pvy_unit(normal)));
}

static void resolve_row(band *rows, int y, const render_buffers *buffers, visible_primitive *seen) {
    const frame *view = rows->view;
    const pvy_lens *lens = &view->camera.lens;
    const center_sample *samples = &rows->centers[(ptrdiff_t)(y - rows->top) * view->width];
    const double step = (lens->right - lens->left) / view->width;
    const double ray_y = lens->top - (y + 0.5) / view->height * (lens->top - lens->bottom);
    float *depths = buffers->planes[OUTPUT_DEPTH];
    float3 *normals = buffers->planes[OUTPUT_NORMAL];
    int32_t *ids = buffers->planes[OUTPUT_ID];
    for (int x = 0; x < view->width; x++) {
        if (samples[x] == CLEAR_CENTER) {
            continue;
        }
        if (center_id(samples[x]) != seen->id) {
            gather(rows, center_id(samples[x]), normals != NULL, seen);
        }
        pvy_vec3 weights = barycentrics_at(seen, pvy_xy(lens->left + (x + 0.5) * step, ray_y),
                                           lens->projection == PVY_PERSPECTIVE);
        ptrdiff_t place = (ptrdiff_t)y * view->width + x;
        if (depths) {
            depths[place] = (float)-blend(seen->corners, weights).z;
        }
        if (normals) {
            normals[place] = world_normal(view, seen, weights);
        }
        if (ids) {
            ids[place] = (int32_t)seen->drawn->placed->part;
        }
    }
}

void resolve_centers(band *rows, int first_row, int end_row, const render_buffers *buffers) {
    size_t width = (size_t)buffers->width;
    for (output_kind kind = OUTPUT_DEPTH; kind < OUTPUT_KINDS; kind++) {
        size_t row_size = width * output_pixel_size(kind);
        if (buffers->planes[kind]) {
            memset((char *)buffers->planes[kind] + (size_t)first_row * row_size,
                   kind == OUTPUT_ID ? NO_PART : 0, (size_t)(end_row - first_row) * row_size);
        }
    }
    visible_primitive seen = {.id = NO_PRIMITIVE};
    for (int y = first_row; y < end_row; y++) {
        resolve_row(rows, y, buffers, &seen);
    }
    memset(rows->centers, CLEAR_CENTER,
           (size_t)(rows->bottom - rows->top) * width * sizeof *rows->centers);
}
