// The command line, which both programs take.
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "base/color.h"
#include "base/failure.h"
#include "formats/load.h"
#include "image/picture.h"
#include "pivotry/controller_options.h"

typedef enum exit_status { EXIT_DONE = 0, EXIT_BAD_FILE = 1, EXIT_BAD_CALL = 2 } exit_status;

// Bits, so that an option can name all the commands that take it.
typedef enum command {
    COMMAND_VIEW = 1,
    COMMAND_RENDER = 2,
    COMMAND_FIT = 4,
    COMMAND_INFO = 8
} command;

// What the command line and a camera file ask of the camera. Zero means "not said" throughout.
typedef struct camera_request {
    int width, height;
    pvy_vec3 world_up;
    double field_of_view; // Degrees.
    bool orthographic;
    bool has_view;
    pvy_vec2 view; // Azimuth and elevation, in degrees.
    // Only a camera file says these.
    bool has_pose;
    pvy_vec3 eye, target, up;
    double orthographic_height;
    pvy_vec2 lens_shift;
    double pixel_aspect; // A pixel's width over its height.
} camera_request;

enum { MOST_VIEWS = 64, MOST_FRAMES = 100000 };

// What `render` makes of each model.
typedef struct picture_request {
    bool has_format;
    picture_format format;
    pvy_vec2 views[MOST_VIEWS]; // Every --view. More than one make a sheet.
    int view_count;
    int turntable, around; // Frames, or 0.
    double turn_seconds;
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
    char **files;
    int file_count;
    const char *output;
    bool json;
    bool no_external_files;
    camera_request camera;
    const char *camera_source; // A path, or the JSON itself.
    pvy_fit_kind fit;
    pvy_fit_options fit_options;
    rgba8 background; // All zero for transparent.
    rgba8 color;      // For what the file gives none; all zero for the usual one.
    bool edges;
    bool full_detail;
    const char *save_camera;
    pvy_preset controls;
    pvy_orbit_style orbit_style;
    int threads;
    bool threads_given;

    picture_request pictures;
    batch_request batch;
} options;

// Reads the command line, rearranging it, and answers --help and --version. True if there is work
// to do. Otherwise all has been said, and `status` is what to exit with.
bool read_options(int count, char **arguments, options *chosen, exit_status *status);

// Takes what the command line left unsaid from the camera file, and then from the defaults. It is a
// step of its own because that file may be a pipe, which only one program can read.
exit_status complete_options(options *chosen);

// How these options want a model read.
load_settings loading_for(const options *chosen);

// Reports a wrong call, and returns its status.
exit_status refuse_call(const failure *why);

// Reports a failure to write standard output, such as a full disk.
exit_status finish_output(void);

#endif
