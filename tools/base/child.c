#include "child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

enum { LARGEST_MESSAGE = 1 << 15, TICK_MS = 50 };

/* A packet is the size of its message and then the message. This size ends the work. */
#define FINISHED SIZE_MAX

child_usage (*usage_of_child)(pid_t child);

static const child_job *job_here;
static int to_parent = -1;

static void send_packet(size_t head, const void *message, size_t size) {
    const struct iovec parts[] = {{&head, sizeof head}, {(void *)message, size}};
    for (ssize_t sent = 0, more; (size_t)sent < sizeof head + size; sent += more) {
        /* The head is short enough to go whole or not at all. */
        more = sent ? write(to_parent, (const char *)message + sent - sizeof head,
                            sizeof head + size - (size_t)sent)
                    : writev(to_parent, parts, 2);
        if (more < 0 && errno != EINTR)
            _exit(EXIT_FAILURE);
        more = more < 0 ? 0 : more;
    }
}

void send_to_parent(const void *message, size_t size) {
    if (!job_here && (size || to_parent >= 0))
        send_packet(size, message, size);
    else if (size)
        job_here->receive(job_here->context, message, size);
}

child_end run_here(const child_job *job) {
    job_here = job;
    job->work(job->context);
    job_here = NULL;
    return (child_end){"", ""};
}

/* The child writes to the first two. It only holds the last, which closes if the parent dies. */
enum { MESSAGES, OUTPUT, LIFELINE, PIPES };

static _Noreturn void be_child(const child_job *job, const int ends[PIPES]) {
    signal(SIGIO, _exit);
    fcntl(ends[LIFELINE], F_SETOWN, getpid());
    fcntl(ends[LIFELINE], F_SETFL, O_ASYNC);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(ends[OUTPUT], STDOUT_FILENO);
    to_parent = ends[MESSAGES];
    job->work(job->context);
    fflush(stdout);
    send_packet(FINISHED, NULL, 0);
    _exit(EXIT_SUCCESS);
}

typedef enum { CHILD_RUNS, CHILD_FINISHED, CHILD_DIED, CHILD_HUNG } ending;

typedef struct {
    pid_t process; /* 0 once it is buried */
    int ends[PIPES];
    size_t head, received; /* of the packet that is coming in */
    _Alignas(max_align_t) char message[LARGEST_MESSAGE];
    double silence, cpu_seconds;
} child;

static void start(child *new_one, const child_job *job) {
    int theirs[PIPES] = {0};
    for (int i = 0, pair[2]; i < PIPES; i++) {
        if (pipe(pair) != 0)
            stop("cannot start a child process: %s", strerror(errno));
        fcntl(pair[0], F_SETFD, FD_CLOEXEC);
        fcntl(pair[1], F_SETFD, FD_CLOEXEC);
        new_one->ends[i] = pair[i == LIFELINE];
        theirs[i] = pair[i != LIFELINE];
        fcntl(new_one->ends[i], F_SETFL, O_NONBLOCK);
    }
    fflush(NULL);
    if ((new_one->process = fork()) < 0)
        stop("cannot start a child process: %s", strerror(errno));
    for (int i = 0; i < PIPES; i++)
        close(new_one->process ? theirs[i] : new_one->ends[i]);
    if (new_one->process == 0)
        be_child(job, theirs);
}

/* Takes in what has come, up to the end of one message. */
static ending listen_to(child *running, const child_job *job) {
    const size_t head = sizeof running->head;
    while (running->received < head || running->received - head < running->head) {
        const size_t done = running->received;
        if (done >= head && running->head > LARGEST_MESSAGE)
            return running->head == FINISHED ? CHILD_FINISHED : CHILD_DIED;
        const ssize_t more =
            done < head ? read(running->ends[MESSAGES], (char *)&running->head + done, head - done)
                        : read(running->ends[MESSAGES], running->message + done - head,
                               head + running->head - done);
        if (more <= 0)
            return more < 0 && (errno == EAGAIN || errno == EINTR) ? CHILD_RUNS : CHILD_DIED;
        running->received += (size_t)more;
    }
    if (running->head)
        job->receive(job->context, running->message, running->head);
    running->received = 0;
    running->silence = 0;
    return CHILD_RUNS;
}

/* Keeps the start of it. False if no more can come. */
static bool take_output(const child *running, child_end *end) {
    char text[1 << 14];
    const ssize_t size = read(running->ends[OUTPUT], text, sizeof text);
    const size_t kept = strlen(end->printed);
    if (size > 0)
        snprintf(end->printed + kept, sizeof end->printed - kept, "%.*s", (int)size, text);
    return size != 0;
}

static bool has_hung(child *running, const child_job *job, double seconds) {
    const child_usage now = usage_of_child ? usage_of_child(running->process) : (child_usage){0};
    const double used = now.cpu_seconds - running->cpu_seconds;
    running->silence += now.is_runnable && used < seconds ? used : seconds;
    running->cpu_seconds = now.cpu_seconds;
    return running->silence > job->patience;
}

static void bury(child *ended, child_end *end, ending how, double patience) {
    int status = 0;
    kill(ended->process, SIGKILL); /* one that is already exiting keeps its own status */
    waitpid(ended->process, &status, 0);
    ended->process = 0;
    if (how == CHILD_HUNG)
        snprintf(end->death, sizeof end->death, "hung: no progress for %g s", patience);
    else if (how == CHILD_DIED && WIFSIGNALED(status))
        snprintf(end->death, sizeof end->death, "crashed: %s", strsignal(WTERMSIG(status)));
    else if (how == CHILD_DIED)
        snprintf(end->death, sizeof end->death, "exited with status %d", WEXITSTATUS(status));
    take_output(ended, end);
    for (int i = 0; i < PIPES; i++)
        close(ended->ends[i]);
}

/* The seconds since the last tick, or 0 if the next is not due. A long gap means that this process
 * did not run, as after Ctrl-Z, and then its children may not have run either. */
static double tick(double *last) {
    const double now = seconds_now(), passed = now - *last;
    if (passed < TICK_MS * 1e-3)
        return 0;
    *last = now;
    send_to_parent(NULL, 0); /* a child that watches children of its own has not hung */
    return passed < 0.25 ? passed : 0.25;
}

void run_children(child_end *ends, const child_job *jobs, size_t count, size_t at_once) {
    child *children = allocate(count, sizeof *children);
    struct pollfd(*watched)[LIFELINE] = allocate(count, sizeof *watched);
    double last_tick = seconds_now();
    memset(ends, 0, count * sizeof *ends);
    for (size_t started = 0, running = 0; started < count || running;) {
        for (; started < count && running < at_once; started++, running++) {
            start(&children[started], &jobs[started]);
            for (int i = 0; i < LIFELINE; i++)
                watched[started][i] = (struct pollfd){children[started].ends[i], POLLIN, 0};
        }
        poll(*watched, (nfds_t)(LIFELINE * started), TICK_MS);
        const double seconds = tick(&last_tick);
        for (size_t i = 0; i < started; i++) {
            if (!children[i].process)
                continue;
            if (watched[i][OUTPUT].revents && !take_output(&children[i], &ends[i]))
                watched[i][OUTPUT].fd = -1;
            ending how = listen_to(&children[i], &jobs[i]);
            if (how == CHILD_RUNS && seconds > 0 && has_hung(&children[i], &jobs[i], seconds))
                how = CHILD_HUNG;
            if (how == CHILD_RUNS)
                continue;
            bury(&children[i], &ends[i], how, jobs[i].patience);
            watched[i][MESSAGES].fd = watched[i][OUTPUT].fd = -1;
            running--;
            count = how == CHILD_HUNG ? started : count;
        }
    }
    free(children);
    free(watched);
}

child_end run_child(const child_job *job) {
    child_end end;
    run_children(&end, job, 1, 1);
    return end;
}
