"""Gives `ui.history` the usual keys, where nobody else has a use for them."""

from collections.abc import Callable

from grove_ui import keys
from grove_ui.input.seat import Seat
from grove_ui.input.traits import is_within, shortcut_owners
from grove_ui.keys import Chord
from grove_ui.model.history import UndoHistory


def prepare(seat: Seat, chord: Chord) -> Callable[[], bool] | None:
    """Call before the layout is offered a key. The result acts on it, and says whether it did."""
    is_redo = chord == Chord("z", frozenset([keys.PRIMARY, "shift"])) or (
        chord == Chord("y", frozenset(["ctrl"])) and keys.PRIMARY == "ctrl"
    )
    if not (is_redo or chord == Chord("z", frozenset([keys.PRIMARY]))):
        return None
    history = seat.tree.shared_service(UndoHistory)
    step = history.next_step(is_redo)
    if step is None or not _is_free(seat, history, chord):
        return None

    def restore() -> bool:
        modal = seat.focus_keeper.modal()
        if history.next_step(is_redo) is not step:  # a handler of the key has done it
            return False
        if modal is not None and not is_within(step.source(), modal):
            return False  # the user could not see what it changes
        action = history.redo if is_redo else history.undo
        seat.tree.reactor.call(action, None, seat.tree.root, "undo")
        return True

    return restore


def _is_free(seat: Seat, history: UndoHistory, chord: Chord) -> bool:
    """A game in its own loop may have an undo of its own, so there the keys wait to be wanted."""
    if shortcut_owners(seat.tree, chord):
        return False
    is_games = seat.actions.is_used_by_game(chord)
    if history.shortcuts is not None:
        return history.shortcuts
    if seat.actions.named_by(chord):
        return False
    return history.is_asked_for if is_games is None else not is_games
