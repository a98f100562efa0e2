"""The kind of a prop that names an icon. A screen that names none loads no icons."""

from typing import Any

from grove_ui.style.kinds import TEXT, Kind


def _name(raw: Any, folder: str) -> str:
    if not (name := TEXT.parse(raw or None, folder)):
        return ""
    from grove_ui.text.icons import icon_name

    return icon_name(name)


ICON = Kind("icon", _name, TEXT.schema, takes_text=True)
