#include "depth_maps.h"

#include "sieve.h"

enum {
    PVY_PARTITION_BITS = 8,
    PVY_PARTITIONS = 1 << PVY_PARTITION_BITS,
    // Rows and hits that triangles may cost in all. It allows for some 25 layers of surface.
    PVY_RASTER_BUDGET = 240000,
    PVY_MOST_SPLATS = 24000
};

// In grid coordinates the rays are at whole numbers. On each axis they lie a little off the middle
// of their cells, or they would run exactly through the diagonals of every box.
static const double pvy_ray_offsets[3] = {0.5013, 0.4979, 0.5037};

typedef struct pvy_raster {
    pvy_depth_maps *maps;
    pvy_sieve grid;
    size_t work, hits;
    const pvy_mesh *mesh; // The latest, and whether its transform reverses the winding.
    bool mirrored;
} pvy_raster;

// Both are for values above -2.
static inline int round_down(double value) {
    return (int)(value + 2) - 2;
}

static inline int round_up(double value) {
    return round_down(value) + 1;
}

static inline int first_ray(double low) {
    return round_up(pvy_clamp(low, -1, PVY_MAP_SIDE));
}

static inline int last_ray(double high) {
    return round_down(pvy_clamp(high, -1, PVY_MAP_SIDE - 1));
}

static void to_grid(const pvy_raster *raster, pvy_vec3 point, double place[3]) {
    pvy_vec3 offset = pvy_subtract(point, raster->grid.origin);
    place[0] = offset.x * raster->grid.scale.x;
    place[1] = offset.y * raster->grid.scale.y;
    place[2] = offset.z * raster->grid.scale.z;
}

// From a grid coordinate to the range 0 to 1 of the box.
static inline float to_fraction(double place, int axis) {
    return (float)pvy_clamp((place + pvy_ray_offsets[axis]) * (1.0 / PVY_MAP_SIDE), 0, 1);
}

static inline void keep_nearer(pvy_depth_maps *maps, int face, int row, int column, float depth,
                               bool backface) {
    depth += (float)backface * 1e-4F; // Of two faces back to back, the front is seen.
    float *nearest = &maps->depths[face][row][column];
    bool *shows_back = &maps->backfaces[face][row][column];
    *shows_back = depth < *nearest ? backface : *shows_back;
    *nearest = depth < *nearest ? depth : *nearest;
}

// `place` is the hit's grid coordinate along the ray. `faces_up` is for the winding in the world.
static inline void add_hit(pvy_raster *raster, int axis, int row, int column, double place,
                           bool faces_up) {
    pvy_depth_maps *maps = raster->maps;
    float height = to_fraction(place, axis);
    keep_nearer(maps, axis, row, column, 1 - height, faces_up == raster->mirrored);
    keep_nearer(maps, axis + 3, row, column, height, faces_up != raster->mirrored);
    maps->layers[axis][row][column]++;
    maps->slices[axis][(int)(height * (PVY_MAP_SIDE - 0.001F))]++;
    raster->hits++;
}

// Most triangles of a large mesh can meet one ray at most, and testing it is quicker than a scan.
static inline void test_ray(pvy_raster *raster, const double corners[3][3], int axis, int row,
                            int column) {
    pvy_vec2 at[3];
    for (int i = 0; i < 3; i++) {
        at[i] = pvy_xy(corners[i][(axis + 1) % 3] - column, corners[i][(axis + 2) % 3] - row);
    }
    double a = at[1].x * at[2].y - at[2].x * at[1].y;
    double b = at[2].x * at[0].y - at[0].x * at[2].y;
    double c = at[0].x * at[1].y - at[1].x * at[0].y;
    if (pvy_min(pvy_min(a, b), c) * pvy_max(pvy_max(a, b), c) > 0) {
        double sum = a * corners[0][axis] + b * corners[1][axis] + c * corners[2][axis];
        add_hit(raster, axis, row, column, sum / (a + b + c), a > 0);
    }
}

// A triangle as the rays along one axis see it: x is the column, y the row, and z the depth.
typedef struct pvy_projected {
    pvy_vec3 at[3]; // In order of y.
    pvy_vec2 slope; // Of z.
    bool faces_up;  // Toward greater z.
} pvy_projected;

static inline void order_by_row(pvy_vec3 *a, pvy_vec3 *b) {
    pvy_vec3 lower = a->y <= b->y ? *a : *b;
    *b = a->y <= b->y ? *b : *a;
    *a = lower;
}

// False if it is seen edge on.
static inline bool project(const double corners[3][3], int axis, pvy_projected *seen) {
    int across = (axis + 1) % 3;
    int down = (axis + 2) % 3;
    for (int i = 0; i < 3; i++) {
        seen->at[i] = pvy_xyz(corners[i][across], corners[i][down], corners[i][axis]);
    }
    pvy_vec3 normal =
        pvy_cross(pvy_subtract(seen->at[1], seen->at[0]), pvy_subtract(seen->at[2], seen->at[0]));
    seen->slope = pvy_xy(-normal.x / normal.z, -normal.y / normal.z);
    seen->faces_up = normal.z > 0;
    order_by_row(&seen->at[0], &seen->at[1]);
    order_by_row(&seen->at[1], &seen->at[2]);
    order_by_row(&seen->at[0], &seen->at[1]);
    return fabs(normal.z) > 1e-12;
}

// Two triangles that share an edge get the same number from it, so no ray slips between them.
static inline double edge_column(pvy_vec3 from, pvy_vec3 to, double row) {
    return from.x + (to.x - from.x) * (row - from.y) / (to.y - from.y);
}

static inline void draw_row(pvy_raster *raster, const pvy_projected *seen, int axis, int row) {
    const pvy_vec3 *at = seen->at;
    double long_edge = edge_column(at[0], at[2], row);
    double short_edge =
        row <= at[1].y ? edge_column(at[0], at[1], row) : edge_column(at[1], at[2], row);
    int last = last_ray(pvy_max(long_edge, short_edge));
    for (int column = first_ray(pvy_min(long_edge, short_edge)); column <= last; column++) {
        double place =
            at[0].z + seen->slope.x * (column - at[0].x) + seen->slope.y * (row - at[0].y);
        add_hit(raster, axis, row, column, place, seen->faces_up);
    }
}

static bool is_mirroring(const pvy_mat4 *transform) {
    if (!transform) {
        return false;
    }
    const double *m = transform->m;
    return pvy_dot(pvy_cross(pvy_xyz(m[0], m[1], m[2]), pvy_xyz(m[4], m[5], m[6])),
                   pvy_xyz(m[8], m[9], m[10])) < 0;
}

static bool draw_triangle(void *context, const pvy_mesh *mesh, const pvy_corners *triangle) {
    pvy_raster *raster = (pvy_raster *)context;
    if (mesh != raster->mesh) {
        raster->mesh = mesh;
        raster->mirrored = is_mirroring(mesh->vertices.transform);
    }
    double corners[3][3];
    for (int i = 0; i < 3; i++) {
        to_grid(raster, triangle->at[i], corners[i]);
    }
    int first[3];
    int last[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] =
            first_ray(pvy_min(pvy_min(corners[0][axis], corners[1][axis]), corners[2][axis]));
        last[axis] =
            last_ray(pvy_max(pvy_max(corners[0][axis], corners[1][axis]), corners[2][axis]));
    }
    for (int axis = 0; axis < 3; axis++) {
        int across = (axis + 1) % 3;
        int down = (axis + 2) % 3;
        pvy_projected seen;
        int rays = (last[across] + 1 - first[across]) * (last[down] + 1 - first[down]);
        if (rays == 1) {
            test_ray(raster, (const double(*)[3])corners, axis, first[down], first[across]);
            raster->work++;
        } else if (rays > 1 && project((const double(*)[3])corners, axis, &seen)) {
            for (int row = first[down]; row <= last[down]; row++, raster->work++) {
                draw_row(raster, &seen, axis, row);
            }
        }
    }
    return raster->work + raster->hits < PVY_RASTER_BUDGET;
}

static size_t reverse_bits(size_t number) {
    size_t reversed = 0;
    for (int bit = 0; bit < PVY_PARTITION_BITS; bit++) {
        reversed = reversed << 1 | (number >> bit & 1);
    }
    return reversed;
}

static void draw_partition(pvy_raster *raster, pvy_meshes meshes, pvy_cursor cursor, size_t count) {
    for (size_t taken = 0; count > 0 && pvy_move_cursor(meshes, &cursor, taken); count -= taken) {
        const pvy_mesh *mesh = &meshes.items[cursor.mesh];
        taken = mesh->count - cursor.primitive < count ? mesh->count - cursor.primitive : count;
        if (mesh->primitive == PVY_TRIANGLES &&
            !pvy_sift(meshes, cursor, taken, &raster->grid, draw_triangle, raster)) {
            return;
        }
    }
}

// The partitions go in bit-reversed order, so that a model with too many layers for the budget is
// thinned evenly.
static void draw_triangles(pvy_raster *raster, pvy_meshes meshes) {
    size_t length = pvy_count_primitives(meshes) / PVY_PARTITIONS + 1;
    pvy_cursor starts[PVY_PARTITIONS] = {{0, 0}};
    for (size_t i = 1; i < PVY_PARTITIONS; i++) {
        starts[i] = starts[i - 1];
        pvy_move_cursor(meshes, &starts[i], length);
    }
    for (size_t i = 0; i < PVY_PARTITIONS && raster->work + raster->hits < PVY_RASTER_BUDGET; i++) {
        draw_partition(raster, meshes, starts[reverse_bits(i)], length);
    }
}

// `crossings` is how many of a triangle's hits the point stands for.
static void draw_point(pvy_raster *raster, pvy_vec3 point, int radius, float crossings) {
    double place[3];
    to_grid(raster, point, place);
    int first[3];
    int last[3];
    for (int axis = 0; axis < 3; axis++) {
        int cell = (int)(to_fraction(place[axis], axis) * (PVY_MAP_SIDE - 0.001F));
        raster->maps->slices[axis][cell] += crossings;
        first[axis] = cell > radius ? cell - radius : 0;
        last[axis] = cell + radius < PVY_MAP_SIDE ? cell + radius : PVY_MAP_SIDE - 1;
    }
    pvy_map *depths = raster->maps->depths;
    for (int axis = 0; axis < 3; axis++) {
        float height = to_fraction(place[axis], axis);
        for (int row = first[(axis + 2) % 3]; row <= last[(axis + 2) % 3]; row++) {
            for (int column = first[(axis + 1) % 3]; column <= last[(axis + 1) % 3]; column++) {
                float *upper = &depths[axis][row][column];
                float *lower = &depths[axis + 3][row][column];
                *upper = 1 - height < *upper ? 1 - height : *upper;
                *lower = height < *lower ? height : *lower;
            }
        }
    }
}

// Draws a sample of the points, and of points along the lines. Few points are drawn larger, so that
// they close up into surfaces. With `edges`, a triangle counts as a line too.
static void draw_points(pvy_raster *raster, pvy_meshes meshes, bool edges) {
    size_t total = pvy_count_primitives(meshes);
    size_t wanted = total < PVY_MOST_SPLATS ? total : (size_t)PVY_MOST_SPLATS;
    int radius = (int)pvy_min(PVY_MAP_SIDE / sqrt((double)wanted) + 0.55, 3);
    size_t line_steps = wanted < PVY_MOST_SPLATS / 64 ? 16 : 1;
    float crossings = raster->maps->of_points ? 2 * PVY_MAP_SIDE * PVY_MAP_SIDE / (float)wanted : 0;
    pvy_cursor cursor = {0, 0};
    for (size_t i = 0, place = 0; i < wanted; i++) {
        size_t next = pvy_sample_place(i, wanted, total);
        pvy_move_cursor(meshes, &cursor, next - place);
        place = next;
        pvy_primitive kind = meshes.items[cursor.mesh].primitive;
        pvy_corners corners;
        if ((kind == PVY_TRIANGLES && !edges) || !pvy_read_primitive(meshes, cursor, &corners)) {
            continue;
        }
        size_t steps = kind == PVY_POINTS ? 1 : line_steps;
        pvy_vec3 along = pvy_subtract(corners.at[2], corners.at[0]);
        for (size_t step = 0; step < steps; step++) {
            draw_point(raster,
                       pvy_add_scaled(corners.at[0], along, ((double)step + 0.5) / (double)steps),
                       radius, crossings / (float)steps);
        }
    }
}

static void clear_maps(pvy_depth_maps *maps) {
    memset(maps, 0, sizeof *maps);
    for (int face = 0; face < 6; face++) {
        for (int row = 0; row < PVY_MAP_SIDE; row++) {
            for (int column = 0; column < PVY_MAP_SIDE; column++) {
                maps->depths[face][row][column] = pvy_miss;
            }
        }
    }
}

static pvy_sieve lay_grid(pvy_box box, double sides[3]) {
    double longest = pvy_longest_side(box) > 1e-290 ? pvy_longest_side(box) : 1;
    double origin[3];
    double scale[3];
    for (int axis = 0; axis < 3; axis++) {
        sides[axis] = pvy_max(pvy_component(pvy_box_sides(box), axis) / longest, 1e-3);
        scale[axis] = PVY_MAP_SIDE / (sides[axis] * longest);
        origin[axis] = pvy_component(pvy_box_center(box), axis) +
                       (pvy_ray_offsets[axis] - PVY_MAP_SIDE / 2.0) / scale[axis];
    }
    pvy_sieve grid = {PVY_SIEVE_GRID_LINES, pvy_xyz(origin[0], origin[1], origin[2]),
                      pvy_xyz(scale[0], scale[1], scale[2])};
    return grid;
}

void pvy_draw_depth_maps(pvy_meshes meshes, pvy_box box, pvy_depth_maps *maps) {
    clear_maps(maps);
    pvy_raster raster = {maps, lay_grid(box, maps->sides), 0, 0, NULL, false};
    size_t others = 0;
    for (size_t i = 0; i < meshes.count; i++) {
        others += meshes.items[i].primitive == PVY_TRIANGLES ? 0 : meshes.items[i].count;
    }
    draw_triangles(&raster, meshes);
    maps->of_points = raster.hits <= others;
    if (others > 0 || raster.hits == 0) {
        draw_points(&raster, meshes, raster.hits == 0);
    }
}
