"""The vectors and digests that pin the C library hold through Python."""
import re

import numpy as np
import pytest

from normpack import Codec, Frame, Tally, codecs
from support import TOP

PLUGINS = sorted(path.parent.name for path in TOP.glob("plugins/*/golden.inc"))
FLOATS = r"\s*\{([^{}]*)\}"


def floats(text):
    return np.array([word.rstrip("f") for word in text.split(",")], np.float32)


def random_bits(count):
    """tools/base/sphere.c's, from the seed 1."""
    u = np.uint64
    bits = u(1) + np.arange(1, count + 1, dtype=u) * u(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> u(30)) * u(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> u(27)) * u(0x94D049BB133111EB)
    return bits ^ bits >> u(31)


def digests(messages):
    """FNV-1a of each, all at once."""
    result = np.full(len(messages), 0xCBF29CE484222325, np.uint64)
    prime = np.full_like(result, 0x100000001B3)
    for column in np.frombuffer(b"".join(messages), np.uint8).reshape(len(messages), -1).T:
        result = (result ^ column) * prime
    return result.tolist()


def test_the_package_has_every_codec():
    sections = re.findall(r"^\[(.*)\]", (TOP / "conf/normpack.ini").read_text(), re.M)
    assert ["normpack", *codecs()] == sections
    assert PLUGINS and set(PLUGINS) <= set(sections)


@pytest.mark.parametrize("name", PLUGINS)
def test_vectors(name):
    text = (TOP / "plugins" / name / "golden.inc").read_text()
    rows = re.findall(rf'\{{"([^"]*)",{FLOATS}, (\w+),{FLOATS}', text)
    assert rows
    for options, normal, code, decoded in rows:
        codec = Codec(f"{name}:{options}")
        assert codec.pack(floats(normal), tally=Tally()) == int(code, 0)
        assert codec.unpack(int(code, 0)).tobytes() == floats(decoded).tobytes()


def test_digests():
    """Every form of every codec, on the inputs of tools/base/digest.c."""
    grid = np.indices((5, 5, 5)).reshape(3, -1)[::-1].T - 2
    drawn = random_bits(3 * (4096 - len(grid)) + 2048)
    normals = np.vstack([grid, (drawn[:-2048] >> np.uint64(40)).astype(int).reshape(-1, 3) - 2**23])
    expected, messages = {}, []
    for name in PLUGINS:
        text = (TOP / "plugins" / name / "golden.inc").read_text()
        rows = re.findall(r'\{"([^"]*)", (0x\w+)\}', text)
        assert rows
        for options, digest in dict(rows).items():
            codec = Codec(f"{name}:{options}")
            codes = codec.pack(normals.astype(np.float32), tally=Tally()).astype("<u4")
            others = drawn[-2048:].astype("<u4") & np.uint32(2**codec.code_bits - 1)
            decoded = codec.unpack(np.hstack([codes[:2048], others]))
            expected[name, options] = int(digest, 0)
            messages.append(codes.tobytes() + decoded.tobytes())
    assert dict(zip(expected, digests(messages))) == expected


def test_frames():
    text = (TOP / "tests/core/frame/golden.inc").read_text()
    rows = re.findall(rf'\{{"([^"]*)", (\d+),{FLOATS}, (\w+),{FLOATS}', text)
    assert rows
    for spec, bits, given, code, decoded in rows:
        frame = Frame(spec, int(bits))
        assert frame.pack(floats(given)[:3], floats(given)[3:], tally=Tally()) == int(code, 0)
        assert np.hstack(frame.unpack(int(code, 0))).tobytes() == floats(decoded).tobytes()
