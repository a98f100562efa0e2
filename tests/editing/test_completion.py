import json

import pytest
import yaml

from grove_ui.assist.completion import complete
from grove_ui.assist.hovering import hover


def labels(place):
    return [each.label for each in complete(*place).suggestions]


def accepted(place, label):
    """The caret's line once a suggestion has been taken."""
    project, path, _ = place
    start, end, found, before, after = complete(*place)
    assert label in [each.label for each in found]
    text = project.file(path).text
    return (text[:start].rpartition("\n")[2] + before + label + after + text[end:]).split("\n")[0]


@pytest.mark.parametrize(
    ("typed", "offered", "withheld"),
    [
        ("    - type: ‸", "slider card", "width"),
        ("    - {type: sli‸", "slider", "width"),
        ("    - ty‸", "type", "slider"),
        ("      ‸", "icon width on_double_click if", "text id min bind"),
        ("      wid‸", "width", "type"),
        ("    - {type: slider, ‸}", "min bind on_change", "icon children"),
        ("    - type: card\n      hea‸\n      gap: 1", "heading on_pick", "gap"),
        ("      display: ‸", "grid none", "row $gold"),
        ("      disabled: ‸", "true false", "none"),
        ("      width: ‸", "auto fit-content", "$gold red"),
        ("      color: $‸", "$gold $accent", "$radius"),
        ("      background: ‸", "$coin teal linear-gradient( art/", "blur("),
        ("      border: 1px solid $go‸", "$gold", ""),
        ("      icon: hea‸", "heart", ""),
        ("      class: big wa‸", "warn big primary", "wa"),
        ("      focus_up: ‸", "first go", ""),
        ("      transition: opa‸", "opacity ease-in", "display"),
        ("    - {type: image, src: art/‸}", "hero.png", "notes.txt"),
        ("      background: url(art/h‸", "hero.png", "notes.txt"),
        ("    - type: card\n      children:\n        - {type: text, slot: ‸}", "foot", ""),
        ("      tooltip: Now ${sc‸", "score player len", "width"),
        ('      tooltip: "${player.‸}"', "name level", "score"),
        ("      for: item in items\n      tooltip: ${item.‸", "count", "level"),
        ("      if: ‸", "score", "width"),
        ("      on_blur: sa‸", "save", "width"),
        ("      color: \"${'$go‸' if score else 'red'}\"", "$gold", "score"),
        ("‸", "components animations", "root theme"),
    ],
)
def test_what_is_offered_in_a_screen(folder, typed, offered, withheld):
    found = set(labels(folder.after("ui/hud.yaml", typed + "\n")))
    assert set(offered.split()) <= found and found.isdisjoint(withheld.split())


@pytest.mark.parametrize(
    "typed", ["      # wid‸", "      tooltip: Plain wo‸", "      title: Costs $‸"]
)
def test_nothing_is_offered_in_prose(folder, typed):
    assert labels(folder.after("ui/hud.yaml", typed)) == []


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("  but‸", "button"),
        ("  button:ho‸", "hover"),
        ("  slider::‸", "thumb"),
        ("  card::he‸", "head"),
        ("  .‸", "big"),
        ('  "#fi‸"', "first"),
        ("  button:\n    pad‸", "padding"),
        ("  '@media (width < 9)':\n    button: {color: $‸}", "$gold"),
    ],
)
def test_what_is_offered_in_styles(folder, typed, offered):
    text = folder.project.file(folder.path("ui/hud.yaml")).text
    assert offered in labels(
        folder.type("ui/hud.yaml", text.replace("styles:", f"styles:\n{typed}"))
    )


def test_an_imported_file_has_its_screens_theme_and_its_components_props(folder):
    assert "$gold" in labels(folder.after("ui/parts.yaml", "      color: ‸"))
    assert "heading" in labels(folder.after("ui/parts.yaml", "      tooltip: ${‸}"))


def test_a_theme_that_is_being_typed_offers_its_own_tokens(folder):
    assert {"$gold", "$accent"} <= set(labels(folder.at("ui/theme.yaml", "coin: $g‸old")))
    assert "$tin" in labels(folder.type("ui/theme.yaml", "tokens:\n  tin: gray\n  x: $t‸"))
    assert "accent" in labels(folder.type("ui/theme.yaml", "tokens:\n  acc‸"))
    assert {"light", "art/"} <= set(labels(folder.type("ui/theme.yaml", "extends: ‸")))


def test_an_unsaved_import_counts(folder):
    folder.type("ui/parts.yaml", "components:\n  badge: {root: {type: text}}\n  half")
    assert "badge" in labels(folder.after("ui/hud.yaml", "    - type: ‸"))


def test_a_suggestion_fits_what_is_around_it(folder):
    assert accepted(folder.after("ui/hud.yaml", "      wid‸"), "width") == "      width: "
    assert accepted(folder.after("ui/hud.yaml", "      wi‸dht: 3"), "width") == "      width: 3"
    typed = "      background: url(art/h‸)"
    assert accepted(folder.after("ui/hud.yaml", typed), "hero.png").endswith("(art/hero.png)")
    typed = "      tooltip: ${1 + player.le‸}"
    assert accepted(folder.after("ui/hud.yaml", typed), "level").endswith("${1 + player.level}")


@pytest.mark.parametrize(
    ("typed", "label", "made"),
    [
        ("‸", "min", '"min": '),
        ('"mi‸"', "min", '"min"'),
        ('"orientation": ‸', "vertical", '"orientation": "vertical"'),
        ('"wheel": ‸', "true", '"wheel": true'),
        ('"color": "$ac‸"', "$accent", '"color": "$accent"'),
    ],
)
def test_json_gets_its_quotes(folder, typed, label, made):
    place = folder.type("ui/shop.json", '{"root": {"type": "slider",\n' + typed + "\n}}")
    assert accepted(place, label) == made


@pytest.mark.parametrize(
    ("marked", "said"),
    [
        ("type: ca‸rd", "A framed box.\n\nProps: `heading`.\n\nEvents: `on_pick`."),
        ("hea‸ding", "Its first line."),
        ("col‸or", "The colour of text and icons."),
        ("$co‸in", "`$coin`: `#ffd700`"),
        ("chil‸dren", "The widgets inside this one."),
        ("player.na‸me", "`name`"),
        ("sa‸ve", "Write the game to disk."),
        (".wa‸rn", "{color: $coin}"),
    ],
)
def test_hovering_gives_the_reference(folder, marked, said):
    assert said in hover(*folder.at("ui/hud.yaml", marked)).markdown


@pytest.mark.parametrize("name", ["ui/long.yaml", "ui/long.json"])
def test_a_long_file_is_not_compiled_whole_to_complete_a_name(folder, name):
    plain = [{"type": "text", "text": f"Line {n}", "width": n} for n in range(200)]
    row = {"type": "panel", "children": [*plain, {"type": "text", "text": "${thing.‸}"}]}
    call = {"type": "row", "for": "item in items", "thing": "${item}"}
    layout = {
        "state": {"items": [{"count": 2}]},
        "components": {"row": {"props": {"thing": None}, "root": row}},
        "root": {"type": "panel", "children": [*plain, {"type": "panel", "children": [call]}]},
    }
    text = yaml.safe_dump(json.loads(json.dumps(layout)), allow_unicode=True)
    text = json.dumps(layout, indent=1, ensure_ascii=False) if name.endswith("json") else text
    project, path, offset = place = folder.type(name, text)
    assert "count" in labels(place)
    compiled = project.surroundings(path, offset).document.sources[0].content
    assert "Line" not in compiled and compiled.count("\n") == text.count("\n")
