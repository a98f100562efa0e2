from pathlib import Path

import pytest
from display import wait_until

DRIVER = Path(__file__).with_name("driver.py")
EXAMPLE = Path(__file__).parents[2] / "examples/hosts/split_screen.py"


def test_each_player_has_an_area_and_a_pad(display):
    with display.python(DRIVER, EXAMPLE) as game:
        assert game.ask("left.size, right.size") == [[400, 500]] * 2
        window = display.window("split screen")
        wait_until(
            lambda: window.picture().getpixel((790, 490)) == pytest.approx((26, 31, 77), abs=1)
        )
        assert window.picture().getpixel((430, 60)) == window.picture().getpixel((30, 60))

        game.ask("[(ui.state.update(shots=1), ui['reset'].focus()) for ui in (left, right)]")
        game.ask("pads.extend([VirtualPad(), VirtualPad()])")
        game.until("len(hosts[1]._plugged) == 2")
        game.ask("pads[1].tap('a')")
        game.until("(left.state.shots, right.state.shots) == (1, 0)")

        game.ask("right.state.update(shots=1)")
        x, y, _, _ = game.ask("right['reset'].rect")
        window.click(400 + x + 5, y + 5)
        game.until("(left.state.shots, right.state.shots) == (1, 0)")
