"""Unicode's bidirectional algorithm (UAX #9), as far as the level of each character.

Comments name its rules. Each character's class is one letter here, so that most rules are patterns.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from grove_ui.text.scripts import has_right_to_left

_LETTERS = {
    "L": "L", "R": "R", "AL": "A",  # strong: left to right, right to left, Arabic
    "EN": "E", "AN": "N",  # European and Arabic numbers
    "ES": "+", "ET": "%", "CS": ",",  # what may belong to a number
    "NSM": "m", "BN": "x",  # a mark; what is passed over
    "S": "o", "WS": "o", "ON": "o", "B": "$",  # neutral; the end of a paragraph
    "LRE": "l", "RLE": "r", "LRO": "<", "RLO": ">", "PDF": "p",  # embeddings, overrides, their end
    "LRI": "(", "RLI": "[", "FSI": "{", "PDI": ")",  # isolates, and their end
}  # fmt: skip
_ISOLATES, _EMBEDDINGS = "([{", "lr<>"
_EXPLICIT = re.compile(r"[lr<>p([{)]")
_DEEPEST, _MOST_OPEN_BRACKETS = 125, 63
_AS_NEUTRAL = str.maketrans("([{)$", "ooooo")
_AS_SIDE = str.maketrans("EN+%,", "RRooo")
_RAISES = {"L": (0, 1), "R": (1, 0), "E": (2, 1), "N": (2, 1)}  # at an even level and an odd one


@lru_cache(4096)
def _class_of(character: str) -> str:
    unassigned = "R" if has_right_to_left(character) else "L"
    return _LETTERS[unicodedata.bidirectional(character) or unassigned]


@lru_cache(256)
def embedding_levels(text: str, base: int) -> bytes:
    """For one paragraph. An odd level reads from the right. Line ends (rule L1) are left out."""
    classes = "".join(map(_class_of, text))
    explicit, ends = [base] * len(text), dict[int, int]()
    if _EXPLICIT.search(classes):
        classes, ends = _match_isolates(classes)
        classes, explicit = _explicit_levels(classes, base)
    levels = explicit.copy()
    for places, before, after in _sequences(classes, explicit, ends, base):
        level = explicit[places[0]]
        own = "".join([classes[at] for at in places]).translate(_AS_NEUTRAL)
        letters = "".join([text[at] for at in places])
        for at, resolved in zip(places, _resolve(own, letters, level, before, after), strict=True):
            levels[at] = level + _RAISES[resolved][level & 1]
    for passed in re.finditer("x", classes):  # so that a joiner stays with its letter
        levels[passed.start()] = levels[passed.start() - 1] if passed.start() else base
    return bytes(levels)


def _match_isolates(classes: str) -> tuple[str, dict[int, int]]:
    """Give each `{` the direction of its text, and find where each isolate ends (P2, BD9)."""
    found, opened, ends = list(classes), [], {}
    for at, letter in enumerate(classes):
        if letter in _ISOLATES:
            opened.append(at)
        elif opened and letter == ")":
            ends[opened.pop()] = at
        elif opened and letter in "LRA" and found[opened[-1]] == "{":
            found[opened[-1]] = "(" if letter == "L" else "["
    return "".join(found), ends


def _explicit_levels(classes: str, base: int) -> tuple[str, list[int]]:
    """Rules X1 to X9. The classes come back overridden, with `x` for all that is to be removed."""
    stack = [(base, "", False)]  # a level, the class that overrides, and whether it is an isolate
    extra_isolates = extra_embeddings = isolates = 0  # the first two are those past the limit
    found, levels = [], []
    for letter in classes:
        if letter == ")" and extra_isolates:
            extra_isolates -= 1
        elif letter == ")" and isolates:
            extra_embeddings, isolates = 0, isolates - 1
            while not stack.pop()[2]:
                pass
        elif letter == "p" and not extra_isolates:
            if extra_embeddings:
                extra_embeddings -= 1
            elif len(stack) > 1 and not stack[-1][2]:
                stack.pop()
        level, override, _ = stack[0 if letter == "$" else -1]
        levels.append(level)
        found.append("x" if letter in "lr<>px" else override or letter)
        if (is_isolate := letter in _ISOLATES) or letter in _EMBEDDINGS:
            inner = (level + 1) | 1 if letter in "[r>" else (level + 2) & ~1
            if inner <= _DEEPEST and not (extra_isolates or extra_embeddings):
                stack.append((inner, {"<": "L", ">": "R"}.get(letter, ""), is_isolate))
                isolates += is_isolate
            elif is_isolate:
                extra_isolates += 1
            elif not extra_isolates:
                extra_embeddings += 1
    return "".join(found), levels


def _sequences(
    classes: str, levels: list[int], ends: dict[int, int], base: int
) -> Iterator[tuple[list[int], str, str]]:
    """Runs of one level, joined across isolates, with the direction on either side (X10)."""
    kept = [at for at, letter in enumerate(classes) if letter != "x"]
    runs = [list(run) for _, run in groupby(kept, levels.__getitem__)]
    beside = [base, *(levels[run[0]] for run in runs), base]
    waiting: dict[int, tuple[list[int], str]] = {}  # by the end of the isolate that interrupts it
    for number, run in enumerate(runs):
        before, level, after = beside[number : number + 3]
        places, start = waiting.pop(run[0], ([], "LR"[max(before, level) & 1]))
        places += run
        if run[-1] in ends:
            waiting[ends[run[-1]]] = places, start
        else:
            yield (
                places,
                start,
                "LR"[max(base if classes[run[-1]] in _ISOLATES else after, level) & 1],
            )
    for places, start in waiting.values():
        yield places, start, "LR"[max(base, levels[places[0]]) & 1]


def _resolve(classes: str, text: str, level: int, before: str, after: str) -> str:
    """The class, of `LREN`, that each character of a sequence comes to."""
    own = "LR"[level & 1]
    found = re.sub("(.)m+", lambda m: m[1] * len(m[0]), before + classes)  # W1
    found = re.sub("A[^LR]*", lambda m: m[0].replace("E", "N").replace("A", "R"), found)  # W2, W3
    found = re.sub("(?<=N),(?=N)", "N", re.sub("(?<=E)[+,](?=E)", "E", found))  # W4
    found = re.sub("[%E]+", lambda m: "E" * len(m[0]) if "E" in m[0] else m[0], found)  # W5
    found = re.sub("L[^R]*", lambda m: m[0].replace("E", "L"), found)  # W7
    sides = _with_brackets(found.translate(_AS_SIDE) + after, f" {text}", f" {classes} ", own)  # W6

    def between(neutrals: re.Match[str]) -> str:  # N1, N2
        left, right = sides[neutrals.start() - 1], sides[neutrals.end()]
        return (left if left == right else own) * len(neutrals[0])

    pairs = zip(found[1:], re.sub("o+", between, sides)[1:-1], strict=True)
    return "".join([letter if letter in "EN" else side for letter, side in pairs])


def _with_brackets(sides: str, text: str, classes: str, own: str) -> str:
    """Both of a pair of brackets take one direction, by what is in them and before them (N0)."""
    found, other = list(sides), "R" if own == "L" else "L"
    for start, end in _bracket_pairs(sides, text):
        if sides.find(own, start, end) >= 0:
            side = own
        elif sides.find(other, start, end) >= 0:
            side = next(found[at] for at in range(start, -1, -1) if found[at] != "o")
        else:
            continue
        for at in (start, end):
            found[at] = side
            while classes[at := at + 1] == "m":
                found[at] = side
    return "".join(found)


def _bracket_pairs(sides: str, text: str) -> list[tuple[int, int]]:
    """In the order in which they open (BD16)."""
    pairs, closers, starts = [], list[str](), list[int]()
    for neutral in re.finditer("o", sides):
        at = neutral.start()
        character = unicodedata.normalize("NFC", text[at])
        if closer := _closer_of(character):
            if len(starts) == _MOST_OPEN_BRACKETS:
                return []
            closers.append(closer)
            starts.append(at)
        elif character in closers:
            while closers.pop() != character:
                starts.pop()
            pairs.append((starts.pop(), at))
    return sorted(pairs)


@lru_cache(256)
def _closer_of(character: str) -> str:
    """Or "", if it opens no bracket. Python has no table of the pairs, but their names tell."""
    if len(character) > 1 or unicodedata.category(character) != "Ps":
        return ""
    if not unicodedata.mirrored(character):
        return ""
    try:
        closer = unicodedata.lookup(unicodedata.name(character).replace("LEFT", "RIGHT"))
    except KeyError:
        closer = character
    return chr(ord(character) + 1) if closer == character else closer
