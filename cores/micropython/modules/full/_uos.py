# The basic `uos`, with each chip's own name.

import _board
from _basic__uos import *
from _full_calls import CHIP as _CHIP

_basic_uname = uname
_MACHINES = {
    "esp32s3": "Generic ESP32S3 module with ESP32S3",
    "esp32c6": "ESP32C6 module with ESP32C6",
    "pico": "Raspberry Pi Pico with RP2040",
    "esp8266": "ESP module with ESP8266",
}


def uname():
    basic = _basic_uname()
    machine = _MACHINES.get(_CHIP, basic.machine)
    return type(basic)(_board.PLATFORM, _board.PLATFORM, basic.release, basic.version, machine)


def statvfs(path):
    """4 MB in blocks of 4096 bytes, of which half are said to be free."""
    return (4096, 4096, 1024, 512, 512, 0, 0, 0, 0, 255)


def sync():
    pass
