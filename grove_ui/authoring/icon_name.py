"""The kind of a prop that names an icon or an image. A screen that names none loads no icons."""

from typing import Any

from grove_ui.style.backgrounds import image_name
from grove_ui.style.kinds import TEXT, Kind


def _name(raw: Any, folder: str) -> str:
    if not (name := TEXT.parse(raw or None, folder)):
        return ""
    if image_name(name):
        return str(name)
    from grove_ui.text.icons import icon_name

    return icon_name(name)


ICON = Kind("icon", _name, TEXT.schema, takes_text=True)
