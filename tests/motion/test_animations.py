import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import load

from grove_ui.authoring import computed_style, has_state
from grove_ui.testing import Pilot

TURN = "animations: {turn: {from: {rotate: 10}, to: {rotate: 110}}}"


@pytest.mark.parametrize(
    ("timing", "seconds", "angle"),
    [
        ("", 0.25, 35),
        ("", 1, 0),
        ("forwards", 9, 110),
        ("2", 1.25, 35),
        ("1.5 forwards", 9, 60),
        ("reverse", 0.25, 85),
        ("infinite alternate", 101.25, 85),
        ("2 alternate forwards", 9, 10),
        ("infinite alternate-reverse", 1.25, 35),
        ("1s", 0.5, 0),
        ("1s", 1.5, 60),
        ("1s backwards", 0.5, 10),
        ("-0.5s", 0.25, 85),
        ("paused", 5, 10),
    ],
)
def test_timing_is_that_of_css(screen, drawn, timing, seconds, angle):
    ui = screen(f"animation: turn 1s linear {timing}", TURN)
    ui.update(seconds)
    assert drawn(ui["box"], "rotate") == angle


def test_keyframes_take_missing_ends_from_the_widget_and_may_ease_each_step(screen, drawn):
    ui = screen(
        "rotate: 10, animation: go 1s linear",
        "animations: {go: {20%: {rotate: 50, width: 200, easing: step-end}, 60%: {rotate: 90}}}",
    )
    for dt, angle, width in [(0.1, 30, 150), (0.4, 50, 200), (0.3, 50, 200), (0.2, 10, 100)]:
        ui.update(dt)
        assert (drawn(ui["box"], "rotate"), ui["box"].rect.width) == (angle, width)


def test_it_plays_once_says_so_and_plays_again_when_named_again(screen, drawn):
    ui = screen("""animation: "${'turn 1s linear' if not on else 'none'}\"""", TURN)
    ended = []
    ui["box"].on("animation_end", lambda event: ended.append(event.value))
    ui.update(1)
    ui["box"].padding = 3
    ui.update(0.5)
    assert (ended, drawn(ui["box"], "rotate"), ui.busy) == (["turn"], 0, False)
    for ui.state.on in (True, False):
        ui.update(0)
    ui.update(0.5)
    assert drawn(ui["box"], "rotate") == 60


def test_an_unknown_name_from_python_is_reported(screen):
    ui = screen("", TURN)
    ui["box"].animation = "trun 1s"
    ui.update(0)
    assert "did you mean 'turn'" in ui.errors[0].message


def test_a_reload_changes_the_keyframes_and_keeps_the_time(screen, drawn, tmp_path):
    ui = screen("animation: turn 1s linear infinite", TURN)
    ui.update(0.5)
    path = tmp_path / "screen.yaml"
    path.write_text(path.read_text().replace("110", "210"))
    ui.reload()
    ui.update(0)
    assert drawn(ui["box"], "rotate") == 110


def test_hidden_motion_lets_the_ui_sleep(screen, drawn):
    ui = screen("animation: turn 1s linear infinite", TURN)
    ui["top"].visible = False
    ui.update(0)
    assert not ui.busy
    ui["top"].visible = True
    ui.update(0.5)
    assert (ui.busy, drawn(ui["box"], "rotate")) == (True, 60)


def test_with_reduced_motion_keyframes_stand_still_but_end_on_time(screen, drawn):
    ui = screen("animation: 'turn 1s linear forwards, pulse 1s infinite'", TURN)
    ui.reduced_motion = True
    ui.update(0.5)
    assert (drawn(ui["box"], "rotate"), drawn(ui["box"], "opacity"), ui.busy) == (0, 1, False)
    ui.update(0.5)
    assert drawn(ui["box"], "rotate") == 110


def test_the_pointer_finds_a_widget_where_it_is_drawn(screen):
    ui = screen(
        "background: red, animation: away 1s linear forwards",
        "animations: {away: {to: {translate: 400}}}",
    )
    Pilot(ui).hover("box")
    assert has_state(ui["box"], "hover")
    ui.update(0.5)
    assert not has_state(ui["box"], "hover")


def test_many_loops_advance_with_no_work_for_any_widget(tmp_path, drawn, monkeypatch):
    ui = load(
        tmp_path,
        """
        animations: {swing: {to: {translate: [0, 4], opacity: 0}}}
        root:
          type: panel
          id: top
          children:
            - type: panel
              for: i in range(200)
              animation: swing ${400 + i}ms linear infinite alternate
        """,
    )
    monkeypatch.setattr("grove_ui.motion.stage.Actor.sample", None)
    monkeypatch.setattr("grove_ui.core.styling.restyle", None)
    ui.update(0.6)
    for i, cell in enumerate(ui["top"].children):
        along = 2 - 600 / (400 + i)
        assert drawn(cell, "translate") == (0, 4 * along)
        assert drawn(cell, "opacity") == 1 - along


def test_numpy_and_python_agree_on_any_timing(screen, drawn):
    ui = screen(
        "", "animations: {go: [{rotate: 0, top: 0}, {rotate: 9, top: 9}, {rotate: 2, top: 2}]}"
    )
    box = ui["box"]

    @given(
        st.sampled_from(["ease", "linear", "spring", "steps(3)", "cubic-bezier(.3, 2, .6, -1)"]),
        st.sampled_from(["normal", "reverse", "alternate", "alternate-reverse"]),
        st.sampled_from(["0.5", "1", "2.25", "infinite"]),
        st.lists(st.integers(0, 99), max_size=6),
    )
    def check(easing, direction, count, steps):
        box.animation = None
        ui.update(0)
        box.animation = f"go 0.7001s {easing} 0.1003s {direction} {count} forwards"
        for step in [0, *steps]:
            ui.update(step / 100)
            assert drawn(box, "rotate") == (computed_style(box).get("top") or 0)

    box.top = 0
    check()


def test_one_that_is_still_named_carries_on_with_its_new_timing(screen, drawn):
    ui = screen("animation: turn 1s linear", TURN)
    ui.update(0.5)
    ui["box"].animation = "turn 2s linear"
    ui.update(0)
    assert drawn(ui["box"], "rotate") == 35
    ui.update(1)
    assert drawn(ui["box"], "rotate") == 85


def test_a_long_animation_is_not_disturbed_by_many_short_ones_with_other_curves(screen, drawn):
    ui = screen("animation: turn 100s linear", TURN)
    for step in range(100):
        ui["box"].animate(opacity=step % 2, duration=0.2, easing=f"cubic-bezier(0, 0, 1, {step})")
        ui.update(0.1)
        assert drawn(ui["box"], "rotate") == 10 + (step + 1) / 10
