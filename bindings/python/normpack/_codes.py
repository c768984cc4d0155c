"""What the codes of normals and of frames share."""
from __future__ import annotations

from typing import TYPE_CHECKING

from ._optional import batch

if TYPE_CHECKING:
    from ._types import ArrayLike, Bytes, Codes, CodeType


class CodeFormat:
    _code_bits: int
    _code_size: int

    @property
    def code_bits(self) -> int:
        """The low bits that a code may use, with any padding between its fields."""
        return self._code_bits

    @property
    def code_size(self) -> int:
        """The bytes of one code in C and in files: 1 to 4."""
        return self._code_size

    @property
    def dtype(self) -> CodeType:
        """The type of the codes: uint8, uint16 or, for three bytes and four, uint32."""
        return batch.code_dtype(self._code_size)

    def to_bytes(self, codes: ArrayLike) -> bytes:
        """The codes as `normpack pack` stores them: `code_size` little-endian bytes each."""
        return batch.codes_to_bytes(codes, self._code_size, self._code_bits)

    def from_bytes(self, data: Bytes) -> Codes:
        """Stored codes, as a flat array. Bytes that are not whole codes are an `ArgumentError`."""
        return batch.codes_from_bytes(data, self._code_size)
