"""A file's data, and where in the file each part of it is."""

import os.path
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from grove_ui import limits
from grove_ui.errors import Diagnostic, Position

Key = str | int | None
MOST_PROBLEMS = 100  # reported in one run; past that, more help nobody
TOO_DEEP = f"lists and mappings are nested too deeply: the limit is {limits.FILE_DEPTH} levels"
REPEATED = "duplicate key"
FENCE = "this line is a Markdown code fence; remove it, and the one at the other end"
ODD_SPACE = "this is a non-breaking or other special space; replace it with an ordinary one"
TOO_MANY = f"too many values: the limit is {limits.FILE_VALUES:,}, with aliases expanded"


class Place:
    """Where a value starts, counting from 0. `inside` gives (key, value) places for a container."""

    __slots__ = ("column", "inside", "line")

    def __init__(self, line: int, column: int) -> None:
        self.line = line
        self.column = column
        self.inside: dict[str | int, tuple[Place, Place]] = {}


class Source:
    """`data` is plain dicts, lists and scalars; keys are always text. Leave it unchanged.

    A value is named by its container and its key or index: `source.position(mapping, "color")`.
    Positions cost a second parse, so they are only found when first asked for.
    """

    def __init__(self, path: str, data: Any = None, content: str = "", name: str = "") -> None:
        self.path = path
        self.name = name or path  # as messages show it: with layered assets, the real file
        self.folder = os.path.dirname(path)  # noqa: PTH120
        self.data = data
        self.content = content
        self.find_places: Callable[[str], Place] | None = None
        self.spelling: Callable[[Any, Any], str | None] = lambda container, key: None
        self.typed_keys: dict[tuple[int, str], Any] = {}  # `1:` and `true:`, by mapping and text
        self._places: dict[int, Place] | None = None

    @cached_property
    def lines(self) -> list[str]:
        return self.content.replace("\r\n", "\n").replace("\r", "\n").split("\n")

    def position(self, container: object = None, key: Key = None) -> Position:
        """Where `container[key]` is; without such a key, where the container is."""
        return self._position(container, key, 1)

    def key_position(self, container: object, key: Key) -> Position:
        return self._position(container, key, 0)

    def error(self, container: object, key: Key, message: str) -> Diagnostic:
        """A mistake in the value `container[key]`."""
        return self.position(container, key).report(message)

    def key_error(self, container: object, key: Key, message: str) -> Diagnostic:
        """A mistake in the key itself."""
        return self.key_position(container, key).report(message)

    def text(self, container: Any, key: str | int) -> Any:
        """`container[key]` as it was typed: "007", not 7. A list or mapping is given unchanged."""
        value = container[key]
        if value is None or isinstance(value, int | float):
            spelling = self.spelling(container, key)
            return plain_text(value) if spelling is None else spelling
        return value

    def at(self, line: int, column: int) -> Position:
        """The position of a line and column that count from 0."""
        return Position(self.name, line + 1, column + 1, self.line(line))

    def line(self, index: int) -> str:
        return self.lines[index] if index < len(self.lines) else ""

    def at_offset(self, offset: int) -> Position:
        before = self.content[:offset]
        return self.at(before.count("\n"), offset - before.rfind("\n") - 1)

    def _position(self, container: object, key: Key, side: int) -> Position:
        if self._places is None:
            self._places = self._index()
        place = self._places.get(id(container)) or self._places.get(id(self.data))
        if place is None:
            return self.at(0, 0)
        if key is not None and key in place.inside:
            place = place.inside[key][side]
        return self.at(place.line, place.column)

    def _index(self) -> dict[int, Place]:
        places: dict[int, Place] = {}
        pending = [(self.data, self.find_places(self.content))] if self.find_places else []
        while pending:
            value, place = pending.pop()
            if id(value) in places or not isinstance(value, dict | list):
                continue
            places[id(value)] = place
            for key, child in value.items() if isinstance(value, dict) else enumerate(value):
                if isinstance(child, dict | list) and key in place.inside:
                    pending.append((child, place.inside[key][1]))
        return places


def plain_text(value: float | None) -> str:
    """The usual way to write a scalar."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else repr(value)


def repeated_key(key: str) -> str:
    return f"{REPEATED} '{key[:100]}': it is already set in this mapping; remove one of the two"


def garbled_lines(problems: Iterable[Diagnostic]) -> set[tuple[str, int]]:
    """Where the reader found that the data is not what was meant, so other mistakes follow."""
    return {problem[:2] for problem in problems if not problem.message.startswith(REPEATED)}
