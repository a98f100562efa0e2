"""A pygame-ce loop with a HUD over it. The HUD is in ui/."""

from pathlib import Path

import pygame
from game import SIZE, Game

import grove_ui
from grove_ui.hosts.pygame import Host

UI = Path(__file__).parent / "ui"


def load_hud(game, watch=False):
    ui = grove_ui.load(UI / "hud.yaml", size=SIZE, state={"game": game}, watch=watch)
    ui.on("shockwave", game.shockwave)
    return ui


def main():
    pygame.init()
    screen = pygame.display.set_mode(SIZE, pygame.SCALED | pygame.RESIZABLE)
    pygame.display.set_caption("Bubbles")
    game = Game()
    host = Host(load_hud(game, watch=True))

    clock = pygame.Clock()
    running = True
    while running:
        for event in pygame.event.get():
            if host.handle(event):  # the HUD used it
                continue
            if event.type == pygame.QUIT:
                running = False
            elif event.type == pygame.MOUSEBUTTONDOWN:
                game.click(event.pos)
        dt = clock.tick(60) / 1000
        game.update(dt)
        host.update(dt)

        game.draw(screen)
        host.render()
        pygame.display.flip()

    host.close()
    host.ui.close()
    pygame.quit()


if __name__ == "__main__":
    main()
