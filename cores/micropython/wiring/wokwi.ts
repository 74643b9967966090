// Reads the parts, and the pins that they are on, from a diagram.json of the Wokwi simulator.

import { WiringError } from "./description.ts";
import { keyForName } from "./key-names.ts";
import { type ChipName, FULL_SCALE, KEYS, MOST_LEDS, PIN_COUNT, spareKey, type Wired } from "./wired.ts";

export interface Diagram {
  chip?: ChipName;
  parts: Wired[];
  /** The types of the parts that the board does not have. */
  unknown: string[];
}

interface DiagramPart {
  id: string;
  type: string;
  attrs?: Record<string, unknown>;
}

const BOARDS: readonly [type: RegExp, chip: ChipName, pins: Record<string, number>][] = [
  [/pi-pico/, "pico", {}],
  [/esp32-s3/, "esp32s3", { TX: 43, RX: 44 }],
  [/esp32-c6/, "esp32c6", { TX: 16, RX: 17 }],
  [/esp32-devkit-v1/, "esp32", { VP: 36, VN: 39, TX0: 1, RX0: 3, RX2: 16, TX2: 17 }],
  [/esp32/, "esp32", { VP: 36, VN: 39, TX: 1, RX: 3, CLK: 6, D0: 7, D1: 8, D2: 9, D3: 10, CMD: 11 }],
];
const SUPPLIES = ["3V3", "5V", "VIN", "VSYS", "VBUS"];
/** They need no pins of their own. */
const PASSIVE = /resistor|breadboard|text|junction|gnd|vcc/;

/** Throws a `WiringError`. */
export function readDiagram(text: string): Diagram {
  const { parts, connections } = parse(text);
  const [, chip, namedPins = {}] = BOARDS.find(([type]) => parts.some((part) => type.test(part.type))) ?? [];
  const board = parts.find((part) => BOARDS.some(([type]) => type.test(part.type)));
  if (!board) throw new WiringError("it has no ESP32 or Pico board");

  const direct = new Nets(connections);
  // An LED or a buzzer may be behind a resistor. A button's resistor only pulls.
  const resistors = parts.filter(({ type }) => type === "wokwi-resistor").map(({ id }) => [`${id}:1`, `${id}:2`]);
  const throughResistors = new Nets([...connections, ...resistors]);
  const boardPins = (nets: Nets, end: string): string[] =>
    nets.joinedTo(end).flatMap((each) => (each.startsWith(`${board.id}:`) ? [each.slice(board.id.length + 1)] : []));
  const gpioAt = (end: string): number | undefined =>
    [...boardPins(direct, end), ...boardPins(throughResistors, end)]
      .map((name) => (Object.hasOwn(namedPins, name) ? namedPins[name] : Number(/^(?:GP|D)?(\d+)$/.exec(name)?.[1])))
      .find((pin) => pin < PIN_COUNT);

  const diagram: Diagram = { chip, parts: [], unknown: [] };
  for (const part of parts) {
    if (part === board || PASSIVE.test(part.type)) continue;
    const isSupplied = (pin: string): boolean =>
      boardPins(direct, `${part.id}:${pin}`).some((name) => SUPPLIES.includes(name));
    const found = convert(part, (pin) => gpioAt(`${part.id}:${pin}`), isSupplied);
    if (found) diagram.parts.push(...found);
    else diagram.unknown.push(part.type);
  }
  for (const part of diagram.parts) if (part.kind === "button") part.key ??= spareKey(diagram.parts);
  return diagram;
}

function parse(text: string): { parts: DiagramPart[]; connections: string[][] } {
  let data: { parts?: unknown; connections?: unknown } | null;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new WiringError(`it is not JSON: ${(error as Error).message}`);
  }
  const { parts, connections = [] } = data ?? {};
  if (!Array.isArray(parts) || !Array.isArray(connections))
    throw new WiringError("it needs the lists `parts` and `connections`");
  return {
    parts: parts.filter((part) => typeof part?.id === "string" && typeof part.type === "string"),
    connections: connections.filter(Array.isArray).map((ends) => ends.slice(0, 2).map(String)),
  };
}

/** Undefined for a type that we lack. A part that is not wired to the chip gives nothing. */
function convert(
  { id, type, attrs }: DiagramPart,
  gpio: (pin: string) => number | undefined,
  isSupplied: (pin: string) => boolean,
): Wired[] | undefined {
  const attribute = (name: string): string => String(attrs?.[name] ?? "");
  const count = (name: string, most: number): number | undefined =>
    Math.min(Math.max(0, Math.floor(Number(attribute(name)))), most) || undefined;
  const on = (ends: Record<string, string>, part: Omit<Wired, "pins">): Wired[] => {
    const pins = Object.entries(ends).map(([name, end]) => [name, gpio(end)] as const);
    if (pins.some(([name, pin]) => pin === undefined && name !== "cs" && name !== "reset")) return [];
    return [
      { ...part, pins: Object.fromEntries(pins.flatMap(([name, pin]) => (pin === undefined ? [] : [[name, pin]]))) },
    ];
  };
  const eitherLeg = (part: Omit<Wired, "pins">, legs = ["1", "2"]): Wired[] =>
    legs.flatMap((pin) => on({ pin }, part)).slice(0, 1);

  switch (type.replace(/^(wokwi|board)-/, "")) {
    case "ssd1306": {
      const ends = type.startsWith("board") ? { scl: "SCL", sda: "SDA" } : { scl: "CLK", sda: "DATA" };
      return on(ends, { kind: "ssd1306", address: count("i2cAddress", 127) });
    }
    case "ili9341":
      return on({ sck: "SCK", mosi: "MOSI", dc: "D/C", cs: "CS", reset: "RST" }, { kind: "ili9341" });
    case "st7789":
      return on({ sck: "SCL", mosi: "SDA", dc: "DC", cs: "CS", reset: "RST" }, { kind: "st7789" });
    case "pushbutton":
    case "pushbutton-6mm": {
      const pcKey = attribute("key").toLowerCase().replace("arrow", "");
      const key = KEYS.includes(pcKey) ? pcKey : (keyForName(attribute("label")) ?? keyForName(id));
      return eitherLeg({ kind: "button", key, pressed: Number(isSupplied("1") || isSupplied("2")) });
    }
    case "analog-joystick":
      return [
        ...on({ pin: "HORZ" }, { kind: "joystick", readings: { left: FULL_SCALE, right: 0 } }),
        ...on({ pin: "VERT" }, { kind: "joystick", readings: { up: FULL_SCALE, down: 0 } }),
        ...on({ pin: "SEL" }, { kind: "button", key: "select" }),
      ];
    case "potentiometer":
    case "slide-potentiometer": {
      const rest = Math.round(((count("value", 1023) ?? 0) * FULL_SCALE) / 1023);
      return on({ pin: "SIG" }, { kind: "knob", rest, less: "left", more: "right" });
    }
    case "buzzer":
      return eitherLeg({ kind: "buzzer" });
    case "led":
      return eitherLeg({ kind: "led" }, ["A", "C"]);
    case "neopixel":
    case "led-strip":
    case "led-ring":
    case "led-matrix":
      // Several may be chained, so the program's writes give the length.
      return on(
        { pin: "DIN" },
        {
          kind: "neopixel",
          columns: count("cols", Math.sqrt(MOST_LEDS)),
          serpentine: attribute("layout") === "serpentine",
        },
      );
    default:
      return undefined;
  }
}

class Nets {
  private readonly neighbours = new Map<string, string[]>();

  constructor(wires: readonly string[][]) {
    for (const wire of wires) {
      // `GND.2` is `GND`, and a button's `1.l` and `1.r` are one leg. A breadboard's `5t.a` is on the strip `5t`.
      const ends = wire.map((end) => end.replace(/\.\w+$/, ""));
      for (const end of ends) this.neighbours.set(end, [...(this.neighbours.get(end) ?? []), ...ends]);
    }
  }

  joinedTo(end: string): string[] {
    const net = new Set([end]);
    // The set grows as it is walked.
    for (const each of net) for (const next of this.neighbours.get(each) ?? []) net.add(next);
    return [...net];
  }
}
