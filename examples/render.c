// Draws a model with libpivotry-render, and says how far away its middle pixel is.
#include <pivotry/pivotry.h>
#include <pivotry/render.h>

#include <stdio.h>

enum { SIDE = 512 };

static uint8_t colors[SIDE][SIDE][4];
static float depths[SIDE][SIDE];

static bool write_pam(const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        return false;
    }
    fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
            SIDE, SIDE);
    bool written = fwrite(colors, sizeof colors, 1, file) == 1;
    return fclose(file) == 0 && written;
}

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: render MODEL PICTURE.pam\n", stderr);
        return 2;
    }
    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, SIDE, SIDE);
    pvy_framing framing = pvy_default_framing();
    framing.choose_up = framing.best_view = true;
    pvy_buffers buffers = {.color = colors[0][0], .depth = depths[0]};

    pvy_error error;
    pvy_scene *scene = pvy_load_scene((const char *[]){arguments[1]}, 1, NULL, &error);
    bool drawn = scene && pvy_fit_scene(scene, &camera, &framing, &camera, 1, &error) &&
                 pvy_render(scene, &camera, &buffers, 1, NULL, &error);
    if (drawn) {
        printf("%zu triangles; the middle pixel has depth %g\n",
               pvy_describe_scene(scene).triangles, (double)depths[SIDE / 2][SIDE / 2]);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    pvy_free_scene(scene);
    return drawn && write_pam(arguments[2]) ? 0 : 1;
}
