"""The words of rich text that an overlay can open from: its links and its tips."""

from grove_ui.core.widget import Widget, element_of
from grove_ui.primitives.text_element import TextElement
from grove_ui.primitives.text_links import MarkedWord


def marked_words(widget: Widget | None) -> list[MarkedWord]:
    """Those that a widget shows. One that is wrapped comes once for each line."""
    element = widget and element_of(widget)
    return element.words if isinstance(element, TextElement) else []


def marked_word(widget: Widget, point: tuple[float, float] | None = None) -> MarkedWord | None:
    """The one at a point of the window or, with no point, the one that the keys have chosen."""
    element = element_of(widget)
    return element.word_at(point) if isinstance(element, TextElement) else None
