"""Grove UI, through its public names, with default settings and ordinary widgets."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import scenes as s

import grove_ui

CONTROLS = {
    "slider": "type: slider, min: 0, max: 1, value: {0.value}",
    "checkbox": "type: checkbox, value: {1}",
    "button": "type: button, text: {0.label}",
    "field": "type: text_input, value: {0.label}",
}

CELL = f"""
components:
  cell:
    props:
      fill: {{type: any}}
      icon: ""
      number: 0
      bar: 0
    root:
      type: panel
      width: {s.CELL_W}
      height: {s.CELL_H}
      border_radius: {s.RADIUS}
      background: ${{fill}}
      children:
        - type: image
          src: ${{icon}}
          position: absolute
          left: {s.ICON_X}
          top: {s.ICON_Y}
        - type: text
          id: label
          text: ${{number}}
          position: absolute
          left: {s.LABEL_X}
          top: {s.LABEL_Y}
        - type: panel
          id: bar
          position: absolute
          left: {s.BAR_X}
          top: {s.BAR_Y}
          width: ${{bar}}
          height: {s.BAR_H}
          background: "{s.BAR_COLOUR}"
animations:
  bob:
    from: {{translate: [0, 0], opacity: 1}}
    to: {{translate: [0, {s.SWING}], opacity: {s.FADED}}}
"""

FLOW = f"""
      width: {s.WIDTH}
      flex_direction: row
      flex_wrap: wrap
      flex_shrink: 0
      gap: {s.GAP}
      children:
"""

LIST = f"""
      width: {s.LIST_W}
      children:
        - type: panel
          for: row in rows
          height: {s.ROW_H}
          padding: {s.ROW_PAD}
          gap: {s.NAME_X - s.ROW_PAD - s.ICON}
          flex_direction: row
          children:
            - type: image
              src: ${{row.icon}}.png
            - type: text
              text: ${{row.name}}
              flex_grow: 1
            - type: text
              text: ${{row.number}}
"""


class Adapter:
    suffix = ".yaml"

    def __init__(self, data: s.Data) -> None:
        self.data = data
        self.app = grove_ui.App(headless=True)

    def draw(self) -> None:
        self.app.step(1 / 60)

    def _screen(self, type: str, body: str, head: str = "") -> str:
        """A file whose root holds one widget, `main`."""
        return f"""{head}
theme:
  tokens: {{background: "{s.BACKGROUND}"}}
root:
  type: panel
  color: "{s.INK}"
  font_family: {json.dumps(str(self.data.font))}
  font_size: {s.FONT_PX}
  line_height: normal
  children:
    - type: {type}
      id: main{body}"""

    def _show(self, name: str, text: str) -> Any:
        path = self.data.folder / name
        path.write_text(text)
        self.load(path)
        return self.app.ui["main"]

    def startup(self) -> None:
        size = f"width: {s.SETTING_W}, height: {s.SETTING_H}"
        rows = "".join(
            f"        - {{type: text, text: {row.label}, {size}}}\n"
            f"        - {{{CONTROLS[row.kind].format(row, json.dumps(row.value > 0.5))}, {size}}}\n"
            for row in self.data.settings
        )
        grid = f"""
      display: grid
      grid_template_columns: {s.SETTING_W}px {s.SETTING_W}px
      gap: {s.SETTING_GAP}
      children:
"""
        self._show("settings.yaml", self._screen("panel", grid + rows))

    def source(self, cells: list[s.Cell]) -> str:
        lines = "".join(
            f'        - {{type: cell, fill: "{cell.colour}", icon: {cell.icon}.png, '
            f"number: {cell.number}, bar: {cell.bar}}}\n"
            for cell in cells
        )
        return self._screen("panel", FLOW + lines, CELL)

    def load(self, path: Path) -> None:
        self.app.load(path)

    def reload(self, path: Path) -> None:
        self.app.ui.reload()

    def clear(self) -> None:
        self.app.load(None)

    def hud(self) -> Callable[[list[s.Change]], None]:
        cells = [(cell["label"], cell["bar"]) for cell in self.app.ui["main"].children]

        def update(changes: list[s.Change]) -> None:
            for index, number, width in changes:
                label, bar = cells[index]
                label.text = str(number)
                bar.width = width

        return update

    def one(self) -> Callable[[s.Change], None]:
        labels = [cell["label"] for cell in self.app.ui["main"].children]

        def update(change: s.Change) -> None:
            labels[change.cell].text = str(change.number)

        return update

    def animate(self) -> None:
        for widget, cell in zip(self.app.ui["main"].children, self.data.cells, strict=True):
            widget.animation = f"bob {cell.period}ms linear infinite alternate"

    def reflow(self) -> Callable[[int], None]:
        flow = self.app.ui["main"]
        return lambda width: setattr(flow, "width", width)

    def scroll(self) -> Callable[[int], None]:
        self.app.ui.state.rows = self.data.rows
        rows = self._show("list.yaml", self._screen("list", LIST))
        return lambda offset: setattr(rows, "scroll_y", offset)

    def prose(self) -> Callable[[str], None]:
        text = self._show("prose.yaml", self._screen("text", f"\n      width: {s.PROSE_W}"))
        return lambda paragraph: setattr(text, "text", paragraph)

    def sprites(self) -> Callable[[Any], None]:
        import numpy as np

        self._show("sprites.yaml", self._screen("panel", ""))
        icons = [self.app.renderer.load_texture(self.data.icon_path(i)) for i in range(s.ICONS)]
        indices = np.array(self.data.sprite_icons)
        self.positions = np.zeros((len(indices), 2), np.float32)

        @self.app.on_render
        def draw(renderer: grove_ui.Renderer2D) -> None:
            renderer.draw_sprites(icons, self.positions, indices=indices)

        return lambda positions: setattr(self, "positions", positions)
