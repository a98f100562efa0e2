"""The tutorial's menu, built in a real window."""

import manual
import yaml
from building_the_inn import CARD, build, editing
from display import display  # noqa: F401


def test_the_tutorials_menu_is_built_from_an_empty_file(display, tmp_path):  # noqa: F811
    blocks = manual.blocks(manual.ROOT / "docs/tutorial.md")
    wanted = [block.text for block in blocks if block.name == "ui/inn.yaml"][1]
    file = tmp_path / "inn.yaml"
    file.touch()
    with editing(display, file) as hands:
        build(hands)
        assert yaml.safe_load(file.read_text()) == yaml.safe_load(wanted)
        assert max(map(len, file.read_text().splitlines())) <= 100
        assert hands.program.ask(f"{CARD}.children[1].text") == "You have 10 gold."
        assert hands.program.ask("see.panel.state.problems") == 0
        hands.click("see.at(see.label('File', 'menus'))")
        hands.go(hands.program.ask("see.at(see.label('Quit', 'menus'))"))
        display.xdotool("click", 1)
        assert hands.program.finish() == 0
    assert list(tmp_path.rglob("*.json"))  # how the panes were left
