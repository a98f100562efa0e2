"""What editors ask of a layout: what is in scope, where it is declared, and what may come next."""

from dataclasses import dataclass, field

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import load, write

import grove_ui
from grove_ui.bindings.functions import BUILTINS
from grove_ui.checking import Analysis, Provided, provided_beside, provided_by
from grove_ui.core.registry import STOCK_CLASSES, TYPES
from grove_ui.document.assets import Assets
from grove_ui.style.properties import PROPERTIES
from grove_ui.templates.compiler import compile_tolerantly

LAYOUT = """
    state: {score: 0}
    components:
      card:
        props: {item: {type: any, doc: What it shows.}}
        events: [pick]
        root: {type: text, text: "${item.name}"}
    root:
      type: panel
      id: top
      children:
        - type: card
          for: thing in shop.stock
          item: ${thing}
          on_click: [buy(thing)]
"""


@dataclass
class Ware:
    name: str
    price: int


@dataclass
class Shop:
    stock: list[Ware] = field(default_factory=list)


def buy(ware, count=1):
    """Pays for it."""


@pytest.fixture(scope="module")
def analysis(tmp_path_factory):
    folder = tmp_path_factory.mktemp("analysis")
    write(folder / "locales/en.yaml", "menu: {play: Play}")
    ui = load(folder, LAYOUT, state={"shop": Shop()})
    ui.on(buy)
    return Analysis(ui.tree.document, ui.tree.assets, provided_by(ui.tree), tree=ui.tree)


def widgets(analysis):
    data = analysis.document.sources[-1].data
    return data["root"]["children"][0], data["components"]["card"]["root"]


def test_the_scope_has_each_name_with_its_type_and_place(analysis):
    row, inside = widgets(analysis)
    described = [(each.name, each.kind, each.detail) for each in analysis.scope(row)]
    assert described == [
        ("thing", "row", "a Ware"),
        ("score", "state", "a number"),
        ("shop", "state", "a Shop"),
    ]
    assert [each.name for each in analysis.scope(row, "for")] == ["score", "shop"]
    assert analysis.scope(row, "on_click")[0].name == "event"
    item = analysis.scope(inside)[0]
    assert (item.detail, item.doc, item.position[1:3]) == ("a Ware", "What it shows.", (4, 13))
    name = item.fields()[0]
    assert (name.detail, name.position.source_line) == ("text", "    name: str")
    assert not analysis.suits(row, "opacity", item) and analysis.suits(row, "tooltip", item)


def test_uses_lead_to_their_declarations(analysis):
    row, _ = widgets(analysis)
    action = analysis.use_at(row["on_click"], 0, 1).symbol
    assert (action.detail, action.doc) == ("buy(ware, count=1)", "Pays for it.")
    assert action.position.path == __file__
    thing = analysis.use_at(row, "item", 3).symbol
    assert [use.key for use in analysis.uses if use.symbol is thing] == ["for", "item", 0]


@pytest.mark.parametrize(
    ("key", "typed", "offered", "not_offered"),
    [
        ("text", "${sc|", "score upper true", "buy"),
        ("text", "${thing.|}", "name price", "score"),
        ("text", "a ${score:d} ${len(shop.stock[0].pr|", "price", "stock"),
        ("text", "${sorted(shop.stock, key='a.b')[0].|", "price", "stock"),
        ("text", "${[w.| for w in shop.stock]}", "price", "stock"),
        ("text", "${t('menu.|", "menu.play", "score"),
        ("text", "${score} sc|", "", "score"),
        ("text", "$${sc|", "", "score"),
        ("text", "${score:|", "", "score"),
        ("if", "not |", "score thing", "buy event"),
        ("for", "x|", "", "score"),
        ("for", "x in shop.|", "stock", "thing"),
        ("bind", "|", "score", "upper"),
        ("on_click", "|", "buy toast score", "upper emit"),
        ("on_click", "score += 1; b|", "buy", "upper"),
        ("on_click", "buy(event.|", "value target", "buy stop"),
        ("focus_down", "t|", "top", "score"),
    ],
)
def test_completion(analysis, key, typed, offered, not_offered):
    text, index = typed.replace("|", ""), typed.index("|")
    start, symbols = analysis.complete(widgets(analysis)[0], key, text, index)
    names = {each.name for each in symbols}
    assert names >= set(offered.split()) and names.isdisjoint(not_offered.split())
    assert not offered or any(name.startswith(text[start:index]) for name in names)
    assert analysis.problems == []


def test_a_component_completes_its_events(analysis):
    found = analysis.complete(widgets(analysis)[1], "on_click", "emit('", 6)
    assert [each.name for each in found.symbols] == ["pick"]


def test_a_broken_layout_is_analysed_with_what_the_program_beside_it_says(tmp_path):
    path = write(
        tmp_path / "ui/hud.yaml", 'root: {type: buton, for: x in xs, text: "${x.", on_click: go}'
    )
    write(tmp_path / "main.py", "ui = load('ui/hud.yaml')\n\n@ui.on('go')\ndef start(level=1): ...")
    document, mistakes = compile_tolerantly(path, Assets(), TYPES)
    analysis = Analysis(document, Assets(), provided_beside(str(path)))
    assert mistakes and analysis.problems == []
    assert (analysis.actions["go"].detail, analysis.actions["go"].position.line) == (
        "go(level=1)",
        4,
    )


def test_the_stock_names_are_all_described(analysis):
    alone = Provided()
    with grove_ui.App(headless=True) as app:
        reactor = app.ui.tree.reactor
        assert alone.action_symbols.keys() == reactor.actions.keys()
        assert alone.function_symbols.keys() == {*BUILTINS, *reactor.functions}


PIECES = [
    *"()[]{}.,:'\" =+-*é",
    *["${", " for ", " in ", " if ", " else ", "f'", "\n", "0", "t(", "get(", "zip(", "key="],
    *["shop", ".stock", "thing", ".name", "score", "event", "push(", "emit(", "max(", "items("],
]
KEYS = ["text", "opacity", "if", "for", "bind", "on_click", "id", "rows", "columns", "type"]


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join), st.sampled_from(KEYS))
def test_no_half_typed_text_stops_it(analysis, text, key):
    row = widgets(analysis)[0]
    saved = dict(row)
    try:
        for row[key] in text, f"${{{text}}}", [text], {"a": None}:
            other = Analysis(analysis.document, Assets(), analysis.provided)
            assert all(each.line >= 1 for each in other.problems)
        assert all(0 <= other.complete(row, key, text, n).start <= n for n in range(len(text) + 1))
    finally:
        row.clear()
        row.update(saved)


VALUES = [0, 2.5, True, "red", "12", [], [1, 2], (1, 2, 3), {"a": 1}, {3}, Ware("a", 1), [[1]]]
PLACES = [("panel", name) for name in PROPERTIES]
PLACES += [(type, name) for type in STOCK_CLASSES for name in TYPES[type].props if type != "panel"]


@given(st.sampled_from(PLACES), st.sampled_from(VALUES))
def test_a_type_that_is_refused_cannot_be_set_either(place, value):
    with grove_ui.load({"root": {"type": place[0], place[1]: "${x}"}}, state={"x": value}) as ui:
        if ui.check():
            with pytest.raises(ValueError):
                setattr(ui.root, place[1], value)


ATOMS = st.sampled_from(["n", "word", "wares", "by_name", "'name'", "(0)", "pair", "null"])
FORMS = [
    *["{}.name", "{}[{}]", "({} + {})", "[{}, {}]", "({}, {})"],
    *["[x.price for x in {}]", "[b for a, b in {}]", "{}[0:1]", "-{}", "({} * {})"],
    *(f"{name}({{}})" for name in BUILTINS if name != "t"),
    *(f"{name}({{}}, {{}})" for name in BUILTINS if name != "t"),
]
EXPRESSIONS = st.recursive(
    ATOMS, lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner), max_leaves=5
)


@given(st.lists(EXPRESSIONS, min_size=5, max_size=5))
def test_an_expression_that_is_refused_fails_when_it_is_evaluated(expressions):
    ware = Ware("a", 1)
    state = {"n": 2, "word": "ab", "wares": [ware], "by_name": {"name": ware}, "pair": (1, ware)}
    for text in expressions:
        with grove_ui.load({"root": {"type": "panel", "drag": f"${{{text}}}"}}, state=state) as ui:
            ui.update(0)
            assert ui.errors or not ui.check()
