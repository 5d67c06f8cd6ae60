#include "formats/number_lines.h"

bool parse_number_line(span *text, item_context *context, item_form *form,
                       item_value *const columns[ITEM_COLUMNS]) {
    (void)context;
    double numbers[MOST_ITEM_VALUES / VALUES_IN_DOUBLE];
    text->start = parse_decimal(text->start, text->end, '.', numbers);
    if (!text->start) {
        return false;
    }
    int count =
        1 + parse_spaced_decimals(&text->start, text->end, numbers + 1, COUNT_OF(numbers) - 1);
    memcpy(columns[0], numbers, sizeof numbers);
    *form = (item_form){1, 1, {(uint8_t)(VALUES_IN_DOUBLE * count), 0, 0}};
    return take_line_end(text);
}

bool parse_polygon_line(span *text, item_context *context, item_form *form,
                        item_value *const columns[ITEM_COLUMNS]) {
    (void)context;
    const char *at = text->start;
    uint32_t count = 0;
    if (!take_short_index(&at, &count) || count < 3 || count > MOST_ITEM_VALUES) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (*at++ != ' ' || !take_short_index(&at, &columns[0][i])) {
            return false;
        }
    }
    text->start = at;
    *form = (item_form){1, 1, {(uint8_t)count, 0, 0}};
    return take_line_end(text);
}
