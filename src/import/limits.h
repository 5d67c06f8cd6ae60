// The limits that a child process sets on itself.
#ifndef IMPORT_LIMITS_H
#define IMPORT_LIMITS_H

// They grow with the model on standard input. It returns in a supervised process.
void set_limits(unsigned seconds_per_mebibyte);

#endif
