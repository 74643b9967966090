# The built-in `uos`, with what the ESP32 port adds. `os` takes its names from here.

from uos import *
import _host
from _calls import SEED as _SEED
from collections import namedtuple as _namedtuple

_state = None


def uname():
    result = _namedtuple("uname_result", ("sysname", "nodename", "release", "version", "machine"))
    return result("esp32", "esp32", "1.27.0", "v1.27.0 on 2025-12-10", "Retrobench board with ESP32")


def urandom(count):
    """The top bytes of a linear congruential generator, which leaves the sequence of `random` alone."""
    global _state
    if _state is None:
        _state = int(_host(_SEED, 0, 0)) * 0x9E3779B9
    result = bytearray(count)
    for index in range(count):
        _state = (_state * 1664525 + 1013904223) & 0xFFFFFFFF
        result[index] = _state >> 24
    return bytes(result)
