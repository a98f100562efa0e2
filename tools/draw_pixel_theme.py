"""Draws the pixel theme's art into themes/pixel/. Run it after changing a shape or a colour."""

from pathlib import Path

from PIL import Image, ImageColor

FOLDER = Path(__file__).resolve().parent.parent / "themes" / "pixel"

# In a shape, `.` is clear, `o` the outline, `h` a highlight, `f` the face, `s` shade and `a` trim.
RAISED = """
    .ooooo.
    ohhhhho
    ohfffho
    offfffo
    osfffso
    ossssso
    .ooooo.
"""
PRESSED = """
    .......
    .ooooo.
    ossssso
    offfffo
    offfffo
    offfffo
    .ooooo.
"""
WELL = """
    .aaaaa.
    asssssa
    afffffa
    afffffa
    afffffa
    afffffa
    .aaaaa.
"""
PANEL = """
    ..ooooo..
    .ohhhhho.
    ohhfffhho
    ohfffffho
    ohfffffho
    ohfffffho
    ossfffsso
    .ossssso.
    ..ooooo..
"""
FRAME = """
    .oooo...oooo.
    oaaaaoooaaaao
    oaooahhhaooao
    oaofffffffoao
    oaafffffffaao
    .ohfffffffho.
    .ohfffffffho.
    .ohfffffffho.
    oaafffffffaao
    oaofffffffoao
    oaooasssaooao
    oaaaaoooaaaao
    .oooo...oooo.
"""
BAR = """
    .ooo.
    ohhho
    offfo
    ossso
    .ooo.
"""
RING = """
    ...aaaa...
    .aassssaa.
    .asffffsa.
    asffffffsa
    affffffffa
    affffffffa
    affffffffa
    .affffffa.
    .aaffffaa.
    ...aaaa...
"""
RING_CHOSEN = """
    ...aaaa...
    .aassssaa.
    .asffffsa.
    asffhhffsa
    affhhaaffa
    affhaaaffa
    afffaafffa
    .affffffa.
    .aaffffaa.
    ...aaaa...
"""
TICKED = """
    .oooooooo.
    ohhhhhhhho
    offffffofo
    offfffoofo
    ofoffooffo
    ofoooofffo
    offooffffo
    offffffffo
    osssssssso
    .oooooooo.
"""

INK = "#0f0b1a"


def inks(highlight: str, face: str, shade: str, trim: str = INK) -> dict[str, str]:
    return {".": "#00000000", "o": INK, "h": highlight, "f": face, "s": shade, "a": trim}


STONE = inks("#7a70b8", "#4b4280", "#322b5a")
GOLD = inks("#ffe596", "#f2b63c", "#b9772a")
RUBY = inks("#e8637a", "#b83450", "#7c2140")


def well(trim: str) -> dict[str, str]:
    return inks("#ffe596", "#16122a", INK, trim)


ART = {
    "button": (RAISED, STONE),
    "button_hover": (RAISED, inks("#948ad2", "#5b5199", "#3d356c")),
    "button_pressed": (PRESSED, inks("", "#3d356c", "#272148")),
    "accent": (RAISED, GOLD),
    "accent_hover": (RAISED, inks("#fff3c4", "#ffcb5c", "#cf8c33")),
    "accent_pressed": (PRESSED, inks("", "#dc9c30", "#a56622")),
    "danger": (RAISED, RUBY),
    "danger_hover": (RAISED, inks("#f57d91", "#c63b59", "#8c2748")),
    "danger_pressed": (PRESSED, inks("", "#9c2b46", "#691b36")),
    "field": (WELL, well("#5a4f8a")),
    "field_hover": (WELL, well("#8d82c4")),
    "field_focus": (WELL, well("#f2b63c")),
    "field_invalid": (WELL, well("#ff8a9b")),
    "panel": (PANEL, inks("#4d4479", "#2a2444", "#1f1a35")),
    "popup": (PANEL, inks("#7a70b8", "#332c54", "#4d4479")),
    "frame": (FRAME, inks("#7a70b8", "#332c54", "#4d4479", "#f2b63c")),
    "tooltip": (PANEL, inks("#ffffff", "#f6efdc", "#c9b995")),
    "track": (BAR, inks("#16122a", "#16122a", "#2a2444") | {"o": "#5a4f8a"}),
    "fill": (BAR, GOLD),
    "fill_success": (BAR, inks("#b5f09a", "#6cc75a", "#3c8a45")),
    "fill_warning": (BAR, inks("#ffc48a", "#f28c3c", "#b3562a")),
    "fill_danger": (BAR, RUBY),
    "bar": (BAR, STONE),
    "knob": (RAISED, inks("#ffffff", "#e4dcf2", "#9a90c4")),
    "ticked": (TICKED, GOLD),
    "radio": (RING, well("#8d82c4")),
    "radio_chosen": (RING_CHOSEN, well("#f2b63c")),
}


def draw(shape: str, colors: dict[str, str]) -> Image.Image:
    rows = shape.split()
    pixels = b"".join(bytes(ImageColor.getcolor(colors[mark], "RGBA")) for mark in "".join(rows))
    return Image.frombytes("RGBA", (len(rows[0]), len(rows)), pixels)


if __name__ == "__main__":
    for name, art in ART.items():
        draw(*art).save(FOLDER / f"{name}.png", optimize=True)
