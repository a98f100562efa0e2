"""`pilot` comes with Grove UI. It plays the game with real input, and needs no display."""

from main import build


def test_a_new_name_shows_on_the_title_screen(pilot):
    player = pilot(build(headless=True))
    player.click("settings")
    player.advance(0.5)
    player.click("name")
    player.press("mod+a")
    player.type("Wren")
    player.click("done")
    assert "Wren" in player.ui["greeting"].text


def test_the_arrows_steer_and_escape_stops_the_clock(pilot):
    player = pilot(build(headless=True))
    game = player.ui.state.game
    player.pad("a")  # Play has the focus
    player.pad("left", hold=0.5)
    assert game.lantern[0] < 0.5

    player.press("escape")
    seconds = game.seconds
    player.advance(1)
    assert game.seconds == seconds

    player.click("leave")
    assert "play" in player.ui


def test_a_round_ends_with_its_result(pilot):
    player = pilot(build(headless=True))
    player.click("play")
    player.ui.state.game.seconds = 0.1
    player.advance(0.5)
    assert player.ui["result"].open
    player.press("enter")
    player.advance(0.5)
    assert not player.ui["result"].open
