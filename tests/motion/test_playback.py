"""`widget.animate`."""

import pytest

from grove_ui.testing import Pilot


def test_properties_move_to_new_values_and_stay(screen, drawn):
    ui, ended = screen(), []
    box = ui["box"]
    playback = box.animate(
        opacity=0, width=200, duration=1, easing="linear", on_end=lambda: ended.append(True)
    )
    ui.update(0.5)
    assert (drawn(box, "opacity"), box.rect.width, playback.done) == (0.5, 150, False)
    ui.update(0.5)
    assert (drawn(box, "opacity"), box.width, playback.done, ended) == (0, 200, True, [True])
    assert not ui.busy


def test_a_box_that_had_no_background_is_seen_to_gain_one_and_move(screen):
    ui = screen()
    ui["top"].background = "black"
    ui["box"].animate(background="red", translate=400, duration=1, easing="linear")
    ui.update(0.5)
    picture = Pilot(ui).screenshot().convert("RGB")
    assert picture.getpixel((250, 50)) == pytest.approx((128, 0, 0), abs=1)
    assert picture.getpixel((50, 50)) == (0, 0, 0)


def test_a_second_call_takes_over_from_where_the_first_is(screen, drawn):
    ui = screen("transition: all 9s")
    box = ui["box"]
    first = box.animate(rotate=100, duration=1, easing="linear")
    ui.update(0.5)
    box.animate(rotate=250, duration=1, easing="linear")
    ui.update(0.5)
    assert (drawn(box, "rotate"), first.done) == (150, True)
    ui.update(0.5)
    assert (drawn(box, "rotate"), ui.busy) == (250, False)


def test_assigning_the_property_ends_its_animation(screen, drawn):
    ui = screen()
    playback = ui["box"].animate(rotate=100, duration=1)
    ui.update(0.5)
    ui["box"].rotate = 5
    ui.update(0)
    assert (drawn(ui["box"], "rotate"), playback.done) == (5, True)


@pytest.mark.parametrize(
    "keyframes", ["spin", [{"rotate": 0}, {"rotate": 360}], {0.5: {"rotate": 180}}]
)
def test_keyframes_can_be_paused_and_cancelled(screen, drawn, keyframes):
    ui = screen()
    playback = ui["box"].animate(keyframes, duration=1, easing="linear", on_end=pytest.fail)
    ui.update(0.25)
    playback.pause()
    ui.update(9)
    assert (drawn(ui["box"], "rotate"), ui.busy) == (90, False)
    playback.resume()
    ui.update(0.25)
    assert drawn(ui["box"], "rotate") == 180
    playback.cancel()
    ui.update(9)
    assert (drawn(ui["box"], "rotate"), playback.done) == (0, True)


def test_an_action_can_await_it(screen):
    ui, steps = screen("on_click: go"), []

    @ui.on("go")
    async def go():
        steps.append(await ui["box"].animate("shake 0.5s"))

    ui["box"].emit("click")
    for _ in range(4):
        ui.update(0.1)
    assert steps == []
    for _ in range(4):
        ui.update(0.1)
    assert steps == [True]


def test_a_widget_that_is_not_there_just_takes_the_values(screen):
    ui = screen("if: on")
    assert ui["box"].animate(opacity=0.5).done
    assert ui["box"].opacity == 0.5


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({"opactiy": 0}, "did you mean 'opacity'"),
        ({"animation": "shak"}, "did you mean 'shake'"),
        ({"animation": [{"width": -1}]}, "too small"),
        ({"opacity": 0, "duration": float("nan")}, "finite"),
    ],
)
def test_mistakes_change_nothing(screen, arguments, advice):
    ui = screen()
    with pytest.raises(ValueError, match=advice):
        ui["box"].animate(**arguments)
    assert (ui["box"].opacity, ui.busy) == (1, False)
