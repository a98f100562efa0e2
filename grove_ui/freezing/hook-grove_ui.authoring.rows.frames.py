# noqa: N999
"""Narwhals imports every frame library, so following it would bundle all that are installed.

The hook for `frame_rows` adds it to a program that uses one of them.
"""

excludedimports = ["narwhals"]
