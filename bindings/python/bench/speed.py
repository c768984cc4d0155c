"""Times the installed package on a million normals, beside the C call and the formula in numpy."""
from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray

import normpack
from normpack._library import library

COUNT = 1_000_000


def oct_in_numpy(normals: NDArray[np.float32], bits: int) -> NDArray[np.uint16]:
    """The library's operations in float32, without its guard against bad input."""
    x, y, z = normals.T
    a, b = np.abs(x), np.abs(y)
    shrink = 1 / (a + b + np.abs(z))
    a *= shrink
    b *= shrink
    lower = z < 0
    codes = np.empty((len(normals), 2), f"i{bits // 16}")
    top = np.float32(2 ** (bits // 2 - 1) - 1)
    codes[:, 0] = np.rint(np.copysign(np.where(lower, 1 - b, a), x) * top)
    codes[:, 1] = np.rint(np.copysign(np.where(lower, 1 - a, b), y) * top)
    return codes.view(f"u{bits // 8}").ravel()


def milliseconds(call: Callable[[], object]) -> float:
    call()  # whatever ran before may have emptied the cache
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)


def ratio(first: Callable[[], object], second: Callable[[], object], rounds: int) -> float:
    """They take turns, so that they share any disturbance."""
    return median(milliseconds(first) / milliseconds(second) for _ in range(rounds))


def print_row(spec: str, layout: str, normals: NDArray[Any], in_place: bool = True) -> None:
    codec = normpack.Codec(spec)
    pack = partial(codec.pack, normals)
    codes = pack()
    row = f"{spec:16} {layout:10} {median(milliseconds(pack) for _ in range(50)):9.2f}"
    if in_place:
        # Into a buffer that is already there. ctypes adds about a microsecond.
        in_c = partial(library.npk_pack, codec._handle, codes.ctypes.data, codes.itemsize,
                       normals.ctypes.data, normals.strides[0], COUNT, None)
        row += f" {ratio(pack, in_c, 200):11.2f}"
    if in_place and spec in ("oct:bits=16", "oct:bits=32"):
        in_numpy = partial(oct_in_numpy, normals, codec.bits)
        assert np.array_equal(in_numpy(), codes)
        row += f" {ratio(in_numpy, pack, 15):14.1f}"
    print(row)


def main() -> None:
    normals = np.random.default_rng(1).standard_normal((COUNT, 3)).astype(np.float32)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    vertices = np.zeros((COUNT, 8), np.float32)
    vertices[:, 3:6] = normals
    codec = normpack.Codec("oct:bits=16")
    print(f"Packing {COUNT:,} random normals, with {codec.isa} and numpy {np.__version__}")
    print(f"{'spec':16} {'layout':10} Python ms  Python / C numpy / Python")
    for spec in "oct:bits=16", "oct:bits=24", "oct:bits=32", "hexband:bits=16":
        print_row(spec, "tight", normals)
    print_row("oct:bits=16", "stride 32", vertices[:, 3:6])
    print_row("oct:bits=16", "float64", normals.astype(np.float64), in_place=False)
    print_row("oct:bits=16", "columns", np.asfortranarray(normals), in_place=False)


if __name__ == "__main__":
    main()
