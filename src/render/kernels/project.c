// Projecting a mesh's positions to the screen, and finding the bands that each primitive overlaps.
#include "render/kernels.h"
#include "render/kernels/lanes.h"

// No branches and no calls, so that the compiler vectorizes this loop.
static void project_corners(batch *work, size_t corner, size_t count) {
    const pvy_mat4 to_screen = work->place.to_screen;
    for (size_t i = 0; i < count; i++) {
        float3 position = {work->x[corner][i], work->y[corner][i], work->z[corner][i]};
        clip_point clip = to_clip_point(&to_screen, widen(position));
        screen_point point = to_screen_point(clip);
        work->x[corner][i] = point.x;
        work->y[corner][i] = point.y;
        work->z[corner][i] = point.z;
        work->needs_clipping[i] |=
            -(!((float)clip.w > 0) | !(point.z < 1) | !(fabsf(point.x) < GUARD_BAND) |
              !(fabsf(point.y) < GUARD_BAND));
    }
}

void KERNEL(project_batch)(batch *work) {
    primitive_kind kind = work->drawn->submesh->kind;
    size_t count = KERNEL(gather_corners)(work);
    memset(work->needs_clipping, 0, count * sizeof *work->needs_clipping);
    for (size_t corner = 0; corner < kind; corner++) {
        project_corners(work, corner, count);
    }
}

static inline band_range bands_between(const frame *view, float left, float right, float top,
                                       float bottom) {
    top = greatest(top, 0);
    bottom = least(bottom, (float)view->height - 0.01F);
    bool visible = (top <= bottom) & (right >= 0) & (left <= (float)view->width);
    return (band_range){(int16_t)(visible ? top / BAND_HEIGHT : INT16_MAX),
                        (int16_t)(visible ? bottom / BAND_HEIGHT : -1)};
}

static band_range bands_after_clipping(const frame *view, const batch *work, size_t index,
                                       float padding) {
    screen_point outline[MOST_CLIPPED_CORNERS];
    int count = batch_outline(work, index, work->drawn->submesh->kind, outline);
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
    return bands_between(view, left - padding, right + padding, top - padding, bottom + padding);
}

void KERNEL(find_bands)(const frame *view, const batch *work, band_range *restrict ranges) {
    primitive_kind kind = work->drawn->submesh->kind;
    const float paddings[] = {
        [POINTS] = view->style.point_size, [LINES] = view->style.line_width, [TRIANGLES] = 0};
    float padding = paddings[kind] + (float)view->overlap;
    // With fewer than three corners, one counts twice.
    const float *x[3] = {work->x[0], work->x[kind / 2], work->x[kind - 1]};
    const float *y[3] = {work->y[0], work->y[kind / 2], work->y[kind - 1]};
    int32_t any_needs_clipping = 0;
    for (size_t i = 0; i < work->count; i++) {
        ranges[i] = bands_between(view, least(least(x[0][i], x[1][i]), x[2][i]) - padding,
                                  greatest(greatest(x[0][i], x[1][i]), x[2][i]) + padding,
                                  least(least(y[0][i], y[1][i]), y[2][i]) - padding,
                                  greatest(greatest(y[0][i], y[1][i]), y[2][i]) + padding);
        any_needs_clipping |= work->needs_clipping[i];
    }
    for (size_t i = 0; any_needs_clipping && i < work->count; i++) {
        if (work->needs_clipping[i]) {
            ranges[i] = bands_after_clipping(view, work, i, padding);
        }
    }
}

size_t KERNEL(select_in_band)(const band_range *ranges, uint32_t first_id, uint32_t end_id,
                              int band_number, uint32_t *ids) {
    size_t count = 0;
    for (uint32_t id = first_id; id < end_id; id += LANE_COUNT) {
        int_lanes pairs;
        memcpy(&pairs, &ranges[id], sizeof pairs);
        unsigned wanted =
            lanes_movemask(((pairs & 0xffff) <= band_number) & (pairs >> 16 >= band_number) &
                           (lane_numbers < (int32_t)(end_id - id)));
        int_lanes packed = (lanes_packing(wanted) & 7) + (int32_t)id;
        memcpy(&ids[count], &packed, sizeof packed);
        count += (size_t)__builtin_popcount(wanted);
    }
    return count;
}
