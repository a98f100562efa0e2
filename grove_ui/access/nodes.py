"""Turns items into AccessKit's nodes."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import accesskit
from unicode_segmentation_rs import graphemes

_FLAGS = frozenset(["disabled", "modal", "read_only", "required", "clips_children"])
ID_STEP = 1 << 24  # from one widget's id to the next; those between are for its runs of text
_MOST = 255  # AccessKit counts a character's bytes, and a word's characters, in one byte
_RUN = re.compile(r"[^\n]{1,240}\n?|\n")  # short enough for that


class NodeContents(NamedTuple):
    """All that goes into one node. Equal plans need not be sent again."""

    role: str
    facts: dict[str, Any]
    actions: list[str]
    children: list[int]


def node_of(plan: NodeContents) -> Any:
    node = accesskit.Node(getattr(accesskit.Role, plan.role.upper(), accesskit.Role.GROUP))
    node.set_children(plan.children)
    for action in plan.actions:
        node.add_action(getattr(accesskit.Action, action.upper()))
    for name, value in plan.facts.items():
        setter = getattr(node, f"set_{name}")
        if name in _FLAGS:
            setter()
        elif value != "" or name == "value":
            setter(_converted(name, value))
    return node


def _converted(name: str, value: Any) -> Any:
    match name:
        case "bounds":
            return accesskit.Rect(*value)
        case "toggled":
            return accesskit.Toggled.TRUE if value else accesskit.Toggled.FALSE
        case "invalid":
            return accesskit.Invalid.TRUE
        case "live":
            return accesskit.Live.ASSERTIVE if value == "alert" else accesskit.Live.POLITE
        case "text_selection":
            return accesskit.TextSelection(*(accesskit.TextPosition(*end) for end in value))
    return _encodable(value) if isinstance(value, str) else value


def _encodable(text: str) -> str:
    """D-Bus drops whoever sends a NUL."""
    return text.replace("\0", " ").encode(errors="replace").decode()


class Runs:
    """A field's text in the pieces that let a reader follow the caret."""

    def __init__(self, text: str, field: int) -> None:
        self.texts: list[str] = _RUN.findall(_encodable(text))
        if not text or text.endswith("\n"):
            self.texts.append("")
        self.ids = [field + number for number in range(1, len(self.texts) + 1)]
        self._starts = list(accumulate(map(len, self.texts[:-1]), initial=0))

    def plans(self, bounds: tuple[float, ...]) -> dict[int, NodeContents]:
        plans = {}
        for at, (id, text) in enumerate(zip(self.ids, self.texts, strict=True)):
            facts = {**_measured(text), "bounds": bounds}
            if at and not self.texts[at - 1].endswith("\n"):
                facts["previous_on_line"] = id - 1
            if id != self.ids[-1] and not text.endswith("\n"):
                facts["next_on_line"] = id + 1
            plans[id] = NodeContents("text_run", facts, [], [])
        return plans

    def position(self, index: int) -> tuple[int, int]:
        """The run and the character in it, for an index into the whole text."""
        at = bisect_right(self._starts, index) - 1
        return self.ids[at], len(_characters(self.texts[at][: index - self._starts[at]]))

    def index(self, position: Any) -> int:
        at = self.ids.index(position.node) if position.node in self.ids else -1
        before = _characters(self.texts[at])[: position.character_index]
        return self._starts[at] + sum(map(len, before))


def _characters(text: str) -> list[str]:
    pieces = ([each] if len(each.encode()) <= _MOST else each for each in graphemes(text, True))
    return [character for piece in pieces for character in piece]


@lru_cache(maxsize=4096)
def _measured(text: str) -> dict[str, Any]:
    characters, words = _characters(text), [0]
    for before, character in zip(["", *characters], characters, strict=False):
        if before.isspace() and not character.isspace():
            words.append(0)
        words[-1] += 1
    lengths = [len(character.encode()) for character in characters]
    return {"value": text, "character_lengths": lengths, "word_lengths": words}
