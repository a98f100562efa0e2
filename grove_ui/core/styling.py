"""Gives each element its computed values, and passes changes on to layout and to the scene.

From the weakest to the strongest, a value comes from: a control's defaults; the rules and the
file (style/cascade.py); Python and bindings; a control's important values; animations.
"""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from operator import attrgetter
from struct import Struct
from typing import Any, NamedTuple

import numpy as np

from grove_ui.core import order
from grove_ui.core.appearance import (
    MOTION,
    PADDINGS,
    Appearance,
    differences,
    for_layout,
    has_fluid_edges,
)
from grove_ui.core.fitted_boxes import FittedBoxes
from grove_ui.core.tree import EMPTY, NO_NAMES, Element
from grove_ui.layout.style import FIELDS
from grove_ui.limits import LENGTH
from grove_ui.scene.boxes import (
    ANY_SIZE,
    box_quads,
    follows_size,
    has_formula_radii,
    ink_cells,
    node_style,
)
from grove_ui.scene.node_effects import effects_of
from grove_ui.scene.scene import COLUMNS, NODE_WIDTH, TRANSLATE
from grove_ui.style.backgrounds import CurrentColor
from grove_ui.style.cascade import InheritedStyle, Key
from grove_ui.style.gradients import GradientColor
from grove_ui.style.properties import (
    BORDER_STYLES,
    BORDER_WIDTHS,
    DEFAULTS,
    INHERITED,
    LONGHANDS,
    RADII,
    SIDE_COLORS,
    expand,
)
from grove_ui.style.relative import Relative

Pairs = Sequence[tuple[str, Any]]

# A width implies a colour, and a style may take a width away.
_NEEDS_RESTYLE = MOTION | INHERITED | {*BORDER_WIDTHS, *BORDER_STYLES, "outline_width"}
_BOX = frozenset(name for name, declared in LONGHANDS.items() if declared.affects == "box")
_BOX = _BOX.union(BORDER_WIDTHS, ["mask_image", "clip_path"]).difference(COLUMNS, RADII)
_EFFECTS = frozenset(name for name, declared in LONGHANDS.items() if declared.affects == "effects")
_EFFECTS |= {"shader", "outline_width", "outline_color", "outline_offset"}
_EDGES = frozenset(["overflow", *BORDER_WIDTHS, *RADII, *PADDINGS])
_STACKING = frozenset(["display", "z_index"])
_ONLY_LAYOUT = FIELDS - _BOX - _EDGES - _STACKING - _NEEDS_RESTYLE
_DEPENDENT = frozenset([CurrentColor, Relative])  # on other values
_edges_of = attrgetter("edge_left", "edge_top", "edge_right", "edge_bottom")
_PAIRS = frozenset([tuple, list, np.ndarray])
_UNCHANGING = frozenset([int, float, str, tuple])
_AS_FLOAT = dict.fromkeys([int, float, np.float32, np.float64], float)
_FARTHEST, _pack_pair = float(LENGTH) ** 2, Struct("2f").pack_into
_UNSET: Any = object()
_NO_STYLE = None, False


class Parsed(NamedTuple):
    """A longhand's computed value, where one that is spelt as in a file is expected."""

    value: Any


# Values that are set on one element.


def set_style(name: str, folder: str, element: Element, raw: Any, pairs: Pairs = ()) -> None:
    """Set a style property for the user, over all rules. None takes it away again.

    Games set hundreds in a frame, so most are applied at once, with no restyle. A control's
    important values come this way too, as `pairs` that are parsed and recorded already.
    """
    if not pairs:
        if name == "translate" and element.is_direct and slide(element, raw):
            return
        try:
            pairs = expand(name, raw, element.tree.tokens, folder)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
        inline = element.inline
        if inline is None:
            inline = element.inline = {}
        elif name in inline:
            del inline[name]  # the latest comes last, in case a shorthand and a longhand overlap
        if pairs:
            inline[name] = raw if type(raw) in _UNCHANGING else detached(raw), folder
        if not pairs or (
            element.important and not element.important.keys().isdisjoint(dict(pairs))
        ):
            parse_own(element)
            return
    overrides, shared = element.overrides, element.appearance
    if overrides is None:
        overrides = element.overrides = {}
    if shared is None:
        overrides.update(pairs)
        return
    tree = element.tree
    computed: Any = element.computed
    if not element.is_direct:
        if "transition" in computed or "transition" in overrides or element.animated:
            overrides.update(pairs)
            tree.to_restyle[element] = None
            return
        computed = element.computed = element.base = computed.copy()
        element.is_direct = True
    changed: tuple[str, ...] = ()
    for longhand, value in pairs:
        overrides[longhand] = value
        if (
            longhand in _NEEDS_RESTYLE
            or type(value) in _DEPENDENT
            or (element.is_animated and longhand in element.in_motion)
        ):
            overrides.update(pairs)
            tree.to_restyle[element] = None
            break
        if computed.get(longhand, _UNSET) != value:
            computed[longhand] = value
            if longhand in _ONLY_LAYOUT and element.behaviour is None:
                tree.layout.set(element.layout_node, longhand, value)
                tree.moved = True
            else:
                changed += (longhand,)
    if changed:
        _apply(element, changed)
        element.restyled()


def detached(raw: Any) -> Any:
    """A value to keep and parse again later, by when the program may have changed its own."""
    is_mutable = isinstance(raw, list | dict | np.ndarray) or hasattr(raw, "xy")
    return copy(raw) if is_mutable or hasattr(raw, "hsva") else raw  # pygame's vectors and colours


def slide(element: Any, raw: Any) -> bool:
    """Set `translate` again on an element that `is_direct`, if that takes just a write to its row.

    It returns whether it did. Games move hundreds of widgets so in a frame.
    """
    if element.is_animated or element.behaviour is not None or element.important:
        return False
    if type(raw) not in _PAIRS:
        return False
    overrides, tree, node = element.overrides, element.tree, element.scene_index
    try:
        x, y = raw
        if type(x) is not float or type(y) is not float:
            x, y = _AS_FLOAT[type(x)](x), _AS_FLOAT[type(y)](y)
        if not (x * x + y * y <= _FARTHEST and overrides["translate_percent"] == (0.0, 0.0)):
            return False
    except (KeyError, TypeError, ValueError, OverflowError):
        return False
    element.inline["translate"] = raw if type(raw) is tuple else raw.copy(), ""
    overrides["translate"] = element.computed["translate"] = x, y
    nodes, tree.moved = tree.scene.nodes, True
    _pack_pair(nodes.cells, 4 * (node * NODE_WIDTH + TRANSLATE), x, y)
    nodes.touched.add(node)
    return True


def set_control_style(element: Element, properties: Mapping[str, Any], important: bool) -> None:
    """Set style properties for a control: below all others or, if `important`, above them."""
    for name, raw in properties.items():
        old = element.control_style.get(name, _NO_STYLE)
        if old == (raw, important) or (raw is None and old is _NO_STYLE):
            continue
        pairs = _expand(element, name, raw)
        given = {other: each for other, each in element.control_style.items() if other != name}
        element.control_style = given if raw is None else given | {name: (raw, important)}
        if pairs and important and (old is _NO_STYLE or old[1]):
            element.important = {**element.important, **dict(pairs)}
            set_style(name, "", element, raw, pairs)
        else:
            parse_own(element)


def set_placement(element: Element, properties: Mapping[str, Any], important: bool) -> None:
    """`set_control_style`, for as long as the element has this parent."""
    element.placement = element.placement[0].union(properties), _place_of(element)
    set_control_style(element, properties, important)


def review_placement(element: Element) -> None:
    """Call on mounting. What one container has set must not follow it into another."""
    names, place = element.placement
    if place != _place_of(element):
        element.placement = NO_NAMES, None
        set_control_style(element, dict.fromkeys(names), False)


def _place_of(element: Element) -> object:
    return element.parent and (element.parent, element.parent.resolved.base)


def _expand(element: Element, name: str, raw: Any) -> Pairs:
    if type(raw) is Parsed:
        return ((name, raw.value),)
    try:
        return expand(name, raw, element.tree.tokens, element.template.folder)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def parse_own(element: Element) -> None:
    """Work out afresh what is set on one element: some has gone, or tokens have new values."""
    element.overrides = _inline_longhands(element)
    if element.control_style or element.important or element.control_defaults:
        levels: tuple[dict[str, Any], dict[str, Any]] = {}, {}
        for name, (raw, important) in element.control_style.items():
            try:
                levels[important].update(_expand(element, name, raw))
            except ValueError as error:
                element.tree.problems.report(element, name, str(error))
        element.control_defaults, element.important = levels
        element.overrides |= element.important
    if element.appearance is not None:
        element.tree.to_restyle[element] = None


def _inline_longhands(element: Element) -> dict[str, Any]:
    longhands: dict[str, Any] = {}
    for name, (raw, folder) in (element.inline or {}).items():
        try:
            longhands.update(expand(name, raw, element.tree.tokens, folder))
        except ValueError as error:
            element.tree.problems.report(element, name, f"{name}: {error}")
    return longhands


def authored(element: Element) -> Mapping[str, Any]:
    """The values that an element would have if no control and no animation set any."""
    inherited = inherited_by(element) if element.control_style else None
    if inherited is None or element.appearance is None:
        return element.base
    style = inherited.compute(style_key(element))
    return style.under(_inline_longhands(element)) if element.inline else style.values


def absolute(element: Element, longhand: str, value: Any) -> Any:
    """What a value from elsewhere, such as a keyframe's `2em`, comes to on an element."""
    if value is None and longhand in SIDE_COLORS:
        return element.base.get("border_color")
    if type(value) is not Relative:
        return value
    inherited = inherited_by(element) or element.tree.root_style
    return inherited.absolute(longhand, value, element.base)


# The cascade.


def inherited_by(element: Element) -> InheritedStyle | None:
    return element.tree.root_style if element.parent is None else element.parent.for_children


def style_key(element: Element) -> Key:
    """All that selectors can tell about an element, and its own declarations."""
    resolved, template = element.resolved, element.template
    classes = element.classes + resolved.classes
    if element.inner and element.inner_classes:
        classes = sum(element.inner_classes.values(), classes)
    id, part = element.id, None
    if id is not None and id not in element.tree.cascade.ids:
        id = None
    if template.part is not None and element.context.owner is not None:
        part = template.part, element.context.owner.resolved.types
    own = resolved.declarations + (template.style,)  # noqa: RUF005 (unpacking is slower)
    return resolved.types, id, classes, element.states, part, own


def restyle(element: Element, afresh: bool = False) -> None:
    """Restyle an element, and its children if they inherit anything new.

    `afresh` passes on every value of the whole subtree, changed or not.
    """
    tree, parent = element.tree, element.parent
    inherited = tree.root_style if parent is None else parent.for_children
    if inherited is None:
        return  # its parent is yet to be styled, and will then come here
    if tree.to_restyle:
        tree.to_restyle.pop(element, None)
    style = inherited.compute(style_key(element))
    shared: Appearance = style.derived
    if shared is None:
        defaults = element.layout_defaults
        shared = style.derived = Appearance(style.values, style.for_children, defaults, tree.scale)

    was, overrides = element.appearance, element.overrides
    if overrides is not None:
        if element.control_defaults:
            overrides = _defaults_in_force(element, shared, inherited) | overrides
        may_share = overrides and not element.animated
        if may_share and (variant := shared.variant(style, overrides, element.scene_index)):
            shared, overrides = variant, None
    shown = base = shared.values
    for_children, moves = shared.for_children, shared.moves
    if overrides:
        shown = base = style.under(overrides)
        if not _NEEDS_RESTYLE.isdisjoint(overrides):
            for_children = for_children.override(base)
            moves = not MOTION.isdisjoint(base)
    if animated := was is not None and element.animated:
        shown = style.under(overrides | animated if overrides else animated)
        if not INHERITED.isdisjoint(animated):
            for_children = for_children.override(shown)

    old, old_base = element.computed, element.base
    element.appearance = shared
    element.computed = shown
    element.base = base
    element.is_direct = False  # before `restyled`, which may set a style, and these may be shared
    if was is None or afresh:
        _apply_all(element, shared)
        if was is not None:
            element.box = None
            order.invalidate(element)
        if shown is not shared.values:
            names = [*(overrides or ()), *(animated or ())]
            if not _NEEDS_RESTYLE.isdisjoint(names):  # other values may follow from these
                usual = shared.values.get
                names += [n for n, value in shown.items() if value != usual(n) and n not in names]
            _apply(element, names)
        element.restyled()
    elif shown is not old:
        is_shared = shown is shared.values and old is was.values
        changed = shared.changes_from(old) if is_shared else differences(old, shown)
        if changed:
            _apply(element, changed)
        # A control may want to know of any value, and of what its own values hide.
        is_heard = element.behaviour is not None
        is_news = changed if is_heard else not _ONLY_LAYOUT.issuperset(changed)
        # Tags and drawings may name tokens, which a new cascade can change though no value has.
        if is_news or element.important or _is_of_old_cascade(element):
            element.restyled()

    if was is None:
        element.styled_in = tree.clock.frame
        if moves:
            tree.animator.restyled(element, EMPTY, base, True)
    elif (moves or element.is_animated or "transition" in old_base) and base != old_base:
        tree.animator.restyled(element, old_base, base, _is_new(element))

    if for_children is not element.for_children or afresh:
        element.for_children = for_children
        for child in element.mounted_children:
            restyle(child, afresh)


def _is_of_old_cascade(element: Element) -> bool:
    inherited = element.for_children
    return inherited is not None and inherited.cascade is not element.tree.cascade


def _is_new(element: Element) -> bool:
    """Whether it, or its row's item, came in this frame, so that nothing was shown before."""
    frame, refilled = element.tree.clock.frame, element.tree.refilled
    link: Element | None = element
    while link is not None and link.styled_in != frame and link not in refilled:
        link = link.parent
    return link is not None


def _defaults_in_force(
    element: Element, shared: Appearance, inherited: InheritedStyle
) -> dict[str, Any]:
    """Those of a control's defaults that no rule sets. They do beat what is only inherited."""
    return {
        name: value
        for name, value in element.control_defaults.items()
        if shared.values.get(name, _UNSET) is inherited.values.get(name, _UNSET)
    }


# Passing values on.


def _apply_all(element: Element, shared: Appearance) -> None:
    tree, parent = element.tree, element.parent
    above = -1 if parent is None or element.top_layer else parent.scene_index
    tree.scene.set_style(element.scene_index, shared.node, above)
    tree.layout.set_style(element.layout_node, shared.layout)
    tree.to_paint[element] = None
    if shared.has_fluid_edges:
        tree.fluid[element] = None


def _apply(element: Element, names: Iterable[str]) -> None:
    tree, values = element.tree, element.computed
    for name in names:
        value = values.get(name, DEFAULTS[name])
        if name in FIELDS:
            if name not in values:
                value = element.layout_defaults.get(name, value)
            tree.layout.set(element.layout_node, name, for_layout(name, value, tree.scale))
        elif name in COLUMNS:
            tree.scene.set_value(element.scene_index, name, value)
            if name == "background_color" and value[3]:
                element.keep_filled()
            elif name == "color" and _paints_with_color(values):
                _repaint_box(element)
        if name in _STACKING:
            order.invalidate(element)
    if not _BOX.isdisjoint(names):
        _repaint_box(element)
    if not _EFFECTS.isdisjoint(names):
        tree.scene.set_effects(element.scene_index, effects_of(values))
    if not _EDGES.isdisjoint(names):
        if has_formula_radii(values):
            _repaint_box(element)
        if has_fluid_edges(values):
            tree.fluid[element] = None
            tree.needs_layout = True
        tree.scene.set_shape(element.scene_index, node_style(values))
    tree.moved = True


def _repaint_box(element: Element) -> None:
    element.box = None
    element.tree.to_paint[element] = None


def _paints_with_color(values: Mapping[str, Any]) -> bool:
    """Whether quads hold its `color`: as a gradient, or as a drawing's `currentColor`."""
    return bool(values.get("background_image")) or type(values.get("color")) is GradientColor


def resolve_edges(element: Element) -> None:
    """Tell the scene what an element's percentage padding came to in the last layout."""
    frame = element.layout_node.frame
    if frame is None or not has_fluid_edges(element.computed):
        return
    if element.tree.scene.set_content_insets(element.scene_index, _edges_of(frame[3])):
        element.resized()


def box_of(element: Element) -> bytes:
    """The quads of an element's shadows, background and border."""
    tree, shared, values = element.tree, element.appearance, element.computed
    assert shared is not None
    key: Any = element.is_filled, tree.scene.store.generation
    if values is not shared.values:
        color = _paints_with_color(values) and values.get("color")
        own = ((name, values[name]) for name in _BOX.intersection(values))
        key = *key, color, has_formula_radii(values), *own
    box = shared.boxes.get(key)
    if box is not None:
        return box
    # A box that must know its size, or write to its row, is kept under a longer key.
    size = tree.service(FittedBoxes).size_of(element) if follows_size(values) else ANY_SIZE
    if has_formula_radii(values):
        tree.scene.set_shape(element.scene_index, node_style(values, size))
        resolve_edges(element)
    if type(color := values.get("color")) is GradientColor:
        tree.scene.set_value(element.scene_index, "color", ink_cells(tree.scene.store, color, size))
    if size is not ANY_SIZE or type(color) is GradientColor:
        key = key, size
    box = shared.boxes.get(key)
    if box is None:
        if element.is_filled:  # the colour itself comes from the element's row
            values = {**values, "background_color": (0.0, 0.0, 0.0, 1.0)}
        if element.has_own_shape:
            values = {**values, "outline_width": 0.0}
        box = shared.boxes[key] = box_quads(values, tree.resources, tree.assets, size)
    return box
