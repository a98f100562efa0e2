"""Structural edits change what they are meant to, in the file's own style, and nothing else."""

import copy
import json
import re
from collections import Counter
from functools import reduce
from operator import getitem

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from repository import TEXTS

from grove_ui.document import yaml_syntax
from grove_ui.document.assets import Assets
from grove_ui.document.drafts import EditError, FileDraft
from grove_ui.document.reading import parse, read
from grove_ui.document.source import Source
from grove_ui.document.workspace import Workspace

MENU = """\
# The menu.
root:
  type: panel
  children:
    # The title.
    - {type: text, text: Hi}  # big
    - type: panel  # buttons
      children:
        - {type: button, text: Play}
    - {type: panel, gap: 4}
"""
TOP = ("root", "children")
ICON = {"type": "icon", "name": "star"}


def draft_of(text, name="a.yaml"):
    return FileDraft(parse(Source(name, content=text)))


def changed(text, old, new):
    assert text.count(old) == 1
    return text.replace(old, new)


TITLE = "    # The title.\n    - {type: text, text: Hi}  # big\n"
PLAY = "        - {type: button, text: Play}\n"
EMPTY = "    - {type: panel, gap: 4}\n"
UNFOLDED = "    - type: panel\n      gap: 4\n      children:\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("edit", "result", "changes"),
    [
        (
            lambda d: d.insert((*TOP, 0), ICON),
            (*TOP, 0),
            [(TITLE, "    - {type: icon, name: star}\n" + TITLE)],
        ),
        (
            lambda d: d.insert((*TOP, 2, "children", 9), ICON),
            (*TOP, 2, "children", 0),
            [(EMPTY, UNFOLDED + "        - {type: icon, name: star}\n")],
        ),
        (lambda d: d.delete((*TOP, 0)), None, [(TITLE, "")]),
        (lambda d: d.delete((*TOP, 1, "children", 0)), None, [(":\n" + PLAY, ": []\n")]),
        (
            lambda d: d.delete((*TOP, 1, "children", 0), prune=True),
            None,
            [("      children:\n" + PLAY, "")],
        ),
        (lambda d: d.delete((*TOP, 2, "gap")), None, [(", gap: 4", "")]),
        (
            lambda d: d.move((*TOP, 0), (*TOP, 3)),
            (*TOP, 2),
            [(TITLE, ""), (EMPTY, EMPTY + TITLE)],
        ),
        (
            lambda d: d.move((*TOP, 0), (*TOP, 1, "children", 1)),
            (*TOP, 0, "children", 1),
            [(TITLE, ""), (PLAY, PLAY + TITLE.replace("    ", "        "))],
        ),
        (
            lambda d: d.move((*TOP, 1, "children", 0), (*TOP, 2, "children", 0), prune=True),
            (*TOP, 2, "children", 0),
            [("      children:\n" + PLAY, ""), (EMPTY, UNFOLDED + PLAY)],
        ),
        (lambda d: d.rename((*TOP, 2, "gap"), "a,b"), None, [("gap", '"a,b"')]),
        (lambda d: d.duplicate((*TOP, 0)), (*TOP, 1), [(TITLE, TITLE * 2)]),
        (
            lambda d: d.wrap([(*TOP, 2), (*TOP, 0)], {"type": "row"}),
            (*TOP, 0),
            [
                (EMPTY, ""),
                (
                    TITLE,
                    "    - type: row\n      children:\n"
                    + (TITLE + EMPTY).replace("    ", "        "),
                ),
            ],
        ),
        (lambda d: d.set((*TOP, 0, "id"), "a"), None, [("type: text,", "type: text, id: a,")]),
        (
            lambda d: d.set(("styles", ".a:hover", "color"), "#fff"),
            None,
            [("root:", 'styles:\n  .a:hover:\n    color: "#fff"\n\nroot:')],
        ),
        (
            lambda d: d.paste((*TOP, 3), "  # New.\n  type: text\n  text: |\n    a\n"),
            [(*TOP, 3)],
            [(EMPTY, EMPTY + "    # New.\n    - type: text\n      text: |\n        a\n")],
        ),
    ],
)
def test_an_edit_is_what_a_person_would_type(edit, result, changes, newline):
    draft = draft_of(MENU.replace("\n", newline))
    assert edit(draft) == result
    wanted = reduce(lambda text, pair: changed(text, *pair), changes, MENU)
    assert draft.text == wanted.replace("\n", newline)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("k:\n- a: 1\n  b: 2\n", "k:\n- a: 1\n  b: 2\n- type: icon\n  name: star\n"),
        ("k:\n  - { a: 1 }", "k:\n  - { a: 1 }\n  - { type: icon, name: star }"),
        (
            "k:\n  - a: 1\n\n  - a: 2\n",
            "k:\n  - a: 1\n\n  - a: 2\n\n  - type: icon\n    name: star\n",
        ),
        ("k: [{a: 1}]", "k: [{a: 1}, {type: icon, name: star}]"),
        ("k: [\n  {a: 1},\n]", "k: [\n  {a: 1},\n  {type: icon, name: star},\n]"),
        ("k: []  # none\n", "k:  # none\n  - {type: icon, name: star}\n"),
        ("k:\nz:\n    a: 1\n", "k:\n    - {type: icon, name: star}\nz:\n    a: 1\n"),
        ('{"k":[{"a":1}]}', '{"k":[{"a":1},{"type":"icon","name":"star"}]}'),
    ],
)
def test_what_is_added_follows_its_neighbours(before, after):
    draft = draft_of(before, "a.json" if before[0] == "{" else "a.yaml")
    draft.insert(("k", 9), ICON)
    assert draft.text == after


@pytest.mark.parametrize("indent", [2, "\t"])
def test_json_stays_as_its_writer_would_have_it(indent):
    draft = draft_of(json.dumps(yaml.safe_load(MENU), indent=indent), "a.json")
    draft.insert((*TOP, 2, "children", 0), ICON)
    draft.move((*TOP, 1, "children", 0), (*TOP, 0))
    draft.paste((*TOP, 9), draft.copy([(*TOP, 1)]))
    draft.move((*TOP, 0, "text"), ("state", "names", "play"))
    draft.wrap([("root",)], {"type": "scroll"})
    assert draft.text == json.dumps(draft.data(), indent=indent)


def test_the_root_is_wrapped_where_it_stands():
    draft = draft_of("state: {}\n# Top.\nroot:\n  type: text  # a\n  text: Hi\n")
    draft.wrap([("root",)], {"type": "row"})
    assert draft.text == (
        "state: {}\n# Top.\nroot:\n  type: row\n  children:\n"
        "    - type: text  # a\n      text: Hi\n"
    )


def test_braces_that_would_overflow_the_line_become_a_block():
    draft = draft_of("- {type: text}  # a\n")
    draft.set((0, "text"), words := "word " * 17 + "end")
    assert draft.text == f"- type: text  # a\n  text: {words}\n"


@pytest.mark.parametrize(
    "edit",
    [
        lambda d: d.set((*TOP, 300, "width"), 20),
        lambda d: d.update((*TOP, 300), {"left": 1, "top": 2, "gap": None}),
        lambda d: d.move((*TOP, 1, "children", 0), (*TOP, 503, "children", 0)),
    ],
)
def test_an_edit_reads_back_only_the_lines_around_it(monkeypatch, edit):
    draft, lengths = draft_of(text := MENU + EMPTY * 500 + UNFOLDED + PLAY), []
    build = yaml_syntax.yaml_tree
    monkeypatch.setattr(yaml_syntax, "yaml_tree", lambda t: lengths.append(len(t)) or build(t))
    edit(draft)
    assert 0 < sum(lengths) < 500 and draft.text != text


def test_anchors_stay_once_and_above_their_aliases():
    text = "- &a {size: &n 1, max: *n}\n- {<<: *a, x: 2}\n"
    draft = draft_of(text)
    assert draft.copy([(1,)]) == "- {<<: {size: 1, max: 1}, x: 2}\n"
    for edit in (lambda: draft.delete((0,)), lambda: draft.move((0,), (2,))):
        with pytest.raises(EditError, match="anchor &a"):
            edit()
        assert draft.text == text
    draft.duplicate((0,))
    assert draft.text == changed(text, "\n- {<<", "\n- {size: 1, max: *n}\n- {<<")


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda d: d.move((*TOP, 1), (*TOP, 1, "children", 0)), "into itself"),
        (lambda d: d.rename((*TOP, 2, "gap"), "type"), "already"),
        (lambda d: d.delete((*TOP, 7)), "there is no root.children.7"),
        (lambda d: d.insert(("root", "type", 0), 1), "there is no"),
        (lambda d: d.paste((*TOP, 0), "{a: ["), "not YAML"),
        (lambda d: d.paste((*TOP, 0), " \n"), "nothing"),
        (lambda d: d.set(("root", "a"), object()), "cannot be written"),
        (lambda d: d.wrap([(*TOP, 0), (*TOP, 1, "children", 0)], ICON), "neighbours"),
    ],
)
def test_a_refused_edit_says_why_and_changes_nothing(edit, reason):
    draft = draft_of(MENU)
    with pytest.raises(EditError, match=reason):
        edit(draft)
    assert draft.text == MENU


# Random edits, each also made to plain data.

VALUES = [0, -1.5, None, True, "a b", "#fff", "${a}, b", "007", "it's\n", [1, "a"], ICON, {}]
VALUES += [{"type": "row", "children": [ICON, {"a": {"b": []}}]}]


def at(data, keys):
    return reduce(getitem, keys, data)


def as_written(draft):
    """Its data, with each alias as a text, so that an edit shows in one place only."""
    if draft.source.syntax.is_json:
        return copy.deepcopy(draft.source.data)
    text = re.sub(r"(?<=[:,\[-] )\*(?=\w)", "alias-", draft.text).replace("<<:", '"<<":')
    return parse(Source("a.yaml", content=text)).data


def edit_at_random(draft, random):
    """Gives the data that is meant, the entries that it touches and what may become of comments."""
    data, tree = as_written(draft), draft.source.syntax
    entries = [entry for entry in tree.walk() if not entry.is_merge]
    items = [entry for entry in entries if not entry.key] or entries
    action = random.choice(["set", "add", "insert", "delete", "move", "rename", "copy", "wrap"])
    entry = random.choice(items if action in ("insert", "move", "copy", "wrap") else entries)
    keys, value, touched = entry.keys, copy.deepcopy(random.choice(VALUES)), [entry]
    parent, name = at(data, keys[:-1]), keys[-1]
    if action == "add" and entry.key and not {"added", "more"} & {*parent}:
        values = {"added": value, "absent": None, "more": 1}
        parent.update((key, each) for key, each in values.items() if each is not None)
        draft.update(keys[:-1], values)
    elif action == "delete" and len(entries) > 1 + len(list(entry.value.walk())):
        del parent[name]
        draft.delete(keys)
    elif action == "rename" and entry.key and "new: key" not in parent:
        parent["new: key"] = parent.pop(name)
        draft.rename(keys, "new: key")
    elif entry.key or action in ("set", "add", "delete", "rename"):
        parent[name] = value
        draft.set(keys, value)
    elif action == "insert":
        parent.insert(index := name + random.randint(0, 1), value)
        draft.insert((*keys[:-1], index), value)
    elif action == "copy":
        parent.insert(name + 1, parent[name])
        after = (*keys[:-1], name + 1)
        is_pasted = random.random() < 0.5 and "alias-" not in repr(parent[name])
        draft.paste(after, draft.copy([keys])) if is_pasted else draft.duplicate(keys)
    elif action == "wrap":
        parent[name] = {"type": "row", "children": [parent[name]]}
        draft.wrap([keys], {"type": "row"})
    elif others := [each for each in items if not entry.value.holds(each.parent)]:
        touched.append(other := random.choice(others))
        to = (*other.keys[:-1], other.name + random.randint(0, 1))
        target, moved, parent[name] = at(data, to[:-1]), parent[name], ...
        target.insert(to[-1], moved)
        parent.remove(...)
        assert at(data, draft.move(keys, to)) is moved
    return data, touched, action


def lines_apart(tree, touched):
    """Those of a text that hold nothing of some entries, or of the brackets that they are in."""
    gone = set()
    for entry in touched:
        if len(entry.parent.entries) == 1 or not tree.starts_line(entry.start):
            entry = entry.parent.entry or entry  # its line has the parent's dash, or gets a `[]`
        while entry.parent.is_flow and entry.parent.entry and not tree.is_json:
            entry = entry.parent.entry
        first, last = (tree.line_column(offset)[0] for offset in (entry.start, entry.end))
        gone.update(range(first, last + 1))
    lines = (line for number, line in enumerate(tree.bare.splitlines()) if number not in gone)
    return [line.rstrip(" ,") for line in lines if line.strip()]


def expect_edits_to_hold(draft, random, count):
    for _ in range(count):
        before = draft.source.syntax
        try:
            data, touched, action = edit_at_random(draft, random)
        except EditError as error:
            assert "anchor &" in str(error) and draft.text == before.text
            continue
        assert as_written(draft) == data
        after = draft.source.syntax
        remaining = (line.rstrip(" ,") for line in after.bare.splitlines())
        if not before.root.is_flow or (len(before.text.splitlines()) > 1 and before.is_json):
            assert all(line in remaining for line in lines_apart(before, touched))
        old, new = (Counter(tree.comments.values()) for tree in (before, after))
        assert new <= old if action == "delete" else old <= new if action == "copy" else old == new


@settings(max_examples=max(1, settings.default.max_examples // 40))
@given(st.randoms(use_true_random=True))
def test_random_edits_of_every_file_here_are_as_meant_and_are_undone(tmp_path_factory, random):
    folder = tmp_path_factory.mktemp("edits")
    for name, text in TEXTS.items():
        file = folder / name.replace("/", "-")
        encoding = random.choice(["utf-8", "utf-8-sig", "utf-16"])
        file.write_bytes(
            saved := text.replace("\n", random.choice(["\n", "\r\n"])).encode(encoding)
        )
        files = Workspace(assets := Assets())
        with files.step("Edit") as step:
            expect_edits_to_hold(draft := step.draft(read(str(file), assets)), random, 4)
        assert read(str(file), assets).content == draft.text
        if files.can_undo:
            files.undo()
        assert file.read_bytes() == saved


ODD = """\
a:
- - 1
  - [2, 3,   # c1
     4]
-   k: |
      text
    # c2
    l: >-  # c3
      folded

      text
-
  # c4
  m: plain
    and more
  n:
b: [
  # c5
  {x: 1, y: [5]},  # c6
  "q"
  , 'r'
]
c: {list: [{d: [6]}, 7],
    e: 8}
# c7
z:
    - {}  # c8
        # c9

    - []
"""


@given(st.randoms(use_true_random=True))
def test_so_are_those_of_a_file_in_every_odd_style(random):
    expect_edits_to_hold(draft_of(ODD), random, 4)
