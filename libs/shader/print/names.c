/* No printed name hides another, so statements may move and blocks may merge. */
#include <string.h>

#include "print.h"

const char npks_cpp_words[] =
    "NULL alignas alignof and and_eq asm assert auto bitand bitor catch char char16_t char32_t "
    "char8_t class co_await co_return co_yield compl concept const_cast consteval constexpr "
    "constinit decltype delete dynamic_cast enum errno explicit export extern far friend goto i386 "
    "inline linux long mutable namespace near new noexcept not not_eq nullptr operator or or_eq "
    "private protected public register reinterpret_cast requires restrict short signed sizeof "
    "static static_assert static_cast template this thread_local throw try typedef typeid typename "
    "typeof union unix unsigned using virtual volatile wchar_t xor xor_eq I INFINITY NAN HUGE_VAL";

static bool has_stem_among(unit *u, const char *name, const char *stems) {
    size_t length = strlen(name);
    if (length > 3 && name[length - 2] == 'x' && strchr("1234", name[length - 3]))
        length -= 2;
    length -= strchr("1234", name[length - 1]) != NULL;
    return stems && npks_is_among(npks_text(u, "%.*s", (int)length, name), stems);
}

static bool is_reserved(const printer *p, const char *name) {
    const language *l = p->language;
    if (failed(p->u))
        return false;
    const size_t length = strlen(p->prefix);
    for (size_t i = 0; i < 3 && l->reserved[i]; i++)
        if (npks_is_among(name, l->reserved[i]))
            return true;
    if (l->prefixed && strncmp(name, p->prefix, length) == 0 &&
        (npks_is_among(name + length, l->prefixed) || strncmp(name + length, "array_of_", 9) == 0))
        return name[strlen(name) - 1] != '_';
    return npks_builtin_named(name) != FN_COUNT || npks_type_named(name).size ||
           has_stem_among(p->u, name, l->vector_stems);
}

/* HLSL has dozens of types such as Texture2D, and FXC takes `pixelShader` for `pixelshader`. */
static bool is_reserved_capital(const printer *p, const char *name) {
    char *lower = npks_text(p->u, "%s", name);
    for (char *at = lower; *at; at++)
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    return (*lower != *name && strlen(name) > 2) || is_reserved(p, lower);
}

static word *word_for(printer *p, const char *text) { return npks_word(p->u, text, strlen(text)); }

/* Compilers keep names that start with these, or hold two underscores, for themselves. */
static const char *tamed(printer *p, const char *name) {
    const char *start = npks_text(p->u, "%.*s", (int)strcspn(name, "_") + 1, name);
    const bool needs_letter =
        !strspn(name, NPKS_LETTERS) || npks_is_among(start, "gl_ GL_ M_ FP_ FLT_ INT32_ UINT32_");
    char *copy = npks_text(p->u, "%s%s", needs_letter ? "v" : "", name), *to = copy;
    for (const char *at = copy; *at; at++)
        if (at[0] != '_' || at[1] != '_')
            *to++ = *at;
    *to = '\0';
    return copy;
}

void npks_give_name(printer *p, symbol *named) {
    const char *text = named->printed = named->name->text;
    text = *text == '$' ? npks_text(p->u, "%s%s", p->prefix, text + 1) : text;
    /* The public names must come out as promised, whatever the prefix. */
    if (!named->is_function || named->declared.line)
        text = tamed(p, text);
    const bool clashes =
        is_reserved(p, text) ||
        (p->language->reserves_capitals && !named->is_global && is_reserved_capital(p, text));
    word *wanted = word_for(p, clashes ? npks_text(p->u, "%s_", text) : text);
    word *given = wanted;
    if (failed(p->u))
        return;
    const char *joint = wanted->text[strlen(wanted->text) - 1] == '_' ? "" : "_";
    if (!wanted->is_taken)
        wanted->last_suffix = 0;
    while (given->is_taken && !failed(p->u))
        given =
            word_for(p, npks_text(p->u, "%s%s%u", wanted->text, joint, ++wanted->last_suffix + 1));
    given->is_taken = true;
    named->printed = given->text;
    if (named->is_global || failed(p->u))
        return;
    given->taken_before = p->taken;
    p->taken = given;
}

void npks_release_names(printer *p, const word *last_kept) {
    for (; p->taken != last_kept; p->taken = p->taken->taken_before)
        p->taken->is_taken = false;
}
