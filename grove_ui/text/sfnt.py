"""Makes the bytes of an OpenType font, which is all that HarfBuzz and FreeType read here."""

import io
import struct
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

UNPACKED_BYTES = 64 * 2**20  # of a WOFF font

_PAIRS_IN_SUBTABLE = 5_000  # so that its offsets fit in 16 bits


def assembled(tables: Mapping[str, bytes], version: bytes = b"\0\1\0\0") -> bytes:
    """With no checksums, which neither library looks at."""
    directory, body, start = [], bytearray(), 12 + 16 * len(tables)
    for tag, data in sorted(tables.items()):
        name = tag.encode("latin-1")
        directory.append(struct.pack(">4s4xII", name, start + len(body), len(data)))
        body += data + bytes(-len(data) % 4)
    return b"".join((version, struct.pack(">H6x", len(tables)), *directory, body))


@lru_cache(4)  # a font is opened once to check it and again to use it, and WOFF2 is slow
def unpacked(woff: bytes) -> bytes:
    """The font in a WOFF or WOFF2 file. Raises ValueError."""
    try:
        import brotli  # noqa: F401 (fontTools would log its absence)
        from fontTools.ttLib.sfnt import SFNTReader
    except ImportError:
        raise ValueError("WOFF fonts need two packages: pip install fonttools brotli") from None
    if woff[4:8] == b"ttcf":
        raise ValueError("a collection of fonts in one WOFF2 file is not read; use one font")
    too_large = ValueError(f"it unpacks to over the limit of {UNPACKED_BYTES // 2**20} MB")
    if int.from_bytes(woff[16:20]) > UNPACKED_BYTES:
        raise too_large
    try:
        reader = SFNTReader(io.BytesIO(woff))
        sizes = (max(entry.origLength, entry.length) for entry in reader.tables.values())
        if sum(sizes) <= UNPACKED_BYTES:
            return assembled({str(tag): reader[tag] for tag in reader.tables}, woff[4:8])
    except Exception as error:  # damage fails in any part of fontTools, in any way
        raise ValueError(f"the WOFF font is damaged or cut short ({error})") from None
    raise too_large


def for_shaping(
    em: int,
    ascent: int,
    descent: int,
    advances: Mapping[int, int],
    kerning: Mapping[tuple[int, int], int],
) -> bytes:
    """A font with no pictures. Its glyphs count from 1 in the order of their code points."""
    glyphs = {code: glyph for glyph, code in enumerate(sorted(advances), 1)}
    groups = b"".join(struct.pack(">3I", code, code, glyph) for code, glyph in glyphs.items())
    count = len(glyphs) + 1
    tables = {
        "cmap": struct.pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + len(groups), 0, len(glyphs))
        + groups,
        "head": struct.pack(">H10xI2xH34x", 1, 0x5F0F3CF5, em),
        "hhea": struct.pack(">H2x2h26xH", 1, ascent, -descent, count),
        "hmtx": bytes(4) + b"".join(struct.pack(">H2x", advances[code]) for code in glyphs),
        "maxp": struct.pack(">IH", 0x5000, count),
    }
    pairs = sorted((glyphs[a], glyphs[b], amount) for (a, b), amount in kerning.items())
    return assembled(tables | ({"GPOS": _kerning_table(pairs)} if pairs else {}))


def _kerning_table(pairs: Sequence[tuple[int, int, int]]) -> bytes:
    """One `kern` feature for every script. HarfBuzz would split an older table's pixels in two."""
    parts = list(_pair_subtables(pairs))
    scripts = struct.pack(">H4s7H", 1, b"DFLT", 8, 4, 0, 0, 0xFFFF, 1, 0)
    features = struct.pack(">H4s4H", 1, b"kern", 8, 0, 1, 0)
    header = struct.pack(">5H", 1, 0, 10, 10 + len(scripts), 10 + len(scripts) + len(features))
    count = len(parts)
    offsets = (6 + 2 * count + 8 * n for n in range(count))
    lookups = struct.pack(f">{5 + count}H", 1, 4, 9, 0, count, *offsets)
    starts = enumerate(accumulate(map(len, parts[:-1]), initial=8 * count))
    extensions = (struct.pack(">2HI", 1, 2, start - 8 * n) for n, start in starts)
    return b"".join((header, scripts, features, lookups, *extensions, *parts))


def _pair_subtables(pairs: Sequence[tuple[int, int, int]]) -> Iterator[bytes]:
    for start in range(0, len(pairs), _PAIRS_IN_SUBTABLE):
        seconds: dict[int, list[bytes]] = {}
        for first, second, amount in pairs[start : start + _PAIRS_IN_SUBTABLE]:
            seconds.setdefault(first, []).append(struct.pack(">Hh", second, amount))
        count = len(seconds)
        sets = [struct.pack(">H", len(each)) + b"".join(each) for each in seconds.values()]
        coverage = struct.pack(f">{2 + count}H", 1, count, *seconds)
        offsets = accumulate(map(len, sets[:-1]), initial=10 + 2 * count + len(coverage))
        header = struct.pack(f">{5 + count}H", 1, 10 + 2 * count, 4, 0, count, *offsets)
        yield b"".join((header, coverage, *sets))
