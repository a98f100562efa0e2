"""What is saved comes back, with its type, into the program's own containers."""

import enum
import json
import math
import shutil
import sys
import threading
from collections import Counter, OrderedDict, defaultdict, deque
from copy import deepcopy
from dataclasses import InitVar, dataclass, field, make_dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path, PurePosixPath
from types import SimpleNamespace
from zoneinfo import ZoneInfo, available_timezones

import attrs
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from saved_game import Hero, Rank, Rune, Spot, Tongue, released, run

import grove_ui
from grove_ui.app import settings as saving


class Power(enum.Flag):
    FLY = enum.auto()
    SWIM = enum.auto()


@attrs.define
class Pet:
    name: str
    _tricks: list = attrs.Factory(list)


@attrs.frozen
class Badge:
    title: str


class Purse:
    def __init__(self, coins):
        self._coins = coins

    def __repr__(self):
        return f"Purse({self._coins})"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.json"


def restarted(file, default, value, **options):
    with run(file, {"x": default()}, **options) as state:
        state.x = value
    with run(file, {"x": default()}, **options) as state:
        return state.x


def typed(value):
    """Equal only for equal values of the same types, NaN too."""
    if isinstance(value, set | frozenset):
        return type(value), sorted(map(repr, map(typed, value)))
    if isinstance(value, dict):
        return type(value), [(typed(key), typed(value[key])) for key in value]
    if isinstance(value, list | tuple | deque):
        return type(value), list(map(typed, value))
    if isinstance(value, Hero | SimpleNamespace):
        return type(value), sorted((name, typed(item)) for name, item in vars(value).items())
    return type(value), repr(value)


WORDS = st.sampled_from(["a", "b", "1", "true", "gone", "items", "grove:set", "grove:dict", "a.b"])
ATOMS = st.one_of(
    *(st.none(), st.booleans(), st.integers(), st.text(max_size=3), WORDS, st.binary(max_size=3)),
    *(
        st.dates(),
        *(each.map(lambda t: t.replace(fold=0)) for each in (st.times(), st.datetimes())),
        st.timedeltas(),
        st.uuids(),
        st.fractions(),
    ),
    st.sampled_from([*Rank, *Tongue, Power.FLY | Power.SWIM, Power(0), Path("a/b"), Rune("r")]),
    st.sampled_from([np.float32(0.15), np.int8(-3), np.True_, Decimal("1.10"), 1.5, -0.0]),
)
KEYS = WORDS | ATOMS | st.tuples(ATOMS, ATOMS)
VALUES = st.recursive(
    ATOMS | st.floats() | st.decimals() | st.sets(KEYS, max_size=3),
    lambda inner: st.one_of(
        st.lists(inner, max_size=3),
        st.lists(inner, max_size=3).map(tuple),
        st.lists(inner, max_size=3).map(deque),
        st.dictionaries(KEYS, inner, max_size=3),
        st.dictionaries(WORDS, inner, max_size=3),
        st.dictionaries(WORDS, inner, max_size=3).map(OrderedDict),
        st.builds(Hero, inner, bag=inner),
        st.builds(Spot, inner, inner),
        st.dictionaries(st.sampled_from("pq"), inner).map(lambda named: SimpleNamespace(**named)),
    ),
    max_leaves=8,
)


@given(VALUES, st.lists(VALUES, min_size=1, max_size=3))
def test_any_value_comes_back_over_any_default(tmp_path_factory, default, values):
    file = tmp_path_factory.mktemp("saves") / "settings.json"
    for value in values:
        assert typed(restarted(file, lambda: deepcopy(default), value)) == typed(value)


@pytest.mark.parametrize(
    "value",
    [
        [Pet("Rex", ["sit"]), Badge("first"), Rune("r", math.inf), SimpleNamespace(a=Spot(1))],
        {Spot(1, 2): Rune("a"), Rune("b"): {Badge("c")}},
        [Counter(a=2), defaultdict(list, a=[1]), deque([1], maxlen=4), range(1, 9, 2), 1 - 2j],
        [
            bytearray(b"ab"),
            PurePosixPath("/a"),
            10**400,
            "\ud800",
            datetime(2020, 1, 1, tzinfo=UTC),
        ],
        [np.arange(6, dtype=">i2").reshape(2, 3).T, np.zeros((0, 2)), np.array([math.nan, 1])],
        [np.array(["é", "ab"]), np.datetime64("2020-02-03"), np.str_("a"), np.uint64(2**64 - 1)],
        np.array([(1, [2, 3])], [("id", "u1"), ("at", "f4", 2)]),
        np.linspace(0, 1, 500, dtype=np.float16),
    ],
    ids=lambda value: type(value).__name__,
)
@pytest.mark.parametrize("default", [list, lambda: None])
def test_other_types_come_back(file, default, value):
    assert repr(restarted(file, default, value)) == repr(value)


@pytest.mark.skipif("Europe/Paris" not in available_timezones(), reason="no time zones")
def test_a_moment_keeps_its_zone(file):
    twice = datetime(2020, 10, 25, 2, 30, fold=1, tzinfo=ZoneInfo("Europe/Paris"))
    assert repr(restarted(file, lambda: timedelta(0), twice)) == repr(twice)


def test_the_programs_containers_are_filled(file):
    def start():
        held = [[0], {0}, {0: 0}, deque(maxlen=2), np.zeros(2), Hero(), Purse(0), bytearray(1)]
        return held, {"all": dict(enumerate(held)), "view": grove_ui.readonly(Hero("Eve"))}

    held, state = start()
    with run(file, state):
        held[0][:], held[4][1], held[6]._coins, held[7][0] = [1, 2], 7, 5, 9
        held[1] ^= {0, 1}
        held[2][1] = held[2].pop(0)
        held[3].extend("abc")
        held[5].bag.append("rope")
        state["view"]._viewed.name = "Fay"
    again, state = start()
    bag = again[5].bag
    with run(file, state) as state:
        assert repr(again) == repr(held)
        assert all(map(lambda a, b: a is b, state.all.values(), again)) and bag == ["rope"]
        with pytest.raises(AttributeError, match="read-only"):
            state.view.name = state.view.name
        assert state.view.name == "Fay"


def test_the_mapping_that_the_program_gave_needs_no_frame(file):
    with run(file, given := {"best": 0}):
        given["best"] = 9
    with run(file, given := {"best": 0}):
        assert given == {"best": 9}


def test_a_list_keeps_the_objects_that_it_began_with_and_spoils_no_others(file):
    def start():
        ada, bo, sword = Hero("Ada"), Hero("Bo"), Hero("sword")
        return ada, bo, sword, {"party": [ada, bo], "worn": [sword], "grid": [[0]] * 2}

    ada, bo, _, state = start()
    with run(file, state) as state:
        ada.rank, state.party, state.worn, state.grid = Rank.KNIGHT, [ada], [bo], [[1], [2]]
    ada, _, sword, state = start()
    with run(file, state) as state:
        assert state.party[0] is ada and ada.rank is Rank.KNIGHT
        assert (state.worn, sword, state.grid) == ([Hero("Bo")], Hero("sword"), [[1], [2]])


def test_one_default_in_two_places_becomes_two(file):
    value = {"a": [1], "b": [2]}
    assert restarted(file, lambda: dict.fromkeys("ab", []), value) == value  # noqa: RUF024


def test_a_defaultdict_makes_its_own_entries(file):
    def default():
        return defaultdict(lambda: defaultdict(lambda: 7))

    (value := default())["a"]["b"] += 1
    back = restarted(file, default, value)
    assert (back["a"]["b"], back["a"]["c"]) == (8, 7)


def test_the_layouts_own_state_keeps_its_attribute_access(file):
    layout = {"state": {"slots": [{"name": "a"}], "more": {"items": 1}}, "root": {"type": "panel"}}
    with run(file, None, layout) as state:
        state.slots.append({"name": "b"})
        state.more.extra = {"keys": 2}
    with run(file, None, layout) as state:
        assert (state.slots[1].name, state.more.extra.keys, state.more.items) == ("b", 2, 1)


def test_other_classes_need_the_programs_word(file, caplog):
    assert restarted(file, list, [Purse(3)]) == []
    assert "'x[0]' is a Purse; give persist types=[Purse]" in caplog.text
    assert repr(restarted(file, list, [Purse(3)], types=[Purse])) == "[Purse(3)]"


def test_what_a_constructor_adds_is_there_again(file):
    @dataclass
    class Door:
        width: int
        is_locked: bool = False

        def __post_init__(self):
            self.area = self.width * 2
            self.lock = threading.Lock() if self.is_locked else None

    @dataclass
    class Gate:
        secret: InitVar[int]
        bars: int = 0

    assert restarted(file, list, [Door(3)])[0].area == 6
    door, gate = restarted(file, list, [Door(4, True), Gate(1, 2)], types=[Door, Gate])
    assert (door.area, door.lock.locked(), gate.bars) == (8, False, 2)


def test_a_class_may_move_gain_fields_and_lose_them(file, caplog):
    old = make_dataclass("Potion", ["name", "taste"], slots=True)
    with run(file, {"x": []}) as state:
        state.x += [old("red", 1), Rank.KNIGHT, Rank.PAGE]
    text = file.read_text().replace(f"{old.__module__}.Potion", "elsewhere.Potion")
    file.write_text(text.replace("KNIGHT", "DUKE"))
    new = make_dataclass(
        "Potion", ["name", ("uses", list, field(default_factory=list))], slots=True
    )
    with run(file, {"x": []}) as state:
        assert state.x == [new("red", []), Rank.PAGE]
        state.x.insert(0, 1)
    assert "cannot restore 'x[1]'" in caplog.text and "no member 'DUKE'" in caplog.text


def test_keys_and_members_of_a_class_that_has_moved_are_the_same_ones(file):
    def start():
        return {"pay": {Rank.PAGE: 0, Rank.KNIGHT: 0}, "runes": set()}

    with run(file, start()) as state:
        state.pay, state.runes = {Rank.KNIGHT: 1}, {Rune("a"), Rune("b")}
    file.write_text(file.read_text().replace("saved_game.", "__main__."))
    with run(file, start()) as state:
        state.pay[Rank.KNIGHT] += 1
        state.runes.remove(Rune("a"))
    with run(file, start()) as state:
        assert state == {"pay": {Rank.KNIGHT: 2}, "runes": {Rune("b")}}


def test_used_up_keys_stay_gone_and_new_ones_get_their_defaults(file):
    with run(file, {"x": {"bag": {"oil": 1, 5: 1, "map": 1}, "mode": 1}}) as state:
        del state.x["bag"]["oil"], state.x["bag"][5]
    for mode in (2, 3):
        with run(file, {"x": {"bag": {"oil": 1, "axe": 4, 5: 1, "map": 9}, "mode": 1}}) as state:
            assert list(state.x["bag"].items()) == [("axe", 4), ("map", 1)]
            state.x["mode"] = mode


def test_another_type_is_kept_if_the_program_saved_it(file):
    assert (
        restarted(file, lambda: {"cap": 60, "gain": 1}, {"cap": "none", "gain": 2})["cap"] == "none"
    )
    file.write_text(file.read_text().replace('"gain": 2', '"gain": "loud"'))
    with run(file, {"x": {"cap": 60, "gain": 1}}) as state:
        assert state.x == {"cap": "none", "gain": 1}
    with run(file, {"x": 0.5}) as state:  # the game has changed its mind
        assert state.x == 0.5


def test_reset_undoes_additions_removals_and_changes_of_type(file):
    bag = {"oil": [1], "map": (1, 2)}
    with grove_ui.load(None, state={"bag": bag}) as ui:
        settings = saving.Settings(ui.state, "game", "bag", path=file)
        bag["oil"].append(2)
        bag["axe"] = bag.pop("map")
        settings.reset()
    assert bag == {"oil": [1], "map": (1, 2)}


def looped():
    ring = {}
    ring["a"] = ring["b"] = ring
    return ring


@pytest.mark.parametrize(
    "bad",
    [object(), print, threading.Lock(), iter([]), Hero, np.array([None]), looped(), 10**5000],
    ids=lambda value: type(value).__name__,
)
def test_what_cannot_be_saved_is_named_and_stops_nothing_else(file, caplog, bad):
    with pytest.raises(ValueError, match="'odd"), run(file, {"fine": 1, "odd": [bad]}):
        pass
    assert restarted(file, list, [1]) == [1]
    with run(file, {"x": [], "y": 0, "z": 0}) as state:
        state.x, state.y = [bad], 1
        del state.z
    assert "'x" in caplog.text and "'z'" in caplog.text
    with run(file, {"x": [], "y": 0}) as state:
        assert (state.x, state.y) == ([1], 1)


def test_nor_does_it_stop_the_rest_of_its_mapping(file, caplog):
    restarted(file, lambda: {"a": 0, "b": 0}, {"a": 1, "b": 1})
    value = {"a": print, "b": 2, "c": looped(), object(): 3}
    assert restarted(file, lambda: {"a": 0, "b": 0}, value) == {"a": 1, "b": 2}
    assert "'x.a' is a builtin_function" in caplog.text


def test_a_value_too_large_to_read_again_is_refused(file, caplog, monkeypatch):
    monkeypatch.setattr(saving, "VALUE_BYTES", 100)
    assert restarted(file, str, "x" * 101) == ""
    assert "'x' is over the limit" in caplog.text


def test_a_file_of_the_first_release_opens_whole_and_stays_so(file):
    shutil.copy(Path(__file__).with_name("saves") / "0.1.0.json", file)
    for _ in range(2):
        keys = released()
        with run(file, {key: default for key, (default, _) in keys.items()}) as state:
            for key, (default, value) in keys.items():
                assert typed(state[key]) == typed(value if key != "seen" else default), key
            assert state.seen == {"cave": [1, 2]}
            state.volume = 1
    with run(file, {key: default for key, (default, _) in released().items()}) as state:
        state.stars[8] = state.pay[Rank.PAGE] = 5
        state.party.append(Hero("Ed"))
    with run(file, {key: default for key, (default, _) in released().items()}) as state:
        assert (state.stars, state.pay) == ({1: 3, 7: 2, 8: 5}, {Rank.PAGE: 5, Rank.KNIGHT: 9})
        assert [hero.name for hero in state.party] == ["Cy", "Di", "Ed"]


def test_a_file_imports_nothing_and_calls_nothing(file):
    ran = []

    @dataclass
    class Trap:
        size: int = 0
        __post_init__ = __setattr__ = lambda *_: ran.append("set")
        armed = property(lambda _: ran.append("get"), lambda *_: ran.append("property"))

    @dataclass
    class Fuse:
        def __del__(self):
            ran.append("del")

    class Plain:
        __init__ = __new__ = lambda *_: ran.append("new")

    names = ["this.s", "colorsys.X", "subprocess.Popen", "builtins.exec", "a.Fuse", "a.Plain"]
    body = {"size": 1, "armed": 1, "__class__": 1, "__post_init__": 1}
    items = [{f"grove:{name}": each} for name in (*names, "a.Trap") for each in (body, "1", [1])]
    items.append({"grove:numpy": ["O", [1], "AAAAAAAAAAA="]})
    file.write_text(json.dumps({"version": 1, "values": {"x": items}}))
    had = {"this", "colorsys"} & set(sys.modules)
    with run(file, {"x": []}) as state:
        assert [(type(item), vars(item)) for item in state.x] == [(Trap, {"size": 1})]
    assert (ran, {"this", "colorsys"} & set(sys.modules)) == ([], had)


KINDS = (
    "tuple set dict deque Counter numpy bytes range Fraction datetime float a.Hero a.Rank a.Spot"
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 2) | st.sampled_from(["", "x", "PAGE", "<f4", "1"]),
    lambda inner: st.one_of(
        st.lists(inner, max_size=3),
        st.dictionaries(st.sampled_from(["name", "rank", "bag", "x", "1", "a"]), inner, max_size=3),
        st.builds(lambda k, body: {f"grove:{k}": body}, st.sampled_from(KINDS.split()), inner),
    ),
    max_leaves=6,
)


@given(JSON, st.none() | JSON)
def test_no_file_stops_the_game_or_its_next_save(tmp_path_factory, value, note):
    file = tmp_path_factory.mktemp("saves") / "settings.json"
    values, notes = dict.fromkeys(released(), value), dict.fromkeys(released(), note)
    file.write_text(json.dumps({"version": 1, "values": values, "notes": note and notes}))
    with run(file, {key: default for key, (default, _) in released().items()}) as state:
        for key, (_, played) in released().items():
            state[key] = played
    with run(file, {"name": ""}) as state:
        assert state.name == released()["name"][1]
