"""Named values that style properties read as `$name`."""

import re
from collections.abc import Mapping
from typing import Any

from grove_ui.bounded import BoundedDict
from grove_ui.errors import suggest
from grove_ui.style.kinds import shown, to_color
from grove_ui.style.types import Color
from grove_ui.style.words import LONGEST, is_list

NAME = re.compile(r"\$([A-Za-z_](?:[\w-]*\w)?)")


class Tokens(dict[str, Any]):
    """A theme's tokens, with no `$` left in their values. Never changed once the theme is built."""

    __slots__ = ("has_relative", "parsed")

    def __init__(self, values: Mapping[str, Any] | None = None) -> None:
        super().__init__(values or {})
        self.parsed: BoundedDict[Any, Any] = BoundedDict(8192)  # what `expand` made with them
        self.has_relative = False  # until it has made a `Relative`, nobody need look for one

    def __missing__(self, name: str) -> Any:
        advice = suggest(f"${name}", [f"${known}" for known in self])
        raise ValueError(f"the theme has no token '${name}'{advice}")

    def color(self, name: str) -> Color:
        return to_color(self[name])

    def substitute(self, raw: Any) -> Any:
        """`raw` with each `$name` replaced. A token that is a whole value keeps its type."""
        if isinstance(raw, str):
            if "$" not in raw:
                return raw
            if whole := NAME.fullmatch(raw):
                return self[whole[1]]
            if len(raw) > LONGEST or raw.count("$") > 100:
                raise ValueError("the value is too long")
            return NAME.sub(lambda found: self._text(found[1], self[found[1]]), raw)
        if is_list(raw):
            return [item if type(item) in (int, float) else self.substitute(item) for item in raw]
        if isinstance(raw, Mapping):
            return {key: self.substitute(item) for key, item in raw.items()}
        return raw

    def _text(self, name: str, value: Any) -> str:
        parts = value if isinstance(value, list) else [value]
        if not all(isinstance(part, str | int | float) for part in parts):
            raise ValueError(f"'${name}' is {shown(value)}, so it must be the whole value")
        return " ".join(map(str, parts))
