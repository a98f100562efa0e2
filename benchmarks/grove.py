"""Grove UI, through its public names, with default settings and ordinary widgets."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import scenes as s

import grove_ui

Node = dict[str, Any]


def at(left: int | None, top: int, **widget: Any) -> Node:
    return {"position": "absolute", "left": "auto" if left is None else left, "top": top, **widget}


CELL = {
    "props": {"fill": "", "icon": "", "number": 0, "bar": 0},
    "root": {
        "type": "panel",
        "width": s.CELL_W,
        "height": s.CELL_H,
        "border_radius": s.RADIUS,
        "background": "${fill}",
        "children": [
            at(s.ICON_X, s.ICON_Y, type="image", src="${icon}"),
            at(s.LABEL_X, s.LABEL_Y, type="text", id="label", text="${number}"),
            at(s.BAR_X, s.BAR_Y, type="panel", id="bar", width="${bar}", height=s.BAR_H)
            | {"background": s.BAR_COLOUR},
        ],
    },
}

BOB = {
    "from": {"translate": [0, 0], "opacity": 1},
    "to": {"translate": [0, s.SWING], "opacity": s.FADED},
}

ROW = {
    "type": "panel",
    "for": "row in rows",
    "height": s.ROW_H,
    "children": [
        at(s.ROW_PAD, s.ROW_PAD, type="image", src="${row.icon}.png"),
        at(s.NAME_X, s.ROW_PAD, type="text", text="${row.name}", text_wrap="nowrap"),
        at(None, s.ROW_PAD, type="text", text="${row.number}", right=s.ROW_PAD),
    ],
}


def control(row: s.Setting) -> Node:
    return {
        "slider": {"type": "slider", "min": 0, "max": 1, "value": row.value},
        "checkbox": {"type": "checkbox", "value": row.value > 0.5},
        "button": {"type": "button", "text": row.label},
        "field": {"type": "text_input", "value": row.label},
    }[row.kind]


class Adapter:
    suffix = ".json"

    def __init__(self, data: s.Data) -> None:
        self.data = data
        self.app = grove_ui.App(headless=True)

    def draw(self) -> None:
        self.app.step(1 / 60)

    def _screen(self, main: Node, **sections: Any) -> str:
        """A file whose root holds one widget."""
        root = {
            "type": "panel",
            "color": s.INK,
            "font_family": str(self.data.font),
            "font_size": s.FONT_PX,
            "children": [{"id": "main", **main}],
        }
        theme = {"tokens": {"background": s.BACKGROUND}}
        return json.dumps({"theme": theme, **sections, "root": root})

    def _show(self, name: str, **main: Any) -> Any:
        path = self.data.folder / f"{name}.json"
        path.write_text(self._screen(main))
        self.load(path)
        return self.app.ui["main"]

    def startup(self) -> None:
        size = {"width": s.SETTING_W, "height": s.SETTING_H}
        rows = [({"type": "text", "text": row.label}, control(row)) for row in self.data.settings]
        self._show(
            "settings",
            type="panel",
            display="grid",
            grid_template_columns=f"repeat(2, {s.SETTING_W}px)",
            gap=s.SETTING_GAP,
            children=[widget | size for row in rows for widget in row],
        )

    def source(self, cells: list[s.Cell]) -> str:
        flow = {
            "type": "panel",
            "width": s.WIDTH,
            "flex_direction": "row",
            "flex_wrap": "wrap",
            "flex_shrink": 0,
            "gap": s.GAP,
            "children": [
                {
                    "type": "cell",
                    "fill": colour,
                    "icon": f"{icon}.png",
                    "number": number,
                    "bar": bar,
                }
                for colour, icon, number, bar, _ in cells
            ],
        }
        return self._screen(flow, components={"cell": CELL}, animations={"bob": BOB})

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
        rows = self._show("list", type="list", width=s.LIST_W, bars=False, children=[ROW])
        return lambda offset: setattr(rows, "scroll_y", offset)

    def prose(self) -> Callable[[str], None]:
        text = self._show("prose", type="text", width=s.PROSE_W)
        return lambda paragraph: setattr(text, "text", paragraph)

    def sprites(self) -> Callable[[Any], None]:
        import numpy as np

        self._show("sprites", type="panel")
        icons = [self.app.renderer.load_texture(self.data.icon_path(i)) for i in range(s.ICONS)]
        indices = np.array(self.data.sprite_icons, np.uint8)
        self.positions = np.zeros((len(indices), 2), np.float32)

        @self.app.on_render
        def draw(renderer: grove_ui.Renderer2D) -> None:
            renderer.draw_sprites(icons, self.positions, indices=indices)

        return lambda positions: setattr(self, "positions", positions)

    def curves(self) -> Callable[[Any], None]:
        wires = next(self.data.curves())
        self.app.ui.state.wires = list(wires)
        wire = at(0, 0, type="path", points="${wire}", bezier=True)
        wire |= {"for": "wire in wires", "stroke": s.BAR_COLOUR, "stroke_width": s.CURVE_W}
        self._show("curves", type="panel", children=[wire])
        return lambda curves: wires.__setitem__(..., curves)

    def drift(self) -> Callable[[list[tuple[float, float]]], None]:
        pen = {"stroke": s.BAR_COLOUR, "stroke_width": s.CURVE_W}
        curves = next(self.data.curves()).reshape(-1, 8).tolist()
        wires = [at(0, 0, type="path", d=s.CURVE_DATA.format(*each), **pen) for each in curves]
        paths = self._show("drift", type="panel", children=wires).children

        def update(offsets: list[tuple[float, float]]) -> None:
            for path, offset in zip(paths, offsets, strict=True):
                path.translate = offset

        return update

    def frost(self) -> Callable[[int], None]:
        ui, grid = self.app.ui, self.app.ui["main"]
        look = {"background": s.FROST_TINT, "backdrop_filter": f"blur({s.FROST_BLUR}px)"}
        box = at(s.FROST_X, s.FROST_Y, width=s.FROST_W, height=s.FROST_H)
        ui.root.add(ui.create("panel", **box, **look)).add(ui.create("text", text="Paused"))
        return lambda offset: setattr(grid, "translate", (offset, 0))

    def cards(self) -> Callable[[int], None]:
        path = self.data.folder / "cards.json"
        path.write_text(self.source(self.data.cards))
        self.load(path)
        flow = self.app.ui["main"]
        flow.gap = s.CARD_GAP
        shadow = f"drop-shadow(0 {s.CARD_DROP}px {s.CARD_BLUR}px black)"
        for card in flow.children:
            card.filter = f"saturate({s.CARD_SATURATION}) {shadow}"
        return lambda offset: setattr(flow, "translate", (0, offset))

    def busy_cards(self) -> Callable[[tuple[int, list[s.Change]]], None]:
        slide, change = self.cards(), self.hud()

        def update(step: tuple[int, list[s.Change]]) -> None:
            slide(step[0])
            change(step[1])

        return update
