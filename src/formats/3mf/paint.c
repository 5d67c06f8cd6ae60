// The code is a tree in hexadecimal digits, read from the last one back. A digit's low two bits say
// how many of the triangle's sides are halved.
//   None: the high bits are its filament, 0 for unpainted. A 3 there has the next digit added to
//   it, and the one after that for as long as they are 15. Some: the high bits choose the first
//   corner, and the pieces follow, each coded the same way.
#include "formats/3mf/paint.h"

#include <ctype.h>

enum { MOST_DEPTH = 64 };

typedef struct paint_vertex {
    uint32_t index;
    pvy_vec3 position;
} paint_vertex;

typedef struct painting {
    span code;
    mesh_builder *builder; // Null while the code is only being checked.
    const filament_colors *filaments;
} painting;

uint32_t enter_color(mesh_builder *builder, rgba8 color) {
    if (!is_color(color)) {
        return NO_INDEX;
    }
    size_t count = builder->mesh.colors.count;
    if (count == 0 || memcmp(&builder->mesh.colors.items[count - 1], &color, sizeof color) != 0) {
        builder_add_color(builder, color);
    }
    return (uint32_t)builder->mesh.colors.count - 1;
}

// -1 at the end, and for anything but a digit.
static int take_digit(span *code) {
    static const char digits[] = "0123456789abcdef";
    const char *found =
        span_is_empty(*code) ? NULL : strchr(digits, tolower((unsigned char)*--code->end));
    return found ? (int)(found - digits) : -1;
}

// A model that was exported without the printer's settings has paint but no colours for it.
static rgba8 color_of(const filament_colors *filaments, size_t number) {
    static const rgba8 defaults[] = {{240, 130, 40, 255}, {50, 120, 220, 255}, {70, 170, 80, 255},
                                     {210, 60, 60, 255},  {235, 210, 60, 255}, {150, 90, 200, 255}};
    if (number == 0) {
        return NO_COLOR;
    }
    bool given = number <= MOST_FILAMENTS && is_color(filaments->colors[number]);
    return given ? filaments->colors[number] : defaults[(number - 1) % COUNT_OF(defaults)];
}

static bool paint_leaf(painting *work, const paint_vertex corners[3], int high_bits) {
    size_t filament = (size_t)high_bits;
    for (int more = high_bits == 3 ? 15 : 0; more == 15; filament += (size_t)more) {
        more = take_digit(&work->code);
        if (more < 0) {
            return false;
        }
    }
    if (work->builder) {
        uint32_t color = enter_color(work->builder, color_of(work->filaments, filament));
        for (int i = 0; i < 3; i++) {
            builder_add_corner(work->builder,
                               (corner){{corners[i].index, color, NO_INDEX, NO_INDEX}});
        }
        builder_end_polygon(work->builder);
    }
    return true;
}

static paint_vertex add_midpoint(const painting *work, paint_vertex from, paint_vertex to) {
    paint_vertex middle = {0, pvy_scale(pvy_add(from.position, to.position), 0.5)};
    if (work->builder) {
        middle.index = (uint32_t)work->builder->mesh.positions.count;
        builder_add_position(work->builder, middle.position);
    }
    return middle;
}

// NOLINTNEXTLINE(misc-no-recursion): it stops at MOST_DEPTH.
static bool paint_triangle(painting *work, const paint_vertex corners[3], int depth) {
    enum { A, B, C, AB, BC, CA };
    // By the number of sides that are halved, in the order of the code.
    static const int pieces[4][4][3] = {
        [1] = {{BC, C, A}, {A, B, BC}},
        [2] = {{B, C, CA}, {AB, B, CA}, {A, AB, CA}},
        [3] = {{AB, BC, CA}, {BC, C, CA}, {AB, B, BC}, {A, AB, CA}}};
    int digit = take_digit(&work->code);
    if (digit < 0 || depth > MOST_DEPTH) {
        return false;
    }
    int halved = digit % 4;
    int first = digit / 4;
    if (halved == 0) {
        return paint_leaf(work, corners, first);
    }
    paint_vertex points[6] = {corners[first % 3], corners[(first + 1) % 3],
                              corners[(first + 2) % 3]};
    if (halved != 2) {
        points[BC] = add_midpoint(work, points[B], points[C]);
    }
    if (halved != 1) {
        points[AB] = add_midpoint(work, points[A], points[B]);
        points[CA] = add_midpoint(work, points[C], points[A]);
    }
    bool painted = true;
    for (int i = 0; painted && i <= halved; i++) {
        const int *piece = pieces[halved][i];
        painted = paint_triangle(
            work, (paint_vertex[]){points[piece[0]], points[piece[1]], points[piece[2]]},
            depth + 1);
    }
    return painted;
}

bool add_painted_triangle(mesh_builder *builder, const uint32_t vertices[3], span code,
                          const filament_colors *filaments) {
    const struct mesh *mesh = &builder->mesh;
    paint_vertex corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = (paint_vertex){
            vertices[i], pvy_add(mesh->origin, widen(mesh->positions.items[vertices[i]]))};
    }
    return paint_triangle(&(painting){.code = code}, corners, 0) &&
           paint_triangle(&(painting){code, builder, filaments}, corners, 0);
}
