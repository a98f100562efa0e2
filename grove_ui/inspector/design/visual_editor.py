"""The editor's arrangement: the page on a canvas, among docked panes."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from grove_ui import stock
from grove_ui.core import geometry
from grove_ui.core.widget import element_of
from grove_ui.input import events
from grove_ui.inspector.design.artboard import Artboard
from grove_ui.inspector.design.canvas_drags import CanvasTools, name_of
from grove_ui.inspector.design.canvas_pane import CanvasPane
from grove_ui.inspector.design.library_pane import LibraryPane
from grove_ui.inspector.design.opening import FileOpening
from grove_ui.inspector.design.outline_pane import OutlinePane
from grove_ui.inspector.design.picking import WidgetPicker
from grove_ui.inspector.design.refactorings import Refactorings
from grove_ui.inspector.design.sample_data import DataPane, ProgramStandIn
from grove_ui.inspector.design.structure import StructureEdits
from grove_ui.inspector.design.text_panes import CodePane, ProblemsPane
from grove_ui.inspector.design.thumbnails import Thumbnails
from grove_ui.inspector.design.token_pane import TokenPane
from grove_ui.inspector.design.uncovering import Uncovering
from grove_ui.inspector.design.widget_commands import WidgetCommands
from grove_ui.keys import PRIMARY
from grove_ui.live import LiveFile

if TYPE_CHECKING:
    from grove_ui.core.tree import Element
    from grove_ui.inspector.pages import InspectorPane
    from grove_ui.inspector.preview import Preview
    from grove_ui.inspector.shared_window import SharedWindow
    from grove_ui.inspector.workbench import Workbench
    from grove_ui.inspector.written import WrittenWidget
    from grove_ui.render.targets import TextureTarget

LAYOUT = stock.folder("layouts") / "inspector" / "design" / "editor.yaml"
_MOST_CRUMBS = 6


class VisualEditor:
    def __init__(self, bench: Workbench, window: SharedWindow, preview: Preview) -> None:
        self._bench, self._window = bench, window
        self.artboard = Artboard(bench, window, preview)
        self.thumbnails = Thumbnails(bench)
        bench.show(room=list(bench.panel.size))
        bench.panel.load(LAYOUT)
        self.opening = FileOpening(bench, preview, self.thumbnails)
        self.opening.listeners.append(self._start_afresh)
        tools = CanvasTools(bench, self.artboard, WidgetPicker(bench), StructureEdits(bench))
        self._uncovering = Uncovering(bench)
        self._canvas = CanvasPane(tools, self._uncovering)
        WidgetCommands(tools, self._canvas)
        Refactorings(bench)
        self._library = LibraryPane(tools, self.thumbnails)
        self._outline = OutlinePane(tools, self._library.icons)
        self._data, code = DataPane(bench), CodePane(bench)
        self.panes: dict[str, InspectorPane] = {
            "outline": self._outline,
            "library": self._library,
            "theme": TokenPane(bench),
            "sample": self._data,
            "code": code,
            "problem_list": ProblemsPane(bench, code),
            "crumbs": self,
        }
        self._on_cue = bench.ui.on_cue
        self._crumbs: list[WrittenWidget] = []
        self._surface = bench.find("surface")
        self._register_actions()
        bench.show(file_name=Path(bench.ui.path or "").name)
        window.is_open_to_page = self._is_open_to_page
        self.picking = True

    def stand_alone(self, path: Path | None) -> None:
        """Edit a file with no program behind it, or with None ask which to start."""
        self._data.stand_in = ProgramStandIn(self._bench)
        self._bench.problems.has_program = False
        self.artboard.own_size = 1280, 720
        self._bench.show(is_alone=True)
        self.opening.open(path)

    @property
    def page_target(self) -> TextureTarget:
        return self.artboard.target

    @property
    def picking(self) -> bool:
        """False in play mode."""
        return not self._bench.panel.state["playing"]

    @picking.setter
    def picking(self, on: bool) -> None:
        bench, was_playing = self._bench, not self.picking
        self._canvas.cancel()
        self._window.give_keys(to_panel=on)
        self._window.holds_input = on
        bench.ui.on_cue = None if on else self._on_cue  # a dialog that opens for editing is silent
        bench.show(playing=not on)
        bench.say("")
        if not on:
            self._uncovering.end()
            bench.selection.release_states()
            return
        bench.ui.input.release_all()
        self._window.release_page()
        if was_playing and self._data.stand_in:  # a running program keeps its own state
            bench.ui.reload(reset=True)
            self._data.stand_in.supply(afresh=True)
        self._surface.focus()

    def take(self, event: events.InputEvent) -> bool:
        """The keys that must work wherever the focus is, even in a page that is being played."""
        if isinstance(event, events.FocusLost):
            self._canvas.is_space_held = False
        if not isinstance(event, events.Key):
            return False
        if event.key == "space":
            is_free = self.picking and self._bench.panel.input.editing is None
            self._canvas.is_space_held = event.down and is_free
        elif event.key == "p" and event.modifiers == {PRIMARY} and event.down:
            if not event.repeat:
                self.picking = not self.picking
            return True
        return event.key == "f12" and self._data.stand_in is not None  # which would close it

    def arrange(self) -> None:
        if self._data.stand_in:
            self._data.stand_in.supply()
        self.artboard.arrange(geometry.rect(element_of(self._surface)))

    def update(self, dt: float, pointed: Element | None) -> None:
        if self.picking and not self._canvas.drag:
            self._uncovering.update()
        self._canvas.update(pointed or self._outline.pointed)

    def refresh(self) -> None:
        """The status bar's path to the selection, and what the menus need to know."""
        bench, root = self._bench, self._bench.ui.tree.document.root
        self._crumbs = bench.written.path_to(bench.selection.widget)[-_MOST_CRUMBS:]
        names = [
            str(each.keys[1]) if each.is_root and len(each.keys) > 1 else name_of(each.node)
            for each in self._crumbs
        ]
        is_empty = root is not None and root.type == "panel" and not root.children
        bench.show(crumbs=names, is_empty=is_empty and bool(root and root.source.content))
        bench.show(pane_options=bench.panel["desk"].pane_options)

    def before_render(self) -> None:
        self._bench.show(page_picture=self.artboard.target.texture)
        if not self._window.is_pressed and (self.opening.draw_one() or self._library.draw_one()):
            self._bench.ui.post(self._bench.ui.scene.touch)  # one in each frame

    def close(self) -> None:
        self._canvas.cancel()
        self._uncovering.end()
        self.thumbnails.close()
        self._window.holds_input = False
        self._bench.ui.on_cue = self._on_cue
        self._bench.show(page_picture=None, playing=False)
        self.artboard.target.close()

    def _start_afresh(self, path: Path) -> None:
        self._bench.files.forget()  # or an undo would change a file that no longer shows
        self._bench.selection.choose()
        self.artboard.is_fitted = self.picking = True
        if self._data.stand_in:
            self._data.stand_in.supply(afresh=True)
        bench, source = self._bench, self._bench.ui.tree.document.sources[-1]
        if bench.ui.tree.service(LiveFile).errors:
            bench.panel["desk"].show("problem_list")
        elif source.content and (reason := bench.files.why_locked(source)):
            bench.say(reason.partition(";")[0], is_failure=True)

    def _is_open_to_page(self, element: Element | None) -> bool:
        return not self.picking and element is element_of(self._surface)

    def _register_actions(self) -> None:
        bench, artboard = self._bench, self.artboard
        bench.on(
            command=self._command,
            play=lambda: setattr(self, "picking", not self.picking),
            carry=lambda entry=None: self._canvas.carry(entry and entry.node),
            select_crumb=lambda at: bench.selection.choose_written(self._crumbs[at : at + 1]),
            zoom_in=lambda: artboard.step_zoom(1),
            zoom_out=lambda: artboard.step_zoom(-1),
            zoom_actual=lambda: artboard.zoom_to(1.0),
            zoom_fit=lambda: setattr(artboard, "is_fitted", True),
            show_pane=lambda name: bench.panel["desk"].show(name),
            reset_panes=lambda: bench.panel["desk"].reset(),
            save=lambda: bench.say("Each edit is saved as you make it"),
        )

    def _command(self, name: Any) -> None:
        """A menu's value is an action's name, or else a pane's."""
        desk = self._bench.panel["desk"]
        if any(option["value"] == name for option in desk.pane_options):
            desk.toggle(name)
        else:
            self._bench.run(name)
