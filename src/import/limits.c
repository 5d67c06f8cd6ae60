#include "import/limits.h"

#include "import/supervisor.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BASE_SECONDS = 20, BASE_GIBIBYTES = 2, BYTES_PER_BYTE = 100 };

void set_limits(unsigned seconds_per_mebibyte) {
    struct stat status = {0};
    fstat(STDIN_FILENO, &status);
    supervise();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    // These sanitizers reserve terabytes of addresses.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    rlim_t machine = (rlim_t)sysconf(_SC_PHYS_PAGES) * (rlim_t)sysconf(_SC_PAGESIZE);
    rlim_t memory = ((rlim_t)BASE_GIBIBYTES << 30) + BYTES_PER_BYTE * (rlim_t)status.st_size;
    memory = memory < machine / 4 * 3 ? memory : machine / 4 * 3;
    setrlimit(RLIMIT_AS, &(struct rlimit){memory, memory});
#endif
    // Both are inherited from whoever started pivotry.
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGALRM, SIG_DFL);
    alarm(BASE_SECONDS + (unsigned)(seconds_per_mebibyte * status.st_size >> 20));
}
