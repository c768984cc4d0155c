/* Mips, against a tent filter in doubles. */
#include "maps.h"

static uint32_t halved(uint32_t side) { return side > 1 ? side / 2 : 1; }

/* The share of each of `side` texels in texel `at` of the next level. */
static double *tent(uint32_t at, uint32_t side, bool wraps) {
    const int count = (int)side;
    const double reach = (double)side / halved(side), centre = (at + 0.5) * reach;
    double *shares = scratch(side, sizeof *shares), sum = 0;
    for (int i = -count; i < 2 * count; i++) {
        const double weight = fmax(reach - fabs(i + 0.5 - centre), 0);
        shares[wraps ? (i + count) % count : i < 0 ? 0 : i < count ? i : count - 1] += weight;
        sum += weight;
    }
    for (uint32_t i = 0; i < side; i++)
        shares[i] /= sum;
    return shares;
}

/* Not normalized. */
static normal *averages_of(const normal *level, uint32_t width, uint32_t height, bool wraps) {
    normal *averages = scratch((size_t)halved(width) * halved(height), sizeof *averages);
    for (uint32_t at = 0; at < halved(width) * halved(height); at++) {
        const double *across = tent(at % halved(width), width, wraps);
        const double *down = tent(at / halved(width), height, wraps);
        double x = 0, y = 0, z = 0;
        const normal *n = level;
        for (uint32_t row = 0; row < height; row++)
            for (uint32_t column = 0; column < width; column++, n++) {
                const double share = across[column] * down[row];
                x += share * n->x, y += share * n->y, z += share * n->z;
            }
        averages[at] = (normal){(float)x, (float)y, (float)z};
    }
    return averages;
}

static const uint32_t sizes[][2] = {{32, 16}, {37, 21}, {1, 7}, {70, 1}, {3, 2}};

START_TEST(each_level_averages_unit_vectors_at_full_precision) {
    uint32_t width = sizes[_i / 2][0], height = sizes[_i / 2][1];
    const bool wraps = _i % 2;
    const npk_texture *texture =
        texture_of(NULL, OPTIONS(.format = NPK_FORMAT_RG16, .flags = wraps ? NPK_TEXTURE_WRAP : 0));
    const normal *level = wavy_normals(width, height, 2);
    normal *uneven = scratch((size_t)width * height, sizeof *uneven);
    for (uint32_t i = 0; i < width * height; i++) {
        const float length = (float)(1 + i % 5);
        uneven[i] = (normal){level[i].x * length, level[i].y * length, level[i].z * length};
    }
    const compressed chain = compress(texture, image_of_normals(uneven, width, height),
                                      npk_texture_levels(width, height));
    const uint8_t *blocks = chain.bytes;
    while (width * height > 1) {
        blocks += (size_t)4 * width * height;
        level = averages_of(level, width, height, wraps);
        width = halved(width), height = halved(height);
        ck_assert_double_lt(largest_angle(decompress(texture, blocks, width, height), level,
                                          (size_t)width * height),
                            0.005);
    }
    ck_assert_ptr_eq(blocks + 4, chain.bytes + chain.size);
}
END_TEST

START_TEST(a_row_reads_only_the_rows_near_it) {
    enum { WIDTH = 21, HEIGHT = 15, NEXT_WIDTH = WIDTH / 2, NEXT_HEIGHT = HEIGHT / 2 };
    const npk_texture *texture =
        texture_of(NULL, OPTIONS(.format = NPK_FORMAT_BC5, .flags = NPK_TEXTURE_WRAP));
    const normal *normals = wavy_normals(WIDTH, HEIGHT, 2);
    npk_image level = image_of_normals(normals, WIDTH, HEIGHT);
    float whole[NEXT_HEIGHT][3 * NEXT_WIDTH], row[3 * NEXT_WIDTH];
    assert_ok(npk_texture_mip_rows(texture, (float *)whole, &level, 0, NEXT_HEIGHT, &error));
    for (uint32_t y = 0; y < NEXT_HEIGHT; y++) {
        const void *rows[HEIGHT] = {0};
        for (size_t near = 2 * y + HEIGHT - 1; near <= 2 * y + HEIGHT + 3; near++)
            rows[near % HEIGHT] = normals + near % HEIGHT * WIDTH;
        level.samples = NULL, level.rows = rows;
        assert_ok(npk_texture_mip_rows(texture, row, &level, y, 1, &error));
        ck_assert_mem_eq(row, whole[y], sizeof row);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_level_averages_unit_vectors_at_full_precision, 0,
                        2 * COUNT_OF(sizes));
    tcase_add_test(tests, a_row_reads_only_the_rows_near_it);
}
