"""Makes half-typed YAML parse, by mending single lines.

The parser often stops some lines after a mistake. So each line that may be the cause is mended in
turn, and the repair that lets the parser get furthest is kept. Failing that, a line is blanked.
"""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import yaml

from grove_ui.document.yaml_reader import Loader

Insertions = list[tuple[int, str]]  # by column, from the left

_MOST_PARSED = 8_000_000  # characters, over all tries; then the rest of the file is given up
_LONGEST_MENDED = 2000  # characters in a line
_FAR_ENOUGH = 6  # lines; a repair that gets the parser so much further has found the cause
_BREAKS = "\r\n\x85\u2028\u2029"
_LINE = re.compile(rf"[^{_BREAKS}]*(?:\r\n|[{_BREAKS}]|\Z)")
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_COMMENT = re.compile(r"(?<!\S)#")
_QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'"""
_HEAD = re.compile(rf" *(?:- +)*(?P<key>(?:{_QUOTED}|[^\s\"'\[{{#](?:(?!: ).)*+): +)?")
_FLOW_TOKEN = re.compile(
    rf"""{_QUOTED}|(?P<open_quote>["']).*|(?P<comment>(?<!\S)\#.*)|[\[\]{{}},:]"""
    r"|(?P<plain>(?! )(?:\$\{[^{}]*\}?|[^\s\[\]{},:]|:(?=[^\s,\]}])| +(?=[^\s#\[\]{},:]))++)"
)


class _ParserStop(NamedTuple):
    """Where the parser stopped, and where what it was reading began. Later is greater."""

    line: int
    context: int
    is_in_brackets: bool


class YamlRepair:
    """`text` is valid YAML, on the same lines as the text that was given."""

    def __init__(self, text: str) -> None:
        self.text = _FORBIDDEN.sub("\ufffd", text)
        self._budget = _MOST_PARSED + 4 * len(text)
        self._starts: list[int] = []  # of each insertion, in the repaired text
        self._totals = [0]  # how much was inserted before each, and in all
        if stop := self._parse(self.text):
            self._originals: list[str] = _LINE.findall(self.text)
            self._lines = self._originals.copy()
            self._insertions: dict[int, Insertions] = {}  # by line; none for a blanked one
            self._mend(stop)
            self.text = "".join(self._lines)
            self._index()

    def original(self, offset: int) -> int:
        """Where an offset of the repaired text is in the given one."""
        count = bisect_right(self._starts, offset)
        if not count:
            return offset
        return max(offset - self._totals[count], self._starts[count - 1] - self._totals[count - 1])

    def _parse(self, text: str) -> _ParserStop | None:
        self._budget -= len(text) + 1000
        parser = Loader(text)
        try:
            if hasattr(parser, "raw_parse"):  # libyaml's, which makes no Python objects
                parser.raw_parse()
            else:
                deque(iter(parser.get_event, None), maxlen=0)
        except yaml.MarkedYAMLError as error:
            marks: tuple[Any, Any] = error.problem_mark, error.context_mark
            is_in_brackets = re.search("flow|quoted", error.context or "") is not None
            return _ParserStop(marks[0].line, marks[1].line if marks[1] else -1, is_in_brackets)
        return None

    def _mend(self, stop: _ParserStop | None) -> None:
        reach = 0
        while stop:
            last = min(stop.line, len(self._lines) - 1)
            if self._budget > 0:
                stop = self._mend_one(stop, last)
                continue
            for line in range(max(0, last - reach), len(self._lines)):
                self._change(line, [])
            stop, reach = self._parse("".join(self._lines)), 4 * reach + 1

    def _mend_one(self, stop: _ParserStop, last: int) -> _ParserStop | None:
        suspects = [
            (line, self._lines[line].rstrip(_BREAKS))
            for line in self._suspects(stop, last)
            if line not in self._insertions and len(self._lines[line]) <= _LONGEST_MENDED
        ]
        kinds = (_repairs, _repairs_in_brackets) if stop.is_in_brackets else (_repairs,)
        tries = ((line, each) for kind in kinds for line, text in suspects for each in kind(text))
        best, furthest = None, stop
        for line, insertions in tries:
            lines = self._lines.copy()
            lines[line] = _with(self._originals[line], insertions)
            after = self._parse("".join(lines))
            if after is None or after.line > stop.line + _FAR_ENOUGH:
                self._change(line, insertions)
                return after
            if after > furthest:
                best, furthest = (line, insertions), after
        if best:
            self._change(*best)
            return furthest
        self._change(next(self._filled_lines(last), last), [])
        return self._parse("".join(self._lines))

    def _suspects(self, stop: _ParserStop, last: int) -> list[int]:
        found = [*islice(self._filled_lines(last), 4), stop.context]
        for quote in "\"'":  # an open quote runs on to the next one, however far that is
            found += islice((n for n in range(last - 1, -1, -1) if quote in self._lines[n]), 1)
        return sorted({line for line in found if 0 <= line <= last})

    def _filled_lines(self, last: int) -> Iterator[int]:
        """Upwards, those that are neither blank nor a comment."""
        lines = range(last, -1, -1)
        return (n for n in lines if self._lines[n].lstrip(" " + _BREAKS)[:1] not in ("", "#"))

    def _change(self, line: int, insertions: Insertions) -> None:
        original = self._originals[line]
        length = len(original.rstrip(_BREAKS))
        blank = " " * length + original[length:]
        self._lines[line] = _with(original, insertions) if insertions else blank
        self._insertions[line] = insertions

    def _index(self) -> None:
        start = 0
        for line, original in enumerate(self._originals):
            for column, text in self._insertions.get(line, ()):
                self._starts.append(start + column + self._totals[-1])
                self._totals.append(self._totals[-1] + len(text))
            start += len(original)


def _with(line: str, insertions: Insertions) -> str:
    for column, text in reversed(insertions):
        line = line[:column] + text + line[column:]
    return line


def _repairs(line: str) -> Iterator[Insertions]:
    """What a line plainly lacks, the likeliest first."""
    head: Any = _HEAD.match(line)
    start = head.end()
    value = _COMMENT.split(line[start:])[0].rstrip()
    end = start + len(value)
    if not value:
        return
    if value[0] in "\"'[{" and (closers := _closers(line, start)):
        yield closers
        if not head["key"]:
            yield [*closers, (len(line), ":")]
    if not head["key"] and not value.endswith(":") and value[0] not in "[{-":
        yield [(end, ":")]
    if value[0] not in "\"'[{" and re.search(r"^[@`%*&!|>,?-]|:( |$)", value):
        yield _in_quotes(value, start)


def _repairs_in_brackets(line: str) -> Iterator[Insertions]:
    """What a line may lack if a bracket was opened on an earlier one."""
    for ending in "", ",", " }", " ]":
        if insertions := _closers(line, 0, ending):
            yield insertions


def _closers(line: str, start: int, ending: str = "") -> Insertions:
    """Closes the quotes and brackets of a value, and quotes each `${}` between brackets."""
    insertions: Insertions = []
    closers, end = "", len(line)
    for token in _FLOW_TOKEN.finditer(line, start):
        if token[0] in ("[", "{"):
            closers = ("]" if token[0] == "[" else "}") + closers
        elif token[0] in ("]", "}"):
            closers = closers[1:]
        elif token["comment"]:
            end = len(line[: token.start()].rstrip())
        elif token["open_quote"]:
            end = len(line.rstrip().removesuffix(closers)) if closers else end
            insertions.append((end, token["open_quote"]))
            closers, end = "" if end < len(line.rstrip()) else closers, len(line)
        elif token["plain"] and "${" in token[0]:
            insertions += _in_quotes(token[0], token.start())
    if closers:
        ending = " " + closers + ending  # a colon needs a space after it
    return insertions + [(end, ending)] * bool(ending)


def _in_quotes(text: str, start: int) -> Insertions:
    doubled = [(start + index, "'") for index, character in enumerate(text) if character == "'"]
    return [(start, "'"), *doubled, (start + len(text), "'")]
