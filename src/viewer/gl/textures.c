#include "viewer/gl/textures.h"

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
    if (!ARRAY_RESERVE(set->names, list->image_count + 1)) {
        return false;
    }
    for (size_t i = 0; i < list->image_count; i++) {
        set->names.items[set->names.count++] = upload(&list->images[i]);
    }
    bitmap white = {.level_count = 1, .levels = {{1, 1, &(rgba8){255, 255, 255, 255}}}};
    set->names.items[set->names.count++] = upload(&white);
    glGenSamplers(TEXTURE_SLOTS, set->samplers);
    return glGetError() != GL_OUT_OF_MEMORY;
}

void texture_set_bind(const texture_set *set, const struct material *material) {
    static const GLint wraps[] = {[WRAP_REPEAT] = GL_REPEAT,
                                  [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    for (GLuint slot = 0; slot < TEXTURE_SLOTS; slot++) {
        const texture *map = &material->textures[slot];
        GLuint sampler = set->samplers[slot];
        glActiveTexture(GL_TEXTURE0 + slot);
        glBindTexture(GL_TEXTURE_2D,
                      set->names.items[map->image == NO_INDEX ? set->names.count - 1 : map->image]);
        glBindSampler(slot, sampler);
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
