// Works out what is on a pin from how the program sets the pin up, and from what the program calls it.

import { PULL_DOWN, PULL_UP } from "../devices/pins.ts";
import { coreOf, keyForName, wordsOf } from "./key-names.ts";
import { type ChipName, FULL_SCALE, keysOf, spareKey, type Wired } from "./wired.ts";

export interface Evidence {
  chip: ChipName;
  /** All of the program's source. */
  source: string;
  /** The lines of the calls in progress, innermost first. */
  lines: readonly string[];
  /** What is wired already. */
  parts: readonly Wired[];
}

const PICO = { led: 25, battery: 29, thermometer: 30 };
/** 0.706 V, which is 27 °C. */
const ROOM_TEMPERATURE = 876;
const LIGHTS = /^(bl|blk|backlight|leds?|lamp|red|green|blue)$/;
const SOUNDERS = /^(buzz|beep|speaker|spk|piezo)/;
const MOTORS = /^(servo|motor|fan)/;
const LONGEST_LINE = 300;

export function guessButton(pin: number, pull: number, evidence: Evidence): Wired {
  const { source, parts } = evidence;
  const names = namesOf(pin, evidence);
  const taken = parts
    .filter(({ unnamed, guessed, presumed }) => guessed && !unnamed && !presumed)
    .flatMap(({ key }) => key ?? []);
  // D is down only beside U. Otherwise it follows A, B and C.
  const isDown = (name: string): boolean =>
    coreOf(name) === "d" && new RegExp(`\\b${name.replace(/d(?!.*d)/i, "u")}\\b`, "i").test(source);
  const keys = names.map((name) => (isDown(name) ? "down" : keyForName(name)));
  const key = keys.find((each) => each !== undefined && !taken.includes(each));
  const pressed = pull === PULL_UP ? 0 : pull === PULL_DOWN ? 1 : Number(!comparesWithZero(names, source));
  return { kind: "button", pins: { pin }, key: key ?? spareKey(parts), unnamed: key === undefined, pressed };
}

/** Most outputs are lines of a display, and give nothing. */
export function guessOutput(pin: number, pwm: boolean, evidence: Evidence): Wired | undefined {
  const isCalled = nameTest(pin, evidence);
  const pins = { pin };
  if (isCalled(SOUNDERS)) return { kind: "buzzer", pins };
  if (isCalled(LIGHTS) || (evidence.chip === "pico" && pin === PICO.led)) return { kind: "led", pins };
  return pwm && !isCalled(MOTORS) ? { kind: "buzzer", pins } : undefined;
}

export function guessAnalog(pin: number, evidence: Evidence): Wired[] {
  const { chip, source, parts } = evidence;
  const pins = { pin };
  const isCalled = nameTest(pin, evidence);
  const knob: Wired = { kind: "knob", pins, less: "left", more: "right" };
  if (chip === "pico" && pin === PICO.thermometer) return [{ kind: "joystick", pins, rest: ROOM_TEMPERATURE }];
  if ((chip === "pico" && pin === PICO.battery) || isCalled(/^v?(bat|sys)/)) return [{ kind: "joystick", pins }];

  // The gameESP library's boards have their buttons on ladders of resistors.
  if (/gameESP/i.test(source)) {
    const shared = { up: 480, left: 1040, right: 1600, down: 2200, a: 2840, b: 3600 };
    if (chip === "esp8266") return [{ kind: "joystick", pins: { pin, supply: 5 }, rest: 0, readings: shared }, knob];
    if (pin === 34) return [{ kind: "joystick", pins, rest: 0, readings: { left: FULL_SCALE, right: 1750 } }];
    if (pin === 35) return [{ kind: "joystick", pins, rest: 0, readings: { up: FULL_SCALE, down: 1750 } }];
    return [knob];
  }
  const across: Wired = { kind: "joystick", pins, readings: { left: FULL_SCALE, right: 0 } };
  const upDown: Wired = { kind: "joystick", pins, readings: { up: 0, down: FULL_SCALE } };
  if (!isCalled(/^(pot|knob|paddle|dial)/)) {
    // Joystick shields for the ESP32 use these two pins.
    if (pin === 39 || (pin !== 36 && isCalled(/^(x|v?rx|horz|horiz\w*|xaxis)$/))) return [across];
    if (pin === 36 || isCalled(/^(y|v?ry|vert\w*|yaxis)$/)) return [upDown];
  }
  const isSecond = parts.some((part) => part.kind === "knob" && keysOf(part).includes("left"));
  return [isSecond ? { ...knob, less: "up", more: "down" } : knob];
}

/** Gives a test of whether any word of the pin's names matches a pattern. */
function nameTest(pin: number, evidence: Evidence): (pattern: RegExp) => boolean {
  const words = namesOf(pin, evidence).flatMap(wordsOf);
  return (pattern) => words.some((word) => pattern.test(word));
}

/** What the program may be calling the pin, likeliest first. */
function namesOf(pin: number, { source, lines }: Evidence): string[] {
  const statements = lines.map((line) => line.slice(0, LONGEST_LINE).replace(/#.*/, ""));
  const names = statements.flatMap((statement, depth) => namesIn(statement, pin, depth === 0));
  if (statements.some((statement) => new RegExp(`\\(\\s*${pin}\\b`).test(statement))) return names;
  // The number comes from elsewhere, such as a table of pins.
  const entries = new RegExp(`["'](\\w+)["'] *[:,] *${pin}\\b|\\b(\\w+) *= *(?:const\\()?${pin}\\b`, "g");
  const isOfPin = (name: string): boolean => coreOf(name) !== wordsOf(name).join("");
  const found = [...source.matchAll(entries)];
  const ofPins = found.map(([, key, constant]) => key ?? constant).filter(isOfPin);
  return [...names, ...ofPins, ...found.flatMap(([, key]) => (key?.length > 1 ? [key] : []))];
}

function namesIn(statement: string, pin: number, innermost: boolean): string[] {
  const exact = new RegExp(`(\\w+)["']?\\]?\\s*[=:]\\s*(?:[\\w.]+\\(\\s*)+${pin}\\b`).exec(statement);
  const pinCalls = [...statement.matchAll(/\bPin\(\s*([\w.]+)/g)].map(([, argument]) => argument);
  const targets = /^\s*([^=(]+?)\s*[=:](?!=)/.exec(statement)?.[1].split(",") ?? [];
  const lastWord = (text = ""): string[] => /(\w+)\W*$/.exec(text)?.slice(1) ?? [];
  if (targets.length > 1) return lastWord(targets[pinCalls.indexOf(`${pin}`)]);
  if (exact) return [exact[1]];
  // `game = Game()` further out is not about any one pin.
  if (pinCalls.length > 1 || (!innermost && !/\(\s*[^\s)]/.test(statement))) return [];
  const argument = /\(\s*(?:[\w.]+\(\s*)*([A-Za-z_][\w.]*(?:\[["']\w+)?)/.exec(statement)?.[1];
  return [...lastWord(targets[0]), ...lastWord(argument).filter((name) => name.length > 1)];
}

function comparesWithZero(names: readonly string[], source: string): boolean {
  const tests = (name: string): RegExp =>
    new RegExp(`\\b${name}(?:\\.value)?\\(\\) *(?:== *(?:0|False)|!= *1)|\\bnot +[\\w.]*\\b${name}(?:\\.value)?\\(\\)`);
  if (names.some((name) => tests(name).test(source))) return true;
  // It may be read under another name.
  return !names.some((name) => source.includes(`${name}.value()`)) && tests("value").test(source);
}
