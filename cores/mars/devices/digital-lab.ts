/** The Digital Lab Sim of MARS and RARS: two seven-segment digits, a keypad of sixteen keys, and a counter that interrupts. */
import type { DeviceState } from "../../machine.ts";
import { hex } from "../../support/numerals.ts";
import type { Memory } from "../cpu/memory.ts";
import type { Guest } from "../services/guest.ts";
import type { Tool } from "./tool.ts";

/** Bytes, from the start of the devices. */
export const LAB_REGISTERS = { rightDigit: 0x10, leftDigit: 0x11, row: 0x12, counter: 0x13, key: 0x14 } as const;
/** Four to a row. */
export const KEYPAD_KEYS = "0123456789abcdef";
const COUNTER_PERIOD = 30;
const ROW_BITS = 0x0f;
const INTERRUPT_BITS = 0xf0;

export function labAddress(memory: Memory, register: keyof typeof LAB_REGISTERS): number {
  return memory.layout.devices.start + LAB_REGISTERS[register];
}

/**
 * The program writes one row's bit, and reads back that bit and the column's if a key of the row is down. In MARS a
 * click holds a key until the next click. Here a key that was let go stays down until a scan has found it.
 */
export class LabKeypad implements Tool {
  readonly name = "lab keypad";
  readonly silencer = "leave the high four bits of its row register clear";
  interrupting = false;
  /** An index in `KEYPAD_KEYS`. */
  pressed: number | undefined;
  private held = false;
  private seen = false;
  private readonly memory: Memory;

  constructor(memory: Memory) {
    this.memory = memory;
  }

  get mayInterrupt(): boolean {
    return (this.rowRegister & INTERRUPT_BITS) !== 0;
  }

  private get rowRegister(): number {
    return this.memory.peek(labAddress(this.memory, "row"), 1);
  }

  acknowledge(): void {
    this.interrupting = false;
  }

  setKey(key: string, down: boolean): void {
    const index = key.length === 1 ? KEYPAD_KEYS.indexOf(key.toLowerCase()) : -1;
    if (index < 0) return;
    if (down && !(this.held && index === this.pressed)) {
      this.pressed = index;
      this.held = true;
      this.seen = false;
      this.interrupting = this.mayInterrupt;
      this.memory.pages.admitNone();
    } else if (!down && index === this.pressed) {
      this.held = false;
    }
    this.scan();
  }

  loaded(address: number): void {
    const key = labAddress(this.memory, "key");
    if (address === (key | 0) && this.memory.peek(key, 1) !== 0) this.seen = true;
  }

  /** Only the load that first finds a key changes anything. */
  get awaitsLoad(): boolean {
    return this.pressed !== undefined && !this.seen;
  }

  stored(address: number): void {
    if (address === (labAddress(this.memory, "row") & ~3)) this.scan();
  }

  describe(): DeviceState {
    const values = {
      key: this.pressed === undefined ? "none" : KEYPAD_KEYS[this.pressed],
      "row scanned": hex(this.rowRegister & ROW_BITS, 2),
      interrupt: this.mayInterrupt ? "enabled" : "off",
    };
    return { name: "Lab keypad", values };
  }

  snapshot(): object {
    const { pressed, held, seen, interrupting } = this;
    return { pressed, held, seen, interrupting };
  }

  private scan(): void {
    if (this.seen && !this.held) this.pressed = undefined;
    const { pressed, memory } = this;
    const rowBit = this.rowRegister & ROW_BITS;
    const found = pressed !== undefined && rowBit === 1 << (pressed >> 2);
    memory.poke(labAddress(memory, "key"), 1, found ? rowBit | (16 << (pressed & 3)) : 0);
  }
}

/** While its byte is not 0, it interrupts every 30 instructions. As in MARS, a tick that comes inside a handler is lost. */
export class LabCounter implements Tool {
  readonly name = "lab counter";
  readonly silencer = "store 0 in its register";
  interrupting = false;
  /** The instruction count of the next tick. */
  private dueAt: number | undefined;
  private readonly guest: Guest;

  constructor(guest: Guest) {
    this.guest = guest;
  }

  get mayInterrupt(): boolean {
    return this.dueAt !== undefined;
  }

  acknowledge(): void {
    this.interrupting = false;
  }

  quietFor(): number {
    return this.dueAt === undefined ? Number.POSITIVE_INFINITY : this.dueAt - this.guest.instructions;
  }

  catchUp(): void {
    if (this.dueAt !== this.guest.instructions) return;
    this.dueAt += COUNTER_PERIOD;
    this.interrupting = this.guest.interruptsOn;
  }

  stored(): void {
    const { memory, instructions } = this.guest;
    const enabled = memory.peek(labAddress(memory, "counter"), 1) !== 0;
    this.dueAt = enabled ? (this.dueAt ?? instructions + 1 + COUNTER_PERIOD) : undefined;
    this.interrupting &&= enabled;
  }

  describe(): DeviceState {
    const interrupt = this.dueAt === undefined ? "off" : `in ${this.quietFor()} instructions`;
    return { name: "Lab counter", values: { interrupt } };
  }

  snapshot(): object {
    return { dueAt: this.dueAt, interrupting: this.interrupting };
  }
}
