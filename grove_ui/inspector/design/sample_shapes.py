"""Guesses data for a layout from how its expressions use each name."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from grove_ui.bindings.codegen import CONSTANTS, parse
from grove_ui.bindings.expressions import pieces
from grove_ui.bindings.functions import BUILTINS
from grove_ui.style.properties import PROPERTIES

if TYPE_CHECKING:
    from grove_ui.style.kinds import Kind
    from grove_ui.templates.model import Document, Template

_ROWS, _DEEPEST = 3, 6
_SAME_ITEMS = ("sorted", "reversed", "list")
_OF_LISTS = ("len", "sum", "any", "all", "join")
_OF_NUMBERS = ("abs", "round", "floor", "ceil", "sqrt", "int", "float", "clamp", "range")
_CHOICES: dict[str, tuple[Any, ...]] = {
    "number": (24, 8, 42),
    "share": (0.6, 0.35, 0.85),
    "limit": (100,),
    "flag": (True,),
    "unset flag": (False,),
    "icon": ("star", "heart", "gem"),
    "color": ("#4a66e8", "#3dbb7e", "#eeb040"),
    "point": ((200, 120), (420, 260), (640, 160)),
    "nothing": (None,),
    "id": (1, 2, 3),
}
# What a name's last word says of its value, where its use says nothing.
_WORDS = {
    "number": "count total score hp health gold coins price cost level amount age time ammo lives",
    "id": "id key index",
}
_SORT_OF_KIND = {"boolean": "flag", "color": "color", "icon": "icon", "image": "image"}


class DataShape:
    """What is known of one value."""

    def __init__(self) -> None:
        self.fields: dict[str, DataShape] = {}
        self.item: DataShape | None = None
        self.sort = ""  # list, tuple or "list", "image" or a key of `_CHOICES`; text if it is empty
        self.example: Any = None  # a constant that it is compared with

    def field(self, name: str) -> DataShape:
        return self.fields.setdefault(name, DataShape())

    def items(self) -> DataShape:
        self.item = self.item or DataShape()
        return self.item

    def sample(
        self, name: str, images: Callable[[], list[str]], row: int | None = None, depth: int = 0
    ) -> Any:
        if depth > _DEEPEST:
            return None
        if self.fields:
            values = {
                key: each.sample(key, images, row, depth + 1) for key, each in self.fields.items()
            }
            if self.sort == "tuple":
                return list(values.values())
            unnamed = (key for key in ("name", "title") if values.get(key) == _text(key, row))
            return values | dict.fromkeys(unnamed, _text(name, row))  # "Dish 1", and not "Name 1"
        if self.item or self.sort == "list":
            rows = range(_ROWS if depth < 2 else 0)
            return [self.items().sample(_singular(name), images, n, depth + 1) for n in rows]
        if self.example is not None:
            return self.example
        word = name.rpartition("_")[2]
        if self.sort == "image":
            paths = [path for path in images() if word in path.lower()] or images()
            return paths[(row or 0) % len(paths)] if paths else None
        sort = next((sort for sort, words in _WORDS.items() if word in words.split()), "")
        sort = self.sort if self.sort and not (sort and "flag" in self.sort) else sort
        if sort == "number" and re.search("(^|_)max", name):
            sort = "limit"
        choices = _CHOICES.get(sort) or (_text(name, row),)
        return choices[(row or 0) % len(choices)]


def _singular(name: str) -> str:
    return re.sub("(?<=[sc]h)es$|(?<=x)es$|(?<!s)s$", "", re.sub("ies$", "y", name))


def _text(name: str, row: int | None) -> str:
    return name.replace("_", " ").capitalize() + ("" if row is None else f" {row + 1}")


Names = Mapping[str, DataShape]


class NameUses:
    """`state` has a shape for each name that is read from the screen's state."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.state = DataShape()
        self.functions: set[str] = set()  # called, and not built in
        self.actions: set[str] = set()
        self._props: dict[str, dict[str, DataShape]] = {}

    def walk(self, template: Template, names: Names) -> None:
        if template.loop is not None:
            clause = _tree(f"[0 for {template.node['for']}]").generators[0]
            names = self._row(clause.target, clause.iter, names)
        for key, expression in (("if", template.condition), ("key", template.key)):
            if expression is not None:
                self._use(_tree(expression.text), names, "flag" if key == "if" else "id")
        if template.bind is not None:
            self._use(_tree(template.bind.text), names, self._sort_for(template, "value"))
        for name in template.bound:
            self._bound(template, name, names)
        for handler in template.handlers.values():
            self.actions.update(handler.actions)
            for step in handler.steps:
                if target := getattr(step, "target", None):
                    sort = "number" if getattr(step, "operator", None) else ""
                    self._use(_tree(target.text), {**names, "event": DataShape()}, sort)
        if template.type in self._document.declarations:
            self.props_of(template.type)
        if template.type == "tree":  # its rows have names of their own
            names = {**names, **{n: DataShape() for n in ("node", "depth", "is_branch", "is_open")}}
        for child in template.children:
            self.walk(child, names)

    def props_of(self, name: str) -> dict[str, DataShape]:
        """How a component uses its props."""
        if name not in self._props and name in self._document.own_types:
            component = self._document.components[name]
            self._props[name] = {prop: DataShape() for prop in component.props}
            own = {key: DataShape() for key in component.state}
            self.walk(component.root, own | self._props[name])
        return self._props.get(name, {})

    def _bound(self, template: Template, name: str, names: Names) -> None:
        raw = template.node[name]
        for text in _texts_in(raw):
            parts = list(pieces(text))
            is_whole = text is raw and len(parts) == 1
            for start, end, spec in (part for part in parts if not isinstance(part, str)):
                tree = _tree(text[start:end])
                sort = "share" if "%" in spec else "number" if re.search("[,.dfeg]", spec) else ""
                is_typed = not spec and (is_whole or name in PROPERTIES)
                shape = self._use(tree, names, self._sort_for(template, name) if is_typed else sort)
                if shape and is_whole and (inner := self.props_of(template.type).get(name)):
                    _merge(shape, inner)

    def _sort_for(self, template: Template, name: str) -> str:
        props = self._document.widget_type(template.type).props
        if name not in props and name not in PROPERTIES:
            return ""
        if name == "value" and template.type in ("slider", "progress", "split"):
            return "number" if "max" in template.node else "share"
        if name in ("disabled", "open", "invalid", "read_only"):
            return "unset flag"
        special = {"anchor": "point", "max": "limit", "opacity": "share", "background": "color"}
        special |= dict.fromkeys(("options", "rows", "nodes"), "list")
        sort = sort_of((props.get(name) or PROPERTIES[name]).kind)
        return sort if name == "rows" and sort == "number" else special.get(name, sort)

    def _row(self, target: ast.expr, source: ast.expr, names: Names) -> Names:
        """The names in scope inside a `for`."""
        row = {each.id: DataShape() for each in ast.walk(target) if isinstance(each, ast.Name)}
        match target, source:
            case ast.Tuple([_, item]), ast.Call(ast.Name("enumerate"), [numbered, *_]):
                return self._row(item, numbered, {**names, **row})
        if shape := self._use(source, names, "list"):
            if isinstance(target, ast.Name):
                row[target.id] = shape.items()
            for at, part in enumerate(getattr(target, "elts", ())):
                shape.items().sort = "tuple"
                row[getattr(part, "id", "")] = shape.items().field(str(at))
        return {**names, **row}

    def _use(self, node: ast.AST, names: Names, sort: str = "") -> DataShape | None:
        """Note how an expression uses its names. Gives its own shape if it is a plain path."""
        shape = self._shape_of(node, names, sort)
        if shape is not None and sort:
            # Any value can be tested for truth, so another use says more.
            is_better = not shape.sort or ("flag" in shape.sort and "flag" not in sort)
            shape.sort = sort if is_better else shape.sort
        return shape

    def _shape_of(self, node: ast.AST, names: Names, sort: str) -> DataShape | None:
        match node:
            case ast.Name(name) if name not in CONSTANTS:
                return names.get(name) or self.state.field(name)
            case ast.Attribute(owner, name) | ast.Subscript(owner, ast.Constant(str(name))):
                shape = self._use(owner, names)
                return shape.field(name) if shape else None
            case ast.Subscript(owner, index):
                if position := self._use(index, names):
                    position.example = 0
                shape = self._use(owner, names, "list")
                return shape if isinstance(index, ast.Slice) else shape.items() if shape else None
            case ast.Call(ast.Name(name), arguments, keywords):
                return self._call(name, arguments, keywords, names)
            case ast.ListComp(element, clauses):
                for clause in clauses:
                    names = self._row(clause.target, clause.iter, names)
                for part in (element, *(test for clause in clauses for test in clause.ifs)):
                    self._use(part, names)
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [ast.Constant(value)]):
                if (shape := self._use(left, names)) and shape.example is None:
                    shape.example = value
            case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
                self._use(left, names)
                self._use(right, names, "list")
            case ast.IfExp(test, body, other):
                for part, each in ((test, "flag"), (body, sort), (other, sort)):
                    self._use(part, names, each)
            case _:
                for child in ast.iter_child_nodes(node):
                    self._use(child, names, _sort_of_operands(node, sort))
        return None

    def _call(
        self, name: str, arguments: list[ast.expr], keywords: list[ast.keyword], names: Names
    ) -> DataShape | None:
        if name not in BUILTINS and name not in ("t", "locale"):
            self.functions.add(name)
        is_of_list = name in (*_SAME_ITEMS, *_OF_LISTS) or (
            name in ("min", "max") and len(arguments) == 1
        )
        sort = "list" if is_of_list else "number" if name in (*_OF_NUMBERS, "min", "max") else ""
        shapes = [self._use(each, names, sort) for each in arguments]
        first = shapes[0] if shapes else None
        for keyword in keywords:
            self._use(keyword.value, names)
            if first and keyword.arg == "key" and isinstance(keyword.value, ast.Constant):
                first.items().field(str(keyword.value.value))
        if first and name == "sum":
            first.items().sort = "number"
        return first if name in _SAME_ITEMS else None


def sort_of(kind: Kind) -> str:
    first = re.split(r"\W", kind.name)[0]
    if first in _SORT_OF_KIND or first == "list":
        return _SORT_OF_KIND.get(first, first)
    if re.search("number|integer|length|angle|duration", kind.name):
        return "number"
    return "" if first in ("text", "any", "options") else "nothing"  # no guess would suit it


def sample_props(document: Document, name: str) -> dict[str, Any]:
    """Values for those props of a component that it reads, and that have no default."""
    declared, shapes = document.components[name].props, NameUses(document).props_of(name)
    for prop, shape in shapes.items():
        shape.sort = shape.sort or sort_of(declared[prop].kind)
    values = {
        n: shapes[n].sample(n, list)
        for n, prop in declared.items()
        if prop.default in (None, "", ())
    }
    return {name: value for name, value in values.items() if value is not None}


def _sort_of_operands(node: ast.AST, sort: str) -> str:
    match node:
        case ast.UnaryOp(ast.Not()):
            return {"flag": "unset flag"}.get(sort, "flag")
        case ast.BoolOp():
            return sort
        case ast.BinOp(left, ast.Add(), right):
            is_text = any(isinstance(getattr(side, "value", 0), str) for side in (left, right))
            return "" if is_text else "list" if sort == "list" else "number"
        case ast.Compare(_, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE(), *_]):
            return "number"
    return "number" if isinstance(node, ast.BinOp | ast.UnaryOp) else ""


def _merge(shape: DataShape, other: DataShape, depth: int = 0) -> None:
    shape.sort = shape.sort or other.sort
    if shape is not other and depth < _DEEPEST:
        for name, field in list(other.fields.items()):
            _merge(shape.field(name), field, depth + 1)
        if other.item:
            _merge(shape.items(), other.item, depth + 1)


def _texts_in(raw: Any) -> Iterator[str]:
    if isinstance(raw, str):
        yield raw
    elif isinstance(raw, dict | list):
        for each in raw.values() if isinstance(raw, dict) else raw:
            yield from _texts_in(each)


@lru_cache(4096)
def _tree(text: str) -> Any:
    return parse(text, "eval")
