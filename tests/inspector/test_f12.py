"""F12 opens the inspector only where nothing else has a use for it."""

import pytest


@pytest.mark.parametrize("around", [{"type": "panel"}, {"type": "dialog", "open": True}])
@pytest.mark.parametrize(("shortcut", "action"), [("f12", "f2"), ("f2", "f12"), ("f2", "f3")])
def test_the_layout_and_the_game_come_first(pilot, around, shortcut, action):
    button = {"type": "button", "shortcut": shortcut, "on_click": "uses += 1"}
    root = {"type": "panel", "children": [around | {"children": [button]}]}
    player = pilot({"root": root}, state={"uses": 0, "input_actions": {"photo": [action]}})
    player.press("f12")
    assert player.ui.state.uses == (shortcut == "f12")
    assert (player.ui.inspector is None) == ("f12" in (shortcut, action))
