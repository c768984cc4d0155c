"""Normal maps as GPU textures."""
from __future__ import annotations

from ctypes import sizeof
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ._codec import Codec
from ._errors import ArgumentError, chosen
from ._library import Handle, library, npk_texture_options
from ._optional import blocks as _blocks

if TYPE_CHECKING:
    from ._types import Bytes, Floats

_FORMATS = {"bc5": 1, "eac": 2, "astc": 3, "rg8": 4, "rg16": 5, "dxt5nm": 6}
_EFFORTS = {"fast": 1, "default": 0, "best": 2}
_SIGNED, _WRAP = 1, 2


class Level(NamedTuple):
    """One level's blocks, as a GPU, DDS and KTX2 take them: row by row, with no padding."""

    blocks: Bytes
    width: int
    height: int


@dataclass(frozen=True)
class Compressed:
    """A map's levels, largest first, and the first one's error in degrees."""

    levels: list[Level] = field(repr=False)
    mean_deg: float
    rms_deg: float
    max_deg: float


class Texture:
    """Compresses normal maps by the angle. Threads may share it, and it can be pickled.

    `format` is "bc5", "eac", "astc", "rg8" or "rg16"; or, only to decompress, "dxt5nm". Texels hold
    plain x and y, or the components of `codec`, which must be filterable.

    With `signed`, flat comes back exactly. `effort` is "fast", "default" or "best". `rdo` lets the
    RMS angle of BC5 and EAC grow by up to that factor, for a smaller file after zstd. `wrap` is for
    a map that tiles. `block` is ASTC's block size, such as (6, 6).
    """

    def __init__(self, format: str = "bc5", codec: Codec | str | None = None, *,
                 signed: bool = False, effort: str = "default", rdo: float = 1, wrap: bool = False,
                 block: tuple[int, int] | None = None) -> None:
        if block is not None and (len(block) != 2 or not all(0 < side < 256 for side in block)):
            raise ArgumentError(f"a block is a width and a height, such as (6, 6), not {block!r}")
        self._codec = codec if codec is None or isinstance(codec, Codec) else Codec(codec)
        self._options = npk_texture_options(
            sizeof(npk_texture_options), chosen(format, "format", _FORMATS),
            _SIGNED * bool(signed) | _WRAP * bool(wrap), chosen(effort, "effort", _EFFORTS),
            *(block or (0, 0)), rdo)
        self._open()

    def _open(self) -> None:
        self._handle = Handle(library.npk_texture_open, library.npk_texture_close,
                              self._codec and self._codec._handle, self._options)

    def compress(self, image: object, *, mips: bool = True, channels: str | None = None,
                 flip_y: bool = False) -> Compressed:
        """A map to its levels, down to 1x1 unless `mips` is false.

        `image` is pixels, as for `from_pixels`: a PIL image, or integers of shape (height, width,
        2 to 4). Or it is normals: floats of shape (height, width, 3). A few texels outside the
        codec's domain give a warning, and over 1% an `ArgumentError`.
        """
        levels, *angles = _blocks.compress(self._handle, image, mips, channels, flip_y)
        return Compressed([Level(*level) for level in levels], *angles)

    def decompress(self, blocks: Bytes, width: int, height: int) -> Floats:
        """One level, from any encoder, to unit normals: float32 of shape (height, width, 3)."""
        return _blocks.decompress(self._handle, blocks, width, height)

    def __getstate__(self) -> tuple[Codec | None, npk_texture_options]:
        return self._codec, self._options

    def __setstate__(self, state: tuple[Codec | None, npk_texture_options]) -> None:
        self._codec, self._options = state
        self._open()
