/* A stand-in for inih, which Debian has for no other system: as much of it as the core needs, which
 * hands it only lines of one key and one word. */
typedef char *(*ini_reader)(char *line, int size, void *stream);
typedef int (*ini_handler)(void *user, const char *section, const char *name, const char *value);

int ini_parse_stream(ini_reader reader, void *stream, ini_handler handler, void *user);
