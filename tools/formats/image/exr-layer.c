#include "exr-layer.h"

#include <string.h>
#include <strings.h>

#include "map.h"

static const char *const channel_sets[][4] = {
    {"R", "G", "B", "A"}, {"X", "Y", "Z", "W"}, {"Red", "Green", "Blue", "Alpha"}};

static const char *last_word(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

static int find_channel(const EXRHeader *header, const char *prefix, size_t length,
                        const char *last) {
    for (int i = 0; i < header->num_channels; i++) {
        const char *name = header->channels[i].name;
        if (strncmp(name, prefix, length) == 0 && strcasecmp(name + length, last) == 0)
            return i;
    }
    return -1;
}

/* True if `first` is the x of a layer. One with no prefix takes the name of its part, or failing
 * that of its channels. */
static bool layer_at(exr_layer *layer, const EXRHeader *header, int first, channels layout) {
    const char *name = header->channels[first].name;
    const size_t prefix = (size_t)(last_word(name) - name);
    for (size_t i = 0; i < COUNT_OF(channel_sets); i++) {
        const char *const *set = channel_sets[i];
        if (strcasecmp(name + prefix, set[0]) != 0)
            continue;
        for (size_t k = 0; k < 4; k++)
            layer->channels[k] = find_channel(header, name, prefix, set[k]);
        if ((layout != CHANNELS_RA && layer->channels[1] < 0) ||
            (layout <= CHANNELS_RGB && layer->channels[2] < 0) ||
            (layout >= CHANNELS_AG && layer->channels[3] < 0))
            return false;
        if (prefix)
            snprintf(layer->name, sizeof layer->name, "%.*s", (int)prefix - 1, name);
        else if (header->multipart && *header->name)
            snprintf(layer->name, sizeof layer->name, "%s", header->name);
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

static char *no_layer(EXRHeader *const *parts, int part_count, channels layout) {
    name_list found = {""};
    int count = 0;
    for (int part = 0; part < part_count; part++)
        for (int i = 0; i < parts[part]->num_channels; i++) {
            add_name(&found, parts[part]->channels[i].name);
            count += strcmp(last_word(parts[part]->channels[i].name), "A") != 0;
        }
    if (layout > CHANNELS_RGB)
        return text_of("no layer has the channels that --channels names; it has %s", found.text);
    return text_of("%s (R, G and B, or X, Y and Z); it has %s%s",
                   count == 1 ? GREYSCALE_PROBLEM : "no layer has the three channels of normals",
                   found.text, count == 2 ? ". --channels rg reads R and G, or X and Y" : "");
}

char *find_layer(exr_layer *found, EXRHeader *const *parts, int part_count,
                 const normal_source *source) {
    const char *wanted = source->layer;
    name_list names = {""};
    size_t layers = 0, matches = 0;
    for (int part = 0; part < part_count; part++) {
        for (int i = 0; i < parts[part]->num_channels; i++) {
            exr_layer layer = {.part = part};
            if (!layer_at(&layer, parts[part], i, source->channels))
                continue;
            add_name(&names, layer.name);
            const bool match =
                wanted ? strcasecmp(layer.name, wanted) == 0 : is_named_like_normals(layer.name);
            if (!layers++ || match)
                *found = layer;
            matches += match;
        }
    }
    if (!layers)
        return no_layer(parts, part_count, source->channels);
    if (wanted && !matches)
        return text_of("it has no layer \"%.300s\"; it has %s", wanted, names.text);
    if (!wanted && layers > 1 && matches != 1)
        return text_of("say which layer holds the normals, with --layer: it has %s", names.text);
    return NULL;
}
