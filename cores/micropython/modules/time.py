# The built-in `time`, with sleeps that pass virtual time and a clock that counts microseconds.

from _board import builtin_time as _builtin, microseconds as _microseconds, sleep_us

_TICKS_MASK = (1 << 30) - 1
_CYCLES_PER_US = 240

gmtime = _builtin.gmtime
localtime = _builtin.localtime
mktime = _builtin.mktime
ticks_add = _builtin.ticks_add
ticks_diff = _builtin.ticks_diff
ticks_ms = _builtin.ticks_ms
time_ns = _builtin.time_ns


def time():
    return _microseconds() // 1_000_000


def ticks_us():
    return _microseconds() & _TICKS_MASK


def ticks_cpu():
    return _microseconds() * _CYCLES_PER_US & _TICKS_MASK


def sleep(seconds):
    sleep_us(seconds * 1e6)


def sleep_ms(ms):
    sleep_us(ms * 1e3)
