/* Counting a function's operations, by the rules of npk_shader_count_ops. */
#ifndef NORMPACK_SHADER_COST_H
#define NORMPACK_SHADER_COST_H

#include <libs/shader/tree/tree.h>

/* Of a function that npks_keep has marked. */
uint32_t npks_cost_of(symbol *function);

#endif
