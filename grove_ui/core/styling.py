"""Gives each widget its computed values, and passes changes on to layout and to the scene."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from grove_ui.bounded import BoundedDict
from grove_ui.core import order
from grove_ui.layout.style import FIELDS, Percent, Style
from grove_ui.scene.boxes import box_quads, node_style
from grove_ui.scene.resolve import snap_border
from grove_ui.scene.scene import COLUMNS
from grove_ui.style.backgrounds import CURRENT_COLOR
from grove_ui.style.cascade import fill_current_color
from grove_ui.style.properties import BORDER_WIDTHS, DEFAULTS, INHERITED, LONGHANDS, RADII, expand

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget
    from grove_ui.style.cascade import InheritedStyle, Key


def _affecting(kind: str) -> frozenset[str]:
    return frozenset(name for name, declared in LONGHANDS.items() if declared.affects == kind)


_MOTION = _affecting("motion")
_NEEDS_RESTYLE = _MOTION | INHERITED | {*BORDER_WIDTHS, "outline_width"}  # these imply a colour
_BOX = _affecting("box").union(BORDER_WIDTHS).difference(COLUMNS, RADII)
_PADDINGS = [name for name in FIELDS if name.startswith("padding")]
_EDGES = frozenset(["overflow", *BORDER_WIDTHS, *RADII, *_PADDINGS])
_STACKING = frozenset(["display", "z_index"])
_ONLY_LAYOUT = FIELDS - _BOX - _EDGES - _STACKING - _NEEDS_RESTYLE
_edges_of = attrgetter("edge_left", "edge_top", "edge_right", "edge_bottom")
_UNSET: Any = object()
_MOST_VARIANTS = 256


class Appearance:
    """A set of computed values with all that follows from them, shared by like widgets."""

    __slots__ = (
        "boxes", "has_fluid_edges", "heritage", "layout", "moves", "node", "values", "variants",
    )  # fmt: skip

    def __init__(self, widget: Widget, values: dict[str, Any], heritage: InheritedStyle) -> None:
        longhands = dict(widget.layout_defaults)
        for name in FIELDS.intersection(values):
            longhands[name] = _for_layout(widget, name, values[name])
        self.values = values
        self.heritage = heritage
        self.layout = Style(**longhands)
        self.node = node_style(values)
        self.moves = not _MOTION.isdisjoint(values)
        self.has_fluid_edges = _has_fluid_edges(values)
        self.boxes: dict[Any, bytes] = BoundedDict(_MOST_VARIANTS)
        self.variants: dict[Any, Appearance | None] = BoundedDict(_MOST_VARIANTS)

    def variant(self, widget: Widget, overrides: dict[str, Any]) -> Appearance | None:
        """This appearance with bound values over it. None until a second widget wants the same."""
        key = tuple(overrides.items())
        shared = self.variants.get(key, _UNSET)
        if shared is None:
            values = fill_current_color(self.values | overrides)
            shared = Appearance(widget, values, self.heritage.override(overrides))
            self.variants[key] = shared
        elif shared is _UNSET:
            shared = self.variants[key] = None
        return shared


def _has_fluid_edges(values: Mapping[str, Any]) -> bool:
    return Percent in map(type, map(values.get, _PADDINGS))


def resolve_edges(widget: Widget) -> None:
    """Tell the scene what a widget's percentage padding came to in the last layout."""
    frame = widget.layout_node.frame
    if frame is None or not _has_fluid_edges(widget.computed):
        return
    if widget.tree.scene.set_content_insets(widget.scene_index, _edges_of(frame[3])):
        widget.resized()


def _for_layout(widget: Widget, name: str, value: Any) -> Any:
    return snap_border(value, widget.tree.scale) if name in BORDER_WIDTHS else value


def set_style(name: str, folder: str, widget: Widget, raw: Any) -> None:
    """Set a style property on one widget, over all rules. None takes it away again."""
    tree = widget.tree
    try:
        pairs = expand(name, raw, tree.tokens, folder)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    written, overrides = widget._written, widget._overrides
    if written is None or overrides is None:
        written = widget._written = written or {}
        overrides = widget._overrides = {}
    elif name in written:
        del written[name]  # the latest comes last, in case a shorthand and a longhand overlap
    if not pairs:
        parse_written(widget)
        return
    written[name] = raw, folder
    shared = widget._appearance
    if shared is None:
        overrides.update(pairs)
        return
    computed: Any = widget.computed
    if not widget._is_direct:
        if shared.moves or widget._animated or not _MOTION.isdisjoint(overrides):
            overrides.update(pairs)
            tree.to_restyle[widget] = None
            return
        computed = widget.computed = widget._target = computed.copy()
        widget._is_direct = True
    for longhand, value in pairs:
        overrides[longhand] = value
        if longhand in _NEEDS_RESTYLE or widget.is_animated or value is CURRENT_COLOR:
            tree.to_restyle[widget] = None
        elif computed.get(longhand, _UNSET) != value:
            computed[longhand] = value
            if longhand in _ONLY_LAYOUT and not widget._inner:  # a control may care
                tree.layout.set(widget.layout_node, longhand, value)
                tree.moved = True
            else:
                _apply(widget, (longhand,))
                widget.restyled()


def parse_written(widget: Widget) -> None:
    """Work out afresh what was set on a widget at run time: tokens may have new values."""
    overrides = widget._overrides = {}
    for name, (raw, folder) in (widget._written or {}).items():
        try:
            overrides.update(expand(name, raw, widget.tree.tokens, folder))
        except ValueError as error:
            widget.tree.problems.report(widget, name, f"{name}: {error}")
    if widget._appearance is not None:
        widget.tree.to_restyle[widget] = None


def style_key(widget: Widget) -> Key:
    """All that selectors can tell about a widget, and its own declarations."""
    recipe, template = widget._recipe, widget._template
    classes = widget._classes + recipe.classes
    if widget._inner_classes:
        classes = sum(widget._inner_classes.values(), classes)
    id, part = widget._id, None
    if id is not None and id not in widget.tree.cascade.ids:
        id = None
    if template.part is not None and widget._origin.owner is not None:
        part = template.part, widget._origin.owner._recipe.types
    own = recipe.declarations + (template.style,)  # noqa: RUF005 (unpacking is slower)
    return recipe.types, id, classes, widget.style_states, part, own


def restyle(widget: Widget, afresh: bool = False) -> None:
    """Restyle a widget, and its children if they inherit anything new.

    `afresh` passes on every value of the whole subtree, changed or not.
    """
    tree, parent = widget.tree, widget.parent
    inherited = tree.root_heritage if parent is None else parent._heritage
    if inherited is None:
        return  # its parent is yet to be styled, and will then come here
    if tree.to_restyle:
        tree.to_restyle.pop(widget, None)
    style = inherited.compute(style_key(widget))
    shared: Appearance = style.derived
    if shared is None:
        shared = style.derived = Appearance(widget, style.values, style.heritage)
    was, overrides = widget._appearance, widget._overrides
    if overrides and was is None and (variant := shared.variant(widget, overrides)):
        shared, overrides = variant, None
    shown = target = shared.values
    heritage, moves = shared.heritage, shared.moves
    if overrides:
        shown = target = fill_current_color(target | overrides)
        if not _NEEDS_RESTYLE.isdisjoint(overrides):
            heritage = heritage.override(overrides)
            moves = not _MOTION.isdisjoint(target)
    if animated := widget._animated:
        shown = fill_current_color(target | animated)
        heritage = heritage.override(animated)
    old, old_target = widget.computed, widget._target
    widget._appearance = shared
    widget.computed = shown
    widget._target = target

    if was is None or afresh:
        _apply_all(widget, shared, was is None)
        if shown is not shared.values:
            _apply(widget, [*(overrides or ()), *(animated or ())])
        widget.restyled()
    elif shown is not old:
        changed = [name for name, value in shown.items() if old.get(name, _UNSET) != value]
        changed += old.keys() - shown.keys()
        if changed:
            _apply(widget, changed)
            widget.restyled()
    if was is None:
        widget._styled_in = tree.frame
        if moves:
            tree.animator.restyled(widget, None, target)
    else:
        widget._is_direct = False
        if (moves or widget.is_animated or "transition" in old_target) and target != old_target:
            is_first_frame = widget._styled_in == tree.frame  # nothing was shown to start from
            tree.animator.restyled(widget, None if is_first_frame else old_target, target)

    if heritage is not widget._heritage or afresh:
        widget._heritage = heritage
        for child in widget.mounted_children:
            restyle(child, afresh)


def _apply_all(widget: Widget, shared: Appearance, is_new: bool) -> None:
    tree, parent = widget.tree, None if widget.top_layer else widget.parent
    tree.scene.set_style(
        widget.scene_index, shared.node, -1 if parent is None else parent.scene_index
    )
    tree.layout.set_style(widget.layout_node, shared.layout)
    tree.to_paint[widget] = None
    if shared.has_fluid_edges:
        tree.fluid[widget] = None
    if not is_new:
        widget._box = None
        order.invalidate(widget)


def _apply(widget: Widget, names: Iterable[str]) -> None:
    tree, values = widget.tree, widget.computed
    for name in names:
        value = values.get(name, DEFAULTS[name])
        if name in FIELDS:
            if name not in values:
                value = widget.layout_defaults.get(name, value)
            tree.layout.set(widget.layout_node, name, _for_layout(widget, name, value))
        elif name in COLUMNS:
            tree.scene.set_value(widget.scene_index, name, value)
            if name == "background_color" and value[3]:
                widget.keep_filled()
        if name in _STACKING:
            order.invalidate(widget)
    if not _BOX.isdisjoint(names):
        widget._box = None
        tree.to_paint[widget] = None
    if not _EDGES.isdisjoint(names):
        if _has_fluid_edges(values):
            tree.fluid[widget] = None
            tree.needs_layout = True
        tree.scene.set_shape(widget.scene_index, node_style(values))
    tree.moved = True


def box_of(widget: Widget) -> bytes:
    """The quads of a widget's shadows, background and border."""
    shared, values, filled = widget._appearance, widget.computed, widget._is_filled
    assert shared is not None
    tree = widget.tree
    key: Any = filled, tree.scene.store.generation
    if values is not shared.values:
        key = *key, *((name, values[name]) for name in _BOX.intersection(values))
    box = shared.boxes.get(key)
    if box is None:
        if filled:  # the colour itself comes from the widget's row
            values = {**values, "background_color": (0.0, 0.0, 0.0, 1.0)}
        box = shared.boxes[key] = box_quads(values, tree.resources, tree.assets)
    return box


def forget(widget: Widget) -> None:
    widget._appearance = widget._heritage = widget._animated = widget._order = widget._box = None
    widget._is_direct = False
    widget.computed = widget._target = _NO_VALUES


_NO_VALUES: Mapping[str, Any] = {}
