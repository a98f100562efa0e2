"""Keeps chosen parts of a UI's state in a file, from one run to the next."""

import json
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from grove_ui.app.settings import file, paths
from grove_ui.app.settings.classes import Classes
from grove_ui.app.settings.defaults import Conformer, joined, note_on
from grove_ui.app.settings.encoding import Encoder, UnsavableError
from grove_ui.app.settings.form import Saved, same, split
from grove_ui.app.settings.merging import merged
from grove_ui.app.settings.restoring import LooseRestorer, Restorer
from grove_ui.bindings.pins import Pins
from grove_ui.bindings.scope import sync
from grove_ui.bindings.state import MISSING
from grove_ui.bindings.values import explain
from grove_ui.document.assets import StrPath

Values = dict[str, Any]
Migration = Callable[[Values, int], Values]
VALUE_BYTES = 32 * 2**20  # of one key, as compact JSON
log = logging.getLogger("grove_ui")


class Settings:
    """Loads `keys` into `state` at once; `save` merges what has changed into the file.

    The file is `settings.json` in the platform's folder for `name`, unless `path` is given.
    `migrate(values, old_version)` returns the values of an older file in today's form.
    `types` are classes whose objects may be made again, beside those among the defaults.
    """

    def __init__(
        self,
        state: Any,
        name: str,
        keys: Iterable[str] | str,
        *,
        version: int = 1,
        migrate: Migration | None = None,
        path: StrPath | None = None,
        types: Iterable[type] = (),
    ) -> None:
        if path is None:
            from platformdirs import user_config_path

            path = user_config_path(name, appauthor=False, roaming=True) / "settings.json"
        self.path = Path(path).absolute()
        self.version = version
        self._state = state
        self._keys = [keys] if isinstance(keys, str) else list(keys)
        self._encoder = Encoder(Classes(types))
        sync(state)
        self._defaults = {
            key: _checked(key, self._encoder.encode_default, key, paths.read(state, key))
            for key in self._keys
        }
        self._pins = Pins(state, self._keys)
        self._failing: set[str | None] = set()  # keys, or None for the file; logged once each
        self._may_write = True
        self._is_migrated = False
        self._saved = self._defaults  # the state, when it last agreed with the file
        self._load(migrate)
        self._saved = self._snapshot()

    def save(self) -> None:
        """Write what has changed. A failure is logged, and tried again later."""
        values = self._snapshot()
        changed = {key for key in values if not same(values[key], self._saved[key])}
        if not (self._may_write and (changed or self._is_migrated)):
            return
        try:
            with file.locked(self.path):
                sections = self._read()
                section = sections.setdefault(self.version, file.Section({}, {}))
                for key, value in values.items():
                    if key in changed or key not in section.values:
                        self._store(key, value, section)
                file.write(self.path, sections)
        except (OSError, ValueError, RecursionError) as error:
            self._fail(None, str(error))
        else:
            self._saved, self._is_migrated = values, False
            self._failing.discard(None)

    def reset(self) -> None:
        """Go back to the values that the state had before the file was read."""
        self._restore(self._defaults)

    # Saving.

    def _snapshot(self) -> dict[str, Saved]:
        """What cannot be saved is logged, and counts as unchanged."""
        sync(self._state)
        values = dict(self._saved)
        for key, last in self._saved.items():
            try:
                values[key] = _checked(key, self._encode, key, None, last=last)
                self._failing.discard(key)
            except UnsavableError as error:
                self._fail(key, str(error))
                with suppress(UnsavableError):
                    values[key] = _checked(key, self._encode, key, last)
        return values

    def _encode(self, key: str, last: Saved) -> Saved:
        return self._encoder.encode(paths.read(self._state, key), last)

    def _store(self, key: str, value: Saved, section: file.Section) -> None:
        note = joined(section.notes.get(key), note_on(value, self._defaults[key]))
        if key in section.values:
            is_plain = key not in section.notes
            theirs = self._conformed(key, section) if is_plain else section.values[key]
            value = merged(self._saved[key], value, theirs)
        section.values[key] = value
        if note or isinstance(split(value)[1], list | dict):
            section.notes[key] = note

    def _fail(self, key: str | None, cause: str) -> None:
        if key not in self._failing:
            log.error("cannot save in %s: %s", self.path, cause)
        self._failing.add(key)

    # Loading.

    def _read(self) -> dict[int, file.Section]:
        try:
            sections = file.read(self.path)
            restorer = Restorer(self._encoder, self._warn)
            for table in sections.get(self.version, ()):
                for key in table.keys() & self._keys:
                    table[key] = restorer.respelt(table[key])
            return sections
        except (ValueError, RecursionError) as error:
            spare = file.set_aside(self.path).name
            message = "%s is damaged (%s); using the defaults, and keeping it as %s"
            log.warning(message, self.path, error, spare)
            return {}

    def _load(self, migrate: Migration | None) -> None:
        try:
            sections = self._read()
        except OSError as error:
            self._may_write = False  # it may only be locked, so it must not be replaced
            log.warning("cannot read %s, so it is left alone: %s", self.path, error.strerror)
            return
        found: dict[str, Saved] = {}
        for version in sorted((each for each in sections if each <= self.version), reverse=True):
            section, missing = sections[version], [key for key in self._keys if key not in found]
            if found and section.values.keys().isdisjoint(missing):
                continue
            is_migrated = version < self.version and migrate is not None
            if migrate and is_migrated:
                section = self._migrated(section, version, migrate)
            for key in filter(section.values.__contains__, missing):
                found[key] = self._conformed(key, section, is_migrated)
                self._is_migrated |= version < self.version
        self._restore(found)

    def _migrated(self, section: file.Section, version: int, migrate: Migration) -> file.Section:
        old: Values = {}
        restorer = LooseRestorer(self._encoder, self._warn)
        for key, saved in section.values.items():
            restorer.put(saved, MISSING, key, partial(old.__setitem__, key))
        new = migrate(old, version)
        values = {
            key: _checked(key, self._encoder.encode, new[key]) for key in self._keys if key in new
        }
        return file.Section(values, section.notes)

    def _conformed(self, key: str, section: file.Section, is_migrated: bool = False) -> Saved:
        conformer = Conformer(self._encoder.classes, is_migrated or key not in section.notes)
        return conformer.conformed(section.values[key], self._defaults[key], section.notes.get(key))

    def _restore(self, values: dict[str, Saved]) -> None:
        sync(self._state)
        restorer = Restorer(self._encoder, self._warn)
        for key, saved in values.items():
            try:
                current = paths.read(self._state, key)
            except KeyError:
                current = MISSING
            restorer.put(saved, current, key, partial(paths.write, self._state, key))
        sync(self._state)

    def _warn(self, key: str, error: Exception) -> None:
        log.warning("cannot restore '%s' from %s: %s", key[:100], self.path, explain(error))


def _checked(key: str, encode: Callable[..., Saved], *arguments: Any, last: Saved = None) -> Saved:
    """Whatever goes wrong is an UnsavableError that names the key."""
    try:
        saved = encode(*arguments)
        if same(saved, last):
            return last
        if len(json.dumps(saved)) > VALUE_BYTES:
            raise UnsavableError(f"is over the limit of {VALUE_BYTES // 2**20} MB")
    except UnsavableError as error:
        raise error.within(key) from None
    except Exception as error:  # from the program's own objects, or a number too long to write
        raise UnsavableError(f"cannot be read: {explain(error)}", key) from error
    return saved
