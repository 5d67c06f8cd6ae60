// Writes the built-in tables as C, to the file that its argument names. The build runs it.
#include "base/workers.h"
#include "render/environment/environment.h"
#include "render/tables/tables.h"

#include <stdio.h>
#include <stdlib.h>

enum { PANORAMA_HEIGHT = 256, STUDIO_SIDE = 161, DFG_SIDE = 32 };

static void write_texels(FILE *file, const char *name, int number, const light_map *map) {
    fprintf(file, "static const linear_color %s_%d[] = {\n", name, number);
    for (int i = 0; i < map->width * map->height; i++) {
        fprintf(file, "{%.4eF,%.4eF,%.4eF},\n", (double)map->texels[i][0],
                (double)map->texels[i][1], (double)map->texels[i][2]);
    }
    fputs("};\n", file);
}

static bool write_studio(FILE *file) {
    static linear_color texels[PANORAMA_HEIGHT][2 * PANORAMA_HEIGHT];
    for (int row = 0; row < PANORAMA_HEIGHT; row++) {
        for (int column = 0; column < 2 * PANORAMA_HEIGHT; column++) {
            double down = PVY_PI * (row + 0.5) / PANORAMA_HEIGHT;
            double around = PVY_PI * ((column + 0.5) / PANORAMA_HEIGHT - 1);
            texels[row][column] += (float)studio_radiance(
                pvy_xyz(sin(down) * cos(around), cos(down), sin(down) * sin(around)));
        }
    }
    struct environment *studio = environment_create(
        &(light_map){2 * PANORAMA_HEIGHT, PANORAMA_HEIGHT, texels[0]}, STUDIO_SIDE, usable_cores());
    if (!studio) {
        return false;
    }
    for (int i = 0; i < ENVIRONMENT_LEVELS; i++) {
        write_texels(file, "level", i, &studio->levels[i]);
    }
    fputs("const struct environment studio_environment = {.levels = {\n", file);
    for (int i = 0; i < ENVIRONMENT_LEVELS; i++) {
        fprintf(file, "{%d, %d, level_%d},\n", studio->levels[i].width, studio->levels[i].height,
                i);
    }
    fputs("}};\n", file);
    environment_free(studio);
    return true;
}

static void write_dfg(FILE *file) {
    static linear_color texels[DFG_SIDE][DFG_SIDE];
    for (int row = 0; row < DFG_SIDE; row++) {
        for (int column = 0; column < DFG_SIDE; column++) {
            texels[row][column] =
                integrate_lobes(column / (DFG_SIDE - 1.0), row / (DFG_SIDE - 1.0));
        }
    }
    write_texels(file, "dfg", 0, &(light_map){DFG_SIDE, DFG_SIDE, texels[0]});
    fprintf(file, "const light_map dfg_table = {%d, %d, dfg_0};\n", DFG_SIDE, DFG_SIDE);
}

int main(int count, char **arguments) {
    FILE *file = count == 2 ? fopen(arguments[1], "w") : NULL;
    if (!file) {
        return EXIT_FAILURE;
    }
    fputs("#include \"render/environment/environment.h\"\n", file);
    write_dfg(file);
    bool written = write_studio(file) && !ferror(file);
    return fclose(file) == 0 && written ? EXIT_SUCCESS : EXIT_FAILURE;
}
