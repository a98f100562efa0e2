import os
import sys
from collections import deque
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from pathlib import PurePath
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import load

from grove_ui.bindings import (
    ITEMS,
    ExpressionError,
    Scope,
    compile_expression,
    compile_handler,
    compile_loop,
    compile_target,
    compile_value,
    readonly,
)


class Host:
    def __init__(self):
        self._secret = "hidden"
        self.hp = 5
        self.module = os
        self.kind = Host
        self.numbers = (n for n in range(3))
        self.callbacks = [print]
        self.table = {"call": print}

    def __getitem__(self, name):
        return getattr(self, name)

    def heal(self):
        self.hp += 1


@pytest.mark.parametrize(
    "text",
    [
        "host._secret",
        "host.__class__",
        "host.＿secret",
        "host._\u200d",
        "__import__('os')",
        "_x",
        "host.heal()",
        "host.callbacks[0]()",
        "'{0._secret}'.format(host)",
        "f'{host._secret}'",
        "f'{host!r}'",
        "(lambda: 1)",
        "(x := 1)",
        "(yield)",
        "(await host)",
        "[*host]",
        "max(**host)",
        "[1 for host.hp in [1]]",
        "{n: 1 for n in host}",
        "b'x'",
        "1e999",
        "host @ host",
        "host:2000000000",
        "host:.2000000000f",
        "host:٢٠٠٠٠٠٠٠٠٠",
        "-" * 100 + "1",
        "(" * 500 + "1" + ")" * 500,
        "1" + "+1" * 2000,
    ],
    ids=lambda text: text[:30],
)
def test_refused_at_load(text):
    with pytest.raises(ExpressionError):
        compile_value(f"${{{text}}}")


@pytest.mark.parametrize(
    "text",
    [
        "host.heal",
        "host.module",
        "host.kind",
        "host.numbers",
        "host['_secret']",
        "host['heal']",
        "host.callbacks[0]",
        "host.table.call",
        "get(host, '_secret')",
        "get(host, 'module')",
        "sorted([host], key='_secret')",
        "max(host.callbacks)",
        "values(host.table)",
        "[f for f in host.callbacks]",
        "str(host.callbacks)",
        "f'{host.table}'",
        "join(host.callbacks)",
        "module",
        "module.sep",
        "[module]",
        "module or 1",
        "list(numbers)",
        "1 in numbers",
        "numbers.gi_frame",
        "'x'.format",
        "leak()",
        "getattr(host, 'hp')",
        "open('x')",
        "eval('1')",
        "type(host)",
    ],
)
def test_the_interpreter_is_out_of_reach(bench, text):
    numbers = (n for n in range(3))
    b = bench(host=Host(), module=os, numbers=numbers)
    b.reactor.functions["leak"] = lambda: os
    b.watch(f"${{{text}}}")
    assert b.failures
    assert not b.applied
    assert list(numbers) == [0, 1, 2]


@pytest.mark.parametrize(
    "text",
    [
        "9 ** 9 ** 9",
        "(2 ** 2000) * (2 ** 2000)",
        "1 << 10 ** 12",
        "third ** 10 ** 9",
        "round(5, -10 ** 9)",
        "int('9' * 4000)",
        "'x' * 10 ** 10",
        "10 ** 10 * [0]",
        "log * 10 ** 10",
        "'x' * count",
        "str([[[0] * 900] * 900] * 900)",
        "str([2 ** 2000] * 300000)",
        "[[0] * 2000] * 2000 == [[0] * 2000] * 2000",
        "list(range(10 ** 12))",
        "sum(range(10 ** 12))",
        "0.5 in range(10 ** 12)",
        "total(range(10 ** 12))",
        "sum([[0] * 100] * 5000, [])",
        "[0 for a in range(10 ** 4) for b in range(10 ** 4)]",
        "[big + 'x' for i in range(1000)]",
        "[big in big for i in range(1000)]",
        "[f'{big}{i}' for i in range(1000)]",
        "join(range(1000), big)",
        "replace(big, 'x', big)",
        "strip(big, replace(big, 'x', 'y') + 'x')",
        "format(1, '2000000000')",
        "f'{1:{10 ** 10}}'",
        "'%2000000000d' % 1",
        "grid[null].T * grid",
    ],
)
def test_no_expression_hangs_or_exhausts_memory(bench, text):
    b = bench(
        big="x" * 500_000,
        log=deque([1]),
        third=Fraction(1, 3),
        grid=np.zeros(10**5),
        count=np.int64(10**10),
    )
    b.reactor.functions["total"] = sum
    b.watch(f"${{{text}}}")
    (message,) = b.failures.values()
    assert "MemoryError" not in message


def test_rows_share_one_budget_for_the_frame(bench):
    b = bench()
    for _ in range(100):
        b.watch("${len([0] * 900000)}")
    assert 0 < len(b.applied) < 10
    assert "in one frame" in str(b.failures)


def test_many_small_loops_spend_the_frames_budget_too(bench):
    b = bench()
    b.reactor.work = 10**9
    b.watch("${len([[[0 for a in 'abcde'] for b in 'abcde'] for c in 'abcde'])}")
    b.watch("${len([0, 0] * 2)}")
    assert b.applied == [4]
    assert "in one frame" in str(b.failures)


@pytest.mark.parametrize("key", [None, "n", "(0, (n,))"])
def test_huge_keys_do_not_share_a_hash(bench, key):
    reactor, items = bench().reactor, [n * sys.hash_info.modulus for n in range(50)]
    loop = compile_loop("n in items")
    keys = reactor.keys(loop, key and compile_expression(key), reactor.scope, items)
    assert len(set(map(hash, keys))) == 50


@pytest.mark.parametrize(
    ("value", "line"), [(PurePath("a" * 9999), "x /= x"), (Decimal(9), "x *= x")]
)
def test_paths_and_decimals_cannot_grow_without_end(bench, value, line):
    b = bench(x=value)
    b.reactor.run(compile_handler([line] * 12), b.reactor.scope, None)
    assert "longer than" in b.failures[None] or "too large" in b.failures[None]


@pytest.mark.parametrize("line", ["game.side.label = 'x'", "game.side.value[0] = 0"])
def test_an_enum_is_not_a_way_around_readonly(bench, line):
    side = Enum("Side", {"RED": [1]}).RED
    side.label = "Red"
    b = bench(game=readonly(SimpleNamespace(side=side)))
    b.reactor.run(compile_handler(line), b.reactor.scope, None)
    assert "read-only" in b.failures[None]
    assert b.value("${game.side.label} ${game.side.value[0]}") == "Red 1"


@pytest.mark.parametrize("text", ["${user}", "Hello ${user}", "${[user]}", "${upper(user)}"])
def test_an_objects_text_does_not_give_away_its_private_fields(tmp_path, text):
    user = SimpleNamespace(name="Ada", _token="secret")
    ui = load(tmp_path, f"root: {{type: text, text: '{text}'}}", state={"user": user})
    assert "private field '_token'" in ui.errors[0].message
    assert not ui.root.text


def test_a_handler_cannot_grow_a_value_without_end(bench):
    b = bench({"a": [0], "b": [0], "text": "x", "n": 3, "pairs": [0]})
    for line in "text += text", "n *= n", ["a = [a, a]", "b = [b, b]", "n = a == b"]:
        for _ in range(50):
            b.reactor.run(compile_handler(line), b.reactor.scope, None, None, str(line))
            b.frame()
    assert len(b.failures) == 3

    loop = compile_loop("pair in pairs")
    rows = b.watch(loop.source, depth=ITEMS)
    for _ in range(50):
        b.reactor.run(compile_handler("pairs = zip(pairs, pairs)"), b.reactor.scope, None)
        b.frame()
    assert len(b.reactor.keys(loop, None, b.reactor.scope, rows.value)) == 1


@pytest.mark.parametrize(
    "lines",
    [
        "game.hp = 0",
        "game.bag[0].n = 0",
        "game.bag += [1]",
        "game.stats['luck'] = 0",
        ["x = game.bag[0]", "x.n = 0"],
        ["x = sorted(game.bag, key='n')", "x[0].n = 0"],
        ["x = game.bag + []", "x[0].n = 0"],
        ["x = game.bag[:1] * 2", "x[0].n = 0"],
        ["x = game.stats | {}", "x.best.n = 0"],
        ["x = values(game.stats)", "x[1].n = 0"],
        ["x = [pair for pair in enumerate(game.bag)]", "x[0][1].n = 0"],
        ["x = max(game.bag, key='n')", "x.n = 0"],
    ],
    ids=str,
)
def test_readonly_withholds_writes_at_any_depth(bench, lines):
    def make():
        return SimpleNamespace(hp=5, bag=[{"n": 1}], stats={"luck": 2, "best": {"n": 1}})

    game = make()
    b = bench({"x": None}, game=readonly(game))
    b.reactor.run(compile_handler(lines), b.reactor.scope, None)
    assert "read-only" in b.failures[None]
    assert game == make()


def test_readonly_is_live_and_actions_get_the_real_object(bench):
    bag = [{"n": 1}]
    b = bench(bag=readonly(bag))
    b.watch("${bag[-1].n} of ${len(bag)}")
    loop = compile_loop("item in bag")
    rows = b.watch(loop.source, depth=ITEMS)
    first = rows.value[0]
    bag.append({"n": 7})
    assert b.frame()[0] == "7 of 2"
    assert rows.value[0] is first

    got = []
    b.reactor.actions["use"] = got.append
    b.reactor.run(compile_handler("use(item)"), Scope(b.reactor.scope, loop.row(first)), None)
    assert got[0] is bag[0]


@pytest.mark.parametrize("place", ["host.heal", "host.module", "host.fresh", "host['_secret']"])
def test_only_what_can_be_read_can_be_written(bench, place):
    host = Host()
    before = dict(vars(host))
    b = bench(host=host)
    with pytest.raises(ExpressionError):
        b.reactor.assign(compile_target(place), b.reactor.scope, 1)
    assert vars(host) == before


_SEEDS = [
    "${player.hp / 3:.0%} and ${name}",
    "${[x * 2 for i, x in enumerate(xs) if x in (1, 2)][0:1]}",
    "${sorted(items(player), reverse=true) if not xs else f'{name:>{xs[0]}}'}",
    "i, (a, b) in enumerate(zip(xs, xs))",
    "player.hp += max(xs); go(name, n=2)",
    "xs[0]",
]
_BITS = st.sampled_from([*"()[]{}:.,'\"$_*%=!\\\n\0\ud800#é0", "${", " in ", " for ", "**", "xs"])


@given(st.sampled_from(_SEEDS), st.lists(st.tuples(st.integers(0, 80), st.integers(0, 3), _BITS)))
def test_any_mutation_works_or_is_a_clear_error(bench, text, edits):
    for place, length, bit in edits[:3]:
        text = text[:place] + bit + text[place + length :]
    b = bench({"player": {"hp": 3}, "name": "Ada", "xs": [1, 2]})
    reactor = b.reactor
    for use in (
        lambda: compile_value(text) and b.watch(compile_value(text).marked()),
        lambda: b.watch(compile_loop(text).source, depth=ITEMS),
        lambda: reactor.run(compile_handler(text), reactor.scope, None),
        lambda: reactor.assign(compile_target(text), reactor.scope, 1),
    ):
        with suppress(ExpressionError):
            use()
    assert not any(word in str(b.failures) for word in ("SyntaxError", "NameError", "<lambda>"))
