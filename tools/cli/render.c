#include <stdlib.h>
#include <string.h>

#include "subject.h"
#include <tools/formats/formats.h>
#include <tools/render/lighting.h>

#include "cli.h"
#include <tools/base/catalog.h>

typedef enum { LIT, DIFFERENCE, ERROR, EXACT } mode;

static mode mode_from(const arguments *given) {
    static const char *const names[] = {"lit", "difference", "error", "exact"};
    const char *name = flag_value(given, "mode");
    size_t found = 0;
    while (name && strcmp(name, names[found]) != 0)
        if (++found == COUNT_OF(names))
            stop("--mode must be lit, difference, error or exact, not \"%s\"", name);
    if (found != DIFFERENCE && flag_value(given, "gain"))
        stop("--gain is for --mode difference");
    if (found != ERROR && flag_value(given, "hottest"))
        stop("--hottest is for --mode error");
    return (mode)found;
}

static const char *output_from(const arguments *given) {
    const char *path = required_flag(given, "output");
    if (!has_extension(path, ".png") && strchr(file_name(path), '.'))
        refuse(path, "render writes PNG, so the name should end in .png");
    return path;
}

/* A side that is not given keeps the proportions of `natural`. */
static image_size size_from(const arguments *given, image_size natural) {
    enum { LONGEST = 8192 };
    const double width = (double)integer_flag(given, "width", 0, 1, LONGEST);
    const double height = (double)integer_flag(given, "height", 0, 1, LONGEST);
    const double aspect = (double)natural.width / natural.height;
    if (width == 0 && height == 0)
        return natural;
    return (image_size){
        (uint32_t)(width > 0 ? width : fmin(ceil(height * aspect - 0.01), LONGEST)),
        (uint32_t)(height > 0 ? height : fmin(ceil(width / aspect - 0.01), LONGEST))};
}

static gbuffer gbuffer_from(const arguments *given) {
    if (!given->operand_count) {
        const image_size size = size_from(given, (image_size){SCENE_WIDTH, SCENE_HEIGHT});
        return scene_gbuffer(camera_from(given), size.width, size.height);
    }
    const bool may_be_map = format_of(given->operands[0])->traits & IS_MAP;
    dataset map = may_be_map ? dataset_from(given, TO_DRAW) : (dataset){0};
    if (!map.files || !map.files->width)
        refuse(given->operands[0], "render lights a normal map, such as a PNG or EXR; for other "
                                   "normals, use `normpack compare`");
    const image_size size = size_from(given, (image_size){map.files->width, map.files->height});
    const gbuffer view = map_gbuffer(&map, map.normals, size.width, size.height);
    free_dataset(&map);
    return view;
}

static picture draw(const arguments *given, mode wanted, const gbuffer *view,
                    const npk_codec *codec) {
    if (wanted == DIFFERENCE)
        return draw_difference(view, codec, (float)real_flag(given, "gain", 16, 1, 1e6));
    if (wanted != ERROR)
        return draw_lit(view, codec);
    const double usual = heat_top_for(npk_codec_request(codec)->bits);
    const double hottest = real_flag(given, "hottest", usual, 0.001, 180);
    picture drawn = draw_errors(view, codec, hottest);
    draw_heat_legend(&drawn, hottest);
    return drawn;
}

static int run(const arguments *given) {
    check_subject_flags(given, !given->operand_count);
    const mode wanted = mode_from(given);
    output *out = open_output_of_kind(output_from(given), "the picture", "\x89PNG*");
    npk_codec *codec = wanted == EXACT ? NULL : open_codec(required_flag(given, "codec"));
    show_progress(0, 3, given->operand_count ? "reading the map" : "casting rays");
    gbuffer view = gbuffer_from(given);
    show_progress(1, 3, "lighting");
    const picture drawn = draw(given, wanted, &view, codec);
    show_progress(2, 3, "compressing");
    save_png(out, &drawn.pixels->red, picture_size(&drawn), sizeof(pixel));
    clear_progress();
    free(drawn.pixels);
    free_gbuffer(&view);
    npk_codec_close(codec);
    return EXIT_SUCCESS;
}

static const flag flags[] = {
    {"codec", "SPEC", "the codec that the normals pass through", false},
    {"output", "FILE", "the PNG to write", false},
    {"mode", "MODE", "lit (default), difference, error, or exact, which needs no codec", false},
    {"gain", "N", "what the difference is multiplied by (default 16)", false},
    {"hottest", "DEGREES", "the top of the error's scale (default 8 at 16 bits)", false},
    {"width", "PIXELS", "the picture's width (default 960, or the map's)", false},
    {"height", "PIXELS", "its height (default in proportion)", false},
    SUBJECT_FLAGS,
    {0},
};

const command render_command = {
    .name = "render",
    .usage = "[MAP] --codec SPEC -o OUT.png [--mode lit|difference|error|exact]",
    .summary = "Light the built-in scene, or a normal map, through a codec",
    .details =
        "MAP is any image that pack reads. The scene is in Direct3D view space, so its normals\n"
        "face -z: give facing=-z to a codec that favours +z.",
    .example = "normpack render --codec stalker -o stripes.png",
    .flags = flags,
    .most_operands = 1,
    .run = run,
};
