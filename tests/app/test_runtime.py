"""Input state, timers, topics and jobs."""

import math
import sys
import threading

import pytest
from display import wait_until

from grove_ui.input import events

PANEL = """
state:
  input_actions: {jump: [j, pad_x]}
root:
  type: panel
  children:
    - {type: panel, width: 40, height: 40, background: red}
"""


def test_a_press_lasts_one_frame_and_a_quick_tap_is_not_lost(make_app):
    app, seen = make_app(), []
    keys = app.input
    app.on_update(lambda dt: seen.append((keys.pressed("w"), keys.down("w"), keys.released("w"))))
    for downs in ([True], [], [False], [], [True, False]):
        for down in downs:
            app.handle(events.Key("w", down))
        app.step()
    assert seen == [(1, 1, 0), (0, 1, 0), (0, 0, 1), (0, 0, 0), (1, 0, 1)]


def test_the_game_gets_only_what_the_ui_left(make_app):
    app, heard = make_app(PANEL), []
    app.on_event(heard.append)
    app.step()
    app.handle(events.PointerButton(10, 10))
    assert not app.input.down("mouse_left")
    app.handle(events.PointerButton(100, 50, down=False))
    assert heard == []
    app.handle(events.PointerButton(100, 50))
    app.handle(events.Wheel(0, 2))
    assert (app.input.down("mouse_left"), app.input.mouse, app.input.wheel) == (
        1,
        (100, 50),
        (0, 2),
    )
    app.handle(events.PointerButton(10, 10, down=False))
    assert app.input.released("mouse_left")
    assert len(heard) == 3


def test_losing_focus_or_a_pad_lets_go(make_app):
    app = make_app()
    for event in (
        *(events.Key("left_alt"), events.PadAdded(0, "One"), events.PadAdded(1, "Two")),
        *(events.PadButton("x", True, 1), events.PadAxis("left_x", 1, 1), events.PadRemoved(1)),
    ):
        app.handle(event)
    assert (app.input.down("pad_x"), app.input.stick()) == (False, (0, 0))
    assert (app.input.down("left_alt"), app.input.pads) == (True, {0: "One"})
    app.handle(events.FocusLost())
    assert not app.input.down("left_alt")


def test_sticks_have_a_dead_zone_and_triggers_are_buttons_too(make_app):
    app = make_app()
    app.handle(events.PadAxis("right_x", 0.1))
    assert (app.input.stick("right"), app.input.axis("right_x")) == ((0, 0), 0.1)
    for axis in ("right_x", "right_y", "rt"):
        app.handle(events.PadAxis(axis, 1.0))
    assert math.hypot(*app.input.stick("right")) == pytest.approx(1)
    assert app.input.down("pad_rt", pad=0)
    assert not app.input.down("pad_rt", pad=1)


def test_actions_follow_the_state(make_app, caplog):
    app, jumps = make_app(PANEL), []
    app.input.on("jump")(lambda: jumps.append(1))
    app.handle(events.Key("j", modifiers=frozenset(["shift"])))
    app.handle(events.Key("j", repeat=True))
    app.handle(events.PadButton("x"))
    assert len(jumps) == 2
    app.ui.state.input_actions.jump[0] = "ctrl+k"
    app.step()
    app.handle(events.Key("k"))
    app.handle(events.Key("k", False))
    assert len(jumps) == 2
    app.handle(events.Key("k", modifiers=frozenset(["ctrl"])))
    assert len(jumps) == 3
    app.ui.state.input_actions.jump[0] = "nonsense"
    assert app.input.down("jump")
    assert "nonsense" in caplog.text
    with pytest.raises(ValueError, match="did you mean 'jump'"):
        app.input.down("jmup")


def test_key_capture_rebinds_an_action(make_app):
    app = make_app(PANEL + "    - {type: key_capture, id: key, action: jump, device: keyboard}")
    app.step()
    x, y, _, _ = app.ui["key"].rect
    for down in (True, False):
        app.handle(events.PointerButton(x + 5, y + 5, down=down))
    for _ in range(2):
        assert not app.input.down("jump")
        app.handle(events.Key("k", False))
        app.step()
        app.handle(events.Key("k"))
    assert app.input.down("jump")


def test_timers_keep_their_beat_and_skip_what_they_missed(make_app):
    app, calls = make_app(), []
    once = app.after(0.25, lambda: calls.append("once"))
    beat = app.every(0.2, lambda: calls.append("beat"))
    app.after(0.1, lambda: calls.append("never")).cancel()
    for dt in (0.1, 0.1, 0.1, 0.1, 10):
        app.step(dt)
    beat.cancel()
    app.step(1)
    assert calls == ["beat", "once", "beat", "beat"]
    assert not once.active


def test_a_timer_that_renews_itself_does_not_hang_the_frame(make_app):
    app, calls = make_app(), []

    def again():
        calls.append(app.after(0, again))

    again()
    app.step()
    assert len(calls) == 2
    with pytest.raises(ValueError, match="positive"):
        app.every(0, again)


def test_topics_go_both_ways_and_cross_threads(make_app):
    app = make_app("""
        state: {damage: 0}
        root:
          type: panel
          gap: 10
          on_click: publish("quest", 7)
          children:
            - {type: listener, topic: hit, on_message: damage += event.value}
            - {type: panel, id: first, height: 5}
    """)
    quests = []
    app.topics.subscribe("quest")(quests.append)
    app.step()
    app.ui.root.emit("click")
    app.topics.unsubscribe("quest", quests.append)
    app.ui.root.emit("click")
    assert quests == [7]
    app.topics.publish("hit", 2)
    worker = threading.Thread(target=app.topics.publish, args=("hit", 3))
    worker.start()
    worker.join()
    assert app.ui.state.damage == 2
    app.step()
    assert (app.ui.state.damage, app.ui["first"].rect.y) == (5, 0)


def test_a_jobs_progress_and_result_arrive_on_the_uis_thread(make_app):
    app, heard, proceed = make_app(), [], threading.Event()

    def work(amount):
        yield 0.5
        proceed.wait()
        return amount * 2

    def note(value):
        heard.append((value, threading.current_thread() is threading.main_thread()))
        proceed.set()

    job = app.jobs.start(work, 21, on_progress=note, on_done=note)
    wait_until(lambda: app.step() and job.done)
    assert heard == [(0.5, True), (42, True)]
    assert (job.progress, job.result, job.error) == (0.5, 42, None)


def test_a_jobs_failure_is_handed_over_or_logged(make_app, caplog):
    app, errors = make_app(), []
    jobs = [app.jobs.start(int, "x", on_error=errors.append), app.jobs.start(lambda: 1 / 0)]
    wait_until(lambda: app.step() and all(job.done for job in jobs))
    assert [type(error) for error in errors] == [ValueError]
    assert "ZeroDivisionError" in caplog.text


def test_closing_stops_a_job_at_its_next_yield(make_app):
    app, started, ended = make_app(), threading.Event(), threading.Event()

    def forever():
        try:
            while True:
                yield started.set()
        finally:
            ended.set()

    job = app.jobs.start(forever)
    assert started.wait(30)
    app.close()
    assert ended.wait(30)
    assert job.cancelled
    assert job.done


def test_a_cancelled_job_is_done_once_it_has_stopped_and_is_not_heard_of(make_app, caplog):
    app, heard, started, proceed = make_app(), [], threading.Semaphore(0), threading.Event()

    def block():
        started.release()
        return proceed.wait()

    def steps():
        yield block()

    def fails():
        raise ValueError(block())

    hear = dict.fromkeys(("on_done", "on_progress", "on_error"), heard.append)
    running = [app.jobs.start(work, **hear) for work in (block, steps, fails)]
    assert all(started.acquire(timeout=30) for _ in running)
    *others, queued = [app.jobs.start(block, **hear) for _ in range(40)]
    for job in (queued, *others, *running):
        job.cancel()
    app.step()
    assert queued.done and not any(job.done for job in running)
    proceed.set()
    wait_until(lambda: app.step() and all(job.done for job in running + others))
    running[0].cancel()
    assert running[0].cancelled and (heard, running[0].result, caplog.text) == ([], None, "")


def test_a_job_that_exits_or_is_async_ends_too(make_app):
    async def answer():
        return 42

    app = make_app()
    exits, awaits = app.jobs.start(sys.exit, 3), app.jobs.start(answer)
    wait_until(lambda: app.step() and exits.done and awaits.done)
    awaits.cancel()
    assert (exits.error.code, awaits.result, awaits.cancelled) == (3, 42, False)


def test_the_mouse_follows_the_first_finger(make_app):
    app = make_app()
    for x, phase, finger in (1, "down", 4), (9, "down", 5), (9, "up", 5), (2, "move", 4):
        app.handle(events.Touch(x, 0, phase, finger))
    assert (app.input.mouse, app.input.down("mouse_left")) == ((2, 0), True)
    app.handle(events.Touch(2, 0, "up", 4))
    assert not app.input.down("mouse_left")
