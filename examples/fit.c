// Fits a camera to some points, with no window, and says where they land.
#include <pivotry/pivotry.h>

#include <stdio.h>

int main(void) {
    const float corners[4][3] = {{0, 0, 0}, {9, 0, 0}, {0, 2, 0}, {0, 0, 3}};
    pvy_point_set points = pvy_float_points(corners[0], 4);

    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, 800, 600);
    pvy_set_view(&camera, pvy_radians(30), pvy_radians(25));

    pvy_fit_options options = pvy_default_fit_options();
    options.margin = 0.05; // 30 pixels.
    pvy_status status = pvy_fit_points(&camera, &points, 1, &options);
    if (status != PVY_OK) {
        fprintf(stderr, "no fit: %s\n", pvy_status_text(status));
        return 1;
    }

    printf("eye %.3f %.3f %.3f\n", camera.eye.x, camera.eye.y, camera.eye.z);
    for (int i = 0; i < 4; i++) {
        const float *at = corners[i];
        pvy_vec2 pixel;
        pvy_project(&camera, pvy_xyz((double)at[0], (double)at[1], (double)at[2]), &pixel);
        printf("pixel %.1f %.1f\n", pixel.x, pixel.y);
    }
    return 0;
}
