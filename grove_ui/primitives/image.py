"""The `image` widget."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from grove_ui.bindings import IDENTITY
from grove_ui.core.handler_prop import HandlerProp
from grove_ui.core.prop import Prop
from grove_ui.core.widget import TypedWidget, element_of
from grove_ui.primitives.image_element import ImageElement
from grove_ui.scene import images
from grove_ui.scene.pixels import Region
from grove_ui.style import kinds
from grove_ui.style.backgrounds import to_paint
from grove_ui.style.color_tables import COLORMAP, VALUE_RANGE
from grove_ui.style.kinds import BOOLEAN, COLOR, IMAGE, Kind, optional, refusal, to_number, within
from grove_ui.style.types import WHITE, File

_MOST_FRAMES = 4096  # along one side of a sheet


def _region(raw: Any, folder: str) -> Region:
    if isinstance(raw, str | Mapping) or not hasattr(raw, "__len__") or len(raw) != 4:
        raise refusal("[x, y, width, height]", raw)
    x, y, width, height = (within(to_number(number), 0, None) for number in raw)
    return x, y, width, height


def _frames(raw: Any, folder: str) -> tuple[int, int]:
    counts = raw if isinstance(raw, list | tuple) else (raw, 1)
    if len(counts) != 2:
        raise refusal("a number of columns, or [columns, rows]", raw)
    return _COUNT.parse(counts[0], folder), _COUNT.parse(counts[1], folder)


def _source(raw: Any, folder: str) -> Any:
    is_grid = isinstance(raw, list) and raw and isinstance(raw[0], list | tuple)  # for a colormap
    return raw if is_grid else IMAGE.parse(raw, folder)


def _tint(raw: Any, folder: str) -> Any:
    return raw if isinstance(raw, str) and raw.startswith("$") else to_paint(raw)


def _numbers(item: Kind, count: int) -> kinds.Schema:
    return {"type": "array", "items": item.schema, "minItems": count, "maxItems": count}


_SOURCE = Kind(IMAGE.name, _source, IMAGE.schema, takes_text=True)
_COUNT = kinds.integer(1, _MOST_FRAMES)
_TINT = Kind("color", _tint, COLOR.schema)
_REGION = Kind("[x, y, width, height]", _region, _numbers(kinds.number(0), 4))
_FRAMES = Kind(
    "columns | [columns, rows]", _frames, {"anyOf": [_COUNT.schema, _numbers(_COUNT, 2)]}
)


class _SourceProp(Prop):
    """A file reads back as its path."""

    def __get__(self, widget: Any, owner: type | None = None) -> Any:
        source = super().__get__(widget, owner)
        if widget is None or not isinstance(source, File):
            return source
        element = element_of(widget)
        own_folder = element.template.folder if element.is_built else os.curdir
        folder = "" if source.folder == own_folder else source.folder
        return os.path.join(folder, source.name)  # noqa: PTH118


class UIImage(TypedWidget, element=ImageElement, passive=True):
    """A picture, a part of one, or a sheet of frames. It keeps its size and proportions."""

    type = "image"
    aria_role = "image"

    src = _SourceProp(
        _SOURCE, None, "A file, `sheet.json#name`, a Pillow image, an array or a texture.", IDENTITY
    )
    object_fit = Prop(kinds.choice(*images.FITS), "contain", "How the picture fills the box.")
    tint = Prop(_TINT, WHITE, "A colour, `$token` or `currentcolor` that multiplies the picture.")
    region = Prop(optional(_REGION), None, "The part of the picture to use, in its own pixels.")
    frames = Prop(optional(_FRAMES), None, "Cuts the picture, or the region, into equal frames.")
    frame = Prop(kinds.INTEGER, 0, "The frame to show or start from, counted along the rows.")
    frame_count = Prop(optional(kinds.integer(1)), None, "How many are used, if not all.")
    fps = Prop(
        kinds.number(0, 1000), 0, "Frames a second. 0 holds `frames`, or keeps a file's own."
    )
    playing = Prop(BOOLEAN, True, "False pauses on the frame that it has reached.")
    loop = Prop(BOOLEAN, True, "False stops on the last frame, and then sends `finish`.")
    flip = Prop(kinds.choice(*images.FLIPS), "none", "Mirrors the picture, but not its box.")
    progress = Prop(
        optional(kinds.NUMBER), None, "Shows this share, 0 to 1, of a sweep from the top."
    )
    clockwise = Prop(BOOLEAN, True, "The direction of that sweep. A cooldown's shade wants false.")
    colormap = Prop(COLORMAP, None, "Shows a 2D array of numbers in these colours.")
    value_range = Prop(VALUE_RANGE, None, "The numbers at the colour map's ends. Null fits them.")
    on_finish = HandlerProp("It has stopped on its last frame.")

    @property
    def shown_range(self) -> tuple[float, float] | None:
        """The numbers at the two ends of its `colormap`, while it shows one."""
        element = element_of(self)
        assert isinstance(element, ImageElement)
        if element.is_mounted:
            element.tree.settle()
        return element.shown_range
