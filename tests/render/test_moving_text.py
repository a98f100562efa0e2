"""`[wave]`, `[shake]` and `[speed]`."""

import cProfile
import gc
import pstats

import numpy as np
import pytest

import grove_ui
from grove_ui.testing import Pilot

LINE = "A [TAG][color=gold]golden[/color] [u]key[/u] [icon=heart][/TAG] lies here"


def show(text, outer=None, **style):
    label = {"type": "text", "id": "t", "markup": True, "text": text, "font_size": 24, **style}
    root = {"type": "panel", "padding": 20, "children": [label], **(outer or {})}
    ui = grove_ui.load({"root": root}, size=(400, 100))
    return ui, Pilot(ui)


def pixels(pilot):
    return np.asarray(pilot.screenshot())


@pytest.mark.parametrize("style", [{}, {"text_shadow": "2 2 2 red", "text_outline": "1 blue"}])
@pytest.mark.parametrize("tag", ["wave", "shake"])
def test_only_the_tagged_words_move_and_with_reduced_motion_none(tag, style):
    plain = pixels(show(LINE.replace("[TAG]", "").replace("[/TAG]", ""), **style)[1])
    ui, pilot = show(LINE.replace("TAG", tag), **style)
    first = pixels(pilot)
    pilot.advance(0.2)
    columns = (pixels(pilot) != first).any(axis=(0, 2)).nonzero()[0]
    assert 30 < columns[0] < 60 and 170 < columns[-1] < 215
    ui.reduced_motion = True
    pilot.advance(0.1)
    assert (pixels(pilot) == plain).all() and ui.sleep_time > 1
    ui.reduced_motion = False
    pilot.advance(0.1)
    assert (pixels(pilot) != plain).any()


@pytest.mark.parametrize("outer", [{}, {"filter": "sepia(1)"}, {"opacity": 0.5, "scale": 1.2}])
def test_damage_and_kept_layers_follow_them(screen, outer):
    def frames():
        text = "[wave=4]Up[/wave] and [shake=3]down[/shake]"
        ui, pilot = show(text, outer, text_outline="2 red")
        target = grove_ui.MemoryTarget(background="#111318")
        for _ in range(4):
            ui.update(0.15)
            ui.draw(target)
            yield target.pixels.copy()
        yield pixels(pilot)  # all of it, afresh
        target.close()

    *_, before, kept, fresh = frames()
    assert (kept[..., :3] == fresh[..., :3]).all() and (kept != before).any()


def test_a_frame_costs_the_same_calls_for_any_number_of_glyphs():
    def calls(words):
        ui, pilot = show(f"[wave]{'word ' * words}[/wave]", text_shadow="1 1 red")
        pilot.advance(3)  # past what a process prepares in its first idle frames
        gc.collect()  # or one might fall in the frame, and its callbacks would be counted
        with cProfile.Profile() as profile:
            ui.update(0.1)
        return pstats.Stats(profile).total_calls

    assert calls(2) == calls(500) < 250


@pytest.mark.parametrize("change", [{"visible": False}, {"text": "Still"}, {"markup": False}, None])
def test_the_ui_sleeps_once_nothing_moves(change):
    ui, pilot = show("[wave]Hello[/wave]")
    assert ui.sleep_time == 0
    ui["t"].set(**change) if change else ui["t"].remove()
    pilot.advance(0.1)
    assert ui.sleep_time > 1


def test_speed_and_pauses_time_the_typewriter():
    text = "ab[speed=0.1][wave]cd[/wave][/speed][pause=1][speed=10]0123456789[/speed]e"
    ui, pilot = show(text, typewriter=10)
    pilot.advance(0.2 + 2 + 1 + 0.1 + 0.1 - 0.04)
    assert ui["t"].is_typing
    pilot.advance(0.06)
    assert not ui["t"].is_typing


@pytest.mark.parametrize("text", ["[speed=0]a[/speed]", "[wave=tall]a[/wave]", "[shake]a"])
def test_a_tag_that_cannot_be_used_is_shown_as_typed(text):
    ui = grove_ui.load({"root": {"type": "text", "markup": True, "text": text}})
    assert ui.root.plain_text == text and len(ui.errors) == ("=" in text)
