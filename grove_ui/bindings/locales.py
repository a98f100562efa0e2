"""The names of locales: how they are spelt, which script they mean, and which stands for which."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

_CODE = r"([a-z]{2,3}(?:[-_][a-z0-9]{1,8}){0,6})(?:@([a-z]{1,16}))?"
_POSIX_SCRIPTS = {"latin": "latn", "cyrillic": "cyrl", "devanagari": "deva", "arabic": "arab"}
# Codes that systems still report, and the ones that mean the same.
_SYNONYMS = {"in": "id", "iw": "he", "ji": "yi", "no": "nb", "tl": "fil"}
# The usual script, where a language has several or is written from right to left.
_SCRIPTS = {
    code: script
    for script, codes in {
        "Arab": "acm aeb apc ar ars ary arz az-IQ az-IR azb bal ckb fa glk kk-CN ks ku-IQ ku-IR lrc"
        " mzn pa-PK pnb prs ps sd sdh skr ug ur uz-AF",
        "Cyrl": "kk mn sr",
        "Deva": "sd-IN",
        "Guru": "pa",
        "Hans": "yue-CN zh",
        "Hant": "yue zh-HK zh-MO zh-TW",
        "Hebr": "he yi",
        "Latn": "az bs ku sr-ME uz",
        "Mong": "mn-CN",
        "Nkoo": "nqo",
        "Rohg": "rhg",
        "Syrc": "syr",
        "Thaa": "dv",
    }.items()
    for code in codes.split()
}
_RIGHT_TO_LEFT = {"Adlm", "Arab", "Aran", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"}


class Tag(NamedTuple):
    """What a code means. `script` is the usual one if the code has none, and may be unknown."""

    language: str
    script: str
    region: str
    variants: tuple[str, ...]

    def includes(self, other: "Tag") -> bool:
        """Whether it is the other, or a wider form of it in the same script."""
        return (
            self.language == other.language
            and self.script in ("", other.script)
            and self.region in ("", other.region)
            and self.variants == other.variants[: len(self.variants)]
        )


def canonical(code: str) -> str | None:
    """`pt_br` as `pt-BR` and `sr_RS@latin` as `sr-Latn-RS`, or None if it names no locale."""
    if not (match := re.fullmatch(_CODE, code.lower())):
        return None
    language, *rest = re.split("[-_]", match[1])
    if match[2] in _POSIX_SCRIPTS:
        rest.insert(0, _POSIX_SCRIPTS[match[2]])
    elif match[2] and match[2] != "euro":
        rest.append(match[2][:8])
    cased = [{2: part.upper(), 4: part.title()}.get(len(part), part) for part in rest]
    return "-".join([language, *cased])


def checked(code: object) -> str:
    """Like `canonical`, but also for a system's `fr_FR.UTF-8` or `C`. Raises ValueError."""
    name = re.sub(r"\.[^@]*", "", code) if isinstance(code, str) else ""
    if found := canonical("en" if name in ("C", "POSIX") else name):
        return found
    raise ValueError(f"{code!r} is not a locale; write a code such as 'fr' or 'pt-BR'")


@lru_cache(256)
def tag(code: str) -> Tag:
    """Of a canonical code."""
    language, *rest = code.split("-")
    language = _SYNONYMS.get(language, language)
    script = rest.pop(0) if rest and re.fullmatch("[A-Za-z]{4}", rest[0]) else ""
    region = rest.pop(0) if rest and re.fullmatch("[A-Z]{2}|[0-9]{3}", rest[0]) else ""
    script = script or _SCRIPTS.get(f"{language}-{region}") or _SCRIPTS.get(language, "")
    return Tag(language, script, region, tuple(rest))


def is_right_to_left(code: str) -> bool:
    return tag(code).script in _RIGHT_TO_LEFT


def matches(code: str, available: Iterable[str]) -> list[str]:
    """The available locales whose messages suit a reader of this one, the best first."""
    wanted = tag(code)
    kin = {each: tag(each) for each in available if tag(each).language == wanted.language}

    def breadth(each: str) -> tuple[object, ...]:
        _, script, region, variants = kin[each]
        return each != code, not script, not region, -len(variants), -len(each)

    def remoteness(each: str) -> tuple[object, ...]:
        _, script, region, variants = kin[each]
        is_central = region.isdigit() or region in ("US", "CN", "TW", wanted.language.upper())
        return script != wanted.script, variants, region != wanted.region, not is_central, each

    found = sorted((each for each in kin if kin[each].includes(wanted)), key=breadth)
    if not found:  # another region's is better than another language's
        is_any_script = "-" not in code
        others = (each for each in kin if is_any_script or kin[each].script in ("", wanted.script))
        found = sorted(others, key=remoteness)[:1]
    # A file that names only the language is the last resort for all of its scripts.
    return found + [each for each in kin if "-" not in each and each not in found]
