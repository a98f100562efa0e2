"""The `key_capture` control."""

from collections.abc import Mapping
from typing import Any

from grove_ui import Event, Prop, Widget, kinds
from grove_ui.authoring import (
    STANDARD_ACTIONS,
    Chord,
    is_within,
    parse_chord,
    parse_chords,
)
from grove_ui.controls.chords.prompt import FollowsInput, chord_for


def _chord(raw: Any, folder: str) -> str:
    text = kinds.TEXT.parse(raw, folder)
    return str(parse_chord(text)) if text else ""


def _replaced(chords: list[str], old: str, new: str) -> list[str]:
    place = chords.index(old) if old in chords else len(chords)
    return [*chords[:place], *filter(None, [new]), *chords[place + 1 :]]


class KeyCapture(FollowsInput):
    """Once clicked, takes the next key or button as its value: for rebinding."""

    type = "key_capture"
    aria_role = "button"
    look_names = {"listening": False}

    value = Prop(
        kinds.Kind("chord", _chord, kinds.TEXT.schema, takes_text=True),
        "",
        "Such as w, ctrl+s, mouse_right or pad_a.",
    )
    text = Prop(kinds.TEXT, "", "A caption, such as what the key does.")
    action = Prop(kinds.TEXT, "", "A name in `ui.input.actions` that it shows and rebinds.")
    device = Prop(
        kinds.choice("any", "keyboard", "pad"),
        "any",
        "What it takes. The mouse counts as keyboard.",
    )
    swap = Prop(
        kinds.BOOLEAN, False, "Another of the game's actions that has the chord gets the old one."
    )
    placeholder = Prop(kinds.TEXT, "Not set", "What it says while it has no value.")
    waiting_text = Prop(kinds.TEXT, "Press a key…", "What it says while it listens.")
    timeout = Prop(
        kinds.DURATION, 5.0, "When it gives up listening, since a pad has no spare button."
    )

    _agreed = ""  # the value when it and the action last matched

    def unmounted(self) -> None:
        self._listen(False)
        super().unmounted()

    def sync(self) -> None:
        """Whichever of the value and the action has changed passes that on to the other."""
        if not self.action:
            return
        if self.value != self._agreed:
            self._rebind()
            return
        chords = parse_chords(self.context.actions.get(self.action))
        if self._agreed not in map(str, chords):
            found = chord_for(chords, self.device == "pad" or self._agreed.startswith("pad_"))
            self.value = self._agreed = str(found or "")

    def _rebind(self) -> None:
        old, new = self._agreed, self.value
        self._agreed = new
        actions = self.context.actions
        chords = list(actions.get(self.action, ()))
        if new in chords:
            return
        # It replaces one of its own kind, so that rebinding a key leaves the pad's button be.
        on_pad = (new or old).startswith("pad_")
        if old not in chords or old.startswith("pad_") != on_pad:
            old = str(chord_for(parse_chords(chords), on_pad) or "")
        rivals = actions.named_by(parse_chord(new)) if self.swap and new else []
        actions[self.action] = _replaced(chords, old, new)
        for name in rivals:
            if (
                name not in STANDARD_ACTIONS
            ):  # the UI's own are in use at other times than the game's
                actions[name] = _replaced(list(actions[name]), new, old)

    def _listen(self, listening: bool) -> None:
        self.stop_timer("timeout")
        self.grab_input(listening)
        if listening and self.timeout:
            self.start_timer("timeout", self.timeout, lambda: self._listen(False))
        self.set_state("editing", listening)
        self.publish(listening=listening)

    def describe(self, widget: Widget) -> Mapping[str, Any]:
        return {"description": self.value or self.placeholder} if widget is self else {}

    def handle_click(self, event: Event) -> None:
        event.stop()
        self.context.focus(self)
        self._listen(True)

    def handle_blur(self, event: Event) -> None:
        self._listen(False)

    def handle_key(self, event: Event) -> None:
        if event.key in ("delete", "backspace") and self.value:
            event.stop()
            self.commit("")

    def handle_chord(self, event: Event) -> None:
        chord: Chord = event.value
        is_wanted = self.device == "any" or (self.device == "pad") == (chord.device == "pad")
        clicks_away = chord.key == "mouse_left" and not is_within(
            self.context.widget_at(event.x, event.y), self
        )
        if chord == Chord("escape") or clicks_away or (chord.key == "pad_b" and not is_wanted):
            self._listen(False)
        elif is_wanted and chord.is_named:
            self._listen(False)
            if str(chord) != self.value:
                self.commit(str(chord))

    @property
    def aria_name(self) -> str:
        return super().aria_name or str(self.action)
