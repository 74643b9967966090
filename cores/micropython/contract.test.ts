import { describeContract } from "../testing/contract.ts";
import { boot, PANEL } from "./testing/board.ts";

/** Timers, an interrupt, sleeps, exceptions, garbage and long C loops, all cutting in on each other. */
const BUSY = `${PANEL}
import random, time
from machine import PWM, Timer
left, a = Pin(39, Pin.IN), Pin(26, Pin.IN)
pwm = PWM(Pin(19))
kept = [b""] * 16
x = 0

def tick(timer):
    global x
    x = (x + 1 + 5 * (not left.value())) % 150
    tft.fill_rect(x, 10, 9, 40, random.getrandbits(16))

def pressed(pin):
    pwm.freq(200 + x)
    print("é", time.ticks_us())
    tft.line(0, 127, x, 60, time.ticks_us() & 0xffff)

Timer(0).init(period=7, callback=tick)
Timer(1).init(freq=331, callback=lambda timer: time.sleep_us(90))
a.irq(pressed)
for turn in range(10 ** 9):
    kept[turn % 16] = bytearray(random.randrange(9000))
    try:
        sorted(range(turn % 20), key=lambda n: 1 // (n - 15))
    except ZeroDivisionError:
        tft.pixel(turn % 160, 100, 7 ** 400 % (turn + 1))
    time.sleep_ms(turn % 3)
`;

/** Two threads, one of which spins, with parts that are found late, files, and code at machine speed. */
const THREADS = `import _thread, time, ssd1306
from machine import ADC, I2C, Pin
oled = ssd1306.SSD1306_I2C(128, 32, I2C(0, freq=2_000_000))
turns = 0

@micropython.viper
def scribble(buffer: ptr8, seed: int):
    for at in range(0, 512, 7):
        buffer[at] = seed + at

def spin():
    global turns
    left = Pin(2, Pin.IN, Pin.PULL_UP)
    for _ in range(900):
        turns += len(bytes(200 + left()))

knob = ADC(Pin(26))
while True:
    try:
        _thread.start_new_thread(spin, ())
    except OSError:
        time.sleep_ms(1)
    with open("log", "a") as log:
        log.write(str(knob.read_u16()))
    scribble(oled.buffer, turns)
    oled.show()
`;

describeContract("The board with two threads", { create: () => boot(THREADS), keys: ["left"], frames: 30, runs: 3 });
describeContract("The MicroPython board", { create: () => boot(BUSY), keys: ["left", "a"], frames: 48, runs: 4 });
