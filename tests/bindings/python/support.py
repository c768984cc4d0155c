import os
import subprocess
import sys
from pathlib import Path

import numpy as np

TOP = Path(__file__).resolve().parents[3]


def random_vectors(*shape):
    return np.random.default_rng(1).standard_normal(shape, np.float32)


def degrees_between(a, b):
    a, b = np.asarray(a, float), np.asarray(b, float)
    return np.degrees(np.arctan2(np.linalg.norm(np.cross(a, b), axis=-1), (a * b).sum(-1)))


def compile_library(output, source, *flags):
    subprocess.run(["cc", "-shared", "-fPIC", f"-I{TOP}/include", *flags, source, "-o", output,
                    "-lm"], check=True)
    return output


def run_python(program, *flags, cwd=None, **environment):
    done = subprocess.run([sys.executable, *flags, "-c", program], cwd=cwd, text=True,
                          env={**os.environ, **environment}, capture_output=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def bumpy_map(height, width):
    """Unit normals of a tangent-space map."""
    y, x = np.mgrid[:height, :width]
    slopes = np.stack([0.6 * np.sin(x / 3 + y / 7), 0.6 * np.cos(y / 4), np.ones(x.shape)], -1)
    return (slopes / np.linalg.norm(slopes, axis=-1, keepdims=True)).astype(np.float32)
