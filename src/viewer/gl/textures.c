#include "viewer/gl/textures.h"

#include "viewer/gl/programs.h"

#include <stdlib.h>

// The mipmaps are the CPU renderer's own, less any that are too large for this OpenGL.
static GLuint upload(const bitmap *source) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    GLint count = 0;
    for (const image_level *level = source->levels; level < source->levels + source->level_count;
         level++) {
        if (level->width <= most && level->height <= most) {
            glTexImage2D(GL_TEXTURE_2D, count++, source->is_data ? GL_RGBA8 : GL_SRGB8_ALPHA8,
                         level->width, level->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, level->pixels);
        }
    }
    return name;
}

bool texture_set_create(texture_set *set, const draw_list *list) {
    if (!ARRAY_RESERVE(set->names, list->image_count)) {
        return false;
    }
    for (size_t i = 0; i < list->image_count; i++) {
        set->names.items[set->names.count++] = upload(&list->images[i]);
    }
    glGenSamplers(TEXTURE_SLOTS, set->samplers);
    return glGetError() != GL_OUT_OF_MEMORY;
}

void texture_set_bind(const texture_set *set, const draw_list *list,
                      const struct material *material, int features) {
    static const GLint wraps[] = {[WRAP_REPEAT] = GL_REPEAT,
                                  [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [WRAP_MIRROR] = GL_MIRRORED_REPEAT,
                                  [WRAP_NONE] = GL_CLAMP_TO_EDGE};
    GLuint unit = FIRST_MAP_UNIT;
    for (int rest = features & ANY_TEXTURE; rest; rest &= rest - 1, unit++) {
        const texture *map = &list->textures[material->textures[__builtin_ctz((unsigned)rest)]];
        GLuint sampler = set->samplers[unit - FIRST_MAP_UNIT];
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, set->names.items[map->image]);
        glBindSampler(unit, sampler);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[map->wrap[0]]);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[map->wrap[1]]);
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, map->nearest ? GL_NEAREST : GL_LINEAR);
    }
}

void texture_set_free(texture_set *set) {
    glDeleteTextures((GLsizei)set->names.count, set->names.items);
    glDeleteSamplers(TEXTURE_SLOTS, set->samplers);
    free(set->names.items);
    *set = (texture_set){0};
}
