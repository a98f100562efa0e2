"""Grove UI over a plain pygame display Surface, with the screens of `grove.py`."""

from __future__ import annotations

import os
import runpy
from pathlib import Path

import pygame
import scenes as s

import grove_ui
from grove_ui.hosts.pygame import Host

InApp = runpy.run_path(str(Path(__file__).with_name("grove.py")))["Adapter"]


class Adapter:
    suffix = InApp.suffix
    _screen, _show, startup, source = InApp._screen, InApp._show, InApp.startup, InApp.source
    hud, one, animate, reflow = InApp.hud, InApp.one, InApp.animate, InApp.reflow
    scroll, prose, reload = InApp.scroll, InApp.prose, InApp.reload

    def __init__(self, data: s.Data) -> None:
        self.data = data
        os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0"  # as for pygame_gui
        pygame.display.init()
        self.screen = pygame.display.set_mode((s.WIDTH, s.HEIGHT))
        self.app = Host(grove_ui.load(None))  # those scenes need only its `ui`
        self.background = pygame.Color(s.BACKGROUND)

    def draw(self) -> None:
        for event in pygame.event.get():
            self.app.handle(event)
        self.screen.fill(self.background)
        self.app.update(1 / 60)
        self.app.render()

    def pixels(self) -> bytes:
        return pygame.image.tobytes(self.screen, "RGBA")

    def load(self, path: Path | None) -> None:
        self.app.ui.load(path)

    def clear(self) -> None:
        self.load(None)
