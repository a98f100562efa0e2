"""The part of a field's look that draws its text."""

from __future__ import annotations

from grove_ui.authoring.control import Control
from grove_ui.authoring.editing.sheet import Sheet
from grove_ui.authoring.measuring import FixedContent
from grove_ui.core import geometry
from grove_ui.core.tree import Element
from grove_ui.core.widget import Widget, element_of
from grove_ui.primitives.text_block import content_insets, content_size
from grove_ui.primitives.text_budget import RefusedError, TextBudget
from grove_ui.primitives.text_look import TextLook, text_look
from grove_ui.text import Font, Typesetter
from grove_ui.text.font import Label
from grove_ui.text.scripts import needs_pieces

_USUAL_WIDTH = 12  # times the font size


def _on_whole_pixels(font: Font, typesetter: Typesetter) -> Font:
    """With any other pitch, rows would shift against each other as the text scrolls."""
    pitch = max(1, round(font.pitch))
    if pitch == font.pitch:
        return font
    return typesetter.font(font.style._replace(line_height=pitch / font.scale), font.scale)


class TextOwner(Control):
    """What a `text_view` asks of the field whose look it is in."""

    is_multiline = False

    @property
    def shown_text(self) -> str:
        raise NotImplementedError

    def _rows_wanted(self, sheet: Sheet | None) -> int:
        return 1

    def _place_text(self, view: TextViewElement, sheet: Sheet) -> tuple[float, float]:
        """The view is about to draw: scroll, and place the caret. Returns the text's corner."""
        raise NotImplementedError


class TextViewElement(Element):
    _look: TextLook | None = None
    _font: Font
    _sheet: Sheet | None = None

    @property
    def _field(self) -> TextOwner | None:
        owner = self.part_owner and self.part_owner.behaviour
        return owner if isinstance(owner, TextOwner) else None

    def mounted(self) -> None:
        self.layout_node.watch = True

    def restyled(self) -> None:
        look = text_look(self)
        if look is not self._look:
            self._look, self._sheet = look, None
            self._font = _on_whole_pixels(look.font, self.tree.resources.typesetter)
        self.fit()
        self.request_paint()

    def resized(self) -> None:
        if content_size(self)[0] <= 0:  # nothing is wrapped now, so its old rows must not count
            self._sheet = None
            self.fit()
        self.request_paint()

    def unmounted(self) -> None:
        self._look = self._sheet = None
        self.tree.service(TextBudget).forget(self)

    def refresh(self) -> None:
        self._sheet = None  # its glyphs may be evicted, or there may be room for a refused text
        self.request_paint()

    def fit(self) -> None:
        """Ask layout for as many rows as the field wants, and the same width whatever is typed."""
        if self._look is not None and (field := self._field):
            font = self._font
            height = field._rows_wanted(self._sheet) * font.pitch / font.scale
            rows = FixedContent(
                round(font.style.size * _USUAL_WIDTH), height, font.baseline / font.scale
            )
            if rows != self.layout_node.content:
                self.tree.layout.set_content(self.layout_node, rows)

    def sheet(self) -> Sheet | None:
        """What the field shows now, laid out. None while there is no room for it."""
        look, field = self._look, self._field
        if look is None or field is None or (width := content_size(self)[0]) <= 0:
            return None
        text, sheet = field.shown_text, self._sheet
        if look.casing:
            text = look.casing.letter_for_letter(text)
        if sheet is None or sheet.width != width or sheet.text != text:
            try:
                self.tree.service(TextBudget).admit(self, text, look, needs_pieces(text))
            except RefusedError as error:
                self.tree.problems.report(element_of(field), "content", str(error))
                self._sheet = None
                return None
            self.tree.problems.report(element_of(field), "content", None)
        if self._sheet is None or self._sheet.width != width:
            wraps = field.is_multiline and look.flow.wrap != "nowrap"
            flow = look.flow._replace(
                wrap="wrap" if wraps else "nowrap",
                overflow_wrap="break-word",
                ellipsis=False,
                editable=True,
            )
            self._sheet = Sheet(self._font, flow, width)
        self._sheet.set_text(text)
        return self._sheet

    def band(self, y: float) -> tuple[float, float]:
        """The heights in a text that starts at `y` between which it can be seen in the field."""
        field, top = self._field, content_insets(self)[1] + y
        assert field is not None
        for link in (self, *self.ancestors()):
            if link is element_of(field):
                break
            top += geometry.layout_box(link).y
        return -top, geometry.layout_box(element_of(field)).height - top

    def _label(self, field: TextOwner, look: TextLook) -> Label | None:
        """Rows of fields that nobody has touched need no sheets, if their texts are short."""
        if field.has_own_state or field.is_multiline or self.tree.problems.current:
            return None
        text = field.shown_text
        is_plain = not (look.is_aligned or look.flow.rules or look.casing or needs_pieces(text))
        label = self._font.labels[text] if is_plain and len(text) <= look.free_length else None
        if label is None or content_size(self)[0] <= 0:
            return None
        if self._sheet is not None:
            self._sheet = None
            self.tree.service(TextBudget).forget(self)
        return label

    def content_quads(self) -> bytes:
        field, look = self._field, self._look
        if field is None or look is None:
            return b""
        if label := self._label(field, look):
            return look.with_effects(label[2])
        if (sheet := self.sheet()) is None:
            return b""
        x, y = field._place_text(self, sheet)
        return look.with_effects(sheet.quads(x, y, *self.band(y))) if sheet.text else b""


class TextView(Widget, element=TextViewElement, passive=True):
    """Draws the text of the field whose look has it as its part `text`."""

    type = "text_view"
