"""Values for fonts and the spacing of text."""

from typing import Any

from grove_ui import limits
from grove_ui.style.arithmetic import evaluate, is_formula
from grove_ui.style.kinds import (
    Kind,
    integer,
    or_none,
    refusal,
    within,
)
from grove_ui.style.lengths import (
    NUMBER_OR_TEXT,
    to_fraction,
    to_pixels,
)
from grove_ui.style.types import File, LineHeight
from grove_ui.style.words import is_numeric, layers

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".otb", ".woff", ".woff2", ".fnt")
WEIGHTS = {"thin": 100, "light": 300, "normal": 400, "medium": 500, "semibold": 600, "bold": 700}
_WEIGHT = integer(1, 1000)
_LINES = integer(1, limits.TEXT_LENGTH)


def _families(raw: Any, folder: str) -> tuple[str | File, ...]:
    families: list[str | File] = []
    for family in layers(raw):
        if isinstance(family, File):
            families.append(family)
        elif isinstance(family, str):
            name = family.strip("'\"")
            families.append(File(name, folder) if name.lower().endswith(FONT_SUFFIXES) else name)
        else:
            raise refusal("a family's name or a font file", family)
    return tuple(families)


def _weight(raw: Any, folder: str) -> Any:
    if isinstance(raw, str) and not is_numeric(raw):
        if raw not in WEIGHTS:
            raise refusal(f"a weight from 1 to 1000, or one of {', '.join(WEIGHTS)}", raw)
        return WEIGHTS[raw]
    return _WEIGHT.parse(raw, folder)


def _line_height(raw: Any, folder: str) -> LineHeight | None:
    if raw == "normal":
        return None
    if isinstance(raw, str) and "px" in raw:
        return LineHeight(to_pixels(raw, 0, 10 * limits.FONT_SIZE), relative=False)
    multiple = within(to_fraction(evaluate(raw, {}) if is_formula(raw) else raw), 0, None)
    if multiple >= 10:
        raise ValueError(f"a bare line_height multiplies the font size; write {multiple:g}px")
    return LineHeight(multiple)


def _letter_spacing(raw: Any, folder: str) -> float:
    return 0.0 if raw == "normal" else to_pixels(raw, -limits.FONT_SIZE, limits.FONT_SIZE)


FAMILIES = Kind("families", _families, {"type": ["string", "array"]}, takes_text=True)
WEIGHT = Kind("1 to 1000 | normal | bold", _weight, NUMBER_OR_TEXT)
LINE_HEIGHT = Kind("multiplier | length | normal", _line_height, NUMBER_OR_TEXT)
LETTER_SPACING = Kind("length", _letter_spacing, NUMBER_OR_TEXT)
LINE_COUNT = or_none(_LINES)
