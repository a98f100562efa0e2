from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grove_ui.assist.completion import complete
from grove_ui.assist.definitions import definitions, references
from grove_ui.assist.diagnosis import diagnose
from grove_ui.assist.headings import outline
from grove_ui.assist.hovering import hover
from grove_ui.assist.project import Project
from grove_ui.assist.swatches import spellings, swatches

ROOT = Path(__file__).parents[2]


def findings(place):
    project, path, _ = place
    text = project.file(path).text
    return [(text[each.start : each.end], each.message) for each in diagnose(project, path)]


def test_the_projects_own_layouts_and_themes_are_clean():
    for name in "layouts/starters", "examples":
        project = Project([str(ROOT / name)])
        ours = [path for path in project.paths() if project.role(path)]
        assert ours and {path: found for path in ours if (found := diagnose(project, path))} == {}


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("widht: 3", "width: 3"),
        ("fontSize: 3", "font_size: 3"),
        ("display: gird", "display: grid"),
        ("border: 1px solid $glod", "border: 1px solid $gold"),
        ("color: ff8800", 'color: "#ff8800"'),
        ("icon: haert", "icon: heart"),
        ("background: art/heor.png", "background: art/hero.png"),
        ("tooltip: ${1 + scroe}", "tooltip: ${1 + score}"),
        ('tooltip: "😀\\t${player.levle}"', 'tooltip: "😀\\t${player.level}"'),
        ("on_blur: svae", "on_blur: save"),
        ("children: [{type: slidr}]", "children: [{type: slider}]"),
    ],
)
def test_a_suggestion_comes_with_its_fix(folder, wrong, right):
    project, path, _ = folder.after("ui/hud.yaml", f"      {wrong}\n")
    [(start, end, _, _, fix)] = diagnose(project, path)
    text = project.file(path).text
    assert (text[:start] + fix + text[end:]).endswith(f"      {right}\n")


def test_a_half_typed_line_hides_no_other_mistake(folder):
    found = findings(folder.after("ui/hud.yaml", "      widht: 3\n      padding: [4,\n"))
    assert len(found) == 2 and found[0][0] == "widht"


def test_a_screen_follows_the_unsaved_text_of_what_it_uses(folder):
    screen = folder.after("ui/hud.yaml", "")
    assert findings(screen) == []
    folder.type("ui/parts.yaml", "components:\n  crad: {root: {type: panel, gpa: 1}}")
    [(link, message), (word, _)] = findings(screen)
    assert (link, word) == ("parts.yaml", "card") and message.startswith(
        "parts.yaml:2: unknown key"
    )
    folder.project.close(folder.path("ui/parts.yaml"))
    assert findings(screen) == []
    folder.save("ui/theme.yaml", "tokens: {gold: tan}")
    assert [word for word, _ in findings(screen)] == ["$coin"]


def test_a_theme_is_checked(folder):
    [(word, message)] = findings(folder.after("ui/theme.yaml", "  button: {colr: red}"))
    assert word == "colr" and "did you mean 'color'" in message


@pytest.mark.parametrize(
    "text",
    [
        "",
        "root: true\nextends: eslint\n",
        "theme: minima\n",
        "version: 2\nupdates: []\n",
        "openapi: 3.1.0\ninfo: {}\npaths: {}\ncomponents: {schemas: {root: {type: object}}}\n",
        "version: 1\nroot: {level: INFO, handlers: [console]}\n",
        "name: CI\ndefaults: {run: {shell: bash}}\njobs: [broken",
    ],
)
def test_it_is_silent_on_files_that_are_not_ours(folder, text):
    project, path, _ = folder.type("config.yaml", text)
    assert diagnose(project, path) == outline(project, path) == swatches(project, path) == []
    assert complete(project, path, len(text)).suggestions == []
    assert hover(project, path, 1) is None


def test_a_programs_types_are_known_from_reading_it(folder):
    folder.save("ui/dial.yaml", "components: {dial: {look: true, root: {type: panel, part: rim}}}")
    program = """if True:
    raise SystemExit("this was run")
    from grove_ui.authoring.overlays import Popover

    @grove_ui.register_widget(look=HERE / "dial.yaml")
    class Dial(Popover):
        turns = Prop(kinds.NUMBER, 1, "How far it goes.")
        events = ("spin",)

    class Meter(Control):
        on_full = HandlerProp()

    register_widget("gauge", Meter)"""
    folder.save("widgets.py", program)
    more = "    - {type: dial, turns: 2, placement: top, on_spin: save, trns: 1}\n"
    found = findings(folder.after("ui/hud.yaml", more + "    - {type: gauge, on_full: save}"))
    assert [word for word, _ in found] == ["trns"]


def test_swatches_and_their_spellings(folder):
    more = "      border: 1px solid teal\n      background: url(art/red.png), rgb(0 0 255 / 0.5)\n"
    project, path, _ = folder.after("ui/hud.yaml", more + '      color: "#f00"\n      title: red\n')
    tree = project.file(path).tree
    found = {
        tree.text[start:end]: (start, end, color) for start, end, color in swatches(project, path)
    }
    assert [*found] == ["$coin", "teal", "rgb(0 0 255 / 0.5)", "#f00"]
    assert spellings(tree, *found["$coin"]) == ['"#ffd700"', "rgb(255 215 0)"]
    assert spellings(tree, *found["teal"]) == ["rgb(0 128 128)"]
    assert spellings(tree, *found["#f00"])[0] == "#ff0000"


def test_the_outline(folder):
    def names(headings):
        return {each.name: names(each.inside) for each in headings}

    found = names(outline(folder.project, folder.path("ui/parts.yaml")))
    card = {"props": {"heading": {}}, "panel": {"text#label": {}, "slot": {}}}
    assert found == {"components": {"card": card}}


@settings(
    max_examples=120,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.data())
def test_every_question_has_an_answer_within_any_text(folder, data):
    name = data.draw(
        st.sampled_from(["ui/hud.yaml", "ui/parts.yaml", "ui/theme.yaml", "ui/shop.json"])
    )
    folder.project.role(folder.type(name, text := (folder.root / name).read_text())[1])
    start = data.draw(st.integers(0, len(text)))
    typed = data.draw(st.text("a.:-{}[]$#'\"\n *&,/(😀", max_size=4))
    text = text[:start] + typed + text[start + data.draw(st.integers(0, 30)) :]
    project, path, _ = folder.type(name, text)
    offset = start + len(typed)
    spans = [complete(project, path, offset), *diagnose(project, path), *swatches(project, path)]
    spans += [each.span for each in outline(project, path)]
    spans += filter(None, [hover(project, path, offset)])
    assert all(0 <= span[0] <= span[1] <= len(text) for span in spans)
    definitions(project, path, offset), references(project, path, offset)
    project.close(path)
