/* The files that an OBJ's mtllib line refers to. */
#ifndef NORMPACK_FORMATS_MTL_H
#define NORMPACK_FORMATS_MTL_H

/* Protects each library in `names`, and its textures. One that is missing is no error. */
void protect_materials(const char *obj_path, const char *names);

#endif
