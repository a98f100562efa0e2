"""A program's own Python files, which tell of the names that it has yet to provide."""

import os.path
import site
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path

from grove_ui.checking.python_files import ANY_NAME, Deed, Fact, PythonFile, read_python

MOST_FILES = 500
_FOLDERS_UP = 3  # from a layout, in search of its program
_CONSTRUCTORS = ("__init__", "__post_init__")
TOOLKIT_FOLDER = f"{Path(__file__).parents[1]}{os.sep}"


@cache
def _library_folders() -> tuple[str, ...]:
    paths = sysconfig.get_paths()
    folders = [paths[name] for name in ("stdlib", "platstdlib", "purelib", "platlib", "scripts")]
    folders += *site.getsitepackages(), site.getusersitepackages(), TOOLKIT_FOLDER
    return tuple(os.path.join(folder, "") for folder in folders)  # noqa: PTH118


def is_library(path: str) -> bool:
    return not path.endswith((".py", ".pyw")) or path.startswith(_library_folders())


def file_of(cls: type) -> str:
    """Where a class is written; empty for one of C, or one that `exec` made."""
    module = sys.modules.get(vars(cls).get("__module__", ""))
    return getattr(module, "__dict__", {}).get("__file__") or ""


def with_imports(paths: Iterable[str]) -> list[PythonFile]:
    """These files, and those of the program's own that they import, even inside a function."""
    pending = list(dict.fromkeys(paths))
    files: dict[str, PythonFile] = {}
    roots = [Path(path).parent for path in pending]
    roots += (Path(each).absolute() for each in sys.path if not is_library(f"{each}{os.sep}.py"))
    roots = list(dict.fromkeys(roots))
    for path in pending:
        if path not in files and len(files) < MOST_FILES and (file := read_python(path)):
            files[path] = file
            pending += _imported(file, roots)
    return list(files.values())


def _imported(file: PythonFile, roots: list[Path]) -> Iterator[str]:
    for dots, module in set(file.imports):
        parts = [part for part in module.split(".") if part]
        if dots or parts[0] not in ("grove_ui", *sys.stdlib_module_names):
            for folder in Path(file.path).parents[dots - 1 : dots] if dots else roots:
                for part in parts:
                    found = folder / f"{part}.py", folder / part / "__init__.py"
                    yield from (str(each) for each in found if os.path.isfile(each))  # noqa: PTH113
                    folder /= part


def files_beside(layout: str) -> list[PythonFile]:
    """Those of the nearest program that names a layout in the same folder as this one."""
    home = Path(layout).parent
    for folder in Path(layout).parents[:_FOLDERS_UP]:
        files = with_imports(sorted(map(str, folder.glob("*.py"))))
        facts = (fact for file in files for fact in file.facts)
        named = {
            Path(fact.name).name for fact in facts if fact.deed in (Deed.SCREEN, Deed.SEPARATE)
        }
        if any(os.path.isfile(home / name) for name in named):  # noqa: PTH113
            return files
    return []


class ProgramText:
    """The files are found and read on first use. Only facts that `counts` accepts are heeded."""

    def __init__(
        self,
        find: Callable[[], list[PythonFile]] = list,
        counts: Callable[[Fact], bool] = lambda fact: True,
    ) -> None:
        self._find, self._counts = find, counts

    @cached_property
    def files(self) -> list[PythonFile]:
        return self._find()

    @cached_property
    def _facts(self) -> dict[Deed, dict[str, list[Fact]]]:
        facts: dict[Deed, dict[str, list[Fact]]] = {deed: {} for deed in Deed}
        for file in self.files:
            for fact in filter(self._counts, file.facts):
                facts[fact.deed].setdefault(fact.name, []).append(fact)
        return facts

    def named(self, deed: Deed) -> dict[str, list[Fact]]:
        return self._facts[deed]

    def does(self, name: str, *deeds: Deed) -> bool:
        return any(name in self._facts[deed] for deed in deeds)

    def may_replace(self, name: str) -> bool:
        """Whether what a place of this name holds may change after it has first been given."""
        stored = Deed.STATE, Deed.ASSIGN, Deed.OWN
        facts = [fact for deed in stored for fact in self._facts[deed].get(name, ())]
        return (
            self.does(name, Deed.FILL)
            or sum(not fact.owner for fact in facts) > 1
            or any(fact.is_in_loop for fact in facts)
            or any(fact.functions[-1] not in _CONSTRUCTORS for fact in facts if fact.functions)
        )

    @cached_property
    def actions(self) -> dict[str, Fact]:
        """Those that it registers, by name or as the methods of a class that it binds."""
        bases = {name: each for file in self.files for name, each in file.bases.items()}
        classes = list(self.named(Deed.BIND))
        for name in classes:
            classes += (base for base in bases.get(name, ()) if base not in classes)
        is_any = not self.named(Deed.BIND).keys() <= bases.keys()
        methods = {
            name: fact
            for name, facts in self.named(Deed.DEFINE).items()
            for fact in facts
            if name[0] != "_" and (is_any or (fact.owner in classes and not fact.functions[1:]))
        }
        return methods | self.registered(Deed.ACTION)

    def registered(self, deed: Deed) -> dict[str, Fact]:
        """Each with its function's definition, where that can be told."""
        defined = self.named(Deed.DEFINE)
        return {
            name: facts[0] if facts[0].node else defined.get(name, facts)[0]
            for name, facts in self.named(deed).items()
            if name != ANY_NAME
        }
