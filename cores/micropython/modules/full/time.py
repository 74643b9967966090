# The basic `time`, which here tells of the floats that a real board refuses.

import _board
from _basic_time import *

_sleep_us = sleep_us


def sleep_ms(ms):
    _board.whole(ms)
    _sleep_us(ms * 1e3)


def sleep_us(us):
    _board.whole(us)
    _sleep_us(us)
