"""Layout as a file's author meets it: parsed values, real text and inherited direction."""

import pytest
from support import load


def test_grid_tracks_placements_and_direction_come_from_the_file(tmp_path):
    ui = load(
        tmp_path,
        """
        root:
          type: panel
          direction: rtl
          children:
            - type: panel
              display: grid
              width: 300
              grid_template_columns: 20% repeat(2, minmax(10px, 1fr))
              grid_auto_rows: 40px
              align_self: end
              children:
                - {type: panel, id: first}
                - {type: panel, id: wide, grid_column: 2 / span 2}
        """,
    )
    assert tuple(ui["first"].rect) == (240, 0, 60, 40)
    assert tuple(ui["wide"].rect) == (0, 0, 240, 40)


def test_a_label_pushes_its_neighbour_and_wraps_when_short_of_room(tmp_path):
    ui = load(
        tmp_path,
        """
        root:
          type: panel
          width: 200
          flex_direction: row
          align_items: start
          children:
            - {type: text, id: label, text: Hi}
            - {type: panel, id: icon, width: 20, flex_shrink: 0}
        """,
    )
    _, _, width, line = ui["label"].rect
    assert ui["icon"].rect[0] == pytest.approx(width, abs=1)
    ui["label"].text = "many words " * 8
    ui.update(0)
    assert ui["icon"].rect[0] == 180
    assert ui["label"].rect[3] > 2 * line
