#include "pairs.h"

#include <math.h>
#include <stdlib.h>

#include <tools/check/checks.h>

#include "tolerance.h"

enum { EVERY_CODE_BITS = 16, RANDOM_NORMALS = 4096, RESCALED = 512 };

typedef struct {
    normal *normals;
    uint32_t *codes;
    uint32_t count;
} columns;

static columns new_columns(uint32_t count) {
    return (columns){allocate(count, sizeof(normal)), allocate(count, sizeof(uint32_t)), count};
}

static void free_columns(columns table) {
    free(table.normals);
    free(table.codes);
}

static void add_other_lengths(normal *normals) {
    static const normal invalid[] = {{0, 0, 0},   {-0.0f, 0, -0.0f}, {NAN, 0, 1},
                                     {1, 0, NAN}, {INFINITY, 0, 0},  {0, 1, -INFINITY}};
    for (int i = 0; i < RESCALED; i++) {
        const float length = ldexpf(1.001f, i % 220 - 93);
        const normal n = normals[i];
        normals[i] = i < (int)COUNT_OF(invalid)
                         ? invalid[i]
                         : (normal){n.x * length, n.y * length, n.z * length};
    }
}

void write_questions(FILE *questions, const npk_codec *codec, uint64_t seed) {
    const uint32_t mask = layout_mask(codec), width = (uint32_t)__builtin_popcount(mask);
    const uint32_t every = width <= EVERY_CODE_BITS ? 1u << width : 0;
    columns asked = new_columns(every + HARD_NORMALS_MAX + RANDOM_NORMALS);
    const uint32_t hard = (uint32_t)hard_normals(asked.normals, WHOLE_SPHERE);
    asked.count = every > hard + RANDOM_NORMALS ? every : hard + RANDOM_NORMALS;
    random_normals(asked.normals + hard, asked.count - hard, WHOLE_SPHERE, &seed);
    add_other_lengths(asked.normals + hard);
    pack_codes(codec, asked.codes, asked.normals, hard);
    fwrite(&asked.count, sizeof asked.count, 1, questions);
    for (uint32_t i = 0, next = 0; i < asked.count; i++, next = (next - mask) & mask) {
        const uint32_t noise = (uint32_t)random_bits(&seed);
        const uint32_t code = every ? next : i < hard ? asked.codes[i] : noise & mask;
        const pair question = {asked.normals[i], code | (i % 2 ? noise & ~mask : 0)};
        fwrite(&question, sizeof question, 1, questions);
    }
    free_columns(asked);
}

static bool read_columns(columns table, FILE *file) {
    pair *pairs = allocate(table.count, sizeof *pairs);
    const bool is_whole = fread(pairs, sizeof *pairs, table.count, file) == table.count;
    for (uint32_t i = 0; i < table.count; i++) {
        table.normals[i] = pairs[i].normal;
        table.codes[i] = pairs[i].code;
    }
    free(pairs);
    return is_whole;
}

static bool decodes_alike(const npk_codec *codec, uint32_t code, normal got, double angle) {
    return fabs(length_of(got) - 1) <= LENGTH_TOLERANCE &&
           (angle <= BASE_TOLERANCE_DEG || angle <= decode_tolerance(codec, code));
}

static bool encodes_alike(const npk_codec *codec, normal n, uint32_t got, uint32_t expected) {
    return !(got & ~layout_mask(codec)) && is_as_good(codec, guarded(codec, n), got, expected);
}

static verdict judge(agreement *total, const npk_codec *codec, columns asked, columns got,
                     columns expected) {
    for (uint32_t i = 0; i < asked.count; i++, total->pairs++) {
        if (!same_normal(got.normals[i], expected.normals[i])) {
            const double angle = degrees_between(got.normals[i], expected.normals[i]);
            if (!decodes_alike(codec, asked.codes[i], got.normals[i], angle))
                return verdict_of(FAILED,
                                  "for code 0x%X unpack gives %s, of length %.7g; the library "
                                  "gives %s, which is %.3g degrees away",
                                  asked.codes[i] & layout_mask(codec), show(got.normals[i]).text,
                                  length_of(got.normals[i]), show(expected.normals[i]).text, angle);
            total->other_normals++;
            total->largest_difference_deg = fmax(total->largest_difference_deg, angle);
        }
        if (got.codes[i] != expected.codes[i]) {
            if (!encodes_alike(codec, asked.normals[i], got.codes[i], expected.codes[i]))
                return verdict_of(FAILED,
                                  "for %s pack gives code 0x%X; the library gives 0x%X. Rounding "
                                  "does not explain that",
                                  show(asked.normals[i]).text, got.codes[i], expected.codes[i]);
            total->other_codes++;
        }
    }
    return verdict_of(PASSED, "agrees");
}

verdict judge_answers(agreement *total, FILE *questions, FILE *answers, const npk_codec *codec) {
    uint32_t count;
    if (fread(&count, sizeof count, 1, questions) != 1)
        return verdict_of(FAILED, "the inputs cannot be read back");
    const columns asked = new_columns(count), got = new_columns(count),
                  expected = new_columns(count);
    verdict result = verdict_of(FAILED, "there are fewer than %u results", count);
    if (read_columns(asked, questions) && read_columns(got, answers)) {
        pack_codes(codec, expected.codes, asked.normals, count);
        unpack_codes(codec, expected.normals, asked.codes, count);
        result = judge(total, codec, asked, got, expected);
    }
    free_columns(expected);
    free_columns(got);
    free_columns(asked);
    return result;
}

void write_answering_main(FILE *source, size_t forms) {
    fputs("#include <stdint.h>\n"
          "#include <stdio.h>\n"
          "typedef struct { float normal[3]; uint32_t code; } pair;\n"
          "int answer(void (*form)(const pair *, pair *)) {\n"
          "    pair asked, found;\n"
          "    uint32_t count;\n"
          "    if (fread(&count, sizeof count, 1, stdin) != 1) return 0;\n"
          "    for (; count && fread(&asked, sizeof asked, 1, stdin) == 1; count--) {\n"
          "        form(&asked, &found);\n"
          "        fwrite(&found, sizeof found, 1, stdout);\n"
          "    }\n"
          "    return count == 0;\n"
          "}\n",
          source);
    for (size_t i = 0; i < forms; i++)
        fprintf(source,
                "static void form%zu(const pair *asked, pair *found) {\n"
                "    found->code = form%zu_pack(asked->normal);\n"
                "    form%zu_unpack(asked->code, found->normal);\n"
                "}\n",
                i, i, i);
    fputs("int main(void) {\n", source);
    for (size_t i = 0; i < forms; i++)
        fprintf(source, "    if (!answer(form%zu)) return 1;\n", i);
    fputs("    return fflush(stdout) != 0;\n}\n", source);
}
