"""The syntax tree agrees with the loader on valid text, and survives any other."""

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from repository import TEXTS
from support import write

import grove_ui
from grove_ui.document import yaml_repair
from grove_ui.document.reading import parse, read_syntax
from grove_ui.document.source import Source
from grove_ui.document.yaml_reader import Loader, scalar


def expect_agreement(tree, node, data):
    node = node.target or node
    if isinstance(data, dict | list):
        assert node.kind == ("mapping" if isinstance(data, dict) else "sequence")
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            expect_agreement(tree, node.get(key), item)
        return
    assert (node.value if node.style else scalar(node.value)) == data
    for index, character in enumerate(node.value):
        at = tree.inner_offset(node, index)
        assert node.start <= at <= node.end
        assert character.isspace() or tree.text[at] in (character, "\\")


def expect_order(tree):
    for entry in tree.walk():
        assert entry.parent.start <= entry.start <= entry.value.start <= entry.end
        assert entry.end <= entry.parent.end <= len(tree.text)


def test_it_agrees_with_the_loader_on_every_file_here():
    for name, text in TEXTS.items():
        source = parse(Source(name, content=text))
        assert not source.syntax.is_broken
        expect_agreement(source.syntax, source.syntax.root, source.data)
        expect_order(source.syntax)


WORDS = st.text(st.sampled_from("ab \n\t'\"\\#:-é😀\x85\u2028{"), max_size=12)
DATA = st.recursive(
    WORDS | st.none() | st.integers(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=8,
)


@given(DATA, st.sampled_from([None, *"'\"|>", "json"]), st.booleans(), st.booleans())
def test_it_agrees_with_the_loader_in_any_style(data, style, is_flow, is_ascii):
    if style == "json":
        name, text = "a.json", json.dumps(data, ensure_ascii=is_ascii, indent=is_flow or None)
    else:
        options = {"default_style": style, "default_flow_style": is_flow, "width": 8}
        name, text = "a.yaml", yaml.safe_dump(data, allow_unicode=not is_ascii, **options)
        text = text.replace("!!int ", "").replace("!!null ", "")
    source = parse(Source(name, content=text), [])
    expect_agreement(source.syntax, source.syntax.root, source.data)
    expect_order(source.syntax)


def test_spans_leave_out_anchors_tags_and_comments():
    text = "\ufeffa: &x !!str 'é😀' # 1\r\nb: &y # 2\r\n  - # - 3\r\n"
    text += "    *x\r\n  -\r\n# 4\r\nc: | # 5\r\n  #6\r\n\r\n"
    tree = read_syntax(text, "a.yaml")
    spelt = {entry.keys: text[entry.value.start : entry.end] for entry in tree.walk()}
    assert spelt[("a",)] == "'é😀'" and spelt["b", 0] == "*x" and spelt["b", 1] == ""
    assert spelt[("c",)] == "| # 5\r\n  #6"
    assert [tree.line_column(entry.start) for entry in tree.node(("b",)).entries] == [
        (2, 2),
        (4, 2),
    ]
    assert list(tree.comments.values()) == ["# 1", "# 2", "# - 3", "# 4", "# 5"]


def test_a_position_inside_a_text_allows_for_escapes_and_folding():
    source = parse(Source("a.yaml", content='a: "\\u00e9\\n ${x}\n   ${y}"\nb: >\n  ${z}\n'))
    places = [
        source.position_in(source.data, k, source.data[k].index(c)) for k, c in ("ax", "ay", "bz")
    ]
    assert [place[1:3] for place in places] == [(1, 16), (2, 6), (4, 5)]


BEFORE = "root:\n  children:\n    - type: row\n"
AFTER = '\n      gap: 4\n    - {type: text, text: "last"}\n'
ROW = ("root", "children", 0)


@pytest.mark.parametrize(
    ("line", "role", "keys", "prefix"),
    [
        ("      |", "key", ROW, ""),
        ("      wid|", "key", ROW, "wid"),
        ("      wid|th: 3", "key", ROW, "wid"),
        ("      wid|  # soon", "key", ROW, "wid"),
        ("      width: |", "value", (*ROW, "width"), ""),
        ("      width: 1|", "value", (*ROW, "width"), "1"),
        ("      width: 1 # wh|y", "comment", (*ROW, "width"), ""),
        ('      text: "a ${sc|', "value", (*ROW, "text"), "a ${sc"),
        ("      text: 'it''s ${sc|", "value", (*ROW, "text"), "it's ${sc"),
        ("      text: HP: ${h|", "value", (*ROW, "text"), "HP: ${h"),
        ("      text: @|", "value", (*ROW, "text"), "@"),
        ("      style: {|", "key", (*ROW, "style"), ""),
        ("      style: {a: 1, |", "key", (*ROW, "style"), ""),
        ("      style: {a: 1, b|", "key", (*ROW, "style"), "b"),
        ("      style: {a: |}", "value", (*ROW, "style", "a"), ""),
        ("      style: {a: ${x.|}}", "value", (*ROW, "style", "a"), "${x."),
        ('      style: {a: "${x.|}', "value", (*ROW, "style", "a"), "${x."),
        ("      class: [a, |", "value", (*ROW, "class", 1), ""),
        ("      style:\n        |", "key", (*ROW, "style"), ""),
        ("    - |", "value", ("root", "children", 1), ""),
        ("    - ty|", "key", ("root", "children", 1), "ty"),
        ("  |", "key", ("root",), ""),
    ],
)
def test_a_half_typed_line_gives_its_place_and_spoils_no_other(line, role, keys, prefix):
    text = BEFORE + line + AFTER
    tree = read_syntax(text.replace("|", ""), "a.yaml")
    cursor = tree.at(text.index("|"))
    assert (cursor.role, cursor.keys, cursor.prefix) == (role, keys, prefix)
    *_, row, last = (entry.value for entry in tree.node(("root", "children")).entries)
    assert row.get("gap").value == "4"
    assert tree.text[last.start : last.end] == '{type: text, text: "last"}'


@pytest.mark.parametrize(
    ("text", "role", "keys", "prefix"),
    [
        ('{"a": {"wid|\n"b": 1}, "z": 2}', "key", ("a",), "wid"),
        ('{"a": {"b": 1, |}, "z": 2}', "key", ("a",), ""),
        ('{"a": {"b": |}, "z": 2}', "value", ("a", "b"), ""),
        ('{"a": ["${x|\n], "z": 2', "value", ("a", 0), "${x"),
    ],
)
def test_so_does_half_typed_json(text, role, keys, prefix):
    tree = read_syntax(text.replace("|", ""), "a.json")
    cursor = tree.at(text.index("|"))
    assert (cursor.role, cursor.keys, cursor.prefix) == (role, keys, prefix)
    assert tree.is_broken and json.loads(tree.repaired)["z"] == 2


@given(st.sampled_from(sorted(TEXTS)), st.randoms(use_true_random=False))
def test_any_damage_is_repaired_on_the_same_lines(name, random):
    text = TEXTS[name]
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(text) + 1)
        typed = random.choice(["", *"\"'{}[]:,-#&*!|\t\n\\\0\ud800", "${", ": ", "- "])
        text = text[:at] + typed + text[at + random.choice([0, 1, 5, 40]) :]
    tree = read_syntax(text, name)
    expect_order(tree)
    assert tree.repaired.count("\n") == text.count("\n")
    json.loads(tree.repaired) if tree.is_json else list(yaml.parse(tree.repaired, Loader))
    for offset in range(max(0, at - 20), min(at + 20, len(text) + 1)):
        assert tree.at(offset).role


@pytest.mark.parametrize("name", ["a.yaml", "a.json"])
@pytest.mark.parametrize("text", ["", "[" * 5000, "[" * 900 + "]" * 900, "- " * 900, "}\n" * 3000])
def test_hopeless_text_still_gives_a_tree(name, text):
    expect_order(read_syntax(text, name))


def test_one_mistake_in_a_long_file_takes_few_parses(monkeypatch):
    parses = []
    monkeypatch.setattr(yaml_repair, "Loader", lambda text: parses.append(1) or Loader(text))
    rows = "  - type: row\n    text: 'a'\n" * 500
    assert len(read_syntax(f"k:\n{rows}    wid\n{rows}", "a.yaml").node(("k",)).entries) == 1000
    assert len(parses) <= 6


def test_a_draft_stands_in_for_its_file(tmp_path):
    with grove_ui.load(write(tmp_path / "a.yaml", "root: {type: text, text: saved}")) as ui:
        ui.tree.assets.drafts[ui.path] = "root: {type: text, text: unsaved}"
        ui.reload()
        assert ui.root.text == "unsaved"
