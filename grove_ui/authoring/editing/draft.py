"""Text that is being edited, with its selection and its history. It knows no widgets."""

from typing import NamedTuple

from grove_ui.authoring.editing.boundaries import snapped
from grove_ui.authoring.editing.strings import difference
from grove_ui.text.caret import Caret

MOST_STEPS = 1000
MOST_REMEMBERED = 4_000_000  # characters in all steps


class _Edit(NamedTuple):
    start: int
    removed: str
    inserted: str
    anchor: int  # the selection before it
    caret: int


class Draft:
    """The selection runs from `anchor` to `caret`. Neither is ever inside a grapheme."""

    def __init__(self, text: str = "") -> None:
        self.text = text
        self.anchor = self.caret = len(text)
        self.is_upstream = False  # at a wrap, the caret ends one row and does not start the next
        self.composition = ""  # an input method's: shown in place of the selection, but not entered
        self.clause = 0, 0  # the part of that which the input method is working on
        self._done: list[_Edit] = []
        self._undone: list[_Edit] = []
        self._run: str | None = None  # what the last step was, while another may join it
        self._remembered = 0

    @property
    def span(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    @property
    def composed_text(self) -> str:
        text, (start, end) = self.text, self.span
        return text[:start] + self.composition + text[end:] if self.composition else text

    @property
    def shown_caret(self) -> Caret:
        """Its place in the composed text."""
        if self.composition:
            return Caret(self.span[0] + self.clause[1])
        return Caret(self.caret, self.is_upstream)

    def select(self, anchor: int, caret: int) -> None:
        self.anchor, self.caret = snapped(self.text, anchor), snapped(self.text, caret)
        self._run = None

    def replace(self, start: int, end: int, text: str, run: str | None = None) -> None:
        """Make one edit. Neighbouring edits of the same `run` are undone together."""
        if start == end and not text:
            return
        step = _Edit(start, self.text[start:end], text, self.anchor, self.caret)
        self._remembered += end - start + len(text)
        joined = _joined(self._done[-1], step) if run and run == self._run else None
        self._done[len(self._done) - bool(joined) :] = [joined or step]
        self._undone.clear()
        self._apply(start, end, text)
        self._run = run
        if len(self._done) > MOST_STEPS:
            del self._done[0]
        if self._remembered > MOST_REMEMBERED:
            self._forget_oldest()

    def _forget_oldest(self) -> None:
        sizes = [len(step.removed) + len(step.inserted) for step in self._done]
        while len(sizes) > 1 and sum(sizes) > MOST_REMEMBERED:
            del sizes[0], self._done[0]
        self._remembered = sum(sizes)

    def _apply(self, start: int, end: int, text: str) -> None:
        self.text = "".join((self.text[:start], text, self.text[end:]))
        self.anchor = self.caret = snapped(self.text, start + len(text), forward=True)
        self._run = None

    def undo(self) -> None:
        if self._done:
            self._undone.append(step := self._done.pop())
            self._apply(step.start, step.start + len(step.inserted), step.removed)
            self.select(step.anchor, step.caret)

    def redo(self) -> None:
        if self._undone:
            self._done.append(step := self._undone.pop())
            self._apply(step.start, step.start + len(step.removed), step.inserted)

    def reset(self, text: str) -> None:
        """Take a text from elsewhere, which cannot be undone. The caret stays by its neighbours."""
        self._done.clear()
        self._undone.clear()
        self._remembered = 0
        self._follow(text)

    def amend(self, text: str) -> None:
        """Let the last edit have had this result, as when a program corrects what was typed."""
        if self._undone or not self._done:
            self.reset(text)
            return
        last = self._done.pop()
        rest = self.text[last.start + len(last.inserted) :]
        before = self.text[: last.start] + last.removed + rest
        if before != text:
            start, old_end, new_end = difference(before, text)
            removed, inserted = before[start:old_end], text[start:new_end]
            self._done.append(last._replace(start=start, removed=removed, inserted=inserted))
        self._follow(text)
        if before == text:
            self.select(last.anchor, last.caret)

    def _follow(self, text: str) -> None:
        _, old_end, new_end = difference(self.text, text)

        def moved(index: int) -> int:
            return index + new_end - old_end if index >= old_end else min(index, new_end)

        self.text = text
        self.select(moved(self.anchor), moved(self.caret))


def _joined(last: _Edit, step: _Edit) -> _Edit | None:
    """Two edits as one: more of a word and the spaces after it, or more of a deletion."""
    if step.inserted:
        starts_word = last.inserted[-1:].isspace() and not step.inserted.isspace()
        if step.removed or starts_word or step.start != last.start + len(last.inserted):
            return None
        return last._replace(inserted=last.inserted + step.inserted)
    if last.inserted:
        return None
    if step.start + len(step.removed) == last.start:
        return last._replace(start=step.start, removed=step.removed + last.removed)
    return last._replace(removed=last.removed + step.removed) if step.start == last.start else None
