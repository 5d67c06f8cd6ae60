#include "api/calls.h"

#include "base/unicode.h"
#include "base/workers.h"
#include "scene/framing.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

pvy_cancel_token *pvy_create_cancel_token(void) {
    return calloc(1, sizeof(pvy_cancel_token));
}

void pvy_cancel(pvy_cancel_token *token) {
    if (token) {
        token->progress.cancelled = true;
    }
}

void pvy_free_cancel_token(pvy_cancel_token *token) {
    free(token);
}

bool pass_on(const failure *why, pvy_error_kind kind, const char *subject, pvy_error *error) {
    if (error) {
        error->kind = cause_is(why, OUT_OF_MEMORY) ? PVY_ERROR_MEMORY : kind;
        error->kind = cause_is(why, CANCELLED) ? PVY_ERROR_CANCELLED : error->kind;
        snprintf(error->message, sizeof error->message, "%.500s%s%s", subject ? subject : "",
                 subject ? ": " : "", why->message);
        make_printable(error->message);
    }
    return false;
}

void refuse_argument(pvy_error *error, const char *format, ...) {
    failure why;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why.message, sizeof why.message, format, arguments);
    va_end(arguments);
    pass_on(&why, PVY_ERROR_ARGUMENT, NULL, error);
}

bool take_threads_option(int given, int *threads, pvy_error *error) {
    *threads = given == 0 ? usable_cores() : (int)fmin(given, MOST_WORKERS);
    return given >= 0 || REFUSE(error, "threads must be 0 or more");
}

bool take_color_option(const uint8_t given[4], const char *name, rgba8 *color, pvy_error *error) {
    *color = (rgba8){given[0], given[1], given[2], given[3]};
    return !is_color(*color) || color->a == UINT8_MAX ||
           REFUSE(error, "%s must be opaque, or all zero", name);
}

bool check_picture_camera(const pvy_camera *camera, pvy_error *error) {
    return (pvy_check_camera(camera) == PVY_OK ||
            REFUSE(error, "the camera is null or not valid")) &&
           (request_size(&(camera_request){0}, camera->width, camera->height) ||
            REFUSE(error, "the size must be whole pixels from 1 to 16384, not %g by %g",
                   camera->width, camera->height));
}
