"""Plays the example game, as a player would."""

import json
from importlib import import_module
from pathlib import Path

import pytest

from grove_ui.cli import main
from grove_ui.input.events import Key, PadButton
from grove_ui.testing import Pilot

ARENA = Path(__file__).parent.parent / "examples" / "arena"


@pytest.fixture
def launch(tmp_path, monkeypatch, caplog):
    """Each call closes the game and starts it again, with the settings that it saved."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.syspath_prepend(ARENA)
    apps = []

    def start():
        if apps:
            apps.pop().close()
        create_app = import_module("game.app").create_app
        apps.append(create_app(headless=True, settings_path=tmp_path / "settings.json", seed=1))
        return apps[0], Pilot(apps[0])

    yield start
    for app in apps:
        app.close()
    assert not caplog.get_records("call")  # no missing message, sound or binding on any screen


def screen(pilot):
    pilot.advance(0.3)  # for its transition
    assert not pilot.ui.errors
    return Path(pilot.ui.path).stem


def texts(widget):
    return [each.plain_text for each in widget.walk() if each.type == "text" and each.is_shown]


def play_until(pilot, condition):
    for _ in range(1000):
        if found := condition():
            return found
        pilot.advance(0.1)
    pytest.fail("it never happened")


def having(ui, style_class):
    return [widget for widget in ui.root.walk() if style_class in widget.classes]


def test_from_the_menu_to_game_over_by_pad(launch, tmp_path):
    app, pilot = launch()
    assert screen(pilot) == "menu" and app.sound.music.endswith("music.wav")

    pilot.pad("a")
    assert screen(pilot) == "naming"
    pilot.pad("a", *"xxxx", "lt", "down", "a", "right", "a", *["right"] * 4, "a", "start")
    assert screen(pilot) == "dialogue" and pilot.ui["speech"].is_typing
    assert pilot.ui["speech"].plain_text.startswith("You came, Ash.")
    assert "[" not in pilot.ui["speech"].plain_text  # every tag was understood
    pilot.pad(*"aa" * pilot.ui["speech"].page_count)
    assert screen(pilot) == "hud"
    hud, world = pilot.ui, pilot.ui.state.world

    pilot.stick(1, 0)
    pilot.advance(0.3)
    pilot.stick(0, 0)
    assert world.body.position.x > 30

    pilot.pad("back")
    assert screen(pilot) == "inventory"
    pilot.pad("x", "left", "a")  # the ruby does not go where the staff is,
    pilot.pad("down", "down", "a")  # but in its own slot
    pilot.pad("up", "up", "right", "right", "a")
    assert [slot.item.name for slot in world.inventory.worn] == ["ash_staff", "copper_ring", "ruby"]
    assert {"20", "115", "Copper ring"} <= set(texts(pilot.ui.root))
    pilot.pad("b")

    pilot.send(PadButton("a"))
    [number, *_] = play_until(pilot, lambda: having(hud, "number"))
    assert number.text in ("20", "40")
    plate, (_, (body, _, _)) = having(hud, "plate")[0], world.monsters[0]
    assert texts(plate) == ["Mossling"]
    x, _ = hud.camera.world_to_screen(body.position)
    assert plate.rect.x + plate.rect.width / 2 == pytest.approx(x, abs=1)
    play_until(pilot, lambda: world.wave == 2)
    pilot.send(PadButton("a", down=False))
    assert hud["score"].text == "60"

    pilot.pad("start")
    before = world.pause, world.waiting
    assert screen(pilot) == "pause" and (world.pause, world.waiting) == before
    pilot.pad("a")

    play_until(pilot, lambda: world.health.current < 60)
    wounded = world.health.current
    pilot.pad("y")
    assert hud["hit_points"].text == f"{wounded + 40} / 100"

    play_until(pilot, lambda: pilot.ui is not hud)
    pilot.pad("a")  # too soon to be meant
    assert screen(pilot) == "game_over"
    pilot.advance(1.2)
    assert {"60", "A new best score!"} <= set(texts(pilot.ui.root))
    pilot.pad("a")
    assert screen(pilot) == "hud" and pilot.ui["hit_points"].text == "100 / 100"
    pilot.pad("start", "down", "down", "a")
    assert screen(pilot) == "pause"  # giving up takes more than a tap
    pilot.pad("a", hold=0.9)
    assert screen(pilot) == "menu" and "Best score 60" in texts(pilot.ui.root)
    pilot.pad("down", "down", "a")
    assert app.closed
    assert json.loads((tmp_path / "settings.json").read_text())["values"]["best"] == 60


def test_the_skill_tree_and_the_wheel_of_spells_by_pad(launch):
    _, pilot = launch()
    pilot.pad("a", "down", "a", "b", "rb")
    assert screen(pilot) == "skills"
    world, tree = pilot.ui.state.world, pilot.ui["map"]
    pilot.pad("a")
    assert world.inventory.stats["power"] == 14
    pilot.pad("a", hold=0.7)
    pilot.pad("up", "a", hold=0.1)
    assert world.inventory.stats["power"] == 17 and world.tree.points == 0
    pilot.pad("rt", "rt", "y", "a")
    assert tree.zoom == pytest.approx(1.44) and pilot.ui.focused.plain_text.startswith("The harm")
    pilot.pad("b", "b", "b")
    assert screen(pilot) == "hud"

    pilot.send(PadButton("lb"))
    pilot.stick(1, -0.3, "right")
    pilot.advance(0.2)
    pilot.send(PadButton("lb", down=False))
    assert world.hero.spell.name == "fan" and not pilot.ui["wheel"].open
    pilot.pad("a")
    pilot.advance(0.05)
    assert len(import_module("esper").get_component(import_module("game.components").Bolt)) == 3


def test_settings_are_in_force_at_the_next_start(launch):
    app, pilot = launch()
    pilot.pad("down", "a")
    assert screen(pilot) == "settings"
    pilot.pad("right", "a", *["down"] * 5, "left", "left")
    pilot.pad("rb")
    pilot.click("move_left_keyboard")
    pilot.press("j")
    pilot.click("inventory_pad")
    pilot.pad("y")

    app, pilot = launch()
    assert pilot.ui["play"].text == "Jouer" and app.sound.music_volume == pytest.approx(0.9)
    assert app.input.actions["potion"] == ("q", "pad_back")
    pilot.pad("a", "down", "a", "b")
    pilot.send(Key("j"))
    assert screen(pilot) == "hud" and pilot.ui.state.world.body.position.x < -30
    pilot.pad("y")
    assert screen(pilot) == "inventory"

    pilot.pad("b", "start", "down", "a")
    pilot.click("reset")
    assert app.ui.locale == "en" and app.input.actions["move_left"] == ("a", "pad_left")


def test_the_inventory_by_mouse_and_its_lit_preview(launch):
    _, pilot = launch()
    pilot.press("enter", "enter", "escape", "tab")
    assert screen(pilot) == "inventory"
    x, y, width, height = pilot.ui["preview"].rect
    ruby = pilot.screenshot().convert("RGB").crop((x, y, x + width, y + height))
    facets = [red for area, (red, green, _) in ruby.getcolors(99_999) if area > 99 and green < red]
    assert len(facets) > 4 and max(facets) - min(facets) > 60

    inventory = pilot.ui.state.world.inventory
    pilot.drag("bag_1", "worn_gem")
    pilot.drag("bag_0", "bag_7")
    pilot.right_click("bag_2")
    held = {place: slot.item.name for place, slot in enumerate(inventory.bag) if slot.item}
    assert held == {1: "copper_ring", 3: "potion", 7: "ruby"}


def test_its_files_pass_the_check_in_both_languages():
    assert main(["check", *map(str, (ARENA / "ui").glob("*.yaml"))]) == 0
