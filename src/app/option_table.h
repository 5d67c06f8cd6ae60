// Every command and option: its name, its help, and how its value is read.
#ifndef APP_OPTION_TABLE_H
#define APP_OPTION_TABLE_H

#include "app/options.h"

typedef struct command_entry {
    command command;
    const char *name, *usage, *help;
} command_entry;

typedef struct option_entry {
    const char *name;
    char letter;       // Or 0.
    unsigned commands; // Those that take it.
    const char *value; // What help calls its value, or null if it has none.
    // False if the value is not what `expected` describes.
    bool (*take)(options *chosen, const char *value);
    const char *expected;
    const char *help;
    const char *words; // The values that are words, separated by spaces, or null.
} option_entry;

// Each ends with an entry whose name is null.
extern const command_entry command_table[];
extern const option_entry option_table[];

#endif
