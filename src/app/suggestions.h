// What a mistyped word on the command line may have been meant to be.
#ifndef APP_SUGGESTIONS_H
#define APP_SUGGESTIONS_H

#include "app/option_table.h"

typedef struct suggestion {
    char text[64]; // To go at the end of a message. It may be empty.
} suggestion;

suggestion suggest_command(const char *typed);
suggestion suggest_option(const options *chosen, const char *typed);
suggestion suggest_value(const option_entry *entry, const char *typed);

#endif
