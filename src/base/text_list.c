#include "base/text_list.h"

#include <stdlib.h>

bool text_list_add(text_list *list, span text) {
    char *copy = ARRAY_RESERVE(*list, 1) ? strndup(text.start, span_length(text)) : NULL;
    if (copy) {
        list->items[list->count++] = copy;
    }
    return copy != NULL;
}

void text_list_free(text_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    free(list->items);
    *list = (text_list){0};
}
