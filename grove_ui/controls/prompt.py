"""The `prompt` widget."""

from collections.abc import Sequence

from grove_ui.controls.control import Control
from grove_ui.controls.keycaps import Cap, caps_of
from grove_ui.core.common_props import SHORTCUT
from grove_ui.core.prop import Prop
from grove_ui.keys import Chord, parse_chords
from grove_ui.style.kinds import TEXT


def chord_for(chords: Sequence[Chord], on_pad: bool) -> Chord | None:
    """The first chord on a pad, or else the first on the keyboard or mouse."""
    return next((chord for chord in chords if (chord.device == "pad") == on_pad), None)


class FollowsInput(Control):
    """Syncs again when the player changes device, or an action is rebound."""

    def mounted(self) -> None:
        self.router.observers.append(self._heard)
        self.router.actions.observers.append(self.sync)
        self.tree.pollers.add(self.router.actions.refresh)
        self.sync()

    def unmounted(self) -> None:
        self.router.observers.remove(self._heard)
        self.router.actions.observers.remove(self.sync)

    def _heard(self, what: str) -> None:
        if what == "device":
            self.sync()


class Prompt(FollowsInput):
    """Shows the key or pad button of an action, for the device that was last used."""

    type = "prompt"
    aria_role = "label"
    takes_focus = False
    look_names = {"caps": ()}  # noqa: RUF012

    action = Prop(TEXT, "", "A name in `ui.input.actions`, such as accept or back.")
    keys = Prop(SHORTCUT, None, "Chords to choose from in place of an action's: [e, pad_x].")
    text = Prop(TEXT, "", "A label after the key.")

    caps: tuple[Cap, ...] = ()

    def sync(self) -> None:
        router = self.router
        chords = parse_chords(self.keys or router.actions.get(self.action))
        chord = chord_for(chords, router.device == "pad") or next(iter(chords), None)
        self.caps = caps_of(chord, router.pad_name) if chord else ()
        self.publish(caps=self.caps)

    @property
    def aria_name(self) -> str:
        spoken = " ".join([*(cap.text for cap in self.caps), self.text]).strip()
        return str(self.aria_label or spoken)
