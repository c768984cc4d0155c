"""What pip installed, and what a user who lacks something sees."""
import doctest
import platform
import re
import shutil
from importlib import metadata
from pathlib import Path

import pytest

import normpack
from support import TOP, run_python

PACKAGE = Path(normpack.__file__).parent


def test_the_version_is_that_of_configure():
    assert normpack.__version__ == metadata.version("normpack")
    assert f"AC_INIT([normpack], [{normpack.__version__}]" in (TOP / "configure.ac").read_text()


def test_it_is_installed_and_typed():
    assert TOP not in PACKAGE.parents and (PACKAGE / "py.typed").exists()


@pytest.mark.skipif(platform.machine() not in ("x86_64", "aarch64"), reason="no vector code")
def test_it_has_vector_code():
    assert "scalar" not in {normpack.Codec(name).isa for name in normpack.codecs()}


def test_without_numpy_only_arrays_are_missing():
    assert all("extra ==" in requirement for requirement in metadata.requires("normpack"))
    assert run_python("""if True:
        import normpack
        frame = normpack.Frame(normpack.codecs()[0], 7)
        print("npk_unpack" in frame.codec.shader())
        try:
            frame.codec.pack([0, 0, 1])
        except ImportError as error:
            print(error)
    """, "-S", PYTHONPATH=str(PACKAGE.parent)) == (
        "True\nnormpack needs numpy to pack and unpack: pip install numpy\n")


def test_without_inih_only_ini_files_are_missing(tmp_path):
    """Such a build differs, for the package's code, in having no INI file."""
    shutil.copytree(PACKAGE, tmp_path / "normpack", ignore=shutil.ignore_patterns("*.ini"))
    names, code, message = run_python("""if True:
        import normpack
        print(*normpack.codecs())
        print(normpack.Codec("hexband").pack([1, 2, 3]))
        try:
            normpack.codecs(config="game.ini")
        except normpack.ConfigError as error:
            print(error)
    """, cwd=tmp_path).splitlines()
    assert names.split() == sorted(path.stem for path in normpack.PLUGIN_DIR.glob("*.so"))
    assert int(code) == normpack.Codec("hexband").pack([1, 2, 3])
    assert "game.ini" in message and "libinih-dev" in message


@pytest.mark.parametrize("lacking, advice", [
    (dict(PATH=""), "apt install cmake"), (dict(CC="no-such-cc"), "apt install build-essential")])
def test_a_build_names_the_tool_it_lacks(tmp_path, lacking, advice):
    assert advice in run_python("""if True:
        import os, normpack_backend
        os.dup2(1, 2)
        try:
            normpack_backend.build_wheel(".")
        except SystemExit as stop:
            print(stop)
    """, cwd=tmp_path, PYTHONPATH=str(TOP / "bindings/python/backend"), **lacking)


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (TOP / "docs/reference/python.md").read_text()
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.S))
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed
