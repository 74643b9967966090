# A driver for the ST7735 panel. It draws through `machine.SPI` and three pins, as any other driver would.

from _board import sleep_us as _sleep_us
from framebuf import FrameBuffer as _FrameBuffer, MONO_HLSB as _MONO, RGB565 as _RGB565
from struct import pack as _pack

BLACK = 0x0000
BLUE = 0x001F
RED = 0xF800
GREEN = 0x07E0
CYAN = 0x07FF
MAGENTA = 0xF81F
YELLOW = 0xFFE0
WHITE = 0xFFFF

_SLPIN = b"\x10"
_SLPOUT = b"\x11"
_INVOFF = b"\x20"
_INVON = b"\x21"
_DISPOFF = b"\x28"
_DISPON = b"\x29"
_CASET = b"\x2a"
_RASET = b"\x2b"
_RAMWR = b"\x2c"
_MADCTL = b"\x36"
_COLMOD = b"\x3a"

_ROTATIONS = (b"\x00", b"\x60", b"\xc0", b"\xa0")
_PIXELS_A_WRITE = 512


def color565(red, green=0, blue=0):
    if isinstance(red, (tuple, list)):
        red, green, blue = red[:3]
    return (red & 0xF8) << 8 | (green & 0xFC) << 3 | (blue & 0xF8) >> 3


def _swapped(color):
    """A FrameBuffer stores the low byte first, and the panel wants the high one."""
    return (color & 0xFF) << 8 | color >> 8 & 0xFF


class ST7735:
    def __init__(self, spi, width=128, height=160, reset=None, dc=None, cs=None, backlight=None, rotation=0):
        if dc is None:
            raise ValueError("must specify dc pin")
        self._spi = spi
        self._reset = reset
        self._dc = dc
        self._cs = cs
        self._size = (width, height)
        self._turn(rotation)
        for pin in (reset, dc, cs, backlight):
            if pin is not None:
                pin.init(pin.OUT, value=1)

    def init(self):
        if self._reset is not None:
            self._reset.off()
            _sleep_us(1000)
            self._reset.on()
        # The datasheet asks for 120 ms before SLPOUT, and as long after it.
        _sleep_us(120_000)
        self._send(_SLPOUT)
        _sleep_us(120_000)
        self._send(_COLMOD, b"\x05")
        self.rotation(self._rotation)
        self.fill(BLACK)
        self.on()

    initr = init

    def on(self):
        self._send(_DISPON)

    def off(self):
        self._send(_DISPOFF)

    def sleep_mode(self, asleep):
        self._send(_SLPIN if asleep else _SLPOUT)

    def inversion_mode(self, inverted):
        self._send(_INVON if inverted else _INVOFF)

    def rotation(self, rotation):
        self._turn(rotation)
        self._send(_MADCTL, _ROTATIONS[self._rotation])

    def width(self):
        return self._width

    def height(self):
        return self._height

    def fill(self, color):
        self.fill_rect(0, 0, self._width, self._height, color)

    def fill_rect(self, x, y, w, h, color):
        left, top, right, bottom = self._clip(x, y, w, h)
        if left >= right or top >= bottom:
            return
        self._window(left, top, right, bottom)
        pixel = _pack(">H", color & 0xFFFF)
        whole, rest = divmod((right - left) * (bottom - top), _PIXELS_A_WRITE)
        if whole:
            pixels = pixel * _PIXELS_A_WRITE
            for _ in range(whole):
                self._spi.write(pixels)
        self._spi.write(pixel * rest)
        self._deselect()

    def pixel(self, x, y, color):
        self.fill_rect(x, y, 1, 1, color)

    def hline(self, x, y, length, color):
        self.fill_rect(x, y, length, 1, color)

    def vline(self, x, y, length, color):
        self.fill_rect(x, y, 1, length, color)

    def rect(self, x, y, w, h, color):
        if w > 0 and h > 0:
            self.hline(x, y, w, color)
            self.hline(x, y + h - 1, w, color)
            self.vline(x, y, h, color)
            self.vline(x + w - 1, y, h, color)

    def line(self, x0, y0, x1, y1, color):
        """Bresenham's line, drawn in straight runs."""
        steep = abs(y1 - y0) > abs(x1 - x0)
        if steep:
            x0, y0, x1, y1 = y0, x0, y1, x1
        if x0 > x1:
            x0, y0, x1, y1 = x1, y1, x0, y0
        run, rise = x1 - x0, abs(y1 - y0)
        error, start, y = run // 2, x0, y0
        for x in range(x0, x1 + 1):
            error -= rise
            if error < 0 or x == x1:
                if steep:
                    self.vline(y, start, x - start + 1, color)
                else:
                    self.hline(start, y, x - start + 1, color)
                error += run
                start = x + 1
                y += 1 if y1 > y0 else -1

    def blit_buffer(self, buffer, x, y, w, h):
        left, top, right, bottom = self._clip(x, y, w, h)
        if left >= right or top >= bottom:
            return
        self._window(left, top, right, bottom)
        if right - left == w and bottom - top == h:
            self._spi.write(buffer)
        else:
            data = bytes(memoryview(buffer))
            for row in range(top - y, bottom - y):
                self._spi.write(data[(row * w + left - x) * 2 : (row * w + right - x) * 2])
        self._deselect()

    def text(self, font, text, x, y, fg=WHITE, bg=BLACK):
        w, h = font.WIDTH, font.HEIGHT
        size = (w + 7) // 8 * h
        palette = _FrameBuffer(bytearray(4), 2, 1, _RGB565)
        palette.pixel(0, 0, _swapped(bg))
        palette.pixel(1, 0, _swapped(fg))
        pixels = bytearray(w * h * 2)
        canvas = _FrameBuffer(pixels, w, h, _RGB565)
        if isinstance(text, int):
            text = (text,)
        for code in text:
            if isinstance(code, str):
                code = ord(code)
            if not font.FIRST <= code <= font.LAST:
                continue
            if x + w > self._width:
                break
            start = (code - font.FIRST) * size
            canvas.blit((font.FONT[start : start + size], w, h, _MONO), 0, 0, -1, palette)
            self.blit_buffer(pixels, x, y, w, h)
            x += w

    def _turn(self, rotation):
        self._rotation = rotation % 4
        self._width, self._height = reversed(self._size) if rotation % 2 else self._size

    def _clip(self, x, y, w, h):
        return max(x, 0), max(y, 0), min(x + w, self._width), min(y + h, self._height)

    def _window(self, left, top, right, bottom):
        """Leaves the panel selected, and waiting for pixels."""
        self._command(_CASET, _pack(">HH", left, right - 1))
        self._command(_RASET, _pack(">HH", top, bottom - 1))
        self._command(_RAMWR)

    def _send(self, command, data=None):
        self._command(command, data)
        self._deselect()

    def _command(self, command, data=None):
        if self._cs is not None:
            self._cs.off()
        self._dc.off()
        self._spi.write(command)
        self._dc.on()
        if data:
            self._spi.write(data)

    def _deselect(self):
        if self._cs is not None:
            self._cs.on()
