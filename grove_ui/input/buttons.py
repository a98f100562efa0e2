"""What a key or a pad's button does, and which side sees it come up."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from grove_ui.input import navigation
from grove_ui.input.drag import Drag
from grove_ui.input.events import Composition, Key, Text
from grove_ui.input.traits import chain, click, is_draggable, listens, send
from grove_ui.keys import ARROWS, MODIFIER_KEYS, Chord, parse_chords
from grove_ui.text.scripts import cleaned

if TYPE_CHECKING:
    from grove_ui.core.widget import Widget
    from grove_ui.input.router import Router

_REPEATING = frozenset((*ARROWS, "next", "previous"))
_COMMAND_MODIFIERS = frozenset(("ctrl", "alt", "meta"))


class Buttons:
    def __init__(self, router: Router) -> None:
        self.router, self.focus = router, router.focus_keeper
        self._held: dict[Hashable, bool] = {}  # whether the UI took the press
        self._pushed: dict[Hashable, Widget] = {}  # shown as pressed until that button is up
        self._captured: set[Hashable] = set()  # by a grab, so their repeats mean nothing
        self._key_was_command = False

    def key(self, event: Key) -> bool:
        name, modifiers = event.key, frozenset(event.modifiers)
        self._key_was_command = False
        if not event.down:
            if name in MODIFIER_KEYS and self._held.get(name) and self.router.grabber:
                self.router.grabber.emit("chord", Chord(name), device="keyboard")
            return self.release(name)
        if "right_alt" in self._held and {"ctrl", "alt"} <= modifiers:
            modifiers |= {"altgr"}  # which Windows reports as left Ctrl and right Alt
        if "altgr" in modifiers:
            modifiers -= {"ctrl", "alt"}
        if not event.repeat:
            self.router.note_press("keyboard")
        return self.press(name, Chord(name, modifiers), event.repeat)

    def text(self, event: Text) -> bool:
        router = self.router
        router.end_composition()
        if self._key_was_command:  # such as the Space that opened a field
            return True
        if router.editing is None:
            return router.wants_keyboard
        send("text", router.editing, text=cleaned(event.text), device="keyboard")
        return True

    def composition(self, event: Composition) -> bool:
        router = self.router
        if router.editing is None:
            return False
        router.composing = bool(event.text)
        details = {"text": cleaned(event.text), "caret": event.caret, "length": event.length}
        send("composition", router.editing, True, device="keyboard", **details)
        return True

    def press(self, button: Hashable, chord: Chord, repeat: bool = False) -> bool:
        """`button` tells apart what can be held at once; `chord` is what it stands for."""
        if repeat and (button in self._captured or not self._held.get(button)):
            return button in self._captured
        self._held[button] = True  # even if a handler raises
        used = self._act(button, chord, repeat) or repeat
        if button in self._held:
            self._held[button] = used
        return used

    def release(self, button: Hashable) -> bool:
        if (widget := self._pushed.pop(button, None)) is not None:
            widget.set_state("pressed", False)
        self._captured.discard(button)
        return self._held.pop(button, False)

    def release_all(self) -> None:
        for button in list(self._held):
            self.release(button)

    def _act(self, button: Hashable, chord: Chord, repeat: bool) -> bool:
        router, device = self.router, chord.device
        if router.grabber is not None:
            if not repeat and chord.key not in MODIFIER_KEYS:  # those count when they come up
                self._key_was_command = True
                self._captured.add(button)
                router.grabber.emit("chord", chord, device=device)
            return True
        if router.composing and device == "keyboard":
            return True
        trapped = self.focus.modal() is not None
        actions = router.actions.named_by(chord)
        if router.drag is not None and router.drag.act(actions):
            return True
        if actions and router.editing is None:
            self.focus.show_ring(True)
        types = router.editing is not None and _types(chord)
        if self._offer(chord, repeat) or types:
            return True
        if not repeat and self._shortcut(button, chord):
            self._key_was_command = True
            return True
        for action in actions:
            allowed = router.navigation or trapped or router.editing or action == "back"
            allowed = allowed and (not repeat or action in _REPEATING)
            if allowed and self._perform(action, button, device, repeat):
                self._key_was_command = device == "keyboard"
                self.focus.show_ring(True)
                return True
        return trapped

    def _receiver(self) -> Widget | None:
        """The focused widget, or else the modal or the root."""
        return self.focus.current or next(iter(self.focus.roots()), None)

    def _offer(self, chord: Chord, repeat: bool) -> bool:
        receiver, device = self._receiver(), chord.device
        if receiver is None or not receiver.is_enabled:
            return False
        if device == "pad":
            button = chord.key.removeprefix("pad_")
            return send("pad", receiver, button=button, repeat=repeat, device=device).stopped
        details = {"key": chord.key, "modifiers": chord.modifiers, "value": str(chord)}
        return send("key", receiver, True, repeat=repeat, device=device, **details).stopped

    def _shortcut(self, button: Hashable, chord: Chord) -> bool:
        owners = [
            widget
            for widget in self.router.tree.having["shortcut"]
            if chord in parse_chords(widget.shortcut) and self.focus.can_reach(widget)
        ]
        if not owners:
            return False
        roots = self.focus.roots()
        self._push(button, max(owners, key=lambda w: roots.index(chain(w)[-1])), chord.device)
        return True

    def _push(self, button: Hashable, widget: Widget, device: str) -> None:
        if (before := self._pushed.get(button)) is not None:
            before.set_state("pressed", False)
        self._pushed[button] = widget
        widget.set_state("pressed", True)
        self.router.activate(widget, device)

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
        source = next(filter(is_draggable, chain(current)), None)
        only_drags = source is current and not (
            getattr(current, "takes_focus", False) or listens(current, ["click"])
        )
        if source is not None and (action == "pick_up" or (action == "accept" and only_drags)):
            Drag(self.router, source, device).begin()
            return True
        if action == "accept":
            self._push(button, current, device)
            return True
        if action == "context_menu":
            return click(current, device, "right")
        return False

    def _go_back(self, device: str) -> bool:
        router, receiver = self.router, self._receiver()
        if router.editing is not None:
            # Leaving a field must not also close the dialog around it.
            if not router.editing.emit("back", device=device):
                router.stop_editing()
            return True
        return receiver is not None and receiver.emit("back", bubble=True, device=device)

    def _turn_page(self, step: int, device: str) -> bool:
        """The pages around the focus, or else the first on screen: shoulders work from anywhere."""
        current = self.focus.current
        if current is not None and send("page", current, value=step, device=device).stopped:
            return True
        return any(
            send("page", widget, False, value=step, device=device).stopped
            for root in reversed(self.focus.roots())
            for widget in root.walk()
            if hasattr(widget, "handle_page") and self.focus.can_reach(widget)
        )


def _types(chord: Chord) -> bool:
    """Whether a key is one that a field takes as text, or as part of typing it."""
    key = chord.key
    is_character = len(key) == 1 or key == "space" or key.startswith("kp_")
    return key in MODIFIER_KEYS or (is_character and not chord.modifiers & _COMMAND_MODIFIERS)
