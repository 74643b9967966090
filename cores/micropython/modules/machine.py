# The ESP32 port's `machine`, as far as this board has the hardware. The host keeps the hardware's state.

import _board
import _host
from _calls import HOLD_CALLBACKS, PIN_CONFIGURE, PIN_IRQ, PIN_READ, PIN_WRITE, PWM_SET, SPI_WRITE
from _calls import TIMER_ELAPSED, TIMER_SET
from uctypes import addressof as _address

PWRON_RESET, HARD_RESET, WDT_RESET, DEEPSLEEP_RESET, SOFT_RESET = 1, 2, 3, 4, 5

_UNCHANGED = -1
_MISSING_PINS = (24, 28, 29, 30, 31)
_FIRST_INPUT_ONLY = 34
_frequency = 240_000_000


def _address_of_handler(handler):
    """The host knows a handler only by this, so the caller must keep it from the garbage collector."""
    if handler is None:
        return 0
    if not callable(handler):
        raise ValueError("callback must be None or a callable object")
    return id(handler)


class Pin:
    IN = 1
    OUT = 3
    OPEN_DRAIN = 7
    PULL_DOWN = 1
    PULL_UP = 2
    IRQ_RISING = 1
    IRQ_FALLING = 2

    _interrupts = {}

    def __init__(self, id, mode=None, pull=_UNCHANGED, *, value=None, drive=None, hold=None):
        if isinstance(id, Pin):
            id = id._id
        if not isinstance(id, int) or not 0 <= id < 40 or id in _MISSING_PINS:
            raise ValueError("invalid pin")
        self._id = id
        Pin.init(self, mode, pull, value=value)

    def init(self, mode=None, pull=_UNCHANGED, *, value=None, drive=None, hold=None):
        if mode in (Pin.OUT, Pin.OPEN_DRAIN) and self._id >= _FIRST_INPUT_ONLY:
            raise ValueError("pin can only be input")
        if value is not None:
            self.value(value)
        _host(PIN_CONFIGURE, self._id, _UNCHANGED if mode is None else mode, pull or 0)

    def value(self, value=None):
        if value is None:
            return _host(PIN_READ, self._id, 0)
        _host(PIN_WRITE, self._id, 1 if value else 0)

    __call__ = value

    def on(self):
        _host(PIN_WRITE, self._id, 1)

    def off(self):
        _host(PIN_WRITE, self._id, 0)

    def toggle(self):
        self.value(not self.value())

    def irq(self, handler=None, trigger=IRQ_RISING | IRQ_FALLING, wake=None, *, priority=1, hard=False):
        _host(PIN_IRQ, self._id, trigger, _address_of_handler(handler), id(self))
        Pin._interrupts[self._id] = (handler, self)

    # On hardware there is one object for each pin, and handlers tell by it which one they were called for.
    def __eq__(self, other):
        return isinstance(other, Pin) and self._id == other._id

    def __hash__(self):
        return self._id

    def __repr__(self):
        return "Pin(%d)" % self._id


class SPI:
    MSB = 0
    LSB = 1

    _FASTEST = 80_000_000
    _DEFAULT_PINS = {1: (14, 13), 2: (18, 23)}

    def __init__(self, id, baudrate=500_000, **settings):
        if id not in SPI._DEFAULT_PINS:
            raise ValueError("SPI(%s) doesn't exist" % id)
        self._begin(SPI._DEFAULT_PINS[id], baudrate, settings)

    def _begin(self, pins, baudrate, settings):
        self._sck, self._mosi = pins
        self._firstbit = SPI.MSB
        self.init(baudrate, **settings)

    def init(self, baudrate=None, *, polarity=0, phase=0, bits=8, firstbit=None, sck=None, mosi=None, miso=None):
        if baudrate is not None:
            if baudrate < 1:
                raise ValueError("invalid baudrate")
            self._baudrate = int(min(baudrate, SPI._FASTEST))
        if firstbit is not None:
            self._firstbit = firstbit
        if sck is not None:
            self._sck = Pin(sck)._id
        if mosi is not None:
            self._mosi = Pin(mosi)._id
        self._active = True

    def deinit(self):
        self._active = False

    def write(self, buffer):
        if not self._active:
            raise OSError("transfer on deinitialized SPI")
        # The items of an array, or of a view of one, may be wider than a byte.
        data = buffer if isinstance(buffer, (bytes, bytearray)) else bytes(memoryview(buffer))
        _host(SPI_WRITE, self._sck, self._mosi, self._baudrate, self._firstbit, _address(data), len(data))

    # Nothing is wired to MISO, so every read gives zeros.
    def read(self, count, write=0):
        self.write(bytes((write,)) * count)
        return bytes(count)

    def readinto(self, buffer, write=0):
        buffer[:] = self.read(len(buffer), write)

    def write_readinto(self, source, buffer):
        if len(source) != len(buffer):
            raise ValueError("buffers must be the same length")
        self.write(source)
        buffer[:] = bytes(len(buffer))

    def __repr__(self):
        return "SPI(baudrate=%d, sck=%d, mosi=%d)" % (self._baudrate, self._sck, self._mosi)


class SoftSPI(SPI):
    def __init__(self, baudrate=500_000, *, sck, mosi, **settings):
        self._begin((Pin(sck)._id, Pin(mosi)._id), baudrate, settings)


class Timer:
    ONE_SHOT = 0
    PERIODIC = 1

    _callbacks = {}

    def __init__(self, id, **settings):
        if id not in (-1, 0, 1, 2, 3):
            raise ValueError("invalid Timer number")
        self._id = id & 3  # older firmware took -1, and much code still gives it
        if settings:
            self.init(**settings)

    def init(self, *, mode=PERIODIC, callback=None, period=0xFFFFFFFF, tick_hz=1000, freq=None, hard=False):
        if period < 0 if freq is None else freq <= 0:
            raise ValueError("invalid period or frequency")
        microseconds = period * 1e6 / tick_hz if freq is None else 1e6 / freq
        _host(TIMER_SET, self._id, microseconds, mode, _address_of_handler(callback), id(self))
        Timer._callbacks[self._id] = (callback, self)

    def deinit(self):
        _host(TIMER_SET, self._id, -1, 0, 0, 0)

    def value(self):
        return _host(TIMER_ELAPSED, self._id, 0)

    def __repr__(self):
        return "Timer(%d)" % self._id


class PWM:
    def __init__(self, pin, freq=5000, duty=None, *, duty_u16=None, duty_ns=None):
        self._pin = Pin(pin, Pin.OUT, value=0)._id
        self._share = 0.5
        self.init(freq, duty, duty_u16=duty_u16, duty_ns=duty_ns)

    def init(self, freq=None, duty=None, *, duty_u16=None, duty_ns=None):
        self._active = False
        if freq is not None:
            self.freq(freq)
        for setter, value in ((self.duty, duty), (self.duty_u16, duty_u16), (self.duty_ns, duty_ns)):
            if value is not None:
                setter(value)
        self._active = True
        self._apply()

    def deinit(self):
        self._active = False
        _host(PWM_SET, self._pin, 0, 0)

    def freq(self, value=None):
        if value is None:
            return self._hz
        if not 1 <= value <= 40_000_000:
            raise ValueError("frequency must be from 1Hz to 40MHz")
        self._hz = int(value)
        self._apply()

    def duty(self, value=None):
        return self._duty("duty", value, 1023, 1024)

    def duty_u16(self, value=None):
        return self._duty("duty_u16", value, 65535, 65536)

    def duty_ns(self, value=None):
        period = 1_000_000_000 // self._hz
        return self._duty("duty_ns", value, period, period)

    def _duty(self, name, value, most, scale):
        if value is None:
            return min(round(self._share * scale), most)
        if not 0 <= value <= most:
            raise ValueError("%s must be from 0 to %d" % (name, most))
        self._share = 1.0 if value == most else value / scale
        self._apply()

    def _apply(self):
        if self._active:
            _host(PWM_SET, self._pin, self._hz, self._share)

    def __repr__(self):
        return "PWM(Pin(%d), freq=%d, duty=%d)" % (self._pin, self._hz, self.duty())


def freq(hz=None):
    global _frequency
    if hz is None:
        return _frequency
    if hz // 1_000_000 not in (20, 40, 80, 160, 240):
        raise ValueError("frequency must be 20MHz, 40MHz, 80MHz, 160MHz or 240MHz")
    _frequency = int(hz)


def idle():
    _board.sleep_us(1000)


def lightsleep(ms):
    _board.sleep_us(ms * 1e3)


def disable_irq():
    _host(HOLD_CALLBACKS, 1, 0)
    return 0


def enable_irq(state=0):
    _host(HOLD_CALLBACKS, 0, 0)


def unique_id():
    return b"\x02RETRO"


def reset_cause():
    return PWRON_RESET


def reset():
    _board.stop(0)


soft_reset = reset
