#include "app/help.h"

#include "app/option_table.h"

#include <stdio.h>

void print_help(unsigned only_command) {
    unsigned shown = only_command ? only_command : ~0U;
    printf("Frame, draw and view STL, OBJ, PLY, glTF, 3MF and other models.\n\nUsage:\n");
    for (const command_entry *entry = command_table; entry->name; entry++) {
        if (entry->command & shown) {
            printf("  pivotry %-31s %s\n", entry->usage, entry->help);
        }
    }
    printf("\nOptions, with their defaults:\n");
    for (const option_entry *entry = option_table; entry->name; entry++) {
        char letter[] = {'-', entry->letter, ',', ' ', '\0'};
        char spelled[64];
        snprintf(spelled, sizeof spelled, "%s--%s %s", entry->letter ? letter : "", entry->name,
                 entry->value ? entry->value : "");
        if (entry->commands & shown) {
            printf("  %-22s %s\n", spelled, describe_option(entry).text);
        }
    }
    printf("\nExit status: 0 for success, 1 if a file could not be read or written, 2 for a wrong "
           "call.\n");
}
