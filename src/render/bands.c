#include "render/bands.h"

#include "base/workers.h"
#include "render/bins.h"
#include "render/centers.h"
#include "render/layers.h"

#include <stdlib.h>

// What one worker keeps from band to band.
typedef struct workspace {
    pixel_samples *samples;
    depth_key *centers;
    float *cells;
    blend_layer *blend_layers;
    surface_cache *surfaces;
    linear_color *sums;
    int *drawn;
    ARRAY(layer) layers; // The band's transparent triangles.
    bool out_of_memory;
} workspace;

typedef struct render_job {
    const frame *view;
    bins sorted;
    rgba8 background;
    const frame_target *target;
    workspace spaces[MOST_WORKERS];
} render_job;

const kernels *choose_kernels(bool portable) {
#ifdef __x86_64__
    if (!portable && __builtin_cpu_supports("avx2")) {
        return &kernels_avx2;
    }
#endif
    (void)portable;
    return &kernels_portable;
}

static size_t pixels_in_band(const frame *view) {
    return (size_t)view->width * (size_t)(BAND_HEIGHT + 2 * view->overlap);
}

static bool set_up_samples(workspace *space, size_t count) {
    space->sums = malloc(count * sizeof *space->sums);
    space->drawn = malloc(count * sizeof *space->drawn);
    space->samples = aligned_alloc(_Alignof(pixel_samples), count * sizeof *space->samples);
    if (!space->samples || !space->sums || !space->drawn) {
        return false;
    }
    memset(space->samples, 0, count * sizeof *space->samples);
    return true;
}

static bool set_up_workspace(workspace *space, const frame *view, const frame_target *target) {
    size_t count = pixels_in_band(view);
    space->surfaces = calloc(1, sizeof *space->surfaces);
    if (!space->surfaces) {
        return false;
    }
    space->surfaces->view = view;
    space->centers = target->centers ? calloc(count + 8, sizeof *space->centers) : NULL;
    space->cells =
        calloc((size_t)cells_across(view->width) * (BAND_HEIGHT + 2 * MOST_REACH) / CELL_SIDE,
               sizeof *space->cells);
    return space->cells && (!target->centers || space->centers) &&
           (!(target->pixels || target->light) || set_up_samples(space, count));
}

static void note_layers(void *context, const batch *work) {
    workspace *space = context;
    const frame *view = space->surfaces->view;
    const draw *drawn = work->drawn;
    if (!space->samples || !is_blended(view->list, drawn->submesh)) {
        return;
    }
    if (!ARRAY_RESERVE(space->layers, work->count)) {
        space->out_of_memory = true;
        return;
    }
    double submesh_z = layer_submesh_z(&work->place.to_view, drawn->mesh, drawn->submesh);
    for (size_t i = 0; i < work->count; i++) {
        double z = layer_z(&work->place.to_view, drawn->mesh, drawn->submesh,
                           work->ids[i] - drawn->first_id);
        space->layers.items[space->layers.count++] =
            (layer){submesh_z, z, (uint32_t)(drawn - view->draws.items), work->ids[i]};
    }
}

static bool blend_sorted_triangles(const render_job *job, workspace *space, band *rows) {
    batch sorted;
    batch *work = &sorted;
    batch_begin(work);
    space->blend_layers = space->blend_layers
                              ? space->blend_layers
                              : calloc(pixels_in_band(job->view), sizeof(blend_layer));
    rows->blend_layers = space->blend_layers;
    const layer *next = space->layers.items;
    const layer *end = next + space->layers.count;
    sort_layers(space->layers.items, space->layers.count);
    while (rows->blend_layers && next < end && !is_cancelled(job->sorted.progress)) {
        uint32_t submesh = next->submesh;
        work->drawn = &job->view->draws.items[submesh];
        for (work->count = 0; work->count < BATCH_SIZE && next < end && next->submesh == submesh;
             next++) {
            work->ids[work->count++] = next->id;
        }
        job->sorted.code->project_batch(job->view, work);
        job->sorted.code->blend_batch(rows, work);
    }
    space->layers.count = 0;
    return rows->blend_layers != NULL;
}

static int row_within(const frame *view, int row) {
    row = row > 0 ? row : 0;
    return row < view->height ? row : view->height;
}

static void render_band(void *context, size_t task, int worker) {
    render_job *job = context;
    workspace *space = &job->spaces[worker];
    space->out_of_memory = space->out_of_memory ||
                           (!space->surfaces && !set_up_workspace(space, job->view, job->target));
    if (space->out_of_memory || is_cancelled(job->sorted.progress)) {
        return;
    }
    int first = (int)task * BAND_HEIGHT;
    int end = row_within(job->view, first + BAND_HEIGHT);
    band rows = {.view = job->view,
                 .top = row_within(job->view, first - job->view->overlap),
                 .bottom = row_within(job->view, end + job->view->overlap),
                 .pixels = space->samples,
                 .centers = space->centers,
                 .cells = space->cells,
                 .needs_surfaces = job->view->style.outlines || job->view->style.eye_dome ||
                                   job->target->occlusion,
                 .surfaces = space->surfaces,
                 .sums = space->sums,
                 .drawn = space->drawn};
    job->sorted.code->draw_band(&job->sorted, &rows, (int)task, note_layers, space);
    space->out_of_memory |= space->layers.count > 0 && !blend_sorted_triangles(job, space, &rows);
    if (rows.pixels) {
        job->sorted.code->shade_band(&job->sorted, &rows);
        job->sorted.code->resolve_band(&rows, first, end, job->background, job->target);
    }
    if (rows.centers) {
        resolve_centers(&rows, job->sorted.code, first, end, job->target->centers);
    }
}

static bool render_bands(render_job *job, int threads) {
    run_tasks(threads, (size_t)(job->view->height + BAND_HEIGHT - 1) / BAND_HEIGHT, render_band,
              job);
    bool complete = true;
    for (workspace *space = job->spaces; space < job->spaces + MOST_WORKERS; space++) {
        complete &= !space->out_of_memory;
        free(space->samples);
        free(space->centers);
        free(space->cells);
        free(space->blend_layers);
        free(space->surfaces);
        free(space->sums);
        free(space->drawn);
        free(space->layers.items);
    }
    return complete;
}

bool draw_bands(const frame *view, const render_settings *options, const frame_target *target) {
    render_job job = {.view = view, .background = options->background, .target = target};
    bool drawn = bins_create(&job.sorted, view, choose_kernels(options->portable), options->threads,
                             options->progress) &&
                 render_bands(&job, options->threads) && !is_cancelled(options->progress);
    bins_free(&job.sorted);
    return drawn;
}
