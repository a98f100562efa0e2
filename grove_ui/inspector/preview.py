"""Shows a UI as another player would have it, and puts everything back afterwards."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grove_ui import limits
from grove_ui.document.reading import FILE_SUFFIXES
from grove_ui.live import LiveFile
from grove_ui.style.theme import STOCK_THEMES

if TYPE_CHECKING:
    from grove_ui.ui import UI

_LARGEST = 8192


class Preview:
    """Each setting is None while the UI has its own."""

    def __init__(self, ui: UI) -> None:
        self._ui, self._file = ui, ui.tree.service(LiveFile)
        self.size: tuple[float, float] | None = None  # of the window, in pixels
        self.scale: float | None = None
        self.theme: str | None = None
        self.locale: str | None = None
        self._own_theme: Any = None
        self._own_locale = ""

    def themes(self) -> list[Any]:
        """Options: the stock themes, and the files in a `themes` folder beside the layout."""
        assets, path = self._ui.tree.assets, self._ui.path
        folder = Path(path).parent / "themes" if path else None
        names = assets.listdir(str(folder)) if folder else []
        files = (name for name in names if name.lower().endswith(FILE_SUFFIXES))
        return [*STOCK_THEMES, *({"label": name, "value": f"{folder}/{name}"} for name in files)]

    def set_size(self, size: str | tuple[float, float] | None) -> None:
        """Also takes a text such as 1280x720."""
        if isinstance(size, str):
            if not (found := re.fullmatch(r"\s*([0-9]{1,5})\s*[x×, ]\s*([0-9]{1,5})\s*", size)):
                raise ValueError("a size is written as in 1280x720")
            size = float(found[1]), float(found[2])
        if size is not None and not all(1 <= side <= _LARGEST for side in size):
            raise ValueError(f"a window's sides are from 1 to {_LARGEST}")
        self.size = size

    def set_scale(self, scale: float | None) -> None:
        if scale is not None and not 0.1 <= scale <= limits.SCALE:
            raise ValueError(f"a scale is from 0.1 to {limits.SCALE}")
        self.scale = scale

    def set_theme(self, theme: str | None) -> None:
        ui = self._ui
        if self.theme is None:
            self._own_theme = self._file.chosen_theme, ui.tree.theme
        if theme is not None:
            ui.theme = theme
        elif self.theme is not None:
            chosen, ui.theme = self._own_theme
            for member in list(self._file.sharers):  # each one's file may name its own theme
                member.tree.service(LiveFile).chosen_theme = chosen
                member.reload()
        self.theme = theme

    def set_locale(self, locale: str | None) -> None:
        if self.locale is None:
            self._own_locale = self._ui.locale
        if locale is not None or self.locale is not None:
            self._ui.locale = locale or self._own_locale
        self.locale = locale

    def end(self) -> None:
        self.size = self.scale = None
        self.set_theme(None)
        self.set_locale(None)
