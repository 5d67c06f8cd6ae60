#include "formats/obj/mtl.h"

#include "base/path.h"
#include "formats/obj/mtl_file.h"

#include <stdio.h>
#include <stdlib.h>

bool mtl_use(mtl_set *set, span name, uint32_t *number) {
    uint32_t *entry = name_map_enter(&set->materials, span_trimmed(name));
    if (!entry ||
        (*entry == NOT_IN_MAP &&
         !(text_list_add(&set->names, span_trimmed(name)) && ARRAY_PUSH(set->libraries, NO_INDEX) &&
           asset_add_material(set->source->asset, plain_material(), entry)))) {
        return out_of_memory(set->source->why);
    }
    *number = *entry;
    return true;
}

bool mtl_list(mtl_set *set, span names) {
    names = span_trimmed(names);
    uint32_t *entry = name_map_enter(&set->listed, names);
    if (!entry || (*entry == NOT_IN_MAP && !text_list_add(&set->statements, names))) {
        return out_of_memory(set->source->why);
    }
    *entry = 0;
    return true;
}

// Takes the first name off a list. Names end in ".mtl", and their spaces may be escaped.
static span take_library_name(const char **list, char name[PATH_MAX]) {
    char *end = name;
    const char *at = *list + strspn(*list, " \t");
    for (; *at && end < name + PATH_MAX &&
           !(is_blank(*at) && end - name >= 4 && span_is((span){end - 4, end}, ".mtl"));
         at++) {
        at += at[0] == '\\' && at[1] == ' ' ? 1 : 0;
        *end++ = *at;
    }
    *list = at;
    return (span){name, end};
}

// A library is often renamed with its model, while the name in the model stays.
static bool read_namesake(mtl_set *set) {
    const char *model = path_name(set->source->path);
    const char *dot = strrchr(model, '.');
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%.*s.mtl", (int)(dot ? (size_t)(dot - model) : strlen(model)),
             model);
    return read_library(set, span_of(name), &(failure){0});
}

// Those that cannot be read are noted in `causes`, unless the model's namesake stands in for them.
static void read_libraries(mtl_set *set, text_list *causes) {
    set->library_count = 0;
    for (size_t i = 0; i < set->statements.count; i++) {
        char buffer[PATH_MAX];
        const char *list = set->statements.items[i];
        for (span name = take_library_name(&list, buffer); !span_is_empty(name);
             name = take_library_name(&list, buffer)) {
            failure why = {0};
            failure said = {0};
            if (!read_library(set, name, &why)) {
                record_failure(&said, "material library %.*s: %.400s", SPAN_QUOTE(name),
                               why.message);
                text_list_add(causes, span_of(said.message));
            }
        }
    }
    if (set->library_count == 0 && set->statements.count + set->names.count > 0 &&
        read_namesake(set)) {
        text_list_free(causes);
        *causes = (text_list){0};
    }
}

// With no "usemtl" at all, a library's only material must be meant for the whole model.
static void use_lone_material(mtl_set *set, struct mesh *mesh) {
    uint32_t number = PLAIN_MATERIAL;
    text_list ignored = {0};
    read_libraries(set, &ignored);
    if (set->definition_count == 1 && mtl_use(set, span_of(set->first_defined), &number)) {
        read_libraries(set, &ignored);
    }
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        mesh->submeshes.items[i].material = number;
    }
    text_list_free(&ignored);
}

void mtl_read_all(mtl_set *set, struct mesh *mesh) {
    if (set->names.count == 0) {
        use_lone_material(set, mesh);
        return;
    }
    text_list causes = {0};
    read_libraries(set, &causes);
    for (size_t i = 0; i < causes.count; i++) {
        asset_warn(set->source->asset, "%s", causes.items[i]);
    }
    // Exporters have placeholders for a face with no material.
    for (size_t i = 0; set->library_count > 0 && causes.count == 0 && i < set->libraries.count;
         i++) {
        span name = span_of(set->names.items[i]);
        if (set->libraries.items[i] == NO_INDEX && !span_is_empty(name) &&
            !span_among(name, "(null) null none default defaultmaterial")) {
            asset_warn(set->source->asset, "material %.*s: is in no library", SPAN_QUOTE(name));
        }
    }
    text_list_free(&causes);
}

void mtl_free(mtl_set *set) {
    text_list_free(&set->statements);
    name_map_free(&set->materials);
    name_map_free(&set->listed);
    text_list_free(&set->names);
    free(set->libraries.items);
    name_map_free(&set->color_images);
    for (size_t i = 0; i < CHANNEL_CHOICES; i++) {
        name_map_free(&set->data_images[i]);
    }
}
