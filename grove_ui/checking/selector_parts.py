"""Finds misspelt parts in selectors, which loading lets pass since they merely match nothing."""

from collections.abc import Iterator
from itertools import pairwise

from grove_ui.checking.widget_ids import selectors_in
from grove_ui.errors import Diagnostic, suggest
from grove_ui.style.selectors import parse_selectors
from grove_ui.templates.model import Document


def check_parts(document: Document) -> Iterator[Diagnostic]:
    for source in document.sources:
        for section, text in selectors_in(source.data.get("styles")):
            pairs = (pair for selector in parse_selectors(text) for pair in pairwise(selector))
            for owner, part in ((before.type, after.part) for before, after in pairs):
                parts = document.parts_of(owner) if owner and part else ()
                if parts and part not in parts:
                    advice = suggest(part, parts) or f"; its parts are {', '.join(sorted(parts))}"
                    yield source.key_error(section, text, f"'{owner}' has no part '{part}'{advice}")
