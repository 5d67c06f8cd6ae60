// Having the kernel keep a child from files that are none of its business.
#ifndef IMPORT_SANDBOX_H
#define IMPORT_SANDBOX_H

#include "formats/side_files.h"

// From now on the process can write no file that it has not opened yet, and can read only where
// side files may lie. This backs up open_side_file, should a model take the library over. It needs
// Landlock, and does nothing on a kernel without.
void enter_sandbox(const side_file_rules *rules);

#endif
