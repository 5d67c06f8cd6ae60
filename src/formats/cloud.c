#include "formats/cloud.h"

#include "formats/false_color.h"

#include <ctype.h>
#include <stdlib.h>

// For each field, the surest name comes first.
static const char *const field_names[CLOUD_FIELD_COUNT] = {
    "x points0 easting eastings east e",
    "y points1 northing northings north n",
    "z points2 elevation elev height altitude alt level h",
    "red r rf rgb0",
    "green g gf rgb1",
    "blue b bf rgb2",
    "nx normalx normalsx normals0",
    "ny normaly normalsy normals1",
    "nz normalz normalsz normals2",
    "intensity reflectance reflectivity amplitude i"};

static const char filler_words[] = "m mm cm km um ft in meters metres feet coord coords coordinate "
                                   "coordinates pos position point scalar color colour value";

enum { LONGEST_NAME = 32 };

// The name's letters and digits, less its filler words and a unit in brackets.
static span reduce_name(span name, char reduced[LONGEST_NAME]) {
    size_t length = 0;
    while (!span_is_empty(name) && *name.start != '(' && *name.start != '[') {
        span word = {name.start, name.start};
        while (word.end < name.end && isalnum((unsigned char)*word.end)) {
            word.end++;
        }
        name.start = span_is_empty(word) ? word.end + 1 : word.end;
        if (span_length(word) > LONGEST_NAME - length) {
            return span_of("");
        }
        if (!span_is_empty(word) && !span_among(word, filler_words)) {
            memcpy(reduced + length, word.start, span_length(word));
            length += span_length(word);
        }
    }
    return (span){reduced, reduced + length};
}

cloud_columns no_cloud_columns(void) {
    cloud_columns columns;
    for (cloud_field field = CLOUD_X; field < CLOUD_FIELD_COUNT; field++) {
        columns.of[field] = NO_COLUMN;
    }
    return columns;
}

cloud_columns find_cloud_columns(const span *names, int count) {
    cloud_columns columns = no_cloud_columns();
    int ranks[CLOUD_FIELD_COUNT] = {0};
    for (int column = 0; column < count; column++) {
        char buffer[LONGEST_NAME] = {0};
        span name = reduce_name(names[column], buffer);
        for (cloud_field field = CLOUD_X; field < CLOUD_FIELD_COUNT; field++) {
            int rank = span_place_among(name, field_names[field]);
            if (rank >= 0 && (columns.of[field] == NO_COLUMN || rank < ranks[field])) {
                columns.of[field] = column;
                ranks[field] = rank;
            }
        }
    }
    return columns;
}

static pvy_vec3 three_values(const double *values, cloud_field first) {
    return pvy_xyz(values[first], values[first + 1], values[first + 2]);
}

// Normals and intensities are kept only until it is clear that the colours will be shown.
bool cloud_add(struct cloud *cloud, const double values[CLOUD_FIELD_COUNT], failure *why) {
    mesh_builder *builder = &cloud->builder;
    builder_add_position(builder, three_values(values, CLOUD_X));
    if (cloud->has_colors) {
        pvy_vec3 rgb = three_values(values, CLOUD_RED);
        builder_add_unscaled_color(builder, rgb);
        cloud->is_colored |= rgb.x > 0 || rgb.y > 0 || rgb.z > 0;
    }
    if (!cloud->is_colored && cloud->has_normals) {
        builder_add_normal(builder, three_values(values, CLOUD_NORMAL_X));
    }
    if (!cloud->is_colored && cloud->has_intensities &&
        !ARRAY_PUSH(cloud->intensities, (float)values[CLOUD_INTENSITY])) {
        return out_of_memory(why);
    }
    return builder->stopped ? FAIL(why, "%s", builder->stopped)
                            : check_drawn_totals(1, (double)builder->mesh.positions.count, why);
}

void cloud_drop_colors(struct cloud *cloud) {
    if (cloud->is_colored) {
        cloud->has_normals = cloud->has_intensities = false;
        cloud->builder.mesh.normals.count = 0;
    }
    cloud->has_colors = cloud->is_colored = false;
}

static bool has_any_normal(const struct mesh *mesh) {
    for (size_t i = 0; i < mesh->normals.count; i++) {
        if (pvy_length(widen(mesh->normals.items[i])) > 0) {
            return true;
        }
    }
    return false;
}

// False if memory ran out.
static bool choose_look(struct cloud *cloud, const reading *source) {
    struct mesh *mesh = &cloud->builder.mesh;
    if (cloud->is_colored || !has_any_normal(mesh)) {
        mesh->normals.count = 0;
    }
    if (cloud->is_colored) {
        return true;
    }
    mesh->colors.count = 0;
    if (source->recolored) {
        return true;
    }
    source->asset->materials.items[0].false_colored = true;
    if (cloud->has_intensities && !color_by_intensity(mesh, cloud->intensities.items)) {
        return false;
    }
    return mesh->colors.count > 0 || mesh->normals.count > 0 ||
           color_by_height(mesh, source->asset->up);
}

// Eastings and northings run to hundreds of thousands, and heights do not.
static bool is_at_map_coordinates(pvy_vec3 origin) {
    return hypot(origin.x, origin.y) > 1e4 && hypot(origin.x, origin.y) > 4 * fabs(origin.z);
}

// A degree is some 100,000 m, so a site in degrees with heights in metres is drawn as a needle.
static bool seems_in_degrees(const struct mesh *mesh) {
    if (fabs(mesh->origin.x) > 360 || fabs(mesh->origin.y) > 180) {
        return false;
    }
    pvy_point_set points = pvy_float_points(&mesh->positions.items->x, mesh->positions.count);
    pvy_box box;
    if (pvy_bounding_box(&points, 1, &box) != PVY_OK) {
        return false;
    }
    pvy_vec3 size = pvy_subtract(box.max, box.min);
    return size.x > 0 && size.y > 0 && size.z > 300 * fmax(size.x, size.y) &&
           pvy_length(pvy_xyz(box.min.x, box.min.y, 0)) < 400;
}

bool cloud_finish(struct cloud *cloud, reading *source) {
    struct mesh *mesh = &cloud->builder.mesh;
    struct asset *asset = source->asset;
    builder_fall_back_to_points(&cloud->builder);
    if (!builder_finish(&cloud->builder, source->why)) {
        return false;
    }
    if (mesh->positions.count == 0) {
        return FAIL(source->why, "holds no points");
    }
    if (asset->up.z > 0 && is_at_map_coordinates(mesh->origin)) {
        asset->up_source = UP_DECLARED;
    }
    if (seems_in_degrees(mesh)) {
        asset_warn(asset, "x and y seem to be degrees, which draws it as a needle: project the "
                          "points to a grid such as UTM");
    }
    return (choose_look(cloud, source) || out_of_memory(source->why)) &&
           asset_add_mesh_node(asset, mesh, NO_INDEX, NO_NAME, source->why);
}

void cloud_free(struct cloud *cloud) {
    builder_free(&cloud->builder);
    free(cloud->intensities.items);
}
