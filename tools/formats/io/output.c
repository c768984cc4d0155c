#include "output.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    fchmod(descriptor, mode); /* some file systems have no modes */
    return fdopen(descriptor, "wb");
}

typedef enum { ORDINARY, OWN_DESCRIPTOR, OTHER_DESCRIPTOR } path_kind;

/* /dev/fd/3 and /proc/PID/fd/3 stand for a file as someone has opened it, perhaps to append. */
static path_kind kind_of(const char *path) {
    char *parent = text_of("%.*s.", (int)(basename(path) - path), path);
    struct stat folder, own;
    const bool are_found = stat(parent, &folder) == 0 && stat("/dev/fd", &own) == 0;
    free(parent);
    if (!are_found || folder.st_dev != own.st_dev || !isdigit((unsigned char)*basename(path)))
        return ORDINARY;
    return folder.st_ino == own.st_ino ? OWN_DESCRIPTOR : OTHER_DESCRIPTOR;
}

/* The end of the links need not exist. */
static char *follow_links(const char *path) {
    char *at = text_of("%s", strcmp(path, "-") == 0 ? "/dev/fd/1" : path), *next;
    for (int i = 0; i < MOST_LINKS && kind_of(at) == ORDINARY && (next = link_target(at)); i++) {
        free(at);
        at = next;
    }
    return at;
}

/* Only one that was inherited: the command's own files close on exec. */
static FILE *open_descriptor(int number) {
    errno = EBADF;
    return fcntl(number, F_GETFD) == 0 ? fdopen(fcntl(number, F_DUPFD_CLOEXEC, 0), "wb") : NULL;
}

output *open_output(const char *path, const char *role) {
    char *target = follow_links(path);
    const path_kind kind = kind_of(target);
    const int number = kind == OWN_DESCRIPTOR ? (int)strtol(basename(target), NULL, 10) : -1;
    const bool standard = strcmp(path, "-") == 0 || number == STDOUT_FILENO;
    output *out = allocate(1, sizeof *out);
    *out = (output){.name = text_of("%s", standard ? "standard output" : path), .target = target};
    declare_output(standard ? "-" : path, role);
    struct stat status;
    if (standard)
        out->file = stdout;
    else if (kind != ORDINARY)
        out->file = kind == OWN_DESCRIPTOR ? open_descriptor(number) : fopen(path, "abe");
    else if (stat(path, &status) != 0)
        out->file = errno == ENOENT && *path ? open_temporary(out, default_mode()) : NULL;
    else if (!S_ISREG(status.st_mode))
        out->file = fopen(path, "wbe");
    else if (access(path, W_OK) == 0)
        out->file = open_temporary(out, status.st_mode & 0777);
    if (!out->file)
        fail(out);
    return out;
}

file_start start_of_replaced(const output *out) {
    return out->temporary ? start_of_file(out->target) : (file_start){0};
}

output *open_output_of_kind(const char *path, const char *role, const char *pattern) {
    output *out = open_output(path, role);
    const file_start old = start_of_replaced(out);
    if (old.size && fnmatch(pattern, old.bytes, FNM_NOESCAPE) != 0)
        refuse(path,
               "it cannot be %s: it holds something else, which would be lost; choose another "
               "name, or remove it first",
               role);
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
    errno = ESPIPE;
    if (fcntl(fileno(out->file), F_GETFL) & O_APPEND || fseek(out->file, 0, SEEK_SET) != 0)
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
