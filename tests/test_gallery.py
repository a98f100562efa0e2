"""The gallery: every page in every theme, by mouse and by pad alone."""

from itertools import filterfalse

import pytest
from support import overlays

import grove_ui
from grove_ui import cli, stock
from grove_ui.authoring import focusables
from grove_ui.cli.gallery import Gallery
from grove_ui.testing import Pilot

FOLDER = stock.folder("layouts") / "gallery"
THEMES = ("dark", "light", "high-contrast", "pixel")
PAGES = (
    "overview",
    "controls",
    "forms",
    "lists",
    "popups",
    "layout",
    "languages",
    "skins",
    "motion",
    "effects",
    "charts",
    "nodes",
    "game",
    "tool",
)
CONTROLS = {
    "button", "checkbox", "switch", "radio_group", "slider", "progress", "number_input",
    "text_input", "text_area", "dropdown", "tabs", "scroll", "list", "table", "tree", "split",
    "menu", "dialog", "window", "tooltip", "popup", "key_capture", "prompt", "icon", "plot",
    "color_bar", "keyboard", "radial_menu", "dock", "menu_bar",
}  # fmt: skip


def start(page="overview", **options):
    ui = grove_ui.load(FOLDER / "main.yaml", **options)
    ui.bind(Gallery(ui))
    ui.state.page = PAGES.index(page)
    return ui, Pilot(ui)


def page_of(ui):
    return next(widget for widget in ui.root.walk() if widget.type.endswith("_page"))


def is_on_a_map(widget):
    return any(each.type == "scroll" and each.drag_to_pan for each in widget.ancestors())


def test_it_passes_check():
    assert cli.main(["check", str(FOLDER)]) == 0


def test_it_shows_every_control():
    ui, _ = start()
    assert {template.type for template in ui.tree.document.templates()} >= CONTROLS


def test_the_first_page_says_hello_through_python_and_then_rests():
    ui, pilot = start()
    assert not ui.busy
    pilot.click("hello")
    assert ui["greeting"].text == "Python has said hello once."
    assert [layer.type for layer in overlays(ui)] == ["toast"]
    pilot.advance(5)
    assert not ui.busy and not overlays(ui)


@pytest.mark.parametrize(("theme", "scale"), [*zip(THEMES, (1, 1.5, 1, 1), strict=True)])
def test_every_page_draws_and_nothing_sticks_out_of_its_card(theme, scale):
    ui, pilot = start(scale=scale)
    pilot.click(ui["themes"].parts("option")[THEMES.index(theme)])
    assert ui.theme == theme
    for name in PAGES:
        pilot.click(f"go_{name}")
        pilot.advance(0.2)
        page = page_of(ui)
        assert page.type == f"{name}_page"
        assert pilot.screenshot().getcolors(16) is None and ui.errors == []
        for card in (widget for widget in page.walk() if widget.type == "section"):
            for control in filterfalse(is_on_a_map, focusables(card)):
                x, _, width, _ = control.rect
                assert card.rect.x <= x and x + width <= card.rect.x + card.rect.width, control


@pytest.mark.parametrize("name", PAGES)
def test_a_pad_alone_reaches_everything(name):
    ui, pilot = start()
    pilot.pad("down", *["rb"] * PAGES.index(name))
    ui.reduced_motion = True
    wanted = {each for each in focusables(page_of(ui)) if each.tab_index >= 0} | {ui["themes"]}
    reached, pending = {ui.focused}, [ui.focused]
    while pending and not wanted <= reached:
        origin = pending.pop()
        for direction in ("up", "down", "left", "right"):
            origin.focus()
            for _ in range(6):  # a group takes a press for each of its options
                if ui.focused is origin:
                    pilot.pad(direction)
            if ui.focused not in reached:
                reached.add(ui.focused)
                pending.append(ui.focused)
    assert {each for each in wanted - reached if each.is_shown} == set()


def test_arabic_translates_and_mirrors_it():
    ui, pilot = start("languages")
    pilot.click(page_of(ui)["locales"].parts("option")[-1])
    assert ui["heading"].text == "اللغات"
    assert ui["go_overview"].rect.x > page_of(ui).rect.x


def test_dragging_swaps_two_items_of_the_bag():
    ui, pilot = start()

    def slots():
        return [widget for widget in ui.root.walk() if "bag_slot" in widget.classes]

    pilot.drag(slots()[0], slots()[-1])
    assert (slots()[0].tooltip, slots()[-1].tooltip) == ("", "Ember blade")


@pytest.mark.parametrize("name", PAGES)
def test_accepting_anything_breaks_nothing(name):
    ui, pilot = start(name)
    for control in focusables(page_of(ui)):
        if control.is_mounted:
            control.focus()
            pilot.press("enter", "enter", "escape")
    pilot.advance(0.3)
    assert ui.errors == [] and page_of(ui).type == f"{name}_page"


def test_a_skill_is_learned_only_after_the_one_before_it():
    ui, pilot = start("effects")
    skills = {widget.tooltip: widget for widget in ui.root.walk() if "skill" in widget.classes}
    for name in ("Crown", "Flurry", "Fury"):
        pilot.click(skills[name])
    assert ["learned" in skills[name].classes for name in ("Crown", "Fury")] == [False, True]


def test_a_node_is_moved_by_its_title_and_wired_by_its_dot():
    ui, pilot = start("nodes")

    def all_of(name):
        return [widget for widget in ui.root.walk() if name in widget.classes]

    x, y, _, _ = all_of("node_title")[2].rect
    pilot.drag((x + 90, y + 9), (x + 130, y + 29))
    assert all_of("node_title")[2].rect[:2] == (x + 40, y + 20)
    pilot.drag(all_of("outlet")[2], all_of("inlet")[0])
    pilot.drag(all_of("outlet")[4], all_of("inlet")[1])  # which would flow backward
    names = [inlet.aria_label for inlet in all_of("inlet")[:2]]
    assert names == ["Multiply, from Noise", "Multiply, from Fast wave"]


def test_a_bridge_burns_only_if_its_button_is_held():
    ui, pilot = start("game")
    page = page_of(ui)
    pilot.click(page["burn"])
    assert page["bridges"].text == "Bridges burnt: 0"
    pilot.tap(page["burn"], hold=1.2)
    assert page["bridges"].text == "Bridges burnt: 1"


def test_the_tools_view_menu_hides_the_grid_and_resets_the_panes():
    ui, pilot = start("tool")
    page = page_of(ui)
    pilot.press("mod+g")
    assert "ruled" not in page["scene"].classes
    page["desk"].close("log")
    pilot.press("alt+v", "end", "enter")
    assert page["desk"].is_open("log")
