"""Pixels are never taken for normals, and from_pixels reads them right or refuses."""
import numpy as np
import pytest
from PIL import Image

from normpack import ArgumentError, Codec, DTypeError, Error, Frame, from_pixels
from support import bumpy_map, degrees_between

NORMALS = bumpy_map(30, 40)
COLOURS = NORMALS / 2 + 0.5
BYTES = np.uint8(np.rint(COLOURS * 255))


def with_blue(blue):
    return np.dstack([COLOURS[..., :2], np.broadcast_to(blue, (30, 40))])


@pytest.mark.parametrize("pixels, error", [
    (BYTES, 0.4), (BYTES.tolist(), 0.4), (Image.fromarray(BYTES), 0.4), (BYTES[..., :2], 0.5),
    (Image.fromarray(BYTES).convert("RGBA"), 0.4), (COLOURS, 1e-4),
    (np.rint(COLOURS * 65535).astype(">u2"), 0.002)])
def test_pixels_become_normals_only_on_request(pixels, error):
    normals = from_pixels(pixels)
    assert normals.dtype == np.float32 and np.allclose(np.linalg.norm(normals, axis=-1), 1)
    assert degrees_between(normals, NORMALS).max() < error
    assert np.array_equal(from_pixels(pixels, flip_y=True), normals * [1, -1, 1])
    with pytest.raises(Error, match="from_pixels"):
        Codec("oct").pack(pixels)
    with pytest.raises(Error, match="from_pixels"):
        Frame("oct", 7).pack(pixels, np.ones((30, 40, 4)))


def test_floats_without_a_sign_are_colours_only_if_they_fit():
    with pytest.raises(ArgumentError, match="colours"):
        Codec("oct").pack(BYTES.astype(float))
    for directions in abs(NORMALS), abs(NORMALS) * 200, np.random.default_rng(1).random((999, 3)):
        assert degrees_between(Codec("oct").unpack(Codec("oct").pack(directions)),
                               directions).max() < 1


def test_one_pixel_and_a_palette():
    flat = Image.new("P", (2, 2))
    flat.putpalette([128, 128, 255])
    for pixels in (128, 128, 255), flat:
        assert degrees_between(from_pixels(pixels), [0, 0, 1]).max() < 0.32


@pytest.mark.parametrize("pixels, channels", [
    (with_blue(1), "rg"), (with_blue(0), "rg"), (with_blue(0.4), "rg"),
    (with_blue(NORMALS[..., 2]), "rg"), (COLOURS[..., ::-1], "bgr"),
    (np.dstack([np.ones((30, 40)), with_blue(1)[..., 1:], COLOURS[..., 0]]), "ag")])
def test_a_doubtful_map_is_refused_with_the_way_to_read_it(pixels, channels):
    with pytest.raises(ArgumentError, match=f"'{channels}'"):
        from_pixels(pixels)
    assert degrees_between(from_pixels(pixels, channels=channels), NORMALS).max() < 1e-3
    assert from_pixels(pixels, channels="rgb").shape == NORMALS.shape


@pytest.mark.parametrize("pixels, error, message", [
    (NORMALS, ArgumentError, "from 0 to 1, but"), (np.int32(COLOURS * 65535), ArgumentError, "16"),
    (COLOURS ** (1 / 2.2), ArgumentError, "sRGB"), (BYTES[..., 0], ArgumentError, "shape"),
    (Image.new("L", (3, 3)), ArgumentError, "is L"), (BYTES > 0, DTypeError, "bool")])
def test_what_is_not_a_map(pixels, error, message):
    with pytest.raises(error, match=message):
        from_pixels(pixels)
