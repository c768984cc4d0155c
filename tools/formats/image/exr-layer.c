#include "exr-layer.h"

#include <string.h>
#include <strings.h>

#include "judge.h"

static const char *const channel_sets[][4] = {
    {"R", "G", "B", "A"}, {"X", "Y", "Z", "W"}, {"Red", "Green", "Blue", "Alpha"}};

static const char *last_word(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

typedef struct {
    const exr_channel *first, *end;
} channel_list;

/* The one in the same part as `x` that has its prefix, and this last word. */
static const exr_channel *find_channel(channel_list all, const exr_channel *x, const char *last) {
    const size_t length = (size_t)(last_word(x->name) - x->name);
    for (const exr_channel *at = all.first; at < all.end; at++)
        if (at->part == x->part && strncmp(at->name, x->name, length) == 0 &&
            strcasecmp(at->name + length, last) == 0)
            return at;
    return NULL;
}

/* True if `x` is the x of a layer. One with no prefix takes the name of its part, or failing
 * that of its channels. */
static bool layer_at(exr_layer *layer, channel_list all, const exr_channel *x, channels layout) {
    const char *name = x->name;
    const size_t prefix = (size_t)(last_word(name) - name);
    for (size_t i = 0; i < COUNT_OF(channel_sets); i++) {
        const char *const *set = channel_sets[i];
        if (strcasecmp(name + prefix, set[0]) != 0)
            continue;
        for (size_t k = 0; k < 4; k++)
            layer->channels[k] = find_channel(all, x, set[k]);
        if ((layout != CHANNELS_RA && !layer->channels[GREEN]) ||
            (layout <= CHANNELS_RGB && !layer->channels[BLUE]) ||
            (layout >= CHANNELS_AG && !layer->channels[ALPHA]))
            return false;
        if (prefix)
            snprintf(layer->name, sizeof layer->name, "%.*s", (int)prefix - 1, name);
        else if (*x->part_name)
            snprintf(layer->name, sizeof layer->name, "%s", x->part_name);
        else
            snprintf(layer->name, sizeof layer->name, "%c%c%c", *set[0], *set[1], *set[2]);
        return true;
    }
    return false;
}

static bool is_named_like_normals(const char *name) {
    const char *word = last_word(name);
    return strcasestr(word, "normal") || strcasecmp(word, "N") == 0 ||
           strcasecmp(word, "nrm") == 0 || strcasecmp(word, "norm") == 0;
}

typedef struct {
    char text[1000];
} name_list;

static void add_name(name_list *list, const char *name) {
    const size_t used = strlen(list->text);
    snprintf(list->text + used, sizeof list->text - used, "%s%s", used ? ", " : "", name);
}

static char *no_layer(channel_list all, channels layout) {
    name_list found = {""};
    int count = 0;
    for (const exr_channel *at = all.first; at < all.end; at++) {
        add_name(&found, at->name);
        count += strcmp(last_word(at->name), "A") != 0;
    }
    if (layout > CHANNELS_RGB)
        return text_of("no layer has the channels that --channels names; it has %s", found.text);
    return text_of("%s (R, G and B, or X, Y and Z); it has %s%s",
                   count == 1 ? GREYSCALE_PROBLEM : "no layer has the three channels of normals",
                   found.text, count == 2 ? ". --channels rg reads R and G, or X and Y" : "");
}

char *find_layer(exr_layer *found, const exr_channel *first, size_t count,
                 const normal_source *source) {
    const char *wanted = source->layer;
    name_list names = {""};
    size_t layers = 0, matches = 0;
    const channel_list all = {first, first + count};
    for (const exr_channel *at = all.first; at < all.end; at++) {
        exr_layer layer;
        if (!layer_at(&layer, all, at, source->channels))
            continue;
        add_name(&names, layer.name);
        const bool match =
            wanted ? strcasecmp(layer.name, wanted) == 0 : is_named_like_normals(layer.name);
        if (!layers++ || match)
            *found = layer;
        matches += match;
    }
    if (!layers)
        return no_layer(all, source->channels);
    if (wanted && !matches)
        return text_of("it has no layer \"%.300s\"; it has %s", wanted, names.text);
    if (!wanted && layers > 1 && matches != 1)
        return text_of("say which layer holds the normals, with --layer: it has %s", names.text);
    return NULL;
}
