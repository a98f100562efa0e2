import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from support import write

from grove_ui import stock
from grove_ui.cli import COMMANDS, main

SCREEN = """
    state: {name: Ada}
    root:
      type: panel
      background: "#ff0000"
      padding: 10
      children:
        - type: text
          id: greeting
          height: 20
          text: Hi ${name}
"""


@pytest.fixture
def grove(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder that holds menu.yaml, and gives status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "menu.yaml", SCREEN)

    def run(line):
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def process(*arguments, code=None):
    display = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    env = {name: value for name, value in os.environ.items() if name not in display}
    command = [sys.executable, *(["-c", code] if code else ["-m", "grove_ui"]), *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=env, timeout=120)


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help(grove, command):
    status, out, _ = grove(f"{command} --help")
    assert status == 0
    assert out.startswith(f"usage: grove-ui {command}")


def test_check_prints_every_problem_of_every_file(grove):
    write(Path("bad.yaml"), "root:\n  type: text\n  colr: red\n  width: wide")
    write(Path("config.json"), '{"window": {"widht": 5}}')
    write(Path("theme.yaml"), "extends: drak")
    status, out, err = grove("check menu.yaml bad.yaml config.json theme.yaml gone.yaml")
    assert status == 1
    assert (
        "bad.yaml:3:3: unknown key 'colr' on 'text'; did you mean 'color'?\n"
        "      colr: red\n"
        "      ^\n"
    ) in out
    for start in "bad.yaml:4:10: ", "config.json:1:13: ", "theme.yaml:1:10: ", "gone.yaml:1:1: ":
        assert f"\n{start}" in f"\n{out}"
    assert err == "5 problems\n"


def test_check_finds_the_files_of_a_folder(grove):
    write(Path("ui/main.yaml"), "theme: t.yaml\nimport: card.yaml\nroot: {type: card}")
    write(Path("ui/t.yaml"), "tokens: {mine: red}")
    write(Path("ui/card.yaml"), "components: {card: {root: {type: text, color: $mine}}}")
    write(Path("ui/levels.json"), '{"forest": 1, "theme": "jungle"}')
    assert grove("check .") == (0, "", "No problems in 4 files.\n")


def test_check_finds_damaged_images_and_fonts(grove):
    Image.effect_noise((64, 64), 50).save("half.png")
    Path("half.png").write_bytes(Path("half.png").read_bytes()[:1000])
    write(Path("half.ttf"), "not a font")
    write(Path("art.yaml"), "root:\n  type: image\n  src: half.png\n  font_family: half.ttf")
    status, out, _ = grove("check art.yaml")
    assert status == 1
    assert "art.yaml:3:8: " in out
    assert "art.yaml:4:16: " in out


def test_the_stock_files_pass_check(grove):
    folders = " ".join(str(stock.folder(name)) for name in ("layouts", "themes", "widgets"))
    assert grove(f"check {folders}")[:2] == (0, "")


def test_dump(grove):
    status, out, _ = grove("dump menu.yaml --size 200x100")
    label = {"type": "text", "id": "greeting", "rect": [10, 10, 180, 20], "text": "Hi Ada"}
    root = {"type": "panel", "id": None, "rect": [0, 0, 200, 100], "text": None}
    assert (status, json.loads(out)) == (0, {**root, "children": [{**label, "children": []}]})


def test_dump_takes_the_programs_state_from_a_file(grove):
    write(Path("state.yaml"), "name: Grace")
    assert "Hi Grace" in grove("dump menu.yaml --state state.yaml")[1]


def test_dump_never_shows_a_password(grove):
    write(Path("login.yaml"), "root: {type: text_input, password: true, value: hunter2}")
    status, out, _ = grove("dump login.yaml")
    assert status == 0
    assert "hunter2" not in out


def test_check_and_dump_need_no_window_or_gl(grove):
    code = (
        "import sys; from grove_ui.cli import main;"
        "status = main(['check', 'menu.yaml']) + main(['dump', 'menu.yaml']);"
        "sys.exit(status + len({'sdl2', 'OpenGL'} & set(sys.modules)))"
    )
    assert process(code=code).returncode == 0


def test_shot(grove):
    assert grove("shot menu.yaml -o out/menu.png --size 100x50 --scale 2")[0] == 0
    with Image.open("out/menu.png") as picture:
        assert picture.size == (200, 100)
        assert picture.getpixel((2, 2))[:3] == (255, 0, 0)
        assert len(picture.getcolors(10_000)) > 10


@pytest.mark.parametrize("command", ["dump", "shot"])
def test_a_failing_binding_is_printed_once_with_its_position(grove, command):
    write(Path("menu.yaml"), SCREEN.replace("${name}", "${nmae}"))
    status, _, err = grove(f"{command} menu.yaml")
    assert status == 1
    assert err.count("menu.yaml:10:13: ") == 1


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("dump meun.yaml", "did you mean 'menu.yaml'"),
        ("run meun.yaml", "did you mean 'menu.yaml'"),
        ("run gone.py", "cannot find"),
        ("dump .", "folder"),
        ("dump menu.yaml --size 0x5", "WIDTHxHEIGHT"),
        ("dump menu.yaml --theme drak", "'dark'"),
        ("dump menu.yaml --assets gone", "cannot find"),
        ("shot menu.yaml --scale nan", "a number"),
        ("shot menu.yaml -o menu.yaml", ".png"),
        ("shot menu.yaml -o menu.yaml/a.png", "cannot write"),
        ("schema gone.yaml", "cannot find"),
        ("pack gone", "not a folder"),
    ],
)
def test_a_users_mistake_is_a_message(grove, line, advice):
    status, _, err = grove(line)
    assert status in (1, 2)
    assert advice in err


def test_schema_prints_json(grove):
    assert json.loads(grove("schema")[1])["title"] == "Grove UI layout"
    assert "tokens" in json.loads(grove("schema --kind theme")[1])["properties"]


def test_types_written_in_python_are_checked_and_get_a_schema(grove):
    write(
        Path("widgets.py"),
        """
        from grove_ui import Prop, Widget, kinds, register_widget

        @register_widget("dial")
        class Dial(Widget):
            level = Prop(kinds.NUMBER, 3, "How far it is turned.")
        """,
    )
    write(Path("dial.yaml"), "root: {type: dial, levle: 1}")
    assert "did you mean 'level'" in process("check", "dial.yaml", "--widgets", "widgets.py").stdout
    schema = json.loads(process("schema", "--widgets", "widgets.py").stdout)
    assert schema["definitions"]["type.dial"]["properties"]["level"]["default"] == 3


def test_pack_makes_an_archive_that_loads(grove):
    write(Path("game/ui/menu.yaml"), SCREEN)
    write(Path("game/.git/config"), "")
    write(Path("game/main.py"), "")
    assert grove("pack game")[0] == 0
    with zipfile.ZipFile("game.zip") as archive:
        assert archive.namelist() == ["ui/menu.yaml"]
    assert "Hi Ada" in grove("dump ui/menu.yaml --assets game.zip")[1]


def test_pack_refuses_what_would_not_load_from_the_archive(grove):
    write(Path("mod/main.yaml"), "import: card.yaml\nroot: {type: card}")
    write(Path("base/card.yaml"), "components: {card: {root: {type: panel}}}")
    status, _, err = grove("pack mod")
    assert (status, Path("mod.zip").exists()) == (1, False)
    assert "main.yaml:1:9: " in err
    assert grove("pack mod --over base")[0] == 0
    Path("mod/link.txt").symlink_to(Path("menu.yaml").absolute())
    assert "outside" in grove("pack mod --over base")[2]


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "shot title.yaml",
        "shot menu.yaml -o title.png",
        "shot menu.yaml -o link.png",
        "shot menu.yaml -o notes.bmp",
        "shot reuse.yaml -o ui/shot.png",
        "shot menu.yaml -o painted.png",
        "schema menu.yaml -o menu.yaml",
        "schema -o data.json",
        "schema --into ui",
        "pack ui",
        "pack ui -o ui/shot.png",
        "pack ui -o menu.yaml",
        "pack ui --over base.zip -o base.zip",
    ],
)
def test_no_command_writes_over_the_users_work(grove, line):
    Image.new("RGB", (9, 9)).save("title.png")
    Path("link.png").symlink_to("title.png")
    write(Path("title.yaml"), "root: {type: image, src: title.png}")
    write(Path("reuse.yaml"), "root: {type: image, src: ui/shot.png}")
    write(Path("notes.bmp"), "not a picture")
    write(Path("data.json"), '{"$schema": "schemas/config.schema.json", "title": "Mine"}')
    write(Path("ui/config.schema.json"), '{"type": "object"}')
    assert (
        grove("shot menu.yaml --size 9x9 -o ui/shot.png")[0] == grove("pack ui -o base.zip")[0] == 0
    )
    with Image.open("ui/shot.png") as picture, zipfile.ZipFile("ui.zip", "w") as backup:
        picture.putpixel((0, 0), (1, 2, 3))
        picture.save("painted.png", exif=picture.getexif())
        backup.write("menu.yaml")
    before = files()
    status, _, err = grove(line)
    assert (status, files()) == (1, before)
    assert "cannot write" in err


@pytest.mark.parametrize(
    "line",
    [
        "shot menu.yaml --size 40x30",
        *(f"shot menu.yaml --size 40x30 -o out.{kind}" for kind in ("JPG", "webp", "bmp")),
        "schema menu.yaml -o out.json",
        "schema --into schemas",
        "pack . -o all.zip",
    ],
)
def test_a_command_replaces_its_own_output(grove, line):
    assert grove(line)[0] == 0
    first = files()
    write(Path("menu.yaml"), SCREEN.replace("ff0000", "0000ff"))
    assert grove(line)[0] == 0
    outputs = first.keys() - {Path("menu.yaml")}
    assert outputs and files().keys() == first.keys()
    for path in outputs:
        assert path.stat().st_mode == Path("menu.yaml").stat().st_mode
        assert (path.read_bytes() == first[path]) == (path.suffix == ".json")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_demo_spares_a_picture_of_the_same_name(grove):
    Image.new("RGB", (9, 9)).save("grove-ui-demo.png")
    before = files()
    assert "cannot write" in process("demo").stderr
    assert files() == before


def test_run_passes_arguments_to_a_program(grove):
    write(Path("app.py"), "import sys\nprint(__name__, sys.argv[1:])")
    assert grove("run app.py --size big")[:2] == (0, "__main__ ['--size', 'big']\n")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_demo_saves_a_picture_and_run_says_why_not(grove):
    demo = process("demo")
    assert demo.returncode == 0, demo.stderr
    with Image.open(demo.stdout.partition(" is in ")[2].strip()) as picture:
        assert len(picture.getcolors(1_000_000)) > 100
    run = process("run", "menu.yaml")
    assert run.returncode == 1
    assert "display" in run.stderr
    assert "Traceback" not in run.stderr


def test_check_compiles_the_shaders_of_imported_files(grove):
    write(Path("screen.yaml"), "import: parts/glow.yaml\nroot: {type: panel}")
    write(Path("parts/glow.yaml"), "styles: {.glow: {shader: {src: glow.frag}}}")
    shader = write(Path("parts/glow.frag"), "vec4 effect(vec4 c, vec2 uv) {\n  return c;\n}")
    assert grove("check screen.yaml")[0] == 0
    shader.write_text(shader.read_text().replace("return c", "return colour"))
    status, out, _ = grove("check screen.yaml")
    assert status == 1 and "glow.frag:2:" in out and "colour" in out


def test_dump_shows_what_a_field_holds_but_no_password(grove):
    fields = "[{type: text_input, value: Ada}, {type: text_input, value: pw, password: true}]"
    write(Path("form.yaml"), f"root: {{type: panel, children: {fields}}}")
    children = json.loads(grove("dump form.yaml")[1])["children"]
    assert [child["text"] for child in children] == ["Ada", "••"]


def test_check_finds_a_misspelt_part(grove):
    rules = (
        "{'slider::thumb, slider::thum': {width: 9}, '@media (max-width: 9px)': {'tabs::x': {}}}"
    )
    write(Path("parts.yaml"), f"styles: {rules}\nroot: {{type: slider}}")
    status, out, _ = grove("check parts.yaml")
    assert status == 1 and out.count("has no part") == 2
    assert "'thum'; did you mean 'thumb'?" in out and "its parts are bar, " in out
