"""Picking, dragging and handles on the editor's canvas, judged by the text that they leave."""

import textwrap

import pytest
from designer import middle

from grove_ui.input import events

SCREEN = """\
# A screen.
root:
  type: panel
  padding: 40
  gap: 40
  align_items: start
  children:
    - type: panel
      id: left
      class: card
      width: 400
      children:
        - {type: button, id: a, text: A}  # the first
        - {type: button, id: b, text: B}
        - {type: button, id: c, text: C}
    - type: panel
      id: right
      class: row
      padding: 30
      children:
        - {type: button, id: d, text: Dee, width: 100}
        - {type: button, id: e, text: Eee, width: 100}
"""
FREE = """\
root:
  type: panel
  children:
    - {type: panel, id: a, position: absolute, left: 100, top: 100, width: 120, height: 80, background: red}
    - {type: panel, id: b, position: absolute, right: 200, top: 50%, width: 200, height: 100, background: blue}
"""  # noqa: E501


def order(designer, id):
    return "".join(child.id for child in designer.ui[id].children)


def at_full_size(designer):
    designer.press("mod+1")
    designer.editor.artboard.corner = 0, 0
    designer.wait()
    return designer


def test_a_click_selects_and_never_uses_a_widget(edit):
    designer = edit(
        "state: {n: 0}\nroot: {type: panel, children: [{type: button, id: go, on_click: n += 1}]}"
    )
    designer.click("go")
    assert (designer.selected, designer.ui.state.n) == (["go"], 0)
    assert designer.marks("chosen") == [designer.box("go")]


def test_shift_adds_a_marquee_encloses_and_escape_goes_to_the_parent(edit):
    designer = edit(SCREEN)
    designer.click("a")
    designer.click("c", "shift")
    designer.click("d", "shift")
    designer.click("c", "shift")
    assert designer.selected == ["a", "d"]
    designer.press("escape")
    assert designer.selected == ["right"]
    designer.drag(designer.at("left", 1.2, -0.1), designer.at("b", -0.02, 1.1))
    assert designer.selected == ["a", "b"]


def test_a_drag_shows_where_it_will_land_and_moves_the_lines_with_their_comment(edit):
    designer = edit(SCREEN)
    end = designer.drag("a", designer.at("b", 0.5, 0.8), release=False)
    (line,), b, c = designer.marks("landing"), designer.box("b"), designer.box("c")
    assert (line.y, line.height) == (pytest.approx((b.y + b.height + c.y) / 2), 0)
    assert designer.marks("taker") == [designer.box("left")]
    assert designer.text == SCREEN
    designer.button(end, False)
    first, second = SCREEN.splitlines(keepends=True)[12:14]
    assert designer.text == SCREEN.replace(first + second, second + first)
    assert designer.selected == ["a"]
    designer.press("mod+z")
    assert designer.text == SCREEN


def test_several_widgets_go_to_another_parent_in_their_order_as_one_step(edit):
    designer = edit(SCREEN)
    designer.click("c")
    designer.click("a", "shift")
    designer.drag("c", designer.at("e", 0.2))
    assert (order(designer, "left"), order(designer, "right")) == ("b", "dace")
    assert designer.selected == ["a", "c"]
    designer.press("mod+z")
    assert designer.text == SCREEN


def test_a_save_from_elsewhere_ends_a_drag(edit):
    designer = edit(SCREEN)
    end = designer.drag("a", "e", release=False)
    designer.file.write_text(saved := SCREEN.replace("id: a", "id: z"))
    designer.ui.reload()
    designer.hover(end)
    designer.button(end, False)
    assert designer.text == saved


def test_escape_calls_a_drag_off_and_nothing_drops_into_itself(edit):
    designer = edit(SCREEN)
    end = designer.drag("a", "e", release=False)
    designer.press("escape")
    designer.button(end, False)
    designer.drag(designer.at("left", 0.02, 0.2), designer.at("b", 0.5, 0.2))
    assert designer.text == SCREEN


@pytest.mark.parametrize(
    ("style", "across", "down"),
    [
        ("flex_direction: row", 0.8, 0.5),
        ("flex_direction: row-reverse", 0.2, 0.5),
        ("flex_direction: row, direction: rtl", 0.2, 0.5),
        ("flex_direction: column-reverse", 0.5, 0.2),
        ("flex_direction: row, flex_wrap: wrap, width: 250", 0.8, 0.1),
        ("display: grid, grid_template_columns: 100 100", 0.8, 0.1),
        ("display: grid", 0.2, 0.8),
    ],
)
def test_after_a_child_means_further_along_its_flow(edit, style, across, down):
    boxes = ", ".join(f"{{type: button, id: {id}, width: 100, height: 80}}" for id in "abcd")
    designer = edit(f"root: {{type: panel, id: top, gap: 20, {style}, children: [{boxes}]}}")
    designer.drag("a", designer.at("c", across, down))
    assert order(designer, "top") == "bcad"


def test_widgets_that_are_pinned_to_cells_of_a_grid_swap_them(edit):
    text = """\
        root:
          type: panel
          display: grid
          grid_template_areas: [head head, side main]
          children:
            - {type: button, id: a, grid_area: head}
            - {type: button, id: b, grid_area: main}
    """
    designer = edit(text)
    designer.drag("a", "b")
    assert "id: a, grid_area: main" in designer.text
    assert "id: b, grid_area: head" in designer.text


@pytest.mark.parametrize(
    ("grid", "before", "after"),
    [
        ("grid_template_areas: [a b, c d]", "grid_area: a", "grid_area: d"),
        ("gap: 10", "grid_column: 1, grid_row: 1 / span 1", "grid_column: 2, grid_row: 2 / span 1"),
    ],
)
def test_one_that_is_pinned_goes_to_an_empty_cell(edit, grid, before, after):
    text = f"""\
root:
  type: panel
  display: grid
  grid_template_columns: 1fr 1fr
  grid_template_rows: 1fr 1fr
  {grid}
  children:
    - {{type: button, id: a, {before}}}
"""
    designer = edit(text)
    assert len(designer.marks("cell")) == 4
    designer.drag("a", designer.at(designer.ui.root, 0.8, 0.8))
    assert designer.text == text.replace(before, after)


def test_nothing_lands_between_the_rows_of_a_for_and_a_window_takes_drops(edit):
    designer = edit("""
        root:
          type: panel
          id: top
          children:
            - {type: button, id: a}
            - {type: button, for: n in range(4), text: "${n}"}
            - type: window
              id: pane
              left: 300
              top: 300
              children:
                - {type: button, id: b, text: B}
    """)
    rows = designer.ui["top"].children[1:5]
    designer.drag("a", designer.at(rows[2], 0.5, 0.1), release=False)
    last = designer.box(rows[-1])
    assert designer.marks("landing")[0].y == pytest.approx(last.y + last.height)
    designer.button(designer.at(rows[2], 0.5, 0.1), False)
    assert [child.id for child in designer.ui["top"].children][3:5] == [None, "a"]
    designer.drag("a", designer.at("b", 0.5, 0.8))
    assert order(designer, "pane") == "ba"


def test_an_absolute_widget_moves_from_its_own_sides_in_its_own_units_and_snaps(edit):
    designer = edit(FREE)
    zoom = designer.editor.artboard.zoom
    designer.drag("b", by=(-100 * zoom, 72 * zoom), held="mod")
    assert "right: 300, top: 60%" in designer.text
    end = designer.drag("a", by=(0, 328 * zoom), release=False)  # 4 short of the other's top
    assert designer.box("b").y == pytest.approx(designer.marks("guide")[0].y, abs=1)
    designer.button(end, False)
    assert "left: 100, top: 432," in designer.text
    designer.press("right", "shift+up")
    assert "left: 101, top: 422," in designer.text


def test_corners_and_edges_set_the_size_and_a_double_click_takes_it_away(edit):
    designer = at_full_size(edit(FREE))
    designer.click("a")
    designer.drag(designer.at("a", 0, 0), by=(-20, -30))
    assert "left: 80, top: 70, width: 140, height: 110" in designer.text
    designer.drag(designer.at("a", 1, 0.2), by=(60, 9))
    assert "width: 200, height: 110" in designer.text
    designer.click(designer.at("a", 0.3, 1), count=2)
    assert "width: 200, background" in designer.text


def test_the_edge_of_a_centred_widget_stays_under_the_pointer(edit):
    designer = edit("""
        root:
          type: panel
          align_items: center
          children: [{type: button, id: a, width: 200, height: 100, margin: 40}]
    """)
    designer.click("a")
    end = designer.drag(designer.at("a", 1, 0.2), by=(50, 0))
    assert designer.at("a", 1)[0] == pytest.approx(end[0], abs=1.5)


def test_a_size_replaces_flex_and_leaves_a_binding_alone(edit):
    text = """\
        root:
          type: panel
          class: row
          padding: 40
          height: 200
          width: 600
          children:
            - {type: button, id: a, flex: 1, height: "${60 + 20}"}
    """
    designer = at_full_size(edit(text))
    designer.click("a")
    designer.drag(designer.at("a", 0.2, 1), by=(0, 30))
    assert "height is bound" in designer.status
    designer.drag(designer.at("a", 1, 0.2), by=(-120, 0))
    assert designer.text == textwrap.dedent(text).replace("flex: 1, ", "").replace(
        '}"}', '}", width: 400}'
    )


@pytest.mark.parametrize(
    ("written", "held", "wanted"),
    [
        ("padding: 30", "", "padding: [40, 30, 30]"),
        ("padding: 30", "alt", "padding: [40, 30]"),
        ("padding: [30, $space_lg]", "", "padding: [40, $space_lg, 30]"),
        ("padding_top: 30", "", "padding_top: 40"),
        ("padding_top: 30", "shift", "padding: 40"),
    ],
)
def test_padding_is_written_as_the_file_has_it(edit, written, held, wanted):
    designer = at_full_size(edit(SCREEN.replace("padding: 30", written)))
    designer.inspector.select(designer.ui["right"])
    designer.hover(designer.at("right", 0.1, 0.1))
    designer.drag(middle(designer.marks("grip padding")[0]), by=(0, 10), held=held)
    assert sorted(designer.text.splitlines()) == sorted(
        SCREEN.replace("padding: 30", wanted).splitlines()
    )


def test_a_gap_and_a_margin_show_as_they_are_dragged_and_are_written_once(edit):
    designer = at_full_size(edit(SCREEN))
    designer.inspector.select(designer.ui["left"])
    designer.hover(designer.at("left", 0.1, 0.05))
    end = designer.drag(middle(designer.marks("grip gap")[0]), by=(0, 8), release=False)
    assert (designer.ui["b"].rect.y - designer.ui["a"].rect.y, designer.text) == (52, SCREEN)
    designer.button(end, False)
    designer.drag(middle(designer.marks("grip margin")[2]), by=(0, 15))
    assert "width: 400\n      gap: 20\n      margin_bottom: 15\n" in designer.text
    designer.press("mod+z", "mod+z")
    assert (designer.text, designer.ui["b"].rect.y - designer.ui["a"].rect.y) == (SCREEN, 44)


def test_a_text_is_edited_in_place_as_it_is_written(edit):
    designer = edit(SCREEN)
    designer.click("d", count=2)
    designer.type("Pay ${3 * 5}\n")
    assert designer.text == SCREEN.replace("Dee", '"Pay ${3 * 5}"')
    designer.press("enter")
    assert designer.panel.focused.value == "Pay ${3 * 5}"
    designer.type("dropped")
    designer.press("escape")
    assert designer.selected == ["d"]
    designer.click("e", count=2)
    designer.type("yes")
    designer.click("a")
    assert (designer.ui["d"].text, designer.ui["e"].text) == ("Pay 15", "yes")
    assert designer.selected == ["a"]


def test_an_instance_is_one_widget_until_a_double_click_goes_into_it(edit, tmp_path):
    parts = tmp_path / "parts.yaml"
    parts.write_text(
        "components:\n  pair:\n    root:\n      type: panel\n      children:\n"
        "        - {type: button, id: x}\n        - {type: button, id: y}\n"
    )
    designer = edit("import: parts.yaml\nroot: {type: panel, children: [{type: pair, id: p}]}")
    x, y = designer.ui["p"].children
    designer.click(x)
    assert designer.selected == ["p"]
    designer.click(x, count=2)
    assert designer.selected == ["x"]
    designer.drag(designer.at(x, 0.2), designer.at(y, 0.2, 0.8))
    assert parts.read_text().endswith("id: y}\n        - {type: button, id: x}\n")


def test_zoom_keeps_the_point_under_the_pointer_and_ends_sharp(edit):
    designer = edit(SCREEN)
    point = designer.at("d")
    designer.hover(point)
    designer.send(events.Wheel(0, -5, frozenset(["ctrl", "meta"])))
    assert designer.ui.scale < designer.editor.artboard.zoom
    designer.wait()
    assert designer.ui.scale == designer.editor.artboard.zoom > 1
    assert designer.at("d") == pytest.approx(point, abs=3)
    end = designer.drag("d", by=(70, -40), button="middle")
    assert designer.at("d") == pytest.approx(end, abs=1)
    assert designer.text == SCREEN


def test_a_drag_at_the_edge_pans_as_far_as_the_page_goes(edit):
    designer = edit(FREE)
    artboard, view = (
        designer.editor.artboard,
        designer.box(designer.inspector.bench.find("surface")),
    )
    edge, corner = (view.x + view.width - 4, view.y + 140), artboard.corner
    designer.drag("a", to=edge, release=False)
    designer.wait()
    assert artboard.corner == pytest.approx(corner) and artboard.is_fitted  # all of it shows
    designer.press("escape")
    designer.button(edge, False)

    at_full_size(designer)
    designer.drag("a", to=edge, release=False, held="mod")
    designer.wait(2)
    assert artboard.visible.x + artboard.visible.width == pytest.approx(artboard.size[0] + 28)
    designer.button(edge, False)
    designer.wait()
    assert designer.at("a") == pytest.approx(edge, abs=1)
    assert not designer.panel.tree.hooks.tick


def test_the_canvas_shows_the_real_picture_and_follows_edits(edit):
    designer = edit(FREE)
    point = tuple(map(round, designer.at("a")))
    assert designer.app.screenshot().getpixel(point)[:3] == (255, 0, 0)
    designer.click("a")
    designer.enter("background", "#00ff00", within="properties")
    assert designer.app.screenshot().getpixel(point)[:3] == (0, 255, 0)
