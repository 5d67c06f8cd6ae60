// The names of parts, animations and variants, and finding them by what a user typed.
#ifndef SCENE_NAMES_H
#define SCENE_NAMES_H

#include "scene/asset.h"

typedef struct name_text {
    char text[MOST_NAME_BYTES + 1];
} name_text;

// As users see and type it: printable UTF-8, and "Part 3" or "Animation 0" where there is none.
// Each returns the buffer's text.
const char *part_name(const struct asset *asset, uint32_t id, name_text *buffer);
const char *animation_name(const struct asset *asset, size_t number, name_text *buffer);
const char *variant_name(const struct asset *asset, size_t number, name_text *buffer);

// Variants of the same name count as one, as when several files make one scene. The first of them
// stands for the others, which repeat it.
bool are_one_variant(const struct asset *asset, size_t a, size_t b);
bool repeats_variant(const struct asset *asset, size_t number);

// A pattern is "#" and a part's id, a part's very name, or else a shell glob. Adds `mark` to the
// item of `marks` for each part that it matches. If there is none, it fails with a suggestion.
bool mark_matching_parts(const struct asset *asset, const char *pattern, unsigned mark,
                         uint8_t *marks, failure *why);

// By its name, or else by its number from 0. Null asks for the first. Null if there is none.
const struct animation *find_animation(const struct asset *asset, const char *wanted, failure *why);

// By its name. NO_INDEX if there is none.
uint32_t find_variant(const struct asset *asset, const char *wanted, failure *why);

#endif
