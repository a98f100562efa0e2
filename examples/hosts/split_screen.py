"""Two players in one pygame-ce window, each with a UI and a pad of their own."""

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
pygame.display.set_caption("Grove UI, split screen")

layout = Path(__file__).with_name("hud.yaml")
left = grove_ui.load(layout, state={"name": "Ada", "sky": 0.8})
right = grove_ui.load(layout, state={"name": "Bo", "sky": 0.3})
hosts = [
    Host(left, area=(0, 0, 0.5, 1), pads=[0]),
    Host(right, area=(0.5, 0, 0.5, 1), pads=[1], keyboard=False),
]

clock = pygame.time.Clock()
running = True
while running:
    for event in pygame.event.get():
        used = [host.handle(event) for host in hosts]  # each must see every event
        if any(used):
            continue
        if event.type == pygame.QUIT:
            running = False
        elif event.type == pygame.MOUSEBUTTONDOWN:
            (left if event.pos[0] < left.size[0] else right).state.shots += 1
    dt = clock.tick(60) / 1000

    GL.glEnable(GL.GL_SCISSOR_TEST)
    for host in hosts:
        host.update(dt)
        GL.glScissor(*host.viewport)
        GL.glClearColor(0.1, 0.4 * host.ui.state.sky, host.ui.state.sky, 1)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        host.render()
    pygame.display.flip()

left.close()
right.close()
pygame.quit()
