"""A long layout with most of its widgets left out, so that it compiles between two keystrokes.

What can be written at one place rests on the file's declarations and on the widgets around that
place, not on the hundreds of others. Each of those becomes an empty panel on the same lines, so
all that remains keeps its keys and its position.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from grove_ui.document.syntax import SyntaxNode, SyntaxTree

LONG = 8000  # characters; a shorter file is compiled whole
_STAND_IN = '{"type": "panel"}'
# A widget that others may rest on: it has an anchor, is a slot or a part, or assigns an object.
_NEEDED = (r"&\w", r"slot\b", r"part\W?:", r" = [A-Za-z_]")  # apart, they are found much faster


def line_table(text: str) -> SyntaxTree:
    """For lines and columns alone. It is not parsed, so the text may be of any kind."""
    return SyntaxTree(text, SyntaxNode("scalar", 0, 0), is_json=False)


def excerpt(tree: SyntaxTree, offset: int) -> str:
    """Of the mended text, for questions about an offset."""
    if len(tree.text) < LONG:
        return tree.repaired
    keys, needed = tree.at(offset).keys, [*_NEEDED]
    if keys[:1] == ("components",) and keys[1:]:  # its instances tell what its props hold
        needed.append(rf"type\W+{re.escape(str(keys[1]))}\b")
    marks = [found.start() for each in needed for found in re.finditer(each, tree.text)]
    marks = sorted([*marks, offset, len(tree.text[:offset].rstrip())])  # it may follow its key
    components = tree.root.get("components")
    owners = [tree.root, *(entry.value for entry in (components.entries if components else ()))]
    roots = filter(None, (owner.get("root") for owner in owners))
    spare = {node for root in roots for node in _spare_widgets(root, marks)}

    mended = line_table(tree.repaired) if tree.is_broken else tree
    pieces: list[str] = []
    done = 0
    for node in sorted(spare, key=lambda each: each.start):
        start, end = (_same_place(at, tree, mended) for at in (node.start, node.end))
        if start >= done and end > start:
            breaks = tree.line_column(node.end)[0] - tree.line_column(node.start)[0]
            pieces += mended.text[done:start], _STAND_IN, "\n" * breaks, " " * bool(breaks)
            done = end
    return "".join(pieces) + mended.text[done:]


def _spare_widgets(widget: SyntaxNode, marks: list[int]) -> Iterator[SyntaxNode]:
    """The outermost of those inside one that hold none of some offsets."""
    children = [each.value for each in widget.entries if each.name == "children"]  # not merged ones
    for entry in children[-1].entries if children else ():
        if bisect_left(marks, entry.start) < bisect_right(marks, entry.end):
            yield from _spare_widgets(entry.value, marks)
        else:
            yield entry.value


def _same_place(offset: int, tree: SyntaxTree, mended: SyntaxTree) -> int:
    """Where an offset is in the mended text, or -1 if its line has been changed."""
    line, column = tree.line_column(offset)
    start = mended.offset(line, 0)
    is_same = (
        mended.text[start : mended.line_end(start)]
        == tree.text[offset - column : tree.line_end(offset)]
    )
    return start + column if is_same else -1
