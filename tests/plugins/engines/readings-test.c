/* `godot` and `unity` against models of their source, one operation at a time. Neither engine runs
 * here. */
#include <math.h>

#include "peer.h"

static float l1_norm(normal n) { return fabsf(n.x) + fabsf(n.y) + fabsf(n.z); }
static float side(float value) { return value >= 0 ? 1 : -1; }
static float saturate(float value) { return fminf(fmaxf(value, 0), 1); }

/* Both decode alike: Vector3::octahedron_decode, and UnpackNormalOctQuadEncode. */
static normal unfold(uint32_t u_level, uint32_t v_level, float top) {
    const float u = (float)u_level / top * 2 - 1, v = (float)v_level / top * 2 - 1;
    const float z = 1 - fabsf(u) - fabsf(v), depth = saturate(-z);
    return unit_normal(u - side(u) * depth, v - side(v) * depth, z);
}

/* Vector3::octahedron_encode in core/math/vector3.cpp, and the cast that its callers apply. */
static uint32_t godot_pack(normal n, uint32_t width) {
    const float x = n.x / l1_norm(n), y = n.y / l1_norm(n), z = n.z / l1_norm(n);
    const float u = z >= 0 ? x : (1 - fabsf(y)) * side(x),
                v = z >= 0 ? y : (1 - fabsf(x)) * side(y);
    return (uint32_t)((u * 0.5f + 0.5f) * 65535) | (uint32_t)((v * 0.5f + 0.5f) * 65535) << width;
}

static normal godot_unpack(uint32_t code, uint32_t width) {
    return unfold(code & 0xFFFF, code >> width, 65535);
}

/* PackNormalOctQuadEncode and PackFloat2To888 in the core render pipeline's Packing.hlsl, with an
 * exact `rcp` and no fused multiply-add. */
static uint32_t unity_level(float coordinate, float z) {
    const float folded = coordinate + side(coordinate) * saturate(-z);
    return (uint32_t)(saturate(folded * 0.5f + 0.5f) * 4095.5f);
}

static uint32_t unity_pack(normal n, uint32_t width) {
    (void)width;
    const float rcp = 1 / l1_norm(n);
    const uint32_t u = unity_level(n.x * rcp, n.z * rcp), v = unity_level(n.y * rcp, n.z * rcp);
    const uint32_t red = u % 256, green = v % 256, blue = u / 256 + v / 256 * 16;
    return red | green << 8 | blue << 16;
}

static normal unity_unpack(uint32_t code, uint32_t width) {
    (void)width;
    const uint32_t red = code % 256, green = code / 256 % 256, blue = code / 65536;
    return unfold(red + blue % 16 * 256, green + blue / 16 * 256, 4095);
}

START_TEST(godot_matches_its_source) {
    assert_matches((peer){"godot", godot_pack, godot_unpack}, 16, MILLION, 65535, 1e-6);
}
END_TEST

START_TEST(unity_matches_its_source) {
    assert_matches((peer){"unity", unity_pack, unity_unpack}, 12, MILLION, 8191, 1e-6);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, godot_matches_its_source);
    tcase_add_test(tests, unity_matches_its_source);
}
