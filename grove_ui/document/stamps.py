"""Tells one version of a file from the next, without reading it."""

import os
import stat

# It differs once a file has changed, and ends with its size. None while the file is missing.
Stamp = tuple[int, ...] | None


def file_stamp(path: str) -> Stamp:
    """None unless this is a regular file: reading a pipe or a device may never end."""
    try:
        info = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    if not stat.S_ISREG(info.st_mode):
        return None
    return info.st_mtime_ns, info.st_ctime_ns, info.st_ino, info.st_size
