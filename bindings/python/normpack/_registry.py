"""From a spec to its plugin: one of the package's, an entry of an INI file, or a file."""
from __future__ import annotations

import os
from collections.abc import Mapping
from ctypes import CDLL, c_void_p, sizeof
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ._errors import ArgumentError, ConfigError, SpecError
from ._library import (MODULE_SUFFIX, NPK_REGISTRY_NO_INI, PLUGIN_DIR, Handle, c_string, library,
                       npk_registry_options)

if TYPE_CHECKING:
    from ._types import PathName

# A wheel that was built without inih lacks this file.
_OWN_INI = PLUGIN_DIR / "normpack.ini"


class Origin(NamedTuple):
    """Where codecs come from: an absolute path, or neither for the package's own."""

    config: str | None = None
    plugin: str | None = None


def origin_of(config: PathName | None, plugin: PathName | None) -> Origin:
    if plugin is not None:
        if config is not None:
            raise ArgumentError("give a plugin or a config, not both")
        return Origin(plugin=str(Path(plugin).absolute()))
    if config is None:
        config = os.environ.get("NORMPACK_CONFIG") or None
    return Origin() if config is None else Origin(config=str(Path(config).absolute()))


def _entry_point(plugin: Path) -> int:
    entry = CDLL(str(plugin)).npk_plugin_entry
    entry.restype = c_void_p
    return int(entry())


def open_registry(origin: Origin) -> Handle:
    options = npk_registry_options(sizeof(npk_registry_options))
    if origin.plugin:
        options.flags, options.plugin_path = NPK_REGISTRY_NO_INI, c_string(origin.plugin)
    elif _OWN_INI.exists():
        options.ini_path = c_string(origin.config or str(_OWN_INI))
    elif origin.config:
        raise ConfigError(f"cannot read {origin.config}: this package was built without inih; "
                          "install inih (Debian: libinih-dev) and build the package again")
    else:
        plugins = [_entry_point(path) for path in sorted(PLUGIN_DIR.glob("*" + MODULE_SUFFIX))]
        options.flags = NPK_REGISTRY_NO_INI
        options.linked = (c_void_p * (len(plugins) + 1))(*plugins)
    return Handle(library.npk_registry_open_with, library.npk_registry_close, options)


def _names(registry: Handle) -> list[str]:
    return [library.npk_registry_name(registry, index).decode()
            for index in range(library.npk_registry_count(registry))]


def codecs(*, config: PathName | None = None, plugin: PathName | None = None) -> list[str]:
    """The names that `Codec` opens, given the same `config` or `plugin`."""
    return _names(open_registry(origin_of(config, plugin)))


def _key(option: str) -> str:
    return option.partition("=")[0].strip().lower()


def full_spec(spec: str, overrides: Mapping[str, object], origin: Origin, registry: Handle) -> str:
    """With the overrides, and with the name of a plugin's only codec if it had no name."""
    name, colon, listed = spec.partition(":")
    # Specs are stored beside data, so one must never be able to load code.
    if "/" in spec or "\\" in spec or name.endswith((".so", ".dll")):
        raise SpecError(f"{spec!r}: a spec cannot name a file; open a plugin with "
                        "Codec(plugin=PATH), or an INI with Codec(NAME, config=PATH)")
    if not name:
        names = _names(registry)
        if not origin.plugin or len(names) != 1:
            raise SpecError(f"name a codec: {origin.plugin or origin.config or 'the package'} "
                            f"has {', '.join(names) or 'none'}")
        name = names[0]
    overridden = set(map(_key, overrides))
    options = [option for option in listed.split(",") if colon and _key(option) not in overridden]
    options += [f"{key}={value}" for key, value in overrides.items()]
    return f"{name}:{','.join(options)}" if options else name
