#include "viewer/numbers.h"

#include "base/span.h"

#include <stdio.h>

static const char *unit_symbol(const struct model *model) {
    static const char *const symbols[] = {"", " µm", " mm", " cm", " in", " ft", " m"};
    return symbols[1 +
                   span_place_among(span_of(model->scene.asset.unit ? model->scene.asset.unit : ""),
                                    UNIT_NAMES)];
}

double round_length_below(double most) {
    double power = pow(10, floor(log10(most)));
    if (most >= 5 * power) {
        return 5 * power;
    }
    return most >= 2 * power ? 2 * power : power;
}

// The power is left out where there is no unit to raise.
static phrase say_number(double value, int digits, const char *unit, const char *power) {
    phrase said;
    snprintf(said.text, sizeof said.text, "%.*g%s%s", digits, value, unit, unit[0] ? power : "");
    return said;
}

phrase say_length(const struct model *model, double length) {
    return say_number(length, 5, unit_symbol(model), "");
}

phrase say_area(const struct model *model, double square_units) {
    return say_number(square_units, square_units < 1e5 ? 5 : 7, unit_symbol(model), "²");
}

phrase say_volume(const struct model *model, double volume) {
    return say_number(volume, volume < 1e5 ? 5 : 7, unit_symbol(model), "³");
}

// Adding 0 turns -0 into 0.
static phrase say_rounded(const struct model *model, double coordinate, const char *unit) {
    double quantum = pow(10, ceil(log10(pvy_box_diagonal(model->drawn.uncut_box))) - 6);
    return say_number(quantum > 0 ? quantum * round(coordinate / quantum) + 0.0 : coordinate, 14,
                      unit, "");
}

phrase say_coordinate(const struct model *model, double coordinate) {
    return say_rounded(model, coordinate, unit_symbol(model));
}

phrase say_reading(const struct model *model, reading value, bool with_unit) {
    const char *unit = value.in_degrees ? "°" : unit_symbol(model);
    unit = with_unit ? unit : "";
    return value.is_coordinate ? say_rounded(model, value.value, unit)
                               : say_number(value.value, 5, unit, "");
}

phrase say_dimensions(const struct model *model) {
    pvy_vec3 size = pvy_subtract(model->drawn.box.max, model->drawn.box.min);
    phrase said;
    snprintf(said.text, sizeof said.text, "%.5g × %.5g × %.5g%s", size.x, size.y, size.z,
             unit_symbol(model));
    return said;
}

phrase say_amount(size_t count, const char *noun) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%zu", count);
    phrase said;
    size_t end = 0;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            said.text[end++] = ',';
        }
        said.text[end++] = digits[i];
    }
    snprintf(said.text + end, sizeof said.text - end, " %s%s", noun, count == 1 ? "" : "s");
    return said;
}

phrase say_count(size_t count, primitive_kind kind) {
    static const char *const nouns[] = {
        [POINTS] = "point", [LINES] = "line", [TRIANGLES] = "triangle"};
    return say_amount(count, nouns[kind]);
}
