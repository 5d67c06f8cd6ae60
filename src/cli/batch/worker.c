#include "cli/batch/worker.h"

#include "base/clock.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_RESULT_BYTES = 1 << 16 };

// 0 seconds cancels the alarm.
static void set_alarm(double seconds) {
    long long microseconds = (long long)ceil(seconds * 1e6);
    setitimer(ITIMER_REAL,
              &(struct itimerval){.it_value = {microseconds / 1000000, microseconds % 1000000}},
              NULL);
}

// The worker's main loop. SIGALRM ends the process, both on a timeout and when the parent dies.
static _Noreturn void serve(int channel, const worker_task *task) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGALRM, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGALRM);
    job_paths job;
    while (recv(channel, &job, sizeof job, 0) == sizeof job) {
        set_alarm(task->timeout);
        json_t *result = task->work(task->context, &job);
        set_alarm(0);
        char *text = json_dumps(result, JSON_COMPACT);
        if (!text || send(channel, text, strlen(text), MSG_NOSIGNAL) < 0) {
            _exit(1);
        }
        free(text);
        json_decref(result);
    }
    _exit(0);
}

static bool start_process(worker *child, const worker_task *task) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return false;
    }
    pid_t process = fork();
    close(ends[process == 0 ? 0 : 1]);
    if (process == 0) {
        serve(ends[1], task);
    }
    if (process < 0) {
        close(ends[0]);
        return false;
    }
    child->process = process;
    child->channel = ends[0];
    return true;
}

// Returns the wait status. Workers forked later inherit the socket, so it needs a shutdown as well
// as a close.
static int reap(worker *child) {
    int status = 0;
    shutdown(child->channel, SHUT_RDWR);
    close(child->channel);
    waitpid(child->process, &status, 0);
    child->process = 0;
    return status;
}

static bool send_job(const worker *child) {
    return send(child->channel, &child->job, sizeof child->job, MSG_NOSIGNAL) > 0;
}

bool worker_begin(worker *child, const worker_task *task, failure *why) {
    child->started = seconds_now();
    if (child->process && !send_job(child)) {
        reap(child);
    }
    child->busy = child->process || (start_process(child, task) && send_job(child));
    return child->busy || FAIL(why, "cannot start a process for it: %s", strerror(errno));
}

json_t *worker_finish(worker *child, const worker_task *task) {
    char answer[MOST_RESULT_BYTES];
    ssize_t size = recv(child->channel, answer, sizeof answer, 0);
    child->busy = false;
    if (size > 0) {
        return json_loadb(answer, (size_t)size, 0, NULL);
    }
    int status = reap(child);
    failure why = {0};
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        record_failure(&why, "passed the timeout of %g s", task->timeout);
    }
    record_failure(&why, "the process that worked on it crashed or was killed (%s)",
                   WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it gave no result");
    return job_result(why.message);
}

void worker_stop(worker *child) {
    if (child->process) {
        reap(child);
    }
}
