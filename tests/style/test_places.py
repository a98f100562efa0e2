"""`:nth-child()` and its like."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import load

import grove_ui


def screen(selector, *children, kind="panel", **state):
    root = {"type": kind, "id": "top", "height": 100, "children": list(children)}
    return grove_ui.load({"styles": {selector: {"z_index": 1}}, "root": root}, state=state)


def matched(ui):
    return [child.text for child in ui["top"].children if child.z_index == 1]


ROWS = {"type": "text", "for": "item in items", "text": "${item}", "height": 20}


@pytest.mark.parametrize("kind", ["panel", "scroll"])
@pytest.mark.parametrize(
    ("selector", "found"),
    [
        *[(":first-child", "a"), (":last-child", "e"), (":only-child", "")],
        *[(":nth-child(odd)", "ace"), (":nth-child(3n + 2)", "be"), (":nth-child(-n+2)", "ab")],
        *[(":nth-last-child(2)", "d"), (":not(:first-child, :nth-child(even))", "ce")],
    ],
)
def test_places(selector, found, kind):
    assert matched(screen(f"text{selector}", ROWS, kind=kind, items=list("abcde"))) == list(found)


@given(st.lists(st.tuples(st.booleans(), st.lists(st.sampled_from("abcdef"), unique=True))))
def test_places_follow_if_and_for(steps):
    head = {"type": "text", "text": "head", "if": "on"}
    ui = screen("text:nth-child(even), text:last-child", head, ROWS, on=False, items=[])
    for on, items in steps[:5]:
        ui.state.on, ui.state.items = on, items
        ui.update(0)
        shown = ["head"] * on + items
        assert matched(ui) == [text for text in shown if text in shown[1::2] + shown[-1:]]


def test_places_follow_python_and_a_new_theme(tmp_path):
    ui = screen(".unused", ROWS, items=["a"])
    (tmp_path / "ends.yaml").write_text("styles: {'text:last-child': {z_index: 1}}")
    ui.theme = str(tmp_path / "ends.yaml")
    assert matched(ui) == ["a"]
    added = ui["top"].add(grove_ui.UIText(text="b"))
    assert matched(ui) == ["b"]
    added.remove()
    assert matched(ui) == ["a"]


def test_a_list_counts_items_and_not_rows():
    items = list(map(str, range(1, 1001)))
    ui = screen("text:nth-child(3n), text:last-child", ROWS, kind="list", items=items)
    for index in (0, 7, 8, 500, 999):
        ui["top"].scroll_to(index, "start")
        ui.update(1)
        shown = [child.text for child in ui["top"].children]
        assert matched(ui) == [text for text in shown if int(text) % 3 == 0 or text == "1000"]
    ui.state.items.append("1001")
    ui.update(1)
    assert "1000" not in matched(ui)


@pytest.mark.parametrize("argument", ["", "2n+", "x", "1.5", "+", "2 of .big"])
def test_a_wrong_formula_is_refused(tmp_path, argument):
    with pytest.raises(grove_ui.LayoutError, match="such as 3n"):
        load(tmp_path, f"styles: {{':nth-child({argument})': {{}}}}\nroot: {{type: panel}}")
