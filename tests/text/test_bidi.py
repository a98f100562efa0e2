"""Embedding levels, against the Unicode Consortium's own test files."""

import os
import unicodedata
from itertools import islice
from pathlib import Path

import pytest

from grove_ui.text.embedding_levels import embedding_levels

DATA = Path("/usr/share/unicode")
STRIDE = int(os.environ.get("BIDI_STRIDE", "37"))  # 1 runs every case
CHARACTERS = "aא\u06271+%\u0661,\u0301\u200d\u2029\t !\u202a\u202b\u202c\u202d\u202e"
SAMPLES = {
    unicodedata.bidirectional(each): each for each in CHARACTERS + "\u2066\u2067\u2068\u2069"
}
BLANK = {"WS", "BN", "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="needs Debian's unicode-data")


def lines_of(name):
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [line for line in (line.partition("#")[0].strip() for line in lines) if line]


def check(text, base, expected):
    """The files give the levels of a whole line, whose trailing blanks are at the base level."""
    levels, is_trailing = [*embedding_levels(text, base)], True
    for at in reversed(range(len(text))):
        kind = unicodedata.bidirectional(text[at])
        if is_trailing := kind in ("S", "B") or (is_trailing and kind in BLANK):
            levels[at] = base
    pairs = zip(levels, expected, strict=True)
    assert [want if want == "x" else str(level) for level, want in pairs] == expected, ascii(text)


def test_real_characters_with_brackets():
    for line in lines_of("BidiCharacterTest.txt")[::STRIDE]:
        codes, _, base, levels, _ = line.split(";")
        check("".join(chr(int(code, 16)) for code in codes.split()), int(base), levels.split())


def test_every_order_of_classes():
    def cases():
        for line in lines_of("BidiTest.txt"):
            if line.startswith("@Levels:"):
                levels = line.split()[1:]
            elif not line.startswith("@"):
                yield line, levels

    for line, levels in islice(cases(), 0, None, STRIDE):
        classes, bases = line.split(";")
        for base in (0, 1):
            if int(bases) & 2 << base:
                check("".join(SAMPLES[name] for name in classes.split()), base, levels)


def test_each_pair_of_brackets_goes_with_what_is_in_it():
    for line in lines_of("BidiBrackets.txt"):
        opener, closer, role = line.split("; ")
        opener, closer = chr(int(opener, 16)), chr(int(closer, 16))
        if role == "o" and unicodedata.bidirectional(opener):
            assert embedding_levels(f"א{opener}ב{closer}", 0) == b"\1" * 4, ascii(opener)
