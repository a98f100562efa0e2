"""Toasts and tooltips."""

from threading import Thread

import pytest
from playing import focused_id, play
from support import context_of, overlays, write

SCREEN = """
state: {tip: Saves the game, asking: false}
root:
  type: panel
  align_items: start
  children:
    - {type: button, id: save, text: Save, tooltip: "${tip}", on_click: note("save")}
    - {type: button, id: quit, text: Quit, tooltip: Not now, disabled: true}
    - type: button
      id: sword
      text: Sword
      margin: 100
      children:
        - {type: tooltip, id: card, delay: 0.1, children: [{type: text, id: stats, text: Sharp}]}
    - {type: dialog, id: dialog, open: "${asking}", text: Sure?}
"""


def showing(ui, type):
    ui.update(0)
    return [layer.text for layer in overlays(ui) if layer.type == type and layer.open]


def test_a_tooltip_waits_follows_its_text_and_leaves_nothing_behind(tmp_path):
    ui, pilot, _ = play(tmp_path, SCREEN)
    count = len(list(ui.root.walk()))
    pilot.hover("save")
    assert not showing(ui, "tooltip") and 0 < ui.sleep_time <= 0.5
    pilot.advance(0.6)
    ui.state.tip = "Saved"
    assert showing(ui, "tooltip") == ["Saved"]
    pilot.hover((500, 300))
    pilot.advance(0.5)
    assert (len(list(ui.root.walk())), ui.busy) == (count, False)


def test_a_tooltip_flips_to_fit_and_is_never_hit(tmp_path):
    ui, pilot, _ = play(tmp_path, SCREEN)
    pilot.hover("save")
    pilot.advance(1)
    x, y, _, height = overlays(ui)[0].rect
    assert x >= 0 and y >= ui["save"].rect.height
    assert ui["quit"] in context_of(ui).widget_at(x + 20, y + height / 2).ancestors()


def test_the_next_tooltip_shows_at_once_even_on_a_disabled_button(tmp_path):
    ui, pilot, _ = play(tmp_path, SCREEN)
    pilot.hover("save")
    pilot.advance(1)
    pilot.hover("quit")
    assert showing(ui, "tooltip") == ["Not now"]


def test_a_press_silences_it(tmp_path):
    ui, pilot, notes = play(tmp_path, SCREEN)
    pilot.hover("save")
    pilot.advance(1)
    pilot.click("save")
    pilot.advance(1)
    assert (showing(ui, "tooltip"), notes) == ([], ["save"])


@pytest.mark.parametrize("device", ["press", "pad"])
def test_focus_by_keys_or_pad_shows_it(tmp_path, device):
    ui, pilot, _ = play(tmp_path, SCREEN)
    getattr(pilot, device)("down")
    pilot.advance(1)
    assert showing(ui, "tooltip") == ["Saves the game"]
    getattr(pilot, device)("down")
    pilot.advance(0.2)
    assert (ui["card"].open, ui["stats"].is_shown, focused_id(ui)) == (True, True, "sword")
    assert ui["card"].rect.y < ui["sword"].rect.y


@pytest.mark.parametrize("change", ["remove", "dialog"])
def test_it_goes_when_its_owner_is_removed_or_covered(tmp_path, change):
    ui, pilot, _ = play(tmp_path, SCREEN)
    pilot.hover("save")
    pilot.advance(1)
    ui["save"].remove() if change == "remove" else ui["dialog"].show()
    assert "Saves the game" not in showing(ui, "tooltip")


def test_toasts_stack_and_go_by_themselves(tmp_path):
    ui, pilot, _ = play(tmp_path, SCREEN)
    count = len(list(ui.root.walk()))
    first, second = ui.toast("One", duration=1), ui.toast("Two", duration=2, tone="success")
    place = first.rect
    assert (place.x + place.width, place.y + place.height) == (584, 384)
    assert second.rect.y + second.rect.height < place.y and ui.focused is None
    pilot.advance(1.5)
    assert (showing(ui, "toast"), second.rect) == (["Two"], place)
    pilot.advance(1)
    assert (len(list(ui.root.walk())), ui.busy) == (count, False)


def test_a_toast_waits_under_the_pointer_and_a_click_closes_it(tmp_path):
    ui, pilot, _ = play(tmp_path, SCREEN)
    toast = ui.toast("One", duration=1)
    pilot.hover(toast)
    pilot.advance(2)
    assert toast.open
    assert pilot.click(toast) and not toast.open


@pytest.mark.parametrize("device", ["mouse", "keys", "pad"])
def test_a_toasts_action(tmp_path, device):
    ui, pilot, notes = play(tmp_path, SCREEN)
    ui["sword"].focus()
    toast = ui.toast("Dropped", action="Undo", on_action=lambda: notes.append("undo"))
    if device == "mouse":
        pilot.click(toast.part("action"))
    elif device == "keys":
        pilot.press("tab", "enter")
    else:
        pilot.pad("down", "a")
    assert (notes, toast.open, focused_id(ui)) == (["undo"], False, "sword")


def test_a_flood_keeps_the_newest(tmp_path):
    ui, _, _ = play(tmp_path, SCREEN)
    for number in range(50):
        ui.toast(str(number))
    assert showing(ui, "toast") == ["45", "46", "47", "48", "49"]


def test_a_toast_stays_over_a_dialog_and_outlives_a_reload(tmp_path):
    ui, pilot, _ = play(tmp_path, SCREEN)
    toast = ui.toast("One", placement="top")
    ui.state.asking = True
    write(tmp_path / "screen.yaml", SCREEN.replace("Sure?", "Certain?"))
    assert ui.reload()
    pilot.advance(0.5)
    assert [layer.type for layer in overlays(ui)] == ["popup", "dialog", "toast"]
    assert toast.rect[:2] == (140, 16)


def test_any_root_can_have_a_toast_and_a_wrong_option_is_named(tmp_path):
    ui, _, _ = play(tmp_path, "root: {type: text, text: Alone}")
    assert ui.toast("One").rect.width == 320
    with pytest.raises(TypeError, match="duration"):
        ui.toast("Two", durration=1)


def test_a_toast_from_another_thread_waits_for_the_next_update(tmp_path):
    ui, _, _ = play(tmp_path, SCREEN)
    worker = Thread(target=ui.toast, args=["Done"])
    worker.start()
    worker.join()
    assert overlays(ui) == []
    assert showing(ui, "toast") == ["Done"]


@pytest.mark.parametrize("how", ['open: "${saved}"', "if: saved, on_close: saved = false"])
def test_a_layouts_own_toast_shows_each_time(tmp_path, how):
    layout = f"root: {{type: panel, children: [{{type: toast, text: Saved, {how}}}]}}"
    ui, pilot, _ = play(tmp_path, layout, state={"saved": False})
    for _ in range(2):
        ui.state.saved = True
        assert showing(ui, "toast") == ["Saved"]
        pilot.advance(5)
        assert (showing(ui, "toast"), ui.state.saved) == ([], False)
