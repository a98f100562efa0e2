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
    ui.on("quit", lambda: pygame.event.post(pygame.Event(pygame.QUIT)))
    return ui


def open_window():
    pygame.init()
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
    pygame.display.set_mode(SIZE, pygame.OPENGL | pygame.DOUBLEBUF)
    pygame.display.set_caption("Bubbles")


def pixels(surface):
    return pygame.surfarray.pixels3d(surface).swapaxes(0, 1)


def main():
    open_window()
    game = Game()
    ui = load_hud(game, watch=True)
    host = Host(ui)

    # An OpenGL window cannot be blitted to, so the game draws on a surface, shown as a texture.
    screen = pygame.Surface(SIZE)
    renderer = grove_ui.Renderer2D(SIZE)
    texture = renderer.load_texture(pixels(screen).copy())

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
        texture.update(pixels(screen).copy())
        renderer.begin_frame()
        renderer.draw_sprite(texture, (0, 0))
        renderer.end_frame()
        host.render()
        pygame.display.flip()

    host.close()
    renderer.close()
    ui.close()
    pygame.quit()


if __name__ == "__main__":
    main()
