// Reading a file through a child process, for a library that can crash, hang or eat all memory on a
// bad file. The child lies beside this program, sets its own limits, and is started as
//
//     PROGRAM PATH EXTENSION SCOPE ARCHIVE
//
// The model is its standard input, and PATH only says where the side files are: within ARCHIVE,
// unless that is empty. SCOPE is the number of a side_file_scope. It answers with any of these
// lines, then an empty line, and then a payload:
//
//     up AXIS        x, y or z, perhaps after a minus sign
//     unit NAME      one of UNIT_NAMES
//     warning TEXT
//     opened DEVICE INODE    of a side file
//     error CAUSE    nothing after it is read
//     ended STATUS   likewise: how its work failed, as wait gives it. A host that ignores SIGCHLD
//     has no other way to know
#ifndef FORMATS_CHILD_H
#define FORMATS_CHILD_H

#include "formats/reader.h"

// The child answers here and not on standard output, where a library may print.
enum { ANSWER_DESCRIPTOR = 3 };

enum { PATH_ARGUMENT = 1, EXTENSION_ARGUMENT, SCOPE_ARGUMENT, ARCHIVE_ARGUMENT, ARGUMENT_COUNT };

typedef struct child_program {
    const char *name;    // Of its file.
    const char *library; // What messages blame for a refusal or a crash.
    bool (*read_payload)(reading *answer);
    const char *remedy; // What to do if the program is absent.
} child_program;

// `extension` tells the child the format, whatever the file is called.
bool read_through_child(reading *source, child_program program, const char *extension);

#endif
