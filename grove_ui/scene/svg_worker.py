"""The process that runs resvg, which cannot be interrupted, and aborts if memory runs out.

It reads requests from its standard input. What it writes is resvg's warnings, then a line that
starts with the request's token, then the PNG. It imports little, so that it starts quickly.
"""

import marshal
import os
import signal
import sys
import time

FLAG = "--grove-ui-draw-svg"
MEMORY = 2**30  # bytes
is_hooked = False  # whether this is a frozen program that runs `serve` when it is given FLAG


def serve() -> None:
    import resvg_py

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the game, whose end ends this
    _limit_memory()
    with open(0, "rb") as requests, open(1, "wb") as replies:
        os.write(1, FLAG.encode() + b"\n")
        while requests.peek(1):
            token, seconds, options = marshal.loads(marshal.load(requests))
            start = time.process_time()
            _end_after(seconds)
            try:
                outcome, reply = b"drawn", resvg_py.svg_to_bytes(**options, log_information=True)
            except BaseException as error:  # a panic in Rust is no Exception
                outcome, reply = b"refused", str(error).encode()
            _end_after(0)
            spent = time.process_time() - start
            replies.write(b"\n%s %s %f %d\n%s" % (token, outcome, spent, len(reply), reply))
            replies.flush()


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        for limit, most in (resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, MEMORY):
            try:  # noqa: SIM105
                resource.setrlimit(limit, (most, most))
            except (ValueError, OSError):  # it is lower already, or the system has no such limit
                pass


def _end_after(seconds: float) -> None:
    """Or never, for 0. resvg keeps Python's lock, so no Python code could do this."""
    if sys.platform == "win32":
        import faulthandler

        faulthandler.cancel_dump_traceback_later()
        if seconds:
            faulthandler.dump_traceback_later(seconds, exit=True, file=2)
    else:  # processor time, so that a busy machine refuses nothing
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)
