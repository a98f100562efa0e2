"""The nodes of the inspector's two trees: the widgets, and the state."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from itertools import islice
from typing import Any

from grove_ui.bindings.values import explain, unwrap
from grove_ui.core.tree import Element
from grove_ui.inspector.captions import Secrets, classes_of, one_line

_MOST_ENTRIES = 200  # of one container
_DEEPEST = 24


class WidgetNode:
    """A live view of a widget, which the `tree` control polls while its row shows."""

    def __init__(self, element: Element) -> None:
        self._element = element
        self._inside: dict[Element, WidgetNode] = {}
        self._seen: list[Element] = []
        self._children: list[WidgetNode] = []
        self.key = id(self)
        self.open = element.parent is None or element.parent.parent is None

    @property
    def type(self) -> str:
        return self._element.template.type

    @property
    def id(self) -> str:
        return f"#{self._element.id}" if self._element.id else ""

    @property
    def classes(self) -> str:
        part = self._element.part_name
        return (f"::{part}" if part else "") + classes_of(self._element)

    @property
    def text(self) -> str:
        props = self._element.props
        return one_line(str(props.get("text") or props.get("title") or props.get("name") or ""))

    @property
    def is_faint(self) -> bool:
        return not self._element.is_shown

    @property
    def children(self) -> list[WidgetNode]:
        if self._seen != (elements := list(self._element.mounted_children)):
            self._inside = {w: self._inside.get(w) or WidgetNode(w) for w in elements}
            self._seen, self._children = elements, list(self._inside.values())
        return self._children


def path_to(root: WidgetNode, element: Element) -> list[WidgetNode]:
    """The nodes from the root's down to a widget's, or as near as they go."""
    path = [root]
    for link in [element, *element.ancestors()][-2::-1]:
        if not path[-1].children or link not in path[-1]._inside:
            break
        path.append(path[-1]._inside[link])
    return path


def shown_by(node: WidgetNode) -> Element:
    return node._element


def local_names(element: Element) -> dict[str, Any]:
    """What its expressions read before the state: loop variables, and a component's names."""
    names: dict[str, Any] = {}
    state = element.tree.reactor.scope
    for _, context in element.layers():
        if context is not element.look:
            for scope in context.scope.chain():
                if scope is state:
                    break
                names = dict(dict.items(scope.names)) | names
    return names


def data_nodes(
    entries: Iterable[tuple[Any, Any]],
    secrets: Secrets,
    is_open: Callable[[dict[str, Any]], bool],
    path: tuple[str, ...] = (),
) -> list[dict[str, Any]]:
    """A copy of as much as shows, so that two can be compared."""
    nodes: list[dict[str, Any]] = []
    for name, value in islice(entries, _MOST_ENTRIES + 1):
        if len(nodes) == _MOST_ENTRIES:
            name, value = "…", f"only the first {_MOST_ENTRIES} are shown"
        value, key = unwrap(value), (*path, str(name))
        node: dict[str, Any] = {"key": key, "name": str(name)}
        node["kind"] = "string" if isinstance(value, str) else "number"
        try:
            node["text"] = secrets.brief(value)
            if len(path) < _DEEPEST and any(True for _ in _entries(value)):
                shows = is_open(node)
                inside = data_nodes(_entries(value), secrets, is_open, key) if shows else [""]
                node |= {"kind": "container", "children": inside}
        except Exception as error:  # the value is the program's own
            node["text"] = one_line(explain(error))
        nodes.append(node)
    return nodes


def _entries(value: Any) -> Iterable[tuple[Any, Any]]:
    """Stored values only: no property of the program's is run."""
    if isinstance(value, dict):
        return list(islice(dict.items(value), _MOST_ENTRIES + 1))
    if isinstance(value, Mapping):
        return ((key, value[key]) for key in value)
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return zip(value._fields, value, strict=True)
    if isinstance(value, Sequence | set | frozenset) and not isinstance(value, str | bytes):
        return enumerate(value)
    if callable(value) or isinstance(value, Enum):
        return ()
    slots = (name for cls in type(value).__mro__ for name in vars(cls).get("__slots__", ()))
    names = (name for name in (*getattr(value, "__dict__", ()), *slots) if name[:1] != "_")
    return ((name, getattr(value, name, None)) for name in names)
