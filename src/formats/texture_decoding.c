#include "formats/texture_decoding.h"

#include "base/workers.h"

#include <stdlib.h>

// What all the images may keep. No real texture packs as tightly as the second figure allows.
enum { FREE_TEXELS = 1 << 27, TEXELS_A_BYTE = 64 };

enum { MOST_SCRATCH_TEXELS = 1 << 28 }; // On all threads together.
enum { FEWEST_TEXELS = 256 };           // An image is not halved below this.

typedef struct decoding {
    bitmap *images;
    const double *footprints;
    const read_progress *progress;
    failure *causes;
} decoding;

static bool is_wanted(const decoding *job, size_t image) {
    return !job->footprints || job->footprints[image] < HUGE_VAL;
}

static void decode_one(void *context, size_t task, int worker) {
    (void)worker;
    decoding *job = context;
    if (is_wanted(job, task) && !has_failed(&job->causes[task])) {
        image_decode(&job->images[task], job->progress, &job->causes[task]);
    }
}

// Halves each image while it has over `most` texels, or a pixel would still cover a whole one.
// Returns the texels that are left.
static size_t choose_halvings(const decoding *job, size_t count, size_t most) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        bitmap *image = &job->images[i];
        double needed = job->footprints ? fmax(1 / job->footprints[i], FEWEST_TEXELS) : HUGE_VAL;
        while (image_kept_texels(image) > most || (double)image_kept_texels(image) / 4 >= needed) {
            image->halvings++;
        }
        total += is_wanted(job, i) ? image_kept_texels(image) : 0;
    }
    return total;
}

static void plan_sizes(struct asset *asset, const decoding *job) {
    size_t budget = FREE_TEXELS;
    for (size_t i = 0; i < asset->images.count; i++) {
        budget += TEXELS_A_BYTE * job->images[i].encoded_size;
    }
    for (size_t most = MOST_TEXELS; choose_halvings(job, asset->images.count, most) > budget;
         most /= 2) {
        asset_warn(asset,
                   "the largest textures are drawn smaller, to keep to the limit of %d "
                   "pixels plus %d for each byte",
                   FREE_TEXELS, TEXELS_A_BYTE);
    }
}

// A picture that cannot be decoded a row at a time costs its full size, however little of it is
// kept.
static void refuse_costly_images(const decoding *job, size_t count) {
    size_t budget = MOST_SCRATCH_TEXELS;
    for (size_t i = 0; i < count; i++) {
        size_t scratch = is_wanted(job, i) ? image_scratch_texels(&job->images[i]) : 0;
        budget += TEXELS_A_BYTE * job->images[i].encoded_size;
        if (scratch > budget) {
            record_failure(
                &job->causes[i],
                "would pass the limit of %d pixels plus %d for each byte, for all but plain PNG",
                MOST_SCRATCH_TEXELS, TEXELS_A_BYTE);
        }
        budget -= scratch > budget ? 0 : scratch;
    }
}

static int affordable_threads(const decoding *job, size_t count, int threads) {
    for (size_t i = 0; i < count; i++) {
        size_t scratch = is_wanted(job, i) ? image_scratch_texels(&job->images[i]) : 0;
        while (threads > 1 && scratch * (size_t)threads > MOST_SCRATCH_TEXELS) {
            threads--;
        }
    }
    return threads;
}

static void note_image_uses(struct asset *asset, const struct material *material) {
    for (texture_slot slot = 0; material->texture_bits >> slot; slot++) {
        if (has_texture(material, slot)) {
            asset->images.items[asset_image_in(asset, material, slot)].cutout &=
                slot == BASE_TEXTURE &&
                (material->alpha != ALPHA_OPAQUE || material->base_blend == BLEND_DECAL);
        }
    }
}

// An image is a cutout if all that is drawn with it takes its alpha for coverage.
static void find_cutouts(struct asset *asset) {
    for (size_t i = 0; i < asset->images.count; i++) {
        asset->images.items[i].cutout = true;
    }
    for (size_t i = 0; i < asset->meshes.count; i++) {
        const struct mesh *mesh = &asset->meshes.items[i];
        for (size_t j = 0; j < mesh->submeshes.count; j++) {
            note_image_uses(asset, &asset->materials.items[mesh->submeshes.items[j].material]);
        }
    }
    for (size_t i = 0; i < asset->variant_mappings.count; i++) {
        note_image_uses(asset, &asset->materials.items[asset->variant_mappings.items[i].material]);
    }
}

bool asset_decode_images(struct asset *asset, const double *footprints, int threads,
                         const read_progress *progress, failure *why) {
    size_t count = asset->images.count;
    decoding job = {asset->images.items, footprints, progress, calloc(count + 1, sizeof(failure))};
    if (!job.causes) {
        return out_of_memory(why);
    }
    find_cutouts(asset);
    plan_sizes(asset, &job);
    refuse_costly_images(&job, count);
    run_tasks(affordable_threads(&job, count, threads), count, decode_one, &job);
    for (size_t i = 0; i < count; i++) {
        if (has_failed(&job.causes[i])) {
            asset_warn(asset, "texture %s: %s", job.images[i].name, job.causes[i].message);
        }
    }
    free(job.causes);
    return may_go_on(progress, why);
}

// On average a normal map points straight out, which is light blue. A height map is grey.
static bool is_usable(const struct asset *asset, const texture *map) {
    const bitmap *image = &asset->images.items[map->image];
    if (image->level_count == 0 || !map->may_be_height) {
        return image->level_count > 0;
    }
    rgba8 mean = image->levels[image->level_count - 1].pixels[0];
    return mean.b > mean.r + 40 && mean.b > mean.g + 40;
}

void asset_drop_unusable_textures(struct asset *asset) {
    for (size_t i = 0; i < asset->materials.count; i++) {
        struct material *material = &asset->materials.items[i];
        for (texture_slot slot = 0; material->texture_bits >> slot; slot++) {
            if (has_texture(material, slot) &&
                !is_usable(asset, &asset->textures.items[material->textures[slot]])) {
                const bitmap *image = &asset->images.items[asset_image_in(asset, material, slot)];
                if (image->level_count > 0) {
                    asset_warn(asset, "texture %s: is a height map, which is not drawn",
                               image->name);
                }
                material->texture_bits &= ~(1 << slot);
            }
        }
    }
}
