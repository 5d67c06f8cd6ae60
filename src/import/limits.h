// The limits that a child process sets on itself.
#ifndef IMPORT_LIMITS_H
#define IMPORT_LIMITS_H

// They grow with the model on standard input. The child also dies with its parent.
void set_limits(unsigned seconds_per_mebibyte);

#endif
