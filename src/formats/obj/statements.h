// The statements of OBJ and MTL files, which a backslash continues over several lines.
#ifndef FORMATS_OBJ_STATEMENTS_H
#define FORMATS_OBJ_STATEMENTS_H

#include "base/array.h"
#include "base/lines.h"

typedef ARRAY(char) joined_lines;

// Like next_line, but joins continued lines. `joined` is the buffer for a joined statement.
bool next_statement(line_reader *lines, joined_lines *joined);

#endif
