# A chain of NeoPixels on one pin.

from _machine_buses import send_to_leds as _send


class NeoPixel:
    # Where red, green, blue and white go among an LED's bytes.
    ORDER = (1, 0, 2, 3)

    def __init__(self, pin, n, bpp=3, timing=1):
        self.pin, self.n, self.bpp, self.timing = pin, n, bpp, timing
        self.buf = bytearray(n * bpp)
        pin.init(pin.OUT)

    def __len__(self):
        return self.n

    def __setitem__(self, index, colour):
        for part in range(self.bpp):
            self.buf[index * self.bpp + self.ORDER[part]] = colour[part]

    def __getitem__(self, index):
        return tuple([self.buf[index * self.bpp + place] for place in self.ORDER[: self.bpp]])

    def fill(self, colour):
        if self.n:
            self[0] = colour
            self.buf[:] = self.buf[: self.bpp] * self.n

    def write(self):
        _send(self.pin, self.buf, self.bpp)
