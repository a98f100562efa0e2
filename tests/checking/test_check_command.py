"""`grove-ui check`: on layouts alone, and on programs."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from support import write

import grove_ui
from grove_ui import stock
from grove_ui.cli import main
from grove_ui.cli.gallery import Gallery

ROOT = Path(__file__).parents[2]
HUD = """
    state: {score: 0, volume: 0.5, player: {health: 1}}
    root:
      type: panel
      children:
        - {type: button, id: go, text: Save, on_click: save}
        - %s
"""


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Gives each problem as JSON has it."""
    (tmp_path / "a/b/c").mkdir(parents=True)  # far from the programs of other tests
    monkeypatch.chdir(tmp_path / "a/b/c")

    def run(*arguments):
        status = main(["check", "--format", "json", *map(str, arguments)])
        problems = json.loads(capsys.readouterr().out)
        assert status == bool(problems)
        return problems

    return run


def suggestions(problems):
    return [problem["suggestion"] for problem in problems]


@pytest.mark.parametrize(
    ("widget", "meant"),
    [
        ('{type: text, text: "${scroe}"}', "score"),
        ("{type: slider, bind: volme}", "volume"),
        ("{type: button, on_click: svae}", "save"),
        ("{type: button, on_click: set_thme('dark')}", "set_theme"),
        ('{type: text, text: "${player.helth}"}', "health"),
        ('{type: text, text: "${sotred([1])}"}', "sorted"),
        ('{type: text, for: enemy in enemies, text: "${enmey.name}"}', "enemy"),
        ('{type: text, text: "${world.a} ${wrold.b} ${world.c}"}', "world"),
    ],
)
def test_alone_a_near_miss_is_found(check, widget, meant):
    assert suggestions(check(write(Path("hud.yaml"), HUD % widget))) == [meant]


def test_alone_other_words_may_be_the_programs(check):
    names = [
        "scores",
        "score2",
        "store",
        "scored",
        "player.hearth",
        "volumes",
        "played",
        "layer",
        "player.wealth",
    ]
    actions = [
        "replay",
        "saved",
        "wave",
        "posh",
        "top",
        "quiz",
        "roast",
        "set_x",
        "set_y",
        "redraw",
    ]
    widget = {"type": "button", "text": "".join(f"${{{n}}}" for n in names), "on_click": actions}
    assert check(write(Path("hud.yaml"), HUD % json.dumps(widget))) == []


def test_alone_the_program_is_read_and_never_run(check):
    widget = '{type: button, text: "${volme} ${gaem}", on_click: [retsart, resume]}'
    write(Path("ui/hud.yaml"), HUD % widget)
    write(Path("main.py"), "open('ran', 'w')\nimport flow\nload('ui/hud.yaml', state={'game': 1})")
    write(Path("flow.py"), "ui.state.volme = 1\n@ui.on\ndef restart(): pass")
    assert suggestions(check(".")) == ["game", "restart"]
    assert not Path("ran").exists() and "flow" not in sys.modules


def test_a_name_that_the_program_may_provide_does_not_stop_a_pack(check, capsys):
    write(Path("ui/hud.yaml"), HUD % '{type: text, text: "${volme}"}')
    assert main(["pack", "ui", "-o", "ui.zip"]) == 0
    assert "did you mean 'volume'" in capsys.readouterr().err
    write(Path("main.py"), "load('ui/hud.yaml', state={'volme': 1})")
    assert main(["pack", "ui", "-o", "ui.zip"]) == 0
    assert not capsys.readouterr().err


def test_alone_pushed_screens_are_followed(check):
    write(Path("hud.yaml"), HUD % "{type: button, on_click: push('more/pause.yaml')}")
    write(Path("more/pause.yaml"), 'root: {type: text, text: "${score} ${volme}"}')
    [problem] = check("hud.yaml")
    assert (Path(problem["path"]), problem["column"]) == (Path("more/pause.yaml"), 38)


def test_names_are_checked_beside_other_mistakes(check):
    write(
        Path("hud.yaml"), HUD % '{type: text, colr: red}\n        - {type: text, text: "${scroe}"}'
    )
    assert suggestions(check("hud.yaml")) == ["color", "score"]


def test_github_gets_annotations(check, capsys):
    write(Path("a,b.yaml"), 'state: {hp: 1}\nroot: {type: text, text: "${str(hp):.0%}"}')
    assert main(["check", "a,b.yaml", "--format", "github"]) == 1
    assert capsys.readouterr().out == (
        "::error file=a%2Cb.yaml,line=2,col=29,title=grove-ui::"
        "the format '.0%25' does not suit text\n"
    )


def test_plain_screens_are_not_opened(check, monkeypatch):
    monkeypatch.setattr(grove_ui.UI, "__init__", None)
    assert check(write(Path("hud.yaml"), HUD % "{type: text, text: Café}")) == []


def test_a_program_is_stopped_at_its_first_frame_and_saves_nothing(check):
    write(Path("hud.yaml"), HUD % '{type: text, text: "${late} ${started} ${zebra}"}')
    write(Path("won.yaml"), 'root: {type: text, text: "${score} ${yak}"}')
    write(Path("saved.json"), "damaged, and so it would be set aside")
    write(Path("ending.py"), "def win(app):\n    app.push('won.yaml')\n    app.ui.state.late = 1")
    program = """
        import sys
        import grove_ui

        assert sys.argv[1:] == ["--level", "3"]
        app = grove_ui.App("hud.yaml")
        app.persist("game", ["score"], path="saved.json")
        app.ui.state.score = 5
        app.ui.on("save", lambda: app.ui["Go_"].focus())
        app.on_start(lambda: app.ui.state.update(started=True))
        app.on_destroy(lambda: open("closed", "w"))
        import ending
        print("not JSON")
        try:
            app.run()
        finally:
            open("finished", "w")
    """
    write(Path("main.py"), program)
    before = {file: file.read_bytes() for file in Path().iterdir()}
    problems = check("main.py", "--", "--level", "3")
    assert [(each["path"], each["message"].split("'")[1]) for each in problems] == [
        ("hud.yaml", "zebra"),
        ("won.yaml", "yak"),
        ("main.py", "Go_"),
    ]
    assert before == {file: file.read_bytes() for file in Path().iterdir()}


@pytest.mark.parametrize(
    ("program", "line", "words"),
    [
        ("import time\nwhile True: time.sleep(1)", 2, "has not drawn its first frame"),
        ("name = 1\ninput()", 2, "raises EOFError"),
        ("import os\nos._exit(3)", 1, "ended with status 3"),
        ("import grove_ui\nui = grove_ui.load({'root': {'type': 'txet'}})", 1, "unknown type"),
        ("pass", 1, "without loading a layout"),
    ],
)
def test_a_program_that_draws_nothing_is_reported(check, program, line, words):
    timeout = 1 if "sleep" in program else 60
    [problem] = check(write(Path("main.py"), program), "--timeout", timeout)
    assert problem["line"] == line and words in problem["message"]


@pytest.mark.linux("OpenGL with no display")
@pytest.mark.parametrize("host", ["pygame", "pygame_opengl", "sdl2", "glfw", "pyglet"])
def test_a_host_program_is_checked_with_no_display(check, host):
    folder = ROOT / "examples/hosts"
    write(Path("main.py"), (folder / f"in_{host}.py").read_text())
    write(Path("hud.yaml"), (folder / "hud.yaml").read_text().replace("${shots", "${shtos"))
    assert set(suggestions(check("main.py"))) == {"shots"}


@pytest.mark.linux("OpenGL with no display")
def test_every_program_here_is_clean(check):
    assert check(*ROOT.glob("examples/*/main.py"), *ROOT.glob("layouts/starters/*/main.py")) == []


def test_every_example_layout_is_clean_alone(check):
    folders = (each for each in (ROOT / "examples").iterdir() if each.name != "extra_controls")
    assert check(*folders) == []


def test_seeded_misspellings_are_found():
    command = [
        sys.executable,
        ROOT / "tools/seed_misspellings.py",
        ROOT / "layouts/starters/game/main.py",
    ]
    seeded, running, alone = map(int, subprocess.check_output(command).split()[-5:-2])
    assert running == seeded > 25 and alone > seeded / 2


def test_the_fixture_fails_with_the_problems(check_ui, pilot, tmp_path):
    layout = write(tmp_path / "hud.yaml", HUD % "{type: slider, if: false, bind: volme}")
    for subject in (layout, pilot(layout)):
        with pytest.raises(pytest.fail.Exception, match="did you mean 'volume'"):
            check_ui(subject)


def test_a_program_that_does_not_check_imports_none_of_it():
    code = """if 1:
        import sys, grove_ui
        grove_ui.load({"root": {"type": "button", "on_click": "go"}}).update(0)
        assert not [name for name in sys.modules if "checking" in name]
    """
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_gallery_and_the_inspector_are_clean():
    with grove_ui.App(stock.folder("layouts") / "gallery/main.yaml", headless=True) as app:
        app.ui.bind(Gallery(app.ui))
        assert app.ui.check() == [] and app.ui.inspect().panel.check() == []
