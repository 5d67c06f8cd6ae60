// A GLB file that is being put together. It is for pivotry's own reader, so what that does not use
// is left out, such as an accessor's bounds. Unlike glTF, it lets an animated node have a matrix,
// which the reader uses at rest: that keeps any shear.
#ifndef IMPORT_GLB_H
#define IMPORT_GLB_H

#include "base/text_list.h"

#include <jansson.h>
#include <stdint.h>
#include <stdio.h>

typedef struct glb {
    json_t *root;
    ARRAY(char) binary;
    text_list warnings; // For the user. They are not part of the GLB.
} glb;

typedef enum component_type {
    COMPONENT_UINT16 = 5123,
    COMPONENT_UINT32 = 5125,
    COMPONENT_FLOAT = 5126
} component_type;

glb glb_create(void);
void glb_free(glb *file);

// Each text is kept once. It must be one line.
void glb_warn(glb *file, const char *text);

// These return the number of what they add. The first takes the item over.
json_int_t glb_add(glb *file, const char *array, json_t *item);
json_int_t glb_add_view(glb *file, const void *bytes, size_t size);
json_int_t glb_add_accessor(glb *file, const void *values, size_t count, size_t components,
                            component_type type);

static inline json_t *glb_item(const glb *file, const char *array, size_t number) {
    return json_array_get(json_object_get(file->root, array), number);
}

// Sets an extension of the object, takes its value over, and lists it as used.
void glb_set_extension(glb *file, json_t *object, const char *name, json_t *value);

// Appends to the object's array of that name, which is made if it is missing. Takes the item over,
// and returns its number.
json_int_t append_to(json_t *object, const char *array, json_t *item);

// Both add to an animation. The first takes two accessors, and returns the sampler's number.
json_int_t add_sampler(json_t *clip, json_int_t times, json_int_t values);
void add_channel(json_t *clip, json_int_t sampler, uint32_t node, const char *path);

// Sets the object's name unless that is empty. Bytes that are not UTF-8 become question marks.
void set_name(json_t *object, const char *name);

// The numbers must be finite.
json_t *number_array(const double *values, size_t count);

// Writes an empty line and then the file, or nothing if it would pass GLB's 4 GiB.
bool glb_write(glb *file, FILE *stream);

#endif
