/* Reading what `normpack compare --json` prints. */
#ifndef NORMPACK_TESTS_REPORT_RESULTS_H
#define NORMPACK_TESTS_REPORT_RESULTS_H

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include <tests/harness.h>

#define AWKWARD "$BUILD/tests/tools/advice/.libs/awkward.so"

/* Lasts until the next call. */
static inline json_t *parsed(const char *text) {
    static json_t *last;
    json_decref(last);
    last = json_loads(text, 0, NULL);
    ck_assert_msg(last, "not JSON: %.300s", text);
    return last;
}

#define compare(...) parsed(shell_ok("normpack compare --json " __VA_ARGS__))

/* A config of these plugins alone, which is quicker than the whole. */
static inline void keep_to(const char *plugins) {
    shell_ok("for name in %s; do printf '[%%s]\\nplugin = %%s\\n' $name "
             "\"$BUILD/lib/normpack/$name.so\"; done >few.ini",
             plugins);
    setenv("NORMPACK_CONFIG", "few.ini", 1);
}

static inline json_t *rows_of(const json_t *results) { return json_object_get(results, "codecs"); }

static inline const char *text_at(const json_t *object, const char *key) {
    ck_assert_msg(json_is_string(json_object_get(object, key)), "no text at %s", key);
    return json_string_value(json_object_get(object, key));
}

static inline double number_at(const json_t *object, const char *key) {
    ck_assert_msg(json_is_number(json_object_get(object, key)), "no number at %s", key);
    return json_number_value(json_object_get(object, key));
}

/* The row whose name starts so, or NULL. */
static inline json_t *row_of(const json_t *results, const char *start) {
    for (size_t i = 0; i < json_array_size(rows_of(results)); i++) {
        json_t *row = json_array_get(rows_of(results), i);
        if (strncmp(text_at(row, "name"), start, strlen(start)) == 0)
            return row;
    }
    return NULL;
}

#define assert_near(value, expected, share)                                                        \
    ck_assert_double_eq_tol(value, expected, (expected) * (share))

#endif
