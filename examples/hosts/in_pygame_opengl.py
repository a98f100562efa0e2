"""A UI over a pygame game that draws with OpenGL. The lines marked `# UI` are all that it takes."""

from pathlib import Path

import pygame
from OpenGL import GL

import grove_ui
from grove_ui.hosts.pygame import Host

pygame.init()
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
pygame.display.set_mode((800, 500), pygame.OPENGL | pygame.DOUBLEBUF | pygame.RESIZABLE)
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

    GL.glClearColor(0.1, 0.4 * ui.state.sky, ui.state.sky, 1)
    GL.glClear(GL.GL_COLOR_BUFFER_BIT)
    host.render()  # UI
    pygame.display.flip()

ui.close()
pygame.quit()
