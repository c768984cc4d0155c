/* What would hurt a host although the codes are right. */
#include "checks.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fenv.h>
#include <limits.h>
#include <locale.h>
#include <signal.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tools/conformance/support/answers.h>
#include <tools/conformance/support/loaded.h>
#include <tools/conformance/support/paths.h>

static uint64_t with_text(uint64_t so_far, const char *text) {
    return with_bytes(so_far, text ? text : "", text ? strlen(text) : 0);
}

/* Each of these sums up one part of the process's state. */

/* Reading moves a generator on, so this puts it back to where it is expected next time. */
static uint64_t random_numbers(void) {
    const uint64_t next = (uint64_t)rand() << 32 | (uint64_t)lrand48();
    srand(13579);
    srand48(13579);
    return next;
}

static uint64_t signal_handling(void) {
    uint64_t sum = 0;
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action = {0};
        sigaction(number, NULL, &action);
        sum = sum * 31 + (uintptr_t)action.sa_handler + (sigismember(&blocked, number) == 1);
    }
    return sum;
}

static uint64_t locale(void) {
    return with_text((uintptr_t)uselocale(NULL), setlocale(LC_ALL, NULL));
}

static uint64_t environment(void) {
    uint64_t sum = 0;
    for (char **entry = environ; entry && *entry; entry++)
        sum = with_text(sum, *entry);
    return sum;
}

static uint64_t directory(void) { return with_text(0, getcwd((char[PATH_MAX]){0}, PATH_MAX)); }
static uint64_t file_mask(void) { return umask(026); }

static uint64_t limits(void) {
    uint64_t sum = (uint64_t)getpriority(PRIO_PROCESS, 0);
    struct rlimit limit;
    for (unsigned resource = 0; getrlimit(resource, &limit) == 0; resource++)
        sum = with_bytes(sum, &limit, sizeof limit);
    return sum;
}

static uint64_t alarm_clock(void) {
    struct itimerval timer;
    return getitimer(ITIMER_REAL, &timer) == 0 && timerisset(&timer.it_value);
}

/* Those that have ended, and those that have not. */
static uint64_t children(void) {
    struct rusage ended;
    getrusage(RUSAGE_CHILDREN, &ended);
    return (uint64_t)ended.ru_minflt +
           (waitid(P_ALL, 0, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) == 0);
}

static uint64_t streams(void) {
    return (fcntl(STDIN_FILENO, F_GETFD) < 0) + (fcntl(STDERR_FILENO, F_GETFD) < 0 ? 2u : 0u);
}

static uint64_t threads(void) { return (uint64_t)entries_in("/proc/self/task"); }
static uint64_t buffering(void) {
    return (__flbf(stdout) != 0) + (__fbufsize(stdout) == 1 ? 2u : 0u);
}

static const struct {
    const char *name;
    uint64_t (*read)(void);
} parts[] = {{"the state of rand or drand48", random_numbers},
             {"a signal handler or the signal mask", signal_handling},
             {"the locale", locale},
             {"the environment", environment},
             {"the current directory", directory},
             {"the umask", file_mask},
             {"a resource limit or the priority", limits},
             {"the alarm timer", alarm_clock},
             {"the number of threads", threads},
             {"the child processes", children},
             {"stdin or stderr", streams},
             {"the buffering of stdout", buffering}};

typedef struct {
    uint64_t before[COUNT_OF(parts)];
    verdict result;
} vigil;

static void look(vigil *over, const char *culprit) {
    for (size_t i = 0; i < COUNT_OF(parts) && over->result.outcome == PASSED; i++)
        if (parts[i].read() != over->before[i])
            over->result =
                verdict_of(WARNED, "%s changes %s, which is the host's", culprit, parts[i].name);
}

static void on_signal(int number) { (void)number; }

/* Otherwise a plugin that goes back to them would seem to change nothing. */
static void leave_the_defaults(void) {
    static const int numbers[] = {SIGILL, SIGFPE, SIGSEGV, SIGBUS, SIGPIPE, SIGALRM};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaction(numbers[i],
                  &(struct sigaction){.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND},
                  NULL);
    setlocale(LC_ALL, "C.UTF-8");
    setenv("LC_ALL", "POSIX", 1);
}

verdict check_host_state(subject *tested) {
    if (tested->settings->in_process)
        return verdict_of(SKIPPED, "this needs a child process");
    leave_the_defaults();
    vigil over = {.result = verdict_of(PASSED, "the process's state is left alone")};
    for (size_t i = 0; i < 2 * COUNT_OF(parts); i++)
        over.before[i / 2] = parts[i / 2].read();
    void *library = dlopen(tested->plugin_path, RTLD_NOW | RTLD_LOCAL);
    fesetenv(FE_DFL_ENV);
    look(&over, "loading the plugin");
    const size_t count = forms_to_try(tested, 1);
    for (size_t i = 0; i < count; i++) {
        npk_codec *codec = open_form(tested, tested->forms[i]);
        look(&over, "open");
        if (codec) {
            ask_extensions(codec);
            take_paths(tested, codec, ALL_PATHS, NULL, NULL);
        }
        look(&over, "a block function, kernel or extension");
        npk_codec_close(codec);
        look(&over, "close");
    }
    if (library)
        dlclose(library);
    look(&over, "unloading the plugin");
    return over.result;
}

static verdict say_nothing(loaded_form *loaded) {
    npk_codec *codec = open_loaded(loaded);
    if (codec) {
        ask_extensions(codec);
        npk_codec_extension(codec, "org.example.other/1");
        take_paths(&loaded->form, codec, SHORT_PATHS, NULL, NULL);
    }
    npk_codec_close(codec);
    return (verdict){.outcome = PASSED};
}

/* In a process of its own, since elsewhere a GPU's driver and an assertion may speak there. */
verdict check_quiet_stderr(subject *tested) {
    FILE *heard = tested->settings->in_process ? NULL : tmpfile();
    if (!heard)
        return verdict_of(SKIPPED, "this needs a child process and a temporary file");
    dup2(fileno(heard), STDERR_FILENO);
    verdict result = check_each_form(tested, say_nothing, 2, "nothing is printed on stderr");
    fflush(stderr);
    char line[200];
    rewind(heard);
    if (fgets(line, sizeof line, heard))
        result = verdict_of(FAILED, "it printed \"%.*s\" on the host's stderr; expected nothing",
                            (int)strcspn(line, "\n"), line);
    fclose(heard);
    return result;
}

typedef struct {
    const subject *tested;
    size_t form;
    double seconds;
} timing;

/* A clock that runs while this thread works or sleeps, but not while it waits for a processor. */
static double own_seconds(void) {
    char statistics[64] = "";
    FILE *file = fopen("/proc/thread-self/schedstat", "r");
    const double now = seconds_now();
    const char *waited =
        file && fgets(statistics, sizeof statistics, file) ? strchr(statistics, ' ') : NULL;
    if (file)
        fclose(file);
    return now - (waited ? (double)strtoull(waited, NULL, 10) * 1e-9 : 0);
}

/* From `form` on, up to the first that is slow. */
static void time_opens(void *context) {
    timing *found = context;
    for (; found->tested->forms[found->form]; found->form++) {
        const double start = own_seconds();
        npk_codec_close(open_form(found->tested, found->tested->forms[found->form]));
        found->seconds = own_seconds() - start;
        if (found->seconds > SLOW_OPEN_SECONDS)
            break;
    }
    send_to_parent(found, sizeof *found);
}

static void take_timing(void *context, const void *message, size_t size) {
    memcpy(context, message, size);
}

/* A cold disk makes anything slow once, so it must be slow again in a second process. */
verdict check_open_time(subject *tested) {
    if (tested->settings->in_process)
        return verdict_of(SKIPPED, "this needs child processes");
    timing found = {.tested = tested};
    for (size_t suspect = SIZE_MAX; suspect != found.form;) {
        suspect = found.seconds > 0 ? found.form : SIZE_MAX;
        const child_end end =
            run_child(&(child_job){time_opens, take_timing, &found, tested->settings->patience});
        if (*end.death)
            return verdict_of(CRASHED, "the plugin %s", end.death);
        if (!tested->forms[found.form])
            return verdict_of(PASSED, "each form loads, opens and closes in under %g s",
                              SLOW_OPEN_SECONDS);
        still_working();
    }
    return verdict_of(WARNED,
                      "loading, open and close take %.2f s with %s, and a host waits for them; "
                      "expected under %g s",
                      found.seconds, options_in(tested->forms[found.form]), SLOW_OPEN_SECONDS);
}
