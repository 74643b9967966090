# Starts the user's program, and reports how it ended.
#
# `_host(call, ...)` is the only way out of Python. It takes at least three numbers, so short calls are padded with 0.

import builtins
import gc
import sys
import uctypes
import _host
from _calls import CAPTURE, CLOCK, EXIT, FAULT, HOLD_CALLBACKS, IDLE, SLEEP

# With nothing on the path, this is the built-in module and not ours.
_rom = sys.path.pop()
import time as builtin_time

_PLATFORM = "esp32"
_globals = None


def microseconds():
    return int(_host(CLOCK, 0, 0))


def sleep_us(duration):
    end = float(_host(CLOCK, 0, 0) + duration)
    while _host(SLEEP, end, 0):  # callbacks run at this loop's branch
        pass


def _input(prompt=""):
    print(prompt, end="")
    line = sys.stdin.readline()
    if not line:
        raise EOFError
    return line.rstrip("\r\n")


def stop(code):
    _host(EXIT, code, 0)


def _rename_platform(name):
    """`sys` is read-only, so the string itself is changed. Its third and fourth words are its length and address."""
    fields = {"length": 8 | uctypes.UINT32, "address": 12 | uctypes.UINT32}
    platform = uctypes.struct(id(sys.platform), fields)
    platform.length, platform.address = len(name), uctypes.addressof(name)


def prepare(program_globals):
    global _globals
    _globals = program_globals
    # `utime` is never looked for on the path. `time` is, so the user may still have their own.
    sys.path.append(_rom)
    __import__("time")
    sys.modules["utime"] = sys.modules.pop("time")
    for name in ("uos", "micropython"):
        sys.modules[name] = __import__("_" + name)
    _rename_platform(_PLATFORM)
    sys.path[:] = ["", "lib", _rom, ".frozen"]
    # This build's own `input` has nothing to read from.
    builtins.input = _input
    # Collecting often keeps the heap, and so every snapshot, small.
    gc.threshold(64 * 1024)
    gc.collect()


def run(file):
    _globals["__file__"] = file
    try:
        execfile(file, _globals)
        # A real board drops to its prompt here, and its callbacks carry on.
        while _host(IDLE, 0, 0):
            pass
        stop(0)
    except SystemExit as exit:
        code = exit.args[0] if exit.args else None
        if code is not None and not isinstance(code, int):
            print(code)
            code = 1
        stop((code or 0) & 0xFF)
    except BaseException as error:
        _host(HOLD_CALLBACKS, 1, 0)
        _host(CAPTURE, 0, 0)
        sys.print_exception(error)
        _host(FAULT, 0, 0)


def evaluate(expression):
    try:
        value = eval(expression.strip(), _globals)
        text = value if isinstance(value, str) else repr(value)
    except BaseException as error:
        text = "%s: %s" % (type(error).__name__, error)
    _host(CAPTURE, 0, 0)
    sys.stdout.write(text)
    stop(0)
