"""Easings, transitions and animations, as they are written."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from grove_ui.errors import suggest
from grove_ui.style.effects import ANY_LAYERS
from grove_ui.style.kinds import (
    DURATION,
    Kind,
    choice,
    integer,
    refusal,
    to_number,
    to_seconds,
    within,
)
from grove_ui.style.lengths import spread_evenly, to_fraction
from grove_ui.style.types import EASE, LINEAR, Animation, Easing, Transition
from grove_ui.style.words import call, check_keys, is_numeric, layers, words

DEFAULT_DURATION = 0.25
TIMING_KEYS = ("duration", "easing", "delay", "iterations", "direction", "fill")
LONGEST = 1e6  # seconds
MOST_POINTS = 256  # steps or points in one easing
SETTLED = 0.002  # of its journey: a spring this near its goal has stopped

EASINGS = {
    "linear": LINEAR,
    "ease": EASE,
    "ease-in": Easing("bezier", (0.42, 0.0, 1.0, 1.0)),
    "ease-out": Easing("bezier", (0.0, 0.0, 0.58, 1.0)),
    "ease-in-out": Easing("bezier", (0.42, 0.0, 0.58, 1.0)),
    "step-start": Easing("steps", (1, 1, 0)),
    "step-end": Easing("steps", (1, 0, 1)),
    "spring": Easing("spring", (300.0, 20.0, 1.0)),
}
_JUMPS = {
    **dict.fromkeys(["end", "jump-end"], (0, 1)),
    **dict.fromkeys(["start", "jump-start"], (1, 0)),
    "jump-both": (1, 1),
    "jump-none": (0, 0),
}
_DIRECTIONS = ("normal", "reverse", "alternate", "alternate-reverse")
_FILLS = ("none", "forwards", "backwards", "both")
_KEYWORDS = {
    **dict.fromkeys(EASINGS, "easing"),
    **dict.fromkeys(_DIRECTIONS, "direction"),
    **dict.fromkeys(_FILLS, "fill"),
    "infinite": "iterations",
    "paused": "state",
    "running": "state",
}
_DIRECTION, _FILL, _STATE = choice(*_DIRECTIONS), choice(*_FILLS), choice("running", "paused")


def _points(arguments: list[str]) -> Easing:
    """CSS's `linear(0, 1.1 60%, 1)`."""
    levels: list[float] = []
    given: dict[int, float] = {}
    for argument in arguments:
        level, *places = argument.split() or [""]
        for place in places[:2] or [""]:  # two places hold the level between them
            if place:
                given[len(levels)] = to_fraction(place)
            levels.append(within(to_number(level), -100, 100))
    points = zip(spread_evenly(given, len(levels)), levels, strict=True)
    return Easing("points", tuple(number for point in points for number in point))


def to_easing(raw: Any, folder: str = "") -> Easing:
    if isinstance(raw, str) and raw in EASINGS:
        return EASINGS[raw]
    function, arguments = call(raw)
    if function == "cubic-bezier" and len(arguments) == 4:
        x1, y1, x2, y2 = (within(to_number(argument), -100, 100) for argument in arguments)
        return Easing("bezier", (within(x1, 0, 1), y1, within(x2, 0, 1), y2))
    if function == "steps" and len(arguments) in (1, 2):
        jumps = _JUMPS[choice(*_JUMPS).parse([*arguments, "end"][1], folder)]
        count = integer(1 if any(jumps) else 2, MOST_POINTS).parse(arguments[0], folder)
        return Easing("steps", (count, *jumps))
    if function == "spring" and len(arguments) in (2, 3):
        numbers = [within(to_number(argument), 0.01, 10_000) for argument in arguments]
        return Easing("spring", (*numbers, 1.0)[:3])
    if function == "linear" and 2 <= len(arguments) <= MOST_POINTS:
        return _points(arguments)
    expected = "ease, linear, cubic-bezier(x1, y1, x2, y2), steps(n) or spring(stiffness, damping)"
    raise refusal(f"an easing: {expected}", raw, suggest(raw, EASINGS))


def settling_time(spring: Easing) -> float:
    """The seconds that a spring takes to come to rest."""
    stiffness, damping, mass = spring.numbers
    decay = damping / (2 * mass)
    excess = decay * decay - stiffness / mass
    slowest = decay - math.sqrt(excess) if excess > 0 else decay
    # Near critical damping the tail is (1 + t) e^-t, not e^-t.
    tail = 2.3 if abs(excess) < 0.5 * decay * decay else 0.0
    return min(60.0, (tail - math.log(SETTLED)) / max(slowest, 1e-6))


def _timing(fields: Mapping[str, Any]) -> tuple[float, Easing, float]:
    easing = to_easing(fields.get("easing", "ease"))
    natural = settling_time(easing) if easing.curve == "spring" else DEFAULT_DURATION
    duration = within(DURATION.parse(fields.get("duration", natural), ""), 0, LONGEST)
    return duration, easing, within(to_seconds(fields.get("delay", 0)), -LONGEST, LONGEST)


def _fields(layer: Any, subject: str, bare: str) -> dict[str, Any]:
    """Name the words of a CSS shorthand. A number with no unit after the duration is `bare`."""
    fields: dict[str, Any] = {}
    parts = words(layer)
    has_unit = any(is_numeric(word) and str(word).endswith("s") for word in parts)
    for word in parts:
        if is_numeric(word):
            is_time = str(word).endswith("s") or (not has_unit and "duration" not in fields)
            key = bare if not is_time else "delay" if "duration" in fields else "duration"
        elif isinstance(word, str):
            key = "easing" if word.endswith(")") else _KEYWORDS.get(word, subject)
            key = subject if key in fields else key
        else:
            raise refusal(f"a {subject}, a duration and an easing", word)
        if key in fields:
            raise ValueError(f"did not expect '{word}' here{suggest(word, _KEYWORDS)}")
        fields[key] = word
    return fields


def animation_fields(text: Any) -> dict[str, Any]:
    return _fields(text, "name", "iterations")


def to_animation(layer: Any) -> Animation:
    fields = layer if isinstance(layer, Mapping) else animation_fields(layer)
    check_keys(fields, "name", *TIMING_KEYS, "state")
    name, count = fields.get("name"), fields.get("iterations", 1)
    if not isinstance(name, str):
        raise refusal("an animation's name and timing, such as pulse 1s infinite", layer)
    return Animation(
        name,
        *_timing(fields),
        math.inf
        if count in ("infinite", math.inf)
        else within(to_number(count, "a count"), 0, 1e9),
        _DIRECTION.parse(fields.get("direction", "normal"), ""),
        _FILL.parse(fields.get("fill", "none"), ""),
        _STATE.parse(fields.get("state", "running"), "") == "paused",
    )


def _animations(raw: Any, folder: str) -> tuple[Animation, ...]:
    return tuple(map(to_animation, layers(raw)))


def _passing(raw: Any, folder: str) -> tuple[Animation, ...]:
    animations = _animations(raw, folder)
    if any(animation.iterations == math.inf or animation.paused for animation in animations):
        raise ValueError("this animation has to end, so it cannot be infinite or paused")
    return animations


def transitions(longhands_of: Callable[[Any], frozenset[str]]) -> Kind:
    """`longhands_of` gives what a name in a transition stands for, or raises ValueError."""

    def one(fields: Mapping[str, Any]) -> Transition:
        check_keys(fields, "property", "duration", "easing", "delay")
        names = words(fields.get("property", "all"))
        return Transition(frozenset().union(*map(longhands_of, names)), *_timing(fields))

    def parse(raw: Any, folder: str) -> tuple[Transition, ...]:
        found = []
        for layer in layers(raw):
            if not isinstance(layer, Mapping):
                found.append(one(_fields(layer, "property", "delay")))
            elif layer.keys() & {"property", "duration", "easing", "delay"}:
                found.append(one(layer))
            else:  # {opacity: 0.2, scale: 0.1s ease-out}
                for name, timing in layer.items():
                    found.append(one(_fields(timing, "easing", "delay") | {"property": name}))
        return tuple(found)

    return Kind("property duration easing delay", parse, ANY_LAYERS)


ANIMATIONS = Kind("name duration easing delay count direction fill", _animations, ANY_LAYERS)
PASSING_ANIMATIONS = Kind("name duration easing delay", _passing, ANY_LAYERS)
