#include "render/batch.h"

// The point of the mesh's space at this depth on the view axis, or its origin where the transform
// is too flat to be undone.
static float3 find_pivot(const pvy_mat4 *to_view, double depth) {
    const pvy_vec3 axes[3] = {matrix_column(to_view, 0), matrix_column(to_view, 1),
                              matrix_column(to_view, 2)};
    pvy_vec3 target = pvy_subtract(pvy_xyz(0, 0, -depth), matrix_column(to_view, 3));
    double volume = determinant(to_view);
    pvy_vec3 pivot = pvy_scale(pvy_xyz(pvy_dot(target, pvy_cross(axes[1], axes[2])),
                                       pvy_dot(target, pvy_cross(axes[2], axes[0])),
                                       pvy_dot(target, pvy_cross(axes[0], axes[1]))),
                               1 / volume);
    bool usable =
        fabs(volume) > 0.01 * pvy_length(axes[0]) * pvy_length(axes[1]) * pvy_length(axes[2]) &&
        pvy_length(pivot) < 1e37;
    return usable ? narrow(pivot) : (float3){0, 0, 0};
}

// What is beyond a float is held at a value that makes its primitives need clipping.
static float_transform narrow_transform(const pvy_mat4 *transform, float3 pivot, double scale) {
    float_transform narrowed;
    for (size_t row = 0; row < 4; row++) {
        const double *m = &transform->m[row];
        const double entries[4] = {m[0], m[4], m[8],
                                   pvy_dot(pvy_xyz(m[0], m[4], m[8]), widen(pivot)) + m[12]};
        for (size_t i = 0; i < 4; i++) {
            narrowed.rows[row][i] =
                fabs(entries[i] * scale) < 1e38 ? (float)(entries[i] * scale) : NAN;
        }
    }
    return narrowed;
}

void batch_place(const frame *view, batch *work) {
    if (work->place.placed != work->drawn->placed) {
        const pvy_lens *lens = &view->camera.lens;
        double distance = view->camera.distance;
        frame_place(view, work->drawn->placed, &work->place);
        work->pivot = find_pivot(&work->place.to_view,
                                 fmin(fmax(distance, lens->near_plane), lens->far_plane));
        work->to_view = narrow_transform(&work->place.to_view, work->pivot, 1 / distance);
        work->to_screen = narrow_transform(&work->place.to_screen, work->pivot,
                                           lens->projection == PVY_PERSPECTIVE ? 1 / distance : 1);
    }
}

// A corner that is kept takes the place that it has in the batch, where its neighbours have it too.
int batch_clip(const batch *work, size_t index, screen_point outline[MOST_CLIPPED_CORNERS]) {
    primitive_kind kind = work->drawn->submesh->kind;
    size_t first = draw_first_corner(work->drawn, work->ids[index]);
    clip_point corners[3] = {0};
    for (size_t i = 0; i < kind; i++) {
        corners[i] =
            to_clip_point(&work->place.to_screen, mesh_position(work->drawn->mesh, first + i));
    }
    int count = clip_primitive(corners, kind, outline);
    for (size_t i = 0; i < kind && count > 0; i++) {
        screen_point exact = to_screen_point(corners[i]);
        screen_point rounded = {work->x[i][index], work->y[i][index], work->z[i][index]};
        bool near =
            fabsf(rounded.x - exact.x) + fabsf(rounded.y - exact.y) + fabsf(rounded.z - exact.z) <
            1;
        for (screen_point *kept = outline; near && kept < outline + count; kept++) {
            *kept =
                kept->x == exact.x && kept->y == exact.y && kept->z == exact.z ? rounded : *kept;
        }
    }
    return count;
}
