import pytest
from PIL import ImageChops

import grove_ui
from grove_ui.testing import Pilot

CONTROLS = {
    "button": {"text": "Play"},
    "checkbox": {"text": "Sound", "value": True},
    "switch": {"text": "Sound"},
    "slider": {"value": 0.5},
    "radio_group": {"options": ["A", "B"], "value": "A"},
    "tabs": {"children": [{"type": "panel", "title": "A"}, {"type": "panel", "title": "B"}]},
    "key_capture": {"value": "w"},
}


@pytest.mark.parametrize("theme", ["dark", "light", "high-contrast", "pixel"])
@pytest.mark.parametrize("kind", CONTROLS)
def test_focus_and_being_disabled_can_be_seen(kind, theme):
    control = {"type": kind, "id": "it", **CONTROLS[kind]}
    root = {"type": "panel", "padding": 10, "children": [control]}
    ui = grove_ui.load({"theme": theme, "root": root}, size=(200, 90))
    pilot = Pilot(ui)
    plain = pilot.screenshot().convert("RGB")
    for change in (lambda: pilot.press("tab"), lambda: ui["it"].set(disabled=True)):
        change()
        pilot.advance(0.3)
        assert ImageChops.difference(plain, pilot.screenshot().convert("RGB")).getbbox()
    pilot.screenshot()  # a disabled control is a layer, whose picture is then kept
    assert ui.stats.draw_calls == 1
