#include <tests/tools/formats/expect.h>

#include <math.h>
#include <stdlib.h>

static const normal two[] = {{0.6f, 0, 0.8f}, {-0.48f, 0.64f, -0.6f}};

static const char *const same_two[] = {
    "0.6 0 0.8\n-0.48 0.64 -0.6\n",
    "0.6\t0\t0.8\r\n-0.48\t0.64\t-0.6\r\n",
    "0.6,0,0.8\r-0.48,0.64,-0.6",
    "\uFEFF0.6, 0, 0.8,\n\n  \n,,\n-0.48 , 0.64 , -0.6,\n\x1A",
    "0.6;0;0.8\n-0.48; 0.64; -0.6;\n",
    "0,6;0;0,8\n-0,48;0,64;-0,6\n",
    "  0,6   0 \t0,8\n-0,48\t0,64\t-0,6\n",
    "\"0,6\",\"0\",\"0,8\"\n\"-0,48\",\"0,64\",\"-0,6\"\n",
    "+6e-1 0. .8\n\u22120.48\u00A00.64 -6.0E-01\n",
    "# made by a script\n0.6 0 0.8 # first\n// second\n-0.48 0.64 -0.6\n",
    "```\n[[0.6, 0, 0.8],\n (-0.48, 0.64, -0.6)]\n```\n",
    "X,Y,Z\n0.6,0,0.8\nX,Y,Z\n-0.48,0.64,-0.6\n",
    "z y x\n0.8 0 0.6\n-0.6 0.64 -0.48\n",
    ",x,y,z\n0,0.6,0,0.8\n1,-0.48,0.64,-0.6\n",
    "# x y z nx ny nz\n1 2 3 0.6 0 0.8\n4 5 6 -0.48 0.64 -0.6\n",
    "part;Normal X;Normal Y;Normal Z;note\n\"a; b\";0,6;0;0,8;\nmean line;-0,48;0,64;-0,6;ok\n",
    "//X,Y,Z,Nx,Ny,Nz\n2\n1,2,3,0.6,0,0.8\n4,5,6,-0.48,0.64,-0.6\n",
    "1\n0.6 0 0.8\n1\n-0.48 0.64 -0.6\n",
    ("\"Points:0\",\"Points:1\",\"Points:2\",\"Normals:0\",\"Normals:1\",\"Normals:2\"\n"
     "1,2,3,0.6,0,0.8\n4,5,6,-0.48,0.64,-0.6\n"),
    ",0,1,2\n0,0.6,0,0.8\n1,-0.48,0.64,-0.6\n",
    "# the axes are x y z\n0.6 0 0.8\n-0.48 0.64 -0.6\n",
    "#TODO\n#X,Y,Z\n0.6,0,0.8\n#####\n#NA and the like\n-0.48,0.64,-0.6\n",
    "Unit normals x y z\n0.6 0 0.8\n-0.48 0.64 -0.6\n",
};

START_TEST(each_way_of_saving_gives_the_same_normals) {
    write_text("Normals.CSV", same_two[_i]);
    ck_assert_str_eq(assert_reads_as("Normals.CSV", two, 2), "");
}

START_TEST(a_title_is_skipped_aloud) {
    write_text("a.txt", "Scan of 3 May\n\nx y z\n0.6 0 0.8\n-0.48 0.64 -0.6\n");
    assert_contains(assert_reads_as("- <a.txt", two, 2),
                    "standard input: line 1: skipping \"Scan of 3 May\"");
}

START_TEST(column_numbers_are_a_header_only_before_unit_normals) {
    write_text("a.csv", "0;1;2\n0,6;0;0,8\n-0,48;0,64;-0,6\n");
    ck_assert_str_eq(assert_reads_as("a.csv", two, 2), "");
    write_text("a.csv", "0,1,2\n3,4,5\n");
    assert_unreadable("a.csv", "may be a header");
    assert_reads_as("a.csv --columns 1,2,3", (normal[]){{0, 1, 2}, {3, 4, 5}}, 2);
}

START_TEST(point_clouds_are_text) {
    const char *name = (const char *[]){"a.xyz", "a.PTS", "a.asc"}[_i];
    write_text(name, same_two[0]);
    ck_assert_str_eq(assert_reads_as(name, two, 2), "");
    write_text(name, "2\n1 2 3 90 0.6 0 0.8\n4 5 6 91 -0.48 0.64 -0.6\n");
    ck_assert_str_eq(assert_reads_as(name, two, 2), "");
}

static const char *const doubtful_clouds[][2] = {
    {"1 2 3 255 0 0\n", "no three hold unit vectors"},
    {"1 2 3 1 0 0\n4 5 6 0 1 0\n", "--columns 4,5,6 reads unit vectors, which may be colours"},
    {"1 2 3 0.58 0.58 0.58\n4 5 6 0.2 0.3 0.1\n", "--columns"},
    {"1 2 3 0.6 0 0.8 1 0 0\n4 5 6 -0.48 0.64 -0.6 0 0 1\n", "--columns 4,5,6 reads unit vectors;"},
    {"1 2 3\n4 5 6\n", "as positions"},
    {"//X Y Z Intensity\n1 2 3 200\n", "as positions"},
};

START_TEST(colours_and_positions_do_not_pass_for_normals) {
    write_text("a.xyz", doubtful_clouds[_i][0]);
    assert_unreadable("a.xyz", doubtful_clouds[_i][1]);
}

START_TEST(stated_columns_win) {
    static const char *const flags[] = {"4,5,6", "'x y z nx ny nz r g b'", "d,E,f"};
    write_text("a.txt", scratch_text("%s1 2 3 0.6 0 0.8 1 0 0\n4 5 6 -0.48 0.64 -0.6 0 0 1\n",
                                     _i == 2 ? "a b c d e f g h i\n" : ""));
    ck_assert_str_eq(assert_reads_as(scratch_text("a.txt --columns %s", flags[_i]), two, 2), "");
    assert_unreadable("a.txt --columns 4,5", "--columns takes 3");
    assert_unreadable("a.txt --columns p,q,r", "names the columns p,q,r");
    assert_unreadable("a.txt --columns 8,9,10", "has 9 values, not 10");
}

START_TEST(hundreds_of_columns_are_read) {
    shell_ok("{ seq -f 'f%%g' -s, 280 | sed 's/$/,nx,ny,nz/'; for n in 0.6,0,0.8 -0.48,0.64,-0.6; "
             "do seq -s, 280 | sed \"s/$/,$n/\"; done; } >a.csv; seq -s, 5000 >b.csv");
    ck_assert_str_eq(assert_reads_as("a.csv", two, 2), "");
    assert_unreadable("b.csv", "more columns than the limit");
}

START_TEST(the_nan_of_an_old_microsoft_runtime_is_one_invalid_normal) {
    write_text("a.txt", "-1.#IND00 -1.#IND -1.#QNAN\n1 0 0\n0 1.#INF 0\n");
    assert_contains(assert_reads_as("a.txt", (normal[]){{0, 0, 1}, {1, 0, 0}, {0, 0, 1}}, 3),
                    "2 of 3 normals are invalid");
}

static const char *const refused[][2] = {
    {"O.6 0 0.8\n0 0 1\n", "line 1: x is \"O.6\""},
    {"0 0 1\r\n\r\n0 1\r\n", "line 3: \"0 1\" has 2 values, not 3"},
    {"0 0 1\nthe end\n", "line 2"},
    {"0,0,1\n0,,1\n", "line 2: y is \"\""},
    {"#N/A,#N/A,#N/A\n0,0,1\n", "line 1: x is \"#N/A\""},
    {"0;0;1\n#NV;#NV;#NV\n0;1;0\n", "line 2: x is \"#NV\""},
    {"0\t0\t1\n#\u0417\u041D\u0410\u0427!\t0\t1\n", "line 2: x is"},
    {"0,0,1\n#####,0,1\n", "line 2: x is"},
    {"NA NA NA\n0 0 1\n", "line 1: x is \"NA\""},
    {"0,0,1\n#DIV/0!,0,1\n", "line 2: x is \"#DIV/0!\""},
    {"0,6,0,0,0,8\n", "with decimal commas, separate by semicolons"},
    {"1 2 3 0 0 1\n", "nx, ny and nz"},
    {"x y z u v w\n1 2 3 0 0 1\n", "line 2"},
    {"1,000;0.5;0\n", "both decimal points and commas"},
    {"(0.6),0,(0.8)\n", "line 1"},
    {"id,x,y,z\n0,0,1\n", "has 3 values, not 4"},
    {"id,x,y,z\n1,0,0,1\nTotal,0,0,1\n", "line 3: \"Total,0,0,1\" looks like a total"},
    {"id,x,y,z\n\"a\nb\",0,0,1\n", "line 2: a quote is not closed"},
    {"0 0 1\n0 0 \x1B[2J\n", "\\x1B[2J"},
    {"id,x,y,z\n1,0,0,1\n#2,0,1,0\n", "line 3: \"#2,0,1,0\" may be a row or a comment"},
    {";;;;;0\n0 0 1\n", "line 1"},
    {"0.60.00.8\n0 0 1\n", "line 1"},
    {"3\n0 0 1\n0 1 0\n", "line 1: as a count of rows, its one number promises 3"},
    {"x y z\n", "no normals"},
    {"", "no normals"},
};

START_TEST(a_doubtful_row_is_an_error_with_its_line) {
    write_text("a.txt", refused[_i][0]);
    assert_unreadable("a.txt", refused[_i][1]);
}

START_TEST(what_is_not_text_is_named) {
    write_file("wide.txt", u"\uFEFF0 0 1\n", 14);
    assert_unreadable("wide.txt", "UTF-16");
    write_file("long.txt", memset(scratch(70000, 1), '1', 70000), 70000);
    assert_unreadable("long.txt", "line 1: longer than 65536 bytes");
}

START_TEST(printed_normals_and_codes_read_back_exactly) {
    const size_t count = 4096 + (size_t)_i; /* around the end of a run */
    normal *normals = some_normals(count, WHOLE_SPHERE);
    write_text("codes.txt", codes_as_text(FINE_CODEC, normals, count));
    round_trip(open_spec(FINE_CODEC), normals, normals, count, NULL);
    shell_ok("for name in a.f32 a.csv; do normpack unpack --codec " FINE_CODEC
             " codes.txt -o $name || exit; done");
    assert_holds("a.f32", normals, count * sizeof(normal));
    assert_reads_as("a.csv", normals, count);
}

START_TEST(codes_are_decimal_or_hexadecimal) {
    write_text("a.txt", "# flat\n0\r\n\n0X007F\n0127\n");
    ck_assert_str_eq(shell_ok("normpack unpack --codec oct - -o - <a.txt"),
                     "0 0 1\n1 0 0\n1 0 0\n");
    static const char *const bad[] = {"65536", "-1", "1.5", "0x", "1,2", "0 0 1"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        write_text("a.txt", scratch_text("0\n%s\n", bad[i]));
        assert_refused("unpack --codec oct a.txt -o a.f32",
                       scratch_text("line 2: \"%s\" is not one code from 0 to 65535", bad[i]));
    }
}

/* The reader takes in 128 KiB at a time. Each length of the comment moves the rows against that. */
START_TEST(lines_are_counted_across_a_long_file) {
    shell_ok("{ printf '#%%%ds\\r\\n' ''; yes '0 0 1\r' | head -n 40000; "
             "printf '0 \u22121 0\\r\\nend'; } >a.txt",
             _i);
    assert_unreadable("a.txt", "line 40003: \"end\"");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_way_of_saving_gives_the_same_normals, 0, COUNT_OF(same_two));
    tcase_add_test(tests, a_title_is_skipped_aloud);
    tcase_add_loop_test(tests, a_doubtful_row_is_an_error_with_its_line, 0, COUNT_OF(refused));
    tcase_add_test(tests, column_numbers_are_a_header_only_before_unit_normals);
    tcase_add_loop_test(tests, point_clouds_are_text, 0, 3);
    tcase_add_loop_test(tests, colours_and_positions_do_not_pass_for_normals, 0,
                        COUNT_OF(doubtful_clouds));
    tcase_add_loop_test(tests, stated_columns_win, 0, 3);
    tcase_add_test(tests, hundreds_of_columns_are_read);
    tcase_add_test(tests, the_nan_of_an_old_microsoft_runtime_is_one_invalid_normal);
    tcase_add_test(tests, what_is_not_text_is_named);
    tcase_add_loop_test(tests, printed_normals_and_codes_read_back_exactly, 0, 2);
    tcase_add_test(tests, codes_are_decimal_or_hexadecimal);
    tcase_add_loop_test(tests, lines_are_counted_across_a_long_file, 1, 8);
}
