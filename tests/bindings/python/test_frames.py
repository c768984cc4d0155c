import numpy as np
import pytest

from normpack import ArgumentError, Codec, Frame, InvalidInputWarning, Tally
from support import degrees_between, random_vectors


@pytest.mark.parametrize("spec, bits, size, normal_error, tangent_error", [
    ("hexband:bits=20", 11, 4, 0.125, 0.153), ("hexband:bits=16", 7, 3, 0.503, 1.5),
    ("oct:bits=10", 5, 2, 9, 11)])
def test_round_trip(spec, bits, size, normal_error, tangent_error):
    frame = Frame(spec, bits)
    normals, others, signs = np.split(random_vectors(50, 40, 7), [3, 6], axis=-1)
    tangents = np.concatenate([np.cross(normals, others), signs], axis=-1)
    codes = frame.pack(normals, tangents)
    assert (codes.shape, codes.dtype, frame.code_size) == ((50, 40), frame.dtype, size)
    assert np.array_equal(codes % 2**frame.codec.bits, frame.codec.pack(normals))
    new_normals, new_tangents = frame.unpack(codes)
    assert degrees_between(new_normals, normals).max() < normal_error
    assert degrees_between(new_tangents[..., :3], tangents[..., :3]).max() < tangent_error
    assert np.array_equal(new_tangents[..., 3:], np.sign(signs))


def test_bad_tangents_are_reported():
    frame, tally = Frame("oct", 7), Tally()
    given = [[0, 0, 1]] * 3, [[1, 0, 0, 1], [0, 0, 2, 1], [0, 0, 0, -1]]
    with pytest.warns(InvalidInputWarning, match=r"2 of 3 tangents .* at \[1\]"):
        frame.pack(*given)
    frame.pack(*given, tally=tally)
    assert tally == Tally(count=3, invalid_tangents=2, first_invalid_tangent=1)


@pytest.mark.parametrize("bits", [0, 1, 16, -1, 2**32 + 7, "auto"])
def test_bad_tangent_bits(bits):
    with pytest.raises(ArgumentError, match=str(bits)):
        Frame("oct:bits=16", bits)


def test_bad_arrays():
    frame = Frame(Codec("oct:bits=16"), 4)
    with pytest.raises(ArgumentError, match=r"tangents must have the shape \(\.\.\., 4\)"):
        frame.pack([0, 0, 1], [1, 0, 0])
    with pytest.raises(ArgumentError, match=r"need tangents of shape \(5, 4\), not \(4, 4\)"):
        frame.pack(np.ones((5, 3)), np.ones((4, 4)))
    assert frame.unpack(2**21 - 1)[1][3] == -1
    with pytest.raises(ArgumentError, match="codes of 21 bits"):
        frame.unpack(2**21)
