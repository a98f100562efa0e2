import gc
import heapq
import weakref
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grove_ui.bindings import (
    IDENTITY,
    ITEMS,
    LENGTH,
    TRUTH,
    ExpressionError,
    Reactor,
    Scope,
    StateScope,
    compile_expression,
    compile_loop,
    plain,
)


@dataclass
class Unit:
    hp: int


def test_a_write_evaluates_only_its_readers(bench):
    b = bench({"cells": [{"n": i} for i in range(50)], "values": list(range(50)), "other": 0})
    for i in range(50):
        b.watch(f"${{[cells[{i}].n]}}")  # a new list is applied whenever it is evaluated
        b.watch(f"${{[values[{i}]]}}")
    b.state.cells[7].n = -1
    b.state.values[9] = -2
    b.state.other = 1
    assert b.frame() == [[-1], [-2]]
    assert b.frame() == []


def test_own_scalars_are_never_polled(bench):
    b = bench({"player": {"hp": 1, "stats": {"luck": 2}}, "name": "Ada"})
    for text in "${name}", "${player.hp}", "${player.stats.luck * len(player)} ${upper(name)}":
        b.watch(text)
    assert not b.reactor.polls


def test_equal_values_of_another_type_are_a_change(bench):
    b = bench({"n": 1, "d": {"n": 1}})
    for text in "${n}", "${d.n}", "${n + 0 if false else n}":
        b.watch(text)
    for value in 1.0, True:
        b.state.n = b.state.d.n = value
        assert repr(b.frame()) == repr([value] * 3)


@pytest.mark.parametrize("is_own", [True, False])
def test_writes_by_c_code_are_seen(bench, is_own):
    b = bench({"queue": [5]}) if is_own else bench(queue=[5])
    b.watch("${queue[0]}")
    b.watch(compile_loop("n in queue").source, depth=ITEMS)
    heapq.heappush(b.state.queue, 2)
    assert b.frame() == [2, [2, 5]]
    heapq.heapreplace(b.state.queue, 9)
    assert b.frame() == [5, [5, 9]]


def test_the_programs_objects_are_held_as_they_are(bench):
    unit, log, tags, grid = Unit(3), deque([1]), {"a"}, np.zeros(2)
    b = bench(unit=unit, log=log, tags=tags, grid=grid)
    assert b.state.unit is unit
    for text in "${unit.hp}", "${log[-1]}", "${'b' in tags}", "${grid[1]}", "is ${unit}":
        b.watch(text)
    assert b.frame() == []
    unit.hp, grid[1] = 4, 0.5
    log.append(2)
    tags.add("b")
    assert b.frame() == [4, 2, True, 0.5, "is Unit(hp=4)"]


def test_a_container_changed_in_place_reaches_its_target(bench):
    options = [{"label": "Low"}]
    b = bench({"box": {"pad": [1, 2]}}, options=options)
    b.watch("${options}")
    b.watch("${box}")
    b.watch("${options}", depth=IDENTITY)
    options[0]["label"] = "High"
    b.state.box.pad[1] = 3
    assert b.frame() == [options, {"pad": [1, 3]}]
    assert b.frame() == []


def test_a_loop_sees_equal_items_swap_and_pairs_change(bench):
    b = bench({"rows": [{"n": 0}, {"n": 0}], "pairs": [["a", 1]]})
    rows = b.watch(compile_loop("row in rows").source, depth=ITEMS)
    pairs = b.watch(compile_loop("i, (key, n) in enumerate(pairs)").source, depth=ITEMS)
    b.state.rows.reverse()
    b.state.pairs[0][1] = 2
    b.frame()
    assert rows.value[0] is b.state.rows[0]
    assert pairs.value == [(0, ("a", 2))]


@pytest.mark.parametrize("text", ["row in rows", "i, row in enumerate(rows)"])
def test_a_virtual_list_pays_nothing_per_item(bench, text):
    class Rows(Sequence):
        length, reads = 10**7, 0

        def __len__(self):
            return self.length

        def __getitem__(self, index):
            self.reads += 1
            return index

    rows, loop = Rows(), compile_loop(text)
    b = bench(rows=rows)
    b.watch(loop.source, depth=LENGTH)
    assert b.frame() == []
    rows.length += 1
    (shown,) = b.frame()
    assert len(shown) == 10**7 + 1
    assert loop.row(shown[12])["row"] == 12
    assert rows.reads == 1


def test_a_function_is_called_each_frame_and_applied_on_change(bench):
    b = bench()
    b.watch("${best()}")
    assert "unknown function 'best'" in b.failures["${best()}"]
    scores = [1]
    b.reactor.functions["best"] = lambda: (score for score in scores)
    assert b.frame() == [[1]]
    assert not b.failures
    assert b.frame() == []
    scores.append(2)
    assert b.frame() == [[1, 2]]


def test_a_binding_recovers_when_its_name_arrives(bench):
    b = bench()
    b.watch("${player.hp}")
    assert b.failures
    b.state.player = player = {}
    assert b.frame() == []
    player["hp"] = 2
    assert b.frame() == [2]
    assert not b.failures


def test_what_an_if_removes_does_not_fail_on_its_way_out(bench):
    b = bench({"target": {"hp": 1}})
    heard = []
    b.reactor.on_error = lambda *report: heard.append(report)
    inner = b.watch("${target.hp}")  # made first, as after a reload of the condition
    b.reactor.watch(
        compile_expression("target"),
        b.reactor.scope,
        lambda _, is_on: is_on or inner.dispose(),
        None,
        "if",
        TRUTH,
    )
    b.state.target = None
    b.frame()
    assert heard == []


def test_bindings_that_feed_each_other_are_stopped(bench):
    b = bench({"n": 0})
    scope = b.reactor.scope
    b.reactor.watch(compile_expression("n + 1"), scope, lambda _, n: scope.set("n", n), None, "n")
    b.frame()
    assert "never settles" in b.failures["n"]
    assert not b.reactor.dirty


def test_a_row_follows_its_item_and_forgets_the_last(bench):
    b = bench({"rows": [{"hp": 1}, {"hp": 2}]})
    scope = Scope(b.reactor.scope, {"row": b.state.rows[0]})
    b.watch("${row.hp}", scope)
    for row, hp in (b.state.rows[1], 2), ({"hp": 3}, 3), (Unit(4), 4), (b.state.rows[1], 2):
        scope.set("row", row)
        assert b.frame() == [hp]
    b.state.rows[0].hp = 9
    assert not b.reactor.dirty
    assert not b.reactor.polls


def test_a_disposed_binding_is_let_go(bench):
    b = bench({"player": {"hp": 1}}, units=[Unit(1)])
    b.reactor.functions["now"] = lambda: 1
    target = Unit(0)
    alive = weakref.ref(target)
    text = compile_expression("player.hp + units[0].hp + now()")
    b.reactor.watch(text, b.reactor.scope, lambda *_: None, target, "").dispose()
    del target
    gc.collect()
    assert alive() is None
    assert not b.reactor.polls


def test_a_name_that_a_reload_adds_or_removes_is_found_again(bench):
    b = bench({"n": "outer"})
    local = StateScope(b.reactor.scope, {})
    b.watch("${n}", Scope(local, {}))
    local.merge({"n": "inner"})
    assert b.frame() == ["inner"]
    local.merge({})
    assert b.frame() == ["outer"]


def test_screens_share_state(bench):
    b = bench({"n": 1})
    b.watch("${n}")
    Reactor(print, share=b.reactor).state.n = 2
    assert b.frame() == [2]


@pytest.mark.parametrize("key", [None, "x.id", "[x.id, 0]", "x"])
def test_keys_are_distinct_and_follow_their_items(bench, key):
    reactor, loop = bench().reactor, compile_loop("i, x in enumerate(xs)")
    a, b = {"id": 1}, {"id": 2}

    def keys(*items):
        expression = key and compile_expression(key)
        return list(reactor.keys(loop, expression, reactor.scope, list(enumerate(items))))

    assert len(set(keys(a, a, b))) == 3
    assert keys(a, b) == keys(b, a)[::-1]


_TEXTS = [
    "${n}",
    "${d.a}",
    "${d}",
    "${d.rows[0].a}",
    "${d.rows[n]}",
    "${d.rows[n].a}",
    "${xs[d.a]}",
    "${d.a[0]}",
    "${d.unit.hp}",
    "${len(d)} ${len(xs)}",
    "${'b' in d}",
    "${get(d, 'b', 0)}",
    "${d.a if xs else d.b}",
    "${d and 1}",
    "${sum(xs)}",
    "${xs[1:]}",
    "${n in xs}",
    "${[row.a for row in d.rows if row.a != n]}",
    "${d.rows[0] == d.rows[-1]}",
    "${items(d)}",
    "is ${d}",
    "${unit.hp}",
    "${unit.hp:03} left",
    "${6 // unit.hp if unit.hp != 2 else 'full'}",
    "${d.a + 1}",
    "${not d.a}",
    "${[unit.hp, 0]}",
    "${unit == other}",
    "${max([unit, other], key='hp').hp}",
]
_WRITES = [
    "s.n = v",
    "del s.n",
    "s.d['a'] = v",
    "s.d['a'] = [v]",
    "s.d['a'].append(v)",
    "s.d.update(b=v)",
    "s.d.setdefault('b', v)",
    "s.d |= {'a': v}",
    "s.d.pop('b')",
    "s.d.popitem()",
    "s.d.clear()",
    "s.d = {'a': v, 'rows': [{'a': v}]}",
    "s.d['rows'].insert(0, {'a': v})",
    "s.d['rows'][-1]['a'] = v",
    "s.d['rows'].reverse()",
    "s.d['rows'].pop()",
    "heapq.heappush(s.xs, v)",
    "heapq.heappop(s.xs)",
    "s.xs[-1] = v",
    "s.xs = [v]",
    "s.unit.hp = v",
    "s.unit.hp = [v]",
    "s.unit.hp = v / 1",
    "s.d['unit'] = s.unit",
    "s.unit = s.other",
    "s.unit = {'hp': v}",
]


@given(st.lists(st.lists(st.tuples(st.sampled_from(_WRITES), st.integers(0, 2))), max_size=12))
def test_tracked_values_equal_fresh_ones_after_any_writes(bench, frames):
    own = {"n": 0, "xs": [1, 2], "d": {"a": 1, "rows": [{"a": 0}, {"a": 0}]}}
    b = bench(own, unit=Unit(1), other=Unit(2))
    shown = {}
    for text in _TEXTS:
        binding = b.watch(text)
        binding.apply = lambda _, value, text=text: shown.update({text: plain(value)})
        shown[text] = plain(binding.value)
    for writes in frames:
        for write, value in writes[:3]:
            try:
                exec(write, {"s": b.state, "v": value, "heapq": heapq})
            except (LookupError, AttributeError):
                continue
        b.frame()
        for text in _TEXTS:
            try:
                assert shown[text] == b.value(text), text
                assert text not in b.failures
            except ExpressionError as error:
                assert b.failures[text] == str(error)
        assert b.frame() == []


@given(st.lists(st.tuples(st.booleans(), st.sampled_from([0, 3, "", "a", None, [], [1]]))))
def test_a_condition_on_a_field_follows_its_value_and_its_row(bench, steps):
    b = bench()
    row = Scope(b.reactor.scope, {"unit": Unit(1)})
    binding = b.watch(compile_expression("unit.hp"), row, TRUTH)
    for is_replaced, value in steps:
        if is_replaced:
            row.set("unit", Unit(value))
        else:
            row.get("unit").hp = value
        b.frame()
        assert binding.value is bool(value) and b.frame() == []


@pytest.mark.parametrize("text", ["${bag == 1}", "${len(bag)}", "${not bag}", "${bag}"])
def test_an_object_that_fails_to_answer_is_asked_again(bench, text):
    class Bag:
        def __len__(self):
            return self.size

        def __eq__(self, other):
            return self.size == other

        def __str__(self):
            return str(self.size)

    b = bench(bag=(bag := Bag()))
    b.watch(text)
    assert text in b.failures
    bag.size = 1
    assert len(b.frame()) == 1 and not b.failures


def test_a_field_follows_its_row_to_another_item(bench):
    b = bench({"first": {"hp": 1}, "second": {"hp": 2}})
    row = Scope(b.reactor.scope, {"unit": b.state.first})
    b.watch("${unit.hp}", row)
    b.state.first.hp = 3
    assert b.frame() == [3]
    row.set("unit", b.state.second)
    assert b.frame() == [2]
    b.state.first.hp, b.state.second.hp = 4, 5
    assert b.frame() == [5]
    del b.state.second.hp
    assert b.frame() == []
    assert "no key 'hp'" in str(b.failures)
    b.state.second.hp = 6
    assert b.frame() == [6]
    assert not b.failures
