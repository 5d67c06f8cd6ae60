#include "viewer/gl/programs.h"

#include "scene/surface_parameters.h"
#include "viewer/gl/program.h"

#include <stdio.h>
#include <stdlib.h>

static const char model_source[] = {
#include "shaders/model.inc"
};

static int features_that_fit(int features) {
    GLint units = 0;
    glGetIntegerv(GL_MAX_TEXTURE_IMAGE_UNITS, &units);
    for (int slot = TEXTURE_SLOTS - 1;
         slot >= 0 && FIRST_MAP_UNIT + __builtin_popcount((unsigned)features & ANY_TEXTURE) > units;
         slot--) {
        features &= ~(1 << slot);
    }
    return features;
}

static void connect_inputs(GLuint program, int map_count) {
    GLint units[TEXTURE_SLOTS];
    for (int i = 0; i < map_count; i++) {
        units[i] = FIRST_MAP_UNIT + i;
    }
    glUseProgram(program);
    glUniform1iv(glGetUniformLocation(program, "maps"), map_count, units);
    set_integer(program, "environment_atlas", ENVIRONMENT_UNIT);
    set_integer(program, "dfg_table", DFG_UNIT);
    set_integer(program, "backdrop", BACKDROP_UNIT);
    connect_block(program, "lighting_block", LIGHTING_BLOCK);
    connect_block(program, "material_block", MATERIAL_BLOCK);
}

static GLuint build(const model_program *wanted, failure *why) {
    static const char *const kinds[] = {
        [POINTS] = "POINTS", [LINES] = "LINES", [TRIANGLES] = "TRIANGLES"};
    char maps[16 * TEXTURE_SLOTS] = "";
    int map_count = 0;
    for (int slot = 0; slot < TEXTURE_SLOTS; slot++) {
        if (wanted->features >> slot & 1) {
            snprintf(maps + strlen(maps), sizeof maps - strlen(maps), " MAP(%d, %d)", map_count++,
                     slot);
        }
    }
    char definitions[sizeof maps + 200];
    snprintf(definitions, sizeof definitions,
             "#define %s\n#define FEATURES %d\n#define MAP_COUNT %d\n#define EACH_MAP%s\n%s%s%s",
             kinds[wanted->key.kind], wanted->features, map_count, maps,
             wanted->key.alpha_tested ? "#define ALPHA_TESTED\n" : "",
             wanted->key.lit_by_vertex ? "#define LIT_BY_VERTEX\n" : "",
             wanted->key.marks_backfaces ? "#define MARKS_BACKFACES\n" : "");
    GLuint program = build_program(model_source, definitions, wanted->key.kind == LINES, why);
    if (program) {
        connect_inputs(program, map_count);
    }
    return program;
}

model_program *find_program(program_set *set, program_key key) {
    for (size_t i = 0; i < set->programs.count; i++) {
        model_program *known = &set->programs.items[i];
        if (known->key.features == key.features && known->key.kind == key.kind &&
            known->key.alpha_tested == key.alpha_tested &&
            known->key.lit_by_vertex == key.lit_by_vertex &&
            known->key.marks_backfaces == key.marks_backfaces) {
            return known->name ? known : NULL;
        }
    }
    if (!ARRAY_RESERVE(set->programs, 1)) {
        out_of_memory(&set->why);
        return NULL;
    }
    model_program *added = &set->programs.items[set->programs.count++];
    *added = (model_program){.key = key, .features = features_that_fit(key.features)};
    added->name = build(added, &set->why);
    return added->name ? added : NULL;
}

void program_set_free(program_set *set) {
    for (size_t i = 0; i < set->programs.count; i++) {
        glDeleteProgram(set->programs.items[i].name);
    }
    free(set->programs.items);
    *set = (program_set){0};
}
