"""`ui.check()`: what it finds, and all that it must let pass."""

import enum
from collections import defaultdict, deque
from dataclasses import dataclass, field
from functools import cached_property
from types import SimpleNamespace
from typing import Annotated, Any, NamedTuple, Optional, Protocol, TypedDict

import numpy as np
import pytest
from support import load, outline, write

import grove_ui
from grove_ui import Prop, kinds
from grove_ui.hosts.screens import Screens


class Rarity(enum.Enum):
    COMMON = 1
    RARE = 2


@dataclass
class Item:
    name: str = "Rope"
    price: int = 4
    rarity: Rarity = Rarity.COMMON


@dataclass
class Weapon(Item):
    damage: int = 3


class Spot(NamedTuple):
    east: float
    north: float


class Record(TypedDict):
    score: int


class Named(Protocol):
    name: str


@dataclass
class Player:
    name: str = "Ada"
    health: int = 10
    bag: list[Item] = field(default_factory=list)
    held: Optional[Item] = None  # noqa: UP045
    worn: "dict[str, Item | None]" = field(default_factory=dict)
    trail: deque[tuple[int, Spot]] = field(default_factory=deque)
    records: Annotated[list[Record], "the best"] = field(default_factory=list)
    anything: Any = None
    friend: Named | None = None
    later: "ImportedForTypeCheckers | None" = None  # noqa: F821

    @property
    def best(self) -> Item:
        raise AssertionError("a property has run")

    @cached_property
    def unsaid(self):
        raise AssertionError("a property has run")

    def heal(self):
        self.healed_at = 1


class Party:
    def __init__(self):
        self.members: list[Player] = []
        self.leader = None
        self.first = Player()


class Slotted:
    __slots__ = ("level", "unset")

    def __init__(self):
        self.level = Item()


class Dynamic:
    title = ""

    def __getattr__(self, name):
        raise AssertionError("__getattr__ has run")


def cheapest(items, limit=3) -> Item:
    raise AssertionError("a function has run")


def hidden(widget, **state):
    """A UI in which the widget is never shown."""
    given = {
        "player": Player(),
        "party": Party(),
        "slotted": Slotted(),
        "dynamic": Dynamic(),
        "loose": SimpleNamespace(volume=1),
        "frozen": grove_ui.readonly(Item()),
        "rows": [{"label": "a"}, {"label": "b", "extra": 1}],
        "counts": defaultdict(int, strength=1),
        "table": np.zeros(2, [("mass", float)]),
        "Rarity": Rarity,
        "nothing": None,
        "count": 3,
        **state,
    }
    layout = {
        "state": {"options": {"volume": 1}, "chosen": None},
        "root": {
            "type": "panel",
            "children": [{"type": "panel", "if": "false", "children": [widget]}],
        },
    }
    ui = grove_ui.load(layout, state=given)
    ui.function(cheapest)
    ui.on("drop", lambda item, count=1: None)
    ui.on("aim", lambda event, x: None)
    return ui


def messages(ui):
    return [problem.message for problem in ui.check()]


def of_text(expression):
    return messages(hidden({"type": "text", "text": f"${{{expression}}}"}))


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("plaeyr", "unknown name 'plaeyr'; did you mean 'player'?"),
        ("zebra", "unknown name 'zebra'; declare it under 'state'"),
        ("player.nmae", "a Player has no field 'nmae'; did you mean 'name'?"),
        ("player.zebra", "a Player has no field 'zebra'"),
        ("player.bag[0].prise", "did you mean 'price'?"),
        ("player.held.rarity.nam", "a Rarity has no field 'nam'"),
        ("player.worn['head'].zebra", "an Item has no field"),
        ("player.best.zebra", "an Item has no field"),
        ("player.records[0].scroe", "did you mean 'score'?"),
        ("[spot.eats for _, spot in player.trail]", "did you mean 'east'?"),
        ("[i.zebra for k, i in items(player.worn)]", "an Item has no field"),
        ("[i.zebra for n, i in enumerate(reversed(player.bag))]", "an Item has no field"),
        ("[a for a, b, c in enumerate(player.bag)]", "an item has 2 values for 3 names"),
        ("party.members[0].helth", "did you mean 'health'?"),
        ("party.first.zebra", "a Player has no field"),
        ("slotted.level.zebra", "an Item has no field"),
        ("frozen.zebra", "an Item has no field"),
        ("loose.volme", "did you mean 'volume'?"),
        ("rows[0].lable", "a mapping has no key 'lable'; did you mean 'label'?"),
        ("options['volme']", "did you mean 'volume'?"),
        ("[row.msas for row in table]", "did you mean 'mass'?"),
        ("Rarity.RAER", "did you mean 'RARE'?"),
        ("sorted(player.bag, key='prise')", "did you mean 'price'?"),
        ("cheapest(player.bag).zebra", "an Item has no field"),
        ("f'{player.name} {player.helth}'", "did you mean 'health'?"),
        ("player.heal", "'heal' is a method"),
        ("player.name.length", "text has no field 'length'"),
        ("uper(player.name)", "unknown function 'uper'; did you mean 'upper'?"),
        ("clamp(count, 0)", "missing a required argument: 'high'"),
        ("cheapest()", "cannot call cheapest(items, limit=3): missing"),
        ("cheapest(rows, limt=1)", "did you mean 'limit'?"),
        ("'HP ' + player.health", "'+' does not work on text and a number"),
        ("player.name:.2f", "the format '.2f' does not suit text"),
        ("len(count)", "a number has no length"),
        ("[n for n in count]", "to count, write range(n)"),
        ("event.value", "unknown name 'event'"),
    ],
)
def test_a_mistake_that_is_not_shown_is_found(expression, words):
    [message] = of_text(expression)
    assert words in message


@pytest.mark.parametrize(
    "expression",
    [
        "player.bag[0].damage",  # of a subclass
        "player.healed_at",  # which a method sets
        "player.anything.at.all",
        "player.unsaid.whatever",
        "player.friend.age",
        "player.later.whatever",
        "player.trail[0][1].north + player.held.price",
        "player.held.rarity.value",
        "party.leader.whatever",
        "slotted.unset.whatever",
        "dynamic.titel",
        "loose.other",
        "nothing.whatever",
        "chosen.whatever",
        "rows[0].extra + rows[0].other + rows[0].labels",
        "counts.strenght",
        "table.shape[0]",
        "[each.name for each in Rarity]",
        "options.muted if 'muted' in options else get(options, 'loud')",
        "player.health:03d",
        "[player for player in rows if player.label]",
        "max(1, 2, count) + min(player.bag, key='price', default=null).price",
    ],
)
def test_what_cannot_be_known_passes(expression):
    assert of_text(expression) == []


@pytest.mark.parametrize(
    ("widget", "words"),
    [
        ({"on_click": "dorp(1)"}, "unknown action 'dorp'; did you mean 'drop'?"),
        ({"on_click": "drop"}, "missing a required argument: 'item'"),
        ({"on_click": ["count += 1", "drop(1, cuont=2)"]}, "did you mean 'count'?"),
        ({"on_click": "aim(1, 2, 3)"}, "too many positional arguments"),
        ({"on_click": "set_theme()"}, "missing a required argument"),
        ({"on_click": "count = 'a' + count"}, "does not work on text and a number"),
        ({"type": "form", "of": "${player}", "fields": ["name", "helth"]}, "'health'"),
        ({"on_click": "cuont = 1"}, "did you mean 'count'?"),
        ({"on_click": "count = event.valeu"}, "did you mean 'value'?"),
        ({"on_click": "player.best = null"}, "a property with no setter"),
        ({"for": "n in range(3)", "on_click": "n = 1"}, "'n' cannot be assigned here"),
        ({"for": "i in player.bag", "key": "i.nmae"}, "did you mean 'name'?"),
        ({"if": "player.helth"}, "did you mean 'health'?"),
        ({"class": ["a", "${plaeyr}"]}, "did you mean 'player'?"),
        ({"opacity": "${player}"}, "'opacity' cannot take a Player; it takes a number"),
        ({"opacity": "${player.bag}"}, "'opacity' cannot take a list"),
        ({"color": "${count}"}, "'color' cannot take a number"),
        ({"color": "${'red' if count else 'gren'}"}, "did you mean 'green'?"),
        ({"color": "${'$dangr' if count else '$text'}"}, "did you mean '$danger'?"),
        ({"display": "${count > 1}"}, "'display' cannot take true or false"),
        ({"type": "slider", "bind": "options.volme"}, "did you mean 'volume'?"),
        ({"type": "slider", "value": "${frozen.rarity.zebra}"}, "has no field"),
        ({"type": "table", "rows": "${len(rows)}"}, "'rows' cannot take a number; it takes a list"),
        ({"type": "table", "rows": "${player.bag}", "columns": [{"field": "pirce"}]}, "'price'"),
        ({"type": "menu", "options": [{"label": "a", "disabled": "${cuont}"}]}, "'count'"),
        ({"id": "play", "focus_down": "paly"}, "no widget has the id 'paly'; did you mean 'play'?"),
    ],
)
def test_handlers_types_and_ids(widget, words):
    [message] = messages(hidden({"type": "button", **widget}))
    assert words in message


@pytest.mark.parametrize(
    "widget",
    [
        {"on_click": ["drop(player.held, count=2)", "aim(1)", "pop", "toast('a', tone='info')"]},
        {"on_click": ["options['new'] = 1", "count = options.new"]},
        {"width": "${count}", "padding": "${[1, count]}", "visible": "${player.bag}"},
        {"color": "${player.held.rarity}", "opacity": "${player.anything}"},
        {"color": "${'$mine' if count else null}"},
        {"for": "n in range(3)", "id": "row_${n}", "focus_down": "row_2"},
        {
            "type": "tree",
            "children": [{"type": "text", "slot": "label", "text": "${node.x + depth}"}],
        },
    ],
)
def test_right_handlers_types_and_ids_pass(widget):
    assert messages(hidden({"type": "button", **widget})) == []


def test_each_problem_points_at_its_word(tmp_path):
    ui = load(
        tmp_path,
        """
        state: {score: 1}
        root:
          type: panel
          children:
            - {type: text, text: "é→ \\"${score}\\" ${ 'é' and  scroe }"}
            - type: text
              for: n, x in enumerate(range(socre))
              text: >
                A first line,
                and ${f'{n} of {scoer}'}
              on_click: |
                score = 1
                score += csore
        """,
    )
    found = ui.check()
    words = [each.source_line[each.column - 1 :][:5] for each in found]
    assert words == ["scroe", "socre", "scoer", "csore"]
    assert [each.line for each in found] == [5, 7, 10, 13]
    assert {each.suggestion for each in found} == {"score"}


CARDS = """
    components:
      card:
        props: {item: {type: any}}
        state: {uses: 0}
        events: [pick]
        root:
          type: panel
          on_click: [uses += 1, 'emit("pick", item)']
          children: [{type: text, text: "${item.price}"}, {type: slot}]
      framed: {root: {type: card}}
    root:
      type: panel
      children:
        - {type: card, item: "${rope}"}
        - %s
"""


@pytest.mark.parametrize(
    ("use", "words"),
    [
        (
            '{type: card, item: "${hero}"}',
            "a Player has no field 'price', in the 'card' at screen.yaml:15",
        ),
        ('{type: framed, item: "${hero}"}', "a Player has no field 'price'"),
        ('{type: card, children: [{type: text, text: "${uses}"}]}', "unknown name 'uses'"),
        ("{type: card, on_pick: rope.price = event.value.pirce}", "did you mean 'price'?"),
    ],
)
def test_a_component_is_checked_with_what_each_use_passes(tmp_path, use, words):
    ui = load(tmp_path, CARDS % use, state={"rope": Item(), "hero": Player()})
    [message] = messages(ui)
    assert words in message


def test_a_component_that_contains_itself_is_checked(tmp_path):
    tree = {"label": "a", "parts": []}
    tree["parts"].append(tree)
    layout = """
        components:
          branch:
            props: {of: {type: any}}
            root:
              type: panel
              children:
                - {type: text, text: "${of.lable}"}
                - {type: branch, if: false, for: part in of.parts, of: "${[part][0]}"}
        root: {type: branch, of: "${tree}"}
    """
    [problem] = load(tmp_path, layout, state={"tree": tree}).check()
    assert problem.suggestion == "label"


def test_what_a_handler_assigns_gives_a_name_its_type():
    picker = {"type": "button", "for": "item in player.bag", "on_click": "chosen = item"}
    shown = {"type": "text", "text": "${chosen.pirce} ${chosen.name}"}
    [problem] = hidden({"type": "panel", "children": [shown, picker]}).check()
    assert problem.suggestion == "price"


def test_an_empty_list_in_the_state_goes_by_its_annotation():
    stock: list[Item] = []
    [problem] = hidden(
        {"type": "text", "for": "i in stock", "text": "${i.pirce}"}, stock=stock
    ).check()
    assert problem.suggestion == "price"


def test_what_the_program_provides_later_passes():
    widget = {"type": "button", "text": "${winner} ${player.medal}", "on_click": "celebrate"}
    ui = hidden(widget)

    @ui.on
    def finish():
        ui.state.winner = "Bo"
        ui.state.player.medal = "gold"
        ui.on("celebrate", print)

    assert ui.check() == []


def test_the_callers_next_lines_do_not_count():
    ui = hidden({"type": "button", "text": "${coins}", "on_click": "spend"})
    assert len(ui.check()) == 2
    ui.state.coins = 1
    ui.on("spend", lambda: None)
    assert ui.check() == []


def test_with_computed_names_only_near_misses_count():
    ui = hidden({"type": "text", "text": "${zebra} ${plaeyr}"})
    ui.on("restore", lambda saved: ui.state.update(saved))
    assert [each.suggestion for each in ui.check()] == ["player"]


def test_pushed_screens_are_checked_with_the_state_that_they_share(tmp_path):
    write(
        tmp_path / "shop.yaml", "state: {gold: 1}\nroot: {type: button, on_click: push('bag.yaml')}"
    )
    write(tmp_path / "bag.yaml", 'root: {type: text, text: "${gold} ${level} ${glod}"}')
    write(tmp_path / "won.yaml", "root: {type: text, colr: red}")
    layout = """
        state: {level: 1}
        root: {type: button, on_click: ["push('shop.yaml')", "push('shpo.yaml')", win]}
    """
    ui = load(tmp_path, layout)
    screens = Screens(ui)

    @ui.on
    def win():
        screens.push(tmp_path / "won.yaml")

    assert {each.suggestion for each in ui.check()} == {"gold", "color", "shop.yaml"}
    assert "gold" not in ui.state and len(screens) == 1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("t('menu.paly')", "no message 'menu.paly' in locales/en; did you mean 'menu.play'?"),
        ("t('menu.play' if 1 else 'helo', name=1)", "did you mean 'hello'?"),
        ("t('mneu.' + 'play')", "did you mean 'menu.'?"),
        ("t('hello')", "needs the argument 'name'"),
        ("t('menu.' + locale()) + t('other', default='') + t('hello', name=1)", None),
    ],
)
def test_translation_keys(tmp_path, call, words):
    write(tmp_path / "locales/en.yaml", 'menu: {play: Play}\nhello: "Hi {name}"')
    ui = load(
        tmp_path,
        f'root: {{type: panel, children: [{{type: text, if: false, text: "${{{call}}}"}}]}}',
    )
    assert [words in message for message in messages(ui)] == ([True] if words else [])
    assert ui.errors == []


def test_ids_in_selectors_and_widgets_that_python_adds(tmp_path):
    ui = load(tmp_path, 'styles: {"#paly, #late": {opacity: 0}}\nroot: {type: panel, id: play}')
    ui.root.add(ui.create({"type": "text", "id": "late", "text": "${zebra}"}))
    assert [each.message[:26] for each in sorted(ui.check(), key=lambda each: each.message)] == [
        "no widget has the id 'paly",
        "unknown name 'zebra'; decl",
    ]


def test_checking_runs_no_code_of_the_programs_and_changes_nothing(tmp_path):
    ran = []

    class Watched(list):
        def __getattribute__(self, name):
            ran.append(name)
            return super().__getattribute__(name)

        def __iter__(self):
            ran.append("iter")
            return super().__iter__()

        def __repr__(self):
            ran.append("repr")
            return ""

    class Noted:
        size: "ran.append('annotation')" = 1

    @grove_ui.register_widget
    class CheckedDial(grove_ui.UIPanel):
        angle = Prop(kinds.optional(kinds.Kind("angle", lambda raw, folder: ran.append(raw), {})))

    write(tmp_path / "other.yaml", "state: {more: 1}\nroot: {type: slider}")
    layout = """
        root:
          type: panel
          children:
            - type: checked_dial
              if: false
              for: each in []
              angle: ${1}
              tooltip: ${watched.size} ${[x.y for x in watched]} ${noted.size} ${guess(1, 2)}
              on_click: push("other.yaml")
    """
    ui = load(tmp_path, layout, state={"watched": Watched([1]), "noted": Noted()})
    ui.function("guess", lambda a, b=ui.state.watched: ran.append("guess"))
    before = outline(ui.root), list(ui.state), ui.scene.version, dict(ui.tree.assets.used)
    ran.clear()
    assert ui.check() == [] and ran == []
    ui.update(0)
    assert before == (outline(ui.root), list(ui.state), ui.scene.version, ui.tree.assets.used)


def test_types_that_double_at_each_level_do_not_stall_it():
    widget = {"type": "pair", "of": "${a}", "tooltip": "${cuont}"}
    for _ in range(40):
        widget = {
            "type": "panel",
            "if": "false",
            "for": "a in [(a, a), (a, 1)]",
            "children": [widget],
        }
    pair = {"props": {"of": {"type": "any"}}, "root": {"type": "panel"}}
    layout = {"components": {"pair": pair}, "root": {"type": "panel", "children": [widget]}}
    [problem] = grove_ui.load(layout, state={"a": 1, "count": 1}).check()
    assert problem.suggestion == "count"


def test_a_prop_that_python_sets_later_may_start_as_anything(tmp_path):
    ui = load(
        tmp_path, CARDS % "{type: card, id: last, if: false, item: 0}", state={"rope": Item()}
    )
    ui.on("choose", lambda item: setattr(ui["last"], "item", item))
    assert ui.check() == []
