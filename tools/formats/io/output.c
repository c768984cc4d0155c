#include "output.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "input.h"
#include <tools/base/protect.h>

struct output {
    FILE *file;
    char *name;      /* as the user knows it */
    char *target;    /* with links followed */
    char *temporary; /* beside the target; NULL when writing directly */
    output *next;
};

static const int fatal_signals[] = {SIGHUP,  SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGALRM,
                                    SIGXCPU, SIGILL, SIGABRT, SIGFPE,  SIGBUS,  SIGSEGV};
static struct sigaction earlier_actions[NSIG];
static output *volatile unfinished;
static pid_t owner; /* children inherit the handlers, and must leave the files alone */

static void remove_unfinished(void) {
    for (const output *out = unfinished; out && getpid() == owner; out = out->next)
        unlink(out->temporary);
}

static void die_tidily(int number) {
    remove_unfinished();
    sigaction(number, &earlier_actions[number], NULL);
    raise(number);
}

static void arrange_removal(void) {
    if (owner)
        return;
    owner = getpid();
    atexit(remove_unfinished);
    signal(SIGXFSZ, SIG_IGN); /* the write fails instead */
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        const int number = fatal_signals[i];
        sigaction(number, NULL, &earlier_actions[number]);
        if (earlier_actions[number].sa_handler != SIG_IGN)
            sigaction(number, &(struct sigaction){.sa_handler = die_tidily}, NULL);
    }
}

static _Noreturn void fail(const output *out) {
    refuse(out->name, "cannot write it: %s", strerror(errno));
}

static mode_t default_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static FILE *open_temporary(output *out, mode_t mode) {
    const int folder_length = (int)(basename(out->target) - out->target);
    out->temporary = text_of("%.*s.normpack-XXXXXX", folder_length, out->target);
    arrange_removal();

    /* No signal may come between creating the file and listing it. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const int descriptor = mkstemp(out->temporary);
    if (descriptor >= 0) {
        out->next = unfinished;
        unfinished = out;
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (descriptor < 0)
        return NULL;
    fchmod(descriptor, mode); /* some file systems have no modes */
    return fdopen(descriptor, "wb");
}

output *open_output(const char *path, const char *role) {
    const bool standard = strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
    declare_output(standard ? "-" : path, role);
    output *out = allocate(1, sizeof *out);
    out->name = text_of("%s", standard ? "standard output" : path);
    struct stat status;
    if (standard) {
        out->file = stdout;
    } else if (stat(path, &status) != 0) {
        out->target = text_of("%s", path);
        out->file = errno == ENOENT && *path ? open_temporary(out, default_mode()) : NULL;
    } else if (!S_ISREG(status.st_mode)) {
        out->file = fopen(path, "wbe");
    } else if (access(path, W_OK) == 0) {
        out->target = realpath(path, NULL);
        out->file = out->target ? open_temporary(out, status.st_mode & 0777) : NULL;
    }
    if (!out->file)
        fail(out);
    return out;
}

void write_output(output *out, const void *bytes, size_t size) {
    if (fwrite(bytes, 1, size, out->file) != size)
        fail(out);
}

FILE *output_stream(output *out) { return out->file; }

static void forget(output *out) {
    for (output *volatile *link = &unfinished; *link; link = &(*link)->next) {
        if (*link == out) {
            *link = out->next;
            break;
        }
    }
    free(out->name);
    free(out->target);
    free(out->temporary);
    free(out);
}

void rewrite_start(output *out, const void *bytes, size_t size) {
    if (fseek(out->file, 0, SEEK_SET) != 0)
        fail(out);
    write_output(out, bytes, size);
}

void flush_output(output *out) {
    if (fflush(out->file) != 0 || ferror(out->file) ||
        (out->temporary && fsync(fileno(out->file)) != 0))
        fail(out);
}

void commit_output(output *out) {
    flush_output(out);
    if ((out->file != stdout && fclose(out->file) != 0) ||
        (out->temporary && rename(out->temporary, out->target) != 0))
        fail(out);
    forget(out);
}

void discard_output(output *out) {
    if (out->file != stdout)
        fclose(out->file);
    if (out->temporary)
        unlink(out->temporary);
    forget(out);
}
