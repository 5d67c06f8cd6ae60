// Keeping text from files and file names from acting on a terminal.
#ifndef BASE_PRINTABLE_H
#define BASE_PRINTABLE_H

// Replaces each byte of a control code, and each byte that is not UTF-8, with a question mark.
void make_printable(char *text);

#endif
