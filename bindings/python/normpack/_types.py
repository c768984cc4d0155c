"""Names for annotations. Only type checkers import this, so the package loads without numpy."""
import mmap
import os
from typing import Any, Union

import numpy as np
from numpy import typing

ArrayLike = typing.ArrayLike
Array = typing.NDArray[Any]
Bytes = Union[bytes, bytearray, memoryview, mmap.mmap]
Codes = typing.NDArray[np.unsignedinteger[Any]]
CodeType = np.dtype[np.unsignedinteger[Any]]
Floats = typing.NDArray[np.float32]
PathName = Union[str, os.PathLike[str]]
