"""A game's own classes, and a run of it, for the tests of saved settings."""

import enum
from collections import Counter, defaultdict, deque
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

import grove_ui
from grove_ui.app.settings import Settings


class Rank(enum.IntEnum):
    PAGE = 1
    KNIGHT = 2


class Tongue(enum.StrEnum):
    ENGLISH = "en"
    FRENCH = "fr"


class Spot(NamedTuple):
    x: int
    y: int = 0


@dataclass
class Hero:
    name: str = ""
    rank: Rank = Rank.PAGE
    bag: list = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Rune:
    sign: str
    power: float = 1.0


@contextmanager
def run(file, state, layout=None, keys=None, **options):
    """One launch of a game that saves `keys`, or else all its state. Gives that state."""
    with grove_ui.load(layout, state=state) as ui:
        settings = Settings(ui.state, "game", keys or list(ui.state), path=file, **options)
        yield ui.state
        settings.save()


# What release 0.1.0 was given to write app/saves/0.1.0.json: each key's default, and its value.
def released():
    return {
        "volume": (0.5, 1),
        "name": ("", "Zoë 😀"),
        "limit": (60, None),
        "rank": (Rank.PAGE, Rank.KNIGHT),
        "tongue": (Tongue.ENGLISH, Tongue.FRENCH),
        "size": ((1280, 720), (800, 600)),
        "spot": (Spot(0, 0), Spot(3, 4)),
        "trail": ([(0, 0)], [(1, 2), (3, 4)]),
        "stars": ({1: 0}, {1: 3, 7: 2}),
        "pay": ({Rank.PAGE: 1}, {Rank.PAGE: 2, Rank.KNIGHT: 9}),
        "flags": ({True: "", None: ""}, {True: "on", None: "unset"}),
        "hero": (Hero("Ada"), Hero("Bo", Rank.KNIGHT, ["rope", {"oil": 2}])),
        "party": ([Hero("Ada")], [Hero("Cy"), Hero("Di", Rank.KNIGHT)]),
        "runes": ({"a": Rune("a")}, {"a": Rune("a", 2.5), "b": Rune("b")}),
        "recent": (deque(maxlen=3), deque(["x", "y"])),
        "kills": (Counter(), Counter(bat=2)),
        "seen": (defaultdict(list), {"cave": [1, 2]}),
        "gain": (np.float64(1), np.float64(0.25)),
        "token": (b"", b"\0\xff"),
        "free": (None, {"$type": "set", "items": [1, [2]], "7": None}),
    }
