// The command line, which both programs take.
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "base/color.h"
#include "base/failure.h"
#include "formats/load.h"
#include "image/picture.h"
#include "pivotry/controller_options.h"
#include "render/render.h"
#include "scene/series.h"

typedef enum exit_status { EXIT_DONE = 0, EXIT_BAD_FILE = 1, EXIT_BAD_CALL = 2 } exit_status;

enum { WINDOW_WIDTH = 1280, WINDOW_HEIGHT = 800 }; // Unless --size is given.

// Bits, so that an option can name all the commands that take it.
typedef enum command {
    COMMAND_VIEW = 1,
    COMMAND_RENDER = 2,
    COMMAND_FIT = 4,
    COMMAND_INFO = 8
} command;

// What `render` makes of each model.
typedef struct picture_request {
    bool has_format;
    picture_format format;
    series_settings series;
    double seconds;   // Of an animated picture, or 0 for not said.
    unsigned outputs; // A bit for each output_kind.
    bool colmap;
    bool embedded_picture;
} picture_request;

// How `render` goes through its files. Zero means "not said" throughout.
typedef struct batch_request {
    const char *files_from, *report;
    bool null_separated, skip_existing;
    int jobs;
    int shard, shard_count; // The first from 1.
    double timeout;         // Seconds.
} batch_request;

typedef struct options {
    command command;
    bool command_named;
    bool help, version;
    bool automatic; // complete_options expands it.
    uint64_t given; // A bit for each entry of the option table that the command line gave.
    char **files;
    int file_count;
    text_list scene_files; // With --together: every model that the inputs name.
    text_list file_values; // The values from the window's options file, which fields point into.
    const char *output;
    bool json;
    bool parts, check;
    load_settings loading;
    scene_settings scene;
    framing_settings framing;
    const char *camera_source; // A path, or the JSON itself.
    render_settings rendering; // Its `threads` are not set: `loading` has them.
    const char *environment_path;
    struct environment *environment; // From that path. `rendering` borrows it.
    bool full_detail;
    const char *save_camera;
    pvy_preset controls;
    pvy_orbit_style orbit_style;
    bool threads_given;

    picture_request pictures;
    batch_request batch;
} options;

// Reads the command line, rearranging it, and answers --help and --version. True if there is work
// to do. Otherwise all has been said, and `status` is what to exit with. The options must be
// freed either way.
bool read_options(int count, char **arguments, options *chosen, exit_status *status);

// Takes what the command line left unsaid from the camera file, and then from the defaults, and
// reads the environment. It is a step of its own because that file may be a pipe, which only one
// program can read.
exit_status complete_options(options *chosen);

// Adds the files that the options name as inputs, but for the camera file. False if memory ran out.
bool list_named_inputs(const options *chosen, file_set *inputs);

void options_free(options *chosen);

// Reports a wrong call, and returns its status.
exit_status refuse_call(const failure *why);

// Reports a failure to write standard output, such as a full disk.
exit_status finish_output(void);

#endif
