import datetime
import enum
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grove_ui.bindings import ExpressionError, compile_loop, compile_value, unescape

STATE = {
    "hp": 30,
    "name": "Ada",
    "nothing": None,
    "min": 5,
    "xs": [3, 1, 2],
    "player": {"hp": 80, "items": ["rope"]},
    "shop": [{"id": 1, "price": 9}, {"id": 2, "price": 4}],
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("${hp}", 30),
        ("${xs}", [3, 1, 2]),
        ("${hp}%", "30%"),
        ("${hp / 120:.0%} of ${name:>5}", "25% of   Ada"),
        ("[${nothing}]", "[]"),
        ("$${hp} is ${hp}", "${hp} is 30"),
        ("${'a:b}' + name}", "a:b}Ada"),
        ("${ {'a': 1, 'b': 2}['b'] }", 2),
        ("${xs[1:]}", [1, 2]),
        ("${xs[-1]}", 2),
        ("${player.items}", ["rope"]),
        ("${player['hp']}", 80),
        ("${[true, false, null, None]}", [True, False, None, None]),
        ("${min(min, 2)}", 2),
        ("${0 < hp <= 30 < 20}", False),
        ("${nothing and nothing.x}", None),
        ("${nothing or '' or name}", "Ada"),
        ("${'low' if hp < 50 else 1 / 0}", "low"),
        ("${not xs}", False),
        ("${-hp // 7 % 3}", 1),
        ("${2 in xs and 'hp' in player and 'd' in name and hp in {30, 31}}", True),
        ("${nothing is null}", True),
        ("${f'{name}: {hp:0{2 + 2}d}'}", "Ada: 0030"),
        ("${[x * i for i, x in enumerate(xs) if x > 1]}", [0, 4]),
        ("${[hp for hp in range(2)] + [hp]}", [0, 1, 30]),
        ("${sum(item.price for item in shop)}", 13),
        ("${sorted(shop, key='price')[0].id}", 2),
        ("${max(shop, key='price').id}", 1),
        ("${max([], default=7)}", 7),
        ("${sorted(xs, reverse=true)}", [3, 2, 1]),
        ("${zip(reversed(xs), 'ab')}", [(2, "a"), (1, "b")]),
        ("${join(xs, '-')}", "3-1-2"),
        ("${upper(replace(name, 'd', 'v'))}", "AVA"),
        ("${[get(player, 'mp', 0), get(xs, 9), get(nothing, 'x', 1)]}", [0, None, 1]),
        ("${items(shop[0]) + keys(player) + values(shop[1])}", [
            ("id", 1), ("price", 9), "hp", "items", 2, 4,
        ]),
        ("${[clamp(hp, 0, 10), round(2.567, 1), floor(2.5), int('7'), 6 & 3 | 1 << 3]}", [
            10, 2.6, 2, 7, 10,
        ]),
        (["${hp}", 4, {"to": "${name}!", "x": "$${"}], [30, 4, {"to": "Ada!", "x": "${"}]),
    ],
)  # fmt: skip
def test_values(bench, text, expected):
    value = bench(STATE).value(text)
    assert value == expected
    assert isinstance(value, type(expected))


@pytest.mark.parametrize("raw", ["plain", "$5 {x}", "$${x}", 3, None, ["a", {"b": "$${c}"}]])
def test_static_values_are_not_compiled(raw):
    assert compile_value(raw) is None
    assert repr(unescape(raw)) == repr(raw).replace("$${", "${")


def test_the_programs_own_types_are_read_as_they_are(bench):
    @dataclass
    class Unit:
        hp: int

        @property
        def is_alive(self):
            return self.hp > 0

    kills = defaultdict(int)
    b = bench(
        unit=Unit(3),
        mode=enum.Enum("Mode", "EASY").EASY,
        at=namedtuple("Point", "x y")(1, 2),
        log=deque("abc"),
        grid=np.arange(6).reshape(2, 3),
        day=datetime.date(2030, 1, 2),
        kills=kills,
        seen=Counter(),
    )
    text = "${unit.is_alive} ${mode.name} ${at.y} ${log[-2:]} ${grid[1, 2] * 2} ${day:%d.%m}"
    assert b.value(text) == "True EASY 2 ['b', 'c'] 10 02.01"
    assert b.value("${kills.orc + seen['x']}") == 0
    assert not kills


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("${hp", "never closed"),
        ("${}", "empty"),
        ("${hp +}", "not a valid expression"),
        ("${a && b}", "'and'"),
        ("${!a}", "'not'"),
        ("${a = 1}", "'=='"),
        ("${a ? b : c}", "a if condition else b"),
        ("${$accent}", "in quotes"),
        ("${name.upper()}", r"write upper\(name\)"),
        ("${sorted(xs, key=(lambda x: x))}", "key='name'"),
        ("${hpp}", "unknown name 'hpp'; did you mean 'hp'"),
        ("${player.itemz}", "did you mean 'items'"),
        ("${lne(xs)}", "unknown function 'lne'; did you mean 'len'"),
        ("${xs[7]}", "no item 7 in a list of length 3"),
        ("${nothing.x}", "null has no attribute 'x'"),
        ("${name + hp}", "text and a number"),
        ("${name:.2f}", "does not suit text"),
        ("${abs(name)}", r"abs\(\) does not take \(text\)"),
        ("${hp / 0}", "division by zero"),
    ],
)
def test_mistakes_are_explained(bench, text, words):
    with pytest.raises(ExpressionError, match=words):
        bench(STATE).value(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("items", "item in items"),
        ("x of xs", "item in items"),
        ("x in xs if x", "'if' beside"),
        ("x in xs for y in x", "nest a widget"),
        ("x.y in xs", "takes names"),
        ("x in ${xs}", "bare"),
        ("x in xs] + [1", "one 'item in items'"),
    ],
)
def test_a_bad_loop_is_explained(text, words):
    with pytest.raises(ExpressionError, match=words):
        compile_loop(text)


def test_only_the_authors_pieces_may_hold_markup(bench):
    b = bench(chat="[b]hi", line="[i]yes[/i]")
    text = compile_value("[u]${chat}[/u]${markup(line)}").marked()
    assert b.reactor.evaluate(text, b.reactor.scope).pieces == (
        ("[u]", True),
        ("[b]hi", False),
        ("[/u]", True),
        ("[i]yes[/i]", True),
    )
    whole = compile_value("${chat}").marked()
    assert b.reactor.evaluate(whole, b.reactor.scope).pieces == (("[b]hi", False),)


_OPERATORS = "+", "-", "*", "/", "//", "%", "<", "==", "!=", "and", "or"
_FORMS = [
    *(f"({{}} {operator} {{}})" for operator in _OPERATORS),
    "(not {})",
    "({} if {} else {})",
    "({} <= {} < {})",
    "max({}, -{})",
    "sum([x * {} for x in xs])",
    "sum([{} for x in xs if {}])",
    "len([x for y in [0, 1] for x in xs if {} if {}])",
]
_ARITHMETIC = st.recursive(
    st.sampled_from(["hp", "xs[0]", "len(xs)", "x", "abs(x)", "0", "2", "1.5", "True"]),
    lambda inner: st.builds(str.format, st.sampled_from(_FORMS), inner, inner, inner),
    max_leaves=15,
)


@given(_ARITHMETIC)
def test_an_expression_means_what_it_does_in_python(bench, text):
    try:
        expected = eval(text, {"hp": 30, "x": 7, "xs": [3, 1, 2]})
    except ZeroDivisionError:
        with pytest.raises(ExpressionError, match="ZeroDivision"):
            bench(STATE, x=7).value(f"${{{text}}}")
    else:
        assert repr(bench(STATE, x=7).value(f"${{{text}}}")) == repr(expected)


class Box:
    def __init__(self, text):
        self.text, self.reads = text, 0

    @property
    def query(self):
        self.reads += 1
        return self.text


def test_a_filter_works_out_only_once_what_is_the_same_for_all_items(bench):
    b = bench(box=(box := Box("B")), names=["ab", "c", "Bc"] * 100)
    b.watch("${len([name for name in names if lower(box.query) in lower(name)])}")
    assert (b.applied, box.reads) == ([200], 1)
    box.text = "A"
    assert b.frame() == [100]


def test_a_filter_calls_the_programs_function_for_each_item(bench):
    b, answers = bench(STATE), iter([True, False, True])
    b.reactor.functions["toss"] = lambda: next(answers)
    assert b.value("${[x for x in xs if toss()]}") == [3, 2]


def test_each_item_of_a_comprehension_is_a_list_of_its_own(bench):
    first, second, _ = bench(STATE).value("${[list(xs) for x in xs if len(xs) > 1]}")
    assert first == second and first is not second


def test_a_slice_of_an_array_costs_only_that_part(bench):
    b = bench(samples=(samples := np.zeros(3_000_000)))
    b.watch("${samples[-2:]}")
    samples[-1] = 7
    assert b.frame() == [[0, 7]] and not b.failures
