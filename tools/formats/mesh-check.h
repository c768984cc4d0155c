/* What assimp would misread without a word: it fills in for missing vertices and numbers, and hangs
 * on a PLY cut in its header. */
#ifndef NORMPACK_FORMATS_MESH_CHECK_H
#define NORMPACK_FORMATS_MESH_CHECK_H

#include "isolate.h"

#define NO_NORMALS_PROBLEM "the mesh has no normals; export it with them"

/* Each returns NULL, or the problem as text to free. They may tidy or replace `file` for assimp, in
 * a process that is about to end. */
char *check_mesh(file_contents *file, const char *path);
char *check_ply(file_contents *file, const char *path);

/* Rewrites text with LF after each line, decimal points, and no blank lines or indentation. */
void tidy_text(file_contents *file);
/* For formats with no end mark: true if the last line has no end. Call it before tidy_text. */
bool warn_of_open_end(const file_contents *file, const char *path);
/* Reads a number that ends at a space or a line's end, and moves past it. */
bool take_number(const char **at, double *value);

#endif
