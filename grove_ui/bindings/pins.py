"""Keeps reloads and resets away from the parts of the state that are saved."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from weakref import WeakSet

from grove_ui.bindings.state import StateDict
from grove_ui.bindings.values import alike

Initial = Mapping[Any, Any]


class Pins:
    """While it lives, these dotted places of a state are pinned."""

    def __init__(self, state: Any, paths: Iterable[str]) -> None:
        self._state = state
        self._paths = [path.split(".") for path in paths]
        _all_pins.add(self)

    def keys_in(self, mapping: StateDict) -> Iterator[str]:
        """Those that are pinned, or hold a list or an object with a pinned part."""
        for names in self._paths:
            owner, depth = self._state, 0
            while depth + 1 < len(names) and _is_mapping_at(owner, names[depth]):
                owner, depth = owner[names[depth]], depth + 1
            if owner is mapping:
                yield names[depth]


_all_pins: WeakSet[Pins] = WeakSet()


def for_reset(state: StateDict, initial: Initial) -> Initial:
    """The initial values, with the state's own in the pinned places."""
    result, pinned = dict(initial), _pinned(state)
    for key in state:
        if str(key) in pinned:
            result[key] = state[key]
        elif _is_mapping_at(state, key) and type(initial.get(key)) is dict:
            result[key] = for_reset(state[key], initial[key])
    return result


def for_merge(state: StateDict, old: Initial, new: Initial, is_pinned: bool = False) -> Initial:
    """Edited initial values, less the edits to pinned ones that the player has changed."""
    result, pinned = dict(new), _pinned(state)
    for key in old.keys() & new.keys():
        is_kept = is_pinned or str(key) in pinned
        if _is_mapping_at(state, key) and type(old[key]) is type(new[key]) is dict:
            result[key] = for_merge(state[key], old[key], new[key], is_kept)
        elif is_kept and not (key in state and alike(state[key], old[key])):
            result[key] = old[key]
    return result


def _pinned(mapping: StateDict) -> set[str]:
    return {key for pins in _all_pins for key in pins.keys_in(mapping)}


def _is_mapping_at(owner: Any, key: Any) -> bool:
    return type(owner) is StateDict and type(dict.get(owner, key)) is StateDict
