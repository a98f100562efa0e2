"""An error suggests a name only when it is likely to be the one that was meant."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grove_ui import errors
from grove_ui.errors import suggest
from grove_ui.style.properties import DEFAULTS
from grove_ui.text.icons import icon_names

NAMES = [*DEFAULTS, "flex", "slot", "table", "icon", "red", "hp", "x", "menu.edit", "hero.png"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("widht", "width"), ("iwdth", "width"), ("idth", "width"), ("rde", "red"), ("hpp", "hp"),
        ("colour", "color"), ("backgroundColour", "background_color"), ("FONT-SIZE", "font_size"),
        ("fontsize", "font_size"), ("size_font", "font_size"), ("opasity", "opacity"),
        ("lettr_spacng", "letter_spacing"), ("weight", "font_weight"), ("X", "x"),
        ("flex_dir", "flex_direction"), ("hero", "hero.png"), ("Hero.PNG", "hero.png"),
    ],
)  # fmt: skip
def test_a_slip_gets_its_suggestion(typed, meant):
    assert suggest(typed, NAMES) == f"; did you mean '{meant}'?"


@pytest.mark.parametrize(
    "typed",
    ["plot", "label", "float", "zoom", "clear", "bed", "y", "", "menu.quit", "size"],
)
def test_another_word_gets_none(typed):
    assert suggest(typed, NAMES) == ""


@given(st.sampled_from([name for name in NAMES if len(name) > 2]), st.integers(0, 30))
def test_any_one_slip_leads_back_to_the_name(name, place):
    at = place % (len(name) - 1)
    before, (this, following), after = name[:at], name[at : at + 2], name[at + 2 :]
    for middle in (following, following + this, this + this + following, this.upper() + following):
        assert suggest(before + middle + after, ["unrelated", name]) == f"; did you mean '{name}'?"


def test_few_of_many_names_need_a_close_look(monkeypatch):
    looked, compare = [], errors._slips_between
    monkeypatch.setattr(errors, "_slips_between", lambda *two: looked.append(two) or compare(*two))
    assert suggest("shield-chekc", icon_names()) == "; did you mean 'shield-check'?"
    assert len(looked) < len(icon_names()) / 5
