"""What a frozen program needs. Files are given as pairs of a path and its folder in the bundle."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from grove_ui import stock

PACKAGE = Path(__file__).parents[1]
PROGRAM_FOLDERS = ("ui", "assets")  # bundled if they lie beside the script
HOSTS = ("glfw", "pygame", "pyglet", "sdl2")

# Most of these would bring a large library along.
_ONLY_IF_IMPORTED = (
    "assist",
    "cli",
    "freezing",
    "hosts",
    "language_server",
    "stock",
    "testing",
    "__main__",
)
_EDITOR = "inspector", "design"  # its package, and its folder among the layouts
_DEVELOPMENT_LAYOUTS = ("gallery",), ("starters",), _EDITOR


def modules(hosts: Iterable[str]) -> list[str]:
    """Controls, services and the adapters of `hosts` are imported by name, at first use."""
    paths = (path.relative_to(PACKAGE).with_suffix("") for path in PACKAGE.rglob("*.py"))
    kept = (path.parts for path in paths if path.parts[0] not in _ONLY_IF_IMPORTED)
    kept = (parts for parts in kept if parts[:2] != _EDITOR)
    names = (".".join(["grove_ui", *parts]).removesuffix(".__init__") for parts in kept)
    adapters = (f"grove_ui.hosts.{host}" for host in (*hosts, "texture"))
    return sorted({*names, *adapters} - {"grove_ui"})


def stock_files() -> Iterator[tuple[str, str]]:
    for name in ("layouts", "schemas", "shaders", "themes", "widgets"):
        unused = _DEVELOPMENT_LAYOUTS if name == "layouts" else ()
        yield from _data(stock.folder(name), Path("grove_ui", "stock", name), unused)


def program_files(scripts: Iterable[str]) -> Iterator[tuple[str, str]]:
    for script in scripts:
        for name in PROGRAM_FOLDERS:
            yield from _data(Path(script).parent / name, Path(name))


def _data(
    folder: Path, place: Path, unused: Collection[tuple[str, ...]] = ()
) -> Iterator[tuple[str, str]]:
    """Every file in a folder, but for code and hidden ones."""
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        hidden = any(part.startswith(".") for part in inside.parts)
        code = path.suffix in (".py", ".pyc")
        is_unused = any(inside.parts[: len(start)] == start for start in unused)
        if path.is_file() and not (hidden or code or is_unused):
            yield str(path), str(place / inside.parent)
