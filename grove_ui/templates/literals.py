"""Parses the values that are written out in a file, and checks the files that they name."""

from collections.abc import Collection
from typing import Any

from grove_ui import bindings
from grove_ui.document.assets import Assets
from grove_ui.document.source import Source
from grove_ui.document.wording import as_data, as_text, shown
from grove_ui.errors import Diagnostic, LayoutError
from grove_ui.style.backgrounds import image_name
from grove_ui.style.declarations import Declarations, declare
from grove_ui.style.kinds import BOOLEAN, COLOR, Kind, Property, Schema, refusal, to_color
from grove_ui.style.sheets import SheetReader
from grove_ui.style.theme import Theme
from grove_ui.style.types import files_in
from grove_ui.templates.foreign import advice_on_value
from grove_ui.templates.mistakes import Mistakes

FAILED: Any = object()  # stands for a value whose mistake has been reported
_NUMERIC = frozenset(("number", "integer", "any"))


def _color_or_token(raw: Any, folder: str) -> Any:
    """Kept as it was written, for the style property that it will be bound to."""
    if not (isinstance(raw, str) and raw.startswith("$")):
        to_color(raw)
    return raw


TOKEN_COLOR = Kind(COLOR.name, _color_or_token, COLOR.schema)


class LiteralParser:
    """Without `theme_known`, any token may exist. Without `check_styles`, styles are trusted."""

    def __init__(
        self,
        assets: Assets,
        theme: Theme,
        animations: Collection[str],
        problems: Mistakes,
        theme_known: bool = True,
        check_styles: bool = True,
    ) -> None:
        self._assets = assets
        self._theme = theme
        self._animations = animations
        self._problems = problems
        self._theme_known = theme_known
        self._check_styles = check_styles
        self._mistakes: dict[Declarations, list[tuple[str, str]]] = {}

    def style(self, source: Source, node: dict[str, Any], raw: dict[str, Any]) -> Declarations:
        """`raw` is the style properties among the keys of `node`."""
        declarations = declare(raw, source.folder)
        for name, message in self._style_mistakes(declarations):
            advice = advice_on_value(name, raw.get(name))
            self._problems.value(source, node, name, message + advice)
        return declarations

    def sheet(self, reader: SheetReader, types: Collection[str] | None) -> None:
        if self._check_styles:
            reader.check(self._theme, self._assets, self._animations, types)
        found: list[Diagnostic] = reader.problems
        self._problems.extend(each for each in found if self._is_certain(each.message))

    def prop(self, source: Source, container: Any, key: str, prop: Property) -> Any:
        raw, kind = container[key], prop.kind
        try:
            if isinstance(raw, str):
                given = bindings.unescape(raw) if "$" in raw else raw
            elif raw.__class__ is int and kind.name in _NUMERIC:
                given = raw
            else:
                given = self._as_given(source, container, key, prop)
            value = kind.parse(given, source.folder)
            if isinstance(value, tuple):
                for file in files_in(value):
                    self._assets.require(*self._assets.resolve_part(*file))
            elif kind.name == "icon" and image_name(value):
                self._assets.require(*self._assets.resolve_part(value, source.folder))
            elif kind.name.startswith(COLOR.name):
                for _, message in self._style_mistakes(declare({"color": value})):
                    raise ValueError(message.removeprefix("color: "))
        except LayoutError as error:
            self._problems.extend(error.diagnostics)
        except ValueError as error:
            message = f"{prop.name or key}: {error}{advice_on_value(key, container[key])}"
            self._problems.value(source, container, key, message)
        else:
            return value
        return FAILED

    def text(self, source: Source, container: Any, key: str | int, expected: str = "text") -> str:
        text = source.text(container, key)
        if isinstance(text, str):
            return text
        self._problems.value(source, container, key, _not_text(text, expected))
        return ""

    def _as_given(self, source: Source, container: Any, key: str, prop: Property) -> Any:
        """Kinds also serve bindings, which may give anything; a file is held to more."""
        raw, kind = container[key], prop.kind
        name = kind.name.removesuffix(" | null")
        if raw is None and name != kind.name:
            return None
        if name == BOOLEAN.name and not isinstance(raw, bool):
            raise refusal("true or false", raw)
        if kind.takes_text and isinstance(raw, list | dict) and not may_hold(kind.schema, raw):
            raise ValueError(_not_text(raw, "text"))
        if not kind.takes_text:
            return bindings.unescape(as_data(source, container, key))
        if raw is None and prop.default is None:  # `src: null` names no file called "null"
            return None
        return bindings.unescape(as_text(source, container, key))

    def _style_mistakes(self, declarations: Declarations) -> list[tuple[str, str]]:
        if not self._check_styles:
            return []
        mistakes = self._mistakes.get(declarations)
        if mistakes is None:
            found = declarations.problems(self._theme, self._assets, self._animations)
            mistakes = self._mistakes[declarations] = [
                each for each in found if self._is_certain(each[1])
            ]
        return mistakes

    def _is_certain(self, message: str) -> bool:
        return self._theme_known or "has no token" not in message


def _not_text(value: object, expected: str) -> str:
    bracket = "[" if isinstance(value, list) else "{" if isinstance(value, dict) else None
    advice = f"; if it starts with '{bracket}', put the value in quotes" if bracket else ""
    return f"expected {expected}, not {shown(value)}{advice}"


def may_hold(schema: Schema, raw: object) -> bool:
    """Whether `raw` is a list or mapping, and the schema allows that kind of container."""
    if not isinstance(raw, list | dict):
        return False
    if "anyOf" in schema:
        return any(may_hold(option, raw) for option in schema["anyOf"])
    container = "array" if isinstance(raw, list) else "object"
    return container in schema.get("type", container) and not schema.keys() & {"enum", "const"}
