import { describe, expect, it } from "vitest";
import { boot, output, pass, run } from "../testing/board.ts";

const IMPORTS = "import time\nfrom machine import *\n";
const sizeOf = ({ display }) => [display.width, display.height];
const guessesOf = (machine) => machine.describeWiring().parts.flatMap(({ guess }) => guess ?? []);

async function ran(source, setup = {}) {
  const machine = await run(IMPORTS + source, setup);
  expect(machine.fault).toBeUndefined();
  return machine;
}

/** The cells that are not black, as "x,y". */
function lit({ display: { grid } }) {
  const cells = Array.from({ length: grid.columns * grid.rows }, (_, at) => [
    at % grid.columns,
    (at / grid.columns) | 0,
  ]);
  return cells.filter(([x, y]) => grid.cell(x, y)).join(" ");
}

describe("an OLED", () => {
  const BUS =
    "bus = I2C(0, scl=Pin(22), sda=Pin(21))\ndef send(*codes):\n  for code in codes: bus.writeto(60, bytes([0x80, code]))\ndef data(*bits): bus.writevto(60, (b'@', bytes(bits)))\nsend(0xaf, 0xa1, 0xc8)\n";

  it.each([
    ["send(0x20, 0, 0x21, 4, 5, 0x22, 1, 2); data(1, 2, 4)", "4,8 5,9 4,18"],
    ["send(0x20, 1, 0x21, 4, 5, 0x22, 1, 2); data(1, 2, 4)", "4,8 5,10 4,17"],
    ["send(0xb3, 0x0f, 0x17); data(1, 128)", "127,24 0,31"],
    ["send(0xa0, 0xc0); data(1)", "127,63"],
    ["data(4); send(0x41, 0xd3, 2)", "0,63"],
    ["data(1); send(0xae)", ""],
    ["data(1); send(0x81, 0xae, 0x26, 0xae, 0xae, 0xae, 0xae, 0xae, 0xae)", "0,0"],
    ["send(0xb0, 0x02, 0x10); data(1)", "0,0"],
  ])("after %s lights %j", async (source, cells) => {
    expect(lit(await ran(BUS + source))).toBe(cells);
  });

  it.each([
    ["SSD1306_I2C(128, 32, I2C(1))", [128, 32]],
    ["SSD1306_I2C(64, 48, SoftI2C(Pin(5), Pin(4)))", [64, 48]],
    ["SSD1306_SPI(128, 64, SPI(1), Pin(2), Pin(16), Pin(0))", [128, 64]],
  ])("is found behind %s", async (driver, size) => {
    const machine = await ran(`import ssd1306\noled = ssd1306.${driver}\noled.pixel(3, 9, 1)\noled.show()`);
    expect([sizeOf(machine), lit(machine)]).toEqual([size, "3,9"]);
  });

  it("takes nine bit times a byte, and is alone on its bus", async () => {
    const source = `${IMPORTS}${BUS}t = time.ticks_us()\nbus.writeto(60, bytes(1025))\nprint((time.ticks_us() - t) // 1000, bus.scan())\ntry: bus.writeto(9, b'a')\nexcept OSError as e: print(e.errno)`;
    expect(await output(source)).toBe("23 [60]\n19");
  });
});

describe("a colour panel", () => {
  const BUS = `spi = SPI(1, 40_000_000)
cs, dc = Pin(5, Pin.OUT), Pin(16, Pin.OUT)
def send(command, data=b""):
    cs(0); dc(0); spi.write(bytes([command])); dc(1); spi.write(data); cs(1)
def window(*edges):
    import struct
    send(0x2a, struct.pack(">HH", *edges[:2])); send(0x2b, struct.pack(">HH", *edges[2:]))
send(0x11); send(0x29); send(0x3a, b"\\5")
`;

  it.each([
    ["", 0x00, "0, 127, 0, 159", "st7735", [128, 160]],
    ["", 0x60, "0, 160, 0, 128", "st7735", [160, 128]],
    ["", 0xc0, "0x202, 0x281, 0x101, 0x1a0", "st7735", [128, 160]],
    ["", 0xc8, "2, 129, 3, 130", "st7735", [128, 128]],
    ["send(0x21)", 0x68, "1, 160, 26, 105", "st7735", [160, 80]],
    ["", 0x08, "24, 103, 0, 159", "st7735", [80, 160]],
    ["send(0xbb); send(0x21)", 0x70, "0, 239, 0, 239", "st7789", [240, 240]],
    ["send(0xbb)", 0xc0, "0, 239, 80, 319", "st7789", [240, 240]],
    ["send(0xb7)", 0x60, "40, 279, 53, 187", "st7789", [240, 135]],
    ["send(0xb7)", 0xc0, "53, 187, 40, 279", "st7789", [135, 240]],
    ["send(0xcf); send(0xb7)", 0x48, "0, 239, 0, 319", "ili9341", [240, 320]],
    ["send(0xcf)", 0xe8, "0, 319, 0, 239", "ili9341", [320, 240]],
  ])("after %j, MADCTL %i and the window %s is an upright %s", async (start, madctl, edges, kind, size) => {
    const pixels = `send(0x2c, b"\\xf8\\0" + bytes(${2 * size[0]}) + b"\\0\\x1f")`;
    const machine = await ran(`${BUS}${start}\nsend(0x36, bytes([${madctl}])); window(${edges}); ${pixels}`);
    const { cell } = machine.display.grid;
    expect([sizeOf(machine), cell(0, 0), cell(1, 1)]).toEqual([size, 0xf800, 0x001f]);
    expect(guessesOf(machine)[0]).toContain(`${kind} sck=14 mosi=13 dc=16`);
  });

  it.each([
    ["send(0x36, b'\\x80'); send(0x2c, b'ab')", "0,159"],
    [
      "window(0, 0, 50, 50); send(0x2c, b'ab'); send(0x33, b'\\0\\x28\\0\\x64\\0\\x14'); send(0x37, b'\\0\\x2d')",
      "0,45",
    ],
  ])("after %s lights %s", async (source, cells) => {
    expect(lit(await ran(BUS + source))).toBe(cells);
  });

  it.each([0, 1, 2, 3])("is drawn on by the st7789 module in rotation %i", async (rotation) => {
    const source = `import st7789\ntft = st7789.ST7789(SPI(2, 80_000_000), 135, 240, dc=Pin(16), rotation=${rotation})\ntft.init()\ntft.circle(5, 5, 1, 1)`;
    const machine = await ran(source);
    expect(sizeOf(machine)).toEqual(rotation % 2 ? [240, 135] : [135, 240]);
    expect(lit(machine)).toBe("5,4 4,5 6,5 5,6");
  });

  it.each([
    ["SPI(1).write(b'a')", "no output pin"],
    [`${BUS}send(0x10)`, "asleep"],
    ["I2C(0).writeto(60, b'@a')", "switched off"],
  ])("says why it is blank (%#)", async (source, clue) => {
    expect((await ran(source)).blankScreenClues()).toEqual([expect.stringContaining(clue)]);
  });
});

it.each([
  ["import neopixel\nleds = neopixel.NeoPixel(Pin(4), 64)\nleds[9] = (1, 2, 3)\nleds.write()"],
  [
    "@rp2.asm_pio(pull_thresh=24)\ndef f(): nop()\nsm = rp2.StateMachine(0, f, sideset_base=Pin(4))\nsm.active(1)\nsm.put([0] * 9 + [0x020103] + [0] * 54, 8)",
  ],
])("shows 64 NeoPixels as a square (%#)", async (source) => {
  const machine = await ran(source);
  expect([lit(machine), machine.display.grid.cell(1, 1)]).toEqual(["1,1", 0x010203]);
});

describe("controls", () => {
  it.each([
    ["btn_left = Pin(4, Pin.IN, Pin.PULL_UP)", ["key=left pressed=0"]],
    ["keU = Pin(4, Pin.IN)\nkeD = Pin(5, Pin.IN)\nkeU.value() == 0", ["key=up pressed=0", "key=down pressed=0"]],
    [
      "pins = {'start': Pin(4, Pin.IN), 'B': Pin(5, Pin.IN, Pin.PULL_DOWN)}",
      ["key=start pressed=1", "key=b pressed=1"],
    ],
    ["PINS = {'BTN_MENU': 4}\nfor n in PINS.values():\n  p = Pin(n, Pin.IN)", ["key=menu"]],
    ["def make(n):\n  pin = Pin(n, Pin.IN)\nright = make(4)", ["key=right"]],
    ["one = Pin(4, Pin.IN)\nkeyA = Pin(5, Pin.IN)", ["key=b", "key=a"]],
    ["pwm = PWM(Pin(4))\nBL = 5\npwm = PWM(Pin(BL))", ["buzzer pin=4", "led pin=5"]],
  ])("are worked out from %j", async (source, guesses) => {
    expect(guessesOf(await ran(`I2C(0)\n${source}`))).toEqual(guesses.map((guess) => expect.stringContaining(guess)));
  });

  it.each([
    ["p = ADC(Pin(39)); read = p.read", {}, "left", "2048 4095"],
    ["p = ADC(26); read = p.read_u16", { chip: "pico" }, "right", "32776 65535"],
    ["gameESP = ADC(0); Pin(5, Pin.OUT).on(); read = gameESP.read", { chip: "esp8266" }, "a", "0 710"],
    ["read = Pin(4, Pin.IN)", { wiring: ["button pin=4 key=x pressed=1"] }, "x", "0 1"],
  ])("%s follows its key", async (source, options, key, readings) => {
    const machine = await run(`${IMPORTS}${source}\nfirst = read()\ntime.sleep(1)\nprint(first, read())`, {
      options,
      ms: 200,
    });
    machine.setKey(key, true);
    expect(pass(machine, 2000).console.text).toBe(`${readings}\n`);
  });

  it("sound a Pico's buzzer only once it has a duty, and a DAC by its level", async () => {
    const machine = await boot(`${IMPORTS}p = PWM(Pin(4))\np.freq(440)\np.duty_u16(16384)\nDAC(Pin(25)).write(51)`);
    const events = [];
    machine.listener = (event) => events.push(event);
    pass(machine, 500);
    expect(events).toContainEqual(expect.objectContaining({ kind: "speaker", level: 0.2 }));
    const pico = await boot(`${IMPORTS}p = PWM(Pin(4))\np.freq(440)\np.duty_u16(16384)`);
    const tones = [];
    pico.listener = (event) => event.kind === "tone" && tones.push(event);
    pass(pico, 500);
    expect(tones).toMatchObject([{ hz: 440, duty: 0.25 }]);
  });
});

describe("a description", () => {
  it("may be Wokwi's diagram", async () => {
    const parts = [
      { id: "pico", type: "wokwi-pi-pico" },
      { id: "b", type: "wokwi-pushbutton", attrs: { key: "ArrowUp" } },
      { id: "r", type: "wokwi-resistor" },
      { id: "l", type: "wokwi-led" },
    ];
    const connections = [
      ["b:1.l", "pico:GP3"],
      ["b:2.r", "pico:3V3"],
      ["pico:GP7", "r:1"],
      ["r:2", "l:A"],
      ["l:C", "pico:GND.2"],
    ];
    const files = { "diagram.json": JSON.stringify({ version: 1, parts, connections }) };
    const machine = await ran("Pin(7, Pin.OUT).on()\nwhile not Pin(3).value(): pass", { files, ms: 100 });
    expect(machine.describeWiring()).toMatchObject({
      chip: "Pico",
      parts: [
        { pins: ["3"], keys: ["up"] },
        { pins: ["7"], active: true },
      ],
    });
    machine.setKey("up", true);
    expect(pass(machine, 5).status).toBe("exited");
  });

  it.each([
    ["buton pin=4", "button"],
    ["button pin=99 key=a", "from 0 to 48"],
    ["st7789 sck=1", "needs sck, mosi and dc"],
  ])("%j is refused", async (line, message) => {
    await expect(boot("", { options: { wiring: [line] } })).rejects.toThrow(message);
  });
});
