"""Importing this adds the types `knob` and `combo_box` to Grove UI."""

from extra_controls.combo_box import ComboBox
from extra_controls.knob import Knob

__all__ = ["ComboBox", "Knob"]
