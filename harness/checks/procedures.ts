import type { Cpu } from "../../cores/cpu.ts";
import type { SourceIndex } from "../program/source-index.ts";
import { type FindingLog, NOWHERE, type Site } from "./log.ts";
import { FROM_UNSET_MEMORY, leftByCall, type MemoryMarks, neverSet, SET } from "./marks.ts";
import { numbersOf, type Plan } from "./plans.ts";
import { SharedRegisters } from "./shared-registers.ts";
import type { StackWatch } from "./stack.ts";
import type { RegisterMarks } from "./values.ts";

/** What a procedure has last done to a saved register. `ADJUSTED`, as by `addi $s0, $s0, 1`, can be undone in kind. */
export const [UNTOUCHED, ADJUSTED, OVERWRITTEN, COPIED] = [0, 1, 2, 3];
/** Deeper calls take the places of the outermost, which are then not checked. */
export const MOST_FRAMES = 1024;
/** Up to this many calls may be left at once by one return. */
const UNWIND = 16;
/** A larger frame is not marked as unset again when its procedure returns, which would take too long. */
export const LARGEST_FRAME = 1024;

interface SavedRegister extends Site {
  state: number;
  value: number;
}

/** A call in progress. Frames are used again, so a call allocates nothing. */
export class Frame {
  readonly call: Site = { address: NOWHERE, cycle: 0 };
  /** Counts calls from 1. */
  number = 0;
  target = 0;
  returnTo = 0;
  stackPointer = 0;
  lowest = 0;
  /** The first instruction that moved the stack pointer. */
  readonly grew: Site = { address: NOWHERE, cycle: 0 };
  /** A procedure that this one called left the stack pointer wrong, and has had the blame. */
  excused = false;
  /** Where the return address lies in memory, and the last instruction to write over it. */
  slot = NOWHERE;
  readonly overwrite: Site = { address: NOWHERE, cycle: 0 };
  /** A bit for each temporary that held a value of the caller's. */
  callersValues = 0;
  /** By register number, with the first write. */
  readonly saved: (SavedRegister | undefined)[] = [];
  /** In the order of their first writes. */
  readonly touched: number[] = [];

  /** The first time, it notes the instruction and the value that the register has before that. */
  touch(register: number, site: Site, value: number): SavedRegister {
    this.saved[register] ??= { state: UNTOUCHED, value: 0, address: NOWHERE, cycle: 0 };
    const saved = this.saved[register];
    if (saved.state !== UNTOUCHED) return saved;
    this.touched.push(register);
    saved.value = value;
    copySite(saved, site);
    return saved;
  }
}

interface Parts {
  cpu: Cpu;
  source: SourceIndex;
  log: FindingLog;
  registers: RegisterMarks;
  memory: MemoryMarks;
  stack: StackWatch;
}

/** Holds each call to the calling convention. */
export class Procedures {
  readonly shared: SharedRegisters;
  private readonly parts: Parts;
  private readonly frames: Frame[] = [];
  private depth = 0;
  /** The frames below this depth are forgotten. */
  private floor = 0;
  /** The running call, unless it is forgotten. */
  top: Frame | undefined;
  readonly saved: readonly number[];
  readonly temporaries: Uint8Array;
  /** A bit for each temporary that is an argument too. */
  readonly argumentBits: number;
  /** How many there have been. */
  calls = 0;
  readonly link: number;
  readonly stackPointer: number;
  /** The last call that came back, until another begins. */
  private readonly lastCall: Site = { address: NOWHERE, cycle: 0 };
  private lastReturnTo = NOWHERE;

  constructor(parts: Parts) {
    this.parts = parts;
    const { architecture } = parts.cpu;
    const { temporaries = [], returnRegister = "", stackPointer } = architecture.convention;
    this.shared = new SharedRegisters(parts.log, architecture.registers.length);
    this.saved = numbersOf(architecture, architecture.convention.saved);
    const passed = numbersOf(architecture, architecture.convention.arguments);
    this.temporaries = Uint8Array.from(numbersOf(architecture, temporaries));
    this.argumentBits = this.temporaries.reduce(
      (bits, each, index) => bits | (Number(passed.includes(each)) << index),
      0,
    );
    [this.stackPointer, this.link = NOWHERE] = numbersOf(architecture, [stackPointer, returnRegister]);
  }

  /** The running procedure has had a call come back, so what is left in the temporaries is of its own making. */
  get madeLastCall(): boolean {
    return this.lastReturnTo !== NOWHERE;
  }

  /** The number of the running call, or 0 if there is none to check. */
  get call(): number {
    return this.top ? this.top.number : 0;
  }

  enter(call: Site, target: number, returnTo: number, callersValues = this.valuesInTemporaries()): void {
    const { stack, cpu } = this.parts;
    const place = this.depth % MOST_FRAMES;
    this.frames[place] ??= new Frame();
    const frame = this.frames[place];
    copySite(frame.call, call);
    frame.number = ++this.calls;
    frame.target = target;
    frame.returnTo = returnTo;
    frame.stackPointer = frame.lowest = stack.pointer;
    frame.slot = this.link === NOWHERE ? stack.pointer : NOWHERE;
    if (this.link === NOWHERE) frame.stackPointer += cpu.architecture.wordUnits;
    frame.grew.address = frame.overwrite.address = NOWHERE;
    frame.excused = false;
    this.lastReturnTo = NOWHERE;
    frame.callersValues = callersValues;
    while (frame.touched.length > 0) (frame.saved[frame.touched.pop() as number] as SavedRegister).state = UNTOUCHED;
    this.floor = Math.max(this.floor, this.depth + 1 - MOST_FRAMES);
    this.goTo(this.depth + 1);
    stack.checkAlignment(call);
  }

  reading({ readsSaved }: Plan): void {
    const { marks } = this.parts.registers;
    for (const register of readsSaved) if (marks[register] >= SET) this.shared.used(register, this.call);
  }

  /** The instruction at `site` is about to change saved registers. */
  changing(plan: Plan, site: Site): void {
    const { top } = this;
    const { registers } = this.parts;
    for (const register of plan.changesSaved) {
      const wasUnset = registers.marks[register] === neverSet(register);
      this.shared.written(register, this.call, top !== undefined && wasUnset);
      if (!top) continue;
      const saved = top.touch(register, site, registers.value(register));
      const change = this.changeBy(plan, register);
      saved.state = change === ADJUSTED && saved.state > ADJUSTED ? OVERWRITTEN : change;
    }
  }

  /** What an instruction does to a saved register. To adjust one that was overwritten or copied is to overwrite it. */
  changeBy({ writes, operands }: Plan, register: number): number {
    // A frame pointer may be worked out again from the stack pointer.
    if (!writes.includes(register) || operands.includes(this.stackPointer)) return COPIED;
    return operands.includes(register) ? ADJUSTED : OVERWRITTEN;
  }

  stackMoved(site: Site, to: number): void {
    const { top } = this;
    if (!top) return;
    top.lowest = Math.min(top.lowest, to);
    if (top.grew.address === NOWHERE) copySite(top.grew, site);
  }

  stored(plan: Plan, address: number, size: number, site: Site): void {
    const { top } = this;
    if (!top) return;
    if (top.slot === NOWHERE && plan.stores.length > 0 && plan.stores[0] === this.link) top.slot = address;
    else if (top.slot >= address && top.slot < address + size) copySite(top.overwrite, site);
  }

  /** The return at `site` has gone to `to`. False if no call in progress was to come back there. */
  leave(site: Site, to: number): boolean {
    const { top } = this;
    if (top?.returnTo === to) {
      if (top.touched.length > 0 || top.stackPointer !== this.parts.stack.pointer) this.checkRestored(top, site);
      this.finish();
      return true;
    }
    for (let level = this.depth - 1; level >= Math.max(this.floor, this.depth - UNWIND); level--) {
      if (this.frames[level % MOST_FRAMES].returnTo !== to) continue;
      this.goTo(level);
      if (this.top) this.top.excused = true;
      return true;
    }
    this.explainStrayReturn(site, to);
    this.floor = this.depth;
    this.goTo(this.depth);
    return false;
  }

  /** Ends the innermost call. What it had on the stack, and the temporaries, are not to be used any more. */
  finish(): void {
    const { top, depth } = this;
    if (!top) return;
    const { memory, stack } = this.parts;
    this.goTo(depth - 1);
    const used = Math.min(stack.pointer, top.stackPointer) - top.lowest;
    if (used <= LARGEST_FRAME && top.lowest >= stack.range.start && top.lowest < stack.range.end)
      memory.fill(top.lowest, used, FROM_UNSET_MEMORY);
    if (top.call.address === NOWHERE) return;
    this.cameBack(top.call, top.returnTo);
    this.spoilTemporaries(top, depth);
  }

  cameBack(call: Site, returnTo: number): void {
    copySite(this.lastCall, call);
    this.lastReturnTo = returnTo;
  }

  private valuesInTemporaries(): number {
    const { temporaries, depth } = this;
    const { marks, writtenAtDepth } = this.parts.registers;
    let values = 0;
    for (let index = 0; index < temporaries.length; index++) {
      const register = temporaries[index];
      if (marks[register] >= SET && writtenAtDepth[register] <= depth) values |= 1 << index;
    }
    return values;
  }

  private spoilTemporaries({ callersValues, call }: Frame, depth: number): void {
    const { temporaries, argumentBits } = this;
    const { registers } = this.parts;
    const { marks, writtenAtDepth } = registers;
    for (let index = 0; index < temporaries.length; index++) {
      const register = temporaries[index];
      const wasCallers = (callersValues >> index) & 1;
      if (marks[register] < SET && !wasCallers) continue;
      const written = writtenAtDepth[register] >= depth;
      // A procedure may answer in a temporary that the caller was not using, or promise to restore one.
      if (written && (!wasCallers || registers.popped[register])) continue;
      // Many procedures promise to leave their arguments as they are.
      if (!written && marks[register] >= SET && (argumentBits >> index) & 1) continue;
      registers.put(register, leftByCall(register), call);
      writtenAtDepth[register] = NOWHERE;
    }
  }

  private goTo(depth: number): void {
    this.depth = this.parts.registers.depth = depth;
    this.top = depth > this.floor ? this.frames[(depth - 1) % MOST_FRAMES] : undefined;
  }

  private checkRestored(frame: Frame, site: Site): void {
    const { cpu, log, stack, registers } = this.parts;
    for (const register of frame.touched) {
      const saved = frame.saved[register] as SavedRegister;
      if (saved.state !== OVERWRITTEN && registers.value(register) === saved.value) continue;
      const { label } = cpu.architecture.registers[register];
      if (this.shared.has(register) || !log.isNew("saved-register", saved.address)) continue;
      const advice = `The caller may still need it: save \`${label}\` on the stack first, and load it back before the return.`;
      const finding = log.add(
        "saved-register",
        site,
        saved,
        (line) =>
          `${this.nameOf(frame)} returns without restoring \`${label}\`, which ${line ?? "it"} changed. ${advice}`,
      );
      this.shared.blamed(register, finding);
    }
    const excess = stack.above(frame.stackPointer);
    if (excess === 0 || this.link === NOWHERE) return;
    if (this.depth - 1 > this.floor) this.frames[(this.depth - 2) % MOST_FRAMES].excused = true;
    if (frame.excused || !log.isNew("saved-register", site.address)) return;
    log.add("saved-register", site, frame.grew, (line) =>
      [
        `${this.nameOf(frame)} returns with ${stack.label} ${stack.amount(Math.abs(excess))} ${excess < 0 ? "lower" : "higher"} than it was at the call. `,
        `Give back exactly as much of the stack as ${line ?? "it"} took, on every path to a return.`,
      ].join(""),
    );
  }

  /** Programs also use a return as a jump, so only the plain mistakes are reported. */
  private explainStrayReturn(site: Site, to: number): void {
    const { cpu, log, stack, source } = this.parts;
    const { top } = this;
    const link = cpu.architecture.registers[this.link]?.label;
    if (link && to === this.lastReturnTo && log.isNew("saved-register", site.address)) {
      const advice = `Save \`${link}\` on the stack before that call, and load it back before the return.`;
      log.add(
        "saved-register",
        site,
        this.lastCall,
        (line) => `This return goes to the wrong place, because the call on ${line} replaced \`${link}\`. ${advice}`,
      );
      return;
    }
    if (!top || source.spanAt(to)?.kind === "code") return;
    const excess = stack.above(top.stackPointer);
    const smashed = top.overwrite.address !== NOWHERE && excess === 0;
    if ((!smashed && excess === 0) || !log.isNew("stack", site.address)) return;
    log.add("stack", site, smashed ? top.overwrite : top.grew, (line) => {
      const reason = smashed
        ? `${line ?? "a store"} wrote over the return address on the stack. Check that line's offset, and the size of the frame.`
        : `it took ${stack.amount(Math.abs(excess))} ${excess < 0 ? "less" : "more"} off the stack than it put on${line ? ` from ${line} onwards` : ""}. Match every push with a pop.`;
      return `${this.nameOf(top)} returns to the wrong place, because ${reason}`;
    });
  }

  private nameOf({ target }: Frame): string {
    return `\`${this.parts.source.describe(target)}\``;
  }
}

function copySite(to: Site, from: Site): void {
  to.address = from.address;
  to.cycle = from.cycle;
}
