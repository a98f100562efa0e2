"""Misspells each name in the layouts of some programs in turn, and counts how many are found.

python tools/seed_misspellings.py [--missed] [PROGRAM...]
"""

import keyword
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

from grove_ui.checking import Analysis, provided_beside, provided_by
from grove_ui.checking.program_text import ProgramText, with_imports
from grove_ui.checking.python_files import Deed
from grove_ui.checking.screen_family import ScreenFamily, screens_named
from grove_ui.cli import first_frame
from grove_ui.cli.check_program import without_display

ROOT = Path(__file__).parents[1]
PROGRAMS = [*ROOT.glob("examples/*/main.py"), *ROOT.glob("layouts/starters/*/main.py")]
# A key of `t`, any other quoted text or a format, or a name.
TOKEN = re.compile(r"""\bt\(['"]([\w.]+)['"]|'.*?'|".*?"|:[^\s}]*\}|\b([a-z]\w{2,})\b(?!=[^=])""")


def names_in(document):
    """Each name of three letters or more that is read: its mapping, key, start and end."""
    for template in document.templates():
        for key, text in template.node.items():
            if not isinstance(text, str):
                continue
            spans = [found.span() for found in re.finditer(r"(?<=\$\{)[^}]*\}", text)]
            if key in ("if", "key", "bind", "for") or key.startswith("on_"):
                spans = [(text.index(" in ") if key == "for" else 0, len(text))]
            for found in (each for span in spans for each in TOKEN.finditer(text, *span)):
                word = found[1] or found[2]
                is_declared = text[: found.start()].endswith("for ")
                if word and not (keyword.iskeyword(word) or is_declared):
                    yield template.node, key, *found.span(found.lastindex)


def misspelt(word, chance):
    """With one letter, other than the first, dropped, doubled, changed or swapped."""
    while True:
        at = chance.choice([n for n in range(1, len(word)) if word[n].isalpha()] or [0])
        before, letter, after = word[:at], word[at], word[at + 1 :]
        slips = [
            before + after,
            before + letter * 2 + after,
            before + chance.choice("aeinorst") + after,
            before[:-1] + letter + before[-1:] + after,
        ]
        if (slip := chance.choice(slips)) != word and not keyword.iskeyword(slip):
            return slip


def seed(program, trees, failures):
    assert not failures, failures
    text, assets = ProgramText(partial(with_imports, [program])), trees[0].assets
    facts = [fact for each in text.named(Deed.SCREEN).values() for fact in each]
    counts, seen, chance = Counter(), set(), random.Random(1)
    for tree in trees:
        provided = replace(provided_by(tree), text=text)
        named = screens_named(facts, [tree], assets) if len(trees) == 1 else ()
        family = ScreenFamily([tree], provided, named).analyses
        for analysis in family:
            document = analysis.document
            others = [each for each in family if each is not analysis]
            modes = {"running": provided, "alone": provided_beside(document.path)}
            for node, key, start, end in names_in(document):
                written = node[key]
                if (place := (key, written, start)) in seen:
                    continue
                seen.add(place)
                slip = misspelt(written[start:end], chance)
                node[key] = written[:start] + slip + written[end:]
                counts["seeded"] += 1
                for mode, known in modes.items():
                    problems = Analysis(document, assets, known, others).problems
                    is_found = any(slip in each.message for each in problems)
                    counts[mode] += is_found
                    if mode == "running" and not is_found and "--missed" in sys.orig_argv:
                        print(f"    {slip} in {node[key]}", file=sys.stderr)
                node[key] = written
    print(*(counts[name] for name in ("seeded", "running", "alone")), flush=True)
    return [], 0


def main(arguments):
    programs = [each for each in arguments if not each.startswith("--")]
    if "--inside" in arguments:
        first_frame.TrialRun(Path(programs[1]), programs[0], seed).run([], 600)
    flags, totals = [each for each in arguments if each.startswith("--")], [0, 0, 0]
    print("seeded running alone")
    for program in programs or sorted(PROGRAMS):
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, "-B", __file__, *flags, "--inside", Path(program).absolute()]
            output = subprocess.check_output([*command, folder], env=without_display(), text=True)
        counts = [int(each) for each in output.split()[-3:]]
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        print(*counts, program, flush=True)
    print(*totals, "in all")


if __name__ == "__main__":
    main(sys.argv[1:])
