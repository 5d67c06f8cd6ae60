// Telling the parent how a child process ended, without relying on the parent's wait.
#ifndef IMPORT_SUPERVISOR_H
#define IMPORT_SUPERVISOR_H

// Forks, and returns only in the new process. The old one waits for it, and if it fails, puts the
// `ended` line of formats/child.h in the place of its answer. Each dies with its parent.
void supervise(void);

#endif
