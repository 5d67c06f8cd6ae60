#include "render/centers.h"

#include "render/rays.h"

#include <float.h>

// The primitive that the latest pixel showed. Its vectors are in view space.
typedef struct visible_primitive {
    int64_t id;
    const draw *drawn;
    placement place;
    pvy_vec3 corners[3];
    pvy_vec3 face_normal; // Of the side that is seen, and of any length. Zero but for a triangle.
    pvy_vec3 toward_eye;
    pvy_vec3 normals[3];
    bool has_normals;
} visible_primitive;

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
    seen->toward_eye = perspective ? pvy_scale(seen->corners[0], -1) : pvy_xyz(0, 0, 1);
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
static pvy_vec3 nearest_on_edges(const pvy_vec3 corners[3]) {
    double weights[3] = {1, 0, 0};
    double least = HUGE_VAL;
    for (int i = 0; i < 3; i++) {
        pvy_vec3 from = corners[i];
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

// The ray passes beside a line or a point, and by rounding it may just miss a triangle: then the
// nearest point counts.
static pvy_vec3 barycentrics_at(const frame *view, const visible_primitive *seen, pvy_vec2 ray) {
    pvy_vec3 at[3];
    for (int i = 0; i < 3; i++) {
        at[i] =
            shear_to_ray(seen->corners[i], ray, view->camera.lens.projection == PVY_PERSPECTIVE);
    }
    pvy_vec3 weights = barycentrics_on_axis(at);
    return is_inside(weights) ? weights : nearest_on_edges(at);
}

static float3 world_normal(const frame *view, const visible_primitive *seen, pvy_vec3 weights) {
    pvy_vec3 normal = seen->face_normal;
    if (seen->has_normals) {
        pvy_vec3 smooth = blend(seen->normals, weights);
        pvy_vec3 front = seen->drawn->submesh->kind == TRIANGLES ? normal : seen->toward_eye;
        smooth = pvy_scale(smooth, pvy_dot(smooth, front) < 0 ? -1 : 1);
        normal = pvy_dot(smooth, smooth) > 0 ? smooth : normal;
    }
    return narrow(pvy_rotate(view->camera.orientation, pvy_unit(normal)));
}

// Neighbouring pixels of a row, whose primitives are of one draw.
typedef struct pixel_run {
    batch primitives;
    double ray_xs[BATCH_SIZE], ray_y;
    ptrdiff_t start; // In the buffers.
} pixel_run;

static void resolve_run(band *rows, const kernels *code, pixel_run *run,
                        const render_buffers *buffers, visible_primitive *seen) {
    batch *work = &run->primitives;
    float *depths = buffers->planes[OUTPUT_DEPTH];
    float3 *normals = buffers->planes[OUTPUT_NORMAL];
    int32_t *ids = buffers->planes[OUTPUT_ID];
    float found[BATCH_SIZE];
    bool quick = depths && !normals && work->count >= 8 && work->drawn->submesh->kind == TRIANGLES;
    if (quick) {
        code->find_depths(rows->view, work, run->ray_xs, run->ray_y, found);
    }
    for (size_t i = 0; ids && i < work->count; i++) {
        ids[run->start + (ptrdiff_t)i] = (int32_t)work->drawn->placed->part;
    }
    for (size_t i = 0; (depths || normals) && i < work->count; i++) {
        ptrdiff_t place = run->start + (ptrdiff_t)i;
        if (quick && !isnan(found[i])) {
            depths[place] = found[i];
            continue;
        }
        if (work->ids[i] != seen->id) {
            gather(rows, work->ids[i], normals != NULL, seen);
        }
        pvy_vec3 weights = barycentrics_at(rows->view, seen, pvy_xy(run->ray_xs[i], run->ray_y));
        if (depths) {
            depths[place] = (float)-blend(seen->corners, weights).z;
        }
        if (normals) {
            normals[place] = world_normal(rows->view, seen, weights);
        }
    }
}

static void resolve_row(band *rows, const kernels *code, int y, const render_buffers *buffers,
                        visible_primitive *seen) {
    const frame *view = rows->view;
    const pvy_lens *lens = &view->camera.lens;
    const depth_key *keys = &rows->centers[(ptrdiff_t)(y - rows->top) * view->width];
    const double step = (lens->right - lens->left) / view->width;
    pixel_run run;
    batch_begin(&run.primitives);
    run.ray_y = lens->top - (y + 0.5) / view->height * (lens->top - lens->bottom);
    for (int x = rows->left, end = rows->right; x < end;) {
        if (keys[x] == CLEAR_KEY) {
            x++;
            continue;
        }
        const draw *drawn = run.primitives.drawn =
            find_draw_near_last(rows->surfaces, id_of_key(keys[x]));
        size_t count = 0;
        run.start = (ptrdiff_t)y * view->width + x;
        for (; x < end && count < BATCH_SIZE &&
               id_of_key(keys[x]) - drawn->first_id < drawn->submesh->count;
             x++) {
            run.ray_xs[count] = lens->left + (x + 0.5) * step;
            run.primitives.ids[count++] = id_of_key(keys[x]);
        }
        run.primitives.count = count;
        resolve_run(rows, code, &run, buffers, seen);
    }
}

void resolve_centers(band *rows, const kernels *code, int first_row, int end_row,
                     const render_buffers *buffers) {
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
        resolve_row(rows, code, y, buffers, &seen);
    }
    for (size_t row = 0; rows->left < rows->right && row < (size_t)(rows->bottom - rows->top);
         row++) {
        memset(&rows->centers[row * width + (size_t)rows->left], CLEAR_KEY,
               (size_t)(rows->right - rows->left) * sizeof *rows->centers);
    }
}
