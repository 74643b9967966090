# The Pico's PIO, as far as programs use it to drive NeoPixels. PIO programs are not run.

from _board import microseconds as _microseconds
from _machine_buses import send_to_leds as _send

# A pause this long ends a frame. A program that sends one LED at a time is quicker, and one that sleeps is slower.
_LATCH_US = 900


class PIO:
    IN_LOW, IN_HIGH, OUT_LOW, OUT_HIGH = range(4)
    SHIFT_LEFT, SHIFT_RIGHT = range(2)
    JOIN_NONE, JOIN_TX, JOIN_RX = range(3)


def asm_pio(**options):
    return lambda program: options


class StateMachine:
    def __init__(self, id, program=None, freq=-1, **settings):
        self._active = False
        self.init(program or {}, freq, **settings)

    def init(self, program, freq=-1, *, sideset_base=None, pull_thresh=None, **settings):
        self._pin = sideset_base
        self._bytes_each = 3 if (pull_thresh or program.get("pull_thresh")) == 24 else 4
        self._frame = bytearray()
        self._sent_at = 0

    def active(self, active=None):
        if active is None:
            return self._active
        self._active = bool(active)

    def put(self, words, shift=0):
        if not self._active or self._pin is None:
            return
        if _microseconds() - self._sent_at > _LATCH_US:
            self._frame = bytearray()
        sent = len(self._frame)
        for word in (words,) if isinstance(words, int) else words:
            self._frame.extend((word << shift & 0xFFFFFFFF).to_bytes(4, "big")[: self._bytes_each])
        _send(self._pin, self._frame, self._bytes_each, sent)
        self._sent_at = _microseconds()


def bootsel_button():
    return 0
