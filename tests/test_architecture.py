"""Imports point the way that docs/architecture.md says."""

import ast
import re
import sys
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "grove_ui"
FRONT = {"__init__", "__main__", "__version__"}  # outside the order: it only names the others


def table():
    """Each part's level, and the libraries that the page allows it."""
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d+) \| (`.+?`) \|.*\|(.*)\|$", page, re.MULTILINE)
    return {
        part: (int(level), {"numpy", *re.findall(r"`(\w+)`", libraries)})
        for level, parts, libraries in rows
        for part in re.findall(r"`(\w+)`", parts)
    }


def imports(node, package):
    """The dotted names imported under a node, inside functions too, but not only for types."""
    match node:
        case ast.If(test=ast.Name("TYPE_CHECKING")):
            return
        case ast.Import():
            yield from (alias.name for alias in node.names)
        case ast.ImportFrom():
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
    for child in ast.iter_child_nodes(node):
        yield from imports(child, package)


def every_import():
    for path in sorted(PACKAGE.rglob("*.py")):
        file = path.relative_to(ROOT)
        part = file.parts[1].removesuffix(".py")
        if part not in FRONT:
            for name in imports(ast.parse(path.read_bytes()), ".".join(file.parts[:-1])):
                yield file, part, name.split(".")


PARTS = table()
IMPORTS = list(every_import())


def test_the_page_lists_every_part():
    found = {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")}
    assert {name.removesuffix(".py") for name in found} - FRONT == set(PARTS)


def test_a_part_imports_only_from_lower_levels():
    upward = [
        f"{file} imports {'.'.join(name)}"
        for file, part, name in IMPORTS
        if name[0] == "grove_ui" and name[1:] and name[1] not in (part, *FRONT)
        if name[1] not in PARTS or PARTS[name[1]][0] >= PARTS[part][0]
    ]
    assert upward == []


def test_a_library_is_imported_only_where_the_page_says():
    strays = [
        f"{file} imports {name[0]}"
        for file, part, name in IMPORTS
        if name[0] not in ("grove_ui", *sys.stdlib_module_names, *PARTS[part][1])
    ]
    assert strays == []
