"""Packs unit normals and tangent frames into 8 to 32 bits.

    codec = normpack.Codec("oct:bits=16")
    codes = codec.pack(normals)      # (..., 3) floats to (...) unsigned integers
    normals = codec.unpack(codes)    # and back, as float32
"""
from ._codec import Codec
from ._errors import (ArgumentError, ConfigError, DTypeError, Error, NoShaderError,
                      OutOfMemoryError, PluginError, SpecError)
from ._frame import Frame
from ._library import PLUGIN_DIR, library as _c
from ._maps import from_pixels
from ._registry import codecs
from ._tally import DomainWarning, InvalidInputWarning, Tally
from ._texture import Compressed, Level, Texture

__all__ = [
    "ArgumentError", "Codec", "Compressed", "ConfigError", "DTypeError", "DomainWarning", "Error",
    "Frame", "InvalidInputWarning", "Level", "NoShaderError", "OutOfMemoryError", "PLUGIN_DIR",
    "PluginError", "SpecError", "Tally", "Texture", "codecs", "from_pixels",
]
__version__: str = _c.npk_version().decode()

# Tracebacks and pickles then name the package, and not its private modules.
for _name in set(__all__) - {"PLUGIN_DIR"}:
    globals()[_name].__module__ = __name__
