#include "import/supervisor.h"

#include "formats/child.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

void supervise(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGCHLD, SIG_DFL); // It is inherited.
    pid_t supervisor = getpid();
    pid_t worker = fork();
    if (worker <= 0) { // Where no process can be started, this one does the work.
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (worker == 0 && getppid() != supervisor) {
            _exit(1);
        }
        return;
    }
    int status = 0;
    waitpid(worker, &status, 0);
    bool told = status == 0 || (ftruncate(ANSWER_DESCRIPTOR, 0) == 0 &&
                                lseek(ANSWER_DESCRIPTOR, 0, SEEK_SET) == 0 &&
                                dprintf(ANSWER_DESCRIPTOR, "ended %d\n", status) > 0);
    _exit(told ? 0 : 1);
}
