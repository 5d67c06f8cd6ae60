#include "app/option_values.h"

#include "base/workers.h"

// Exactly `count` finite numbers, with `separator` between them.
static bool take_list(const char *text, char separator, double *values, int count) {
    span rest = span_of(text);
    for (int i = 0; i < count; i++) {
        skip_blanks(&rest);
        const char *after = parse_decimal(rest.start, rest.end, '.', &values[i]);
        if (!after || !isfinite(values[i]) || *after != (i + 1 < count ? separator : '\0')) {
            return false;
        }
        rest.start = after + 1;
    }
    return true;
}

bool take_flag(void *field, const option_entry *entry, const char *text) {
    (void)entry, (void)text;
    *(bool *)field = true;
    return true;
}

bool take_text(void *field, const option_entry *entry, const char *text) {
    (void)entry;
    *(const char **)field = text;
    return text[0] != '\0';
}

bool take_pattern(void *field, const option_entry *entry, const char *text) {
    (void)entry;
    pattern_list *patterns = field;
    return text[0] != '\0' && ARRAY_PUSH(*patterns, text);
}

bool take_count(void *field, const option_entry *entry, const char *text) {
    double value = 0;
    bool valid = take_list(text, 0, &value, 1) && value >= 1 && value <= entry->most &&
                 value == floor(value);
    *(int *)field = valid ? (int)value : 0;
    return valid;
}

bool take_choice(void *field, const option_entry *entry, const char *text) {
    *(int *)field = find_word_in(entry->words, text);
    return *(int *)field >= 0;
}

bool take_choices(void *field, const option_entry *entry, const char *text) {
    unsigned *bits = field;
    *bits = 0;
    for (const char *at = text;; at++) {
        span item = {at, strchrnul(at, ',')};
        const option_word *word = entry->words;
        while (word->text && !span_is(span_trimmed(item), word->text)) {
            word++;
        }
        *bits |= 1U << (word - entry->words);
        at = item.end;
        if (!word->text || !*at) {
            return word->text != NULL;
        }
    }
}

bool take_axis(void *field, const option_entry *entry, const char *text) {
    int place = find_word_in(entry->words, text[0] == '+' ? text + 1 : text);
    camera_request *request = field;
    request->world_up = entry->words[place < 0 ? 0 : place].value;
    request->chooses_up = pvy_length(request->world_up) == 0;
    return place >= 0;
}

bool take_seconds(void *field, const option_entry *entry, const char *text) {
    (void)entry;
    double *seconds = field;
    return take_list(text, 0, seconds, 1) && *seconds > 0 && *seconds <= 1e6;
}

bool take_effect(void *field, const option_entry *entry, const char *text) {
    (void)text;
    *(effect_choice *)field = span_begins(span_of(entry->name), "no-") ? EFFECT_OFF : EFFECT_ON;
    return true;
}

bool take_no_side_files(void *field, const option_entry *entry, const char *text) {
    (void)entry, (void)text;
    *(side_file_scope *)field = SIDE_FILES_NONE;
    return true;
}

bool take_exposure(void *field, const option_entry *entry, const char *text) {
    (void)entry;
    double *stops = field;
    return take_list(text, 0, stops, 1) && fabs(*stops) <= MOST_EXPOSURE;
}

bool take_point_size(void *field, const option_entry *entry, const char *text) {
    (void)entry;
    double *pixels = field;
    return take_list(text, 0, pixels, 1) && is_point_size(*pixels);
}

bool take_color(void *field, const option_entry *entry, const char *text) {
    *(rgba8 *)field = (rgba8){0};
    return (entry->words && find_word_in(entry->words, text) >= 0) ||
           (strlen(text) == strlen("#rrggbb") && parse_hex_color(text, field));
}

bool take_margin(void *field, const option_entry *entry, const char *text) {
    (void)entry;
    double *margin = &((pvy_fit_options *)field)->margin;
    return take_list(text, 0, margin, 1) && *margin >= 0 && *margin < 0.5;
}

bool take_inset(void *field, const option_entry *entry, const char *text) {
    (void)entry;
    double pixels[4];
    if (!take_list(text, ',', pixels, 4)) {
        return false;
    }
    ((pvy_fit_options *)field)->insets = (pvy_insets){pixels[0], pixels[1], pixels[2], pixels[3]};
    return fmin(fmin(pixels[0], pixels[1]), fmin(pixels[2], pixels[3])) >= 0;
}

// The option runs from 0 to 1, and the library's alignment from -1 to 1.
bool take_alignment(void *field, const option_entry *entry, const char *text) {
    (void)entry;
    double fractions[2];
    if (!take_list(text, ',', fractions, 2)) {
        return false;
    }
    ((pvy_fit_options *)field)->alignment = pvy_xy(2 * fractions[0] - 1, 2 * fractions[1] - 1);
    return fmin(fractions[0], fractions[1]) >= 0 && fmax(fractions[0], fractions[1]) <= 1;
}

bool take_fit(void *field, const option_entry *entry, const char *text) {
    framing_settings *framing = field;
    framing->has_fit = true;
    return take_choice(&framing->fit, entry, text);
}

bool take_elevations(void *field, const option_entry *entry, const char *text) {
    (void)entry;
    double degrees[2];
    if (!take_list(text, ',', degrees, 2)) {
        return false;
    }
    *(pvy_vec2 *)field = pvy_xy(degrees[0], degrees[1]);
    return degrees[0] >= -90 && degrees[0] <= degrees[1] && degrees[1] <= 90;
}

bool take_seed(void *field, const option_entry *entry, const char *text) {
    (void)entry;
    double value = 0;
    bool valid =
        take_list(text, 0, &value, 1) && value >= 0 && value <= UINT32_MAX && value == floor(value);
    *(uint32_t *)field = valid ? (uint32_t)value : 0;
    return valid;
}

bool take_size(void *field, const option_entry *entry, const char *text) {
    (void)entry;
    double sides[2];
    if (take_list(text, 0, sides, 1)) {
        return request_size(field, sides[0], sides[0]);
    }
    return (take_list(text, 'x', sides, 2) || take_list(text, 'X', sides, 2)) &&
           request_size(field, sides[0], sides[1]);
}

bool take_field_of_view(void *field, const option_entry *entry, const char *text) {
    (void)entry;
    double degrees = 0;
    return take_list(text, 0, &degrees, 1) && request_field_of_view(field, degrees);
}

bool take_time(void *field, const option_entry *entry, const char *text) {
    (void)entry;
    scene_settings *settings = field;
    settings->has_time = true;
    return take_list(text, 0, &settings->time, 1) && settings->time >= 0 && settings->time <= 1e9;
}

bool take_section(void *field, const option_entry *entry, const char *text) {
    struct section *cut = field;
    const char *axis = text[0] == '+' ? text + 1 : text;
    size_t length = strcspn(axis, "=");
    for (const option_word *word = entry->words; word->text; word++) {
        if (span_is((span){axis, axis + length}, word->text)) {
            *cut = (struct section){word->value, (double)NAN};
            return axis[length] == '\0' || take_list(axis + length + 1, 0, &cut->at, 1);
        }
    }
    return false;
}

// An extension, such as jpg, will do too.
bool take_format(void *field, const option_entry *entry, const char *text) {
    picture_request *pictures = field;
    pictures->has_format = true;
    return take_choice(&pictures->format, entry, text) ||
           find_picture_format(text, &pictures->format);
}

bool take_shard(void *field, const option_entry *entry, const char *text) {
    (void)entry;
    batch_request *batch = field;
    double numbers[2];
    if (!take_list(text, '/', numbers, 2) || numbers[0] < 1 || numbers[0] > numbers[1] ||
        numbers[1] > 1e9) {
        return false;
    }
    batch->shard = (int)numbers[0];
    batch->shard_count = (int)numbers[1];
    return batch->shard == numbers[0] && batch->shard_count == numbers[1];
}

bool take_view(void *field, const option_entry *entry, const char *text) {
    options *chosen = field;
    series_settings *series = &chosen->pictures.series;
    int place = find_word_in(entry->words, text);
    pvy_vec3 named = entry->words[place < 0 ? 0 : place].value;
    double angles[2] = {named.x, named.y};
    if (place < 0 && !take_list(text, ',', angles, 2)) {
        return false;
    }
    chosen->framing.camera.has_view = true;
    chosen->framing.camera.view = pvy_xy(angles[0], angles[1]);
    series->views[series->view_count++ % MOST_VIEWS] = chosen->framing.camera.view;
    return true;
}

bool take_threads(void *field, const option_entry *entry, const char *text) {
    options *chosen = field;
    int *threads = &chosen->loading.threads;
    bool valid = take_count(threads, entry, text);
    *threads = *threads < MOST_WORKERS ? *threads : MOST_WORKERS;
    chosen->threads_given = true;
    return valid;
}
