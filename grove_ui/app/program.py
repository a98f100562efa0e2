"""Runs a program, and swaps its functions for their edited selves while it runs."""

import ast
import copy
import gc
import logging
import runpy
import sys
import time
import traceback
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from grove_ui.app.app import EXTRA_UPDATES
from grove_ui.document.assets import StrPath

LOOK_SECONDS = 0.2
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Codes = dict[str, list[CodeType]]  # by name, in the order of the file
Namespace = dict[str, Any]
log = logging.getLogger("grove_ui")


def run_program(path: StrPath, arguments: Sequence[str] = ()) -> None:
    """Run a file as `python FILE` would. Each `App` that it makes looks for edits."""
    file = Path(path).absolute()
    argv, search = sys.argv, sys.path[:]
    sys.argv = [str(path), *arguments]
    sys.path.insert(0, str(file.parent))
    token = EXTRA_UPDATES.set((Program(file).look,))
    try:
        runpy.run_path(str(file), run_name="__main__")
    finally:
        EXTRA_UPDATES.reset(token)
        sys.argv, sys.path[:] = argv, search


class Program:
    """The main file, and the modules that it imported from its own folder."""

    def __init__(self, main: Path) -> None:
        self._folder = main.parent
        self._modules: dict[str, Module | None] = {}
        self._next_look = 0.0

    def look(self, dt: float) -> None:
        if time.monotonic() < self._next_look:
            return
        self._next_look = time.monotonic() + LOOK_SECONDS
        if not self._modules.keys() >= sys.modules.keys():
            for name in sys.modules.keys() - self._modules.keys():
                self._modules[name] = self._adopt(getattr(sys.modules.get(name), "__dict__", {}))
        for module in filter(None, self._modules.values()):
            module.refresh()

    def _adopt(self, namespace: Namespace) -> "Module | None":
        path = Path(namespace.get("__file__") or "")
        ours = path.suffix == ".py" and path.is_relative_to(self._folder)
        package = namespace.get("__name__", "").partition(".")[0]
        foreign = "site-packages" in path.parts or package == "grove_ui"
        return Module(path, namespace) if ours and not foreign else None


class Module:
    """Edits replace code, and leave alone the data that the program has built."""

    def __init__(self, path: Path, namespace: Namespace) -> None:
        self._path = path
        self._namespace = namespace
        self._stamp: object = None
        self._statements: list[ast.stmt] | None = None
        self._code: Codes = {}
        self.refresh()

    def refresh(self) -> None:
        try:
            info = self._path.stat()
        except OSError:
            return  # between the two steps of a save
        stamp = info.st_mtime_ns, info.st_size, info.st_ino
        if stamp == self._stamp or not info.st_size:  # an editor empties a file to save it
            return
        self._stamp = stamp
        with self._logging_errors():
            tree = ast.parse(self._path.read_bytes(), str(self._path))
            code = _functions_in(self._compile(tree))
            before, self._statements = self._statements, tree.body
            self._code, old_code = code, self._code
            if before is not None:
                self._apply(before, tree.body, self._swap_code(old_code, code))

    @contextmanager
    def _logging_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            cause = "".join(traceback.format_exception_only(error)).rstrip()
            log.error("cannot take in an edit to %s:\n%s", self._path, cause)

    def _compile(self, tree: ast.Module) -> CodeType:
        return compile(tree, str(self._path), "exec", dont_inherit=True)

    def _swap_code(self, before: Codes, after: Codes) -> list[FunctionType]:
        """Give each live function the code that now has its name, wherever it is registered."""
        live = [f for f in gc.get_referrers(self._namespace) if isinstance(f, FunctionType)]
        for function in live:
            old, name = function.__code__, function.__code__.co_qualname
            if name not in before or name not in after:
                continue
            new = _successor(old, before[name], after[name])
            if new and new.co_freevars == old.co_freevars:
                function.__code__ = new
            elif new:
                log.warning("%s uses other enclosing variables: restart to see it", name)
            elif old in before[name]:
                log.warning("cannot tell which %s is which now: restart to see the edit", name)
        return live

    def _apply(
        self, before: list[ast.stmt], after: list[ast.stmt], live: list[FunctionType]
    ) -> None:
        """Run the top-level statements that only define things, if they are new."""
        known = {ast.dump(statement) for statement in before}
        gone = {s.name: s for s in before if isinstance(s, _DEFINITIONS)}
        for statement in after:
            old = gone.pop(statement.name, None) if isinstance(statement, _DEFINITIONS) else None
            if ast.dump(statement) not in known:
                with self._logging_errors():
                    self._define(statement, old, live)
        for old in gone.values():
            if old.decorator_list:  # it is still registered somewhere
                _silence(_named(old.name, live))

    def _define(self, new: ast.stmt, old: Definition | None, live: list[FunctionType]) -> None:
        if not isinstance(new, _DEFINITIONS):
            if _is_harmless(new):
                self._run(new, self._namespace)
        elif old is None or _decorators(old) != _decorators(new):
            _silence(_named(new.name, live) if old and old.decorator_list else [])
            self._run(new, self._namespace)
        elif isinstance(new, ast.ClassDef):
            self._update_methods(new)
        else:
            bare, scratch = copy.copy(new), dict[str, Any]()
            bare.decorator_list = []
            self._run(bare, scratch)
            for function in _named(new.name, live):
                _copy_defaults(scratch[new.name], function)

    def _update_methods(self, statement: ast.ClassDef) -> None:
        """Add new methods to the class that existing objects belong to, and update defaults."""
        live = self._namespace.get(statement.name)
        methods: list[ast.stmt] = [s for s in statement.body if isinstance(s, _DEFINITIONS[:2])]
        if not isinstance(live, type) or not methods:
            return
        draft = ast.parse(f"class {statement.name}: pass").body[0]
        assert isinstance(draft, ast.ClassDef)
        draft.body, scratch = methods, dict[str, Any]()
        self._run(draft, scratch)
        for name, new in vars(scratch[statement.name]).items():
            old = vars(live).get(name)
            if isinstance(old, FunctionType) and isinstance(new, FunctionType):
                _copy_defaults(new, old)
            elif name not in vars(live) and name not in ("__dict__", "__weakref__"):
                for cell in getattr(new, "__closure__", None) or ():
                    if cell.cell_contents is scratch[statement.name]:
                        cell.cell_contents = live  # for super()
                setattr(live, name, new)

    def _run(self, statement: ast.stmt, names: Namespace) -> None:
        exec(self._compile(ast.Module([statement], [])), self._namespace, names)


def _functions_in(module: CodeType) -> Codes:
    found: Codes = {}
    pending = [module]
    while pending:
        code = pending.pop()
        found.setdefault(code.co_qualname, []).append(code)
        pending += (item for item in reversed(code.co_consts) if isinstance(item, CodeType))
    return found


def _successor(old: CodeType, before: list[CodeType], after: list[CodeType]) -> CodeType | None:
    """Lambdas share a name, so one that has come, gone or moved must not shift the others."""
    if old not in before:  # the file was edited before we first read it, or this one was deleted
        return after[0] if len(before) == len(after) == 1 and old.co_name != "<lambda>" else None
    bodies = list(map(_body, after))
    is_edited_in_place = Counter(map(_body, before)) != Counter(bodies)
    if len(before) == len(after) and is_edited_in_place:
        new = after[before.index(old)]
        if _body(new) == _body(old) or _body(new) not in map(_body, before):
            return new
    return after[bodies.index(_body(old))] if _body(old) in bodies else None


def _body(code: CodeType) -> Hashable:
    """What it does, wherever in the file it is."""
    constants = (_body(c) if isinstance(c, CodeType) else repr(c) for c in code.co_consts)
    return code.co_code, code.co_names, code.co_varnames, *constants


def _named(name: str, functions: list[FunctionType]) -> list[FunctionType]:
    return [function for function in functions if function.__code__.co_qualname == name]


def _silence(functions: list[FunctionType]) -> None:
    for function in functions:
        function.__code__ = (lambda *_, **__: None).__code__


def _copy_defaults(source: FunctionType, target: FunctionType) -> None:
    target.__defaults__, target.__kwdefaults__ = source.__defaults__, source.__kwdefaults__


def _decorators(definition: Definition) -> list[str]:
    return [ast.dump(decorator) for decorator in definition.decorator_list]


def _is_harmless(statement: ast.stmt) -> bool:
    """An import, or a name given a value that takes no call to make."""
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return True
    made_by_calls = any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, ast.Assign | ast.AnnAssign) and not made_by_calls
