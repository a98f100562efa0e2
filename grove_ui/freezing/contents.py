"""What a frozen program needs. Files are given as pairs of a path and its folder in the bundle."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from grove_ui import stock

PACKAGE = Path(__file__).parents[1]
PROGRAM_FOLDERS = ("ui", "assets")  # bundled if they lie beside the script
HOSTS = ("glfw", "pygame", "pyglet", "sdl2")

# Tools for making a game, which a shipped one leaves out even where the toolkit imports them.
TOOLS = (
    "grove_ui.assist",
    "grove_ui.checking",
    "grove_ui.inspector.design",
    "grove_ui.language_server",
)
# Most of these would bring a large library along, so PyInstaller takes them only if they are used.
_ONLY_IF_IMPORTED = ("cli", "freezing", "hosts", "stock", "testing", "__main__")
_TOOL_LAYOUTS = ("gallery",), ("starters",), ("inspector", "design")


def modules(hosts: Iterable[str]) -> list[str]:
    """Controls, services and the adapters of `hosts` are imported by name, at first use."""
    paths = (path.relative_to(PACKAGE).with_suffix("") for path in PACKAGE.rglob("*.py"))
    kept = (path.parts for path in paths if path.parts[0] not in _ONLY_IF_IMPORTED)
    names = (".".join(["grove_ui", *parts]).removesuffix(".__init__") for parts in kept)
    adapters = (f"grove_ui.hosts.{host}" for host in (*hosts, "texture"))
    return sorted(
        {name for name in (*names, *adapters) if not name.startswith(TOOLS)} - {"grove_ui"}
    )


def stock_files() -> Iterator[tuple[str, str]]:
    for name in ("layouts", "schemas", "shaders", "themes", "widgets"):
        unused = _TOOL_LAYOUTS if name == "layouts" else ()
        yield from _data(stock.folder(name), Path("grove_ui", "stock", name), unused)


def program_files(scripts: Iterable[str]) -> Iterator[tuple[str, str]]:
    for script in scripts:
        for name in PROGRAM_FOLDERS:
            yield from _data(Path(script).parent / name, Path(name))


def _data(
    folder: Path, place: Path, unused: Collection[tuple[str, ...]] = ()
) -> Iterator[tuple[str, str]]:
    """Every file in a folder, except for code, hidden files and the `unused` folders in it."""
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        hidden = any(part.startswith(".") for part in inside.parts)
        code = path.suffix in (".py", ".pyc")
        is_unused = any(inside.parts[: len(start)] == start for start in unused)
        if path.is_file() and not (hidden or code or is_unused):
            yield str(path), str(place / inside.parent)
