"""What the guard met in a batch: counted for the caller, or else warned of."""
from __future__ import annotations

import math
import warnings
from dataclasses import dataclass

from ._library import npk_tally


class InvalidInputWarning(RuntimeWarning):
    """Some normals or tangents were not directions, and got a stand-in."""


class DomainWarning(RuntimeWarning):
    """Some normals lay outside the codec's domain, so their error may be large."""


@dataclass
class Tally:
    """Pass one to `pack` to get counts in place of warnings. Each call adds to it.

    An index is flat, in C order, and counts through all the calls; it is None while its count is 0.
    Threads do not share a tally.
    """

    count: int = 0
    """Normals seen."""
    invalid: int = 0
    """Normals that were zero, NaN or infinite."""
    first_invalid: int | None = None
    out_of_domain: int = 0
    """Normals outside the codec's domain."""
    first_out_of_domain: int | None = None
    invalid_tangents: int = 0
    """Tangents that were zero, not finite, or parallel to their normal."""
    first_invalid_tangent: int | None = None


_FINDINGS = [
    ("invalid", "first_invalid", InvalidInputWarning,
     "normals are zero, NaN or infinite, and were packed as the facing axis"),
    ("out_of_domain", "first_out_of_domain", DomainWarning,
     "normals are outside the codec's domain, where the error may be large"),
    ("invalid_tangents", "first_invalid_tangent", InvalidInputWarning,
     "tangents are zero, not finite or parallel to their normal, and were given the angle 0"),
]


def report(seen: npk_tally, shape: tuple[int, ...], tally: Tally | None) -> None:
    for count_name, first_name, category, finding in _FINDINGS:
        count = getattr(seen, count_name)
        if not count:
            continue
        first = getattr(seen, first_name)
        if tally is None:
            index = [first // math.prod(shape[axis + 1:]) % size for axis, size in enumerate(shape)]
            # The level of the line that called `pack`.
            warnings.warn(f"{count} of {seen.count} {finding}; the first is at {index or [0]}",
                          category, stacklevel=4)
            continue
        if not getattr(tally, count_name):
            setattr(tally, first_name, tally.count + first)
        setattr(tally, count_name, getattr(tally, count_name) + count)
    if tally is not None:
        tally.count += seen.count
