"""Which rule wins, and what is inherited."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import load

import grove_ui
from grove_ui.authoring import computed_style

TREE = """
components:
  knob:
    root:
      type: panel
      children:
        - {type: panel, part: dot}
        - {type: slot}
root:
  type: panel
  id: top
  children:
    - type: panel
      id: box
      class: big red
      children:
        - {type: text, id: label, class: big, text: Hi}
        - type: knob
          id: outer
          children: [{type: knob, id: inner}]
"""
IDS = ["top", "box", "label", "outer", "inner"]


def styled(folder, styles, **options):
    return load(folder, f"styles: {styles}\n{TREE}", **options)


def chosen(ui):
    dots = {f"{id}.dot": ui[id].part("dot") for id in ("outer", "inner")}
    widgets = {id: ui[id] for id in IDS} | dots
    return " ".join(name for name, widget in widgets.items() if widget.z_index == 7)


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("text", "label"),
        ("knob", "outer inner"),
        (".big", "box label"),
        (".big.red", "box"),
        ("text.big", "label"),
        ("#box", "box"),
        ("#top, #label", "top label"),
        ("#top .big", "box label"),
        ("#top > .big", "box"),
        ("#top>*>text", "label"),
        ("knob knob", "inner"),
        (".big:not(.red, #top)", "label"),
        ("knob:not(#inner, :state(lit))", "outer"),
        ("knob::dot", "outer.dot inner.dot"),
        ("::dot", "outer.dot inner.dot"),
        ("#outer::dot", "outer.dot"),
        ("#outer knob::dot", "inner.dot"),
        ("#box::dot", ""),
        ("#outer > ::dot", "outer.dot"),
        (".big:hover", ""),
    ],
)
def test_selectors(tmp_path, selector, expected):
    assert chosen(styled(tmp_path, f'{{"{selector}": {{z_index: 7}}}}')) == expected


def test_states_restyle_the_widget_its_parts_and_its_descendants(tmp_path):
    ui = styled(tmp_path, '{"knob:state(lit)::dot, #box:checked text": {z_index: 7}}')
    ui["outer"].set_state("lit", True)
    ui["box"].set_state("checked", True)
    ui.update(0)
    assert chosen(ui) == "label outer.dot"
    ui["box"].set_state("checked", False)
    ui.update(0)
    assert chosen(ui) == "outer.dot"


def test_specificity_decides_and_then_order(tmp_path):
    ui = styled(
        tmp_path,
        '{"#box": {width: 1}, .big.red: {width: 2, height: 2}, .red: {height: 3, top: 3}, '
        ".big: {top: 4}, panel: {top: 5}}",
    )
    assert (ui["box"].width, ui["box"].height, ui["box"].top) == (1, 2, 4)


def test_the_layout_beats_the_theme_and_the_widget_beats_both(tmp_path):
    ui = load(
        tmp_path,
        """
        theme: {styles: {"#a": {width: 1, height: 1, top: 1}}}
        styles: {panel: {width: 2, height: 2}}
        root: {type: panel, id: a, width: 3}
        """,
    )
    assert (ui["a"].width, ui["a"].height, ui["a"].top) == (3, 2, 1)


def test_text_properties_are_inherited_and_others_are_not(tmp_path):
    ui = styled(tmp_path, '{":root": {font_size: 30}, "#top": {direction: rtl, padding: 9}}')
    label = ui["label"]
    assert (label.font_size, label.direction, label.padding) == (30, "rtl", 0)
    ui["box"].font_size = 20
    ui.update(0)
    assert (label.font_size, ui["top"].font_size) == (20, 30)


def test_a_border_has_the_colour_of_the_text_unless_told(tmp_path):
    ui = styled(tmp_path, "{.red: {color: red, border_width: 1, background: currentcolor}}")
    computed = computed_style(ui["box"])
    assert computed["border_color"] == computed["background_color"] == (1, 0, 0, 1)


@pytest.mark.parametrize(
    ("condition", "inside", "outside"),
    [
        ("(max-width: 600px)", (600, 300), (601, 300)),
        ("(width > 500) and (min-height: 200)", (501, 200), (501, 199)),
        ("(orientation: portrait), (height < 100)", (300, 99), (300, 200)),
    ],
)
def test_rules_follow_the_size_of_the_window(tmp_path, condition, inside, outside):
    ui = styled(tmp_path, f'{{"@media {condition}": {{text: {{z_index: 7}}}}}}', size=outside)
    for size, expected in [(outside, ""), (inside, "label"), (outside, "")]:
        ui.resize(*size)
        ui.update(0)
        assert chosen(ui) == expected


def test_like_widgets_share_one_computed_style(tmp_path):
    ui = load(
        tmp_path,
        """
        root:
          type: panel
          id: top
          children: [{type: panel, for: i in range(50), id: "cell${i}", class: card, width: 9}]
        """,
    )
    assert len({id(computed_style(child)) for child in ui["top"].children}) == 1


@pytest.mark.parametrize(
    ("rule", "advice"),
    [
        ("text:hovr: {top: 1}", "did you mean 'hover'"),
        ("text + text: {top: 1}", "sibling selectors"),
        ("text:first-of-type: {top: 1}", "write :first-child"),
        ("text >: {top: 1}", "not complete"),
        ("pannel: {top: 1}", "did you mean 'panel'"),
        ("text: {fontSize: 1}", "snake_case; did you mean 'font_size'"),
        ("text: {color: $txt}", "did you mean '$text'"),
        ("text: {top: '${x}'}", "cannot hold expressions"),
        ("text: {':hover': {top: 1}}", "do not nest"),
        ("text: {background: gone.png}", "cannot find the file"),
        ("text: {animation: spinn 1s}", "did you mean 'spin'"),
        ("text: 3", "a mapping of style properties"),
        ("':root': {padding: 1}", "inherited"),
        ("'@media (max-depth: 3)': {}", "max-width"),
    ],
)
def test_mistakes_are_reported_where_they_are(tmp_path, rule, advice):
    with pytest.raises(grove_ui.LayoutError) as caught:
        load(tmp_path, f"styles:\n  {rule}\nroot: {{type: panel}}")
    [problem] = caught.value.diagnostics
    assert problem.line == 2
    assert advice in problem.message


def test_any_selector_either_loads_or_is_a_layout_error(tmp_path):
    pieces = ["knob", ".big", "#box", ":hover", "::dot", ":not(", ":root", "@media", *" >,*():"]

    @given(st.lists(st.sampled_from(pieces), max_size=8).map("".join))
    def check(selector):
        try:
            ui = styled(tmp_path, f'{{"{selector}": {{font_size: 7}}}}')
        except grove_ui.LayoutError as error:
            assert error.diagnostics[0].line == 1
        else:
            assert ui.errors == []

    check()
