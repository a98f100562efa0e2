"""CSS selectors, and conditions on the window's size."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from operator import ge, gt, le, lt
from typing import NamedTuple

from grove_ui.errors import suggest
from grove_ui.style.kinds import refusal, shown
from grove_ui.style.lengths import to_pixels
from grove_ui.style.words import split

# Any other state that a widget sets is tested with `:state(name)`, as in CSS.
STATES = (
    *("hover", "pressed", "focus", "focus-visible", "focus-within", "disabled", "checked"),
    *("selected", "open", "invalid", "editing", "dragging", "drop-target"),
)
DESCENDANT, CHILD, PART = " ", ">", "::"
LONGEST = 1000

_PIECE = re.compile(
    r"\s*(>)\s*|(\s+)|:(not|state|nth-child|nth-last-child)\(((?:[^()]|\([^()]*\))*)\)"
    r"|(::|[.#:]?)([\w-]+)|(\*)"
)
_ENDS = {
    "first-child": {"nth-child(1)"},
    "last-child": {"nth-last-child(1)"},
    "only-child": {"nth-child(1)", "nth-last-child(1)"},
}


class Nth(NamedTuple):
    """The children whose number, from 1, is `step * n + offset` for some n from 0 up."""

    step: int
    offset: int
    from_end: bool

    def matches(self, index: int, count: int) -> bool:
        past = (count - index if self.from_end else index + 1) - self.offset
        return past % self.step == 0 and past * self.step >= 0 if self.step else past == 0


def nth_of(state: str) -> Nth | None:
    """A place among siblings is a state like any other, with a name such as `nth-child(odd)`."""
    function, _, argument = state.removesuffix(")").partition("(")
    if function not in ("nth-child", "nth-last-child"):
        return None
    from tinycss2.nth import parse_nth

    try:
        step, offset = parse_nth(argument)
    except (TypeError, StopIteration, AttributeError):  # it gives None, or runs out of text
        expected = f"a number, odd, even or a form such as 3n+1 in :{function}()"
        raise refusal(expected, argument) from None
    return Nth(step, offset, function == "nth-last-child")


class Compound(NamedTuple):
    """What one widget must be. `joint` says how it relates to the compound before it."""

    joint: str = DESCENDANT
    type: str | None = None
    id: str | None = None
    classes: frozenset[str] = frozenset()
    states: frozenset[str] = frozenset()
    part: str | None = None
    excluded: "tuple[Compound, ...]" = ()

    def matches(
        self,
        types: Collection[str],
        id: str | None,
        classes: Collection[str],
        states: Collection[str],
    ) -> bool:
        return (
            (self.type is None or self.type in types)
            and (self.id is None or self.id == id)
            and self.states.issubset(states)
            and self.classes.issubset(classes)
            and not any(other.matches(types, id, classes, states) for other in self.excluded)
        )


Selector = tuple[Compound, ...]
ROOT: Selector = (Compound(states=frozenset(["root"])),)


def compounds(selector: Selector) -> Iterator[Compound]:
    """Each compound, with those inside `:not()`."""
    for compound in selector:
        yield compound
        yield from compound.excluded


def specificity(selector: Selector) -> tuple[int, int, int]:
    ids = classes = types = 0
    for compound in compounds(selector):
        ids += compound.id is not None
        classes += len(compound.classes) + len(compound.states)
        types += (compound.type is not None) + (compound.part is not None)
    return ids, classes, types


@lru_cache(maxsize=2048)
def parse_selectors(text: str) -> tuple[Selector, ...]:
    """The selectors of a comma-separated list. Raises ValueError."""
    if len(text) > LONGEST:
        raise ValueError(f"the selector is over the limit of {LONGEST:,} characters")
    return tuple(_selector(one) for one in split(text, ","))


def _selector(text: str) -> Selector:
    done: list[Compound] = []
    current, started, at = Compound(), False, 0
    while at < len(text):
        piece = _PIECE.match(text, at)
        if piece is None:
            raise ValueError(_unreadable(text, text[at]))
        child, space, function, argument, mark, name, star = piece.groups()
        at = piece.end()
        if child or space:
            if not started:
                raise ValueError(f"in the selector {shown(text)}, '>' needs a widget before it")
            done.append(current)
            current, started = Compound(CHILD if child else DESCENDANT), False
            continue
        if started and (star or mark == ""):
            raise ValueError(f"in the selector {shown(text)}, the type must come first")
        if mark == "::" and not started:  # a part of anything
            current = current._replace(part=name)
        elif mark == "::":
            done.append(current)
            current = Compound(PART, part=name)
        elif function:
            current = _with_function(current, function, argument.strip())
        elif not star:
            current = _with_name(current, mark, name)
        started = True
    if not started:
        raise ValueError(f"the selector {shown(text)} is not complete")
    selector = (*done, current)
    if selector != ROOT and any("root" in compound.states for compound in compounds(selector)):
        raise ValueError(":root stands for the window, and is only used on its own")
    return selector


def _unreadable(text: str, character: str) -> str:
    cause = {
        "+": "sibling selectors are not supported; use a class",
        "~": "sibling selectors are not supported; use a class",
        "[": "attribute selectors are not supported; use a class or a state",
        "&": "rules do not nest; write the whole selector",
    }.get(character, f"did not expect '{character}'; write one such as button.big:hover")
    return f"in the selector {shown(text)}: {cause}"


def _with_function(compound: Compound, function: str, argument: str) -> Compound:
    if function != "not":
        state = argument if function == "state" else f"{function}({argument})"
        nth_of(state)  # which checks it
        return compound._replace(states=compound.states | {state})
    inner = parse_selectors(argument)
    if any(len(selector) != 1 or selector[0].part for selector in inner):
        raise ValueError(":not() takes types, classes, ids and states, with no spaces or parts")
    return compound._replace(excluded=compound.excluded + tuple(one[0] for one in inner))


def _with_name(compound: Compound, mark: str, name: str) -> Compound:
    if mark == ".":
        return compound._replace(classes=compound.classes | {name})
    if mark == ":":
        return compound._replace(states=compound.states | (_ENDS.get(name) or {_state(name)}))
    if mark == "#" and compound.id not in (None, name):
        raise ValueError("a widget has only one id")
    return compound._replace(id=name) if mark else compound._replace(type=name)


def _state(name: str) -> str:
    if name == "active":
        return "pressed"
    if name in STATES or name == "root":
        return name
    if name.startswith("nth-") or name.endswith("-of-type"):
        raise ValueError(f"':{name}' is not supported; write :first-child or :nth-child(2n)")
    advice = suggest(name, [*STATES, *_ENDS])
    advice = advice or f"; one that is not standard is written :state({name})"
    raise ValueError(f"unknown state ':{name}'{advice}")


class Test(NamedTuple):
    measure: str  # width, height or aspect
    comparison: str
    amount: float


Condition = tuple[tuple[Test, ...], ...]  # any of these groups, and all tests in the group
ALWAYS: Condition = ((),)

_COMPARISONS = {"<": lt, "<=": le, ">": gt, ">=": ge}
_ORIENTATIONS = {"portrait": Test("aspect", "<=", 1), "landscape": Test("aspect", ">", 1)}


def parse_condition(text: str) -> Condition:
    """`@media (max-width: 600px) and (orientation: portrait), (height < 400)`."""
    if not text.startswith("@media") or len(text) > LONGEST:
        raise refusal("a selector, or a condition such as @media (max-width: 600px)", text)
    groups = text.removeprefix("@media").split(",")
    return tuple(tuple(map(_test, group.split(" and "))) for group in groups)


def _test(text: str) -> Test:
    bare = "".join(text.split()).removeprefix("(").removesuffix(")")
    if found := re.fullmatch(r"(min|max)[-_](width|height):(.+)", bare):
        return Test(found[2], ">=" if found[1] == "min" else "<=", to_pixels(found[3]))
    if found := re.fullmatch(r"(width|height)([<>]=?)(.+)", bare):
        return Test(found[1], found[2], to_pixels(found[3]))
    if found := re.fullmatch("orientation:(portrait|landscape)", bare):
        return _ORIENTATIONS[found[1]]
    raise refusal("(max-width: 600px), (height >= 400) or (orientation: portrait)", text.strip())


def holds(condition: Condition, size: tuple[float, float]) -> bool:
    width, height = size
    measures = {"width": width, "height": height, "aspect": width / height if height else 1.0}
    return any(
        all(_COMPARISONS[test.comparison](measures[test.measure], test.amount) for test in group)
        for group in condition
    )
