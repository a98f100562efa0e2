"""A UI over a pysdl2 game. The lines marked `# UI` are all that it takes."""

import time
from pathlib import Path

import sdl2
from OpenGL import GL

import grove_ui
from grove_ui.hosts.sdl2 import Host

sdl2.SDL_Init(sdl2.SDL_INIT_VIDEO)
sdl2.SDL_GL_SetAttribute(sdl2.SDL_GL_CONTEXT_MAJOR_VERSION, 3)
sdl2.SDL_GL_SetAttribute(sdl2.SDL_GL_CONTEXT_MINOR_VERSION, 3)
sdl2.SDL_GL_SetAttribute(sdl2.SDL_GL_CONTEXT_PROFILE_MASK, sdl2.SDL_GL_CONTEXT_PROFILE_CORE)
flags = sdl2.SDL_WINDOW_OPENGL | sdl2.SDL_WINDOW_RESIZABLE | sdl2.SDL_WINDOW_ALLOW_HIGHDPI
centre = sdl2.SDL_WINDOWPOS_CENTERED
window = sdl2.SDL_CreateWindow(b"Grove UI in SDL2", centre, centre, 800, 500, flags)
sdl2.SDL_GL_CreateContext(window)

ui = grove_ui.load(Path(__file__).with_name("hud.yaml"), watch=True)  # UI
host = Host(ui, window)  # UI

event = sdl2.SDL_Event()
last = time.perf_counter()
running = True
while running:
    while sdl2.SDL_PollEvent(event):
        if host.handle(event):  # UI
            continue
        if event.type == sdl2.SDL_QUIT:
            running = False
        elif event.type == sdl2.SDL_MOUSEBUTTONDOWN:
            ui.state.shots += 1
    now = time.perf_counter()
    host.update(now - last)  # UI
    last = now

    GL.glClearColor(0.1, 0.4 * ui.state.sky, ui.state.sky, 1)
    GL.glClear(GL.GL_COLOR_BUFFER_BIT)
    host.render()  # UI
    sdl2.SDL_GL_SwapWindow(window)
    sdl2.SDL_Delay(8)

ui.close()
sdl2.SDL_Quit()
