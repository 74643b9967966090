// The chip's pins and timers, and the parts on those pins. A part that was not described is attached when the program
// first uses it, by the rules in wiring/. So the wiring is part of the state, and goes back with the rest.

import type { DeviceState, Wiring } from "../machine.ts";
import { hex } from "../support/numerals.ts";
import type { Chip } from "./devices/chip.ts";
import { IN, type PinState, Pins } from "./devices/pins.ts";
import { Screen } from "./devices/screen.ts";
import { type TimerState, Timers } from "./devices/timers.ts";
import { makePart } from "./parts/catalogue.ts";
import type { Circuit, Part, Picture } from "./parts/part.ts";
import { describePart } from "./wiring/description.ts";
import { type Evidence, guessAnalog, guessButton, guessOutput } from "./wiring/guess-controls.ts";
import { guessDisplay, type UnclaimedBus } from "./wiring/guess-display.ts";
import { CHIPS, type ChipName, HANDHELD_PANEL, keysOf, OLED_ADDRESS, spareKey, type Wired } from "./wiring/wired.ts";

export interface BoardSetup {
  chip: ChipName;
  /** What is there from the start. */
  parts: readonly Wired[];
  source: string;
  /** The source of the calls in progress, innermost first. */
  lines(): string[];
}

interface Wires {
  keysDown: string[];
  /** The bits of a byte that is being sent by hand, beneath a leading 1. */
  shifted: number;
  unclaimed: UnclaimedBus[];
  /** What went to no part. */
  strays: string[];
  /** Each pin's uses that have been looked into, such as "4 in". */
  considered: string[];
}

export interface BoardState {
  pins: PinState[];
  timers: TimerState[];
  parts: { wired: Wired; state: unknown }[];
  wires: Wires;
}

const MOST_STRAYS = 4;
const MOST_BUSES = 4;

export class Board implements Circuit {
  readonly chip: Chip;
  readonly pins: Pins;
  readonly timers: Timers;
  parts: Part[] = [];
  /** Moves whenever the picture may have changed. It is not part of the state. */
  revision = 0;
  readonly screen: Screen = new Screen(this);
  private readonly setup: BoardSetup;
  private wires: Wires = { keysDown: [], shifted: 1, unclaimed: [], strays: [], considered: [] };

  constructor(chip: Chip, setup: BoardSetup) {
    this.chip = chip;
    this.setup = setup;
    this.pins = new Pins(chip, (pin) => this.pinChanged(pin));
    this.timers = new Timers(chip);
    for (const wired of setup.parts) this.attach(structuredClone(wired));
  }

  /** A callback may yet be called. */
  get armed(): boolean {
    return this.timers.armed || this.pins.armed;
  }

  isDown(key: string): boolean {
    return this.wires.keysDown.includes(key);
  }

  setKey(key: string, down: boolean): void {
    this.wires.keysDown = [...this.wires.keysDown.filter((each) => each !== key), ...(down ? [key] : [])];
    for (const part of this.parts) part.keysChanged?.();
  }

  redraw(): void {
    this.revision++;
  }

  /** LEDs are the picture only where there is no display. */
  picture(): Picture | undefined {
    const pictures = this.parts.flatMap((part) => part.picture?.() ?? []);
    return pictures.find(({ ofLeds }) => !ofLeds) ?? pictures[0];
  }

  configure(pin: number, mode: number, pull: number): void {
    this.pins.configure(pin, mode, pull);
    if (mode === IN || pull > 0) this.useAsInput(pin);
    if (this.pins.isOutput(pin) && this.isNewUse(pin, "out")) this.guess(guessOutput(pin, false, this.evidence()));
  }

  read(pin: number): number {
    if (this.pins.state[pin]?.mode === 0) this.useAsInput(pin);
    return this.pins.level(pin);
  }

  modulate(pin: number, hz: number, duty: number): void {
    if (hz > 0 && this.isNewUse(pin, "pwm")) this.guess(guessOutput(pin, true, this.evidence()));
    this.pins.modulate(pin, hz, duty);
  }

  /** The pin belongs to a bus or a converter, so it is not the button that it may have been taken for. */
  reserve(pin: number): void {
    const isButton = ({ wired }: Part): boolean => wired.kind === "button" && wired.pins.pin === pin && !!wired.guessed;
    if (this.parts.some(isButton)) this.pins.connect(pin, { resistor: null, forced: null });
    this.parts = this.parts.filter((part) => !isButton(part));
    this.isNewUse(pin, "in");
  }

  /** From 0 to 4095. */
  measure(pin: number): number {
    const sources = (): Part[] => this.parts.filter(({ wired, reading }) => reading && wired.pins.pin === pin);
    if (sources().length === 0 && this.pins.state[pin]) {
      this.reserve(pin);
      for (const wired of guessAnalog(pin, this.evidence())) this.guess(wired);
    }
    const readings = sources().map((part) => part.reading?.());
    return readings.find((reading) => reading !== undefined) ?? 0;
  }

  /** From a DAC. `level` is from 0 to 1. */
  drive(pin: number, level: number): void {
    this.reserve(pin);
    if (this.isNewUse(pin, "dac")) this.guess({ kind: "buzzer", pins: { pin } });
    if (this.partOn(pin)?.wired.kind === "buzzer") this.chip.emit({ kind: "speaker", cycle: this.chip.now(), level });
  }

  sendSpi(sck: number, mosi: number, bytes: Uint8Array): void {
    const display = this.display ?? this.findSpiDisplay(sck, mosi, bytes);
    if (!display) return;
    const { pins } = display.wired;
    if (pins.sck !== sck || pins.mosi !== mosi) {
      const own = Object.entries(pins)
        .slice(0, 2)
        .map(([role, pin]) => `${role}=${pin}`);
      this.stray(`nothing is on SPI pins sck=${sck}, mosi=${mosi}; the display has ${own.join(", ")}`);
    } else if (this.pins.level(pins.cs) === 0 && (pins.reset === undefined || this.pins.level(pins.reset) === 1)) {
      display.fromSpi?.(bytes, this.pins.level(pins.dc) === 1);
      this.screen.onTransfer?.();
    }
  }

  /** Whether a part answers. An OLED does on any pins, unless the board has another display. */
  sendI2c(scl: number, sda: number, address: number, bytes: Uint8Array): boolean {
    const isAddressed = ({ wired: { pins, address: own = OLED_ADDRESS } }: Part): boolean =>
      pins.scl === scl && pins.sda === sda && own === address;
    // An empty write is a scan, which should not find one OLED at both of its addresses.
    const mayBeOled = address === OLED_ADDRESS || (address === OLED_ADDRESS + 1 && bytes.length > 0);
    if (mayBeOled && !this.display) {
      if (bytes.length === 0) return true;
      this.guess({ kind: "ssd1306", pins: { scl, sda }, ...(address === OLED_ADDRESS ? {} : { address }) });
    }
    const part = this.parts.find(isAddressed);
    part?.fromI2c?.(bytes);
    this.screen.onTransfer?.();
    if (!part && bytes.length > 0)
      this.stray(`nothing is at I2C address ${hex(address, 2)} on pins scl=${scl}, sda=${sda}`);
    return part !== undefined;
  }

  sendOneWire(pin: number, bytes: Uint8Array, bytesEach: number): void {
    // A strip is often called `leds`.
    this.parts = this.parts.filter(
      ({ wired }) => !(wired.guessed && wired.pins.pin === pin && wired.kind !== "neopixel"),
    );
    if (this.pins.state[pin] && !this.partOn(pin)) this.guess({ kind: "neopixel", pins: { pin } });
    this.partOn(pin)?.fromOneWire?.(bytes, bytesEach);
    this.screen.onTransfer?.();
  }

  /** For when the program is over, and time stands still. */
  silence(): void {
    for (const { wired } of this.parts) if (wired.kind === "buzzer") this.pins.modulate(wired.pins.pin, 0, 0);
  }

  blankScreenClues(): string[] {
    const { strays, unclaimed } = this.wires;
    const unfound = unclaimed.map(
      ({ sck, mosi }) =>
        `the program wrote to SPI on pins sck=${sck}, mosi=${mosi}, but no output pin went from low to high between writes, as a display's DC does`,
    );
    const clues = [...strays, ...unfound, ...this.parts.flatMap((part) => part.whyBlank?.() ?? [])];
    return clues.length > 0 || this.picture() ? clues : ["the program has written to no display, by SPI or by I2C"];
  }

  wiring(): Wiring {
    const parts = this.parts.map(({ title, wired, asFound, active }) => ({
      name: title,
      pins: Object.entries(wired.pins).map(([role, pin]) =>
        role === "pin" ? `${pin}` : `${role.toUpperCase()} ${pin}`,
      ),
      keys: keysOf(wired),
      active,
      ...(wired.guessed && !wired.presumed ? { guess: describePart(asFound) } : {}),
    }));
    return { chip: CHIPS[this.setup.chip], parts };
  }

  inspect(): DeviceState[] {
    const names = new Map<number, string>();
    for (const { kind, key, pins } of this.parts.map(({ wired }) => wired)) {
      const name = key ?? (kind === "buzzer" ? "speaker" : kind);
      for (const [role, pin] of Object.entries(pins)) names.set(pin, role === "pin" ? name : role);
    }
    return [
      ...this.pins.inspect(names),
      this.timers.inspect(),
      ...this.parts.flatMap((part) => part.inspect?.() ?? []),
    ];
  }

  snapshot(): BoardState {
    const parts = this.parts.map(({ wired, state }) => ({ wired, state }));
    return structuredClone({ pins: this.pins.state, timers: this.timers.state, parts, wires: this.wires });
  }

  restore(saved: BoardState): void {
    const { pins, timers, parts, wires } = structuredClone(saved);
    this.pins.state = pins;
    this.timers.state = timers;
    this.wires = wires;
    this.parts = parts.map(({ wired, state }) => Object.assign(makePart(wired, this), { state }));
    this.redraw();
  }

  private get display(): Part | undefined {
    return this.parts.find(({ fromSpi }) => fromSpi);
  }

  private partOn(pin: number): Part | undefined {
    return this.parts.find(({ wired }) => Object.values(wired.pins).includes(pin));
  }

  private evidence(): Evidence {
    const { chip, source, lines } = this.setup;
    return { chip, source, lines: lines(), parts: this.parts.map(({ wired }) => wired) };
  }

  /** True only the first time, and only for a pin with nothing on it. */
  private isNewUse(pin: number, use: string): boolean {
    const { considered } = this.wires;
    if (!this.pins.state[pin] || considered.includes(`${pin} ${use}`)) return false;
    considered.push(`${pin} ${use}`);
    return !this.partOn(pin);
  }

  private useAsInput(pin: number): void {
    if (this.pins.isOutput(pin) || !this.isNewUse(pin, "in")) return;
    const button = guessButton(pin, this.pins.state[pin].pull, this.evidence());
    const all = [...this.parts.map(({ wired }) => wired), button];
    for (const other of all)
      if (other !== button && other.unnamed && other.key === button.key) other.key = spareKey(all);
    this.guess(button);
  }

  private guess(wired: Wired | undefined): void {
    if (wired) this.attach({ ...wired, guessed: true });
  }

  private attach(wired: Wired): void {
    const part = makePart(wired, this);
    if (wired.pins.reset !== undefined) this.pins.connect(wired.pins.reset, { resistor: 1 });
    this.parts.push(part);
    part.keysChanged?.();
    this.redraw();
  }

  private findSpiDisplay(sck: number, mosi: number, bytes: Uint8Array): Part | undefined {
    const { unclaimed } = this.wires;
    const known = unclaimed.find((each) => each.sck === sck && each.mosi === mosi);
    const bus = known ?? { sck, mosi, writes: [] };
    if (!known && unclaimed.length < MOST_BUSES) unclaimed.push(bus);
    const found = guessDisplay(bus, bytes, this.pins);
    if (!found) return undefined;
    this.wires.unclaimed = [];
    this.guess(found.wired);
    for (const { bytes, isData } of found.earlier) this.display?.fromSpi?.(bytes, isData);
    return this.display;
  }

  private stray(message: string): void {
    const { strays } = this.wires;
    if (strays.includes(message) || strays.length === MOST_STRAYS) return;
    strays.push(message);
    this.chip.emit({ kind: "warning", cycle: this.chip.now(), message });
  }

  private pinChanged(pin: number): void {
    let { sck, mosi, cs }: Wired["pins"] = HANDHELD_PANEL;
    for (const part of this.parts) {
      const { pins } = part.wired;
      if (part.fromSpi) ({ sck, mosi, cs } = pins);
      if (pins.pin === pin) part.pinChanged?.();
      if (pins.reset === pin && this.pins.level(pin) === 0) part.reset?.();
    }
    // A driver may clock the bits out by hand: on a described display's pins, or else on the handheld's.
    const { wires, pins } = this;
    if (pin === cs) wires.shifted = 1;
    if (pin !== sck || pins.level(sck) === 0 || !(this.display || pins.isOutput(HANDHELD_PANEL.dc))) return;
    wires.shifted = (wires.shifted << 1) | pins.level(mosi);
    if (wires.shifted < 0x100) return;
    this.sendSpi(sck, mosi, Uint8Array.of(wires.shifted));
    wires.shifted = 1;
  }
}
