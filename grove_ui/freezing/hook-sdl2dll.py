# noqa: N999
"""SDL's binaries, which pysdl2 opens by path."""

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs

datas = collect_data_files("sdl2dll")  # codecs, whose names end in a version
binaries = collect_dynamic_libs("sdl2dll")
excludedimports = ["pip"]  # only asked for its version, to word a warning
