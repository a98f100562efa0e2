"""The nodes of the inspector's two trees: the widgets, and the state."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from itertools import islice
from typing import TYPE_CHECKING, Any

from grove_ui.bindings.values import explain, unwrap
from grove_ui.core.components import layers
from grove_ui.inspector.captions import Secrets, classes_of, one_line

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget

_MOST_ENTRIES = 200  # of one container
_DEEPEST = 24


class WidgetNode:
    """A live view of a widget, which the `tree` control polls while its row shows."""

    def __init__(self, widget: Widget) -> None:
        self._widget = widget
        self._inside: dict[Widget, WidgetNode] = {}
        self._seen: list[Widget] = []
        self._children: list[WidgetNode] = []
        self.key = id(self)
        self.open = widget.parent is None or widget.parent.parent is None

    @property
    def type(self) -> str:
        return self._widget.type

    @property
    def id(self) -> str:
        return f"#{self._widget.id}" if self._widget.id else ""

    @property
    def classes(self) -> str:
        part = self._widget.part_name
        return (f"::{part}" if part else "") + classes_of(self._widget)

    @property
    def text(self) -> str:
        props = self._widget.own_props
        return one_line(str(props.get("text") or props.get("title") or props.get("name") or ""))

    @property
    def is_faint(self) -> bool:
        return not self._widget.is_shown

    @property
    def children(self) -> list[WidgetNode]:
        if self._seen != (widgets := list(self._widget.mounted_children)):
            self._inside = {w: self._inside.get(w) or WidgetNode(w) for w in widgets}
            self._seen, self._children = widgets, list(self._inside.values())
        return self._children


def path_to(root: WidgetNode, widget: Widget) -> list[WidgetNode]:
    """The nodes from the root's down to a widget's, or as near as they go."""
    path = [root]
    for link in [widget, *widget.ancestors()][-2::-1]:
        if not path[-1].children or link not in path[-1]._inside:
            break
        path.append(path[-1]._inside[link])
    return path


def widget_of(node: WidgetNode) -> Widget:
    return node._widget


def local_names(widget: Widget) -> dict[str, Any]:
    """What its expressions read before the state: loop variables, and a component's names."""
    names: dict[str, Any] = {}
    state = widget.tree.reactor.scope
    for _, origin in layers(widget):
        if origin.scope is not widget.look_scope:
            for scope in origin.scope.chain():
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
