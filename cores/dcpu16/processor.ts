/**
 * The DCPU-16, specs 1.1 and 1.7. Where they are silent: a result stored in EX wins over the overflow, each operand's
 * value is taken before the other operand is touched, and an undefined opcode is a fault.
 */
import { CallStack, type CallStackState } from "../call-stack.ts";
import type { Probe } from "../cpu.ts";
import type { Fault } from "../machine.ts";
import { hex } from "../support/numerals.ts";
import { calculate, passes } from "./arithmetic.ts";
import { A, createCells, EX, I, IA, J, LITERAL, PC, RAM_WORDS, SP } from "./cells.ts";
import { type Decoded, decodeWord, isRegister, Register } from "./encoding.ts";
import { locate, runFast, type Tally } from "./fast-loop.ts";
import {
  CYCLES_SHIFT,
  debugFormOf,
  FIRST_SHIFT,
  FIRST_TEST,
  formOf,
  INDEXED,
  JSR,
  JUMP,
  LONG,
  OP_MASK,
  OPERAND_MASK,
  POP,
  PUSH,
  SECOND_SHIFT,
  SETS_EX,
  SHORT_TARGET,
  SIZE_SHIFT,
  STI,
  UNDEFINED,
} from "./forms.ts";
import { Op, type Version } from "./instructions.ts";
import { HotCode } from "./translator/hot-code.ts";

const QUEUE_CAPACITY = 256;

/** The devices, as the CPU sees them. */
export interface Bus {
  readonly deviceCount: number;
  /** HWQ and HWI, for the instruction at `address`. */
  describe(device: number): void;
  command(device: number, address: number): void;
  /** Whether a device is set to raise interrupts. */
  readonly armed: boolean;
  /** Whether a drive is at work, which may store over any instruction. */
  readonly busy: boolean;
  /** The name of an undefined word that is to be taken as a debugging instruction. */
  debugInstruction(word: number): string | undefined;
  log(name: string, operand: number): void;
  /** Whether a device may store to this cell unasked. */
  writesTo(cell: number): boolean;
}

/** The next instruction, with the cells that its operands name and the values that it will find there. */
export interface Preview {
  op: number;
  targetCell: number;
  sourceCell: number;
  b: number;
  a: number;
}

export interface ProcessorState {
  cells: Uint16Array;
  cycles: number;
  instructions: number;
  status: Processor["status"];
  fault: Fault | undefined;
  queue: number[];
  queueing: boolean;
  calls: CallStackState;
}

export class Processor {
  readonly version: Version;
  /** Translation replaces the array, so ask for it each time. */
  cells = createCells();
  readonly calls = new CallStack();
  cycles = 0;
  instructions = 0;
  status: "running" | "halted" | "faulted" = "running";
  fault: Fault | undefined;
  /** Interrupt messages, oldest first. */
  queue: number[] = [];
  queueing = false;
  probe: Probe | undefined;
  private readonly bus: Bus;
  private readonly sourceFirst: boolean;
  /** By instruction word, filled in as words are met. */
  private readonly forms = new Int32Array(0x10000);
  private readonly hotCode: HotCode = new HotCode(this);
  private readonly tally: Tally = { cycles: 0, instructions: 0, owesSkip: false };
  private readonly previewed: Preview = { op: 0, targetCell: 0, sourceCell: 0, b: 0, a: 0 };

  constructor(version: Version, bus: Bus) {
    this.version = version;
    this.bus = bus;
    this.sourceFirst = version === "1.7";
  }

  /**
   * Runs at least one instruction, and goes on until `budget` cycles are spent. It comes back early after anything
   * that may concern interrupts or devices, so the loop never has to look at them.
   */
  execute(budget: number): void {
    const { forms, version, tally, hotCode } = this;
    const end = this.cycles + budget;
    do {
      if (hotCode.run(end - this.cycles, tally) && this.spend(end)) return;
      runFast(this.cells, forms, version, Math.min(end - this.cycles, hotCode.stretch), tally);
      hotCode.warm(tally.cycles);
      const isSpent = this.spend(end);
      if (tally.owesSkip) this.skip();
      else if (isSpent || !this.step()) return;
    } while (this.cycles < end && this.status === "running");
  }

  /** Counts what the tally holds. True if that was something, and has reached the cycle `end`. */
  private spend(end: number): boolean {
    const { cycles, instructions } = this.tally;
    this.cycles += cycles;
    this.instructions += instructions;
    return instructions > 0 && this.cycles >= end;
  }

  /** Runs one instruction and tells the probe of its operands. */
  executeProbed(probe: Probe): void {
    const { op, targetCell, sourceCell } = this.preview();
    const writesSource = op === Op.IAG || op === Op.HWN;
    const readsTarget = op !== Op.SET && op !== Op.STI && op !== Op.STD;
    if (sourceCell < RAM_WORDS && !writesSource) probe.read(sourceCell, 1);
    if (targetCell < RAM_WORDS && readsTarget) probe.read(targetCell, 1);
    this.step();
    if (sourceCell < RAM_WORDS && writesSource) probe.write(sourceCell, 1);
    if (targetCell < RAM_WORDS && op < FIRST_TEST) probe.write(targetCell, 1);
  }

  /** Evaluates the next instruction's operands, and leaves the state as it was. The next call reuses the result. */
  preview(): Readonly<Preview> {
    const { cells, sourceFirst, previewed } = this;
    const address = cells[PC];
    const sp = cells[SP];
    const form = this.formAt(address);
    cells[PC]++;
    this.previewOperand((form >> FIRST_SHIFT) & OPERAND_MASK, sourceFirst);
    this.previewOperand((form >> SECOND_SHIFT) & OPERAND_MASK, !sourceFirst);
    cells[PC] = address;
    cells[SP] = sp;
    previewed.op = form & OP_MASK;
    return previewed;
  }

  decodeNext(): Decoded {
    return decodeWord(this.version, this.cells[this.cells[PC]]);
  }

  call(site: number, target: number, returnTo: number): void {
    this.push(returnTo);
    this.cells[PC] = target;
    this.calls.enter(site, target, returnTo);
  }

  /** Puts a message on the interrupt queue. `address` is the instruction to blame if it overflows. */
  raise(message: number, address: number = this.cells[PC]): void {
    if (this.status !== "running") return;
    if (this.queue.length < QUEUE_CAPACITY) this.queue.push(message);
    else {
      this.fail({
        kind: "interrupt-overflow",
        message: `more than ${QUEUE_CAPACITY} interrupts are waiting, so the DCPU-16 catches fire`,
        address,
        hint: "end the handler with RFI, and follow `IAQ 1` with `IAQ 0`",
      });
    }
  }

  get interruptWaiting(): boolean {
    return this.queue.length > 0 && !this.queueing;
  }

  /** Takes at most one message from the queue, at no cost in cycles. Call it once after each instruction. */
  dispatch(): void {
    if (!this.interruptWaiting || this.status !== "running") return;
    const { cells } = this;
    const message = this.queue.shift() as number;
    if (cells[IA] === 0) return;
    this.queueing = true;
    this.call(cells[PC], cells[IA], cells[PC]);
    this.push(cells[A]);
    cells[A] = message;
  }

  /** Stores on behalf of an instruction, other than to an operand. */
  write(address: number, value: number): void {
    this.cells[address & 0xffff] = value;
    this.probe?.write(address & 0xffff, 1);
  }

  resume(): void {
    this.status = "running";
    this.fault = undefined;
  }

  snapshot(): ProcessorState {
    const { cycles, instructions, status, queueing } = this;
    const copies = { cells: this.cells.slice(0, LITERAL), queue: [...this.queue], calls: this.calls.snapshot() };
    return { cycles, instructions, status, queueing, fault: this.fault && { ...this.fault }, ...copies };
  }

  restore(state: ProcessorState): void {
    this.cells.set(state.cells);
    this.cycles = state.cycles;
    this.instructions = state.instructions;
    this.status = state.status;
    this.fault = state.fault && { ...state.fault };
    this.queue = [...state.queue];
    this.queueing = state.queueing;
    this.calls.restore(state.calls);
  }

  /** Runs any one instruction. False if it may concern interrupts or devices. */
  private step(): boolean {
    const { cells, sourceFirst } = this;
    const address = cells[PC];
    const form = this.formAt(address);
    const op = form & OP_MASK;
    this.cycles += form >> CYCLES_SHIFT;
    this.instructions++;
    if (op === JUMP) {
      cells[PC] = cells[(address + 1) & 0xffff];
      if (cells[PC] === address && !this.canBeWoken()) this.status = "halted";
      return true;
    }

    cells[PC]++;
    const firstCell = this.locate((form >> FIRST_SHIFT) & OPERAND_MASK);
    const first = cells[firstCell];
    const secondCell = this.locate((form >> SECOND_SHIFT) & OPERAND_MASK);
    const second = cells[secondCell];
    const a = sourceFirst ? first : second;
    const b = sourceFirst ? second : first;
    if (op < FIRST_TEST) {
      const targetCell = sourceFirst ? secondCell : firstCell;
      const result = calculate(op, b, a, cells[EX]);
      if (form & SETS_EX) cells[EX] = result >> 16;
      cells[targetCell] = result;
      if (op >= STI) for (const index of [I, J]) cells[index] += op === STI ? 1 : -1;
      else if (targetCell === PC) this.jumped(address);
    } else if (op < JSR) {
      if (!passes(op, b, a)) this.skip();
    } else if (op === JSR) this.call(address, a, cells[PC]);
    else this.control(op, address, sourceFirst ? firstCell : secondCell);
    return op <= JSR;
  }

  formAt(address: number): number {
    const word = this.cells[address];
    this.forms[word] ||= this.bus.debugInstruction(word) ? debugFormOf(word) : formOf(this.version, word);
    return this.forms[word];
  }

  private previewOperand(operand: number, isSource: boolean): void {
    const { cells, previewed } = this;
    const cell = this.locate(operand);
    if (isSource) {
      previewed.sourceCell = cell;
      previewed.a = cells[cell];
    } else {
      previewed.targetCell = cell;
      previewed.b = cells[cell];
    }
  }

  /** The cell of an operand. Takes its extra word, and moves SP for a push or a pop. */
  private locate(operand: number): number {
    const { cells } = this;
    if (operand < LONG || operand === PUSH || operand === POP) {
      return locate(cells, operand, operand >= INDEXED && operand < LONG ? cells[PC]++ : 0);
    }
    cells[LITERAL] = operand === LONG ? cells[cells[PC]++] : operand - SHORT_TARGET;
    return LITERAL;
  }

  /** Steps over what a failed IF guards, at a cycle for each instruction. Only 1.7 chains IFs. */
  private skip(): void {
    const { cells } = this;
    for (let skipped = 1; ; skipped++) {
      const form = this.formAt(cells[PC]);
      const op = form & OP_MASK;
      cells[PC] += (form >> SIZE_SHIFT) & 3;
      this.cycles++;
      if (skipped === RAM_WORDS) break;
      if (op < FIRST_TEST || op >= JSR || !this.sourceFirst) return;
    }
    const message = "memory holds nothing but IF instructions, so this skip never ends";
    this.fail({ kind: "endless-skip", message, address: cells[PC] });
  }

  /** Follows a store to PC by the instruction at `address`. */
  private jumped(address: number): void {
    const destination = this.cells[PC];
    this.calls.leave(destination);
    if (destination === address && !this.canBeWoken() && this.wouldRepeat()) this.status = "halted";
  }

  /** A jump has landed on itself. It may not do so again if it rests on the stack, on EX or on a device's memory. */
  private wouldRepeat(): boolean {
    const { info, source } = this.decodeNext();
    const { sourceCell, b, a } = this.preview();
    if (!info || source.mode === "pop" || source.mode === "push" || this.bus.writesTo(sourceCell)) return false;
    const ex = this.cells[EX];
    const result = calculate(info.op, b, a, ex);
    const readsEx = isRegister(source, Register.EX) || info.op === Op.ADX || info.op === Op.SBX;
    return (result & 0xffff) === this.cells[PC] && !(readsEx && info.setsEx && result >>> 16 !== ex);
  }

  private canBeWoken(): boolean {
    const { bus } = this;
    return bus.busy || (this.cells[IA] !== 0 && !this.queueing && (this.queue.length > 0 || bus.armed));
  }

  /** The one-operand instructions other than JSR. */
  private control(op: number, address: number, cell: number): void {
    const { cells, bus } = this;
    const a = cells[cell];
    switch (op) {
      case Op.INT:
        this.raise(a, address);
        break;
      case Op.IAG:
        if (cell < LITERAL) cells[cell] = cells[IA];
        break;
      case Op.IAS:
        cells[IA] = a;
        break;
      case Op.RFI:
        this.queueing = false;
        cells[A] = this.pop();
        cells[PC] = this.pop();
        this.calls.leave(cells[PC]);
        break;
      case Op.IAQ:
        this.queueing = a !== 0;
        break;
      case Op.HWN:
        if (cell < LITERAL) cells[cell] = bus.deviceCount;
        break;
      case Op.HWQ:
        bus.describe(a);
        break;
      case Op.HWI:
        bus.command(a, address);
        break;
      case UNDEFINED: {
        const name = bus.debugInstruction(cells[address]);
        if (name) bus.log(name, a);
        else {
          cells[PC] = address;
          this.instructions--;
          this.fail(undefinedOpcode(this.version, cells[address], address));
        }
      }
    }
  }

  private push(value: number): void {
    this.write(--this.cells[SP], value);
  }

  private pop(): number {
    const address = this.cells[SP]++;
    this.probe?.read(address, 1);
    return this.cells[address];
  }

  private fail(fault: Fault): void {
    this.status = "faulted";
    this.fault = fault;
  }
}

function undefinedOpcode(version: Version, word: number, address: number): Fault {
  return {
    kind: "undefined-opcode",
    message: `the word ${hex(word, 4)} at ${hex(address, 4)} is not an instruction of DCPU-16 ${version}`,
    address,
    hint:
      word === 0
        ? "the program ran into empty memory; end it with `SUB PC, 1`"
        : "the program ran into data, or was built for the other version",
  };
}
