"""A dock's arrangement as plain data."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from grove_ui import Rect, kinds, limits
from grove_ui.authoring import unknown_key
from grove_ui.controls.docking.pane_tree import FLOATING_BOX, DockNode, PaneTree, pruned

_SPLITS = ("row", "column")  # by axis
_NODE_KEYS = ("tabs", *_SPLITS, "shown", "size", "share")
_TOP_KEYS = (*_NODE_KEYS, "floating", "closed", "maximized")
DEEPEST = 40
MOST_ENTRIES = 10_000


def to_data(tree: PaneTree) -> dict[str, Any]:
    extras = {
        "floating": [_node_data(group) for group in tree.floating],
        "closed": list(tree.closed),
        "maximized": tree.maximized,
    }
    return _node_data(tree.root) | {key: value for key, value in extras.items() if value}


def _node_data(node: DockNode) -> dict[str, Any]:
    data: dict[str, Any]
    if node.axis is None:
        data = {"tabs": list(node.names)}
        if node.shown in node.names[1:]:
            data["shown"] = node.shown
    else:
        data = {_SPLITS[node.axis]: [_node_data(child) for child in node.children]}
    if node.box is not None:
        data["box"] = [round(length) for length in node.box]
    elif node.size is not None:
        data["size"] = max(1, round(node.size))
    elif node.share != 1:
        data["share"] = float(f"{node.share:.5g}")
    return data


def from_data(data: Any, is_strict: bool = False) -> PaneTree:
    """What makes no sense is left out or, if `is_strict`, raises ValueError."""
    return _PaneReader(is_strict).tree(data)


class _PaneReader:
    def __init__(self, is_strict: bool) -> None:
        self._is_strict = is_strict
        self._placed: set[str] = set()
        self._entries_left = MOST_ENTRIES

    def tree(self, data: Any) -> PaneTree:
        if data is None:
            return PaneTree()
        tree = PaneTree(pruned(self._node(data, _TOP_KEYS, 0)) or DockNode())
        if isinstance(data, Mapping):
            floating = map(self._floating, self._list(data, "floating"))
            tree.floating = [group for group in floating if group.names]
            closed = filter(None, map(self._name, self._list(data, "closed")))
            tree.closed = list(dict.fromkeys(closed))
            tree.maximized = self._name(data.get("maximized", ""))
        return tree

    def _complain(self, problem: object) -> None:
        if self._is_strict:
            raise ValueError(str(problem))

    def _node(self, data: Any, keys: tuple[str, ...], depth: int) -> DockNode:
        if not isinstance(data, Mapping):
            return DockNode(self._names([data]))
        if depth > DEEPEST:
            self._complain(f"rows and columns are nested over {DEEPEST} deep")
            return DockNode()
        if self._is_strict and (wrong := [key for key in data if key not in keys]):
            self._complain(unknown_key(wrong[0], keys))
        given = [key for key in (*_SPLITS, "tabs") if key in data and key in keys]
        if len(given) > 1:
            self._complain(f"give only one of {' and '.join(given)}; put one inside the other")
        node = DockNode(size=self._amount(data, "size"), share=self._amount(data, "share") or 1.0)
        if given and given[0] in _SPLITS:
            node.axis, inside = _SPLITS.index(given[0]), self._list(data, given[0])
            node.children = [self._node(each, _NODE_KEYS, depth + 1) for each in inside]
        else:
            node.names = self._names(self._list(data, "tabs"))
            node.shown = self._name(data.get("shown", ""))
        return node

    def _floating(self, data: Any) -> DockNode:
        group = self._node(data, ("tabs", "shown", "box"), 0)
        box = data.get("box", FLOATING_BOX) if isinstance(data, Mapping) else FLOATING_BOX
        if not (isinstance(box, list | tuple) and len(box) == 4 and all(map(_is_length, box))):
            self._complain(kinds.refusal("a box such as [x, y, width, height]", box))
            box = FLOATING_BOX
        group.box = Rect(*box)
        return group

    def _list(self, data: Mapping[Any, Any], key: str) -> list[Any]:
        items = data.get(key, ())
        if not isinstance(items, list | tuple):
            self._complain(kinds.refusal(f"a list for {key}", items))
            return []
        if len(items) > self._entries_left:
            self._complain(f"there are more than {MOST_ENTRIES:,} panes, rows and columns")
        kept = list(items[: self._entries_left])
        self._entries_left -= len(kept)
        return kept

    def _name(self, raw: Any) -> str:
        if isinstance(raw, str) or (type(raw) is int and _is_length(raw)):
            return str(raw)
        self._complain(kinds.refusal("a pane's name, or a row, a column or tabs", raw))
        return ""

    def _names(self, raws: list[Any]) -> list[str]:
        names = []
        for name in filter(None, map(self._name, raws)):
            if name in self._placed:
                self._complain(f"the pane '{name}' is in two places")
            else:
                self._placed.add(name)
                names.append(name)
        return names

    def _amount(self, data: Mapping[Any, Any], key: str) -> float | None:
        raw = data.get(key)
        if _is_length(raw) and raw >= 1e-6:  # type: ignore[operator]
            return float(raw)  # type: ignore[arg-type]
        if raw is not None:
            self._complain(kinds.refusal(f"a number above 0 for {key}", raw))
        return None


def _is_length(raw: Any) -> bool:
    is_number = isinstance(raw, int | float) and not isinstance(raw, bool)
    return is_number and abs(raw) <= limits.LENGTH and math.isfinite(raw)


def _checked(raw: Any, folder: str) -> Any:
    from_data(raw, is_strict=True)
    return raw


ARRANGEMENT = kinds.Kind("arrangement", _checked, {"type": ["object", "string", "null"]})
