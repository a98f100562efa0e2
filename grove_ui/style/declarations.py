"""Style properties as they were written together: on a widget, in a rule or in a keyframe."""

from collections.abc import Collection, Mapping
from typing import Any, Protocol

from grove_ui.bounded import BoundedDict
from grove_ui.document.assets import Assets
from grove_ui.errors import suggest
from grove_ui.style.properties import expand
from grove_ui.style.tokens import Tokens
from grove_ui.style.types import files_in

_MOST_INTERNED = 50_000
_NAMING_FILES = frozenset(["background_image", "cursor", "font_family", "mask_image", "shader"])
_NAMING_ANIMATIONS = frozenset(["animation", "enter", "exit"])


class Themed(Protocol):
    """The part of a theme that gives declarations their meaning."""

    tokens: Tokens
    animations: dict[str, Any]


class Declarations:
    """Raw values by property name. Make them with `declare`, which gives equal ones one object."""

    __slots__ = ("_mistakes", "_tokens", "_values", "folder", "raw")

    def __init__(self, raw: Mapping[str, Any], folder: str) -> None:
        self.raw = raw
        self.folder = folder
        self._tokens: Tokens | None = None
        self._values: dict[str, Any] = {}
        self._mistakes: list[tuple[str, str]] = []

    def resolve(self, theme: Themed) -> dict[str, Any]:
        """The longhands, not to be changed. As in CSS, a wrong value is left out."""
        tokens = theme.tokens
        if tokens is not self._tokens:
            values: dict[str, Any] = {}
            mistakes = []
            for name, raw in self.raw.items():
                try:
                    values.update(expand(name, raw, tokens, self.folder))
                except ValueError as error:
                    mistakes.append((name, str(error)))
            self._values, self._mistakes, self._tokens = values, mistakes, tokens
        return self._values

    def problems(
        self, theme: Themed, assets: Assets, animations: Collection[str] = ()
    ) -> list[tuple[str, str]]:
        """The property and message of each wrong value, missing file and unknown animation."""
        values = self.resolve(theme)
        found = [(name, f"{name}: {message}") for name, message in self._mistakes]
        for longhand in _NAMING_FILES.intersection(values):
            name = longhand if longhand in self.raw else "background"
            for file in files_in(values[longhand]):
                try:
                    assets.require(*assets.resolve_part(*file))
                except ValueError as error:
                    found.append((name, str(error)))
        for name in _NAMING_ANIMATIONS.intersection(values):
            for animation in values[name]:
                if animation.name not in animations and animation.name not in theme.animations:
                    known = [*animations, *theme.animations]
                    found.append((name, unknown_animation(animation.name, known)))
        return found

    def __repr__(self) -> str:
        return f"Declarations({self.raw!r})"


def unknown_animation(name: str, known: Collection[str]) -> str:
    return f"unknown animation '{name}'{suggest(name, known) or '; define it under `animations:`'}"


_interned: BoundedDict[tuple[str, str], Declarations] = BoundedDict(_MOST_INTERNED)
NO_DECLARATIONS = Declarations({}, "")


def declare(raw: Mapping[str, Any], folder: str = "") -> Declarations:
    """The one object for these properties, in this order. `raw` is kept: leave it unchanged."""
    if not raw:
        return NO_DECLARATIONS
    key = repr(raw), folder  # as text, 1 and true differ, and lists can be keys
    found = _interned.get(key)
    if found is None:
        found = _interned[key] = Declarations(raw, folder)
    return found
