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
