"""Writing values back: only that value changes, in any file that can be read."""

import copy
import json
import os
import re
import stat
import zipfile
from itertools import count

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support import write

import grove_ui
from grove_ui import stock
from grove_ui.document.drafts import FileDraft
from grove_ui.document.reading import parse
from grove_ui.document.source import Source
from grove_ui.document.spelling import typed_form, value_of
from grove_ui.inspector import EditError

LAYOUT = "# Café 😀\nroot:\n  type: text  # plain\n  text: Ünï 😀\n  width: 10  # narrow\n"


def rewrite(source, keys, value):
    draft = FileDraft(source)
    draft.set(keys, value)
    return draft.text


def edited(content, keys, typed, name="a.yaml"):
    return rewrite(parse(Source(name, content=content)), keys, value_of(typed))


@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [
        ("k:   1   # why\nz: 2", "25", "k:   25   # why\nz: 2"),
        ("{a: 1,  k: 2 , z: 3}", "50%", "{a: 1,  k: 50% , z: 3}"),
        ("k: red", "#fff", 'k: "#fff"'),
        ("k: 'red'", "it's", "k: 'it''s'"),
        ('k: "red"', "blue", 'k: "blue"'),
        ("{k: red}", "rgba(0, 0, 0, 0.5)", '{k: "rgba(0, 0, 0, 0.5)"}'),
        ("{k: red}", "${a}", '{k: "${a}"}'),
        ("k: red", "${a}", "k: ${a}"),
        ("k: a", "HP: 5", 'k: "HP: 5"'),
        ("k: 1", "[4, $space]", "k: [4, $space]"),
        ("k: [ 1,2 ]", "[1, 3]", "k: [ 1,3 ]"),
        ("k:\n- 1  # top\n- 2\n# next\nz: 1", "[5, 2]", "k:\n- 5  # top\n- 2\n# next\nz: 1"),
        ("k:\n- 1\n- 2\n# next\nz: 1", "8", "k: 8\n# next\nz: 1"),
        ("k: # sides\n- 1\n- 2\nz: 1", "8", "k: 8 # sides\nz: 1"),
        ("k: |\n  one\n  two\n\n# next\nz: 1", "hi", "k: hi\n\n# next\nz: 1"),
        ("k: one\n  two\nz: 1", "hi", "k: hi\nz: 1"),
        ("k:\nz: 1", "4", "k: 4\nz: 1"),
        ("k: &n 1\nz: *n", "2", "k: &n 2\nz: *n"),
        ("z: &n [1, 2]\nk: *n # same", "[1, 3]", "z: &n [1, 2]\nk: [1, 3] # same"),
        ("b: &b {k: 1}\n<<: *b", "2", "b: &b {k: 2}\n<<: *b"),
        ("a: 1 # one\nchildren: []\n", "2", "a: 1 # one\nk: 2\nchildren: []\n"),
        ("a: &n 1\r\nb: *n", "2", "a: &n 1\r\nb: *n\r\nk: 2"),
        ("{a: 1}", "2", "{a: 1, k: 2}"),
        ("{\n  a: 1\n}", "2", "{\n  a: 1,\n  k: 2\n}"),
        ("{}", "2", "{k: 2}"),
        ("k:\n  - 1 # top\n  - 2 # side\n", "[1, 2, 3]", "k:\n  - 1 # top\n  - 2 # side\n  - 3\n"),
        ("k:\n  - a # x\n  - b # y\n  - c # z", "[a, c]", "k:\n  - a # x\n  # y\n  - c # z"),
        ("k:\n  - a # x\n  - b # y\n", "[a]", "k:\n  - a # x\n  # y\n"),
        ("k:\n  - b # y\n", "[a, b]", "k:\n  - a\n  - b # y\n"),
        ("k:\n  - 1 # top\n  - 2 # side\nz: 1", "8", "k: 8 # top\n  # side\nz: 1"),
        ("k: [\n  1, # x\n  2 # y\n]", "[1, 2, 3]", "k: [\n  1, # x\n  2, # y\n  3\n]"),
        ("k: [007, 1.10]", "[7, 1.1, 2]", "k: [007, 1.10, 2]"),
        ("k:\n  a: 1 # x\n  b: 2 # y\n", "{b: 3}", "k:\n  # x\n  b: 3 # y\n"),
        ("k: | # why\n  one\nz: 1", "hi", "k: hi # why\nz: 1"),
        ("k: &n # why\n  - 1\nz: *n", "2", "k: &n 2 # why\nz: *n"),
        ("z: &n 1\nk: [*n, *n]", "[2, 1, 3]", "z: &n 1\nk: [2, *n, 3]"),
        ("z: &n 1\nk:\n  - 2\n  - *n\n", "3", "z: &n 1\nk: 3\n"),
        ("a: 1\nb: |+\n  text\n\n", "2", "a: 1\nk: 2\nb: |+\n  text\n\n"),
    ],
)
def test_yaml_keeps_all_but_the_value(before, typed, after):
    assert edited(before, ("k",), typed) == after


@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [
        ('{"a":"\\"k\\": 1","k":1}', "#fff", '{"a":"\\"k\\": 1","k":"#fff"}'),
        ('{\r\n\t"k" : [1,\r\n 2]\r\n}', "[1, é]", '{\r\n\t"k" : [1,\r\n "é"]\r\n}'),
        ('{\r\n\t"a": 1.10\r\n}', "true", '{\r\n\t"a": 1.10,\r\n\t"k": true\r\n}'),
        ('{"a":1}', "2", '{"a":1,"k":2}'),
    ],
)
def test_json_keeps_all_but_the_value(before, typed, after):
    assert edited(before, ("k",), typed, "a.json") == after


TEXTS = st.text(st.characters(exclude_categories=["Cs"]), max_size=8) | st.sampled_from(
    ["No", "007", "1e3", "null", "a: b", "a #b", "[x", "*a", "'", "f(a, b)", " ", "- a"]
)
SCALARS = st.none() | st.booleans() | st.integers(-99, 99) | st.just(0.5) | TEXTS
VALUES = SCALARS | st.lists(SCALARS, max_size=3) | st.dictionaries(st.sampled_from("xy"), SCALARS)


@given(st.dictionaries(st.sampled_from("abc"), VALUES), st.sampled_from("abc"), VALUES, st.data())
def test_any_value_can_be_typed_into_any_file_and_nothing_else_changes(block, key, value, data):
    document = {"first": 1, "items": [block], "last": "😀"}
    if data.draw(st.booleans()):
        name, content = "a.json", json.dumps(document, indent=data.draw(st.sampled_from([None, 2])))
    else:
        flow = data.draw(st.sampled_from([None, True, False]))
        name, content = "a.yaml", yaml.safe_dump(document, default_flow_style=flow)
    source = parse(Source(name, content=content), [])
    wanted = copy.deepcopy(source.data)
    wanted["items"][0][key] = value
    after = rewrite(source, ("items", 0, key), value_of(typed_form(value)))
    assert parse(Source(name, content=after)).data == wanted


def test_an_edit_that_would_remove_an_anchor_is_refused():
    for typed in ("8", "[1]"):
        with pytest.raises(ValueError, match="anchor &side"):
            edited("k: [1, &side 2]", ("k",), typed)


def annotated(value, draw, numbers, indent=1, in_flow=False):
    """The YAML that follows a colon or a dash, with comments and anchors wherever they may be."""
    line = "\n" + " " * indent

    def comment():
        return draw(st.sampled_from(["", " # c{}", line + "# c{}"])).format(next(numbers))

    def inner(item, in_flow):
        return annotated(item, draw, numbers, indent + 2, in_flow)

    anchor = f" &a{next(numbers)}" if draw(st.integers(0, 5)) == 5 else ""
    if not isinstance(value, list | dict):
        if value == "text\n" and not in_flow:
            return f"{anchor} | # c{next(numbers)}{line}  text"
        text = " *one" if value == 1 and not anchor else f"{anchor} {json.dumps(value)}"
        return text + ("" if in_flow else comment())
    pairs = value.items() if isinstance(value, dict) else [(None, item) for item in value]
    if value and not in_flow and draw(st.booleans()):
        entries = (f"{line}{f'{key}:' if key else '-'}{inner(item, False)}" for key, item in pairs)
        return anchor + comment() + "".join(entries)
    entries = [
        (f" {key}:" if key else "") + inner(item, True) + ((c := comment()) and c + line)
        for key, item in pairs
    ]
    text = ",".join(entry + ((c := comment()) and line + c + line) for entry in entries)
    return anchor + (" {%s}" if isinstance(value, dict) else " [%s]") % text


NESTED = st.recursive(
    st.sampled_from([1, 2, None, "a #b", "text\n", "&x"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("xyz"), inner),
    max_leaves=6,
)


@given(NESTED, NESTED, st.sampled_from(["\n", "\r\n"]), st.data())
def test_every_comment_and_anchor_outlasts_any_edit(old, new, newline, data):
    content = f"one: &one 1 # c\nk:{annotated(old, data.draw, count())}\nlast: 2 # c\n"
    source = parse(Source("a.yaml", content=content.replace("\n", newline)))
    assert source.data["k"] == old
    try:
        after = rewrite(source, ("k",), new)
    except ValueError as error:
        assert "anchor &a" in str(error)
        return
    assert parse(Source("a.yaml", content=after)).data == {"one": 1, "k": new, "last": 2}
    notes = re.compile(r"# c\d*|&a\d+|&one")
    assert notes.findall(after) == notes.findall(content)
    assert "\n" not in after.replace(newline, "")


def test_a_list_of_texts_stays_a_list_of_what_was_typed(tmp_path):
    text = "root:\n  type: dropdown\n  class: [a]\n  options:\n    - 007 # spy\n"
    with grove_ui.load(file := write(tmp_path / "a.yaml", text)) as ui:
        ui.inspect().edit("options", "[007, 1.10, No]")
        ui.inspect().edit("class", "[a, b]")
        assert [option.label for option in ui.root.choices] == ["007", "1.10", "No"]
        assert list(ui.root.classes) == ["a", "b"] and "# spy" in file.read_text()


@pytest.mark.parametrize(
    ("encoding", "mark", "newline"),
    [
        ("utf-8", "\ufeff", "\r\n"),
        ("utf-16-le", "\ufeff", "\r\n"),
        ("utf-16-be", "\ufeff", "\r"),
        ("utf-32-le", "", "\n"),
    ],
)
def test_encoding_and_line_endings_stay(tmp_path, encoding, mark, newline):
    def saved(text):
        return (mark + text.replace("\n", newline)).encode(encoding)

    file = tmp_path / "a.yaml"
    file.write_bytes(saved(LAYOUT))
    with grove_ui.load(file) as ui:
        ui.inspect().edit("width", "20")
        ui.inspect().edit("height", "30")
        assert file.read_bytes() == saved(LAYOUT.replace("10", "20") + "  height: 30\n")
        assert ui.root.rect[2:] == (20, 30)


def test_a_text_is_taken_as_typed_and_undo_outlasts_the_inspector(tmp_path):
    file = write(tmp_path / "a.yaml", LAYOUT)
    with grove_ui.load(file) as ui:
        for text in ("007", "[b]Hi", "No: #1"):
            ui.inspect().edit("text", text)
            assert ui.root.text == text
        ui.inspector.close()
        for _ in range(3):
            ui.inspect().undo()
        assert file.read_text(encoding="utf-8") == LAYOUT
        with pytest.raises(EditError, match="nothing to undo"):
            ui.inspector.undo()


def test_links_and_permissions_stay_and_a_failed_write_leaves_the_file_whole(tmp_path, monkeypatch):
    file = write(tmp_path / "real/a.yaml", LAYOUT)
    file.chmod(0o664)
    (link := tmp_path / "link.yaml").symlink_to(file)
    with grove_ui.load(link) as ui:
        ui.inspect().edit("width", "20")
        assert link.is_symlink()
        assert stat.S_IMODE(file.stat().st_mode) == 0o664

        def full(handle):
            raise OSError(28, "No space left on device")

        monkeypatch.setattr(os, "fsync", full)
        with pytest.raises(EditError, match="No space"):
            ui.inspector.edit("width", "30")
    assert file.read_text(encoding="utf-8") == LAYOUT.replace("10", "20")
    assert list(file.parent.iterdir()) == [file]


def test_the_layer_that_is_read_is_the_one_that_is_written(tmp_path):
    base, mod = (write(tmp_path / name / "a.yaml", LAYOUT) for name in ("base", "mod"))
    with grove_ui.load("a.yaml", assets=[base.parent, mod.parent]) as ui:
        assert ui.inspect().edit("width", "20") == mod
        assert ui.root.width == 20
    assert base.read_text(encoding="utf-8") == LAYOUT


def test_stock_zipped_and_unwritten_layouts_are_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "game.zip", "w") as archive:
        archive.writestr("a.yaml", LAYOUT)
    cases = {
        "zip file": grove_ui.load("a.yaml", assets=tmp_path / "game.zip"),
        "stock file": grove_ui.load(stock.folder("layouts") / "errors.yaml"),
        "in no file": grove_ui.load({"root": {"type": "panel", "width": 5}}),
    }
    for reason, ui in cases.items():
        with ui, pytest.raises(EditError, match=reason):
            ui.inspect().edit("width", "20")
