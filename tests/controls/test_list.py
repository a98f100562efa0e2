from collections import deque
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support import load, texts, write

import grove_ui
from grove_ui.authoring import has_state
from grove_ui.authoring.rows.line_sizes import LineSizes
from grove_ui.core.widget import element_of
from grove_ui.input.events import PointerButton
from grove_ui.testing import Pilot

LABEL = 'type: text, for: x in xs, text: "${x}", height: 20'


def screen(row=LABEL, own="", top=""):
    rows = f"{{type: list, id: rows, {own}{', ' if own else ''}children: [{{{row}}}]}}"
    return f"{top}\nroot: {{type: panel, children: [{rows}]}}"


def make(tmp_path, xs, row=LABEL, own="", top="", **state):
    ui = load(tmp_path, screen(row, own, top), size=(300, 200), state={"xs": xs, **state})
    assert not ui.errors
    return ui, ui["rows"], Pilot(ui)


def numbers(rows):
    return [int(text) for text in texts(rows)]


def assert_tiled(rows):
    boxes = [row.rect for row in rows.children]
    assert all(a.y + a.height == b.y for a, b in pairwise(boxes))
    assert boxes[0].y <= 0 < boxes[0].y + boxes[0].height
    assert boxes[-1].y < 200 <= boxes[-1].y + boxes[-1].height


@pytest.mark.parametrize("make_items", [range, np.arange, lambda n: deque(range(n))])
def test_builds_only_the_rows_in_view_of_any_sequence(tmp_path, make_items):
    ui, rows, _ = make(tmp_path, make_items(1_000_000))
    assert numbers(rows) == list(range(10))
    rows.scroll_y = 19_000_003
    assert numbers(rows) == list(range(950_000, 950_011))
    assert [row.rect.y for row in rows.children] == list(range(-3, 200, 20))
    assert rows.max_scroll_y == 19_999_800
    assert len(list(ui.root.walk())) < 20


def test_enumerate_and_range_stay_virtual(tmp_path):
    row = 'type: text, for: "i, x in enumerate(range(n))", text: "${i + x}", height: 20'
    _, rows, _ = make(tmp_path, None, row, n=10**9)
    rows.scroll_to(-1)
    assert numbers(rows)[-1] == 2 * (10**9 - 1)


def test_scrolling_reuses_rows_and_keeps_the_drawing_order(tmp_path):
    ui, rows, _ = make(tmp_path, list(range(1000)))
    rows.scroll_y = 5
    widgets, version = set(rows.children), ui.tree.order_version
    for offset in range(0, 3000, 97):
        rows.scroll_y = offset
        ui.update(0)
        assert_tiled(rows)
        assert widgets >= set(rows.children)
        assert numbers(rows)[0] == offset // 20
    assert ui.tree.order_version == version + 1  # for the first step, and none of the others


def test_rows_with_shadows_are_drawn_in_the_order_of_their_items(tmp_path):
    ui, rows, _ = make(tmp_path, list(range(1000)), f"{LABEL}, box_shadow: 0 4 8 black")
    for rows.scroll_y in (5, 102, 60):
        nodes = [element_of(row).scene_index for row in rows.children]
        assert [node for node in ui.scene.order if node in nodes] == nodes


def test_rows_whose_children_stick_out_come_to_rest_in_order(tmp_path):
    badge = "{type: panel, position: absolute, width: 9, height: 30, background: red}"
    row = f"type: panel, for: x in xs, height: 20, background: blue, children: [{badge}]"
    ui, rows, _ = make(tmp_path, list(range(1000)), row)

    def is_in_order():
        nodes = [element_of(row).scene_index for row in rows.children]
        return [node for node in ui.scene.order if node in nodes] == nodes

    for rows.scroll_y in range(5, 900, 45):
        ui.update(0.001)
    ui.update(1)
    assert is_in_order()
    ui.update(1)
    rows.scroll_y += 45
    assert is_in_order()


@pytest.mark.parametrize("side", ["margin_top", "margin_bottom"])
def test_rows_follow_a_bound_margin(tmp_path, side):
    ui, rows, _ = make(tmp_path, [0] * 50, f'{LABEL}, {side}: "${{space}}"', space=0)
    ui.state.space = 6
    first, second, *_ = rows.children
    assert second.rect.y - first.rect.y == 26


@pytest.mark.parametrize("size", ["height: 50", "max_height: 50", "max_height: 50, follow: true"])
def test_any_number_of_lists_are_complete_after_one_update(tmp_path, size):
    each = f"{{type: list, for: n in range(60), width: 40, {size}, children: [{{{LABEL}}}]}}"
    text = f"root: {{type: panel, flex_direction: row, children: [{each}]}}"
    ui = load(tmp_path, text, state={"xs": range(9)})
    assert not ui.tree.passes.is_dirty
    assert {(len(each.children), each.max_scroll_y) for each in ui.root.children} == {(3, 130)}


def test_a_list_measures_its_rows_after_the_scrollers_in_them(tmp_path):
    inner = "{type: scroll, max_height: 50, children: [{type: panel, height: 30}]}"
    _, rows, _ = make(tmp_path, range(90), f"type: panel, for: x in xs, children: [{inner}]")
    assert rows.max_scroll_y == 90 * 30 - 200


def test_changes_in_place_show_next_frame(tmp_path):
    xs = [3, 1, 2]
    ui, rows, _ = make(tmp_path, xs)
    three = rows.children[0]
    xs.sort()
    ui.update(0)
    assert (numbers(rows), rows.children[2]) == ([1, 2, 3], three)
    xs.clear()
    ui.update(0)
    assert rows.children == []
    xs += range(100)
    ui.update(0)
    assert numbers(rows) == list(range(10))


def test_rows_that_index_a_shrinking_list_report_nothing(tmp_path, caplog):
    xs = list(range(100))
    row = 'type: text, for: i in range(len(xs)), text: "${xs[i]}", height: 20'
    ui, rows, _ = make(tmp_path, xs, row, "scroll_y: 1000")
    del xs[3:]
    ui.update(0)
    assert (numbers(rows), rows.scroll_y, ui.errors, caplog.text) == ([0, 1, 2], 0, [], "")


def test_an_if_beside_the_for_filters(tmp_path):
    ui, rows, _ = make(tmp_path, list(range(5000)), LABEL + ", if: x % step == 0", step=1000)
    assert numbers(rows) == [0, 1000, 2000, 3000, 4000]
    ui.state.step = 2500
    assert numbers(rows) == [0, 2500]


VARIED = 'type: text, for: x in xs, text: "${x}", height: "${10 + x * 7 % 5 * 12}"'


def test_rows_of_many_heights_move_by_just_what_is_scrolled(tmp_path):
    _, rows, pilot = make(tmp_path, range(100_000), VARIED)
    rows.scroll_to(50_000, "start")
    assert (numbers(rows)[0], rows.children[0].rect.y) == (50_000, 0)
    for step in [-60] * 12 + [60] * 20:
        before = {row.text: row.rect.y for row in rows.children}
        pilot.scroll("rows", step)
        assert_tiled(rows)
        assert {before[r.text] - r.rect.y for r in rows.children if r.text in before} == {step}
    rows.scroll_y = 1e12
    last = rows.children[-1]
    assert (last.text, last.rect.y + last.rect.height) == ("99999", 200)


@given(st.dictionaries(st.integers(0, 39), st.integers(1, 90)), st.integers(0, 2000))
def test_lines_agree_with_a_plain_sum(measured, position):
    lines = LineSizes()
    lines.usual = 20.0
    for line, size in sorted(measured.items()):
        lines.resize(line + 1)
        lines.learn(line, [size])
    lines.resize(40)
    starts = [0, *accumulate(measured.get(line, 20) for line in range(40))]
    assert [lines.start(line) for line in range(41)] == starts
    assert lines.at(position) == max(line for line in range(40) if starts[line] <= position)


def test_a_tick_belongs_to_its_item(tmp_path):
    xs = [{"id": i} for i in range(500)]
    row = 'type: checkbox, for: x in xs, key: x.id, text: "${x.id}", height: 20'
    ui, rows, pilot = make(tmp_path, xs, row)
    pilot.click(rows.children[2])
    rows.children[4].value = True
    ui.input.focus(None)
    for offset in range(0, 2000, 110):
        rows.scroll_y = offset + 200
        assert not any(row.value for row in rows.children)
    ui.state.xs = [{"id": i} for i in reversed(range(8))]
    assert [row.text for row in rows.children if row.value] == ["4", "2"]


COUNTER = """
components:
  counter:
    props: {label: ""}
    state: {taps: 0}
    root: {type: text, text: "${label}:${taps}", height: 20, on_pointer_enter: taps += 1}
"""


def test_a_reused_row_is_reset_in_full(tmp_path):
    row = 'type: counter, for: x in xs, label: "${x}", opacity: "${1}"'
    _, rows, pilot = make(tmp_path, range(500), row, top=COUNTER)
    pilot.hover(rows.children[0])
    pilot.hover((-5, -5))
    rows.children[1].color = "red"
    rows.children[2].classes = "odd"
    rows.children[3].opacity = 0.5
    rows.scroll_y = 2000
    assert texts(rows) == [f"{i}:0" for i in range(100, 110)]
    assert len({(row.color, row.classes, row.opacity) for row in rows.children}) == 1
    rows.scroll_y = 0
    assert (rows.children[0].text, rows.children[2].classes) == ("0:1", ("odd",))


BUTTON = 'type: button, for: x in xs, text: "${x}", height: 40'


def test_focus_walks_through_rows_that_are_not_built_yet(tmp_path):
    ui, rows, pilot = make(tmp_path, range(100), BUTTON, "gap: 12")
    pilot.pad(*["down"] * 21)
    assert ui.focused.text == "20"
    pilot.press(*["tab"] * 10, *["up"] * 15)
    assert ui.focused.text == "15"
    assert ui.focused in rows.children


def test_the_focused_row_outlives_scrolling_but_not_its_item(tmp_path):
    xs = list(range(100))
    ui, rows, pilot = make(tmp_path, xs, BUTTON)
    pilot.click(rows.children[1])
    pilot.scroll("rows", 1200)
    assert ui.focused.text == "1"
    assert numbers(rows) == [30, 31, 32, 33, 34]
    xs.remove(1)
    ui.update(0)
    assert ui.focused in rows.children


def test_a_log_follows_its_end_only_while_the_reader_is_there(tmp_path):
    xs = deque(range(50), maxlen=60)
    ui, rows, pilot = make(tmp_path, xs, VARIED, "follow: true")
    xs.append(50)
    ui.update(0)
    last = rows.children[-1]
    assert (last.text, last.rect.y + last.rect.height) == ("50", 200)
    pilot.scroll("rows", -120)
    seen = [(row.text, row.rect.y) for row in rows.children]
    for more in range(51, 70):
        xs.append(more)
        ui.update(0)
        assert [(row.text, row.rect.y) for row in rows.children] == seen
    pilot.scroll("rows", 9000)
    xs.append(70)
    ui.update(0)
    assert numbers(rows)[-1] == 70


@pytest.mark.parametrize(("direction", "xs"), [("ltr", [0, 100, 200]), ("rtl", [200, 100, 0])])
def test_a_grid(tmp_path, direction, xs):
    own = f"columns: auto, direction: {direction}, bind: chosen"
    ui, rows, pilot = make(tmp_path, range(1000), LABEL + ", min_width: 90", own, chosen=None)
    assert [row.rect[:3] for row in rows.children[3:6]] == [(x, 20, 100) for x in xs]
    pilot.click(rows.children[1])
    pilot.press("down", "right")
    assert ui.state.chosen == (5 if direction == "ltr" else 3)
    rows.scroll_y = 400
    ui.resize(500, 200)
    assert numbers(rows) == list(range(60, 110))


def test_sideways(tmp_path):
    row = 'type: text, for: x in xs, text: "${x}", width: 100'
    _, rows, pilot = make(tmp_path, range(1000), row, "orientation: horizontal")
    pilot.scroll("rows", 250)
    assert (numbers(rows), rows.children[0].rect) == ([2, 3, 4, 5], (-50, 0, 100, 200))


def test_padding_gap_and_max_height(tmp_path):
    ui, rows, _ = make(tmp_path, [1, 2], own="padding: 5, gap: 2, max_height: 100")
    assert (rows.rect.height, rows.children[1].rect) == (52, (5, 27, 290, 20))
    ui.state.xs = range(50)
    assert (rows.rect.height, rows.max_scroll_y) == (100, 1008)


class Hero(NamedTuple):
    id: int
    name: str


def test_selects_by_mouse_keys_and_pad(tmp_path):
    xs = [Hero(i + 100, f"h{i}") for i in range(1000)]
    row = 'type: text, for: x in xs, key: x.id, text: "${x.name}", height: 20'
    ui, rows, pilot = make(tmp_path, xs, row, "bind: id, on_activate: go(event.value)", id=None)
    gone = []
    ui.on("go")(gone.append)
    pilot.click(rows.children[3])
    assert ui.state.id == 103
    pilot.press("down", "page_down")
    assert ui.state.id == 113
    pilot.press("end")
    pilot.pad("up", "a")
    assert [r.text for r in rows.children if has_state(r, "selected")] == ["h998"]
    ui.state.id = 600
    pilot.pad("down")
    pilot.double_click(rows.children[1])
    assert gone == [1098, 601]


def test_without_a_key_the_value_is_the_item(tmp_path):
    xs = [{"n": i} for i in range(5)]
    row = 'type: text, for: "i, x in enumerate(xs)", text: "${x.n}", height: 20'
    ui, rows, pilot = make(tmp_path, xs, row, "bind: chosen", chosen=None)
    pilot.click(rows.children[2])
    assert ui.state.chosen is xs[2]
    xs.insert(0, {"n": 9})
    pilot.press("down")
    assert [r.text for r in rows.children if has_state(r, "selected")] == ["3"]


def test_selects_many(tmp_path):
    _, rows, pilot = make(tmp_path, list("abcdefg"), own="selection: multiple")
    pilot.click(rows.children[1])
    pilot.click(rows.children[3], modifiers="shift")
    pilot.click(rows.children[2], modifiers=grove_ui.keys.PRIMARY)
    assert rows.value == ["b", "d"]
    pilot.pad("down", "down", "a")
    assert rows.value == ["b", "d", "e"]
    pilot.press("shift+down")
    assert rows.value == ["e", "f"]
    pilot.press("mod+a")
    assert rows.value == list("abcdefg")


def test_a_reload_keeps_the_position_and_the_selection(tmp_path):
    ui, rows, _ = make(tmp_path, range(1000), own="value: 52, scroll_y: 1000")
    write(tmp_path / "screen.yaml", screen(LABEL.replace("${x}", "#${x}"), "value: 52, gap: 0"))
    ui.reload()
    rows.scroll_y = 1000
    write(tmp_path / "screen.yaml", screen(LABEL.replace("${x}", "${x}!"), "value: 52"))
    ui.reload()
    assert (texts(rows)[0], rows.scroll_y) == ("50!", 1000)
    assert has_state(rows.children[2], "selected")
    button = BUTTON.replace("40", "20")
    write(tmp_path / "screen.yaml", screen(button, "value: 52"))
    ui.reload()
    assert [(row.type, row.text) for row in rows.children][:1] == [("button", "50")]
    assert not ui.errors


def test_comes_back_as_it_was_after_a_false_if(tmp_path):
    ui, rows, _ = make(tmp_path, range(1000), own="if: shown, scroll_y: 410", shown=True)
    ui.state.shown = False
    ui.update(0)
    ui.state.shown = True
    ui.update(0)
    assert numbers(rows)[0] == 20
    assert_tiled(rows)


def test_mistakes_are_explained(tmp_path):
    ui = load(tmp_path, screen("type: text, text: lone"))
    assert "takes one child with 'for'" in ui.errors[0].message
    row = 'type: text, for: "a, b in xs", text: "${a}"'
    ui = load(tmp_path, screen(row), state={"xs": [(1, 2), 3]})
    assert "unpacked" in ui.errors[0].message
    ui.state.xs = [(1, 2), (3, 4)]
    ui.update(0)
    assert (texts(ui["rows"]), ui.errors) == (["1", "3"], [])


def test_a_mistake_in_the_key_is_reported_at_once(tmp_path):
    ui = load(tmp_path, screen(LABEL + ", key: x.nope", "selection: single"), state={"xs": [{}]})
    assert "nope" in ui.errors[0].message
    assert len(ui["rows"].children) == 1


def test_a_child_without_a_for_can_say_that_it_is_empty(tmp_path):
    ui, rows, _ = make(tmp_path, [], LABEL + "}, {type: text, id: note, if: not xs, text: Empty")
    assert ui["note"].rect.height > 0
    ui.state.xs = [1]
    assert (numbers(rows), ui["note"].is_mounted) == ([1], False)


STEPS = st.lists(
    st.tuples(
        st.sampled_from(
            ["jump", "wheel", "add", "cut", "flip", "click", "key", "resize", "reload", "aim"]
        ),
        st.integers(0, 999),
    ),
    max_size=14,
)
MIXED = """
  type: panel, for: x in xs, id: "r${x}", height: "${10 + x * 7 % 5 * 12}", children: [
    {type: text, text: "${x}"}, {type: checkbox, if: x % 3 == 0, position: absolute}]
"""


@given(steps=STEPS, follow=st.booleans(), columns=st.sampled_from([1, 1, 3]))
def test_whatever_happens_the_view_is_covered_by_the_right_rows(
    tmp_path_factory, steps, follow, columns
):
    xs, fresh = list(range(120)), iter(range(1000, 10**6))
    own = f"follow: {str(follow).lower()}, columns: {columns}, selection: multiple"
    ui, rows, pilot = make(tmp_path_factory.mktemp("list"), xs, " ".join(MIXED.split()), own)
    for step, n in steps:
        at = n % (len(xs) + 1)
        {
            "jump": lambda n, at: setattr(rows, "scroll_y", n * 5),
            "wheel": lambda n, at: pilot.scroll((100, 50), n % 300 - 150),
            "add": lambda n, at: xs.__setitem__(slice(at, at), islice(fresh, n % 40)),
            "cut": lambda n, at: xs.__delitem__(slice(at // 2, at + n % 7 * 20)),
            "flip": lambda n, at: xs.reverse(),
            "click": lambda n, at: pilot.click((n % 2 * 60 + 8, n % 100)),
            "key": lambda n, at: pilot.press(["down", "up", "tab", "end", "space"][n % 5]),
            "resize": lambda n, at: ui.resize(300, 100 + n % 300),
            "reload": lambda n, at: ui.reload(),
            "aim": lambda n, at: at < len(xs) and rows.scroll_to(at, "center"),
        }[step](n, at)
        ui.update(0)
        assert not ui.errors
        assert not ui.tree.passes.is_dirty
        shown = [int(row.children[0].text) for row in rows.children]
        first = xs.index(shown[0]) if xs else 0
        assert shown == xs[first : first + len(shown)]
        assert [ui[f"r{x}"] for x in shown] == rows.children
        tops = [row.rect.y for row in rows.children[::columns]]
        heights = [row.rect.height for row in rows.children]
        lines = [max(heights[i : i + columns]) for i in range(0, len(heights), columns)]
        if xs:
            *edges, bottom = accumulate(lines, initial=tops[0])
            assert tops == edges
            assert tops[0] <= 0
            assert bottom >= rows.rect.height or shown == xs
        assert (
            len([each.widget for each in element_of(rows).mounted_children])
            <= len(shown) + columns * 2 + 4
        )


def test_typing_and_its_undo_stay_with_the_item(tmp_path):
    xs = [{"name": f"n{i}"} for i in range(200)]
    ui, rows, pilot = make(tmp_path, xs, "type: text_input, for: x in xs, bind: x.name")
    pilot.click(rows.children[1])
    pilot.type("!")
    rows.scroll_y = 3000
    pilot.type("?")
    rows.scroll_y = 3000
    for row in rows.children[1:-1]:
        pilot.click(row)
        pilot.press("mod+z")
    assert [x["name"] for x in xs if not x["name"][1:].isdigit()] == ["n1!?"]
    assert not ui.errors


def test_lists_inside_rows_keep_their_own_positions(tmp_path):
    cell = '{type: text, for: y in range(99), text: "${x * 100 + y}", width: 100}'
    row = f"type: list, for: x in xs, orientation: horizontal, height: 50, children: [{cell}]"
    _, rows, pilot = make(tmp_path, range(500), row)
    pilot.scroll(rows.children[1], 0, 300)
    pilot.scroll(rows.children[1], 600)
    assert [numbers(strip)[0] for strip in rows.children] == [1200, 1300, 1400, 1500]
    rows.scroll_y = 0
    assert [numbers(strip)[0] for strip in rows.children] == [0, 103, 200, 300]


def test_a_finger_scrolls_and_a_bar_reaches_the_last_row(tmp_path):
    _, rows, pilot = make(tmp_path, range(1_000_000), own="selection: single")
    pilot.swipe((100, 180), (100, 40))
    pilot.advance(3)
    assert (rows.scroll_y > 300, rows.value) == (True, None)
    pilot.drag(rows.part("bar_y").part("thumb"), (295, 500))
    assert numbers(rows)[-1] == 999_999


def test_wrapped_rows_follow_the_width_and_keep_the_reader_in_place(tmp_path):
    row = 'type: text, for: x in xs, text: "${x} of the many words that wrap in a narrow list"'
    ui, rows, _ = make(tmp_path, range(9000), row, "display: none")
    rows.display = "flex"
    rows.scroll_to(4000, "start")
    for width in (100, 600):
        ui.resize(width, 200)
        assert (texts(rows)[0][:4], rows.children[0].rect.y) == ("4000", 0)
        assert_tiled(rows)


def test_a_dragged_row_can_be_dropped_far_away(tmp_path):
    row = LABEL + ', drag: "${x}", on_drop: "moved(event.value, x)"'
    ui, rows, pilot = make(tmp_path, range(500), row)
    moves = []
    ui.on("moved")(lambda source, target: moves.append((source, target)))
    pilot.drag(rows.children[1], (50, 110), release=False)
    pilot.scroll((50, 110), 1200)
    pilot.send(PointerButton(50, 110, down=False))
    assert moves == [(1, 65)]


def test_a_sequence_that_is_emptied_and_replaced_in_one_frame_keeps_the_position(tmp_path):
    old = [*range(100)]
    ui, rows, _ = make(tmp_path, old)
    rows.scroll_y = 500
    ui.update(0)
    old.clear()
    ui.state.xs = [*range(100)]
    ui.update(0)
    assert rows.scroll_y == 500


COUNTS = st.sampled_from([0, 3, 99])


@given(
    st.sampled_from([list, deque]),
    st.sampled_from(["", "gap: 5, padding: 7", "columns: 3"]),
    st.sampled_from(["20", '"${12 + x % 7 * 9}"']),
    st.lists(st.tuples(*[COUNTS] * 3, st.booleans(), st.booleans()), min_size=1, max_size=4),
)
def test_what_the_reader_sees_stays_still_as_items_come_and_go(kind, own, height, edits):
    xs, fresh = kind(range(1000, 3000)), iter(range(3000, 9000))
    layout = yaml.safe_load(screen(f"type: panel, for: x in xs, height: {height}", own))
    ui = grove_ui.load(layout, size=(300, 200), state={"xs": xs})
    rows = ui["rows"]
    rows.scroll_to(999, "start")

    def seen():
        return [(xs[rows.index_of(row)], row.rect.y) for row in rows.children[:3]]

    before = seen()
    for dropped, above, below, is_copied, is_hidden in edits:
        rows.display = "none" if is_hidden else None
        ui.update(0)
        for _ in range(dropped):
            del xs[0]
        for item in islice(fresh, above):
            xs.insert(0, item)
        xs.extend(islice(fresh, below))
        if is_copied:
            ui.state.xs = xs = kind(xs)
        ui.update(0)
        rows.display = None
        assert seen() == before


def test_a_length_that_was_only_seen_in_passing_does_not_stop_the_rows(tmp_path):
    ui, rows, _ = make(tmp_path, xs := [*range(100)])
    del xs[90:]
    rows.scroll_to(20, "start")
    xs += range(10)
    ui.update(0)
    ui.resize(300, 400)
    assert (numbers(rows), rows.max_scroll_y) == ([*range(20, 40)], 1600)


def test_it_follows_after_being_sent_to_an_item_while_all_were_in_view(tmp_path):
    ui, rows, _ = make(tmp_path, xs := [1], own="follow: true")
    rows.scroll_to(-1, "end")
    ui.update(0)
    xs += range(19)
    ui.update(0)
    assert rows.scroll_y == 200
