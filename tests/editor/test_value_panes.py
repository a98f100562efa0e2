"""The editor's Theme and Properties panes. tests/inspector has the rest of the second."""

import pytest
from PIL import Image
from support import write

ROOT = "root: {type: button, id: go, class: primary, text: Go}\n"


def in_theme(designer, label):
    designer.panel["desk"].show("theme")
    designer.inspector.bench.touch()
    designer.wait()
    shown = (each for each in designer.panel["theme"].walk() if each.is_shown)
    return next(w for w in shown if w.aria_label == label or (w.type == "text" and w.text == label))


def enter(designer, label, text):
    in_theme(designer, label).focus()
    designer.press("mod+a", "backspace")
    designer.type(text + "\n")


def token_field(designer, name):
    designer.panel.state.token_search = name
    return next(w for w in in_theme(designer, name).parent.parent.walk() if w.id == "typed")


def set_token(designer, name, text):
    token_field(designer, name).focus()
    designer.press("mod+a", "backspace")
    designer.type(text + "\n")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "theme:\n  tokens:\n    focus: red\n\n"),
        ("theme: light  # day\n", "theme:  # day\n  extends: light\n  tokens:\n    focus: red\n"),
    ],
)
def test_a_stock_theme_is_extended_in_the_layout_until_the_token_is_reset(edit, before, after):
    designer = edit(before + ROOT)
    set_token(designer, "focus", "red")
    assert designer.text == after + ROOT
    set_token(designer, "focus", "")
    assert designer.text == before + ROOT


def test_the_shades_of_a_colour_follow_it_unless_they_were_chosen(edit):
    designer = edit(text := "theme:\n  tokens:\n    accent_text: pink\n" + ROOT)
    tokens = lambda: designer.ui.tree.tokens  # noqa: E731
    for color, channel in (("#c02020", 0), ("#20a020", 1)):
        set_token(designer, "accent", color)
        assert designer.ui["go"].background_color == color and tokens()["accent_text"] == "pink"
        usual, pressed = (tokens().color(name)[:3] for name in ("accent", "accent_pressed"))
        assert max(pressed) == pressed[channel] < usual[channel]
    set_token(designer, "accent", "")
    assert designer.text == text


def test_a_part_is_styled_for_one_control(edit):
    designer = edit("root:\n  type: panel\n  children:\n    - {type: progress, value: 1}\n")
    designer.inspector.select(designer.ui.root.children[0])
    designer.wait()
    designer.click(designer.field("What to edit", "properties"))
    designer.type("Its f\n")
    designer.enter("background", "crimson", "properties")
    assert '"#progress_1::fill":\n    background: crimson' in designer.text
    assert designer.ui["progress_1"].part("fill").background_color == "#dc143c"


def test_an_image_becomes_a_nine_slice_and_stands_in_for_a_bound_one(edit, tmp_path):
    Image.new("RGB", (24, 24)).save(tmp_path / "frame.png")
    kids = '  children:\n    - {type: image, id: face, src: "${hero.face}"}\n'
    designer = edit(text := "root:\n  type: panel\n  background: frame.png\n" + kids)
    assert designer.ui.state["hero"]["face"] == "frame.png" and not designer.ui.errors
    designer.enter("↳ slice", "8", "properties")
    assert designer.ui.tree.document.root.node["background"] == {"image": "frame.png", "slice": 8}
    designer.click(designer.field("Reset ↳ slice", "properties"))
    assert designer.text == text


def test_a_token_is_changed_in_the_file_that_has_it_and_shows_while_it_is_dragged(edit, tmp_path):
    base = write(tmp_path / "base.yaml", "tokens:\n  control_height: 40  # tall\n")
    own = write(tmp_path / "own.yaml", "extends: base.yaml\n")
    designer = edit("theme: own.yaml\n" + ROOT.replace("Go", "Go, align_self: start"))
    token_field(designer, "control_height")
    end = designer.drag(in_theme(designer, "control_height"), by=(10, 0), release=False)
    assert designer.ui["go"].min_height == 50 and "40" in base.read_text()
    designer.button(end, down=False)
    assert base.read_text() == "tokens:\n  control_height: 50  # tall\n"
    enter(designer, "Add a token", "gold: #e0b040")
    assert own.read_text() == 'extends: base.yaml\n\ntokens:\n  gold: "#e0b040"\n'
    set_token(designer, "accent", "12 px")
    assert "$accent" in designer.status and "accent" not in own.read_text()
    designer.press("escape")


def test_an_entry_in_properties_is_kept_when_the_canvas_is_clicked(edit):
    kids = (
        "  children:\n    - {type: button, id: a, text: A}\n    - {type: button, id: b, text: B}\n"
    )
    designer = edit(text := "root:\n  type: panel\n" + kids)
    designer.click("a")
    designer.click(designer.field("text", "properties"))
    designer.type("!")
    designer.click("b")
    assert designer.text == text.replace("A}", "A!}") and designer.selected == ["b"]


def test_a_rule_is_dragged_with_no_reload_and_is_not_shown_over_a_stronger_one(edit):
    rules = 'styles:\n  .big: {border_radius: 4}\n  "#b": {border_radius: 1}\n'
    kids = "".join(f"    - {{type: button, id: {id}, class: big}}\n" for id in "ab")
    designer = edit(text := f"{rules}root:\n  type: panel\n  children:\n{kids}")
    designer.click("a")
    designer.click(designer.field("What to edit", "properties"))
    designer.type("Class\n")
    document = designer.ui.tree.document
    end = designer.drag(designer.label("border_radius", "properties"), by=(6, 0), release=False)
    radii = [designer.ui[id].border_top_left_radius for id in "ab"]
    assert radii == [10, 1] and designer.ui.tree.document is document
    designer.button(end, down=False)
    assert designer.text == text.replace("4}", "10}")
    designer.press("mod+z")
    assert designer.ui["a"].border_top_left_radius == 4


def test_a_path_with_a_space_is_completed(edit, tmp_path):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (4, 4)).save(tmp_path / "art" / "Old Map.png")
    designer = edit("root: {type: image}\n")
    designer.click(designer.field("src", "properties"))
    designer.type("art/Old M")
    designer.press("tab")
    assert designer.text == "root: {type: image, src: art/Old Map.png}\n"
