"""A text widget's content: what layout measures, and what is then fitted into the box."""

from __future__ import annotations

from math import floor, inf
from typing import TYPE_CHECKING

from grove_ui.core.tree import Element
from grove_ui.text import Lines, Paragraph, Span
from grove_ui.text.font import TOLERANCE, Label
from grove_ui.text.quads import moved

if TYPE_CHECKING:
    from grove_ui.primitives.text_look import TextLook
    from grove_ui.primitives.text_rich import RichText

_SIZE_STEP = 0.5  # pixels between the sizes that shrinking tries
_HEIGHT_SLACK = 0.5


class TextBlock:
    """Most texts are labels, which come ready from a cache and need no paragraph while they fit."""

    __slots__ = (
        "_paragraph", "failure", "label", "line_height", "look", "max_width",
        "may_not_fit", "min_width", "own_width", "pages", "rich", "text", "widths",
    )  # fmt: skip

    ratio = None

    def __init__(self, look: TextLook) -> None:
        self.look = look
        self.pages = False  # whether lines that do not fit are kept for later pages
        self.text = ""
        self.failure: ValueError | None = None  # of wrapping it for layout
        self.rich: RichText | None = None
        self.label: Label | None = None
        self.may_not_fit = False  # whether its label would be broken or cut in a narrow box
        self._paragraph: Paragraph | None = None
        self.min_width = self.max_width = -1.0
        self.widths: tuple[float, float] | None = None  # between which the last `quads` hold
        self.own_width = 0.0  # that they take up, if they have yet to be aligned in the box
        self.line_height = look.font.pitch / look.font.scale

    def set_label(self, text: str, label: Label) -> bool:
        """Show a short, plain text. Returns whether layout has to hear of it."""
        self.text, self.label = text, label
        look, (width, least, _) = self.look, label
        if least < width and look.flow.wrap == "nowrap":
            least = width
        if look.may_narrow:
            least = look.flow.least_width(least, look.font) * look.least_share
        if width == self.max_width and least == self.min_width and self._paragraph is None:
            return False
        self.max_width, self.min_width, self._paragraph = width, least, None
        self.may_not_fit = least != width or look.needs_box
        return True

    def replace_label(self, text: str) -> None:
        """Catch up with a text that has the same size as the last."""
        if text != self.text:
            self.text, self._paragraph = text, None

    def set_paragraph(self, text: str) -> None:
        self.text, self.label, self.failure, self.may_not_fit = text, None, None, False
        self._paragraph = paragraph = self._set_at(self.look.size)
        self.max_width, self.min_width = paragraph.max_width, paragraph.min_width
        self.min_width *= self.look.least_share

    @property
    def least_for_label(self) -> float:
        """The narrowest content box that shows a label whole."""
        return self.max_width - TOLERANCE / self.look.font.scale

    def shows_label(self, width: float, height: float) -> bool:
        """Whether a label is shown as it is in a content box of this size."""
        is_too_low = self.look.shrinks and self.line_height > height + _HEIGHT_SLACK
        return width >= self.least_for_label and not is_too_low

    @property
    def baseline(self) -> float:
        font = self.look.font
        return self._paragraph.baseline if self._paragraph else font.baseline / font.scale

    @property
    def paragraph(self) -> Paragraph:
        if self._paragraph is None:
            self._paragraph = self._set_at(self.look.size)
        return self._paragraph

    def height_at(self, width: float) -> float:
        if self.label and (width >= self.max_width or self._is_one_line()):
            return self.line_height
        paragraph = self._paragraph
        if paragraph and (lines := paragraph.lines_like(width, self.look.clamp)) is not None:
            return lines.height
        try:
            with self.look.font.meter:
                return self.paragraph.lines(width, self.look.clamp).height
        except ValueError as error:  # layout cannot stop, so the widget is told when it is painted
            self.failure = error
            return self.line_height

    def quads(self, width: float, height: float) -> bytes:
        """For a content box of this size, and if possible for others too: see `widths`."""
        look = self.look
        if self.label and self.shows_label(width, height):
            self.widths, self.own_width = (self.least_for_label, inf), self.max_width
            return self.label[2]
        quads = self._elided_label(width) if self.label and look.flow.ellipsis else None
        if quads is None and (quads := self._loose_quads(width, height)) is None:
            self.widths, self.own_width = None, 0.0
            quads = self.fitted_quads(width, height)
        return look.with_effects(quads) if look.layers else quads

    def _elided_label(self, width: float) -> bytes | None:
        if self.look.shrinks or not self._is_one_line():
            return None
        spans = self.rich.spans(1) if self.rich else ()
        text = "".join([span.text for span in spans]) or self.text
        if (line := self.look.one_line(text, spans, max(width, 0.0))) is None:
            return None
        ((self.own_width, _, quads), (low, high)), scale = line, self.look.font.scale
        self.widths = low / scale, high / scale
        return quads

    def _loose_quads(self, width: float, height: float) -> bytes | None:
        """Those of lines that depend on their box only for where they end, and for alignment."""
        look, flow, scale = self.look, self.look.flow, self.look.font.scale
        if self.failure or self.pages or look.shrinks or flow.align == "justify":
            return None
        if (lines := self.paragraph.lines_like(width, look.clamp)) is None:
            lines = self.paragraph.lines(width, look.clamp)
        if flow.ellipsis and lines.fitting(height) < len(lines):
            return None
        low, high = lines.low, lines.high
        is_placed = look.is_aligned or flow.ellipsis  # by more than where its lines break
        if lines.cut or (is_placed and width * scale < lines.snug.offered - TOLERANCE):
            lines = self.paragraph.lines(width, look.clamp)
            lines.placed(len(lines) - 1)
            if look.is_aligned or lines.elided_alike is None:
                return None
            low, high = max(low, lines.elided_alike[0]), min(high, lines.elided_alike[1])
        elif is_placed:
            lines = lines.snug
            low, self.own_width = max(low, lines.offered - TOLERANCE), lines.offered / scale
        self.widths = None if flow.ellipsis and len(lines) > 1 else (low / scale, high / scale)
        return lines.quads()

    def fitted_quads(self, width: float, height: float) -> bytes:
        """For a content box of just this size, and with no shadows."""
        lines = self.fitted(width, height)
        drop = self.drop(lines)
        return moved(lines.quads(), 0, drop) if drop else lines.quads()

    def fitted(self, width: float, height: float) -> Lines:
        """The lines to show: shrunk, clamped and ended by an ellipsis as the style asks."""
        if failure := self.failure:
            self.failure = None
            raise failure
        if self.pages:
            return self.paragraph.lines(width)
        paragraph = self._shrunk(width, height) if self.look.shrinks else self.paragraph
        lines = paragraph.lines(width, self.look.clamp)
        if self.look.flow.ellipsis and (rows := lines.fitting(height)) < len(lines):
            return paragraph.lines(width, rows)
        return lines

    def drop(self, lines: Lines) -> int:
        """Device pixels that keep a line that has shrunk in the middle of the full-size one."""
        if not self.look.shrinks or len(lines) > 1:
            return 0
        return max(0, round((self.paragraph.lines()[0].height - lines.height) * lines.scale / 2))

    def lacking(self) -> str:
        """The characters that no font has."""
        spans = self.paragraph.spans if self.rich else [Span(self.text, self.look.font)]
        found = (span.font.lacking(span.text) for span in spans if not span.inline)
        return "".join(dict.fromkeys("".join(found)))

    def _is_one_line(self) -> bool:
        flow = self.look.flow
        is_rigid = self.min_width == self.max_width and flow.overflow_wrap == "normal"
        return is_rigid or flow.wrap == "nowrap"

    def _set_at(self, size: float) -> Paragraph:
        look = self.look
        font = look.font if size == look.size else look.variant(size)
        text = self.rich.spans(size / (look.size or 1)) if self.rich else self.text
        return Paragraph(text, font, look.flow)

    def _shrunk(self, width: float, height: float) -> Paragraph:
        full, least = self.look.size, self.look.least_size
        if self._fits(self.paragraph, width, height):
            return self.paragraph
        # Smaller text fits a box as full-size text fits a larger one, so the search shapes nothing.
        low, high = least, full
        while high - low > _SIZE_STEP / 4:
            middle = (low + high) / 2
            fits = self._fits(self.paragraph, width * full / middle, height * full / middle)
            low, high = (middle, high) if fits else (low, middle)
        size = max(least, floor(high / _SIZE_STEP) * _SIZE_STEP)
        while not self._fits(paragraph := self._set_at(size), width, height) and size > least:
            size = max(least, size - max(_SIZE_STEP, size // 32))  # rounding made it a bit larger
        return paragraph

    def _fits(self, paragraph: Paragraph, width: float, height: float) -> bool:
        return not overflows(paragraph.lines(width, self.look.clamp), height)


def overflows(lines: Lines, height: float) -> bool:
    return lines.cut or lines.too_wide or lines.height > height + _HEIGHT_SLACK


def content_insets(element: Element) -> memoryview[float]:
    """Its border and padding: left, top, right, bottom."""
    return element.tree.scene.content_insets(element.scene_index)


def content_size(element: Element) -> tuple[float, float]:
    return element.tree.scene.content_size(element.scene_index)
