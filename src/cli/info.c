#include "app/words.h"
#include "cli/commands.h"
#include "cli/opening.h"
#include "cli/result.h"
#include "formats/json_output.h"
#include "scene/check.h"
#include "scene/names.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// What a part draws, with all below it.
typedef struct part_totals {
    size_t counts[TRIANGLES + 1];
    pvy_box box;
    int depth;
} part_totals;

// Released with free. Null if memory ran out.
static part_totals *total_parts(const struct model *model) {
    const struct part *parts = model->scene.asset.parts.items;
    size_t count = model->scene.asset.parts.count;
    const draw_list *drawn = &model->drawn;
    part_totals *totals = calloc(count, sizeof *totals);
    for (size_t id = 0; totals && id < count; id++) {
        totals[id].box = EMPTY_BOX;
        totals[id].depth = parts[id].parent == NO_INDEX ? 0 : totals[parts[id].parent].depth + 1;
    }
    for (size_t i = 0; totals && i < drawn->instances.count; i++) {
        part_totals *own = &totals[drawn->instances.items[i].part];
        pvy_box box = EMPTY_BOX;
        pvy_bounding_box(&drawn->point_sets[i], 1, &box);
        own->box = box_union(own->box, box);
        mesh_count_primitives(draw_list_mesh(drawn, drawn->instances.items[i].mesh), own->counts);
    }
    for (size_t id = count; totals && id-- > 0;) {
        if (parts[id].parent != NO_INDEX) {
            part_totals *parent = &totals[parts[id].parent];
            parent->box = box_union(parent->box, totals[id].box);
            parent->counts[TRIANGLES] += totals[id].counts[TRIANGLES];
        }
    }
    return totals;
}

static bool is_empty(pvy_box box) {
    return box.min.x > box.max.x;
}

static json_t *describe_box(pvy_box box) {
    return json_pack("{so so}", "min", json_vector(box.min), "max", json_vector(box.max));
}

static json_t *describe_parts(const struct asset *asset, const part_totals *totals) {
    json_t *parts = json_array();
    for (uint32_t id = 0; id < asset->parts.count; id++) {
        uint32_t parent = asset->parts.items[id].parent;
        name_text name;
        // clang-format off
        json_t *part = json_pack("{sI so so sI so}",
            "id", (json_int_t)id,
            "name", json_text(part_name(asset, id, &name)),
            "parent", parent == NO_INDEX ? json_null() : json_integer(parent),
            "triangles", (json_int_t)totals[id].counts[TRIANGLES],
            "bounds", is_empty(totals[id].box) ? json_null() : describe_box(totals[id].box));
        // clang-format on
        if (json_array_append_new(parts, part) != 0) {
            json_decref(parts);
            return NULL;
        }
    }
    return parts;
}

static json_t *describe_animations(const struct asset *asset) {
    json_t *animations = json_array();
    for (size_t i = 0; i < asset->animations.count; i++) {
        name_text name;
        json_array_append_new(animations, json_pack("{so sf}", "name",
                                                    json_text(animation_name(asset, i, &name)),
                                                    "seconds", asset->animations.items[i].seconds));
    }
    return animations;
}

static json_t *describe_variants(const struct asset *asset) {
    json_t *variants = json_array();
    for (size_t i = 0; i < asset->variants.count; i++) {
        name_text name;
        if (!repeats_variant(asset, i)) {
            json_array_append_new(variants, json_text(variant_name(asset, i, &name)));
        }
    }
    return variants;
}

static json_t *describe_check(const mesh_check *check) {
    // clang-format off
    return json_pack("{sb sI sI sI so sI sf so}",
        "watertight", check->watertight,
        "open_edges", (json_int_t)check->open_edges,
        "non_manifold_edges", (json_int_t)check->non_manifold_edges,
        "flipped_triangles", (json_int_t)check->flipped_triangles,
        "inside_out_parts", check->watertight ? json_integer((json_int_t)check->inside_out_parts) : json_null(),
        "shells", (json_int_t)check->shells,
        "area", check->area,
        "volume", check->watertight ? json_real(check->volume) : json_null());
    // clang-format on
}

static json_t *describe_model(const struct asset *asset, const draw_list *drawn) {
    pvy_sphere sphere = {{0, 0, 0}, 0};
    pvy_bounding_sphere(drawn->point_sets, drawn->instances.count, &sphere);
    // clang-format off
    return json_pack("{ss sI sI sI so so s{so sf} ss? ss}",
        "format", asset->format,
        "triangles", (json_int_t)drawn->counts[TRIANGLES],
        "lines", (json_int_t)drawn->counts[LINES],
        "points", (json_int_t)drawn->counts[POINTS],
        "bounds", describe_box(drawn->box),
        "dimensions", json_vector(pvy_subtract(drawn->box.max, drawn->box.min)),
        "sphere", "center", json_vector(sphere.center), "radius", sphere.radius,
        "unit", asset->unit,
        "up", nearest_axis(asset->up)->text);
    // clang-format on
}

// `check` here, and `totals` below, are null unless they are asked for.
static json_t *describe(const struct model *model, const mesh_check *check) {
    json_t *result = describe_model(&model->scene.asset, &model->drawn);
    if (check && json_object_update_new(result, describe_check(check)) != 0) {
        json_decref(result);
        return NULL;
    }
    return result;
}

static exit_status print_json(const struct model *model, const mesh_check *check,
                              const part_totals *totals) {
    const struct asset *asset = &model->scene.asset;
    json_t *result = describe(model, check);
    if (json_object_set_new(result, "animations", describe_animations(asset)) != 0 ||
        json_object_set_new(result, "variants", describe_variants(asset)) != 0 ||
        (totals && json_object_set_new(result, "parts", describe_parts(asset, totals)) != 0)) {
        json_decref(result);
        result = NULL;
    }
    return print_result(result, true);
}

static void print_part_tree(const struct asset *asset, const part_totals *totals) {
    enum { DEEPEST_INDENT = 32 };
    printf("\n%6s %10s  %-32s %s\n", "id", "triangles", "dimensions", "name");
    for (uint32_t id = 0; id < asset->parts.count; id++) {
        pvy_vec3 size = pvy_subtract(totals[id].box.max, totals[id].box.min);
        char dimensions[64] = "not drawn";
        if (!is_empty(totals[id].box)) {
            snprintf(dimensions, sizeof dimensions, "%.5g x %.5g x %.5g", size.x, size.y, size.z);
        }
        name_text name;
        printf("%6" PRIu32 " %10zu  %-32s %*s%s\n", id, totals[id].counts[TRIANGLES], dimensions,
               2 * (int)fmin(totals[id].depth, DEEPEST_INDENT), "", part_name(asset, id, &name));
    }
}

static exit_status print_text(const struct model *model, const mesh_check *check,
                              const part_totals *totals) {
    const struct asset *asset = &model->scene.asset;
    exit_status status = print_result(describe(model, check), false);
    if (status != EXIT_DONE) {
        return status;
    }
    for (size_t i = 0; i < asset->animations.count; i++) {
        name_text name;
        printf("animation %-8zu %s, %.4g s\n", i, animation_name(asset, i, &name),
               asset->animations.items[i].seconds);
    }
    for (size_t i = 0; i < asset->variants.count; i++) {
        name_text name;
        if (!repeats_variant(asset, i)) {
            printf("%-18s %s\n", "variant", variant_name(asset, i, &name));
        }
    }
    if (totals) {
        print_part_tree(asset, totals);
    }
    return finish_output();
}

exit_status run_info(const options *chosen) {
    struct model model;
    if (!open_and_report(chosen, &model)) {
        return EXIT_BAD_FILE;
    }
    part_totals *totals = chosen->parts ? total_parts(&model) : NULL;
    exit_status status = EXIT_BAD_FILE;
    mesh_check check = {0};
    failure why = {0};
    if ((!chosen->parts || totals || out_of_memory(&why)) &&
        (!chosen->check || check_draw_list(&model.drawn, &check, &why))) {
        status =
            (chosen->json ? print_json : print_text)(&model, chosen->check ? &check : NULL, totals);
    } else {
        report(NULL, "%s", why.message);
    }
    mesh_check_free(&check);
    free(totals);
    model_free(&model);
    return status;
}
