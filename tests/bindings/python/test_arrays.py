"""Whatever the layout and type of an array, the result is that of its tight float32 copy."""
import array
import tracemalloc

import numpy as np
import pytest

import normpack
from normpack import ArgumentError, Codec, DTypeError, Frame, Tally
from support import degrees_between, random_vectors

OCT = Codec("oct:bits=16")
FRAME = Frame("oct:bits=22", 9)


def in_records(values, before, after):
    records = np.zeros(len(values), [("before", "u1", (before,)),
                                     ("it", values.dtype, values.shape[1:]),
                                     ("after", "u1", (after,))])
    records["it"] = values
    return records["it"]


def read_only(values):
    return np.frombuffer(values.tobytes(), values.dtype).reshape(values.shape)


LAYOUTS = {
    "read-only": read_only,
    "big-endian": lambda a: a.astype(a.dtype.newbyteorder(">")),
    "wider": lambda a: a.astype(f"{a.dtype.kind}8"),
    "wider, big-endian, backwards": lambda a: a.astype(f">{a.dtype.kind}8")[::-1],
    "backwards": lambda a: a[::-1],
    "last axis backwards": lambda a: a[..., ::-1],
    "every third": lambda a: a[::3],
    "cropped": lambda a: a[:, 1:] if a.ndim > 2 else a[1:],
    "transposed": lambda a: a.swapaxes(0, 1) if a.ndim > 2 else a,
    "Fortran": np.asfortranarray,
    "interleaved": lambda a: in_records(a, 12, 8),
    "odd stride": lambda a: in_records(a, 0, 1),
    "odd address": lambda a: in_records(a, 1, 3),
    "broadcast": lambda a: np.broadcast_to(a[:1], a.shape),
    "memoryview": memoryview,
}
# Below and above the size of a piece, with short rows and long.
SHAPES = [(1,), (37,), (40001,), (5, 7), (300, 71), (9, 2100), (2, 17000), (3, 1, 70, 90)]


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(layout):
    for shape in SHAPES:
        normals = layout(random_vectors(*shape, 3))
        tight = np.array(normals, np.float32, order="C")
        for codec in OCT, Codec("oct:bits=24"):
            codes = codec.pack(normals)
            assert codes.shape == tight.shape[:-1] and codes.dtype == codec.dtype
            assert np.array_equal(codes.ravel(), codec.pack(tight.reshape(-1, 3)))
            assert np.array_equal(normals, tight)

            codes = layout(codec.pack(random_vectors(*shape, 3)))
            tight_codes = np.array(codes, codec.dtype, order="C")
            decoded = codec.unpack(codes)
            assert decoded.shape == (*tight_codes.shape, 3) and decoded.dtype == np.float32
            assert np.array_equal(decoded.reshape(-1, 3), codec.unpack(tight_codes.ravel()))


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_a_frames_arrays_may_differ_in_layout(layout):
    for shape in SHAPES:
        both = [layout(random_vectors(*shape, 7)[..., part].copy()) for part in np.s_[:3, 3:]]
        tight = [np.array(given, np.float32, order="C") for given in both]
        for given in both, [both[0], tight[1]], [tight[0], both[1]]:
            assert np.array_equal(FRAME.pack(*given, tally=Tally()),
                                  FRAME.pack(*tight, tally=Tally()))


def test_overlapping_rows():
    windows = np.lib.stride_tricks.sliding_window_view(random_vectors(100), 3)
    assert np.array_equal(OCT.pack(windows), OCT.pack(windows.copy()))


def spare_bytes(call, *arguments):
    """The most memory that the call held, besides its result."""
    call(*arguments)
    tracemalloc.start()
    result = call(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak - result.nbytes


def test_strided_float32_is_not_copied():
    vertices = random_vectors(100_000, 12)
    image = random_vectors(40, 4096, 4)
    for normals in (vertices[:, 3:6], vertices[::3, :3], read_only(vertices)[:, 9:],
                    image[..., :3], image[::-1, 100:3000, 1:]):
        assert spare_bytes(OCT.pack, normals) < 12_000
    assert spare_bytes(FRAME.pack, vertices[:, 3:6], vertices[:, 8:]) < 12_000
    assert spare_bytes(OCT.unpack, vertices.view(np.uint16)[:, 5]) < 12_000


def test_other_input_is_converted_a_piece_at_a_time():
    normals = random_vectors(1_000_000, 3)
    for given in normals.astype(float), normals[::-1], np.asfortranarray(normals):
        assert 12_000 < spare_bytes(OCT.pack, given) < normals.nbytes / 8


@pytest.mark.parametrize("bits, size, dtype", [
    (8, 1, "u1"), (10, 2, "u2"), (16, 2, "u2"), (20, 3, "u4"), (24, 3, "u4"), (32, 4, "u4")])
def test_widths(bits, size, dtype):
    codec, normals = Codec("oct", bits=bits), random_vectors(1000, 3)
    codes = codec.pack(normals)
    assert (codec.bits, codec.code_bits, codec.code_size) == (bits, bits, size)
    assert codes.dtype == codec.dtype == dtype and int(codes.max()).bit_length() == bits
    assert degrees_between(codec.unpack(codes), normals).max() < 300 / 2 ** (bits / 2)


class Tensor:
    def __array__(self, dtype=None, copy=None):
        return np.array([1.0, -2.0, 2.0])


@pytest.mark.parametrize("normal", [
    [1, -2, 2], (1.0, -2.0, 2.0), array.array("f", [1, -2, 2]), Tensor(), np.ma.array([1., -2, 2]),
    *(np.array([1, -2, 2], dtype) for dtype in (">f8", "f2", np.longdouble))])
def test_one_normal_gives_a_code_of_no_dimensions(normal):
    code = OCT.pack(normal)
    assert code.shape == () and code == OCT.pack(np.float32([[1, -2, 2]]))[0]
    for given in code, code[()], int(code):
        assert OCT.unpack(given).shape == (3,)
        assert degrees_between(OCT.unpack(given), [1, -2, 2]) < 1


@pytest.mark.parametrize("shape", [(0,), (0, 5), (4, 0)])
def test_empty(shape):
    codes = OCT.pack(np.zeros((*shape, 3)))
    assert codes.shape == shape and codes.dtype == np.uint16
    assert OCT.unpack(codes).shape == (*shape, 3)


def test_empty_lists():
    assert OCT.pack([]).shape == FRAME.pack([], []).shape == (0,)
    assert OCT.unpack([]).shape == (0, 3)


@pytest.mark.skipif(np.lib.NumpyVersion(np.__version__) < "1.24.0", reason="casts are silent")
@pytest.mark.parametrize("scale", [2.0**-1000, 2.0**-140, 2.0**128, 2.0**1000])
def test_float64_beyond_float32_keeps_its_direction(scale):
    normals, tangents = np.hsplit(random_vectors(100, 7).astype(float), [3])
    assert np.array_equal(OCT.pack(normals * scale), OCT.pack(normals))
    assert np.array_equal(FRAME.pack(normals, tangents * scale), FRAME.pack(normals, tangents))
    assert np.array_equal(FRAME.pack(normals, tangents * [1, 1, 1, scale]),
                          FRAME.pack(normals, tangents))


@pytest.mark.parametrize("normals, error, message", [
    (np.ones((3, 5)), ArgumentError, r"shape \(\.\.\., 3\), not \(3, 5\)"),
    (np.ones(6), ArgumentError, r"not \(6,\)"),
    (1.0, ArgumentError, r"not \(\)"),
    (np.ma.array([1, 2, 3], mask=[0, 1, 0]), ArgumentError, "masked"),
    (np.ones(3, complex), DTypeError, "not complex128"),
    ([True, False, False], DTypeError, "not bool"),
    (["0", "0", "1"], DTypeError, "must be floats"),
    (None, DTypeError, "not object"),
    (np.ones(3, "f4,f4,f4"), DTypeError, "structured_to_unstructured"),
    (bytearray(3), DTypeError, "frombuffer"),
    *((integers, DTypeError, "from_pixels") for integers in (
        np.uint8([128, 128, 255]), np.array([0, 0, 1]), np.int8([0, 0, 127]), (128, 128, 255),
        [np.uint8([0, 0, 1])], [[32768, 32768, 65535]], memoryview(b"abc"))),
])
def test_what_is_not_normals(normals, error, message):
    with pytest.raises(error, match=message):
        OCT.pack(normals)


@pytest.mark.parametrize("spec, highest", [
    ("oct:bits=8", 2**8 - 1), ("oct:bits=12", 2**12 - 1), ("oct:bits=24", 2**24 - 1),
    ("oct:bits=32", 2**32 - 1), ("meshopt:bits=20", 2**32 - 1)])
def test_codes_out_of_range(spec, highest):
    codec = Codec(spec)
    assert codec.unpack([0, highest]).shape == (2, 3)
    for bad, dtype in [(highest + 1, np.min_scalar_type(highest + 1)), (highest + 1, ">i8"),
                       (2**63, "u8"), (-1, "i1"), (-2**32, "i8")]:
        with pytest.raises(ArgumentError, match=f"from 0 to {highest}, not {bad}$"):
            codec.unpack(np.array([0, bad, 1], dtype))


@pytest.mark.parametrize("codes", [[1.0], [True], "12", b"12", bytearray(b"12"), [2**70], None,
                                   np.uint8([1, 2]), memoryview(b"12")])
def test_what_is_not_codes(codes):
    with pytest.raises(DTypeError, match="^codes must be"):
        OCT.unpack(codes)


@pytest.mark.parametrize("packer, size", [
    (Codec("oct:bits=8"), 1), (OCT, 2), (Codec("oct:bits=24"), 3), (Frame(OCT, 7), 3), (FRAME, 4)])
def test_codes_to_and_from_bytes(packer, size):
    stored = bytes(range(100, 100 + 6 * size))
    codes = packer.from_bytes(stored)
    assert codes.dtype == packer.dtype and codes.tolist() == [
        int.from_bytes(stored[at:at + size], "little") for at in range(0, len(stored), size)]
    assert packer.to_bytes(codes) == packer.to_bytes(codes.reshape(2, 3).tolist()) == stored
    assert packer.to_bytes(codes[0]) == stored[:size]
    assert packer.to_bytes(packer.from_bytes(b"")) == b""
    if size > 1:
        with pytest.raises(ArgumentError, match="not whole codes"):
            packer.from_bytes(stored[1:])


def test_bad_normals_get_the_facing_axis_and_a_warning():
    normals = random_vectors(300, 100, 3).astype(float)
    normals[200, 7], normals[250, 0, 1], normals[299, 99, 2] = 0, np.nan, np.inf
    with pytest.warns(normpack.InvalidInputWarning, match=r"3 of 30000 .* at \[200, 7\]") as seen:
        codes = OCT.pack(normals)
    assert [warning.filename for warning in seen] == [__file__]
    assert OCT.unpack(codes[[200, 250, 299], [7, 0, 99]]).tolist() == [[0, 0, 1]] * 3
    with pytest.warns(normpack.DomainWarning, match=r"1 of 1 .* at \[0\]"):
        Codec("hemioct").pack([0, 0, -1])


def test_a_tally_counts_through_calls_in_place_of_warnings():
    codec, tally = Codec("hemioct"), Tally()
    codec.pack([[0, 0, 1], [0, 0, -1]], tally=tally)
    codec.pack([[0, 0, -1], [0, 0, 0], [0, 0, 0]], tally=tally)
    assert tally == Tally(count=5, invalid=2, first_invalid=3, out_of_domain=2,
                          first_out_of_domain=1)


@pytest.mark.parametrize("spec", ["oct", "oct:bits=24", "xyz:storage=snorm"])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_the_spare_code_stands_for_no_normal(spec, dtype):
    codec = normpack.Codec(spec)
    normals = np.array([[0, 0, 1], [0, 0, 0], [np.nan, 0, 1]], dtype)
    codes = codec.pack(normals, spare=True)
    assert codes.tolist() == [codec.pack(normals[0]), codec.spare_code, codec.spare_code]
    assert codec.unpack(codes, spare=True).tolist() == [[0, 0, 1], [0, 0, 0], [0, 0, 0]]
    assert np.linalg.norm(codec.unpack(codes), axis=-1) == pytest.approx(1)
    tally = normpack.Tally()
    codec.pack(normals, spare=True, tally=tally)
    assert (tally.invalid, tally.first_invalid) == (2, 1)


def test_a_codec_without_a_spare_code_says_so():
    codec = normpack.Codec("oct:storage=unorm")
    assert codec.spare_code is None
    for call, given in (codec.pack, [0, 0, 1]), (codec.unpack, [0]):
        with pytest.raises(normpack.ArgumentError, match="no spare code"):
            call(given, spare=True)
