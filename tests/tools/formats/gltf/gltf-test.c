#include <tests/tools/formats/mesh/meshes.h>

#include <math.h>

#ifdef HAVE_MESHOPTIMIZER
#include <meshoptimizer.h>
#endif

#define PLAIN GLTF("'uri':'a.bin',", "")

/* PLAIN or another text, with its first `old` replaced. */
static char *edited(const char *text, const char *old, const char *replacement) {
    const char *at = strstr(text, old);
    ck_assert_msg(at, "no %s", old);
    return scratch_text("%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old));
}

START_TEST(a_buffer_is_found_wherever_it_is) {
    write_file("a.bin", three, sizeof three);
    shell_ok("mkdir sub; cp a.bin 'sub/\u00e9 b.bin'; cp a.bin '1%%20.bin'");
    const char *const uris[] = {
        "a.bin",
        "sub/%C3%a9%20b.bin",
        "sub/\u00e9 b.bin",
        "sub\\\\\u00e9 b.bin",
        "1%20.bin",
        scratch_text("file://%s", shell_ok("printf %%s \"$PWD/a.bin\"")),
        scratch_text("data:application/gltf-buffer;base64,%s", shell_ok("base64 -w0 a.bin"))};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        write_json("a.gltf", scratch_text("\uFEFF%s\r\n", edited(PLAIN, "a.bin", uris[i])));
        ck_assert_str_eq(assert_reads_as("sub/../a.gltf", three, 3), "");
    }
    write_glb("a.GLB", GLTF("", ""), three, sizeof three);
    assert_reads_as("a.GLB", three, 3);
    shell_ok("cp a.GLB a.vrm");
    assert_reads_as("a.vrm", three, 3);
    assert_cuts_refused("a.GLB", 12);
}

START_TEST(quantized_normals_are_read_to_their_precision) {
    const int size = 1 << _i, maximum = _i ? INT16_MAX : INT8_MAX;
    uint8_t bytes[36] = {0};
    float axes[9];
    memcpy(axes, three, sizeof axes);
    for (int i = 0; i < 9; i++)
        memcpy(bytes + (i / 3 * 4 + i % 3) * size, &(long){lroundf(axes[i] * (float)maximum)},
               (size_t)size);
    const char *json = GLTF("", "'extensionsRequired':['KHR_mesh_quantization'],");
    json = edited(json, "5126", _i ? "5122,'normalized':true" : "5120,'normalized':true");
    write_glb("a.glb",
              edited(json, "'buffer':0", scratch_text("'buffer':0,'byteStride':%d", 4 * size)),
              bytes, sizeof bytes);
    ck_assert_str_eq(assert_reads_near("a.glb", three, 3, _i ? 0.01 : 0.4), "");
}

#define SPARSE                                                                                     \
    "{'asset':{'version':'2.0'},'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':0}}" \
    "]}],'accessors':[{'bufferView':0,'byteOffset':12,'componentType':5126,'count':3,"             \
    "'type':'VEC3','sparse':{'count':2,'indices':{'bufferView':1,'componentType':5123},"           \
    "'values':{'bufferView':1,'byteOffset':4}}}],'bufferViews':[{'buffer':0,'byteLength':72,"      \
    "'byteStride':24},{'buffer':0,'byteOffset':72,'byteLength':28}],'buffers':[{'byteLength':100}" \
    "]}"

START_TEST(sparse_values_replace_those_of_an_interleaved_view) {
    struct {
        normal vertices[3][2];
        uint16_t places[2];
        normal values[2];
    } data = {{{{0, 0, 0}, {1, 0, 0}}, {{0, 0, 0}, three[1]}, {{0, 0, 0}, {1, 0, 0}}},
              {0, 2},
              {three[0], three[2]}};
    write_glb("a.glb", SPARSE, &data, sizeof data);
    ck_assert_str_eq(assert_reads_as("a.glb", three, 3), "");
    write_glb("a.glb", edited(SPARSE, "'bufferView':0,'byteOffset':12,", ""), &data, sizeof data);
    assert_reads_as("a.glb", (normal[]){three[0], {0, 0, 0}, three[2]}, 3);
    data.places[1] = 3;
    write_glb("a.glb", SPARSE, &data, sizeof data);
    assert_unreadable("a.glb", "element 3 of 3");
}

#ifdef HAVE_MESHOPTIMIZER
START_TEST(meshopt_compression_is_undone) {
    static const struct {
        const char *filter;
        size_t stride;
        int type;
        double degrees;
    } forms[] = {{"NONE", 12, 5126, 0.01},
                 {"OCTAHEDRAL", 4, 5120, 1.3},
                 {"OCTAHEDRAL", 8, 5122, 0.02},
                 {"EXPONENTIAL", 12, 5126, 0.02}};
    enum { COUNT = 3001 };
    const size_t stride = forms[_i].stride;
    const normal *normals = some_normals(COUNT, WHOLE_SPHERE);
    float *padded = scratch(COUNT, 16);
    for (size_t i = 0; i < COUNT; i++)
        memcpy(padded + 4 * i, &normals[i], sizeof *normals);
    void *filtered = memcpy(scratch(COUNT, 12), normals, COUNT * sizeof *normals);
    if (stride < 12)
        meshopt_encodeFilterOct(filtered, COUNT, stride, 2 * (int)stride, padded);
    else if (_i)
        meshopt_encodeFilterExp(filtered, COUNT, stride, 16, &normals->x);
    uint8_t *packed = scratch(COUNT, 24);
    const size_t size = meshopt_encodeVertexBuffer(packed, COUNT * 24, filtered, COUNT, stride);
    const char *json = scratch_text(
        "{'asset':{'version':'2.0'},'extensionsRequired':['EXT_meshopt_compression'],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':0}}]}],"
        "'accessors':[{'bufferView':0,'componentType':%d,'count':3001,'type':'VEC3'}],"
        "'bufferViews':[{'buffer':1,'byteLength':%zu,'byteStride':%zu,'extensions':{"
        "'EXT_meshopt_compression':{'buffer':0,'byteLength':%zu,'byteStride':%zu,'count':3001,"
        "'mode':'ATTRIBUTES','filter':'%s'}}}],'buffers':[{'byteLength':%zu},{'byteLength':%zu}]}",
        forms[_i].type, COUNT * stride, stride, size, stride, forms[_i].filter, size,
        COUNT * stride);
    write_glb("a.glb", json, packed, size);
    ck_assert_str_eq(assert_reads_near("a.glb", normals, COUNT, forms[_i].degrees), "");
    const char *ratified = edited(edited(json, "EXT_", "KHR_"), "EXT_", "KHR_");
    write_glb("a.glb", ratified, packed, size);
    assert_reads_near("a.glb", normals, COUNT, forms[_i].degrees);
#if MESHOPTIMIZER_VERSION < 230
    ++*packed;
    write_glb("a.glb", ratified, packed, size);
    assert_unreadable("a.glb", "gltfpack -ce ext");
    --*packed;
#endif
    write_glb("a.glb", edited(json, "'count':3001,'mode'", "'count':4001,'mode'"), packed, size);
    assert_unreadable("a.glb", "does not decode");
    write_glb("a.glb", edited(json, "'count':3001,'mode'", "'count':1e12,'mode'"), packed, size);
    assert_unreadable("a.glb", "limit of 2 GiB");
}
#endif

START_TEST(the_order_is_the_scenes_or_the_files) {
    write_file("a.bin", three, sizeof three);
    write_json("a.gltf", GLTF_SCENE);
    const normal used[] = {three[0], three[1], three[2], three[0],
                           three[1], three[2], three[1], three[0]};
    assert_contains(
        assert_reads_as("a.gltf", used, 8),
        "leaving out 1 of 4 meshes, which its scene does not use; the first is mesh 2 (\"spare\")");
    ck_assert_str_eq(assert_reads_as("a.gltf --order FILE", used, 6), "");
    assert_unreadable("a.gltf --order best", "one of scene|file");
}

START_TEST(normals_that_do_not_match_the_positions_need_file_order) {
    write_file("a.bin", three, sizeof three);
    const char *json = edited(PLAIN, "'POSITION':0", "'POSITION':1");
    write_json("a.gltf", edited(json, "'VEC3'}", "'VEC3'},{'count':2}"));
    assert_unreadable("a.gltf", "2 positions but 3 normals; --order file");
    ck_assert_str_eq(assert_reads_as("a.gltf --order file", three, 3), "");
}

START_TEST(lines_need_no_normals) {
    write_file("a.bin", three, sizeof three);
    const char *json = edited(PLAIN, "'primitives':[", "'primitives':[{'mode':1,'attributes':{}},");
    write_json("a.gltf", json);
    ck_assert_str_eq(assert_reads_as("a.gltf", three, 3), "");
    write_json("a.gltf", edited(json, "'mode':1", "'mode':4"));
    assert_contains(assert_reads_as("a.gltf", three, 3), "leaving out 1 of 2 parts");
}

START_TEST(indices_never_renumber_vertices) {
    write_file("a.bin", three, sizeof three);
    append_bytes("a.bin", "\2\0\2", 3);
    const char *json = edited(PLAIN, "'NORMAL':0}", "'NORMAL':0},'indices':1");
    json = edited(json, "'VEC3'}",
                  "'VEC3'},{'bufferView':1,'componentType':5121,'count':3,'type':'SCALAR'}");
    json = edited(json, "36}],", "36},{'buffer':0,'byteOffset':36,'byteLength':3}],");
    write_json("a.gltf", edited(json, "36}]}", "39}]}"));
    assert_reads_as("a.gltf", three, 3);
}

static const char *const faults[][3] = {
    {"'count':3", "'count':4", "do not fit in view 0"},
    {"'count':3", "'count':3,'byteOffset':4", "do not fit"},
    {"'count':3", "'count':3,'byteOffset':-4", "\"byteOffset\" is missing or not a whole"},
    {"'count':3", "'count':2.5", "\"count\" is missing or not a whole"},
    {"'count':3", "'count':4294967299", "the limit is"},
    {"'buffer':0", "'buffer':0,'byteStride':8", "do not fit"},
    {"'buffer':0", "'buffer':0,'byteStride':1e14", "do not fit"},
    {"'buffer':0", "'buffer':0,'byteOffset':4", "from byte 4 of buffer 0, which has 36"},
    {"'buffer':0", "'buffer':1", "buffers[1]"},
    {"36}]}", "40}]}", "truncated or damaged: buffer 0 (a.bin) has 36 of its 40"},
    {"'bufferView':0,", "", "accessor 0 has no data"},
    {"'NORMAL':0", "'NORMAL':1", "accessors[1]"},
    {",'NORMAL':0", "", "has no normals"},
    {"VEC3", "VEC4", "a NORMAL is a VEC3"},
    {"5126", "5121", "signed bytes"},
    {"{'mesh':0}", "{'mesh':0,'children':[0]}", "its own ancestor"},
    {"a.bin", "b.bin", "cannot read its buffer b.bin"},
    {"a.bin", "pipe", "not a regular file"},
    {"a.bin", "https://example.invalid/a.bin", "only local files"},
    {"a.bin", "data:;base64,@@", "not base64"},
    {"'2.0'", "'3.0'", "glTF 3"},
    {"'scenes'", "'extensionsRequired':['KHR_texture_basisu','ACME_mesh_squash'],'scenes'",
     "requires the extension ACME_mesh_squash"},
    {"'scenes'", "'x':'\xE9','scenes'", "UTF-8"},
    {"36}]}", "36", "truncated"},
};

START_TEST(a_fault_is_named) {
    write_file("a.bin", three, sizeof three);
    shell_ok("mkfifo pipe");
    write_json("a.gltf", edited(PLAIN, faults[_i][0], faults[_i][1]));
    assert_unreadable("a.gltf", faults[_i][2]);
}

#ifdef HAVE_ASSIMP
START_TEST(version_1_is_read) {
    write_file("a.bin", three, sizeof three);
    write_json(
        "a.gltf",
        "{'asset':{'version':'1.0'},'scene':'s','scenes':{'s':{'nodes':['n']}},"
        "'nodes':{'n':{'meshes':['m']}},'meshes':{'m':{'primitives':[{'attributes':"
        "{'POSITION':'a','NORMAL':'a'}}]}},'accessors':{'a':{'bufferView':'v','byteOffset':0,"
        "'componentType':5126,'count':3,'type':'VEC3'}},'bufferViews':{'v':{'buffer':'b',"
        "'byteOffset':0,'byteLength':36}},'buffers':{'b':{'uri':'a.bin','byteLength':36}}}");
    assert_reads_as("a.gltf", three, 3);
    assert_refused("pack --codec oct a.gltf -o a.bin", "a buffer of the input");
}
#endif

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_buffer_is_found_wherever_it_is);
    tcase_add_loop_test(tests, quantized_normals_are_read_to_their_precision, 0, 2);
    tcase_add_test(tests, sparse_values_replace_those_of_an_interleaved_view);
#ifdef HAVE_MESHOPTIMIZER
    tcase_add_loop_test(tests, meshopt_compression_is_undone, 0, 4);
#endif
    tcase_add_test(tests, the_order_is_the_scenes_or_the_files);
    tcase_add_test(tests, normals_that_do_not_match_the_positions_need_file_order);
    tcase_add_test(tests, lines_need_no_normals);
    tcase_add_test(tests, indices_never_renumber_vertices);
    tcase_add_loop_test(tests, a_fault_is_named, 0, COUNT_OF(faults));
#ifdef HAVE_ASSIMP
    tcase_add_test(tests, version_1_is_read);
#endif
}
