import codecs
import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from grove_ui.document.assets import Assets
from grove_ui.document.reading import parse, read
from grove_ui.document.source import Source
from grove_ui.errors import LayoutError

AS_TYPED = [
    "No",
    "off",
    "007",
    "1.10",
    "12:30",
    "2027-01-02",
    "true",
    "True",
    "1e3",
    "0x1F",
    "null",
]


@pytest.mark.parametrize("typed", [*AS_TYPED, ".inf", "+5", "-0", "~", "=", "1_000", "9" * 5000])
def test_text_is_what_was_typed(compiled, typed):
    assert compiled(f"root:\n  type: text\n  text: {typed}").root.props["text"] == typed


def test_one_number_keeps_each_of_its_spellings(compiled):
    labels = ", ".join(f"{{type: text, text: {typed}}}" for typed in ("7", "007", "7.0", "7"))
    root = compiled(f"root: {{type: panel, children: [{labels}]}}").root
    assert [child.props["text"] for child in root.children] == ["7", "007", "7.0", "7"]


def test_a_json_number_is_text_as_it_was_typed(compiled):
    root = compiled('{"root": {"type": "text", "text": 1.10}}', "screen.json").root
    assert root.props["text"] == "1.10"


def test_state_follows_yaml_1_2(compiled):
    state = compiled("""
        state:
          words: [No, off, 12:30, 2027-01-02, 2024-13-01, "1"]
          numbers: [007, 010, 1.10, 1e3, 0x1F, 0o17, -.5]
          others: [true, FALSE, null, ~]
          on: {1: one, "2": two}
        root: {type: panel}
    """).state
    assert state == {
        "words": ["No", "off", "12:30", "2027-01-02", "2024-13-01", "1"],
        "numbers": [7, 10, 1.1, 1000.0, 31, 15, -0.5],
        "others": [True, False, None, None],
        "on": {1: "one", "2": "two"},
    }


def test_anchors_and_merges(compiled):
    document = compiled("""
        state: {a: &list [1], b: *list}
        root:
          type: panel
          children:
            - &first {type: text, text: 007, width: 10}
            - {width: 20, <<: *first}
            - {<<: [{text: &version 1.10}, *first]}
            - {type: text, text: *version}
    """)
    seen = [(each.props["text"], each.style.raw.get("width")) for each in document.root.children]
    assert seen == [("007", 10), ("007", 20), ("1.10", 10), ("1.10", None)]
    assert document.state["a"] == document.state["b"]
    assert document.state["a"] is not document.state["b"]


def test_a_merged_mistake_is_reported_where_it_is_written(mistakes):
    [found] = mistakes("""
        state:
          base: &base
            width: wide
        root:
          <<: *base
          type: panel
    """)
    assert (found.line, found.column) == (3, 12)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("color: #fff", 'quotes: "#fff"'),
        ("text: Slot #${i}", 'quotes: "Slot #${i}"'),
        ("text: Item #1", 'quotes: "Item #1"'),
        ("box_shadow: 0 2 4 #000", "quotes"),
        ("if: !paused", "not paused"),
        ("text: &Save", "quotes"),
        ("text: *bold*", "quotes"),
        ("text: @name", "quotes"),
        ("text: HP: 5", 'quotes: "HP: 5"'),
        ("text: Name:", "quotes"),
        ("text: [b]Hi[/b]", 'quotes: "[b]Hi[/b]"'),
        ("text: [b]", "quotes"),
        ('text: "Hi" he said', "quotes"),
        ('text: "C:\\art"\\x', "quote"),
        ("text: {{ name }}", "${x}"),
        ("text: {{ name }} left", "${x}"),
        ("text: {player.hp}", "${player.hp}"),
        ("on_click: [buy(a, b)]", 'quotes: "buy(a, b)"'),
        ("width: 12,5", "12.5"),
        ("fontSize: 12", "'font_size'"),
        ("font-size: 12", "'font_size'"),
        ("onClick: start", "'on_click'"),
        ("type: text", "duplicate key"),
        ("width:10", "colon"),
        ("width:\xa010", "special space"),
    ],
)
def test_near_misses_name_their_cause(mistakes, line, advice):
    [found] = mistakes(f"root:\n  type: text\n  {line}\n  height: 5\n")
    assert (found.line, found.source_line) == (3, f"  {line}")
    assert advice in found.message


@pytest.mark.parametrize(
    ("inside", "advice"),
    [
        ("background: rgba(0, 0, 0, 0.5)", 'quotes: "rgba(0, 0, 0, 0.5)"'),
        ("on_click: buy(a, b)", 'quotes: "buy(a, b)"'),
        ("text: ${x}", "quotes"),
        ("text: Hello ${x}!", "quotes"),
        ("color: #fff", "quotes"),
        ("text: Hello, world", 'quotes: "Hello, world"'),
        ("text: HP: 5", "quotes"),
        ("text: [b]Hi[/b]", "quotes"),
        ("text: {{ x }}", "${x}"),
        ("if: bag[0]", "quotes"),
        ("width: 12,5", "12.5"),
        ("width:10", "space after the colon"),
    ],
)
def test_near_misses_inside_braces(mistakes, inside, advice):
    [found] = mistakes(f"root:\n  type: panel\n  children:\n    - {{type: text, {inside}}}\n")
    assert found.line == 4
    assert advice in found.message


@pytest.mark.parametrize(
    "rules",
    [
        "  #play: {opacity: 1}",
        "  #play:hover: {opacity: 1}\n  .card: {gap: 1}",
        "  #play:\n    opacity: 1",
        "  #play:\n    opacity: 1\n  .card:\n    gap: 1",
    ],
)
def test_an_unquoted_id_selector(mistakes, rules):
    found = mistakes(f"styles:\n{rules}\nroot: {{type: panel}}")[0]
    assert (found.line, found.column) == (2, 3)
    assert 'quotes: "#play' in found.message


def test_comments_stay_comments(compiled):
    root = compiled("""
        #!/usr/bin/env grove-ui
        styles:
          # play: {opacity: 1}
          .card:
            #gap: 4
            padding: 2
        #state: {}
        root: #main
          type: text
          ## heading
          #color: red
          text: Item#1 # not #part of it
          color: "#fff" #white
          width: 10 #pixels
    """).root
    assert root.props["text"] == "Item#1"


def test_a_tab_indent(mistakes):
    [found] = mistakes("root:\n\ttype: panel")
    assert (found.line, found.column) == (2, 1)
    assert "tab" in found.message


@pytest.mark.parametrize(
    ("line", "column", "advice"),
    [
        ('"width": 1,}', 11, "trailing comma"),
        ('"margin": [1,]}', 13, "trailing comma"),
        ('// wide\n"width": 1}', 1, "comment"),
        ('"width": 1 /* wide */}', 12, "comment"),
        ("'width': 1}", 1, "double quotes"),
        ('"width": 12,5}', 13, "decimal point"),
        ('"visible": True}', 12, "true"),
        ('"type": "panel"}', 1, "duplicate key"),
        ('"width": NaN}', 10, "finite"),
        ('"width": 1e999}', 10, "finite"),
        ('"widht": 1}', 1, "'width'"),
        ('"tooltip": "\\"}]\\\\", "gap": "é"}', 29, "gap"),
    ],
)
def test_json_near_misses(mistakes, line, column, advice):
    [found] = mistakes(f'{{"root": {{"type": "panel",\n{line}}}', "screen.json")
    assert (found.line, found.column) == (2, column)
    assert advice in found.message


YAML = "---\nroot:\n  type: text\n  text: Base Avancée 🙂\n...\n"
JSON = '\t{\n\t"root":\t{"type": "text",\n\t"text": "Base Avancée \\ud83d\\ude42"}}\n'


@pytest.mark.parametrize(("name", "text"), [("à b.YML", YAML), ("à b.JSON", JSON)])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(b"", "utf-8"), (b"", "utf-8-sig"), (b"", "utf-16"), (codecs.BOM_UTF16_BE, "utf-16-be")],
)
def test_files_read_the_same_however_they_were_saved(tmp_path, name, text, newline, mark, encoding):
    (tmp_path / name).write_bytes(mark + text.replace("\n", newline).encode(encoding))
    source = read(str(tmp_path / name), Assets())
    assert source.data == {"root": {"type": "text", "text": "Base Avancée 🙂"}}
    assert "Avancée" in source.position(source.data["root"], "text").source_line


def test_a_legacy_encoding_is_named(tmp_path):
    (tmp_path / "old.yaml").write_bytes("root:\n  text: Avancée".encode("cp1252"))
    with pytest.raises(LayoutError, match=r"old.yaml:2:14: .*save it as UTF-8"):
        read(str(tmp_path / "old.yaml"), Assets())


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "empty"),
        ("- type: panel", "a list"),
        ("```yaml\nroot: {type: panel}\n```", "code fence"),
        ("theme:\xa0dark\nroot: {type: panel}", "special space"),
        ("root: {type: panel}\n---\nroot: {type: text}", "second document"),
        ("root: {type: text, text: a\x00}", "U+0000"),
        ("root: {type: panel,\n  gap: 1\n", "not closed"),
        ('root:\n  type: text\n  text: "Hi\n', "not closed"),
    ],
)
def test_files_that_hold_no_layout(mistakes, text, advice):
    [found] = mistakes(text)
    assert advice in found.message


TREES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text('a é#:"\\\n['),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text('abc"{', min_size=1), inner)
    ),
    max_leaves=15,
)


@given(st.dictionaries(st.text("abc", min_size=1), TREES, min_size=1), st.sampled_from([None, 2]))
def test_yaml_and_json_hold_the_same_tree(data, indent):
    texts = {
        "a.json": json.dumps(data, indent=indent),
        "a.yaml": yaml.safe_dump(data, default_flow_style=indent is None),
    }
    for name, text in texts.items():
        source = parse(Source(name, content=text))
        assert source.data == data
        for key in data:
            at = source.key_position(source.data, key)
            assert at.source_line[at.column - 1 :].lstrip('"').startswith(key)


def test_a_repeated_key_hides_nothing_else_on_its_line(mistakes):
    found = mistakes('{"root": {"type": "panel", "gap": 1, "gap": 2, "widht": 3}}', "screen.json")
    assert [each.message.split()[0] for each in found] == ["duplicate", "unknown"]
