"""gettext, ARB and i18next files, and `grove-ui extract`."""

import json

import pytest
from support import load, write

import grove_ui
from grove_ui.cli import main

POLISH = r"""# Notes of the translator.
msgid ""
msgstr ""
"PO-Revision-Date: last Tuesday\n"
"Content-Type: text/plain; charset=UTF-8\n"
"X-Generator: an editor\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && "
"(n%100<12 || n%100>14) ? 1 : 2);\n"

msgid "Open"
msgstr "Otwórz"

msgctxt "shop"
msgid "Open"
msgstr "Czynne"

msgctxt "mind"
msgid "Open"
msgstr ""

#, fuzzy
#| msgid "Hi"
msgid "Hi, {name}"
msgstr "Zgadnięte"

#, python-format
msgid "Bye"
msgstr ""
"Pa, \"%(name)s\"\n"
"100%%"

msgid "{count} coin"
msgid_plural "{count} coins"
msgstr[0] "{count} moneta"
msgstr[1] "%d monety"
msgstr[2] "# monet"

#~| msgid "Leave"
#~ msgid "Quit"
#~ msgstr "Wyjdź"
"""


def saved(tmp_path, name, content):
    path = tmp_path / "locales" / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def layout(*calls):
    children = [{"type": "text", "text": f"${{{call}}}"} for call in calls]
    return json.dumps({"root": {"type": "panel", "children": children}}, indent=1)


def shown(tmp_path, locale, *calls):
    with load(tmp_path, layout(*calls), "screen.json") as ui:
        ui.locale = locale
        ui.update(0)
        assert not ui.errors
        return [child.text for child in ui.root.children]


@pytest.mark.parametrize(
    "content",
    [
        POLISH,
        POLISH.replace("\n", "\r\n").encode("utf-8-sig"),
        POLISH.encode("utf-16"),
        POLISH.replace("UTF-8", "ISO-8859-2").encode("iso-8859-2"),
        POLISH.replace("msgstr ", "msgstr\t"),
        POLISH.replace('monet"\n', 'monet"\nmsgstr[3] ""\n"spare"\n'),
        POLISH.replace('"Plural-Forms: nplurals=3;', '"X-Old: '),
    ],
    ids=["plain", "windows", "utf-16", "legacy", "tabs", "spare form", "no rule"],
)
def test_a_po_file_has_contexts_and_plurals(tmp_path, content):
    saved(tmp_path, "pl.po", content)
    saved(tmp_path, "pl.mo", b"")
    opens = [f"t('Open', context='{each}')" for each in ("", "shop", "mind", "other")]
    assert shown(tmp_path, "pl", *opens) == ["Otwórz", "Czynne", "Open", "Otwórz"]
    coins = [f"t('{{count}} coin', count={n})" for n in (1, 22, 12, 1.5)]
    assert shown(tmp_path, "pl", *coins) == ["1 moneta", "22 monety", "12 monet", "1.5 monety"]
    names = "t('Hi, {name}', name='Ada')", "t('Bye', name='Ada')"
    assert shown(tmp_path, "pl", *names) == ["Hi, Ada", 'Pa, "Ada"\n100%']


def test_the_ids_are_the_english_unless_another_file_is(tmp_path):
    saved(tmp_path, "pl.po", POLISH)
    with load(tmp_path, layout("t('{count} coin', count=2)"), "screen.json") as ui:
        ui.update(0)
        assert (ui.locale, ui.locales, ui.root.children[0].text) == ("en", ["en", "pl"], "2 coins")
    saved(tmp_path, "en.yaml", "Open [mind]: Receptive")
    assert shown(tmp_path, "pl", "t('Open', context='mind')") == ["Receptive"]


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ('"Czynne"', '"Czynne', 15, "expected a line such as"),
        ('"Czynne"', '"Czy"nne"', 15, "for a quote inside"),
        ('msgctxt "shop"\n', "", 13, "given twice"),
        ('msgstr "Czynne"\n', "", 14, "missing msgstr"),
        ("nplurals=3", "nplurals=999999999", 7, "from 1 to 16"),
        ("n==1 ?", "exit() ?", 7, "in Plural-Forms"),
        ("UTF-8", "Klingon", 1, "no encoding 'Klingon'"),
        ('msgid ""\n', "", 2, "no msgid before it"),
    ],
)
def test_a_mistake_in_a_po_file_has_its_line(tmp_path, old, new, line, said):
    saved(tmp_path, "pl.po", POLISH.replace(old, new, 1))
    with pytest.raises(grove_ui.LayoutError) as raised:
        shown(tmp_path, "pl", "t('Open')")
    [problem] = raised.value.diagnostics
    assert (problem.line, said in problem.message) == (line, True), problem


def test_check_lists_what_a_po_file_lacks_or_has_wrong(tmp_path, capsys):
    file = saved(tmp_path, "pl.po", POLISH)
    assert main(["check", str(tmp_path)]) == 1
    out = capsys.readouterr().out
    assert "'Open [mind]' is missing in pl" in out
    assert "'Hi, {name}' is missing in pl" in out
    file.write_text(POLISH.replace("Czynne", "{"), encoding="utf-8")
    assert main(["check", str(file)]) == 1
    assert "pl.po:14:1: '{' starts an argument" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["pt_BR.arb", "app_pt_BR.arb", "my_app_pt.arb"])
def test_an_arb_file_is_read_without_its_notes(tmp_path, name):
    messages = {
        "@@locale": "pt",
        "coins": "{n, plural, =0{nada} =1{uma} other{{n} moedas}}",
        "@coins": {"description": "{", "placeholders": {"n": {"type": "int"}}},
    }
    file = saved(tmp_path, name, json.dumps(messages))
    assert shown(tmp_path, "pt-BR", "t('coins', n=3)") == ["3 moedas"]
    file.rename(file.with_name("app_fr.arb"))
    with pytest.raises(grove_ui.LayoutError, match="this says pt, but the file's name says fr"):
        shown(tmp_path, "fr", "t('coins', n=3)")


def test_i18next_arguments_and_plurals_are_read_and_its_formats_refused(tmp_path):
    messages = {
        "hi": "Hi, {{name}} and {{- name }}",
        "bag": {"item_zero": "Empty", "item_one": "#1", "item_other": "{{count}} items"},
    }
    saved(tmp_path, "en.json", json.dumps(messages))
    calls = ["t('hi', name='A')", *(f"t('bag.item', count={n})" for n in range(3))]
    assert shown(tmp_path, "en", *calls) == ["Hi, A and A", "Empty", "#1", "2 items"]
    saved(tmp_path, "en.json", '{"price": "{{value, currency}}"}')
    with pytest.raises(grove_ui.LayoutError, match="i18next"):
        shown(tmp_path, "en", "t('price', value=1)")


def test_extract_writes_a_template_and_keeps_what_people_add_to_it(tmp_path):
    saved(tmp_path, "en.yaml", "play: Play now\nitem: {sword: Sword}")
    calls = ["t('play')", "t('Open', context='shop')", "t('a', plural='b', count=1)", "t('old')"]
    write(tmp_path / "main.json", layout(*calls))
    assert main(["extract", str(tmp_path)]) == 0
    template = tmp_path / "locales/messages.pot"
    text = template.read_text()
    assert '#. Source: Play now\n#: main.json:7\nmsgid "play"\nmsgstr ""\n' in text
    assert 'msgctxt "shop"\nmsgid "Open"' in text
    assert 'msgid "a"\nmsgid_plural "b"\nmsgstr[0] ""\nmsgstr[1] ""' in text
    assert 'msgid "item.sword"' in text
    assert main(["extract", str(tmp_path)]) == 0
    assert template.read_text() == text

    text = text.replace("#. Source: Play", "# Keep it short.\n#. Source: Play")
    template.write_text(text + '\n#: game.py:3\nmsgid "Saved"\nmsgstr ""\n')
    write(tmp_path / "main.json", layout("t('new')", *calls[:3]))
    assert main(["extract", str(tmp_path)]) == 0
    text = template.read_text()
    assert [each in text for each in ("short.", '"Saved"', '"new"', '"old"')] == [1, 1, 1, 0]
    assert text.count('msgid ""') == 1


@pytest.mark.parametrize("name", ["pl.po", "misnamed.pot"])
@pytest.mark.parametrize(("ending", "encoding"), [("\n", "UTF-8"), ("\r\n", "ISO-8859-2")])
def test_extract_only_adds_to_a_translation(tmp_path, name, ending, encoding):
    before = POLISH.replace("UTF-8", encoding).replace("\n", ending).encode(encoding)
    file = saved(tmp_path, name, before)
    write(tmp_path / "main.json", layout("t('Open')", "t('Gem', count=2)"))
    assert main(["extract", str(tmp_path), "-o", str(file)]) == 0
    after = file.read_bytes()
    assert after.startswith(before)
    assert after.endswith(f'msgstr[1] ""{ending}msgstr[2] ""{ending}'.encode())
    write(tmp_path / "main.json", layout("t('Quit')"))
    assert main(["extract", str(tmp_path), "-o", str(file)]) == 0
    assert file.read_bytes() == after.replace(b"#~|", b"#|").replace(b"#~ ", b"")


def test_extract_starts_a_translation_and_spares_what_it_cannot_read(tmp_path):
    write(tmp_path / "main.json", layout("t('Gem', count=5)"))
    file = tmp_path / "locales/ru.po"
    assert main(["extract", str(tmp_path), "-o", str(file)]) == 0
    file.write_text(file.read_text().replace('[2] ""', '[2] "many"'))
    assert shown(tmp_path, "ru", "t('Gem', count=5)", "t('Gem', count=1)") == ["many", "Gem"]
    file.write_text("Dear diary")
    for output in file, tmp_path / "main.json":
        before = output.read_bytes()
        assert main(["extract", str(tmp_path), "-o", str(output)]) == 1
        assert output.read_bytes() == before
