"""Works out the smallest change to a text that adds, removes or replaces one entry.

Where YAML leaves doubt there are several ways, the best first. The caller tries them.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from grove_ui.document.excerpts import FileExcerpt, Splice, indented
from grove_ui.document.file_style import FileStyle
from grove_ui.document.spelling import quoted
from grove_ui.document.syntax import SyntaxEntry, SyntaxNode, SyntaxTree

Splices = list[Splice]

_BLANK_LINE = re.compile(r"(?:\r\n?+|\n)[ \t]*(?=[\r\n])")
_SPACE = re.compile(r"\s*")
_COMMA = re.compile(r"\s*,")
_TIGHT_COMMENT = re.compile(r"[ \t]*#[^\s#]")


class Splicer:
    def __init__(self, tree: SyntaxTree, style: FileStyle) -> None:
        self._tree = tree
        self._style = style

    def _joined(self, lines: list[str], indent: str) -> str:
        """The first line is not indented: it goes where the text already is."""
        return self._style.newline.join([lines[0], *indented(lines[1:], indent)])

    def _line_before(self, offset: int) -> int:
        """The end of the line before this one, or 0."""
        start = self._tree.line_start(offset)
        return self._tree.line_end(start - 1) if start else 0

    def _lead(self, node: SyntaxNode) -> int:
        """The end of the colon, dash or anchor before a value."""
        return len(self._tree.bare[: node.start].rstrip())

    # Adding.

    def insertions(
        self, parent: SyntaxNode, index: int, name: str | int, new: FileExcerpt
    ) -> Iterator[Splices]:
        style = self._style
        key = style.key(name, parent.is_flow) if isinstance(name, str) else ""
        if parent.is_flow:
            for anew in False, True:
                above, lines, beside = new.flow_lines(style, anew)
                lines[0] = (key and key + style.separators[1]) + lines[0]
                yield self._into_flow(parent, index, [*above, *lines], beside, bool(above))
            return
        head = f"{key}:" if key else "-"
        yield self._into_block(parent, index, new.block_lines(head, style), new)
        above, lines, beside = new.flow_lines(style, anew=True)  # a `|` text may not fit here
        yield self._into_block(parent, index, [*above, f"{head} {lines[0]}{beside}"], new)

    def _into_block(
        self, parent: SyntaxNode, index: int, lines: list[str], new: FileExcerpt
    ) -> Splices:
        neighbour = FileExcerpt(self._tree, parent.entries[max(0, index - 1)])
        gap = [""] * (bool(new.node.entries) and self._is_spaced(parent, index, new))
        indent = " " * neighbour.column
        if index:
            return [Splice(neighbour.end, neighbour.end, self._joined(["", *gap, *lines], indent))]
        if neighbour.has_own_lines and (at := self._line_before(neighbour.start)):
            return [Splice(at, at, self._joined(["", *lines, *gap], indent))]
        at = neighbour.start
        return [Splice(at, at, self._joined([*lines, *gap, ""], indent) + indent)]

    def _is_spaced(self, parent: SyntaxNode, index: int, new: FileExcerpt) -> bool:
        """Whether blank lines part the entries near an index."""
        is_file = parent.entry is None and parent.kind == "mapping"  # then they are its sections
        pairs = pairwise(
            parent.entries if is_file else parent.entries[max(0, index - 3) : index + 3]
        )
        gaps = [_BLANK_LINE.search(self._tree.text, a.end, b.start + 1) for a, b in pairs]
        if is_file:
            return new.node.is_block and (any(gaps) or not gaps)
        if not gaps and parent.kind == "mapping" and len(parent.keys) == 1:  # such as components
            return all(
                any(e.value.is_block for e in each.entries)
                for each in (new.node, parent.entries[0].value)
            )
        return 2 * sum(map(bool, gaps)) > len(gaps)

    def _into_flow(
        self, parent: SyntaxNode, index: int, lines: list[str], beside: str, is_commented: bool
    ) -> Splices:
        tree, comma = self._tree, self._style.separators[0]
        is_commented |= bool(beside)

        def ending(mark: str) -> list[str]:
            return [*lines[:-1], lines[-1] + mark + beside]

        if not parent.entries:
            at, indent = parent.start + 1, tree.indentation(parent.start) + "  "
            text = self._joined(["", *ending(""), ""] if is_commented else lines, indent)
            return [Splice(at, at, text + indent * is_commented)]
        neighbour = FileExcerpt(tree, parent.entries[max(0, index - 1)])
        start, end = neighbour.entry.start, neighbour.entry.end
        is_listed = tree.starts_line(start)  # each entry has a line
        indent = tree.indentation(start) if is_listed else " " * neighbour.column
        if not index:
            if is_listed or is_commented:
                at = neighbour.start
                return [Splice(at, at, self._joined([*ending(","), ""], indent) + indent)]
            return [Splice(start, start, self._joined(lines, indent) + comma)]
        line_end = tree.line_end(end)
        mark = tree.bare[end:line_end].strip()
        if mark in ("", ",") and (is_listed or is_commented or tree.comments_in(end, line_end)):
            added = Splice(line_end, line_end, self._joined(["", *ending(mark)], indent))
            return [Splice(end, end, "" if mark else ","), added]
        if is_commented:
            return [Splice(end, end, self._joined([",", *ending(""), ""], indent) + indent)]
        if is_listed and (len(lines) > 1 or tree.starts_line(parent.entries[0].start)):
            return [Splice(end, end, self._joined([",", *lines], indent))]
        return [Splice(end, end, comma + self._joined(lines, indent))]

    def can_unfold(self, node: SyntaxNode) -> bool:
        """Whether brackets, and those around them, are a short form and not the file's style."""
        tree = self._tree
        while node.is_flow:
            is_short = all(tree.is_one_line(each.start, each.end) for each in node.entries)
            is_listed = node.entries and tree.starts_line(node.entries[0].start)
            if (
                not node.entry
                or not is_short
                or is_listed
                or tree.comments_in(node.start, node.end)
            ):
                return False
            node = node.entry.parent
        return True

    def unfolding(self, entry: SyntaxEntry) -> Splices:
        """Turns a value in brackets into a block. It must be in a block itself."""
        tree, node, lines = self._tree, entry.value, []
        for inner in node.entries:
            head_end = FileExcerpt(tree, inner).head_end
            head = tree.text[inner.start : head_end].removesuffix(":") + ":" if inner.key else "-"
            lines.append(f"{head} {tree.text[head_end : inner.end].strip()}".rstrip())
        lead, end = self._lead(node), tree.line_end(node.end)
        comment = tree.text[node.end : end].rstrip()
        if entry.key is None and lead == entry.start + 1 and tree.is_one_line(lead, node.start):
            lines[0] += comment
            return [Splice(node.start, end, self._joined(lines, " " * tree.column(node.start)))]
        step = self._style.indent(node.kind == "sequence") if entry.key else 2
        indent = " " * (tree.column(entry.start) + step)
        kept = tree.text[lead : node.start].rstrip()
        return [Splice(lead, end, self._joined([kept + comment, *lines], indent))]

    # Removing.

    def removal(self, entry: SyntaxEntry, keep_comments: bool = False) -> Splices:
        old = FileExcerpt(self._tree, entry)
        splices = self._out_of_flow(old) if entry.parent.is_flow else self._out_of_block(old)
        if keep_comments:
            return [each._replace(text=each.text + self._kept(*each[:2])) for each in splices]
        return splices

    def _out_of_block(self, old: FileExcerpt) -> Splices:
        tree, parent = self._tree, old.entry.parent
        if len(parent.entries) == 1:
            empty = "[]" if parent.kind == "sequence" else "{}"
            if not (parent.entry and old.has_own_lines):
                return [Splice(old.start, old.end, empty)]
            lead = self._lead(parent)
            return [Splice(lead, lead, f" {empty}"), self._whole_lines(old)]
        if old.has_own_lines and tree.line_start(old.start):
            return [self._whole_lines(old)]
        return [Splice(old.start, _past(_SPACE, tree.text, old.end))]

    def _whole_lines(self, old: FileExcerpt) -> Splice:
        """With one of the blank lines around them, if they had one on each side."""
        text, siblings = self._tree.text, old.entry.parent.entries
        start, end = self._line_before(old.start), old.end
        before = _BLANK_LINE.match(text, self._line_before(start))
        after = _BLANK_LINE.match(text, end)
        if before and before.end() == start and (after or old.entry is siblings[-1]):
            return Splice(before.start(), end)
        if after and old.entry is siblings[0] and len(siblings) > 1:
            return Splice(start, after.end())
        return Splice(start, end)

    def _out_of_flow(self, old: FileExcerpt) -> Splices:
        tree, entry, parent = self._tree, old.entry, old.entry.parent
        index = entry.index
        previous = parent.entries[index - 1] if index else None
        following = parent.entries[index + 1] if index + 1 < len(parent.entries) else None
        others = tree.comments_in(parent.start, old.start) | tree.comments_in(old.end, parent.end)
        if not (previous or following or others):
            return [Splice(parent.start + 1, parent.end - 1)]
        if not old.has_own_lines:
            is_joined = previous and (not following or not tree.starts_line(entry.start))
            if previous and is_joined and not tree.comments_in(previous.end, entry.start):
                return [Splice(previous.end, entry.end)]
            if following and not tree.comments_in(entry.end, following.start):
                return [Splice(entry.start, following.start)]
        gone = self._whole_lines(old) if old.has_own_lines else Splice(entry.start, entry.end)
        comma = _COMMA.match(tree.bare, entry.end)
        comma = comma or _COMMA.match(tree.bare, (previous or entry).end)
        if not comma or gone.start < comma.end() <= gone.end:
            return [gone]
        return [gone, Splice(comma.end() - 1, comma.end())]

    # Replacing.

    def replacements(self, entry: SyntaxEntry, new: FileExcerpt) -> Iterator[Splices]:
        """Of a value. Its anchor stays, and so do the comments in it."""
        tree, style, node = self._tree, self._style, entry.value
        lead, kept = self._lead(node), self._kept(node.start, node.end)
        if entry.parent.is_block and new.node.is_block:
            is_compact = entry.key is None and lead == entry.start + 1
            lines = new.block_lines("-" if is_compact else ":", style)
            text = self._joined(lines, " " * tree.column(entry.start))[1:]
            if not is_compact and tree.is_one_line(lead, node.end) and not kept:
                end = tree.line_end(node.end)  # a comment there stays beside the key
                yield [Splice(lead, node.end), Splice(end, end, text)]
            yield [Splice(lead, node.end, text + self._kept(lead, node.end))]
        for text in self._spellings(entry, new):
            if node.is_block and entry.key and not tree.comments_in(lead, node.start):
                yield [Splice(lead, node.end, f" {text}{kept}")]
            elif node.is_block and entry.key and tree.text[lead:].lstrip(" ").startswith("# "):
                start, end = tree.line_end(lead), tree.line_end(node.end)  # that comment stays put
                yield [Splice(lead, lead, f" {text}"), Splice(start, end, self._kept(start, end))]
            if not node.is_missing:
                yield [Splice(node.start, node.end, text + kept)]
            # There was no value, or it was a list level with its key.
            yield [Splice(node.start, node.end, f" {text}{kept}")]

    def _spellings(self, entry: SyntaxEntry, new: FileExcerpt) -> Iterator[str]:
        tree, old, node = self._tree, entry.value, new.node
        above, lines, beside = new.flow_lines(self._style)
        indent = tree.indentation(entry.start) + "  " * (not tree.is_json)
        if above or beside:
            lines = [*(["", *above] if above else []), *lines[:-1], lines[-1] + beside, " "]
        if node.kind == "scalar" and not tree.is_json and isinstance(new.data, str):
            if old.style == "'" and node.value.isprintable():
                yield "'{}'".format(node.value.replace("'", "''"))
            elif old.style == '"' or _TIGHT_COMMENT.match(tree.text, old.end):
                yield quoted(node.value)
            elif entry.parent.is_block:
                yield new.tree.text[node.start : node.end]
        yield self._joined(lines, indent)

    def overwritings(
        self, entry: SyntaxEntry, new: FileExcerpt, with_above: bool
    ) -> Iterator[Splices]:
        """Of a value with its anchor and its comments."""
        tree, old = self._tree, FileExcerpt(self._tree, entry, with_above)
        above = Splice(old.start, entry.start)
        if entry.parent.is_block:
            lines = new.block_lines(":" if entry.key else "-", self._style)
            text = self._joined(lines, " " * old.column)[1:]
            yield [above, Splice(old.head_end, old.end, text)]
            return
        start = _past(_SPACE, tree.text, old.head_end)
        beside = [
            Splice(len(tree.text[:at].rstrip()), old.end)
            for at in tree.comments_in(entry.end, old.end)
        ]
        for text in self._spellings(entry, new):
            yield [above, Splice(start, entry.end, text), *beside]

    def _kept(self, start: int, end: int) -> str:
        """The comments of a stretch that goes, each on its line, and room for what follows."""
        tree, newline, kept = self._tree, self._style.newline, ""
        for at, text in tree.comments_in(start, end).items():
            gap = tree.text[start:at]
            is_beside = tree.is_one_line(start, at) and text.startswith("# ")
            spaces = " " * max(1, len(gap) - len(gap.rstrip()))
            kept += (spaces if is_beside else newline + tree.indentation(at)) + text
        rest = tree.text[end : tree.line_end(end)]
        if kept and rest.strip():
            spaces = " " * (len(rest) - len(rest.lstrip(" ")))
            kept += (newline + tree.indentation(end)).removesuffix(spaces)
            kept += " " * (not rest.lstrip().startswith("#"))
        return kept


def _past(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
