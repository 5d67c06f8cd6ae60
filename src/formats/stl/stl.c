// STL, binary and ASCII. The stored normals are often zero or garbage, so they are never read.
#include "base/bytes.h"
#include "base/lines.h"
#include "base/workers.h"
#include "formats/stl/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum { TITLE_SIZE = 80, HEADER_SIZE = 84, FACET_SIZE = 50, CORNERS_AT = 12, COLOR_AT = 48 };

// Two conventions put a 15-bit colour in a facet's attribute bytes. Materialise's, marked by
// "COLOR=" in the title, has red in the low bits and clears the top bit. VisCAM's has blue in the
// low bits and sets the top bit.
typedef struct color_convention {
    bool materialise;
    rgba8 default_color; // For a facet with no colour of its own.
} color_convention;

static color_convention find_color_convention(const char *title) {
    const char *mark = memmem(title, TITLE_SIZE - 4, "COLOR=", 6);
    color_convention convention = {mark != NULL, NO_COLOR};
    if (mark && mark[9] != 0) {
        convention.default_color =
            (rgba8){(uint8_t)mark[6], (uint8_t)mark[7], (uint8_t)mark[8], 255};
    }
    return convention;
}

static rgba8 facet_color(color_convention convention, unsigned bits) {
    // Programs that know nothing of colour write zero, whatever title they copied.
    if (bits == 0 || (bits >> 15 == 1) == convention.materialise) {
        return convention.default_color;
    }
    uint8_t low = byte_from_fraction((bits & 31) / 31.0);
    uint8_t middle = byte_from_fraction((bits >> 5 & 31) / 31.0);
    uint8_t high = byte_from_fraction((bits >> 10 & 31) / 31.0);
    return convention.materialise ? (rgba8){low, middle, high, 255}
                                  : (rgba8){high, middle, low, 255};
}

enum { FACETS_PER_READ = WORK_SIZE(2048, 4), FACETS_PER_TASK = WORK_SIZE(32, 2) * FACETS_PER_READ };

typedef struct facet_job {
    const input *file;
    color_convention convention;
    struct mesh *mesh; // With room for every position, and for every colour or none.
    atomic_bool has_colors;
    failure causes[MOST_WORKERS];
} facet_job;

static void copy_facets(facet_job *job, const char *facets, size_t first, size_t count) {
    float3 *positions = job->mesh->positions.items;
    rgba8 *colors = job->mesh->colors.items;
    bool has_colors = false;
    for (size_t i = first; i < first + count; i++, facets += FACET_SIZE) {
        memcpy(&positions[3 * i], facets + CORNERS_AT, 3 * sizeof(float3));
        unsigned bits = load_uint16(facets + COLOR_AT);
        rgba8 color = facet_color(job->convention, bits);
        // Some programs set only the top bit on every facet, and do not mean black by it.
        has_colors |= is_color(color) && (job->convention.materialise || bits != 0x8000);
        if (colors) {
            colors[3 * i] = colors[3 * i + 1] = colors[3 * i + 2] = color;
        }
    }
    if (has_colors) {
        job->has_colors = true;
    }
}

static void read_some_facets(void *context, size_t task, int worker) {
    facet_job *job = context;
    char facets[FACETS_PER_READ * FACET_SIZE];
    size_t total = job->mesh->positions.count / 3;
    for (size_t first = task * FACETS_PER_TASK;
         first < total && first < (task + 1) * FACETS_PER_TASK; first += FACETS_PER_READ) {
        size_t count = total - first < FACETS_PER_READ ? total - first : FACETS_PER_READ;
        if (!input_read_at(job->file, HEADER_SIZE + first * FACET_SIZE, facets, count * FACET_SIZE,
                           &job->causes[worker])) {
            return;
        }
        copy_facets(job, facets, first, count);
    }
}

static bool read_all_facets(reading *source, facet_job *job, size_t count) {
    run_tasks(source->threads, (count + FACETS_PER_TASK - 1) / FACETS_PER_TASK, read_some_facets,
              job);
    return pass_on_first_cause(job->causes, MOST_WORKERS, source->why);
}

// Few files have colours. Those that do are read twice, so that the others allocate no colour
// array.
static bool read_facets(reading *source, struct mesh *mesh, size_t count,
                        color_convention convention) {
    if (!ARRAY_RESERVE(mesh->positions, 3 * count) || !mesh_extend(mesh, TRIANGLES, 0, count)) {
        return out_of_memory(source->why);
    }
    mesh->positions.count = 3 * count;
    facet_job job = {.file = &source->file, .convention = convention, .mesh = mesh};
    if (!read_all_facets(source, &job, count)) {
        return false;
    }
    if (!job.has_colors) {
        return true;
    }
    if (!ARRAY_RESERVE(mesh->colors, 3 * count)) {
        return out_of_memory(source->why);
    }
    mesh->colors.count = 3 * count;
    return read_all_facets(source, &job, count);
}

static bool read_binary(reading *source) {
    const char *header = input_take(&source->file, HEADER_SIZE);
    if (!header) {
        return FAIL(source->why, "is too short for an STL file: %" PRIu64 " bytes",
                    source->file.size);
    }
    size_t promised = load_uint32(header + TITLE_SIZE);
    size_t held = (size_t)(input_remaining(&source->file) / FACET_SIZE);
    if (promised > held) {
        return FAIL(source->why, "header promises %zu triangles, file holds %zu", promised, held);
    }
    // A program that writes to a pipe cannot go back to fill in the count.
    bool whole_facets = input_remaining(&source->file) % FACET_SIZE == 0;
    size_t count = promised == 0 && whole_facets ? held : promised;
    if (count < held) {
        asset_warn(source->asset, "header promises %zu triangles, file has room for %zu", count,
                   held);
    }
    struct mesh mesh = {0};
    bool read = read_facets(source, &mesh, count, find_color_convention(header)) &&
                asset_add_mesh_node(source->asset, &mesh, NO_INDEX, NO_NAME, source->why);
    mesh_free(&mesh);
    return read;
}

enum { MOST_SPARE_FACETS = 21 }; // Room for padding to a whole KiB.

// Binary files may begin with "solid" too, and may have bytes after their last facet.
static bool has_binary_size(const file_head *head) {
    if (head->file_size < HEADER_SIZE + FACET_SIZE) {
        return false;
    }
    uint64_t promised = load_uint32(head->bytes.start + TITLE_SIZE);
    uint64_t held = (head->file_size - HEADER_SIZE) / FACET_SIZE;
    bool padded = promised > 0 && promised < held && !head->is_text &&
                  (span_begins(head->bytes, "solid") ||
                   (held - promised < MOST_SPARE_FACETS && held - promised < promised));
    return promised == held || padded;
}

static bool recognize_stl(const file_head *head) {
    if (!head->is_text) {
        return has_binary_size(head);
    }
    return span_begins(peek_word(without_byte_order_mark(head->bytes)), "solid");
}

static bool read_stl(reading *source) {
    const file_head *head = &source->head;
    // A binary file with only zeros after its title looks like NUL-padded text.
    bool ascii =
        head->is_text && !(has_binary_size(head) && head->bytes.start[HEADER_SIZE - 1] == 0);
    return ascii ? read_text_stl(source) : read_binary(source);
}

const model_format stl_format = {"stl",         "stl stla stlb", {0, 0, 1}, UP_PRINTED,
                                 recognize_stl, read_stl,        false,     NULL};
