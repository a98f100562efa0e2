"""A long, changing text laid out in rows, at a cost that depends on the change alone.

The text is cut into blocks of whole rows. An edit makes its block *loose*: not shaped, and with
only a guess at its number of rows. Loose blocks are set again in order, as far as anyone looks.
Setting one may move its end, which loosens the next; mostly the old line breaks soon return.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from math import ceil, floor
from typing import NamedTuple

from grove_ui.authoring.editing.strings import difference
from grove_ui.text import Flow, Font, Lines, Paragraph, scripts
from grove_ui.text.quads import moved

_BLOCK = 500  # characters; a block is cut in two once it has twice as many
_AHEAD = 160  # characters shaped past a block's end, to be sure of where its last row ends


class SheetBlock(NamedTuple):
    """`lines` may go on past the block's own rows, into the text that the next one shows."""

    lines: Lines
    x: float  # of the box that the lines were set in
    width: float
    reach: int  # how many characters decided its rows


class Sheet:
    """Lengths are logical pixels. Every row has the same height."""

    shaped = 0  # characters so far, which is the measure of its work

    def __init__(self, font: Font, flow: Flow, width: float) -> None:
        self.font, self.flow, self.width = font, flow, width
        self.row_height = font.pitch / font.scale
        self.text = ""
        self._blocks: list[SheetBlock | None] = [None]  # None while loose
        self._lengths, self._counts = [0], [1]  # of characters and of rows
        self._starts, self._firsts = [0, 0], [0, 1]  # the same, summed

    @property
    def row_count(self) -> int:
        return self._firsts[-1]

    @property
    def widest(self) -> float:
        if self.flow.wrap != "nowrap":
            return self.width
        return max((block.width for block in self._blocks if block), default=0.0)

    def set_text(self, text: str) -> None:
        if text == self.text:
            return
        start, old_end, new_end = difference(self.text, text)
        first, last = self._number_of(start), self._number_of(old_end) + 1
        self.text, low = text, self._starts[first]
        length = self._starts[last] - low + new_end - old_end
        count = self._firsts[last] - self._firsts[first]
        if abs(new_end - old_end) > _BLOCK:
            wraps = length * self.font.style.size / 2 / max(self.width, 1.0)
            count = 1 + text.count("\n", low, low + length) + int(wraps)
        self._splice(first, last, [(None, length, count)])
        for number in range(first - 1, -1, -1):
            if block := self._blocks[number]:
                if self._starts[number] + block.reach <= start:
                    break
                self._blocks[number] = None

    def tighten(self, blocks: int) -> bool:
        """Set up to so many loose blocks. Returns whether the number of rows is now exact."""
        while None in self._blocks:
            if not blocks:
                return False
            self._set(self._blocks.index(None))
            blocks -= 1
        return True

    def block_of(self, index: int) -> tuple[SheetBlock, int, int]:
        """The block that holds an index, with the index and the row that it starts at."""
        while None in self._blocks[: (number := self._number_of(index)) + 1]:
            self.tighten(1)
        return self._entry(number)

    def block_at(self, row: float) -> tuple[SheetBlock, int, int]:
        """Like `block_of`, for the block nearest to a row."""
        while None in self._blocks[: (number := _place(self._firsts, row)) + 1]:
            self.tighten(1)
        return self._entry(number)

    def between(self, top: float, bottom: float) -> Iterator[tuple[SheetBlock, int, int, range]]:
        """Like `block_of`, for each block between two heights, and which of its rows are."""
        low, high = max(0, floor(top / self.row_height)), ceil(bottom / self.row_height)
        self.block_at(high)
        for number in range(_place(self._firsts, low), _place(self._firsts, high) + 1):
            first = self._firsts[number]
            if rows := range(max(0, low - first), min(self._counts[number], high - first)):
                yield *self._entry(number), rows

    def quads(self, x: float, y: float, top: float, bottom: float) -> bytes:
        """The rows between two heights, with the text's corner at `x`, `y`."""
        scale, chunks = self.font.scale, []
        for block, _, first, rows in self.between(top, bottom):
            across = round(x * scale) + round(block.x * scale)
            down = round(y * scale) + round((first + rows.start) * self.row_height * scale)
            quads = block.lines.quads(rows.start, rows.stop)
            chunks.append(moved(quads, across, down) if across or down else quads)
        return b"".join(chunks)

    def _number_of(self, index: int) -> int:
        return _place(self._starts, index)

    def _entry(self, number: int) -> tuple[SheetBlock, int, int]:
        block = self._blocks[number]
        assert block is not None
        return block, self._starts[number], self._firsts[number]

    def _splice(
        self, first: int, last: int, entries: list[tuple[SheetBlock | None, int, int]]
    ) -> None:
        blocks, lengths, counts = zip(*entries, strict=True)
        self._blocks[first:last] = blocks
        self._lengths[first:last], self._counts[first:last] = lengths, counts
        self._starts = list(accumulate(self._lengths, initial=0))
        self._firsts = list(accumulate(self._counts, initial=0))

    def _set(self, number: int) -> None:
        """Set the first loose block, and give to or take from the next what is left over."""
        text, start, goal = self.text, self._starts[number], self._starts[number + 1]
        if goal - start > 2 * _BLOCK:
            goal = text.rfind("\n", start, start + _BLOCK) + 1 or start + _BLOCK
        block, count = self._wrap(start, goal)
        is_last = count == len(block.lines)
        end = len(text) if is_last else start + block.lines[count].start
        entries: list[tuple[SheetBlock | None, int, int]] = [(block, end - start, count)]
        last = len(self._blocks) if is_last else self._number_of(end)
        if not is_last and self._starts[last] < end:
            rest = self._starts[last + 1] - end
            entries.append((None, rest, ceil(self._counts[last] * rest / self._lengths[last]) or 1))
            last += 1
        self._splice(number, last, entries)

    def _wrap(self, start: int, goal: int) -> tuple[SheetBlock, int]:
        """A block that ends at `goal` if a row starts there, and its number of rows."""
        text, ahead = self.text, len(self.text) if self.flow.wrap == "nowrap" else _AHEAD
        while True:
            end = text.find("\n", max(start, goal - 1), goal + ahead) + 1 or goal + ahead
            block = self._shape(start, end)
            lines = block.lines
            row = lines.row_of(goal - start)
            is_cut = row and goal < len(text) and start + lines[row].start == goal
            if is_cut and self._may_cut(lines, start, row):
                return block, row
            if end >= len(text):
                return block, len(lines)
            for row in range(len(lines) - 1, 0, -1):
                if self._may_cut(lines, start, row):
                    return block, row
            ahead *= 4

    def _shape(self, start: int, end: int) -> SheetBlock:
        text = self.text[start:end]
        self.shaped += len(text)
        paragraph, room = Paragraph(text, self.font, self.flow), self.width
        if self.flow.wrap == "nowrap":
            room = max(room, paragraph.max_width)
        x = self.width - room if self.flow.rtl else 0.0
        reach = len(text) + (not text.endswith("\n"))
        return SheetBlock(paragraph.lines(room), x, paragraph.max_width, reach)

    def _may_cut(self, lines: Lines, start: int, row: int) -> bool:
        """A block finds its direction by itself, so it must start on a row that tells the truth."""
        line = lines[row]
        index = start + line.start
        if self.text[index - 1] == "\n":
            return True
        sample = self.text[index : index + _AHEAD].partition("\n")[0]
        if not scripts.has_right_to_left(sample):
            return not line.rtl
        from grove_ui.text.direction import base_level

        return bool(base_level(sample, self.flow.rtl)) == line.rtl


def _place(sums: list[int], at: float) -> int:
    return max(0, min(bisect_right(sums, at), len(sums) - 1) - 1)
