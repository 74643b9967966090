# A falling-block toy in the manner of hobby code for this board, for tests: two timers do the work while the main
# thread spins on a button. Pieces pass through each other, and turning one through the floor raises in the callback.
import gc
import os
import sys
import time
import machine as mc
import math
import random
import st7735 as tft
import vga1_16x16 as font
from machine import Pin, SPI, Timer

gc.enable()
gc.collect()
mc.freq(240000000)

spk = Pin(19, Pin.OUT)
spk.on()
time.sleep(0.1)
spk.off()

swL = Pin(39, Pin.IN, Pin.PULL_UP)
swR = mc.Pin(32, mode=Pin.IN, pull=Pin.PULL_UP)
swA = Pin(26, Pin.IN)
swM1 = Pin(33, Pin.IN, Pin.PULL_DOWN)

bus = SPI(2, baudrate=26000000, sck=Pin(14), mosi=Pin(12), polarity=0, phase=0)
scr = tft.ST7735(bus, 128, 160, dc=Pin(15, Pin.OUT), reset=Pin(13, Pin.OUT), cs=Pin(2, Pin.OUT), rotation=3)
scr.initr()
scr.fill(tft.BLACK)
scr.text(font, "Blocks", 20, 20, tft.YELLOW, tft.BLACK)
scr.text(font, "Blocks", 21, 20, tft.YELLOW, tft.BLACK)
scr.text(font, "Toy", 40, 48, tft.CYAN)
time.sleep_ms(2000)
scr.fill(tft.BLACK)

EMPTY = tft.color565(48, 48, 48)
SETTLED = tft.color565(192, 192, 192)
COLORS = [0xEF48, 0xEA08, 0xEA1D, 0x421D, 0x4748, 0x475D, 0xEF5D]
PIECES = [["####"], ["..#", "###"], ["#..", "###"], ["###", ".#."], [".##", "##."], ["##.", ".##"], ["##", "##"]]
field = [[0] * 10 for _ in range(16)]


def deal():
    global kind, shape, px, py
    kind = random.randint(0, 6)
    shape, px, py = PIECES[kind], 0, 0


def squares():
    return [(px + x, py + y) for y, row in enumerate(shape) for x, mark in enumerate(row) if mark == "#"]


def draw(first, last):
    falling = squares()
    for y in range(max(first, 0), min(last, 16)):
        for x in range(10):
            color = COLORS[kind] if (x, y) in falling else SETTLED if field[y][x] else EMPTY
            scr.fill_rect(x * 8 + 1, y * 8 + 1, 6, 6, color)


def drop(timer):
    global py
    if py + len(shape) < 16:
        py += 1
        return
    for x, y in squares():
        field[y][x] = 1
    deal()
    draw(0, 16)


def poll(timer):
    global px, shape
    if swL.value() == 0 and px > 0:
        px -= 1
    if not swR() and px + len(shape[0]) < 10:
        px += 1
    if swA.value() == False and px + len(shape) <= 10:
        shape = ["".join(row[x] for row in reversed(shape)) for x in range(len(shape[0]))]
    draw(py - 1, py + 4)


deal()
draw(0, 16)
dropTimer = Timer(0)
pollTimer = mc.Timer(1)
dropTimer.init(period=1000, mode=Timer.PERIODIC, callback=drop)
pollTimer.init(period=100, callback=lambda t: poll(t))

while True:
    if swM1.value() == 0:
        break

dropTimer.deinit()
pollTimer.deinit()
scr.fill(tft.BLACK)
bus.deinit()
