# A driver for the SSD1306 OLED, with the names that programs expect. Draw as on any FrameBuffer, and then `show()`.

import framebuf
from _board import sleep_us as _sleep_us

SET_MEM_ADDR = 0x20
SET_COL_ADDR = 0x21
SET_PAGE_ADDR = 0x22
SET_DISP_START_LINE = 0x40
SET_CONTRAST = 0x81
SET_CHARGE_PUMP = 0x8D
SET_SEG_REMAP = 0xA0
SET_ENTIRE_ON = 0xA4
SET_NORM_INV = 0xA6
SET_MUX_RATIO = 0xA8
SET_DISP = 0xAE
SET_COM_OUT_DIR = 0xC0
SET_DISP_OFFSET = 0xD3


class SSD1306(framebuf.FrameBuffer):
    def __init__(self, width, height, external_vcc=False):
        self.width, self.height, self.pages = width, height, height // 8
        self.external_vcc = external_vcc
        self.buffer = bytearray(width * self.pages)
        # Programs for an early driver draw on this.
        self.framebuf = framebuf.FrameBuffer(self.buffer, width, height, framebuf.MONO_VLSB)
        super().__init__(self.buffer, width, height, framebuf.MONO_VLSB)
        self.init_display()

    def init_display(self):
        self._send(SET_DISP, SET_MEM_ADDR, 0, SET_MUX_RATIO, self.height - 1, SET_DISP_OFFSET, 0, SET_DISP_START_LINE)
        self._send(SET_SEG_REMAP | 1, SET_COM_OUT_DIR | 8, SET_ENTIRE_ON, SET_NORM_INV)
        self._send(SET_CHARGE_PUMP, 0x10 if self.external_vcc else 0x14, SET_DISP | 1)
        self.fill(0)
        self.show()

    def poweroff(self):
        self._send(SET_DISP)

    def poweron(self):
        self._send(SET_DISP | 1)

    def contrast(self, contrast):
        self._send(SET_CONTRAST, contrast)

    def invert(self, invert):
        self._send(SET_NORM_INV | invert & 1)

    def rotate(self, upright):
        self._send(SET_SEG_REMAP | upright & 1, SET_COM_OUT_DIR | (upright & 1) << 3)

    def show(self):
        left = (128 - self.width) // 2
        self._send(SET_COL_ADDR, left, left + self.width - 1, SET_PAGE_ADDR, 0, self.pages - 1)
        self.write_data(self.buffer)

    def _send(self, *codes):
        for code in codes:
            self.write_cmd(code)


class SSD1306_I2C(SSD1306):
    def __init__(self, width, height, i2c, addr=0x3C, external_vcc=False):
        self.i2c, self.addr = i2c, addr
        super().__init__(width, height, external_vcc)

    def write_cmd(self, code):
        self.i2c.writeto(self.addr, bytes((0x80, code & 0xFF)))

    def write_data(self, data):
        self.i2c.writevto(self.addr, (b"\x40", data))


class SSD1306_SPI(SSD1306):
    def __init__(self, width, height, spi, dc, res, cs, external_vcc=False):
        self.spi, self.dc, self.res, self.cs = spi, dc, res, cs
        spi.init(baudrate=10_000_000)
        for pin, level in ((dc, 0), (cs, 1), (res, 0)):
            pin.init(pin.OUT, value=level)
        _sleep_us(10_000)
        res(1)
        super().__init__(width, height, external_vcc)

    def write_cmd(self, code):
        self._write(0, bytes((code & 0xFF,)))

    def write_data(self, data):
        self._write(1, data)

    def _write(self, is_data, data):
        self.dc(is_data)
        self.cs(0)
        self.spi.write(data)
        self.cs(1)
