// PLY: going through a file's elements, and warning of what is not drawn.
#include "formats/ply/runs.h"
#include "formats/reader.h"
#include "formats/splat/splat.h"

#include <stdlib.h>

static bool read_elements(ply_reader *reader, int threads) {
    ply_choose_attributes(reader);
    for (size_t i = 0; i < reader->header.elements.count; i++) {
        reader->element = &reader->header.elements.items[i];
        item_parser *parse =
            reader->header.encoding == PLY_ASCII ? ply_plain_parser(reader->element) : NULL;
        lookahead_free(reader->ahead);
        reader->ahead = parse ? lookahead_create(&reader->lines, parse, threads) : NULL;
        size_t count = reader->element->properties.count > 0 ? reader->element->count : 0;
        for (reader->record = 0; reader->record < count && !reader->builder.stopped;) {
            size_t read = ply_read_records(reader);
            if (read == 0) {
                return false;
            }
            reader->record += read;
        }
    }
    builder_fall_back_to_points(&reader->builder);
    return true;
}

static void warn_of_elements(const ply_header *header, struct asset *asset) {
    for (size_t i = 0; i < header->elements.count; i++) {
        const ply_element *element = &header->elements.items[i];
        bool undrawn = element->kind == PLY_OTHER
                           ? element->lists_vertices || span_is(span_of(element->name), "material")
                           : element->kind == PLY_EDGES && !ply_has(element, PLY_EDGE_START, 2);
        if (undrawn && element->count > 0) {
            asset_warn(asset, "its %s elements are not drawn", element->name);
        }
    }
}

// Alpha is left out, since scanners fill it with anything. So it is worth a warning only on a
// surface, and not where it is 0 throughout.
static void warn_of_undrawn(const ply_reader *reader, struct asset *asset) {
    const ply_header *header = &reader->header;
    warn_of_elements(header, asset);
    bool has_surface = ply_any_has(header, PLY_FACES, PLY_CORNERS, 1) ||
                       ply_any_has(header, PLY_STRIPS, PLY_CORNERS, 1);
    double opaque = reader->most_alpha > 1 ? 255 : 1;
    if (has_surface && reader->most_alpha > 0 && reader->least_alpha < opaque) {
        asset_warn(asset, "the alpha of its colours is not drawn");
    }
    if (header->textures.count > 0 && !reader->materials.asked) {
        asset_warn(asset, "texture %.60s: no face has texture coordinates",
                   header->textures.items[0]);
    }
}

static bool read_ply(reading *source) {
    ply_reader reader = {.lines = {.file = &source->file},
                         .materials = {.source = source, .textures = &reader.header.textures},
                         .least_alpha = (double)INFINITY};
    bool read =
        ply_read_header(&reader.lines, &reader.header) && read_elements(&reader, source->threads) &&
        builder_finish(&reader.builder, source->why) &&
        asset_add_mesh_node(source->asset, &reader.builder.mesh, NO_INDEX, NO_NAME, source->why);
    if (read) {
        warn_of_undrawn(&reader, source->asset);
    }
    if (read && ply_any_has(&reader.header, PLY_VERTICES, PLY_SPLAT_RED, 3)) {
        warn_of_splats(source->asset);
    }
    lookahead_free(reader.ahead);
    ply_free_header(&reader.header);
    builder_free(&reader.builder);
    free(reader.corners.items);
    free(reader.corner_uvs.items);
    return read;
}

static bool open_ply_side_files(reading *source) {
    ply_header header = {0};
    bool read = ply_read_header(&(line_reader){.file = &source->file}, &header);
    for (size_t i = 0; read && i < header.textures.count; i++) {
        touch_side_file(source->side_files, span_of(header.textures.items[i]));
    }
    ply_free_header(&header);
    return read;
}

static bool recognize_ply(const file_head *head) {
    span text = without_byte_order_mark(head->bytes);
    if (!span_is(take_word(&text), "ply")) {
        return false;
    }
    span second = take_word(&text);
    return span_is(second, "format") || span_is(second, "comment");
}

const model_format ply_format = {"ply",         "ply",    {0, 1, 0}, UP_USUAL,
                                 recognize_ply, read_ply, false,     open_ply_side_files};
