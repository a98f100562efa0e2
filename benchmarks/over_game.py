"""Times a small HUD over a moving pygame game, with Grove UI and with pygame_gui.

    python benchmarks/over_game.py

The game blits 200 sprites to a 1280x720 display Surface. The HUD is a translucent panel with a
health bar and a score, and two buttons. Its numbers change at each of several rates. A figure is
the mean of processor time for a whole frame, on all threads, in the best of five rounds.
"""

from __future__ import annotations

import os
import random
import time
from collections.abc import Callable

import pygame
import pygame_gui
from pygame import Rect
from pygame_gui import elements

import grove_ui
from grove_ui.hosts.pygame import Host

SIZE, SPRITES, FRAMES, ROUNDS = (1280, 720), 200, 300, 5
PERIODS = {"never": FRAMES * 99, "6 a second": 10, "every frame": 1}  # frames between changes

Hud = Callable[[int], object]  # shows a score, and draws


def no_hud(screen: pygame.Surface) -> Hud:
    return lambda score: None


def grove_hud(screen: pygame.Surface) -> Hud:
    corner = {"type": "panel", "position": "absolute", "left": 20, "gap": 8}
    status = {"top": 20, "width": 240, "height": 80, "padding": 12, "background": "#06121fd0"}
    status["children"] = [
        {"type": "text", "text": "Score ${score}"},
        {"type": "progress", "value": "${100 - score % 100}", "max": 100},
    ]
    button = {"type": "button", "width": 120, "height": 40}
    actions = {"bottom": 20, "flex_direction": "row"}
    actions["children"] = [button | {"text": text} for text in ("Bag", "Pause")]
    root = {"type": "panel", "children": [corner | status, corner | actions]}
    ui = grove_ui.load({"state": {"score": 0}, "root": root})
    ui.reduced_motion = True  # pygame_gui's bar does not glide either
    host = Host(ui)

    def draw(score: int) -> None:
        ui.state.score = score
        host.update(1 / 60)
        host.render()

    return draw


def pygame_gui_hud(screen: pygame.Surface) -> Hud:
    theme = {"panel": {"colours": {"dark_bg": "#06121fd0"}}}
    manager = pygame_gui.UIManager(SIZE, theme, enable_live_theme_updates=False)
    panel = elements.UIPanel(Rect(20, 20, 240, 80), manager=manager)
    label = elements.UILabel(Rect(12, 12, 216, 20), "", manager, panel)
    bar = elements.UIStatusBar(Rect(12, 40, 216, 16), manager, container=panel)
    for left, text in ((20, "Bag"), (148, "Pause")):
        elements.UIButton(Rect(left, 660, 120, 40), text, manager)

    def draw(score: int) -> None:
        label.set_text(f"Score {score}")  # these two do nothing unless the value is new
        bar.percent_full = 1 - score % 100 / 100
        manager.update(1 / 60)
        manager.draw_ui(screen)

    return draw


def milliseconds(screen: pygame.Surface, hud: Hud, period: int) -> float:
    sprite, chance = pygame.Surface((32, 32), pygame.SRCALPHA), random.Random(1)
    pygame.draw.circle(sprite, "gold", (16, 16), 15)
    places = [(chance.randrange(SIZE[0]), chance.randrange(SIZE[1])) for _ in range(SPRITES)]
    start = time.process_time()
    for frame in range(FRAMES):
        screen.fill("#14527a")
        screen.blits([(sprite, ((x + frame) % SIZE[0], y)) for x, y in places], False)
        hud(frame // period)
    return (time.process_time() - start) * 1000 / FRAMES


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    pygame.font.init()
    screen = pygame.display.set_mode(SIZE)
    huds = {make.__name__: make(screen) for make in (no_hud, grove_hud, pygame_gui_hud)}
    print("| Changes |", " | ".join(huds), "|")
    for rate, period in PERIODS.items():
        rounds = [
            [milliseconds(screen, hud, period) for hud in huds.values()] for _ in range(ROUNDS)
        ]
        print(
            f"| {rate} |", " | ".join(f"{min(each):.2f}" for each in zip(*rounds, strict=True)), "|"
        )


if __name__ == "__main__":
    main()
