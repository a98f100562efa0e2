"""`grove-ui extract`: the messages that layouts use, as a gettext template or translation."""

import argparse
import io
import os
import re
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from grove_ui.bindings import Translator
from grove_ui.bindings.catalog import Catalog, locale_of
from grove_ui.bindings.locales import tag
from grove_ui.bindings.messages import in_context
from grove_ui.bindings.po_files import PoFile
from grove_ui.cli.check_locales import FOLDER, message_uses
from grove_ui.cli.checker import files_in, is_ours, kind_of
from grove_ui.cli.shared import CommandError, add_widgets, unlogged
from grove_ui.core.registry import TYPES
from grove_ui.document.assets import Assets
from grove_ui.document.output import Output
from grove_ui.document.reading import FILE_SUFFIXES, read
from grove_ui.templates.compiler import compile_file
from grove_ui.templates.model import Document

_CATALOG = Output("a gettext file", lambda path: True)  # what is there has been read as one
_FROM_LAYOUTS = "Source: "  # begins the comment that shows a translator the fallback's text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="layouts, or folders of them")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="OUT",
        help="a .pot, or a locale's .po; default: locales/messages.pot beside the first screen",
    )
    add_widgets(parser)


def run(args: argparse.Namespace) -> int:
    if not find_spec("babel"):
        raise CommandError("gettext's files need Babel: pip install babel")
    assets = Assets()
    documents = list(_documents(args.files, assets))
    if not documents:
        raise CommandError("there is no layout there")
    folder = Path(documents[0].sources[-1].folder, FOLDER)
    output: Path = args.output or folder / "messages.pot"
    is_template = output.suffix.lower() == ".pot"
    code = None if is_template else locale_of(output.name)
    if not (is_template or (code and output.suffix.lower() == ".po")):
        raise CommandError(f"'{output}' must be a .pot, or be named by its locale as fr.po is")
    language = code and tag(code).language
    old = PoFile(str(output.absolute()), assets, language) if output.exists() else None
    wanted = _wanted(documents, _fallback(folder, assets), folder.parent)
    if old is None or not old.source.content.strip():
        text = _started(wanted, language, code)
    elif is_template and not _has_translations(old):
        text = _rewritten(old, wanted)
    else:
        text = _topped_up(old, wanted)
    try:
        content = text.encode(old.encoding if old else "utf-8")
    except UnicodeEncodeError as error:
        raise CommandError(f"'{output}' is in {error.encoding}; save it as UTF-8 first") from None
    if not old or text != old.source.content:
        with _CATALOG.writing(output) as file:
            file.write(content)
    new = sum(not old or old.entries.get(each.id, each.context) is None for each in wanted)
    print(f"{output}: {len(wanted)} messages, {new} of them new")
    return 0


def _documents(paths: list[str], assets: Assets) -> Iterator[Document]:
    """Screens come first, since a file that they import may not compile alone."""
    named, found = files_in(paths)
    names = [*named, *(name for name in found if Path(name).absolute().parent.name != FOLDER)]
    sources = {name: read(assets.resolve(name), assets) for name in names}
    seen: set[str] = set()
    for kind in ("screen", "layout"):
        for name, source in sources.items():
            is_due = kind_of(source) == kind and source.path not in seen
            if is_due and (name in named or is_ours(source.data)):
                document = compile_file(source.path, assets, TYPES, screen=kind == "screen")
                seen.update(each.path for each in document.sources)
                yield document


def _fallback(folder: Path, assets: Assets) -> Catalog | None:
    """The file that has every message in the author's own words, if its keys are not those."""
    translator = Translator()
    translator.add_folder(str(folder), assets)
    with unlogged():
        chain = translator.read_chain(translator.fallback)
    return chain[0] if chain and chain[0].messages else None


def _wanted(documents: list[Document], fallback: Catalog | None, base: Path) -> list[Any]:
    """Those that layouts name, and then the fallback's others, whose keys must be computed."""
    from babel.messages import Catalog as BabelCatalog

    entries, known = BabelCatalog(), fallback.messages if fallback else {}
    others = dict.fromkeys(known)
    for document in documents:
        for use, at in message_uses(document):
            if use.key:
                key = in_context(use.key, use.context)
                others.pop(key, None)
                place = Path(os.path.relpath(at.path, base)).as_posix(), at.line
                id = use.key if use.plural is None else (use.key, use.plural)
                source = known.get(key) or known.get(use.key)
                entries.add(id, None, [place], (), _comment(source), context=use.context)
    for key in others if fallback and not fallback.is_gettext else ():
        if fallback and key not in fallback.blank:
            is_plural = known[key].written.startswith("{count, plural")
            place = f"{FOLDER}/{Path(fallback.source.path).name}", fallback.position(key).line
            entries.add((key, key) if is_plural else key, None, [place], (), _comment(known[key]))
    found = [each for each in entries if each.id]
    for each in found:
        each.flags.clear()  # Babel's guesses at a format, by which editors would refuse a message
    return found


def _comment(source: Any) -> list[str]:
    return [_FROM_LAYOUTS + " ".join(source.written.split())] if source and source.written else []


def _has_translations(old: PoFile) -> bool:
    return bool(old.entries.obsolete) or any(any(e.string or "") for e in old.entries if e.id)


def _written(entries: list[Any], forms: int) -> str:
    from babel.messages import Catalog as BabelCatalog
    from babel.messages.pofile import write_po

    catalog, file = BabelCatalog(), io.BytesIO()
    catalog.mime_headers = [("Plural-Forms", f"nplurals={forms}; plural=0;")]
    for each in entries:
        each.string = ("",) * forms if each.pluralizable else ""
        catalog[each.id] = each
    write_po(file, catalog, width=0, omit_header=True)
    return file.getvalue().decode().removesuffix("\n")


def _started(wanted: list[Any], language: str | None, code: str | None) -> str:
    """With no dates, so that the same layouts always give the same file."""
    from babel.messages import Catalog as BabelCatalog

    rules = BabelCatalog(locale=language)
    headers = ["MIME-Version: 1.0", "Content-Type: text/plain; charset=UTF-8"]
    headers.append("Content-Transfer-Encoding: 8bit")
    if code:
        headers += f"Language: {code.replace('-', '_')}", f"Plural-Forms: {rules.plural_forms}"
    header = "".join(f'"{each}\\n"\n' for each in headers)
    return f'msgid ""\nmsgstr ""\n{header}\n{_written(wanted, rules.num_plurals)}'


def _rewritten(old: PoFile, wanted: list[Any]) -> str:
    """A template keeps its header, its notes, and the entries that came from somewhere else."""
    ours, kept = {(_singular(each), each.context): each for each in wanted}, []
    entries = [each for each in old.entries if each.id]
    for each in entries:
        notes = [note for note in each.auto_comments if not note.startswith(_FROM_LAYOUTS)]
        places = [
            at for at in each.locations if not at[0].lower().endswith((*FILE_SUFFIXES, ".arb"))
        ]
        if new := ours.get((_singular(each), each.context)):
            new.user_comments, new.flags = each.user_comments, new.flags | (each.flags & {"fuzzy"})
            new.auto_comments += notes
            new.locations += places
        elif places or notes or each.user_comments or not each.locations:
            each.locations = places
            kept.append(each)
    first = re.split(r"\n\s*\n", "\n".join(old.source.lines), maxsplit=1)[0]
    has_header = not entries or (entries[0].lineno or 0) > first.count("\n") + 1
    header = first.rstrip() + "\n\n" if has_header else _started([], None, None)
    return _with_endings_of(old, header + _written([*wanted, *kept], 2))


def _topped_up(old: PoFile, wanted: list[Any]) -> str:
    """Nothing of a translation is written anew. It gains entries, and its obsolete ones revive."""
    lines, missing = list(old.source.lines), []
    obsolete = {(_singular(each), each.context): each for each in old.entries.obsolete.values()}
    for each in wanted:
        if old.entries.get(each.id, each.context) is not None:
            continue
        if not (former := obsolete.get((_singular(each), each.context))):
            missing.append(each)
            continue
        at = (former.lineno or 1) - 1
        while at and lines[at - 1].startswith("#~"):
            at -= 1
        while at < len(lines) and lines[at].startswith("#~"):
            lines[at], at = re.sub(r"^#~ ?", "", lines[at].replace("#~|", "#|", 1)), at + 1
    text = "\n".join(lines)
    if missing:
        text = f"{text.rstrip()}\n\n{_written(missing, old.entries.num_plurals)}"
    return _with_endings_of(old, text)


def _singular(entry: Any) -> str:
    return str(entry.id[0] if entry.pluralizable else entry.id)


def _with_endings_of(old: PoFile, text: str) -> str:
    return text.replace("\n", "\r\n") if "\r\n" in old.source.content else text
