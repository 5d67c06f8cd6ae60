#include "scene/names.h"

#include "base/spelling.h"
#include "base/unicode.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>

static const char *spell(const struct asset *asset, uint32_t name, const char *noun, size_t number,
                         name_text *buffer) {
    if (name == NO_NAME) {
        snprintf(buffer->text, sizeof buffer->text, "%s %zu", noun, number);
    } else {
        snprintf(buffer->text, sizeof buffer->text, "%s", asset_name(asset, name));
        make_printable(buffer->text);
    }
    return buffer->text;
}

const char *part_name(const struct asset *asset, uint32_t id, name_text *buffer) {
    return spell(asset, asset->nodes.items[asset->parts.items[id].node].name, "Part", id, buffer);
}

const char *animation_name(const struct asset *asset, size_t number, name_text *buffer) {
    return spell(asset, asset->animations.items[number].name, "Animation", number, buffer);
}

const char *variant_name(const struct asset *asset, size_t number, name_text *buffer) {
    return spell(asset, asset->variants.items[number], "Variant", number, buffer);
}

bool are_one_variant(const struct asset *asset, size_t a, size_t b) {
    const uint32_t *names = asset->variants.items;
    return a == b || (names[a] != NO_NAME &&
                      strcmp(asset_name(asset, names[a]), asset_name(asset, names[b])) == 0);
}

bool repeats_variant(const struct asset *asset, size_t number) {
    bool repeats = false;
    for (size_t i = 0; !repeats && i < number; i++) {
        repeats = are_one_variant(asset, i, number);
    }
    return repeats;
}

// SIZE_MAX unless the text is all digits.
static size_t parse_whole_number(const char *text) {
    return text[0] && !text[strspn(text, "0123456789")] ? strtoul(text, NULL, 10) : SIZE_MAX;
}

// Remembers the known name that is most like a typed one: one a few slips from it, or else the
// shortest that contains it. Case and the stars around a glob do not count.
typedef struct name_guess {
    name_text typed, best;
    size_t distance;
} name_guess;

static name_guess begin_guess(const char *typed) {
    name_guess guess = {.distance = SIZE_MAX};
    typed += strspn(typed, "*");
    snprintf(guess.typed.text, sizeof guess.typed.text, "%.*s", (int)strcspn(typed, "*"), typed);
    return guess;
}

static void offer_name(name_guess *guess, const name_text *known) {
    word_guess near = {.typed = span_of(guess->typed.text)};
    guess_consider(&near, span_of(known->text));
    size_t distance = span_is_empty(near.best) ? SIZE_MAX : near.distance;
    if (distance == SIZE_MAX && strcasestr(known->text, guess->typed.text)) {
        distance = strlen(known->text) - strlen(guess->typed.text);
    }
    if (distance < guess->distance) {
        guess->distance = distance;
        guess->best = *known;
    }
}

static bool refuse_name(const char *noun, const char *typed, const name_guess *guess,
                        const char *lister, failure *why) {
    return guess->distance == SIZE_MAX
               ? FAIL(why, "has no %s \"%.200s\"; %s lists them", noun, typed, lister)
               : FAIL(why, "has no %s \"%.200s\"; did you mean \"%.200s\"?", noun, typed,
                      guess->best.text);
}

bool mark_matching_parts(const struct asset *asset, const char *pattern, unsigned mark,
                         uint8_t *marks, failure *why) {
    size_t by_id = pattern[0] == '#' ? parse_whole_number(pattern + 1) : SIZE_MAX;
    if (by_id < asset->parts.count) {
        marks[by_id] |= (uint8_t)mark;
        return true;
    }
    name_text name;
    bool matched = false;
    for (int as_glob = 0; as_glob < 2 && !matched; as_glob++) {
        for (uint32_t id = 0; id < asset->parts.count; id++) {
            part_name(asset, id, &name);
            if ((as_glob ? fnmatch(pattern, name.text, 0) : strcmp(pattern, name.text)) == 0) {
                marks[id] |= (uint8_t)mark;
                matched = true;
            }
        }
    }
    name_guess guess = begin_guess(pattern);
    for (uint32_t id = 0; !matched && id < asset->parts.count; id++) {
        part_name(asset, id, &name);
        offer_name(&guess, &name);
    }
    return matched || refuse_name("part", pattern, &guess, "pivotry info --parts", why);
}

const struct animation *find_animation(const struct asset *asset, const char *wanted,
                                       failure *why) {
    if (asset->animations.count == 0) {
        record_failure(why, "has no animation");
        return NULL;
    }
    if (!wanted) {
        return asset->animations.items;
    }
    name_guess guess = begin_guess(wanted);
    for (size_t i = 0; i < asset->animations.count; i++) {
        name_text name;
        if (strcmp(wanted, animation_name(asset, i, &name)) == 0) {
            return &asset->animations.items[i];
        }
        offer_name(&guess, &name);
    }
    size_t number = parse_whole_number(wanted);
    if (number < asset->animations.count) {
        return &asset->animations.items[number];
    }
    refuse_name("animation", wanted, &guess, "pivotry info", why);
    return NULL;
}

uint32_t find_variant(const struct asset *asset, const char *wanted, failure *why) {
    name_guess guess = begin_guess(wanted);
    for (uint32_t i = 0; i < asset->variants.count; i++) {
        name_text name;
        if (strcmp(wanted, variant_name(asset, i, &name)) == 0) {
            return i;
        }
        offer_name(&guess, &name);
    }
    if (asset->variants.count == 0) {
        record_failure(why, "has no variants");
    } else {
        refuse_name("variant", wanted, &guess, "pivotry info", why);
    }
    return NO_INDEX;
}
