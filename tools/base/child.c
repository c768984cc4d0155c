#include "child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

enum { LARGEST_MESSAGE = 1 << 15, MESSAGE = 'm', FINISHED = 'f' };

static const child_job *job_here;
static int to_parent = -1;

static void send_packet(char kind, const void *message, size_t size) {
    struct iovec parts[] = {{&kind, 1}, {(void *)message, size}};
    if (sendmsg(to_parent, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, 0) < 0)
        _exit(EXIT_FAILURE);
}

void send_to_parent(const void *message, size_t size) {
    if (!job_here)
        send_packet(MESSAGE, message, size);
    else if (size)
        job_here->receive(job_here->context, message, size);
}

child_end run_here(const child_job *job) {
    job_here = job;
    job->work(job->context);
    job_here = NULL;
    return (child_end){"", ""};
}

static _Noreturn void be_child(const child_job *job, int channel, int output) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(output, STDOUT_FILENO);
    to_parent = channel;
    job->work(job->context);
    fflush(stdout);
    send_packet(FINISHED, NULL, 0);
    _exit(EXIT_SUCCESS);
}

typedef enum { CHILD_FINISHED, CHILD_DIED, CHILD_HUNG } ending;

static ending listen_to(const child_job *job, int channel) {
    _Alignas(max_align_t) char message[LARGEST_MESSAGE];
    for (;;) {
        int ready = poll(&(struct pollfd){channel, POLLIN, 0}, 1, (int)(job->patience * 1000));
        if (ready < 0 && errno == EINTR)
            continue;
        if (ready <= 0)
            return CHILD_HUNG;
        char kind;
        struct iovec parts[] = {{&kind, 1}, {message, sizeof message}};
        ssize_t size = recvmsg(channel, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, 0);
        if (size <= 0)
            return CHILD_DIED;
        if (kind == FINISHED)
            return CHILD_FINISHED;
        if (size > 1)
            job->receive(job->context, message, (size_t)size - 1);
    }
}

child_end run_child(const child_job *job) {
    int channel[2], output = memfd_create("stdout", MFD_CLOEXEC), status = 0;
    fflush(NULL);
    if (output < 0 || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channel) != 0)
        stop("cannot start a child process: %s", strerror(errno));
    const pid_t child = fork();
    if (child < 0)
        stop("cannot start a child process: %s", strerror(errno));
    if (child == 0)
        be_child(job, channel[1], output);
    close(channel[1]);
    const ending how = listen_to(job, channel[0]);
    kill(child, SIGKILL); /* one that is already exiting keeps its own status */
    waitpid(child, &status, 0);
    close(channel[0]);

    child_end end = {"", ""};
    if (how == CHILD_HUNG)
        snprintf(end.death, sizeof end.death, "hung: no progress for %g s", job->patience);
    else if (how == CHILD_DIED && WIFSIGNALED(status))
        snprintf(end.death, sizeof end.death, "crashed: %s", strsignal(WTERMSIG(status)));
    else if (how == CHILD_DIED)
        snprintf(end.death, sizeof end.death, "exited with status %d", WEXITSTATUS(status));
    if (pread(output, end.printed, sizeof end.printed - 1, 0) < 0)
        stop("cannot read a child's output: %s", strerror(errno));
    close(output);
    return end;
}
