import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import focused_id, play
from support import write

import grove_ui
from grove_ui.access.outline import outline
from grove_ui.authoring import has_state, is_within
from grove_ui.input.events import PointerButton
from grove_ui.testing import Pilot

DOCK = """
state: {layout: null, word: "", extra: [], has_log: true}
root:
  type: panel
  children:
    - type: dock
      id: desk
      bind: layout
      on_change: note("change")
      on_close: note("close " + event.value)
      on_show: note("show " + event.value)
      initial:
        row:
          - {tabs: [files, assets], size: 200}
          - column: [view, {tabs: [log], size: 150}]
          - {tabs: [form], size: 200}
      children:
        - {type: panel, id: files, title: Files, min_width: 120, children: [{type: button, id: f}]}
        - {type: panel, id: assets, title: Assets}
        - {type: panel, id: view, title: View, children: [{type: button, id: v}]}
        - type: list
          id: log
          title: Log
          if: has_log
          children: [{type: text, for: i in range(500), text: "${i}"}]
        - {type: panel, id: form, title: Form, children: [{type: text_input, id: field}]}
        - {type: panel, for: name in extra, title: "${name}"}
"""
PANES = ("files", "assets", "view", "log", "form")


@pytest.fixture
def desk(tmp_path):
    return play(tmp_path, DOCK, size=(900, 600))


def tab(ui, title):
    ui.update(0)
    return next(each for each in ui["desk"].parts("tab") if each.aria_label == title)


def bars(ui):
    ui.update(0)
    return [[each.aria_label for each in bar.children] for bar in ui["desk"].parts("tabs")]


def middle(widget, dx=0, dy=0):
    x, y, width, height = widget.rect
    return x + width / 2 + dx, y + height / 2 + dy


def group_of(ui, title):
    return next(each for each in tab(ui, title).ancestors() if each in ui["desk"].parts("group"))


def choose(ui, pilot, label):
    pilot.type(label)
    pilot.press("enter")


def test_sizes_are_kept_and_the_rest_is_shared(desk):
    ui, _, notes = desk
    assert bars(ui) == [["Files", "Assets"], ["View"], ["Log"], ["Form"]]
    assert ui["files"].rect == (0, 32, 200, 568) and not ui["assets"].is_shown
    assert ui["view"].rect == (201, 32, 498, 417)
    ui.resize(1000, 700)
    assert (ui["form"].rect.width, ui["view"].rect[2:]) == (200, (598, 517))
    assert ui.state.layout is None and not notes and not ui.busy


@pytest.mark.parametrize("device", ["mouse", "touch"])
def test_a_dragged_tab_splits_a_group(desk, device):
    ui, pilot, notes = desk
    drag = pilot.drag if device == "mouse" else pilot.swipe
    drag(tab(ui, "Assets"), middle(group_of(ui, "View"), dx=40))
    assert ui["assets"].rect.x == 451 and ui["view"].rect.width in (248, 249)
    assert notes == ["change"] and json.dumps(grove_ui.plain(ui.state.layout))


@pytest.mark.parametrize(
    "to", [(410, 224), (450, 264), (450, 224), (10, 300), (450, 590), (300, 99)]
)
def test_panes_land_where_the_preview_is(desk, to):
    ui, pilot, _ = desk
    pilot.drag(tab(ui, "Assets"), to, release=False)
    promised = ui["desk"].part("preview").rect
    pilot.send(PointerButton(*to, down=False))
    assert group_of(ui, "Assets").rect == promised != (0, 0, 200, 600)


def test_tabs_reorder_and_join_another_bar(desk):
    ui, pilot, _ = desk
    pilot.drag(tab(ui, "Assets"), (5, 16))
    pilot.drag(tab(ui, "Log"), middle(tab(ui, "Files"), dx=-20), release=False)
    assert has_state(tab(ui, "Files"), "drop-before")
    pilot.send(PointerButton(*middle(tab(ui, "Files"), dx=-20), down=False))
    assert bars(ui) == [["Assets", "Log", "Files"], ["View"], ["Form"]] and ui["log"].is_shown


def test_a_move_keeps_scroll_text_and_focus(desk):
    ui, pilot, _ = desk
    pilot.scroll("log", 300)
    pilot.click("field")
    pilot.type("ab")
    pilot.press("left")
    pilot.drag(tab(ui, "Form"), (300, 100))
    pilot.type("-")
    pilot.drag(tab(ui, "Log"), (10, 300))
    pilot.click(tab(ui, "Form"))
    assert (focused_id(ui), ui["field"].value, ui["log"].scroll_y) == ("field", "a-b", 300)


def test_a_floating_group_moves_resizes_rises_and_docks(desk):
    ui, pilot, _ = desk
    ui["desk"].move("form", "float")
    ui["desk"].move("log", "float")
    pilot.drag(tab(ui, "Form"), middle(tab(ui, "Form"), dx=200, dy=-10))
    assert group_of(ui, "Form").rect == (248, 38, 360, 280)
    assert [group["tabs"] for group in ui.state.layout["floating"]] == [["log"], ["form"]]
    pilot.drag((610, 320), (650, 340))
    assert group_of(ui, "Form").rect == (248, 38, 400, 300)
    pilot.click((100, 200))
    assert is_within(ui["desk"].context.widget_at(300, 200), ui["log"])
    ui.resize(500, 340)
    assert group_of(ui, "Form").rect == (100, 38, 400, 300)
    pilot.drag(tab(ui, "Log"), (490, 170))
    assert ui["log"].rect.x == 375 and len(ui.state.layout["floating"]) == 1


def test_escape_calls_a_drag_off(desk):
    ui, pilot, notes = desk
    pilot.click("field")
    pilot.drag((200, 300), (350, 300), release=False)
    assert ui["files"].rect.width == 350
    pilot.press("escape")
    pilot.send(PointerButton(350, 300, down=False))
    assert ui["files"].rect.width == 200 and not notes and focused_id(ui) == "field"


def test_a_drag_outlasts_a_new_initial_that_the_users_arrangement_overrules(desk):
    ui, pilot, _ = desk
    pilot.drag((200, 300), (250, 300))
    pilot.drag((250, 300), (350, 300), release=False)
    ui["desk"].initial = {"row": ["view", "files"]}
    pilot.send(PointerButton(350, 300, down=False))
    assert ui["files"].rect[::2] == (0, 350)


def test_a_divider_stops_at_the_least_size_and_commits_once(desk):
    ui, pilot, notes = desk
    pilot.drag((200, 300), (10, 300))
    assert (ui["files"].rect.width, ui["form"].rect.width, notes) == (120, 200, ["change"])


def test_a_closed_pane_reopens_where_it_was(desk):
    ui, pilot, notes = desk
    before = ui["log"].rect
    pilot.click(tab(ui, "Log").children[-1])
    assert ui["view"].rect.height == 568 and not ui["desk"].is_open("log")
    pilot.right_click(tab(ui, "View"))
    choose(ui, pilot, "sh")
    choose(ui, pilot, "l")
    assert ui["log"].rect == before and notes == ["change", "close log", "change", "show log"]


def test_an_empty_dock_offers_its_panes(desk):
    ui, pilot, _ = desk
    for name in PANES:
        ui["desk"].close(name)
    ui.update(0)
    pilot.click(ui["desk"].parts("reopen")[2])
    assert ui["view"].rect == (0, 32, 900, 568)


def test_only_closable_panes_close(desk):
    ui, pilot, _ = desk
    ui["desk"].closable = ["log"]
    for title in ("View", "Log"):
        pilot.click(tab(ui, title), "middle")
    assert [name for name in PANES if not ui["desk"].is_open(name)] == ["log"]


def test_a_double_click_maximizes_and_restores(desk):
    ui, pilot, _ = desk
    pilot.double_click(tab(ui, "Log"))
    assert ui["log"].rect == (0, 32, 900, 568) and not ui["view"].is_shown
    pilot.double_click(tab(ui, "Log"))
    assert ui["view"].is_shown


def test_tab_goes_from_each_bar_into_its_pane(desk):
    ui, pilot, _ = desk
    ui["desk"].move("form", "left")
    stops = []
    for _ in range(6):
        pilot.press("tab")
        stops.append(focused_id(ui) or ui.focused.parent.aria_label)
    assert stops == ["Form", "field", "Files", "f", "View", "v"]


def test_a_pad_moves_a_pane(desk):
    ui, pilot, _ = desk
    pilot.pad("down", "right", "x", "right", "right", "down", "a")
    assert bars(ui) == [["Files"], ["View"], ["Assets"], ["Log"], ["Form"]]
    assert ui.focused.parent is tab(ui, "Assets")
    pilot.pad("x", "left", "b", "x", "right", "lb", "a")
    assert bars(ui)[-1] == ["Assets", "Form"]


def test_keys_float_move_resize_and_close(desk):
    ui, pilot, _ = desk
    pilot.press("tab", "enter")
    choose(ui, pilot, "res")
    pilot.press("right", "right", "enter")
    assert ui["files"].rect.width == 232
    pilot.press("enter")
    choose(ui, pilot, "fl")
    pilot.press("enter")
    choose(ui, pilot, "mo")
    pilot.press("down", "enter")
    assert ui.state.layout["floating"] == [{"tabs": ["files"], "box": [48, 64, 360, 280]}]
    pilot.press("delete")
    assert not ui["desk"].is_open("files")


def test_f6_and_shoulders_go_round(desk):
    ui, pilot, _ = desk
    pilot.click("v")
    pilot.click("field")
    pilot.press("f6")
    assert ui.focused.parent is tab(ui, "Files")
    pilot.press("ctrl+tab", "ctrl+tab", "f6")
    assert focused_id(ui) == "v" and ui["files"].is_shown
    pilot.pad("lb")
    assert ui["assets"].is_shown


def test_right_to_left_mirrors_it(desk):
    ui, pilot, _ = desk
    ui.root.direction = "rtl"
    pilot.drag((699, 300), (649, 300))
    assert ui["files"].rect == (650, 32, 250, 568)


def test_panes_that_come_and_go(desk):
    ui, _, _ = desk
    ui["desk"].move("log", "top")
    before = ui["log"].rect
    ui.state.update(has_log=False, extra=["Notes"])
    assert (
        bars(ui) == [["Files", "Assets"], ["View"], ["Form", "Notes"]] and not ui["form"].is_shown
    )
    ui["desk"].close("assets")
    ui.state.has_log = True
    assert ui["log"].rect == before


def test_an_arrangement_from_before_panes_were_added_and_removed(tmp_path):
    saved = {"row": [{"tabs": ["old", "files"], "shown": "old", "size": 300}, "view", "gone"]}
    ui, _, _ = play(tmp_path, DOCK, size=(900, 600), state={"layout": saved})
    assert bars(ui) == [["Files", "Assets"], ["View"], ["Log"], ["Form"]]
    assert [group_of(ui, name).rect[2:] for name in ("Files", "Log")] == [(300, 600), (398, 150)]
    assert ui.state.layout == saved


def test_it_is_saved_with_the_settings_and_resets(tmp_path):
    path = write(tmp_path / "screen.yaml", DOCK)
    for is_first in (True, False):
        with grove_ui.App(path, headless=True) as app:
            app.ui.on("note", lambda what: None)
            app.persist("test", "layout", path=tmp_path / "saved.json")
            if is_first:
                app.ui["desk"].move("form", "center", "view")
                continue
            assert bars(app.ui)[1] == ["View", "Form"]
            app.ui["desk"].reset()
            assert bars(app.ui)[-1] == ["Form"] and app.ui.state.layout is None


def test_a_reload_keeps_the_arrangement(desk, tmp_path):
    ui, _, _ = desk
    ui["desk"].move("log", "center", "files")
    write(tmp_path / "screen.yaml", DOCK.replace("title: Log", "title: Output"))
    assert ui.reload() and bars(ui)[0] == ["Files", "Assets", "Output"]


@pytest.mark.parametrize(
    ("initial", "message"),
    [
        ({"rows": ["a"]}, "row"),
        ({"row": ["a", "a"]}, "two places"),
        ({"tabs": ["a"], "size": -3}, "above 0"),
        ({"floating": [{"tabs": ["a"], "box": [1]}]}, "box"),
    ],
)
def test_mistakes_in_the_initial_arrangement_are_reported(initial, message):
    with pytest.raises(grove_ui.LayoutError, match=message):
        grove_ui.load({"root": {"type": "dock", "initial": initial}})


def test_a_screen_reader_gets_each_bar_and_then_its_pane(desk):
    ui, _, _ = desk
    items = outline(ui)
    assert [item.role for item in items[:2]] == ["tab_list", "tab_panel"]
    tabs = [(each.name, each.facts["selected"]) for each in items[0].children]
    assert tabs == [("Files", True), ("Assets", False)] and items[1].name == "Files"


def assert_tiled(ui):
    """Every open pane has one tab, and the docked groups share the dock without overlapping."""
    dock = ui["desk"]
    titles = sorted(title.lower() for bar in bars(ui) for title in bar)
    if not (isinstance(dock.value, dict) and "maximized" in dock.value):
        assert titles == sorted(name for name in PANES if dock.is_open(name))
    boxes = [each.rect for each in dock.parts("group") if not has_state(each, "floating")]
    area = sum((box.width + 1) * (box.height + 1) for box in boxes)
    assert not boxes or area == 901 * 601
    assert not ui.errors and not ui.busy


NAMES = st.sampled_from(PANES)
KEYS = st.sampled_from(
    ["row", "column", "tabs", "size", "share", "shown", "floating", "box", "closed"]
)
JUNK = st.recursive(
    NAMES | st.none() | st.booleans() | st.floats() | st.integers(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=12,
)


def test_any_damaged_value_opens(tmp_path):
    ui, _, _ = play(tmp_path, DOCK, size=(900, 600))

    @settings(max_examples=60)
    @given(JUNK)
    def check(value):
        ui.state.layout = value
        assert_tiled(ui)

    check()
    loop = {"row": ["view"]}
    loop["row"] += [loop, loop]
    ui["desk"].value = loop
    assert_tiled(ui)


def test_any_moves_can_be_saved_and_restored(tmp_path):
    ui, _, _ = play(tmp_path, DOCK, size=(900, 600))
    other = grove_ui.load(tmp_path / "screen.yaml", size=(900, 600))
    Pilot(other)
    sides = st.sampled_from(["left", "right", "top", "bottom", "center", "float", "close"])

    @settings(max_examples=25)
    @given(st.lists(st.tuples(NAMES, sides, NAMES | st.none()), max_size=6))
    def check(moves):
        ui["desk"].reset()
        for name, side, beside in moves:
            if side == "close":
                ui["desk"].close(name)
            else:
                ui["desk"].move(name, side, beside or ("view" if side == "center" else None))
        assert_tiled(ui)
        other.state.layout = json.loads(json.dumps(grove_ui.plain(ui.state.layout)))
        for name in PANES:
            assert other[name].rect == pytest.approx(ui[name].rect, abs=1)

    check()


def test_a_change_in_one_pane_lays_out_no_other(desk):
    ui, _, _ = desk
    ui.update(0)
    ui["v"].text = "Longer"
    ui.update(0)
    assert 0 < ui.stats.laid_out < 8


def test_a_click_that_changes_nothing_saves_nothing(desk):
    ui, pilot, notes = desk
    pilot.click(tab(ui, "View"))
    assert ui.state.layout is None and not notes


def test_a_close_can_be_refused(desk):
    ui, pilot, _ = desk
    ui["desk"].on_close_request = lambda event: event.value == "log" and event.refuse()
    for title in ("View", "Log"):
        pilot.click(tab(ui, title), "middle")
    assert ui.state.layout["closed"] == ["view"]


def test_a_pane_that_is_taken_out_gets_its_own_box_back(desk):
    ui, _, _ = desk
    ui["assets"].height = 50
    ui.root.add(ui["assets"])
    assert ui["assets"].rect == (0, 550, 900, 50)


def test_a_screen_reader_hears_where_keys_have_carried_a_pane(desk):
    ui, pilot, _ = desk
    pilot.press("tab", "ctrl+space", "right", "right", "up")
    assert any(item.role == "status" and "Top: View" in item.name for item in outline(ui))


def test_a_document_that_was_closed_and_taken_away_comes_back_open(desk):
    ui, pilot, _ = desk
    ui["desk"].on_close = lambda event: ui.state.extra.remove(event.value)
    for _ in range(2):
        ui.state.extra.append("Notes")
        pilot.click(tab(ui, "Notes").children[-1])
        assert bars(ui)[-1] == ["Form"] and "closed" not in ui.state.layout


def test_a_new_least_width_moves_the_neighbours(tmp_path):
    ui, pilot, _ = play(tmp_path, DOCK)
    ui["files"].min_width = 260
    pilot.advance(0.1)
    assert ui["view"].rect.x >= ui["files"].rect.x + 260
