# Adds to the basic `_board` what the rest of the full modules need.

import builtins
import sys
import uctypes

# A program may empty `sys.modules`. The board's inner modules cannot be imported twice, so they are put back.
try:
    sys.modules.update({name: module for name, module in _kept_modules.items() if name.startswith("_")})
except NameError:
    pass
import _host
from _full_calls import CHIP, STRICT, WARN
import _basic__board as _basic  # last, because it empties `sys.path` until `prepare`

builtin_time = _basic.builtin_time
microseconds, sleep_us = _basic.microseconds, _basic.sleep_us
run, evaluate, stop = _basic.run, _basic.evaluate, _basic.stop

PLATFORM = {"pico": "rp2", "esp8266": "esp8266"}.get(CHIP, "esp32")
# Where the firmware has its tables of built-in modules.
_MODULE_TABLES = (95600, 96200)


def tolerate(error, text):
    """A real board raises this. We go on, and the host warns once for each line."""
    if STRICT:
        raise error(text)
    text = "a real board raises %s here: %s" % (error.__name__, text)
    _host(WARN, uctypes.addressof(text), len(text))


def whole(number):
    if isinstance(number, float):
        tolerate(TypeError, "can't convert float to int")
        return int(number)
    return number


def bytes_of(buffer):
    """The items of an array, or of a view of one, may be wider than a byte."""
    return buffer if isinstance(buffer, (bytes, bytearray)) else bytes(memoryview(buffer))


def _replace_builtin(old, new):
    """Every import then finds the new module, under either of its names and whatever is in `sys.modules`."""
    start, end = _MODULE_TABLES
    count = (end - start) // 4
    words = uctypes.struct(start, (uctypes.ARRAY, uctypes.UINT32 | count))
    for index in range(count):
        if words[index] == id(old):
            words[index] = id(new)


def prepare(program_globals):
    import framebuf, micropython, uos

    _basic._PLATFORM = PLATFORM
    _basic.prepare(program_globals)
    # None of the user's files may run yet.
    path = sys.path[:]
    sys.path[:] = [_basic._rom]
    import gc, machine, rp2, _framebuf, _native

    sys.modules["framebuf"] = _framebuf
    for old, name in ((builtin_time, "utime"), (framebuf, "framebuf"), (micropython, "micropython"), (uos, "uos")):
        _replace_builtin(old, sys.modules[name])
    builtins._kept_modules = dict(sys.modules)
    builtins._native = _native
    for name in _native.CASTS:
        setattr(builtins, name, getattr(_native, name))
    program_globals.update(gc=gc, machine=machine, rp2=rp2)
    for name in ("machine", "rp2"):
        if name + ".py" in uos.listdir():
            del sys.modules[name]
    sys.path[:] = path
    gc.collect()
