"""Quads for lines that need more than words in a row: colours, rules, or only their beginning."""

from collections.abc import Iterable, Sequence

from grove_ui.text import quads
from grove_ui.text.font import Font
from grove_ui.text.quads import QUAD
from grove_ui.text.scripts import BLANKS
from grove_ui.text.shaped import Piece


def compose(
    lines: Iterable[list[tuple[float, Piece]]],
    baselines: Sequence[float],
    rules: tuple[str, ...],
    upto: int | None,
) -> bytes:
    chunks, offsets, tints = [], [], []
    for placed, y in zip(lines, baselines, strict=True):
        last = max(piece.start for _, piece in placed)
        for x, piece in placed:
            start, text, level, span, (advance, width, chunk) = piece
            left, right = x, x + advance
            if upto is not None and start + len(text) > upto:
                if start >= upto:
                    continue
                chunk, shown = _beginning(piece, upto - start)
                left, right = (right - shown, right) if level & 1 else (left, left + shown)
            chunks.append(chunk)
            offsets.append(complex(x + advance - width if level & 1 else x, y))
            tints.append(span.tint)
            if (rules or span.rules) and (start < last or text.strip(BLANKS)) and not span.inline:
                length = int((right + 0.5) // 1 - (left + 0.5) // 1)
                chunks.append(_rules(span.font, {*rules, *span.rules}, length))
                offsets.append(complex(left, y))
                tints.append(span.tint)
    return quads.joined(chunks, offsets, tints)


def _beginning(piece: Piece, length: int) -> tuple[bytes, float]:
    """The quads and the advance of a piece's first characters, where they lie in the whole."""
    chunk, owners = piece.word[2], piece.span.font.owners(piece.text, bool(piece.level & 1))
    size = QUAD.size
    kept = [chunk[n * size : (n + 1) * size] for n, owner in enumerate(owners) if owner < length]
    shown = 0.0
    for characters, advance in piece.advances():
        if length > 0:
            shown += advance
        length -= characters
    return b"".join(kept), shown


def _rules(font: Font, names: set[str], length: int) -> bytes:
    if length <= 0:
        return b""
    record = font.glyphs.sink.rect(length, font.rule_thickness)
    return b"".join(QUAD.pack(0, font.rule_tops[name], record, 0) for name in sorted(names))
