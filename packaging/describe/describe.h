// Writers of the files that describe the command line, to standard output, from the option table.
#ifndef DESCRIBE_H
#define DESCRIBE_H

#include "app/option_table.h"

#include <stdio.h>
#include <string.h>

void write_man_page(void);
void write_bash_completion(void);
void write_zsh_completion(void);

static inline bool takes_file(const option_entry *entry) {
    return entry->value && (strcmp(entry->value, "FILE") == 0 || strcmp(entry->value, "OUT") == 0);
}

#endif
