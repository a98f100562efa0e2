"""Any callback that is called once for something may be an `async def`, as an action may."""

import asyncio
import time

import pytest

from grove_ui.input.events import Key
from grove_ui.testing import Pilot

SETTERS = {
    "on_start": lambda app, callback: app.on_start(callback),
    "on_event": lambda app, callback: (app.on_event(callback), app.handle(Key("p"))),
    "input": lambda app, callback: (app.input.on("p")(callback), app.handle(Key("p"))),
    "timer": lambda app, callback: app.after(0.1, callback),
    "post": lambda app, callback: app.ui.post(callback),
    "topic": lambda app, callback: (app.topics.subscribe("a", callback), app.topics.publish("a")),
    "on_done": lambda app, callback: app.jobs.start(int, on_done=callback),
    "on_error": lambda app, callback: app.jobs.start(int, "one", on_error=callback),
    "on_end": lambda app, callback: app.ui.root.animate(opacity=0, on_end=callback),
}


@pytest.mark.parametrize("name", SETTERS)
def test_it_runs_to_its_end_and_its_error_is_listed(make_app, name):
    app, deadline = make_app("root: {type: panel}"), time.monotonic() + 30

    async def callback(*_):
        await asyncio.sleep(0.2)
        raise OSError("the disk is full")

    SETTERS[name](app, callback)
    while not app.ui.errors and time.monotonic() < deadline:
        app.step(0.1, draw=False)
    assert ["the disk is full" in error.message for error in app.ui.errors] == [True]


@pytest.mark.parametrize("name", ["on_update", "on_render", "on_destroy"])
def test_a_hook_that_cannot_wait_refuses_one(make_app, name):
    async def hook(*_):
        pass

    with pytest.raises(TypeError, match=f"{name} cannot wait"):
        getattr(make_app(), name)(hook)


def test_a_handler_that_returns_its_animation_leaves_nothing_waiting(make_app):
    app = make_app("root: {type: button}")
    button = app.ui.root
    button.on("click", lambda: button.animate("spin 1s infinite"))
    Pilot(app.ui).click(button)
    button.visible = False
    for _ in range(5):
        app.step(1)
    assert not app.ui.busy
