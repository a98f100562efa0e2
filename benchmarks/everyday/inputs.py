"""The everyday scenes' data. Making a frame's input is never timed."""

from __future__ import annotations

import itertools
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import scenes as s

FONT_PX, ROW_H, GAP, PANEL = 14, 36, 8, "#262a35"
PAGE_ROWS, CARDS, PLAYERS, ITEMS = 18, 24, 28, 5000
FLOATERS, NEW_FLOATERS, RISE_MS = 200, 5, 660
SERIES, POINTS = 4, 100_000


@dataclass
class Item:
    id: int
    icon: str
    name: str
    kills: int
    gold: int
    ping: int
    health: float
    owned: bool


class Inputs:
    """Mixed into an adapter. `inputs(scene)` yields what that scene's function gets each frame."""

    data: s.Data

    @cached_property
    def rng(self) -> random.Random:
        return random.Random(self.data.seed)

    def words(self, least: int, most: int) -> str:
        return " ".join(self.rng.choices(self.data.vocabulary, k=self.rng.randint(least, most)))

    def numbers(self) -> tuple[int, int, int, float]:
        rng = self.rng
        return (
            rng.randrange(120),
            rng.randrange(10 ** rng.randint(2, 5)),
            rng.randrange(300),
            rng.random(),
        )

    def items(self, count: int) -> list[Item]:
        rng, count = self.rng, max(2, round(count * self.data.scale))
        return [
            Item(
                i,
                f"{rng.randrange(s.ICONS)}.png",
                self.words(1, 3),
                *self.numbers(),
                rng.random() < 0.5,
            )
            for i in range(count)
        ]

    @cached_property
    def cards(self) -> list[dict[str, str]]:
        return [
            {"icon": x.icon, "name": x.name, "story": self.words(10, 24)} for x in self.items(CARDS)
        ]

    @cached_property
    def players(self) -> list[Item]:
        return self.items(PLAYERS)

    @cached_property
    def stock(self) -> list[Item]:
        return self.items(ITEMS)

    def inputs(self, scene: str) -> Iterator[Any]:
        rng = self.rng
        if scene == "plot":
            yield from self.signals()
        for frame in itertools.count(1):
            if scene == "page":
                yield self.items(PAGE_ROWS)
            elif scene == "resize":
                yield 900 + frame * 37 % 380
            elif scene == "scores":
                yield [self.numbers() for _ in self.players]
            elif scene == "rank":
                yield rng.sample(range(len(self.players)), len(self.players))
            elif scene == "search":
                yield sorted(rng.sample(range(len(self.stock)), len(self.stock) // 10))
            elif scene == "fling":
                yield frame * s.SCROLL_STEP % (len(self.stock) * ROW_H - s.HEIGHT)
            elif scene == "chat":
                yield self.words(1, 1), self.words(3, 40)
            elif scene == "floaters":
                resume = time.perf_counter() + 0.017  # Qt's animations tick at 60 Hz
                while time.perf_counter() < resume:
                    pass
                spot = lambda: {"x": rng.randrange(1200), "y": rng.randrange(60, 700)}  # noqa: E731
                yield [{"amount": rng.randrange(10_000), **spot()} for _ in range(NEW_FLOATERS)]

    def signals(self) -> Iterator[Any]:
        """Windows of float32 samples, shaped (series, points), sliding over long random walks."""
        import numpy as np

        count = round(POINTS * self.data.scale)
        steps = np.random.default_rng(self.data.seed).normal(size=(SERIES, 2 * count))
        walks = steps.cumsum(1).astype(np.float32)
        for frame in itertools.count():
            start = frame * 997 % count
            yield np.ascontiguousarray(walks[:, start : start + count])
