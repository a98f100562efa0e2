"""`pilot` comes with Grove UI. It works the editor with real input, and needs no display."""

import json

import pytest
from main import make_app


@pytest.fixture
def app(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # where file dialogs start
    with make_app(headless=True) as app:
        yield app


@pytest.fixture
def user(pilot, app):
    return pilot(app)


def test_a_new_item_is_named_and_saved(user, tmp_path):
    user.click("add")
    user.click(user.ui["form"]["name"])
    user.press("mod+a")
    user.type("Compass")
    user.press("mod+s")
    user.advance(0.1)
    user.type("gear\n")
    user.advance(0.1)
    assert json.loads((tmp_path / "gear.json").read_text())[-1]["name"] == "Compass"
    assert user.ui["status"].text == "8 items in gear.json"


def test_searching_narrows_the_table(user):
    user.click("search")
    user.type("LANT")
    assert [item.name for item in user.ui["table"].rows] == ["Lantern"]


def test_deleting_can_be_undone(user):
    user.click("delete")
    assert user.ui["status"].text == "6 items in Untitled, not saved"
    user.press("mod+z")
    assert user.ui["status"].text == "7 items in Untitled"


def test_closing_asks_about_unsaved_work(user, app):
    user.click(user.ui["form"]["name"])
    user.type("!")
    for keys, is_closed in ((["escape"], False), (["left", "enter"], True)):  # Cancel; Discard
        app.request_close()
        user.advance(0.3)
        user.press(*keys)
        user.advance(0.3)
        assert app.closed == is_closed


def test_a_dropped_file_is_opened(user, tmp_path):
    (tmp_path / "food.json").write_text('[{"name": "Pear"}]')
    user.drop_files("table", tmp_path / "food.json")
    user.advance(0.1)
    assert user.ui["status"].text == "1 items in food.json"
