"""The process in which `grove-ui check` runs a program, as far as its first frame.

The toolkit is patched here, which is safe in a process that ends as soon as it has reported. It
ends with `os._exit`, so that nothing which the program does on closing, such as saving, happens.
"""

import json
import linecache
import logging
import os
import runpy
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from grove_ui.app import App
from grove_ui.app.settings import Settings
from grove_ui.checking.program_text import is_library, with_imports
from grove_ui.cli.check_program import RESULT, STOPPED
from grove_ui.cli.check_screens import check_screens
from grove_ui.core.tree import Tree
from grove_ui.errors import Diagnostic, LayoutError, Position
from grove_ui.render.headless import Headless
from grove_ui.ui import UI

_MOST_UPDATES = 60  # of a UI that is never drawn


class TrialRun:
    def __init__(
        self, folder: Path, program: str, examine: Callable[..., Any] = check_screens
    ) -> None:
        self._folder, self._program, self._examine = folder, program, examine
        self._trees: list[Tree] = []
        self._updates: Counter[int] = Counter()
        self._finishing = threading.RLock()
        self._is_finishing = False

    def run(self, arguments: list[str], timeout: float) -> NoReturn:
        self._patch()
        watchdog = threading.Timer(timeout, self._give_up, [timeout])
        watchdog.daemon = True
        watchdog.start()
        sys.argv = [self._program, *arguments]
        sys.path.insert(0, str(Path(self._program).parent))
        try:
            runpy.run_path(self._program, run_name="__main__")
        except LayoutError as error:
            self._finish(error.diagnostics)
        except SystemExit as stop:
            self._finish([self._failure(stop, f"exits with {stop.code!r}")] if stop.code else [])
        except BaseException as error:
            self._finish([self._failure(error, f"raises {type(error).__name__}: {error}")])
        self._finish([])

    def _patch(self) -> None:
        def open_app(original: Any, app: App, *given: Any, **options: Any) -> None:
            if given[2:]:
                given = (*given[:2], True)
            original(app, *given, **options | ({} if given[2:] else {"headless": True}))

        def open_ui(original: Any, ui: UI, *given: Any, **options: Any) -> None:
            original(ui, *given, **options)
            if not self._is_finishing:
                self._trees.append(ui.tree)

        def open_settings(original: Any, *given: Any, **options: Any) -> None:
            unused = self._folder / "settings" / f"{id(given[0])}.json"
            original(*given, **options | {"path": unused})

        def update(original: Any, ui: UI, *given: Any, **options: Any) -> None:
            original(ui, *given, **options)
            self._updates[id(ui)] += 1
            if self._updates[id(ui)] == _MOST_UPDATES and not self._is_finishing:
                self._finish([])

        _wrap(App, "__init__", open_app)
        _wrap(UI, "__init__", open_ui)
        _wrap(Settings, "__init__", open_settings)
        _wrap(UI, "update", update)
        _wrap(UI, "draw", lambda *given, **options: self._finish([]))
        logging.getLogger("grove_ui").addHandler(logging.NullHandler())
        files = with_imports([self._program])
        imported = {name.partition(".")[0] for file in files for _, name in file.imports}
        with suppress(ImportError, AttributeError):  # the program will meet the same, and say so
            if "glfw" in imported:
                _keep_glfw_off_the_display()
            if imported & {"pyglet", "arcade"} and "PYGLET_HEADLESS" in os.environ:
                import_module("pyglet.window.xlib")  # `pyglet.input` needs it, even then

    def _failure(self, error: BaseException, what: str) -> Diagnostic:
        at = self._innermost(traceback.extract_tb(error.__traceback__))
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            at = Position(
                error.filename, error.lineno, error.offset or 1, (error.text or "").rstrip()
            )
        return at.report(f"before its first frame, the program {what[:500]}")

    def _give_up(self, timeout: float) -> None:
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        at = self._innermost(traceback.extract_stack(frame))
        message = (
            f"after {timeout:g} seconds the program is here, and has not drawn its first frame"
        )
        self._finish([at.report(f"{message}; --timeout gives it longer")])

    def _innermost(self, frames: traceback.StackSummary) -> Position:
        own = [
            each
            for each in frames
            if each.filename == self._program or not is_library(each.filename)
        ]
        if not own:
            return Position(self._program)
        path, number = own[-1].filename, own[-1].lineno or 1
        line = linecache.getline(path, number).rstrip()
        return Position(path, number, len(line) - len(line.lstrip()) + 1, line)

    def _finish(self, failures: Iterable[Diagnostic]) -> NoReturn:
        with self._finishing:  # the first thread to come here is the last to leave
            self._is_finishing = True
            try:
                (self._folder / STOPPED).touch()
                result = self._examine(self._program, list(self._trees), list(failures))
                (self._folder / RESULT).write_text(json.dumps(result))
            except BaseException:
                traceback.print_exc(file=sys.__stderr__)
                os._exit(1)
            os._exit(0)


def _wrap(cls: type, name: str, wrapper: Callable[..., Any]) -> None:
    original = getattr(cls, name)
    setattr(cls, name, wraps(original)(lambda *given, **named: wrapper(original, *given, **named)))


def _keep_glfw_off_the_display() -> None:
    """No variable of the environment does that, as one does for SDL and pyglet."""
    glfw: Any = import_module("glfw")
    glfw.init_hint(glfw.PLATFORM, glfw.PLATFORM_NULL)
    contexts = []

    def create_window(original: Any, width: int, height: int, *given: Any, **options: Any) -> Any:
        glfw.window_hint(glfw.CLIENT_API, glfw.NO_API)
        contexts.append(Headless(width, height))  # which is current from now on
        return original(width, height, *given, **options)

    _wrap(glfw, "create_window", create_window)
    for name in ("make_context_current", "swap_interval", "swap_buffers"):
        setattr(glfw, name, lambda *given: None)


if __name__ == "__main__":
    folder, timeout, program, *arguments = sys.argv[1:]
    TrialRun(Path(folder), program).run(arguments, float(timeout))
