import { describe, expect, it } from "vitest";
import { boot, output, PANEL, pass, run } from "./testing/board.ts";

const IMPORTS = "import machine, time\nfrom machine import PWM, Pin, SPI, SoftSPI, Timer\n";
const printed = (source) => output(IMPORTS + source);
const valuesOf = (machine, name) => machine.devices().find((device) => device.name === name).values;

/** Without it, a display is found on any pins. */
const HANDHELD = { options: { wiring: ["handheld"] } };

async function eventsOf(source, setup = {}) {
  const machine = await boot(IMPORTS + source, setup);
  const events = [];
  machine.listener = (event) => events.push(event);
  pass(machine, 1000);
  return events;
}

describe("pins", () => {
  it.each(Object.entries({ left: 39, up: 34, down: 35, right: 32, a: 26, b: 27, m1: 33, m2: 25 }))(
    "read %s on GPIO %i, low while pressed",
    async (key, pin) => {
      const machine = await run(`${IMPORTS}p = Pin(${pin}, Pin.IN, Pin.PULL_DOWN)\nwhile p.value(): pass`, { ms: 50 });
      expect(machine.status).toBe("running");
      machine.setKey(key, true);
      expect(pass(machine, 1).status).toBe("exited");
    },
  );

  it("keep their state by number", async () => {
    const source =
      "p = Pin(4, Pin.OUT, value=1)\nprint(Pin(4)())\nPin(4).toggle()\nprint(p(), p == Pin(4), Pin(5, Pin.IN, Pin.PULL_UP)(), Pin(18, Pin.IN)())";
    expect(await printed(source)).toBe("1\n0 True 1 0");
  });

  it.each([
    ["Pin.IRQ_FALLING", "Pin(26) 0\n"],
    ["Pin.IRQ_RISING", "Pin(26) 1\n"],
    ["Pin.IRQ_RISING | Pin.IRQ_FALLING", "Pin(26) 0\nPin(26) 1\n"],
  ])("interrupt on %s, after the main program has ended", async (trigger, text) => {
    const machine = await run(`${IMPORTS}Pin(26, Pin.IN).irq(trigger=${trigger}, handler=lambda p: print(p, p()))`);
    for (const down of [true, true, false]) {
      machine.setKey("a", down);
      pass(machine, 1);
    }
    expect([machine.status, machine.console.text]).toEqual(["running", text]);
  });

  it.each([
    "Pin(40)",
    "Pin(30)",
    "Pin(34, Pin.OUT)",
    "Timer(4)",
    "SPI(3)",
    "machine.freq(100)",
    "PWM(Pin(19)).duty(1024)",
    "PWM(Pin(19), freq=0)",
    "Timer(0).init(period=5, callback=3)",
  ])("refuse %s", async (source) => {
    for (const options of [{ modules: "basic" }, { strict: true, chip: "esp32" }])
      expect((await run(IMPORTS + source, { options })).fault).toMatchObject({ kind: "ValueError", line: 3 });
  });
});

describe("time", () => {
  it("passes in sleeps, by any name", async () => {
    const source =
      "import utime\nt = time.ticks_us()\ntime.sleep(1.5)\nutime.sleep_ms(20)\ntime.sleep_us(3000)\nprint(time.ticks_diff(utime.ticks_us(), t) // 1000, time.time())";
    expect(await printed(source)).toBe("1523 1");
  });

  it("wraps its ticks at 2^30", async () => {
    const source = `${IMPORTS}time.sleep(1074)\nprint(time.ticks_us() // 100000, time.ticks_ms() // 1000)`;
    expect(await output(source, { ms: 1_100_000 })).toBe("2 1074");
  });

  it("passes at eight bit times for each byte sent", async () => {
    const source =
      "spi, data = SPI(2, 26_000_000), bytes(40960)\nt = time.ticks_us()\nspi.write(data)\nprint((time.ticks_us() - t) // 100)";
    expect(await printed(source)).toBe("126");
  });
});

describe("timers", () => {
  const LOG =
    "log = []\nstart = time.ticks_ms()\ndef note(t): log.append((t, round((time.ticks_ms() - start) / 10)))\n";

  it.each(["time.sleep_ms(250)", "while time.ticks_ms() - start < 250: pass"])("fire during %s", async (wait) => {
    const source = `${LOG}Timer(0, period=100, callback=note)\nTimer(1).init(mode=Timer.ONE_SHOT, freq=20, callback=note)\n${wait}\nTimer(0).deinit()\nprint(log)`;
    expect(await printed(source)).toBe("[(Timer(1), 5), (Timer(0), 10), (Timer(0), 20)]");
  });

  it("never interrupt each other, and queue four at most", async () => {
    const source = `${LOG}def slow(t):\n  time.sleep_ms(95)\n  Timer(1).deinit()\nTimer(0, mode=Timer.ONE_SHOT, period=5, callback=slow)\nTimer(1, period=10, callback=note)\ntime.sleep_ms(200)\nprint([at for _, at in log])`;
    expect(await printed(source)).toBe("[10, 10, 10, 10]");
  });

  it("wait while interrupts are disabled", async () => {
    const source = `${LOG}s = machine.disable_irq()\nTimer(0, mode=0, period=10, callback=note)\ntime.sleep_ms(50)\nmachine.enable_irq(s)\ntime.sleep_ms(1)\nprint(log)`;
    expect(await printed(source)).toBe("[(Timer(0), 5)]");
  });

  it("carry on when a callback raises", async () => {
    const machine = await run(`${IMPORTS}Timer(0, period=100, callback=lambda t: [][0])\nwhile True: pass`, {
      ms: 290,
    });
    expect(machine.status).toBe("running");
    expect(machine.console.text.match(/File "main.py", line 3, in <lambda>\nIndexError/g)).toHaveLength(2);
    expect(valuesOf(machine, "Timers")).toMatchObject({
      "Timer 0": expect.stringContaining("every 100 ms"),
      "Timer 1": "off",
    });
  });

  it("keep a callback that nothing else refers to", async () => {
    const source =
      "import gc\nTimer(0, mode=0, period=50, callback=(lambda text: lambda t: print(text))('a' * 3))\ngc.collect()\njunk = [[n] for n in range(500)]";
    expect(await printed(source)).toBe("aaa");
  });
});

describe("the speaker", () => {
  it("follows its pin", async () => {
    const [on, off] = await eventsOf("p = Pin(19, Pin.OUT)\np.on()\ntime.sleep(0.1)\np.off()\nPin(4, Pin.OUT).on()");
    expect([on, off]).toMatchObject([1, 0].map((level) => ({ kind: "speaker", level })));
    expect((off.cycle - on.cycle) / 24_000_000).toBeCloseTo(1, 2);
  });

  it("sounds PWM as tones, until the program ends", async () => {
    expect(
      await eventsOf("p = PWM(Pin(19), freq=440, duty=256)\np.freq(880)\np.duty(0)\np.duty_u16(32768)"),
    ).toMatchObject([
      { kind: "tone", hz: 440, duty: 0.25 },
      { kind: "tone", hz: 880, duty: 0.25 },
      { kind: "speaker", level: 0 },
      { kind: "tone", hz: 880, duty: 0.5 },
      { kind: "speaker", level: 0 },
    ]);
  });

  it("has one duty in three units", async () => {
    const source = "p = PWM(Pin(19))\nprint(p.freq(), p.duty(), p.duty_u16(), p.duty_ns())";
    expect(await printed(source)).toBe("5000 512 32768 100000");
  });
});

describe("the panel, driven by hand", () => {
  const BUS = "write = SoftSPI(baudrate=10_000_000, sck=Pin(14), mosi=Pin(12), miso=Pin(4)).write\n";
  const SEND = `dc, cs = Pin(15, Pin.OUT), Pin(2, Pin.OUT, value=1)
def send(command, *data):
    for level, byte in [(0, command)] + [(1, byte) for byte in data]:
        dc(level); cs(0); write(bytes([byte])); cs(1)
send(0x11); send(0x29); send(0x3a, 5)
`;
  /** Returns the colour at a column and row of the glass. */
  async function glassAfter(source, bus = BUS, setup = {}) {
    const machine = await run(IMPORTS + bus + SEND + source, setup);
    expect(machine.fault).toBeUndefined();
    return (column, row) => machine.display.grid.cell(159 - row, column);
  }
  const RED_AT_2_5 = "send(0x2a, 0, 2, 0, 2); send(0x2b, 0, 5, 0, 5); send(0x2c, 0xf8, 0)\n";

  it.each([
    [0x00, 2, 5, 0xf800],
    [0x40, 125, 5, 0xf800],
    [0x80, 2, 154, 0xf800],
    [0x20, 5, 2, 0xf800],
    [0x60, 122, 2, 0xf800],
    [0xa0, 5, 157, 0xf800],
    [0x1c, 2, 5, 0x001f],
  ])("places a pixel by MADCTL %i", async (madctl, column, row, colour) => {
    expect((await glassAfter(`send(0x36, ${madctl})\n${RED_AT_2_5}`))(column, row)).toBe(colour);
  });

  it("fills its window column first, drops what is off the glass, and wraps", async () => {
    const at = await glassAfter(
      "send(0x2a, 0, 126, 0, 128); send(0x2b, 0, 0, 0, 1)\nsend(0x2c, *b'\\0\\1\\0\\2\\0\\3\\0\\4\\0\\5\\0\\6\\0\\7')",
    );
    expect([at(126, 0), at(127, 0), at(0, 1), at(126, 1), at(127, 1)]).toEqual([7, 2, 0, 4, 5]);
  });

  it.each([
    ["6", "0xfc, 0, 0, 0, 0xfc, 0x80", [0xf800, 0x07f0]],
    ["3", "0xf0, 0x00, 0xf8", [0xf800, 0x07f1]],
  ])("takes COLMOD %s", async (mode, data, colours) => {
    const at = await glassAfter(`send(0x3a, ${mode}); send(0x2c, ${data})`);
    expect([at(0, 0), at(1, 0)]).toEqual(colours);
  });

  it.each([
    ["send(0x28)", 0],
    ["send(0x10)", 0],
    ["send(0x01)", 0],
    ["Pin(13, Pin.OUT, value=0).on()", 0],
    ["send(0x21)", 0x07ff],
    ["send(0x21); send(0x20); send(0x28); send(0x29); send(0xb1, 1, 2, 3)", 0xf800],
    ["dc(0); write(b'\\x28')", 0xf800],
  ])("after %s shows red as %i", async (source, colour) => {
    expect((await glassAfter(RED_AT_2_5 + source))(2, 5)).toBe(colour);
  });

  it("takes bits that are clocked out by hand", async () => {
    const bus =
      "sck, mosi = Pin(14, Pin.OUT), Pin(12, Pin.OUT)\ndef write(data):\n  for bit in range(8): mosi(data[0] << bit & 128); sck(1); sck(0)\n";
    expect((await glassAfter(RED_AT_2_5, bus))(2, 5)).toBe(0xf800);
  });

  it("hears nothing on other pins, and says so once", async () => {
    const bus = "write = SPI(2).write\n";
    expect((await glassAfter(RED_AT_2_5, bus, HANDHELD))(2, 5)).toBe(0);
    expect(await eventsOf(bus + SEND, HANDHELD)).toMatchObject([
      { kind: "warning", message: expect.stringContaining("sck=18") },
    ]);
  });
});

describe("the st7735 module", () => {
  /** A part of the picture after drawing: "." is black, "#" white, and other colours are a digit. */
  async function drawn(source, [left, top, width, height]) {
    const machine = await run(PANEL + source);
    expect(machine.fault).toBeUndefined();
    const mark = (colour) => ({ 0: ".", 65535: "#" })[colour] ?? colour;
    const row = (y) => Array.from({ length: width }, (_, x) => mark(machine.display.grid.cell(left + x, top + y)));
    return Array.from({ length: height }, (_, y) => row(y).join("")).join(" ");
  }

  it.each([
    ["tft.fill_rect(-2, -1, 4, 3, 1)", "11.. 11.. ...."],
    ["tft.rect(0, 0, 4, 3, 2)", "2222 2..2 2222"],
    ["tft.hline(1, 0, 2, 3); tft.vline(0, 1, 9, 4); tft.pixel(3, 2, 5)", ".33. 4... 4..5"],
    ["tft.line(3, 0, 0, 1, 6)", "..66 66.. ...."],
    ["tft.line(0, 0, 2, 2, 7)", "7... .7.. ..7."],
    ["tft.blit_buffer(b'\\0\\1\\0\\2\\0\\3\\0\\4', -1, 1, 2, 2)", ".... 2... 4..."],
    ["import array; tft.blit_buffer(array.array('H', [256, 512]), 1, 0, 2, 1)", ".12. .... ...."],
    ["tft.fill(8); tft.fill_rect(200, 0, 5, 5, 1); tft.fill_rect(0, 0, 0, 5, 1)", "8888 8888 8888"],
    ["tft.rotation(1); tft.pixel(tft.width() - 2, tft.height() - 1, 9)", ".9.. .... ...."],
  ])("draws %s", async (source, picture) => {
    expect(await drawn(source, [0, 0, 4, 3])).toBe(picture);
  });

  it("writes text on its background, without what is unknown or would cross the edge", async () => {
    const font = "class font: WIDTH, HEIGHT, FIRST, LAST, FONT = 8, 2, 65, 66, b'\\x80\\x01\\xf0\\x0f'\n";
    const picture = await drawn(`${font}tft.text(font, 'A?BA', 140, 0, bg=1)`, [140, 0, 20, 2]);
    expect(picture).toBe("#1111111####1111.... 1111111#1111####....");
  });

  it("has a font that doubles framebuf's", async () => {
    const source = `import framebuf, vga1_16x16 as font
small = framebuf.FrameBuffer(bytearray(8), 8, 8, framebuf.MONO_HLSB)
small.text("R", 0, 0)
large = framebuf.FrameBuffer(bytearray(font.FONT[50 * 32:51 * 32]), 16, 16, framebuf.MONO_HLSB)
print(len(font.FONT), all(large.pixel(x, y) == small.pixel(x // 2, y // 2) for x in range(16) for y in range(16)))`;
    expect(await output(source)).toBe("3072 True");
  });

  it("shows what it did to the debugger", async () => {
    const machine = await run(`${PANEL}tft.fill_rect(3, 4, 2, 2, st7735.color565(255, 128, 0))`);
    machine.display.update();
    expect([...machine.display.pixels.slice((4 * 160 + 3) * 4).slice(0, 4)]).toEqual([255, 130, 0, 255]);
    expect(machine.display.inspect(3, 4).facts).toMatchObject({
      RGB565: "0xfc00",
      "panel column": "4",
      "panel row": "156",
    });
    expect(valuesOf(machine, "ST7735 panel")).toMatchObject({ display: "awake, on", MADCTL: "0xa0 MY MV" });
    expect(Object.values(valuesOf(machine, "SPI commands")).slice(0, 3)).toEqual([
      "RAMWR fc 00 fc 00 … (8 bytes)",
      "RASET 00 04 00 05",
      "CASET 00 03 00 04",
    ]);
  });
});
