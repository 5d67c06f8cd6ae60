#include "viewer/gl/effects.h"

#include "render/shadow.h"
#include "viewer/gl/lights.h"
#include "viewer/gl/program.h"
#include "viewer/gl/programs.h"

#include <stdio.h>

// The first programs are the grid's steps. The rest are numbered by a bit for each part that they
// apply, and the one with none is the shadow's.
enum { SHADOW_PROGRAM = GRID_STEPS, OUTLINES = 1, EYE_DOME = 2, OCCLUSION = 4 };

// These leave the model's own units alone.
enum { DEPTHS_UNIT = FIRST_MAP_UNIT, SURFACES_UNIT, SHADOW_UNIT, FIRST_GRID_UNIT };

static const char effects_source[] = {
#include "shaders/effects.inc"
};

static GLuint build(int number, const canvas *target, failure *why) {
    static const char *const passes[] = {"FILL_CELLS", "FIND_OCCLUSION", "BLUR_OCCLUSION",
                                         "SHADOW"};
    int parts = number > SHADOW_PROGRAM ? number - SHADOW_PROGRAM : 0;
    char definitions[128];
    snprintf(definitions, sizeof definitions, "#define %s\n%s%s%s",
             parts ? "APPLY" : passes[number], parts & OUTLINES ? "#define OUTLINES\n" : "",
             parts & EYE_DOME ? "#define EYE_DOME\n" : "",
             parts & OCCLUSION ? "#define OCCLUSION\n" : "");
    GLuint program = build_program(effects_source, definitions, false, why);
    if (program) {
        static const char *const samplers[] = {"depths",      "surfaces",  "shadow_table",
                                               "cell_depths", "raw_cells", "blurred_cells"};
        glUseProgram(program);
        for (size_t i = 0; i < COUNT_OF(samplers); i++) {
            set_integer(program, samplers[i], DEPTHS_UNIT + (int)i);
        }
        set_integer(program, "reversed_depth", target->depth_order == PVY_DEPTH_REVERSED);
        set_integer(program, "grid_border", MOST_OCCLUSION_RADIUS);
        connect_block(program, "screen_block", SCREEN_BLOCK);
    }
    return program;
}

// 0 if the program cannot be built.
static GLuint begin_pass(effects *passes, int number, const canvas *target) {
    if (!passes->vertex_array) {
        glGenVertexArrays(1, &passes->vertex_array);
        glGenTextures(1, &passes->shadow_table);
        glGenTextures(GRID_STEPS, passes->grids);
        glGenFramebuffers(1, &passes->grid_framebuffer);
    }
    if (!passes->tried[number]) {
        passes->tried[number] = true;
        passes->programs[number] = build(number, target, &passes->why);
    }
    glUseProgram(passes->programs[number]);
    glBindVertexArray(passes->vertex_array);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    return passes->programs[number];
}

// The colour that is there is multiplied by the shader's alpha, and its colour is added.
static void blend_changes(void) {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_SRC_ALPHA, GL_ZERO, GL_ONE);
}

void effects_draw_shadow(effects *passes, const look *style, const canvas *target) {
    if (style->shadow && begin_pass(passes, SHADOW_PROGRAM, target)) {
        const light_map *table = &style->shadow->table;
        bind_plainly(SHADOW_UNIT, GL_TEXTURE_2D, passes->shadow_table);
        define_float_texture(table->width, table->height, GL_RGBA32F, table->texels);
        blend_changes();
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    canvas_resume(target);
}

static void find_occlusion(effects *passes, const screen_metrics *screen, const canvas *target) {
    const int border = MOST_OCCLUSION_RADIUS;
    int columns = (int)ceilf(screen->width / screen->cell_size);
    int rows = (int)ceilf(screen->height / screen->cell_size);
    bool resized = columns != passes->grid_width || rows != passes->grid_height;
    passes->grid_width = columns;
    passes->grid_height = rows;
    glViewport(border, border, columns, rows);
    for (int step = 0; step < GRID_STEPS; step++) {
        GLuint program = begin_pass(passes, step, target);
        bind_plainly(FIRST_GRID_UNIT + (GLuint)step, GL_TEXTURE_2D, passes->grids[step]);
        if (resized) {
            define_float_texture(columns + 2 * border, rows + 2 * border,
                                 step + 1 < GRID_STEPS ? GL_R32F : GL_RGBA32F, NULL);
        }
        glBindFramebuffer(GL_FRAMEBUFFER, passes->grid_framebuffer);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, passes->grids[step], 0);
        glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
        if (program) {
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
    }
    glViewport(0, 0, target->width, target->height);
}

// OpenGL 3.3 runs a shader once for a pixel, so each sample gets a pass of its own.
void effects_apply(effects *passes, const look *style, const canvas *target) {
    bind_plainly(DEPTHS_UNIT, GL_TEXTURE_2D_MULTISAMPLE, target->textures[SAMPLED_DEPTHS]);
    bind_plainly(SURFACES_UNIT, GL_TEXTURE_2D_MULTISAMPLE, target->textures[SAMPLED_SURFACES]);
    if (style->occlusion) {
        find_occlusion(passes, &style->screen, target);
    }
    int parts = (style->outlines ? OUTLINES : 0) | (style->eye_dome ? EYE_DOME : 0) |
                (style->occlusion ? OCCLUSION : 0);
    GLuint program = begin_pass(passes, SHADOW_PROGRAM + parts, target);
    glBindFramebuffer(GL_FRAMEBUFFER, target->colors_only);
    blend_changes();
    glEnable(GL_SAMPLE_MASK);
    for (int sample = 0; program && sample < target->samples; sample++) {
        glSampleMaski(0, 1U << sample);
        set_integer(program, "sample_number", sample);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glDisable(GL_SAMPLE_MASK);
    canvas_resume(target);
}

void effects_free(effects *passes) {
    for (int i = 0; i < EFFECT_PROGRAMS; i++) {
        glDeleteProgram(passes->programs[i]);
    }
    glDeleteVertexArrays(1, &passes->vertex_array);
    glDeleteTextures(1, &passes->shadow_table);
    glDeleteTextures(GRID_STEPS, passes->grids);
    glDeleteFramebuffers(1, &passes->grid_framebuffer);
    *passes = (effects){0};
}
