import { CallStack } from "../../call-stack.ts";
import type { Probe } from "../../cpu.ts";

/** What a Z80 is wired to. Times are the CPU's `t`: `start` and `end` are those of the bus cycle. */
export interface Bus {
  readonly memory: Uint8Array;
  /** One of `Plain`. In that part `memory` is RAM with no waits and no watchers, and the CPU uses it without asking. */
  readonly plainFrom: number;
  /** No cycle at a lower address is ever held up. */
  readonly delaysFrom: number;
  /** How long the CPU is held before a cycle with this address on the bus. */
  delay(address: number, start: number): number;
  peek(address: number): number;
  fetch(address: number, end: number): number;
  read(address: number, end: number): number;
  write(address: number, value: number, end: number): void;
  /** When an I/O cycle ends. */
  portCycle(port: number, start: number): number;
  input(port: number, end: number): number;
  output(port: number, value: number, start: number): void;
}

/**
 * The parts of memory that a bus may call plain: the CPU reads and writes them without asking it. An address is plain if
 * `address ^ SWAP` is at least `plainFrom`. The swap puts 0x8000-0xBFFF last, so that one comparison serves for each part.
 */
export const Plain = { ALL: 0, UPPER_HALF: 0x8000, THIRD_16K: 0xc000, NONE: 0x10000 } as const;
export const SWAP = 0x4000;

/** What the last instruction was, where that matters to an interrupt. */
export const After = { ORDINARY: 0, LD_A_IR: 1, EI: 2, PREFIX: 3 } as const;

// biome-ignore format: rows of related registers
const STATE = [
  "a", "f", "b", "c", "d", "e", "h", "l", "ix", "iy", "sp", "pc",
  "af2", "bc2", "de2", "hl2",
  "i", "r", "im", "iff1", "iff2",
  "memptr", "q", "halted", "after", "t",
] as const;

export type Z80State = Record<(typeof STATE)[number], number>;

/** The registers and bus cycles of an NMOS Zilog Z80. Its instructions are in opcodes.ts, and run.ts drives them. */
export class Z80 {
  /** The time in clock cycles, called T-states or T. The owner winds it back now and then, so that it stays a small integer. */
  t = 0;
  /** The instruction loop ends once `t` is here. */
  limit = 0;
  /** Instructions run. The owner winds this back too. */
  executed = 0;

  pc = 0;
  sp = 0;
  a = 0;
  f = 0;
  b = 0;
  c = 0;
  d = 0;
  e = 0;
  h = 0;
  l = 0;
  ix = 0;
  iy = 0;
  /** The alternate registers: AF', BC', DE' and HL'. */
  af2 = 0;
  bc2 = 0;
  de2 = 0;
  hl2 = 0;
  i = 0;
  im = 0;
  iff1 = 0;
  iff2 = 0;
  /** The hidden address latch, also called WZ. It shows in the flags of `bit n,(hl)`. */
  memptr = 0;
  /** F if the last instruction computed flags, else 0. It shows in the flags of `scf` and `ccf`. */
  q = 0;
  /** Q as it was when the present instruction began. */
  lastQ = 0;
  /** 1 while `halt` waits, with PC already past it. */
  halted = 0;
  after: number = After.ORDINARY;
  /** R counts opcode fetches. The first of each instruction is in `executed`, and these are the rest. */
  refreshes = 0;
  private rBit7 = 0;

  /** With a probe no memory is plain, so that the plain path never has to look for one. */
  plainFrom = 0;
  private readonly firstDelayedPage: number = 0;
  probe: Probe | undefined = undefined;
  readonly calls = new CallStack();
  // Declared only: a field that never held `undefined` is read without a type check.
  declare readonly memory: Uint8Array;
  declare readonly bus: Bus;

  constructor(bus: Bus) {
    this.bus = bus;
    this.memory = bus.memory;
    this.plainFrom = bus.plainFrom;
    this.firstDelayedPage = bus.delaysFrom >> 8;
  }

  get af(): number {
    return (this.a << 8) | this.f;
  }
  set af(value: number) {
    this.a = value >> 8;
    this.f = value & 0xff;
  }
  get bc(): number {
    return (this.b << 8) | this.c;
  }
  set bc(value: number) {
    this.b = value >> 8;
    this.c = value & 0xff;
  }
  get de(): number {
    return (this.d << 8) | this.e;
  }
  set de(value: number) {
    this.d = value >> 8;
    this.e = value & 0xff;
  }
  get hl(): number {
    return (this.h << 8) | this.l;
  }
  set hl(value: number) {
    this.h = value >> 8;
    this.l = value & 0xff;
  }
  get r(): number {
    return this.rBit7 | ((this.executed + this.refreshes) & 0x7f);
  }
  set r(value: number) {
    this.rBit7 = value & 0x80;
    this.refreshes = (value - this.executed) & 0x7f;
  }

  attach(probe: Probe | undefined): void {
    this.probe = probe;
    this.plainFrom = probe ? Plain.NONE : this.bus.plainFrom;
  }

  /** Returns the instruction count, and starts it again from 0. */
  takeExecuted(): number {
    const { executed, r } = this;
    this.executed = 0;
    this.r = r;
    return executed;
  }

  /** Ends the instruction loop after this instruction, so that the interrupt logic sees what it was. */
  yieldAfter(kind: number): void {
    this.after = kind;
    this.limit = 0;
  }

  /** The opcode byte after a prefix: 4 T. */
  fetchNext(): number {
    this.refreshes++;
    return this.fetch();
  }

  /** An opcode byte: 4 T. */
  fetch(): number {
    const pc = this.pc;
    if ((pc ^ SWAP) < this.plainFrom) return this.fetchFromBus();
    this.pc = (pc + 1) & 0xffff;
    this.t += 4;
    return this.memory[pc];
  }

  /** An operand byte: 3 T. */
  byte(): number {
    const pc = this.pc;
    this.pc = (pc + 1) & 0xffff;
    if ((pc ^ SWAP) < this.plainFrom) return this.readFromBus(pc);
    this.t += 3;
    return this.memory[pc];
  }

  word(): number {
    return this.byte() | (this.byte() << 8);
  }

  /** 3 T. */
  read(address: number): number {
    if ((address ^ SWAP) < this.plainFrom) return this.readWatched(address);
    this.t += 3;
    return this.memory[address];
  }

  /** 3 T. */
  write(address: number, value: number): void {
    if ((address ^ SWAP) < this.plainFrom) {
      this.writeWatched(address, value);
    } else {
      this.t += 3;
      this.memory[address] = value;
    }
  }

  /** T-states of inner work. An address stays on the bus meanwhile, and each of them can be held up by it. */
  idle(address: number, count: number): void {
    if ((address ^ SWAP) < this.plainFrom) this.idleOnBus(address, count);
    else this.t += count;
  }

  /** Inner work straight after a fetch, when the bus holds the refresh address. */
  idleAfterFetch(count: number): void {
    if (this.i < this.firstDelayedPage) this.t += count;
    else this.idleOnRefresh(count);
  }

  input(port: number): number {
    this.t = this.bus.portCycle(port, this.t);
    return this.bus.input(port, this.t);
  }

  output(port: number, value: number): void {
    this.bus.output(port, value, this.t);
    this.t = this.bus.portCycle(port, this.t);
  }

  push(value: number): void {
    this.write((this.sp - 1) & 0xffff, value >> 8);
    this.sp = (this.sp - 2) & 0xffff;
    this.write(this.sp, value & 0xff);
  }

  pop(): number {
    const sp = this.sp;
    this.sp = (sp + 2) & 0xffff;
    return this.read(sp) | (this.read((sp + 1) & 0xffff) << 8);
  }

  snapshot(): Z80State {
    return Object.fromEntries(STATE.map((name) => [name, this[name]])) as Z80State;
  }

  restore(state: Z80State): void {
    for (const name of STATE) this[name] = state[name] | 0;
  }

  fetchFromBus(): number {
    const pc = this.pc;
    this.pc = (pc + 1) & 0xffff;
    this.t += this.bus.delay(pc, this.t) + 4;
    return this.bus.fetch(pc, this.t);
  }

  private readFromBus(address: number): number {
    this.t += this.bus.delay(address, this.t) + 3;
    return this.bus.read(address, this.t);
  }

  private readWatched(address: number): number {
    this.probe?.read(address, 1);
    return this.readFromBus(address);
  }

  private writeWatched(address: number, value: number): void {
    this.t += this.bus.delay(address, this.t) + 3;
    this.bus.write(address, value, this.t);
    this.probe?.write(address, 1);
  }

  private idleOnRefresh(count: number): void {
    this.idle((this.i << 8) | this.r, count);
  }

  private idleOnBus(address: number, count: number): void {
    let t = this.t;
    for (let left = count; left > 0; left--) t += this.bus.delay(address, t) + 1;
    this.t = t;
  }
}
