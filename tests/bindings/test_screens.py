"""Bindings as a program meets them: through a loaded screen."""

import heapq
from contextlib import suppress
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import load, write

import grove_ui

SCREEN = """
    state:
      least: 0
      target: {hp: 3}
      rows: [{id: 0, n: 1, tags: [1]}, {id: 1, n: 2, tags: []}]
      pad: [1, 2]
    components:
      card:
        props: {row: {type: any}, place: 0}
        root:
          type: panel
          width: ${100 + row.n * 10}
          children:
            - {type: text, text: "${place}: ${row.n} of ${len(rows)}"}
            - {type: text, for: tag in row.tags, text: "${tag}"}
    root:
      type: panel
      padding: ${pad}
      children:
        - {type: text, if: target, text: "${target.hp}"}
        - type: card
          for: i, row in enumerate(rows)
          key: row.id
          if: row.n >= least
          row: ${row}
          place: ${i}
        - {type: text, for: unit in units, text: "${unit.hp} ${sum(u.hp for u in units)}"}
        - {type: text, for: "name, hp in items(target or {})", text: "${name}=${hp}"}
"""
_WRITES = [
    "s.least = v",
    "s.target = None",
    "s.target = {'hp': v}",
    "s.target['hp'] = v",
    "s.target['mp'] = v",
    "s.pad[1] = v",
    "s.rows.insert(v, {'id': v, 'n': v, 'tags': []})",
    "s.rows.pop(v)",
    "s.rows.reverse()",
    "s.rows = s.rows[v:] + s.rows[:v]",
    "s.rows[v]['n'] += 1",
    "s.rows[0]['id'] = v",
    "s.rows[v] = dict(s.rows[v])",
    "heapq.heappush(s.rows[0]['tags'], v)",
    "s.units.append(Unit(hp=v))",
    "s.units.append(s.units[0])",
    "s.units[v].hp += 1",
    "s.units.pop(0)",
]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return write(tmp_path_factory.mktemp("screens") / "screen.yaml", SCREEN)


def picture(widget):
    text = widget.text if widget.type == "text" else None
    return text, widget.rect, [picture(child) for child in widget.children]


@given(st.lists(st.lists(st.tuples(st.sampled_from(_WRITES), st.integers(0, 2))), max_size=8))
def test_a_screen_equals_a_fresh_one_after_any_writes(path, frames):
    ui = grove_ui.load(path, state={"units": []})
    ui.update(0)
    for writes in frames:
        for line, value in writes[:4]:
            with suppress(IndexError, TypeError):
                exec(line, {"s": ui.state, "v": value, "heapq": heapq, "Unit": SimpleNamespace})
        ui.update(0)
        fresh = grove_ui.load(path, state=grove_ui.plain(ui.state))
        fresh.update(0)
        assert ui.errors == []
        assert picture(ui.root) == picture(fresh.root)
    ui.update(0)
    assert not ui.busy
    assert ui.stats.laid_out == 0


def test_a_failing_binding_has_a_position_and_recovers(tmp_path, caplog):
    ui = load(tmp_path, "state: {n: 0}\nroot:\n  type: text\n  id: a\n  text: ${6 // n}")
    ui.update(0)
    (error,) = ui.errors
    assert (error.line, error.column) == (5, 9)
    assert len(caplog.records) == 1
    ui.state.n = 2
    ui.update(0)
    assert (ui["a"].text, ui.errors) == ("3", [])


@pytest.mark.parametrize(
    "line",
    [
        "width: ${float('nan')}",
        "width: ${float('inf')}px",
        "font_size: ${10 ** 9}",
        "text: ${'x' * 2000000}",
        "for: i in range(900000)",
        "for: i in 5",
        "for: a, b in [1]",
    ],
)
def test_a_bound_value_meets_the_same_limits(tmp_path, line):
    ui = load(tmp_path, f"root:\n  type: panel\n  children:\n    - type: text\n      {line}")
    assert [error.line for error in ui.errors] == [5]


def test_readonly_data_reaches_properties(tmp_path):
    look = {"pad": [4, 8]}
    ui = load(
        tmp_path,
        "root: {type: panel, padding: '${look.pad}', children: [{type: text, id: a}]}",
        state={"look": grove_ui.readonly(look)},
    )
    look["pad"][1] = 20
    ui.update(0)
    assert ui["a"].rect[:2] == (20, 4)
