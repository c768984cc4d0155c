"""Tangent frames."""
from __future__ import annotations

import operator
from typing import TYPE_CHECKING

from ._codec import Codec
from ._codes import CodeFormat
from ._errors import ArgumentError
from ._library import Handle, library
from ._optional import batch
from ._shader import shader_text
from ._tally import Tally

if TYPE_CHECKING:
    from ._types import ArrayLike, Codes, Floats, PathName


class Frame(CodeFormat):
    """Packs a normal, a tangent and a sign, as glTF has them, into one code of up to 32 bits.

    `codec` is a `Codec` or a spec, and packs the normal. The tangent's angle around it takes
    `tangent_bits`, and the sign one more. Threads may share a frame, and it can be pickled.
    """

    def __init__(self, codec: Codec | PathName, tangent_bits: int) -> None:
        self._codec = codec if isinstance(codec, Codec) else Codec(codec)
        # ctypes would wrap a large one.
        if isinstance(tangent_bits, str) or operator.index(tangent_bits) >> 32:
            raise ArgumentError(f"{tangent_bits!r} is no number of tangent bits")
        self._tangent_bits = operator.index(tangent_bits)
        self._handle = Handle(library.npk_frame_open, library.npk_frame_close,
                              self._codec._handle, self._tangent_bits)
        self._code_bits = self._codec.code_bits + self._tangent_bits + 1
        self._code_size = library.npk_frame_code_size(self._handle)

    @property
    def codec(self) -> Codec:
        """The normal's codec. Store its `spec` and `tangent_bits` beside the codes."""
        return self._codec

    @property
    def tangent_bits(self) -> int:
        """The bits of the tangent's angle."""
        return self._tangent_bits

    def pack(self, normals: ArrayLike, tangents: ArrayLike, *,
             tally: Tally | None = None) -> Codes:
        """Normals of shape (..., 3) and tangents of shape (..., 4) to codes of shape (...).

        A tangent is x, y, z and w, of any length; of w, only whether it is negative is kept. One
        that is zero, not finite or parallel to its normal still gets a valid frame, and is
        reported as `Codec.pack` reports a bad normal.
        """
        return batch.pack_frames(self._handle, self._code_size, normals, tangents, tally)

    def unpack(self, codes: ArrayLike) -> tuple[Floats, Floats]:
        """Integers of shape (...) to float32 normals (..., 3) and tangents (..., 4).

        Each pair is orthonormal, and w is 1 or -1. A code that is negative, or wider than
        `code_bits`, is an `ArgumentError`.
        """
        normals, tangents = batch.unpack(
            library.npk_frame_unpack, self._handle, self._code_size, self.code_bits, codes, [3, 4])
        return normals, tangents

    def shader(self, language: str = "glsl", *, prefix: str | None = None,
               target: str | None = None) -> str:
        """As `Codec.shader`, with `pack_frame` and `unpack_frame` besides."""
        return shader_text(self._codec._handle, language, prefix, target, self._tangent_bits)

    def __repr__(self) -> str:
        return f"<normpack.Frame of {self._codec!r} and {self._tangent_bits} tangent bits>"

    def __reduce__(self) -> tuple[type[Frame], tuple[Codec, int]]:
        return type(self), (self._codec, self._tangent_bits)
