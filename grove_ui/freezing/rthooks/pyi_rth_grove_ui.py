"""Runs before a frozen program's own code, so that the program can serve as its SVG process."""


def _divert() -> None:
    import sys

    from grove_ui.scene import svg_worker

    if sys.argv[1:] == [svg_worker.FLAG]:
        svg_worker.serve()
        sys.exit()
    svg_worker.is_hooked = True


_divert()
del _divert  # this shares the program's globals
