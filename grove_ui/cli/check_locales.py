"""What `grove-ui check` says of translations: untranslated or bad messages, text that overflows."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from grove_ui.bindings import ExpressionError, Translator
from grove_ui.bindings.catalog import Catalog
from grove_ui.bindings.locales import tag
from grove_ui.bindings.messages import MessageUse
from grove_ui.cli.shared import unlogged
from grove_ui.core.widget import Widget, element_of
from grove_ui.document.assets import Assets
from grove_ui.errors import Diagnostic, LayoutError, Position
from grove_ui.primitives.text import UIText
from grove_ui.templates.model import Document
from grove_ui.ui import UI

FOLDER = "locales"
Doubted = Callable[[Iterable[Diagnostic]], list[Diagnostic]]  # marks those that stop nothing


def is_locale_file(path: str) -> bool:
    return Path(path).parent.name == FOLDER


def check_locale_file(path: str, assets: Assets, doubted: Doubted) -> list[Diagnostic]:
    """The mistakes in one locale's file, and the messages that it has and other locales lack."""
    translator = Translator()
    translator.add_folder(str(Path(path).parent), assets)
    problems, chains = _read(translator)
    return doubted(translator.problems) + (
        problems or doubted(_untranslated(translator.fallback, chains))
    )


def check_translations(
    document: Document, assets: Assets, open_ui: Callable[[None], UI], doubted: Doubted
) -> list[Diagnostic]:
    """Check a screen that calls `t` in each locale that has a file beside it."""
    if not any(message_uses(document)):
        return []
    translator = Translator()
    translator.add_folder(assets.resolve(FOLDER, document.sources[-1].folder), assets)
    problems, chains = _read(translator)
    if problems:
        return doubted(translator.problems) + problems
    problems = [*translator.problems, *_untranslated(translator.fallback, chains)]
    return doubted([*problems, *_shown(document.path, open_ui, list(chains))])


def _read(translator: Translator) -> tuple[list[Diagnostic], dict[str, list[Catalog]]]:
    """The mistakes in every locale's file, and the catalogs of each short of the fallback."""
    problems: dict[str, Diagnostic] = {}
    chains = {}
    with unlogged():
        translator.read_chain()  # which finds the stray files, even if there are no others
    for code in translator.locales:
        try:
            chains[code] = translator.read_chain(code)
        except LayoutError as error:
            problems.update((str(each), each) for each in error.diagnostics)
            continue
        catalog = chains[code][0]
        for key, message in catalog.messages.items():
            try:
                message.prepare(code)
            except ExpressionError as error:
                problem = catalog.position(key).report(str(error))
                is_general = "pip install" in problem.message  # once is enough
                problems.setdefault(problem.message if is_general else str(problem), problem)
    return list(problems.values()), chains


def _untranslated(fallback: str, chains: dict[str, list[Catalog]]) -> Iterator[Diagnostic]:
    # A regional file holds only what differs, so the wider one in its script answers for it.
    others = {
        code: own.messages.keys() - own.blank
        for code, (own, *wider) in chains.items()
        if tag(code)[:2] != tag(fallback)[:2]
        and not any(tag(catalog.locale).includes(tag(code)) for catalog in wider)
    }
    for catalog in chains.get(fallback, []):
        for key in catalog.originals or catalog.messages:
            lacking = [code for code, keys in others.items() if key not in keys]
            if lacking and key not in catalog.blank:
                message = f"the message '{key}' is missing in {', '.join(lacking)}"
                yield catalog.position(key).report(message)


def message_uses(document: Document) -> Iterator[tuple[MessageUse, Position]]:
    for template in document.templates():
        compiled = {
            **template.bound,
            **{f"on_{event}": handler for event, handler in template.handlers.items()},
            "if": template.condition,
            "for": template.loop and template.loop.source,
        }
        for name, each in compiled.items():
            yield from ((use, template.position(name)) for use in getattr(each, "messages", ()))


def _shown(path: str, open_ui: Callable[[None], UI], locales: list[str]) -> Iterator[Diagnostic]:
    """Lay the screen out, with its initial state, in each locale."""
    with unlogged(), open_ui(None) as ui:
        ui.load(path)
        for code in locales:
            ui.locale = code
            ui.tree.settle()
            # Other bindings may fail only because the program is not there to give its data.
            yield from (error for error in ui.errors if error.message.startswith("message '"))
            for widget in ui.root.walk():
                if isinstance(widget, UIText) and _overflows(widget) and (place := _source(widget)):
                    yield place.report(
                        f"in {code}, the text '{widget.plain_text[:60]}' overflows its box;"
                        " shorten it, give it room or set min_font_size"
                    )


def _overflows(text: UIText) -> bool:
    """A control grows with its text, and may be what no longer fits."""
    if text.overflows or not text.is_shown:
        return text.overflows
    left, _, width, _ = text.rect
    inner: Widget = text
    for outer in text.ancestors():
        is_free = (
            element_of(inner).top_layer or element_of(inner).computed.get("position") == "absolute"
        )
        if is_free or outer.type in ("scroll", "list"):
            break
        box, inner = outer.rect, outer
        if left < box.x - 1 or left + width > box.x + box.width + 1:
            return True
    return False


def _source(text: Widget) -> Position | None:
    """Where the `t(...)` that a text shows is written: on it, or on the control around it."""
    for widget in (text, *text.ancestors()):
        for template in element_of(widget).templates:
            for name, expression in template.bound.items():
                if expression.messages and name != "tooltip":
                    return template.position(name)
    return None
