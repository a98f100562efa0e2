"""Gives every prop and style property extreme values, in a process with 2 GB of address space.

Run with the share of the cases to try, from 0 to 1. Prints each that ends in neither a working UI
nor a short error.
"""

import logging
import math
import resource
import signal
import sys
import traceback
from itertools import product
from random import Random

import grove_ui
from grove_ui import limits
from grove_ui.core.prop import NumberProp
from grove_ui.core.registry import TYPES
from grove_ui.input import events
from grove_ui.style.properties import PROPERTIES

CPU_SECONDS = 10  # to catch a hang; the promise of 2 is for a machine that is not busy testing
LOOP = []
LOOP.append({"label": "a", "text": "a", "open": True, "options": LOOP, "children": LOOP})
NEVER_NUMBERS = {"nan": math.nan, "inf": math.inf, "-inf": -math.inf}
EXTREMES = {
    **NEVER_NUMBERS,
    "huge": 1e308,
    "-huge": -1e308,
    "tiny": 5e-324,
    "large": limits.LENGTH,
    "-large": -limits.LENGTH,
    "long int": 10**5000,
    "zero": 0,
    "negative": -1,
    "null": None,
    "nans": [math.nan, math.nan],
    "huges": [1e308, 1e308],
    "larges": [limits.LENGTH] * 2,
    "long text": "x" * (limits.TEXT_LENGTH + 1),
    "long texts": ["x" * (limits.TEXT_LENGTH + 1)],
    "odd text": "\0\ud800",
    "loop": LOOP,
    "endless": range(10**12),
    "mapping": {"a": 1},
    "object": object(),
}
WORDS = [{"type": "text", "text": "Some words", "title": "A"}] * 2
ROWS = [{"type": "text", "for": "n in range(40)", "text": "${n}"}]
# Enough for each prop to have an effect.
USUAL = {
    "text": "Some words",
    "options": ["a", "b"],
    "rows": [{"a": 1}, {"a": 2}],
    "nodes": [{"text": "a", "children": ["b"]}],
    "open": True,
    "name": "heart",
    "src": str(grove_ui.stock.folder("themes") / "pixel" / "panel.png"),
}
SPECIAL = {
    "table": {"columns": ["a"]},
    "list": {"children": ROWS},
    "text_area": {"rows": 2, "value": "Some words"},
    "number_input": {"value": 1},
    **{name: {"children": WORDS} for name in ("panel", "scroll", "split", "tabs")},
}


class HangError(BaseException):
    pass


def layout(type, **props):
    usual = {name: value for name, value in USUAL.items() if name in TYPES[type].props}
    widget = {"type": type, "id": "it", **usual, **SPECIAL.get(type, {}), **props}
    return {"root": {"type": "panel", "children": [widget]}}


def use(ui):
    """Plays with the widget, and returns the messages of its problems."""
    ui.update(0.6)
    x, y, width, height = ui["it"].rect
    assert math.isfinite(x + y + width + height), "its box is not finite"
    press = events.PointerButton(min(x + width / 2, 300), min(y + height / 2, 200))
    keys = (events.Key(key, down) for key in ("right", "down", "end") for down in (True, False))
    move = events.PointerMove(press.x + 20, press.y + 20)
    for event in (
        press,
        move,
        press._replace(down=False),
        *keys,
        events.Text("1"),
        events.Wheel(0, 1),
    ):
        ui.handle(event)
    ui.update(0.6)
    return [problem.message for problem in ui.errors]


def in_the_layout(type, name, value):
    try:
        ui = grove_ui.load(layout(type, **{name: value}))
    except grove_ui.LayoutError as error:
        return [problem.message for problem in error.diagnostics]
    return use(ui)


def through_a_binding(type, name, value):
    return use(grove_ui.load(layout(type, **{name: "${x}"}), state={"x": value}))


def from_python(type, name, value):
    ui = grove_ui.load(layout(type))
    ui.update(0)
    try:
        setattr(ui["it"], name, value)
    except ValueError as error:
        return [str(error), *use(ui)]
    return use(ui)


def cases():
    common = TYPES["panel"].props
    yield from (("panel", name, prop) for name, prop in (PROPERTIES | common).items())
    for type in TYPES:
        yield from (
            (type, name, prop) for name, prop in TYPES[type].props.items() if name not in common
        )


def hang(*_):
    raise HangError


def attempt(route, type, name, prop, label):
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        messages = route(type, name, EXTREMES[label])
        assert all(len(message) < 600 for message in messages), "a long message"
        is_null = label == "nan" and route is through_a_binding and isinstance(prop, NumberProp)
        if (
            label in NEVER_NUMBERS
            and not is_null
            and prop.kind.name.startswith(("number", "integer"))
        ):
            assert messages, "it was accepted"
    except (Exception, HangError) as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        print(f"{type}.{name} = {label}, {route.__name__}: {error!r:.200}", end="")
        print(f" at {frame.filename}:{frame.lineno}", flush=True)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def main(share):
    resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30, 2 * 2**30))
    signal.signal(signal.SIGPROF, hang)
    logging.disable()
    random = Random(0)
    for case, label, route in product(
        cases(), EXTREMES, (in_the_layout, through_a_binding, from_python)
    ):
        if random.random() < share:
            attempt(route, *case, label)


if __name__ == "__main__":
    main(float(sys.argv[1]))
