import datetime
import enum
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import load, write

import grove_ui
from grove_ui.bindings import locales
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
    assert "screen.yaml:5:32: no message 'quitt' in locales/en; did you mean 'quit'?" in output
    assert "en.yaml:2:7: the message 'quit' is missing in de" in output
    assert "screen.yaml:4:37: in de, the text 'Einverständniserklärung' overflows" in output

    write(tmp_path / "locales/de.yaml", "ok: Gut\nquit: Ende\ntheme: Stil")
    write(layout, layout.read_text().replace("quitt", "quit"))
    assert main(["check", str(tmp_path)]) == 0


@pytest.mark.parametrize("blank", ['""', "", "~", "null", "|", "{one: '', other: }"])
def test_an_empty_message_is_not_translated_yet(tmp_path, capsys, blank):
    ui = screen(tmp_path, "${t('m', count=n)}", en="m: Go", fr="m: Va", fr_CA=f"m: {blank}")
    assert shown(ui, locale="fr-CA") == "Va"
    write(tmp_path / "locales/fr.yaml", f"m: {blank}")
    assert shown(ui, locale="fr") == "Go"
    assert main(["check", str(tmp_path)]) == 1
    assert "'m' is missing in fr\n" in capsys.readouterr().out


def test_only_the_empty_form_of_a_plural_falls_back(tmp_path):
    ui = screen(tmp_path, "${t('coins', count=n)}", fr="coins: {one: '', other: '# pièces'}")
    assert [shown(ui, locale="fr", n=n) for n in (1, 2)] == ["1 coin", "2 pièces"]


def test_what_only_looks_empty_is_kept(tmp_path):
    text = "<${t('none')}|${t('gap')}|${t('who', name='')}|${t('zero')}>"
    english = "{none: '', gap: ',', who: 'Hi {name}', zero: Zero}"
    ui = screen(tmp_path, text, en=english, fr="{none: '', gap: ' ', who: '{name}', zero: Null}")
    assert (shown(ui, locale="fr"), ui.errors) == ("<| ||Null>", [])
    assert main(["check", str(tmp_path)]) == 0


@pytest.mark.parametrize(
    ("wanted", "files", "found"),
    [
        ("zh_TW", "zh zh-Hans zh-Hant", "zh-Hant"),
        ("zh_HK.Big5", "zh zh_CN zh_TW", "zh_TW"),
        ("ZH-hant", "zh-CN zh-HK zh-TW", "zh-TW"),
        ("zh-Hant-HK", "zh-HK zh-Hant", "zh-HK"),
        ("zh-Hans-HK", "zh-HK zh_hans", "zh_hans"),
        ("zh", "zh-Hans zh-Hant", "zh-Hans"),
        ("zh-SG", "zh-CN zh-TW", "zh-CN"),
        ("zh-TW", "zh zh-CN", "zh"),
        ("zh-TW", "zh-Hans", "en"),
        ("sr_RS.UTF-8@latin", "sr sr-RS sr-Latn", "sr-Latn"),
        ("sr-Latn-RS", "sr sr@latin", "sr@latin"),
        ("sr_RS", "sr-Cyrl sr-Latn", "sr-Cyrl"),
        ("sr", "sr-Latn", "sr-Latn"),
        ("hi", "hi hi-Latn", "hi"),
        ("pt", "pt-BR", "pt-BR"),
        ("es_MX", "es-AR es-419 es-ES", "es-419"),
        ("de_AT@euro", "de de-CH", "de"),
        ("de-DE-u-co-phonebk", "de-DE", "de-DE"),
        ("ca_ES@valencia", "ca ca-ES-valencia", "ca-ES-valencia"),
        ("iw_IL", "he", "he"),
        ("nb_NO", "no", "no"),
        ("C.UTF-8", "de", "en"),
    ],
)
def test_a_locale_finds_the_nearest_file_in_its_script(tmp_path, wanted, files, found):
    ui = screen(tmp_path, "${t('m')}", **{code: f"m: '{code}'" for code in ["en", *files.split()]})
    assert (shown(ui, locale=wanted), ui.errors) == (found, [])


_CODES = st.tuples(
    st.sampled_from(["zh", "sr", "pt", "pa", "iw", "he"]),
    st.sampled_from(["", "-Hant", "-Hans", "-Latn", "-Arab"]),
    st.sampled_from(["", "-TW", "-CN", "-PK", "-419"]),
).map("".join)


@given(_CODES, st.sets(_CODES, max_size=12), st.sampled_from([str.upper, str.lower]))
def test_a_locale_prefers_its_own_file_and_never_takes_another_language(code, files, recase):
    assert locales.checked(recase(code).replace("-", "_") + ".utf8") == code
    assert locales.matches(code, sorted({code, *files}))[0] == code
    found = locales.matches(code, sorted(files))
    assert {locales.tag(each).language for each in found} <= {locales.tag(code).language}


def test_direction_follows_the_script(tmp_path):
    ui = screen(tmp_path, "a")
    for codes, x in (
        ("pa_PK uz-arab az_IR ff-Adlm syr prs AR_eg", 1080),
        ("pa ar-Latn sd_IN@devanagari ks-Deva ku de-1996", 0),
    ):
        for code in codes.split():
            shown(ui, locale=code)
            assert ui["a"].rect.x == x, code


def test_check_lists_what_one_script_lacks(tmp_path, capsys):
    whole = "{a: A, b: B}"
    screen(tmp_path, "${t('a')}", en=whole, fr=whole, sr=whole, sr_RS="a: A", sr_Latn="a: A")
    assert main(["check", str(tmp_path)]) == 1
    assert "'b' is missing in sr-Latn\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    "name", ["german.yaml", "de.yaml.txt", "de.mo", "de/main.json", "de (1).yaml", "fr.yml"]
)
def test_a_file_that_is_not_read_is_reported(tmp_path, capsys, name):
    whole = "m: Go"
    stray = write(tmp_path / "locales" / name, whole)
    for harmless in (".DS_Store", "README.md", "fr.yaml~"):
        write(tmp_path / "locales" / harmless, "")
    ui = screen(tmp_path, "${t('m')}", en=whole, fr=whole)
    [error] = ui.errors
    assert error.message.startswith(f"'{name.partition('/')[0]}' is not read")
    assert main(["check", str(tmp_path)]) == 1
    assert capsys.readouterr().out.count("is not read") == 1
    stray.unlink()
    if "/" in name:
        stray.parent.rmdir()
    ui.reload()
    assert ui.errors == []


def test_a_missing_key_is_listed_until_a_file_has_it(tmp_path):
    ui = screen(tmp_path, "${t('later')}")
    [error] = ui.errors
    assert error.path.endswith("en.yaml") and "no message 'later'" in error.message
    write(tmp_path / "locales/en.yaml", "later: Soon")
    ui.reload()
    assert (shown(ui), ui.errors) == ("Soon", [])


Kin = enum.Enum("Kin", {"ELF": 1, "DWARF": "short"})


@pytest.mark.parametrize(
    ("message", "value", "text"),
    [
        ("{v, plural, one {# coin} other {# coins}}", np.int64(1), "1 coin"),
        ("{v, number}", np.float32(0.1), "0.1"),
        ("${v, number, .00}", 3, "$3.00"),
        ("{v, number}", Fraction(5, 2), "2.5"),
        ("{v, number}", Decimal("12345678901234567.89"), "12,345,678,901,234,567.89"),
        ("{v, date, long}", np.datetime64("2020-03-01T10:00"), "March 1, 2020"),
        ("{v, time, HH:mm}", datetime.time(9, 5), "09:05"),
        ("{v, select, elf {tall} other {?}}", Kin.ELF, "tall"),
        ("{v, select, short {stout} other {?}}", Kin.DWARF, "stout"),
        ("{v, select, true {yes} other {no}}", np.True_, "yes"),
    ],
)
def test_arguments_may_be_of_any_of_pythons_usual_types(tmp_path, message, value, text):
    ui = screen(tmp_path, "${t('m', v=n)}", en=f'm: "{message}"')
    assert (shown(ui, n=value), ui.errors) == (text, [])
