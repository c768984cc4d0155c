#include "output.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tools/base/protect.h>

struct output {
    FILE *file;
    FILE *destination; /* a file that someone else has opened; `file` gathers what it will get */
    char *name;        /* as the user knows it */
    char *target;      /* with links followed */
    char *temporary;   /* beside the target; NULL when writing directly */
    int descriptor;    /* of `file` */
    char buffer[1 << 18];
    output *next;
};

static const int fatal_signals[] = {SIGHUP,  SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGALRM,
                                    SIGXCPU, SIGILL, SIGABRT, SIGFPE,  SIGBUS,  SIGSEGV};
static struct sigaction earlier_actions[NSIG];
static output *volatile unfinished;
static pid_t owner; /* children inherit the handlers, and must leave the files alone */

static const char *new_folder;

/* Closing a descriptor keeps exit from flushing its buffer. */
static void remove_unfinished(void) {
    if (getpid() != owner)
        return;
    for (const output *out = unfinished; out; out = out->next)
        out->temporary ? unlink(out->temporary) : close(out->descriptor);
    if (new_folder)
        rmdir(new_folder); /* only if nothing was committed to it */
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

static void list_unfinished(output *out, int descriptor) {
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    out->descriptor = descriptor;
    out->next = unfinished;
    unfinished = out;
}

static FILE *open_temporary(output *out, mode_t mode) {
    const int folder_length = (int)(file_name(out->target) - out->target);
    out->temporary = text_of("%.*s.normpack-XXXXXX", folder_length, out->target);

    /* No signal may come between creating the file and listing it. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const int descriptor = mkstemp(out->temporary);
    if (descriptor >= 0)
        list_unfinished(out, descriptor);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (descriptor < 0)
        return NULL;
    fchmod(descriptor, mode); /* some file systems have no modes */
    return fdopen(descriptor, "wb");
}

typedef enum { ORDINARY, OWN_DESCRIPTOR, OTHER_DESCRIPTOR } path_kind;

/* /dev/fd/3 and /proc/PID/fd/3 stand for a file as someone has opened it, perhaps to append. */
static path_kind kind_of(const char *path) {
    char *parent = text_of("%.*s.", (int)(file_name(path) - path), path);
    struct stat folder, own;
    const bool are_found = stat(parent, &folder) == 0 && stat("/dev/fd", &own) == 0;
    free(parent);
    if (!are_found || folder.st_dev != own.st_dev || !isdigit((unsigned char)*file_name(path)))
        return ORDINARY;
    return folder.st_ino == own.st_ino ? OWN_DESCRIPTOR : OTHER_DESCRIPTOR;
}

/* The end of the links need not exist. */
static char *follow_links(const char *path) {
    char *at = text_of("%s", path), *next;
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

/* A refusal may come at the input's end, and must add nothing to a file that is appended to. */
static FILE *open_directly(output *out, FILE *file) {
    if (file && size_of_input(file) >= 0) {
        out->destination = file;
        file = tmpfile();
    }
    if (file)
        list_unfinished(out, fileno(file));
    return file;
}

void make_output_folder(const char *path) {
    arrange_removal();
    if (mkdir(path, 0777) == 0)
        new_folder = path;
    else if (errno != EEXIST)
        refuse(path, "cannot create it: %s", strerror(errno));
}

output *open_output(const char *path, const char *role) {
    const bool is_dash = strcmp(path, "-") == 0;
    char *target = is_dash ? text_of("/dev/fd/1") : follow_links(path);
    const path_kind kind = is_dash ? OWN_DESCRIPTOR : kind_of(target);
    const int number = kind == OWN_DESCRIPTOR ? (int)strtol(file_name(target), NULL, 10) : -1;
    const bool standard = number == STDOUT_FILENO;
    output *out = allocate(1, sizeof *out);
    out->name = text_of("%s", standard ? "standard output" : path);
    out->target = target;
    declare_output(standard ? "-" : path, role);
    arrange_removal();
    struct stat status;
    if (kind != ORDINARY)
        out->file = open_directly(out, number < 0 ? fopen(path, "abe") : open_descriptor(number));
    else if (stat(path, &status) != 0)
        out->file = errno == ENOENT && *path ? open_temporary(out, default_mode()) : NULL;
    else if (!S_ISREG(status.st_mode))
        out->file = open_directly(out, fopen(path, "wbe"));
    else if (access(path, W_OK) == 0)
        out->file = open_temporary(out, status.st_mode & 0777);
    if (!out->file)
        fail(out);
    setvbuf(out->file, out->buffer, _IOFBF, sizeof out->buffer);
    return out;
}

file_start start_of_replaced(const output *out) {
    return out->temporary ? start_of_file(out->target) : (file_start){0};
}

output *open_output_of_kind(const char *path, const char *role, const char *pattern) {
    output *out = open_output(path, role);
    const file_start old = start_of_replaced(out);
    if (old.size && !begins_as(&old, pattern))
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
    if (fseek(out->file, 0, SEEK_SET) != 0)
        fail(out);
    write_output(out, bytes, size);
}

void flush_output(output *out) {
    fflush(stdout); /* what the command has printed comes first */
    if (fflush(out->file) != 0 || ferror(out->file) ||
        (out->temporary && fsync(out->descriptor) != 0))
        fail(out);
}

static void deliver(output *out) {
    char block[1 << 16];
    rewind(out->file);
    for (size_t size; (size = fread(block, 1, sizeof block, out->file)) > 0;)
        if (fwrite(block, 1, size, out->destination) != size)
            fail(out);
    if (ferror(out->file) || fclose(out->destination) != 0)
        fail(out);
}

void commit_output(output *out) {
    flush_output(out);
    if (out->destination)
        deliver(out);
    if (fclose(out->file) != 0 || (out->temporary && rename(out->temporary, out->target) != 0))
        fail(out);
    forget(out);
}

void discard_output(output *out) {
    if (out->temporary)
        unlink(out->temporary);
    else
        close(out->descriptor); /* so that its buffer is lost */
    fclose(out->file);
    if (out->destination)
        fclose(out->destination);
    forget(out);
}
