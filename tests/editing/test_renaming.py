import pytest

import grove_ui
from grove_ui.assist.definitions import definitions, references
from grove_ui.assist.rename_plan import RenameError, rename


@pytest.mark.parametrize(
    ("name", "marked", "found"),
    [
        ("ui/hud.yaml", "type: c‸ard", "parts.yaml:2:card"),
        ("ui/shop.json", '"c‸ard"', "parts.yaml:2:card"),
        ("ui/theme.yaml", "c‸ard.big", "parts.yaml:2:card"),
        ("ui/other.yaml", "type: c‸ard", "other.yaml:2:card"),
        ("ui/parts.yaml", "‸$gold", "theme.yaml:2:gold"),
        ("ui/hud.yaml", "focus_down: g‸o", "hud.yaml:14:go"),
        ("ui/hud.yaml", "#g‸o", "hud.yaml:14:go"),
        ("ui/hud.yaml", "hea‸ding", "parts.yaml:5:heading"),
        ("ui/hud.yaml", "par‸ts.yaml", "parts.yaml:1:"),
        ("ui/hud.yaml", "${pla‸yer", "hud.yaml:5:player"),
        ("ui/hud.yaml", "sa‸ve", "main.py:8:save"),
        ("ui/hud.yaml", "type: but‸ton", "button.yaml:1:"),
    ],
)
def test_going_to_a_definition(folder, name, marked, found):
    assert [*map(folder.shown, definitions(*folder.at(name, marked)))] == [found]


def test_references_to_state(folder):
    found = references(*folder.after("ui/hud.yaml", "      if: sc‸ore > 1 or score < 0"))
    shown = sorted((folder.shown(span), declares) for span, declares in found)
    assert shown == [("hud.yaml:17:score", False)] * 2 + [("hud.yaml:4:score", True)]


def renamed(folder, name, marked, new):
    """Rename and save, and see that every screen still loads. Gives what was replaced."""
    done = rename(*folder.at(name, marked), new)
    shown = sorted(map(folder.shown, done.spans))
    texts = {path: folder.project.file(path).text for path, _, _ in done.spans}
    for path, start, end in sorted(done.spans, reverse=True):
        texts[path] = texts[path][:start] + done.name + texts[path][end:]
        folder.save(path, texts[path])
    for screen in "ui/hud.yaml", "ui/shop.json", "ui/other.yaml":
        grove_ui.load(folder.path(screen)).close()
    return " ".join(each.rpartition(":")[0] for each in shown), done.left


def test_a_component_is_renamed_wherever_it_is_loaded_but_its_namesake_is_not(folder):
    places, _ = renamed(folder, "ui/hud.yaml", "type: c‸ard", "tile")
    assert places == "hud.yaml:12 parts.yaml:2 shop.json:2 theme.yaml:5"


def test_a_token_is_renamed_in_values_and_in_spare_themes_but_not_in_prose(folder):
    folder.save("ui/night.yaml", "tokens: {gold: tan}\n")
    places, _ = renamed(folder, "ui/parts.yaml", "$go‸ld", "$brass")
    assert places == "night.yaml:1 parts.yaml:9 shop.json:2 theme.yaml:2 theme.yaml:3 theme.yaml:5"


def test_an_id_is_renamed_in_its_screen_and_python_is_pointed_out(folder):
    places, left = renamed(folder, "ui/hud.yaml", "id: g‸o", "start")
    assert (places, left) == ("hud.yaml:12 hud.yaml:14 hud.yaml:8", ["main.py:4"])


def test_a_components_id_is_its_own(folder):
    assert renamed(folder, "ui/parts.yaml", "id: la‸bel", "caption")[0] == "parts.yaml:11"


@pytest.mark.parametrize(
    ("marked", "new", "why"),
    [
        ("type: but‸ton", "knob", "written in Python"),
        ("type: c‸ard", "slider", "already"),
        ("$co‸in", "accent", "already"),
        ("id: g‸o", "first", "already"),
        ("id: g‸o", "a b", "will not do"),
        ("id: g‸o", "null", "will not do"),
        ("sco‸re", "points", "only a component"),
    ],
)
def test_a_rename_that_would_break_something_is_refused(folder, marked, new, why):
    with pytest.raises(RenameError, match=why):
        rename(*folder.at("ui/hud.yaml", marked), new)


def test_a_stock_token_keeps_its_name_though_a_theme_sets_it(folder):
    with pytest.raises(RenameError, match="stock controls"):
        rename(*folder.type("ui/theme.yaml", "tokens: {acc‸ent: red}"), "main")


def test_a_name_on_a_line_that_cannot_be_read_is_not_left_behind(folder):
    folder.after("ui/parts.yaml", "     ] color: $gold\n")
    with pytest.raises(RenameError, match=r"parts\.yaml"):
        rename(*folder.at("ui/theme.yaml", "go‸ld"), "brass")
