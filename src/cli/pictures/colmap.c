// The format is specified at https://colmap.github.io/format.html.
#include "cli/pictures/colmap.h"

#include "pivotry/interchange.h"

#include <stdio.h>
#include <stdlib.h>

// As many as Gaussian splatting usually starts from.
enum { MOST_POINTS = 100000 };

bool sample_points(seen_points *points, const render_buffers *buffers, const pvy_camera *camera,
                   int frame, int frame_count) {
    const float *depths = buffers->planes[OUTPUT_DEPTH];
    const rgba8 *colors = buffers->planes[OUTPUT_COLOR];
    int count = buffers->width * buffers->height;
    int covered = 0;
    for (int i = 0; i < count; i++) {
        covered += depths[i] > 0;
    }
    int wanted = MOST_POINTS / frame_count;
    int step = (covered + wanted - 1) / wanted;
    bool added = true;
    for (int i = 0, passed = 0; added && i < count; i++) {
        if (depths[i] > 0 && passed++ % step == step / 2) {
            int row = i / buffers->width;
            pvy_vec2 pixel = {i % buffers->width + 0.5, row + 0.5};
            seen_point point = {pvy_unproject(camera, pixel, (double)depths[i]), pixel, colors[i],
                                frame};
            added = ARRAY_PUSH(*points, point);
        }
    }
    return added;
}

// COLMAP's pixel centres are at halves, and OpenCV's at whole numbers.
static void write_cameras(FILE *stream, const pvy_camera *camera) {
    pvy_opencv_camera lens = {0};
    pvy_to_opencv(camera, &lens);
    const double *k = lens.intrinsics;
    fprintf(stream, "1 PINHOLE %.0f %.0f %.17g %.17g %.17g %.17g\n", lens.width, lens.height, k[0],
            k[4], k[2] + 0.5, k[5] + 0.5);
}

// From the world to a camera whose axes are right, down and forward.
static void write_pose(FILE *stream, const pvy_camera *camera) {
    pvy_quat turn = pvy_quat_multiply((pvy_quat){.x = 1}, pvy_quat_inverse(camera->orientation));
    pvy_vec3 shift = pvy_rotate(turn, pvy_scale(camera->eye, -1));
    fprintf(stream, "%.17g %.17g %.17g %.17g %.17g %.17g %.17g", turn.w, turn.x, turn.y, turn.z,
            shift.x, shift.y, shift.z);
}

// An image's second line lists its points, and is there even if it is empty.
static void write_images(FILE *stream, destination place, const pvy_camera *cameras,
                         const seen_points *points) {
    char name[PATH_MAX];
    size_t next = 0;
    for (int frame = 0; frame < camera_count(place.series); frame++) {
        name_plane(place, "", frame, OUTPUT_COLOR, name);
        fprintf(stream, "%d ", frame + 1);
        write_pose(stream, &cameras[frame]);
        fprintf(stream, " 1 %s\n", name);
        for (size_t first = next; next < points->count && points->items[next].frame == frame;
             next++) {
            pvy_vec2 pixel = points->items[next].pixel;
            fprintf(stream, "%s%g %g %zu", next > first ? " " : "", pixel.x, pixel.y, next + 1);
        }
        fputc('\n', stream);
    }
}

// Each has no error, and a track of the one image that it came from.
static void write_points(FILE *stream, const seen_points *points) {
    for (size_t i = 0, first = 0; i < points->count; i++) {
        const seen_point *point = &points->items[i];
        first = point->frame == points->items[first].frame ? first : i;
        fprintf(stream, "%zu %.17g %.17g %.17g %d %d %d 0 %d %zu\n", i + 1, point->position.x,
                point->position.y, point->position.z, point->color.r, point->color.g,
                point->color.b, point->frame + 1, i - first);
    }
}

static bool add_model_file(output_set *outputs, destination place, const char *path,
                           series_file file, const pvy_camera *cameras, const seen_points *points,
                           failure *why) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) {
        return out_of_memory(why);
    }
    if (file == COLMAP_CAMERAS) {
        write_cameras(stream, cameras);
    } else if (file == COLMAP_IMAGES) {
        write_images(stream, place, cameras, points);
    } else {
        write_points(stream, points);
    }
    bool whole = !ferror(stream);
    whole &= fclose(stream) == 0;
    bool written = whole && text ? outputs_add(outputs, path, text, size, why) : out_of_memory(why);
    free(text);
    return written;
}

bool add_colmap_model(output_set *outputs, destination place, const char *output,
                      const pvy_camera *cameras, const seen_points *points, failure *why) {
    char path[PATH_MAX];
    bool written = true;
    for (series_file file = COLMAP_CAMERAS; written && file <= COLMAP_POINTS; file++) {
        written = name_series_file(output, file, path)
                      ? add_model_file(outputs, place, path, file, cameras, points, why)
                      : FAIL(why, "the path is too long");
    }
    return written;
}
