import type { GuestConsole } from "../guest-console.ts";
import type { DeviceState, Fault, Machine, MachineDescription, Snapshot, Status } from "../machine.ts";
import { Board, type BoardState } from "./board.ts";
import type { Screen } from "./devices/screen.ts";
import { BUTTONS, CLOCK_HZ, CYCLES_PER_MS, CYCLES_PER_US } from "./devices/wiring.ts";
import { Filesystem, type OpenFiles, STDIN } from "./filesystem.ts";
import { Crash, Interpreter, type InterpreterState } from "./interpreter.ts";
import { evaluationSource, HOST_CALLS, type HostCall, mainSource, PRELUDE, romFiles } from "./rom.ts";
import { runningLines } from "./running-lines.ts";
import { Serial, type SerialState } from "./serial.ts";
import { readTraceback } from "./traceback.ts";

const FRAMES_PER_SECOND = 60;
const EVALUATION_SECONDS = 5;
const EVALUATION_SLICE_CYCLES = 25 * CYCLES_PER_MS;
/** Stands for "never" in a snapshot, which should survive JSON. */
const FOREVER = Number.MAX_SAFE_INTEGER;

interface Progress {
  status: Status;
  exitCode?: number;
  fault?: Fault;
  /** Python is held until this cycle: by a transfer, or by a sleep, which a callback cuts short. */
  wait?: { until: number; sleeping: boolean };
}

interface State {
  progress: Progress;
  interpreter: InterpreterState;
  board: BoardState;
  files: OpenFiles;
  serial: SerialState;
  console: ReturnType<GuestConsole["snapshot"]>;
}

/** `files` are the user's, and `main` is the path of the one to run. */
export async function startBoard(main: string, files: ReadonlyMap<string, Uint8Array>, seed: number): Promise<Machine> {
  const machine = new MicroPythonMachine(files, seed);
  await machine.interpreter.boot(PRELUDE, mainSource(main));
  return machine;
}

class MicroPythonMachine implements Machine {
  readonly description: MachineDescription = {
    title: "MicroPython board",
    clockHz: CLOCK_HZ,
    cyclesPerFrame: CLOCK_HZ / FRAMES_PER_SECOND,
    keys: Object.keys(BUTTONS),
    keyboard: "switches",
    tapMs: 100,
  };
  readonly display: Screen;
  readonly console: GuestConsole;
  readonly interpreter: Interpreter;
  listener: Machine["listener"];
  private readonly userFiles: ReadonlyMap<string, Uint8Array>;
  private readonly serial = new Serial();
  private readonly filesystem: Filesystem;
  private readonly board: Board;
  private progress: Progress = { status: "running" };

  constructor(files: ReadonlyMap<string, Uint8Array>, seed: number) {
    this.userFiles = files;
    this.console = this.serial.console;
    this.filesystem = new Filesystem(new Map([...files, ...romFiles()]), this.serial, () => this.interpreter.memory);
    this.board = new Board({
      now: () => this.cycles,
      emit: (event) => this.listener?.(event),
      interrupt: ({ handler, argument }) => this.interpreter.schedule(handler, argument),
    });
    this.display = this.board.screen;
    const calls = this.hostCalls(seed);
    const byNumber = HOST_CALLS.map((name) => calls[name]);
    this.interpreter = new Interpreter({
      call: (args) => Number(byNumber[args[0]]?.(args) ?? 0),
      canRead: (descriptor) => {
        if (descriptor === STDIN && !this.serial.canRead) this.progress.status = "input";
        return this.progress.status !== "input";
      },
      imports: {
        ...this.filesystem.imports(),
        mp_js_random_u32: () => seed,
        mp_js_ticks_ms: () => Math.floor(this.cycles / CYCLES_PER_MS),
        mp_js_time_ms: () => this.cycles / CYCLES_PER_MS,
      },
    });
  }

  get cycles(): number {
    return this.interpreter.cycles;
  }

  /** Bytecodes. */
  get instructions(): number {
    return this.interpreter.bytecodes;
  }

  get status(): Status {
    return this.progress.status;
  }

  get exitCode(): number | undefined {
    return this.progress.exitCode;
  }

  get fault(): Fault | undefined {
    return this.progress.fault;
  }

  /** Python stops for each timer at the first point where it can, so where else it stops makes no difference. */
  runUntil(target: number): void {
    const { interpreter, progress } = this;
    const { timers } = this.board;
    if (progress.status === "input" && this.serial.canRead) progress.status = "running";
    while (progress.status === "running" && this.cycles < target) {
      timers.fire();
      const limit = Math.min(Math.ceil(target), timers.nextDue);
      const { wait } = progress;
      if (wait && this.cycles < wait.until && !(wait.sleeping && interpreter.callbackPending)) {
        interpreter.cycles = Math.min(limit, wait.until);
      } else {
        delete progress.wait;
        this.runPython(() => interpreter.runUntil(limit));
      }
    }
  }

  setKey(key: string, down: boolean): void {
    this.board.pins.press(BUTTONS[key], down);
  }

  runningLines(): { file: string; line: number }[] {
    return runningLines(this.interpreter.memory).filter(({ file }) => this.userFiles.has(file));
  }

  devices(): DeviceState[] {
    return this.board.inspect();
  }

  /** An exception gives its last line: "NameError: name 'x' isn't defined". */
  evaluate(expression: string): string {
    const { value } = this.evaluateInSlices(expression, Infinity).next();
    return value ?? `RuntimeError: no value after ${EVALUATION_SECONDS} seconds`;
  }

  /** Each slice puts the evaluation's state in the place of the program's, and then puts the program's back. */
  *evaluateInSlices(expression: string, sliceCycles = EVALUATION_SLICE_CYCLES): Generator<void, string | undefined> {
    let evaluation: State | undefined;
    let end = 0;
    for (;;) {
      const [before, { listener }] = [this.snapshot(), this];
      this.listener = undefined;
      try {
        if (evaluation) this.restore(evaluation);
        else {
          this.beginEvaluation(expression);
          end = this.cycles + EVALUATION_SECONDS * CLOCK_HZ;
        }
        this.runUntil(Math.min(end, this.cycles + sliceCycles));
        if (this.status === "exited") return this.serial.endCapture();
        if (this.status !== "running" || this.cycles >= end) return this.fault?.message;
        evaluation = this.snapshot();
      } finally {
        this.restore(before);
        this.listener = listener;
      }
      yield;
    }
  }

  private beginEvaluation(expression: string): void {
    const { interpreter } = this;
    this.serial.capture();
    this.progress = { status: "running" };
    this.runPython(() => {
      if (!interpreter.finishBytecode()) throw new Crash("it is in the middle of a long operation");
      interpreter.interject(evaluationSource(expression));
      this.progress = { status: "running" };
    });
    this.board.timers.stopAll();
  }

  snapshot(): State {
    const small = structuredClone({ progress: this.progress, files: this.filesystem.state, serial: this.serial.state });
    const [interpreter, board] = [this.interpreter.snapshot(), this.board.snapshot()];
    return { ...small, interpreter, board, console: this.console.snapshot() };
  }

  restore(snapshot: Snapshot): void {
    const { progress, files, serial, interpreter, board, console } = snapshot as State;
    [this.progress, this.filesystem.state, this.serial.state] = structuredClone([progress, files, serial] as const);
    this.interpreter.restore(interpreter);
    this.board.restore(board);
    this.console.restore(console);
  }

  /** Python code can bring the interpreter down, as it can on hardware: with `uctypes`, or by recursion within C. */
  private runPython(action: () => void): void {
    try {
      action();
      if (this.interpreter.finished) throw new Crash("an error could not be reported, for lack of memory or stack");
    } catch (error) {
      const trapped = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
      if (!trapped && !(error instanceof Crash)) throw error;
      const cause = trapped ? "its stack overflowed, or it used a bad address" : error.message;
      this.end({ status: "faulted", fault: { kind: "crash", message: `MicroPython cannot go on: ${cause}` } });
    }
  }

  private end(outcome: Progress): void {
    Object.assign(this.progress, outcome);
    this.board.silence();
  }

  private hold(until: number, sleeping: boolean): void {
    this.progress.wait = { until, sleeping };
    this.interpreter.pause();
  }

  /** Each is given its own number and then its arguments, which may be anything. */
  private hostCalls(seed: number): Record<HostCall, (args: readonly number[]) => unknown> {
    const { pins, timers } = this.board;
    const stop = (outcome: Progress): void => {
      this.end(outcome);
      this.interpreter.pause();
    };
    /** Python calls again for as long as the answer is 1, and callbacks run in between. */
    const sleepUntil = (cycle: number): number => {
      if (!(cycle > this.cycles)) return 0;
      this.hold(Math.min(cycle, FOREVER), true);
      return 1;
    };
    return {
      CLOCK: () => Math.floor(this.cycles / CYCLES_PER_US),
      SEED: () => seed,
      SLEEP: ([, microseconds]) => sleepUntil(Math.ceil(microseconds * CYCLES_PER_US)),
      IDLE: () => (this.board.armed || this.interpreter.callbackPending ? sleepUntil(FOREVER) : 0),
      HOLD_CALLBACKS: ([, held]) => this.interpreter.holdCallbacks(held !== 0),
      CAPTURE: () => this.serial.capture(),
      FAULT: () => {
        const { text, fault } = readTraceback(this.serial.endCapture(), this.userFiles);
        this.console.write(text);
        stop({ status: "faulted", fault });
      },
      EXIT: ([, exitCode]) => stop({ status: "exited", exitCode: exitCode & 0xff }),
      PIN_CONFIGURE: ([, pin, mode, pull]) => pins.configure(pin, mode, pull),
      PIN_READ: (args) => pins.level(args[1]),
      PIN_WRITE: (args) => pins.write(args[1], args[2]),
      PIN_IRQ: ([, pin, edges, handler, argument]) => pins.watch(pin, edges, { handler, argument }),
      PWM_SET: ([, pin, hz, duty]) => pins.modulate(pin, hz, duty),
      TIMER_SET: ([, id, microseconds, periodic, handler, argument]) => {
        timers.set(id, microseconds, periodic !== 0, { handler, argument });
        // The fuel was measured out before there was this timer to stop for.
        this.interpreter.pause();
      },
      TIMER_ELAPSED: ([, id]) => timers.elapsedMs(id),
      SPI_WRITE: ([, sck, mosi, hz, lowBitFirst, address, length]) => {
        const bytes = this.interpreter.memory.at(address, length);
        const cycles = this.board.transmit({ sck, mosi, hz, lowBitFirst: lowBitFirst !== 0 }, bytes);
        if (!this.interpreter.spend(cycles)) this.hold(this.cycles + cycles, false);
      },
    };
  }
}
