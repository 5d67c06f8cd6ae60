#include "render/kernels.h"

const kernels KERNEL(kernels) = {
    KERNEL(bin_cluster),    KERNEL(draw_band),      KERNEL(project_batch), KERNEL(blend_batch),
    KERNEL(find_depths),    KERNEL(shade_band),     KERNEL(resolve_band),  KERNEL(find_occlusion),
    KERNEL(blur_occlusion), KERNEL(apply_occlusion)};
