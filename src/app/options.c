#include "app/options.h"

#include "app/help.h"
#include "app/option_table.h"
#include "app/suggestions.h"
#include "base/workers.h"
#include "formats/camera_file.h"
#include "render/environment/environment.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_OPTIONS = 64, FIRST_LONG_CODE = 256, FILE_CODE = 1 };

typedef struct getopt_tables {
    struct option names[MOST_OPTIONS];
    char letters[2 * MOST_OPTIONS];
} getopt_tables;

static getopt_tables make_getopt_tables(void) {
    // "-" hands over file names in their turn, and ":" tells a missing value from a wrong option.
    getopt_tables tables = {.letters = "-:"};
    char *letter = tables.letters + 2;
    for (int i = 0; option_table[i].name; i++) {
        const option_entry *entry = &option_table[i];
        tables.names[i] = (struct option){
            entry->name, entry->value ? required_argument : no_argument, NULL, FIRST_LONG_CODE + i};
        if (entry->letter) {
            *letter++ = entry->letter;
            *letter = entry->value ? ':' : '\0';
            letter += entry->value ? 1 : 0;
        }
    }
    return tables;
}

// Null for an unknown option. So is a shortened name, which a later option could make ambiguous.
static const option_entry *find_entry(int code, const char *typed) {
    if (code >= FIRST_LONG_CODE) {
        const option_entry *entry = &option_table[code - FIRST_LONG_CODE];
        return strcspn(typed + 2, "=") == strlen(entry->name) ? entry : NULL;
    }
    for (const option_entry *entry = option_table; entry->name && code != 0; entry++) {
        if (entry->letter == code) {
            return entry;
        }
    }
    return NULL;
}

static const char *command_name(command wanted) {
    const command_entry *entry = command_table;
    while (entry->command != wanted) {
        entry++;
    }
    return entry->name;
}

static const command_entry *find_command(const char *name) {
    for (const command_entry *entry = command_table; entry->name; entry++) {
        if (strcmp(name, entry->name) == 0) {
            return entry;
        }
    }
    return NULL;
}

// Whether what was taken for the first file was meant as a command.
static bool has_misplaced_command(const options *chosen) {
    if (chosen->command_named || chosen->file_count == 0 || access(chosen->files[0], F_OK) == 0) {
        return false;
    }
    const char *word = chosen->files[0];
    return chosen->file_count > 1 || (!strpbrk(word, "./") && suggest_command(word).text[0]);
}

static bool refuse_first_word(const char *typed, failure *why) {
    return find_command(typed) ? FAIL(why, "\"%s\" is a command only as the first word", typed)
                               : FAIL(why, "\"%s\" is neither a command nor a file%s", typed,
                                      suggest_command(typed).text);
}

// "-ortho" would otherwise be -o with the value "rtho".
static bool lacks_a_dash(const char *typed) {
    for (const option_entry *entry = option_table; entry->name; entry++) {
        if (span_is((span){typed + 1, typed + strcspn(typed, "=")}, entry->name)) {
            return true;
        }
    }
    return false;
}

static bool take_option(options *chosen, int code, const char *typed, failure *why) {
    const option_entry *entry = find_entry(code == ':' || code == '?' ? optopt : code, typed);
    if (!entry || lacks_a_dash(typed)) {
        return FAIL(why, "unknown option \"%s\"%s", typed, suggest_option(chosen, typed).text);
    }
    if (!(entry->commands & chosen->command) && !chosen->command_named) {
        if (has_misplaced_command(chosen)) {
            return refuse_first_word(chosen->files[0], why);
        }
        return FAIL(why, "--%s needs a command, such as render or fit, as the first word",
                    entry->name);
    }
    if (!(entry->commands & chosen->command)) {
        return FAIL(why, "\"%s\" does not take --%s", command_name(chosen->command), entry->name);
    }
    if (code == '?') {
        return FAIL(why, "--%s takes no value", entry->name);
    }
    if (code == ':') {
        return FAIL(why, "--%s needs %s", entry->name, describe_value(entry).text);
    }
    chosen->given |= UINT64_C(1) << (entry - option_table);
    return take_value(chosen, entry, optarg, why);
}

// The file names are gathered at the front of `arguments`, over those already read.
static bool parse_arguments(int count, char **arguments, options *chosen, failure *why) {
    getopt_tables tables = make_getopt_tables();
    chosen->files = arguments;
    optind = 0;
    for (;;) {
        const char *typed = arguments[optind ? optind : 1];
        int code = getopt_long(count, arguments, tables.letters, tables.names, NULL);
        if (code == -1) {
            break;
        }
        if (code == FILE_CODE) {
            chosen->files[chosen->file_count++] = optarg;
        } else if (!take_option(chosen, code, typed, why)) {
            return false;
        }
    }
    while (optind < count) {
        chosen->files[chosen->file_count++] = arguments[optind++];
    }
    return true;
}

static bool parse_command_line(int count, char **arguments, options *chosen, failure *why) {
    const command_entry *named = count > 1 ? find_command(arguments[1]) : NULL;
    if (named) {
        chosen->command = named->command;
        chosen->command_named = true;
        return parse_arguments(count - 1, arguments + 1, chosen, why);
    }
    return parse_arguments(count, arguments, chosen, why);
}

static bool check_render_call(const options *chosen, failure *why) {
    const picture_request *pictures = &chosen->pictures;
    if (!chosen->output) {
        return FAIL(why, "\"render\" needs -o and the name of the picture or folder to write");
    }
    if ((pictures->series.view_count > 1) + (pictures->series.turntable > 0) +
            (pictures->series.around > 0) >
        1) {
        return FAIL(why, "choose one of --turntable, --around and several --view");
    }
    if (pictures->series.around && (chosen->camera_source || chosen->framing.camera.orthographic ||
                                    pictures->series.view_count)) {
        return FAIL(why, "--around places its own perspective cameras, and takes no --camera, "
                         "--view or --ortho");
    }
    if (!pictures->series.around && (was_given(chosen, "elevation") || was_given(chosen, "seed"))) {
        return FAIL(why, "--%s needs --around", was_given(chosen, "seed") ? "seed" : "elevation");
    }
    if (chosen->loading.together && chosen->batch.shard) {
        return FAIL(why, "--together makes one picture, so --shard has nothing to divide");
    }
    return !chosen->batch.null_separated || chosen->batch.files_from ||
           FAIL(why, "-0 needs --files-from");
}

static bool check_call(const options *chosen, failure *why) {
    const char *name = command_name(chosen->command);
    if (has_misplaced_command(chosen)) {
        return refuse_first_word(chosen->files[0], why);
    }
    if (chosen->pictures.series.view_count > (chosen->command == COMMAND_RENDER ? MOST_VIEWS : 1)) {
        return FAIL(why, "only \"render\" takes several --view, and at most %d", MOST_VIEWS);
    }
    if (chosen->command == COMMAND_VIEW) {
        return true;
    }
    if (chosen->file_count == 0 && !chosen->batch.files_from) {
        return FAIL(why, "\"%s\" needs a model file", name);
    }
    if (chosen->command == COMMAND_RENDER) {
        return check_render_call(chosen, why);
    }
    return chosen->file_count == 1 || chosen->loading.together ||
           FAIL(why, "\"%s\" takes one file, not %d, unless --together makes one scene of them",
                name, chosen->file_count);
}

exit_status refuse_call(const failure *why) {
    report(NULL, "%s (see pivotry --help)", why->message);
    return EXIT_BAD_CALL;
}

// A stored camera says where to look from, as --up and --view do.
static void expand_auto(options *chosen) {
    camera_request *camera = &chosen->framing.camera;
    chosen->framing.ignores_outliers = chosen->scene.first_plate = true;
    if (!camera->has_pose) {
        camera->chooses_up = !names_up(camera);
        camera->view = camera->has_view ? camera->view : pvy_xy((double)NAN, (double)NAN);
        camera->has_view = true;
    }
}

// One that only the options file names must not keep the window shut.
static bool load_environment(options *chosen) {
    const char *path = chosen->environment_path;
    failure why = {0};
    chosen->environment = path ? environment_load(path, usable_cores(), &why) : NULL;
    chosen->rendering.look.environment = chosen->environment;
    bool needed = was_given(chosen, "environment");
    if (has_failed(&why)) {
        report(path, "%s%s", needed ? "" : "warning: ", why.message);
    }
    return !has_failed(&why) || !needed;
}

exit_status complete_options(options *chosen) {
    failure why = {0};
    const char *source = chosen->camera_source;
    camera_request *camera = &chosen->framing.camera;
    if (chosen->command != COMMAND_VIEW) {
        chosen->loading.textures =
            chosen->command == COMMAND_RENDER ? TEXTURES_DEFERRED : TEXTURES_DROPPED;
    }
    chosen->loading.keyframes = chosen->loading.variants = chosen->command == COMMAND_VIEW;
    if (source && !read_camera(source, camera, &why)) {
        report(is_inline_camera(source) ? "--camera" : source, "%s", why.message);
        return is_inline_camera(source) ? EXIT_BAD_CALL : EXIT_BAD_FILE;
    }
    if (!load_environment(chosen)) {
        return EXIT_BAD_FILE;
    }
    if (chosen->automatic) {
        expand_auto(chosen);
    }
    chosen->scene.ignores_outliers = chosen->framing.ignores_outliers;
    if (camera->width == 0) {
        bool window = chosen->command == COMMAND_VIEW;
        request_size(camera, window ? WINDOW_WIDTH : 512, window ? WINDOW_HEIGHT : 512);
    }
    bool may_fit = !source || chosen->command == COMMAND_VIEW;
    if (!may_fit && (was_given(chosen, "fit") || was_given(chosen, "align"))) {
        report(NULL, "warning: --%s has no effect, since --camera makes no fit",
               was_given(chosen, "fit") ? "fit" : "align");
    }
    // Only insets can use up a picture. Those of the options file must not keep the window shut.
    return !may_fit || !was_given(chosen, "inset") ||
                   check_room_to_fit(&chosen->framing.fit_options, camera->width, camera->height,
                                     &why)
               ? EXIT_DONE
               : refuse_call(&why);
}

bool read_options(int count, char **arguments, options *chosen, exit_status *status) {
    *chosen =
        (options){.command = COMMAND_VIEW,
                  .loading = {.threads = usable_cores()},
                  .pictures = {.series = {.elevations = {-90, 90}}, .outputs = 1 << OUTPUT_COLOR},
                  .framing = {.fit_options = pvy_default_fit_options()}};
    failure why = {0};
    bool parsed = parse_command_line(count, arguments, chosen, &why);
    if (chosen->help) {
        print_help(chosen->command_named ? chosen->command : 0);
    } else if (chosen->version) {
        printf("pivotry %s\n", pvy_version());
    } else {
        *status = parsed && check_call(chosen, &why) ? EXIT_DONE : refuse_call(&why);
        return *status == EXIT_DONE;
    }
    *status = finish_output();
    return false;
}

bool list_named_inputs(const options *chosen, file_set *inputs) {
    const char *list = chosen->batch.files_from;
    bool listed = file_set_add_path(inputs, chosen->environment_path) &&
                  file_set_add_path(inputs, list && strcmp(list, "-") == 0 ? "/dev/stdin" : list);
    for (int i = 0; listed && i < chosen->file_count; i++) {
        listed = file_set_add_path(inputs, chosen->files[i]);
    }
    return listed;
}

void options_free(options *chosen) {
    environment_free(chosen->environment);
    text_list_free(&chosen->scene_files);
    text_list_free(&chosen->file_values);
    free(chosen->scene.only.items);
    free(chosen->scene.hide.items);
    free(chosen->scene.focus.items);
}

exit_status finish_output(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return EXIT_DONE;
    }
    report("standard output", "cannot write: %s", strerror(errno));
    return EXIT_BAD_FILE;
}
