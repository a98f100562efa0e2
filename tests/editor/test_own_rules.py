"""A widget keeps the look that its `#id` rules give it, whatever is done to it in the editor."""

import pytest

SCREEN = """\
styles:
  "#go": {width: 200, padding: 30 40}  # usual
  "#go:hover": {width: 220, padding: 32 40}
root:
  type: panel
  align_items: start
  padding: 40
  children:
    - {type: button, id: go, text: Go}
"""


def run(designer, command, name=None):
    designer.inspector.bench.run(command)
    designer.wait()
    if name:
        designer.press("mod+a")
        designer.type(name + "\n")


@pytest.fixture
def designer(edit):
    designer = edit(SCREEN)
    designer.click("go")
    return designer


def test_a_handle_changes_the_rule_that_has_the_usual_value(designer):
    factor = designer.editor.artboard.factor
    x, y = designer.at("go", across=1, down=0.2)
    designer.drag((x + 1, y), by=(50 * factor, 0))
    assert designer.text == SCREEN.replace("200", "250")


def test_every_rule_that_names_an_id_follows_it(edit):
    more = '  "#go text, #gone": {color: red}\n  "@media (max-width: 9)":\n    "#go": {width: 9}\n'
    designer = edit(text := SCREEN.replace("root:", more + "root:"))
    designer.click("go")
    run(designer, "rename", "rest")
    assert designer.text == text.replace('#go"', '#rest"').replace("#go:", "#rest:").replace(
        "#go ", "#rest "
    ).replace("id: go", "id: rest")


def test_a_copy_looks_the_same_and_one_class_then_serves_both(designer):
    run(designer, "duplicate")
    assert designer.ui["go_2"].width == 200 and '"#go_2:hover"' in designer.text
    designer.click("go", held="shift")
    assert designer.selected == ["go_2", "go"]
    run(designer, "extract_class", "wide")
    assert "#go" not in designer.text and designer.text.count("class: wide") == 2
    assert "# usual" in designer.text and ".wide:hover" in designer.text
    assert designer.ui["go"].width == designer.ui["go_2"].width == 200


def test_rules_stay_with_their_id_if_a_class_would_lose(edit):
    designer = edit(text := SCREEN.replace("root:", "  button:hover: {padding: 1}\nroot:"))
    designer.click("go")
    run(designer, "extract_class", "wide")
    assert designer.text == text and "nothing to extract" in designer.status
    designer.press("escape")
    assert designer.panel.state.question is None


def test_a_deleted_widget_takes_its_rules_along_and_a_cut_one_finds_them_again(designer):
    run(designer, "cut")
    run(designer, "paste")
    assert designer.ui["go"].width == 200
    run(designer, "delete")
    assert designer.text.startswith("root:") and "go" not in designer.text


def test_what_leads_the_focus_to_a_widget_follows_its_id(edit):
    designer = edit(SCREEN + "    - {type: button, focus_up: go}\n")
    designer.click("go")
    run(designer, "rename", "rest")
    assert "focus_up: rest" in designer.text


@pytest.mark.parametrize("keys", [("root", "children", 0), ("components", "cell", "root")])
def test_a_state_shows_though_a_component_has_the_property_on_its_root(edit, keys):
    cell = "components:\n  cell:\n    root: {type: panel, height: 60, background: blue}\n"
    kids = "    - {type: cell, id: a}\n    - {type: cell, id: b}\n"
    designer = edit(f"{cell}root:\n  type: panel\n  children:\n{kids}")
    bench = designer.inspector.bench
    bench.selection.choose_written([bench.written.at(designer.ui.path, keys)])
    designer.wait()
    designer.click(designer.label(":hover", "properties"))
    designer.enter("background", "red", "properties")
    assert [designer.ui[id].background_color for id in "ab"] == ["#ff0000", "#0000ff"]


def test_a_rule_that_others_merge_outlives_its_widget(edit):
    rules = 'styles:\n  "#go": &wide {width: 200}\n  .other: *wide\n'
    designer = edit(rules + SCREEN[SCREEN.index("root:") :])
    designer.click("go")
    run(designer, "delete")
    assert designer.text.startswith(rules) and "go" not in designer.ui


@pytest.mark.parametrize(("rival", "is_taken"), [('"#b::fill"', True), (".bar::fill", False)])
def test_a_class_takes_the_rule_of_a_part_unless_another_would_win(edit, rival, is_taken):
    rules = f'styles:\n  "#a::fill": {{background: red}}\n  {rival}: {{background: blue}}\n'
    kids = "".join(f"    - {{type: progress, id: {id}, class: bar}}\n" for id in "ab")
    designer = edit(f"{rules}root:\n  type: panel\n  children:\n{kids}")
    designer.inspector.select(designer.ui["a"])
    run(designer, "extract_class", "health")
    assert (".health::fill" in designer.text) == is_taken
    assert designer.ui["a"].part("fill").background_color == "#ff0000"
    designer.press("escape")
