"""Gives a new tree the parts that rest on it. Those that many screens never need come later."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from grove_ui.core.builder import Builder
from grove_ui.core.hooks import Commands
from grove_ui.core.mounter import Mounter
from grove_ui.core.passes import Passes
from grove_ui.core.tree import Tree
from grove_ui.input.router import Router


def _service(module: str, name: str) -> Callable[[Tree], Any]:
    """Finds a tree's one instance of a class, importing that only when it is first needed."""
    find = cache(lambda: getattr(import_module(module), name))
    return lambda tree: tree.service(find())


def _shared(module: str, name: str) -> Callable[[Tree], Any]:
    """The same, for a class that is written on the contract for controls."""
    find = cache(lambda: getattr(import_module(module), name))
    context = _service("grove_ui.authoring", "UIContext")
    return lambda tree: context(tree).shared(find())


anchors_of = _service("grove_ui.anchors", "Anchors")
animator_of = _service("grove_ui.motion.animator", "Animator")
text_selection_of = _service("grove_ui.authoring.editing.text_selection", "TextSelection")
toasts_of = _shared("grove_ui.controls.popups.toast", "Toasts")
_tooltips_of = _shared("grove_ui.controls.popups.tooltip", "Tooltips")


def assemble(tree: Tree) -> Passes:
    builder = tree.builder = Builder(tree)
    tree.mounter = Mounter(tree, builder)
    passes = tree.passes = Passes(tree)
    tree.settle = passes.settle
    tree.focus = tree.service(Router).focus
    tree.shared_service(Commands).hooks.add(tree.hooks)
    tree.make_animator = animator_of
    tree.on_prop["tooltip"] = lambda element: _tooltips_of(tree).note_text(element.states)
    tree.on_prop["anchor"] = lambda element: anchors_of(tree).follow(element)
    tree.on_prop["selectable"] = lambda element: text_selection_of(tree).follow(element)
    return passes
