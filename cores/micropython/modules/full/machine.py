# `machine` for any of the chips: all that any of them has. Where they disagree, the chip that was chosen decides.

import utime as _time
import _basic_machine as _basic
import _board
from _basic_machine import *
from _machine_pins import ADC, DAC, PWM, Pin, Signal
from _machine_buses import I2C, SPI, SoftI2C, SoftSPI, send_to_leds as _send
import _host
from _full_calls import CHIP as _CHIP, TIMER_CHOOSE as _TIMER_CHOOSE

_frequency = {"pico": 125_000_000, "esp8266": 80_000_000}.get(_CHIP, 240_000_000)


class Timer(_basic.Timer):
    def __init__(self, id=-1, **settings):
        if _board.PLATFORM == "esp32" and id > 3:
            _board.tolerate(ValueError, "invalid Timer number")
        # Any other is a software timer, which has a number only while it runs.
        self._is_hardware = _board.PLATFORM == "esp32" and 0 <= id <= 3
        self._id = id if self._is_hardware else -1
        if settings:
            self.init(**settings)

    def init(self, **settings):
        _board.whole(settings.get("period"))
        if not self._is_hardware:
            self._id = _host(_TIMER_CHOOSE, self._id, id(self), 1)
            if self._id < 0:
                raise OSError(12)
        super().init(**settings)

    def deinit(self):
        if not self._is_hardware:
            self._id = _host(_TIMER_CHOOSE, self._id, id(self), 0)
        super().deinit()


class WDT:
    """It never resets the board."""

    def __init__(self, id=0, timeout=5000):
        pass

    def feed(self):
        pass


class RTC:
    _offset = 0
    _memory = b""

    def __init__(self, id=0):
        pass

    def datetime(self, given=None):
        if given is None:
            year, month, day, hour, minute, second, weekday = _time.gmtime(_time.time() + RTC._offset)[:7]
            return (year, month, day, weekday, hour, minute, second, 0)
        RTC._offset = _time.mktime(tuple(given[:3]) + tuple(given[4:7]) + (0, 0)) - _time.time()

    def memory(self, data=None):
        if data is None:
            return RTC._memory
        RTC._memory = bytes(data)


def freq(hz=None):
    global _frequency
    if hz is None:
        return _frequency
    if _board.PLATFORM == "esp32" and hz // 1_000_000 not in (20, 40, 80, 160, 240):
        _board.tolerate(ValueError, "frequency must be 20MHz, 40MHz, 80MHz, 160MHz or 240MHz")
    _frequency = int(hz)


def time_pulse_us(pin, level, timeout_us=1_000_000):
    """-2 if the pulse does not begin in time, and -1 if it does not end."""
    for failure, waiting_at in ((-2, not level), (-1, bool(level))):
        start = _board.microseconds()
        while pin.value() == waiting_at:
            if _board.microseconds() - start >= timeout_us:
                return failure
    return _board.microseconds() - start


def bitstream(pin, encoding, timing, buffer):
    _send(pin, buffer, 3)


def lightsleep(ms=1):
    _basic.lightsleep(ms)


def deepsleep(ms=0):
    """A real board starts again afterwards. Here, as with `reset`, the program ends."""
    reset()
