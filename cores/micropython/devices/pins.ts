// The chip's GPIO pins, with edge interrupts and PWM. A pin under PWM has no edges: it reads 1 at full duty, else 0.

import type { DeviceState } from "../../machine.ts";
import { PIN_COUNT } from "../wiring/wired.ts";
import type { Callback, Chip } from "./chip.ts";

/** The values of the constants of an ESP32's `machine.Pin`. */
export const [IN, OUT, OPEN_DRAIN] = [1, 3, 7];
export const [PULL_DOWN, PULL_UP] = [1, 2];
const [RISING, FALLING] = [1, 2];

const MODE_NAMES: Readonly<Record<number, string>> = { [IN]: "in", [OUT]: "out", [OPEN_DRAIN]: "open drain" };
const EDGE_NAMES = ["", "rising", "falling", "both edges"];

export interface PinState {
  /** 0 until the program sets it. */
  mode: number;
  pull: number;
  /** What was last written. */
  latch: number;
  /** The levels to which a resistor outside the chip pulls it, and at which a closed switch holds it. */
  resistor: number | null;
  forced: number | null;
  /** What all of the rest comes to. */
  level: number;
  edges: number;
  callback: Callback | null;
  /** Of its PWM; 0 when that is off. */
  hz: number;
  duty: number;
}

export class Pins {
  state: PinState[] = Array.from({ length: PIN_COUNT }, () => ({
    mode: 0,
    pull: 0,
    latch: 0,
    resistor: null,
    forced: null,
    level: 0,
    edges: 0,
    callback: null,
    hz: 0,
    duty: 0,
  }));
  private readonly chip: Chip;
  private readonly changed: (pin: number) => void;

  /** `changed` hears of every new level and PWM setting. */
  constructor(chip: Chip, changed: (pin: number) => void) {
    this.chip = chip;
    this.changed = changed;
  }

  get armed(): boolean {
    return this.state.some(({ callback, edges }) => callback && edges);
  }

  level(pin: number): number {
    return this.state[pin]?.level ?? 0;
  }

  /** A negative mode or pull leaves that as it is. Setting the mode takes the pin back from PWM. */
  configure(pin: number, mode: number, pull: number): void {
    this.update(pin, { ...(mode < 0 ? {} : { mode, hz: 0, duty: 0 }), ...(pull < 0 ? {} : { pull }) });
  }

  write(pin: number, value: number): void {
    this.update(pin, { latch: value ? 1 : 0 });
  }

  connect(pin: number, outside: Partial<Pick<PinState, "resistor" | "forced">>): void {
    this.update(pin, outside);
  }

  isOutput(pin: number): boolean {
    const state = this.state[pin];
    return (state?.mode === OUT || state?.mode === OPEN_DRAIN) && state.hz === 0;
  }

  outputsAt(level: number): number[] {
    return [...this.state.keys()].filter((pin) => this.isOutput(pin) && this.level(pin) === level);
  }

  watch(pin: number, edges: number, callback: Callback): void {
    this.update(pin, { edges: edges & (RISING | FALLING), callback: callback.handler ? callback : null });
  }

  /** `duty` is from 0 to 1. */
  modulate(pin: number, hz: number, duty: number): void {
    this.update(pin, hz > 0 && Number.isFinite(hz + duty) ? { hz, duty } : { hz: 0, duty: 0 });
  }

  /** `names` says what is on each pin. */
  inspect(names: ReadonlyMap<number, string>): DeviceState[] {
    const [pins, pwm]: Record<string, string>[] = [{}, {}];
    this.state.forEach(({ mode, level, edges, callback, hz, duty }, pin) => {
      const label = `GPIO${pin} ${names.get(pin) ?? ""}`.trim();
      const use = [hz > 0 ? "PWM" : MODE_NAMES[mode], callback && edges && `irq on ${EDGE_NAMES[edges]}`].filter(
        Boolean,
      );
      if (use.length > 0 || names.has(pin)) pins[label] = use.length > 0 ? `${level} (${use.join(", ")})` : `${level}`;
      if (hz > 0) pwm[label] = `${hz} Hz, ${Math.round(duty * 100)}%`;
      else if (names.get(pin) === "speaker") pwm[label] = "off";
    });
    return [
      { name: "Pins", values: pins },
      { name: "PWM", values: pwm },
    ];
  }

  private update(pin: number, changes: Partial<PinState>): void {
    const state = this.state[pin];
    if (!state) return;
    const { level, hz, duty } = state;
    Object.assign(state, changes);
    state.level = levelOf(state);
    if (state.level !== level || state.hz !== hz || state.duty !== duty) this.changed(pin);
    const edge = state.level === level ? 0 : state.level ? RISING : FALLING;
    if (state.callback && state.edges & edge) this.chip.interrupt(state.callback);
  }
}

function levelOf({ mode, pull, latch, resistor, forced, hz, duty }: PinState): number {
  if (hz > 0) return Number(duty >= 1);
  if (mode === OPEN_DRAIN && latch === 0) return 0;
  return forced ?? (mode === OUT ? latch : (resistor ?? Number(pull === PULL_UP)));
}
