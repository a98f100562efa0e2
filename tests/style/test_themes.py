import re
import subprocess
import sys

import pytest
from PIL import Image
from support import load, write

import grove_ui
from grove_ui import stock
from grove_ui.authoring import computed_style
from grove_ui.core.registry import TYPES
from grove_ui.document.assets import Assets
from grove_ui.style.selectors import compounds
from grove_ui.style.theme import STOCK_THEMES, load_theme, stock_theme
from grove_ui.templates.compiler import compile_file
from grove_ui.testing import Pilot

SCREEN = "theme: {}\nroot: {{type: panel, id: top, class: card}}"


@pytest.mark.parametrize("name", STOCK_THEMES)
def test_stock_themes_pass_the_checks_that_loading_them_skips(name):
    checked = load_theme(stock.folder("themes") / f"{name}.yaml", Assets())
    assert checked.tokens == stock_theme(name).tokens


def test_stock_controls_use_only_tokens_that_every_theme_has():
    text = "".join(path.read_text("utf-8") for path in stock.folder("widgets").glob("*.yaml"))
    assert set(re.findall(r"\$(\w+)", text)) - {"schema"} <= stock_theme().tokens.keys()


@pytest.mark.parametrize("name", STOCK_THEMES)
def test_stock_looks_pass_the_checks_that_loading_them_skips(name):
    theme, assets, mistakes = stock_theme(name), Assets(), []
    document = compile_file(None, assets, TYPES)
    for type in TYPES:
        document.component(type)
    for look in set(filter(None, document.looks.values())):
        frames = (frame for frames in look.animations.values() for frame in frames)
        blocks = [each.declarations for each in (*look.sheet, *frames)]
        for block in [*blocks, *(template.style for template in look.templates())]:
            mistakes += [(look.path, *m) for m in block.problems(theme, assets, look.animations)]
    assert not mistakes


def test_the_pixel_theme_names_only_parts_that_controls_have():
    for rule in stock_theme("pixel").sheet:
        owner = None
        for compound in compounds(rule.selector):
            if compound.part:
                look = stock.folder("widgets") / f"{owner}.yaml"
                assert re.search(rf"part: {compound.part}\b", look.read_text("utf-8")), (
                    rule.selector
                )
            owner = compound.type or owner


def test_the_pixel_theme_draws_with_no_smoothing(tmp_path):
    ui = load(tmp_path, "theme: pixel\nroot: {type: button, text: Play}", size=(80, 40), scale=2)
    colors = {color for _, color in Pilot(ui).screenshot().getcolors(10_000)}
    assert len(colors) == 6  # the window, the outline, three of the face, and the text


def test_a_token_reaches_the_rules_and_tokens_of_every_base(tmp_path):
    write(tmp_path / "skins/base.yaml", "tokens: {paper: '#010101', surface: $paper}")
    write(tmp_path / "skins/mine.yaml", "extends: base.yaml\ntokens: {paper: '#f00'}")
    ui = load(tmp_path, SCREEN.format("skins/mine.yaml"))
    assert computed_style(ui["top"])["background_color"] == (1, 0, 0, 1)
    assert ui["top"].padding == 16


def test_switching_is_live(tmp_path):
    ui = load(tmp_path, SCREEN.format("dark"))
    top = ui["top"]
    top.color = "$accent"
    ui.theme = "light"
    ui.update(0)
    tokens = stock_theme("light").tokens
    assert computed_style(top)["background_color"] == tokens.color("surface")
    assert computed_style(top)["color"] == tokens.color("accent")


def test_paths_are_relative_to_the_theme_and_merge_through_extends(tmp_path):
    skins = tmp_path / "skins"
    for name in ("a.wav", "b.wav", "f.ttf"):
        write(skins / name, "")
    Image.new("RGBA", (8, 8)).save(skins / "frame.png")
    write(skins / "base.yaml", "sounds: {click: a.wav, back: a.wav}\npixel_art: true")
    write(
        skins / "mine.yaml",
        """
        extends: base.yaml
        tokens: {frame: {image: frame.png, slice: 2}}
        sounds: {back: none, focus: b.wav}
        fonts: {Mine: {src: f.ttf, weight: bold, smooth: false}}
        """,
    )
    theme = load_theme(skins / "mine.yaml", Assets())
    assert theme.sounds == {"click": str(skins / "a.wav"), "focus": str(skins / "b.wav")}
    assert theme.fonts["Mine"] == ((str(skins / "f.ttf"), 700, None, False),)
    assert theme.pixel_art
    assert theme.tokens["frame"]["image"] == ("frame.png", str(skins))
    assert theme == load_theme(skins / "mine.yaml", Assets())


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("extends: lihgt", "did you mean 'light'"),
        ("extends: mine.yaml", "mine.yaml -> mine.yaml"),
        ("extends: gone.yaml", "cannot find the file"),
        ("token: {}", "did you mean 'tokens'"),
        ("tokens: {a: $b, b: $a}", "a -> b -> a"),
        ("tokens: {a: $acent}", "did you mean '$accent'"),
        ("tokens: {accent: 12}", "expected a colour"),
        ("tokens: {radius: red}", "expected a length"),
        ("tokens: [a]", "a mapping of names"),
        ("fonts: {Mine: gone.ttf}", "cannot find the file"),
        ("styles: {text: {top: $nope}}", "no token '$nope'"),
    ],
)
def test_mistakes_are_reported_in_the_theme(tmp_path, line, advice):
    write(tmp_path / "mine.yaml", f"version: 1\n{line}")
    with pytest.raises(grove_ui.LayoutError) as caught:
        load(tmp_path, SCREEN.format("mine.yaml"))
    [problem] = caught.value.diagnostics
    assert (problem.path, problem.line) == (str(tmp_path / "mine.yaml"), 2)
    assert advice in problem.message


def test_tokens_that_multiply_each_other_are_refused(tmp_path):
    tokens = "".join(f"  t{i + 1}: [{', '.join([f'$t{i}'] * 9)}]\n" for i in range(20))
    write(tmp_path / "mine.yaml", f"tokens:\n  t0: 1\n{tokens}")
    with pytest.raises(grove_ui.LayoutError, match="too long"):
        load(tmp_path, SCREEN.format("mine.yaml"))


def test_a_plain_screen_needs_no_css_library_and_no_suggestions(tmp_path):
    path = write(
        tmp_path / "screen.yaml",
        "root: {type: panel, class: card, children: [{type: button, text: Go}, {type: slider}]}",
    )
    program = (
        f"import sys, grove_ui; grove_ui.load({str(path)!r}).update(0);"
        "print({'tinycss2', 'difflib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
