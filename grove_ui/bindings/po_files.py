"""gettext's `.po` and `.pot` files, which Babel reads."""

import gettext
import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from grove_ui import limits
from grove_ui.bindings.messages import Message, checked_number, plural_pattern
from grove_ui.bindings.values import ExpressionError
from grove_ui.document.assets import Assets
from grove_ui.document.reading import decode
from grove_ui.document.source import Source
from grove_ui.errors import LayoutError, Position

if TYPE_CHECKING:
    from babel.messages import Catalog as BabelCatalog

MOST_LINES = 500_000
MOST_FORMS = 16

_LINE = (
    r'\s*(?:#~\s*)?(?:(msg(?:id_plural|id|ctxt|str(?:\[[0-9]{1,2}\])?))\s*)?("(?:[^"\\]|\\.)*+")\s*'
)
_CHARSET = rb'(?im)^"Content-Type:[^"\n]*charset=(?!utf-?8|utf-?16|ascii|charset)([\w-]+)'
# Babel stops at a header of these that is not as it would write it, and we need none of them.
_UNUSED_HEADER = r'(?i)^"(?=(?:POT-Creation-Date|PO-Revision-Date|Language):)'
_PRINTF = r"%%|%(?:\((\w+)\)[sdi]|[diu](?![a-z]))"

PluralRule = Callable[[int], int]


def english_rule(count: int) -> int:
    return int(count != 1)


class PoFile:
    """Raises LayoutError. `language` gives the plural rule, if the file's header has none."""

    def __init__(self, path: str, assets: Assets, language: str | None = None) -> None:
        name = assets.locate(path)
        try:
            raw = assets.read(path, limits.FILE_BYTES)
        except ValueError as error:
            raise LayoutError([Position(name).report(str(error))]) from None
        self.encoding: str = json.detect_encoding(raw)
        if self.encoding == "utf-8" and (declared := re.search(_CHARSET, raw[:8192])):
            self.encoding = declared[1].decode()
        self.source = Source(path, content=decode(raw, name, self.encoding), name=name)
        self.entries = self._parse(self._checked_lines(), language)
        try:
            self.rule: PluralRule = gettext.c2py(self.entries.plural_expr)
        except (ValueError, SyntaxError) as error:
            raise self._mistake(self._line_of("plural="), f"in Plural-Forms: {error}") from None

    def _checked_lines(self) -> list[str]:
        """Babel takes anything for a quoted string, and would drop its first and last letters."""
        if len(self.source.lines) > MOST_LINES:
            raise self._mistake(0, f"the file is over the limit of {MOST_LINES:,} lines")
        lines, pattern, unused = [], re.compile(_LINE), re.compile(_UNUSED_HEADER)
        messages, forms, is_spare = 0, 100, False
        for number, line in enumerate(self.source.lines):
            if not (found := pattern.fullmatch(line)):
                if line.lstrip()[:1] not in ("", "#"):
                    advice = 'expected a line such as msgstr "text", with \\" for a quote inside'
                    raise self._mistake(number, advice)
                lines.append("" if line.lstrip().startswith(("#~", "#-")) else line)
                continue
            keyword, text = found.groups("")
            messages += keyword == "msgid"
            if keyword.startswith(("msgstr", "msgid_")) and not messages:
                raise self._mistake(number, f"this {keyword} has no msgid before it")
            if messages == 1:
                text = unused.sub('"X-', text)
                said = re.search(r"nplurals\s*=\s*([0-9]{1,9})", text)
                if said and not 0 < (forms := int(said[1])) <= MOST_FORMS:
                    raise self._mistake(number, f"nplurals must be from 1 to {MOST_FORMS}")
                text = re.sub(r'Plural-Forms: nplurals=INTEGER[^"]*', "", text)  # a template's
            if keyword:  # translation services write more forms than their own header counts
                is_spare = keyword.endswith("]") and int(keyword[7:-1]) >= forms
            obsolete = "#~ " * line.lstrip().startswith("#")
            lines.append("" if is_spare else f"{obsolete}{keyword} {text}")
        return lines

    def _parse(self, lines: list[str], language: str | None) -> "BabelCatalog":
        try:
            from babel.messages import Catalog as BabelCatalog
            from babel.messages.pofile import PoFileError, PoFileParser
        except ImportError:
            raise self._mistake(0, "gettext's files need Babel: pip install babel") from None
        mistake = self._mistake

        class Strict(BabelCatalog):
            def __setitem__(self, id: Any, message: Any) -> None:
                if self.get(id, message.context) is not None:
                    raise mistake(message.lineno - 1, "this message is given twice")
                super().__setitem__(id, message)

        has_rule = any("nplurals" in line for line in lines[:200])
        entries = Strict(locale=None if has_rule else language)  # which loads Babel's data
        parser = PoFileParser(entries, abort_invalid=True)
        try:
            parser.parse(lines)
        except PoFileError as error:
            raise mistake(error.lineno, str(error).rpartition(" on ")[0]) from None
        except (ValueError, LookupError) as error:
            raise mistake(parser.offset, f"this entry cannot be read ({error})") from None
        return entries

    def _line_of(self, text: str) -> int:
        return next((n for n, line in enumerate(self.source.lines) if text in line), 0)

    def _mistake(self, line: int, message: str) -> LayoutError:
        return LayoutError([self.source.at(line, 0).report(message)])


class PoMessage:
    """Parsed on first use, since a file may also hold the program's own, in another syntax."""

    def __init__(self, forms: Sequence[str], rule: PluralRule | None) -> None:
        self._texts, self._rule = forms, rule
        self.written = " | ".join(forms)

    @cached_property
    def _forms(self) -> list[Message]:
        texts = [self._without_printf(text) for text in self._texts]
        return [
            Message(plural_pattern({"other": t}) if self._rule and "#" in t else t) for t in texts
        ]

    def _without_printf(self, text: str) -> str:
        """`%(name)s` as `{name}`, and in a plural `%d` as `{count}`."""

        def braced(found: re.Match[str]) -> str:
            if found[0] == "%%":
                return "%"
            return f"{{{found[1] or 'count'}}}" if found[1] or self._rule else found[0]

        changed = re.sub(_PRINTF, braced, text)
        return changed if changed.count("{") > text.count("{") else text

    def prepare(self, locale: str) -> None:
        for form in self._forms:
            form.prepare(locale)

    def parts(
        self, locale: str, arguments: Mapping[str, Any], as_text: Callable[[Any], str]
    ) -> list[str]:
        """As `Message.parts`."""
        index = 0
        if self._rule:
            if "count" not in arguments:
                raise ExpressionError("it needs the argument 'count'")
            count = abs(checked_number("count", arguments["count"]))
            try:  # gettext knows no fractions. Most languages treat them as they do two
                index = self._rule(int(count) if count % 1 == 0 else 2)
            except ArithmeticError:
                index = -1
            if not 0 <= index < len(self._texts):
                raise ExpressionError(f"the file's Plural-Forms give it no form for {count}")
        return self._forms[index].parts(locale, arguments, as_text)
