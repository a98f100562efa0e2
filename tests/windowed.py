"""Shows a layout in `App` or in a host's window, and answers questions between frames."""

import sys

from remote import answer_questions

import grove_ui

kind, path = sys.argv[1:]
heard = []

if kind == "app":
    app = grove_ui.App(path, {"window": {"title": "Grove test", "width": 1000, "height": 800}})
    ui = app.ui
    ui.on("hello", lambda: heard.append("hello"))
    answer_questions(app.ui.post, globals())
    app.run()
else:
    import pygame

    from grove_ui.hosts.pygame import Host

    pygame.display.init()
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
    pygame.display.set_mode((1000, 800), pygame.OPENGL)
    pygame.display.set_caption("Grove test")
    ui = grove_ui.load(path)
    ui.on("hello", lambda: heard.append("hello"))
    host = Host(ui)
    host.serve_screen_readers()
    answer_questions(ui.post, globals())
    while True:
        for event in pygame.event.get():
            host.handle(event)
        host.update(pygame.time.wait(20) / 1000)
        if ui.needs_draw:
            host.render()
            pygame.display.flip()
