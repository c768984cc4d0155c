"""Specs, plugins, INI files, and the errors of each."""
import pickle
import shutil

import numpy as np
import pytest

import normpack
from normpack import PLUGIN_DIR, Codec, Frame, codecs
from support import TOP, compile_library, random_vectors

NORMALS = random_vectors(100, 3)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current one, with a plugin and an INI. Its name could be taken for a spec."""
    folder = tmp_path / "größe:a=1, b"
    folder.mkdir()
    shutil.copy(PLUGIN_DIR / "hexband.so", folder / "mine.so")
    (folder / "game.ini").write_text("[gbuffer]\nplugin = mine.so\ncodec = hexband\nbits = 20\n")
    monkeypatch.chdir(folder)
    return folder


@pytest.mark.parametrize("name", codecs())
def test_a_canonical_spec_opens_the_same_codec(name):
    codec = Codec(name)
    assert "version=" in codec.spec and Codec(codec.spec).spec == codec.spec


def test_keywords_override_the_spec():
    codec = Codec("oct:BITS=8,facing=-y", bits=np.int64(24), precise=True)
    assert codec.spec == "oct:version=1,bits=24,storage=snorm,precise=true,facing=-y"
    assert Codec("stereographic", scale=1.5).spec.endswith("scale=1.5")


def test_plugins_and_ini_files(folder):
    expected = Codec("hexband:bits=20")
    for codec in (Codec(plugin="mine.so", bits=20), Codec(folder / "mine.so", bits=20),
                  Codec(expected.spec, plugin=folder / "mine.so"),
                  Codec("gbuffer", config="game.ini"), Codec(expected.spec, config="game.ini")):
        assert codec.spec == expected.spec and str(folder) in repr(codec)
        assert np.array_equal(codec.pack(NORMALS), expected.pack(NORMALS))
    assert codecs(config="game.ini") == ["gbuffer"] and codecs(plugin="mine.so") == ["hexband"]


def test_the_environment(folder, monkeypatch):
    monkeypatch.setenv("NORMPACK_CONFIG", "game.ini")
    monkeypatch.setenv("NORMPACK_ISA", "scalar")
    assert codecs() == ["gbuffer"] and Codec("gbuffer").isa == "scalar"
    assert "oct" in codecs(config=PLUGIN_DIR / "normpack.ini")
    monkeypatch.setenv("NORMPACK_CONFIG", "")
    assert "oct" in codecs()


def test_a_plugin_of_several_codecs(tmp_path):
    plugin = compile_library(tmp_path / "two.so", TOP / "tests/core/probe.c", "-DTWIN")
    assert Codec("twin:steps=3", plugin=plugin).spec.startswith("twin:")
    with pytest.raises(normpack.SpecError, match="name a codec: .*two.so has probe, twin"):
        Codec(plugin)
    with pytest.raises(normpack.SpecError, match="13 steps are unlucky"):
        Codec("twin:steps=13", plugin=plugin)
    with pytest.raises(normpack.NoShaderError, match="twin"):
        Codec("twin", plugin=plugin).shader()


def test_pickles_open_from_another_folder(folder, monkeypatch):
    originals = [Codec("oct:bits=24"), Codec(plugin="mine.so"), Codec("gbuffer", config="game.ini")]
    pickled = pickle.dumps([originals, Frame(originals[2], 9)])
    monkeypatch.chdir(folder.parent)
    copies, frame = pickle.loads(pickled)
    assert list(map(repr, copies)) == list(map(repr, originals))
    assert np.array_equal(copies[1].pack(NORMALS), originals[1].pack(NORMALS))
    assert (frame.codec.spec, frame.tangent_bits) == (originals[2].spec, 9)


@pytest.mark.parametrize("arguments, error, message", [
    (dict(spec="otc"), normpack.SpecError, "otc"),
    (dict(spec="oct:bits=15"), normpack.SpecError, "bits=15"),
    (dict(spec="oct", colour=1), normpack.SpecError, "colour"),
    (dict(spec="oct\0:bits=8"), normpack.ArgumentError, "NUL"),
    (dict(), normpack.SpecError, "name a codec: the package has .*oct"),
    (dict(spec=16), TypeError, "not int"),
    (dict(spec="./mine.so"), normpack.SpecError, r"cannot name a file.*plugin=PATH"),
    (dict(spec="mine.so:bits=16"), normpack.SpecError, r"cannot name a file"),
    (dict(plugin="absent.so"), normpack.PluginError, "größe.*absent.so.*No such file"),
    (dict(plugin="game.ini"), normpack.PluginError, "game.ini"),
    (dict(spec="oct", config="absent.ini"), normpack.ConfigError, "absent.ini.*No such file"),
    (dict(plugin="mine.so", config="game.ini"), normpack.ArgumentError, "not both"),
])
def test_errors(folder, arguments, error, message):
    with pytest.raises(error, match=message):
        Codec(**arguments)


def test_an_error_names_its_line_and_survives_a_pickle(folder):
    (folder / "bad.ini").write_text("[oct]\nplugin = oct.so\nnonsense\n")
    with pytest.raises(normpack.ConfigError, match="bad.ini:3") as caught:
        codecs(config="bad.ini")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), copy.line) == (normpack.ConfigError, str(caught.value), 3)
