/* The results of `normpack check`, as text, JSON and JUnit XML. */
#ifndef NORMPACK_CHECK_REPORT_H
#define NORMPACK_CHECK_REPORT_H

#include <stdio.h>

#include "runner.h"

typedef struct {
    char *codec, *spec, *check, *message;
    char *rerun; /* NULL unless it is a warning or worse */
    outcome outcome;
} finding;

/* One line for each check of one codec, whatever the number of its forms. */
void print_codec_findings(const finding *findings, size_t count);
void print_findings_total(const finding *findings, size_t count);

void print_findings_json(const finding *findings, size_t count);
void write_findings_junit(FILE *file, const finding *findings, size_t count);

size_t count_outcome(const finding *findings, size_t count, outcome which);

#endif
