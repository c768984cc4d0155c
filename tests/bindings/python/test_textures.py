"""Normal maps as textures."""
import os
import pickle

import numpy as np
import pytest
from PIL import Image

import normpack
from normpack import ArgumentError, Texture
from support import bumpy_map, degrees_between

NORMALS = bumpy_map(21, 38)
PIXELS = np.uint8(np.rint(NORMALS * 127.5 + 127.5))


@pytest.mark.parametrize("arguments, largest", [
    (dict(), 4), (dict(format="eac", signed=True, effort="fast"), 5), (dict(rdo=1.2), 6),
    (dict(format="rg8", wrap=True), 0.5), (dict(format="rg16", codec="hemioct"), 0.01)])
def test_a_map_comes_back_with_the_error_that_is_reported(arguments, largest):
    texture = Texture(**arguments)
    result = pickle.loads(pickle.dumps(texture)).compress(NORMALS)
    assert [level[1:] for level in result.levels] == [
        (38, 21), (19, 10), (9, 5), (4, 2), (2, 1), (1, 1)]
    angles = degrees_between(texture.decompress(*result.levels[0]), NORMALS)
    assert [result.mean_deg, result.rms_deg, result.max_deg] == pytest.approx(
        [angles.mean(), np.sqrt(np.mean(angles ** 2)), angles.max()], abs=1e-4)
    assert result.max_deg < largest
    assert degrees_between(texture.decompress(*result.levels[-1]), NORMALS.mean((0, 1))).max() < 5


def test_each_option_changes_the_blocks():
    choices = [{}, dict(signed=True), dict(effort="fast"), dict(effort="best"), dict(rdo=2),
               dict(wrap=True), dict(codec=normpack.Codec("hemioct"))]
    assert len({tuple(Texture(**c).compress(PIXELS).levels) for c in choices}) == len(choices)


def test_pixels_in_any_form_give_the_same_blocks():
    texture = Texture(effort="fast")
    expected = texture.compress(PIXELS)
    assert expected.max_deg < 5
    assert texture.compress(Image.fromarray(PIXELS)) == expected
    assert texture.compress(PIXELS.tolist()) == expected
    assert texture.compress(np.asfortranarray(PIXELS)) == expected
    assert texture.compress(PIXELS[..., ::-1], channels="bgr") == expected
    assert texture.compress(PIXELS ^ np.uint8([0, 255, 0]), flip_y=True) == expected
    assert texture.compress(PIXELS, mips=False).levels == expected.levels[:1]
    words = np.rint(NORMALS * 32767.5 + 32767.5).astype(">u2")
    level = Texture("rg16").compress(words[..., [2, 1, 2, 0]], channels="ag").levels[0]
    assert degrees_between(Texture("rg16").decompress(*level), NORMALS).max() < 0.01


@pytest.mark.parametrize("image, words", [
    (PIXELS / 255, "from_pixels"), (PIXELS[..., ::-1], "bgr"), (PIXELS[0], "height, width"),
    (PIXELS[:0], "1 to 65536"), (np.int32(PIXELS) * 257, "uint16"), (-NORMALS, "object-space")])
def test_a_doubtful_map_is_refused(image, words):
    with pytest.raises(ArgumentError, match=words):
        Texture().compress(image)


@pytest.mark.parametrize("texel, category", [
    (np.nan, normpack.InvalidInputWarning), (-1, normpack.DomainWarning)])
def test_a_few_bad_texels_are_counted(texel, category):
    normals = NORMALS.copy()
    normals[3, 4:6] = texel
    with pytest.warns(category, match="2 of 798") as caught:
        Texture().compress(normals)
    assert caught[0].filename == __file__


@pytest.mark.parametrize("call, words", [
    (lambda: Texture("bc7"), "choose from bc5"), (lambda: Texture(rdo=0.5), "1 to 100"),
    (lambda: Texture(codec="hexband"), "cannot be filtered"),
    (lambda: Texture("astc", block=(4, 2 ** 32 + 4)), "such as"),
    (lambda: Texture().decompress(bytes(32), 4, 4), "16 bytes"),
    (lambda: Texture().decompress(bytes(16), 2 ** 32 + 4, 4), "1 to 65536")])
def test_bad_arguments_are_refused(call, words):
    with pytest.raises(normpack.Error, match=words):
        call()


def test_astc_is_there_if_the_build_asked_for_it():
    if "NORMPACK_ASTC=ON" in os.environ.get("CMAKE_ARGS", ""):
        result = Texture("astc", block=(6, 5)).compress(NORMALS)
        assert len(result.levels[0].blocks) == 7 * 5 * 16 and result.rms_deg < 4
    else:
        with pytest.raises(normpack.Error, match="NORMPACK_ASTC=ON"):
            Texture("astc")
