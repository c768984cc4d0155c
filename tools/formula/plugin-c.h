/* A formula's file as the C of a plugin, for include/kit/formula to compile. */
#ifndef NORMPACK_FORMULA_PLUGIN_C_H
#define NORMPACK_FORMULA_PLUGIN_C_H

/* Prints it on stdout, or stops with the file's line and column. The codec's name is the file's, up
 * to its first dot. `folder` is the kit. */
void print_plugin_c(const char *path, const char *folder);

/* To free. Stops unless it is text of at most 1 MiB. */
char *read_formula_text(const char *path);

#endif
