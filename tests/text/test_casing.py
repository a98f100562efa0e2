"""`text_transform`."""

import pytest

import grove_ui


def drawn(ui, name):
    """The glyphs of a widget and of all in it."""
    ui.update(0)
    scene = ui.tree.scene
    return [scene.quads[each.scene_index] for each in ui.tree.ids[name].walk()]


def pair(written, shown, transform, kind="text", locale="en", **more):
    key = "text" if kind == "text" else "value"
    children = [
        {"type": kind, "id": "changed", key: written, "text_transform": transform, **more},
        {"type": kind, "id": "plain", key: shown, **more},
    ]
    ui = grove_ui.load({"root": {"type": "panel", "align_items": "start", "children": children}})
    ui.update(0)
    ui.locale = locale
    return ui


@pytest.mark.parametrize(
    ("transform", "locale", "written", "shown"),
    [
        ("uppercase", "de", "Straße 1", "STRASSE 1"),
        ("uppercase", "tr-TR", "istanbul ırmak", "İSTANBUL IRMAK"),
        ("lowercase", "tr", "İSTANBUL IRMAK", "istanbul ırmak"),
        ("uppercase", "el", "άυλος ή καλά é", "ΑΫΛΟΣ Ή ΚΑΛΑ É"),
        ("lowercase", "el", "ΟΔΟΣ", "οδος"),
        ("capitalize", "en", "it's 'the' x-ray of 3rd mAP", "It's 'The' X-Ray Of 3rd MAP"),
        ("capitalize", "nl", "het ijs", "Het IJs"),
    ],
)
def test_letters_change_case_as_the_locale_has_it(transform, locale, written, shown):
    ui = pair(written, shown, transform, locale=locale)
    assert drawn(ui, "changed") == drawn(ui, "plain")
    assert ui["changed"].text == ui["changed"].plain_text == written


def test_a_new_word_changes_too():
    ui = pair("one", "ONE", "uppercase")
    ui["changed"].text, ui["plain"].text = "two", "TWO"
    assert drawn(ui, "changed") == drawn(ui, "plain")


def test_tags_are_untouched_and_a_word_may_cross_them():
    written = "[color=red]big[/color]ger [link=home]way[/link]"
    ui = pair(written, "[color=red]Big[/color]ger [link=home]Way[/link]", "capitalize", markup=True)
    assert drawn(ui, "changed") == drawn(ui, "plain")
    assert ui["changed"].plain_text == "bigger way"


def test_a_field_shows_capitals_letter_for_letter_and_keeps_its_value():
    ui = pair("maß a", "MAß A", "uppercase", kind="text_input")
    assert drawn(ui, "changed") == drawn(ui, "plain")
    assert ui["changed"].value == "maß a"


def test_a_field_does_not_inherit_it():
    ui = pair("abc", "abc", None, kind="text_input")
    before = drawn(ui, "plain")
    ui.root.text_transform = "uppercase"
    assert drawn(ui, "plain") == before
