import os

import pytest
from support import write

from grove_ui import limits
from grove_ui.document.assets import Assets
from grove_ui.document.source import MOST_PROBLEMS


def chain(first, each, count):
    return "\n".join([first, *(each.format(n=n, before=n - 1) for n in range(1, count))])


ALIAS_BOMB = chain("state:\n  a0: &a0 [1]", "  a{n}: &a{n} [" + "*a{before}, " * 9 + "]", 30)
ALIAS_TOWER = chain("state:\n  a0: &a0 [1]", "  a{n}: &a{n} [[[*a{before}]]]", 100)
COMPONENTS = "root: {type: panel}\ncomponents:\n  c0: {root: {type: panel}}"
COMPONENT_BOMB = chain(
    COMPONENTS,
    "  c{n}: {{root: {{type: panel, children: [" + "{{type: c{before}}}, " * 10 + "]}}}}",
    7,
)
COMPONENT_TOWER = chain(
    COMPONENTS, "  c{n}: {{root: {{type: panel, children: [{{type: c{before}}}]}}}}", 70
)
ROOT_TOWER = chain(COMPONENTS, "  c{n}: {{root: {{type: c{before}}}}}", 200)
MANY_WIDGETS = (
    "state:\n  a: &a {type: panel, children: [" + "{type: panel}, " * 400 + "]}\n"
    "root: {type: panel, children: [" + "*a, " * 400 + "]}"
)
CASES = {
    "deep.yaml": ("state: " + "[" * 100_000, "nested too deeply"),
    "deep.json": ('{"a": "]]", "state": ' + "[" * 100_000, "nested too deeply"),
    "aliases.yaml": (ALIAS_BOMB, "too many values"),
    "deep aliases.yaml": (ALIAS_TOWER, "nested too deeply"),
    "aliased text.yaml": (f"state: [&a {'a' * 100_000}, {'*a, ' * 1000}]", "too many values"),
    "repeated.yaml": (
        "root: {type: panel, children: [&a {type: b}" + ", *a" * 90_000 + "]}",
        "type",
    ),
    "cycle.yaml": ("state: &a [*a]", "contain itself"),
    "values.json": ('{"state": [' + "0," * limits.FILE_VALUES + "0,0]}", "too many values"),
    "digits.json": ('{"state": ' + "9" * 5000 + "}", "too many digits"),
    "components.yaml": (COMPONENT_BOMB, "100,000 widgets"),
    "deep components.yaml": (COMPONENT_TOWER, "64 deep"),
    "deep roots.yaml": (ROOT_TOWER, "64 deep"),
    "widgets.yaml": (MANY_WIDGETS, "100,000 widgets"),
    "deep widgets.yaml": ("root: " + "{type: panel, children: [" * 70 + "]}" * 70, "64 deep"),
    "text.yaml": ("root: {type: text, text: " + "a" * (limits.TEXT_LENGTH + 1) + "}", "limit"),
    "infinite.yaml": ("root: {type: panel, width: .inf}", "finite"),
    "large.yaml": ("#" * (limits.FILE_BYTES + 1), "too large"),
}


@pytest.mark.parametrize("name", CASES)
def test_past_a_limit_the_answer_is_a_short_error(mistakes, name):
    text, advice = CASES[name]
    found = mistakes(text, name)
    assert advice in found[0].message
    assert len(str(found[0])) < 600


def test_a_file_of_mistakes_reports_only_the_first_hundred(mistakes):
    found = mistakes("root:\n  type: panel\n  children:\n" + "    - {type: nope}\n" * 2000)
    assert len(found) == MOST_PROBLEMS


def test_a_chain_of_imports_ends(mistakes, tmp_path):
    for index in range(80):
        write(tmp_path / f"{index}.yaml", f"import: {index + 1}.yaml")
    [found] = mistakes("import: 0.yaml\nroot: {type: panel}")
    assert "too many imports" in found.message


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_never_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.png")
    with pytest.raises(ValueError, match="cannot find the file"):
        Assets().read(str(tmp_path / "pipe.png"))
