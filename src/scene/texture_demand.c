#include "scene/texture_demand.h"

#include <stdlib.h>

enum { DENSITY_BINS = 128 }; // Powers of two, with 1 in the middle.

double least_pixel_area(const pvy_camera *cameras, size_t count) {
    double least = HUGE_VAL;
    for (const pvy_camera *camera = cameras; camera < cameras + count; camera++) {
        const pvy_lens *lens = &camera->lens;
        double depth = lens->projection == PVY_PERSPECTIVE ? lens->near_plane : 1;
        least = fmin(least, fabs((lens->right - lens->left) * (lens->top - lens->bottom)) * depth *
                                depth / (camera->width * camera->height));
    }
    return least;
}

// Zero for a corner that has none.
static pvy_vec2 corner_uv(const struct mesh *mesh, bool second_set, size_t corner) {
    size_t index = mesh_index(mesh, second_set ? POSITION : UV, corner);
    size_t count = second_set ? mesh->second_uvs.count : mesh->uvs.count;
    const float2 *uvs = second_set ? mesh->second_uvs.items : mesh->uvs.items;
    return index < count ? pvy_xy((double)uvs[index].x, (double)uvs[index].y) : pvy_xy(0, 0);
}

static double triangle_area(const struct mesh *mesh, size_t corner) {
    pvy_vec3 first = mesh_position(mesh, corner);
    return pvy_length(pvy_cross(pvy_subtract(mesh_position(mesh, corner + 1), first),
                                pvy_subtract(mesh_position(mesh, corner + 2), first))) /
           2;
}

static double uv_area(const struct mesh *mesh, bool second_set, size_t corner) {
    pvy_vec2 a = corner_uv(mesh, second_set, corner);
    pvy_vec2 b = corner_uv(mesh, second_set, corner + 1);
    pvy_vec2 c = corner_uv(mesh, second_set, corner + 2);
    return fabs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
}

// The least area in texture coordinates that a pixel covers. Most meshes have a few slivers with no
// such area, so triangles that are together under a pixel and a thousandth of the whole do not
// count.
static double least_uv_area(const struct mesh *mesh, const struct submesh *submesh, bool second_set,
                            double pixel_area) {
    double areas[DENSITY_BINS] = {0};
    double total = 0;
    for (size_t i = 0; submesh->kind == TRIANGLES && i < submesh->count; i++) {
        size_t corner = submesh->first_corner + 3 * i;
        double area = triangle_area(mesh, corner);
        double bin = logb(uv_area(mesh, second_set, corner) / area) + DENSITY_BINS / 2.0;
        areas[bin > 0 ? (int)fmin(bin, DENSITY_BINS - 1) : 0] += area;
        total += area;
    }
    double negligible = fmin(pixel_area, total / 1000);
    int bin = 0;
    for (; bin < DENSITY_BINS - 1 && areas[bin] < negligible; bin++) {
        negligible -= areas[bin];
    }
    return bin == 0 ? 0 : ldexp(pixel_area, bin - DENSITY_BINS / 2);
}

static void note_submesh(const draw_list *list, const struct mesh *mesh,
                         const struct submesh *submesh, double pixel_area, double *footprints) {
    const struct material *material = &list->materials[submesh->material];
    double uv_areas[2] = {-1, -1};
    for (texture_slot slot = 0; material->texture_bits >> slot; slot++) {
        if (!has_texture(material, slot)) {
            continue;
        }
        const texture *map = &list->textures[material->textures[slot]];
        double *area = &uv_areas[map->second_uvs];
        *area = *area < 0 ? least_uv_area(mesh, submesh, map->second_uvs, pixel_area) : *area;
        const float2 *axes = map->transform;
        double covered = *area * fabs((double)(axes[0].x * axes[1].y - axes[0].y * axes[1].x));
        footprints[map->image] = fmin(footprints[map->image], isfinite(covered) ? covered : 0);
    }
}

// No area grows by more than this.
static double greatest_area_scale(const pvy_mat4 *transform) {
    double scale = mean_scale(transform);
    return scale * scale * (keeps_shapes(transform) ? 1 : 1.5);
}

double *find_pixel_footprints(const draw_list *list, double pixel_area) {
    double *scales = calloc(draw_list_mesh_count(list) + 1, sizeof *scales);
    double *footprints = scales ? calloc(list->image_count + 1, sizeof *footprints) : NULL;
    for (size_t i = 0; footprints && i < list->image_count; i++) {
        footprints[i] = HUGE_VAL;
    }
    for (size_t i = 0; footprints && i < list->instances.count; i++) {
        const instance *placed = &list->instances.items[i];
        scales[placed->uncut_mesh] =
            fmax(scales[placed->uncut_mesh], greatest_area_scale(&placed->transform));
    }
    for (size_t i = 0; footprints && i < draw_list_mesh_count(list); i++) {
        const struct mesh *mesh = draw_list_mesh(list, i);
        for (size_t j = 0; scales[i] > 0 && j < mesh->submeshes.count; j++) {
            note_submesh(list, mesh, &mesh->submeshes.items[j], pixel_area / scales[i], footprints);
        }
    }
    free(scales);
    return footprints;
}
