#include "render/kernels.h"

const kernels KERNEL(kernels) = {
    KERNEL(project_batch),  KERNEL(find_bands),     KERNEL(select_in_band), KERNEL(draw_batch),
    KERNEL(blend_batch),    KERNEL(draw_centers),   KERNEL(shade_band),     KERNEL(resolve_band),
    KERNEL(find_occlusion), KERNEL(blur_occlusion), KERNEL(apply_occlusion)};
