import subprocess
import sys
from collections import ChainMap

import pytest
from PIL import Image
from support import write

from grove_ui.core.registry import TYPES
from grove_ui.document.assets import Assets
from grove_ui.errors import LayoutError
from grove_ui.style.kinds import LIST, NUMBER, Kind, Property
from grove_ui.templates.compiler import compile_file


def test_one_run_reports_every_mistake_in_order(mistakes, tmp_path):
    Image.new("RGB", (1, 1)).save(tmp_path / "portrait.png")
    found = mistakes("""
        stlyes: {}
        styles:
          .card: {paddin: 4}
        root:
          type: panel
          background: $surfase
          color: #fff
          children:
            - {type: txt, width: wide}
            - {type: text, id: a, txet: Hi}
            - {type: image, id: a, src: portriat.png}
            - type: text
              text: ${1 +}
              font_family: missing.ttf
              justify_content: space_between
              on_clik: start
    """)
    expected = [
        (1, 1, "'styles'"),
        (3, 11, "'padding'"),
        (6, 15, "'$surface'"),
        (7, 10, "quotes"),
        (9, 14, "'text'"),
        (9, 26, "width"),
        (10, 27, "'text'"),
        (11, 25, "line 10"),
        (11, 33, "'portrait.png'"),
        (13, 13, ""),
        (14, 20, "missing.ttf"),
        (15, 24, "'space-between'"),
        (16, 7, "'on_click'"),
    ]
    assert [each[1:3] for each in found] == [each[:2] for each in expected]
    for diagnostic, (_, _, advice) in zip(found, expected, strict=True):
        assert advice in diagnostic.message
        assert diagnostic.path == str(tmp_path / "screen.yaml")
        assert diagnostic.source_line


@pytest.mark.parametrize(
    ("widget", "advice"),
    [
        ("Hello", "{type: text"),
        ("{text: Hi}", "'type: text'"),
        ("{Type: text}", "'type'"),
        ("{type: [text]}", "unknown type"),
        ("{type: UIText}", "'text'"),
        ("{type: text, children: [{type: text}]}", "cannot have children"),
        ("{type: panel, children: {type: text}}", "'- '"),
        ("{type: panel, key: a}", "'for'"),
        ("{type: text, bind: name}", "no 'value'"),
        ("{type: panel, for: items}", ""),
        ("{type: panel, if: _secret}", ""),
        ("{type: panel, visible: no}", "true or false"),
        ("{type: panel, visible: 1}", "true or false"),
        ("{type: panel, id: ''}", "empty"),
        ("{type: panel, class: {a: 1}}", "expected text"),
        ("{type: panel, animation: nothing 1s}", "unknown animation"),
        ("{type: slot}", "inside a component"),
        ("{type: panel, children: [{type: text, slot: top}]}", "no slot named"),
        ("{type: image, src: 'https://example.invalid/a.png'}", "URL"),
        ("{type: image, src: .}", "folder"),
    ],
)
def test_a_wrong_widget(mistakes, widget, advice):
    [found] = mistakes(f"root:\n  type: panel\n  children:\n    - {widget}")
    assert found.line == 4
    assert advice in found.message


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("state: {}", "needs a 'root'"),
        ("type: panel\ngap: 1", "under 'root:'"),
        ("version: 2\nroot: {type: panel}", "version 1"),
        ("theme: drak\nroot: {type: panel, color: $mine}", "'dark'"),
        ("state: [1]\nroot: {type: panel}", "mapping"),
        ("state: {a: [.nan]}\nroot: {type: panel}", "finite"),
        ("root: {type: panel, for: a in b}", "root cannot have 'for'"),
        ("import: gone.yaml\nroot: {type: panel}", "gone.yaml"),
        ("import: screen.yaml\nroot: {type: panel}", "screen.yaml -> screen.yaml"),
    ],
)
def test_a_wrong_top_level(mistakes, text, advice):
    [found] = mistakes(text)
    assert advice in found.message


def test_ids_belong_to_their_row_or_component(compiled):
    root = compiled("""
        components:
          card: {root: {type: panel, children: [{type: text, id: title}]}}
        root:
          type: panel
          children:
            - {type: text, id: title}
            - {type: card}
            - {type: panel, for: a in b, children: [{type: text, id: title}]}
            - {type: text, for: a in b, id: title}
    """).root
    assert len(root.children) == 4


def test_a_component_declares_props_and_passes_on_those_of_its_root(compiled):
    document = compiled("""
        components:
          badge:
            props:
              item: {type: any}
              size: {type: number, default: 64}
              caption: ""
              tint: {type: color, default: $accent}
              mood: {choices: [calm, angry]}
            state: {flipped: false}
            events: [pick]
            root: {type: text}
        root: {type: badge, caption: 007, item: 007, text: Hi, on_pick: go, on_click: go}
    """)
    defaults = {name: prop.default for name, prop in document.components["badge"].props.items()}
    assert defaults == {"item": None, "size": 64, "caption": "", "tint": "$accent", "mood": "calm"}
    assert document.root.props == {"caption": "007", "item": 7, "text": "Hi"}
    assert [*document.root.handlers] == ["pick", "click"]


@pytest.mark.parametrize(
    ("declared", "used", "advice"),
    [
        ("props: {for: 1}", "", "keyword"),
        ("props: {maxHp-: 1}", "", "expressions"),
        ("props: {size: {type: numbr}}", "", "'number'"),
        ("props: {size: {defualt: 1}}", "", "'default'"),
        ("props: {size: {type: number, default: big}}", "", "a number"),
        ("props: {size: '${a}'}", "", "binding"),
        ("props: {size: 1}, state: {size: 2}", "", "prop already"),
        ("props: {size: 1}", "size: big", "a number"),
        ("props: {size: 1}", "szie: 2", "'size'"),
        ("props: {tint: {type: color}}", "tint: $acent", "'$accent'"),
        ("props: {art: {type: image}}", "art: gone.png", "gone.png"),
        ("events: [pick]", "on_pik: go", "'on_pick'"),
        ("events: pick", "", "list"),
        ("prosp: {}", "", "'props'"),
        ("doc: A card.", "children: [{type: text}]", "no slot"),
    ],
)
def test_a_wrong_component(mistakes, declared, used, advice):
    [found] = mistakes(f"""
        components:
          card: {{{declared}, root: {{type: panel}}}}
        root: {{type: card, {used}}}
    """)
    assert advice in found.message


def test_a_component_may_have_its_own_title_or_anchor(compiled):
    root = compiled("""
        components:
          card: {props: {title: "", anchor: ""}, root: {type: panel}}
        root: {type: card, title: Bag, anchor: left}
    """).root
    assert root.props == {"title": "Bag", "anchor": "left"}


def test_a_slot_has_no_condition_or_style(mistakes):
    found = mistakes("""
        components:
          card: {root: {type: panel, children: [{type: slot, if: open, gap: 1}]}}
        root: {type: card}
    """)
    assert ["wrap it in a panel" in each.message for each in found] == [True, True]


def test_a_misspelt_slot(mistakes):
    [found] = mistakes("""
        components:
          card: {root: {type: panel, children: [{type: slot, name: footer}]}}
        root: {type: card, children: [{type: text, slot: foter}]}
    """)
    assert "'footer'" in found.message


def test_a_cycle_shows_its_chain(mistakes):
    [found] = mistakes("""
        components:
          a: {root: {type: panel, children: [{type: b}]}}
          b: {root: {type: c}}
          c: {root: {type: panel, children: [{type: a}]}}
        root: {type: a}
    """)
    assert found.line == 4
    assert "a -> b -> c -> a" in found.message


def test_a_component_may_contain_itself_under_a_condition(compiled):
    document = compiled("""
        components:
          branch:
            props: {node: null}
            root: {type: panel, children: [{type: branch, for: child in node.children}]}
        root: {type: branch}
    """)
    assert document.components["branch"].root.children[0].type == "branch"


def test_imports_bring_components_styles_and_animations(compiled, tmp_path):
    write(tmp_path / "parts/base.yaml", "styles: {.base: {gap: 1}}\nstate: {unused: 1}")
    write(tmp_path / "parts/other.json", '{"import": "base.yaml"}')
    write(
        tmp_path / "parts/card.yaml",
        """
        import: base.yaml
        animations: {throb: {to: {opacity: 0}}}
        components:
          card: {root: {type: image, src: face.png}}
          title: {root: {type: text, text: theirs}}
        """,
    )
    Image.new("RGB", (1, 1)).save(tmp_path / "parts/face.png")
    document = compiled("""
        import: [parts/card.yaml, parts/other.json]
        styles: {.own: {gap: 2}}
        components: {title: {root: {type: text, text: ours}}}
        root: {type: card, animation: throb 1s}
    """)
    assert [rule.declarations.raw["gap"] for rule in document.sheet] == [1, 2]
    assert document.component("title").root.props["text"] == "ours"
    assert document.state == {}


def test_mistakes_in_an_import_name_that_file(mistakes, tmp_path):
    write(tmp_path / "card.yaml", "components:\n  card: {root: {type: panel, gpa: 1}}")
    found = mistakes("import: card.yaml\nroot: {type: card, widht: 1}")
    assert {each.path for each in found} == {
        str(tmp_path / n) for n in ("card.yaml", "screen.yaml")
    }


def test_same_as_ignores_only_children_and_position(compiled):
    def root(keys):
        return compiled(f"root: {{type: panel, {keys}}}").root

    keys = "id: a, class: b, width: 1, drag: 1, height: '${h}', on_click: go"
    assert root(keys).same_as(root(f"children: [{{type: text}}],\n  {keys}"))
    for old, new in ("a,", "z,"), ("b,", "z,"), ("h: 1", "h: 2"), ("g: 1", "g: true"), ("go", "z"):
        assert not root(keys).same_as(root(keys.replace(old, new)))


def test_widgets_described_in_python_are_checked_too(compiled):
    document = compiled("root: {type: panel}")
    assert document.template({"type": "text", "text": 7, "margin": (1, 2)}).props == {"text": "7"}
    with pytest.raises(LayoutError, match="did you mean 'text'"):
        document.template({"type": "text", "txet": "Hi"})


def test_each_distinct_value_is_parsed_once(compiled, monkeypatch):
    parsed, parse = [], NUMBER.parse
    monkeypatch.setattr(NUMBER, "parse", lambda raw, at: parsed.append(raw) or parse(raw, at))
    cells = ", ".join(f"{{type: cell, size: {index % 3}}}" for index in range(300))
    compiled(f"""
        components: {{cell: {{props: {{size: 9}}, root: {{type: panel}}}}}}
        root: {{type: panel, children: [{cells}]}}
    """)
    assert parsed == [9, 0, 1, 2]


def test_loading_a_good_file_imports_nothing_slow(tmp_path):
    path = write(tmp_path / "screen.yaml", "root: {type: button, text: Hi, color: '#fff'}")
    code = "import sys, grove_ui; grove_ui.load(sys.argv[1]); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code, path], capture_output=True, check=True)
    slow = {b"jsonschema", b"watchfiles", b"difflib", b"sdl2", b"OpenGL"}
    slow.add(b"grove_ui.document.yaml_advice")  # which parses a file for a second time
    assert not slow.intersection(run.stdout.split())


def test_a_cycle_through_a_stock_look(mistakes):
    [found] = mistakes("components: {panel: {root: {type: button}}}\nroot: {type: panel}")
    assert "panel -> button -> panel" in found.message


def test_only_declared_events_are_emitted(mistakes):
    inside, outside = mistakes("""
        components:
          card: {events: [pick], root: {type: panel, on_click: emit("pik")}}
        root: {type: card, on_pick: emit("pick")}
    """)
    assert "did you mean 'pick'" in inside.message
    assert "only a component" in outside.message


def with_dial(look=None, **props):
    return ChainMap({"dial": TYPES["panel"]._replace(name="dial", props=props, look=look)}, TYPES)


def test_a_list_of_texts_is_as_it_was_typed(tmp_path):
    labels = Property(Kind("labels", LIST.parse, LIST.schema, takes_text=True))
    text = "root: {type: dial, marks: [1.10, 007, 720, No, {label: 1.10, value: 1.10}]}"
    document = compile_file(write(tmp_path / "a.yaml", text), Assets(), with_dial(marks=labels))
    expected = ["1.10", "007", 720, "No", {"label": "1.10", "value": 1.1}]
    assert document.root.props["marks"] == expected


def test_a_python_types_look_is_compiled_once_until_it_is_edited(tmp_path):
    look = write(tmp_path / "dial.yaml", "components: {dial: {root: {type: panel}}}")
    assets = Assets()

    def dial():
        layout = {"root": {"type": "dial"}}
        return compile_file(layout, assets, with_dial(str(look))).component("dial")

    assert dial() is dial()
    assert str(look) in assets.used
    write(look, "components: {dial: {root: {type: panel, gpa: 1}}}")
    with pytest.raises(LayoutError, match=r"dial.yaml:1:41: .*'gap'"):
        dial()
