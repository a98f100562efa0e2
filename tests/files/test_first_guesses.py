"""What people write before they have read the manual."""

import pytest
from playing import play

import grove_ui


@pytest.mark.parametrize(
    ("widget", "advice"),
    [
        ("checkbox, checked: true", "did you mean 'value'"),
        ("button, on_hover: peek", "did you mean 'on_pointer_enter'"),
        ("button, label: Play", "did you mean 'text'"),
        ("dropdown, items: [a]", "did you mean 'options'"),
        ("tree, items: [a]", "did you mean 'nodes'"),
        ("text_input, text: Ada", "is its 'value'"),
        ("menu, text: File", "child of a button"),
        ("panel, style: {width: 3}", "beside 'type'"),
    ],
)
def test_another_toolkits_word_gets_ours(tmp_path, widget, advice):
    with pytest.raises(grove_ui.LayoutError, match=advice):
        play(tmp_path, f"root: {{type: {widget}}}")


def test_a_field_bound_to_its_rows_own_item_keeps_the_focus(tmp_path):
    ui, pilot, _ = play(
        tmp_path,
        """
        state: {names: ["", ""]}
        root:
          type: panel
          children:
            - type: panel
              for: i, name in enumerate(names)
              children: [{type: text_input, id: field, bind: "names[i]"}]
        """,
    )
    pilot.click(ui.root.children[0]["field"])
    pilot.type("Ada")
    assert ui.state.names == ["Ada", ""]
