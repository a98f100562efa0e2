"""The texts in a `selectable` widget as one document, even where a list has not built its rows."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import Any, NamedTuple

from grove_ui.authoring.editing.boundaries import next_grapheme, next_word, paragraph_around
from grove_ui.bindings.values import same
from grove_ui.core import geometry
from grove_ui.core.tree import Element
from grove_ui.input.traits import can_focus
from grove_ui.primitives.text_block import content_insets
from grove_ui.primitives.text_element import TextElement
from grove_ui.scene.resolve import own_point
from grove_ui.text import caret, markup

END = 1 << 40  # beyond any index
_NEARBY = 2048  # rows on each side in which a row's item is first looked for


class TextSpot(NamedTuple):
    """A place between two characters. Outside a list, all is in row 0."""

    row: int
    text: int  # which of the row's texts
    offset: int


def is_control(element: Element) -> bool:
    """Whether it has its own use for a press, so that the text in it is not selected."""
    if isinstance(element, TextElement):
        return bool(element.props.get("selectable"))
    if hasattr(element.behaviour, "built_rows"):  # a list inside would be copied only in part
        return True
    is_passive = element.aria_role == "scroll_view" or "row" in element.states
    return element.template.type == "scrollbar" or (not is_passive and can_focus(element))


def texts_in(element: Element) -> Iterator[TextElement]:
    if isinstance(element, TextElement):
        yield element
    for child in element.mounted_children:
        is_hidden = not child.props.get("visible", True) or child.computed.get("display") == "none"
        if not (is_hidden or child.top_layer or child.is_leaving or is_control(child)):
            yield from texts_in(child)


def written(text: TextElement) -> str:
    """Without tags, and with a stand-in for each picture. It needs no layout."""
    raw = text.props.get("text", "")
    if not text.props.get("markup"):
        return str(raw)
    stretches = markup.Markup(raw, lambda tag, value: value).stretches
    return "".join(part for part, _ in stretches)


def _separator(before: Element, after: Element) -> str:
    around = next(each for each in after.ancestors() if each in before.ancestors())
    return " " if str(around.computed.get("flex_direction")).startswith("row") else "\n"


class TextRegion:
    def __init__(self, element: Element) -> None:
        self.element = element

    @property
    def _rows(self) -> Any:
        """The recycler, if it is a list."""
        return getattr(self.element.behaviour, "_rows", None)

    @property
    def row_count(self) -> int:
        return 1 if self._rows is None else len(self._rows.items)

    def built(self) -> dict[int, list[TextElement]]:
        """The texts that have widgets, by row."""
        if self._rows is None:
            return {0: list(texts_in(self.element))}
        rows = (row for row in self._rows.shown if row._element.is_mounted)
        return {row.index: list(texts_in(row._element)) for row in rows}

    def text_at(self, spot: TextSpot) -> TextElement | None:
        texts = self.built().get(spot.row, [])
        return texts[min(spot.text, len(texts) - 1)] if texts else None

    # Following what a spot is in, as rows come and go.

    def holder_of(self, spot: TextSpot) -> Any:
        """A list's item; or outside a list, the text itself."""
        return self.text_at(spot) if self._rows is None else self._item_at(spot.row)

    def follow(self, spots: list[TextSpot], holders: list[Any]) -> list[TextSpot | None]:
        """Where some spots are now. None for one whose holder has gone."""
        pairs = zip(spots, holders, strict=True)
        if self._rows is not None:
            rows = ((spot, self._row_of(item, spot.row)) for spot, item in pairs)
            return [None if row is None else spot._replace(row=row) for spot, row in rows]
        texts, reused = self.built()[0], self.element.tree.refilled.keys()
        return [
            spot._replace(text=texts.index(text))
            if text in texts and reused.isdisjoint((text, *text.ancestors()))
            else None
            for spot, text in pairs
        ]

    def _item_at(self, row: int) -> Any:
        rows = self._rows
        if not 0 <= row < len(rows.items):
            return None
        return rows.items[row][1] if rows.is_numbered else rows.items[row]

    def _row_of(self, item: Any, row: int) -> int | None:
        """Where an item is now that was in this row, as when a log has dropped its first lines."""
        for distance in range(_NEARBY):
            for at in (row - distance, row + distance):
                if 0 <= at < self.row_count and same(self._item_at(at), item):
                    return at
        found: int | None = self._rows.find(item) if self._rows.is_in_memory else None
        return found

    # Points and steps.

    def spot_at(self, x: float, y: float) -> TextSpot | None:
        """The place nearest to a point of the window: on its line if any text is."""
        best, least = None, (inf, inf)
        for row, texts in self.built().items():
            for at, text in enumerate(texts):
                left, top, width, height = geometry.bounds(text)
                away = max(top - y, y - top - height, 0.0), max(left - x, x - left - width, 0.0)
                if away < least:
                    best, least = (row, at, text), away
        if best is None or (shown := best[2].shown_lines()) is None:
            return None
        (row, at, text), (lines, drop) = best, shown
        (x, y), insets = own_point(text.tree.scene, text.scene_index, x, y), content_insets(text)
        x, y = x - insets[0], y - insets[1] - drop
        if not -lines[0].height / 2 <= y <= lines.height + lines[-1].height / 2:
            return TextSpot(row, at, 0 if y < 0 else len(written(text)))
        return TextSpot(row, at, caret.caret_at(lines, x, y).index)

    def caret_box(self, spot: TextSpot) -> tuple[TextElement, caret.Rect] | None:
        """A spot's text, and its place from the top left of that."""
        if (text := self.text_at(spot)) is None or (shown := text.shown_lines()) is None:
            return None
        (lines, drop), insets = shown, content_insets(text)
        x, y, _, height = caret.caret_rect(lines, min(spot.offset, lines[-1].end))
        return text, (x + insets[0], y + insets[1] + drop, 1.0, height)

    def moved(self, spot: TextSpot, command: str) -> TextSpot:
        """Where one of a field's movements leads. The spot must be in view."""
        if command.startswith("text"):
            return TextSpot(0, 0, 0) if command == "text_start" else self.end
        if (found := self.caret_box(spot)) is None:
            return spot
        text, (x, y, _, height) = found
        words, offset = written(text), min(spot.offset, len(written(text)))
        spot = TextSpot(spot.row, self.built()[spot.row].index(text), offset)
        if command.startswith("line"):
            return spot._replace(offset=paragraph_around(words, offset)[command == "line_end"])
        if command.endswith(("up", "down")):
            step, box = 1 if command.endswith("down") else -1, geometry.bounds(text)
            to = self.spot_at(box.x + x, box.y + y + height * (0.5 + step)) or spot
            return to if (to > spot if step > 0 else to < spot) else self._beside(spot, step)
        step = 1 if command.endswith("right") != (text.computed.get("direction") == "rtl") else -1
        to_offset = (next_word if command.startswith("word") else next_grapheme)(
            words, offset, step
        )
        return self._beside(spot, step) if to_offset == offset else spot._replace(offset=to_offset)

    def _beside(self, spot: TextSpot, step: int) -> TextSpot:
        """The near end of the next text that way, or else the far end of this one."""
        start = 0 if step > 0 else END
        if 0 <= spot.text + step < len(self.built()[spot.row]):
            return TextSpot(spot.row, spot.text + step, start)
        if 0 <= spot.row + step < self.row_count:
            return TextSpot(spot.row + step, start, start)
        return spot._replace(offset=END - start)

    @property
    def end(self) -> TextSpot:
        return TextSpot(self.row_count - 1, END, END)

    # Reading.

    def read(self, first: TextSpot, last: TextSpot) -> str:
        """Rows are lines. Texts that stand side by side have a space between them."""
        lines = []
        for row, texts in self._visit(range(first.row, min(last.row + 1, self.row_count))):
            pieces, before = list[str](), None
            for at, text in enumerate(texts):
                if span := covered(first, last, row, at, len(texts)):
                    pieces += [_separator(before, text)] if before else []
                    pieces.append(written(text)[span[0] : span[1]])
                    before = text
            lines.append("".join(pieces))
        return "\n".join(lines).replace("\ufffc", "")

    def _visit(self, wanted: range) -> Iterator[tuple[int, list[TextElement]]]:
        """A row that is not built is read by lending its item to one that is, with no layout."""
        built, rows, passes = self.built(), self._rows, self.element.tree.passes
        if rows is None or not rows.shown or all(map(built.__contains__, wanted)):
            yield from ((row, built[row]) for row in wanted if row in built)
            return
        lent = next((row for row in rows.shown if not row._had_focus), rows.shown[0])
        own = lent.index, lent.item
        try:
            for row, item in zip(wanted, rows.between(wanted.start, wanted.stop), strict=False):
                rows._assign(lent, row, item)
                passes.rebuild()
                yield row, list(texts_in(lent._element))
        finally:
            rows._assign(lent, *own)


def covered(
    first: TextSpot, last: TextSpot, row: int, at: int, count: int
) -> tuple[int, int] | None:
    """How much of one of a row's `count` texts lies between two spots."""
    start, end = ((spot.row, min(spot.text, count - 1)) for spot in (first, last))
    if not start <= (row, at) <= end:
        return None
    return first.offset if start == (row, at) else 0, last.offset if end == (row, at) else END
