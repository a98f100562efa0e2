"""The package's modules as syntax trees, for the tests of its structure."""

import ast
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "grove_ui"


class Module(NamedTuple):
    name: str
    path: Path
    tree: ast.Module

    @property
    def part(self):
        """Its folder or file directly under `grove_ui/`."""
        return self.path.relative_to(PACKAGE).parts[0].removesuffix(".py")

    def imports(self):
        """Every dotted name that it imports, inside functions and for types too."""
        package = self.name if self.path.stem == "__init__" else self.name.rpartition(".")[0]
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{source}.{alias.name}" for alias in node.names)

    def __str__(self):
        return self.name


def _read(path):
    name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    return Module(name, path, ast.parse(path.read_bytes()))


MODULES = {module.name: module for module in map(_read, sorted(PACKAGE.rglob("*.py")))}


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def names_defined(tree):
    """The names that some code gives to functions, variables, slots and attributes of `self`."""
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                yield name
            case ast.Attribute(ast.Name("self" | "cls"), name, ast.Store()):
                yield name
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__slots__":
            yield from (each.value for each in ast.walk(node) if isinstance(each, ast.Constant))


def attributes_used(tree):
    """The names after a dot, and those given to `getattr` and its like."""
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=name):
                yield name
            case ast.Call(
                ast.Name("getattr" | "setattr" | "hasattr"), [_, ast.Constant(str(name)), *_]
            ):
                yield name


# A named tuple's own methods.
NOT_PRIVATE = {"_replace", "_asdict", "_fields", "_make", "_field_defaults"}


def expect_none(faults):
    assert not faults, "\n".join(["", *sorted(faults)])
