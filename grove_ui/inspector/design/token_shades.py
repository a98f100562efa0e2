"""Works out the shades of a colour token, such as `accent_hover`, for a new colour."""

from colorsys import hls_to_rgb, rgb_to_hls

from grove_ui.style.kinds import to_color
from grove_ui.style.types import hex_color

SHADES = ("hover", "pressed", "soft", "text")
SHADED = ("accent", "danger", "success", "warning")


def shade_of(color: str, shade: str, stock_color: str, stock_shade: str) -> str:
    """What is to `color` as the stock theme's shade is to its own. All colours are in hex."""
    hue, lightness, saturation = rgb_to_hls(*to_color(color)[:3])
    *channels, alpha = to_color(stock_shade)
    wanted = rgb_to_hls(*channels)[1]
    if shade in ("hover", "pressed"):  # the others must stand out from a surface, not from `color`
        wanted += lightness - rgb_to_hls(*to_color(stock_color)[:3])[1]
    return hex_color((*hls_to_rgb(hue, min(1, max(0, wanted)), saturation), alpha))
