"""Prepares what a screen will need for its first interactions, in the frames after it appears.

Code, looks and glyphs are loaded on first use, so that a screen shows quickly. Left at that, the
first click would pay for them.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from time import perf_counter
from typing import NamedTuple

from grove_ui.core.tree import NO_NAMES, Tree
from grove_ui.input.router import Router
from grove_ui.style.cascade import InheritedStyle
from grove_ui.templates.model import SLOT, STOCK, TOOLKIT, Document, Template

_SECONDS_A_FRAME = 0.002  # no step begins after this
_MOST_REHEARSED = 3000  # a component may hold itself
_FOR_ANY_SCREEN = (
    "input.pointer", "input.hit", "input.buttons", "motion.animator", "layout.grid",
    "core.sharpening", "render.stale_layers",
)  # fmt: skip
_FOR_VALUES = "model.converting", "core.bound_place", "core.edits"
_TEXT_FIELDS = "text_input", "text_area", "number_input"
_EDITING = [f"authoring.editing.{name}" for name in ("editor", "edit_pointer", "edit_menu")]
# These three go by a widget's type, or by a prop that it sets. They give the code that it loads on
# first use; the type that it then brings up, though no template names it; and one that it may.
_CODE: dict[str, Sequence[str]] = {
    **dict.fromkeys(_TEXT_FIELDS, _EDITING),
    "markup": ["primitives.text_rich", "text.compose"],
    "color_input": ["render.effect_painter", "scene.clip_shapes", "style.filters"],
    "editable": ["controls.lists.cell_cursor", "controls.lists.in_place"],
    "renamable": ["controls.lists.renaming", "controls.lists.in_place"],
    "reorderable": ["controls.lists.moving", "input.drag", "input.ghost"],
    "drag": ["input.drag", "input.ghost"],
}
_BRINGS_UP = {
    **dict.fromkeys(_TEXT_FIELDS, "menu"),
    **dict.fromkeys(("editable", "renamable"), "text_input"),
    "tooltip": "tooltip",
}
_LIKELY = {
    **dict.fromkeys(_TEXT_FIELDS, "keyboard"),
    **dict.fromkeys(("menu_bar", "path_input"), "file_dialog"),
}


class _Rehearsed(NamedTuple):
    """A use of a component: what its parts are parts of, and what fills its slots."""

    types: tuple[str, ...]
    caller: Template
    outer: "_Rehearsed | None"  # the one that the caller is written in


class Preloader:
    """What is sure to be needed is loaded in any frame. Guesses are left to idle ones."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._document: Document | None = None
        self._needs: Iterator[object] | None = None
        self._guesses: Iterator[object] | None = None
        self._likely: set[str] = set()

    @property
    def has_work(self) -> bool:
        return self._guesses is not None

    def work(self, is_idle: bool) -> None:
        """Call after each update."""
        if self._document is not self._tree.document:  # this frame has had enough to do
            self._document = self._tree.document
            self._needs, self._guesses = self._load(), self._guess()
        elif self._needs is not None:
            self._needs = _advanced(self._needs)
        elif is_idle and self._guesses is not None:
            self._guesses = _advanced(self._guesses)

    def _load(self) -> Iterator[object]:
        tree = self._tree
        yield from _imports(_FOR_ANY_SCREEN)
        yield from self._resolve([tree.root.template])

    def _resolve(self, pending: list[Template]) -> Iterator[object]:
        """Load each type that these templates name, and what it uses."""
        builder = self._tree.builder
        names: set[str] = set()
        types: set[tuple[str, int]] = set()
        while pending:  # through every template, those under a false `if` too
            template = pending.pop()
            pending += template.children
            own = {template.type.removeprefix(STOCK), *template.props, *template.bound}
            for name in sorted(own - names):
                names.add(name)
                yield from _imports(_CODE.get(name, ()))
                if name == "markup":
                    yield import_module("tinycss2.color4")
                if name in _BRINGS_UP:
                    pending.append(builder.blank(_BRINGS_UP[name], TOOLKIT))
                if name in _LIKELY:
                    self._likely.add(_LIKELY[name])
            kind = template.type, template.scope
            if kind not in types and template.type != SLOT:
                types.add(kind)
                resolved = builder.resolve(*kind)
                pending += resolved.roots
                if "value" in resolved.routes[0]:
                    yield from _imports(_FOR_VALUES)
            yield kind

    def _guess(self) -> Iterator[object]:
        tree = self._tree
        for sheet in (*tree.document.stock_sheets, tree.theme.defaults, tree.theme.sheet):
            for rule in sheet:
                yield rule.declarations.resolve(tree.theme)
        for likely in sorted(self._likely):
            yield from self._resolve([tree.builder.blank(likely, TOOLKIT)])
        yield from self._rehearse()
        yield tree.service(Router).element_at(0, 0)  # the first search measures every widget
        if tree.resources.has_text:
            yield from tree.resources.typesetter.prepare()
            if "keyboard" in self._likely or len(tree.reactor.translator.locales) > 1:
                yield from import_module("grove_ui.text.system").prepare()

    def _rehearse(self) -> Iterator[None]:
        """Go through the templates as if all were shown: style them, and compile what they read."""
        tree = self._tree
        pending: deque[tuple[Template, InheritedStyle, _Rehearsed | None]]
        pending = deque([(tree.root.template, tree.root_style, None)])
        for _ in range(_MOST_REHEARSED):
            if not pending:
                return
            template, inherited, instance = pending.popleft()
            if template.type == SLOT:
                if instance is not None:
                    name, (_, caller, outer) = template.props.get("name"), instance
                    pending += [(c, inherited, outer) for c in caller.children if c.slot == name]
                continue
            resolved = tree.builder.resolve(template.type, template.scope)
            part = (template.part, instance.types) if template.part and instance else None
            classes = template.classes + resolved.classes
            own = *resolved.declarations, template.style
            style = inherited.compute((resolved.types, None, classes, NO_NAMES, part, own))
            if resolved.types[-1].removeprefix(STOCK) == "text":
                with suppress(ValueError):  # which is reported when the text is shown
                    import_module("grove_ui.primitives.text_look").look_of(tree, style.values)
            for layer in (template, *resolved.roots):
                _compile(layer)
            for root in resolved.roots:
                template, instance = root, _Rehearsed(resolved.types, template, instance)
            pending += [(child, style.for_children, instance) for child in template.children]
            yield


def _compile(template: Template) -> list[object]:
    """Those of its expressions that a binding will run. A plain name or field is read directly."""
    source = template.loop.source if template.loop else None
    expressions = *template.bound.values(), template.condition, source
    return [each.function for each in expressions if each is not None and each.name is None]


def _imports(modules: Iterable[str]) -> Iterator[object]:
    return (import_module(f"grove_ui.{name}") for name in modules)


def _advanced(steps: Iterator[object]) -> Iterator[object] | None:
    """Take a frame's share of some steps. None once there are no more."""
    end = perf_counter() + _SECONDS_A_FRAME
    return None if all(perf_counter() < end for _ in steps) else steps
