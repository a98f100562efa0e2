"""Nothing of a row's last item shows, or is heard, once a list has given it another."""

import pytest
from PIL import Image
from support import overlays

import grove_ui
from grove_ui.input.events import PointerButton, PointerLeft, Wheel
from grove_ui.testing import Pilot


def show(items, row, **props):
    row = {"type": "panel", "for": "it in items", "height": 30, "background": "gray", **row}
    root = {"type": "list", "children": [row], **props}
    return Pilot(grove_ui.load({"root": root}, size=(400, 200), state={"items": items}))


@pytest.mark.parametrize("is_leaving_already", [False, True])
def test_no_exit_plays_for_the_last_item(is_leaving_already):
    fading = {"type": "text", "exit": "fade_out 0.5s"}
    inside = [
        {**fading, "if": "it.worn", "text": "Worn"},
        {**fading, "for": "buff in it.buffs", "text": "${buff}"},
    ]
    items = [{"worn": number < 10, "buffs": [f"Buff {number}"]} for number in range(200)]
    pilot = show(items, {"children": inside})
    pilot.advance(1)
    if is_leaving_already:
        items[2]["buffs"].clear()
        pilot.advance(0.1)
    pilot.ui.root.scroll_to(100, "start")
    pilot.advance(0.02)
    at_once = pilot.screenshot().crop((0, 0, 300, 200))
    pilot.advance(1)
    assert at_once == pilot.screenshot().crop((0, 0, 300, 200))


def test_the_pointer_leaves_the_item_that_it_entered():
    items = [{"hot": False} for _ in range(200)]
    pilot = show(items, {"on_pointer_enter": "it.hot = true", "on_pointer_leave": "it.hot = false"})
    pilot.hover((50, 20))
    for _ in range(4):
        pilot.send(Wheel(0, 1))
        pilot.advance(0.05)
        assert sum(item["hot"] for item in items) == 1
    pilot.send(PointerLeft())
    assert not any(item["hot"] for item in items)


def test_no_other_item_is_released_when_the_pressed_one_goes():
    items, heard = list(range(200)), []
    pilot = show(items, {"on_press": "note(it)", "on_release": "note(it)"})
    pilot.ui.on("note", lambda item: heard.append(item))
    pilot.send(PointerButton(50, 20))
    del items[:50]
    pilot.advance(0.05)
    pilot.send(PointerButton(50, 20, down=False))
    assert heard == [0]


def test_a_new_item_with_the_same_text_is_typed_out_again():
    line = {"type": "text", "typewriter": 10, "text": "${it.text}"}
    pilot = show([{"text": "The goblin misses."}], {"children": [line]})
    blank = pilot.screenshot()
    pilot.advance(5)
    pilot.ui.state.items = [{"text": "The goblin misses."}]
    pilot.advance(0.01)
    assert pilot.screenshot() == blank


@pytest.mark.parametrize(("before", "after", "columns"), [(50, 190, 2), (190, 50, 8)])
def test_automatic_columns_follow_a_bound_width(before, after, columns):
    items = [{"size": before}] * 100
    pilot = show(items, {"width": "${it.size}"}, columns="auto")
    pilot.advance(0.1)
    items[0]["size"] = after
    pilot.advance(0.1)
    assert len({row.rect.x for row in pilot.ui.root.children}) == columns


def test_a_right_click_reaches_no_item_that_came_meanwhile():
    pilot, heard = show(list(range(200)), {"on_right_click": "note(it)"}), []
    pilot.ui.on("note", lambda item: heard.append(item))
    pilot.send(PointerButton(50, 20, "right"))
    pilot.ui.state.items = list(range(1000, 1200))
    pilot.advance(0.05)
    pilot.send(PointerButton(50, 20, "right", down=False))
    assert heard == []


def test_a_menu_outlives_scrolling_but_not_its_item():
    menu = {"type": "menu", "options": ["Kick"], "on_close": "note(it)"}
    items, closed = list(range(200)), []
    pilot = show(items, {"children": [menu]})
    pilot.ui.on("note", lambda item: closed.append(item))
    pilot.right_click((50, 40))
    pilot.ui.root.scroll_y = 2000
    pilot.advance(0.3)
    assert overlays(pilot.ui) and closed == []
    pilot.ui.root.scroll_y = 0
    for change in (lambda: items.remove(1), lambda: items.insert(1, 1)):
        change()
        pilot.advance(0.5)
        assert not overlays(pilot.ui) and closed == [1]


def test_an_animated_image_plays_again_for_a_new_item(tmp_path):
    Image.new("RGB", (80, 40), "red").save(path := tmp_path / "sheet.png")
    image = {"type": "image", "src": str(path), "frames": 2, "fps": 2, "loop": False}
    pilot, finished = show([0], {"children": [{**image, "on_finish": "note(it)"}]}), []
    pilot.ui.on("note", lambda item: finished.append(item))
    pilot.advance(2)
    pilot.ui.state.items = [7]
    pilot.advance(2)
    assert finished == [0, 7]


@pytest.mark.parametrize("kind", ["list", "scroll"])
@pytest.mark.parametrize(("after", "selected"), [([1, 2], "Line 1"), ([0, 2], ""), ([7, 8, 9], "")])
def test_selected_text_stays_with_its_item(kind, after, selected):
    pilot = show([0, 1, 2], {"type": "text", "text": "Line ${it}"}, type=kind, selectable=True)
    pilot.drag((1, 40), (200, 40))
    assert pilot.ui.selected_text == "Line 1"
    pilot.ui.state.items = after
    pilot.advance(0.1)
    assert pilot.ui.selected_text == selected
