#include "viewer/overlay/style.h"

#include "base/span.h"

#include <stdio.h>

static const char *unit_symbol(const struct model *model) {
    static const char *const symbols[] = {"", " µm", " mm", " cm", " in", " ft", " m"};
    return symbols[1 +
                   span_place_among(span_of(model->scene.asset.unit ? model->scene.asset.unit : ""),
                                    UNIT_NAMES)];
}

phrase say_length(const struct model *model, double length) {
    phrase said;
    snprintf(said.text, sizeof said.text, "%.5g%s", length, unit_symbol(model));
    return said;
}

phrase say_dimensions(const struct model *model) {
    pvy_vec3 size = pvy_subtract(model->drawn.box.max, model->drawn.box.min);
    phrase said;
    snprintf(said.text, sizeof said.text, "%.5g × %.5g × %.5g%s", size.x, size.y, size.z,
             unit_symbol(model));
    return said;
}

phrase say_count(size_t count, primitive_kind kind) {
    static const char *const nouns[] = {
        [POINTS] = "point", [LINES] = "line", [TRIANGLES] = "triangle"};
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
    snprintf(said.text + end, sizeof said.text - end, " %s%s", nouns[kind], count == 1 ? "" : "s");
    return said;
}
