"""The work that common interactions must not do. `benchmarks/interactions.py` times them."""

import gc
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image
from support import load, outline, write

from grove_ui.bindings.binding import Binding
from grove_ui.bindings.catalog import Catalog
from grove_ui.core.picture_service import TreePictures
from grove_ui.core.tree import Element
from grove_ui.core.widget import element_of
from grove_ui.document.assets import Assets
from grove_ui.input import focus
from grove_ui.input.events import PointerMove
from grove_ui.layout.flex_items import FlexItem
from grove_ui.layout.grid_axis import Axis
from grove_ui.layout.node import Arrangement
from grove_ui.primitives.text_block import TextBlock
from grove_ui.primitives.text_look import TextLook
from grove_ui.scene.extents import Extents
from grove_ui.scene.streaming import Streamer
from grove_ui.scene.visibility import Visibility
from grove_ui.style.cascade import InheritedStyle
from grove_ui.text import Lines, Paragraph, outlines
from grove_ui.text.shaped import Shaped

SPEECH = "Old trees stood along the bank, and the river ran on under them all through the night."
PAGE = f"""
state: {{speech: "{SPEECH}", shown: true}}
root:
  type: panel
  children:
    - type: panel
      id: page
      display: ${{'flex' if shown else 'none'}}
      children:
        - type: panel
          for: n in range(10)
          children:
            - {{type: text, id: speech, text: "${{speech}}"}}
            - {{type: button, text: Listen}}
"""


def change(ui, **state):
    ui.state.update(state)
    ui.update(0)


def test_a_theme_of_other_colours_sets_no_text_and_lays_out_nothing(tmp_path, calls):
    ui = load(tmp_path, PAGE)
    ink, paragraphs = ui.root.color, calls(Paragraph, "__init__")
    ui.theme = "light"
    ui.update(0)
    assert ui.root.color != ink
    assert (paragraphs, ui.stats.laid_out) == ([], 0)


def test_tags_still_follow_a_new_theme(tmp_path):
    write(tmp_path / "red.yaml", "extends: dark\ntokens: {accent: red, text: white}")
    screen = 'root: {type: text, markup: true, text: "[color=$accent]a[/color]"}'
    ui = load(tmp_path, screen)
    ui.theme = tmp_path / "red.yaml"
    ui.update(0)
    assert ui.tree.root.content_quads()[12:] == bytes([255, 0, 0, 255])


def test_a_hidden_page_comes_back_without_measuring_or_painting(tmp_path, calls):
    ui = load(tmp_path, PAGE)
    before, painted, measured = outline(ui.root), calls(Lines, "quads"), calls(FlexItem, "measure")
    change(ui, shown=False)
    change(ui, shown=True)
    assert outline(ui.root) == before
    assert painted == []
    assert [item.node for item in measured] == [element_of(ui["page"]).layout_node]


def test_text_that_changes_while_hidden_is_painted_when_shown(tmp_path, calls):
    ui = load(tmp_path, PAGE)
    painted = calls(Lines, "quads")
    change(ui, shown=False, speech=SPEECH.upper())
    assert painted == []
    change(ui, shown=True)
    assert len(painted) == 10


def test_a_resize_keeps_flex_items_and_the_quads_of_lines_that_break_as_before(tmp_path, calls):
    ui = load(tmp_path, PAGE, size=(400, 900))
    items, shifts = calls(FlexItem, "__init__"), calls(Shaped, "broken")
    ui.resize(401, 900)
    ui.update(0)
    assert (items, shifts) == ([], [])
    ui.resize(200, 900)
    ui.update(0)
    of_widgets = [item for item in items if item.node.owner]  # a plan is compiled on copies
    assert (of_widgets, len(shifts)) == ([], 10)


@pytest.mark.parametrize("words", [8, 30])
@pytest.mark.parametrize("style", ["text_wrap: nowrap, text_overflow: ellipsis", "line_clamp: 1"])
def test_an_ellipsis_is_set_again_only_when_it_moves(tmp_path, calls, style, words):
    ui = load(tmp_path, f"root: {{type: text, text: {'mmmm ' * words}, {style}}}", size=(200, 90))
    painted = calls(TextBlock, "quads")
    for width in range(200, 140, -1):
        ui.resize(width, 90)
        ui.update(0)
    assert 1 <= len(painted) <= 10


def test_tags_look_each_font_up_once(tmp_path, calls):
    ui = load(tmp_path, "root: {type: text, markup: true}")
    lookups = calls(TextLook, "variant")
    ui.root.text = "plain [b]bold[/b] " * 50
    ui.update(0)
    assert len(lookups) == 1


@pytest.mark.parametrize("is_own", [True, False])
def test_a_new_number_or_point_in_a_field_evaluates_no_expression(tmp_path, calls, is_own):
    screen = """
    state: {unit: {hp: 1, place: null}}
    root:
      type: panel
      children: [{type: text, id: plate, text: "${unit.hp}", anchor: "${unit.place}"}]
    """
    given = None if is_own else {"unit": SimpleNamespace(hp=1, place=None)}
    ui = load(tmp_path, screen, state=given)
    unit, evaluated = ui.state.unit, calls(Binding, "evaluate")
    for step in range(2, 5):
        unit.hp, unit.place = step, (step * 100, 50.0)
        ui.update(0)
        assert (ui["plate"].text, ui["plate"].anchor) == (str(step), (step * 100, 50))
    assert evaluated == []


def test_a_new_language_does_not_lay_out_what_holds_no_text(tmp_path):
    write(tmp_path / "locales/en.yaml", "play: Play")
    write(tmp_path / "locales/fr.yaml", "play: Jouer")
    screen = """
    root:
      type: panel
      children:
        - {type: text, text: "${t('play')}"}
        - {type: panel, children: [{type: panel, for: n in range(50), flex_grow: 1}]}
    """
    ui = load(tmp_path, screen)
    ui.locale = "fr"
    ui.update(0)
    assert (ui.root.children[0].text, ui.stats.laid_out) == ("Jouer", 2)


def test_a_locale_file_is_read_again_only_if_it_has_changed(tmp_path, calls):
    write(tmp_path / "locales/en.yaml", "play: Play")
    write(tmp_path / "locales/fr.yaml", "play: Jouer")
    ui = load(tmp_path, """root: {type: text, text: "${t('play')}"}""")
    read = calls(Catalog, "__init__")
    for code in ("fr", "en", "fr", "en"):
        ui.locale = code
        ui.update(0)
    assert [catalog.locale for catalog in read] == ["fr"]
    write(tmp_path / "locales/fr.yaml", "play: Commencer")
    ui.locale = "fr"
    ui.update(0)
    assert ui.root.text == "Commencer"


def test_a_long_resize_leaves_nothing_new_for_the_collector(tmp_path):
    ui = load(tmp_path, PAGE)
    gc.collect()
    counts = []
    for width in range(900, 920):
        ui.resize(width, 900)
        ui.update(0)
        counts.append(sum(type(each) is Arrangement for each in gc.get_objects()))
    assert max(counts[8:]) == counts[8]


def test_a_row_that_is_reused_as_its_animation_ends_is_not_restyled(tmp_path, calls):
    ui = load(
        tmp_path,
        """
        state: {hits: [a, b]}
        animations: {rise: {to: {translate: [0, -50], opacity: 0}}}
        root:
          type: panel
          children:
            - {type: text, for: hit in hits, text: "${hit}", animation: rise 1s linear forwards}
        """,
    )
    ui.update(0)
    shown = calls(Element, "show_animated")
    ui.state.hits = ["c", "b"]
    ui.update(1)
    assert len(shown) == 1  # only the row that stays has to hold its last values
    ui.update(0.5)
    assert [row.rect.y - row.bounds.y for row in ui.root.children] == [25, 50]


def test_a_formula_of_one_field_takes_no_general_evaluation(tmp_path, calls):
    screen = """
    root:
      type: panel
      children:
        - type: text
          id: ping
          if: link.ping
          text: ${link.ping:,} ms
          color: ${'red' if link.ping > 1500 else 'white'}
        - {type: panel, for: n in range(200)}  # a value that is large enough to be counted
    """
    ui = load(tmp_path, screen, state={"link": (link := SimpleNamespace(ping=1))})
    ui.update(0)
    evaluated = calls(Binding, "evaluate")
    for link.ping in (1000, 0, 2000):
        ui.update(0)
        assert ui["ping"].is_mounted == bool(link.ping)
    assert (ui["ping"].text, ui["ping"].color, evaluated) == ("2,000 ms", "red", [])


def test_rows_that_are_easing_are_reused_and_show_their_new_items_at_once(tmp_path, calls):
    screen = """
    state: {bars: [{fade: 1}, {fade: 1}]}
    root:
      type: panel
      children:
        - {type: panel, for: bar in bars, opacity: "${bar.fade}", transition: opacity 1s linear}
    """
    ui = load(tmp_path, screen)
    ui.update(0)
    ui.state.bars[0].fade = 0
    ui.update(0)
    ui.update(0.5)
    rows, built = ui.tree.root.mounted_children, calls(Element, "__init__")
    assert [ui.scene.opacity(row.scene_index) for row in rows] == [0.5, 1]
    ui.state.bars = [{"fade": 0.25}, {"fade": 0.75}]
    ui.update(0)
    rows = ui.tree.root.mounted_children
    assert [ui.scene.opacity(row.scene_index) for row in rows] == [0.25, 0.75]
    assert (built, ui.busy) == ([], False)


def test_placing_an_animated_widget_restyles_it_only_for_what_is_animated(tmp_path, calls):
    screen = """
    animations: {blink: {to: {opacity: 0}}}
    root:
      type: panel
      children: [{type: panel, id: dot, position: absolute, top: 0, animation: blink 1s linear}]
    """
    ui = load(tmp_path, screen)
    ui.update(0)
    dot, restyled = ui["dot"], calls(InheritedStyle, "compute")
    dot.left = 30
    ui.update(0.5)
    assert (dot.rect.x, restyled) == (30, [])
    dot.opacity = 0.5
    ui.update(0)
    assert ui.scene.opacity(element_of(dot).scene_index) == 0.25


def test_labels_that_come_again_keep_their_shadows(tmp_path, calls):
    screen = "root: {type: text, text: '12', text_shadow: 0 1px 2px black}"
    ui = load(tmp_path, screen)
    ui.update(0)
    first = ui.scene.quads[ui.tree.root.scene_index]
    ui.root.text = "21"
    ui.update(0)
    made = calls(outlines, "_behind")
    ui.root.text = "12"
    ui.update(0)
    assert (ui.scene.quads[ui.tree.root.scene_index], made) == (first, [])


def test_a_screen_that_keeps_moving_under_the_pointer_is_measured_in_one_step(tmp_path, calls):
    screen = """
    root:
      type: panel
      children:
        - type: panel
          children: [{type: panel, for: n in range(200), height: 3, animation: pulse 1s infinite}]
    """
    ui = load(tmp_path, screen)
    ui.handle(PointerMove(1, 1))
    ui.update(0.1)
    steps = calls(Extents, "_measure")
    ui.update(0.1)
    assert len(steps) == 1


@pytest.mark.parametrize("row", ["text", "button"])
def test_a_pointer_over_a_scroll_looks_at_few_of_its_rows_when_one_is_added(tmp_path, calls, row):
    rows = f"[{{type: panel, children: [{{type: {row}, for: n in range(count), text: Row}}]}}]"
    ui = load(tmp_path, f"state: {{count: 200}}\nroot: {{type: scroll, children: {rows}}}")
    ui.handle(PointerMove(5, 5))
    ui.update(0)
    asked = calls(focus, "can_focus")
    change(ui, count=201)
    assert len(asked) < 10


def test_a_spinner_is_not_sized_again_as_it_turns(tmp_path, calls):
    ui = load(tmp_path, "root: {type: progress, shape: radial, value: null}")
    sizings = calls(Visibility, "_measure")
    ui.update(0.1)
    ui.tree.service(TreePictures).serve(finish=True)
    assert sizings
    sizings.clear()
    ui.update(0.1)
    ui.tree.service(TreePictures).serve(finish=True)
    assert not sizings


def test_rows_that_move_or_trade_drawings_ask_for_no_pixels(tmp_path, calls):
    for size in (4, 8):
        write(tmp_path / f"{size}.svg", f'<svg width="8" height="8"><circle r="{size}"/></svg>')
    row = "{type: image, for: size in sizes, src: '${size}.svg'}"
    ui = load(tmp_path, f"state: {{sizes: [4, 8, 8]}}\nroot: {{type: panel, children: [{row}]}}")
    ui.update(0)
    ui.tree.service(TreePictures).serve(finish=True)
    sizings, requests = calls(Visibility, "_measure"), calls(Streamer, "_show")
    for step, sizes in enumerate([[8, 4, 4], [4, 4, 8], [8, 8]]):
        ui.root.translate = 0, step
        change(ui, sizes=sizes)
        ui.tree.service(TreePictures).serve()
    assert (sizings, requests) == ([], [])


def test_ticking_a_checkbox_keeps_the_drawing_order(tmp_path):
    ui = load(tmp_path, "state: {ticked: false}\nroot: {type: checkbox, bind: ticked}")
    ui.update(0)
    version, mark = ui.tree.order_version, element_of(ui.root.part("mark")).scene_index
    for ticked in (True, False):
        change(ui, ticked=ticked)
        assert (ui.tree.order_version, ui.scene.opacity(mark)) == (version, ticked)


def test_bold_words_and_icons_are_placed_by_the_line_and_not_one_by_one(tmp_path, calls):
    placed = calls(Lines, "placed")
    text = f"[b]Old Tom[/b] [icon=heart] [i][color=gold]says[/color][/i] {SPEECH}"
    ui = load(tmp_path, f"root: {{type: text, markup: true, text: '{text}'}}", size=(200, 300))
    assert ui.root.line_count > 2
    assert not placed


def test_only_the_first_missing_picture_of_a_folder_has_it_searched(tmp_path, calls):
    Image.new("RGB", (4, 4)).save(tmp_path / "sword.png")
    row = "{type: image, for: name in names, src: '${name}.png'}"
    ui = load(tmp_path, f"state: {{names: []}}\nroot: {{type: panel, children: [{row}]}}")
    ui.tree.problems.strict, searches = False, calls(Assets, "listdir")
    change(ui, names=["swrod", *(f"lost{n}" for n in range(20))])
    assert len(searches) == 1
    assert len(ui.errors) == 21
    assert any(each.message.endswith("did you mean 'sword.png'?") for each in ui.errors)

    Image.new("RGB", (7, 7)).save(tmp_path / "swrod.png")  # as when a download ends
    change(ui, names=[])
    change(ui, names=["swrod"])
    assert not ui.errors
    assert ui.root.children[0].rect.height > 0


def test_fields_that_hold_numpy_numbers_are_followed_like_others(tmp_path, calls):
    body = SimpleNamespace(mass=np.float32(0.5))
    texts = "[{type: text, text: '${body.mass}'}, {type: text, text: '${body.mass} kg'}]"
    ui = load(tmp_path, f"root: {{type: panel, children: {texts}}}", state={"body": body})
    evaluations = calls(Binding, "evaluate")
    for body.mass, shown in [(np.float32(0.1), "0.1"), (np.int64(7), "7"), (8, "8")]:
        ui.update(0)
        assert [text.text for text in ui.root.children] == [shown, f"{shown} kg"]
    assert not evaluations


@pytest.mark.parametrize("cells", [3, 30])
def test_like_grids_follow_a_bound_track_without_placing_their_cells_again(tmp_path, calls, cells):
    cell = f"{{type: text, for: n in range({cells}), text: x}}"
    tracks = f"grid_template_columns: '${{first}}px repeat({cells - 1}, 20px)'"
    row = f"{{type: panel, for: n in range(12), display: grid, {tracks}, children: [{cell}]}}"
    ui = load(tmp_path, f"state: {{first: 40}}\nroot: {{type: panel, children: [{row}]}}")
    for first in range(41, 74):
        change(ui, first=first)
    axes = calls(Axis, "__init__")
    change(ui, first=75)
    assert (axes, {row.children[1].rect.x for row in ui.root.children}) == ([], {75})


@pytest.mark.parametrize("of", ["rows", "form"])
def test_a_long_page_comes_back_without_measuring_its_rows(tmp_path, calls, of):
    row = "{type: panel, for: n in range(40), children: [{type: slider}, {type: checkbox}]}"
    child = row if of == "rows" else "{type: form, of: '${subject}'}"
    page = f"""{{type: panel, display: "${{'flex' if shown else 'none'}}", children: [{child}]}}"""
    state = {"shown": True, "subject": {f"field_{n}": n for n in range(40)}}
    ui = load(tmp_path, f"root: {{type: panel, children: [{page}]}}", state=state)
    while ui.busy:  # a form builds its rows over several frames
        ui.update(0)
    boxes = [widget.rect for widget in ui.root.walk()]
    for shown in (False, True, False):
        change(ui, shown=shown)
    items = calls(FlexItem, "measure")
    change(ui, shown=True)
    assert len(items) < 10 and [widget.rect for widget in ui.root.walk()] == boxes
