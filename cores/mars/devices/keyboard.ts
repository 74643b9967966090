import type { DeviceState } from "../../machine.ts";
import type { Device, Memory } from "../cpu/memory.ts";

/** The bits of a tool's control register. */
export const READY = 1;
export const INTERRUPT_ENABLE = 2;

const NAMED_KEYS: Readonly<Record<string, number>> = {
  space: 32,
  enter: 10,
  backspace: 8,
  tab: 9,
  escape: 27,
  delete: 127,
};
export const KEYS: readonly string[] = [
  ...Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index)),
  ...Object.keys(NAMED_KEYS),
];

export interface KeyboardState {
  awaitsLoad: boolean;
  interrupting: boolean;
}

/**
 * The receiver of MARS's Keyboard and Display MMIO Simulator: no queue, and no key-up. Until a key is pressed its
 * registers are plain memory. MARS loses the interrupt of a key that comes while interrupts are off; we hold it until
 * the key is read.
 */
export class Keyboard implements Device {
  readonly name = "keyboard";
  interrupting = false;
  /** A key has come and has not been read. */
  awaitsLoad = false;
  private readonly memory: Memory;
  private readonly control: number;

  constructor(memory: Memory) {
    this.memory = memory;
    this.control = memory.layout.devices.start | 0;
  }

  get interruptEnabled(): boolean {
    return (this.memory.peek(this.control, 4) & INTERRUPT_ENABLE) !== 0;
  }

  press(key: string): void {
    this.memory.poke(this.control + 4, 4, NAMED_KEYS[key] ?? key.charCodeAt(0));
    this.memory.poke(this.control, 4, this.memory.peek(this.control, 4) | READY);
    this.awaitsLoad = true;
    this.memory.pages.admitNone();
    this.interrupting = this.interruptEnabled;
  }

  loaded(address: number): void {
    if (address !== this.control + 4 || !this.awaitsLoad) return;
    this.memory.poke(this.control, 4, this.memory.peek(this.control, 4) & ~READY);
    this.awaitsLoad = this.interrupting = false;
  }

  stored(): void {
    this.interrupting &&= this.interruptEnabled;
  }

  describe(): DeviceState {
    const code = this.memory.peek(this.control + 4, 1);
    const key = Object.keys(NAMED_KEYS).find((name) => NAMED_KEYS[name] === code) ?? String.fromCharCode(code);
    const values = { ...describeControl(this.memory.peek(this.control, 4)), key: code ? `${key} (${code})` : "none" };
    return { name: "Keyboard", values };
  }

  snapshot(): KeyboardState {
    return { awaitsLoad: this.awaitsLoad, interrupting: this.interrupting };
  }

  restore(state: KeyboardState): void {
    this.awaitsLoad = state.awaitsLoad;
    this.interrupting = state.interrupting;
  }
}

export function describeControl(control: number): Record<string, string> {
  return { ready: control & READY ? "yes" : "no", interrupt: control & INTERRUPT_ENABLE ? "enabled" : "off" };
}
