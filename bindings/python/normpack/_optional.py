"""The part of the package that needs numpy, or a stand-in that asks for it."""
from importlib.util import find_spec
from typing import TYPE_CHECKING, NoReturn

__all__ = ["batch", "blocks", "pixels"]


class _WithoutNumpy:
    def __getattr__(self, name: str) -> NoReturn:
        raise ModuleNotFoundError("normpack needs numpy to pack and unpack: pip install numpy",
                                  name="numpy")


if TYPE_CHECKING or find_spec("numpy"):
    from . import _batch as batch, _blocks as blocks, _pixels as pixels
else:
    batch = blocks = pixels = _WithoutNumpy()
