"""Markup, links and the typewriter."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from typeset import PROSE, drawn, screen

from grove_ui.core.widget import element_of
from grove_ui.scene.store import pack_color
from grove_ui.testing import Pilot


def rich(folder, text, state=None, **properties):
    return screen(folder, {"text": text, "markup": True, **properties}, state=state)


def record(label, *events):
    heard = []
    for name in events:
        label.on(name, lambda event: heard.append((event.name, event.value)))
    return heard


def test_tags_are_text_unless_markup_is_on(tmp_path):
    _, label = screen(tmp_path, {"text": "[b]a[/b]"})
    assert len(drawn(label)) == 8
    label.markup = True
    assert (len(drawn(label)), label.plain_text) == (1, "a")


@pytest.mark.parametrize(
    ("tag", "style"),
    [("b", {"font_weight": 700}), ("i", {"font_style": "italic"}), ("size=30", {"font_size": 30}),
     ("u", {"text_decoration": "underline"}), ("s", {"text_decoration": "line-through"})],
)  # fmt: skip
def test_a_tag_draws_what_its_style_property_does(tmp_path, tag, style):
    _, tagged = rich(tmp_path, f"[{tag}]Some words[/{tag.partition('=')[0]}]")
    _, styled = screen(tmp_path, {"text": "Some words", **style})
    assert (tagged.rect, drawn(tagged)) == (styled.rect, drawn(styled))


def test_colours_nest_and_may_be_tokens(tmp_path):
    ui, label = rich(tmp_path, "a[color=red]b[color=#00f]c[/color]d[/color][color=$text]e[/color]")
    red, blue = pack_color((1, 0, 0, 1)), pack_color((0, 0, 1, 1))
    *tints, last = (glyph.tint for glyph in drawn(label))
    assert tints == [0, red, blue, red]
    assert last not in tints
    assert not ui.errors


@pytest.mark.parametrize(
    "text",
    ["a [ b", "[b]open", "shut[/b]", "[nope]a[/nope]", "[color=nope]a[/color]", "[color]a[/color]",
     "[size=1e9]a[/size]", "[size=nan]a[/size]", "[icon=nope]", "[b=1]a[/b]", "x[1][]",
     "[pause=x]"],
)  # fmt: skip
def test_bad_markup_shows_as_text(tmp_path, text):
    assert rich(tmp_path, text)[1].plain_text == text


def test_brackets_can_be_written_as_tags(tmp_path):
    assert rich(tmp_path, "[lb]b[rb]a[br][lb]/b[rb]")[1].plain_text == "[b]a\n[/b]"


@given(st.lists(st.sampled_from(["[", "]", "/", "b", "[b]", "[/b]", "[icon=x]", "="])).map("".join))
def test_bound_values_stay_literal(tmp_path_factory, said):
    text = "[b]${said}[/b] [${said}]${said}"
    _, label = rich(tmp_path_factory.getbasetemp(), text, {"said": said})
    assert label.plain_text == f"{said} [{said}]{said}"


def test_a_bound_value_may_fill_in_a_tag_or_be_trusted(tmp_path):
    state = {"tint": "red", "line": "[i]b[/i]"}
    _, label = rich(tmp_path, "[color=${tint}]a[/color]${markup(line)}", state)
    assert label.plain_text == "ab"
    assert drawn(label)[0].tint == pack_color((1, 0, 0, 1))


def test_pictures_take_room_in_the_line(tmp_path):
    Image.new("RGB", (8, 4), "lime").save(tmp_path / "gem.png")
    ui, label = rich(tmp_path, "[img=gem.png][icon=heart]", font_size=20)
    assert label.rect.width == 48 + 22
    assert Pilot(ui).screenshot().getpixel((24, 12))[:3] == (0, 255, 0)
    assert drawn(label)[1].left >= 48


def test_a_picture_that_is_saved_again_shows_after_a_reload(tmp_path):
    Image.new("RGB", (8, 4), "lime").save(tmp_path / "gem.png")
    ui, label = rich(tmp_path, "[img=gem.png]", font_size=20)
    Image.new("RGB", (4, 4), "red").save(tmp_path / "gem.png")
    ui.reload()
    assert Pilot(ui).screenshot().getpixel((12, 12))[:3] == (255, 0, 0)
    assert label.rect.width == 24


def test_a_missing_picture_is_reported_and_shows_as_text(tmp_path):
    ui, label = rich(tmp_path, "")
    label.text = "[img=gone.png]"
    assert label.plain_text == "[img=gone.png]"
    assert "gone.png" in ui.errors[0].message
    label.text = "fine"
    ui.update(0)
    assert not ui.errors


def test_links_are_followed_by_pointer_keys_and_pad(tmp_path):
    ui, label = rich(tmp_path, "[link=a]first[/link] between [url=b]se[b]cond[/b][/url]")
    pilot, heard, right = Pilot(ui), record(label, "link"), label.rect.width
    pilot.hover((right - 5, 8))
    assert ui.platform.cursor == "pointer"
    for x in (right - 5, right / 2, 5):
        pilot.click((x, 8))
    pilot.press("right", "enter")
    pilot.pad("left", "a")
    assert [target for _, target in heard] == ["b", "a", "b", "a"]


def test_the_typewriter_shows_graphemes_in_time_without_layout(tmp_path):
    ui, label = rich(tmp_path, "ab👍🏽[pause=1]cd", typewriter=10)
    heard, size, counts = record(label, "finished"), label.rect, []
    for seconds in (0.05, 0.05, 0.2, 1.0, 0.1, 0.1, 0.1):
        ui.update(seconds)
        counts.append(len(drawn(label)))
        assert (ui.stats.laid_out, label.rect) == (0, size)
    assert counts == [0, 1, 3, 3, 4, 5, 5]
    assert heard == [("finished", None)]
    assert not ui.busy


@pytest.mark.parametrize("box", [{"line_clamp": 2}, {"height": 45}])
def test_accept_skips_then_turns_pages(tmp_path, box):
    text = {"text": "a\nbb\nccc\ndddd\neeeee", "line_height": "20px", "autofocus": True}
    ui, label = screen(tmp_path, {**text, "typewriter": 0.1, **box})
    pilot, heard, counts = Pilot(ui), record(label, "page_end", "finished", "next"), []
    for _ in range(6):
        pilot.pad("a")
        counts.append(len(drawn(label)) - 1)  # the focus ring is a quad too
    assert counts == [3, 0, 7, 0, 5, 5]
    assert drawn(label)[-1].bottom < 20
    assert [name for name, _ in heard] == ["page_end"] * 3 + ["finished", "next"]
    assert (label.page, label.page_count, label.overflows) == (2, 3, False)


def test_a_page_tag_ends_a_page_early(tmp_path):
    _, label = rich(tmp_path, "a[page]\nbb[br]ccc[br]dddd[page]e", typewriter=1, line_clamp=2)
    counts = []
    for page in range(label.page_count):
        label.page = page
        label.skip()
        counts.append(len(drawn(label)))
    assert counts == [1, 5, 4, 1]


def test_new_text_restarts_the_typewriter_but_a_new_style_does_not(tmp_path):
    ui, label = screen(tmp_path, {"text": PROSE, "typewriter": 10})
    ui.update(0.3)
    label.font_size = 20
    assert len(drawn(label)) == 3
    label.text = "other"
    assert (drawn(label), label.is_typing) == ([], True)
    label.skip()
    assert (len(drawn(label)), label.is_typing, label.advance()) == (5, False, False)


def test_reduced_motion_shows_a_page_at_once(tmp_path):
    ui, label = screen(tmp_path, {"text": "abc", "typewriter": True})
    ui.reduced_motion = True
    ui.update(0.001)
    assert len(drawn(label)) == 3


def test_a_hidden_typewriter_waits_and_lets_the_ui_sleep(tmp_path):
    ui, label = screen(tmp_path, {"text": "abc", "typewriter": 10, "visible": False})
    ui.update(5)
    assert not ui.busy
    label.visible = True
    ui.update(0)
    ui.update(0.1)
    assert len(drawn(label)) == 1


@pytest.mark.parametrize(
    "text", ["{0} [b]${a}[/b] {${b}} }{", "[color=${b}]${a}[/color]", "[link=x]${a}[/link]${b}"]
)
def test_new_data_between_or_in_tags_gives_what_a_new_screen_would(tmp_path, text):
    widget = {"text": text, "markup": True}
    ui, label = screen(tmp_path, widget, state={"a": "one", "b": "red"})
    for state in (
        {"a": "{1} [i]x[/i]", "b": "red"},
        {"a": "", "b": "blue"},
        {"a": "two", "b": "red"},
    ):
        ui.state.update(state)
        _, fresh = screen(tmp_path, widget, state=state)
        assert (label.plain_text, drawn(label)) == (fresh.plain_text, drawn(fresh))
        assert state["a"] in label.plain_text


@pytest.mark.parametrize("text", ["[color=$text]Hi[/color]", f"[link=a]Hi[/link] {PROSE}"])
def test_tags_follow_the_theme_though_the_texts_own_style_does_not(tmp_path, text):
    ui, label = rich(tmp_path, text, color="gray")
    ui.update(0)
    before = ui.scene.quads[element_of(label).scene_index]
    ui.theme = "light"
    ui.update(0)
    assert ui.scene.quads[element_of(label).scene_index] != before
