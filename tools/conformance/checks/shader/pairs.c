#include "pairs.h"

#include <stdlib.h>

#include "inputs.h"

/* The shorter list is repeated. Above a normal's code, a frame's is random. */
pair *questions_for(printed_form form, const suite_settings *settings, size_t *count) {
    const trial_codes codes = codes_to_try(form.codec, settings);
    const trial_normals normals = normals_to_try(form.codec, settings);
    uint64_t seed = settings->seed;
    tangent_frame *frames = form.tangent_bits ? frames_to_try(form.codec, normals, seed) : NULL;
    *count = codes.count > normals.count ? codes.count : normals.count;
    pair *pairs = allocate(*count, sizeof *pairs);
    for (size_t i = 0; i < *count; i++) {
        pairs[i] = (pair){.n = normals.at[i % normals.count], .code = codes.at[i % codes.count]};
        if (frames) {
            pairs[i].code ^= (uint32_t)random_bits(&seed) << normal_bits_of(form.codec);
            pairs[i].t = frames[i % normals.count].t;
            pairs[i].w = frames[i % normals.count].w;
        }
    }
    free(frames);
    free(normals.at);
    free(codes.at);
    return pairs;
}

/* The codes of one list of pairs and the frames of another, as arrays. */
typedef struct {
    uint32_t *codes;
    normal *normals;
    tangent_frame *frames;
} columns;

static columns columns_of(const pair *codes, const pair *frames, size_t count) {
    const columns all = {allocate(count, sizeof(uint32_t)), allocate(count, sizeof(normal)),
                         allocate(count, sizeof(tangent_frame))};
    for (size_t i = 0; i < count; i++) {
        all.codes[i] = codes[i].code;
        all.normals[i] = frames[i].n;
        all.frames[i] = (tangent_frame){frames[i].n, frames[i].t, frames[i].w};
    }
    return all;
}

static void free_columns(columns all) {
    free(all.codes);
    free(all.normals);
    free(all.frames);
}

verdict judge_unpacked(agreement *total, printed_form form, const pair *asked, const pair *got,
                       size_t count) {
    const hearing of = {form.codec, form.tangent_bits ? "unpack_frame" : "unpack", total,
                        .tangent_bits = form.tangent_bits};
    const columns all = columns_of(asked, got, count);
    const verdict result = form.tangent_bits ? judge_frames(of, all.codes, all.frames, count)
                                             : judge_normals(of, all.codes, all.normals, count);
    free_columns(all);
    return result;
}

verdict judge_pairs(agreement *total, printed_form form, const pair *asked, const pair *got,
                    size_t count) {
    verdict result = judge_unpacked(total, form, asked, got, count);
    if (result.outcome != PASSED)
        return result;
    const hearing of = {form.codec, form.tangent_bits ? "pack_frame" : "pack", total,
                        .tangent_bits = form.tangent_bits};
    const columns all = columns_of(got, asked, count);
    result = form.tangent_bits ? judge_frame_codes(of, all.frames, all.codes, count)
                               : judge_codes(of, all.normals, all.codes, count);
    free_columns(all);
    return result;
}

void write_questions(FILE *questions, printed_form form, uint64_t seed) {
    size_t count;
    pair *pairs = questions_for(form, &(suite_settings){.seed = seed}, &count);
    fwrite(&(uint32_t){(uint32_t)count}, sizeof(uint32_t), 1, questions);
    fwrite(pairs, sizeof *pairs, count, questions);
    free(pairs);
}

verdict judge_answers(agreement *total, FILE *questions, FILE *answers, printed_form form) {
    uint32_t count;
    if (fread(&count, sizeof count, 1, questions) != 1)
        return verdict_of(FAILED, "the inputs cannot be read back");
    pair *asked = allocate(count, sizeof *asked), *got = allocate(count, sizeof *got);
    const bool are_whole = fread(asked, sizeof *asked, count, questions) == count &&
                           fread(got, sizeof *got, count, answers) == count;
    const verdict result = are_whole ? judge_pairs(total, form, asked, got, count)
                                     : verdict_of(FAILED, "there are fewer than %u results", count);
    free(got);
    free(asked);
    return result;
}

void write_answering_main(FILE *source, const printed_form *forms, size_t count) {
    fputs("#include <stdint.h>\n"
          "#include <stdio.h>\n"
          "typedef struct { float normal[3]; uint32_t code; float tangent[4]; } pair;\n"
          "int answer(void (*form)(const pair *, pair *)) {\n"
          "    pair asked;\n"
          "    uint32_t count;\n"
          "    if (fread(&count, sizeof count, 1, stdin) != 1) return 0;\n"
          "    for (; count && fread(&asked, sizeof asked, 1, stdin) == 1; count--) {\n"
          "        pair found = asked;\n"
          "        form(&asked, &found);\n"
          "        fwrite(&found, sizeof found, 1, stdout);\n"
          "    }\n"
          "    return count == 0;\n"
          "}\n",
          source);
    for (size_t i = 0; i < count; i++) {
        const bool frames = forms[i].tangent_bits;
        fprintf(source,
                "static void form%zu(const pair *asked, pair *found) {\n"
                "    found->code = form%zu_%s;\n"
                "    form%zu_%s;\n"
                "}\n",
                i, i, frames ? "pack_frame(asked->normal, asked->tangent)" : "pack(asked->normal)",
                i,
                frames ? "unpack_frame(asked->code, found->normal, found->tangent)"
                       : "unpack(asked->code, found->normal)");
    }
    fputs("int main(void) {\n", source);
    for (size_t i = 0; i < count; i++)
        fprintf(source, "    if (!answer(form%zu)) return 1;\n", i);
    fputs("    return fflush(stdout) != 0;\n}\n", source);
}
