"""The outline: the widgets as the files have them, whether they show or not."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from grove_ui.core.widget import widget_of
from grove_ui.inspector.captions import one_line
from grove_ui.inspector.design.canvas_drags import name_of
from grove_ui.inspector.design.drop_places import DropPlace
from grove_ui.inspector.design.picking import is_container
from grove_ui.templates.model import SLOT

if TYPE_CHECKING:
    from collections.abc import Mapping

    from grove_ui.core.event import Event
    from grove_ui.core.tree import Element
    from grove_ui.inspector.design.canvas_drags import CanvasTools
    from grove_ui.inspector.written import Keys, WrittenWidget

_CLAUSES = ("for", "if", "slot")
_CAPTIONS = ("text", "title", "placeholder", "name", "src", "bind")


class RowLabel(NamedTuple):
    icon: str
    name: str  # its type; or, for the root of a component, that component's name
    selectors: str
    clauses: list[str]
    caption: str
    is_component: bool
    is_faint: bool


class OutlineRow:
    """A place in a file. It outlasts edits, so that the tree has little to catch up with."""

    def __init__(self, pane: OutlinePane, widget: WrittenWidget) -> None:
        self._pane, self._widget = pane, widget
        self.open = widget.keys[0] == "root" or not widget.is_root
        self.children: list[OutlineRow] | None = None  # None if nothing can be dropped into it

    @property
    def text(self) -> str:
        """What renaming changes."""
        return str(self._widget.node.get("id", ""))

    @property
    def label(self) -> RowLabel:
        return self._pane.label_of(self)


class OutlinePane:
    """`icons` has one for each type."""

    def __init__(self, tools: CanvasTools, icons: Mapping[str, str]) -> None:
        self._tools, self._icons, self._bench = tools, icons, tools.bench
        self._document: object = None
        self._rows: dict[tuple[str, Keys], OutlineRow] = {}
        self._labels: dict[OutlineRow, RowLabel] = {}
        self._revealed = -1
        self._bench.on(outline_select=self._select, outline_rename=self._rename)
        self._bench.on(outline_may_move=self._may_move, outline_move=self._move)
        self._bench.on(outline_drop=self._drop)

    @property
    def pointed(self) -> Element | None:
        """An instance of the widget whose row is under the pointer."""
        bench = self._bench
        hovered = widget_of(bench.panel.input.hovered)
        if hovered is None or not bench.is_showing("outline"):
            return None
        tree = bench.panel["outline"]
        if (index := tree.index_of(hovered)) is None:
            return None
        return next(iter(bench.written.elements(tree.items[index]._widget)), None)

    def refresh(self) -> None:
        bench, tree = self._bench, self._bench.panel["outline"]
        self._labels.clear()
        if self._document is not bench.ui.tree.document:
            self._document, old, self._rows = bench.ui.tree.document, self._rows, {}
            roots = filter(self._tools.picker.is_editable, (w for w in bench.written if w.is_root))
            bench.show(outline=[self._row(widget, old) for widget in roots])
        places = ((widget.source.path, widget.keys) for widget in bench.selection.widgets)
        rows = [self._rows[place] for place in places if place in self._rows]
        if self._revealed != bench.selection.version:
            self._revealed = bench.selection.version
            if set(tree.value or ()) != set(rows):
                tree.value = rows

    def label_of(self, row: OutlineRow) -> RowLabel:
        if row not in self._labels:
            widget = row._widget
            node, type = widget.node, widget.template.type
            is_component = widget.is_root and widget.keys[0] == "components"
            caption = next((str(node[name]) for name in _CAPTIONS if name in node), "")
            is_shown = any(each.is_shown for each in self._bench.written.elements(widget))
            self._labels[row] = RowLabel(
                "component" if is_component else self._icon_of(widget),
                str(widget.keys[1]) if is_component else type,
                "" if is_component else name_of(node).removeprefix(type),
                [one_line(f"{name} {node[name]}") for name in _CLAUSES if name in node],
                Path(widget.source.name).name if is_component else one_line(caption),
                is_component,
                not (is_shown or type == SLOT),
            )
        return self._labels[row]

    def _row(self, widget: WrittenWidget, old: dict[tuple[str, Keys], OutlineRow]) -> OutlineRow:
        place, bench = (widget.source.path, widget.keys), self._bench
        row = self._rows[place] = old.get(place) or OutlineRow(self, widget)
        row._widget, inside = widget, None
        if widget.template.children or is_container(bench.ui.tree.document, widget):
            inside = [self._row(child, old) for child in bench.written.children(widget)]
        if inside != row.children:
            row.children = inside
        return row

    def _icon_of(self, widget: WrittenWidget) -> str:
        template, style = widget.template, widget.template.style.raw
        if template.type in self._bench.ui.tree.document.own_types:
            return "component"
        if template.type == "panel" and style.get("display") == "grid":
            return "layout-grid"
        is_row = "row" in template.classes or "row" in str(style.get("flex_direction"))
        if template.type == "panel" and is_row:
            return "columns-3"
        return self._icons.get(template.type, "box")

    def _select(self, rows: list[OutlineRow]) -> None:
        self._bench.selection.choose_written(row._widget for row in rows)
        self._bench.say("")

    def _rename(self, event: Event) -> None:
        row: OutlineRow = vars(event)["item"]
        self._tools.edits.set("Renamed", [(row._widget, {"id": event.value.strip() or None})])

    def _may_move(self, event: Any) -> None:
        move = event.value
        widgets = [row._widget for row in move.items if isinstance(row, OutlineRow)]
        parent = move.parent and move.parent._widget
        if not parent or any(each.is_root or each.source is not parent.source for each in widgets):
            event.refuse()

    def _move(self, event: Event) -> None:
        self._tools.edits.move([row._widget for row in event.value.items], _place_of(event.value))

    def _drop(self, event: Any) -> None:
        self._tools.edits.insert(_place_of(event.move), event.value.node)


def _place_of(move: Any) -> DropPlace:
    parent, before = move.parent._widget, move.before and move.before._widget
    if before:
        return DropPlace(parent, before.keys[-1], {"slot": before.template.slot})
    return DropPlace(parent, len(parent.template.children), {"slot": None})
