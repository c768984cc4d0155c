"""Arrays through the calls of libnormpack-texture."""
from __future__ import annotations

import math
import operator
import warnings
from ctypes import sizeof
from typing import TYPE_CHECKING, Any

import numpy as np

from ._arrays import as_array, converted
from ._errors import ArgumentError
from ._library import Handle, call, library, npk_image, npk_texture_tally
from ._pixels import as_normals, as_samples
from ._tally import DomainWarning, InvalidInputWarning

if TYPE_CHECKING:
    from ._types import Array, Bytes, Floats

_SAMPLE_TYPES = {"uint8": 1, "uint16": 2, "float32": 3}
_FLIP_Y = 1
_SIDE_MAX = 65536
_FINDINGS = [
    ("invalid", InvalidInputWarning, "are zero, NaN or infinite, and count as the facing axis"),
    ("out_of_domain", DomainWarning, "are outside the codec's domain, and were moved to its edge"),
    ("behind", DomainWarning, "face away from the codec, where blending texels goes wrong"),
]


def _check_sides(width: int, height: int) -> None:
    if not all(0 < operator.index(side) <= _SIDE_MAX for side in (width, height)):
        raise ArgumentError(f"a texture has 1 to {_SIDE_MAX} texels a side, not {width}x{height}")


def _samples_of(image: Any, channels: str | None) -> Array:
    if hasattr(image, "getbands") or as_array(image, "texels").dtype.kind != "f":
        return as_samples(image, channels)
    if channels is not None:
        raise ArgumentError("floats are normals here, and have no channels; if they are pixels, "
                            "pass them through normpack.from_pixels")
    return converted(as_normals(image), np.dtype(np.float32))


def compress(texture: Handle, given: object, mips: bool, channels: str | None,
             flip_y: bool) -> tuple[list[tuple[bytes, int, int]], float, float, float]:
    samples = _samples_of(given, channels)
    if samples.ndim != 3:
        raise ArgumentError(f"a map has the shape (height, width, channels), not {samples.shape}")
    height, width, depth = samples.shape
    _check_sides(width, height)
    image = npk_image(sizeof(npk_image), width, height, _SAMPLE_TYPES[samples.dtype.name], depth,
                      _FLIP_Y * bool(flip_y), samples.ctypes.data)
    count = library.npk_texture_levels(width, height) if mips else 1
    ends = [library.npk_texture_size(texture, width, height, i) for i in range(count + 1)]
    blocks, seen = np.empty(ends[-1], np.uint8), npk_texture_tally()
    call(library.npk_texture_compress, texture, blocks.ctypes.data, blocks.size, image, count, seen)
    for name, category, finding in _FINDINGS:
        if found := getattr(seen, name):
            warnings.warn(f"{found} of {seen.count} texels {finding}", category, stacklevel=3)
    levels = [(blocks[ends[i]:ends[i + 1]].tobytes(), max(width >> i, 1), max(height >> i, 1))
              for i in range(count)]
    return levels, seen.sum / seen.count, math.sqrt(seen.sum_of_squares / seen.count), seen.largest


def decompress(texture: Handle, given: Bytes, width: int, height: int) -> Floats:
    _check_sides(width, height)
    blocks = np.frombuffer(given, np.uint8)
    size = library.npk_texture_size(texture, width, height, 1)
    if blocks.size != size:
        raise ArgumentError(f"a level of {width}x{height} texels has {size} bytes in this format, "
                            f"not {blocks.size}")
    normals = np.empty((height, width, 3), np.float32)
    call(library.npk_texture_decompress, texture, normals.ctypes.data, blocks.ctypes.data, size,
         width, height)
    return normals
