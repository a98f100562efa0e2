"""A UI over a pygame game. The lines marked `# UI` are all that it takes."""

from pathlib import Path

import pygame

import grove_ui
from grove_ui.hosts.pygame import Host

pygame.init()
screen = pygame.display.set_mode((800, 500), pygame.RESIZABLE)
pygame.display.set_caption("Grove UI in pygame")

ui = grove_ui.load(Path(__file__).with_name("hud.yaml"), watch=True)  # UI
host = Host(ui)  # UI

clock = pygame.time.Clock()
running = True
while running:
    for event in pygame.event.get():
        if host.handle(event):  # UI
            continue
        if event.type == pygame.QUIT:
            running = False
        elif event.type == pygame.MOUSEBUTTONDOWN:
            ui.state.shots += 1
    host.update(clock.tick(60) / 1000)  # UI

    screen.fill((26, 102 * ui.state.sky, 255 * ui.state.sky))
    host.render()  # UI
    pygame.display.flip()

ui.close()
pygame.quit()
