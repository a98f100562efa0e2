"""What the Edit and Arrange menus, and the keys on the canvas, do to the selection."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from grove_ui.core import geometry
from grove_ui.core.widget import element_of
from grove_ui.document.drafts import FileDraft
from grove_ui.inspector.design import rectangles
from grove_ui.inspector.design.drop_places import DropPlace, is_absolute
from grove_ui.inspector.design.handles import StartingBox
from grove_ui.inspector.design.structure import outermost
from grove_ui.style.properties import SIDES

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.inspector.design.canvas_drags import CanvasTools
    from grove_ui.inspector.design.canvas_pane import CanvasPane
    from grove_ui.inspector.design.picking import PickedWidget
    from grove_ui.inspector.written import WrittenWidget

_WRAPPERS: dict[str, dict[str, Any]] = {
    "row": {"type": "panel", "class": "row"},
    "column": {"type": "panel", "gap": 8},
    "card": {"type": "panel", "class": "card"},
    "scroll": {"type": "scroll"},
}
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class WidgetCommands:
    def __init__(self, tools: CanvasTools, canvas: CanvasPane) -> None:
        self._bench, self._edits, self._canvas = tools.bench, tools.edits, canvas
        self._artboard = tools.artboard
        edits = tools.edits
        on_selection: dict[str, Callable[[list[WrittenWidget]], object]] = {
            "copy": self._copy,
            "cut": lambda widgets: self._copy(widgets) and edits.delete(widgets, is_cut=True),
            "duplicate": edits.duplicate,
            "delete": edits.delete,
            "rename": self._rename,
            "unwrap": lambda widgets: edits.unwrap(widgets[-1]),
            "move_earlier": partial(self._reorder, by=-1),
            "move_later": partial(self._reorder, by=1),
            "toggle_absolute": lambda widgets: self._toggle_absolute(),
            "edit_text": lambda widgets: any(map(canvas.text.begin, canvas.selected[-1:])),
            "select_parent": lambda widgets: self._select(
                [self._bench.written.parent(widgets[-1])]
            ),
            "select_all": self._select_all,
        }
        for name, wrapper in _WRAPPERS.items():
            on_selection[f"wrap_in_{name}"] = partial(edits.wrap, wrapper=wrapper)
        self._bench.on(**{name: partial(self._run, each) for name, each in on_selection.items()})
        self._bench.on(paste=self._paste, canvas_key=self._key, zoom_to_selection=self._frame)

    def _run(self, command: Callable[[list[WrittenWidget]], object]) -> None:
        if self._bench.panel.state["playing"]:
            self._bench.say("Stop playing first (Ctrl+P)")
        elif widgets := self._bench.selection.widgets:
            command(widgets)
        else:
            self._bench.say("this was made in Python, and is in no file", is_failure=True)

    def _key(self, event: Event) -> None:
        """Arrows nudge an absolute widget, and move any other among its siblings."""
        step, selected = _ARROWS.get(event.key), self._canvas.selected
        if event.key == "escape" and self._canvas.drag:
            self._canvas.cancel()
        elif event.key == "escape":
            self._bench.run("select_parent")
        elif event.key == "enter" and not event.modifiers:
            if not any(map(self._canvas.text.begin, selected[-1:])) and selected:
                self._select(self._bench.written.children(selected[-1].written)[:1])
        elif step and selected and all(is_absolute(each.element) for each in selected):
            far = 10 if "shift" in event.modifiers else 1
            by = step[0] * far, step[1] * far
            self._edits.set("Moved", [(each.written, self._shifted(each, by)) for each in selected])
        elif step:
            self._run(partial(self._reorder, by=sum(step)))
        elif event.key != "space":
            return
        event.stop()

    def _shifted(self, picked: PickedWidget, by: rectangles.Point) -> dict[str, Any]:
        return StartingBox(self._bench.written, picked).shifted(by)

    def _select(self, widgets: list[Any]) -> None:
        if any(widgets):
            self._bench.selection.choose_written(widgets)

    def _select_all(self, widgets: list[WrittenWidget]) -> None:
        written = self._bench.written
        self._select(written.children(written.parent(widgets[-1]) or widgets[-1]))

    def _copy(self, widgets: list[WrittenWidget]) -> bool:
        widgets = outermost(widgets)
        source = widgets[0].source
        if not source.content:
            return False
        text = FileDraft(source).copy([each.keys for each in widgets if each.source is source])
        self._bench.panel.platform.set_clipboard(text)
        self._bench.say("Copied as YAML")
        return True

    def _paste(self) -> None:
        text, place = self._bench.panel.platform.get_clipboard(), self._edits.beside_selection()
        if place and not self._bench.panel.state["playing"]:
            self._edits.paste(place, text)

    def _rename(self, widgets: list[WrittenWidget]) -> None:
        def rename(name: str) -> bool:
            widget = self._bench.selection.widget
            return widget is None or self._edits.set("Renamed", [(widget, {"id": name or None})])

        outline = self._bench.panel["outline"]
        if not (self._bench.panel.input.focused is element_of(outline) and outline.rename()):
            self._bench.ask("Give it an id", str(widgets[-1].node.get("id", "")), rename)

    def _reorder(self, widgets: list[WrittenWidget], by: int) -> None:
        widgets, written = outermost(widgets), self._bench.written
        edge = widgets[0 if by < 0 else -1]
        if parent := written.parent(edge):
            position = int(edge.keys[-1]) + (-1 if by < 0 else 2)
            if 0 <= position <= len(parent.template.children):
                self._edits.move(widgets, DropPlace(parent, position))

    def _toggle_absolute(self) -> None:
        """Take widgets out of the flow where they stand, or put them back."""
        changes = []
        for each in self._canvas.selected:
            values: dict[str, Any] = dict.fromkeys(("position", "inset", *SIDES))
            if not is_absolute(each.element):
                values = {"position": "absolute", **self._shifted(each, (0, 0))}
            changes += [] if each.written.is_root else [(each.written, values)]
        if changes:
            self._edits.set("Set position", changes)

    def _frame(self) -> None:
        if selected := self._canvas.selected:
            self._artboard.frame(
                rectangles.around(geometry.bounds(each.element) for each in selected)
            )
