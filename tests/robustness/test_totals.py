"""A mod is limited in total, and costs grow no faster than the job."""

import enum
import json
import sys
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

import grove_ui
from grove_ui.authoring import computed_style
from grove_ui.input.events import Key, PointerButton, Wheel
from grove_ui.testing import Pilot


def panel(*children, **more):
    return {"root": {"type": "panel", "children": list(children)}, **more}


@contextmanager
def mod(folder, layout, **state):
    (folder / "mod.json").write_text(json.dumps(layout))
    with grove_ui.App("mod.json", headless=True, assets=[folder], state=state) as app:
        yield app, Pilot(app, strict=False)


def listener(handler, **more):
    return {"type": "listener", "topic": "t", "on_message": handler, **more}


@pytest.mark.parametrize("count", [1, 2, 300])
def test_listeners_that_publish_to_each_other_come_to_an_end(tmp_path, count):
    echo = listener(["runs += 1", "publish('t')"], **{"for": f"i in range({count})"})
    with mod(tmp_path, panel(echo), runs=0) as (app, _):
        app.topics.publish("t")
        assert app.ui.state.runs <= 10_000
        assert "each other" in app.ui.errors[0].message


def test_the_program_may_publish_as_often_as_it_likes(tmp_path):
    with mod(tmp_path, panel(listener("runs += 1")), runs=0) as (app, _):
        for _ in range(12_000):
            app.topics.publish("t")
        assert (app.ui.state.runs, app.ui.errors) == (12_000, [])


@pytest.mark.parametrize("action", ["push", "replace"])
def test_a_screen_that_opens_itself_lets_frames_end(tmp_path, action):
    button = {"type": "button", "autofocus": True, "on_focus": ["n += 1", f"{action}('mod.json')"]}
    with mod(tmp_path, panel(button), n=0) as (app, _):
        before = app.ui.state.n
        app.step(draw=False)
        assert app.ui.state.n - before <= 2


def test_slow_actions_are_counted(tmp_path):
    switch = listener("set_theme('light' if i % 2 else 'dark')", **{"for": "i in range(500)"})
    with mod(tmp_path, panel(switch)) as (app, _):
        app.topics.publish("t")
        assert "limit" in app.ui.errors[0].message


def test_screens_share_one_limit_on_widgets(tmp_path, monkeypatch):
    monkeypatch.setattr("grove_ui.limits.WIDGETS", 250)
    with mod(tmp_path, panel({"type": "panel", "for": "i in range(100)"})) as (app, _):
        app.push("mod.json")
        with pytest.raises(grove_ui.LayoutError, match="all screens"):
            app.push("mod.json")
        app.pop("none")
        app.step(draw=False)
        app.push("mod.json")


@pytest.mark.parametrize(
    "row", [{"type": "panel", "if": "false"}, {"type": "hoard"}], ids=["unmounted", "with state"]
)
def test_rows_that_are_cheap_to_count_are_refused_too(row):
    hoard = {"state": {"xs": list(range(5000))}, "root": {"type": "panel"}}
    rows = {
        "type": "panel",
        "for": "i in range(40)",
        "children": [row | {"for": "j in range(90000)"}],
    }
    with pytest.raises(grove_ui.LayoutError, match="limit"):
        Pilot(grove_ui.load(panel(rows, components={"hoard": hoard})))


@pytest.mark.parametrize("value", ["hero", "[hero]", "{'who': hero}"])
def test_a_view_stays_read_only_through_a_topic(tmp_path, value):
    hero, heard = SimpleNamespace(hp=10), []
    place = {"hero": "", "[hero]": "[0]"}.get(value, ".who")
    send = {"type": "button", "id": "send", "on_click": f"publish('t', {value})"}
    layout = panel(send, listener(f"event.value{place}.hp = 0"))
    with mod(tmp_path, layout, hero=grove_ui.readonly(hero)) as (app, pilot):
        app.topics.subscribe("t", heard.append)
        pilot.click("send")
        assert hero.hp == 10
        assert "read-only" in app.ui.errors[0].message
        assert value != "hero" or heard[0] is hero


def test_a_view_stays_read_only_as_a_lists_value():
    hero = SimpleNamespace(hp=10)
    row = {"type": "text", "for": "x in xs", "key": "x", "text": "Hero"}
    root = {"type": "list", "on_change": "event.value.hp = 0", "children": [row]}
    ui = grove_ui.load({"root": root}, state={"xs": grove_ui.readonly([hero])})
    Pilot(ui, strict=False).click(ui.root.children[0])
    assert hero.hp == 10


@pytest.mark.parametrize(
    "hoarder",
    [
        listener("bag[n] = 'ab' * 4000"),
        {"type": "panel", "for": "i in range(n)", "tooltip": "${'ab' * 4000}"},
    ],
)
def test_what_a_layout_makes_and_keeps_is_limited(tmp_path, monkeypatch, hoarder):
    monkeypatch.setattr("grove_ui.bindings.budget.HELD_ITEMS", 10_000)
    with mod(tmp_path, panel(hoarder, state={"bag": {}}), n=0) as (app, _):
        for n in [1] * 50 + list(range(40)):
            assert n > 9 or not app.ui.errors
            app.ui.state.n = n
            app.topics.publish("t")
            app.step(draw=False)
        assert "hold more" in app.ui.errors[0].message


def steps_of(job):
    """The lines of Python that a job runs."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        job()
    finally:
        sys.settrace(before)
    return count


def adding(count, index=None):
    ui = grove_ui.load(panel())
    ui.update(0)
    children = [ui.root.add(grove_ui.UIPanel(), index) for _ in range(count)]
    ui.update(0)
    for child in children:
        ui.root.remove(child)
    ui.update(0)


def styling(count, selector):
    rules = {selector.format(n): {"width": n} for n in range(count)}
    children = [{"type": "panel", "class": f"all c{n}"} for n in range(count)]
    ui = grove_ui.load(panel({"type": "panel", "class": "top", "children": children}, styles=rules))
    assert ui.root.children[0].children[-1].rect.width == count - 1


def asking(count):
    row = {"type": "panel", "for": "i in range(n)", "visible": "${i in owned}"}
    ui = grove_ui.load(panel(row), state={"n": count, "owned": set(range(count))})
    ui.update(0)
    ui.state.owned.remove(3)
    ui.update(0)
    assert [child.visible for child in ui.root.children].index(False) == 3


@pytest.mark.parametrize(
    "job",
    [
        adding,
        lambda count: adding(count, 0),
        lambda count: adding(count, -1),
        lambda count: adding(count, count // 2),
        lambda count: styling(count, ".top .c{}"),
        lambda count: styling(count, "panel > .all.c{}"),
        asking,
    ],
)
def test_four_times_the_job_is_four_times_the_work(job):
    job(10)  # imports
    assert steps_of(lambda: job(400)) < 4.5 * steps_of(lambda: job(100))


Size = enum.IntEnum("Size", {"LARGE": 12})
Side = enum.Enum("Side", {"END": "end"})


@pytest.mark.parametrize(
    "twelve", [np.int16(12), np.float32(12), Decimal(12), Fraction(12), Size.LARGE]
)
def test_any_kind_of_number_will_do(twelve):
    def built(n, side):
        rows = {
            "type": "list",
            "children": [{"type": "text", "for": "i in range(99)", "height": 9}],
        }
        ui = grove_ui.load(panel({"type": "slider", "max": 99}, rows), size=(300, 200))
        slider, rows = ui.root.children
        ui.root.set(padding=(n, n), gap=n, translate=[n, n], align_items=side, background=(n, n, n))
        slider.set(value=n, z_index=n, tab_index=n, font_size=n, box_shadow=(n, n, n, "red"))
        rows.scroll_y = n
        ui.resize(n * 30, n * 20)
        ui.update(n)
        ui.handle(PointerButton(n, n, modifiers={"ctrl"}, time=n))
        ui.handle(Wheel(n, n))
        ui.handle(Key("a", np.True_, ["shift"]))
        return [(each.rect, computed_style(each)) for each in ui.root.walk()], slider.value

    assert built(twelve, Side.END) == built(12, "end")
