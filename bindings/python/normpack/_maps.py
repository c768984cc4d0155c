"""Normal maps."""
from __future__ import annotations

from typing import TYPE_CHECKING

from ._optional import pixels as _pixels

if TYPE_CHECKING:
    from ._types import Floats


def from_pixels(pixels: object, *, channels: str | None = None, flip_y: bool = False) -> Floats:
    """A normal map's pixels to unit normals, as float32 of shape (..., 3).

    `pixels` is a PIL image, or has the shape (..., 2 to 4): uint16, floats from 0 to 1, or other
    integers from 0 to 255. `channels` says where x, y and z are: "rgb" or "bgr"; or "rg", "ag" or
    "ra", with z rebuilt. Without it, pixels that evidently are not "rgb" are an `ArgumentError`.
    `flip_y` negates y, between DirectX's convention and OpenGL's.
    """
    return _pixels.to_normals(pixels, channels, flip_y)
