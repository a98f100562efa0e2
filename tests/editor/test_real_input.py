"""The tutorial's menu, built in a real window."""

import manual
from building_the_inn import build, editing
from display import display  # noqa: F401
from PIL import ImageChops
from support import write

import grove_ui
from grove_ui.testing import Pilot

COMPONENTS = """\
components:
  dish_row:
    props:
      dish: {type: any}
    root:
      type: panel
      class: row
      children:
        - {type: icon, name: "${dish.icon}", size: 20, color: $accent}
        - {type: text, text: "${dish.name}", flex: 1}
        - type: button
          text: "${dish.price} gold"
          disabled: "${hero.gold < dish.price}"
          on_click: eat(dish)
"""
ROOT = """\
root:
  type: panel
  align_items: center
  justify_content: center
  children:
    - type: panel
      class: card
      width: 360
      padding: 24
      children:
        - {type: text, class: title, text: The Acorn Inn}
        - {type: text, text: "${hero.name} has ${hero.gold} gold."}
        - {type: progress, value: "${hero.hp}", max: 100}
        - type: dish_row
          for: dish in dishes
          dish: ${dish}
        - {type: button, class: primary, text: Leave, icon: door-open, on_click: quit}
"""


def picture_of_card(file):
    with grove_ui.load(file, (480, 400)) as ui:
        x, y, width, height = ui.root.children[0].rect
        return (
            Pilot(ui)
            .screenshot()
            .convert("RGB")
            .crop((x + 8, y + 8, x + width - 8, y + height - 8))
        )


def test_the_tutorials_menu_is_built_from_an_empty_file(display, tmp_path):  # noqa: F811
    for block in manual.blocks(manual.ROOT / "docs/tutorial.md"):
        if block.language == "yaml":
            write(tmp_path / block.name, block.text)
    file = write(tmp_path / "built" / "inn.yaml", "")
    # Nothing looks at this window, and with Mesa's no-op driver it takes a third of the time.
    display.environment |= {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"}
    with editing(display, file) as hands:
        build(hands)
        assert 'eat({name: "Nettle soup", …})' in hands.program.ask("see.panel.state.status")
        assert hands.program.ask("see.panel.state.problems") == 0
        hands.click("see.at(see.label('File', 'menus'))")
        hands.go(hands.program.ask("see.at(see.label('Quit', 'menus'))"))
        display.xdotool("click", 1)
        assert hands.program.finish() == 0
    assert COMPONENTS in file.read_text()
    assert file.read_text().endswith(ROOT)
    assert not ImageChops.difference(
        *map(picture_of_card, (file, tmp_path / "ui/inn.yaml"))
    ).getbbox()
