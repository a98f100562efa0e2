"""`grove-ui dump`: the laid-out tree as JSON."""

import argparse
import json
import re
import sys
from typing import Any

from grove_ui.cli import windowless
from grove_ui.core.widget import Widget

_SPREAD_NUMBERS = re.compile(r"\[\n([-+0-9.e,\s]+)\]")  # a rect reads better on one line


def configure(parser: argparse.ArgumentParser) -> None:
    windowless.add_options(parser)


def run(args: argparse.Namespace) -> int:
    with windowless.opened(args) as ui:
        is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        text = json.dumps(_describe(ui.root), indent=2, ensure_ascii=not is_unicode)
        print(_SPREAD_NUMBERS.sub(lambda found: f"[{' '.join(found[1].split())}]", text))
        return windowless.finish(ui, args)


def _describe(widget: Widget) -> dict[str, Any]:
    text = getattr(widget, "text", getattr(widget, "shown_text", None))  # bullets for a password
    return {
        "type": widget.type,
        "id": widget.id,
        "rect": [round(number, 3) for number in widget.rect],
        "text": text if isinstance(text, str) else None,
        "children": [_describe(child) for child in widget.children],
    }
