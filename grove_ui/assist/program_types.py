"""The widget types that a program registers, found by reading its code.

Each gets a stand-in class with the same props and events. What a prop takes is only known once the
program runs, so a stand-in's take anything.
"""

import ast
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from grove_ui.core.handler_prop import HandlerProp
from grove_ui.core.prop import Prop
from grove_ui.core.registry import TYPES, Registry
from grove_ui.core.widget import UIPanel, Widget
from grove_ui.document.reading import FILE_SUFFIXES
from grove_ui.document.wording import snake_case
from grove_ui.style.kinds import ANY

_REGISTER = "register_widget"
_SETTINGS = {"events": tuple, "takes_children": bool, "look_names": dict}
_BASES = (
    "",
    ".authoring",
    *(f".authoring.{each}" for each in ("overlays", "scrolling", "rows", "editing")),
)


def types_declared_in(texts: Mapping[str, str], layouts: list[str]) -> Registry:
    """The stock types and those of some Python files. A look is sought among the `layouts`."""
    types = Registry()
    types.registered.update(TYPES.registered)
    if not any(_REGISTER in text for text in texts.values()):
        return types
    wanted = (path for path, text in texts.items() if _REGISTER in text or "Prop(" in text)
    modules = {path: _nodes(texts[path]) for path in wanted}
    everything = (node for nodes in modules.values() for node in nodes)
    classes = {node.name: node for node in everything if isinstance(node, ast.ClassDef)}
    for path, nodes in modules.items():
        for name, class_name, call in _registrations(nodes):
            if name not in TYPES.registered:
                with suppress(TypeError, ValueError):  # the program would fail there too
                    types.register(
                        name, _stand_in(class_name, {**classes}), _look(call, path, layouts)
                    )
    return types


@lru_cache(512)
def _nodes(text: str) -> list[ast.AST]:
    """A file's classes and its calls of `register_widget`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = ast.walk(ast.parse(text))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    return [each for each in nodes if isinstance(each, ast.ClassDef) or _name(each) == _REGISTER]


def _name(node: ast.AST) -> str:
    """`c` for `a.b.c` and for `c(...)`."""
    node = node.func if isinstance(node, ast.Call) else node
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _texts(node: ast.AST) -> list[str]:
    constants = (each.value for each in ast.walk(node) if isinstance(each, ast.Constant))
    return [each for each in constants if isinstance(each, str)]


def _registrations(nodes: list[ast.AST]) -> Iterator[tuple[str, str, ast.AST]]:
    """Each type's name, its class's name, and the decorator or call that registers it."""
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            calls = [(each, node.name) for each in node.decorator_list]
        elif isinstance(node, ast.Call):
            calls = [(node, _name(each)) for each in node.args[:2]]
        else:
            continue
        for call, class_name in calls:
            if class_name and _name(call) == _REGISTER:
                first = call.args[0] if isinstance(call, ast.Call) and call.args else None
                given = first.value if isinstance(first, ast.Constant) else None
                yield str(given or snake_case(class_name)), class_name, call


def _look(call: ast.AST, path: str, layouts: list[str]) -> str | None:
    named = [each for each in _texts(call) if each.lower().endswith(FILE_SUFFIXES)]
    found = [each for each in layouts if named and Path(each).name == Path(named[0]).name]
    return min(
        found, key=lambda each: not Path(each).is_relative_to(Path(path).parent), default=None
    )


def _stand_in(name: str, classes: dict[str, ast.ClassDef]) -> type[Widget]:
    node = classes.pop(name, None)  # or `class Table(grove_ui.Table)` would be its own base
    if node is None:
        found = (getattr(import_module(f"grove_ui{each}"), name, None) for each in _BASES)
        return next(
            (each for each in found if isinstance(each, type) and issubclass(each, Widget)), UIPanel
        )
    bases = [_stand_in(_name(base), classes) for base in node.bases]
    members: dict[str, Any] = {"__module__": "program", "__doc__": ast.get_docstring(node)}
    for statement in node.body:
        match statement:
            case ast.Assign([ast.Name(key)], value) | ast.AnnAssign(
                ast.Name(key), _, ast.expr() as value
            ):
                members |= _member(key, value)
    return type(name, (next((each for each in bases if each is not UIPanel), UIPanel),), members)


def _member(name: str, value: ast.expr) -> dict[str, Any]:
    if name in _SETTINGS:
        with suppress(ValueError, TypeError):
            return {name: _SETTINGS[name](ast.literal_eval(value))}
    elif isinstance(value, ast.Call) and _name(value).endswith("Prop"):
        is_event = name.startswith("on_")
        doc = "".join(
            text for each in value.args[0 if is_event else 2 :][:1] for text in _texts(each)
        )
        return {name: HandlerProp(doc) if is_event else Prop(ANY, None, doc)}
    return {}
