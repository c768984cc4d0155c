/* Small meshes that several tests write. */
#ifndef NORMPACK_TESTS_FILES_MESHES_H
#define NORMPACK_TESTS_FILES_MESHES_H

#include <tests/tools/formats/expect.h>

static const normal three[] = {{0.6f, 0, 0.8f}, {0, -1, 0}, {-0.48f, 0.64f, -0.6f}};

#define OBJ_POINTS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define OBJ_NORMALS "vn 0.6 0 0.8\nvn 0 -1 0\nvn -0.48 0.64 -0.6\n"
#define OBJ OBJ_POINTS OBJ_NORMALS "f 1//1 2//2 3//3\n"

/* Three triangles, of which the second has another material, whose texture is skin.png. */
#define FBX_BY(mapping)                                                                            \
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"           \
    "Geometry: 1, \"Geometry::a\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,1,0,0,0,1,0\n}\n"          \
    "PolygonVertexIndex: *9 {\na: 0,1,-3,1,2,-1,2,0,-2\n}\nLayerElementNormal: 0 {\n"              \
    "MappingInformationType: \"" mapping "\"\nReferenceInformationType: \"Direct\"\n"              \
    "Normals: *9 {\na: 0.6,0,0.8,0,-1,0,-0.48,0.64,-0.6\n}\n}\nLayerElementMaterial: 0 {\n"        \
    "MappingInformationType: \"ByPolygon\"\nReferenceInformationType: \"IndexToDirect\"\n"         \
    "Materials: *3 {\na: 0,1,0\n}\n}\nLayer: 0 {\n"                                                \
    "LayerElement: {\nType: \"LayerElementNormal\"\nTypedIndex: 0\n}\n"                            \
    "LayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n}\n"                    \
    "Model: 2, \"Model::a\", \"Mesh\" {\nVersion: 232\n}\n"                                        \
    "Material: 3, \"Material::wood\", \"\" {\nShadingModel: \"phong\"\n}\n"                        \
    "Material: 4, \"Material::skin\", \"\" {\nShadingModel: \"phong\"\n}\n"                        \
    "Texture: 5, \"Texture::t\", \"\" {\nRelativeFilename: \"skin.png\"\n}\n}\n"                   \
    "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\nC: \"OO\",3,2\nC: \"OO\",4,2\n"                 \
    "C: \"OP\",5,4,\"DiffuseColor\"\n}"

/* One primitive over a buffer that holds `three`. `more` is further members, each with a comma. */
#define GLTF(buffer, more)                                                                         \
    "{'asset':{'version':'2.0'}," more "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"            \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':0}}]}],"                        \
    "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}],"                 \
    "'bufferViews':[{'buffer':0,'byteLength':36}],'buffers':[{" buffer "'byteLength':36}]}"

/* Four meshes over `three`: mesh i has normal i, and the last has two primitives that share all
 * three. The scene uses 3, 1 and 0, in that order, and not 2. */
#define GLTF_SCENE                                                                                 \
    "{'asset':{'version':'2.0'},'scene':1,'scenes':[{'nodes':[3]},{'nodes':[0,2]}],"               \
    "'nodes':[{'mesh':1,'children':[1]},{'mesh':3},{'mesh':1},{'mesh':2},{'mesh':0}],"             \
    "'animations':[{'channels':[{'target':{'node':4}}]}],'meshes':["                               \
    "{'primitives':[{'attributes':{'POSITION':0,'NORMAL':0}}]},"                                   \
    "{'primitives':[{'attributes':{'POSITION':1,'NORMAL':1}}],'name':'<b>\\u00e9'},"               \
    "{'primitives':[{'attributes':{'POSITION':2,'NORMAL':2}}],'name':'spare'},"                    \
    "{'primitives':[{'attributes':{'POSITION':3,'NORMAL':3}},"                                     \
    "{'attributes':{'POSITION':3,'NORMAL':3}}]}],'accessors':["                                    \
    "{'bufferView':0,'componentType':5126,'count':1,'type':'VEC3'},"                               \
    "{'bufferView':0,'byteOffset':12,'componentType':5126,'count':1,'type':'VEC3'},"               \
    "{'bufferView':0,'byteOffset':24,'componentType':5126,'count':1,'type':'VEC3'},"               \
    "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}],"                              \
    "'bufferViews':[{'buffer':0,'byteLength':36}],'buffers':[{'uri':'a.bin','byteLength':36}]}"

#endif
