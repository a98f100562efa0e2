"""Values for shadows, outlines, shaders and transforms."""

from collections.abc import Mapping
from typing import Any

from grove_ui import limits
from grove_ui.style.arithmetic import linear_parts
from grove_ui.style.borders import to_line
from grove_ui.style.kinds import (
    BOOLEAN,
    FILE,
    Kind,
    Schema,
    refusal,
    shown,
    to_color,
    to_number,
    within,
)
from grove_ui.style.lengths import (
    ANY_WORDS,
    NUMBER_OR_TEXT,
    SIGNED_SPACE,
    to_degrees,
    to_fraction,
    to_pixels,
    two,
)
from grove_ui.style.types import BLACK, File, Shader, Shadow, TextOutline
from grove_ui.style.words import check_keys, is_numeric, layers, words

WIDEST_TEXT_EFFECT = 128  # pixels of blur or outline, which enlarge each glyph's bitmap
MOST_TEXTURES = 8  # of a custom shader

ANY_LAYERS: Schema = {"type": ["number", "string", "array", "object"]}


def _text_outline(raw: Any, folder: str) -> TextOutline | None:
    width, _, color = to_line(raw, "2px black")
    within(width, 0, WIDEST_TEXT_EFFECT)
    return TextOutline(width, BLACK if color is None else to_color(color)) if width else None


def _shadow(raw: Any, of_box: bool) -> Shadow:
    names = ("x", "y", "blur", "spread") if of_box else ("x", "y", "blur")
    if isinstance(raw, Mapping):
        check_keys(raw, *names, "color", *(["inset"] if of_box else []))
        lengths = [raw.get(name, 0) for name in names]
        colors, inset = [raw["color"]] if "color" in raw else [], bool(raw.get("inset"))
    else:
        parts = words(raw)
        inset = of_box and "inset" in parts
        lengths = [word for word in parts if is_numeric(word)]
        colors = [word for word in parts if not is_numeric(word) and word != "inset"]
    if not 2 <= len(lengths) <= len(names) or len(colors) > 1:
        raise refusal(f"{', '.join(names)} and a colour, such as 0 2 8 black", raw)
    x, y, blur, spread = [*lengths, 0, 0][:4]
    x, y, spread = map(to_pixels, (x, y, spread))
    blur = to_pixels(blur, 0, limits.LENGTH if of_box else WIDEST_TEXT_EFFECT)
    return Shadow(x, y, blur, spread, to_color(colors[0]) if colors else BLACK, inset)


def _shadows(of_box: bool) -> Kind:
    def parse(raw: Any, folder: str) -> tuple[Shadow, ...]:
        is_one = isinstance(raw, list | tuple) and raw and isinstance(raw[0], int | float)
        parts = [raw] if is_one else layers(raw)
        return tuple(_shadow(part, of_box) for part in parts)

    return Kind("shadows", parse, ANY_LAYERS)


def _uniform_name(name: Any) -> str:
    if not (isinstance(name, str) and name.isidentifier() and name.isascii()):
        raise ValueError(f"{shown(name)} cannot name a uniform")
    return name


def _uniform(name: str, raw: Any) -> tuple[str, tuple[float, ...]]:
    if isinstance(raw, str) and not is_numeric(raw):
        return name, to_color(raw)
    parts = words(raw)
    if not 1 <= len(parts) <= 4:
        raise refusal(f"one to four numbers or a colour for '{name}'", raw)
    return name, tuple(float(part) if isinstance(part, bool) else to_number(part) for part in parts)


def _shader(raw: Any, folder: str) -> Shader | None:
    if raw == "none":
        return None
    described = raw if isinstance(raw, Mapping) else {"src": raw}
    check_keys(described, "src", "uniforms", "textures", "subtree")
    source, uniforms = FILE.parse(described.get("src"), folder), described.get("uniforms") or {}
    if source is None or not isinstance(uniforms, Mapping):
        raise refusal("a path, or {src: glow.frag, uniforms: {strength: 1}}", raw)
    numbers = tuple(_uniform(_uniform_name(name), value) for name, value in uniforms.items())
    textures = _textures(described.get("textures") or {}, folder)
    return Shader(source, numbers, textures, BOOLEAN.parse(described.get("subtree"), folder))


def _textures(raw: Any, folder: str) -> tuple[tuple[str, File], ...]:
    if not isinstance(raw, Mapping) or not all(raw.values()):
        raise refusal("names and images, such as {noise: art/noise.png}", raw)
    if len(raw) > MOST_TEXTURES:
        raise ValueError(f"a shader takes at most {MOST_TEXTURES} textures")
    return tuple((_uniform_name(name), FILE.parse(path, folder)) for name, path in raw.items())


def _translate(raw: Any, folder: str) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The part in pixels, and the part in fractions of the widget's size."""
    parts = [0] if raw == "none" else words(raw)
    if len(parts) not in (1, 2):
        raise refusal("x and y, such as [0, 4] or [-50%, -50%]", raw)
    x, y = (linear_parts(SIGNED_SPACE.parse(part, folder)) for part in [*parts, 0][:2])
    if x is None or y is None:
        raise ValueError("here a percentage may be in calc(), but not in min(), max() or clamp()")
    return (x[0], y[0]), (x[1], y[1])


def _factor(raw: Any, folder: str) -> float:
    return 1.0 if raw == "none" else within(to_fraction(raw), -10_000, 10_000)


TEXT_OUTLINE = Kind("width color", _text_outline, ANY_LAYERS)
BOX_SHADOWS = _shadows(of_box=True)
TEXT_SHADOWS = _shadows(of_box=False)
SHADER = Kind("file | {src, uniforms, textures, subtree}", _shader, {"type": ["string", "object"]})
OPACITY = Kind("number", lambda raw, folder: min(1.0, max(0.0, to_fraction(raw))), NUMBER_OR_TEXT)
TRANSLATE = Kind("x y", _translate, ANY_WORDS)
SCALE = two(Kind("number", _factor, NUMBER_OR_TEXT))
ANGLE = Kind("angle", lambda raw, folder: 0.0 if raw == "none" else to_degrees(raw), NUMBER_OR_TEXT)
