#include "ini.h"

#include <string.h>

int ini_parse_stream(ini_reader reader, void *stream, ini_handler handler, void *user) {
    char line[200];
    while (reader(line, sizeof line, stream)) {
        char *separator = strpbrk(line, "=:");
        if (!separator)
            return 1;
        *separator = '\0';
        handler(user, "", line, separator + 1);
    }
    return 0;
}
