#include "cli/opening.h"

#include "app/model_paths.h"
#include "cli/batch/walk.h"

static void add_listed(void *paths, const char *path, const char *name) {
    (void)name;
    text_list_add(paths, span_of(path));
}

exit_status gather_scene_files(options *chosen) {
    text_list *paths = &chosen->scene_files;
    failure why = {0};
    add_model_paths(paths, chosen->files, (size_t)chosen->file_count);
    chosen->file_count = 0;
    if (!walk_inputs(chosen, add_listed, paths, &(passed_over){0}, &why) || paths->count == 0) {
        report(chosen->batch.files_from, "%s", has_failed(&why) ? why.message : "found no model");
        return EXIT_BAD_FILE;
    }
    for (size_t i = 0; i < paths->count; i++) {
        if (!file_set_add_path(chosen->loading.files_read, paths->items[i])) {
            report(NULL, "out of memory");
            return EXIT_BAD_FILE;
        }
    }
    chosen->batch.files_from = NULL;
    chosen->files = paths->items;
    chosen->file_count = 1;
    return EXIT_DONE;
}

bool open_model(const options *chosen, const char *path, struct model *model, failure *why) {
    const text_list *all = &chosen->scene_files;
    bool opened = all->count > 0
                      ? load_model((const char *const *)all->items, all->count, chosen->loading,
                                   &chosen->scene, model, why)
                      : load_model(&path, 1, chosen->loading, &chosen->scene, model, why);
    if (opened && model->drawn.lacks_caps && chosen->command == COMMAND_RENDER) {
        asset_warn(&model->scene.asset, LACKS_CAPS);
    }
    return opened;
}

bool open_and_report(const options *chosen, struct model *model) {
    const char *subject = message_subject(chosen, chosen->files[0]);
    failure why = {0};
    if (!open_model(chosen, chosen->files[0], model, &why)) {
        report(subject, "%s", why.message);
        return false;
    }
    const text_list *warnings = &model->scene.asset.warnings;
    for (size_t i = 0; i < warnings->count; i++) {
        report(subject, "warning: %s", warnings->items[i]);
    }
    return true;
}
