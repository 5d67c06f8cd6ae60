#include "viewer/gl/lights.h"

#include "viewer/gl/programs.h"

#include <stdlib.h>

void bind_plainly(GLuint unit, GLenum kind, GLuint name) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindSampler(unit, 0);
    glBindTexture(kind, name);
}

void define_float_texture(int width, int height, GLenum format, const linear_color *texels) {
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, GL_RGBA, GL_FLOAT, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

// The levels' sizes are not those of mipmaps, so they lie one above another.
static void upload_atlas(light_textures *lights) {
    const light_map *levels = lights->source->levels;
    int rows = 0;
    for (int i = 0; i < ENVIRONMENT_LEVELS; i++) {
        lights->levels[i][0] = (float)rows;
        lights->levels[i][1] = (float)levels[i].width;
        rows += levels[i].height;
    }
    // The filter reads what lies beside a level, with no weight, so that must not be NaN.
    linear_color *zeros = calloc((size_t)levels[0].width * (size_t)rows, sizeof *zeros);
    define_float_texture(levels[0].width, rows, GL_RGBA32F, zeros);
    free(zeros);
    for (int i = 0; i < ENVIRONMENT_LEVELS; i++) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (int)lights->levels[i][0], levels[i].width,
                        levels[i].height, GL_RGBA, GL_FLOAT, levels[i].texels);
    }
}

void light_textures_bind(light_textures *lights, const struct environment *source) {
    if (!lights->source) {
        glGenTextures(1, &lights->atlas);
        glGenTextures(1, &lights->dfg);
    }
    bind_plainly(DFG_UNIT, GL_TEXTURE_2D, lights->dfg);
    if (!lights->source) {
        define_float_texture(dfg_table.width, dfg_table.height, GL_RGBA32F, dfg_table.texels);
    }
    bind_plainly(ENVIRONMENT_UNIT, GL_TEXTURE_2D, lights->atlas);
    if (lights->source != source) {
        lights->source = source;
        upload_atlas(lights);
    }
}

void light_textures_free(light_textures *lights) {
    glDeleteTextures(1, &lights->atlas);
    glDeleteTextures(1, &lights->dfg);
    *lights = (light_textures){0};
}
