// The text of --help, made from the option table.
#ifndef APP_HELP_H
#define APP_HELP_H

// For one command, or for all if it is 0.
void print_help(unsigned only_command);

#endif
