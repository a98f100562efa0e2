"""Collects the mistakes of one run."""

from collections.abc import Collection, Iterable
from typing import Any

from grove_ui.document.source import MOST_PROBLEMS, Key, Source, garbled_lines
from grove_ui.document.wording import shown, unknown_key
from grove_ui.errors import Diagnostic, LayoutError


class Mistakes:
    def __init__(self) -> None:
        self._found: dict[Diagnostic, None] = {}
        self._misread: set[tuple[str, int]] = set()
        self._attempts = 0  # an alias can repeat one mistake without end

    def __bool__(self) -> bool:
        return bool(self._found)

    def add(self, problem: Diagnostic) -> None:
        if problem[:2] not in self._misread:
            self._found[problem] = None
        self._attempts += 1
        if len(self._found) >= MOST_PROBLEMS or self._attempts >= 10 * MOST_PROBLEMS:
            raise self.error()

    def extend(self, problems: Iterable[Diagnostic]) -> None:
        for problem in problems:
            self.add(problem)

    def misread(self, problems: list[Diagnostic]) -> None:
        """Add the reader's findings, and from now on leave out what only follows from them."""
        self.extend(problems)
        self._misread |= garbled_lines(problems)

    def error(self) -> LayoutError:
        """All mistakes, file by file and in the order of their lines."""
        files = [*dict.fromkeys(problem.path for problem in self._found)]
        return LayoutError(sorted(self._found, key=lambda each: (files.index(each.path), each)))

    def raise_any(self) -> None:
        if self._found:
            raise self.error()

    def value(self, source: Source, container: object, key: Key, message: str) -> None:
        self.add(source.error(container, key, message))

    def key(self, source: Source, container: object, key: Key, message: str) -> None:
        self.add(source.key_error(container, key, message))

    def unknown_keys(
        self, source: Source, mapping: dict[str, Any], known: Collection[str], where: str
    ) -> None:
        for key in mapping:
            if key not in known:
                self.key(source, mapping, key, unknown_key(key, known, where))

    def section(self, source: Source, container: dict[str, Any], key: str) -> dict[str, Any]:
        """An optional mapping; empty if it is absent or wrong."""
        value = container.get(key)
        if isinstance(value, dict):
            return value
        if value is not None:
            self.value(source, container, key, f"'{key}' must be a mapping, not {shown(value)}")
        return {}
