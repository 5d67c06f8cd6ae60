#include "scene/shell_cache.h"

#include <stdlib.h>

static void discard(mesh_shells *shells) {
    if (shells) {
        mesh_shells_free(shells);
        free(shells);
    }
}

static void drop_meshes_from(shell_cache *cache, size_t first) {
    while (cache->meshes.count > first) {
        discard(cache->meshes.items[--cache->meshes.count]);
    }
}

static mesh_shells *find_shells(const struct mesh *mesh) {
    mesh_shells *shells = malloc(sizeof *shells);
    if (shells && !mesh_shells_create(shells, mesh)) {
        discard(shells);
        return NULL;
    }
    return shells;
}

bool shell_cache_update(shell_cache *cache, const draw_list *list) {
    drop_meshes_from(cache, list->mesh_count);
    bool made = true;
    while (made && cache->meshes.count < draw_list_mesh_count(list)) {
        made = ARRAY_PUSH(cache->meshes, NULL);
    }
    for (size_t i = 0; made && i < list->instances.count; i++) {
        uint32_t number = list->instances.items[i].mesh;
        mesh_shells **known = &cache->meshes.items[number];
        *known = *known ? *known : find_shells(draw_list_mesh(list, number));
        made = *known != NULL;
    }
    return made;
}

void shell_cache_free(shell_cache *cache) {
    drop_meshes_from(cache, 0);
    free(cache->meshes.items);
    *cache = (shell_cache){0};
}
