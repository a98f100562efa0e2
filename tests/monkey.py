"""Random input, for the property tests and for tools/soak.py."""

from support import overlays

from grove_ui.input import events

KEYS = [
    "tab", "tab", "enter", "space", "escape", "up", "down", "left", "right", "home", "end",
    "page_up", "page_down", "backspace", "delete", "a", "c", "v", "x", "z", "y", "f1", "f2",
    "f6", "f10",
]  # fmt: skip
MODIFIERS = [(), (), (), (), ("shift",), ("ctrl",), ("ctrl", "shift"), ("alt",)]
TEXTS = [
    "a",
    "Z",
    " ",
    "7",
    "-",
    ",",
    "[b]",
    "${x}",
    "e\u0301",
    "שלום",
    "مرحبا",
    "你好",
    "👋🏽",
    "\n",
]
DROPPED = (__file__,)


def somewhere(ui, random):
    """Mostly a point on a widget, and now and then anywhere in or around the window."""
    widget = random.choice([ui.root, *overlays(ui)])
    if random.random() < 0.9:
        widget = random.choice(list(widget.walk()))
    x, y, width, height = widget.bounds
    return x + width * random.uniform(-0.05, 1.05), y + height * random.uniform(-0.05, 1.05)


def gesture(ui, random):
    """A few events that belong together. Some leave a key, a button or a finger down."""
    start, end = somewhere(ui, random), somewhere(ui, random)
    held = frozenset(random.choice(MODIFIERS))
    button = random.choice(["left", "left", "left", "right"])
    key, pad = random.choice(KEYS), random.choice(sorted(events.PAD_BUTTONS))
    move = events.PointerMove(*start)
    press = events.PointerButton(*start, button, True, held)
    drag = [events.PointerMove(start[0] + 9, start[1] + 9), events.PointerMove(*end)]
    touch = events.Touch(*start, "down", random.randrange(2))
    tilt = events.PadAxis(random.choice(events.PAD_AXES), random.uniform(-1, 1))
    weights, gestures = zip(
        (2, [move]),
        (10, [move, press, press._replace(down=False)]),
        (2, [move, *[press, press._replace(down=False)] * 2]),
        (4, [move, press, *drag, events.PointerButton(*end, button, False)]),
        (0.3, [events.FileDrop(*start, DROPPED)]),
        (3, [move, events.Wheel(random.choice([0, 0, 0, 2]), random.uniform(-9, 9), held)]),
        (1, [touch, touch._replace(phase="up")]),
        (1, [touch, *(events.Touch(*end, phase, touch.finger) for phase in ("move", "up"))]),
        (8, [events.Key(key, True, held), events.Key(key, False, held)]),
        (4, [events.Text(random.choice(TEXTS))]),
        (1, [events.Composition(random.choice(TEXTS), 1)]),
        (4, [events.PadButton(pad), events.PadButton(pad, False)]),
        (1, [tilt, tilt._replace(value=0.0)]),
        (0.5, [random.choice([events.PadAdded(), events.PadRemoved(), events.FocusLost()])]),
        strict=True,
    )
    chosen = random.choices(gestures, weights)[0]
    return chosen[:-1] if random.random() < 0.05 else chosen
