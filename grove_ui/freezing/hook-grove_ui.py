# noqa: N999
"""Gives PyInstaller what it cannot find by following imports."""

from typing import Any

from PyInstaller.utils.hooks import copy_metadata

from grove_ui.freezing import contents

excludedimports = list(contents.TOOLS)


def hook(api: Any) -> None:
    hosts = [name for name in contents.HOSTS if api.module_graph.find_node(name)]
    api.add_imports(*contents.modules(hosts))
    api.add_imports("OpenGL.platform.egl")  # PyOpenGL picks it by name, under Wayland
    api.add_datas([*contents.stock_files(), *contents.program_files(api.analysis.inputs)])
    api.add_datas(copy_metadata("grove-ui", recursive=True))  # for the licence texts
