import type { Range } from "../../cpu.ts";
import type { DeviceState } from "../../machine.ts";
import type { Memory } from "../cpu/memory.ts";
import { PAGE_BYTES } from "../cpu/pages.ts";
import type { Tool } from "./tool.ts";

/** The bits of a tool's control register. */
export const READY = 1;
export const INTERRUPT_ENABLE = 2;
export const CONTROL_SILENCER = "leave bit 1 of the control register clear";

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

/** Nothing for a key that types no character, such as `shift`. */
export function characterOf(key: string): number | undefined {
  return key.length === 1 ? key.charCodeAt(0) : NAMED_KEYS[key];
}

/**
 * The receiver of MARS's Keyboard and Display MMIO Simulator: no queue, and no key-up. Until a key is pressed its
 * registers are plain memory. MARS loses the interrupt of a key that comes while interrupts are off; we hold it until
 * the key is read.
 */
export class Keyboard implements Tool {
  readonly name = "keyboard";
  readonly silencer = CONTROL_SILENCER;
  readonly watches: Range;
  interrupting = false;
  /** A key has come and has not been read. */
  awaitsLoad = false;
  private readonly memory: Memory;
  private readonly control: number;

  constructor(memory: Memory, address = memory.layout.devices.start) {
    this.memory = memory;
    this.control = address | 0;
    this.watches = { start: address, end: address + PAGE_BYTES };
  }

  get mayInterrupt(): boolean {
    return (this.memory.peek(this.control, 4) & INTERRUPT_ENABLE) !== 0;
  }

  acknowledge(): void {
    this.interrupting = false;
  }

  setKey(key: string, down: boolean): void {
    const character = characterOf(key);
    if (!down || character === undefined) return;
    this.memory.poke(this.control + 4, 4, character);
    this.memory.poke(this.control, 4, this.memory.peek(this.control, 4) | READY);
    this.awaitsLoad = true;
    this.memory.pages.admitNone();
    this.interrupting = this.mayInterrupt;
  }

  loaded(address: number): void {
    if (address !== this.control + 4 || !this.awaitsLoad) return;
    this.memory.poke(this.control, 4, this.memory.peek(this.control, 4) & ~READY);
    this.awaitsLoad = this.interrupting = false;
  }

  stored(): void {
    this.interrupting &&= this.mayInterrupt;
  }

  describe(): DeviceState {
    const code = this.memory.peek(this.control + 4, 1);
    const key = Object.keys(NAMED_KEYS).find((name) => NAMED_KEYS[name] === code) ?? String.fromCharCode(code);
    const values = { ...describeControl(this.memory.peek(this.control, 4)), key: code ? `${key} (${code})` : "none" };
    return { name: "Keyboard", values };
  }

  snapshot(): object {
    return { awaitsLoad: this.awaitsLoad, interrupting: this.interrupting };
  }
}

export function describeControl(control: number): Record<string, string> {
  return { ready: control & READY ? "yes" : "no", interrupt: control & INTERRUPT_ENABLE ? "enabled" : "off" };
}
