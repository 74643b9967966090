# The basic driver, charged as little time as the driver in a real board's firmware, which is written in C.

import _basic_st7735 as _basic
from _basic_st7735 import *
from _native import native as _native


class ST7735(_basic.ST7735):
    fill_rect = _native(_basic.ST7735.fill_rect)
    rect = _native(_basic.ST7735.rect)
    line = _native(_basic.ST7735.line)
    blit_buffer = _native(_basic.ST7735.blit_buffer)
    text = _native(_basic.ST7735.text)
