/* Making conversions, constructors and calls. */
#include <string.h>

#include "tree.h"

static const node *refuse_arguments(unit *u, const char *name, uint32_t count,
                                    const node *const *at) {
    const char *types = "";
    for (uint32_t i = 0; i < count && i <= 8; i++)
        types = npks_text(u, "%s%s%s", types, i ? ", " : "",
                          i < 8 ? npks_type_name(u, at[i]->type) : "...");
    npks_refuse(u, "\"%.60s\" does not take (%s)", name, types);
    return &npks_nothing;
}

const node *npks_convert(unit *u, base_type base, const node *a) {
    const data_type type = type_of(base, a->type.size);
    if (a->type.base == base)
        return a;
    if (base == BASE_BOOL)
        return npks_binary(u, OP_UNEQUAL, a, npks_number(u, a->type, 0));
    if (a->kind == NODE_CONVERT && is_integer(a->type) && is_integer(type) &&
        a->at[0]->type.base == base)
        return a->at[0];
    return npks_folded(u, (node){NODE_CONVERT, type, .count = 1}, &a);
}

static const node *array_of(unit *u, data_type type, uint32_t count, const node *const *at) {
    if (count != type.length)
        npks_refuse(u, "%s needs %u elements, not %u", npks_type_name(u, type), type.length, count);
    for (uint32_t i = 0; i < count; i++)
        npks_require_type(u, at[i], type_of(type.base, type.size), "each element");
    return npks_folded(u, (node){NODE_ARRAY, type, .count = count}, at);
}

const node *npks_construct(unit *u, data_type type, uint32_t count, const node *const *at) {
    if (type.length)
        return array_of(u, type, count, at);
    uint32_t total = 0;
    bool fits = count && type.base != BASE_VOID;
    for (uint32_t i = 0; i < count; i++) {
        fits &= at[i]->type.base != BASE_VOID && !at[i]->type.length;
        total += at[i]->type.size;
    }
    if (!fits || (total != type.size && (count > 1 || (total > 1 && total < type.size))))
        return refuse_arguments(u, npks_type_name(u, type), count, at);
    if (total > type.size)
        return npks_convert(u, type.base,
                            npks_swizzle(u, at[0], (uint8_t[]){0, 1, 2, 3}, type.size));
    const node *pieces[4] = {NULL};
    for (uint32_t i = 0; i < count; i++)
        pieces[i] = npks_convert(u, type.base, at[i]);
    if (count == 1 && total == type.size)
        return pieces[0];
    return npks_folded(u, (node){NODE_VECTOR, type, .count = count}, pieces);
}

static bool has_form(const builtin_form *form, data_type widest, uint32_t count,
                     const node *const *at) {
    if (!strchr(form->bases, "--IUF"[widest.base]))
        return false;
    for (const char *letters = form->forms; *letters;) {
        const size_t length = strcspn(letters, " ");
        bool fits = length == count;
        for (uint32_t i = 0; fits && i < count; i++)
            fits = same_type(at[i]->type, letters[i] == 'v'   ? widest
                                          : letters[i] == 'b' ? type_of(BASE_BOOL, 1)
                                          : letters[i] == '3' ? type_of(BASE_FLOAT, 3)
                                                              : type_of(widest.base, 1));
        if (fits)
            return true;
        letters += length + (letters[length] == ' ');
    }
    return false;
}

const node *npks_builtin(unit *u, builtin_id id, uint32_t count, const node *const *at) {
    id = id == FN_ATAN && count == 2 ? FN_ATAN2 : id;
    data_type type = type_of(count ? at[0]->type.base : BASE_VOID, 1);
    for (uint32_t i = 0; i < count; i++)
        type.size = at[i]->type.size > type.size ? at[i]->type.size : type.size;
    if (!count || !has_form(&npks_builtins[id], type, count, at))
        return refuse_arguments(u, npks_builtins[id].name, count, at);
    const node *last = at[count - 1];
    if (last->type.base == BASE_BOOL && at[0]->is_constant && at[count > 1]->is_constant)
        return npks_choice(u, last, at[count > 1], at[0]);
    if (id == FN_DOT || id == FN_LENGTH || id == FN_DISTANCE)
        type.size = 1;
    if (is_bit_cast(id))
        type.base = id == FN_FLOAT_TO_INT    ? BASE_INT
                    : id == FN_FLOAT_TO_UINT ? BASE_UINT
                                             : BASE_FLOAT;
    return npks_folded(u, (node){NODE_BUILTIN, type, count, .builtin = id}, at);
}

const node *npks_call(unit *u, symbol *latest, uint32_t count, const node *const *at) {
    const char *name = latest->name->text;
    for (symbol *function = latest; function; function = function->hidden) {
        bool fits = function->parameter_count == count;
        for (uint32_t i = 0; fits && i < count; i++)
            fits = same_type(function->parameters[i]->type, at[i]->type);
        if (!fits)
            continue;
        for (uint32_t i = 0; i < count; i++)
            if (function->parameters[i]->is_out)
                npks_note_write(u, at[i]);
        return npks_node(u, (node){NODE_CALL, function->type, count, .symbol = function}, at);
    }
    return refuse_arguments(u, name, count, at);
}
