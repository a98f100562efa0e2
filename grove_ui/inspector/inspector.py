"""The tool that stands between a UI and its window: F12's side panel, or the full editor."""

from __future__ import annotations

import math
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from grove_ui.core import theming
from grove_ui.core.widget import Widget, element_of
from grove_ui.errors import LayoutError
from grove_ui.input import events
from grove_ui.input.later import Countdown
from grove_ui.inspector import pages, side_panel
from grove_ui.inspector.preview import Preview
from grove_ui.inspector.property_pane import PropertyPane
from grove_ui.inspector.shared_window import SharedWindow
from grove_ui.inspector.workbench import Workbench
from grove_ui.keys import PRIMARY
from grove_ui.ui import UI

if TYPE_CHECKING:
    from grove_ui.core.tree import Element
    from grove_ui.render.targets import TextureTarget

_PERIOD = 0.2  # seconds between refreshes of the panes that show
_BLACK = 0.0, 0.0, 0.0, 1.0
_LONG_TEXT = 10_000  # characters
_DESIGN = "grove_ui.inspector.design"  # a frozen program has no such package


class PaneArrangement(Protocol):
    """Where the page and the panes are in the window, and what the pointer does on the page."""

    panes: dict[str, pages.InspectorPane]  # its own, by their ids
    picking: bool

    @property
    def page_target(self) -> TextureTarget | None: ...
    def take(self, event: events.InputEvent) -> bool: ...
    def arrange(self) -> None: ...
    def update(self, dt: float, pointed: Element | None) -> None: ...
    def before_render(self) -> None: ...
    def close(self) -> None: ...


class Inspector:
    """`ui.inspect()` opens one. `panel` is its own UI."""

    def __init__(self, ui: UI) -> None:
        self.ui = ui
        self.panel = UI(side_panel.LAYOUT)
        self.panel.inspectable = False
        self.bench = bench = Workbench(ui, self.panel)
        self._window = SharedWindow(ui, self.panel)
        self._preview = Preview(ui)
        self._widgets, self._styles = pages.WidgetsPane(bench), pages.StylesPane(bench)
        self._events, self._frames = pages.EventsPane(bench), pages.FramesPane(bench)
        self._panes: dict[str, pages.InspectorPane] = {
            "widgets": self._widgets,
            "styles": self._styles,
            "properties": PropertyPane(bench, self._styles.properties.origins),
            "computed": pages.ComputedPane(bench, self._styles.properties),
            "state": pages.StatePane(bench),
            "events": self._events,
            "frames": self._frames,
        }
        self.view: PaneArrangement = side_panel.SidePanel(bench, self._window, self._preview)
        self._time = self._due = 0.0
        self._seen: object = None  # the selection and the document that the panes show
        self._behind: list[str] = []  # the panes that have yet to follow those
        self._has_changed = True
        self._is_own_frame = False  # it is drawn only for the panel's sake
        self._alarm = Countdown()
        bench.show(can_design=find_spec(_DESIGN) is not None)
        bench.on(
            undo=lambda: bench.attempt(self.undo, "Undone"),
            redo=lambda: bench.attempt(self.redo, "Redone"),
            close=lambda: ui.post(self.close),
            design=lambda on: ui.post(lambda: setattr(self, "designing", on)),
            preview=self._try_preview,
        )
        ui.tree.hooks.event.add(self._events.log.hear)
        ui.tree.hooks.settled.add(self._note_change)
        bench.selection.choose(ui.input.focused or ui.tree.root)
        self.picking = True
        self.update(0.0)

    # For programs and tests; the panel's controls do the same.

    @property
    def selected(self) -> Widget:
        widget: Widget = self.bench.selection.element.widget
        return widget

    def select(self, widget: Widget) -> None:
        """Show a widget's details, and its place in the tree."""
        self.bench.selection.choose(element_of(widget))
        self.bench.say("")

    @property
    def picking(self) -> bool:
        """Whether a click on the UI selects a widget, in place of using it."""
        return self.view.picking

    @picking.setter
    def picking(self, on: bool) -> None:
        self.view.picking = on

    @property
    def designing(self) -> bool:
        """Whether it is the full editor, and not the side panel."""
        return not isinstance(self.view, side_panel.SidePanel)

    @designing.setter
    def designing(self, on: bool) -> None:
        if bool(on) == self.designing:
            return
        if on and not self.panel.state["can_design"]:
            raise RuntimeError("a frozen program does not carry the editor")
        self.view.close()
        self.panel.focused = None
        shared = self.bench, self._window, self._preview
        if on:
            self.view = import_module(f"{_DESIGN}.visual_editor").VisualEditor(*shared)
        else:
            self.panel.load(side_panel.LAYOUT)
            self.view = side_panel.SidePanel(*shared)
        self.bench.touch()
        self.update(0.0)

    def edit(self, name: str, typed: str, section: int | None = None) -> Path:
        """Write a property of the selected widget to its file. Raises `EditError`."""
        if section is None:
            self._styles.properties.read(self.bench.selection.element)
        return self._styles.properties.write(name, typed, section)

    def undo(self) -> str:
        return self.bench.files.undo()

    def redo(self) -> str:
        return self.bench.files.redo()

    def preview(self, **settings: Any) -> None:
        """Any of `size`, `scale`, `theme` and `locale`. None gives the UI its own again."""
        for name, value in settings.items():
            if not (setter := getattr(self._preview, f"set_{name}", None)):
                raise TypeError(f"expected size, scale, theme or locale, not {name}")
            setter(value)
        self.bench.show(previewing=True)
        self._arrange()

    def close(self) -> None:
        ui = self.ui
        if ui.inspector is not self:
            return
        ui.inspector = None
        ui.tree.hooks.event.discard(self._events.log.hear)
        ui.tree.hooks.settled.discard(self._note_change)
        self._alarm.stop()
        self.view.close()
        self.bench.problems.close()
        self.bench.selection.release_states()
        self.panel.focused = None
        self.panel.handle(events.PointerLeft())
        self.panel.close()
        self._preview.end()
        theming.resize(ui.tree, self._window.size, self._window.scale)
        ui.scene.touch()

    # For the UI, which lets the inspector stand in for its tree and its input.

    def move_to(self, ui: UI) -> None:
        """Another screen has come to the top."""
        is_designing, is_picking = self.designing, self.picking
        self.close()
        inspector = ui.inspect()
        if is_designing:
            inspector.designing, inspector.picking = True, is_picking

    @property
    def scale(self) -> float:
        return self._window.scale

    def resize(self, size: tuple[float, float], scale: float) -> None:
        self._window.size, self._window.scale = size, scale
        self._arrange()

    @property
    def wants_pointer(self) -> bool:
        return self._window.wants_pointer or self.ui.input.wants_pointer

    @property
    def wants_keyboard(self) -> bool:
        return self._window.has_keys or self.ui.input.wants_keyboard

    def handle(self, event: events.InputEvent) -> bool:
        if self.panel.platform is not self.ui.platform:
            self.panel.platform = self.ui.platform
        if not isinstance(event, events.PointerMove):
            self.bench.touch()
        return self.view.take(event) or self._shortcut(event) or self._window.handle(event)

    def update(self, dt: float) -> None:
        ui, panel, bench = self.ui, self.panel, self.bench
        self._time += dt
        self._arrange()
        bench.selection.keep_states()
        self._catch_up(dt)
        self.view.update(dt, self._widgets.pointed)
        self._is_own_frame = not ui.needs_draw
        panel.update(dt)
        if panel.needs_draw:
            ui.scene.touch()
        else:
            self._is_own_frame = False
        self._alarm.stop()
        until_refresh = self._due - self._time if self._has_changed else math.inf
        wait = 0 if bench.is_touched or self._behind else min(panel.sleep_time, until_refresh)
        if wait < math.inf:
            self._alarm.start(ui.tree, wait, lambda: None)

    def page_origin(self, origin: tuple[int, int]) -> tuple[int, int]:
        return self._window.page_origin(origin)

    def render(self, origin: tuple[int, int]) -> None:
        if not self._is_own_frame:
            self._frames.log.add(self.ui.stats)
        self.view.before_render()
        # The editor covers all that is under it, so its kept picture can be copied and not blended.
        self.panel.render(origin, _BLACK if self.designing else None)

    def _note_change(self) -> None:
        self._has_changed = True

    def _arrange(self) -> None:
        preview = self._preview
        self._window.fit_panel()
        self.view.arrange()
        size = "{:g} × {:g}".format(*preview.size) if preview.size else None
        self.bench.show(size=size, scale=preview.scale, theme=preview.theme, locale=preview.locale)

    def _catch_up(self, dt: float) -> None:
        """In a long file, an edit or a pick shows first on the page, then in a pane a frame."""
        bench, document = self.bench, self.ui.tree.document
        is_new, self._seen = (now := (bench.selection.entries, document)) != self._seen, now
        is_long = is_new and sum(len(each.content) for each in document.sources) > _LONG_TEXT
        if is_long and dt < _PERIOD:
            self._behind = [id for id in self._panes | self.view.panes if bench.is_showing(id)]
            bench.touch()
        elif self._behind and dt < _PERIOD:
            if bench.is_showing(id := self._behind.pop(0)):
                (self._panes | self.view.panes)[id].refresh()
        elif is_new or bench.is_touched or self._time >= self._due:
            self._behind, self._due = [], self._time + _PERIOD
            self._refresh()

    def _refresh(self) -> None:
        ui, bench = self.ui, self.bench
        self._has_changed = bench.is_touched = False
        bench.secrets.look()
        bench.show(can_undo=bench.files.can_undo, can_redo=bench.files.can_redo)
        problems = bench.problems.found()[0]
        bench.show(locales=ui.locales, themes=self._preview.themes(), problems=len(problems))
        bench.show(problem=next((problem.message for problem in problems), ""))
        self.panel.tree.settle()  # for a page that was just turned to
        for id, pane in (self._panes | self.view.panes).items():
            if bench.is_showing(id):
                pane.refresh()

    def _shortcut(self, event: events.InputEvent) -> bool:
        if not (isinstance(event, events.Key) and event.down):
            return False
        is_free = self._window.has_keys and self.panel.input.editing is None
        if event.key == "f12" and not event.modifiers:
            if not event.repeat:
                self.close()
        elif event.key == "z" and event.modifiers == {PRIMARY} and is_free:
            self.bench.attempt(self.undo, "Undone")
        elif event.key == "z" and event.modifiers == {PRIMARY, "shift"} and is_free:
            self.bench.attempt(self.redo, "Redone")
        else:
            return False
        return True

    def _try_preview(self, name: str, value: Any) -> None:
        try:
            self.preview(**{name: value or None})
        except (ValueError, LayoutError) as error:
            self.bench.say(str(error).partition("\n")[0], is_failure=True)
