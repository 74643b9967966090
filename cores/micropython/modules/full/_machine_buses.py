# The SPI and I2C buses of `machine`, and the one wire of NeoPixels. Any bus may be on any pins.

import _basic_machine as _basic
import _board
import _host
from _full_calls import CHIP, I2C_WRITE, ONE_WIRE_WRITE, PIN_RESERVE
from _machine_pins import Pin
from uctypes import addressof

# By bus: SCK and MOSI, and SCL and SDA.
if CHIP == "pico":
    _SPI_PINS, _I2C_PINS = {0: (18, 19), 1: (10, 11)}, {0: (5, 4), 1: (7, 6)}
else:
    _SPI_PINS, _I2C_PINS = {1: (14, 13), 2: (18, 23)}, {0: (18, 19), 1: (25, 26)}
_SOFTWARE = -1
_NO_DEVICE = 5 if CHIP == "pico" else 19


def _reserved(pin):
    number = Pin(pin)._id
    _host(PIN_RESERVE, number, 0)
    return number


def send_to_leds(pin, buffer, bytes_each, sent=0):
    """The first `sent` bytes have been sent before, and take no time."""
    data = _board.bytes_of(buffer)
    _host(ONE_WIRE_WRITE, pin._id, bytes_each, addressof(data), len(data), sent)


class SPI(_basic.SPI):
    def __init__(self, id, baudrate=500_000, **settings):
        if id not in (_SOFTWARE, 0, 1, 2):
            raise ValueError("SPI(%s) doesn't exist" % id)
        if id != _SOFTWARE and id not in _SPI_PINS:
            _board.tolerate(ValueError, "SPI(%d) doesn't exist" % id)
        self._begin(_SPI_PINS.get(id, _SPI_PINS[1]), baudrate, settings)

    def init(self, baudrate=None, **settings):
        for name in ("sck", "mosi", "miso"):
            if settings.get(name) is not None:
                _reserved(settings[name])
        super().init(_board.whole(baudrate), **settings)

    def write(self, buffer):
        if not self._active:
            _board.tolerate(OSError, "transfer on deinitialized SPI")
            self._active = True
        _basic.SPI.write(self, buffer)


class SoftSPI(SPI):
    def __init__(self, baudrate=500_000, *, sck, mosi, miso=None, **settings):
        if miso is None:
            _board.tolerate(ValueError, "must specify all of sck/mosi/miso")
        super().__init__(_SOFTWARE, baudrate, sck=sck, mosi=mosi, miso=miso, **settings)


class I2C:
    def __init__(self, id=_SOFTWARE, scl=None, sda=None, *, freq=400_000, timeout=None):
        if isinstance(id, Pin):
            id, scl, sda = _SOFTWARE, id, scl if sda is None else sda
        self._scl, self._sda = _I2C_PINS.get(id, _I2C_PINS[0])
        self.init(scl, sda, freq=freq)

    def init(self, scl=None, sda=None, *, freq=400_000, timeout=None):
        if scl is not None:
            self._scl = _reserved(scl)
        if sda is not None:
            self._sda = _reserved(sda)
        self._hz = _board.whole(freq)

    def deinit(self):
        pass

    def _answers(self, address, data):
        return _host(I2C_WRITE, self._scl, self._sda, self._hz, address, addressof(data), len(data))

    def scan(self):
        return [address for address in range(0x08, 0x78) if self._answers(address, b"")]

    def writeto(self, address, buffer, stop=True):
        data = _board.bytes_of(buffer)
        if not self._answers(address, data):
            raise OSError(_NO_DEVICE)
        return len(data)

    def writevto(self, address, buffers, stop=True):
        data = bytearray()
        for buffer in buffers:
            data.extend(_board.bytes_of(buffer))
        return self.writeto(address, data)

    def writeto_mem(self, address, register, buffer, *, addrsize=8):
        self.writevto(address, (register.to_bytes(addrsize // 8, "big"), buffer))

    # No part has anything to say, so every read gives zeros.
    def readfrom(self, address, count, stop=True):
        self.writeto(address, b"")
        return bytes(count)

    def readfrom_into(self, address, buffer, stop=True):
        buffer[:] = self.readfrom(address, len(buffer))

    def readfrom_mem(self, address, register, count, *, addrsize=8):
        return self.readfrom(address, count)

    def readfrom_mem_into(self, address, register, buffer, *, addrsize=8):
        self.readfrom_into(address, buffer)

    # Older drivers make a transaction by hand.
    def start(self):
        self._transaction = bytearray()

    def write(self, buffer):
        self._transaction.extend(buffer)
        return len(buffer)

    def stop(self):
        if self._transaction:
            self._answers(self._transaction[0] >> 1, self._transaction[1:])

    def __repr__(self):
        return "I2C(scl=%d, sda=%d, freq=%d)" % (self._scl, self._sda, self._hz)


class SoftI2C(I2C):
    def __init__(self, scl, sda, **settings):
        super().__init__(_SOFTWARE, scl, sda, **settings)
