"""Every style property, declared once."""

from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from numbers import Number
from typing import Any

from grove_ui import limits
from grove_ui.document.wording import snake_case, unknown_key
from grove_ui.layout.style import DEFAULTS as LAYOUT_DEFAULTS
from grove_ui.layout.style import KEYWORDS, SIZE_KEYWORDS
from grove_ui.style import backgrounds, borders, effects, fonts, gradients, lengths, timing
from grove_ui.style.cursors import CURSOR
from grove_ui.style.kinds import (
    COLOR,
    Kind,
    Property,
    choice,
    integer,
    number,
    or_none,
    ordinary,
    refusal,
)
from grove_ui.style.lengths import OFFSET, PIXELS, SPACE, Length, four, two
from grove_ui.style.path_data import NO_PATH, PATH
from grove_ui.style.relative import RelativeDeclaration
from grove_ui.style.strokes import DASHES, INK
from grove_ui.style.tokens import Tokens
from grove_ui.style.types import BLACK, BLEND_MODES, TRANSPARENT, WHITE, File

Pairs = tuple[tuple[str, Any], ...]


class StyleProperty(Property):
    """A property that any widget, rule or keyframe may set.

    A shorthand's kind gives one value for each of its `longhands`. A longhand `affects` one of
    "layout", "table" (a cell that the GPU reads), "box", "effects", "text", "path", "order",
    "input" and "motion".
    """

    group = ""
    affects = ""
    longhands: tuple[str, ...] = ()
    inherited = False
    animates = False
    blend: Callable[[Any, Any, float], Any] | None = None  # if it is more than numbers and colours
    spell: Callable[[str, Any], str] | None = None  # given its name, a value as a file has it
    plain: tuple[float, float] | None = None  # numbers in this range are their own value


PROPERTIES: dict[str, StyleProperty] = {}  # what users write
LONGHANDS: dict[str, StyleProperty] = {}  # what the cascade computes

SIDES = ("top", "right", "bottom", "left")
CORNERS = ("top_left", "top_right", "bottom_right", "bottom_left")
BORDER_WIDTHS = tuple(f"border_{side}_width" for side in SIDES)
BORDER_STYLES = tuple(f"border_{side}_style" for side in SIDES)
SIDE_COLORS = tuple(f"border_{side}_color" for side in SIDES)
RADII = tuple(f"border_{corner}_radius" for corner in CORNERS)


class _Group:
    """Declares the properties under one heading of the reference."""

    def __init__(self, heading: str, affects: str, inherited: bool = False) -> None:
        self.shared = {"group": heading, "affects": affects, "inherited": inherited}

    def __call__(self, name: str, kind: Kind, doc: str, default: Any = None, **flags: Any) -> None:
        declared = StyleProperty(kind, LAYOUT_DEFAULTS.get(name, default), doc, name)
        if isinstance(kind, Length):
            declared.plain, declared.animates = (kind.low, kind.high), True
        vars(declared).update(self.shared | flags, longhands=(name,))
        PROPERTIES[name] = LONGHANDS[name] = declared

    def keyword(self, name: str, doc: str, *words: str, **flags: Any) -> None:
        """The first word is the default. Layout lists its own."""
        words = words or KEYWORDS[name]
        self(name, choice(*words), doc, words[0], **flags)

    def shorthand(self, name: str, kind: Kind, doc: str, longhands: Iterable[str]) -> None:
        declared = PROPERTIES[name] = StyleProperty(kind, None, doc, name)
        declared.longhands = tuple(longhands)
        declared.group = str(self.shared["group"])
        declared.affects = LONGHANDS[declared.longhands[0]].affects


def _declare_box() -> None:
    box = _Group("Box", "layout")
    box.keyword(
        "display", "How children are laid out; `none` hides the widget and frees its space."
    )
    box.keyword("position", "`absolute` leaves the flow, to be placed within the parent.")
    box.keyword("overflow", "`hidden` clips children to the padding box.")
    box.keyword("direction", "`rtl` mirrors rows, grids and text.", inherited=True)
    for size in ("width", "height"):
        box(size, lengths.SIZE, f"The {size}, with padding and borders.")
        by_content = SIZE_KEYWORDS if size == "width" else ()
        box(f"min_{size}", Length("auto", *by_content), f"The least {size}.")
        box(f"max_{size}", Length("none", *by_content), f"The greatest {size}.")
    box("aspect_ratio", lengths.RATIO, "Width over height, when one is free.", animates=True)
    for side in SIDES:
        box(side, OFFSET, f"The distance from the parent's {side} edge, or a relative shift.")
        box(f"margin_{side}", OFFSET, f"Space outside the {side} border.")
        box(f"padding_{side}", SPACE, f"Space inside the {side} border.")
        box(f"border_{side}_width", PIXELS, f"The {side} border's thickness.")
    box.shorthand("inset", four(OFFSET), "`top`, `right`, `bottom` and `left` at once.", SIDES)
    box.shorthand("margin", four(OFFSET), "Space outside.", (f"margin_{side}" for side in SIDES))
    box.shorthand("padding", four(SPACE), "Space inside.", (f"padding_{side}" for side in SIDES))
    box.shorthand("border_width", four(PIXELS), "The borders' thickness.", BORDER_WIDTHS)


def _declare_flex() -> None:
    flex = _Group("Flex", "layout")
    flex.keyword("flex_direction", "The axis along which children follow each other.")
    flex.keyword("flex_wrap", "Whether children that do not fit start a new line.")
    doc = "This widget's share of spare room."
    flex("flex_grow", lengths.FACTOR, doc, animates=True, plain=(0, limits.LENGTH))
    flex("flex_shrink", lengths.FACTOR, "This widget's share of a shortfall.", animates=True)
    flex("flex_basis", lengths.BASIS, "The size before growing or shrinking.")
    parts = ("flex_grow", "flex_shrink", "flex_basis")
    flex.shorthand("flex", lengths.FLEX, "`1` takes an equal share of the parent.", parts)
    flex.keyword("justify_content", "Where children go along the main axis.")
    flex.keyword("align_items", "Where children go across the main axis.")
    flex.keyword("align_self", "Overrides the parent's `align_items`.")
    flex.keyword("align_content", "Where wrapped lines, or a grid's rows, go.")
    flex("row_gap", SPACE, "Space between rows.")
    flex("column_gap", SPACE, "Space between columns.")
    flex.shorthand("gap", two(SPACE), "Space between children.", ("row_gap", "column_gap"))


def _declare_grid() -> None:
    grid = _Group("Grid", "layout")
    for axis in ("column", "row"):
        grid(f"grid_template_{axis}s", lengths.TEMPLATE, f"The {axis}s, as in `80 repeat(3, 1fr)`.")
        grid(f"grid_auto_{axis}s", lengths.TRACKS, f"The size of {axis}s beyond the template.")
        ends = f"grid_{axis}_start", f"grid_{axis}_end"
        grid(ends[0], lengths.PLACEMENT, f"The {axis} line where this widget starts.")
        grid(ends[1], lengths.PLACEMENT, f"The {axis} line where this widget ends.")
        doc = f"This widget's {axis}s, as in `2`, `1 / 3` or `span 2`."
        grid.shorthand(f"grid_{axis}", lengths.placements(2), doc, ends)
    doc = "Names the cells, a row at a time, as in `[head head, side main]`."
    grid("grid_template_areas", lengths.AREAS, doc)
    doc = "An area's name, or lines: `row / column / row end / column end`."
    lines = (f"grid_{axis}_{end}" for end in ("start", "end") for axis in ("row", "column"))
    grid.shorthand("grid_area", lengths.placements(4), doc, lines)
    flows = choice(*KEYWORDS["grid_auto_flow"], "dense")
    flow = Kind(
        flows.name,
        lambda raw, folder: "row dense" if raw == "dense" else flows.parse(raw, folder),
        flows.schema,
    )
    grid("grid_auto_flow", flow, "The order in which unplaced children fill cells.")
    grid.keyword("justify_items", "Where children go across their cells.")
    grid.keyword("justify_self", "Overrides the parent's `justify_items`.")


def _declare_paint() -> None:
    paint, color = _Group("Paint", "box"), backgrounds.PAINT
    cell = {"affects": "table", "animates": True}
    paint("background_color", color, "The colour behind the widget.", TRANSPARENT, **cell)
    doc = "The layers over that colour, the first on top."
    paint("background_image", backgrounds.BACKGROUND_IMAGE, doc, animates=True)
    doc = "The size of each layer's picture, as in `cover` or `32px auto`."
    paint("background_size", backgrounds.SIZES, doc, animates=True)
    doc = "Where each layer's picture lies in the border box, as in `center` or `right 8px top`."
    paint("background_position", backgrounds.POSITIONS, doc, animates=True)
    paint("background_repeat", backgrounds.REPEATS, "How each layer's picture fills the rest.")
    doc = "A colour, gradients, images, or a nine-slice: `{image: frame.png, slice: 8}`."
    parts = ("background_color", "background_image")
    paint.shorthand("background", backgrounds.BACKGROUND, doc, parts)
    paint("border_color", color, "", BLACK, **cell)  # of the sides that have none of their own
    for side, *parts_of_side in zip(SIDES, BORDER_WIDTHS, BORDER_STYLES, SIDE_COLORS, strict=True):
        paint.keyword(parts_of_side[1], f"The {side} border's line.", *borders.STYLES)
        doc = f"The {side} border's colour; by default, `border_color`."
        paint(parts_of_side[2], COLOR, doc, animates=True)
        doc = f"The {side} border's width, style and colour at once."
        paint.shorthand(f"border_{side}", borders.SIDE, doc, parts_of_side)
    colors = "border_color", *SIDE_COLORS
    doc = "The borders' colours; by default, `color`."
    paint.shorthand("border_color", borders.BORDER_COLOR, doc, colors)
    paint.shorthand("border_style", four(borders.STYLE), "The borders' lines.", BORDER_STYLES)
    doc = "`border_width`, `border_style` and `border_color` at once."
    paint.shorthand("border", borders.BORDER, doc, (*BORDER_WIDTHS, *BORDER_STYLES, *colors))
    for name, corner in zip(RADII, CORNERS, strict=True):
        doc = f"Rounds the {corner.replace('_', ' ')} corner. Two radii make an ellipse."
        paint(name, borders.CORNER, doc, 0.0, animates=True, plain=(0, limits.LENGTH))
    doc = (
        "Rounds corners, from the top left. Radii after a slash are the vertical ones of ellipses."
    )
    paint.shorthand("border_radius", borders.CORNERS, doc, RADII)
    doc = "Shadows, each `[inset] x y blur spread color`, the first on top."
    paint("box_shadow", effects.BOX_SHADOWS, doc, (), animates=True)
    paint("outline_width", PIXELS, "The thickness of a ring that takes no space.", 0.0)
    paint("outline_color", color, "The ring's colour; by default, `color`.", WHITE, animates=True)
    paint("outline_offset", lengths.SIGNED_PIXELS, "The gap between border and ring.", 0.0)
    doc = "`outline_width` and `outline_color` at once."
    paint.shorthand("outline", borders.OUTLINE, doc, ("outline_width", "outline_color"))
    doc = "From 0 to 1. The widget and all in it fade as one picture."
    paint("opacity", effects.OPACITY, doc, 1.0, plain=(0, 1), **cell)
    doc = "Orders the widget, with its subtree, among its siblings."
    paint("z_index", integer(-(2**31), 2**31 - 1), doc, 0, affects="order")
    paint(
        "shader",
        effects.SHADER,
        "A fragment shader of your own, for the box or for all that is in it.",
    )
    doc = "`pixelated` scales images without smoothing."
    paint.keyword("image_rendering", doc, "auto", "pixelated", inherited=True)
    pointer = _Group("Paint", "input", inherited=True)
    pointer("cursor", CURSOR, "The pointer's shape over the widget.", "auto")
    doc = "`none` lets the pointer through; `all` stops it even where nothing is painted."
    pointer.keyword("pointer_events", doc, "auto", "none", "all")


def _declare_paths() -> None:
    ink = _Group("Paths", "path", inherited=True)
    doc = "What a `path` draws, as SVG path data. Those with the same commands can be animated."
    ink("d", PATH, doc, NO_PATH, inherited=False, animates=True)
    doc = "The colour inside a path; by default `color`, or none if it has a `stroke`."
    ink("fill", INK, doc, animates=True)
    ink.keyword("fill_rule", "What is inside a path that crosses itself.", "nonzero", "evenodd")
    ink("stroke", INK, "The colour of a path's line.", TRANSPARENT, animates=True)
    ink("stroke_width", PIXELS, "The thickness of that line.", 1.0)
    ink.keyword("stroke_linecap", "The ends of lines and dashes.", "butt", "round", "square")
    ink.keyword("stroke_linejoin", "The corners of lines.", "miter", "round", "bevel")
    doc = "A miter that is longer than so many widths is bevelled."
    ink("stroke_miterlimit", number(1, 100), doc, 4.0)
    doc = "The lengths of a dash, a gap, and so on."
    ink("stroke_dasharray", DASHES, doc, (), animates=True)
    ink("stroke_dashoffset", lengths.SIGNED_PIXELS, "How far into the dashes a line starts.", 0.0)


def _deferred(module: str, function: str) -> Callable[..., Any]:
    """A function of a module of this package, which only the screens that use it have to load."""
    return lambda *given: getattr(import_module(f"grove_ui.style.{module}"), function)(*given)


def _declare_effects() -> None:
    effect, listed = _Group("Effects", "effects"), {"type": ["string", "array"]}
    filters = Kind("filters | none", _deferred("filters", "to_filter"), listed)
    blended = {"animates": True, "blend": _deferred("filters", "blend_filters")}
    doc = "Alters the widget and all in it, as in `blur(4px) grayscale(1) drop-shadow(0 2px 4px)`."
    effect("filter", filters, doc, (), **blended)
    effect(
        "backdrop_filter", filters, "The same for what is behind it, the game too.", (), **blended
    )
    effect.keyword("mix_blend_mode", "How it mixes with what is behind it.", *BLEND_MODES)
    doc = "Gradients or images: it shows only where they are opaque."
    effect("mask_image", backgrounds.BACKGROUND_IMAGE, doc, animates=True)
    shapes = Kind("shape | none", _deferred("clip_paths", "to_clip_path"), {"type": "string"})
    doc = "Its shape, for the pointer and the focus ring too: `circle()`, `ellipse()`, `inset()`, "
    doc += "`rect()`, `xywh()`, `polygon()` or `path()`."
    effect(
        "clip_path", shapes, doc, animates=True, blend=_deferred("clip_paths", "blend_clip_paths")
    )
    effect = _Group("Motion", "effects")
    transforms = Kind("transforms | none", _deferred("transforms", "to_transform"), listed)
    blended = {"animates": True, "blend": _deferred("transforms", "blend_transforms")}
    doc = (
        "Transforms it after layout, as in `skewX(-12deg)` or `perspective(600px) rotateY(30deg)`."
    )
    effect("transform", transforms, doc, (), **blended)
    origin = Kind("position", _deferred("clip_paths", "to_origin"), lengths.ANY_WORDS)
    doc = "The point that `transform`, `scale` and `rotate` keep still."
    effect("transform_origin", origin, doc, (0.0, 0.0, 0.5, 0.5), animates=True)
    for name in ("filter", "backdrop_filter", "clip_path", "transform", "transform_origin"):
        LONGHANDS[name].spell = _deferred("effect_text", "effect_text")


def _declare_motion() -> None:
    motion = _Group("Motion", "table")
    parts = ("translate", "translate_percent")
    for name in parts:
        motion(name, two(lengths.SIGNED_PIXELS), "", (0.0, 0.0), animates=True)
    del PROPERTIES["translate_percent"]  # written only as the percentages in `translate`
    doc = "Moves the widget after layout. Percentages are of its own size."
    motion.shorthand("translate", effects.TRANSLATE, doc, parts)
    motion("scale", effects.SCALE, "Scales about `transform_origin`.", (1.0, 1.0), animates=True)
    doc = "Turns clockwise about `transform_origin`, in degrees."
    motion("rotate", effects.ANGLE, doc, 0.0, animates=True, plain=(-1e9, 1e9))
    timed = _Group("Motion", "motion")
    doc = "Which changes are gradual, as in `opacity 0.2s ease, scale spring`."
    timed("transition", timing.transitions(_transitioned), doc, ())
    timed("animation", timing.ANIMATIONS, "Keyframes to play, as in `pulse 1s infinite`.", ())
    timed("enter", timing.PASSING_ANIMATIONS, "Keyframes to play when the widget appears.", ())
    timed("exit", timing.PASSING_ANIMATIONS, "Keyframes to play before it is removed.", ())


def _declare_text() -> None:
    text = _Group("Text", "text", inherited=True)
    size = Length(percent=False, high=limits.FONT_SIZE)
    size.schema = Length(high=limits.FONT_SIZE).schema  # a percentage is replaced as `em` is
    doc = "The colour of text and icons. A gradient spans each one's box."
    text("color", gradients.INK, doc, WHITE, affects="table", animates=True)
    text("font_family", fonts.FAMILIES, "Families or font files, in order of preference.", ())
    text("font_size", size, "The size of the font's em.", 16.0)
    text("font_weight", fonts.WEIGHT, "400 is normal and 700 bold.", 400, animates=True)
    text.keyword("font_style", "Upright or slanted.", "normal", "italic")
    doc = "`tabular-nums` gives all digits one width."
    text.keyword("font_variant_numeric", doc, "normal", "tabular-nums")
    doc = "A multiple of the font size, or a length in `px`."
    text("line_height", fonts.LINE_HEIGHT, doc, animates=True)
    text("letter_spacing", fonts.LETTER_SPACING, "Space added to letters.", 0.0, animates=True)
    aligns = ("start", "end", "left", "right", "center", "justify")
    text.keyword("text_align", "Where each line goes.", *aligns)
    text.keyword("text_wrap", "Whether long lines break.", "wrap", "nowrap", "balance")
    doc = "Whether a word that is too long for a line may break."
    text.keyword("overflow_wrap", doc, "normal", "break-word", "anywhere")
    text.keyword("font_smooth", "`never` draws pixel fonts with hard edges.", "auto", "never")
    text.keyword("text_overflow", "How text that does not fit ends.", "clip", "ellipsis")
    text("line_clamp", fonts.LINE_COUNT, "The most lines to show.")
    doc = "Text that does not fit shrinks, down to this size."
    text("min_font_size", or_none(size), doc)
    decorations = ("none", "underline", "line-through", "overline")
    text.keyword("text_decoration", "A line under, through or over the text.", *decorations)
    cases = ("none", "uppercase", "lowercase", "capitalize")
    text.keyword("text_transform", "Shows letters in another case, as the locale does.", *cases)
    text("text_shadow", effects.TEXT_SHADOWS, "Shadows, each `x y blur color`.", (), animates=True)
    text("text_outline", effects.TEXT_OUTLINE, "A stroke around the letters.", animates=True)


def _transitioned(name: Any) -> frozenset[str]:
    if name == "all":
        return ANIMATED
    if not isinstance(name, str):
        raise refusal("a property's name", name)
    if name == "transform":
        return frozenset(["transform", "translate", "translate_percent", "scale", "rotate"])
    if snake_case(name) not in PROPERTIES:
        raise ValueError(unknown_key(name, PROPERTIES))
    longhands = ANIMATED.intersection(PROPERTIES[snake_case(name)].longhands)
    if not longhands:
        raise ValueError(f"'{name}' cannot change gradually: it is not a number or a colour")
    return longhands


_declare_box()
_declare_flex()
_declare_grid()
_declare_paint()
_declare_paths()
_declare_effects()
_declare_motion()
_declare_text()

DEFAULTS = {name: declared.default for name, declared in LONGHANDS.items()}
INHERITED = frozenset(name for name, declared in LONGHANDS.items() if declared.inherited)
ANIMATED = frozenset(name for name, declared in LONGHANDS.items() if declared.animates)
_NUMBERS = frozenset([int, float])


def expand(name: str, raw: Any, tokens: Tokens, folder: str = "") -> Pairs:
    """The longhands that one declaration sets, none if `raw` is None. Raises ValueError."""
    try:
        declared = PROPERTIES[name]
    except KeyError:
        raise ValueError(unknown_key(name, PROPERTIES)) from None
    written, spelling = type(raw), raw
    if written is int or written is float:
        plain = declared.plain
        if plain and plain[0] <= raw <= plain[1]:
            return ((name, raw + 0.0),)
    elif written is tuple and 2 < len(raw) < 5 and _NUMBERS.issuperset(map(type, raw)):
        spelling = raw, type(raw[-1])  # a colour, in which an alpha of 1.0 is not one of 1
    elif written is not str or name == "d":  # paths are long, and seldom come twice
        return _parse(declared, raw, tokens, folder)
    key = name, spelling, folder
    pairs: Pairs | None = tokens.parsed.get(key)
    if pairs is None:
        pairs = tokens.parsed[key] = _parse(declared, raw, tokens, folder)
    return pairs


def _parse(declared: StyleProperty, raw: Any, tokens: Tokens, folder: str) -> Pairs:
    raw = _ordinary(raw)
    try:
        raw = tokens.substitute(raw)
    except RecursionError:
        raise ValueError("the value contains itself") from None
    if raw is None:
        return ()
    try:
        values = _longhands(declared, folder, raw)
    except ValueError:
        parse = partial(_longhands, declared, folder)
        relative = RelativeDeclaration(raw, parse, declared.name == "font_size")
        if not relative.units or declared.affects == "motion":
            raise
        values, tokens.has_relative = relative.longhands(), True
    return tuple(zip(declared.longhands, values, strict=True))


def _longhands(declared: StyleProperty, folder: str, raw: Any) -> tuple[Any, ...]:
    value = declared.kind.parse(raw, folder)
    return (value,) if len(declared.longhands) == 1 else tuple(value)


def _ordinary(raw: Any, levels: int = 3) -> Any:
    """A program's arrays, vectors, tuples, enums and other numbers as a file would have them."""
    if type(raw) in (int, float, str, dict, File):
        return raw
    raw = raw if type(raw) is tuple else ordinary(raw)
    if isinstance(raw, Number) and not isinstance(raw, int | float | complex):
        return float(raw)  # type: ignore[arg-type]
    if isinstance(raw, str | bytes | File) or not hasattr(raw, "__len__") or hasattr(raw, "keys"):
        return raw
    if getattr(raw, "shape", None) == ():
        return raw.tolist()
    if len(raw) > limits.GRID_TRACKS:
        raise ValueError(f"a list of {len(raw):,} is too long for a style property")
    return [_ordinary(part, levels - 1) for part in raw] if levels else raw
