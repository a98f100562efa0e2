"""Gives each widget its computed values, and passes changes on to layout and to the scene."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from grove_ui.layout.style import FIELDS, Style
from grove_ui.paint.boxes import COLUMNS, box_quads, node_row, snap_border
from grove_ui.paint.scene import CLIP, CONTENT, NODE_WIDTH, OPACITY, PARENT, TRANSLATE
from grove_ui.style.properties import BORDER_WIDTHS, DEFAULTS, LONGHANDS, RADII, expand
from grove_ui.tree import order

if TYPE_CHECKING:
    from grove_ui.style.cascade import Computed, Key
    from grove_ui.tree.widget import Widget


def _affecting(*kinds: str) -> frozenset[str]:
    return frozenset(name for name, declared in LONGHANDS.items() if declared.affects in kinds)


_MOTION = _affecting("motion")
_INHERITED = frozenset(name for name, declared in LONGHANDS.items() if declared.inherited)
_NEEDS_RESTYLE = _MOTION | _INHERITED
_BOX = _affecting("box").union(BORDER_WIDTHS, ["outline_color"]).difference(COLUMNS)
_EDGES = frozenset(["overflow", *BORDER_WIDTHS, *RADII, *(n for n in FIELDS if "padding" in n)])
_STACKING = frozenset(["display", "z_index"])
_ONLY_LAYOUT = FIELDS - _BOX - _EDGES - _STACKING - _NEEDS_RESTYLE
_UNSET: Any = object()


class _Derived:
    """What follows from a computed style, shared by all the widgets that have it."""

    __slots__ = ("boxes", "layout", "moves", "row")

    def __init__(self, widget: Widget, values: Mapping[str, Any]) -> None:
        longhands = dict(widget.layout_defaults)
        for name in FIELDS.intersection(values):
            longhands[name] = _for_layout(widget, name, values[name])
        self.layout = Style(**longhands)
        self.row = node_row(values)
        self.moves = not _MOTION.isdisjoint(values)
        self.boxes: dict[bool, bytes] = {}


def _for_layout(widget: Widget, name: str, value: Any) -> Any:
    return snap_border(value, widget.tree.scale) if name in BORDER_WIDTHS else value


def set_style(widget: Widget, raw: Any, name: str, folder: str) -> None:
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
    computed: Any = widget.computed
    for longhand, value in pairs:
        overrides[longhand] = value
        if not widget._is_direct or widget.is_animated or longhand in _NEEDS_RESTYLE:
            if widget._style is not None:
                tree.to_restyle[widget] = None
        elif computed.get(longhand, _UNSET) != value:
            computed[longhand] = value
            if longhand in _ONLY_LAYOUT:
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
    if widget._style is not None:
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
    own = (*recipe.declarations, template.style)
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
    is_new = widget._style is None
    old, old_target = widget.computed, widget._target
    overrides, animated = widget._overrides, widget._animated
    shown = target = style.values
    heritage = style.heritage
    if overrides:
        shown = target = target | overrides
        if not _INHERITED.isdisjoint(overrides):
            heritage = heritage.override(overrides)
    if animated:
        shown = target | animated
        heritage = heritage.override(animated)
    if style.derived is None:
        style.derived = _Derived(widget, style.values)
    moves = style.derived.moves or (overrides and not _MOTION.isdisjoint(overrides))
    widget._style, widget.computed, widget._target = style, shown, target
    widget._is_direct = bool(overrides) and not moves and not animated

    if is_new or afresh:
        _apply_all(widget, style, is_new)
        widget.restyled()
    elif shown is not old:
        changed = [name for name, value in shown.items() if old.get(name, _UNSET) != value]
        changed += old.keys() - shown.keys()
        if changed:
            _apply(widget, changed)
            widget.restyled()
    if is_new:
        widget._styled_in = tree.frame
        if moves:
            tree.animator.restyled(widget, None, target)
    elif (moves or widget.is_animated or "transition" in old_target) and target != old_target:
        is_first_frame = widget._styled_in == tree.frame  # nothing was shown to start from
        tree.animator.restyled(widget, None if is_first_frame else old_target, target)

    if heritage is not widget._heritage or afresh:
        widget._heritage = heritage
        for child in widget.mounted_children:
            restyle(child, afresh)


def _apply_all(widget: Widget, style: Computed, is_new: bool) -> None:
    tree, derived, parent = widget.tree, style.derived, widget.parent
    cells, at = tree.scene.nodes.cells, widget.scene_index * NODE_WIDTH
    cells[at + OPACITY : at + NODE_WIDTH] = derived.row[OPACITY:]  # all but where it is
    if "translate" in style.values or not is_new:
        cells[at + TRANSLATE : at + TRANSLATE + 2] = derived.row[TRANSLATE : TRANSLATE + 2]
    tree.scene.nodes.touched.add(widget.scene_index)
    if not is_new:
        order.invalidate(widget)
    if parent is not None and not widget.top_layer:
        cells[at + PARENT] = parent.scene_index
    tree.layout.set_style(widget.layout_node, derived.layout)
    widget._box = None
    tree.to_paint[widget] = None
    if widget._overrides:
        _apply(widget, widget._overrides)
    if widget._animated:
        _apply(widget, widget._animated)


def _apply(widget: Widget, names: Iterable[str]) -> None:
    tree, values = widget.tree, widget.computed
    nodes, at = tree.scene.nodes, widget.scene_index * NODE_WIDTH
    for name in names:
        value = values.get(name, DEFAULTS[name])
        if name in FIELDS:
            if name not in values:
                value = widget.layout_defaults.get(name, value)
            tree.layout.set(widget.layout_node, name, _for_layout(widget, name, value))
        elif name in COLUMNS:
            numbers = value if isinstance(value, tuple) else (value,)
            for column, number in enumerate(numbers, at + COLUMNS[name]):
                nodes.cells[column] = number
            nodes.touched.add(widget.scene_index)
            if name == "background_color" and value[3]:
                widget.keep_filled()
        if name in _STACKING:
            order.invalidate(widget)
    if not _BOX.isdisjoint(names):
        widget._box = None
        tree.to_paint[widget] = None
    if not _EDGES.isdisjoint(names):
        row = node_row(values)
        nodes.cells[at + CLIP] = row[CLIP]
        nodes.cells[at + CONTENT : at + NODE_WIDTH] = row[CONTENT:]
        nodes.touched.add(widget.scene_index)
    tree.moved = True


def box_of(widget: Widget) -> bytes:
    """The quads of a widget's shadows, background and border."""
    assert widget._style is not None
    tree, values, filled = widget.tree, widget.computed, widget._is_filled
    is_shared = not widget._animated and _BOX.isdisjoint(widget._overrides or ())
    boxes: dict[bool, bytes] = widget._style.derived.boxes if is_shared else {}
    if filled not in boxes:
        if filled:  # the colour itself comes from the widget's row
            values = {**values, "background_color": (0.0, 0.0, 0.0, 1.0)}
        boxes[filled] = box_quads(values, tree.scale, tree.assets)
    return boxes[filled]


def forget(widget: Widget) -> None:
    widget._style = widget._heritage = widget._animated = widget._order = None
    widget._is_direct = False
    widget.computed = widget._target = {}
