"""The server as a process: under a real editor, and in a folder that holds code."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import grove_ui

pytest.importorskip("pygls", reason="needs the lsp extra")
HERE = Path(__file__).parent


@pytest.mark.linux("it keeps Neovim's files apart by XDG's variables")
@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim")
def test_in_neovim(folder):
    homes = {f"XDG_{each}_HOME": folder.path(".home") for each in ("CACHE", "DATA", "STATE")}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    set_up = HERE.parents[1] / "editors/neovim/grove_ui.lua"
    command = ["nvim", "--headless", "--clean", "-n", "-S", set_up, "-S", HERE / "session.lua"]
    env = os.environ | homes | {"PATH": path}
    subprocess.run(command, cwd=folder.root, env=env, stdin=subprocess.DEVNULL, timeout=200)

    seen = json.loads((folder.root / "seen.json").read_bytes())
    assert "The colour of text" in seen.pop("hover", ""), seen
    assert seen == {
        "underlined": "colr",
        "outline": ["theme", "state", "styles", "panel"],
        "swatches": 2,
        "definition": "parts.yaml",
    }
    with grove_ui.load(folder.path("ui/hud.yaml")) as ui:
        first, _, label, slider = ui.root.children
        assert (first.type, label.color, slider.orientation) == ("tile", "#ffd700", "vertical")
    assert '"tile"' in (folder.root / "ui/shop.json").read_text()


def framed(**message):
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 31), ("utf-16", 29), ("utf-32", 28)])
def test_it_counts_as_agreed_and_runs_none_of_the_folders_code(folder, encoding, column):
    for name in "main", "yaml", "pygls", "numpy", "argparse", "conftest":
        folder.save(f"{name}.py", 'open("ran", "w")\nregister_widget\nload("ui/hud.yaml")')
    uri = (folder.root / "ui/hud.yaml").as_uri()
    text = 'root: {tooltip: "😀", if: 1, type: text, text: "${x}"}\r\n'
    start = {
        "rootUri": folder.root.as_uri(),
        "capabilities": {"general": {"positionEncodings": [encoding]}},
    }
    opened = {"uri": uri, "languageId": "yaml", "version": 1, "text": text}
    place = {"textDocument": {"uri": uri}, "position": {"line": 0, "character": column}}
    messages = [
        framed(id=1, method="initialize", params=start),
        framed(method="initialized", params={}),
        framed(method="textDocument/didOpen", params={"textDocument": opened}),
        framed(id=2, method="textDocument/hover", params=place),
        framed(
            id=3,
            method="textDocument/definition",
            params=place | {"position": {"line": 0, "character": 50}},
        ),
        framed(id=4, method="shutdown"),
        framed(method="exit"),
    ]
    command = [sys.executable, "-m", "grove_ui", "lsp"]
    done = subprocess.run(command, cwd=folder.root, input=b"".join(messages), capture_output=True)
    bodies = [each.partition(b"\r\n\r\n")[2] for each in done.stdout.split(b"Content-Length")[1:]]
    answers = {each.get("id"): each for each in map(json.loads, bodies)}
    assert answers[2]["result"]["range"]["start"]["character"] == column, done.stderr
    assert "error" not in answers[3] and not done.stderr
    assert not (folder.root / "ran").exists()
