import type { StartSetup } from "../backend.ts";
import type { ConsoleState, GuestConsole } from "../guest-console.ts";
import type {
  DeviceState,
  Fault,
  Machine,
  MachineDescription,
  Snapshot,
  SourceLine,
  Status,
  Wiring,
} from "../machine.ts";
import { bytesOf, extensionOf } from "../support/files.ts";
import { printable } from "../support/printable.ts";
import { decodeText } from "../support/text.ts";
import { Board, type BoardState } from "./board.ts";
import { boardCalls } from "./board-calls.ts";
import type { BoardProgram } from "./build.ts";
import { CLOCK_HZ, CYCLES_PER_MS, CYCLES_PER_US } from "./devices/chip.ts";
import type { Screen } from "./devices/screen.ts";
import { Filesystem, type OpenFiles, STDIN } from "./filesystem.ts";
import { Crash } from "./firmware/instance.ts";
import { Flash, type FlashState } from "./flash.ts";
import { Interpreter, type InterpreterState } from "./interpreter.ts";
import { Lines, type UserFile } from "./lines.ts";
import { withoutMachineCode } from "./native-code.ts";
import { evaluationSource, HOST_CALLS, type HostCalls, mainSource, PRELUDE, romFiles } from "./rom.ts";
import { Serial, type SerialState } from "./serial.ts";
import { type Turns, TurnTaker } from "./threads.ts";
import { readTraceback } from "./traceback.ts";
import { HANDHELD_KEYS, KEYS } from "./wiring/wired.ts";

const FRAMES_PER_SECOND = 60;
const EVALUATION_SECONDS = 5;
const EVALUATION_SLICE_CYCLES = 25 * CYCLES_PER_MS;
/** Stands for "never" in a snapshot, which should survive JSON. */
const FOREVER = Number.MAX_SAFE_INTEGER;

const MOST_WARNINGS = 50;
const KEY_ALIASES = { " ": "a", space: "a", enter: "start", backspace: "select", h: "home", m: "menu" };

interface Progress extends Turns {
  status: Status;
  exitCode?: number;
  fault?: Fault;
  warned?: string[];
}

interface State {
  progress: Progress;
  interpreter: InterpreterState;
  board: BoardState;
  files: OpenFiles;
  flash: FlashState;
  serial: SerialState;
  console: ConsoleState;
}

export async function startBoard(program: BoardProgram, setup: StartSetup): Promise<Machine> {
  const machine = new MicroPythonMachine(program, setup);
  await machine.interpreter.boot(PRELUDE, mainSource(program.main));
  return machine;
}

function flashOf({ flash, settings }: BoardProgram, { disk }: StartSetup): Flash {
  const prepare = (path: string, bytes: Uint8Array): Uint8Array => {
    if (extensionOf(path) !== ".py") return bytes;
    const { text, encoding, byteOrderMark } = decodeText(bytes);
    if (settings.modules === "full" && text.includes("@micropython.")) return bytesOf(withoutMachineCode(text));
    // MicroPython reads only plain UTF-8.
    return encoding === "utf-8" && !byteOrderMark ? bytes : bytesOf(text);
  };
  const files = Array.from(flash, ([path, content]) => [path, prepare(path, bytesOf(content))] as const);
  return new Flash(new Map([...files, ...romFiles(settings)]), disk, prepare);
}

class MicroPythonMachine implements Machine {
  readonly description: MachineDescription;
  readonly display: Screen;
  readonly console: GuestConsole;
  readonly interpreter: Interpreter;
  readonly lines: Lines;
  listener: Machine["listener"];
  private readonly userFiles: readonly UserFile[];
  private readonly serial = new Serial();
  private readonly flash: Flash;
  private readonly filesystem: Filesystem;
  private readonly board: Board;
  private readonly threads: TurnTaker;
  private progress: Progress = { status: "running" };

  constructor(program: BoardProgram, setup: StartSetup) {
    const { seed } = setup;
    const { chip, parts, modules } = program.settings;
    this.description = {
      title: "MicroPython board",
      clockHz: CLOCK_HZ,
      cyclesPerFrame: CLOCK_HZ / FRAMES_PER_SECOND,
      ...(modules === "basic" && parts.every(({ key }) => HANDHELD_KEYS.includes(key ?? "a"))
        ? { keys: HANDHELD_KEYS }
        : { keys: KEYS, keyAliases: KEY_ALIASES }),
      keyboard: "switches",
      tapMs: 100,
    };
    this.userFiles = Array.from(program.names, ([path, name]) => {
      return { name, path, lines: String(program.flash.get(path)).trimEnd().split("\n") };
    });
    this.console = this.serial.console;
    this.flash = flashOf(program, setup);
    this.filesystem = new Filesystem(this.flash, this.serial, () => this.interpreter.memory);
    const source = this.userFiles.flatMap(({ lines }) => lines).join("\n");
    this.board = new Board(
      {
        now: () => this.cycles,
        emit: (event) => this.listener?.(event),
        interrupt: ({ handler, argument }) => this.interpreter.schedule(handler, argument),
      },
      { chip, parts, source, lines: () => this.lines.texts() },
    );
    this.display = this.board.screen;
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
    const calls = this.hostCalls(seed);
    const byNumber = HOST_CALLS.map((name) => calls[name]);
    this.lines = new Lines(this.interpreter, this.userFiles);
    this.threads = new TurnTaker(this.interpreter, () => this.progress);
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
    this.lines.stopped = false;
    while (progress.status === "running" && this.cycles < target && !this.lines.stopped) {
      timers.fire();
      const limit = Math.min(Math.ceil(target), timers.nextDue, this.threads.nextLook);
      const { wait } = progress;
      if (wait && this.cycles < wait.until && !(wait.sleeping && interpreter.callbackPending)) {
        interpreter.cycles = Math.min(limit, wait.until);
      } else {
        delete progress.wait;
        this.runPython(() => interpreter.runUntil(limit));
      }
      if (progress.status === "running" && !this.lines.stopped) this.threads.takeTurns();
    }
  }

  setKey(key: string, down: boolean): void {
    this.board.setKey(key, down);
  }

  describeWiring(): Wiring {
    return this.board.wiring();
  }

  blankScreenClues(): string[] {
    return this.board.blankScreenClues();
  }

  writtenFiles(): Map<string, Uint8Array> {
    return this.flash.written();
  }

  runningLines(): SourceLine[] {
    return this.lines.running();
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
      const [before, { listener }, { watcher }] = [this.snapshot(), this, this.interpreter];
      this.listener = this.interpreter.watcher = undefined;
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
        this.interpreter.watcher = watcher;
      }
      yield;
    }
  }

  private beginEvaluation(expression: string): void {
    const { interpreter } = this;
    this.serial.capture();
    this.progress = { status: "running" };
    this.runPython(() => {
      if (!interpreter.finishBytecode()) throw new Crash("the program is in the middle of a long operation");
      interpreter.interject(evaluationSource(expression));
      this.progress = { status: "running" };
    });
    this.board.timers.stopAll();
  }

  snapshot(): State {
    const small = structuredClone({ progress: this.progress, files: this.filesystem.state, serial: this.serial.state });
    const [interpreter, board] = [this.interpreter.snapshot(), this.board.snapshot()];
    return { ...small, interpreter, board, flash: this.flash.snapshot(), console: this.console.snapshot() };
  }

  restore(snapshot: Snapshot): void {
    const { progress, files, flash, serial, interpreter, board, console } = snapshot as State;
    [this.progress, this.filesystem.state, this.serial.state] = structuredClone([progress, files, serial] as const);
    this.interpreter.restore(interpreter);
    this.board.restore(board);
    this.flash.restore(flash);
    this.console.restore(console);
  }

  /** Python code can bring the interpreter down, as it can on hardware: with `uctypes`, or by recursion within C. */
  private runPython(action: () => void): void {
    try {
      action();
      if (this.interpreter.finished) throw new Crash("there was an error, and not enough memory or stack to report it");
    } catch (error) {
      const trapped = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
      if (!trapped && !(error instanceof Crash)) throw error;
      const cause = trapped ? "the stack overflowed, or the program used a bad address" : error.message;
      this.end({ status: "faulted", fault: { kind: "crash", message: `MicroPython cannot continue: ${cause}` } });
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

  /** Once for each line. */
  private warn(text: string): void {
    const place = this.lines.lineAt(this.lines.pc);
    const message = place ? `line ${place.line} of ${place.file}: ${text}` : text;
    const { warned = [] } = this.progress;
    if (warned.includes(message) || warned.length === MOST_WARNINGS) return;
    this.progress.warned = [...warned, message];
    this.listener?.({ kind: "warning", cycle: this.cycles, message });
  }

  private hostCalls(seed: number): HostCalls {
    const take = (cycles: number): void => {
      // The other thread must have its turn whether or not the run is cut here.
      if (this.progress.other || !this.interpreter.spend(cycles)) this.hold(this.cycles + cycles, false);
    };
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
      IDLE: () =>
        this.board.armed || this.interpreter.callbackPending || this.progress.other ? sleepUntil(FOREVER) : 0,
      HOLD_CALLBACKS: ([, held]) => this.interpreter.holdCallbacks(held !== 0),
      CAPTURE: () => this.serial.capture(),
      FAULT: () => {
        const { text, fault } = readTraceback(this.serial.endCapture(), this.userFiles);
        this.console.write(text);
        stop({ status: "faulted", fault });
      },
      EXIT: ([, exitCode]) => stop({ status: "exited", exitCode: exitCode & 0xff }),
      WARN: ([, address, length]) =>
        this.warn(printable(new TextDecoder().decode(this.interpreter.memory.at(address, length)))),
      NATIVE: ([, native]) => this.interpreter.setNative(native !== 0),
      THREAD_START: () => this.threads.request("start"),
      THREAD_END: () => this.threads.request("end"),
      THREAD_ID: () => (this.progress.other?.isMain ? 2 : 1),
      ...boardCalls(this.board, this.interpreter, take),
    };
  }
}
