"""The YAML and JSON files of this repository, as samples of what people write."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
FOLDERS = ("examples", "layouts", "tests", "themes", "widgets")
FILES = sorted(
    path
    for folder in FOLDERS
    for pattern in ("*.yaml", "*.json")
    for path in (ROOT / folder).rglob(pattern)
    if "fonts" not in path.parts
)
TEXTS = {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in FILES}
