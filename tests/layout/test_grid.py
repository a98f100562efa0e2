import pytest
from layout_support import Picture, Words

from grove_ui import limits
from grove_ui.layout import Percent
from grove_ui.layout.style import AUTO_TRACK, FitContent, Fr, GridSpan, Track, TrackRepeat

FR = Track("auto", Fr(1))


def px(size):
    return Track(size, size)


def grid(box, *items, columns=(), **longhands):
    return box(*items, display="grid", grid_template_columns=tuple(columns), **longhands)


@pytest.mark.parametrize(
    ("columns", "widths"),
    [
        ([px(50), FR], [50, 250]),
        ([px(Percent(0.2)), Track("auto", Fr(0.5))], [60, 120]),
        ([AUTO_TRACK, FR], [100, 200]),
        ([AUTO_TRACK, AUTO_TRACK], [200, 100]),
        ([Track("min-content", "min-content"), FR], [60, 240]),
        ([Track("auto", FitContent(80)), FR], [80, 220]),
        ([FR, Track("auto", Fr(9))], [60, 240]),
        ([Track(0, Fr(1)), Track("auto", Fr(9))], [30, 270]),
        ([TrackRepeat("auto-fill", (Track(70, Fr(1)),))], [75, 75]),
        ([TrackRepeat("auto-fit", (Track(70, Fr(1)),))], [150, 150]),
    ],
)
def test_track_sizes(box, columns, widths):
    root = grid(box, box(content=Words((60, 40))), box(), columns=columns)
    assert [rect[2] for rect in box.lay_out(root)] == widths


@pytest.mark.parametrize(("flow", "last"), [("row", (200, 10)), ("row dense", (200, 0))])
def test_dense_placement_fills_holes(box, flow, last):
    items = box(grid_column_end=GridSpan(2)), box(grid_column_end=GridSpan(2)), box()
    root = grid(
        box, *items, columns=[TrackRepeat(3, (FR,))], grid_auto_rows=(px(10),), grid_auto_flow=flow
    )
    assert [rect[:2] for rect in box.lay_out(root)] == [(0, 0), (0, 10), last]


def test_negative_lines_count_from_the_end(box):
    item = box(grid_column_start=2, grid_column_end=-1)
    assert box.lay_out(grid(box, item, columns=[px(40)] * 3, column_gap=5)) == [(45, 0, 85, 200)]


def test_a_spanning_item_widens_the_automatic_tracks(box):
    items = box(width=100, grid_column_end=GridSpan(2)), box(width=20), box()
    root = grid(box, *items, columns=[AUTO_TRACK] * 2, justify_content="start")
    assert box.lay_out(root)[2] == (60, 100, 40, 100)


def test_right_to_left_starts_at_the_right(box):
    root = grid(box, box(width=10), box(), columns=[px(40), px(60)], direction="rtl")
    assert box.lay_out(root) == [(290, 0, 10, 200), (200, 0, 60, 200)]


def test_items_align_in_their_areas_and_images_do_not_stretch(box):
    centred = box(width=20, height=20, justify_self="center", align_self="end")
    root = grid(box, centred, box(content=Picture(40, 20)), columns=[FR, FR])
    assert box.lay_out(root) == [(65, 180, 20, 20), (150, 0, 40, 20)]


def test_a_row_grows_to_hold_aligned_baselines(box):
    items = box(content=Words((9,)), padding_top=10), box(content=Words((9,)), padding_bottom=10)
    inner = grid(box, *items, columns=[FR, FR], align_items="baseline")
    assert box.lay_out(box(inner)) == [(0, 0, 300, 30)]
    assert box.rect(items[1])[1] == 10


def test_an_absolute_child_is_placed_in_its_area(box):
    item = box(position="absolute", right=0, width=10, grid_column_start=1, grid_column_end=2)
    assert box.lay_out(grid(box, item, columns=[px(40), FR]))[0][0] == 30


def test_absurd_track_counts_are_cut_to_the_limit(box):
    items = [box(grid_row_end=GridSpan(10**9)) for _ in range(3)]
    root = grid(box, *items, columns=[TrackRepeat(10**9, (px(1),))], grid_auto_rows=(px(1),))
    assert box.lay_out(root)[2] == (2, 0, 1, limits.GRID_TRACKS)


def test_a_grid_that_has_been_flex_follows_its_items(box):
    first, second = box(content=Words((10,))), box(content=Words((10,)))
    root = grid(box, first, second, columns=[AUTO_TRACK] * 2, justify_content="start")
    for display in ("grid", "flex", "grid"):
        box.tree.set(root, "display", display)
        box.lay_out(root)
    box.tree.set_content(first, Words((45,)))
    box.lay_out(root)
    assert box.rect(second)[0] == 45
