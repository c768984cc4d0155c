/* The one guard against writing over a file that the command needs. Every file is declared with
 * its role, in any order, before any output is committed. An output that is also another declared
 * file, under whatever name or link, stops the command. A file need not exist yet. */
#ifndef NORMPACK_BASE_PROTECT_H
#define NORMPACK_BASE_PROTECT_H

/* `role` completes "it is also ...", and must outlive the command. "-" is a standard stream. */
void protect_input(const char *path, const char *role);
void declare_output(const char *path, const char *role);

enum { MOST_LINKS = 40 };

/* Where a symbolic link points, as a path to free; NULL for anything else. */
char *link_target(const char *path);

/* The file that `referrer` calls `name`, as a path to free. Windows's separators will do. */
char *referred_path(const char *referrer, const char *name);
/* Protects that file; if it is absent, one of its name beside `referrer`, as loaders try next. */
void protect_referred(const char *referrer, const char *name, const char *role);

#endif
