# The built-in `framebuf`, which also takes a buffer that is too short, as MicroPython did before 1.22.

import _board
from framebuf import *

_Builtin = FrameBuffer
_BITS = {RGB565: 16, GS8: 8, GS4_HMSB: 4, GS2_HMSB: 2}


class FrameBuffer(_Builtin):
    def __init__(self, buffer, width, height, format, *stride):
        try:
            super().__init__(buffer, width, height, format, *stride)
        except ValueError:
            padding = (max(width, 0, *stride) + 7) * (max(height, 0) + 7) * _BITS.get(format, 1) // 8
            super().__init__(bytearray(buffer) + bytes(padding), width, height, format, *stride)
            _board.tolerate(ValueError, "the buffer is too short for this FrameBuffer")
