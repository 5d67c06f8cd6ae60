#include "viewer/detail.h"

#include "pivotry/frustum.h"
#include "render/sampling.h"

#include <stdlib.h>

enum { RAY_COUNT = 96, MOST_POINTS_NEEDED = 400, LEAST_CONTRAST = 12 /* in sRGB bytes */ };

// As fractions of the picture. Detail in the border is ignored, unless it is near the pointer.
static const double border = 0.2, pointer_reach = 0.05;
// Normals 3 degrees apart show as a crease, or 15 degrees apart with smooth shading.
static const double flat_cosine = 0.9986, smooth_cosine = 0.966;

// The region of the picture that is searched.
typedef struct detail_search {
    const picker *finder;
    const pvy_camera *camera;
    pvy_vec2 pointer, low, high; // Pixels.
    const look_settings *settings;
} detail_search;

// A spiral from the region's edges in to two pixels from the pointer.
static pvy_vec2 ray_pixel(const detail_search *search, int ray) {
    double widest = hypot(search->high.x - search->low.x, search->high.y - search->low.y);
    double radius = widest * pow(2 / widest, pow((double)ray / RAY_COUNT, 2));
    double x = search->pointer.x + radius * cos(2.4 * ray);
    double y = search->pointer.y + radius * sin(2.4 * ray);
    return pvy_xy(fmin(fmax(x, search->low.x), search->high.x),
                  fmin(fmax(y, search->low.y), search->high.y));
}

// What a ray finds.
typedef struct ray_sample {
    pick_hit hit;
    pvy_vec3 point, normal;
    rgba8 color;
} ray_sample;

static linear_color texel_or_white(const draw_list *list, const struct material *material,
                                   texture_slot slot, const footprint *lookup) {
    return has_texture(material, slot)
               ? sample_texture(list->images, &list->textures[material->textures[slot]], lookup)
               : (linear_color){1, 1, 1, 1};
}

// The varying components of a surface's colour: vertex colours, and base and emissive textures.
static rgba8 color_at(const draw_list *list, const pick_hit *hit, const double barycentrics[3]) {
    const struct mesh *mesh = hit->mesh;
    linear_color color = {0, 0, 0, 0};
    footprint lookup = {0};
    for (size_t i = 0; i < 3; i++) {
        size_t index = mesh_index(mesh, COLOR, hit->primitive.first_corner + i);
        color += (float)barycentrics[i] *
                 decode_color(index < mesh->colors.count ? mesh->colors.items[index] : PLAIN_COLOR);
        index = mesh_index(mesh, UV, hit->primitive.first_corner + i);
        float2 uv = index < mesh->uvs.count ? mesh->uvs.items[index] : (float2){0, 0};
        lookup.uv.x += (float)barycentrics[i] * uv.x;
        lookup.uv.y += (float)barycentrics[i] * uv.y;
    }
    const struct material *surface = &list->materials[hit->primitive.material];
    linear_color base = texel_or_white(list, surface, BASE_TEXTURE, &lookup);
    linear_color emission = texel_or_white(list, surface, EMISSION_TEXTURE, &lookup);
    return encode_color(color * base * base[3] / 2 + surface->factors.emission * emission / 2);
}

// A single point of a cloud does not count as detail, so hitting one counts as a miss.
static bool cast(const detail_search *search, pvy_vec2 pixel, ray_sample *sample) {
    pick_hit *hit = &sample->hit;
    double point_size =
        (double)point_size_for(search->finder->list, search->camera, search->settings);
    if (!pick(search->finder, search->camera, pixel, point_size, hit) ||
        hit->primitive.kind == POINTS) {
        return false;
    }
    if (hit->primitive.kind == TRIANGLES) {
        sample->point = pvy_unproject(search->camera, pixel, hit->depth);
        sample->normal = pvy_unit(hit_normal(hit));
        double barycentrics[3];
        hit_barycentrics(hit, sample->point, barycentrics);
        sample->color = color_at(search->finder->list, hit, barycentrics);
    }
    return true;
}

static bool look_alike(const detail_search *search, const ray_sample *one,
                       const ray_sample *other) {
    struct submesh primitives[2] = {one->hit.primitive, other->hit.primitive};
    if (primitives[0].kind == LINES || primitives[1].kind == LINES ||
        primitives[0].material != primitives[1].material ||
        (search->settings->edges && primitives[0].first_corner != primitives[1].first_corner)) {
        return false;
    }
    double view_height = pvy_pixel_size(search->camera, one->hit.depth) * search->camera->height;
    int contrast = abs(one->color.r - other->color.r) + abs(one->color.g - other->color.g) +
                   abs(one->color.b - other->color.b);
    double least_cosine = one->hit.mesh->normals.count > 0 ? smooth_cosine : flat_cosine;
    return fabs(pvy_dot(one->normal, other->normal)) > least_cosine && contrast < LEAST_CONTRAST &&
           fabs(pvy_dot(one->normal, pvy_subtract(other->point, one->point))) < 0.05 * view_height;
}

typedef enum ray_verdict { ALL_MISS, ONE_FACE, VARIED } ray_verdict;

static ray_verdict cast_rays(const detail_search *search) {
    ray_sample first;
    bool first_hit = cast(search, search->pointer, &first);
    size_t work = first.hit.work;
    for (int ray = 0; ray < RAY_COUNT; ray++) {
        ray_sample sample;
        if (work > PICK_BUDGET || cast(search, ray_pixel(search, ray), &sample) != first_hit ||
            (first_hit && !look_alike(search, &first, &sample))) {
            return VARIED;
        }
        work += sample.hit.work;
    }
    return first_hit ? ONE_FACE : ALL_MISS;
}

// Catches the points, lines and small features that the rays miss.
static bool shows_vertices(const detail_search *search) {
    size_t enough = search->finder->list->counts[POINTS] / 100;
    enough = enough < 1 ? 1 : enough;
    enough = enough < MOST_POINTS_NEEDED ? enough : MOST_POINTS_NEEDED;
    const pvy_lens *lens = &search->camera->lens;
    pvy_camera region = *search->camera;
    pvy_vec2 pixel = {(lens->right - lens->left) / region.width,
                      (lens->top - lens->bottom) / region.height};
    region.lens.left = lens->left + search->low.x * pixel.x;
    region.lens.right = lens->left + search->high.x * pixel.x;
    region.lens.top = lens->top - search->low.y * pixel.y;
    region.lens.bottom = lens->top - search->high.y * pixel.y;
    pvy_frustum frustum = pvy_camera_frustum(&region);
    return count_vertices_inside(search->finder, &frustum, enough) >= enough;
}

bool shows_detail(const picker *finder, const pvy_camera *camera, pvy_vec2 pixel,
                  const look_settings *settings) {
    double reach = pointer_reach * camera->height;
    detail_search search = {finder,
                            camera,
                            pixel,
                            {fmin(border * camera->width, pixel.x - reach),
                             fmin(border * camera->height, pixel.y - reach)},
                            {fmax((1 - border) * camera->width, pixel.x + reach),
                             fmax((1 - border) * camera->height, pixel.y + reach)},
                            settings};
    const size_t *counts = finder->list->counts;
    ray_verdict verdict = counts[TRIANGLES] + counts[LINES] > 0 ? cast_rays(&search) : ALL_MISS;
    return verdict == VARIED || (verdict == ALL_MISS && shows_vertices(&search));
}
