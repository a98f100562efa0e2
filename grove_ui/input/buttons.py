"""What a key or a pad's button does, and which side sees it come up."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING

from grove_ui.core.event import emit, send
from grove_ui.core.hooks import Commands
from grove_ui.core.tree import Element
from grove_ui.input import navigation
from grove_ui.input.drag import Drag
from grove_ui.input.events import Composition, Key, Text
from grove_ui.input.traits import chain, click, is_draggable, listens, shortcut_owners
from grove_ui.keys import ARROWS, MODIFIER_KEYS, Chord
from grove_ui.text.scripts import cleaned

if TYPE_CHECKING:
    from grove_ui.input.seat import Seat

_REPEATING = frozenset((*ARROWS, "next", "previous"))
_STEPPING = frozenset((*ARROWS, "page_up", "page_down"))
_COMMAND_MODIFIERS = frozenset(("ctrl", "alt", "meta"))


class Buttons:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.focus = seat, seat.focus_keeper
        self._held: dict[Hashable, bool] = {}  # whether the UI took the press
        self._pushed: dict[Hashable, Element] = {}  # shown as pressed until that button is up
        self._captured: set[Hashable] = set()  # by a grab, so their repeats mean nothing
        self._key_was_command = False
        self.chords: dict[Hashable, Chord] = {}  # of the buttons that are held
        self.wants_repeats = False  # a handler of the last pad button asked for them

    def key(self, event: Key) -> bool:
        name, modifiers = event.key, frozenset(event.modifiers)
        self._key_was_command = False
        if not event.down:
            if name in MODIFIER_KEYS and self._held.get(name) and self.seat.grabber:
                emit(self.seat.grabber, "chord", Chord(name), device="keyboard")
            return self.release(name)
        if "right_alt" in self._held and {"ctrl", "alt"} <= modifiers:
            modifiers |= {"altgr"}  # which Windows reports as left Ctrl and right Alt
        if "altgr" in modifiers:
            modifiers -= {"ctrl", "alt"}
        if not event.repeat:
            self.seat.note_press("keyboard")
        return self.press(name, Chord(name, modifiers), event.repeat)

    def text(self, event: Text) -> bool:
        seat = self.seat
        seat.end_composition()
        if self._key_was_command:  # such as the Space that opened a field
            return True
        if seat.editing is None:
            return seat.wants_keyboard
        send("text", seat.editing, text=cleaned(event.text), device="keyboard")
        return True

    def composition(self, event: Composition) -> bool:
        seat = self.seat
        if seat.editing is None:
            return False
        seat.composing = bool(event.text)
        details = {"text": cleaned(event.text), "caret": event.caret, "length": event.length}
        send("composition", seat.editing, True, device="keyboard", **details)
        return True

    def press(self, button: Hashable, chord: Chord, repeat: bool = False) -> bool:
        """`button` tells apart what can be held at once; `chord` is what it stands for."""
        if repeat and (button in self._captured or not self._held.get(button)):
            return button in self._captured
        self.chords[button], self.wants_repeats = chord, False
        self._held[button] = True  # even if a handler raises
        used = self._act(button, chord, repeat) or repeat
        if button in self._held:
            self._held[button] = used
        return used

    def release(self, button: Hashable) -> bool:
        if (element := self._pushed.pop(button, None)) is not None:
            element.set_state("pressed", False)
        self._captured.discard(button)
        self.chords.pop(button, None)
        return self._held.pop(button, False)

    def release_all(self) -> None:
        for button in list(self._held):
            self.release(button)

    def _act(self, button: Hashable, chord: Chord, repeat: bool) -> bool:
        seat, device = self.seat, chord.device
        if seat.grabber is not None:
            if not repeat and chord.key not in MODIFIER_KEYS:  # those count when they come up
                self._key_was_command = True
                self._captured.add(button)
                emit(seat.grabber, "chord", chord, device=device)
            return True
        if seat.composing and device == "keyboard":
            return True
        trapped = self.focus.modal() is not None
        actions = seat.actions.named_by(chord)
        if seat.drag is not None and seat.drag.act(actions):
            return True
        if actions and seat.editing is None:
            self.focus.show_ring(True)
        types = seat.editing is not None and _types(chord)
        restore = self._undo_key(chord)
        if self._offer(chord, repeat) or types or (restore and restore()):
            return True
        if not repeat and self._shortcut(button, chord):
            self._key_was_command = True
            return True
        for action in actions:
            allowed = seat.navigation or trapped or seat.editing or action == "back"
            allowed = allowed and (not repeat or action in _REPEATING)
            if allowed and self._perform(action, button, device, repeat):
                self._key_was_command = device == "keyboard"
                self.focus.show_ring(True)
                return True
        return trapped

    def _undo_key(self, chord: Chord) -> Callable[[], bool] | None:
        if chord.key not in ("y", "z") or not chord.modifiers & _COMMAND_MODIFIERS:
            return None
        from grove_ui.input.undo_keys import prepare

        return prepare(self.seat, chord)

    def stepping_press(self, key: str | None) -> Callable[[], bool] | None:
        """If this key, or with None a pad, is held as an arrow: a test of whether it still is."""
        for button, chord in self.chords.items():
            is_meant = chord.key == key if key else chord.device == "pad"
            if is_meant and chord.key.removeprefix("pad_") in _STEPPING:
                return lambda: button in self.chords
        return None

    def _offer(self, chord: Chord, repeat: bool) -> bool:
        receiver, device = self.focus.receiver(), chord.device
        if receiver is None or not receiver.is_enabled:
            return False
        if device == "pad":
            button = chord.key.removeprefix("pad_")
            event = send("pad", receiver, button=button, repeat=repeat, device=device)
            self.wants_repeats = event.repeats
            return event.stopped
        details = {"key": chord.key, "modifiers": chord.modifiers, "value": str(chord)}
        return send("key", receiver, True, repeat=repeat, device=device, **details).stopped

    def _shortcut(self, button: Hashable, chord: Chord) -> bool:
        owners = list(filter(self.focus.can_reach, shortcut_owners(self.seat.tree, chord)))
        if not owners:
            return False
        roots = self.focus.roots()
        owner = max(owners, key=lambda w: roots.index(chain(w)[-1]))
        self.seat.tree.shared_service(Commands).prepare()
        if owner.is_mounted:
            self._push(button, owner, chord.device)
        return True

    def _push(self, button: Hashable, element: Element, device: str) -> None:
        if (before := self._pushed.get(button)) is not None:
            before.set_state("pressed", False)
        self._pushed[button] = element
        element.set_state("pressed", True)
        self.seat.activate(element, device)

    def _perform(self, action: str, button: Hashable, device: str, repeat: bool) -> bool:
        focus, current = self.focus, self.focus.current
        if action in ARROWS:
            return navigation.move(focus, action, device, repeat)
        if action in ("next", "previous"):
            return navigation.tab(focus, 1 if action == "next" else -1)
        if action in ("next_tab", "previous_tab"):
            return self._turn_page(1 if action == "next_tab" else -1, device)
        if action == "back":
            return self._go_back(device)
        if current is None:
            return False
        source = None if self.seat.drag else next(filter(is_draggable, chain(current)), None)
        only_drags = source is current and not (current.takes_focus or listens(current, ["click"]))
        if source is not None and (action == "pick_up" or (action == "accept" and only_drags)):
            Drag(self.seat, source, device).begin()
            return True
        if action == "accept":
            self._push(button, current, device)
            return True
        if action == "context_menu":
            return click(current, device, "right")
        return False

    def _go_back(self, device: str) -> bool:
        seat, receiver = self.seat, self.focus.receiver()
        if seat.editing is not None:
            # Leaving a field must not also close the dialog around it.
            if not emit(seat.editing, "back", device=device):
                seat.stop_editing()
            return True
        return receiver is not None and emit(receiver, "back", bubble=True, device=device)

    def _turn_page(self, step: int, device: str) -> bool:
        """The pages around the focus, or else the first on screen: shoulders work from anywhere."""
        current = self.focus.current
        if current is not None and send("page", current, value=step, device=device).stopped:
            return True
        return any(
            send("page", element, False, value=step, device=device).stopped
            for root in reversed(self.focus.roots())
            for element in root.walk()
            if element.handles("page") and self.focus.can_reach(element)
        )


def _types(chord: Chord) -> bool:
    """Whether a key is one that a field takes as text, or as part of typing it."""
    key = chord.key
    is_character = len(key) == 1 or key == "space" or key.startswith("kp_")
    return key in MODIFIER_KEYS or (is_character and not chord.modifiers & _COMMAND_MODIFIERS)
