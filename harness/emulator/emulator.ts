import { type Program, UnavailableError } from "../../cores/backend.ts";
import type { Cpu } from "../../cores/cpu.ts";
import {
  type Fault,
  type Machine,
  type Status,
  TAPE_ACTIONS,
  type TapeCommand,
  type TapePlayer,
} from "../../cores/machine.ts";
import type { Files } from "../../cores/support/files.ts";
import { hex, unsigned } from "../../cores/support/numerals.ts";
import { listOf } from "../../cores/support/suggest.ts";
import { needText, UsageError, unknownName } from "../errors.ts";
import { folderOf } from "../program/folder.ts";
import { buildAsync, buildOrThrow, type Job } from "../program/job.ts";
import { SourceIndex } from "../program/source-index.ts";
import { finish, type Slices } from "../slices.ts";
import { applyInput, type Input, type TimedInput } from "./inputs.ts";
import { keyNamed, registerNamed } from "./names.ts";
import { type Observer, Observers } from "./observers.ts";
import { runToGoal } from "./run-to-goal.ts";
import { stepBack } from "./search-back.ts";
import { DEFAULT_HISTORY_BYTES, type ReadonlyTimeline, Timeline } from "./timeline.ts";

/** An amount of virtual time. */
export type Budget = { cycles: number } | { frames: number } | { ms: number };

export interface Stop {
  reason: "budget" | "breakpoint" | Exclude<Status, "running">;
  exitCode?: number;
  fault?: Fault;
}

export interface Frame {
  width: number;
  height: number;
  /** RGBA. */
  pixels: Uint8ClampedArray;
}

/** `true` keeps the past within 256 MB. */
export type History = boolean | { megabytes: number };

/** A step gives up on a machine that sleeps or waits for longer than this. */
const STEP_LIMIT_SECONDS = 60;
/** Milliseconds are not always a whole number of cycles, and their sum must not round up to one more. */
const ROUNDING = 1e-6;

/** A running machine, as tests, the command line and the viewer all use it. The library's types omit its inner members. */
export class Emulator {
  /** @internal */
  readonly job: Job;
  /** @internal */
  readonly program: Program;
  /** @internal */
  readonly machine: Machine;
  readonly source: SourceIndex;
  /** @internal How often it has come back to a `mark`. What was noted before that may be of another play. */
  comebacks = 0;
  private readonly ownTimeline: Timeline;
  private readonly observers: Observers;
  /** Where the budgets so far add up to. The machine stops a little past it, and the next run repays that. */
  private target = 0;

  /** @internal A command may give the guest a `disk` in the place of the job's own files. */
  static async start(job: Job, history: History = false, disk: Files = folderOf(job.files)): Promise<Emulator> {
    await buildAsync(job);
    const program = buildOrThrow(job);
    const machine = await program.start({ seed: job.seed >>> 0, disk }).catch((error) => {
      throw error instanceof UnavailableError ? new UsageError(error.message, { cause: error }) : error;
    });
    return new Emulator(job, program, machine, history);
  }

  private constructor(job: Job, program: Program, machine: Machine, history: History) {
    this.job = job;
    this.program = program;
    this.machine = machine;
    this.source = new SourceIndex(program, (address) => machine.cpu?.bankAt?.(address));
    this.observers = new Observers(machine);
    if (machine.console && job.stdin !== undefined) {
      machine.console.feed(job.stdin);
      machine.console.closed = true;
    }
    const budget = !history ? 0 : typeof history === "object" ? history.megabytes * 2 ** 20 : DEFAULT_HISTORY_BYTES;
    if (!(budget >= 0)) throw new UsageError("`history` is true, false, or { megabytes } with a number above 0");
    this.ownTimeline = new Timeline(machine, budget, (input) => {
      this.observers.input(input);
      applyInput(machine, input);
    });
  }

  /** @internal */
  get timeline(): ReadonlyTimeline {
    return this.ownTimeline;
  }

  get cycles(): number {
    return this.machine.cycles;
  }

  get instructions(): number {
    return this.machine.instructions;
  }

  /** Virtual time since power-on. */
  get ms(): number {
    return (this.machine.cycles * 1000) / this.machine.description.clockHz;
  }

  get status(): Status {
    return this.machine.status;
  }

  get console(): string {
    return this.machine.console?.text ?? "";
  }

  /** With its source line, where there is one. */
  get fault(): Fault | undefined {
    const { fault } = this.machine;
    const span = fault?.address === undefined ? undefined : this.source.spanAt(fault.address);
    return fault && span ? { ...fault, file: span.file, line: span.line } : fault;
  }

  /** @internal Throws on a machine that has none to look into. */
  get cpu(): Cpu {
    if (this.machine.cpu) return this.machine.cpu;
    throw new UsageError(`the ${this.machine.description.title} has no registers or addresses to look at`);
  }

  run(budget: Budget): Stop {
    return this.runTo(this.endOf(budget));
  }

  /** @internal The cycle at which a run with this budget would end. */
  endOf(budget: Budget): number {
    const { cycles, frames, ms } = (budget ?? {}) as { cycles?: number; frames?: number; ms?: number };
    const [amount, ...others] = [cycles, frames, ms].filter((each) => each !== undefined);
    if (others.length > 0 || !Number.isFinite(amount) || amount < 0) {
      throw new UsageError(
        "a budget is one of { cycles }, { frames } and { ms }, with a finite number that is not negative",
      );
    }
    const { clockHz, cyclesPerFrame } = this.machine.description;
    if (frames === undefined) return this.target + (ms === undefined ? amount : (amount * clockHz) / 1000);
    return Math.max(this.target, (Math.floor((this.target + ROUNDING) / cyclesPerFrame) + amount) * cyclesPerFrame);
  }

  /** @internal Runs to the first boundary at or after a cycle count. */
  runTo(target: number): Stop {
    const { machine, observers } = this;
    const end = Math.ceil(target - ROUNDING);
    observers.stopped = false;
    this.ownTimeline.advance(end, () => observers.stopped);
    this.target = machine.cycles < end ? machine.cycles : target;
    if (observers.stopped) return { reason: "breakpoint" };
    if (machine.status === "exited") return { reason: "exited", exitCode: machine.exitCode ?? 0 };
    if (machine.status === "faulted") return { reason: "faulted", fault: this.fault };
    return { reason: machine.status === "running" ? "budget" : machine.status };
  }

  /** Runs one instruction, and any sleep or wait up to the next. Without a CPU to look into, one millisecond. */
  step(): Stop {
    if (!this.machine.cpu) return this.run({ ms: 1 });
    if (this.status === "halted") return { reason: "halted" };
    const start = this.instructions;
    this.resumeHere();
    const end = this.cycles + STEP_LIMIT_SECONDS * this.machine.description.clockHz;
    const stop = finish(runToGoal(this, { end, arrived: () => this.instructions > start, beginSlice: () => end }));
    return stop.reason === "breakpoint" && this.instructions > start ? { reason: "budget" } : stop;
  }

  /** Goes back to just before the last instruction that ran. False at power-on. */
  stepBack(): boolean {
    return finish(stepBack(this));
  }

  /** Goes to any cycle, past or future. The inputs that were given come again, until different ones are. */
  seek(cycles: number): void {
    finish(this.seeking(cycles));
  }

  /** @internal `seek` in slices. Cancelled, it stays where it has got to. */
  *seeking(cycles: number, afresh = false): Slices<void> {
    if (!Number.isFinite(cycles) || cycles < 0) throw new UsageError(`cannot seek to cycle ${cycles}`);
    if (cycles < this.cycles) this.needHistory();
    const slices = this.ownTimeline.seek(Math.ceil(cycles), afresh);
    while (!this.unseen([], () => slices.next().done)) yield;
  }

  /** @internal Shows the past from here to cycle `to` to one observer alone. A slow observer needs shorter slices. */
  *replaying(to: number, observer: Omit<Observer, "stopsAt">, sliceCycles = this.timeline.sliceCycles): Slices<void> {
    for (;;) {
      const target = Math.min(to, this.cycles + sliceCycles);
      this.unseen([observer], () => this.ownTimeline.replayTo(target));
      if (this.cycles < target || this.cycles >= to) return;
      yield;
    }
  }

  /** @internal Comes to the fault, exit or wait that is next and takes no time. No logged input is given first. */
  reachStop(): void {
    if (this.status === "running") this.machine.runUntil(this.cycles + 1);
  }

  /** @internal Returns the function that comes back to exactly this moment. No input may be given in between. */
  mark(): () => void {
    const [restore, { target }, { resumeAt }] = [this.ownTimeline.mark(), this, this.observers];
    return () => {
      restore();
      this.comebacks++;
      [this.target, this.observers.resumeAt, this.observers.stopped] = [target, resumeAt, false];
    };
  }

  /** @internal The next run gets past the present instruction, even if an observer would stop at it. */
  resumeHere(): void {
    this.observers.resumeAt = this.cycles;
  }

  /**
   * Shows one observer what the next cycles would bring with no input, and leaves everything as it was.
   * Returns how many would pass.
   * @internal
   */
  speculate(cycles: number, observer: Observer): number {
    const start = this.cycles;
    return this.aside([observer], () => {
      this.machine.runUntil(start + cycles);
      return this.cycles - start;
    });
  }

  /** @internal Lets `action` do anything to the machine itself, seen only by the given observers, and then undoes it. */
  aside<Result>(seenBy: readonly Observer[], action: () => Result): Result {
    const { machine, observers } = this;
    const [before, resumeAt] = [machine.snapshot(), observers.resumeAt];
    observers.stopped = false;
    const result = observers.only(seenBy, action);
    machine.restore(before);
    [observers.resumeAt, observers.stopped] = [resumeAt, false];
    return result;
  }

  /** @internal A second machine at power-on, with this one's inputs ahead of it. */
  async fork(history: History = false): Promise<Emulator> {
    const twin = await Emulator.start(this.job, history);
    twin.loadInputs(this.ownTimeline.inputs, this.ownTimeline.end);
    return twin;
  }

  /** @internal Takes a whole log as the future of a machine at power-on. `end` is the cycle that it had been run to. */
  loadInputs(inputs: readonly TimedInput[], end = inputs.at(-1)?.cycle ?? 0): void {
    this.ownTimeline.load(inputs, end);
  }

  /** @internal Discards what had been run and given after this moment. */
  forgetFuture(): void {
    this.ownTimeline.forgetFuture();
  }

  /** @internal Logs an input that is known to be valid, and gives it to the machine. */
  give(input: Input): void {
    this.ownTimeline.input(input);
  }

  /** Returns the function that removes it. Observers see runs and steps, but not seeks. */
  observe(observer: Observer): () => void {
    return this.observers.add(observer);
  }

  /** @internal Tells the observers' `ran` and `wrote` all that they have yet to hear. So does adding or removing an observer. */
  flushCounts(): void {
    this.observers.flushCounts();
  }

  /** @internal */
  removeObservers(): void {
    this.observers.use([]);
  }

  keyDown(key: string): void {
    this.give({ kind: "key", key: keyNamed(this.machine.description, key), down: true });
  }

  keyUp(key: string): void {
    this.give({ kind: "key", key: keyNamed(this.machine.description, key), down: false });
  }

  /** Gives text to the console. */
  input(text: string): void {
    if (!this.machine.console) throw new UsageError(`the ${this.machine.description.title} has no console`);
    this.give({ kind: "text", text });
  }

  closeInput(): void {
    this.give({ kind: "close" });
  }

  /** Presses a button of the tape player. `rewind` goes to the start, or to a block: they are counted from 1. */
  tape(action: TapeCommand["action"], block = 1): void {
    const { blocks } = this.tapePlayer;
    if (!TAPE_ACTIONS.includes(action)) throw new UsageError(`a tape player can ${listOf(TAPE_ACTIONS, "or")}`);
    if (action === "rewind" && !(Number.isInteger(block) && block >= 1 && block <= blocks.length))
      throw new UsageError(`the tape has blocks 1 to ${blocks.length}, and no block ${block}`);
    this.give({ kind: "tape", action, ...(action === "rewind" && { block: block - 1 }) });
  }

  /** @internal Throws on a machine that has no tape in it. */
  get tapePlayer(): TapePlayer {
    if (this.machine.tape) return this.machine.tape;
    throw new UsageError(`the ${this.machine.description.title} has no tape in it`);
  }

  register(name: string): number {
    return this.cpu.register(registerNamed(this.cpu.architecture, name).name);
  }

  setRegister(name: string, value: number): void {
    const register = registerNamed(this.cpu.architecture, name);
    this.give({ kind: "register", name: register.name, value: unsigned(value, register.bits) });
  }

  /** @internal Takes a label too. */
  addressOf(address: number | string): number {
    if (typeof address !== "number") needText(address, "an address that is not a number");
    const number = typeof address === "number" ? address : this.source.symbol(address);
    if (number !== undefined) return unsigned(number, this.cpu.architecture.addressBits);
    throw unknownName(`the program has no label \`${address}\``, String(address), Object.keys(this.program.symbols));
  }

  /** Memory units: bytes, or 16-bit words on a machine that addresses those. A label is read in its own bank. */
  read(address: number | string, count = 1, bank = this.bankOf(address)): Uint8Array | Uint16Array {
    const { cpu } = this;
    const { unitBits, addressBits } = cpu.architecture;
    const start = this.addressOf(address);
    if (count <= -1) throw new UsageError(`cannot read ${count} units of memory`);
    const units = unitBits === 8 ? new Uint8Array(count) : new Uint16Array(count);
    for (let offset = 0; offset < count; offset++)
      units[offset] = cpu.peek(unsigned(start + offset, addressBits), bank);
    return units;
  }

  write(address: number | string, units: ArrayLike<number>, bank = this.bankOf(address)): void {
    const { cpu } = this;
    const start = this.addressOf(address);
    const end = 2 ** cpu.architecture.addressBits;
    for (let at = start; at < start + units.length; at++) {
      const writable = at < end && cpu.poke(at, cpu.peek(at));
      if (!writable) throw new UsageError(`there is no memory to write at ${hex(at, 4)}`);
    }
    const masked: number[] = [];
    for (let at = 0; at < units.length; at++) masked.push(unsigned(units[at], cpu.architecture.unitBits));
    const input: Input = { kind: "memory", address: start, units: masked };
    if (bank !== undefined) input.bank = bank;
    this.give(input);
  }

  /** A copy of the picture. */
  frame(): Frame {
    const { display } = this.machine;
    display.update();
    return { width: display.width, height: display.height, pixels: display.pixels.slice() };
  }

  /** @internal Throws unless the past is kept. */
  needHistory(): void {
    if (!this.ownTimeline.keepsHistory) throw new UsageError("going back needs `history: true` at launch");
  }

  private bankOf(address: number | string): number | undefined {
    return typeof address === "string" ? this.source.bankOf(address) : undefined;
  }

  /** A move that only the given observers see, and after which budgets count from the new place. */
  private unseen<Result>(observers: readonly Observer[], move: () => Result): Result {
    this.observers.stopped = false;
    const result = this.observers.only(observers, move);
    this.target = this.observers.resumeAt = this.cycles;
    return result;
  }
}
