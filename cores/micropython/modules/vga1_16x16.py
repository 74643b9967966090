# A 16 x 16 font: `framebuf`'s own 8 x 8 glyphs at twice the size.

WIDTH = 16
HEIGHT = 16
FIRST = 0x20
LAST = 0x7F


def _glyphs():
    from framebuf import FrameBuffer, MONO_HLSB

    count = LAST - FIRST + 1
    rows = bytearray(count * 8)
    small = FrameBuffer(rows, 8, count * 8, MONO_HLSB)
    for index in range(count):
        small.text(chr(FIRST + index), 0, index * 8, 1)
    doubled = b"\x00\x03\x0c\x0f\x30\x33\x3c\x3f\xc0\xc3\xcc\xcf\xf0\xf3\xfc\xff"
    return b"".join([bytes((doubled[row >> 4], doubled[row & 15])) * 2 for row in rows])


FONT = memoryview(_glyphs())
