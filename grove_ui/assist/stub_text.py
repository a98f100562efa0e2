"""Writes a Python module that tells type checkers of one layout's ids and state."""

import json
import keyword
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from textwrap import indent
from typing import Any

import grove_ui
from grove_ui.bindings.state import StateDict, StateList, own
from grove_ui.bindings.values import unwrap
from grove_ui.checking import Analysis, provided_beside
from grove_ui.core.resolving import resolve
from grove_ui.document.assets import Assets
from grove_ui.errors import suggest
from grove_ui.style.kinds import Property
from grove_ui.templates.model import Document, Template

HEADER = "# Written by `grove-ui stubs`"
_MODULE = """{header} from {name!a}. Do not edit.
# mypy: disable-error-code="assignment, import, misc, no-overload-impl, override, type-arg"
# pyright: reportIncompatibleMethodOverride=false, reportIncompatibleVariableOverride=false
# pyright: reportNoOverloadImplementation=false, reportUnusedImport=false
# ruff: noqa
# fmt: off
from typing import TYPE_CHECKING, Any, Literal, cast, overload

import grove_ui

if TYPE_CHECKING:
{imports}

{classes}

else:
    {names} = Any


def typed(ui: grove_ui.UI) -> Screen:
    \"\"\"The same UI, with its ids and its state known.\"\"\"
    return cast(Screen, ui)
"""
_PROP_TYPES = {
    "text": ("str", "str | float | None"),
    "number": ("float", "float"),
    "integer": ("int", "int"),
    "boolean": ("bool", "bool"),
}
_BUILTINS = ("bool", "dict", "float", "int", "list", "property", "set", "str", "tuple")
_SAMPLES = 100  # items of a list that are looked at
_DEEPEST = 5  # levels of lists and mappings that are described


def stub_module(
    document: Document, live: Mapping[str, Any], scripts: Sequence[str], assets: Assets
) -> str:
    """`live` is a running program's state, and `scripts` are the Python files that were run."""
    analysis = Analysis(document, assets, provided_beside(document.path))
    # The program's own slip, as in `ui.state.volme = 1`, must not become a name of the state.
    meant = {*document.state, *(use.symbol.name for use in analysis.uses)}
    values = {**dict.fromkeys(sorted(analysis.state)), **own(document.state), **live}
    values = {
        name: each for name, each in values.items() if name in meant or not suggest(name, meant)
    }
    writer = _StubWriter(document, scripts)
    state = writer.state_class("State", values)
    members = ["@property", f"def state(self) -> {state}: ...", *writer.lookups(document.root)]
    writer.add_class("Screen", "grove_ui.UI", members)
    return _MODULE.format(
        header=HEADER,
        name=Path(document.path).name,
        imports="\n".join(f"    import {each}" for each in sorted(writer.imports)),
        classes=indent("\n\n".join(writer.classes.values()), "    "),
        names=" = ".join(writer.classes),
    )


class _StubWriter:
    def __init__(self, document: Document, scripts: Sequence[str]) -> None:
        self._document = document
        self._scripts = [Path(script) for script in scripts]
        self._by_type: dict[str, str] = {}
        self._taken = {"Screen", "Any", "Literal", "None", "True", "False"}
        self.imports = {"builtins"}
        self.classes: dict[str, str] = {}

    def add_class(self, name: str, base: str, members: list[str]) -> str:
        body = "\n".join(members or ["pass"])
        for hidden in _BUILTINS:  # as by a key of the state that is called `list`
            if re.search(rf"^(def )?{hidden}[:(]", body, re.MULTILINE):
                body = re.sub(
                    rf"(?<![\w.\"])(?<!def ){hidden}\b(?![:(\".])", f"builtins.{hidden}", body
                )
        self.classes[name] = f"class {name}({base}):\n{indent(body, '    ')}"
        return name

    def _new_name(self, words: str) -> str:
        name = "".join(word[:1].upper() + word[1:] for word in re.findall(r"[^\W_]+", words))
        name = name if name.isidentifier() else "Unnamed"
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        return name

    # State.

    def state_class(self, words: str, values: Mapping[Any, Any], depth: int = 0) -> str:
        name = self._new_name(words)
        members: list[str] = []
        for key in _attributes(values):
            if type(values[key]) is StateDict and values[key] and depth < _DEEPEST:
                inner = self.state_class(f"{key} {name}", values[key], depth + 1)
                members += "@property", f"def {key}(self) -> {inner}: ..."
                members += f"@{key}.setter", f"def {key}(self, value: Any) -> None: ..."
            else:
                members.append(f"{key}: {self._annotation(values[key])}")
        return self.add_class(name, "dict[Any, Any]", members)

    def _annotation(self, value: Any, depth: int = 0) -> str:
        value = unwrap(value)
        if value is None or type(value) is StateDict or depth > _DEEPEST:
            return "Any"
        if type(value) not in (list, StateList, dict, set):
            return self._class_name(type(value))
        groups = [value, value.values()] if isinstance(value, dict) else [value]
        inside = []
        for group in groups:
            found = {self._annotation(each, depth + 1) for each in islice(group, _SAMPLES)}
            found -= {"int"} if "float" in found else set()
            inside.append(found.pop() if len(found) == 1 else "Any")
        return f"{'list' if isinstance(value, list) else type(value).__name__}[{', '.join(inside)}]"

    # Widgets.

    def lookups(self, root: Template | None) -> list[str]:
        """`__getitem__`, for the ids of a screen or a component. A row's ids are its own."""
        templates = [root] if root else []
        for template in templates:
            templates += (child for child in template.children if child.loop is None)
        found = [
            (f"Literal[{_quoted(each.id)}]", self._class(each.type))
            for each in templates
            if each.id
        ]
        if not found or any("id" in each.bound for each in _all_below(root)):
            found.append(("str", "Any"))
        lines = [f"def __getitem__(self, id: {id}) -> {cls}: ..." for id, cls in found]
        return (
            lines if len(lines) == 1 else [each for line in lines for each in ("@overload", line)]
        )

    def _class(self, type_name: str) -> str:
        if type_name not in self._by_type:
            resolved = resolve(type_name, self._document)
            base = self._class_name(resolved.base)
            declared = [
                each for each in resolved.components if each.name in self._document.declarations
            ]
            if not declared or base == "Any":
                return self._by_type.setdefault(type_name, base)
            name = self._by_type[type_name] = self._new_name(type_name)
            props = {key: prop for each in reversed(declared) for key, prop in each.props.items()}
            events = [f"on_{event}" for each in declared for event in each.events]
            members = [f"{key}: {_prop_annotation(props[key])}" for key in _attributes(props)]
            members += (f"{key}: grove_ui.HandlerProp" for key in _attributes(events))
            self.add_class(name, base, members + self.lookups(declared[0].root))
        return self._by_type[type_name]

    def _class_name(self, cls: type) -> str:
        """Any, for a class that cannot be imported."""
        module, name = cls.__module__, cls.__qualname__
        if module in ("__main__", "<run_path>"):
            homes = (
                each for each in self._scripts if f"class {name}".encode() in each.read_bytes()
            )
            module = next((each.stem for each in homes if each.stem.isidentifier()), "")
        elif module.startswith("grove_ui."):
            return f"grove_ui.{name}" if hasattr(grove_ui, name) else "Any"
        elif getattr(sys.modules.get(module), name, None) is not cls:
            return "Any"
        if module == "builtins":
            return name
        if not module:
            return "Any"
        alias = "_" + module.replace(".", "_").lstrip("_")  # the state may have a `game` too
        self.imports.add(f"{module} as {alias}")
        return f"{alias}.{name}"


def _all_below(root: Template | None) -> Iterator[Template]:
    if root:
        yield root
        for child in root.children:
            yield from _all_below(child)


def _attributes(names: Iterable[Any]) -> list[str]:
    texts = (name for name in dict.fromkeys(names) if isinstance(name, str))
    return [name for name in texts if name.isidentifier() and not keyword.iskeyword(name)]


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _prop_annotation(prop: Property) -> str:
    name = prop.kind.name.removesuffix(" | null")
    read, written = _PROP_TYPES.get(name, ("Any", "Any"))
    if words := prop.kind.schema.get("enum"):
        read = written = f"Literal[{', '.join(map(_quoted, words))}]"
    elif name != prop.kind.name and read != "Any":
        read, written = f"{read} | None", f"{written} | None"
    return f"grove_ui.Prop[{read}, {written}]"
