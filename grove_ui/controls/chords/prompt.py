"""The `prompt` widget."""

from collections.abc import Sequence

from grove_ui import Prop, kinds
from grove_ui.authoring import (
    SHORTCUT,
    Chord,
    Control,
    parse_chords,
)
from grove_ui.controls.chords.keycaps import Cap, caps_of


def chord_for(chords: Sequence[Chord], on_pad: bool) -> Chord | None:
    """The first chord on a pad, or else the first on the keyboard or mouse."""
    return next((chord for chord in chords if (chord.device == "pad") == on_pad), None)


class FollowsInput(Control):
    """Syncs again when the player changes device, or an action is rebound."""

    def mounted(self) -> None:
        self.watch("device", self.sync)
        self.watch("actions", self.sync)
        self.sync()


class Prompt(FollowsInput, reusable=True):
    """Shows the key or pad button of an action, for the device that was last used."""

    type = "prompt"
    aria_role = "label"
    takes_focus = False
    look_names = {"caps": ()}

    action = Prop(kinds.TEXT, "", "A name in `ui.input.actions`, such as accept or back.")
    keys = Prop(SHORTCUT, None, "Chords to choose from in place of an action's: [e, pad_x].")
    text = Prop(kinds.TEXT, "", "A label after the key.")

    caps: tuple[Cap, ...] = ()

    def sync(self) -> None:
        context = self.context
        chords = parse_chords(self.keys or context.actions.get(self.action))
        chord = chord_for(chords, context.device == "pad") or next(iter(chords), None)
        self.caps = caps_of(chord, context.pad_name) if chord else ()
        self.publish(caps=self.caps)

    @property
    def aria_name(self) -> str:
        spoken = " ".join([*(cap.text for cap in self.caps), self.text]).strip()
        return str(self.aria_label or spoken)
