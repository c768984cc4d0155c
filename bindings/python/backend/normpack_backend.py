"""The build backend (PEP 517): CMake compiles, and the standard library makes the archives."""
from __future__ import annotations

import base64
import hashlib
import io
import os
import platform
import re
import shlex
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
BINDINGS = HERE.parent
TOP = BINDINGS.parent.parent
PACKAGE_FILES = ["normpack/*.py", "normpack/py.typed"]
SDIST_FILES = [
    "CMakeLists.txt", "LICENSE", "README.md", "configure.ac", "pyproject.toml",
    "bindings/python/CMakeLists.txt", "bindings/python/*/*.py", "bindings/python/*/py.typed",
    "build-aux/cmake/*.cmake", "build-aux/linked.h.in", "build-aux/simd.am", "conf/normpack.ini",
    "docs/*/*.md", "plugins/plugins.am", "plugins/*/golden.inc",
    *(f"{folder}/**/*.{kind}" for folder in ("core", "include", "libs", "plugins")
      for kind in ("c", "cc", "h", "glsl")),
]
VERSION = re.findall(r"AC_INIT\(\[normpack\], \[(.*?)\]",
                     (TOP / "configure.ac").read_text("utf-8"))[0]
STEM = f"normpack-{VERSION}"
# numpy is an extra, so that the package installs where no index can be reached.
METADATA = f"""\
Metadata-Version: 2.2
Name: normpack
Version: {VERSION}
Summary: Packs unit normals and tangent frames into 8 to 32 bits
License: MIT
Classifier: Typing :: Typed
Requires-Python: >=3.9
Provides-Extra: numpy
Requires-Dist: numpy>=1.21; extra == "numpy"
Description-Content-Type: text/markdown

""".encode() + (TOP / "docs/reference/python.md").read_bytes()


def _read_files(folder: Path, patterns: list[str]) -> dict[str, bytes]:
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _cmake(failure: str, *arguments: str) -> None:
    environment = {"CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count() or 1), **os.environ}
    environment.pop("DESTDIR", None)
    try:
        subprocess.run(["cmake", *arguments], env=environment, check=True)
    except FileNotFoundError:
        sys.exit("normpack: the build needs CMake 3.18 or later, and there is no cmake on PATH "
                 "(Debian: apt install cmake)")
    except subprocess.CalledProcessError:
        sys.exit(f"normpack: {failure}")


def _compile() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory(prefix="normpack-") as work:
        build, staged = Path(work, "build"), Path(work, "staged")
        _cmake("CMake could not set up the build, and says why above. It needs gcc or clang, and "
               "make (Debian: apt install build-essential). $CC names a compiler, and $CMAKE_ARGS "
               "holds options for CMake.",
               "-S", str(BINDINGS), "-B", str(build), "-DCMAKE_BUILD_TYPE=",
               *shlex.split(os.environ.get("CMAKE_ARGS", "")))
        _cmake("the library did not compile; the compiler says why above",
               "--build", str(build), "--config", "Release")
        _cmake("the library could not be copied out of its build",
               "--install", str(build), "--config", "Release", "--prefix", str(staged / "normpack"))
        return _read_files(staged, ["**/*"])


def _tag() -> str:
    system = sysconfig.get_platform()
    if system.startswith("macosx"):
        # Python may be universal, and for an older release; CMake builds for this machine.
        release = os.environ.get("MACOSX_DEPLOYMENT_TARGET") or platform.mac_ver()[0]
        major, minor = [*release.split("."), "0"][:2]
        system = f"macosx-{major}.{minor if major == '10' else 0}-{platform.machine()}"
    return "py3-none-" + re.sub(r"[-.]", "_", system)


def _dist_info() -> dict[str, bytes]:
    wheel = f"Wheel-Version: 1.0\nGenerator: normpack\nRoot-Is-Purelib: false\nTag: {_tag()}\n"
    files = {"METADATA": METADATA, "WHEEL": wheel.encode(), **_read_files(TOP, ["LICENSE"])}
    return {f"{STEM}.dist-info/{name}": data for name, data in files.items()}


def _record_line(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def prepare_metadata_for_build_wheel(metadata_directory: str,
                                     config_settings: object = None) -> str:
    for name, data in _dist_info().items():
        path = Path(metadata_directory, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return f"{STEM}.dist-info"


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: str | None = None) -> str:
    files = {**_read_files(BINDINGS, PACKAGE_FILES), **_compile(), **_dist_info()}
    record = f"{STEM}.dist-info/RECORD"
    lines = [_record_line(name, data) for name, data in files.items()]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()

    wheel = f"{STEM}-{_tag()}.whl"
    with zipfile.ZipFile(Path(wheel_directory, wheel), "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name.endswith((".so", ".dll")) else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    sdist = f"{STEM}.tar.gz"
    newest = int(max(path.stat().st_mtime for name in SDIST_FILES for path in TOP.glob(name)))
    with tarfile.open(Path(sdist_directory, sdist), "w:gz", format=tarfile.PAX_FORMAT) as archive:
        for name, data in {"PKG-INFO": METADATA, **_read_files(TOP, SDIST_FILES)}.items():
            entry = tarfile.TarInfo(f"{STEM}/{name}")
            entry.size, entry.mtime = len(data), newest
            archive.addfile(entry, io.BytesIO(data))
    return sdist
