"""The exceptions."""


class Error(Exception):
    """Any failure of normpack. `line` is the line of the INI file that is to blame, or 0."""

    line: int = 0


class ArgumentError(Error, ValueError):
    """A bad shape, code, map or choice."""


class DTypeError(Error, TypeError):
    """Normals that are not floats, or codes that are not integers of their full width."""


class OutOfMemoryError(Error, MemoryError):
    """The library could not allocate memory."""


class ConfigError(Error):
    """A mistake in the INI file or the environment."""


class SpecError(Error, ValueError):
    """An unknown codec, or a bad or refused option."""


class PluginError(Error):
    """A plugin that does not load, or breaks the ABI."""


class NoShaderError(Error):
    """The codec has no shader, or none for these options."""


BY_STATUS: dict[int, type[Error]] = {
    1: ArgumentError, 2: OutOfMemoryError, 3: ConfigError, 4: SpecError, 5: PluginError,
    100: NoShaderError, 111: ArgumentError,
}


def chosen(name: str, what: str, choices: dict[str, int]) -> int:
    try:
        return choices[str(name).lower()]
    except KeyError:
        raise ArgumentError(f"unknown {what} {name!r}; choose from {', '.join(choices)}") from None
