/* write-inputs DIVISIONS: the million normals of unit_inputs as raw floats, for cesium.mjs. */
#include <stdio.h>
#include <stdlib.h>

#include <tools/base/support.h>

#include "inputs.h"

int main(int argc, char **argv) {
    if (argc != 2)
        stop("give the number of divisions");
    const inputs given = unit_inputs(MILLION, (uint32_t)strtoul(argv[1], NULL, 10));
    if (fwrite(given.normals, sizeof(normal), given.count, stdout) != given.count || fflush(stdout))
        stop("cannot write the normals");
    free(given.normals);
    return 0;
}
