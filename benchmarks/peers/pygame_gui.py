"""pygame_gui on pygame-ce. It has no layout, layout files or virtual list: Python does those."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from functools import cached_property
from typing import Any

import pygame
import scenes as s
from pygame import Rect
from pygame_gui import UIManager
from pygame_gui import elements as ui
from pygame_gui.core import UIContainer

LABEL_H = 15
# Adding an element or calling set_position() visits all its siblings. So cells are
# spread over small containers, and elements are moved through their rects.
GROUP = 25
OFFSETS = (0, 0), (s.LABEL_X, s.LABEL_Y), (s.BAR_X, s.BAR_Y), (s.ICON_X, s.ICON_Y)


def place(parts: tuple[Any, ...], x: int, y: int) -> None:
    for part, (left, top) in zip(parts, OFFSETS, strict=True):
        part.rect.topleft = x + left, y + top


def theme(font: str) -> dict[str, Any]:
    face = {"name": "dejavu", "size": str(s.FONT_PX), "regular_path": font}
    label = {"font": face, "colours": {"normal_text": s.INK}}
    return {
        "button": {"font": face},
        "text_entry_line": {"font": face},
        "label": label | {"misc": {"text_horiz_alignment": "left"}},
        "@right": label | {"misc": {"text_horiz_alignment": "right"}},
    }


class Adapter:
    def __init__(self, data: s.Data) -> None:
        self.data = data
        os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"  # or SDL loads OpenGL just to present
        pygame.display.init()
        pygame.font.init()
        self.screen = pygame.display.set_mode((s.WIDTH, s.HEIGHT))
        self.manager = UIManager(
            (s.WIDTH, s.HEIGHT), theme(str(data.font)), enable_live_theme_updates=False
        )
        self.background, self.clock = pygame.Color(s.BACKGROUND), pygame.Clock()
        self.each_frame: Callable[[], object] = lambda: None

    def draw(self) -> None:
        for event in pygame.event.get():
            self.manager.process_events(event)
        self.screen.fill(self.background)
        self.each_frame()
        self.manager.update(self.clock.tick() / 1000)
        self.manager.draw_ui(self.screen)

    def pixels(self) -> bytes:
        return pygame.image.tobytes(self.screen, "RGBA")

    @cached_property
    def icons(self) -> list[pygame.Surface]:
        paths = map(self.data.icon_path, range(s.ICONS))
        return [pygame.image.load(path).convert_alpha().premul_alpha() for path in paths]

    @cached_property
    def panels(self) -> dict[str, pygame.Surface]:
        """A ready-made image for each colour: much lighter than a UIPanel."""
        images = {fill: pygame.Surface((s.CELL_W, s.CELL_H), pygame.SRCALPHA) for fill in s.PALETTE}
        for fill, image in images.items():
            pygame.draw.rect(image, fill, image.get_rect(), border_radius=s.RADIUS)
        return images

    @cached_property
    def bars(self) -> list[pygame.Surface]:
        """A ready-made image for each bar width."""
        images = [pygame.Surface((s.BAR_W, s.BAR_H), pygame.SRCALPHA) for _ in range(s.BAR_W + 1)]
        for width, image in enumerate(images):
            image.fill(s.BAR_COLOUR, (0, 0, width, s.BAR_H))
        return images

    def startup(self) -> None:
        for index, (label, kind, value) in enumerate(self.data.settings):
            box = Rect(0, index * (s.SETTING_H + s.SETTING_GAP), s.SETTING_W, s.SETTING_H)
            ui.UILabel(box, label)
            box = box.move(s.SETTING_W + s.SETTING_GAP, 0)
            if kind == "slider":
                ui.UIHorizontalSlider(box, value, (0.0, 1.0))
            elif kind == "checkbox":
                ui.UICheckBox(Rect(box.topleft, (box.h, box.h)), "", initial_state=value > 0.5)
            elif kind == "button":
                ui.UIButton(box, label)
            else:
                ui.UITextEntryLine(box, initial_text=label)

    def _origins(self, count: int, width: int) -> list[tuple[int, int]]:
        across, step_x, step_y = s.columns(width), s.CELL_W + s.GAP, s.CELL_H + s.GAP
        return [(i % across * step_x, i // across * step_y) for i in range(count)]

    def load(self, cells: list[s.Cell]) -> None:
        self.cells: list[tuple[Any, ...]] = []
        for cell, (x, y) in zip(cells, self._origins(len(cells), s.WIDTH), strict=True):
            if len(self.cells) % GROUP == 0:
                group = UIContainer(self.screen.get_rect(), self.manager)
            panel = self._image(self.panels[cell.colour], (x, y), group)
            box = Rect(x + s.LABEL_X, y + s.LABEL_Y, s.CELL_W - s.LABEL_X, LABEL_H)
            label = ui.UILabel(box, str(cell.number), container=group)
            bar = self._image(self.bars[cell.bar], (x + s.BAR_X, y + s.BAR_Y), group)
            icon = self._image(self.icons[cell.icon], (x + s.ICON_X, y + s.ICON_Y), group)
            self.cells.append((panel, label, bar, icon))

    def _image(self, image: pygame.Surface, at: tuple[int, int], parent: Any = None) -> Any:
        box = image.get_rect(topleft=at)
        return ui.UIImage(box, image, image_is_alpha_premultiplied=True, container=parent)

    def clear(self) -> None:
        self.manager.clear_and_reset()

    def hud(self) -> Callable[[list[s.Change]], None]:
        def update(changes: list[s.Change]) -> None:
            for index, number, width in changes:
                _, label, bar, _ = self.cells[index]
                label.set_text(str(number))
                bar.set_image(self.bars[width], True)

        return update

    def one(self) -> Callable[[s.Change], None]:
        return lambda change: self.cells[change.cell][1].set_text(str(change.number))

    def animate(self) -> None:
        started, origins = time.perf_counter(), self._origins(len(self.cells), s.WIDTH)
        originals = [[part.image.copy() for part in parts] for parts in self.cells]

        def advance() -> None:
            now = (time.perf_counter() - started) * 1000
            for parts, images, (x, y), cell in zip(
                self.cells, originals, origins, self.data.cells, strict=True
            ):
                phase = 1 - abs(now / cell.period % 2 - 1)
                place(parts, x, y + round(s.SWING * phase))
                # Premultiplied blits ignore set_alpha, so fading scales every channel.
                fade = (int(255 * (1 - (1 - s.FADED) * phase)),) * 4
                for part, image in zip(parts, images, strict=True):
                    part.image.fill(fade)
                    part.image.blit(image, (0, 0), None, pygame.BLEND_RGBA_MULT)

        self.each_frame = advance

    def reflow(self) -> Callable[[int], None]:
        def update(width: int) -> None:
            origins = self._origins(len(self.cells), width)
            for parts, origin in zip(self.cells, origins, strict=True):
                place(parts, *origin)

        return update

    def scroll(self) -> Callable[[int], None]:
        """Recycles a screenful of rows; only those that come into view get new content."""
        rows, half, slots = self.data.rows, s.LIST_W // 2, s.HEIGHT // s.ROW_H + 1
        pool = [
            (
                self._image(self.icons[0], (0, 0)),
                ui.UILabel(Rect(0, 0, half, LABEL_H), ""),
                ui.UILabel(Rect(0, 0, 60, LABEL_H), "", object_id="@right"),
            )
            for _ in range(slots)
        ]
        shown, lefts = [-1] * slots, (s.ROW_PAD, s.NAME_X, s.LIST_W - s.ROW_PAD - 60)

        def update(offset: int) -> None:
            first = offset // s.ROW_H
            for index in range(first, min(first + slots, len(rows))):
                icon, name, number = parts = pool[index % slots]
                for part, x in zip(parts, lefts, strict=True):
                    part.rect.topleft = x, index * s.ROW_H - offset + s.ROW_PAD
                if shown[index % slots] != index:
                    shown[index % slots] = index
                    icon.set_image(self.icons[rows[index].icon], True)
                    name.set_text(rows[index].name)
                    number.set_text(str(rows[index].number))

        return update

    def prose(self) -> Callable[[str], None]:
        """pygame's own wrapping, which is far quicker than UITextBox for plain text."""
        font = pygame.Font(self.data.font, s.FONT_PX)

        def update(text: str) -> None:
            image = font.render(text, True, s.INK, wraplength=s.PROSE_W)
            self.each_frame = lambda: self.screen.blit(image)

        return update

    def sprites(self) -> Callable[[Any], None]:
        images = [self.icons[icon] for icon in self.data.sprite_icons]

        def update(positions: Any) -> None:
            points = zip(*positions.T.tolist(), strict=True)
            pairs = list(zip(images, points, strict=True))
            self.each_frame = lambda: self.screen.fblits(pairs, pygame.BLEND_PREMULTIPLIED)

        return update
