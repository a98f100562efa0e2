"""Fills the inspector's layout from a UI, and acts on what is done there."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grove_ui import stock
from grove_ui.core import geometry, theming
from grove_ui.core.tree import Element
from grove_ui.core.widget import Widget, element_of, widget_of
from grove_ui.errors import LayoutError
from grove_ui.input import events
from grove_ui.input.later import Countdown
from grove_ui.inspector import box_model, widget_rows
from grove_ui.inspector.captions import Secrets
from grove_ui.inspector.dock import Dock
from grove_ui.inspector.file_editor import EditError, FileEditor, StaleError
from grove_ui.inspector.preview import Preview
from grove_ui.inspector.property_rows import Properties
from grove_ui.inspector.records import EventLog, FrameLog
from grove_ui.keys import PRIMARY
from grove_ui.style.theme import STOCK_THEMES
from grove_ui.ui import UI

if TYPE_CHECKING:
    from grove_ui.core.event import Event

_PERIOD = 0.2  # seconds between readings of the page that shows


class Inspector:
    """`ui.inspect()` opens one. `panel` is its own UI."""

    def __init__(self, ui: UI) -> None:
        self.ui = ui
        self.panel = UI(stock.folder("layouts") / "inspector" / "main.yaml")
        self.panel.inspectable = False
        self._dock = Dock(ui, self.panel)
        self._preview = Preview(ui)
        self._editor = FileEditor(ui)
        self._secrets = Secrets(ui.tree)
        self._properties = Properties(ui, self._editor, self._secrets)
        self._events = EventLog(self._secrets)
        self._frames = FrameLog()
        self._root = widget_rows.WidgetNode(ui.tree.root)
        self._selected = ui.tree.root
        self._pointed: Element | None = None
        self._forced: list[str] = []  # states that are held on the selected widget
        self._shown: dict[str, Any] = {}
        self._time = self._due = 0.0
        self._has_changed = True
        self._is_own_frame = False  # it is drawn only for the panel's sake
        self._alarm = Countdown()
        self._register_actions()
        ui.tree.hooks.event.add(self._events.hear)
        ui.tree.hooks.settled.add(self._note_change)
        self._select(ui.input.focused or ui.tree.root)
        self.picking = True
        self.update(0.0)

    # For programs and tests; the panel's controls do the same.

    @property
    def selected(self) -> Widget:
        widget: Widget = self._selected_element.widget
        return widget

    @property
    def _selected_element(self) -> Element:
        return self._selected if self._selected.is_mounted else self.ui.tree.root

    def select(self, widget: Widget) -> None:
        """Show a widget's details, and its place in the tree."""
        self._select(element_of(widget))

    def _select(self, element: Element) -> None:
        self._release_states()
        self._selected, self._has_changed, self._due = element, True, 0.0
        self._follow_root()
        tree, path = self.panel["widgets"], widget_rows.path_to(self._root, element)
        for node in path[:-1]:
            tree.expand(node)
        is_new, tree.value = tree.value is not path[-1], path[-1]  # or its row was just clicked
        self._show(status="", is_failure=False)
        self.panel.tree.settle()
        if path[-1] in tree.items:
            index = tree.items.index(path[-1])
            if is_new and index not in map(tree.index_of, tree.children[1:-1]):
                tree.scroll_to(index, "center")
                self.panel.tree.settle()
            tree.current_index = index

    @property
    def picking(self) -> bool:
        """Whether a click on the UI selects a widget, in place of using it."""
        return self._dock.pick is not None

    @picking.setter
    def picking(self, on: bool) -> None:
        self._dock.pick, self._pointed = self._pick if on else None, None
        if on:  # the UI will not see the pointer leave, nor its buttons come up
            self.ui.input.pointer.release_all()
            self.ui.input.handle(events.PointerLeft())
        self._show(picking=on)

    def edit(self, name: str, typed: str, section: int | None = None) -> Path:
        """Write a property of the selected widget to its file. Raises `EditError`."""
        if section is None:
            self._properties.read(self._selected_element)
        return self._properties.write(name, typed, section)

    def undo(self) -> Path:
        return self._editor.undo()

    def redo(self) -> Path:
        return self._editor.redo()

    def preview(self, **settings: Any) -> None:
        """Any of `size`, `scale`, `theme` and `locale`. None gives the UI its own again."""
        for name, value in settings.items():
            if not (setter := getattr(self._preview, f"set_{name}", None)):
                raise TypeError(f"expected size, scale, theme or locale, not {name}")
            setter(value)
        self._show(previewing=True)
        self._arrange()

    def close(self) -> None:
        ui = self.ui
        if ui.inspector is not self:
            return
        ui.inspector = None
        ui.tree.hooks.event.discard(self._events.hear)
        ui.tree.hooks.settled.discard(self._note_change)
        self._alarm.stop()
        self._release_states()
        self.panel.focused = None
        self.panel.handle(events.PointerLeft())
        self.panel.close()
        self._preview.end()
        theming.resize(ui.tree, self._dock.size, self._dock.scale)
        ui.scene.touch()

    # For the UI, which lets the inspector stand in for its tree and its input.

    @property
    def scale(self) -> float:
        return self._dock.scale

    def resize(self, size: tuple[float, float], scale: float) -> None:
        self._dock.size, self._dock.scale = size, scale
        self._arrange()

    @property
    def wants_pointer(self) -> bool:
        return self._dock.wants_pointer or self.ui.input.wants_pointer

    @property
    def wants_keyboard(self) -> bool:
        return self._dock.has_keys or self.ui.input.wants_keyboard

    def handle(self, event: events.InputEvent) -> bool:
        if self.panel.platform is not self.ui.platform:
            self.panel.platform = self.ui.platform
        if isinstance(event, events.Key) and event.down and self._shortcut(event):
            return True
        if isinstance(event, events.PointerMove | events.PointerLeft):
            self._pointed = None
        if not isinstance(event, events.PointerMove):
            self._due = 0.0
        return self._dock.handle(event)

    def update(self, dt: float) -> None:
        ui, panel = self.ui, self.panel
        self._time += dt
        self._follow_root()
        self._arrange()
        for state in self._forced:
            self._selected.set_state(state, True)
        if self._time >= self._due:
            self._due = self._time + _PERIOD
            self._read()
        self._highlight()
        self._is_own_frame = not ui.needs_draw
        panel.update(dt)
        if panel.needs_draw:
            ui.scene.touch()
        else:
            self._is_own_frame = False
        self._alarm.stop()
        wait = min(panel.sleep_time, self._due - self._time if self._has_changed else math.inf)
        if wait < math.inf:
            self._alarm.start(ui.tree, wait, lambda: None)

    def page_origin(self, origin: tuple[int, int]) -> tuple[int, int]:
        return self._dock.page_origin(origin)

    def render(self, origin: tuple[int, int]) -> None:
        if not self._is_own_frame:
            self._frames.add(self.ui.stats)
        self.panel.render(origin)

    # Filling the panel.

    def _show(self, **values: Any) -> None:
        for name, value in values.items():
            if name not in self._shown or self._shown[name] != value:
                self._shown[name] = self.panel.state[name] = value

    def _note_change(self) -> None:
        self._has_changed = True

    def _follow_root(self) -> None:
        if widget_rows.shown_by(self._root) is not self.ui.tree.root:
            self._root = widget_rows.WidgetNode(self.ui.tree.root)
        self._show(widgets=[self._root])

    def _arrange(self) -> None:
        preview = self._preview
        self._show(**self._dock.arrange(preview))
        size = "{:g} × {:g}".format(*preview.size) if preview.size else None
        self._show(size=size, scale=preview.scale, theme=preview.theme, locale=preview.locale)

    def _read(self) -> None:
        ui, state, history = self.ui, self.panel.state, self._editor.history
        if not self._selected.is_mounted:
            self._select(
                next((w for w in self._selected.ancestors() if w.is_mounted), ui.tree.root)
            )
        element, page = self._selected, state["page"]
        self._has_changed, self._events.hears_motion = False, state["motion"]
        self._secrets.look()
        self._show(can_undo=bool(history.done), can_redo=bool(history.undone))
        self._show(forced=self._forced.copy())
        self._show(locales=ui.locales, themes=self._themes(), problems=len(ui.errors))
        self._show(problem=next((error.message for error in ui.errors), ""))
        if page in ("styles", "computed"):
            self._properties.read(element)
        if page == "styles":
            self._show(sections=self._properties.sections(), states=sorted(element.states))
        elif page == "computed":
            rows = self._properties.computed(state["defaults"])
            wanted = state["filter"].strip().lower().replace("-", "_")
            self._show(computed=[row for row in rows if wanted in row.name])
            self._show(box=box_model.diagram(element))
        elif page == "state":
            self._show(data=self._data(element))
        elif page == "events":
            self._show(events=list(self._events.entries))
        else:
            self._show(graph=self._frames.graph())

    def _themes(self) -> list[Any]:
        """The stock ones, and the files in a `themes` folder beside the layout."""
        assets, path = self.ui.tree.assets, self.ui.path
        folder = Path(path).parent / "themes" if path else None
        names = assets.listdir(str(folder)) if folder else []
        files = (name for name in names if name.lower().endswith((".yaml", ".yml", ".json")))
        own = [{"label": name, "value": f"{folder}/{name}"} for name in files]
        return [*STOCK_THEMES, *own]

    def _data(self, element: Element) -> list[dict[str, Any]]:
        is_open = self.panel["state"]["data"].is_expanded
        props = {
            n: p.read(element) for n, p in element.resolved.routes[0].items() if n in element.props
        }
        groups = {
            "state": self.ui.tree.reactor.scope.names,
            "names in scope": widget_rows.local_names(element),
            "props": props,
        }
        nodes = []
        for name, values in groups.items():
            inside = widget_rows.data_nodes(
                list(dict.items(values)), self._secrets, is_open, (name,)
            )
            group = {"key": (name,), "name": name, "text": "", "kind": "group", "open": True}
            nodes += [group | {"children": inside}] if inside else []
        return nodes

    def _highlight(self) -> None:
        hovered, tree = widget_of(self.panel.input.hovered), self.panel["widgets"]
        index = None if hovered is None else tree.index_of(hovered)
        pointed = self._pointed if index is None else widget_rows.shown_by(tree.items[index])
        if pointed is None and self.panel.state["page"] == "computed" and hovered is not None:
            pointed = (
                self._selected_element
                if self.panel["computed"]["diagram"] in hovered.ancestors()
                else None
            )
        element, dock, marks = pointed or self._selected_element, self._dock, None
        if element.is_shown and (pointed or element is not self.ui.tree.root):
            page = dock.page.width / self.panel.scale, dock.page.height / self.panel.scale
            marks = box_model.highlight(element, dock.zoom, page) | {"is_pointed": bool(pointed)}
        self._show(marks=marks)

    # Acting.

    def _shortcut(self, key: events.Key) -> bool:
        is_free = self._dock.has_keys and self.panel.input.editing is None
        if key.key == "f12" and not key.modifiers:
            if not key.repeat:
                self.close()
        elif key.key == "c" and key.modifiers == {PRIMARY, "shift"}:
            self.picking = not self.picking
        elif key.key == "escape" and self.picking and self.panel.input.editing is None:
            self.picking = False
        elif key.key == "z" and key.modifiers - {"shift"} == {PRIMARY} and is_free:
            self._attempt(
                *((self.redo, "Redone") if len(key.modifiers) > 1 else (self.undo, "Undone"))
            )
        else:
            return False
        return True

    def _pick(self, x: float, y: float, pressed: bool, modifiers: events.Modifiers) -> None:
        element = self.ui.input.element_at(x, y) or self.ui.tree.root
        while inner := next(_ignoring_pointer(element, x, y), None):
            element = inner
        while "shift" not in modifiers and element.part_owner and _is_stock(element):
            element = element.part_owner
        self._pointed = element
        if pressed:
            self.picking = False
            self._select(element)

    def _register_actions(self) -> None:
        actions: dict[str, Callable[..., object]] = {
            "pick": lambda: setattr(self, "picking", not self.picking),
            "select": lambda node: self._select(widget_rows.shown_by(node)),
            "undo": lambda: self._attempt(self.undo, "Undone"),
            "redo": lambda: self._attempt(self.redo, "Redone"),
            "close": lambda: self.ui.post(self.close),
            "force": self._force,
            "write": self._write,
            "add": self._add,
            "restore": lambda event, text: setattr(event.target, "value", text),
            "toggle_preview": self._toggle_preview,
            "preview": self._try_preview,
            "clear_events": lambda: self._events.entries.clear(),
        }
        for name, action in actions.items():
            self.panel.on(name, action)

    def _force(self, state: str) -> None:
        if state in self._forced:
            self._forced.remove(state)
            self._selected.set_state(state, False)
        elif state not in self._selected.states:
            self._forced.append(state)

    def _release_states(self) -> None:
        for state in self._forced.copy():
            self._force(state)

    def _write(self, event: Event, name: str, section: int | None) -> None:
        if self._attempt(lambda: self.edit(name, event.value, section), f"Saved {name}"):
            event.target.stop_editing()

    def _add(self, event: Event, section: int) -> None:
        name, colon, typed = (part.strip() for part in event.value.partition(":"))
        if not (name and colon):
            self._show(status="Write a name and a value, as in padding: 8", is_failure=True)
        elif self._attempt(lambda: self.edit(name, typed, section), f"Saved {name}"):
            event.target.value = ""

    def _attempt(self, step: Callable[[], Path], done: str) -> bool:
        self._due = 0.0
        try:
            self._show(status=f"{done} in {step().name}", is_failure=False)
        except EditError as error:
            self._show(status=str(error), is_failure=True)
            if isinstance(error, StaleError):
                self.ui.reload()
            return False
        return True

    def _toggle_preview(self) -> None:
        self._preview.end()
        self._show(previewing=not self.panel.state["previewing"])

    def _try_preview(self, name: str, value: Any) -> None:
        try:
            self.preview(**{name: value or None})
        except (ValueError, LayoutError) as error:
            self._show(status=str(error).partition("\n")[0], is_failure=True)


def _ignoring_pointer(parent: Element, x: float, y: float) -> Iterator[Element]:
    """The children at a point that hit testing passes over, from the front."""
    for child in reversed(parent.painted_children):
        if child.computed.get("pointer_events") == "none":
            left, top, width, height = geometry.bounds(child)
            if left <= x < left + width and top <= y < top + height:
                yield child


def _is_stock(element: Element) -> bool:
    return Path(element.template.source.path).is_relative_to(stock.folder("widgets"))
