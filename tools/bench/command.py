"""Times the normpack command beside Pillow, NumPy and an older normpack. `make bench` runs it."""

import argparse
import importlib.util
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Callable, Optional

SIDE = 4096
CSV_ROWS = 1_000_000

Work = Callable[[], object]


def write_map(path: Path) -> None:
    """An 8-bit map as a baker might leave it: swells, bumps and grain, with a quarter of its
    squares flat."""
    import numpy
    from PIL import Image

    random = numpy.random.default_rng(1)
    height = numpy.zeros((SIDE, SIDE), numpy.float32)
    for period, slope in ((256, 0.2), (32, 0.08), (4, 0.03)):
        knots = random.normal(0, slope * period, (SIDE // period,) * 2).astype(numpy.float32)
        height += numpy.asarray(Image.fromarray(knots).resize((SIDE, SIDE), Image.BICUBIC))
    is_used = (random.random((16, 16)) > 0.25).repeat(SIDE // 16, 0).repeat(SIDE // 16, 1)
    down, across = numpy.gradient(height)
    normals = numpy.stack([-across * is_used, down * is_used, numpy.ones_like(height)], -1)
    normals /= numpy.linalg.norm(normals, axis=-1, keepdims=True)
    Image.fromarray((normals * 127.5 + 128).astype(numpy.uint8)).save(path)


def write_table(path: Path) -> None:
    import numpy

    normals = numpy.random.default_rng(1).normal(size=(CSV_ROWS, 3))
    normals /= numpy.linalg.norm(normals, axis=1, keepdims=True)
    numpy.savetxt(path, normals, "%.9g", ",")


def open_and_save(source: Path, target: Path) -> None:
    from PIL import Image

    with Image.open(source) as image:
        image.save(target)


def load_table(path: Path) -> None:
    import numpy

    numpy.loadtxt(path, delimiter=",")


def run(command: str, *arguments: object) -> None:
    done = subprocess.run([command, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command} {arguments[0]} failed: {done.stderr.strip()}")


def seconds(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.command: str = options.command
        self.older: Optional[str] = options.older
        self.given_map: Optional[Path] = options.map
        self.rows: str = options.rows
        self.turns: int = options.turns
        self.folder = folder
        self.has_heading = False

    def wants(self, title: str, *modules: str) -> bool:
        if self.rows not in title:
            return False
        if not self.has_heading:
            print(f"\n{f'Elapsed time, the median of {self.turns}':<51}{'ours':>10}{'other':>11}")
            self.has_heading = True
        missing = [name for name in modules if not importlib.util.find_spec(name)]
        if missing:
            print(f"{title:<44}skipped: {sys.executable} has no {' or '.join(missing)}")
        return not missing

    def race(self, title: str, ours: Work, other: Work) -> None:
        """The two take turns, so that a busy spell slows both."""
        turns = [(seconds(ours), seconds(other)) for _ in range(self.turns)]
        our, their = (statistics.median(side) for side in zip(*turns))
        print(f"{title:<44}{their / our:6.2f}x {our:7.2f} s  {their:7.2f} s", flush=True)

    def map_modules(self) -> tuple[str, ...]:
        return () if self.given_map else ("PIL", "numpy")

    def normal_map(self) -> Path:
        path = self.given_map or self.folder / "map.png"
        if not self.given_map and not path.exists():
            write_map(path)
        return path

    def time_png(self, title: str, *arguments: object) -> None:
        """Both versions read the same input, and write the same texels."""
        ours, theirs = self.folder / "ours.png", self.folder / "theirs.png"
        self.race(f"command: {title} : Pillow", partial(run, self.command, *arguments, "-o", ours),
                  partial(open_and_save, self.normal_map(), theirs))
        if self.older:
            run(self.older, *arguments, "-o", theirs)
            our, their = ours.stat().st_size / 1e6, theirs.stat().st_size / 1e6
            label = "  its file / that of the older command"
            print(f"{label:<44}{our / their:6.2f}  {our:7.2f} MB {their:7.2f} MB", flush=True)

    def time_maps(self) -> None:
        modules = {"PIL", *self.map_modules()}
        if self.wants("command: bake a map : Pillow", *sorted(modules)):
            self.time_png("bake a map", "pack", "--codec", "oct", self.normal_map())
        baked = self.folder / "baked.png"
        for depth in 16, 8:
            title = f"unpack it to {depth} bits"
            if self.wants(f"command: {title} : Pillow", *sorted(modules)):
                run(self.command, "pack", "--codec", "oct", self.normal_map(), "-o", baked)
                self.time_png(title, "unpack", "--depth", depth, baked)

    def time_table(self) -> None:
        title, table = "command: pack a CSV : numpy.loadtxt", self.folder / "table.csv"
        if self.wants(title, "numpy"):
            write_table(table)
            self.race(title, partial(run, self.command, "pack", "--codec", "oct", table, "-o",
                                     self.folder / "table.bin"), partial(load_table, table))

    def time_compare(self) -> None:
        title = "command: compare a map : the older command"
        if not self.wants(title, *self.map_modules()):
            return
        if self.older:
            self.race(title, partial(run, self.command, "compare", self.normal_map()),
                      partial(run, self.older, "compare", self.normal_map()))
        else:
            print(f"{title:<44}skipped: name one with make bench OLDER=PATH")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", help="the normpack to time")
    parser.add_argument("--older", help="another normpack, for file sizes and for compare")
    parser.add_argument("--map", type=Path, help="a PNG normal map, in place of the built-in one")
    parser.add_argument("--rows", default="", help="only the rows whose title has this text")
    parser.add_argument("--turns", type=int, default=3, help="times to run each side")
    options = parser.parse_args()
    for command in options.command, options.older:
        if command and not shutil.which(command):
            parser.error(f"{command} is not a command")
    if options.map and not options.map.is_file():
        parser.error(f"{options.map} is not a file")
    os.environ.pop("NORMPACK_CONFIG", None)  # each command has plugins of its own
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        bench.time_maps()
        bench.time_table()
        bench.time_compare()


if __name__ == "__main__":
    main()
