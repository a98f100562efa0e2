"""The front of the runtime: its windows, hooks and frame, and services made on first use."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from contextvars import ContextVar
from functools import cached_property, partial
from inspect import iscoroutinefunction
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from grove_ui.app import startup, stock_actions
from grove_ui.app.config import Config, ConfigSource, read_config
from grove_ui.app.window import Window
from grove_ui.document.assets import Assets, StrPath
from grove_ui.hosts.questions import Questions
from grove_ui.input import events
from grove_ui.input.claims import claims
from grove_ui.preloading import Preloader

if TYPE_CHECKING:
    from PIL.Image import Image

    from grove_ui.app.desktop import Desktop
    from grove_ui.app.jobs import Jobs
    from grove_ui.app.loop import MainLoop
    from grove_ui.app.settings import Migration, Settings
    from grove_ui.app.sound import Sound
    from grove_ui.app.timers import Timer, Timers
    from grove_ui.app.topics import Topics
    from grove_ui.app.world import WorldRenderer
    from grove_ui.hosts.input_state import InputState
    from grove_ui.hosts.screens import Screens
    from grove_ui.keys import Chord
    from grove_ui.ui import UI

Update = Callable[[float], object]
Hook = TypeVar("Hook", bound=Callable[..., object])
# What `grove-ui run` adds to the frames of the apps that a program makes.
EXTRA_UPDATES: ContextVar[tuple[Update, ...]] = ContextVar("extra_updates", default=())


class App(Questions):
    """A window and its loop. Call `run`, or let an engine call `step` and `close`.

    `assets` lists folders and zip files to read from, the last first; then nothing else is read.
    `watch` turns hot reload on or off: it is on, except in a frozen program.
    """

    def __init__(
        self,
        path: StrPath | None = None,
        config: ConfigSource = None,
        headless: bool = False,
        *,
        state: Mapping[str, Any] | None = None,
        assets: Iterable[StrPath] | StrPath | None = None,
        watch: bool | None = None,
    ) -> None:
        startup.load_libraries_meanwhile(headless)
        self.headless = headless
        self.closed = False
        self._roots = list(assets) if isinstance(assets, Iterator) else assets
        self._watch = not getattr(sys, "frozen", False) if watch is None else watch
        self._hooks: dict[str, list[Callable[..., Any]]] = {}
        self._services: list[Update] = [
            *EXTRA_UPDATES.get()
        ]  # unlike `_updates`, they let it sleep
        self._updates = self._hooks["update"] = []
        self._cleanup = ExitStack()
        self._started = self._in_frame = False
        self._is_starting = True  # until all that the first screen may need has been loaded
        self._loop: MainLoop | None = None
        self._desktop: Desktop | None = None
        self.windows: list[Window] = []
        self._config_files = Assets()
        self.config = read_config(config, self._config_files)
        self.window = self._open(path, self.config, state)
        self.screens: Screens = self.window.screens
        host = self.window.host
        self.push, self.pop, self.replace = host.push, host.pop, host.replace
        self.input: InputState = host.input  # it hears every window
        self._home = self.screens.top
        self._home.input.actions.is_used_by_game = self._uses_key
        self._home.tree.reactor.actions.update(stock_actions.standard(self))
        if not headless:
            from grove_ui.app.desktop import desktop

            self._desktop = desktop()

    @property
    def ui(self) -> UI:
        """The top screen of the first window. State and actions are the same on every screen."""
        return self.screens.top

    def load(self, path: StrPath | None) -> UI:
        """Put another layout, or none, in the top screen at once. State and actions stay."""
        self.ui.load(path)
        return self.ui

    def open_window(self, path: StrPath | None = None, config: ConfigSource = None) -> Window:
        """Open a further window, with the same state and actions."""
        settings = read_config(config, self._config_files)
        window = self._open(
            path, settings._replace(vsync=False)
        )  # or each window would wait a frame
        window.surface.hears_quit = False
        self.window.surface.make_current()
        return window

    def _open(self, path: StrPath | None, config: Config, state: Any = None) -> Window:
        from grove_ui.ui import UI

        share = self.ui if self.windows else None
        ui = UI(path, (config.width, config.height), 1.0, state, self._watch, self._roots, share)
        ui.wake, ui.on_cue = self._wake, self._cue
        window = Window(ui, config, self.headless)
        window.screens.overhear = self._overhear
        window.screens.intercept = partial(self._reload_key, window.screens)
        self.windows.append(window)
        return window

    # Hooks. Each may be used any number of times.

    def on_start(self, hook: Hook) -> Hook:
        """Decorate `hook()`, to call before the first frame."""
        return self._add_hook("start", hook)

    def on_update(self, hook: Hook) -> Hook:
        """Decorate `hook(dt)`, to call each frame before the UI's update. The app stays awake."""
        return self._add_hook("update", hook)

    def on_render(self, hook: Hook) -> Hook:
        """Decorate `hook(renderer)`, to draw under the UI each frame. The app stays awake."""
        self.window.underlay = self._render_world
        return self._add_hook("render", hook)

    def on_event(self, hook: Hook) -> Hook:
        """Decorate `hook(event)`, to call with each input event that the UI did not use."""
        return self._add_hook("event", hook)

    def on_file_drop(self, hook: Hook) -> Hook:
        """Decorate `hook(event)`, for dropped files that no widget took. It may be `async`."""
        return self._add_hook("file_drop", hook)

    def on_close_request(self, hook: Hook) -> Hook:
        """Decorate `hook()`, which may be `async`. Returning False keeps the window open."""
        from grove_ui.app.closing import CloseRequests

        if "close_request" not in self._hooks:
            hooks = self._hooks["close_request"] = []
            self.window.surface.ask_to_close = CloseRequests(self._home, hooks, self.quit).request
        return self._add_hook("close_request", hook)

    def on_destroy(self, hook: Hook) -> Hook:
        """Decorate `hook()`, to call on closing, even after an error."""
        return self._add_hook("destroy", hook)

    def _add_hook(self, name: str, hook: Hook) -> Hook:
        if name in ("update", "render", "destroy") and iscoroutinefunction(hook):
            raise TypeError(f"on_{name} cannot wait, so it cannot be `async`")
        self._hooks.setdefault(name, []).append(hook)
        return hook

    # Services.

    @cached_property
    def renderer(self) -> WorldRenderer:
        from grove_ui.app.world import WorldRenderer

        renderer = WorldRenderer(self.window, Assets(self._roots))
        renderer.pixelated = self.ui.pixel_art or self.ui.tree.theme.pixel_art
        self._cleanup.callback(renderer.close)
        return renderer

    @cached_property
    def sound(self) -> Sound:
        from grove_ui.app.sound import Sound

        sound = Sound(Assets(self._roots))
        self._services.append(sound.update)
        self._cleanup.callback(sound.close)
        return sound

    @cached_property
    def topics(self) -> Topics:
        from grove_ui.app.topics import Topics

        return Topics(self._home, self._uis)

    @cached_property
    def jobs(self) -> Jobs:
        from grove_ui.app.jobs import Jobs

        jobs = Jobs(self._home.post)
        self._cleanup.callback(jobs.close)
        return jobs

    @cached_property
    def _timers(self) -> Timers:
        from grove_ui.app.timers import Timers

        timers = Timers(self._home.tree.carry_on)
        self._services.append(timers.advance)
        return timers

    def after(self, seconds: float, function: Callable[[], object]) -> Timer:
        return self._timers.add(seconds, function, repeat=False)

    def every(self, seconds: float, function: Callable[[], object]) -> Timer:
        return self._timers.add(seconds, function, repeat=True)

    def persist(
        self,
        name: str,
        keys: Iterable[str] | str,
        *,
        version: int = 1,
        migrate: Migration | None = None,
        path: StrPath | None = None,
        types: Iterable[type] = (),
    ) -> Settings:
        """Load these keys of the state from the user's folder, and save them as they change."""
        from grove_ui.document.output import files_read, spare_inputs

        if path is not None:
            spare_inputs(path, files_read(self._config_files))
        settings: Settings = self.window.host.autosave.add(
            self._uis(), name, keys, version=version, migrate=migrate, path=path, types=types
        )
        return settings

    # Running.

    def run(self) -> None:
        """Run until the first window is closed, `quit` is called or Ctrl+C is pressed."""
        try:
            self._start_loop().run()
        except KeyboardInterrupt:
            pass
        finally:
            self.close()

    async def run_async(self) -> None:
        """The same, as a task of the running asyncio loop."""
        try:
            await self._start_loop().run_async()
        finally:
            self.close()

    def _start_loop(self) -> MainLoop:
        from grove_ui.app.loop import MainLoop

        self._loop = MainLoop(self, self.config, self._desktop)
        return self._loop

    def step(self, dt: float = 1 / 60, draw: bool = True) -> bool:
        """Run one frame, without sleeping. False means that the app has closed."""
        if not 0 <= dt < math.inf:
            raise ValueError(f"dt is the seconds since the last frame, not {dt}")
        if self._in_frame:
            raise RuntimeError("step() cannot be called from a hook or a handler")
        self._advance(dt)
        self._end_frame(draw)
        return not self.closed

    def handle(self, event: events.InputEvent) -> bool:
        """Give the first window an event, in the UI's coordinates, as if a player had made it."""
        return self.screens.handle(event)

    def screenshot(self) -> Image:
        self._advance(None)
        return self.window.screenshot()

    def quit(self) -> None:
        """Close at the end of the frame. Safe from any thread."""
        self.window.close()
        self._wake()

    def request_close(self) -> None:
        """As the window's close button does: the `on_close_request` hooks may refuse."""
        self.window.surface.ask_to_close()
        self._wake()

    def close(self) -> None:
        """Run the `on_destroy` hooks and free everything. In a frame, it waits for the end."""
        if self._in_frame:
            self.quit()
        elif not self.closed:
            self.closed, self._loop = True, None
            with ExitStack() as steps:  # last first, and each even if the one before fails
                for window in self.windows:
                    steps.callback(window.destroy)
                steps.callback(lambda: self._cleanup.close())
                for hook in reversed(self._hooks.get("destroy", ())):
                    steps.callback(hook)
                self.window.surface.make_current()
                for ui in self._uis():  # a last `commit` must find the program still whole
                    ui.tree.hooks.finish()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _advance(self, dt: float | None, listen: bool = True) -> None:
        """Everything of a frame but its drawing. With no `dt`, only what must precede the first."""
        if self.closed or self._in_frame:
            return
        self._in_frame = True
        try:
            if not self._started:
                self._start()
            if dt is None:
                return
            if self._desktop and listen:
                self._desktop.pump()
            for update in self._services:
                update(dt)
            for update in self._updates:
                update(dt)
            for window in self.windows:
                window.update(dt)
        finally:
            self._in_frame = False

    def _start(self) -> None:
        self._started = True
        self.window.surface.make_current()
        for hook in self._hooks.get("start", ()):
            self._home.tree.carry_on(hook())
        self.window.surface.backend.forget_state()

    def _step_while_held(self, dt: float) -> None:
        """A frame while a window is dragged. It runs inside SDL, so no window may close."""
        was_in_frame, self._in_frame = self._in_frame, False
        try:
            self._advance(dt, listen=False)
            self._end_frame(may_close=False)
        finally:
            self._in_frame = was_in_frame

    def _end_frame(self, draw: bool | None = None, may_close: bool = True) -> bool:
        """Draw, by default where something changed; then close what is due to. True if it drew."""
        drew = False
        self._in_frame = True
        try:
            for window in () if self.closed else self.windows[::-1]:  # the first ends up current
                surface = window.surface
                if surface.is_closing:
                    if may_close and window is not self.window:
                        self.windows.remove(window)
                        window.destroy()
                elif surface.visible and (window.needs_draw if draw is None else draw):
                    window.draw(foreign_code_ran=bool(self._updates))
                    drew, surface.damaged = True, False
                    surface.present()
        finally:
            self._in_frame = False
        self.input.end_frame()
        if self._is_starting and not self.closed and self.ui.tree.service(Preloader).is_at_rest:
            self._is_starting = False
            startup.collect_garbage()
        if may_close and self.window.surface.is_closing:
            self.close()
        return drew

    def _idle_seconds(self) -> float:
        if self._updates or self.window.underlay or self.ui.tree.service(Preloader).has_work:
            return 0.0
        timers = self._timers.until_next if "_timers" in vars(self) else math.inf
        return min(timers, *(window.screens.sleep_time for window in self.windows))

    def _render_world(self) -> None:
        self.renderer.run(self._hooks["render"])

    def _wake(self) -> None:
        if loop := self._loop:
            loop.wake()

    def _cue(self, cue: str, path: str | None) -> None:
        if path is not None:
            self.sound.cue(path)

    def _uis(self) -> list[UI]:
        return [ui for window in self.windows for ui in window.screens]

    def _overhear(self, event: events.InputEvent, used: bool) -> None:
        self.input.hear(event, used)
        if not used:
            for hook in self._hooks.get("event", ()):
                self._home.tree.carry_on(hook(event))
            if type(event) is events.FileDrop and event.paths:
                self._drop_files(event)

    def _drop_files(self, drop: events.FileDrop) -> None:
        """The user may drop anything, so a hook that fails is reported as a handler is."""
        from grove_ui.core.event import Event

        ui, paths = self.ui, [Path(each) for each in drop.paths]
        event = Event("file_drop", ui.root, value=paths, x=drop.x, y=drop.y, device="mouse")
        for hook in self._hooks.get("file_drop", ()):
            ui.tree.reactor.call(hook, event, ui.tree.root, "on_file_drop")

    def _uses_key(self, chord: Chord) -> bool | None:
        if self.input.listens_for(events.Key(chord.key, modifiers=chord.modifiers)):
            return True
        return None if self._hooks.get("event") else False  # such a hook may take any key

    def _reload_key(self, screens: Screens, event: events.InputEvent) -> bool:
        """F5 and Shift+F5, unless the game or the layout has its own use for them."""
        if not (self._watch and isinstance(event, events.Key) and event.key == "f5"):
            return False
        if not event.down or event.modifiers - {"shift"} or self.input.listens_for(event):
            return False
        if not claims(screens.top.tree, screens.top.handle, event) and not event.repeat:
            for ui in self._uis():
                ui.reload(reset="shift" in event.modifiers)
        return True
