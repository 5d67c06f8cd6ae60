#include "formats/unpackers.h"

// For a program that links them.
bool load_unpackers(failure *why) {
    (void)why;
    return true;
}
