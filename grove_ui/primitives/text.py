"""The `text` widget."""

from __future__ import annotations

from typing import Any, cast

from grove_ui.bindings.marked import Marked
from grove_ui.core.event import Event
from grove_ui.core.handler_prop import HandlerProp
from grove_ui.core.prop import Prop
from grove_ui.core.widget import TypedWidget, element_of
from grove_ui.primitives.text_element import TextElement
from grove_ui.primitives.text_painter import TextProp
from grove_ui.style.kinds import BOOLEAN, TEXT, Kind, number

_USUAL_SPEED = 40.0
_SPEED = number(0)


def _text(raw: Any, folder: str) -> str:
    text: str = TEXT.parse(raw, folder)
    return raw if type(raw) is Marked else text


def _speed(raw: Any, folder: str) -> Any:
    return _USUAL_SPEED * raw if isinstance(raw, bool) else _SPEED.parse(raw, folder)


class UIText(TypedWidget, element=TextElement, passive=True):
    """Text in any script, wrapped to its box."""

    type = "text"
    aria_role = "label"

    text = TextProp(Kind("text", _text, TEXT.schema, takes_text=True), "", "What it says.")
    markup = Prop(BOOLEAN, False, "Whether tags such as [b] and [color=red] style the text.")
    typewriter = Prop(
        Kind("number", _speed, {"type": ["number", "boolean"], "minimum": 0}),
        0.0,
        "Reveals the text at this many characters a second, a box-full at a time.",
    )
    on_link = HandlerProp("A link was followed. `value` is its target.")
    on_page_end = HandlerProp("The typewriter has completed a page. `value` is its number.")
    on_finished = HandlerProp("The typewriter has completed the last page.")
    on_next = HandlerProp("The player pressed again after the last page.")

    @property
    def plain_text(self) -> str:
        """The text without its tags."""
        return _text_of(self).plain_text

    @property
    def line_count(self) -> int:
        """How many lines it has in its box, on all pages."""
        return _text_of(self).line_count

    @property
    def overflows(self) -> bool:
        """Whether any of the text is cut off, or lies outside its box or its parent's."""
        return _text_of(self).overflows

    @property
    def undrawn_characters(self) -> str:
        """Those that no font has, and that are drawn as boxes."""
        return _text_of(self).undrawn_characters

    @property
    def page(self) -> int:
        """The page that the typewriter is on, from 0. Setting it types that page afresh."""
        return _text_of(self).page

    @page.setter
    def page(self, page: int) -> None:
        _text_of(self).page = page

    @property
    def page_count(self) -> int:
        return _text_of(self).page_count

    @property
    def is_typing(self) -> bool:
        """Whether some of this page is still hidden."""
        return _text_of(self).is_typing

    def skip(self) -> None:
        """Show the rest of this page at once."""
        _text_of(self).skip()

    def advance(self) -> bool:
        """Skip, or else turn the page. False if there was nothing left to show."""
        return _text_of(self).advance()

    def handle_click(self, event: Event) -> None:
        _text_of(self).click(event)

    def handle_navigate(self, event: Event) -> None:
        _text_of(self).navigate(event)

    def handle_pointer_move(self, event: Event) -> None:
        _text_of(self).pointer_move(event)


def _text_of(widget: UIText) -> TextElement:
    return cast(TextElement, element_of(widget))
