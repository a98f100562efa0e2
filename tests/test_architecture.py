"""The package has the structure that docs/architecture.md describes."""

import ast
import re
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter

from sources import (
    MODULES,
    NOT_PRIVATE,
    ROOT,
    attributes_used,
    expect_none,
    is_private,
    names_defined,
)

FRONT = {"__init__", "__main__"}  # outside the order: it only names the others
INNER = [module for module in MODULES.values() if module.part not in FRONT]


def table():
    """Each part's level, and the libraries that the page allows it."""
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d+) \| (`.+?`) \|.*\|(.*)\|$", page, re.MULTILINE)
    return {
        part: (int(level), {"numpy", *re.findall(r"`(\w+)`", libraries)})
        for level, parts, libraries in rows
        for part in re.findall(r"`(\w+)`", parts)
    }


def homes_of_front_names():
    front = MODULES["grove_ui"]
    return {name.rpartition(".")[2]: name for name in front.imports() if "grove_ui." in name}


PARTS = table()
HOMES = homes_of_front_names()


def imported_modules(module):
    """The modules of ours that one imports from. A public name counts as its home's."""
    for name in module.imports():
        if name.startswith("grove_ui.") and name not in MODULES:
            name = HOMES.get(name.removeprefix("grove_ui."), name)
        found = MODULES.get(name) or MODULES.get(name.rpartition(".")[0])
        if found and found.part not in FRONT and found is not module:
            yield found


def test_the_page_lists_every_part():
    assert {module.part for module in INNER} == set(PARTS)


def test_a_part_imports_only_from_lower_levels():
    upward = {
        f"{module} imports {other}"
        for module in INNER
        for other in imported_modules(module)
        if other.part != module.part and PARTS[other.part][0] >= PARTS[module.part][0]
    }
    expect_none(upward)


def test_a_library_is_imported_only_where_the_page_says():
    strays = [
        f"{module} imports {library}"
        for module in INNER
        for library in (name.partition(".")[0] for name in module.imports())
        if library not in ("grove_ui", *sys.stdlib_module_names, *PARTS[module.part][1])
    ]
    expect_none(strays)


def test_no_modules_import_each_other():
    graph = {module.name: {other.name for other in imported_modules(module)} for module in INNER}
    cycles = []
    while True:
        try:
            TopologicalSorter(graph).prepare()
            break
        except CycleError as error:
            cycle = error.args[1][::-1]
            graph[cycle[0]].remove(cycle[1])
            cycles.append(" -> ".join(cycle).replace("grove_ui.", ""))
    expect_none(cycles)


def test_no_part_uses_the_private_names_of_another():
    owners = defaultdict(set)
    for module in MODULES.values():
        for name in names_defined(module.tree):
            owners[name].add(module.part)
    used = {
        f"{module} uses {name}"
        for module in INNER
        for name in attributes_used(module.tree)
        if is_private(name) and name not in NOT_PRIVATE
        if name in owners and module.part not in owners[name]  # or else it is a library's
    }
    imported = {
        f"{module} imports {name}"
        for module in INNER
        for name in module.imports()
        if name.startswith("grove_ui.") and is_private(name.rpartition(".")[2])
        if name.split(".")[1] != module.part
    }
    expect_none((used | imported) - {"grove_ui.app.world uses _draw"})  # a method of its base class


def repeated(named):
    places = defaultdict(list)
    for name, module in named:
        places[name.lstrip("_")].append(module.name)
    return {name: found for name, found in places.items() if len(found) > 1}


def test_no_two_modules_share_a_name():
    files = (module for module in INNER if module.path.stem[0].isalpha())
    files = (module for module in files if "hook-" not in module.name)  # PyInstaller names those
    assert repeated((module.path.stem, module) for module in files) == {}


def test_no_two_classes_share_a_name():
    classes = (
        (node.name, module)
        for module in INNER
        for node in module.tree.body
        if isinstance(node, ast.ClassDef)
        if node.name != "Host"  # the manual gives each host's adapter this one name
    )
    assert repeated(classes) == {}
