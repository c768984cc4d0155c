"""Normals."""
from __future__ import annotations

import os
from ctypes import c_uint32
from typing import TYPE_CHECKING

from ._codes import CodeFormat
from ._errors import ArgumentError
from ._library import Handle, c_string, library
from ._optional import batch
from ._registry import Origin, full_spec, open_registry, origin_of
from ._shader import shader_text
from ._tally import Tally

if TYPE_CHECKING:
    from ._types import ArrayLike, Codes, Floats, PathName


class Codec(CodeFormat):
    """An open codec. It never changes, so threads may share it, and it can be pickled.

    `spec` is "NAME[:key=value,...]", such as "oct:bits=24,precise=true". Other keywords are options
    too, and override those of the spec: `Codec("oct", bits=24)`.

    NAME is a codec of the file `plugin`, and may be left out if that has only one; or a section of
    the INI file `config`, or else of $NORMPACK_CONFIG; or else one of the package's own codecs.
    A path object in place of the spec is taken as `plugin`. A string never is.
    """

    def __init__(self, spec: PathName = "", *, plugin: PathName | None = None,
                 config: PathName | None = None, **options: str | float) -> None:
        if isinstance(spec, os.PathLike) and plugin is None:
            spec, plugin = "", spec
        if not isinstance(spec, str):
            raise TypeError(f"a spec is a str, not {type(spec).__name__}")
        origin = origin_of(config, plugin)
        registry = open_registry(origin)
        self._open(origin, registry, full_spec(spec, options, origin, registry))

    def _open(self, origin: Origin, registry: Handle, spec: str) -> None:
        handle = Handle(library.npk_codec_open, library.npk_codec_close, registry, c_string(spec))
        instance = library.npk_codec_instance(handle).contents
        ends = [field.shift + field.width for field in instance.fields[:instance.field_count]]
        self._origin = origin
        self._handle = handle
        self._spec = os.fsdecode(library.npk_codec_spec(handle))
        self._isa = os.fsdecode(library.npk_isa_name(instance.isa))
        self._bits: int = library.npk_codec_request(handle).contents.bits
        self._code_bits = max([self._bits, *ends])
        self._code_size = library.npk_codec_code_size(handle)

    @property
    def spec(self) -> str:
        """The canonical spec, with every option. Store it beside the codes."""
        return self._spec

    @property
    def bits(self) -> int:
        """The spec's `bits`: the precision of one normal."""
        return self._bits

    @property
    def isa(self) -> str:
        """The instruction set in use, as $NORMPACK_ISA spells it."""
        return self._isa

    @property
    def spare_code(self) -> int | None:
        """A code that no normal gets, to stand for "no normal". Every snorm form has one."""
        code = c_uint32()
        return code.value if library.npk_codec_spare_code(self._handle, code) else None

    def _check_spare(self, spare: bool) -> None:
        if spare and self.spare_code is None:
            raise ArgumentError(f"{self._spec} has no spare code; every snorm form has one")

    def pack(self, normals: ArrayLike, *, tally: Tally | None = None, spare: bool = False) -> Codes:
        """Floats of shape (..., 3) to codes of shape (...). Pixels go through `from_pixels`.

        Normals may have any length. Those that are zero, NaN or infinite, or outside the codec's
        domain, still get a code. They are counted in `tally`; without one, there is a warning.
        With `spare`, those that are zero, NaN or infinite get `spare_code`, and no warning.
        """
        self._check_spare(spare)
        return batch.pack_normals(self._handle, self._code_size, normals, tally, spare)

    def unpack(self, codes: ArrayLike, *, spare: bool = False) -> Floats:
        """Integers of shape (...) to unit normals, as float32 of shape (..., 3).

        A code that is negative, or wider than `code_bits`, is an `ArgumentError`. With `spare`,
        `spare_code` gives (0, 0, 0).
        """
        self._check_spare(spare)
        return batch.unpack(library.npk_unpack_with_spare if spare else library.npk_unpack,
                            self._handle, self._code_size, self._code_bits, codes, [3])[0]

    def shader(self, language: str = "glsl", *, prefix: str | None = None,
               target: str | None = None) -> str:
        """The codec as "glsl", "hlsl", "wgsl", "msl" or "c", with its options baked in.

        `prefix` starts every name; the default is "npk_", and in C the codec's name and "_".
        `target` is "rgb10a2", or None for the codec's own render target.
        """
        return shader_text(self._handle, language, prefix, target)

    def __repr__(self) -> str:
        origin = "".join(f" from {path!r}" for path in self._origin if path)
        return f"<normpack.Codec {self._spec}{origin}>"

    def __getstate__(self) -> tuple[str, str | None, str | None]:
        return self._spec, self._origin.config, self._origin.plugin

    def __setstate__(self, state: tuple[str, str | None, str | None]) -> None:
        origin = Origin(*state[1:])
        self._open(origin, open_registry(origin), state[0])
