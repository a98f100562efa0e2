"""A screen that has been shown for a few frames has no code left to load for a click."""

import subprocess
import sys

import pytest

import grove_ui
from grove_ui.bindings import expressions
from grove_ui.preloading import Preloader
from grove_ui.text import Font
from grove_ui.text.glyphs import SizedFace

PROGRAM = """
import sys
import grove_ui
from grove_ui.testing import Pilot

children = [
    {"type": "dropdown", "id": "list", "options": ["One", "Two"], "tooltip": "Choose"},
    {"type": "text_input", "id": "field"},
    {"type": "table", "id": "cells", "rows": [{"n": 1}], "editable": True, "height": 200},
]
ui = grove_ui.load({"root": {"type": "panel", "children": children}})
pilot = Pilot(ui)
for _ in range(60):
    ui.update(0)
before = set(sys.modules)
pilot.click("list")
pilot.press("down", "enter")
pilot.click("field")
pilot.type("Hello")
pilot.right_click("field")
pilot.press("escape")
ui["cells"].focus()
pilot.press("down", "f2")
pilot.type("2\\n")
print(*sorted(name for name in sys.modules.keys() - before if name.startswith("grove_ui.")))
"""


def test_the_first_interactions_import_nothing():
    result = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (result.stderr, result.stdout.strip()) == ("", "")


def test_showing_hidden_widgets_imports_nothing_large():
    program = """if True:
        import sys, grove_ui
        from grove_ui.preloading import Preloader

        children = [
            {"type": "progress", "shape": "radial"},
            {"type": "button", "icon": "play"},
            {"type": "text", "text": "Copy me", "selectable": True},
            {"type": "text", "markup": True, "text": "[b]New[/b]"},
            {"type": "plot", "height": 300, "series": [{"y": [1, 3, 2]}]},
            {"type": "table", "height": 200, "rows": [{"n": 1}]},
        ]
        page = {"type": "panel", "if": "shown", "children": children}
        ui = grove_ui.load({"root": {"type": "panel", "children": [page]}}, state={"shown": False})
        ui.update(0)
        while ui.tree.service(Preloader).has_work:
            ui.update(0)
        before = set(sys.modules)
        ui.state.shown = True
        ui.wait_for_pictures()
        print(*(name for name in sys.modules.keys() - before if not name.startswith("PIL.")))
    """
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.stderr, result.stdout.strip()) == ("", "")


@pytest.mark.parametrize("make", ["pandas.DataFrame", "polars.DataFrame", "pyarrow.table"])
def test_showing_a_data_frame_that_was_in_the_state_imports_nothing(make):
    pytest.importorskip(library := make.partition(".")[0])
    program = f"""if True:
        import sys, grove_ui, {library}
        from grove_ui.preloading import Preloader

        table = dict(type="table", rows="${{sales}}", height=200, **{{"if": "shown"}})
        state = dict(sales={make}(dict(price=[1.5, 2])), shown=False)
        ui = grove_ui.load(dict(root=dict(type="panel", children=[table])), state=state)
        ui.update(0)
        while ui.tree.service(Preloader).has_work:
            ui.update(0)
        before = set(sys.modules)
        ui.state.shown = True
        assert len(ui.root.children[0].children) == 2
        print(*(name for name in sys.modules.keys() - before if name.startswith("narwhals")))
    """
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.stderr, result.stdout.strip()) == ("", "")


def test_idle_frames_draw_the_glyphs_that_the_next_text_and_a_closed_dialog_need(calls):
    label, dialog = (
        {"type": "text", "text": "a"},
        {"type": "dialog", "title": "Save", "text": "Now"},
    )
    ui = grove_ui.load({"root": {"type": "panel", "children": [label, dialog | {"id": "ask"}]}})
    ui.update(0)
    version, preloader = ui.scene.version, ui.tree.service(Preloader)
    while preloader.has_work:
        ui.update(0)
    assert (ui.scene.version, ui.busy) == (version, False)
    drawn = calls(SizedFace, "bitmap")
    ui.root.children[0].text = "Level 42"
    ui["ask"].open = True
    ui.update(0)
    assert len(drawn) <= 1  # the icon that closes it


def test_a_screen_that_never_rests_is_prepared_too(calls):
    spinner, dialog = {"type": "progress", "value": None}, {"type": "dialog", "title": "Save"}
    ui = grove_ui.load({"root": {"type": "panel", "children": [spinner, dialog]}})
    for _ in range(2000):
        ui.update(1 / 60)
    drawn = calls(SizedFace, "bitmap")
    ui.root.children[1].open = True
    ui.update(0)
    assert len(drawn) <= 1  # the icon that closes it


@pytest.mark.linux("reads /proc, and needs the Noto fonts")
def test_a_first_message_in_another_script_loads_no_library_and_few_fonts():
    program = """if True:
        import sys, grove_ui
        from grove_ui.text.fontfile import FontFile

        def open_fonts():
            lines = open("/proc/self/maps").readlines()
            return len({line.split()[-1] for line in lines if "/share/fonts/" in line})

        ui = grove_ui.load({"root": {"type": "text", "text": "Hello"}})
        for _ in range(2000):
            ui.update(0)
        before, opened, init = set(sys.modules), [], FontFile.__init__
        FontFile.__init__ = lambda *given: opened.append(1) or init(*given)
        print(open_fonts())
        ui.root.text = "\\u4f60\\u597d \\U0001f600"
        ui.update(0)
        print(0 < len(opened) < 9, *(name for name in sys.modules.keys() - before if "PIL" in name))
    """
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.stderr, result.stdout.split()) == ("", ["0", "True"])


@pytest.mark.parametrize("text", ["[b]Ada[/b] waves", "Ada [i]${'waves'}[/i]"])
def test_idle_frames_draw_the_glyphs_that_hidden_tags_need(calls, text):
    line = {"type": "text", "if": "shown", "markup": True, "text": text}
    ui = grove_ui.load({"state": {"shown": False}, "root": {"type": "panel", "children": [line]}})
    ui.update(0)
    while ui.tree.service(Preloader).has_work:
        ui.update(0)
    drawn = calls(SizedFace, "bitmap")
    ui.state.shown = True
    assert (ui.root.children[0].rect.height > 0, drawn) == (True, [])


def test_digits_are_prepared_in_the_form_that_the_style_asks_for(calls):
    ui = grove_ui.load({"root": {"type": "text", "font_variant_numeric": "tabular-nums"}})
    ui.update(0)
    while ui.tree.service(Preloader).has_work:
        ui.update(0)
    drawn = calls(SizedFace, "bitmap")
    ui.root.text = "1234567890"
    ui.update(0)
    assert (drawn, ui.root.rect.width > 0) == ([], True)


def test_idle_frames_draw_the_glyphs_that_a_hidden_tables_rows_need(calls):
    table = {"type": "table", "if": "shown", "rows": [[n] for n in range(10)], "columns": [{}]}
    ui = grove_ui.load({"state": {"shown": False}, "root": {"type": "panel", "children": [table]}})
    ui.update(0)
    while ui.tree.service(Preloader).has_work:
        ui.update(0)
    drawn = calls(SizedFace, "bitmap")
    ui.state.shown = True
    assert (len(ui.root.children[0].children), drawn) == (10, [])


@pytest.mark.parametrize(
    ("look", "styles"),
    [
        ({"backdrop_filter": "blur(4px) sepia(1)"}, {}),
        ({"clip_path": "${'circle(40%)'}"}, {}),
        ({}, {"#it:state(lit)": {"filter": "drop-shadow(1px 1px 2px red)"}}),
    ],
)
def test_a_gpu_has_nothing_left_to_compile_or_import_when_an_effect_first_shows(look, styles):
    panel = {"type": "panel", "id": "it", "if": "shown", "height": 50, "background": "red", **look}
    root = {"type": "panel", "background": "blue", "children": [panel]}
    layout = {"state": {"shown": False}, "styles": styles, "root": root}
    program = f"""if True:
        import sys, grove_ui
        from grove_ui.preloading import Preloader
        from grove_ui.render.headless import Headless

        context = Headless(100, 100)
        context.backend.is_software = False
        ui = grove_ui.load({layout})
        ui.update(0)
        while ui.tree.service(Preloader).has_work:
            ui.update(0)
        with context.current():
            for _ in range(12):
                ui.render()
            context.backend.gl.LinkProgram, before = None, set(sys.modules)
            ui.state.shown = True
            ui["it"].set_state("lit", True)
            ui.render()
        print(ui.stats.draw_calls > 2, *(sys.modules.keys() - before))
    """
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.stderr, result.stdout.strip()) == ("", "True")


def test_plots_and_zooms_do_without_the_slow_import_of_masked_arrays():
    program = """if True:
        import sys, numpy, grove_ui
        from grove_ui.testing import Pilot

        children = [
            {"type": "plot", "id": "plot", "height": 300, "series": [{"y": [1, 3, 2]}]},
            {"type": "image", "src": "${heat}", "colormap": "viridis"},
            {"type": "text", "text": "Large", "scale": 2},
        ]
        layout = {"root": {"type": "panel", "children": children}}
        pilot = Pilot(grove_ui.load(layout, state={"heat": numpy.eye(8)}))
        pilot.screenshot()
        pilot.click("plot")
        pilot.screenshot()
        print("numpy.ma" in sys.modules)
    """
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.stderr, result.stdout.strip()) == ("", "False")


@pytest.mark.parametrize(("holder", "size"), [("panel", 31), ("list", 33)])
def test_idle_frames_compile_and_style_what_a_closed_dialog_holds(calls, holder, size):
    note = {"type": "text", "text": f"${{n}} files to save in a {holder}", "font_size": size}
    rows = {"type": holder, "height": 99, "children": [note | {"for": "n in range(count)"}]}
    dialog = {"type": "dialog", "id": "ask", "children": [rows]}
    ui = grove_ui.load({"state": {"count": 2}, "root": {"type": "panel", "children": [dialog]}})
    ui.update(0)
    while ui.tree.service(Preloader).has_work:
        ui.update(0)
    compiled, fonts = calls(expressions, "build"), calls(Font, "__init__")
    ui["ask"].open = True
    ui.update(0)
    assert (compiled, fonts) == ([], [])


@pytest.mark.parametrize(
    ("first", "collections"),
    [("pass", 1), ("own = [float(n) for n in range(10**6)]", 0), ("gc.disable()", 0)],
)
def test_an_app_collects_once_it_has_started_unless_the_program_would_mind(first, collections):
    program = f"""if True:
        import gc, grove_ui

        {first}
        calls = []
        gc.collect = lambda: calls.append(None)
        with grove_ui.App({{"root": {{"type": "button"}}}}, headless=True) as app:
            for _ in range(2000):
                app.step(draw=False)
        print(len(calls))
    """
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.stderr, result.stdout.strip()) == ("", str(collections))
