from dataclasses import dataclass

import pytest
from support import load, texts, write

import grove_ui
from grove_ui.authoring import has_state
from grove_ui.core.widget import element_of
from grove_ui.testing import Pilot

TABLE = """
root:
  type: panel
  children:
    - {{type: button, id: above, text: Above}}
    - type: table
      id: t
      rows: ${{heroes}}
      columns: [name, {{field: hp, title: HP, width: 100, align: end, format: ","}}]
      {}
"""


@dataclass
class Hero:
    name: str
    hp: int | None


def heroes():
    return [Hero("bo", 3000), Hero("Cy", None), Hero("Al", 20), Hero("di", 100)]


def make(tmp_path, rows, more="", size=(402, 300)):
    ui = load(tmp_path, TABLE.format(more), size=size, state={"heroes": rows, "chosen": None})
    assert not ui.errors
    return ui, ui["t"], Pilot(ui)


def column(table, at=0):
    return [row.children[at].text for row in table.children]


def widths(table):
    return [heading.rect.width for heading in table.headings]


def test_shows_fields_under_their_headings(tmp_path):
    _, table, _ = make(tmp_path, heroes())
    assert [heading.children[0].text for heading in table.headings] == ["Name", "HP"]
    assert column(table, 1) == ["3,000", "", "20", "100"]
    assert widths(table) == [300, 100]
    header = table.part("header").rect
    assert table.children[0].rect.y == header.y + header.height


def test_sorts_by_mouse_and_leaves_the_data_alone(tmp_path):
    rows = heroes()
    _, table, pilot = make(tmp_path, rows, "bind: chosen")
    pilot.click(table.children[0])
    pilot.click(table.headings[0])
    assert column(table) == ["Al", "bo", "Cy", "di"]
    assert [has_state(row, "selected") for row in table.children] == [False, True, False, False]
    pilot.click(table.headings[1])
    assert column(table) == ["Al", "di", "bo", "Cy"]
    pilot.click(table.headings[1])
    assert column(table) == ["bo", "di", "Al", "Cy"]
    assert (rows, table.value) == (heroes(), rows[0])


@pytest.mark.parametrize(
    ("send", "accept", "widen"), [("press", "enter", "shift+right"), ("pad", "a", "rb")]
)
def test_keys_and_pad_select_sort_and_resize(tmp_path, send, accept, widen):
    ui, table, pilot = make(tmp_path, heroes(), "key_field: name")
    send = getattr(pilot, send)
    table.focus()
    send("down")
    assert table.value == "Cy"
    send("up", "up", "right", accept, widen)
    assert (table.sort_by, widths(table)) == ("hp", [300, 116])
    send("down", "up")
    assert (ui.focused, table.value) == (table, "di")
    send("up", "up", "up")
    assert ui.focused is ui["above"]


def test_dragging_a_grip_resizes_and_does_not_sort(tmp_path):
    ui, table, pilot = make(tmp_path, heroes())
    grip = table.headings[0].children[-1]
    x, y, _, _ = grip.rect
    pilot.drag((x + 4, y + 9), (x + 84, y + 9))
    assert (widths(table), table.sort_by, table.max_scroll_x) == ([380, 100], None, 80)
    table.scroll_x = 80
    assert table.children[0].children[1].rect.x == table.headings[1].rect.x + 12
    write(tmp_path / "screen.yaml", TABLE.format("opacity: 0.9"))
    ui.reload()
    assert (widths(table), table.scroll_x) == ([380, 100], 80)


def test_the_order_follows_the_data(tmp_path):
    rows = heroes()
    _, table, pilot = make(tmp_path, rows, "sort_by: hp")
    rows[0].hp = 1
    rows.append(Hero("ed", 50))
    pilot.advance(0.1)
    assert column(table) == ["bo", "Al", "ed", "di", "Cy"]
    rows[0].hp = 70
    pilot.advance(0.1)
    assert column(table) == ["Al", "ed", "bo", "di", "Cy"]
    del rows[1:]
    pilot.advance(0)
    assert column(table) == ["bo"]


def test_a_large_table_is_virtual(tmp_path):
    rows = [{"name": f"n{i}", "hp": i * 7919 % 100_000} for i in range(100_000)]
    ui, table, pilot = make(tmp_path, rows, "sort_by: hp")
    table.focus()
    pilot.press("end")
    assert table.value["hp"] == 99_999
    assert len(list(ui.root.walk())) < 60
    pilot.press("home")
    assert table.scroll_y == 0


def test_a_child_with_for_gives_custom_cells(tmp_path):
    cells = '[{type: text, text: "<${h.name}>"}, {type: progress, value: "${h.hp or 0}"}]'
    row = f"children: [{{type: panel, for: h in heroes, key: h.name, children: {cells}}}]"
    _, table, pilot = make(tmp_path, heroes(), row)
    pilot.click(table.headings[0])
    pilot.click(table.children[0].children[0])
    assert (column(table), table.value) == (["<Al>", "<bo>", "<Cy>", "<di>"], "Al")
    assert table.children[0].children[1].rect.x == table.headings[1].rect.x + 12


def test_columns_without_a_field_go_by_position(tmp_path):
    text = "root: {type: table, columns: [{title: A}, {title: B}], rows: [[1, z], [2, y]]}"
    table = load(tmp_path, text).root
    table.set(sort_by=1, key_field=0, value=2)
    assert [texts(row) for row in table.children] == [["2", "y"], ["1", "z"]]
    assert has_state(table.children[0], "selected")


@pytest.mark.parametrize(
    ("columns", "advice"), [("[{titel: A}]", "did you mean 'title'"), ("[__class__]", "'_'")]
)
def test_bad_columns_are_refused(tmp_path, columns, advice):
    with pytest.raises(grove_ui.LayoutError, match=advice):
        load(tmp_path, f"root: {{type: table, columns: {columns}}}")


@pytest.mark.parametrize("descending", [False, True])
def test_rows_added_to_a_long_table_take_their_places(tmp_path, descending):
    rows = [Hero(str(i), 10 + i % 50) for i in range(5000)]
    _, table, pilot = make(tmp_path, rows, "sort_by: hp")
    table.descending = descending
    pilot.advance(0)
    rows += [Hero("none", None), Hero("weak", 1), Hero("strong", 99)]
    pilot.advance(0)
    first, last = ("strong", "weak") if descending else ("weak", "strong")
    assert column(table)[0] == first
    table.scroll_to(-1)
    assert column(table)[-2:] == [last, "none"]


def test_a_custom_row_comes_and_goes_with_a_reload(tmp_path):
    ui, table, _ = make(tmp_path, heroes())
    custom = "children: [{type: panel, for: h in heroes, children: [{type: text, text: x}]}]"
    for more, expected in [(custom, "x"), ("", "bo")]:
        write(tmp_path / "screen.yaml", TABLE.format(more))
        ui.reload()
        assert (
            column(table)[0],
            len([each.widget for each in element_of(table).mounted_children]),
            ui.errors,
        ) == (expected, 7, [])


def test_a_right_click_selects_the_row_for_its_menu(tmp_path):
    menu = "children: [{type: menu, id: m, options: [Heal]}]"
    ui, table, pilot = make(tmp_path, heroes(), menu)
    pilot.right_click(table.children[2])
    assert (table.value.name, ui["m"].open) == ("Al", True)


def test_a_row_out_of_view_rises_when_its_value_changes(tmp_path):
    rows = [Hero(f"hero {hp}", hp) for hp in range(2000)]
    _, table, pilot = make(tmp_path, rows, "sort_by: hp")
    rows[-2].hp = -1
    pilot.advance(0.5)
    assert column(table)[0] == "hero 1998"


def wide(count, **style):
    columns = [{"field": at, "width": 60 + at % 3 * 20} for at in range(count)]
    rows = [[f"{row}/{at}" for at in range(count)] for row in range(50)]
    root = {"type": "table", "rows": "${rows}", "columns": columns, **style}
    ui = grove_ui.load({"root": root}, state={"rows": rows}, size=(500, 200))
    ui.update(0)
    return ui, ui.root


@pytest.mark.parametrize("direction", ["ltr", "rtl"])
def test_a_wide_table_has_cells_under_just_the_headings_in_view(direction):
    ui, table = wide(150, direction=direction)
    for table.scroll_x in [0, 10, *range(333, 2000, 97), 4000, 10**6, 11_000, 5]:
        ui.update(0)
        headings = [heading.rect for heading in table.headings]
        in_view = {at for at, box in enumerate(headings) if box.x + box.width > 0 and box.x < 500}
        for row in table.children:
            cells = {int(c.text.split("/")[1]): c.rect for c in row.children if c.type == "text"}
            assert in_view <= cells.keys()
            assert len(cells) <= len(in_view) + 8
            for at, box in cells.items():
                assert box.x + box.width / 2 == headings[at].x + headings[at].width / 2


def test_a_table_of_a_few_columns_has_all_its_cells():
    _, table = wide(12)
    assert len(table.children[0].children) == 12
