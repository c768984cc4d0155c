#include "arrays.h"

#include <stdlib.h>

void add_arrays(mesh_model *mesh, mesh_arrays *arrays, mesh_part *part) {
    const normal *normals = (const normal *)arrays->values[NORMALS];
    const normal *positions = (const normal *)arrays->values[POSITIONS];
    const float *tangents = arrays->values[TANGENTS];
    for (size_t i = 0; normals && i < arrays->count; i++) {
        const float *t = tangents ? tangents + 4 * i : (const float[]){0, 0, 0, 1};
        add_vertex(mesh, (tangent_frame){normals[i], {t[0], t[1], t[2]}, t[3]},
                   positions ? as_position(positions[i]) : (position){0});
    }
    for (size_t i = 0; normals && positions && i < arrays->triangle_count; i++) {
        polygon face = {0};
        for (size_t k = 0; k < 3; k++)
            add_corner(mesh, &face, arrays->triangles[i].corners[k]);
    }
    part->lacks_tangents = mesh->wants_tangents && !tangents;
    end_part(mesh, part);
    for (attribute which = 0; which < ATTRIBUTE_COUNT; which++)
        free(arrays->values[which]);
    free(arrays->triangles);
}
