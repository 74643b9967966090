import type { Breakpoint } from "../debug/breakpoints.ts";
import { Debugger } from "../debug/debugger.ts";
import type { Pause } from "../debug/moves.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { explainFault } from "../emulator/fault-report.ts";
import { checkedOptions } from "../program/job.ts";
import { Cancelled, finishInTurns, type Slices } from "../slices.ts";
import { toHex } from "./packets.ts";

/** The program's console. */
export interface Terminal {
  write(text: string): void;
  /** Undefined at the end of the input. Rejects with `Cancelled` once aborted, and then loses no text. */
  read(signal: AbortSignal): Promise<string | undefined>;
}

export type Move = "continue" | "step" | "reverse-continue" | "reverse-step";

/** By their numbers in GDB's `Z` packets. */
export const POINT_KINDS = ["break", "hbreak", "watch", "rwatch", "awatch"] as const;

export interface Point {
  kind: (typeof POINT_KINDS)[number];
  address: number;
  size: number;
}

/** GDB's own numbers, which are not those of every host. */
const Signal = {
  none: 0,
  interrupt: 2,
  illegal: 4,
  trap: 5,
  abort: 6,
  arithmetic: 8,
  memory: 11,
  service: 12,
} as const;

/** By a word of the fault's kind. */
const FAULT_SIGNALS: readonly (readonly [RegExp, number])[] = [
  [/address|pc|stack|memory/, Signal.memory],
  [/instruction/, Signal.illegal],
  [/overflow|divi/, Signal.arithmetic],
  [/syscall/, Signal.service],
];

/** Makes GDB's moves with the `Debugger`, and says why each ended in GDB's terms. */
export class Runner {
  /** The reply that tells GDB why the program stands still. */
  lastStop = stopWith(Signal.trap);
  private readonly emulator: Emulator;
  private readonly debug: Debugger;
  private readonly terminal: Terminal;
  private readonly stopsBeforeAccess: boolean;
  private readonly points = new Map<Breakpoint, Point>();
  private printed = "";

  constructor(emulator: Emulator, terminal: Terminal, stopsBeforeAccess: boolean) {
    this.emulator = emulator;
    this.debug = new Debugger(emulator);
    this.terminal = terminal;
    this.stopsBeforeAccess = stopsBeforeAccess;
  }

  add(point: Point): void {
    this.remove(point);
    for (const breakpoint of breakpointsFor(point)) this.points.set(this.debug.addBreakpoint(breakpoint), point);
  }

  remove({ kind, address, size }: Point): void {
    for (const [breakpoint, point] of this.points) {
      if (point.kind !== kind || point.address !== address || point.size !== size) continue;
      this.debug.removeBreakpoint(breakpoint);
      this.points.delete(breakpoint);
    }
  }

  /** Aborting `signal` interrupts it. */
  async move(move: Move, signal: AbortSignal): Promise<string> {
    try {
      const pause = move.startsWith("reverse")
        ? await finishInTurns(this.backwards(move), { signal })
        : await this.forwards(move, signal);
      // GDB knows no moment between a jump and its delay slot. If it set `pc` there, the jump would be lost.
      const inSlot = (pause.reason === "done" || this.watchpointOf(pause)) && this.isInDelaySlot();
      if (inSlot && move === "step" && pause.reason === "done") return await this.move(move, signal);
      if (inSlot) this.debug.stepBack();
      this.lastStop = this.explain(pause);
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
      if (this.isInDelaySlot()) this.emulator.step();
      this.lastStop = stopWith(Signal.interrupt);
    }
    return this.lastStop;
  }

  private async forwards(move: Move, signal: AbortSignal): Promise<Pause> {
    const { emulator, debug } = this;
    const { console } = emulator.machine;
    const slices = move === "step" ? debug.sliced.stepInto() : debug.sliced.continue();
    if (console) console.echo = (text) => (this.printed += text);
    try {
      for (;;) {
        const pause = await finishInTurns(this.untilInput(slices), { signal, onTurn: () => this.flush() });
        if (pause?.cause && this.stopsBeforeAccess && this.watchpointOf(pause)) debug.seek(pause.cause.cycle);
        if (pause) return pause;
        if (console?.closed) return { reason: "input" };
        this.flush();
        const text = await this.terminal.read(signal);
        if (text === undefined) emulator.closeInput();
        else emulator.input(text);
      }
    } finally {
      slices.return({ reason: "done" });
      if (console) console.echo = undefined;
      this.flush();
    }
  }

  /** Undefined when the program needs new input. The move can go on after that. */
  private *untilInput(move: Slices<Pause>): Slices<Pause | undefined> {
    for (let next = move.next(); ; next = move.next()) {
      if (next.done) return next.value;
      if (this.emulator.status === "input" && !this.emulator.timeline.hasFuture) return undefined;
      yield;
    }
  }

  /** In reverse, "before the access" is the moment just after it. */
  private *backwards(move: Move): Slices<Pause> {
    const { debug, emulator } = this;
    const pause = yield* move === "reverse-step" ? debug.sliced.stepBack() : debug.sliced.reverseContinue();
    const mayBeAccess =
      move === "reverse-step" ? [...this.points.values()].some(isWatchpoint) : this.watchpointOf(pause);
    if (pause.reason === "start" || !mayBeAccess) return pause;
    const comeBack = emulator.mark();
    const again = debug.stepInto();
    const accessed = this.watchpointOf(again);
    if (!accessed || !this.stopsBeforeAccess) comeBack();
    return accessed ? again : pause;
  }

  private isInDelaySlot(): boolean {
    const { cpu, job } = this.emulator;
    const { dataflow, wordUnits } = cpu.architecture;
    const options = checkedOptions(job.machine, job.options);
    return dataflow?.((address) => cpu.peek(address), cpu.pc - wordUnits, options).delaySlot ?? false;
  }

  /** A function that GDB calls returns to a breakpoint on the stack, where nothing can run. */
  private hasReturnedToGdb({ fault }: Pause): boolean {
    const { pc } = this.emulator.cpu;
    return (
      fault?.kind === "bad-pc" && [...this.points.values()].some((each) => !isWatchpoint(each) && each.address === pc)
    );
  }

  private watchpointOf({ breakpoint }: Pause): Point | undefined {
    const point = breakpoint && this.points.get(breakpoint);
    return point && isWatchpoint(point) ? point : undefined;
  }

  private explain(pause: Pause): string {
    const watched = this.watchpointOf(pause);
    if (watched) return `${stopWith(Signal.trap)}${watched.kind}:${watched.address.toString(16)};`;
    switch (pause.reason) {
      case "exited":
        return `W${toHex([(pause.exitCode ?? 0) & 0xff])}`;
      case "start":
        return `${stopWith(Signal.trap)}replaylog:begin;`;
      case "faulted":
        if (this.hasReturnedToGdb(pause)) return stopWith(Signal.trap);
        this.terminal.write(`\n${explainFault(this.emulator)}\n`);
        return stopWith(FAULT_SIGNALS.find(([words]) => words.test(pause.fault?.kind ?? ""))?.[1] ?? Signal.abort);
      case "halted":
        this.terminal.write("\nThe program is in a loop that it can never leave.\n");
        return stopWith(Signal.none);
      case "input":
        this.terminal.write("\nThe program waits for input, but its input has ended.\n");
        return stopWith(Signal.none);
      default:
        return stopWith(Signal.trap);
    }
  }

  private flush(): void {
    if (this.printed) this.terminal.write(this.printed);
    this.printed = "";
  }
}

function stopWith(signal: number): string {
  return `T${toHex([signal])}`;
}

function isWatchpoint({ kind }: Point): boolean {
  return kind.endsWith("watch");
}

function breakpointsFor({ kind, address, size }: Point): Breakpoint[] {
  const [read, write] = [
    { read: address, size },
    { write: address, size },
  ];
  return { break: [{ address }], hbreak: [{ address }], watch: [write], rwatch: [read], awatch: [read, write] }[kind];
}
