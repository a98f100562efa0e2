"""Saves a program's settings now and then, and when it ends."""

import atexit
from collections.abc import Iterable
from importlib import import_module
from typing import Any

from grove_ui.ui import UI

SAVE_SECONDS = 1.0


class Autosave:
    """A game's own loop often ends in `sys.exit()` with nothing closed, so that saves too."""

    def __init__(self) -> None:
        self._settings: list[Any] = []
        self._waited = 0.0

    def add(self, uis: Iterable[UI], name: str, keys: Iterable[str] | str, **options: Any) -> Any:
        """Make `Settings` for the state that these UIs share. They never replace a UI's file."""
        from grove_ui.document.output import files_read, spare_inputs

        first, *others = uis
        if options.get("path") is not None:
            spare_inputs(options["path"], files_read(*(ui.tree.assets for ui in (first, *others))))
        settings = import_module("grove_ui.app.settings").Settings(
            first.state, name, keys, **options
        )
        if not self._settings:
            atexit.register(self._save)
        self._settings.append(settings)
        return settings

    def advance(self, dt: float) -> None:
        self._waited += dt
        if self._waited >= SAVE_SECONDS:
            self._save()

    def close(self) -> None:
        if self._settings:
            atexit.unregister(self._save)
            self._save()
            self._settings.clear()

    def _save(self) -> None:
        self._waited = 0.0
        for settings in self._settings:
            settings.save()
