"""Prepares what a screen will need for its first interactions, in the frames after it appears.

Code, looks and glyphs are loaded on first use, so that a screen shows quickly. Left at that, the
first click would pay for them.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from time import perf_counter
from typing import NamedTuple

from grove_ui.bindings.frame_like import is_frame
from grove_ui.core.tree import NO_NAMES, Tree
from grove_ui.input.router import Router
from grove_ui.style.cascade import InheritedStyle
from grove_ui.style.types import File
from grove_ui.templates.model import SLOT, STOCK, TOOLKIT, Document, Template

_SECONDS_A_FRAME = 0.002  # no step begins after this
_LIGHT_FRAME = 0.004  # seconds; an update that took no longer has left room for a guess
_MOST_REHEARSED = 3000  # a component may hold itself
_FOR_ANY_SCREEN = (
    "input.pointer", "input.hit", "input.buttons", "motion.animator", "layout.grid",
    "core.sharpening", "render.stale_layers",
)  # fmt: skip
_FOR_VALUES = "model.converting", "core.bound_place", "core.edits"
_EFFECTS = "filter", "backdrop_filter", "mix_blend_mode", "mask_image", "clip_path"
_FOR_EFFECTS = "scene.clip_shapes", "style.filters", "style.transforms", "render.effect_painter"
_ROW = frozenset(["row"])
_TEXT_FIELDS = "text_input", "text_area", "number_input"
_EDITING = [f"authoring.editing.{name}" for name in ("editor", "edit_pointer", "edit_menu")]
# These go by `_names_of` a widget. They give the code that it loads on first use; the type that it
# then brings up, though no template names it; one that it may; and the libraries that it may need.
_CODE: dict[str, Sequence[str]] = {
    **dict.fromkeys(_TEXT_FIELDS, _EDITING),
    "markup": ["primitives.text_rich", "text.compose", "text.one_line"],
    "icon": ["text.icons"],
    "selectable": ["authoring.editing.text_selection"],
    "canvas": ["render.renderer2d"],
    "table": ["controls.lists.inferring", "authoring.rows.row_data"],
    "plot": ["scene.stencils", "scene.sketch", "scene.traces", "primitives.path_painter"],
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
_OPENED_FIRST = "Png", "Jpeg", "Gif", "Bmp", "Ppm"  # Pillow imports all five to open any file
_PILLOW = ["PIL.ExifTags", "PIL.Image", *(f"PIL.{name}ImagePlugin" for name in _OPENED_FIRST)]
_DECODERS = {
    **dict.fromkeys(("src", "text"), _PILLOW),  # an emoji may be a PNG
    ".svg": ["grove_ui.scene.svg", "grove_ui.scene.rasteriser", "resvg_py"],
}


class _Rehearsed(NamedTuple):
    """A use of a component: what its parts are parts of, and what fills its slots."""

    types: tuple[str, ...]
    caller: Template
    outer: "_Rehearsed | None"  # the one that the caller is written in


class Preloader:
    """What is sure to be needed is loaded in any frame. Guesses are left to light ones."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._document: Document | None = None
        self._needs: Iterator[object] | None = None
        self._guesses: Iterator[object] | None = None
        self._names: set[str] = set()  # see `_names_of`
        self.is_at_rest = False  # it has finished, and the last update changed nothing

    @property
    def has_work(self) -> bool:
        return self._guesses is not None

    def work(self, seconds: Mapping[str, float]) -> None:
        """Call after each update, with the time that each pass took."""
        if self._document is not self._tree.document:  # this frame has had enough to do
            self._document, self._names = self._tree.document, set()
            self._needs, self._guesses = self._load(), self._guess()
        elif self._needs is not None:
            self._needs = _advanced(self._needs)
        elif self._guesses is not None and sum(seconds.values()) <= _LIGHT_FRAME:
            self._guesses = _advanced(self._guesses)
        self.is_at_rest = self._guesses is None and not seconds["layout"]

    def _load(self) -> Iterator[object]:
        tree = self._tree
        yield from _imports(_FOR_ANY_SCREEN)
        yield from self._resolve([tree.root.template])

    def _resolve(self, pending: list[Template]) -> Iterator[object]:
        """Load each type that these templates name, and what it uses."""
        builder, names = self._tree.builder, self._names
        types: set[tuple[str, int]] = set()
        while pending:  # through every template, those under a false `if` too
            template = pending.pop()
            pending += template.children
            for name in sorted(_names_of(template) - names):
                names.add(name)
                yield from _imports(_CODE.get(name, ()))
                if name == "markup":
                    yield import_module("tinycss2.color4")
                if name in _BRINGS_UP:
                    pending.append(builder.blank(_BRINGS_UP[name], TOOLKIT))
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
        document, theme = tree.document, tree.theme
        for sheet in (*document.stock_sheets, theme.defaults, theme.sheet, document.sheet):
            for rule in sheet:
                self._note_effects(rule.declarations.resolve(theme))
                yield rule
        names = self._names.copy()  # the screen's own
        likely = sorted({_LIKELY[name] for name in names & _LIKELY.keys()})
        yield from self._resolve([tree.builder.blank(name, TOOLKIT) for name in likely])
        for name in sorted(names & _DECODERS.keys()):
            with suppress(ImportError):  # a frozen program may have left them out
                yield from map(import_module, _DECODERS[name])
        yield from self._rehearse()
        if not self._names.isdisjoint(_EFFECTS):
            yield from _imports(_FOR_EFFECTS)
            tree.scene.expects_effects = True
        if "table" in names:
            yield from _read_frames(tree.reactor.state)
        yield tree.service(Router).element_at(0, 0)  # the first search measures every widget
        if tree.resources.has_text:
            yield from tree.resources.typesetter.prepare()
            # Any name or message may be in another script, or hold an emoji.
            yield from import_module("grove_ui.text.system").prepare()

    def _note_effects(self, values: Mapping[str, object]) -> None:
        self._names.update(filter(values.get, _EFFECTS))

    def _rehearse(self) -> Iterator[None]:
        """Go through the templates as if all were shown: style them, and compile what they read."""
        tree = self._tree
        # The last of each is whether its parent is a list, whose rows have a state of their own.
        pending: deque[tuple[Template, InheritedStyle, _Rehearsed | None, bool]]
        pending = deque([(tree.root.template, tree.root_style, None, False)])
        for _ in range(_MOST_REHEARSED):
            if not pending:
                return
            template, inherited, instance, in_list = pending.popleft()
            if template.type == SLOT:
                if instance is not None:
                    name, (_, caller, outer) = template.props.get("name"), instance
                    given = (child for child in caller.children if child.slot == name)
                    pending += [(child, inherited, outer, in_list) for child in given]
                continue
            resolved = tree.builder.resolve(template.type, template.scope)
            part = (template.part, instance.types) if template.part and instance else None
            classes = template.classes + resolved.classes
            own = *resolved.declarations, template.style
            states = _ROW if in_list and template.loop else NO_NAMES
            style = inherited.compute((resolved.types, None, classes, states, part, own))
            self._note_effects(style.values)
            if resolved.types[-1].removeprefix(STOCK) == "text":
                with suppress(ValueError):  # which is reported when the text is shown
                    _open_fonts(tree, template, style.values)
            for layer in (template, *resolved.roots):
                _compile(layer)
            inherited, is_list = style.for_children, resolved.element_class.repeater is not None
            for component in resolved.components:
                if None not in component.slots:  # what it is given then follows its own children
                    given = (child for child in template.children if child.slot is None)
                    pending += [(child, inherited, instance, is_list) for child in given]
                template, instance = component.root, _Rehearsed(resolved.types, template, instance)
            pending += [(child, inherited, instance, is_list) for child in template.children]
            yield


def _names_of(template: Template) -> set[str]:
    """Its type, the props that it sets, and the suffix of the picture that it names."""
    names = {template.type.removeprefix(STOCK), *template.props, *template.bound}
    if isinstance(source := template.props.get("src"), File):
        names.add(source.name[-4:].lower())
    elif "src" in template.bound and ".svg" in template.bound["src"].text.lower():
        names.add(".svg")
    return names


def _open_fonts(tree: Tree, text: Template, values: Mapping[str, object]) -> None:
    """Its own, and those of the tags that the file spells out."""
    look = import_module("grove_ui.primitives.text_look").look_of(tree, values)
    source = text.bound["text"].text if "text" in text.bound else text.props.get("text", "")
    for tag in ("[b]", "[i]") if "markup" in text.props else ():
        if tag in source:
            look.variant(look.size, bold=tag == "[b]", italic=tag == "[i]")


def _compile(template: Template) -> list[object]:
    """Even a plain name is run, in an `if` or while it holds more than a number or a text."""
    source = template.loop.source if template.loop else None
    bind = template.bind.expression if template.bind else None
    expressions = *template.bound.values(), template.condition, template.key, source, bind
    return [each.function for each in expressions if each is not None]


def _read_frames(state: dict[str, object]) -> Iterator[object]:
    """Open the data frames in the state, since the first of each library imports much."""
    frames = {type(each): each for each in [*dict.values(state)] if is_frame(type(each))}
    for data in frames.values():
        yield from _imports(["controls.lists.frame_rows"])
        with suppress(Exception):  # the table that shows it will say what is wrong
            yield (frame := import_module("grove_ui.authoring.rows.frames").frame_of(data))
            yield frame.annotation(frame.names[0])


def _imports(modules: Iterable[str]) -> Iterator[object]:
    return (import_module(f"grove_ui.{name}") for name in modules)


def _advanced(steps: Iterator[object]) -> Iterator[object] | None:
    """Take a frame's share of some steps. None once there are no more."""
    end = perf_counter() + _SECONDS_A_FRAME
    return None if all(perf_counter() < end for _ in steps) else steps
