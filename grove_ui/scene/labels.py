"""Text that is drawn by a call in each frame, as quads that are kept between frames."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grove_ui import limits
from grove_ui.bounded import BoundedDict
from grove_ui.document.assets import Assets
from grove_ui.scene.resources import Resources
from grove_ui.style.fonts import FONT_SUFFIXES
from grove_ui.text import Family, Flow, Paragraph, TextStyle, Typesetter
from grove_ui.text.font_loading import load_font
from grove_ui.text.glyphs import flaw, has_ink

_SHARES = {"left": 0.0, "center": 0.5, "right": 1.0}  # of the width that lies left of the origin
_MOST_KEPT = 2048
_LONGEST_KEPT = 400  # characters


def label(resources: Resources, text: str, *look: Any) -> NDArray[np.uint32]:
    """Quads in device pixels, from the text's top and the side that it is aligned to.

    `look` is its size, families, weight, alignment and width.
    """
    cache, key = resources.store.cache, (text, *look)
    kept = cache.get(label) or cache.setdefault(label, BoundedDict(_MOST_KEPT))
    quads: NDArray[np.uint32] | None = kept.get(key)
    if quads is None:
        quads = _set(resources.typesetter, text, *look)
        if len(text) <= _LONGEST_KEPT:
            kept[key] = quads
    return quads


def _set(
    typesetter: Typesetter,
    text: str,
    size: float,
    families: tuple[Family, ...],
    weight: int,
    align: str,
    width: float,
) -> NDArray[np.uint32]:
    if len(text) > limits.TEXT_LENGTH:
        raise ValueError(f"the text is over the limit of {limits.TEXT_LENGTH:,} characters")
    if align not in _SHARES:
        raise ValueError(f"align is 'left', 'center' or 'right', not {align!r}")
    if not width >= 0:
        raise ValueError(f"a text's width cannot be {width!r}")
    font = typesetter.font(TextStyle(families, size, weight))
    paragraph = Paragraph(text, font, Flow(align))
    width = min(width, paragraph.max_width)
    quads = np.frombuffer(paragraph.lines(width).quads(), np.uint32).reshape(-1, 4).copy()
    quads.view(np.float32)[:, 0] -= round(width * _SHARES[align])
    return quads


@lru_cache(maxsize=32)
def find_font(name: str, assets: Assets) -> Family:
    """The family in a font file, or an installed one. Raises ValueError if there is none."""
    if name.lower().endswith(FONT_SUFFIXES):
        family: Family = (load_font(assets.resolve(name), assets),)
    else:
        from grove_ui.text import system

        family = system.family(name)
    if not family:
        raise ValueError(f"'{name}' is neither a font's file nor an installed font family")
    if not any(map(has_ink, family)):
        raise ValueError(f"the font '{name}': {flaw(family[0])}")
    return tuple(filter(has_ink, family))
