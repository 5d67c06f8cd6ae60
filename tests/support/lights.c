#include "support/lights.h"

#include "support/testing.h"

enum { WIDTH = 128, HEIGHT = 64 };

// Rows of RGBE with no run lengths: three mantissas of 8 bits, and their exponent plus 128.
void write_panorama(const char *path, pvy_vec3 (*radiance)(pvy_vec3 direction)) {
    FILE *file = fopen(path, "wb");
    fprintf(file, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", HEIGHT, WIDTH);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int row = i / WIDTH;
        double down = PVY_PI * (row + 0.5) / HEIGHT;
        double around = 2 * PVY_PI * ((i % WIDTH + 0.5) / WIDTH - 0.5);
        pvy_vec3 light =
            radiance(pvy_xyz(sin(down) * cos(around), cos(down), sin(down) * sin(around)));
        int exponent = 0;
        frexp(fmax(fmax(light.x, light.y), light.z), &exponent);
        light = pvy_scale(light, ldexp(256, -exponent));
        fprintf(file, "%c%c%c%c", (int)light.x, (int)light.y, (int)light.z, exponent + 128);
    }
    fclose(file);
}

pvy_vec3 even_light(pvy_vec3 direction) {
    (void)direction;
    return pvy_xyz(1, 1, 1);
}

pvy_vec3 axis_lights(pvy_vec3 direction) {
    return pvy_xyz(direction.x > 0, direction.y > 0, direction.z > 0);
}

void write_texel(const char *path, rgba8 texel) {
    assert_true(write_picture(&(picture){1, 1, &texel}, PICTURE_PNG, path, &(failure){0}));
}
