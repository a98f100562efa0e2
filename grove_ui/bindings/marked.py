"""Text that remembers which of its parts may hold markup."""

from collections.abc import Iterable

Piece = tuple[str, bool]  # (text, is_markup)


class Marked(str):
    """A string in `pieces`. The author's pieces may hold tags; bound data stays literal."""

    pieces: tuple[Piece, ...]

    @classmethod
    def of(cls, pieces: Iterable[Piece]) -> "Marked":
        kept = tuple([piece for piece in pieces if piece[0]])
        text = cls("".join([piece[0] for piece in kept]))
        text.pieces = kept
        return text

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Marked):
            return self.pieces == other.pieces
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__
