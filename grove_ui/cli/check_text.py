"""What `grove-ui check` says of text: fonts that are not used, and text that is not shown."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from grove_ui import limits
from grove_ui.cli.shared import unlogged
from grove_ui.core.widget import Widget, element_of
from grove_ui.document.assets import Assets
from grove_ui.document.source import Source
from grove_ui.errors import Diagnostic, LayoutError
from grove_ui.primitives.text import UIText
from grove_ui.primitives.text_fonts import Fonts
from grove_ui.style.properties import expand
from grove_ui.style.theme import Theme
from grove_ui.templates.model import TOOLKIT, Document
from grove_ui.text.font import no_font_has
from grove_ui.text.fontfile import default_family
from grove_ui.ui import UI

# Fonts, tags, messages, escapes that may be any letter, and expressions that multiply text.
_FANCY = re.compile(r"font_family|markup|\bt\(|\\[uUx]|range\(|\$\{.{0,200}\*")


def check_fonts(source: Source, theme: Theme, assets: Assets) -> Iterator[Diagnostic]:
    """Each font that a layout or theme names, whether or not its first state shows it."""
    fonts = Fonts(assets)
    for mapping, key, value in _font_values(source.data):
        with suppress(ValueError):  # loading has reported it, or it is a binding
            [(_, names)] = expand("font_family", value, theme.tokens, source.folder)
            if problem := fonts.named(names, theme).problem:
                yield source.error(mapping, key, problem)


def _font_values(data: Any) -> Iterator[tuple[Any, str, Any]]:
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if key == "font_family" and "${" not in str(value):
            yield data, key, value
        elif key in ("fonts", "tokens") and isinstance(value, dict):
            for name, entry in value.items():
                if key == "fonts" or (name in ("font", "font_mono") and isinstance(entry, str)):
                    yield value, name, [name] if key == "fonts" else entry
        elif key != "state" and isinstance(value, dict | list):
            yield from _font_values(value)


def check_text(
    document: Document, assets: Assets, open_ui: Callable[[Any], UI]
) -> list[Diagnostic]:
    """A layout's fonts, and for a screen the text that its initial state shows in each locale."""
    found = [each for s in document.sources for each in check_fonts(s, document.theme, assets)]
    said = {problem.message for problem in found}
    if document.root is not None and not _is_plain(document):
        with suppress(LayoutError), unlogged(), open_ui(document.path) as ui:
            for code in ui.locales or [ui.locale]:
                if code != ui.locale:
                    ui.locale = code
                ui.tree.settle()
                shown = (each for widget in ui.root.walk() for each in _not_shown(widget))
                found += (problem for problem in shown if problem.message not in said)
    return found


def _is_plain(document: Document) -> bool:
    """Whether all that it can show is short, untagged text that the bundled font has.

    Most screens are so, and opening one takes several times as long as all the other checks.
    """
    text = "".join(source.content for source in document.sources)
    theme = document.sources[-1].data.get("theme", "dark")
    letters = {each for each in text if not each.isascii()} if not text.isascii() else ()
    return (
        isinstance(theme, str)
        and not Path(document.theme.name).is_absolute()
        and all(look is None or look.scope == TOOLKIT for look in document.looks.values())
        and len(text) < limits.RICH_TEXT_LENGTH
        and not _FANCY.search(text)
        and all(default_family()[0].covers(letter) for letter in letters)
    )


def _not_shown(widget: Widget) -> Iterator[Diagnostic]:
    element = element_of(widget)
    problems, template = element.tree.problems.current.get(element, {}), element.template
    if (font := problems.get("font_family")) and "font_family" not in template.bound:
        yield template.position().report(font)
    if isinstance(widget, UIText) and widget.is_mounted:
        if "content" in problems:
            yield template.position("text").report(problems["content"])
        elif lacking := widget.undrawn_characters:
            yield template.position().report(no_font_has(lacking))
