"""The caller's arrays: checked, and converted to the library's types."""
from __future__ import annotations

import mmap
from typing import TYPE_CHECKING, Any

import numpy as np

from ._errors import ArgumentError, DTypeError

if TYPE_CHECKING:
    from ._types import Array, ArrayLike

# A vector whose largest coordinate lies between these keeps its direction in float32.
_SHORTEST, _LONGEST = 2.0 ** -100, 2.0 ** 127
# No 8-bit pixel of a unit normal has all three channels below this.
_DARKEST_PIXEL = 53


def as_array(given: ArrayLike, what: str) -> Array:
    if type(given) is np.ndarray:
        return given
    if isinstance(given, (bytes, bytearray, mmap.mmap)):  # numpy would take each for a number
        reader = "from_bytes" if what == "codes" else "numpy.frombuffer and their dtype"
        raise DTypeError(f"{what} must be numbers, not bytes; read them with {reader}")
    if isinstance(given, np.ndarray) and hasattr(given, "mask") and np.any(given.mask):
        raise ArgumentError(f"some {what} are masked; fill them or leave them out")
    try:
        return np.asarray(given)
    except ValueError as error:
        raise ArgumentError(f"{what} do not make an array: {error}") from None


def _are_plain_directions(given: ArrayLike, integers: Array) -> bool:
    """Such as [0, 0, 1]: Python's own integers, and none that pixels could be."""
    return (isinstance(given, (list, tuple)) and integers.dtype == int
            and bool(integers.min() < 0 or integers.max() < _DARKEST_PIXEL))


def as_vectors(given: ArrayLike, what: str, width: int) -> Array:
    array = as_array(given, what)
    is_integer = array.dtype.kind in "iu"
    if hasattr(given, "getbands") or (is_integer and not _are_plain_directions(given, array)):
        raise DTypeError(f"{what} must be floats, and these may be pixels: normpack.from_pixels "
                         "turns a map into normals. If they are directions, make them floats")
    if array.dtype.kind != "f" and not is_integer:
        advice = ("; take one field, or join several with numpy.lib.recfunctions."
                  "structured_to_unstructured") if array.dtype.names else ""
        raise DTypeError(f"{what} must be floats, not {array.dtype}{advice}")
    if array.shape == (0,):
        return array.reshape(0, width)
    if array.shape[-1:] != (width,):
        raise ArgumentError(f"{what} must have the shape (..., {width}), not {array.shape}")
    return array


def as_codes(given: ArrayLike, bits: int) -> Array:
    array = as_array(given, "codes")
    if not array.size and not isinstance(given, np.ndarray):  # numpy takes [] for floats
        return array.astype(np.uint32)
    if array.dtype.kind not in "iu":
        raise DTypeError(f"codes must be integers of up to {bits} bits, not {array.dtype}")
    lowest = int(array.min(initial=0)) if array.dtype.kind == "i" else 0
    highest = int(array.max(initial=0)) if 8 * array.itemsize > bits else 0
    if lowest < 0 or highest >> bits:
        raise ArgumentError(f"codes of {bits} bits are from 0 to {(1 << bits) - 1}, "
                            f"not {lowest or highest}")
    if 8 * array.itemsize < bits:
        raise DTypeError(f"codes must be whole: {array.dtype} holds only a part of {bits} bits. "
                         "Read a file's bytes with from_bytes")
    return array


def _within_float32(vectors: Array) -> Array:
    """Scales by a power of two each vector that float32 would overflow or lose."""
    largest = np.abs(vectors[..., :3]).max(axis=-1, keepdims=True)
    extreme = (largest > _LONGEST) | (largest < _SHORTEST)
    # To a length of 2 or more: the guard passes a nearly unit vector without normalizing it.
    scaled: Array = np.ldexp(vectors, np.where(extreme, 2 - np.frexp(largest)[1], 0))
    w = vectors[..., 3:]  # a tangent's, of which only the sign counts
    scaled[..., 3:] = np.where(np.isfinite(w), np.sign(w), w)
    return scaled


def _copy(array: Array, dtype: np.dtype[Any]) -> Array:
    if array.flags.c_contiguous:
        return array.astype(dtype, order="C")
    # By columns, since numpy is slow over an inner loop of three.
    copy = np.empty(array.shape, dtype)
    for column in range(array.shape[-1]):
        copy[..., column] = array[..., column]
    return copy


def converted(array: Array, dtype: np.dtype[Any]) -> Array:
    """A tight, aligned copy."""
    try:
        with np.errstate(over="raise", under="raise", invalid="ignore"):
            return _copy(array, dtype)
    except FloatingPointError:
        with np.errstate(all="ignore"):
            return _copy(_within_float32(array), dtype)
