"""Other writers, other versions and reloads take nothing from a settings file."""

import json
import subprocess
import sys
from contextlib import ExitStack
from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from saved_game import Hero, Rank, run
from support import write

import grove_ui
from grove_ui.app.settings import Settings
from grove_ui.app.settings import file as settings_file


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.json"


def read(file, state, **options):
    with run(file, state, **options) as state:
        return grove_ui.plain(state)


START = {"a": 0, "deep": {"b": 0, "bag": {"oil": 0, 2: 0}}, "won": set(), "log": []}
PLACES = st.sampled_from([("a",), ("deep", "b"), *(("deep", "bag", k) for k in ("oil", 2, "new"))])


@given(st.lists(st.tuples(st.integers(0, 2), PLACES, st.booleans()), max_size=12))
def test_running_copies_keep_each_others_changes(tmp_path_factory, steps):
    file = tmp_path_factory.mktemp("saves") / "settings.json"
    states, wanted = [deepcopy(START) for _ in range(3)], deepcopy(START)
    copies = [Settings(state, "game", list(START), path=file) for state in states]
    for number, (copy, (*way, key), removes) in enumerate(steps, 1):
        mine, all_told = states[copy], wanted
        for name in way:
            mine, all_told = mine[name], all_told[name]
        if removes and way[1:] and key in mine:
            del mine[key]
            all_told.pop(key, None)
        else:
            mine[key] = all_told[key] = number
        for each in states[copy], wanted:
            each["won"].add(number)
            each["log"].append(number)
        copies[copy].save()
    assert read(file, deepcopy(START)) == wanted


def test_a_list_that_both_replaced_is_the_later_ones(file):
    with run(file, {"size": [4, 3]}) as later, run(file, {"size": [4, 3]}) as earlier:
        later.size, earlier.size = [16, 9], [5, 4]
    assert read(file, {"size": []}) == {"size": [16, 9]}


def test_processes_that_save_at_once_take_turns(file):
    code = """if True:
        import sys
        from grove_ui.app.settings import Settings
        state = {"log": []}
        settings = Settings(state, "game", "log", path=sys.argv[1])
        print(flush=True), input()
        for number in range(30):
            state["log"].append(f"{sys.argv[2]}{number}")
            settings.save()
    """
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with ExitStack() as stack:
        commands = ([sys.executable, "-c", code, file, name] for name in "ab")
        copies = [stack.enter_context(subprocess.Popen(line, **pipes)) for line in commands]
        for copy in copies:
            copy.stdout.readline()
        for copy in copies:
            copy.stdin.write(b"\n")
            copy.stdin.flush()
    assert len(read(file, {"log": []})["log"]) == 60


def test_a_lock_left_by_a_crash_is_taken_over(file, monkeypatch):
    monkeypatch.setattr(settings_file, "_LOCK_SECONDS", 0.01)
    file.with_name(".settings.json.lock").touch()
    with run(file, {"a": 0}) as state:
        state.a = 1
    assert (read(file, {"a": 0}), list(file.parent.iterdir())) == ({"a": 1}, [file])


def test_two_calls_share_a_file_and_each_migrates_its_own_keys(make_app, file):
    def launch(version):
        app = make_app(state={"a": 0, "b": 0})
        for key in "ab":
            doubled = lambda old, _, key=key: {key: old[key] * 2}  # noqa: E731
            app.persist("game", key, path=file, version=version, migrate=doubled).save()
        return app

    with launch(1) as app:
        app.ui.state.update(a=1, b=2)
    for _ in range(2):
        with launch(2) as app:
            assert app.ui.state == {"a": 2, "b": 4}


def test_an_older_version_has_settings_of_its_own(file):
    calls = []

    def migrate(old, version):
        calls.append(version)
        return {"best": old["score"]}

    with run(file, {"score": 0}) as state:
        state.score = 5
    with run(file, {"best": 0}, version=2, migrate=migrate) as newer:
        newer.best += 90
        with run(file, {"score": 0}) as older:
            older.score += 1
    assert read(file, {"best": 0, "gained": 1}, version=2, migrate=migrate)["best"] == 95
    assert (read(file, {"score": 0}), calls) == ({"score": 6}, [1])
    assert json.loads(file.read_bytes())["version"] == 2


def test_a_build_that_knows_less_keeps_what_it_does_not_know(file):
    def newer():
        return {"bag": {"oil": 1, "axe": 1, "gem": 1}, "hero": Hero(), "extra": 0}

    with run(file, newer()) as state:
        del state.bag["axe"]
        state.bag["gem"], state.hero.rank, state.extra = 3, Rank.KNIGHT, 7
    with run(file, {"bag": {"oil": 1}, "hero": {"name": ""}}) as state:
        state.bag["oil"] = 2
    wanted = {"bag": {"oil": 2, "gem": 3}, "hero": Hero("", Rank.KNIGHT), "extra": 7}
    assert read(file, newer()) == wanted


def test_a_migration_gets_objects_as_dicts_and_other_types_as_they_were(file):
    def migrate(old, _):
        assert (old["stars"], old["party"][0]["rank"]) == ({1: (2, 3)}, Rank.KNIGHT)
        old["party"][0]["name"] += "!"
        return old

    with run(file, {"party": [], "stars": {0: ()}}) as state:
        state.party, state.stars = [Hero("Ada", Rank.KNIGHT)], {1: (2, 3)}
    migrated = read(file, {"party": [], "stars": {0: ()}}, version=2, migrate=migrate)
    assert migrated == {"party": [Hero("Ada!", Rank.KNIGHT)], "stars": {1: (2, 3)}}


def test_a_file_that_is_damaged_meanwhile_is_kept_too(file):
    with run(file, {"a": 0, "b": 0}) as state:
        file.write_text("{")
        state.a = 1
    assert file.with_name("settings.damaged-1.json").read_text() == "{"
    assert read(file, {"a": 0}) == {"a": 1}


def test_the_apps_own_files_are_refused(make_app, tmp_path):
    config = write(tmp_path / "config.json", '{"window": {"width": 9}}')
    layout = write(tmp_path / "hud.yaml", "state: {a: 1}\nroot: {type: panel}")
    with grove_ui.App(layout, config, headless=True, watch=False) as app:
        for path in config, layout:
            with pytest.raises(ValueError, match="files that are read"):
                app.persist("game", "a", path=path)
    assert set(tmp_path.iterdir()) == {config, layout}


HUD = """
    state: {best: 0, turn: 0, bag: {oil: 1, map: 1}, video: {scale: 1, zoom: 1}}
    root: {type: panel}
"""


@pytest.fixture
def played(make_app, file):
    app = make_app(HUD)
    app.persist("game", ["best", "bag", "video.scale"], path=file)
    state = app.ui.state
    state.best = state.turn = state.video.scale = state.video.zoom = state.bag.axe = 9
    del state.bag.oil
    return app


def test_a_reset_leaves_what_is_saved_on_any_screen(played, tmp_path):
    played.push(write(tmp_path / "pause.yaml", HUD)).reload(reset=True)
    played.screens[0].reload(reset=True)
    video, bag = {"scale": 9, "zoom": 1}, {"map": 1, "axe": 9}
    assert played.ui.state == {"best": 9, "turn": 0, "bag": bag, "video": video}


def test_an_edited_default_replaces_only_what_the_player_has_not_changed(played, tmp_path):
    write(
        tmp_path / "screen.yaml", HUD.replace("0", "2").replace("1", "2").replace("}", ", n: 3}", 1)
    )
    played.ui.reload()
    video, bag = {"scale": 9, "zoom": 2}, {"map": 2, "axe": 9, "n": 3}
    assert played.ui.state == {"best": 9, "turn": 2, "bag": bag, "video": video}
