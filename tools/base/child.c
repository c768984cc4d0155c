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
    if (!job_here && (size || to_parent >= 0))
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

typedef enum { CHILD_RUNS, CHILD_FINISHED, CHILD_DIED, CHILD_HUNG } ending;

typedef struct {
    pid_t process;
    int output;
    double deadline;
} child;

/* Returns the parent's end of its channel. */
static int start(child *new_one, const child_job *job) {
    int channel[2];
    fflush(NULL);
    new_one->output = memfd_create("stdout", MFD_CLOEXEC);
    if (new_one->output < 0 ||
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, channel) != 0 ||
        (new_one->process = fork()) < 0)
        stop("cannot start a child process: %s", strerror(errno));
    if (new_one->process == 0)
        be_child(job, channel[1], new_one->output);
    close(channel[1]);
    new_one->deadline = seconds_now() + job->patience;
    return channel[0];
}

static ending listen_to(child *running, const child_job *job, int channel) {
    _Alignas(max_align_t) char message[LARGEST_MESSAGE];
    char kind;
    struct iovec parts[] = {{&kind, 1}, {message, sizeof message}};
    const ssize_t size =
        recvmsg(channel, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, MSG_DONTWAIT);
    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return seconds_now() < running->deadline ? CHILD_RUNS : CHILD_HUNG;
    if (size <= 0)
        return CHILD_DIED;
    if (size > 1)
        job->receive(job->context, message, (size_t)size - 1);
    running->deadline = seconds_now() + job->patience;
    return kind == FINISHED ? CHILD_FINISHED : CHILD_RUNS;
}

static child_end bury(const child *ended, ending how, double patience) {
    int status = 0;
    kill(ended->process, SIGKILL); /* one that is already exiting keeps its own status */
    waitpid(ended->process, &status, 0);
    child_end end = {"", ""};
    if (how == CHILD_HUNG)
        snprintf(end.death, sizeof end.death, "hung: no progress for %g s", patience);
    else if (how == CHILD_DIED && WIFSIGNALED(status))
        snprintf(end.death, sizeof end.death, "crashed: %s", strsignal(WTERMSIG(status)));
    else if (how == CHILD_DIED)
        snprintf(end.death, sizeof end.death, "exited with status %d", WEXITSTATUS(status));
    if (pread(ended->output, end.printed, sizeof end.printed - 1, 0) < 0)
        stop("cannot read a child's output: %s", strerror(errno));
    close(ended->output);
    return end;
}

void run_children(child_end *ends, const child_job *jobs, size_t count, size_t at_once) {
    child *children = allocate(count, sizeof *children);
    struct pollfd *channels = allocate(count, sizeof *channels);
    memset(ends, 0, count * sizeof *ends);
    for (size_t started = 0, running = 0; started < count || running;) {
        for (; started < count && running < at_once; started++, running++)
            channels[started] =
                (struct pollfd){start(&children[started], &jobs[started]), POLLIN, 0};
        poll(channels, started, 50);
        for (size_t i = 0; i < started; i++) {
            const ending how =
                channels[i].fd < 0 ? CHILD_RUNS : listen_to(&children[i], &jobs[i], channels[i].fd);
            if (how == CHILD_RUNS)
                continue;
            ends[i] = bury(&children[i], how, jobs[i].patience);
            close(channels[i].fd);
            channels[i].fd = -1;
            running--;
            count = how == CHILD_HUNG ? started : count;
        }
    }
    free(children);
    free(channels);
}

child_end run_child(const child_job *job) {
    child_end end;
    run_children(&end, job, 1, 1);
    return end;
}
