// From a mesh's positions to the screen, and the bands that each primitive reaches there.
#include "render/kernels.h"
#include "render/kernels/lanes.h"

static inline void gather_corners(batch *work, primitive_kind kind) {
    const mesh *shape = work->drawn->shape;
    const float3 *positions = shape->positions.items;
    const uint32_t *indices =
        shape->indices[POSITION].count ? shape->indices[POSITION].items : NULL;
    size_t first_corner = work->drawn->part->first_corner;
    uint32_t first_id = work->drawn->first_id;
    for (size_t i = 0; i < work->count; i++) {
        size_t first = first_corner + (size_t)(work->ids[i] - first_id) * kind;
        for (size_t corner = 0; corner < kind; corner++) {
            float3 position = positions[indices ? indices[first + corner] : first + corner];
            work->x[i * kind + corner] = position.x;
            work->y[i * kind + corner] = position.y;
            work->z[i * kind + corner] = position.z;
        }
    }
}

void KERNEL(project_batch)(batch *work) {
    primitive_kind kind = work->drawn->part->kind;
    if (kind == TRIANGLES) {
        gather_corners(work, TRIANGLES);
    } else {
        gather_corners(work, kind);
    }
    // No branches and no calls, so that the compiler makes this loop vector code.
    const pvy_mat4 to_screen = work->place.to_screen;
    size_t count = work->count * kind;
    for (size_t i = 0; i < count; i++) {
        clip_point clip =
            to_clip_point(&to_screen, widen((float3){work->x[i], work->y[i], work->z[i]}));
        screen_point point = to_screen_point(clip);
        work->x[i] = point.x;
        work->y[i] = point.y;
        work->z[i] = point.z;
        work->needs_clipping[i] = !((float)clip.w > 0) | !(point.z < 1) |
                                  !(fabsf(point.x) < GUARD_BAND) | !(fabsf(point.y) < GUARD_BAND);
    }
}

static inline band_range bands_of(const frame *view, const screen_point *outline, int count,
                                  float reach) {
    float left = HUGE_VALF;
    float right = -HUGE_VALF;
    float top = HUGE_VALF;
    float bottom = -HUGE_VALF;
    for (int i = 0; i < count; i++) {
        left = least(left, outline[i].x);
        right = greatest(right, outline[i].x);
        top = least(top, outline[i].y);
        bottom = greatest(bottom, outline[i].y);
    }
    top = greatest(top - reach, 0);
    bottom = least(bottom + reach, (float)view->height - 0.01F);
    if (top > bottom || right + reach < 0 || left - reach > (float)view->width) {
        return (band_range){INT16_MAX, -1};
    }
    return (band_range){(int16_t)(top / BAND_HEIGHT), (int16_t)(bottom / BAND_HEIGHT)};
}

static inline void find_bands(const frame *view, const batch *work, primitive_kind kind,
                              float reach, band_range *ranges) {
    for (size_t i = 0; i < work->count; i++) {
        screen_point outline[MOST_CLIPPED_CORNERS];
        int count = batch_outline(work, i, kind, outline);
        ranges[i] = count == TRIANGLES ? bands_of(view, outline, TRIANGLES, reach)
                                       : bands_of(view, outline, count, reach);
    }
}

void KERNEL(find_bands)(const frame *view, const batch *work, band_range *ranges) {
    primitive_kind kind = work->drawn->part->kind;
    if (kind == TRIANGLES) {
        find_bands(view, work, TRIANGLES, 0, ranges);
    } else {
        float reach = kind == LINES ? view->style.line_width : view->style.point_size;
        find_bands(view, work, kind, reach, ranges);
    }
}
