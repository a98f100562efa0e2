"""Keeps chosen parts of a UI's state in a file, from one run to the next."""

import json
import logging
import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from grove_ui import limits
from grove_ui.app import state_paths
from grove_ui.document.assets import StrPath
from grove_ui.document.atomic import write_atomically

Values = dict[str, Any]
Migration = Callable[[Values, int], Values]
log = logging.getLogger("grove_ui")


class Settings:
    """Loads `keys` into `state` at once; `save` writes them if they have changed.

    The file is `settings.json` in the platform's folder for `name`, unless `path` is given.
    `migrate(values, old_version)` returns the values of an older file in today's form.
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
    ) -> None:
        if path is None:
            from platformdirs import user_config_path

            path = user_config_path(name, appauthor=False, roaming=True) / "settings.json"
        self.path = Path(path)
        self.version = version
        self._state = state
        self._keys = [keys] if isinstance(keys, str) else list(keys)
        self._defaults = self._values()
        self._encode(self._defaults)  # refuse now what could never be saved
        self._others: Values = {}  # in the file, but not asked for in this run
        self._may_write = True
        self._failing = False
        self._load(migrate)
        self._saved = self._values()

    def save(self) -> None:
        """Write the file if anything has changed. A failure is logged, and tried again later."""
        try:
            values = self._values()
            if values != self._saved and self._may_write:
                write_atomically(self.path, self._encode(self._others | values))
                self._saved, self._failing = values, False
        except (OSError, KeyError, ValueError) as error:
            if not self._failing:
                log.error("cannot save the settings in %s: %s", self.path, error)
            self._failing = True

    def reset(self) -> None:
        """Go back to the values that the state had before the file was read."""
        for key, value in self._defaults.items():
            state_paths.write(self._state, key, state_paths.plain(value))

    def _values(self) -> Values:
        return {key: state_paths.read(self._state, key) for key in self._keys}

    def _encode(self, values: Values) -> bytes:
        try:
            text = json.dumps(
                {"version": self.version, "values": values}, indent=2, allow_nan=False
            )
        except TypeError as error:
            raise ValueError(f"settings hold numbers, text, lists and mappings: {error}") from None
        return f"{text}\n".encode()

    def _load(self, migrate: Migration | None) -> None:
        try:
            version, values = _read(self.path)
        except FileNotFoundError:
            return
        except OSError as error:
            self._may_write = False  # it may be sound, and only locked
            log.warning("cannot read %s, so it is left alone: %s", self.path, error.strerror)
            return
        except (ValueError, RecursionError) as error:
            self._set_aside("damaged", f"is damaged ({error})")
            return
        if version > self.version:
            self._set_aside(f"v{version}", "is from a newer version")
            return
        if version < self.version and migrate:
            values = migrate(values, version)
        self._others = {key: value for key, value in values.items() if key not in self._keys}
        for key, default in self._defaults.items():
            if key in values:
                with suppress(ValueError, AttributeError):  # refused by the program's own setter
                    state_paths.write(self._state, key, _merged(default, values[key]))

    def _set_aside(self, label: str, reason: str) -> None:
        names = (self.path.with_stem(f"{self.path.stem}.{label}-{n}") for n in count(1))
        spare = next(name for name in names if not name.exists())
        try:
            self.path.rename(spare)
        except OSError:
            self._may_write, spare = False, self.path
        log.warning(
            "%s %s; using the defaults, and keeping it as %s", self.path, reason, spare.name
        )


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not a finite number")
    return number


def _read(path: Path) -> tuple[int, Values]:
    if path.stat().st_size > limits.FILE_BYTES:
        raise ValueError("it is too large")
    match json.loads(path.read_bytes(), parse_float=_finite, parse_constant=_finite):
        case {"version": int(version), "values": dict(values)}:
            return version, values
    raise ValueError("it lacks 'version' or 'values'")


def _merged(default: Any, saved: Any) -> Any:
    """The saved value, with the default wherever that is missing or of another type."""
    if isinstance(default, dict) and isinstance(saved, dict):
        by_text = {str(key): key for key in default}  # JSON has only text for keys
        found = {by_text.get(key, key): value for key, value in saved.items()}
        return state_paths.plain(default) | {
            key: _merged(default.get(key), value) for key, value in found.items()
        }
    types = {type(default), type(saved)}
    fits = default is None or len(types) == 1 or types in ({int, float}, {str, type(None)})
    return saved if fits else state_paths.plain(default)
