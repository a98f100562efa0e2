import zipfile

import pytest
from support import write

from grove_ui import limits
from grove_ui.core.registry import TYPES
from grove_ui.document.assets import Assets
from grove_ui.errors import LayoutError
from grove_ui.templates.compiler import compile_file


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def label(text):
    return f"components: {{label: {{root: {{type: text, text: {text}}}}}}}"


@pytest.fixture
def base(tmp_path):
    write(tmp_path / "base/ui/menu.yaml", "import: ../label.yaml\nroot: {type: label}")
    write(tmp_path / "base/label.yaml", label("base"))
    write(tmp_path / "private.yaml", label("private"))
    return tmp_path / "base"


def text_from(roots, name="ui/menu.yaml"):
    return compile_file(name, Assets(roots), TYPES).components["label"].root.props["text"]


def test_later_layers_override_earlier_ones(base, tmp_path):
    mod = zipped(tmp_path / "mod.zip", {"label.yaml": label("zip")})
    write(tmp_path / "mod/label.yaml", label("folder"))
    assert text_from([base]) == "base"
    assert text_from([base, mod]) == "zip"
    assert text_from([mod, base]) == "base"
    assert text_from([base, mod, tmp_path / "mod"]) == "folder"
    assert text_from([mod, tmp_path / "mod", base], base / "ui/menu.yaml") == "base"


def test_a_mistake_names_the_file_in_its_own_layer(base, tmp_path):
    mod = zipped(tmp_path / "mod.zip", {"label.yaml": label("a, gpa: 1")})
    with pytest.raises(LayoutError) as caught:
        text_from([base, mod])
    assert caught.value.diagnostics[0].path == str(mod / "label.yaml")


@pytest.mark.parametrize(
    "line",
    [
        "import: ../private.yaml",
        "import: ..\\private.yaml",
        "import: {outside}",
        "import: link.yaml",
        "import: linked/private.yaml",
        "theme: ../private.yaml",
        "root: {{type: image, src: ../private.yaml}}",
        "root: {{type: panel, background: {{image: ../private.yaml}}}}",
    ],
)
def test_nothing_outside_the_layers_is_read(base, tmp_path, line):
    (base / "link.yaml").symlink_to(tmp_path / "private.yaml")
    (base / "linked").symlink_to(tmp_path)
    write(base / "main.yaml", line.format(outside=tmp_path / "private.yaml"))
    with pytest.raises(LayoutError, match=r"main.yaml:1:\d+: .*outside the assets"):
        compile_file("main.yaml", Assets([base]), TYPES, screen=False)


def test_a_folder_whose_name_starts_the_same_is_outside(base, tmp_path):
    write(tmp_path / "base2/a.txt", "a")
    with pytest.raises(ValueError, match="outside"):
        Assets([base]).read(str(tmp_path / "base2/a.txt"))


def test_zip_entries_cannot_climb_out(base, tmp_path):
    assets = Assets([base, zipped(tmp_path / "mod.zip", {"../private.yaml": "a", "art\\a": "b"})])
    assert assets.read(assets.resolve("art/a")) == b"b"
    with pytest.raises(ValueError, match="outside"):
        assets.read(assets.resolve("../private.yaml"))


def test_stock_themes_and_controls_work_with_layers(base):
    write(base / "main.yaml", "theme: light\nroot: {type: button}")
    assert compile_file("main.yaml", Assets([base]), TYPES).theme.name == "light"


def test_zip_limits_and_damage(tmp_path, monkeypatch):
    big = zipped(tmp_path / "big.zip", {"a.yaml": " " * (limits.FILE_BYTES + 1)})
    with pytest.raises(LayoutError, match="too large"):
        compile_file("a.yaml", Assets([big]), TYPES)

    damaged = zipped(tmp_path / "damaged.zip", {"a": "intact"}, zipfile.ZIP_STORED)
    damaged.write_bytes(damaged.read_bytes().replace(b"intact", b"broken"))
    with pytest.raises(ValueError, match="cannot read"):
        (assets := Assets([damaged])).read(assets.resolve("a"))

    with pytest.raises(ValueError, match="not a usable zip"):
        Assets([write(tmp_path / "text.zip", "hello")])
    with pytest.raises(ValueError, match="cannot find"):
        Assets([tmp_path / "gone"])

    monkeypatch.setattr(limits, "ZIP_ENTRIES", 1)
    with pytest.raises(ValueError, match="more than 1 files"):
        Assets([zipped(tmp_path / "many.zip", {"a": "", "b": ""})])


def test_a_replaced_zip_is_read_afresh(tmp_path):
    assets = Assets([zipped(tmp_path / "a.zip", {"a": "old"})])
    path = assets.resolve("a")
    before = assets.stamp(path)
    zipped(tmp_path / "a.zip", {"b": "first", "a": "newer"})
    assert assets.read(path) == b"newer"
    assert assets.stamp(path) != before
    assert assets.listdir(assets.resolve(".")) == ["a", "b"]
