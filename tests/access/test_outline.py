"""What each control is to a screen reader, and what its actions do."""

import pytest
from support import load

import grove_ui
from grove_ui import stock
from grove_ui.access.outline import focus_among, outline
from grove_ui.access.requests import perform
from grove_ui.authoring import part_name


class Reader:
    def __init__(self, ui):
        self.ui = ui

    @property
    def items(self):
        self.ui.update(1)
        return [item for top in outline(self.ui) for item in in_order(top)]

    @property
    def read(self):
        return [(item.role, item.name) for item in self.items]

    @property
    def focus(self):
        return focus_among(self.ui, self.items).name

    def __getitem__(self, name):
        return next(item for item in self.items if item.name == name and item.role != "label")

    def do(self, action, name, data=None):
        perform(self.ui.input, self[name], action, data)


def in_order(item):
    return [item, *(each for child in item.children for each in in_order(child))]


@pytest.fixture
def reader(tmp_path):
    def read(*children, state="{}"):
        listed = "".join(f"\n    - {child}" for child in children)
        return Reader(load(tmp_path, f"state: {state}\nroot:\n  type: panel\n  children:{listed}"))

    return read


def test_plain_widgets_are_read_for_what_they_say_and_decoration_is_not(reader):
    assert reader(
        "{type: text, class: title, text: Shop}",
        "{type: panel, children: [{type: text, markup: true, text: '[b]Gold[/b] 5'}]}",
        "{type: icon, name: heart}",
        "{type: icon, name: heart, aria_label: Lives}",
        "{type: panel, on_click: buy, children: [{type: text, text: Buy}, {type: text, text: it}]}",
        "{type: button, icon: settings, tooltip: Options}",
        "{type: text, text: Unseen, visible: false}",
        "{type: text, text: Gone, display: none}",
    ).read == [
        ("heading", "Shop"),
        ("label", "Gold 5"),
        ("image", "Lives"),
        ("button", "Buy it"),
        ("button", "Options"),
    ]


def test_what_is_disabled_or_behind_a_dialog_cannot_be_pressed(reader):
    r = reader(
        "{type: button, text: Off, disabled: true, on_click: n += 1}",
        "{type: button, text: On, on_click: n += 1}",
        "{type: dialog, id: ask, title: Quit?, text: Really?}",
        state="{n: 0}",
    )
    r.do("click", "Off")
    assert r["Off"].facts["disabled"]
    behind = r["On"]
    r.ui["ask"].show()
    assert r.read == [
        ("dialog", "Quit?"),
        ("heading", "Quit?"),
        ("button", "Close"),
        ("label", "Really?"),
    ]
    perform(r.ui.input, behind, "click")
    assert r.ui.state.n == 0
    r.do("click", "Close")
    r.do("click", "On")
    assert r.ui.state.n == 1


def test_radio_buttons_and_tabs_are_chosen_and_carry_the_focus(reader):
    r = reader(
        "{type: radio_group, text: Mode, options: [Easy, Hard], bind: mode}",
        "{type: tabs, children: [{type: panel, title: A}, {type: panel, title: B}]}",
        state="{mode: Easy}",
    )
    r.do("click", "Hard")
    assert (r.ui.state.mode, r["Hard"].facts["toggled"], r.focus) == ("Hard", True, "Hard")
    r.do("click", "B")
    assert r.read[-4:] == [("tab_list", ""), ("tab", "A"), ("tab", "B"), ("tab_panel", "B")]
    assert (r["B"].facts["selected"], r.focus) == (True, "B")


def test_numbers_are_stepped_and_set_within_their_range(reader):
    r = reader(
        "{type: slider, text: Volume, bind: a}",
        "{type: number_input, aria_label: Count, bind: b, min: 0, max: 9}",
        "{type: progress, text: Loading, value: 0.5}",
        state="{a: 0.5, b: 2}",
    )
    r.do("increment", "Volume")
    r.do("decrement", "Count")
    assert (r.ui.state.a, r.ui.state.b) == (0.55, 1)
    for name in ("Volume", "Count", "Loading"):
        r.do("set_value", name, 50.0)
        r.do("set_value", name, float("nan"))
    assert (r.ui.state.a, r.ui.state.b, r["Loading"].facts["numeric_value"]) == (1, 9, 0.5)


def test_fields_obey_their_rules_and_a_password_is_never_told(reader):
    r = reader(
        "{type: text_input, placeholder: Tag, max_length: 3, bind: tag}",
        "{type: text_area, aria_label: Terms, read_only: true, value: Fixed}",
        "{type: text_input, aria_label: PIN, password: true, value: hunter2}",
        state="{tag: ''}",
    )
    r.do("set_value", "Tag", "abcdef")
    r.do("set_value", "Terms", "Other")
    r.do("focus", "PIN")
    assert (r.ui.state.tag, r["Terms"].facts["value"]) == ("abc", "Fixed")
    assert "hunter2" not in repr([item.facts for item in r.items])


def test_a_list_tells_its_length_and_scrolls_to_further_rows(reader):
    r = reader(
        "{type: list, aria_label: Saves, height: 100, bind: slot, children:"
        " [{type: text, for: 'n in range(1000)', text: 'Save ${n}'}]}",
        state="{slot: null}",
    )
    assert (r["Saves"].role, r["Saves"].facts["size_of_set"]) == ("list_box", 1000)
    r.do("scroll_down", "Saves")
    r.do("click", "Save 5")
    assert (r.ui.state.slot, r.focus, r["Save 5"].facts["position_in_set"]) == (5, "Save 5", 5)


def test_trees_expand_and_tables_sort(reader):
    r = reader(
        "{type: tree, nodes: [{text: Bows, children: [Long bow]}]}",
        "{type: table, columns: [{title: Name, field: n}], rows: [{n: Yew}, {n: Ash}]}",
    )
    r.do("expand", "Bows")
    assert (r["Bows"].facts["expanded"], r["Long bow"].facts["level"]) == (True, 1)
    r.do("collapse", "Bows")
    r.do("click", "Name")
    named = [each for each in r.read if each[1]]
    assert named == [
        ("tree_item", "Bows"),
        ("column_header", "Name"),
        ("cell", "Ash"),
        ("cell", "Yew"),
    ]


def test_the_cells_of_a_wide_table_say_which_column_they_are_in(reader):
    numbers = list(range(100))
    r = reader(f"{{type: table, scroll_x: 3000, columns: {[{}] * 100}, rows: [{numbers}]}}")
    cells = [item for item in r.items if item.role == "cell"]
    assert 40 < cells[0].facts["column_index"] < 50
    assert [cell.facts["column_index"] for cell in cells] == [int(cell.name) for cell in cells]


def test_menus_open_and_toasts_are_announced(reader):
    r = reader(
        "{type: button, text: File, children:"
        " [{type: menu, bind: chosen, options: [New, '-', {label: Wrap, checked: true}]}]}",
        state="{chosen: null}",
    )
    r.do("click", "File")
    assert r.read == [("menu", ""), ("menu_item", "New"), ("menu_item_check_box", "Wrap")]
    r.do("click", "New")
    r.ui.toast("Saved")
    assert r.ui.state.chosen == "New"
    assert r["Saved"].facts["live"] == "status"


def test_all_that_takes_focus_in_the_gallery_has_a_role_and_becomes_a_node():
    nodes = pytest.importorskip("grove_ui.access.nodes")
    import accesskit

    with grove_ui.load(stock.folder("layouts") / "gallery/main.yaml") as ui:
        for page in range(len(ui.state.pages)):
            ui.state.page = page
            items = Reader(ui).items
            assert len({item.widget for item in items}) == len(items) > 10
            stops = {element.widget for element in ui.input.focus_keeper.reachable()}
            # A dock's focus rests on a ring inside the tab, and is read as that tab.
            stops = {each.parent if part_name(each) == "ring" else each for each in stops}
            assert stops <= {item.widget for item in items}
            for item in items:
                node = nodes.node_of(nodes.NodeContents(item.role, item.facts, item.actions, []))
                assert node.role == getattr(accesskit.Role, item.role.upper())
