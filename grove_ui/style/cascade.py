"""Decides each widget's values from the rules that match it and from what it inherits.

Selectors are matched from the root down. What a widget hands to its children is an
`InheritedStyle`: the inherited values and the selectors that are partly matched. Those are interned
and remember their answers, so like widgets in like places share one result, found by one lookup.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from grove_ui.bounded import BoundedDict
from grove_ui.style.backgrounds import CURRENT_COLOR, CurrentColor
from grove_ui.style.declarations import Declarations
from grove_ui.style.properties import BORDER_STYLES, BORDER_WIDTHS, DEFAULTS, INHERITED, SIDE_COLORS
from grove_ui.style.relative import Relative, Surroundings
from grove_ui.style.selectors import (
    ALWAYS,
    CHILD,
    DESCENDANT,
    PART,
    ROOT,
    Compound,
    Nth,
    Selector,
    compounds,
    holds,
    nth_of,
    specificity,
)
from grove_ui.style.sheets import Rule, Sheet
from grove_ui.style.theme import Theme

Values = dict[str, Any]
Part = tuple[str, tuple[str, ...]]  # its name, and the types of the widget that it is a part of
# Types (most specific first), id, classes, states, part, and own declarations (weakest first).
Key = tuple[
    tuple[str, ...],
    str | None,
    tuple[str, ...],
    frozenset[str],
    Part | None,
    tuple[Declarations, ...],
]

THEME_DEFAULTS, STOCK, THEME, LAYOUT = range(4)
_MOST_REMEMBERED = 20_000
_PAINTS = ("background_color", "border_color", "outline_color", "fill", "stroke")
_OF_SIDES = {name: DEFAULTS[name] for name in BORDER_STYLES + SIDE_COLORS}
_SELF_RELATIVE = ("font_size", "color")
_Rank = tuple[int, tuple[int, int, int], int]  # origin, specificity, order


class _Step:
    """One compound of a selector. Selectors that start alike share those steps, as in a trie."""

    __slots__ = ("branches", "compound", "rules")

    def __init__(self, compound: Compound) -> None:
        self.compound = compound
        self.rules: list[tuple[_Rank, Rule]] = []  # those whose selectors end here
        self.branches: dict[str, _Combinator] = {}  # by the joint that leads on


class _Combinator:
    """The steps that may come next across one joint, by a name that a widget must have."""

    __slots__ = ("_by_name", "_steps", "joint")

    def __init__(self, joint: str) -> None:
        self.joint = joint
        self._steps: dict[Compound, _Step] = {}
        self._by_name: dict[str | None, list[_Step]] = {}

    def step(self, compound: Compound) -> _Step:
        if compound not in self._steps:
            step = self._steps[compound] = _Step(compound)
            names = _names([compound.type], compound.id, compound.classes, compound.part)
            rarest = min(names, key=lambda name: len(self._by_name.get(name, ())), default=None)
            self._by_name.setdefault(rarest, []).append(step)
        return self._steps[compound]

    def steps(self, names: Iterable[str | None]) -> Iterator[_Step]:
        """The steps that a widget with these names may match."""
        return (step for name in names for step in self._by_name.get(name, ()))


def _names(
    types: Iterable[str | None], id: str | None, classes: Iterable[str], part: str | None
) -> list[str]:
    names = id and f"#{id}", *(f".{name}" for name in sorted(classes)), part and f"::{part}", *types
    return [name for name in names if name]


# A branch that a descendant may take. For a part, also the types of the widget it must belong to.
_Waiting = frozenset[tuple[_Combinator, tuple[str, ...]]]


class _Match(NamedTuple):
    rules: list[Rule]  # weakest first
    values: Values  # inherited, then the rules'
    waiting: _Waiting


class Computed:
    """A widget's longhands, where they are set. Shared: never change `values`."""

    __slots__ = ("_inherited", "_specified", "derived", "for_children", "values")

    def __init__(self, specified: Values, inherited: "InheritedStyle") -> None:
        self._specified, self._inherited = specified, inherited
        self.values = inherited.finish(specified)
        self.for_children = inherited
        self.derived: Any = None  # whatever the tree works out from `values`

    def under(self, overrides: Values) -> Values:
        """Its values with others over them. A new font size reaches the lengths in `em`."""
        return self._inherited.finish(self._specified | overrides)


class InheritedStyle:
    """All that a widget's ancestors contribute to its style."""

    __slots__ = ("_computed", "_matched", "_waiting", "cascade", "values")

    def __init__(self, cascade: "Cascade", values: Values, waiting: _Waiting) -> None:
        self.cascade = cascade
        self._waiting = waiting
        self._computed: dict[Key, Computed] = {}
        self._matched: dict[Any, _Match] = {}
        self.values = values

    def compute(self, key: Key) -> Computed:
        return self._computed.get(key) or self._compute(key)

    def override(self, values: Mapping[str, Any]) -> "InheritedStyle":
        """This style with the inherited ones among `values`, which were set at run time."""
        changed = {name: values[name] for name in INHERITED.intersection(values)}
        return self.cascade.interned(self.values | changed, self._waiting) if changed else self

    def finish(self, values: Values) -> Values:
        """Work out the values that rest on others, for a child. It may change `values`."""
        if self.cascade.theme.tokens.has_relative and Relative in map(type, values.values()):
            values = values.copy()
            # The font size and the colour are relative to the parent's, and the rest to them.
            for name in _SELF_RELATIVE:
                if name in values:
                    values[name] = self.absolute(name, values[name], values)
            values = {name: self.absolute(name, value, values) for name, value in values.items()}
        if not values.keys().isdisjoint(_OF_SIDES):
            values = _settle_sides(values)
        return _fill_current_color(values)

    def absolute(self, longhand: str, value: Any, values: Mapping[str, Any]) -> Any:
        """What any value comes to, on a child that has these `values`."""
        if type(value) is not Relative:
            return value
        return self.cascade.absolute(value, self.values if longhand in _SELF_RELATIVE else values)

    def rules(self, key: Key) -> list[Rule]:
        """The rules that apply to a widget, weakest first."""
        return self._match(key).rules

    def forget(self) -> None:
        self._computed.clear()
        self._matched.clear()

    def _compute(self, key: Key) -> Computed:
        cascade = self.cascade
        cascade.will_remember(self)
        match = self._matched.get(key[:5])
        if match is None:
            match = self._matched[key[:5]] = self._match(key)
        values = match.values.copy()
        for declarations in key[5]:
            values.update(declarations.resolve(cascade.theme))
        computed = self._computed[key] = Computed(values, self)
        inherited = {name: computed.values[name] for name in INHERITED.intersection(values)}
        if match.waiting != self._waiting or inherited != self.values:
            computed.for_children = cascade.interned(inherited, match.waiting)
        return computed

    def _match(self, key: Key) -> _Match:
        types, id, classes, states, part, _ = key
        cascade, part_name = self.cascade, part and part[0]
        names = {None, *_names(types, id, classes, part_name)}
        complete: list[tuple[_Rank, Rule]] = []
        waiting = {
            (branch, owner)
            for branch, owner in self._waiting
            # A part belongs to the nearest widget of its owner's type.
            if branch.joint != CHILD and not (owner and owner == types)
        }
        for branch, owner in (*self._waiting, (cascade.first, ())):
            if part and owner and part[1][0] not in owner:
                continue
            for step in branch.steps(names):
                compound = step.compound
                if compound.part in (None, part_name) and compound.matches(
                    types, id, classes, states
                ):
                    complete += step.rules
                    waiting.update(
                        (following, types if joint == PART else ())
                        for joint, following in step.branches.items()
                    )
        rules = cascade.in_force(complete)
        values = self.values.copy()
        for rule in rules:
            values.update(rule.declarations.resolve(self.cascade.theme))
        return _Match(rules, values, frozenset(waiting))


def _settle_sides(values: Values) -> Values:
    """Leave out the defaults that `border` has set, and the width of a side that has no line."""
    for name, default in _OF_SIDES.items():
        if values.get(name, "") == default:
            del values[name]
    if values.keys().isdisjoint(BORDER_STYLES):
        return values
    sides = zip(BORDER_WIDTHS, map(values.get, BORDER_STYLES), strict=True)
    return values | {width: 0.0 for width, style in sides if style in ("none", "hidden")}


def _fill_current_color(values: Values) -> Values:
    """Give `color` to each paint that follows it."""
    if "border_color" not in values and any(map(values.get, BORDER_WIDTHS)):
        values["border_color"] = CURRENT_COLOR
    if "outline_color" not in values and values.get("outline_width"):
        values["outline_color"] = CURRENT_COLOR
    for name in _PAINTS:
        if type(values.get(name)) is CurrentColor:
            values[name] = CurrentColor(values.get("color", DEFAULTS["color"]))
    return values


def _written(rule: Rule) -> object:
    return rule.condition, rule.declarations.folder, rule.declarations.raw


class Cascade:
    """The rules of one UI. The layout's beat the theme's, which beat the stock controls'.

    `stock_sheets` may grow: new ones are noticed before the next widget is matched.
    `qualified` rewrites the theme's rules where the layout hides a stock type that they name.
    """

    def __init__(
        self,
        theme: Theme,
        stock_sheets: Sequence[Sheet],
        layout_sheet: Sheet,
        size: tuple[float, float],
        qualified: Callable[[Sheet], Sheet] = tuple,
    ) -> None:
        self.theme = theme
        self.size = size
        self._stock_sheets = stock_sheets
        self._stock_count = 0
        self._stock_rules: dict[Selector, list[object]] = {}
        self._ids: set[str] = set()
        self._states: set[str] = set()
        self._positions: dict[str, Nth] = {}
        self._follows_window = False  # some widget has had a length such as `50vw`
        self.first = _Combinator(DESCENDANT)  # where every selector starts
        self._root_rules: list[tuple[_Rank, Rule]] = []
        self._active = {ALWAYS: True}
        self._rule_count = 0
        self._interned: BoundedDict[Any, InheritedStyle] = BoundedDict(_MOST_REMEMBERED)
        self._remembering: set[InheritedStyle] = set()
        self._remembered = 0
        self._add(qualified(theme.defaults), THEME_DEFAULTS)
        self._add(qualified(theme.sheet), THEME)
        self._add(layout_sheet, LAYOUT)
        self.sync()
        self.root = self._make_root()

    @property
    def ids(self) -> set[str]:
        """The ids that selectors name. Any other can be left out of a key."""
        if self._stock_count != len(self._stock_sheets):
            self.sync()
        return self._ids

    @property
    def states(self) -> set[str]:
        """The states that selectors name. Any other can be left out of a key."""
        self.sync()
        return self._states

    @property
    def positions(self) -> dict[str, Nth]:
        """Those among the states that stand for a place among siblings."""
        if self._stock_count != len(self._stock_sheets):
            self.sync()
        return self._positions

    def absolute(self, value: Relative, values: Mapping[str, Any]) -> Any:
        """What a value comes to beside the font size and the colour among `values`."""
        self._follows_window |= value.declaration.follows_window
        em, color = (values.get(name, DEFAULTS[name]) for name in _SELF_RELATIVE)
        return value.value_in(Surroundings(em, self._rem, self.size, color))

    def sync(self) -> None:
        """Take in the stock sheets that were added since the last call."""
        while self._stock_count < len(self._stock_sheets):
            # Looks may import the same file. Taken again, its rules would beat the first look's.
            known, sheet = self._stock_rules, self._stock_sheets[self._stock_count]
            new = [rule for rule in sheet if _written(rule) not in known.get(rule.selector, ())]
            for rule in new:
                known.setdefault(rule.selector, []).append(_written(rule))
            self._add(tuple(new), STOCK)
            self._stock_count += 1
            self._forget_answers()

    def resize(self, size: tuple[float, float]) -> bool:
        """Whether rules or lengths change. If so, `root` is new and all widgets need restyling."""
        self.size = size
        active = {condition: holds(condition, size) for condition in self._active}
        if active == self._active and not self._follows_window:
            return False
        self._active = active
        self._forget_answers()
        self._interned.clear()
        self.root = self._make_root()
        return True

    def interned(self, values: Values, waiting: _Waiting) -> InheritedStyle:
        key = frozenset(values.items()), waiting
        found = self._interned.get(key)
        if found is None:
            found = self._interned[key] = InheritedStyle(self, values, waiting)
        return found

    def will_remember(self, style: InheritedStyle) -> None:
        """Count the answers that inherited styles hold, and drop them all when there are many."""
        self.sync()
        if self._remembered >= _MOST_REMEMBERED:
            self._forget_answers()
        self._remembered += 1
        self._remembering.add(style)

    def in_force(self, ranked: list[tuple[_Rank, Rule]]) -> list[Rule]:
        """Those of some rules whose conditions hold, weakest first."""
        return [
            rule for _, rule in sorted(ranked, key=itemgetter(0)) if self._active[rule.condition]
        ]

    def _forget_answers(self) -> None:
        for style in self._remembering:
            style.forget()
        self._remembering.clear()
        self._remembered = 0

    def _add(self, sheet: Sheet, origin: int) -> None:
        for rule in sheet:
            self._rule_count += 1
            if rule.condition not in self._active:
                self._active[rule.condition] = holds(rule.condition, self.size)
            for compound in compounds(rule.selector):
                for state in compound.states - self._states:
                    self._states.add(state)
                    if nth := nth_of(state):
                        self._positions[state] = nth
                if compound.id:
                    self._ids.add(compound.id)
            rank = origin, specificity(rule.selector), self._rule_count
            if rule.selector == ROOT:
                self._root_rules.append((rank, rule))
                continue
            step = self.first.step(rule.selector[0])
            for compound in rule.selector[1:]:
                if compound.joint not in step.branches:
                    step.branches[compound.joint] = _Combinator(compound.joint)
                step = step.branches[compound.joint].step(compound)
            step.rules.append((rank, rule))

    def _make_root(self) -> InheritedStyle:
        values: Values = {}
        for rule in self.in_force(self._root_rules):
            values.update(rule.declarations.resolve(self.theme))
        self._rem: float = DEFAULTS["font_size"]
        above = InheritedStyle(self, {}, frozenset())
        self._rem = above.finish(values).get("font_size", self._rem)
        values["font_size"] = self._rem
        return self.interned(above.finish(values), frozenset())
