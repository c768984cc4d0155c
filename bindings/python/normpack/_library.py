"""The C API, through ctypes, which releases the GIL for each call."""
from __future__ import annotations

import os
import weakref
from collections.abc import Callable
from ctypes import (CDLL, POINTER, Structure, byref, c_char, c_char_p, c_double, c_float, c_int,
                    c_int32, c_size_t, c_ssize_t, c_uint8, c_uint32, c_uint64, c_void_p)
from pathlib import Path
from typing import Any

from ._errors import BY_STATUS, ArgumentError, Error

MODULE_SUFFIX = ".dll" if os.name == "nt" else ".so"
PLUGIN_DIR = Path(__file__).absolute().parent / "lib" / "plugins"
NPK_REGISTRY_NO_INI = 1


class npk_error(Structure):
    _fields_ = [("status", c_int32), ("line", c_uint32), ("message", c_char * 1016)]


class npk_tally(Structure):
    _fields_ = [("count", c_uint64), ("invalid", c_uint64), ("first_invalid", c_uint64),
                ("out_of_domain", c_uint64), ("first_out_of_domain", c_uint64),
                ("invalid_tangents", c_uint64), ("first_invalid_tangent", c_uint64),
                ("reserved", c_uint64 * 9)]


class npk_registry_options(Structure):
    _fields_ = [("size", c_uint32), ("flags", c_uint32), ("ini_path", c_char_p),
                ("plugin_path", c_char_p), ("linked", POINTER(c_void_p)), ("isas", c_uint32)]


class npk_shader_options(Structure):
    _fields_ = [("size", c_uint32), ("language", c_uint32), ("target", c_uint32),
                ("prefix", c_char_p), ("tangent_bits", c_uint32), ("reserved", c_uint32)]


class npk_texture_options(Structure):
    _fields_ = [("size", c_uint32), ("format", c_uint32), ("flags", c_uint32), ("effort", c_uint32),
                ("block_width", c_uint32), ("block_height", c_uint32), ("rdo", c_float),
                ("isas", c_uint32)]


class npk_image(Structure):
    _fields_ = [("size", c_uint32), ("width", c_uint32), ("height", c_uint32), ("type", c_uint32),
                ("channels", c_uint32), ("flags", c_uint32), ("samples", c_void_p),
                ("row_stride", c_ssize_t), ("rows", c_void_p)]


class npk_texture_tally(Structure):
    _fields_ = [("count", c_uint64), ("invalid", c_uint64), ("out_of_domain", c_uint64),
                ("behind", c_uint64), ("sum", c_double), ("sum_of_squares", c_double),
                ("largest", c_double), ("reserved", c_uint64 * 9)]


class npk_field(Structure):
    _fields_ = [("shift", c_uint8), ("width", c_uint8), ("type", c_uint8)]


# The library owns these two, so they stop at the last member that is read here.
class npk_request(Structure):
    _fields_ = [("size", c_uint32), ("bits", c_uint32)]


class npk_instance(Structure):
    _fields_ = [("size", c_uint32), ("isa", c_uint32), ("state", c_void_p), ("encoder", c_void_p),
                ("decoder", c_void_p), ("quantizer", c_void_p), ("extension", c_void_p),
                ("components", c_uint32), ("code_size", c_uint32), ("field_count", c_uint32),
                ("fields", npk_field * 4)]


_BUFFER = [c_void_p, c_size_t]
_ERROR = POINTER(npk_error)
_TALLY = POINTER(npk_tally)
# The result, then the parameters.
_PROTOTYPES: dict[str, list[Any]] = {
    "npk_version": [c_char_p],
    "npk_isa_name": [c_char_p, c_uint32],
    "npk_registry_open_with": [c_int32, c_void_p, POINTER(npk_registry_options), _ERROR],
    "npk_registry_close": [None, c_void_p],
    "npk_registry_count": [c_size_t, c_void_p],
    "npk_registry_name": [c_char_p, c_void_p, c_size_t],
    "npk_codec_open": [c_int32, c_void_p, c_void_p, c_char_p, _ERROR],
    "npk_codec_close": [None, c_void_p],
    "npk_codec_code_size": [c_size_t, c_void_p],
    "npk_codec_spec": [c_char_p, c_void_p],
    "npk_codec_request": [POINTER(npk_request), c_void_p],
    "npk_codec_instance": [POINTER(npk_instance), c_void_p],
    "npk_pack": [c_int32, c_void_p, *_BUFFER * 2, c_size_t, _TALLY],
    "npk_unpack": [c_int32, c_void_p, *_BUFFER * 2, c_size_t],
    "npk_codec_spare_code": [c_int, c_void_p, POINTER(c_uint32)],
    "npk_pack_with_spare": [c_int32, c_void_p, *_BUFFER * 2, c_size_t, _TALLY],
    "npk_unpack_with_spare": [c_int32, c_void_p, *_BUFFER * 2, c_size_t],
    "npk_frame_open": [c_int32, c_void_p, c_void_p, c_uint32, _ERROR],
    "npk_frame_close": [None, c_void_p],
    "npk_frame_code_size": [c_size_t, c_void_p],
    "npk_frame_pack": [c_int32, c_void_p, *_BUFFER * 3, c_size_t, _TALLY],
    "npk_frame_unpack": [c_int32, c_void_p, *_BUFFER * 3, c_size_t],
    "npk_shader_text_with": [c_int32, c_void_p, c_void_p, POINTER(npk_shader_options), _ERROR],
    "npk_shader_free": [None, c_void_p],
    "npk_texture_open": [c_int32, c_void_p, c_void_p, POINTER(npk_texture_options), _ERROR],
    "npk_texture_close": [None, c_void_p],
    "npk_texture_levels": [c_uint32, c_uint32, c_uint32],
    "npk_texture_size": [c_size_t, c_void_p, c_uint32, c_uint32, c_uint32],
    "npk_texture_compress": [c_int32, c_void_p, *_BUFFER, POINTER(npk_image), c_uint32,
                             POINTER(npk_texture_tally), _ERROR],
    "npk_texture_decompress": [c_int32, c_void_p, c_void_p, *_BUFFER, c_uint32, c_uint32, _ERROR],
}

library = CDLL(str(PLUGIN_DIR.with_name("normpack-python" + MODULE_SUFFIX)))
for _name, (_result, *_parameters) in _PROTOTYPES.items():
    getattr(library, _name).restype = _result
    getattr(library, _name).argtypes = _parameters


def call(function: Callable[..., int], *arguments: object) -> None:
    """For a function whose last parameter is an error."""
    error = npk_error()
    if function(*arguments, error):
        failure = BY_STATUS.get(error.status, Error)(error.message.decode(errors="replace"))
        failure.line = error.line
        raise failure


def _close(closer: Callable[..., None], pointer: c_void_p) -> None:
    closer(pointer)
    # A __del__ in the same cycle of garbage runs after this, and must find NULL.
    pointer.value = None


class Handle:
    """What a call that opens something gives. It is closed when the last reference goes.

    A call holds a reference, so no thread can close what another is using.
    """

    def __init__(self, opener: Callable[..., int], closer: Callable[..., None],
                 *arguments: object) -> None:
        self._as_parameter_ = c_void_p()
        call(opener, byref(self._as_parameter_), *arguments)
        finalizer: Any = weakref.finalize(self, _close, closer, self._as_parameter_)
        finalizer.atexit = False  # a daemon thread may still be in a call


def c_string(text: str | None) -> bytes | None:
    if text is None:
        return None
    if "\0" in text:
        raise ArgumentError(f"{text!r} holds a NUL character")
    return os.fsencode(text)
