import pytest

from grove_ui.authoring import computed_style


def change(ui, **properties):
    ui["box"].set(**properties)
    ui.update(0)
    return ui["box"]


def test_a_change_is_gradual_and_then_costs_nothing(screen, drawn):
    ui = screen("transition: opacity 1s linear")
    assert not ui.busy
    box = change(ui, opacity=0.2)
    assert drawn(box, "opacity") == 1
    ui.update(0.5)
    assert drawn(box, "opacity") == 0.6
    assert (box.opacity, ui.stats.laid_out, ui.busy) == (0.2, 0, True)
    ui.update(0.5)
    assert drawn(box, "opacity") == 0.2
    assert not ui.busy


def test_states_classes_and_bindings_all_start_one(screen, drawn):
    ui = screen(
        "transition: all 1s linear, rotate: '${90 if on else 0}'",
        "styles: {.big: {scale: 3}, ':checked': {translate: [10, 20]}}",
    )
    ui.state.on = True
    ui["box"].set_state("checked", True)
    box = change(ui, classes="big")
    ui.update(0.5)
    assert drawn(box, "rotate") == 45
    assert drawn(box, "scale") == (2, 2)
    assert drawn(box, "translate") == (5, 10)


def test_width_moves_through_layout(screen):
    ui = screen("transition: width 1s linear 0.5s")
    box = change(ui, width=200)
    for dt, width in [(0.4, 100), (0.6, 150), (5, 200)]:
        ui.update(dt)
        assert box.rect.width == width


def test_what_cannot_be_blended_changes_at_once(screen):
    ui = screen("transition: width 1s")
    assert change(ui, width="auto").rect.width == 1280
    assert not ui.busy


def test_children_inherit_a_moving_colour(screen, drawn):
    ui = screen("color: red, transition: color 1s linear")
    change(ui, color="blue")
    assert drawn(ui["label"], "color") == (1, 0, 0, 1)
    ui.update(0.5)
    assert drawn(ui["label"], "color") == (0.5, 0, 0.5, 1)


def test_a_fade_from_transparent_keeps_its_hue(screen, drawn):
    ui = screen("transition: background 1s linear")
    box = change(ui, background="yellow")
    ui.update(0.25)
    assert drawn(box, "background_color") == (1, 1, 0, 0.25)


def test_shadows_blend_with_none(screen):
    ui = screen("transition: box_shadow 1s linear")
    box = change(ui, box_shadow="0 8 16 red")
    ui.update(0.5)
    assert computed_style(box)["box_shadow"] == ((0, 4, 8, 0, (1, 0, 0, 0.5), False),)


def test_turning_back_starts_from_where_it_is_and_is_as_short(screen, drawn):
    ui = screen("transition: rotate 1s linear")
    box = change(ui, rotate=100)
    ui.update(0.4)
    assert drawn(change(ui, rotate=0), "rotate") == 40
    ui.update(0.2)
    assert drawn(box, "rotate") == 20
    ui.update(0.2)
    assert drawn(box, "rotate") == 0
    assert not ui.busy


def test_another_change_to_the_widget_does_not_disturb_it(screen, drawn):
    ui = screen("transition: rotate 1s linear")
    box = change(ui, rotate=100)
    ui.update(0.5)
    change(ui, padding=4, overflow="hidden")
    ui.resize(300, 300, 2)
    ui.update(0.1)
    assert drawn(box, "rotate") == 60


def test_a_new_theme_is_shown_at_once(screen, drawn):
    ui = screen("background: $surface, transition: background 1s")
    ui.theme = "light"
    ui.update(0)
    assert drawn(ui["box"], "background_color") == (1, 1, 1, 1)


@pytest.mark.parametrize(
    ("easing", "seconds", "expected"),
    [
        ("ease", 0.5, 0.8024),
        ("ease-in", 0.5, 0.3154),
        ("ease-in-out", 0.25, 0.1292),
        ("cubic-bezier(0, 0, 0.58, 1)", 0.5, 0.6846),
        ("steps(4)", 0.49, 0.25),
        ("steps(4)", 0.5, 0.5),
        ("steps(4, start)", 0.1, 0.25),
        ("steps(3, jump-none)", 0.5, 0.5),
        ("steps(3, jump-both)", 0.1, 0.25),
        ("linear(0, 1.5 50%, 1)", 0.75, 1.25),
    ],
)
def test_easings_are_those_of_css(screen, drawn, easing, seconds, expected):
    ui = screen(f"transition: 'rotate 1s {easing}'")
    box = change(ui, rotate=1)
    ui.update(seconds)
    assert drawn(box, "rotate") == expected


@pytest.mark.parametrize(("damping", "overshoots"), [(8, True), (20, False), (40, False)])
def test_a_spring_takes_its_own_time_to_settle(screen, damping, overshoots):
    ui = screen(f"transition: 'translate spring(100, {damping})'")
    box, path = change(ui, translate=100), [0]
    while ui.busy:
        ui.update(1 / 60)
        path.append(box.bounds.x)
    assert (max(path) > 101) == overshoots
    assert path[-1] == 100
    assert abs(path[-2] - 100) < 0.1


def test_overshoot_stays_within_what_a_property_allows(screen, drawn):
    ui = screen("transition: 'all 1s linear(0, 2, 1)'")
    box = change(ui, opacity=0, width=0)
    ui.update(0.5)
    assert drawn(box, "opacity") == box.rect.width == 0


def test_reduced_motion_ends_it_and_starts_no_more(screen, drawn):
    ui = screen("transition: all 1s")
    box = change(ui, opacity=0)
    ui.reduced_motion = True
    change(ui, width=7)
    assert (drawn(box, "opacity"), box.rect.width, ui.busy) == (0, 7, False)


@pytest.mark.parametrize(
    ("name", "first", "last", "middle"),
    [
        ("line_height", 1, 2, 1.5),
        ("text_outline", "2px black", "6px black", "4px black"),
        ("text_outline", "none", "6px red", "3px red"),
    ],
)
def test_the_styles_of_text_change_gradually(screen, name, first, last, middle):
    ui = screen(f"transition: {name} 1s linear, {name}: {first}")
    box = change(ui, **{name: last})
    ui.update(0.5)
    seen = computed_style(box)[name]
    assert seen == computed_style(screen(f"{name}: {middle}")["box"])[name]
