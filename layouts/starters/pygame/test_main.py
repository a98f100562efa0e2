"""`pilot` comes with Grove UI. It plays the HUD with real input, and needs no display."""

from game import Game
from main import load_hud


def test_the_shockwave_scores_and_must_recharge(pilot):
    game = Game()
    player = pilot(load_hud(game))
    player.click("shockwave")
    assert player.ui["score"].text == "160"
    assert player.ui["shockwave"].disabled


def test_clicks_reach_the_game_unless_it_is_paused(pilot):
    game = Game()
    player = pilot(load_hud(game))
    assert not player.click((480, 270))
    player.press("escape")
    assert game.paused
    assert player.click((20, 270))
