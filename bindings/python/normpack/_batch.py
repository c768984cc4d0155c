"""Arrays of any layout through the batch calls, which take one forward stride for each buffer."""
from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from ctypes import byref, c_char
from typing import TYPE_CHECKING, Any

import numpy as np

from ._arrays import as_codes, as_vectors, converted
from ._errors import ArgumentError
from ._library import Handle, library, npk_tally
from ._pixels import as_normals
from ._tally import Tally, report

if TYPE_CHECKING:
    from ._types import Array, ArrayLike, Bytes, Codes, CodeType, Floats

_FLOAT32 = np.dtype(np.float32)
_CODE_TYPES: dict[int, CodeType] = {1: np.dtype("u1"), 2: np.dtype("u2"), 3: np.dtype("u4"),
                                    4: np.dtype("u4")}
_view: Callable[[Any], c_char] = c_char.from_buffer
# What cannot be read in place is converted this many elements at a time, which stay in the cache.
_PIECE = 16384
# From this length on, a call for each row costs less than copying the rows.
_LONG_ROW = 2048


def _stride(array: Array, dtype: np.dtype[Any]) -> int | None:
    """The bytes from each element (the last axis) to the next, if the library can read them so."""
    if array.dtype != dtype or not array.flags.aligned:
        return None
    width = array.shape[-1]
    size: int = width * array.itemsize
    if array.flags.c_contiguous:
        return size
    if width > 1 and array.strides[-1] != array.itemsize:
        return None
    axes = [(length, step) for length, step in zip(array.shape[:-1], array.strides) if length > 1]
    if any(outer != length * step for (_, outer), (length, step) in zip(axes, axes[1:])):
        return None
    stride: int = axes[-1][1]
    return stride if stride >= size else None


def _readable(arrays: Sequence[Array], dtype: np.dtype[Any]) -> bool:
    return all(_stride(array, dtype) for array in arrays)


def _pieces(arrays: Sequence[Array], dtype: np.dtype[Any]) -> Iterator[Sequence[Array]]:
    """Cuts arrays of as many elements, in C order, into pieces that are readable or small."""
    shape = arrays[0].shape[:-1]
    if math.prod(shape) <= _PIECE or _readable(arrays, dtype):
        yield arrays
        return
    row = math.prod(shape[1:])
    if row > _PIECE or (row >= _LONG_ROW and _readable([array[0] for array in arrays], dtype)):
        for rows in zip(*arrays):
            yield from _pieces(rows, dtype)
    else:
        step = _PIECE // row
        for start in range(0, shape[0], step):
            yield [array[start:start + step] for array in arrays]


def _run(call: Callable[..., int], handle: Handle, outputs: Sequence[Array],
         inputs: Sequence[Array], dtype: np.dtype[Any], *tally: npk_tally) -> None:
    """The outputs are tight. In every array, the last axis is one element."""
    if not inputs[0].size:
        return
    done = 0
    for piece in _pieces(inputs, dtype):
        piece = [array if _stride(array, dtype) else converted(array, dtype) for array in piece]
        buffers: list[int | None] = []
        for array in outputs:
            size = array.shape[-1] * array.itemsize
            buffers += array.ctypes.data + done * size, size
        for array in piece:
            buffers += array.ctypes.data, _stride(array, dtype)
        count = math.prod(piece[0].shape[:-1])
        if call(handle, *buffers, count, *tally):  # the buffers are sound, so the handle is NULL
            raise ArgumentError("the garbage collector has closed this codec")
        done += count


def code_dtype(code_size: int) -> CodeType:
    return _CODE_TYPES[code_size]


def _new_codes(shape: tuple[int, ...], code_size: int) -> Codes:
    # The library leaves the fourth byte of a code of three alone.
    codes: Codes = (np.zeros if code_size == 3 else np.empty)(shape, _CODE_TYPES[code_size])
    return codes


def codes_to_bytes(given: ArrayLike, code_size: int, code_bits: int) -> bytes:
    words = np.ascontiguousarray(as_codes(given, code_bits), "<u4")
    return words.reshape(-1, 1).view(np.uint8)[:, :code_size].tobytes()


def codes_from_bytes(data: Bytes, code_size: int) -> Codes:
    stored = np.frombuffer(data, np.uint8)
    if stored.size % code_size:
        raise ArgumentError(f"{stored.size} bytes are not whole codes of {code_size} bytes each; "
                            "they are cut short, or of another codec")
    codes = _new_codes((stored.size // code_size,), code_size)
    codes[:, None].view(np.uint8)[:, :code_size] = stored.reshape(-1, code_size)
    return codes


def _packed_at_once(handle: Handle, codes: Codes, normals: Array, seen: npk_tally) -> bool:
    """A short way for the commonest input. A large batch drives the interpreter out of the cache,
    and the general way would then add a fifth to the time of a million normals."""
    if normals.dtype is not _FLOAT32 or not normals.flags.carray or not normals.size:
        return False
    return not library.npk_pack(handle, byref(_view(codes)), codes.itemsize, byref(_view(normals)),
                                0, codes.size, seen)


def pack_normals(handle: Handle, code_size: int, given: ArrayLike, tally: Tally | None,
                 spare: bool) -> Codes:
    normals = as_normals(given)
    codes, seen = _new_codes(normals.shape[:-1], code_size), npk_tally()
    if spare or not _packed_at_once(handle, codes, normals, seen):
        _run(library.npk_pack_with_spare if spare else library.npk_pack, handle,
             [codes[..., None]], [normals], _FLOAT32, seen)
    if spare and not tally:  # they are what the spare code is for
        seen.invalid = 0
    if tally or seen.invalid or seen.out_of_domain:
        report(seen, codes.shape, tally)
    return codes


def pack_frames(handle: Handle, code_size: int, given_normals: ArrayLike,
                given_tangents: ArrayLike, tally: Tally | None) -> Codes:
    normals = as_normals(given_normals)
    tangents = as_vectors(given_tangents, "tangents", 4)
    shape = normals.shape[:-1]
    if tangents.shape[:-1] != shape:
        raise ArgumentError(f"normals of shape {normals.shape} need tangents of shape "
                            f"{(*shape, 4)}, not {tangents.shape}")
    codes, seen = _new_codes(shape, code_size), npk_tally()
    _run(library.npk_frame_pack, handle, [codes[..., None]], [normals, tangents], _FLOAT32, seen)
    report(seen, shape, tally)
    return codes


def unpack(call: Callable[..., int], handle: Handle, code_size: int, code_bits: int,
           given: ArrayLike, widths: Sequence[int]) -> list[Floats]:
    codes = as_codes(given, code_bits)
    vectors = [np.empty((*codes.shape, width), np.float32) for width in widths]
    _run(call, handle, vectors, [codes[..., None]], code_dtype(code_size))
    return vectors
