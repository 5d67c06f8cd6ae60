// Projecting a batch's corners to the screen.
#include "render/kernels.h"
#include "render/kernels/corners.h"

static inline float_lanes apply_row(const float row[4], corner_lanes point) {
    return row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
}

void KERNEL(project_corners)(batch *work) {
    const float_transform to_screen = work->to_screen;
    int_lanes any = {0};
    for (size_t corner = 0; corner < work->drawn->submesh->kind; corner++) {
        for (size_t first = 0; first < work->count; first += LANE_COUNT) {
            corner_lanes point = from_pivot(work, load_corners(work, corner, first));
            float_lanes w = apply_row(to_screen.rows[3], point);
            float_lanes inverse = 1 / w;
            float_lanes x = apply_row(to_screen.rows[0], point) * inverse;
            float_lanes y = apply_row(to_screen.rows[1], point) * inverse;
            float_lanes z = apply_row(to_screen.rows[2], point) * inverse;
            *(float_lanes *)&work->x[corner][first] = x;
            *(float_lanes *)&work->y[corner][first] = y;
            *(float_lanes *)&work->z[corner][first] = z;
            int_lanes *clipped = (int_lanes *)&work->needs_clipping[first];
            int_lanes outside = ~((w > 0) & (z < 1) & (lanes_abs(x) < (float)GUARD_BAND) &
                                  (lanes_abs(y) < (float)GUARD_BAND));
            *clipped = (corner > 0 ? *clipped : (int_lanes){0}) | outside;
            any |= outside;
        }
    }
    work->any_needs_clipping = lanes_movemask(any);
}

void KERNEL(project_batch)(const frame *view, batch *work) {
    batch_place(view, work);
    KERNEL(gather_corners)(work);
    KERNEL(project_corners)(work);
}
