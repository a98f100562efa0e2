"""The panes that look into a running screen. Both F12 and the editor have them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol

from grove_ui.core.widget import widget_of
from grove_ui.inspector import box_model, widget_rows
from grove_ui.inspector.property_rows import Properties
from grove_ui.inspector.records import EventLog, FrameLog

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.core.tree import Element
    from grove_ui.inspector.workbench import Workbench


class InspectorPane(Protocol):
    def refresh(self) -> None:
        """Fill the panel's state. It is only called while the pane shows."""


class WidgetsPane:
    """The tree of live widgets, with the parts of controls."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._root = widget_rows.WidgetNode(bench.ui.tree.root)
        self._revealed: object = None
        bench.on(select=lambda node: bench.selection.choose(widget_rows.shown_by(node)))

    @property
    def pointed(self) -> Element | None:
        """The widget whose row is under the pointer."""
        panel = self._bench.panel
        hovered = widget_of(panel.input.hovered)
        if hovered is None or not self._bench.is_showing("widgets"):
            return None
        index = panel["widgets"].index_of(hovered)
        return None if index is None else widget_rows.shown_by(panel["widgets"].items[index])

    def refresh(self) -> None:
        bench = self._bench
        if widget_rows.shown_by(self._root) is not bench.ui.tree.root:
            self._root = widget_rows.WidgetNode(bench.ui.tree.root)
        bench.show(widgets=[self._root])
        element, tree = bench.selection.element, bench.panel["widgets"]
        if self._revealed != (now := (bench.selection.version, tree)):
            self._revealed = now
            self._reveal(tree, widget_rows.path_to(self._root, element))

    def _reveal(self, tree: Any, path: list[widget_rows.WidgetNode]) -> None:
        for node in path[:-1]:
            tree.expand(node)
        is_new, tree.value = tree.value is not path[-1], path[-1]  # or its row was just clicked
        self._bench.panel.tree.settle()
        if path[-1] in tree.items:
            index = tree.items.index(path[-1])
            if is_new and index not in map(tree.index_of, tree.children[1:-1]):
                tree.scroll_to(index, "center")
                self._bench.panel.tree.settle()
            tree.current_index = index


class StylesPane:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self.properties = Properties(bench.ui, bench.files, bench.secrets)
        bench.on(force=bench.selection.hold, write=self._write, add=self._add)
        bench.on(restore=lambda event, text: setattr(event.target, "value", text))

    def refresh(self) -> None:
        selection = self._bench.selection
        self.properties.read(selection.element)
        self._bench.show(sections=self.properties.sections(), forced=selection.held.copy())
        self._bench.show(states=sorted(selection.element.states))

    def _save(self, name: str, typed: str, section: int | None) -> bool:
        return self._bench.attempt(
            lambda: self.properties.write(name, typed, section), f"Saved {name}"
        )

    def _write(self, event: Event, name: str, section: int | None) -> None:
        if self._save(name, event.value, section):
            event.target.stop_editing()

    def _add(self, event: Event, section: int) -> None:
        name, colon, typed = (part.strip() for part in event.value.partition(":"))
        if not (name and colon):
            self._bench.say("Write a name and a value, as in padding: 8", is_failure=True)
        elif self._save(name, typed, section):
            event.target.value = ""


class ComputedPane:
    def __init__(self, bench: Workbench, properties: Properties) -> None:
        self._bench, self._properties = bench, properties

    def refresh(self) -> None:
        element, state = self._bench.selection.element, self._bench.panel.state
        self._properties.read(element)
        rows = self._properties.computed(state["defaults"])
        wanted = state["filter"].strip().lower().replace("-", "_")
        self._bench.show(computed=[row for row in rows if wanted in row.name])
        self._bench.show(box=box_model.diagram(element))


class StatePane:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    def refresh(self) -> None:
        bench, element = self._bench, self._bench.selection.element
        is_open = bench.panel["state"]["data"].is_expanded
        routes = element.resolved.routes[0]
        groups = {
            "state": bench.ui.tree.reactor.scope.names,
            "names in scope": widget_rows.local_names(element),
            "props": {n: prop.read(element) for n, prop in routes.items() if n in element.props},
        }
        nodes = []
        for name, values in groups.items():
            entries = list(dict.items(values))
            inside = widget_rows.data_nodes(entries, bench.secrets, is_open, (name,))
            group = {"key": (name,), "name": name, "text": "", "kind": "group", "open": True}
            nodes += [group | {"children": inside}] if inside else []
        bench.show(data=nodes)


class EventsPane:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self.log = EventLog(bench.secrets)
        bench.on(clear_events=lambda: self.log.entries.clear())

    def refresh(self) -> None:
        self.log.hears_motion = self._bench.panel.state["motion"]
        self._bench.show(events=list(self.log.entries))


class FramesPane:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self.log = FrameLog()

    def refresh(self) -> None:
        self._bench.show(graph=self.log.graph())
