"""The bundled icon set, Lucide, whose icons are the square glyphs of a font."""

import json
from functools import cache, lru_cache

from grove_ui import limits, stock
from grove_ui.errors import suggest
from grove_ui.text.fontfile import bundled
from grove_ui.text.glyphs import PHASES, Glyphs
from grove_ui.text.quads import QUAD
from grove_ui.text.raster import RasterSpec


@cache
def _code_points() -> dict[str, int]:
    return dict(json.loads((stock.folder("themes") / "fonts" / "Lucide.json").read_bytes()))


def icon_names() -> list[str]:
    return sorted(_code_points())


def icon_name(name: str) -> str:
    """The name as the set spells it. Raises ValueError, with a suggestion, if there is none."""
    spelled = name.strip().lower().replace("_", "-")
    if spelled not in _code_points():
        raise ValueError(f"there is no icon '{name[:60]}'{_advice(spelled[:100])}")
    return spelled


@lru_cache(256)  # the rows of a list may ask for the same wrong ones in every frame
def _advice(name: str) -> str:
    return suggest(name, _code_points())


def icon_quad(name: str, size: int, glyphs: Glyphs, smooth: bool = True) -> bytes:
    """An icon that fills a square of `size` device pixels from its top left corner."""
    size = min(max(size, 1), 2 * limits.FONT_SIZE)
    face = glyphs.icon_faces.get((size, smooth))
    if face is None:
        spec = RasterSpec(bundled("Lucide"), size, (), False, False, smooth, hinted=False)
        face = glyphs.icon_faces[size, smooth] = glyphs.face(spec)
    return QUAD.pack(0, size, face[face.shaper.get_nominal_glyph(_code_points()[name]) * PHASES], 0)
