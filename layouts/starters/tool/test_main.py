"""`pilot` comes with Grove UI. It works the editor with real input, and needs no display."""

import json

import pytest
from main import UI, attach

import grove_ui


@pytest.fixture
def user(pilot, tmp_path):
    ui = attach(grove_ui.load(None), tmp_path / "items.json")
    ui.load(UI / "main.yaml")
    return pilot(ui)


def test_a_new_item_is_named_and_saved(user, tmp_path):
    user.click("add")
    user.click(user.ui["form"]["name"])
    user.press("mod+a")
    user.type("Compass")
    user.press("mod+s")
    assert json.loads((tmp_path / "items.json").read_text())[-1]["name"] == "Compass"


def test_searching_narrows_the_table(user):
    user.click("search")
    user.type("LANT")
    assert [item.name for item in user.ui["table"].rows] == ["Lantern"]


def test_deleting_updates_the_count(user):
    user.click(user.ui["form"]["delete"])
    assert user.ui["status"].text == "6 items in items.json"
