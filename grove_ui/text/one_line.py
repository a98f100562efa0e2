"""Sets a short text on one line as a paragraph would, without a paragraph's fixed costs."""

from collections.abc import Sequence
from itertools import accumulate, chain
from math import inf

from grove_ui.text import scripts
from grove_ui.text.compose import compose
from grove_ui.text.font import LABEL_LENGTH, TOLERANCE, Font, Label
from grove_ui.text.pieces import Rooms, Span, Styled, elide, measure_unit, split_blanks


def one_line(
    text: str, spans: Sequence[Span], font: Font, rules: tuple[str, ...], room: float = inf
) -> tuple[Label, Rooms] | None:
    """A label with any colours, fonts, pictures and rules, ended by an ellipsis if over `room`.

    With it come the rooms that give the same label.
    None if it needs a paragraph: it is long, reads from the right, or is taller than its font.
    """
    if not 0 < len(text) <= LABEL_LENGTH or not text.isprintable() or scripts.needs_pieces(text):
        return None
    for span in spans:
        if span.font is not font or span.inline:
            above, below = span.extent()
            if above > font.baseline or below > font.pitch - font.baseline:
                return None
    styled = Styled(text, font, spans)
    units = styled.itemise(scripts.break_units(text), [(len(text), 0)])
    pen = longest = ink = 0.0
    for advance, width in map(measure_unit, units):
        pen, ink, longest = pen + advance, pen + width, max(longest, width)
    pieces = list(chain.from_iterable(units))
    low, high = ink - TOLERANCE, inf
    if room * font.scale < low:
        pieces, (low, high) = elide(text, split_blanks(pieces, 0)[0], room * font.scale, 0)
        high = min(high, ink - TOLERANCE)
        pen = longest = sum([piece.word[0] for piece in pieces])
    elif text[-1] == " ":  # rules leave out the last blanks
        pieces = list(chain(*split_blanks(pieces, 0)))
    lefts = accumulate([piece.word[0] for piece in pieces], initial=0.0)
    quads = compose(styled, [list(zip(lefts, pieces))], [font.baseline], rules, None)  # noqa: B905
    return (font.logical(pen), font.logical(longest), quads), (low, high)
