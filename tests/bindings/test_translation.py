import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import load, write

import grove_ui
from grove_ui.cli import main
from grove_ui.testing import Pilot

EN = """
    menu: {play: Play, quit: No}
    hello: "[b]Hello[/b], {name}!"
    coins:
      0: No coins
      one: "{count} coin"
      other: "# coins"
"""
FR = """
    menu: {play: Jouer}
    hello: "C'est l'{name} '{'"
    coins: "{count, plural, one {# pièce} other {# pièces}}"
"""


def screen(tmp_path, text, **files):
    for code, content in {"en": EN, "fr": FR, **files}.items():
        write(tmp_path / "locales" / f"{code}.yaml", content)
    return load(
        tmp_path,
        f"""
        state: {{n: 1, name: "[i]Ada[/i]"}}
        root:
          type: panel
          flex_direction: row
          children:
            - type: text
              id: a
              markup: true
              width: 200
              on_click: set_locale('fr')
              text: {text}
        """,
    )


def shown(ui, **changes):
    for name, value in changes.items():
        setattr(ui if name == "locale" else ui.state, name, value)
    ui.update(0)
    return ui["a"].plain_text


def test_a_switch_is_live_and_falls_back_through_the_language(tmp_path):
    ui = screen(tmp_path, "${t('menu.play')} ${t('menu.quit')} ${locale()}", fr_CA="hello: Allo")
    assert (ui.locale, ui.locales) == ("en", ["en", "fr", "fr-CA"])
    assert shown(ui) == "Play No en"
    assert shown(ui, locale="fr_ca") == "Jouer No fr-CA"
    assert shown(ui, locale="ja") == "Play No ja"
    Pilot(ui).click("a")
    assert shown(ui) == "Jouer No fr"
    with pytest.raises(ValueError, match="not a locale"):
        ui.locale = "../fr"


def test_plurals_follow_the_language_that_the_message_is_in(tmp_path):
    russian = "coins: {one: '# монета', few: '# монеты', many: '# монет', other: '# монеты'}"
    ui = screen(tmp_path, "${t('coins', count=n)}", ru=russian)
    assert [shown(ui, n=n) for n in (0, 1, 1200)] == ["No coins", "1 coin", "1,200 coins"]
    assert shown(ui, n=0, locale="fr") == "0 pièce"
    ui.locale = "ru"
    assert [shown(ui, n=n) for n in (21, 3, 5)] == ["21 монета", "3 монеты", "5 монет"]
    assert shown(ui, n=1, locale="ja") == "1 coin"


def test_a_message_may_hold_markup_and_its_arguments_may_not(tmp_path):
    select = 'hello: "{name, select, Ada {she} other {[b]{name}[/b]}}"'
    ui = screen(tmp_path, "${t('hello', name=name)}", de=select)
    assert shown(ui) == "Hello, [i]Ada[/i]!"
    assert shown(ui, locale="de") == "[i]Ada[/i]"
    assert shown(ui, name="Ada") == "she"
    assert shown(ui, locale="fr") == "C'est l'Ada {"


def test_a_right_to_left_locale_mirrors_the_layout(tmp_path):
    ui = screen(tmp_path, "${t('menu.play')}", ar="menu: {play: العب}")
    assert shown(ui, locale="ar") == "العب"
    assert ui["a"].rect.x == 1280 - 200
    shown(ui, locale="en")
    assert ui["a"].rect.x == 0


def test_a_missing_key_shows_as_itself_and_is_logged_once(tmp_path, caplog):
    ui = screen(tmp_path, "${t('menu.paly')}${n}")
    assert shown(ui, n=2) == "menu.paly2"
    (record,) = caplog.records
    assert "did you mean 'menu.play'" in record.getMessage()


def test_files_reload_and_a_broken_one_changes_nothing(tmp_path):
    ui = screen(tmp_path, "${t('menu.play')}", de="menu: {play: '{'}\nbad: '{a'")
    with pytest.raises(grove_ui.LayoutError, match=r"de\.yaml:2"):
        ui.locale = "de"
    assert ui.locale == "en"

    ui.locale = "es"
    write(tmp_path / "locales/es.json", '{"menu.play": "Jugar"}')
    ui.reload()
    assert shown(ui) == "Jugar"
    write(tmp_path / "locales/es.json", '{"menu.play": ')
    ui.reload()
    assert shown(ui) == "Jugar"
    assert ui.errors[0].path.endswith("es.json")


@pytest.mark.parametrize(
    ("text", "words"),
    [("${t('hello')}", "needs the argument 'name'"), ("${t('coins', count=name)}", "a number")],
)
def test_wrong_arguments_are_explained(tmp_path, text, words):
    assert words in screen(tmp_path, text).errors[0].message


def test_only_plurals_need_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "icu4py.messageformat", None)
    assert shown(screen(tmp_path, "${t('hello', name='Bo')}")) == "Hello, Bo!"
    assert "pip install icu4py" in screen(tmp_path, "${t('coins', count=2)}").errors[0].message


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("messages")


_WORDS = [*"{}'#,\ufdd0 a", "{n}", "{n, plural, ", "{n, select, ", "{n, number", "other {", "}}"]


@given(st.lists(st.sampled_from(_WORDS), max_size=8).map("".join))
def test_any_message_shows_or_is_a_clear_error(folder, message):
    with screen(folder, "${t('m', n=n)}", en=f'm: "{message}"') as ui:
        for error in ui.errors:
            assert error.message.startswith(("message 'm'", str(folder)))


def test_check_lists_missing_keys_and_overflowing_text(tmp_path, capsys):
    write(tmp_path / "locales/en.yaml", "ok: OK\nquit: Quit\ntheme: Theme")
    write(tmp_path / "locales/de.yaml", "ok: Einverständniserklärung\ntheme: Stil")
    layout = write(
        tmp_path / "screen.yaml",
        """
        root:
          type: panel
          children:
            - {type: text, width: 60, text: "${t('ok')}"}
            - {type: text, text: "${t('quitt')} ${from_the_program}"}
        """,
    )
    assert main(["check", str(tmp_path)]) == 1
    output = capsys.readouterr().out
    assert len([line for line in output.splitlines() if line[0] != " "]) == 3
    assert "screen.yaml:5:26: no message 'quitt' in locales/en; did you mean 'quit'?" in output
    assert "en.yaml:2:7: the message 'quit' is missing in de" in output
    assert "screen.yaml:4:37: in de, the text 'Einverständniserklärung' overflows" in output

    write(tmp_path / "locales/de.yaml", "ok: Gut\nquit: Ende\ntheme: Stil")
    write(layout, layout.read_text().replace("quitt", "quit"))
    assert main(["check", str(tmp_path)]) == 0
