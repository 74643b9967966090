# The classes of `machine` that use one pin.

import _basic_machine as _basic
import _board
import _host
from _calls import PIN_CONFIGURE, PIN_WRITE
from _full_calls import ADC_READ, CHIP, DAC_WRITE, PIN_COUNT

_IS_ESP32 = _board.PLATFORM == "esp32"
_UNCHANGED = -1
_PICO_LED = 25
_PICO_FIRST_ADC = 26
_FIRST_INPUT_ONLY = 34


def _exists(number):
    if CHIP == "esp32":
        return number < 40 and number not in _basic._MISSING_PINS
    return number < {"pico": 30, "esp8266": 17, "esp32c6": 24}.get(CHIP, PIN_COUNT)


class _Interrupt:
    def __init__(self, pin):
        self._pin = pin

    def trigger(self):
        return Pin._triggers.get(self._pin, 0)

    flags = trigger


class Pin(_basic.Pin):
    IN, OUT, OPEN_DRAIN = (1, 3, 7) if _IS_ESP32 else (0, 1, 2)
    PULL_UP, PULL_DOWN = (2, 1) if _IS_ESP32 else (1, 2)
    ALT_SPI = OUT
    DRIVE_0, DRIVE_1, DRIVE_2, DRIVE_3 = range(4)

    # The host has the ESP32's numbers.
    _MODES = {IN: 1, OUT: 3, OPEN_DRAIN: 7}
    _PULLS = {PULL_UP: 2, PULL_DOWN: 1, _UNCHANGED: _UNCHANGED}
    _triggers = {}

    def __init__(self, id, mode=None, pull=_UNCHANGED, *, value=None, drive=None, hold=None, alt=None):
        if isinstance(id, Pin):
            id = id._id
        elif id in ("LED", "WL_GPIO0"):
            id = _PICO_LED
        elif isinstance(id, str) and id.startswith("GP") and id.lstrip("GPIO").isdigit():
            id = int(id.lstrip("GPIO"))
        if not isinstance(id, int) or not 0 <= id < PIN_COUNT:
            raise ValueError("invalid pin")
        if not _exists(id):
            _board.tolerate(ValueError, "invalid pin")
        self._id = id
        Pin.init(self, mode, pull, value=value)

    def init(self, mode=None, pull=_UNCHANGED, *, value=None, drive=None, hold=None, alt=None):
        if CHIP == "esp32" and mode in (Pin.OUT, Pin.OPEN_DRAIN) and _FIRST_INPUT_ONLY <= self._id < 40:
            _board.tolerate(ValueError, "pin can only be input")
        if value is not None:
            _host(PIN_WRITE, self._id, 1 if value else 0)
        _host(PIN_CONFIGURE, self._id, Pin._MODES.get(mode, _UNCHANGED), Pin._PULLS.get(pull, 0))

    high = _basic.Pin.on
    low = _basic.Pin.off

    def irq(self, *args, **settings):
        if args or settings:
            if settings.get("hard") and _IS_ESP32:
                _board.tolerate(TypeError, "Pin.irq has no argument 'hard'")
            self.value()  # as for any read, the host now takes the pin for an input
            super().irq(*args, **settings)
            Pin._triggers[self._id] = args[1] if len(args) > 1 else settings.get("trigger", 3)
        return _Interrupt(self._id)


# The basic classes make pins too.
_basic.Pin = Pin


class Signal:
    def __init__(self, pin, *args, invert=False, **settings):
        self._pin = pin if isinstance(pin, Pin) else Pin(pin, *args, **settings)
        self._invert = bool(invert)

    def value(self, value=None):
        if value is None:
            return self._pin.value() ^ self._invert
        self._pin.value(bool(value) ^ self._invert)

    __call__ = value

    def on(self):
        self.value(1)

    def off(self):
        self.value(0)


class PWM(_basic.PWM):
    # What each pin was last set to. A new PWM on a pin carries on from there.
    _settings = {}

    def __init__(self, pin, freq=None, duty=None, *, duty_u16=None, duty_ns=None, invert=False):
        self._pin = Pin(pin, Pin.OUT, value=0)._id
        self._invert = invert
        self._hz, self._share = PWM._settings.get(self._pin, (5000, 0.5) if _IS_ESP32 else (1000, 0.0))
        self.init(freq, duty, duty_u16=duty_u16, duty_ns=duty_ns)

    def init(self, freq=None, duty=None, *, invert=None, **duties):
        self._ended = False
        if invert is not None:
            self._invert = invert
        super().init(freq, duty, **duties)

    def deinit(self):
        self._ended = True
        PWM._settings.pop(self._pin, None)
        super().deinit()

    def freq(self, value=None):
        if value is not None and value < 1:
            # An ESP8266 takes this, and programs use it for a rest.
            if CHIP != "esp8266":
                _board.tolerate(ValueError, "freq too small")
            value = 1
        return super().freq(_board.whole(value))

    def _duty(self, name, value, most, scale):
        if value is not None:
            _board.whole(value)
            if self._ended and _IS_ESP32:
                _board.tolerate(RuntimeError, "PWM is inactive")
            elif not _IS_ESP32:
                self._active = True
            elif not 0 <= value <= most:
                _board.tolerate(ValueError, "%s must be from 0 to %d" % (name, most))
            value = max(0, min(value, most))
        return super()._duty(name, value, most, scale)

    def _apply(self):
        if self._active:
            PWM._settings[self._pin] = (self._hz, self._share)
            _host(_basic.PWM_SET, self._pin, self._hz, 1 - self._share if self._invert else self._share)


class ADC:
    ATTN_0DB, ATTN_2_5DB, ATTN_6DB, ATTN_11DB = range(4)
    WIDTH_9BIT, WIDTH_10BIT, WIDTH_11BIT, WIDTH_12BIT = range(9, 13)
    CORE_TEMP = 4

    def __init__(self, source, *, atten=None, sample_ns=None):
        if CHIP == "esp8266":
            self._pin = 17  # A0, which is no GPIO
        elif CHIP == "pico" and source in range(5):
            self._pin = _PICO_FIRST_ADC + source
        else:
            self._pin = Pin(source)._id
        self._bits = 10 if CHIP == "esp8266" else 12
        self.read()  # while the line that names it is running

    def read(self):
        return _host(ADC_READ, self._pin, 0) >> 12 - self._bits

    def read_u16(self):
        reading = _host(ADC_READ, self._pin, 0)
        return reading << 4 | reading >> 8

    def read_uv(self):
        return _host(ADC_READ, self._pin, 0) * 3_300_000 // 4095

    def width(self, bits):
        # Older firmware numbered the widths from 0.
        self._bits = bits + 9 if bits < 4 else bits

    def atten(self, attenuation):
        pass

    def init(self, **settings):
        pass

    deinit = init


class DAC:
    def __init__(self, pin, **settings):
        self._pin = Pin(pin)._id
        if self._pin not in (25, 26):
            _board.tolerate(ValueError, "invalid Pin for DAC")

    def write(self, value):
        if not 0 <= value <= 255:
            raise ValueError("value out of range")
        _host(DAC_WRITE, self._pin, _board.whole(value))

    def deinit(self):
        pass
