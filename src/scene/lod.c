#include "scene/lod.h"

#include "geometry/simplify.h"
#include "scene/proxy.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct lod_job {
    const struct mesh *originals;
    double fraction, primitives; // How much is kept.
    draw_list copy; // Of what the proxy is made from. It has no instances if there are too few.
    struct mesh proxy;
    bool has_thread, is_outdated, is_renewed;
    pthread_t thread;
    atomic_bool cancelled, is_busy, has_meshes, has_proxy;
    struct mesh meshes[];
};

static void *work(void *argument) {
    lod_job *lod = argument;
    bool made = true;
    for (size_t i = 0; made && !lod->has_meshes && i < lod->copy.mesh_count; i++) {
        mesh_free(&lod->meshes[i]);
        made = !lod->cancelled && mesh_simplify(&lod->originals[i], lod->fraction, &lod->meshes[i]);
    }
    lod->has_meshes = made;
    lod->has_proxy =
        made && !lod->cancelled && make_proxy(&lod->copy, lod->primitives, &lod->proxy);
    lod->is_busy = false;
    return NULL;
}

// With no memory for the copy there is no proxy.
static void start_thread(lod_job *lod, const draw_list *list) {
    lod->copy.instances.count = 0;
    if (list->instances.count >= FEWEST_IN_PROXY) {
        (void)ARRAY_APPEND(lod->copy.instances, list->instances.items, list->instances.count);
    }
    lod->copy.uncut_box = list->uncut_box;
    lod->is_outdated = false;
    lod->is_busy = true;
    lod->has_thread = pthread_create(&lod->thread, NULL, work, lod) == 0;
    if (!lod->has_thread) {
        lod->is_busy = false;
    }
}

static void drop_proxy(lod_job *lod) {
    if (lod->has_thread) {
        pthread_join(lod->thread, NULL);
    }
    lod->has_proxy = false;
    mesh_free(&lod->proxy);
}

lod_job *lod_start(const draw_list *list, double fraction) {
    lod_job *lod = calloc(1, sizeof *lod + list->mesh_count * sizeof(struct mesh));
    if (!lod) {
        return NULL;
    }
    lod->originals = list->meshes;
    lod->copy = (draw_list){.meshes = lod->meshes, .mesh_count = list->mesh_count};
    lod->fraction = fraction;
    lod->primitives = fraction * (double)draw_list_primitives(list);
    start_thread(lod, list);
    if (!lod->has_thread) {
        lod_free(lod);
        return NULL;
    }
    return lod;
}

bool lod_is_pending(const lod_job *lod) {
    return lod && lod->is_busy && !lod->is_renewed;
}

const struct mesh *lod_meshes(const lod_job *lod) {
    return lod && lod->has_meshes ? lod->meshes : NULL;
}

const struct mesh *lod_proxy(const lod_job *lod) {
    return lod && lod->has_proxy && !lod->is_outdated ? &lod->proxy : NULL;
}

static bool are_placed_alike(const instance *a, const instance *b) {
    bool alike = a->uncut_mesh == b->uncut_mesh;
    for (size_t i = 0; i < COUNT_OF(a->transform.m); i++) {
        alike &= a->transform.m[i] == b->transform.m[i];
    }
    return alike;
}

void lod_note_list(lod_job *lod, const draw_list *list) {
    if (!lod) {
        return;
    }
    size_t count = list->instances.count < FEWEST_IN_PROXY ? 0 : list->instances.count;
    lod->is_outdated = count != lod->copy.instances.count;
    for (size_t i = 0; !lod->is_outdated && i < count; i++) {
        lod->is_outdated =
            !are_placed_alike(&list->instances.items[i], &lod->copy.instances.items[i]);
    }
}

void lod_renew(lod_job *lod, const draw_list *list) {
    if (lod && lod->is_outdated && !lod->is_busy) {
        drop_proxy(lod);
        lod->is_renewed = true;
        start_thread(lod, list);
    }
}

void lod_free(lod_job *lod) {
    if (!lod) {
        return;
    }
    lod->cancelled = true;
    drop_proxy(lod);
    for (size_t i = 0; i < lod->copy.mesh_count; i++) {
        mesh_free(&lod->meshes[i]);
    }
    free(lod->copy.instances.items);
    free(lod);
}
