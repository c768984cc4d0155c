#include "inputs.h"

#include <math.h>
#include <stdlib.h>

#include "tolerance.h"

enum { MARKS = 16, MOST_MARKED = MARKS * MARKS * MARKS * MARKS, RESCALED = 512 };

static size_t whole_rows(size_t count) { return (count + INPUT_ROW - 1) / INPUT_ROW * INPUT_ROW; }

static size_t random_count(const suite_settings *settings) {
    return settings->thorough ? 1 << 18 : 1 << 13;
}

/* The values around a field's ends and middle, or a half's zero, one and infinity. */
static uint32_t mark_of(npk_field field, size_t which) {
    static const uint32_t halves[] = {0, 1, 0x400, 0x3BFF, 0x3C00, 0x7BFF, 0x7C00, 0x7E00};
    const uint32_t low =
        field.type == NPK_FIELD_HALF ? halves[which / 2] : (uint32_t)(which / 2) - MARKS / 4;
    return (low + ((uint32_t)(which % 2) << (field.width - 1))) << field.shift & field_mask(field);
}

static size_t add_marked_codes(uint32_t *codes, const npk_codec *codec) {
    const npk_instance *instance = npk_codec_instance(codec);
    const npk_field whole = {0, (uint8_t)npk_codec_request(codec)->bits, NPK_FIELD_UINT};
    size_t count = 1;
    for (uint32_t f = 0; f < instance->field_count || f == 0; f++, count *= MARKS)
        for (size_t i = count * MARKS; i--;)
            codes[i] = codes[i % count] |
                       mark_of(instance->field_count ? instance->fields[f] : whole, i / count);
    return count;
}

static void turn_all(normal *normals, size_t count, const npk_codec *codec) {
    for (size_t i = 0; i < count; i++)
        normals[i] = with_z_on_axis(normals[i], npk_codec_axis(codec));
}

static size_t add_hard_codes(uint32_t *codes, const npk_codec *codec) {
    normal *hard = allocate(HARD_NORMALS_MAX, sizeof *hard);
    const size_t count = hard_normals(hard, domain_of(codec));
    turn_all(hard, count, codec);
    pack_codes(codec, codes, hard, count);
    free(hard);
    return count;
}

trial_codes codes_to_try(const npk_codec *codec, const suite_settings *settings) {
    const uint32_t mask = layout_mask(codec);
    const int width = __builtin_popcount(mask);
    const size_t every = width <= (settings->thorough ? 20 : 16) ? (size_t)1 << width : 0;
    const size_t randoms = every ? 0 : random_count(settings);
    uint32_t *codes = allocate(whole_rows(every ? every : MOST_MARKED + HARD_NORMALS_MAX + randoms),
                               sizeof *codes);
    size_t count = every;
    for (size_t i = 1; i < every; i++)
        codes[i] = (codes[i - 1] - mask) & mask;
    if (!every) {
        count += add_marked_codes(codes, codec);
        count += add_hard_codes(codes + count, codec);
    }
    const size_t total = whole_rows(count + randoms);
    uint64_t seed = settings->seed;
    for (size_t i = 0; i < total; i++)
        codes[i] |= (uint32_t)random_bits(&seed) & ((i < count ? 0 : mask) | (i % 2 ? ~mask : 0));
    return (trial_codes){codes, total, every};
}

/* From 2^-93 to 3e38. Shorter vectors have denormals, which a GPU may count as zero. */
static normal with_nth_length(normal n, size_t index) {
    const int power = (int)(index % 221) - 93;
    const float length = ldexpf(power == 127 ? 1.76f : 1.001f, power);
    return (normal){n.x * length, n.y * length, n.z * length};
}

trial_normals normals_to_try(const npk_codec *codec, const suite_settings *settings) {
    static const normal invalid[] = {{0, 0, 0},   {-0.0f, 0, -0.0f}, {NAN, 0, 1},      {0, NAN, 1},
                                     {1, 0, NAN}, {INFINITY, 0, 0},  {0, 1, -INFINITY}};
    const size_t randoms = random_count(settings);
    normal *normals = allocate(whole_rows(HARD_NORMALS_MAX + randoms), sizeof *normals);
    const size_t hard = hard_normals(normals, WHOLE_SPHERE), total = whole_rows(hard + randoms);
    uint64_t seed = settings->seed;
    random_normals(normals + hard, randoms / 2, domain_of(codec), &seed);
    random_normals(normals + hard + randoms / 2, total - hard - randoms / 2, WHOLE_SPHERE, &seed);
    turn_all(normals, total, codec);
    for (size_t i = 0; i < RESCALED; i++)
        normals[hard + i] = with_nth_length(normals[hard + i], i);
    for (size_t i = 0; i < COUNT_OF(invalid); i++)
        normals[total - 1 - i] = invalid[i];
    return (trial_normals){normals, total};
}

/* With a tangent of any length, that leans along its normal; or else an invalid one. */
static tangent_frame unusual_frame(tangent_frame f, normal unit, size_t index) {
    const tangent_frame invalid[] = {{f.n, {0, -0.0f, 0}, -1},    {f.n, {1, NAN, 0}, -1},
                                     {f.n, {0, 1, -INFINITY}, 1}, {f.n, unit, -1},
                                     {f.n, f.t, -INFINITY},       {f.n, f.t, -NAN}};
    if (index % 8 == 0)
        return invalid[index / 8 % COUNT_OF(invalid)];
    const float lean = (float)(index % 3) * 0.75f, signs[] = {0, -0.0f, -1e-30f, 7, -1e30f};
    const normal leaning =
        unit_normal(f.t.x + lean * unit.x, f.t.y + lean * unit.y, f.t.z + lean * unit.z);
    return (tangent_frame){f.n, with_nth_length(leaning, index), signs[index % COUNT_OF(signs)]};
}

tangent_frame *frames_to_try(const npk_codec *codec, trial_normals normals, uint64_t seed) {
    tangent_frame *frames = allocate(normals.count, sizeof *frames);
    for (size_t i = 0; i < normals.count; i++) {
        const normal unit = guarded(codec, normals.at[i]);
        with_random_tangents(&frames[i], &unit, 1, &seed);
        frames[i].n = normals.at[i];
        if (i % 7 == 6)
            frames[i] = unusual_frame(frames[i], unit, i / 7);
    }
    return frames;
}
