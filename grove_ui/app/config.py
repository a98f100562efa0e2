"""The settings of a window, from a mapping or a JSON or YAML file."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from grove_ui import limits
from grove_ui.document.assets import Assets, StrPath
from grove_ui.hosts.scaling import LARGEST, SMALLEST, Scaling

Color = tuple[float, float, float, float]
ConfigSource = StrPath | Mapping[str, Any] | None


class Config(NamedTuple):
    width: int = 1280
    height: int = 720
    title: str = "Grove UI"
    fullscreen: bool = False
    resizable: bool = True
    vsync: bool = True
    max_fps: float | None = None
    clear_color: Color | None = None
    scaling: Scaling = Scaling()


def _section(description: str, **properties: dict[str, Any]) -> dict[str, Any]:
    shape = {"type": "object", "additionalProperties": False}
    return {"description": description, **shape, "properties": properties}


def _option(kind: str | list[str], description: str, **rules: Any) -> dict[str, Any]:
    return {"description": description, "type": kind, **rules}


_SIDE = {"minimum": 1, "maximum": limits.WINDOW_SIDE}
SCHEMA = {
    "$schema": "http://json-schema.org/draft-07/schema#",
    "title": "Grove UI config",
    **_section(
        "The window of an App.",
        **{"$schema": _option("string", "Where an editor finds this schema.")},
        module=_option("string", "GroveEngine's name for the module. It has no effect."),
        window=_section(
            "The window itself.",
            width=_option("integer", "In logical pixels.", **_SIDE),
            height=_option("integer", "In logical pixels.", **_SIDE),
            title=_option("string", "Shown in the title bar."),
            fullscreen=_option("boolean", "Cover the display, at its own resolution."),
            resizable=_option("boolean", "Let the user change its size."),
            vsync=_option("boolean", "Wait for the display before showing a frame."),
        ),
        rendering=_section(
            "How frames are drawn.",
            clear_color=_option(
                ["string", "array"], "Behind everything. Without it, the theme's $background."
            ),
            max_fps=_option(["number", "null"], "The most frames per second.", minimum=1),
            scale=_option(
                "number", "The player's setting for UI size.", minimum=SMALLEST, maximum=LARGEST
            ),
            reference_size=_option(
                ["array", "null"],
                "The width and height that the UI was designed for; it grows with the window.",
                items={"type": "number", **_SIDE},
                minItems=2,
                maxItems=2,
            ),
            pixel_art=_option("boolean", "Scale by whole numbers, without smoothing."),
            main_view_id=_option("integer", "GroveEngine's view. It has no effect.", minimum=0),
        ),
    ),
}


def read_config(given: ConfigSource, assets: Assets) -> Config:
    """Raises LayoutError with the position of every mistake."""
    if not given:
        return Config()
    from grove_ui.document.validate import read_valid
    from grove_ui.errors import LayoutError
    from grove_ui.style.kinds import to_color

    source = read_valid(given, SCHEMA, assets)
    rendering = source.data.get("rendering", {})
    try:
        color = to_color(rendering["clear_color"]) if "clear_color" in rendering else None
    except ValueError as error:
        problem = source.error(rendering, "clear_color", f"clear_color: {error}")
        raise LayoutError([problem]) from None
    reference = rendering.get("reference_size")
    scaling = Scaling(
        rendering.get("scale", 1.0),
        (reference[0], reference[1]) if reference else None,
        rendering.get("pixel_art", False),
    )
    window = source.data.get("window", {})
    config = Config(**window, max_fps=rendering.get("max_fps"), clear_color=color, scaling=scaling)
    return config._replace(width=int(config.width), height=int(config.height))
