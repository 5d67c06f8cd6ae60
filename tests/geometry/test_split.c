#include "camera/random.h"
#include "geometry/builder.h"
#include "geometry/split.h"
#include "support/testing.h"

enum { VALUE_COUNT = 40, RANGE_COUNT = 12, PIECE_COUNT = 4 };

// Each attribute follows the position, has indices of its own, or is missing, as `style` says.
static uint32_t random_index(int style, uint32_t position) {
    if (style == 0) {
        return position;
    }
    return style == 1 && random_below(9) ? (uint32_t)random_below(VALUE_COUNT) : NO_INDEX;
}

static void build_random_mesh(mesh_builder *builder, corner_range ranges[RANGE_COUNT]) {
    const int styles[ATTRIBUTE_COUNT] = {random_below(3), random_below(3), random_below(3),
                                         random_below(3)};
    for (int i = 0; i < RANGE_COUNT * 15; i++) {
        builder_add_position(builder, pvy_xyz(i, 2 * i, 1));
    }
    for (int i = 1; i <= VALUE_COUNT; i++) {
        builder_add_color(builder, (rgba8){(uint8_t)i, 0, 0, 255});
        builder_add_normal(builder, pvy_xyz(i, 1, 0));
        builder_add_uv(builder, i, 1);
    }
    for (int i = 0; i < RANGE_COUNT; i++) {
        ranges[i] = (corner_range){.first = builder->corner_count,
                                   .piece = (uint32_t)random_below(PIECE_COUNT)};
        for (int primitives = 1 + random_below(5); primitives > 0; primitives--) {
            for (int corners = 1 + random_below(3); corners > 0; corners--) {
                uint32_t at = styles[0]
                                  ? (uint32_t)random_below(2 * VALUE_COUNT)
                                  : (uint32_t)(builder->corner_count + builder->pending.count);
                builder_add_corner(
                    builder, (corner){{at, random_index(styles[1], at), random_index(styles[2], at),
                                       random_index(styles[3], at)}});
            }
            builder->material = random_below(4) ? builder->material : builder->material + 1;
            builder_end_polygon(builder);
        }
        ranges[i].end = builder->corner_count;
    }
    assert_true(builder_finish(builder, &(failure){0}));
}

typedef struct corner_values {
    double numbers[6];
} corner_values;

// What is missing counts as 0, as it does to the renderers.
static corner_values values_at(const struct mesh *mesh, size_t number) {
    const struct submesh *submesh = mesh->submeshes.items;
    while (number >= submesh->first_corner + submesh->count * submesh->kind) {
        submesh++;
    }
    size_t color = mesh_index(mesh, COLOR, number);
    size_t normal = mesh_index(mesh, NORMAL, number);
    size_t uv = mesh_index(mesh, UV, number);
    return (corner_values){{submesh->kind, submesh->material,
                            mesh_position(mesh, number).y + mesh->origin.y,
                            color < mesh->colors.count ? mesh->colors.items[color].r : 0,
                            normal < mesh->normals.count ? mesh->normals.items[normal].x : 0,
                            uv < mesh->uvs.count ? mesh->uvs.items[uv].x : 0}};
}

TEST(every_corner_keeps_its_values_in_its_own_piece) {
    for (int trial = 0; trial < 500; trial++) {
        mesh_builder builder = {0};
        corner_range ranges[RANGE_COUNT];
        corner_range reordered[RANGE_COUNT];
        struct mesh pieces[PIECE_COUNT] = {0};
        size_t next[PIECE_COUNT] = {0};
        build_random_mesh(&builder, ranges);
        memcpy(reordered, ranges, sizeof ranges);
        struct mesh whole;
        assert_true(mesh_copy(&builder.mesh, &whole));
        assert_true(mesh_split(&whole, reordered, RANGE_COUNT, pieces));
        mesh_free(&whole);
        for (const corner_range *range = ranges; range < ranges + RANGE_COUNT; range++) {
            for (size_t number = range->first; number < range->end; number++) {
                corner_values wanted = values_at(&builder.mesh, number);
                corner_values found = values_at(&pieces[range->piece], next[range->piece]++);
                assert_memory_equal(&found, &wanted, sizeof found);
            }
        }
        for (int i = 0; i < PIECE_COUNT; i++) {
            assert_int_equal(mesh_corner_count(&pieces[i]), next[i]);
            assert_true(pieces[i].positions.count <= next[i]);
            mesh_free(&pieces[i]);
        }
        builder_free(&builder);
    }
}

RUN_TESTS(CASE(every_corner_keeps_its_values_in_its_own_piece))
