"""Quads for lines that need more than words in a row: colours, rules, or only their beginning."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import inf

from grove_ui.text import quads
from grove_ui.text.font import Font
from grove_ui.text.pieces import Piece, Span, Styled
from grove_ui.text.quads import QUAD
from grove_ui.text.scripts import BLANKS


def compose(
    styled: Styled,
    lines: Iterable[list[tuple[float, Piece]]],
    baselines: Sequence[float],
    rules: tuple[str, ...],
    upto: int | None,
) -> bytes:
    drawn: list[tuple[bytes, complex, int]] = []  # quads, their offset and their tint
    has_rules = rules or any(span.rules for span in styled.spans)
    for placed, y in zip(lines, baselines, strict=True):
        styled.font.meter.spend(2 + 2 * len(placed))
        last = max(piece.start for _, piece in placed)
        for x, piece in placed:
            start, text, level, _, (advance, width, chunk), _ = piece
            shown = len(text) if upto is None else min(len(text), upto - start)
            if shown < bool(text):
                continue
            spans, ink = styled.spans_of(piece), len(text.rstrip(BLANKS))
            origin = complex(x + advance - width if level & 1 else x, y)
            if spans[0][0] >= ink <= shown:
                drawn.append((chunk, origin, spans[0][1].tint))
            else:
                drawn += ((quad, origin, tint) for quad, tint in _tinted(piece, spans, shown))
            if has_rules and (start < last or ink) and not piece.span.inline:
                for left, right, span in _ruled(piece, spans, rules, shown):
                    length = int((x + right + 0.5) // 1 - (x + left + 0.5) // 1)
                    rule = _rules(piece.span.font, {*rules, *span.rules}, length)
                    drawn.append((rule, complex(x + left, y), span.tint))
    return quads.joined(*zip(*drawn, strict=True)) if drawn else b""


def _boundaries(piece: Piece) -> dict[int, float]:
    """How far from the piece's left edge each of its graphemes starts, and the last one ends."""
    index, along, found = 0, 0.0, {}
    for length, advance in (*piece.advances(), (0, 0.0)):
        found[index] = piece.word[0] - along if piece.level & 1 else along
        index, along = index + length, along + advance
    return found


def _ruled(
    piece: Piece, spans: list[tuple[int, Span]], rules: tuple[str, ...], shown: int
) -> Iterator[tuple[float, float, Span]]:
    """The left and right of what is shown of each span. A grapheme belongs where it starts."""
    if not (rules or any(span.rules for _, span in spans)):
        return
    if len(spans) == 1 and shown == len(piece.text):
        yield 0.0, piece.word[0], spans[0][1]
        return
    boundaries, index = _boundaries(piece), 0
    for end, span in spans:
        begin = boundaries[index]
        while index < min(end, shown) or index not in boundaries:
            index += 1
        yield min(begin, boundaries[index]), max(begin, boundaries[index]), span


def _tinted(piece: Piece, spans: list[tuple[int, Span]], shown: int) -> Iterator[tuple[bytes, int]]:
    """Each quad of a piece's first characters, in its character's colour."""
    font, rtl = piece.span.font, bool(piece.level & 1)
    font.meter.spend(3 * len(piece.text))
    tints: list[int] = []
    for end, span in spans:
        tints += [span.tint] * (end - len(tints))
    boundaries: dict[int, float] = {}
    owners = font.owners(piece.text, rtl, piece.context)
    for (x, y, record, _), owner in zip(QUAD.iter_unpack(piece.word[2]), owners, strict=True):
        if owner.start >= shown:
            continue
        cuts = [at for at in owner[1:] if tints[at] != tints[at - 1]]
        if cuts:  # a ligature keeps its shape, and is coloured in slices
            boundaries = boundaries or _boundaries(piece)
            cuts = [at for at in cuts if at in boundaries]
        if not cuts:
            yield QUAD.pack(x, y, record, 0), tints[owner.start]
            continue
        pen, outside = x + (piece.word[0] - piece.word[1]) * rtl, inf if rtl else -inf
        edges = pairwise([outside, *(round(boundaries[at] - pen) for at in cuts), -outside])
        for at, edge in zip([owner.start, *cuts], edges, strict=True):
            if part := font.glyphs.slice(record, *sorted(edge)):
                yield QUAD.pack(x, y, part, 0), tints[at]


def _rules(font: Font, names: set[str], length: int) -> bytes:
    if length <= 0:
        return b""
    record = font.glyphs.sink.rect(length, font.rule_thickness)
    return b"".join(QUAD.pack(0, font.rule_tops[name], record, 0) for name in sorted(names))
