"""Loads what a screen will need for its first interactions, in the frames after it has appeared.

Controls, looks and input code are loaded on first use, so that a screen shows quickly. Left at
that, the first click would pay for them.
"""

from collections.abc import Iterator
from importlib import import_module
from time import perf_counter

from grove_ui.core.tree import Tree
from grove_ui.templates.model import SLOT, STOCK, TOOLKIT, Document

_SECONDS_A_FRAME = 0.002  # no step begins after this
_FOR_ANY_SCREEN = ("input.pointer", "input.hit", "input.buttons", "motion.animator", "layout.grid")
_FOR_TEXT_FIELDS = ("editor", "edit_pointer", "edit_menu")
_TEXT_FIELDS = frozenset(["text_input", "text_area", "number_input"])


class Preloader:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._document: Document | None = None
        self._steps: Iterator[object] | None = None

    def work(self) -> None:
        """Call after each update."""
        if self._document is not self._tree.document:  # this frame has had enough to do
            self._document, self._steps = self._tree.document, self._load()
        elif self._steps is not None:
            end = perf_counter() + _SECONDS_A_FRAME
            if all(perf_counter() < end for _ in self._steps):
                self._steps = None

    def _load(self) -> Iterator[object]:
        tree = self._tree
        for name in _FOR_ANY_SCREEN:
            yield import_module(f"grove_ui.{name}")
        pending = [tree.root.template]
        seen: set[tuple[str, int]] = set()
        while pending:  # through every template, those under a false `if` too
            template = pending.pop()
            pending += template.children
            wanted = [(template.type, template.scope)] * (template.type != SLOT)
            if "tooltip" in template.props or "tooltip" in template.bound:
                wanted.append(("tooltip", TOOLKIT))
            if template.type.removeprefix(STOCK) in _TEXT_FIELDS:
                wanted.append(("menu", TOOLKIT))
                for name in _FOR_TEXT_FIELDS:
                    yield import_module(f"grove_ui.authoring.editing.{name}")
            for kind in wanted:
                if kind not in seen:
                    seen.add(kind)
                    pending += tree.builder.resolve(*kind).roots
                yield kind
