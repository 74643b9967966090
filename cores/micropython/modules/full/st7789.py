# A driver for ST7789 panels of 240 x 320, 240 x 240 and 135 x 240. It adds to the one for the ST7735.

import math as _math
import st7735 as _small
from _native import native as _native
from st7735 import BLACK, BLUE, CYAN, GREEN, MAGENTA, RED, WHITE, YELLOW, color565
from struct import pack as _pack

RGB, BGR = 0x00, 0x08

_SCRLAR = b"\x33"
_VSCSAD = b"\x37"
_GCTRL = b"\xb7"
# The glass's first column and row in each rotation.
_OFFSETS = {
    (135, 240): ((52, 40), (40, 53), (53, 40), (40, 52)),
    (240, 240): ((0, 0), (0, 0), (0, 80), (80, 0)),
}


class ST7789(_small.ST7735):
    def __init__(self, spi, width, height, reset=None, dc=None, cs=None, backlight=None, rotation=0, **settings):
        super().__init__(spi, width, height, reset, dc, cs, backlight, rotation)

    def rotation(self, rotation):
        # `init` comes here after its reset, and before its first pixel.
        self._send(_GCTRL, b"\x35")
        super().rotation(rotation)

    def offset(self, x, y):
        self._offset = (x, y)

    def vscrdef(self, top, rows, bottom):
        self._send(_SCRLAR, _pack(">HHH", top, rows, bottom))

    def vscsad(self, row):
        self._send(_VSCSAD, _pack(">H", row))

    @_native
    def circle(self, x, y, radius, color):
        for across, down in _octant(radius):
            for dx, dy in ((across, down), (down, across)):
                for px, py in ((x + dx, y + dy), (x - dx, y + dy), (x + dx, y - dy), (x - dx, y - dy)):
                    self.pixel(px, py, color)

    @_native
    def fill_circle(self, x, y, radius, color):
        for across, down in _octant(radius):
            for dx, dy in ((across, down), (down, across)):
                self.hline(x - dx, y - dy, 2 * dx + 1, color)
                self.hline(x - dx, y + dy, 2 * dx + 1, color)

    @_native
    def polygon(self, points, x, y, color, angle=0, center_x=0, center_y=0):
        corners = _placed(points, x, y, angle, center_x, center_y)
        for start, end in zip(corners, corners[1:]):
            self.line(start[0], start[1], end[0], end[1], color)

    @_native
    def fill_polygon(self, points, x, y, color, angle=0, center_x=0, center_y=0):
        corners = _placed(points, x, y, angle, center_x, center_y)
        edges = list(zip(corners, corners[1:] + corners[:1]))
        rows = [row for _, row in corners]
        for row in range(max(min(rows), 0), min(max(rows) + 1, self.height())):
            crossings = sorted(
                x0 + (row - y0) * (x1 - x0) // (y1 - y0) for (x0, y0), (x1, y1) in edges if (y0 <= row) != (y1 <= row)
            )
            for at in range(0, len(crossings), 2):
                self.hline(crossings[at], row, crossings[at + 1] - crossings[at] + 1, color)

    @_native
    def bitmap(self, image, x, y, index=0):
        """`image` has WIDTH, HEIGHT, BPP, BITMAP, and a PALETTE of colours with their bytes swapped."""
        count = image.WIDTH * image.HEIGHT
        pixels = bytearray()
        for pixel in range(index * count, (index + 1) * count):
            pixels.extend(_pack("<H", image.PALETTE[_bits(image.BITMAP, pixel * image.BPP, image.BPP)]))
        self.blit_buffer(pixels, x, y, image.WIDTH, image.HEIGHT)

    @_native
    def write(self, font, text, x, y, fg=WHITE, bg=BLACK):
        """In a proportional font, which has MAP, WIDTHS, HEIGHT, OFFSETS, OFFSET_WIDTH and BITMAPS."""
        start = x
        colors = (_pack(">H", bg), _pack(">H", fg))
        for index in [font.MAP.index(character) for character in text if character in font.MAP]:
            width = font.WIDTHS[index]
            first = _bits(font.OFFSETS, index * font.OFFSET_WIDTH * 8, font.OFFSET_WIDTH * 8)
            pixels = b"".join([colors[_bits(font.BITMAPS, first + at, 1)] for at in range(width * font.HEIGHT)])
            self.blit_buffer(pixels, x, y, width, font.HEIGHT)
            x += width
        return x - start

    def write_len(self, font, text):
        return sum(font.WIDTHS[font.MAP.index(character)] for character in text if character in font.MAP)

    def _turn(self, rotation):
        super()._turn(rotation)
        self._offset = _OFFSETS[self._size][self._rotation] if self._size in _OFFSETS else (0, 0)

    def _window(self, left, top, right, bottom):
        x, y = self._offset
        super()._window(left + x, top + y, right + x, bottom + y)


def _octant(radius):
    across, down = radius, 0
    while down <= across:
        yield across, down
        down += 1
        if across * (across - 1) + down * down >= radius * radius:
            across -= 1


def _placed(points, x, y, angle, center_x, center_y):
    cos, sin = _math.cos(angle), _math.sin(angle)
    moved = [(px - center_x, py - center_y) for px, py in points]
    return [(x + center_x + round(px * cos - py * sin), y + center_y + round(px * sin + py * cos)) for px, py in moved]


def _bits(data, first, count):
    value = 0
    for at in range(first, first + count):
        value = value << 1 | data[at >> 3] >> (7 - at % 8) & 1
    return value
