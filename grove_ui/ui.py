"""The front that programs use: loads a layout, runs its passes and draws it."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, overload
from weakref import WeakSet

from grove_ui import limits, stock
from grove_ui.assembly import anchors_of, animator_of, assemble, text_selection_of, toasts_of
from grove_ui.bindings.budget import SLOW_ACTION, SMALL_ACTION
from grove_ui.bindings.calls import StockAction
from grove_ui.core import ids, loading, theming
from grove_ui.core.committing import history_of
from grove_ui.core.passes import TIMED
from grove_ui.core.tree import Tree
from grove_ui.core.widget import W, element_of, of_class, set_up, widget_of
from grove_ui.document.assets import Assets, StrPath
from grove_ui.input.claims import claims
from grove_ui.input.events import Key
from grove_ui.input.router import Router
from grove_ui.keys import Chord
from grove_ui.live import LiveFile
from grove_ui.preloading import Preloader
from grove_ui.render.renderer import DrawResult
from grove_ui.render.targets import HostFramebuffer
from grove_ui.scene.resources import Resources
from grove_ui.screen_drawer import ScreenDrawer
from grove_ui.style.theme import Theme, load_theme

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.core.widget import Widget
    from grove_ui.errors import Diagnostic
    from grove_ui.input.events import Platform
    from grove_ui.model.history import UndoHistory
    from grove_ui.render.targets import Target
    from grove_ui.scene.atlas import Patch
    from grove_ui.scene.scene import Scene

F = TypeVar("F", bound=Callable[..., Any])
Layout = StrPath | Mapping[str, Any] | None


class Stats(NamedTuple):
    """The work of the last `update` and the last `render`."""

    draw_calls: int
    quads: int
    uploaded_bytes: int
    laid_out: int  # widgets
    seconds: dict[str, float]  # by pass


class UI:
    """A live screen. `grove_ui.load` makes one.

    With `share`, it has the state, actions, functions, assets, theme and locale of another, and
    its `resources`: the cache of glyphs and pictures.
    """

    def __init__(
        self,
        path: Layout = None,
        size: tuple[float, float] = (1280, 720),
        scale: float = 1.0,
        state: Mapping[str, Any] | None = None,
        watch: bool = False,
        assets: Assets | Iterable[StrPath] | StrPath | None = None,
        share: UI | None = None,
        resources: Resources | None = None,
    ) -> None:
        if isinstance(assets, Iterator):
            assets = list(assets)
        if share is not None and assets is None:
            assets = share._roots
        self._roots: Any = assets  # each UI watches its own files, so it needs its own Assets
        if not isinstance(assets, Assets):
            assets = Assets(assets)
        self._is_lent_resources = resources is not None
        resources = resources or (share.tree.resources if share else Resources())
        tree = Tree(assets, resources, *_checked(*size, scale), share.tree if share else None)
        self.tree: Tree = tree
        self._passes = assemble(tree)
        self.input = tree.service(Router)
        self._sharers: WeakSet[UI] = WeakSet() if share is None else share._sharers
        self._sharers.add(self)
        self._file: LiveFile = tree.service(LiveFile)
        self._file.chosen_theme = share._file.chosen_theme if share else None
        self._file.sharers = self._sharers
        self.inspectable = not getattr(sys, "frozen", False)  # whether F12 calls `inspect`
        self.inspector: Any = None  # an open `Inspector` stands between the UI and its window
        self._drawer = ScreenDrawer(tree)
        self._preloader = tree.service(Preloader)
        self._reduced_motion = False
        self._laid_out = 0
        self._seconds = dict.fromkeys(TIMED, 0.0)
        if share is None:
            tree.reactor.actions |= {
                "set_locale": StockAction(lambda code: setattr(self, "locale", code), SLOW_ACTION),
                "set_theme": StockAction(lambda name: setattr(self, "theme", name), SLOW_ACTION),
                "toast": StockAction(_toast_action, SMALL_ACTION),
                "undo": StockAction(lambda: self.history.undo(), SMALL_ACTION),
                "redo": StockAction(lambda: self.history.redo(), SMALL_ACTION),
            }
            tree.reactor.functions |= {
                "can_undo": lambda: self.history.can_undo,
                "can_redo": lambda: self.history.can_redo,
            }
        else:
            self.input.actions = share.input.actions
            self.input.screen_keyboard = share.input.screen_keyboard
        self._file.load(path, state, keep_state=share is not None)
        if share is not None:
            self.reduced_motion = share.reduced_motion
        if watch:
            self._file.watch()

    # Widgets and data.

    def __getitem__(self, id: str) -> Any:
        return ids.find(self.tree, id).widget

    def get(self, id: str, cls: type[W]) -> W:
        """`ui[id]`, known to be of a class: `ui.get("volume", Slider)`."""
        return of_class(self[id], cls)

    def __contains__(self, id: str) -> bool:
        return ids.get(self.tree, id) is not None

    __iter__ = None

    @property
    def root(self) -> Widget:
        root: Widget = self.tree.root.widget
        return root

    @property
    def state(self) -> Any:
        return self.tree.reactor.state

    @property
    def history(self) -> UndoHistory:
        """Undoes and redoes what users commit through `bind`, and the program's own steps."""
        return history_of(self.tree)

    def create(self, type: str | Mapping[str, Any], **properties: Any) -> Any:
        """A widget to `add`: of any type or component, or from a mapping as a file would have."""
        tree = self.tree
        template = (
            tree.builder.blank(type) if isinstance(type, str) else tree.document.template(type)
        )
        if template.loop is not None:
            raise ValueError("a `for` needs a parent: create a panel with it among the children")
        widget = tree.builder.build(template, tree.context, None).widget
        set_up(widget, properties)
        return widget

    @overload
    def on(self, name: str) -> Callable[[F], F]: ...
    @overload
    def on(self, name: str, action: F) -> F: ...
    @overload
    def on(self, name: F) -> F: ...
    def on(self, name: Any, action: Any = None) -> Any:
        """Register an action: `@ui.on("start")`, `@ui.on` or `ui.on("start", function)`."""
        return _register(self.tree.reactor.actions, name, action)

    def function(self, name: Any, function: Any = None) -> Any:
        """Register a function for expressions to call, in the same ways as `on`."""
        return _register(self.tree.reactor.functions, name, function)

    def bind(self, owner: object) -> None:
        """Register every public method of an object as an action."""
        self.tree.reactor.bind(owner)

    def post(self, function: Callable[[], object]) -> None:
        """Call a function on the UI's thread in the next update. Safe from any thread."""
        self.tree.clock.post(function)

    def toast(self, text: str, **options: Any) -> Any:
        """Show a short notice that goes away by itself."""
        return toasts_of(self.tree).show(text, **options)

    # Appearance.

    @property
    def theme(self) -> str:
        """The name of a stock theme, or the path of a theme file."""
        return self.tree.theme.name

    @theme.setter
    def theme(self, reference: StrPath | Theme) -> None:
        theme = load_theme(reference, self.tree.assets)
        for ui in self._sharers:
            ui._file.choose_theme(reference, theme)

    @property
    def locale(self) -> str:
        """The language of `t(...)`. A right-to-left one mirrors the layout."""
        return self.tree.reactor.translator.locale

    @locale.setter
    def locale(self, code: str) -> None:
        self.tree.reactor.translator.locale = code

    @property
    def locales(self) -> list[str]:
        """The codes that there are translations for."""
        return list(self.tree.reactor.translator.locales)

    @property
    def fallback_locale(self) -> str:
        """Where a message comes from if `locale` lacks it."""
        return self.tree.reactor.translator.fallback

    @fallback_locale.setter
    def fallback_locale(self, code: str) -> None:
        self.tree.reactor.translator.fallback = code

    @property
    def reduced_motion(self) -> bool:
        """True ends transitions and animations at once."""
        return self._reduced_motion

    @reduced_motion.setter
    def reduced_motion(self, reduced: bool) -> None:
        for ui in self._sharers:
            if ui._reduced_motion != bool(reduced):
                ui._reduced_motion = animator_of(ui.tree).reduced = bool(reduced)
                ui._file.pictures.reduce_motion(bool(reduced))

    @property
    def pixel_art(self) -> bool:
        """True draws every image with hard pixel edges, as a theme's `pixel_art` does."""
        return self.tree.pixel_art

    @pixel_art.setter
    def pixel_art(self, on: bool) -> None:
        if self.tree.pixel_art != bool(on):
            self.tree.pixel_art = bool(on)
            theming.repaint_all(self.tree)

    @property
    def camera(self) -> Any:
        """The 2D or 3D camera that sees `anchor` points. With None they are window points."""
        return anchors_of(self.tree).camera

    @camera.setter
    def camera(self, camera: Any) -> None:
        anchors_of(self.tree).camera, self.tree.moved = camera, True

    @property
    def size(self) -> tuple[float, float]:
        return self.tree.size

    @property
    def scale(self) -> float:
        return self.tree.scale

    def resize(self, width: float, height: float, scale: float | None = None) -> None:
        """Set the size in logical pixels, and how many of the framebuffer's make one."""
        view = self.inspector or self.tree
        checked = _checked(width, height, view.scale if scale is None else scale)
        if self.inspector:
            self.inspector.resize(*checked)
        else:
            theming.resize(self.tree, *checked)

    # Input.

    def handle(self, event: Any) -> bool:
        """Take an input event. True means that the UI used it and the game should not."""
        is_f12 = type(event) is Key and event == _F12 and self.inspectable and not self.inspector
        if is_f12 and not self.input.actions.named_by(Chord("f12")):
            used = claims(self.tree, self.input.handle, event) or bool(self.inspect())
        else:
            used = (self.inspector or self.input).handle(event)
        if self.tree.problems.unannounced:
            self.tree.problems.announce()
        return used

    @property
    def focused(self) -> Widget | None:
        return widget_of(self.input.focused)

    @focused.setter
    def focused(self, widget: Widget | None) -> None:
        self.input.focus(None if widget is None else element_of(widget))

    @property
    def selected_text(self) -> str:
        """What the user has selected in a `selectable` widget."""
        text: str = text_selection_of(self.tree).text if self.tree.having["selectable"] else ""
        return text

    @property
    def wants_pointer(self) -> bool:
        return bool((self.inspector or self.input).wants_pointer)

    @property
    def wants_keyboard(self) -> bool:
        return bool((self.inspector or self.input).wants_keyboard)

    @property
    def platform(self) -> Platform:
        """Who provides the clipboard, the cursor and text input. Host adapters set it."""
        return self.input.platform

    @platform.setter
    def platform(self, platform: Platform) -> None:
        self.input.platform = platform

    @property
    def on_cue(self) -> Callable[[str, str | None], None] | None:
        """Called with each sound cue's name, and the file that the theme gives it."""
        return self.tree.on_cue

    @on_cue.setter
    def on_cue(self, function: Callable[[str, str | None], None] | None) -> None:
        self.tree.on_cue = function

    # Frames.

    def update(self, dt: float = 0.0) -> None:
        """Advance by `dt` seconds. Only what has changed is styled, laid out and painted."""
        if not 0 <= dt < math.inf:
            raise ValueError(f"dt must be a number of seconds, not {dt!r}")
        tree = self.tree
        if self._file.watcher is not None and self._file.watcher.changed:
            self.reload()
        try:
            self._passes.update(float(dt))
        finally:
            self._laid_out, tree.layout.laid_out = tree.layout.laid_out, 0
            self._seconds, self._passes.seconds = self._passes.seconds, _NO_SECONDS.copy()
        self._preloader.work(self._seconds)
        if self.inspector:
            self.inspector.update(dt)

    def render(
        self, origin: tuple[int, int] = (0, 0), cleared_to: Sequence[float] | None = None
    ) -> None:
        """Draw into the current GL context's bound framebuffer, `origin` from its bottom left.

        If that holds nothing but one colour, `cleared_to` speeds up a software renderer.
        """
        self._drawer.draw(HostFramebuffer(origin, cleared_to), (), self.inspector)

    def draw(self, target: Target, damage: Sequence[Patch] = ()) -> DrawResult:
        """`render`, for any target. `damage` is what to draw again beside what has changed."""
        drawn = self._drawer.draw(target, damage, self.inspector)
        return DrawResult(self._drawer.renderer.stats, *drawn)

    def wait_for_pictures(self) -> None:
        """Have the next `render` show every picture on screen, though some are slow to decode."""
        self.tree.settle()
        self._file.pictures.serve(finish=True)

    def inspect(self) -> Any:
        """Open the inspector, as F12 does, and return it."""
        self.inspector = self.inspector or import_module("grove_ui.inspector").Inspector(self)
        return self.inspector

    @property
    def scene(self) -> Scene:
        return self.tree.scene

    @property
    def needs_draw(self) -> bool:
        """Whether the picture differs from the one last rendered."""
        drawn = self._drawer.drawn
        return (
            drawn.is_animated or self.tree.scene.version != drawn.version or self._passes.is_dirty
        )

    @property
    def sleep_time(self) -> float:
        """Seconds until the next update is due if no input comes: 0 in motion, `inf` at rest."""
        return 0.0 if self._drawer.drawn.is_animated else self._passes.sleep_time

    @property
    def busy(self) -> bool:
        return self.sleep_time == 0

    @property
    def wake(self) -> Callable[[], object] | None:
        """Called, from any thread, when a sleeping loop should update: on `post` and on a save."""
        return self.tree.clock.wake

    @wake.setter
    def wake(self, function: Callable[[], object] | None) -> None:
        self.tree.clock.wake = function

    @property
    def stats(self) -> Stats:
        seconds = self._seconds | {"render": self._drawer.seconds}
        return Stats(*self._drawer.renderer.stats, self._laid_out, seconds)

    # Files.

    @property
    def path(self) -> str | None:
        """The layout's file, if it came from one."""
        return self._file.path if isinstance(self._file.path, str) else None

    def load(self, path: Layout, tolerant: bool = False) -> None:
        """Show another layout, keeping state and actions.

        A bad file raises LayoutError or, if `tolerant`, is shown as a failed reload would be.
        """
        self._file.load(path, keep_state=True, tolerant=tolerant)
        self._show_errors()

    def reload(self, reset: bool = False) -> bool:
        """Read the files again. False if they have mistakes, which leaves the last good UI.

        `reset` also forgets state and all that the user or Python has changed.
        """
        focused = self.input.focused
        self._file.reload(reset)
        if focused is not None and focused.is_mounted and self.input.focused is not focused:
            self.tree.settle()
            self.input.focus(focused)  # it has moved in the file
        self._show_errors()
        return not self._file.errors

    @property
    def errors(self) -> list[Diagnostic]:
        """Why the last reload failed, and each binding, handler or shader that is failing."""
        tree = self.tree
        running = *tree.problems.diagnostics(), *tree.reactor.translator.problems
        return [
            *self._file.errors,
            *running,
            *self._drawer.drawn.errors,
            *self._file.pictures.notices,
        ]

    def check(self) -> list[Diagnostic]:
        """Every mistake in the names of this screen, shown or not, and of those that it opens."""
        from grove_ui.checking import check_tree

        return check_tree(self.tree, (ui.tree for ui in self._sharers))

    def _show_errors(self) -> None:
        banner = None
        if self._file.errors:
            problems = {"problems": self._file.described()}
            banner = UI(stock.folder("layouts") / "errors.yaml", state=problems)
        self._drawer.show_banner(banner)

    def close(self) -> None:
        """Stop watching files and free the GL objects. Call it with the context current."""
        self.tree.hooks.finish()
        if self.inspector:
            self.inspector.close()
        self._file.close()
        self._sharers.discard(self)
        self.tree.reactor.close()
        loading.clear(self.tree)
        self._drawer.close()
        if not (self._sharers or self._is_lent_resources):  # or they would wait for the collector
            self.tree.resources.store.collect(force=True)

    def __enter__(self) -> UI:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


_F12 = Key("f12")
_NO_SECONDS = dict.fromkeys(TIMED, 0.0)


def _toast_action(text: str, event: Event, **options: Any) -> None:
    toasts_of(element_of(event.current).tree).show(text, **options)


def _checked(width: float, height: float, scale: float) -> tuple[tuple[float, float], float]:
    if not (0 <= width <= limits.LENGTH and 0 <= height <= limits.LENGTH):
        raise ValueError(f"a size must be from 0 to {limits.LENGTH:,}, not {width} by {height}")
    if not 0 < scale <= limits.SCALE:
        raise ValueError(f"a scale must be above 0 and at most {limits.SCALE}, not {scale}")
    width, height = (side if type(side) is int else float(side) for side in (width, height))
    return (width, height), float(scale)


def _register(table: dict[str, Any], name: Any, function: Any) -> Any:
    if callable(name):
        name, function = name.__name__, name
    if function is None:
        return lambda function: _register(table, name, function)
    if not callable(function):
        raise TypeError(f"'{name}' must be given a function, not {function!r}")
    table[name] = function
    return function


def load(
    path: Layout,
    size: tuple[float, float] = (1280, 720),
    scale: float = 1.0,
    state: Mapping[str, Any] | None = None,
    watch: bool = False,
    assets: Iterable[StrPath] | StrPath | None = None,
) -> UI:
    """Load a layout from a YAML or JSON file, or from a mapping. Needs no window and no GL.

    Raises `LayoutError` with every mistake in it.
    """
    return UI(path, size, scale, state, watch, assets)
