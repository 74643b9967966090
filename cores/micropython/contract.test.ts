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

describeContract("The MicroPython board", { create: () => boot(BUSY), keys: ["left", "a"], frames: 48, runs: 4 });
