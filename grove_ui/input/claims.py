"""Lets a layout's own use of a key come before a tool's, such as F5 or F12."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from grove_ui.input.traits import shortcut_owners
from grove_ui.keys import Chord

if TYPE_CHECKING:
    from grove_ui.core.event import Event
    from grove_ui.core.tree import Tree
    from grove_ui.input.events import Key


def claims(tree: Tree, handle: Callable[[Key], bool], key: Key) -> bool:
    """Give the UI a key, and say whether the layout has a use for it.

    That `handle` used it says too little, since a modal takes every key to keep it from the game.
    """
    heard: list[Event] = []
    hear = partial(list.append, heard)
    tree.hooks.event.add(hear)
    try:
        used = handle(key)
    finally:
        tree.hooks.event.discard(hear)
    if shortcut_owners(tree, Chord(key.key, frozenset(key.modifiers))):
        return True
    return used and any(event.stopped or event.name != "key" for event in heard)
