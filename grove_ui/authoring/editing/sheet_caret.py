"""Carets and selections in a `Sheet`: what `grove_ui.text.caret` does, across its blocks."""

from grove_ui.authoring.editing.boundaries import next_grapheme
from grove_ui.authoring.editing.sheet import Sheet, SheetBlock
from grove_ui.authoring.editing.sheet_excerpt import around_index, around_point, is_long_run
from grove_ui.text import Line, Lines, caret
from grove_ui.text.caret import Caret, Rect


def _find(sheet: Sheet, at: Caret) -> tuple[SheetBlock, int, int]:
    is_at_wrap = at.upstream and sheet.text[at.index - 1 : at.index] not in ("", "\n")
    return sheet.block_of(at.index - is_at_wrap)


def _corner(lines: Lines, index: int, upstream: bool = False) -> tuple[float, float]:
    near = around_index(lines, index)
    x, y, _, _ = caret.caret_rect(near.lines, index - near.start, upstream)
    return x + near.x, y + near.y


def caret_rect(sheet: Sheet, at: Caret) -> Rect:
    block, start, first = _find(sheet, at)
    x, y = _corner(block.lines, at.index - start, at.upstream)
    if sheet.flow.wrap != "nowrap":  # spaces hang past the edge
        x = max(0.0, min(x, sheet.width))
    return x + block.x, y + first * sheet.row_height, 0.0, sheet.row_height


def caret_at(sheet: Sheet, x: float, y: float) -> Caret:
    block, start, first = sheet.block_at(y / sheet.row_height)
    x, y = x - block.x, y - first * sheet.row_height
    near = around_point(block.lines, x, y)
    found = caret.caret_at(near.lines, x - near.x, y - near.y)
    return Caret(start + near.start + found.index, found.upstream)


def line_of(sheet: Sheet, at: Caret) -> Line:
    """The row that a caret is on, with `start` and `end` in the whole text."""
    block, start, _ = _find(sheet, at)
    line = block.lines[caret.row_of(block.lines, at.index - start, at.upstream)]
    return line._replace(start=start + line.start, end=start + line.end)


def step(sheet: Sheet, at: Caret, direction: int) -> int:
    """The index to the left (-1) or right (1) on screen."""
    block, start, _ = _find(sheet, at)
    near = around_index(block.lines, at.index - start)
    start += near.start
    if found := caret.step(near.lines, at.index - start, direction, at.upstream):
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
            found = _cover(lines, begin, end)
            rects += [(x + block.x, y + down, width, height) for x, y, width, height in found]
    return rects


def _cover(lines: Lines, low: int, high: int) -> list[Rect]:
    line = lines[lines.row_of(low)]
    if high > line.end or not is_long_run(lines, line):
        return caret.selection_rects(lines, low, high)
    left, right = _corner(lines, low)[0], _corner(lines, high)[0]
    return [(left, line.y, right - left, line.height)]
