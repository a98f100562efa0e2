"""What a Python file says that it will do, found by reading it. Nothing in it is run."""

import ast
import warnings
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from grove_ui.document.reading import FILE_SUFFIXES
from grove_ui.document.stamps import file_stamp
from grove_ui.errors import Position

ANY_NAME = ""  # stands for a name that the program computes
_LARGEST_FILE = 2**21  # bytes; a larger one is generated data
_FILLING = frozenset(["add", "append", "appendleft", "extend", "insert", "setdefault", "update"])
_OPENING_A_UI = frozenset(["App", "UI", "load", "pilot"])

Function = ast.FunctionDef | ast.AsyncFunctionDef


class Deed(Enum):
    """What a line does with a name."""

    STATE = auto()  # `ui.state.name = x`, or a key of `state={...}`
    ASSIGN = auto()  # `anything.name = x` or `anything["name"] = x`
    OWN = auto()  # `self.name = x`, or a member of a class
    KEY = auto()  # a key of a mapping that is written out
    FILL = auto()  # `name.append(x)`, `name[key] = x` and the like
    ANNOTATE = auto()  # `name: list[Item] = []`
    ACTION = auto()
    FUNCTION = auto()
    BIND = auto()  # `ui.bind(x)`; the name is that of x's class
    DEFINE = auto()  # `def name`
    ID = auto()  # `id="name"`
    LOOK_UP = auto()  # `ui["name"]`
    SCREEN = auto()  # the name of a file that may be a screen
    SEPARATE = auto()  # the same, given to `grove_ui.load` or `App`, so with a state of its own


class Fact(NamedTuple):
    deed: Deed
    name: str
    position: Position
    functions: tuple[str, ...]  # that it lies in, the outermost first
    owner: str  # the class that it lies in
    is_in_loop: bool
    node: ast.AST | None  # its annotation, or the function that it defines or registers


class PythonFile(ast.NodeVisitor):
    def __init__(self, path: str, content: bytes) -> None:
        self.path = path
        self.facts: list[Fact] = []
        self.imports: list[tuple[int, str]] = []  # the number of leading dots, and the module
        self.bases: dict[str, list[str]] = {}  # of each class
        self.members: dict[str, dict[str, Fact]] = {}  # of each class
        self._lines = content.splitlines()
        self._functions: tuple[str, ...] = ()
        self._owner = ""
        self._is_class_body = self._is_in_loop = False
        self._made_by: dict[str, str] = {}  # for `name = Class()`
        self._given_as_state: set[str] = set()  # for `state=name`, whose entries it follows
        self._separate: set[ast.AST] = set()
        with warnings.catch_warnings(action="ignore"):  # they are Python's to give, when it runs
            self.visit(ast.parse(content))
        filled = (f for f in self.facts if f.deed is Deed.FILL and f.name in self._given_as_state)
        self.facts += [fact._replace(deed=Deed.STATE, name=ANY_NAME) for fact in filled]

    def _note(
        self, deed: Deed, name: str, at: ast.expr | ast.stmt, node: ast.AST | None = None
    ) -> None:
        line = self._lines[at.lineno - 1]
        start = max(line.find(name.encode(errors="replace"), at.col_offset), at.col_offset)
        column = len(line[:start].decode(errors="replace")) + 1
        position = Position(self.path, at.lineno, column, line[:500].decode(errors="replace"))
        fact = Fact(deed, name, position, self._functions, self._owner, self._is_in_loop, node)
        self.facts.append(fact)
        if deed is Deed.OWN:
            members = self.members.setdefault(self._owner, {})
            if name not in members or (node and not members[name].node):
                members[name] = fact

    def visit_Import(self, node: ast.Import) -> None:
        self.imports += ((0, each.name) for each in node.names)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        self.imports += ((node.level, f"{node.module or ''}.{each.name}") for each in node.names)

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self.bases.setdefault(node.name, []).extend(map(_last_name, node.bases))
        outer = self._owner, self._is_class_body
        self._owner, self._is_class_body = node.name, True
        self.generic_visit(node)
        self._owner, self._is_class_body = outer

    def visit_FunctionDef(self, node: Function) -> None:
        self._note(Deed.DEFINE, node.name, node, node)
        if self._is_class_body:
            self._note(Deed.OWN, node.name, node)
        for decorator in node.decorator_list:
            call = decorator if isinstance(decorator, ast.Call) else None
            if deed := _REGISTERING.get(_last_name(call.func if call else decorator)):
                name = _text(call.args[0]) if call and call.args else node.name
                self._note(deed, name, node, node)
            else:
                self.visit(decorator)
        outer = self._functions, self._is_class_body, self._is_in_loop
        self._functions += (node.name,)
        self._is_class_body = self._is_in_loop = False
        for statement in node.body:
            self.visit(statement)
        self._functions, self._is_class_body, self._is_in_loop = outer

    def visit_AsyncFunctionDef(self, node: Function) -> None:
        self.visit_FunctionDef(node)

    def visit_Lambda(self, node: ast.Lambda) -> None:
        self._functions += ("<lambda>",)
        self.visit(node.body)
        self._functions = self._functions[:-1]

    def visit_While(self, node: ast.While | ast.For) -> None:
        was_in_loop, self._is_in_loop = self._is_in_loop, True
        self.generic_visit(node)
        self._is_in_loop = was_in_loop

    def visit_For(self, node: ast.For) -> None:
        self.visit_While(node)

    def visit_Assign(self, node: ast.Assign) -> None:
        for target in node.targets:
            if isinstance(node.value, ast.Call):
                self._made_by[_last_name(target)] = _last_name(node.value.func)
            if _last_name(target) == "state" and isinstance(node.value, ast.Dict):
                self._merge(Deed.STATE, [node.value], [])
        self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        target = node.target
        is_own = isinstance(target, ast.Attribute) and _last_name(target.value) == "self"
        deed = Deed.OWN if is_own or self._is_class_body else Deed.ANNOTATE
        if name := _last_name(target):
            self._note(deed, name, target, node.annotation)
        for part in filter(None, [target, node.value]):
            self.visit(part)

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        """It changes a value that is there, and so brings no new name or type."""
        if isinstance(node.op, ast.BitOr):
            self._fill(node.target, [node.value], [])
        self.visit(node.value)

    def visit_Name(self, node: ast.Name) -> None:
        if self._is_class_body and isinstance(node.ctx, ast.Store):
            self._note(Deed.OWN, node.id, node)

    def visit_Attribute(self, node: ast.Attribute) -> None:
        if isinstance(node.ctx, ast.Store):
            self._note(_storing(node.value), node.attr, node)
        self.visit(node.value)

    def visit_Subscript(self, node: ast.Subscript) -> None:
        name, deed = _text(node.slice), _storing(node.value)
        if not isinstance(node.ctx, ast.Store):
            if name and _last_name(node.value) == "ui":
                self._note(Deed.LOOK_UP, name, node.slice)
        elif name or deed is not Deed.ASSIGN:
            self._note(deed, name, node.slice)
        else:
            self._note(Deed.FILL, _last_name(node.value), node)
        self.generic_visit(node)

    def visit_Dict(self, node: ast.Dict) -> None:
        for key, value in zip(node.keys, node.values, strict=True):
            if key and (name := _text(key)):
                self._note(Deed.KEY, name, key)
                if name == "id":
                    self._note(Deed.ID, _text(value), value)
        self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> None:
        if (name := _text(node)).lower().endswith(FILE_SUFFIXES) and "\n" not in name:
            self._note(Deed.SEPARATE if node in self._separate else Deed.SCREEN, name, node)

    def visit_Call(self, node: ast.Call) -> None:
        called, given = _last_name(node.func), node.args
        receiver = node.func.value if isinstance(node.func, ast.Attribute) else None
        if called in ("setattr", "__setattr__") and len(given) == 3:
            self._note(_storing(given[0]), _text(given[1]), given[1])
        elif receiver and given and called in _REGISTERING:
            name = _text(given[0]) or (_last_name(given[0]) if len(given) == 1 else ANY_NAME)
            self._note(_REGISTERING[called], name, given[0])
        elif receiver and called == "bind" and len(given) == 1:
            self._note(Deed.BIND, self._class_of(given[0]), given[0])
        elif receiver and called in _FILLING:
            self._fill(receiver, given[: 1 if called == "setdefault" else None], node.keywords)
        elif receiver and called == "get" and given and _last_name(receiver) == "ui":
            self._note(Deed.LOOK_UP, _text(given[0]), given[0])
        elif called in _OPENING_A_UI and (not receiver or _last_name(receiver) == "grove_ui"):
            self._separate.update(ast.walk(node))
            texts = (_text(each).lower() for each in ast.walk(node))
            is_named = any(text.endswith(FILE_SUFFIXES) for text in texts)
            if given and called != "App" and not is_named:
                self._note(Deed.SEPARATE, ANY_NAME, node)
        for keyword in node.keywords:
            if keyword.arg == "state" and isinstance(keyword.value, ast.Dict):
                self._merge(Deed.STATE, [keyword.value], [])
            elif keyword.arg == "state":
                self._given_as_state.add(_last_name(keyword.value))
            elif keyword.arg == "id":
                self._note(Deed.ID, _text(keyword.value), keyword.value)
            elif keyword.arg and called in ("dict", "SimpleNamespace"):
                self._note(Deed.KEY, keyword.arg, keyword.value)
        self.generic_visit(node)

    def _class_of(self, node: ast.expr) -> str:
        if isinstance(node, ast.Call):
            return _last_name(node.func)
        name = _last_name(node)
        return self._owner if name == "self" else self._made_by.get(name, ANY_NAME)

    def _fill(self, receiver: ast.expr, given: list[ast.expr], keywords: list[ast.keyword]) -> None:
        deed = _storing(receiver)
        self._note(Deed.FILL, _last_name(receiver), receiver)
        self._merge(deed, given, keywords)

    def _merge(self, deed: Deed, given: list[ast.expr], keywords: list[ast.keyword]) -> None:
        """Note the names that `update` would take from these arguments."""
        names = [(keyword.arg or ANY_NAME, keyword.value) for keyword in keywords]
        for each in given:
            keys = each.keys if isinstance(each, ast.Dict) else [each]
            names += ((_text(key), key or each) for key in keys)
        for name, at in names:
            if name or deed is not Deed.ASSIGN:
                self._note(deed, name, at)


_REGISTERING = {"on": Deed.ACTION, "function": Deed.FUNCTION}


def _text(node: ast.AST | None) -> str:
    value = node.value if isinstance(node, ast.Constant) else None
    return value if isinstance(value, str) else ANY_NAME


def _last_name(node: ast.AST | None) -> str:
    """`c` for `a.b.c` and for `a["c"]`."""
    if isinstance(node, ast.Subscript):
        return _text(node.slice) or _last_name(node.value)
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ANY_NAME


def _storing(receiver: ast.expr) -> Deed:
    if isinstance(receiver, ast.Attribute) and receiver.attr == "__dict__":
        receiver = receiver.value
    elif isinstance(receiver, ast.Call) and _last_name(receiver.func) == "vars" and receiver.args:
        receiver = receiver.args[0]
    if isinstance(receiver, ast.Name) and receiver.id in ("self", "cls"):
        return Deed.OWN
    is_state = (
        not isinstance(receiver, ast.Subscript) and _last_name(receiver).strip("_") == "state"
    )
    return Deed.STATE if is_state else Deed.ASSIGN


def read_python(path: str) -> PythonFile | None:
    """None for a file that is missing or is not Python."""
    stamp = file_stamp(path)
    return _read(path, stamp) if stamp and stamp[-1] <= _LARGEST_FILE else None


@lru_cache(1024)
def _read(path: str, stamp: object) -> PythonFile | None:
    try:
        return PythonFile(path, Path(path).read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return None
