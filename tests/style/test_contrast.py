"""The stock themes meet WCAG: AA for all of them, and AAA for high-contrast."""

import pytest

from grove_ui.style.theme import STOCK_THEMES, stock_theme

SURFACES = ["background", "surface", "surface_raised", "surface_sunken"]
INKS = ["text", "text_muted", "link", "accent_text", "danger_text", "success_text", "warning_text"]
# Each is a colour of text, then the layers behind it from the front to the back.
TEXT = [
    *((ink, surface) for ink in INKS for surface in SURFACES),
    *(
        (ink, wash, surface)
        for ink in ("text", "text_muted")
        for wash in ("hover", "pressed", "selected", "stripe")
        for surface in SURFACES
    ),
    *(("text", f"control{state}") for state in ("", "_hover", "_pressed")),
    *(
        (f"on_{fill}", f"{fill}{state}")
        for fill in ("accent", "danger")
        for state in ("", "_hover", "_pressed")
    ),
    *((f"on_{fill}", fill) for fill in ("success", "warning", "tooltip")),
    ("text", "field"),
    ("placeholder", "field"),
    ("text", "selection", "field"),
]
MARKS = [(mark, surface) for mark in ("focus", "border_strong", "accent") for surface in SURFACES]


def luminance(color):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def flattened(tokens, names):
    color = tokens.color(names[0])
    if len(names) == 1:
        return color
    behind = flattened(tokens, names[1:])
    return [
        front * color[3] + back * (1 - color[3]) for front, back in zip(color, behind, strict=True)
    ]


def failures(theme, stacks, least):
    tokens, found = stock_theme(theme).tokens, {}
    for stack in stacks:
        darker, lighter = sorted(luminance(flattened(tokens, part)) for part in (stack, stack[1:]))
        if (ratio := (lighter + 0.05) / (darker + 0.05)) < least:
            found[stack] = round(ratio, 2)
    return found


@pytest.mark.parametrize("theme", STOCK_THEMES)
def test_text_is_readable_on_all_that_it_is_drawn_on(theme):
    assert failures(theme, TEXT, 7 if theme == "high-contrast" else 4.5) == {}


@pytest.mark.parametrize("theme", STOCK_THEMES)
def test_focus_rings_and_marks_stand_out(theme):
    assert failures(theme, MARKS, 3) == {}
