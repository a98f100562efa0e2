"""Notices when any file that a UI depends on has changed.

Events from the system only say when to look. What counts is whether a file's stamp differs from
the one it had when it was read, so nothing is lost while the watch starts or moves.
"""

import threading
import weakref
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from grove_ui.document.assets import Assets
from grove_ui.document.stamps import Stamp

# An import holds the interpreter's lock, and so stalls a frame. These take about 3 ms each.
_IMPORTS = "logging", "subprocess", "socket", "multiprocessing", "watchfiles"
_START_DELAY, _BETWEEN_IMPORTS = 0.2, 0.02  # seconds
_SETTLE = 0.03  # a save is finished once the file has stayed the same for this long
_SETTLE_TRIES = 30
_TICK = 0.2
_TICKS_PER_SWEEP = 10  # network drives and container mounts send no events


class Watcher:
    """Watches all of `assets.used`, as it grows, from a thread of its own.

    `wake` is called on that thread when there is something to `take`.
    """

    def __init__(self, assets: Assets, wake: Callable[[], object] | None = None) -> None:
        self.changed = False  # cheap to test every frame
        self._assets = assets
        self._wake = wake
        thread = _Thread(assets, weakref.ref(self))
        self._stop = weakref.finalize(self, thread.stop)  # also runs at exit
        thread.start()

    def take(self) -> set[str]:
        """The canonical paths that have changed since they were last read or taken."""
        if not self.changed:
            return set()
        self.changed = False
        changes = _changes(self._assets)
        self._assets.used.update(changes)
        return set(changes)

    def close(self) -> None:
        """Stop the thread, and wait for it."""
        self._stop()

    def _announce(self) -> None:
        self.changed = True
        if self._wake:
            self._wake()


def _changes(assets: Assets) -> dict[str, Stamp]:
    stamps = ((path, old, assets.peek(path)) for path, old in assets.used.copy().items())
    return {path: new for path, old, new in stamps if new != old}


class _Thread(threading.Thread):
    def __init__(self, assets: Assets, watcher: weakref.ref[Watcher]) -> None:
        super().__init__(name="grove-ui-watch", daemon=True)
        self._assets = assets
        self._watcher = watcher
        self._stopping = threading.Event()

    def stop(self) -> None:
        self._stopping.set()
        if self is not threading.current_thread():
            self.join()

    def run(self) -> None:
        self._stopping.wait(_START_DELAY)
        for name in _IMPORTS:
            if not self._stopping.wait(_BETWEEN_IMPORTS):
                import_module(name)
        while not self._stopping.is_set():
            self._look()
            try:
                self._watch_until_files_move()
            except (OSError, RuntimeError):  # a folder has just gone, or watches have run out
                self._stopping.wait(_TICK)

    def _watch_until_files_move(self) -> None:
        from watchfiles import watch

        count = len(self._assets.used)
        folders, names = self._targets()
        if not folders:
            self._stopping.wait(_TICK)
            return
        batches = watch(
            *folders,
            watch_filter=lambda change, path: Path(path).name in names,
            recursive=False,
            debounce=1,
            step=1,
            rust_timeout=1,
            yield_on_timeout=True,
            raise_interrupt=False,
        )
        for tick, events in enumerate(batches):
            if len(self._assets.used) != count:
                return
            if events or tick % _TICKS_PER_SWEEP == 0:
                self._look()
                if events and self._targets()[0] != folders:
                    return
            # Events queue up meanwhile. Waiting inside watchfiles would poll, and delay `stop`.
            if self._stopping.wait(_TICK):
                return

    def _targets(self) -> tuple[dict[Path, int], set[str]]:
        """The folders to watch, with their inodes, and the names that matter in them.

        A watch on a file itself dies when an editor saves by renaming. For a file whose folder
        is missing, the nearest folder above it is watched.
        """
        files = {Path(file) for path in [*self._assets.used] for file in self._assets.on_disk(path)}
        files |= {file.resolve() for file in files if file.is_symlink()}
        folders = {}
        for parent in {file.parent for file in files}:
            if folder := next(filter(Path.is_dir, (parent, *parent.parents)), None):
                folders[folder] = folder.stat().st_ino
        return folders, {name for file in files for name in file.parts}

    def _look(self) -> None:
        changes = _changes(self._assets)
        for _ in range(_SETTLE_TRIES):
            if not changes or self._stopping.wait(_SETTLE):
                return
            before, changes = changes, _changes(self._assets)
            if changes == before:
                break
        if watcher := self._watcher():
            watcher._announce()
