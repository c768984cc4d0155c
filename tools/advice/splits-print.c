/* A comparison of frames, as JSON and as text. */
#include "splits.h"

#include <stdlib.h>
#include <string.h>

#include "figure.h"
#include "recipe.h"

static json_t *split_json(const split *row) {
    const frame_figures *errors = &row->errors;
    return json_pack("{ss,so,si,si,si,si,sf,sf,sf,sf,sI}", "spec", npk_codec_spec(row->codec),
                     "name", json_text(row->spec), "bits", (int)npk_codec_request(row->codec)->bits,
                     "stored_bits", (int)stored_bits(row->codec), "tangent_bits",
                     (int)row->tangent_bits, "frame_bits", (int)frame_bits(row), "mean_deg",
                     errors->normal.mean_deg, "max_deg", errors->normal.max_deg, "tangent_mean_deg",
                     errors->tangent.mean_deg, "tangent_max_deg", errors->tangent.max_deg,
                     "out_of_domain", (json_int_t)errors->out_of_domain);
}

json_t *splits_json(const frame_comparison *all) {
    json_t *codecs = json_array();
    for (size_t i = 0; i < all->count; i++)
        json_array_append_new(codecs, split_json(&all->rows[i]));
    return json_pack("{so,sI,sI,sI,so,so}", "input", json_text(all->name), "count",
                     (json_int_t)all->data.count + (json_int_t)all->data.invalid, "invalid",
                     (json_int_t)all->data.invalid, "mirrored", (json_int_t)all->data.mirrored,
                     "codecs", codecs, "best", split_json(all->rows));
}

static void print_row(const split *row) {
    const frame_figures *errors = &row->errors;
    printf("%2u + %2u + 1", stored_bits(row->codec), row->tangent_bits);
    const double angles[] = {errors->normal.mean_deg, errors->normal.max_deg,
                             errors->tangent.mean_deg, errors->tangent.max_deg};
    for (size_t i = 0; i < COUNT_OF(angles); i++)
        printf(" %9.4f", angles[i]);
    printf(" %9s  ", whole_figure(errors->out_of_domain).text);
    put_printable(row->spec, stdout);
    putchar('\n');
}

void print_splits(const frame_comparison *all) {
    printf("Error in degrees on %s frame%s (%s mirrored) of ", whole_figure(all->data.count).text,
           all->data.count == 1 ? "" : "s", whole_figure(all->data.mirrored).text);
    put_printable(all->name, stdout);
    printf("\n\n%31s%20s\n%-11s %9s %9s %9s %9s %9s  codec\n", "normal", "tangent", "bits", "mean",
           "largest", "mean", "largest", "outside");
    for (size_t i = 0; i < all->count; i++)
        print_row(&all->rows[i]);
    puts("\nbits     the normal's + the tangent's angle + the sign\n"
         "outside  normals outside the codec's domain; they count in its errors");
    if (all->too_wide) {
        printf("\nNo form within %u bits: ", all->budget);
        put_printable(all->too_wide, stdout);
        putchar('\n');
    }
    printf("\nBest worst case of normal and tangent in %u bits: --codec ", all->budget);
    put_printable(all->rows->spec, stdout);
    printf(" --tangent-bits %u\n", all->rows->tangent_bits);
    for (size_t i = 0; i < all->path_count; i++) {
        char *command = gltf_command(all->paths[i], all->rows->spec, all->rows->tangent_bits);
        if (command)
            printf("  %s\n", command);
        free(command);
    }
}
