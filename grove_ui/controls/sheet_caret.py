"""Carets and selections in a `Sheet`: what `grove_ui.text.caret` does, across its blocks."""

from grove_ui.controls.boundaries import next_grapheme
from grove_ui.controls.sheet import Block, Sheet
from grove_ui.text import Line, caret
from grove_ui.text.caret import Caret, Rect


def _find(sheet: Sheet, at: Caret) -> tuple[Block, int, int]:
    is_at_wrap = at.upstream and sheet.text[at.index - 1 : at.index] not in ("", "\n")
    return sheet.block_of(at.index - is_at_wrap)


def caret_rect(sheet: Sheet, at: Caret) -> Rect:
    block, start, first = _find(sheet, at)
    x, y, _, _ = caret.caret_rect(block.lines, at.index - start, at.upstream)
    if sheet.flow.wrap != "nowrap":  # spaces hang past the edge
        x = max(0.0, min(x, sheet.width))
    return x + block.x, y + first * sheet.row_height, 0.0, sheet.row_height


def caret_at(sheet: Sheet, x: float, y: float) -> Caret:
    block, start, first = sheet.block_at(y / sheet.row_height)
    found = caret.caret_at(block.lines, x - block.x, y - first * sheet.row_height)
    return Caret(start + found.index, found.upstream)


def line_of(sheet: Sheet, at: Caret) -> Line:
    """The row that a caret is on, with `start` and `end` in the whole text."""
    block, start, _ = _find(sheet, at)
    line = block.lines[caret.row_of(block.lines, at.index - start, at.upstream)]
    return line._replace(start=start + line.start, end=start + line.end)


def step(sheet: Sheet, at: Caret, direction: int) -> int:
    """The index to the left (-1) or right (1) on screen."""
    block, start, _ = _find(sheet, at)
    if found := caret.step(block.lines, at.index - start, direction, at.upstream):
        return start + found.index
    forward = (direction > 0) != line_of(sheet, at).rtl
    return next_grapheme(sheet.text, at.index, 1 if forward else -1)


def selection_rects(sheet: Sheet, low: int, high: int, top: float, bottom: float) -> list[Rect]:
    """What covers a range of the text, between two heights."""
    rects: list[Rect] = []
    for block, start, first, rows in sheet.between(top, bottom) if low < high else ():
        lines, down = block.lines, first * sheet.row_height
        end = lines[rows.stop].start if rows.stop < len(lines) else lines[-1].end
        begin, end = max(low - start, lines[rows.start].start), min(high - start, end)
        if begin < end:
            found = caret.selection_rects(lines, begin, end)
            rects += [(x + block.x, y + down, width, height) for x, y, width, height in found]
    return rects
