from ctypes import CDLL, c_uint32

import pytest

from normpack import ArgumentError, Codec, Frame
from support import compile_library, random_vectors

CODEC = Codec("hexband:bits=20")
FRAME = Frame(CODEC, 11)


@pytest.mark.parametrize("language, signature", [
    ("glsl", "vec3 my_unpack(uint"), ("HLSL", "float3 my_unpack(uint"), ("wgsl", "fn my_unpack("),
    ("msl", "<metal_stdlib>"), ("c", "void my_unpack(uint32_t")])
def test_languages(language, signature):
    text = CODEC.shader(language, prefix="my_")
    assert signature in text and "my_unpack_frame" not in text
    assert "my_unpack_frame" in FRAME.shader(language, prefix="my_")


def test_defaults_and_targets():
    assert "vec3 npk_unpack(uint" in CODEC.shader()
    assert "RGB10_A2" in CODEC.shader(target="rgb10a2") and "RGB10_A2" not in CODEC.shader()


def test_the_c_text_gives_the_same_codes(tmp_path):
    (tmp_path / "text.c").write_text(FRAME.shader("c") + """
        uint32_t normal(const float *n) { return hexband_pack(n); }
        uint32_t frame(const float *n) { return hexband_pack_frame(n, n + 3); }
    """)
    printed = CDLL(str(compile_library(tmp_path / "text.so", tmp_path / "text.c")))
    printed.normal.restype = printed.frame.restype = c_uint32
    for row in random_vectors(50, 7):
        assert printed.normal(row.ctypes) == CODEC.pack(row[:3])
        assert printed.frame(row.ctypes) == FRAME.pack(row[:3], row[3:])


@pytest.mark.parametrize("arguments, message", [
    (dict(language="cg"), "language 'cg'.* glsl, hlsl"), (dict(prefix="gl_"), "gl_"),
    (dict(target="rg8"), "target 'rg8'.* rgb10a2"), (dict(target="rgb10a2"), "30 bits")])
def test_errors(arguments, message):
    with pytest.raises(ArgumentError, match=message):
        Codec("oct:bits=32").shader(**arguments)
