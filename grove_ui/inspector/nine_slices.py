"""The fields that the Properties pane lists under a `background` that is one image."""

from typing import Any, NamedTuple

from grove_ui.inspector.field_editors import NumberRange, Segment
from grove_ui.style.backgrounds import image_name


class SliceField(NamedTuple):
    key: str
    default: str
    help: str
    editor: str = "text"
    numbers: NumberRange | None = None
    options: tuple[Segment, ...] = ()


_MARGINS = "Makes it a nine-slice: the margins that keep their size, in the image's pixels."
_REPEATS = Segment("stretch"), Segment("tile")
# By the names of their rows, which are not those of any property.
FIELDS = {
    f"↳ {field.key}": field
    for field in (
        SliceField("slice", "0", _MARGINS, numbers=NumberRange(low=0)),
        SliceField("scale", "1", "How much it is magnified.", numbers=NumberRange(0.05, 0.05)),
        SliceField("repeat", "stretch", "How its middle is filled.", "segments", None, _REPEATS),
        SliceField("tint", "white", "Multiplies the image.", "color"),
    )
}


def as_mapping(background: Any) -> dict[str, Any]:
    """Empty unless it is one image."""
    if isinstance(background, dict):
        return background
    image = image_name(background)
    return {"image": image} if image else {}


def changed(background: Any, name: str, value: Any) -> Any:
    """The background with one field set or, by None, reset."""
    new = as_mapping(background) | {FIELDS[name].key: value}
    new = {key: each for key, each in new.items() if each is not None}
    return new["image"] if list(new) == ["image"] else new
