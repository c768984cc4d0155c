"""A codec as shader source."""
from __future__ import annotations

from ctypes import sizeof, string_at

from ._errors import chosen
from ._library import Handle, c_string, library, npk_shader_options

_LANGUAGES = {"glsl": 1, "hlsl": 2, "wgsl": 3, "msl": 4, "c": 5}
_TARGETS = {"rgb10a2": 5}


def shader_text(codec: Handle, language: str, prefix: str | None, target: str | None,
                tangent_bits: int = 0) -> str:
    options = npk_shader_options(
        sizeof(npk_shader_options), chosen(language, "language", _LANGUAGES),
        0 if target is None else chosen(target, "target", _TARGETS), c_string(prefix),
        tangent_bits)
    text = Handle(library.npk_shader_text_with, library.npk_shader_free, codec, options)
    return string_at(text._as_parameter_).decode()
