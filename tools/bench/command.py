"""Times `normpack texture` beside NVIDIA's nvcompress, on a large TGA. `make bench` runs it."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

TURNS = 3


def write_map(path: Path, side: int) -> None:
    """An 8-bit map as a baker might leave it: swells, bumps and grain."""
    import numpy
    from PIL import Image

    random = numpy.random.default_rng(1)
    height = numpy.zeros((side, side), numpy.float32)
    for period, slope in ((256, 0.2), (32, 0.08), (4, 0.03)):
        knots = random.normal(0, slope * period, (side // period + 1,) * 2).astype(numpy.float32)
        height += numpy.asarray(Image.fromarray(knots).resize((side, side), Image.BICUBIC))
    down, across = numpy.gradient(height)
    normals = numpy.stack([-across, down, numpy.ones_like(height)], -1)
    normals /= numpy.linalg.norm(normals, axis=-1, keepdims=True)
    Image.fromarray((normals * 127.5 + 128).astype(numpy.uint8)).save(path)


def seconds_and_megabytes(command: list[str]) -> tuple[float, float]:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed")
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", help="the normpack to time")
    parser.add_argument("--side", type=int, default=4096, help="of the map, in texels")
    options = parser.parse_args()
    if not shutil.which("nvcompress"):
        sys.exit("nvcompress is missing; Debian has it in libnvtt-bin")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "map.tga")
        # In a process of its own, or its memory would count towards each command's.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write_map, source, options.side).result()
        commands = ([options.command, "texture", str(source), "-o", f"{folder}/ours.dds"],
                    ["nvcompress", "-normal", "-bc5", str(source), f"{folder}/theirs.dds"])
        # The two take turns, so that a busy spell slows both.
        turns = [[seconds_and_megabytes(command) for command in commands] for _ in range(TURNS)]
    print(f"\nBC5 with mips of a {options.side}x{options.side} TGA, the median of {TURNS} turns")
    medians = []
    for name, runs in zip(("normpack texture", "nvcompress"), zip(*turns)):
        medians.append(statistics.median(seconds for seconds, _ in runs))
        print(f"{name:<20}{medians[-1]:7.2f} s {max(memory for _, memory in runs):6.0f} MB")
    print(f"normpack takes {medians[0] / medians[1]:.2f} times as long")


if __name__ == "__main__":
    main()
