"""`grove-ui run app.py` swaps in edited code."""

import pytest
from support import write

from grove_ui.app import program

MAIN = """
import grove_ui
import rules

app = grove_ui.App(headless=True, watch=False)
log = []
STEP = 1


class Base:
    def name(self):
        return "base"


class Game(Base):
    def score(self):
        return rules.points()


game = Game()


@app.ui.on("act")
def act():
    log.append(("first", STEP, game.score()))


app.ui.on("keep", lambda: log.append("kept")), app.ui.on("drop", lambda: log.append("dropped"))
rules.play(app, log)
"""
RULES = """
def points():
    return 10


def play(app, log):
    import builtins

    with app:
        builtins.play_test(app, log)
"""


@pytest.fixture
def play(tmp_path, monkeypatch):
    """Runs the program, and hands it to a function that edits it."""
    monkeypatch.setattr(program, "LOOK_SECONDS", 0)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    sources = {"main.py": MAIN, "rules.py": RULES}

    def run(*edits, action="act"):
        results = []

        def session(app, log):
            app.step()
            for name, old, new in edits:
                assert old in sources[name]
                sources[name] = sources[name].replace(old, new)
                write(tmp_path / name, sources[name])
                app.step()
                app.ui.tree.reactor.actions[action]()
            results.extend(log)

        monkeypatch.setattr("builtins.play_test", session, raising=False)
        for name, text in sources.items():
            write(tmp_path / name, text)
        try:
            program.run_program(tmp_path / "main.py")
        finally:
            program.sys.modules.pop("rules")
        return results

    return run


def test_handlers_constants_and_imported_modules_change_and_data_stays(play):
    assert play(
        ("main.py", '"first"', '"second"'),
        ("main.py", "STEP = 1", "\n\nSTEP = 25"),
        ("rules.py", "10", "200"),
        ("main.py", "rules.points()", "-rules.points()"),
    ) == [("second", 1, 10), ("second", 25, 10), ("second", 25, 200), ("second", 25, -200)]


def test_new_handlers_imports_and_methods_arrive(play):
    added = 'import math\n@app.ui.on("new")\ndef new():\n    log.append((math.e, game.name()))\n'
    method = "    def name(self):\n        return super().name() + '!'\n\n    def score"
    log = play(
        ("main.py", "rules.play(", added + "rules.play("),
        ("main.py", "    def score", method),
        action="new",
    )
    assert [name for _, name in log] == ["base", "base!"]


def test_a_broken_save_keeps_the_old_code(play, caplog):
    log = play(
        ("main.py", "def act():", "def act(:"), ("main.py", "def act(:", "def act(STEP=77):")
    )
    assert log == [("first", 1, 10), ("first", 77, 10)]
    assert "main.py" in caplog.text
    assert "SyntaxError" in caplog.text


def test_an_edited_or_renamed_hook_still_runs_once_a_frame(play):
    hook = "@app.on_update\ndef tick(dt):\n    log.append('tick')\n\nrules.play("
    log = play(
        ("main.py", "rules.play(", hook),
        ("main.py", "tick(dt)", "tick(seconds)"),
        ("main.py", "def tick", "def renamed"),
    )
    assert log == ["tick", ("first", 1, 10)] * 3


def test_a_lambda_never_gets_the_code_of_another(play):
    edits = [
        ("main.py", "STEP = 1", "STEP = 2"),
        ("main.py", "STEP = 2", "STEP = lambda: log.clear()"),
        ("main.py", '"kept"', '"still kept"'),
    ]
    assert play(*edits, action="keep") == ["kept", "kept", "still kept"]
