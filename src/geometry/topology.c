#include "geometry/topology.h"

#include "base/ranks.h"
#include "geometry/transform.h"

#include <stdlib.h>

// Of the mesh's diagonal. Vertices further apart than this along some axis are never welded, and
// those within a quarter of it always are.
static const double weld_cell = 1e-6;

static uint32_t *allocate_indices(size_t count) {
    return allocate_large((count + 1) * sizeof(uint32_t));
}

static void list_corners(topology *joined, const struct mesh *mesh) {
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        const struct submesh *submesh = &mesh->submeshes.items[i];
        for (size_t corner = 0; submesh->kind == TRIANGLES && corner < 3 * submesh->count;
             corner++) {
            joined->starts[joined->half_edge_count++] =
                (uint32_t)mesh_index(mesh, POSITION, submesh->first_corner + corner);
        }
    }
}

// `ranks` has room for each of the mesh's positions, which the half-edges still refer to.
static bool weld_equal_positions(topology *joined, const struct mesh *mesh, uint32_t *ranks) {
    size_t count = mesh->positions.count;
    joined->vertex_count = rank_keys(mesh->positions.items, count, sizeof(float3), ranks);
    if (joined->vertex_count == 0) {
        return false;
    }
    joined->positions = allocate_large(joined->vertex_count * sizeof(float3));
    for (size_t i = 0; joined->positions && i < count; i++) {
        joined->positions[ranks[i]] = mesh->positions.items[i];
    }
    for (size_t edge = 0; edge < joined->half_edge_count; edge++) {
        joined->starts[edge] = ranks[joined->starts[edge]];
    }
    return joined->positions != NULL;
}

// Chains the half-edges through `twins`, from the latest back, by the lower of their two vertices.
static void chain_half_edges(topology *joined, uint32_t *heads) {
    memset(heads, 0xff, joined->vertex_count * sizeof *heads);
    for (uint32_t first = 0; first < joined->half_edge_count; first += 3) {
        const uint32_t *corners = &joined->starts[first];
        bool degenerate =
            corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0];
        for (uint32_t i = 0; i < 3; i++) {
            uint32_t other = corners[i == 2 ? 0 : i + 1];
            uint32_t *head = &heads[corners[i] < other ? corners[i] : other];
            joined->twins[first + i] = degenerate ? NO_INDEX : *head;
            *head = degenerate ? *head : first + i;
        }
    }
}

// Each ring rises from its lowest half-edge to its highest, which leads back.
static bool link_twins(topology *joined) {
    uint32_t *heads = allocate_indices(joined->vertex_count);
    // By the higher vertex: the lower one that it was last met with, and that edge's ring.
    struct {
        uint32_t lower_plus_one, highest;
    } *met = calloc(joined->vertex_count, sizeof *met);
    bool linked = heads && met;
    if (linked) {
        chain_half_edges(joined, heads);
    }
    uint32_t *twins = joined->twins;
    for (uint32_t lower = 0; linked && lower < joined->vertex_count; lower++) {
        for (uint32_t edge = heads[lower], next = 0; edge != NO_INDEX; edge = next) {
            uint32_t higher = joined->starts[edge] ^ end_vertex(joined, edge) ^ lower;
            next = twins[edge];
            if (met[higher].lower_plus_one != lower + 1) {
                met[higher].lower_plus_one = lower + 1;
                met[higher].highest = twins[edge] = edge;
            } else {
                twins[edge] = twins[met[higher].highest];
                twins[met[higher].highest] = edge;
            }
        }
    }
    free(heads);
    free(met);
    return linked;
}

// The vertices on open edges.
typedef struct border {
    index_array vertices;
    uint32_t *replacements; // For each vertex of the mesh. NO_INDEX for one that is not listed.
    bool merged;
} border;

static bool find_border(const topology *joined, border *found) {
    bool listed = true;
    memset(found->replacements, 0xff, joined->vertex_count * sizeof(uint32_t));
    for (uint32_t edge = 0; listed && edge < joined->half_edge_count; edge++) {
        for (int end = 0; listed && joined->twins[edge] == edge && end < 2; end++) {
            uint32_t vertex = end ? end_vertex(joined, edge) : joined->starts[edge];
            listed = found->replacements[vertex] == vertex || ARRAY_PUSH(found->vertices, vertex);
            found->replacements[vertex] = vertex;
        }
    }
    return listed;
}

// Keeps only the first vertex in each cell of a grid.
static bool merge_in_cells(const topology *joined, border *open, pvy_vec3 corner, double side) {
    size_t count = open->vertices.count;
    uint32_t *vertices = open->vertices.items;
    uint32_t(*cells)[3] = allocate_large(count * sizeof *cells);
    uint32_t *ranks = allocate_indices(count);
    bool made = cells && ranks;
    for (size_t i = 0; made && i < count; i++) {
        pvy_vec3 offset = pvy_subtract(widen(joined->positions[vertices[i]]), corner);
        cells[i][0] = (uint32_t)(offset.x / side);
        cells[i][1] = (uint32_t)(offset.y / side);
        cells[i][2] = (uint32_t)(offset.z / side);
    }
    if (made) {
        open->vertices.count = rank_keys(cells, count, sizeof *cells, ranks);
        made = open->vertices.count > 0;
        open->merged |= open->vertices.count < count;
    }
    for (size_t i = 0, kept = 0; made && i < count; i++) {
        uint32_t vertex = vertices[i];
        if (ranks[i] == kept) {
            vertices[kept++] = vertex;
        }
        open->replacements[vertex] = vertices[ranks[i]];
    }
    free(cells);
    free(ranks);
    return made;
}

// Two points may lie either side of a cell's wall, but not in all of four grids that are shifted
// along the diagonal.
static bool merge_near_vertices(const topology *joined, border *open) {
    pvy_box box = EMPTY_BOX;
    for (size_t i = 0; i < joined->vertex_count; i++) {
        box = box_with_point(box, widen(joined->positions[i]));
    }
    double side = fmax(weld_cell * pvy_box_diagonal(box), 1e-300);
    bool made = true;
    for (int shift = 0; made && shift < 4; shift++) {
        pvy_vec3 corner = pvy_add_scaled(box.min, pvy_xyz(1, 1, 1), -side * shift / 4);
        made = merge_in_cells(joined, open, corner, side);
    }
    return made;
}

// An exporter may work out one vertex twice, and get 0 and -0, or 0 and 1e-16.
static bool close_cracks(topology *joined) {
    border open = {.replacements = allocate_indices(joined->vertex_count)};
    bool made = open.replacements && find_border(joined, &open) &&
                (open.vertices.count == 0 || merge_near_vertices(joined, &open));
    for (size_t edge = 0; made && open.merged && edge < joined->half_edge_count; edge++) {
        uint32_t *vertex = &joined->starts[edge];
        while (open.replacements[*vertex] != NO_INDEX && open.replacements[*vertex] != *vertex) {
            *vertex = open.replacements[*vertex];
        }
    }
    free(open.vertices.items);
    free(open.replacements);
    return made && (!open.merged || link_twins(joined));
}

static bool has_open_edge(const topology *joined) {
    for (uint32_t edge = 0; edge < joined->half_edge_count; edge++) {
        if (joined->twins[edge] == edge) {
            return true;
        }
    }
    return false;
}

// A mesh that its own indices close is taken at its word. Welding would join shells that only
// touch.
static bool join_triangles(topology *joined, const struct mesh *mesh) {
    bool indexed = mesh->indices[POSITION].count > 0;
    if (indexed && !link_twins(joined)) {
        return false;
    }
    if (indexed && !has_open_edge(joined)) {
        size_t size = mesh->positions.count * sizeof(float3);
        joined->positions = allocate_large(size);
        return joined->positions && memcpy(joined->positions, mesh->positions.items, size);
    }
    uint32_t *ranks = allocate_indices(mesh->positions.count);
    bool welded = ranks && weld_equal_positions(joined, mesh, ranks);
    free(ranks);
    return welded && link_twins(joined) && close_cracks(joined);
}

bool topology_create(topology *result, const struct mesh *mesh) {
    size_t whole = mesh->whole_triangles.count;
    struct submesh all = {TRIANGLES, 0, 0, whole / 3};
    const struct mesh unsplit = {.positions = {mesh->whole_triangles.items, whole, whole},
                                 .submeshes = {&all, 1, 1}};
    mesh = whole > 0 ? &unsplit : mesh;
    size_t half_edges = 3 * (size_t)triangle_at_corner(mesh, SIZE_MAX);
    *result = (topology){0};
    if (half_edges == 0) {
        return true;
    }
    *result = (topology){.vertex_count = mesh->positions.count,
                         .starts = allocate_indices(half_edges),
                         .twins = allocate_indices(half_edges)};
    if (!result->starts || !result->twins) {
        return false;
    }
    list_corners(result, mesh);
    return join_triangles(result, mesh);
}

void topology_free(topology *joined) {
    free(joined->positions);
    free(joined->starts);
    free(joined->twins);
    *joined = (topology){0};
}

uint32_t triangle_at_corner(const struct mesh *mesh, size_t corner) {
    size_t before = 0;
    for (size_t i = 0; i < mesh->submeshes.count; i++) {
        const struct submesh *submesh = &mesh->submeshes.items[i];
        if (submesh->kind == TRIANGLES && submesh->first_corner < corner) {
            size_t reached = (corner - submesh->first_corner) / 3;
            before += reached < submesh->count ? reached : submesh->count;
        }
    }
    return (uint32_t)before;
}
