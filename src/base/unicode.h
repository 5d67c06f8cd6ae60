// Text from files and file names, taken as UTF-8 and changed in place.
#ifndef BASE_UNICODE_H
#define BASE_UNICODE_H

// Replaces each byte of a control code, and each byte that is not UTF-8, with a question mark, so
// that the text cannot act on a terminal.
void make_printable(char *text);

// Replaces only the bytes that are not UTF-8.
void make_valid_utf8(char *text);

// Leaves unchanged the few letters whose lower case has a different length in UTF-8.
void make_lower_case(char *text);

#endif
