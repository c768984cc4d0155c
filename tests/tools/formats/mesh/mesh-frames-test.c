/* Tangent frames from glTF and FBX. */
#include <tests/tools/formats/frames.h>

#ifdef HAVE_MESHOPTIMIZER
#include <meshoptimizer.h>
#endif

/* Accessor 0 is the normals of three_frames at the buffer's start, and 1 is its tangents. */
static char *gltf_of(const char *primitives, const char *accessor, const char *view, size_t size) {
    return scratch_text(
        "{'asset':{'version':'2.0'},'meshes':[{'name':'lid','primitives':[%s]}],'accessors':["
        "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':12,'componentType':5126,'count':3,'type':'VEC4'},{%s}],"
        "'bufferViews':[{'buffer':0,'byteLength':84,'byteStride':28},{'buffer':0,%s}],"
        "'buffers':[{'byteLength':%zu}]}",
        primitives, accessor, view, sizeof three_frames + size);
}

#define WITH(tangent) "{'attributes':{'POSITION':0,'NORMAL':0,'TANGENT':" #tangent "}}"
#define WITHOUT "{'attributes':{'POSITION':0,'NORMAL':0}}"

/* `more` follows three_frames in the buffer, as view 1. */
static void write_mesh(const char *primitives, const char *accessor, const char *extension,
                       const void *more, size_t size) {
    char *bytes = scratch(sizeof three_frames + size + 4, 1);
    memcpy(mempcpy(bytes, three_frames, sizeof three_frames), more, size);
    const char *view = scratch_text("'byteOffset':84,'byteLength':%zu%s", size, extension);
    write_glb("a.glb", gltf_of(primitives, accessor, view, size), bytes,
              (sizeof three_frames + size + 3) / 4 * 4);
}

#define QUANTIZED(type)                                                                            \
    "'bufferView':1,'normalized':true,'count':3,'type':'VEC4','componentType':" #type

static const int8_t as_bytes[] = {0, 127, 0, 127, 76, 0, 102, -127, 102, 76, 0, -128};

START_TEST(tangents_are_floats_bytes_or_shorts) {
    write_mesh(WITH(1), "", "", "", 0);
    ck_assert_str_eq(assert_frames("a.glb", three_frames, 3, 0.4), "");
    write_mesh(WITH(2), QUANTIZED(5120), "", as_bytes, sizeof as_bytes);
    ck_assert_str_eq(assert_frames("a.glb", three_frames, 3, 0.7), "");
    const int16_t shorts[] = {0, 32767, 0, 32767, 19660, 0, 26214, -32767, 26214, 19660, 0, -32767};
    write_mesh(WITH(2), QUANTIZED(5122), "", shorts, sizeof shorts);
    ck_assert_str_eq(assert_frames("a.glb", three_frames, 3, 0.4), "");
}

/* Accessor 2 is accessor 1, but with another last tangent. */
START_TEST(file_order_shares_codes_only_where_both_accessors_are_shared) {
    const struct {
        uint32_t place;
        float tangent[4];
    } change = {2, {-0.8f, -0.6f, 0, 1}};
    write_mesh(WITH(1) "," WITH(2) "," WITH(1),
               "'bufferView':0,'byteOffset':12,'componentType':5126,'count':3,'type':'VEC4',"
               "'sparse':{'count':1,'indices':{'bufferView':1,'componentType':5125},"
               "'values':{'bufferView':1,'byteOffset':4}}",
               "", &change, sizeof change);
    tangent_frame all[9];
    for (size_t i = 0; i < 9; i++)
        all[i] = three_frames[i % 3];
    all[5] = (tangent_frame){all[5].n, {-0.8f, -0.6f, 0}, 1};
    assert_frames("a.glb", all, 9, 0.4);
    assert_frames("a.glb --order file", all, 6, 0.4);
    ck_assert_str_eq(shell_ok("grep first near.json | tr -dc 0-9"), "030");
}

#ifdef HAVE_MESHOPTIMIZER
START_TEST(compressed_tangents_keep_their_sign) {
    float tangents[3][4];
    for (size_t i = 0; i < 3; i++)
        memcpy(tangents[i], &three_frames[i].t, sizeof tangents[i]);
    int16_t filtered[3][4];
    unsigned char packed[400];
    meshopt_encodeFilterOct(filtered, 3, 8, 16, *tangents);
    const size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, filtered, 3, 8);
    write_mesh(WITH(2), QUANTIZED(5122),
               scratch_text(",'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteOffset':84,"
                            "'byteLength':%zu,'byteStride':8,'count':3,'mode':'ATTRIBUTES',"
                            "'filter':'OCTAHEDRAL'}}",
                            size),
               packed, size);
    ck_assert_str_eq(assert_frames("a.glb", three_frames, 3, 0.4), "");
}
#endif

START_TEST(the_index_marks_a_part_without_tangents) {
    write_mesh(WITH(1) "," WITHOUT "," WITHOUT, "", "", "", 0);
    const shell_result result =
        shell("normpack pack " FRAMES " a.glb --order file -o a.bin --index a.json && "
              "normpack unpack --index a.json a.bin -o a.f32");
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.err, "no tangents in 2 of 3 parts");
    ck_assert_str_eq(shell_ok("grep -Eo '\"(first|tangents)\": [0-9a-z]+' a.json | tr -d '\"\\n'"),
                     "first: 0first: 3tangents: falsefirst: 3tangents: false");
    size_t size;
    const tangent_frame *back = (const tangent_frame *)read_file("a.f32", &size);
    ck_assert_uint_eq(size, 2 * sizeof three_frames);
    for (size_t i = 0; i < 6; i++)
        ck_assert_double_lt(degrees_between(back[i].n, three_frames[i % 3].n), 0.2);
}

START_TEST(morph_targets_are_named_where_they_change_what_is_packed) {
#define MORPHING(name)                                                                             \
    "{'attributes':{'POSITION':0,'NORMAL':0,'TANGENT':1},'targets':[{'" name "':0}]}"
    write_mesh(MORPHING("POSITION") "," MORPHING("TANGENT") "," MORPHING("NORMAL"), "", "", "", 0);
    assert_contains(assert_reads_as("a.glb --order file", three, 3), "morph targets of 1 of 3");
    assert_contains(assert_frames("a.glb --order file", three_frames, 3, 0.4), "targets of 2 of 3");
}

#define PACKED(format)                                                                             \
    "{'attributes':{'POSITION':0,'_NORMPACK_FRAME':2},'extensions':{'NORMPACK_frames':{" format    \
    "}}}"
#define CODES "'bufferView':1,'count':3,'type':'VEC4','componentType':5121"
#define OCT_22 "'codec':'oct:bits=22'"

START_TEST(our_extension_is_unpacked) {
    write_file("a.f32", three_frames, sizeof three_frames);
    shell_ok("normpack pack " FRAMES " a.f32 -o codes.bin");
    size_t size;
    const void *codes = read_file("codes.bin", &size);
    write_mesh(PACKED(OCT_22 ",'tangentBits':9,'targets':[{'NORMAL':0}]"), CODES, "", codes, size);
    assert_contains(assert_frames("a.glb", three_frames, 3, 0.8), "morph targets of 1 of 1");
    assert_reads_near("a.glb", three, 3, 0.12);

    static const char *const faults[][3] = {
        {PACKED(OCT_22), CODES, "the mesh has no tangents"},
        {PACKED(OCT_22 ",'tangentBits':10"), CODES, "NORMPACK_frames is damaged"},
        {PACKED("'codec':'theirs:bits=22'"), CODES, "theirs"},
        {PACKED("'codec':'./a.so'"), CODES, "cannot open the codec"},
        {PACKED(OCT_22), QUANTIZED(5120), "four unsigned bytes"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_mesh(faults[i][0], faults[i][1], "", codes, size);
        assert_unreadable("a.glb --tangent-bits 7", faults[i][2]);
    }
}

START_TEST(missing_or_misshapen_tangents_are_named) {
    static const char *const faults[][3] = {
        {WITHOUT, "", "the mesh has no tangents"},
        {WITH(0), "", "a TANGENT is a VEC4"},
        {WITH(2), "'count':2,'type':'VEC4','componentType':5126", "2 elements for 3 vertices"},
        {WITH(2), QUANTIZED(5122), "do not fit in view 1"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_mesh(faults[i][0], faults[i][1], "", as_bytes, sizeof as_bytes);
        assert_unreadable("a.glb --tangent-bits 7", faults[i][2]);
    }
}

#ifdef HAVE_ASSIMP
static char *fbx_layer(const char *kind, const char *values) {
    return scratch_text(
        "LayerElement%s: 0 {\nMappingInformationType: \"ByVertice\"\n"
        "ReferenceInformationType: \"Direct\"\n%ss: *9 {\na: %s\n}\n}\n"
        "Layer: 0 {\nLayerElement: {\nType: \"LayerElement%s\"\nTypedIndex: 0\n}\n}\n",
        kind, kind, values, kind);
}

/* More corners than fit in one message from assimp's process. */
START_TEST(an_fbx_has_its_signs_in_its_binormals) {
    enum { CORNERS = 3000 };
    write_text("a.fbx", FBX_BY("ByVertice"));
    assert_unreadable("a.fbx --tangent-bits 7", "the mesh has no tangents");
    write_text(
        "a.fbx",
        scratch_text(
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
            "Geometry: 1, \"Geometry::a\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,1,0,0,0,1,0\n}\n"
            "PolygonVertexIndex: *%d {\na: %s}\n%s%s%s}\n"
            "Model: 2, \"Model::a\", \"Mesh\" {\nVersion: 232\n}\n}\n"
            "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}",
            CORNERS, shell_ok("yes 0,1,-3 | head -n %d | paste -sd,", CORNERS / 3),
            fbx_layer("Normal", "0.6,0,0.8,0,-1,0,-0.48,0.64,-0.6"),
            fbx_layer("Tangent", "0,1,0,0.6,0,0.8,0.8,0.6,0"),
            fbx_layer("Binormal", "-0.8,0,0.6,0.8,0,-0.6,-0.36,0.48,0.8")));
    tangent_frame *all = scratch(CORNERS, sizeof *all);
    for (size_t i = 0; i < CORNERS; i++)
        all[i] = three_frames[i % 3];
    ck_assert_str_eq(assert_frames("a.fbx", all, CORNERS, 0.4), "");
    shell_ok("sed -i s/Binormal/Unknown/ a.fbx");
    assert_unreadable("a.fbx --tangent-bits 7", "export it with tangents and binormals");
    shell_ok("normpack pack --codec oct --strict a.fbx -o a.bin");
}
#endif

void add_tests(TCase *tests) {
    tcase_add_test(tests, tangents_are_floats_bytes_or_shorts);
    tcase_add_test(tests, file_order_shares_codes_only_where_both_accessors_are_shared);
    tcase_add_test(tests, the_index_marks_a_part_without_tangents);
    tcase_add_test(tests, morph_targets_are_named_where_they_change_what_is_packed);
    tcase_add_test(tests, our_extension_is_unpacked);
    tcase_add_test(tests, missing_or_misshapen_tangents_are_named);
#ifdef HAVE_MESHOPTIMIZER
    tcase_add_test(tests, compressed_tangents_keep_their_sign);
#endif
#ifdef HAVE_ASSIMP
    tcase_add_test(tests, an_fbx_has_its_signs_in_its_binormals);
#endif
}
