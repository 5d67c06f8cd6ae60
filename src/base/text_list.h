// A list that owns its strings. A list starts zeroed.
#ifndef BASE_TEXT_LIST_H
#define BASE_TEXT_LIST_H

#include "base/array.h"
#include "base/span.h"

typedef ARRAY(char *) text_list;

// False if memory ran out.
bool text_list_add(text_list *list, span text);

void text_list_free(text_list *list);

#endif
