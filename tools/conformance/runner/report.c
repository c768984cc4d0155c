#include "report.h"

#include <string.h>

#include <tools/base/text.h>

size_t count_outcome(const finding *findings, size_t count, outcome which) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += findings[i].outcome == which;
    return total;
}

/* The first of a check's worst findings speaks for all its forms. */
static void print_check(const finding *findings, size_t count) {
    const finding *worst = findings, *skipped = NULL;
    size_t alike = 0, forms = 0;
    for (const finding *next = findings; next < findings + count; next++) {
        if (strcmp(next->check, findings->check) != 0)
            continue;
        if (next->outcome > worst->outcome) {
            worst = next;
            alike = 0;
        }
        alike += next->outcome == worst->outcome;
        forms++;
        if (!skipped && next->outcome == SKIPPED)
            skipped = next;
    }
    printf("  %-8s %-16s %3zu  ", outcome_name(worst->outcome), worst->check, alike);
    put_printable(worst->message, stdout);
    putchar('\n');
    if (worst->rerun) {
        printf("%32s%s again: ", "", alike > 1 ? "The first" : "To see it");
        put_printable(worst->rerun, stdout);
        putchar('\n');
    } else if (skipped && skipped != worst && strcmp(worst->check, "open") == 0) {
        printf("  %-8s %-16s %3zu  ", outcome_name(SKIPPED), worst->check, forms - alike);
        put_printable(skipped->message, stdout);
        putchar('\n');
    }
}

void print_codec_findings(const finding *findings, size_t count) {
    put_printable(findings->codec, stdout);
    printf("\n  %-8s %-14s forms  what the first such form showed\n", "outcome", "check");
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (strcmp(findings[first].check, findings[i].check) != 0)
            first++;
        if (first == i)
            print_check(findings + i, count - i);
    }
    putchar('\n');
    fflush(stdout);
}

void print_findings_total(const finding *findings, size_t count) {
    printf("%zu passed, %zu failed, %zu crashed, %zu warnings, %zu skipped\n",
           count_outcome(findings, count, PASSED), count_outcome(findings, count, FAILED),
           count_outcome(findings, count, CRASHED), count_outcome(findings, count, WARNED),
           count_outcome(findings, count, SKIPPED));
}

void print_findings_json(const finding *findings, size_t count) {
    json_t *results = json_array();
    for (const finding *one = findings; one < findings + count; one++)
        json_array_append_new(
            results, json_pack("{so,ss,ss,so,so}", "spec", json_text(one->spec), "check",
                               one->check, "outcome", outcome_name(one->outcome), "message",
                               json_text(one->message), "rerun", json_text(one->rerun)));
    print_json(json_pack("{so}", "results", results));
}

static void write_test_case(FILE *file, const finding *one) {
    static const char *const elements[] = {[SKIPPED] = "skipped",
                                           [PASSED] = "system-out",
                                           [WARNED] = "system-err",
                                           [FAILED] = "failure",
                                           [CRASHED] = "error"};
    fputs("  <testcase classname=\"", file);
    put_markup(one->spec, file);
    fprintf(file, "\" name=\"%s\"><%s", one->check, elements[one->outcome]);
    if (one->outcome != PASSED && one->outcome != WARNED) {
        fputs(" message=\"", file);
        put_markup(one->message, file);
        fputc('"', file);
    }
    fputc('>', file);
    put_markup(one->message, file);
    if (one->rerun) {
        fputc('\n', file);
        put_markup(one->rerun, file);
    }
    fprintf(file, "</%s></testcase>\n", elements[one->outcome]);
}

void write_findings_junit(FILE *file, const finding *findings, size_t count) {
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"normpack check\" "
            "tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
            count, count_outcome(findings, count, FAILED), count_outcome(findings, count, CRASHED),
            count_outcome(findings, count, SKIPPED));
    for (size_t i = 0; i < count; i++)
        write_test_case(file, &findings[i]);
    fputs("</testsuite>\n", file);
}
