"""Compiles the shaders that files name, where there is a driver to do it."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from typing import Any

from grove_ui.cli.shared import unlogged
from grove_ui.document.assets import Assets
from grove_ui.document.source import Source
from grove_ui.errors import Diagnostic, Position
from grove_ui.style.types import File, Shader


def shaders_in(source: Source, assets: Assets) -> Iterator[str]:
    """The paths of those that exist; loading has reported the others."""
    for name in _names(source.data) if "shader" in source.content else ():
        with suppress(ValueError):
            if assets.peek(path := assets.resolve(name, source.folder)):
                yield path


def _names(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _names(item)
    elif isinstance(value, dict):
        shader = value.get("shader")
        if isinstance(name := shader.get("src") if isinstance(shader, dict) else shader, str):
            yield name
        yield from _names([item for key, item in value.items() if key != "state"])


def check_shaders(paths: Iterable[str], assets: Assets) -> list[Diagnostic]:
    from grove_ui.render.egl import DriverError
    from grove_ui.render.headless import Headless
    from grove_ui.render.programs import Programs
    from grove_ui.scene.shader_files import load_effect
    from grove_ui.scene.store import Store

    try:
        headless = Headless(1, 1, current=False)
    except DriverError:
        return []
    problems = []
    with closing(headless), headless.current(), unlogged():
        programs = Programs(headless.backend.gl, headless.backend.state)
        for path in paths:
            try:
                effect = load_effect(Shader(File(path, "")), assets, Store())
            except ValueError as error:
                problems.append(Position(path).report(str(error)))
            else:
                problems += programs.with_effect(0, 1, effect)[1]
    return problems
