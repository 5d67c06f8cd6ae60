// The colours and textures that a 3MF model part's triangles refer to.
#ifndef FORMATS_3MF_PROPERTIES_H
#define FORMATS_3MF_PROPERTIES_H

#include "base/name_map.h"
#include "formats/3mf/package.h"
#include "scene/asset.h"

// What one index of one group comes to, whatever the kind of group.
typedef struct property {
    rgba8 color;       // NO_COLOR if it has none.
    uint32_t material; // The asset's: plain, or one with the texture that `uv` is in.
    float2 uv;
    bool hides_default; // It is a texture, which the object's own colour must not tint.
} property;

typedef struct property_group {
    size_t first, count;
    uint32_t material;
    bool holds_materials; // Base or composite ones, and not colours.
} property_group;

enum { MOST_LAYERS = 16 };

// It starts zeroed, but for its first four fields.
typedef struct property_table {
    zip_t *archive;
    zip_int64_t part;
    struct asset *asset;
    uint32_t *images; // For each entry of the archive: the asset's image plus 2, or 0 before its
                      // first use.
    name_map ids;     // To groups. A texture is a group with a material and no entries.
    ARRAY(property_group) groups;
    ARRAY(property) entries;
    // Of the group that is being read, if it is made from others:
    index_array sources;          // the groups of its layers, or the entries that it mixes.
    bool multiplies[MOST_LAYERS]; // For each layer: it does not lie over those below.
    bool mixes;
    rgba8 even_mixture;
} property_table;

// Takes any element of the resources, and passes over those that are not properties.
void properties_read_element(property_table *table, const char *name, const char **attributes,
                             failure *why);

// A reference to nothing is the same as none: the shape matters more than its paint.
const property_group *properties_find_group(const property_table *table, const char *id);
property properties_get(const property_table *table, const property_group *group, size_t index);

void properties_free(property_table *table);

#endif
