// Every command and option: its name, its help, and how its value is read.
#ifndef APP_OPTION_TABLE_H
#define APP_OPTION_TABLE_H

#include "app/options.h"
#include "app/words.h"

typedef struct command_entry {
    command command;
    const char *name, *usage, *help;
} command_entry;

typedef struct option_entry option_entry;

// Stores the value in the entry's field. False if the text is not one that the option takes.
typedef bool value_reader(void *field, const option_entry *entry, const char *text);

// In `expected` and `help`, "{}" stands for the list of words.
struct option_entry {
    const char *name;
    unsigned commands; // Those that take it.
    value_reader *take;
    size_t field; // Its offset in the options; 0 for a reader that sets several.
    const char *help;
    const char *value; // What help calls its value, or null if it has none.
    const char *expected;
    const option_word *words; // The values that are words, or null.
    int most;                 // For a count.
    char letter;              // Or 0.
};

// Each ends with an entry whose name is null.
extern const command_entry command_table[];
extern const option_entry option_table[];

// The entry with exactly this name, or null.
const option_entry *find_option(span name);

// Stores an option's value. `text` must outlive the options. After a
// failure the option's field holds no valid value.
bool take_value(options *chosen, const option_entry *entry, const char *text, failure *why);

// Whether the command line had this option. `name` must be in the table.
bool was_given(const options *chosen, const char *name);

// `expected` and `help`, with the words filled in.
word_text describe_value(const option_entry *entry);
word_text describe_option(const option_entry *entry);

#endif
