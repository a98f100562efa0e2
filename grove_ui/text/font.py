"""A text style at one scale: chooses faces, shapes words and remembers them."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sized
from itertools import pairwise
from math import ceil
from struct import Struct
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import uharfbuzz as hb
from unicode_segmentation_rs import graphemes

from grove_ui import limits
from grove_ui.bounded import BoundedDict
from grove_ui.errors import logger
from grove_ui.text import scripts
from grove_ui.text.figures import DIGITS, Figure, Figures
from grove_ui.text.fontfile import Family, FontFile, default_family, pick
from grove_ui.text.glyphs import MISSING_ADVANCE, Glyphs, SizedFace
from grove_ui.text.quads import QUAD, moved
from grove_ui.text.raster import RasterSpec
from grove_ui.text.scripts import BLANKS

LABEL_LENGTH = 48  # longer text is laid out as a paragraph
TOLERANCE = 0.04  # device pixels by which text may exceed a width that has been through float32
_ENTRY_BYTES = 260  # what a cached word costs besides its quads
_CLUSTERS = 30_000
_CUT_WORDS = 256  # that an ellipsis or a caret is in
_TAB_SPACES = 4
_CURSIVE = {"Adlm", "Arab", "Mand", "Mong", "Nkoo", "Phag", "Rohg", "Syrc"}  # spacing tears them
# Words start on whole pixels. Rounding their positions would make spaces differ by up to two
# pixels, so where that would show, each word's advance is rounded instead, which halves it.
_NARROW_SPACE = 6

Word = tuple[float, float, bytes]  # advance, the same without trailing blanks, quads on baseline 0
Label = tuple[float, float, bytes]  # logical width, that of its longest word, quads from the top
Context = tuple[str, str]  # the letters before and after part of a word, which it may join
ALONE = "", ""
_Run = tuple[SizedFace, int, list[Any], list[Any]]  # letter spacing in 64ths, glyphs, positions
_PackedWord = tuple[float, float, bytes, bytes]
_Key = TypeVar("_Key", bound=Sized)
_Entry = TypeVar("_Entry", bound=_PackedWord | Label | None)

WORD_HEADER = Struct("ddq")  # advance, width, and the number of quads
_pack = QUAD.pack
_reported: set[str] = set()


class TextStyle(NamedTuple):
    """What decides the shape of text. The bundled font, then the system's, follow `families`."""

    families: tuple[Family, ...] = ()
    size: float = 16.0
    weight: int = 400
    italic: bool = False
    line_height: float | None = None  # in pixels; None is the font's own
    letter_spacing: float = 0.0
    tabular: bool = False
    smooth: bool = True
    language: str = ""


class Budget:
    """Bytes that several caches share. When it runs out, `spent` must empty them all."""

    __slots__ = ("left", "spent", "total")

    def __init__(self, total: int, spent: Callable[[], None]) -> None:
        self.left = self.total = total
        self.spent = spent


class _Cache(dict[Any, _Entry]):
    """A hit costs one lookup and no Python call."""

    __slots__ = ("__weakref__", "_budget", "_make")

    def __init__(self, make: Callable[[Any], _Entry], budget: Budget) -> None:
        self._make, self._budget = make, budget

    def __missing__(self, key: Sized) -> _Entry:
        entry, budget = self._make(key), self._budget
        if entry is not None:
            budget.left -= len(entry[2]) + len(key) + _ENTRY_BYTES
            if budget.left < 0:
                budget.left = budget.total
                budget.spent()
            self[key] = entry
        return entry


class Font:
    """Get one from `Typesetter.font`. Its metrics are in device pixels.

    `words[rtl][text]` is a `Word` and then its `WORD_HEADER`, so that a paragraph gets the sizes of
    all its words with one join. `labels[text]` is a short text of one direction on one line, or
    None if the text needs a `Paragraph`.
    """

    def __init__(
        self,
        style: TextStyle,
        scale: float,
        glyphs: Glyphs,
        budgets: tuple[Budget, Budget],
    ) -> None:
        self.style, self.scale, self.glyphs, self.meter = style, scale, glyphs, glyphs.meter
        self.meter.spend(200)
        self.size = min(max(round(style.size * scale * 8) / 8, 1.0), 2.0 * limits.FONT_SIZE)
        self.words: tuple[_Cache[_PackedWord], _Cache[_PackedWord]] = (
            _Cache(self._packed, budgets[0]),
            _Cache(lambda text: self._packed(text, True), budgets[0]),
        )
        self.labels: _Cache[Label | None] = _Cache(self._label, budgets[1])
        self._label_budget = budgets[1]
        self._decorated: WeakValueDictionary[Hashable, _Cache[Label | None]] = WeakValueDictionary()
        self._inks: _Cache[Word] = _Cache(self._ink, budgets[0])  # the words of labels
        self._advances: dict[object, list[tuple[int, float]]] = BoundedDict(_CUT_WORDS)
        self._files = [pick(family, style.weight, style.italic) for family in style.families]
        self._files.append(pick(default_family(), style.weight, style.italic))
        self._faces: dict[FontFile, SizedFace] = {}
        self._clusters: dict[str, tuple[SizedFace | None, str | None]] = BoundedDict(_CLUSTERS)
        self._primary = self._face(next(f for f in self._files if not f.has_only_keycap_digits))
        self._figures = Figures(self._primary, self._figures_of)
        self._buffer = hb.Buffer()
        self._spacing = round(style.letter_spacing * scale * 64)
        self._has_figures = self._primary.has_ascii and self._primary.is_plain and not self._spacing
        self._features = {"tnum": True} if style.tabular else {}
        if self._spacing:
            self._features |= {"liga": False, "clig": False}
        self._measure()

    def _measure(self) -> None:
        shaper, metric = self._primary.shaper, hb.OTMetricsTag
        extents = shaper.get_font_extents("ltr")
        ascent, descent = round(extents.ascender / 64), round(-extents.descender / 64)
        if self.style.line_height is None:
            self.pitch = float(max(1, ascent + descent + round(extents.line_gap / 64)))
        else:
            self.pitch = max(self.style.line_height * self.scale, 0.0)
        self.baseline = int(ascent + (self.pitch - ascent - descent) // 2)  # from the line's top

        def position(tag: Any) -> float:
            return float(shaper.get_metric_position_with_fallback(tag)) / 64

        self.cap_height = position(metric.CAP_HEIGHT)
        self.rule_thickness = max(1, round(self.size / 15))
        self.rule_tops = {  # from the baseline, down
            "underline": max(1, round(self.size / 9)),
            "line-through": -round((position(metric.X_HEIGHT) + self.rule_thickness) / 2),
            "overline": -ascent,
        }
        space = shaper.get_nominal_glyph(32)
        self._space: float = shaper.get_glyph_h_advance(space) / 64 if space else self.size / 4
        self._space += self._spacing / 64
        if self._primary.is_on_grid:
            self._space = self._primary.on_grid(space or 0, round(self._space * 64)) / 64

    def prepare(self, character: str) -> None:
        """Draw a character of ASCII ahead of need, in the form that shaping will ask for."""
        if not self._primary.has_ascii:
            return
        for info in self._runs(character, False)[0][2]:
            self._primary.prepare(info.codepoint)
        if character in DIGITS:
            self._figures.prepare(character)

    def forget_words(self) -> None:
        for cache in (*self.words, self._inks):
            cache.clear()
        self._figures.forget_quads()

    def decorated_labels(
        self, decoration: Hashable, make: Callable[[_Key], Label | None]
    ) -> Mapping[_Key, Label | None]:
        """A cache like `labels`, which all who ask for the same decoration share."""
        return self._decorated.setdefault(decoration, _Cache(make, self._label_budget))

    def forget_labels(self, only_decorated: bool = False) -> None:
        for cache in (*self._decorated.values(), {} if only_decorated else self.labels):
            cache.clear()

    def logical(self, width: float) -> float:
        """A width in device pixels, rounded up, in logical ones."""
        return ceil(width - TOLERANCE / 2) / self.scale

    def word(self, text: str, rtl: int = 0, context: Context = ALONE) -> Word:
        if context != ALONE:
            return self._shape(text, bool(rtl), 0, context)
        return self.words[rtl][text][:3]

    def _packed(self, text: str, rtl: bool = False) -> _PackedWord:
        ink = text.rstrip(BLANKS)
        if ink.isdigit() and not rtl and (number := self._number(ink, 0)):
            _, width, quads = number
            advance = self._with_blanks(text, ink, width)
        else:
            advance, width, quads = self._shape(text, rtl, 0)
        return advance, width, quads, WORD_HEADER.pack(advance, width, len(quads) // QUAD.size)

    def _shape(self, text: str, rtl: bool, baseline: int, context: Context = ALONE) -> Word:
        ink = text.rstrip(BLANKS)
        quads = []
        pen = 0
        for face, spacing, infos, positions in self._runs(ink, rtl, context) if ink else ():
            bias, mask, exact = face.bias, face.mask, face.is_plain and not spacing
            for info, position in zip(infos, positions):  # noqa: B905 (a keyword slows the call)
                x, y, advance, _ = position.position
                glyph = info.codepoint
                x += pen + bias
                if record := face[glyph << 2 | x >> 4 & mask]:
                    quads.append(_pack(x >> 6, baseline - (y + 32 >> 6), record, 0))
                if exact and glyph:
                    pen += advance
                    continue
                if face.has_color and (record := face[glyph << 2 | 1]):
                    quads.append(_pack(x >> 6, baseline - (y + 32 >> 6), record, 0))
                pen += self._adjust(face, glyph, advance, spacing)
        width = pen / 64 if pen > 0 else 0.0
        advance = width if len(ink) == len(text) else self._with_blanks(text, ink, width)
        return advance, width, b"".join(quads)

    def _with_blanks(self, text: str, ink: str, width: float) -> float:
        blanks = text[len(ink) :]
        advance = width + (self._space if blanks == " " else sum(map(self._blank, blanks)))
        if self._space < _NARROW_SPACE and ink and advance > width:
            advance = max((advance + 0.65) // 1, width)  # a tight space reads worse than a loose
        return advance

    def advances(self, text: str, rtl: bool, context: Context = ALONE) -> list[tuple[int, float]]:
        """The length and advance of each grapheme, in logical order."""
        if len(text) > LABEL_LENGTH:
            return self._find_advances(text, rtl, context)
        if (cells := self._advances.get(key := (text, rtl, context))) is None:
            cells = self._advances[key] = self._find_advances(*key)
        return cells.copy()

    def _find_advances(self, text: str, rtl: bool, context: Context) -> list[tuple[int, float]]:
        ink = text.rstrip(BLANKS)
        by_cluster: dict[int, float] = {}
        self.meter.spend(3 * len(text))
        for cluster, _, _, advance in self._walk(ink, rtl, context):
            by_cluster[cluster] = by_cluster.get(cluster, 0) + advance
        groups: list[tuple[list[int], float]] = []  # a ligature shares its width out
        start = 0
        for length in map(len, graphemes(ink, True)):
            parts = [by_cluster[at] for at in range(start, start + length) if at in by_cluster]
            if parts or not groups:
                groups.append(([], sum(parts)))
            groups[-1][0].append(length)
            start += length
        cells = [(n, advance / len(lengths)) for lengths, advance in groups for n in lengths]
        blanks = graphemes(text[len(ink) :], True)
        return cells + [(len(blank), self._blank(blank[0])) for blank in blanks]

    def owners(self, text: str, rtl: bool, context: Context = ALONE) -> list[range]:
        """For each of a word's quads, the characters that it draws: several for a ligature."""
        ink, buffer = text.rstrip(BLANKS), self._buffer
        usual, buffer.cluster_level = buffer.cluster_level, hb.BufferClusterLevel.CHARACTERS
        try:  # a mark then belongs to its own character, and not to its letter
            glyphs = list(self._walk(ink, rtl, context))
        finally:
            buffer.cluster_level = usual
        ends = dict(pairwise([*sorted({cluster for cluster, *_ in glyphs}), len(ink)]))
        return [
            range(cluster, ends[cluster])
            for cluster, face, keys, _ in glyphs
            for key in keys
            if face[key]
        ]

    def _walk(
        self, text: str, rtl: bool, context: Context
    ) -> Iterator[tuple[int, SizedFace, range, float]]:
        """Each glyph's index in the text, its face, the keys of its bitmaps, and its advance."""
        pen = 0
        for face, spacing, infos, positions in self._runs(text, rtl, context) if text else ():
            for info, position in zip(infos, positions, strict=True):
                key = info.codepoint << 2 | pen + position.x_offset + face.bias >> 4 & face.mask
                keys = range(key, key + 1 + face.has_color)
                advance = self._adjust(face, info.codepoint, position.x_advance, spacing)
                yield info.cluster - len(context[0]), face, keys, advance / 64
                pen += advance

    def _adjust(self, face: SizedFace, glyph: int, advance: int, spacing: int) -> int:
        if not glyph:
            advance = round(self.size * MISSING_ADVANCE * 64)
        if advance:  # marks take no letter spacing
            advance += spacing
        return face.on_grid(glyph, advance) if face.is_on_grid else advance

    def _blank(self, character: str) -> float:
        if character == " ":
            return self._space
        return (
            self._space * _TAB_SPACES if character == "\t" else self.size * (character == "\u3000")
        )

    def _label(self, text: str) -> Label | None:
        if len(text) > LABEL_LENGTH:
            return None
        if text.isascii() and text.isalnum():  # certainly one word
            width, _, quads = self._ink(text)
            width = self.logical(width)
            return width, width, quads
        if not text.isprintable():
            return None
        if scripts.has_right_to_left(text):
            return self._reversed_label(text) if scripts.is_only_right_to_left(text) else None
        pen = longest = 0.0
        chunks = []
        for unit in scripts.break_units(text):
            ink = unit.rstrip(BLANKS)
            _, width, quads = self._inks[ink]
            chunks.append(moved(quads, (pen + 0.5) // 1) if pen else quads)
            pen += width if len(ink) == len(unit) else self._with_blanks(unit, ink, width)
            if width > longest:
                longest = width
        return self.logical(pen), self.logical(longest), b"".join(chunks)

    def _reversed_label(self, text: str) -> Label:
        words = []
        for unit in scripts.break_units(text):
            if unit[0].isdigit():  # it reads from the left, but the space after it does not
                _, width, quads = self.word(digits := unit.rstrip())
                words.append((width + self._space * (digits != unit), width, quads))
            else:
                words.append(self.word(unit, True))
        pen = total = sum(advance for advance, _, _ in words)
        chunks = []
        for advance, width, quads in words:
            chunks.append(moved(quads, (pen - width + 0.5) // 1, self.baseline))
            pen -= advance
        longest = max(width for _, width, _ in words)
        return self.logical(total), self.logical(longest), b"".join(reversed(chunks))

    def _ink(self, text: str) -> Word:
        """A word on a label's baseline."""
        number = text.isdigit() and self._number(text, self.baseline)
        return number or self._shape(text, False, self.baseline)

    def _number(self, digits: str, baseline: int) -> Word | None:
        """None if this one must be shaped whole."""
        is_plain = self._has_figures and digits.isascii() and len(digits) <= LABEL_LENGTH
        return self._figures.set(digits, baseline) if is_plain else None

    def _figures_of(self, digits: str) -> list[Figure]:
        _, _, infos, positions = self._runs(digits, False)[0]
        return [(i.codepoint, *p.position[:3]) for i, p in zip(infos, positions, strict=True)]

    def _runs(self, text: str, rtl: bool, context: Context = ALONE) -> list[_Run]:
        """Shaped runs of one face and script each, from left to right."""
        if text.isascii() and text.isprintable() and self._primary.has_ascii:
            self.meter.spend(4 + len(text))
            return [self._shape_run(self._primary, text, 0, len(text), rtl, None)]
        self.meter.spend(8 + 3 * len(text))
        clusters = graphemes(text := scripts.printable(text), True)
        text, runs = text.join(context), []
        start = end = len(context[0])
        face: SizedFace | None = None
        script: str | None = None
        for cluster in clusters:
            next_face, next_script = self._clusters.get(cluster) or self._classify(cluster)
            other_face = face is not None and next_face is not None and next_face is not face
            if face is not None and (other_face or (script and next_script not in (None, script))):
                runs.append(self._shape_run(face, text, start, end, rtl, script))
                start, script = end, None
            face = face if next_face is None else next_face
            script = script or next_script
            end += len(cluster)
        last = self._primary if face is None else face
        runs.append(self._shape_run(last, text, start, end, rtl, script))
        return runs[::-1] if rtl else runs

    def _shape_run(
        self, face: SizedFace, text: str, start: int, end: int, rtl: bool, script: str | None
    ) -> _Run:
        buffer = self._buffer
        buffer.clear_contents()
        buffer.add_str(text, start, end - start)
        buffer.direction = "rtl" if rtl else "ltr"
        if script and self.style.language:
            buffer.language = self.style.language
        buffer.guess_segment_properties()
        try:
            hb.shape(face.shaper, buffer, self._features)
        except MemoryError:  # as for one letter with a million accents
            raise ValueError("the text is too complex to shape") from None
        spacing = 0 if script in _CURSIVE else self._spacing
        return face, spacing, buffer.glyph_infos, buffer.glyph_positions or []

    def _classify(self, cluster: str) -> tuple[SizedFace | None, str | None]:
        """The face for a whole cluster (None if any will do), and its script."""
        self.meter.spend(15 + 2 * len(cluster))
        face = None
        if needed := scripts.needs_glyphs(cluster):
            file = self._find(needed, cluster) or (needed[1:] and self._find(needed[0], cluster))
            face = self._face(file) if file else self._primary
            if not face.spec.file.covers(needed):
                _report_missing(needed)
        self._clusters[cluster] = found = face, scripts.script_of(cluster[0])
        return found

    def lacking(self, text: str) -> str:
        """The characters that are drawn as boxes."""
        clusters = dict.fromkeys(graphemes(scripts.printable(scripts.cleaned(text)), True))
        return "".join(
            character
            for cluster in clusters
            if (face := (self._clusters.get(cluster) or self._classify(cluster))[0]) is not None
            for character in scripts.needs_glyphs(cluster)
            if not face.spec.file.covers(character)
        )

    def _find(self, characters: str, cluster: str) -> FontFile | None:
        own, emoji = (
            [file for file in self._files if file.covers(characters)],
            scripts.is_emoji(cluster),
        )
        if characters.isascii() and not emoji:
            own = [file for file in own if not file.has_only_keycap_digits]
        for file in own:
            if not emoji or file.has_color or file.is_for_symbols:
                return file
        # A text font's emoji count if the game brings it along, unless a selector asks for colour.
        for file in own:
            if isinstance(file.source, bytes) and "\ufe0f" not in cluster:
                return file
        from grove_ui.text import system

        style = self.style
        other = system.fallback(characters, emoji, style.weight, style.italic, style.language)
        self.meter.spend(20 if other else 200)
        return own[0] if own and not (other and other.has_color) else other

    def _face(self, file: FontFile) -> SizedFace:
        face = self._faces.get(file)
        if face is None:
            face = self._faces[file] = self.glyphs.face(_raster_spec(file, self.style, self.size))
        return face


def _raster_spec(file: FontFile, style: TextStyle, size: float) -> RasterSpec:
    weight = file.cut.nearest_weight(style.weight)
    wanted = {"wght": weight, "opsz": round(style.size)}
    if style.italic:
        wanted |= {"ital": 1, "slnt": -14}
    coordinates = tuple(
        min(max(wanted.get(tag, default), low), high)
        for tag, (low, default, high) in file.axes.items()
    )
    slant = style.italic and not (file.cut.italic or "ital" in file.axes or "slnt" in file.axes)
    embolden = style.weight >= 600 > weight
    return RasterSpec(file, size, coordinates, embolden, slant, style.smooth and file.smooth)


def _report_missing(characters: str) -> None:
    if characters in _reported or len(_reported) >= 1000:
        return
    _reported.add(characters)
    logger().warning("%s", no_font_has(characters))


def no_font_has(characters: str) -> str:
    codes = " ".join(f"U+{ord(character):04X}" for character in characters[:8])
    return (
        f"no font has {codes}, so it is drawn as a box; add a font that does to the theme's `fonts`"
    )
