"""A normal map's pixels: telling them from normals, and turning them into normals."""
from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from ._arrays import as_array, as_vectors
from ._errors import ArgumentError, DTypeError

if TYPE_CHECKING:
    from ._types import Array, ArrayLike, Floats

# Where x, y and z are in a pixel.
_CHANNELS = {"rgb": [0, 1, 2], "bgr": [2, 1, 0], "rg": [0, 1], "ag": [3, 1], "ra": [0, 3]}
_SAMPLE = 64
# A larger map is judged by about so many of its pixels.
_JUDGED = 1 << 16


def _lengths(vectors: Array) -> Array:
    lengths: Array = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return lengths


def _hold_colours(floats: Array) -> bool:
    """Whether they are of unit length as a map's colours, from 0 to 1, 255 or 65535."""
    count, first = floats.size // 3, floats.flat[:3].tolist()
    if count < _SAMPLE or min(first) < 0 or abs(math.hypot(*first) - 1) < 0.01:
        return False
    sample = floats[np.unravel_index(np.arange(_SAMPLE) * count // _SAMPLE, floats.shape[:-1])]
    return any(np.mean(abs(_lengths(sample.astype(float) * (2 / top) - 1) - 1) < 0.15) > 0.75
               for top in (1, 255, 65535) if 0 <= sample.min() and sample.max() <= top)


def as_normals(given: ArrayLike) -> Array:
    normals = as_vectors(given, "normals", 3)
    if _hold_colours(normals):
        raise ArgumentError("these are a normal map's colours, which normpack.from_pixels turns "
                            "into normals; if they are directions, normalize them")
    return normals


def _top_of(pixels: Array) -> int:
    """The value that stands for 1."""
    if pixels.dtype.kind not in "fiu":
        raise DTypeError(f"pixels must be integers or floats, not {pixels.dtype}")
    top = 1 if pixels.dtype.kind == "f" else 65535 if pixels.dtype.str[1:] == "u2" else 255
    if pixels.size and not -0.01 <= pixels.min() <= pixels.max() <= top + 0.01:
        raise ArgumentError(f"pixels of {pixels.dtype} are from 0 to {top}, but these are from "
                            f"{pixels.min()} to {pixels.max()}; 16-bit ones must be uint16")
    return top


def _centred(pixels: Array, top: int) -> Floats:
    """From -1 to 1."""
    centred: Floats = pixels.astype(np.float32) / np.float32(top / 2) - np.float32(1)
    return centred


def _doubt(vectors: Floats) -> str | None:
    """Why red, green and blue are evidently not x, y and z. Resizing only shortens a normal."""
    x, y, z = vectors.reshape(-1, 3).T
    lengths = _lengths(vectors)
    true_z2 = 1 - x * x - y * y
    misfits = abs(z * abs(z) - true_z2) > 0.06
    z_is_unsigned = misfits & (abs(((z + 1) / 2) ** 2 - true_z2) < 0.02)
    if (np.mean(lengths > 1.1) > 0.1 or np.mean(lengths < 0.7) > 0.25
            or z_is_unsigned.sum() > max(0.9 * misfits.sum(), x.size / 1000)):
        return ("these pixels are not unit vectors. If blue is not z, channels='rg' rebuilds it, "
                "and 'ag' reads a DXT5nm map; if they are sRGB, make them linear")
    if x.size >= _SAMPLE and np.mean(x > 0) > 0.99 and x.mean() > 0.5 > z.mean():
        return "z seems to come first, as from OpenCV, which channels='bgr' reads"
    return None


def _coordinates(given: Any, channels: str | None) -> tuple[Array, int]:
    """The channels of x, y and perhaps z, in that order, and the value that stands for 1."""
    if channels is not None and channels not in _CHANNELS:
        raise ArgumentError(f"unknown channels {channels!r}; choose from {', '.join(_CHANNELS)}")
    if hasattr(given, "getbands"):
        if given.mode not in ("RGB", "RGBA", "P") and (given.mode, channels) != ("LA", "ra"):
            raise ArgumentError(f"a normal map is RGB, RGBA or, with channels='ra', LA; "
                                f"this image is {given.mode}")
        given = given.convert("RGBA")
    pixels = as_array(given, "pixels")
    order = _CHANNELS[channels or ("rg" if pixels.shape[-1:] == (2,) else "rgb")]
    if not pixels.ndim or not max(order) < pixels.shape[-1] <= 4:
        raise ArgumentError(f"pixels must have the shape (..., {max(order) + 1} to 4), "
                            f"not {pixels.shape}")
    pixels = pixels[..., :3] if order == [0, 1, 2] else pixels[..., order]
    top = _top_of(pixels)
    count = pixels.size // 3
    if channels is None and len(order) == 3 and count:
        # The step is odd, so that it does not keep to a few columns.
        places = np.arange(0, count, count // _JUDGED | 1)
        sample = pixels[None][np.unravel_index(places, (1, *pixels.shape[:-1]))]
        if doubt := _doubt(_centred(sample, top)):
            raise ArgumentError(f"{doubt}; channels='rgb' takes them as they are")
    return pixels, top


def as_samples(given: Any, channels: str | None) -> Array:
    """Integer pixels as tight uint8 or uint16."""
    pixels, top = _coordinates(given, channels)
    return np.require(pixels, np.uint8 if top == 255 else np.uint16, ["C", "A"])


def to_normals(given: Any, channels: str | None, flip_y: bool) -> Floats:
    vectors = _centred(*_coordinates(given, channels))
    if vectors.shape[-1] == 2:
        z = np.sqrt(np.maximum(1 - _lengths(vectors) ** 2, 0), dtype=np.float32)
        vectors = np.concatenate([vectors, z[..., None]], axis=-1)
    if flip_y:
        vectors[..., 1] *= -1
    # A zero vector stays zero, for `pack` to report.
    return np.ascontiguousarray(vectors / np.maximum(_lengths(vectors), 1e-30)[..., None], "f4")
