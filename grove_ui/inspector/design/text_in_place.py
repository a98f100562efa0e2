"""Editing a widget's text in a field that lies over it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from grove_ui.core import geometry
from grove_ui.style.types import hex_color

if TYPE_CHECKING:
    from grove_ui.core.tree import Element
    from grove_ui.inspector.design.canvas_drags import CanvasTools
    from grove_ui.inspector.design.picking import PickedWidget

_TEXTS = ("text", "title", "placeholder", "label", "caption")
_SMALLEST, _LARGEST = 12, 64  # the field's letters, whatever the zoom


class TextInPlace:
    """The field has the text as it is written, with its `${...}`."""

    def __init__(self, tools: CanvasTools) -> None:
        self._tools, self._bench = tools, tools.bench
        self._edited: tuple[PickedWidget, str, Element] | None = None  # its prop, and what shows it
        self._written = ""
        self._bench.on(finish_text=self.finish, drop_text=self.close)

    @property
    def is_open(self) -> bool:
        return self._edited is not None

    def begin(self, picked: PickedWidget) -> bool:
        """False if it has no text."""
        element, widget = picked
        props = element.resolved.routes[0]
        names = [name for name in _TEXTS if name in props and props[name].kind.takes_text]
        if not names or widget.template is not element.template:
            return False
        name = next((name for name in names if name in widget.node), names[0])
        raw = widget.source.text(widget.node, name) if name in widget.node else ""
        now = props[name].read(element)
        texts = (each for each in element.walk() if each.template.type == "text")
        label = next((each for each in texts if each.props.get("text") == now), element)
        self._edited, self._written = (picked, name, label), str(raw)
        self.update()
        field = self._bench.find("lines_in_place" if "\n" in self._written else "line_in_place")
        field.value = self._written
        field.focus()
        field.start_editing()
        field.select()
        return True

    def finish(self, text: str) -> None:
        if self._edited is None:
            return
        (element, _), name, _ = self._edited
        self.close()
        widget = self._bench.written.of(element)  # the file may have been saved meanwhile
        if widget and text != self._written:
            self._tools.edits.set(f"Set {name}", [(widget, {name: text})])

    def close(self) -> None:
        was_open, self._edited = self.is_open, None
        self.update()
        if was_open and self._bench.is_showing("canvas"):
            self._bench.panel.post(self._refocus)

    def update(self) -> None:
        field = None
        if self._edited is not None and (label := self._edited[2]).is_mounted:
            artboard, style = self._tools.artboard, label.computed
            size = style.get("font_size", 14) * artboard.factor
            field = {
                "box": list(artboard.on_canvas(geometry.bounds(label))),
                "size": min(max(size, _SMALLEST), _LARGEST),
                "weight": style.get("font_weight", 400),
                "background": hex_color(label.tree.theme.tokens.color("background")),
                "color": hex_color(label.tree.theme.tokens.color("text")),
                "has_lines": "\n" in self._written,
            }
        else:
            self._edited = None
        self._bench.show(in_place=field)

    def _refocus(self) -> None:
        """Unless a click has put the focus elsewhere."""
        panel = self._bench.panel
        if panel.input.editing is None and self._bench.is_showing("canvas"):
            self._bench.find("surface").focus()
