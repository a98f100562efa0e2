import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support import load, write

import grove_ui
from grove_ui.testing import Pilot

PAGE = """
root:
  type: panel
  children:
    - {{type: panel, height: 100, flex_shrink: 0}}
    - type: scroll
      id: page
      {}
      children:
        - {{type: panel, for: i in range(20), id: "row${{i}}", height: 50, {}}}
"""


def page(tmp_path, own="", row=""):
    ui = load(tmp_path, PAGE.format(own, row), size=(400, 300))
    return ui, ui["page"], Pilot(ui)


def test_takes_the_space_that_is_left_and_never_shrinks_its_content(tmp_path):
    ui, scroll, _ = page(tmp_path)
    assert scroll.rect == (0, 100, 400, 200)
    assert [child.rect.height for child in scroll.children] == [50] * 20
    assert (scroll.max_scroll_x, scroll.max_scroll_y) == (0, 800)
    assert not ui.errors


def test_a_given_size_is_kept(tmp_path):
    assert page(tmp_path, "height: 120")[1].rect.height == 120


@pytest.mark.parametrize(("count", "height"), [(2, 60), (9, 100)])
def test_with_a_max_height_it_fits_its_content(tmp_path, count, height):
    rows = f"[{{type: panel, for: i in range({count}), height: 30}}]"
    scroll = f"{{type: scroll, id: s, max_height: 100, children: {rows}}}"
    ui = load(tmp_path, f"root: {{type: panel, children: [{scroll}]}}")
    assert ui["s"].rect.height == height


def test_padding_and_gap_apply_to_its_children(tmp_path):
    ui, scroll, _ = page(tmp_path, "padding: 10\n      gap: 4")
    assert ui["row1"].rect == (10, 164, 380, 50)
    scroll.scroll_y = 1e9
    assert ui["row19"].rect.y + 50 == 290


def test_the_position_is_set_read_and_kept_within_the_content(tmp_path):
    ui, scroll, _ = page(tmp_path, "scroll_y: 75")
    assert ui["row0"].rect.y == 25
    scroll.scroll_y = 5000
    assert scroll.scroll_y == 800
    scroll.scroll_y = -5
    assert scroll.scroll_y == 0
    with pytest.raises(ValueError, match="finite"):
        scroll.scroll_y = float("nan")


def test_wheel_and_bar(tmp_path):
    _, scroll, pilot = page(tmp_path)
    heard = []
    scroll.on("scroll", lambda event: heard.append(event.value))
    assert pilot.scroll("page", 120)
    assert heard == [(0, 120)]
    thumb = scroll.part("bar_y").part("thumb")
    pilot.drag(thumb, (395, 900))
    assert scroll.scroll_y == 800
    assert thumb.rect.y + thumb.rect.height == pytest.approx(298)
    pilot.click((394, 200))
    assert scroll.scroll_y == pytest.approx(400)
    assert not scroll.part("bar_x").visible


def test_keys_and_pad(tmp_path):
    ui, scroll, pilot = page(tmp_path)
    pilot.press("tab", "down")
    assert (ui.focused, scroll.scroll_y) == (scroll, 48)
    pilot.press("page_down")
    assert scroll.scroll_y == 228
    pilot.press("end")
    pilot.pad("up")
    assert scroll.scroll_y == 752
    pilot.stick(0, -1, "right")
    pilot.advance(3)
    assert scroll.scroll_y == 0


def test_a_flick_coasts_and_a_finger_stops_it_without_clicking(tmp_path):
    ui, scroll, pilot = page(tmp_path, row="on_click: clicked")
    clicks = []
    ui.on("clicked")(lambda: clicks.append(1))
    pilot.swipe((200, 280), (200, 180))
    lifted = scroll.scroll_y
    pilot.advance(0.1)
    assert 80 <= lifted < scroll.scroll_y
    pilot.tap((200, 200))
    stopped = scroll.scroll_y
    pilot.advance(1)
    assert (scroll.scroll_y, clicks, ui.busy) == (stopped, [], False)


def test_it_takes_the_focus_once_all_its_controls_are_disabled(tmp_path):
    ui, scroll, pilot = page(tmp_path, row="focusable: true")
    pilot.press("tab")
    assert ui.focused is ui["row0"]
    for row in scroll.children:
        row.disabled = True
    pilot.press("tab")
    assert ui.focused is scroll


def test_focus_is_scrolled_into_view(tmp_path):
    ui, scroll, pilot = page(tmp_path, row="focusable: true")
    pilot.pad(*["down"] * 10)
    assert ui.focused is ui["row9"]
    assert ui["row9"].rect.y + 50 == 292
    ui["row0"].focus()
    assert scroll.scroll_y == 0


def test_what_is_scrolled_away_takes_no_clicks(tmp_path):
    ui, scroll, pilot = page(tmp_path, row="focusable: true")
    scroll.scroll_y = 100
    pilot.click((200, 25))
    assert ui.focused is None


def test_the_inner_one_scrolls_until_its_end_and_then_the_outer(tmp_path):
    ui = load(
        tmp_path,
        """
        root:
          type: scroll
          id: outer
          children:
            - {type: scroll, id: inner, height: 200, children: [{type: panel, height: 260}]}
            - {type: panel, height: 1000}
        """,
    )
    pilot = Pilot(ui)
    pilot.scroll("inner", 60)
    assert (ui["inner"].scroll_y, ui["outer"].scroll_y) == (60, 0)
    pilot.scroll("inner", 60)
    assert (ui["inner"].scroll_y, ui["outer"].scroll_y) == (60, 60)


@pytest.mark.parametrize(("direction", "start", "after"), [("ltr", 0, -60), ("rtl", 300, 360)])
def test_sideways_from_where_lines_start(tmp_path, direction, start, after):
    ui = load(
        tmp_path,
        f"""
        root:
          type: scroll
          id: strip
          direction: {direction}
          children:
            - type: panel
              flex_direction: row
              children:
                - {{type: panel, for: i in range(9), id: "c${{i}}", min_width: 100, height: 50}}
        """,
        size=(400, 300),
    )
    assert (ui["c0"].rect.x, ui["strip"].max_scroll_x) == (start, 500)
    Pilot(ui).scroll("strip", 60)
    assert (ui["c0"].rect.x, ui["strip"].scroll_x) == (after, 60)


def test_position_outlives_a_reload_and_being_hidden(tmp_path):
    ui, scroll, _ = page(tmp_path)
    scroll.scroll_y = 300
    write(tmp_path / "screen.yaml", PAGE.format("gap: 2", "background: red"))
    ui.reload()
    scroll.display = "none"
    ui.update(0)
    scroll.display = "flex"
    assert (scroll.scroll_y, ui["row1"].rect.y) == (300, -148)


def test_follows_its_end_only_while_the_reader_is_there(tmp_path):
    rows = "[{type: panel, for: i in range(n), height: 100}]"
    text = f"state: {{n: 9}}\nroot: {{type: scroll, id: s, follow: true, children: {rows}}}"
    ui = load(tmp_path, text, size=(400, 300))
    ui.state.n = 10
    assert ui["s"].scroll_y == 700
    Pilot(ui).scroll("s", -60)
    ui.state.n = 11
    assert ui["s"].scroll_y == 640


_BOXES = st.tuples(st.integers(-40, 90), st.integers(0, 150), st.booleans())


@given(st.lists(_BOXES, min_size=1, max_size=5))
def test_it_scrolls_as_far_as_any_box_shows_however_deep_that_is(boxes):
    children, reach = [], 0
    for top, height, clips in reversed(boxes):
        look = {"top": top, "height": height, "overflow": "hidden" if clips else "visible"}
        box = {"type": "panel", "position": "absolute", "width": 10, **look, "children": children}
        reach = top + (height if clips or not children else max(height, reach))
        children = [box]
    scroll = {"type": "scroll", "id": "view", "height": 50, "children": children}
    ui = grove_ui.load({"root": {"type": "panel", "children": [scroll]}})
    assert ui["view"].max_scroll_y == max(0, reach - 50)


SIZES = [{"max_height": 90}, {"max_height": 200}, {"flex": 1}, {"flex_grow": 1}, {"height": 120}]
SCROLLERS = st.tuples(
    st.sampled_from(["scroll", "list"]),
    st.sampled_from(SIZES),
    st.integers(0, 20),
    st.sampled_from([1, 25, 130, 290, 5000]),
    st.booleans(),
)


@given(st.lists(SCROLLERS, min_size=2, max_size=4))
@example([("scroll", SIZES[2], 20, 290, False), ("scroll", SIZES[1], 20, 0, False)])
@example([("list", SIZES[2], 20, 130, True), ("list", SIZES[1], 20, 25, False)])
def test_scrollers_that_take_room_from_each_other_start_where_the_file_says(scrollers):
    children = [
        {"type": kind, **size, "scroll_y": start, "follow": follow}
        | {"children": [{"type": "panel", "for": f"i in range({count})", "height": 20}]}
        for kind, size, count, start, follow in scrollers
    ]
    ui = grove_ui.load({"root": {"type": "panel", "children": children}}, size=(200, 400))
    ui.update(0)
    for widget, written in zip(ui.root.children, children, strict=True):
        assert widget.scroll_y == min(written["scroll_y"], widget.max_scroll_y)


@pytest.mark.parametrize("kind", ["scroll", "list"])
def test_a_position_is_held_to_the_view_as_the_same_update_leaves_it(tmp_path, kind):
    rows = "[{type: panel, for: i in range(20), height: 50}]"
    children = f"[{{type: panel, id: head, height: 0}}, {{type: {kind}, id: s, children: {rows}}}]"
    ui = load(tmp_path, f"root: {{type: panel, children: {children}}}", size=(400, 300))
    ui["head"].height, ui["s"].scroll_y = 200, 850
    assert ui["s"].scroll_y == 850
    ui["head"].height = 0
    assert ui["s"].scroll_y == 700
    ui["head"].height = 200
    assert ui["s"].scroll_y == 700


@pytest.mark.parametrize("kind", ["scroll", "list"])
@pytest.mark.parametrize(("asked", "follows"), [(200, True), (500, False), (1e9, True)])
def test_one_that_follows_goes_where_it_is_sent_as_it_grows(tmp_path, kind, asked, follows):
    rows, xs = "[{type: panel, for: x in xs, height: 50}]", [*range(10)]
    text = f"root: {{type: {kind}, follow: true, scroll_y: 5, children: {rows}}}"
    ui = load(tmp_path, text, size=(400, 300), state={"xs": xs})
    ui.root.scroll_y = asked
    for end in (1200, 2200):
        xs += range(len(xs), len(xs) + 20)
        ui.update(0)
        assert ui.root.scroll_y == (end if follows else asked)


@pytest.mark.parametrize(
    ("own", "child"),
    [
        ({"display": "grid", "grid_template_columns": "1fr 1fr"}, {}),
        ({"flex_direction": "row", "flex_wrap": "wrap"}, {"width": 120}),
        ({"justify_content": "end", "padding": 7}, {}),
        ({}, {"flex_grow": 1}),
        ({}, {"children": [{"type": "panel", "position": "absolute", "height": 50, "width": 9}]}),
    ],
)
def test_with_a_max_height_it_shrinks_with_content_that_would_stretch(own, child):
    rows = {"type": "panel", "for": "i in range(n)", "min_height": 17, **child}
    view = {"type": "scroll", "id": "view", "max_height": 200, **own, "children": [rows]}

    def opened(count):
        root = {"type": "panel", "children": [view]}
        return grove_ui.load({"root": root}, size=(300, 400), state={"n": count})

    def boxes(ui):
        ui.update(0)
        return [each.rect for each in (ui["view"], *ui["view"].children)]

    ui = opened(40)
    for ui.state.n in (40, 4, 6, 1):
        assert boxes(ui) == boxes(opened(ui.state.n))


def test_with_a_max_height_it_does_not_keep_a_height_that_it_was_stretched_to():
    view = {"type": "scroll", "max_height": 200, "flex_direction": "row"}
    view["children"] = [{"type": "panel", "min_height": 20}]
    row = {"type": "panel", "id": "row", "flex_direction": "row"}
    row["children"] = [{"type": "panel", "height": "${height}"}, view]
    ui = grove_ui.load({"root": {"type": "panel", "children": [row]}}, state={"height": 0})
    for ui.state.height in (150, 30, 10, 90):
        ui.update(0)
        assert ui["row"].rect.height == max(20, ui.state.height)


def test_with_a_max_height_it_makes_room_for_what_sticks_out():
    inner = {"type": "panel", "position": "absolute", "top": 0, "width": 9, "height": "${height}"}
    view = {"type": "scroll", "id": "view", "max_height": 200}
    view["children"] = [{"type": "panel", "height": 20, "children": [inner]}]
    ui = grove_ui.load({"root": {"type": "panel", "children": [view]}}, state={"height": 80})
    for ui.state.height in (80, 150, 30, 10, 90):
        ui.update(0)
        assert ui["view"].rect.height == max(20, ui.state.height)


def test_its_range_follows_the_margin_of_its_last_child(tmp_path):
    ui, view, _ = page(tmp_path)
    before = view.max_scroll_y
    ui["row19"].margin_bottom = 100
    assert view.max_scroll_y == before + 100


@pytest.mark.parametrize(("near", "far"), [(10, 300), ("10%", "300%")])
def test_its_range_follows_an_absolute_child(near, far):
    dot = {"type": "panel", "id": "dot", "position": "absolute", "top": near, "height": 20}
    ui = grove_ui.load({"root": {"type": "scroll", "children": [dot]}}, size=(100, 100))
    for top, reach in ((near, 0), (far, 220), (near, 0)):
        ui["dot"].top = top
        ui.update()
        assert ui.root.max_scroll_y == reach
