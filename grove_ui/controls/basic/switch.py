"""The `switch` control."""

from grove_ui.controls.basic.checkbox import Checkbox


class Switch(Checkbox, reusable=True):
    """A setting that is on or off."""

    type = "switch"
    aria_role = "switch"
