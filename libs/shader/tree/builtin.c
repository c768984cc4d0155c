#include "builtin.h"

#include <string.h>

#define OPERATOR_FORM(id, text, level) {text, LEVEL_##level},
const operator_form npks_operators[OP_COUNT] = {NPKS_OPERATORS(OPERATOR_FORM)};

#define BUILTIN_FORM(id, ...) {__VA_ARGS__},
const builtin_form npks_builtins[FN_COUNT] = {NPKS_BUILTINS(BUILTIN_FORM)};

builtin_id npks_builtin_named(const char *name) {
    builtin_id id = 0;
    while (id < FN_COUNT && strcmp(npks_builtins[id].name, name) != 0)
        id++;
    return id;
}
