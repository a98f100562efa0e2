"""The stock controls use the published contract alone, and the manual covers all of it."""

import ast
import re
import sys
from importlib import import_module

import pytest
from sources import (
    MODULES,
    NOT_PRIVATE,
    ROOT,
    attributes_used,
    expect_none,
    is_private,
    names_defined,
)

import grove_ui
from grove_ui import Prop, Widget
from grove_ui.authoring import Control
from grove_ui.core.registry import STOCK_CLASSES, TYPES
from grove_ui.core.tree import Element
from grove_ui.style.properties import PROPERTIES

CONTROLS = [module for module in MODULES.values() if module.part == "controls"]
PUBLISHED = {
    name: import_module(name).__all__
    for name, module in MODULES.items()
    if module.part == "authoring" and "__all__" in names_defined(module.tree)
}
# Beside the contract, the manual names these.
PUBLIC = {
    *(f"grove_ui.{name}" for name in (*grove_ui.__all__, "kinds", "limits")),
    "grove_ui.input.events.WHEEL_STEP",
}


def page(*names):
    return "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in names)


def is_mentioned(name, text):
    return re.search(rf"`[^`\n]*\b{name}\b[^`\n]*`", text) is not None


def members(cls):
    """Its public names, but for those that the reference lists from their declarations."""
    return {
        name
        for name in dir(cls)
        if not name.startswith(("_", "on_", "handle_")) and name not in PROPERTIES
        if not isinstance(getattr(cls, name), Prop)
    }


def test_controls_import_only_the_contract_public_names_and_each_other():
    allowed = PUBLIC | {f"{module}.{name}" for module in PUBLISHED for name in PUBLISHED[module]}
    expect_none([
        f"{module} imports {name}"
        for module in CONTROLS
        for name in module.imports()
        if name not in allowed and not name.startswith("grove_ui.controls.")
        if name.partition(".")[0] not in ("numpy", *sys.stdlib_module_names)
    ])  # fmt: skip


def test_controls_use_no_private_name_but_their_own():
    expect_none([
        f"{module} uses {name}"
        for module in CONTROLS
        for name in {*attributes_used(module.tree)} - {*NOT_PRIVATE, *names_defined(module.tree)}
        if is_private(name)
    ])  # fmt: skip


@pytest.mark.parametrize("name", [n for n, path in STOCK_CLASSES.items() if "controls." in path])
def test_a_control_overrides_nothing_private_of_its_bases(name):
    def private_names(part):
        for cls in TYPES[f"stock:{name}"].cls.__mro__:
            if (module := MODULES.get(cls.__module__)) and module.part in part:
                body = (n for n in module.tree.body if getattr(n, "name", "") == cls.__name__)
                yield from filter(is_private, names_defined(next(body)))

    assert issubclass(TYPES[f"stock:{name}"].cls, Control)
    assert set(private_names(["controls"])) & set(private_names(["authoring", "core"])) <= {"_"}


def test_controls_leave_the_users_styles_alone():
    """They have a level of their own. A window's box is the user's, who drags it."""
    expect_none([
        f"{module} assigns {node.attr}"
        for module in CONTROLS
        for node in ast.walk(module.tree)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if node.attr in PROPERTIES
    ])  # fmt: skip


def test_the_manual_has_every_name_of_the_contract():
    text = page("authoring.md")
    shared = page("api.md", "lists.md", "editing.md", "accessibility.md")  # what users call too
    missing = []
    for module, names in PUBLISHED.items():
        for name in names:
            value = getattr(sys.modules[module], name)
            missing += [name] * (not is_mentioned(name, text))
            if isinstance(value, type) and value.__module__.startswith("grove_ui.authoring"):
                inherited = {each for base in (tuple, Prop) for each in dir(base)} | {"key"}
                own = members(value) - inherited
                missing += [
                    f"{name}.{each}" for each in own if not is_mentioned(each, text + shared)
                ]
    expect_none(missing)


def test_a_widget_shows_only_what_the_manual_describes():
    text = page("api.md", "components.md", "accessibility.md")
    expect_none([name for name in members(Widget) if not is_mentioned(name, text)])
    assert not isinstance(grove_ui.load(None).root, Element)


def test_no_stock_member_hides_a_style_property():
    for name in STOCK_CLASSES:
        cls = TYPES[f"stock:{name}"].cls
        assert [
            each for each in PROPERTIES if getattr(cls, each) is not getattr(Widget, each)
        ] == []
