// Runs the firmware that bundling/firmware.ts makes: MicroPython 1.27.0, metered by fuel and able to pause anywhere.

import { Crash, type Exports, type Imports, instantiate } from "./firmware/instance.ts";
import { layout } from "./firmware/layout.ts";
import { readNumbers, VALUE_BYTES, writeHostObject, writeNumber } from "./host-values.ts";
import { GuestMemory, type MemoryChanges } from "./memory.ts";
import {
  HEAP_LOCK,
  PYTHON_STACK_START,
  PYTHON_STACK_TOP,
  SCHEDULER,
  STACK_LIMIT,
  THREAD,
  THREAD_END,
} from "./state-fields.ts";

const HEAP_BYTES = 1024 * 1024;
const PYTHON_STACK_WORDS = 4096;
/** The C stack is the first 64 KB of memory. Python raises an error once this much is used. */
const [C_STACK_END, C_STACK_LIMIT] = [65536, 56 * 1024];
/** Given up at the first MemoryError, so that there is room for its traceback. */
const RESERVE_BYTES = 8192;
/** For a call that has to finish. Only a program that has overwritten the interpreter's memory can use it up. */
const AMPLE_FUEL = 1_000_000_000;
/** How many turns of C loops `finishBytecode` waits for. */
const LONGEST_BYTECODE = 20_000_000;

const SCHEDULER_PENDING = 0;
const MOST_ARGUMENTS = 7;

/** All that Python can reach. */
export interface Environment {
  /** Answers `_host(...)` in Python. */
  call(args: readonly number[]): number;
  /** False while a read from that file has to wait. */
  canRead(descriptor: number): boolean;
  /** The C library's system calls, and its clock. */
  readonly imports: Imports;
}

interface Source {
  /** Its address. In a task that has ended it is 0. */
  source: number;
  length: number;
}

/** A piece of source that is being run. Its paused functions have their frames from `framesStart` up. */
interface Task extends Source {
  framesStart: number;
  /** Where they end while it is paused; `framesStart` before it begins and after it ends. */
  framesEnd: number;
  /** Python's data is in order, as it is between bytecodes and in calls to the host. */
  settled: boolean;
  /** What `Interpreter.calls` gave as it paused. */
  calls: readonly number[];
}

/** A thread that is not running. Both threads use the same addresses for their stacks, and take turns there. */
interface Thread {
  task: Task;
  globals: number[];
  stacks: { address: number; bytes: Uint8Array }[];
}

export interface InterpreterState {
  task: Task;
  cycles: number;
  bytecodes: number;
  reserve: number;
  globals: number[];
  memory: MemoryChanges;
  frames: Uint8Array;
  parked: Thread | null;
  threadSource: Source | null;
}

export class Interpreter {
  /** Both exist once `boot` has run. */
  memory!: GuestMemory;
  private wasm!: Exports;
  private savedGlobals: WebAssembly.Global[] = [];
  bytecodes = 0;
  /** Asked before each bytecode, which makes the run much slower. True ends the run there. */
  watcher: (() => boolean) | undefined;
  /** Moves whenever an address may have come to hold another object. */
  epoch = 0;
  private parked: Thread | null = null;
  private threadSource: Source | null = null;
  private limit = 0;
  private readonly environment: Environment;
  private task!: Task;
  /** The cycle count at which the fuel will be 0. */
  private emptyAt = 0;
  private reserve = 0;
  /** Where the task's result goes. Nothing reads it. */
  private result = 0;
  private resuming = false;
  private pauseWanted = false;
  private collectionWanted = false;
  private pausable = false;
  /** While it is above 0, C loops do not pause. */
  private loopTurnsBeforePause = 0;
  private readonly args: number[] = Array(MOST_ARGUMENTS).fill(0);

  constructor(environment: Environment) {
    this.environment = environment;
  }

  get cycles(): number {
    return this.emptyAt - this.wasm.fuel.value;
  }

  /** Time that passes while the program is paused. */
  set cycles(cycles: number) {
    this.wasm.fuel.value = 0;
    this.emptyAt = cycles;
  }

  get finished(): boolean {
    return this.task.source === 0;
  }

  get settled(): boolean {
    return this.task.settled;
  }

  /** The address of the `mp_code_state_t` of each Python call in progress, outermost first. */
  get calls(): readonly number[] {
    if (!this.pausable) return this.task.calls;
    const calls: number[] = [];
    for (let at = layout.callsStart, top = this.wasm.callsTop.value; at < top; at += 4)
      calls.push(this.memory.word(at));
    return calls;
  }

  /** The last of `calls`, for a watcher. */
  get innermostCall(): number {
    return this.memory.word(this.wasm.callsTop.value - 4);
  }

  /** A scheduled callback will run at Python's next branch. */
  get callbackPending(): boolean {
    return this.memory.view.getInt16(SCHEDULER, true) === SCHEDULER_PENDING;
  }

  /** Runs `prelude` before the clock starts, and makes `source` ready to run. */
  async boot(prelude: string, source: string): Promise<void> {
    const wasm = await instantiate({ ...this.environment.imports, ...this.ownImports() });
    this.wasm = wasm;
    this.savedGlobals = Object.entries(wasm).flatMap(([name, each]) =>
      name.startsWith(layout.savedGlobalPrefix) ? [each] : [],
    );
    this.memory = new GuestMemory(wasm.memory.buffer, layout.framesStart);
    this.callWithoutPause(() => {
      wasm.emscripten_stack_init();
      wasm.__wasm_call_ctors();
      wasm.mp_js_init(PYTHON_STACK_WORDS, HEAP_BYTES);
      wasm.proxy_c_init();
      this.memory.setWord(STACK_LIMIT, C_STACK_LIMIT);
      this.reserve = wasm.gc_alloc(RESERVE_BYTES, 0);
      this.result = wasm.malloc(VALUE_BYTES);
      writeHostObject(this.memory.view, this.result);
      wasm.mp_js_register_js_module(this.allocate("_host").source, this.result);
    });
    this.begin(this.allocate(prelude), layout.framesStart);
    while (!this.finished) this.runUntil(this.cycles + AMPLE_FUEL);
    this.cycles = this.bytecodes = 0;
    this.begin(this.allocate(source), layout.framesStart);
    this.memory.markBaseline();
  }

  /** Runs until the first bytecode or turn of a C loop at or after `limit`, or until it pauses or finishes. */
  runUntil(limit: number): void {
    const { wasm, task } = this;
    this.limit = limit;
    this.refuel(this.cycles);
    wasm.callsTop.value = layout.callsStart;
    this.resuming = task.framesEnd > task.framesStart;
    wasm.mode.value = this.resuming ? layout.mode.rewinding : layout.mode.running;
    wasm.frameTop.value = task.framesEnd = task.framesStart;
    this.pausable = true;
    try {
      wasm.mp_js_do_exec(task.source, task.length, this.result);
    } finally {
      this.pausable = false;
      this.bytecodes += wasm.bytecodes.value;
      wasm.bytecodes.value = 0;
      wasm.mode.value = layout.mode.running;
      wasm.frameTop.value = task.framesEnd;
      if (task.framesEnd === task.framesStart) task.source = 0;
    }
    if (this.collectionWanted) this.collectGarbage();
  }

  /** In a call to the host: lets time pass if that needs no pause, and says whether it did. */
  spend(cycles: number): boolean {
    const end = this.cycles + cycles;
    if (end < this.limit) this.refuel(end);
    return end < this.limit;
  }

  /** In a call to the host: makes bytecodes as quick as machine code, or slow again. Says whether they were quick. */
  setNative(native: boolean): boolean {
    const { savedPace, savedLoopPace } = this.wasm;
    const wasNative = savedPace.value === layout.nativeBytecodeCycles;
    savedPace.value = native ? layout.nativeBytecodeCycles : layout.bytecodeCycles;
    savedLoopPace.value = native ? layout.nativeLoopCycles : layout.loopCycles;
    if (this.watcher) this.refuel(this.cycles);
    return wasNative;
  }

  /** Parks the running thread, and makes a second one ready to run `source`, which is always the same. */
  startThread(source: string): void {
    this.parked = this.copyOfThread();
    this.threadSource ??= this.allocate(source);
    this.begin(this.threadSource, layout.framesStart);
    this.setNative(false);
  }

  /** Takes up the parked thread. The running one is parked in its place, unless it has `ended`. */
  switchThread(ended: boolean): void {
    if (!this.parked) return;
    const { task, globals, stacks } = this.parked;
    this.parked = ended ? null : this.copyOfThread();
    this.task = { ...task };
    this.setGlobals(globals);
    for (const { address, bytes } of stacks) this.memory.bytes.set(bytes, address);
  }

  /** In a call to the host: pauses as that call returns. */
  pause(): void {
    this.pauseWanted = true;
  }

  /** As an interrupt handler would. Both are addresses of Python objects. It is lost if the queue is full. */
  schedule(callback: number, argument: number): void {
    this.wasm.mp_sched_schedule(callback, argument);
  }

  holdCallbacks(held: boolean): void {
    if (held) this.wasm.mp_sched_lock();
    else this.wasm.mp_sched_unlock();
  }

  /** Runs on to where Python's data is in order, if that is not too far. */
  finishBytecode(): boolean {
    this.loopTurnsBeforePause = LONGEST_BYTECODE;
    while (!this.finished && !this.task.settled && this.loopTurnsBeforePause > 0) this.runUntil(this.cycles + 1);
    this.loopTurnsBeforePause = 0;
    return this.finished || this.task.settled;
  }

  /** Makes other source the task, on top of the paused program, which only `restore` brings back. */
  interject(source: string): void {
    this.reserve = 0;
    this.memory.view.setInt16(HEAP_LOCK, 0, true);
    this.holdCallbacks(true);
    this.begin(this.allocate(source), this.task.framesEnd);
  }

  snapshot(): InterpreterState {
    const { task, cycles, bytecodes, reserve, memory } = this;
    const frames = memory.bytes.slice(layout.framesStart, task.framesEnd);
    const globals = this.savedGlobals.map(({ value }) => value);
    const threads = structuredClone({ task, parked: this.parked, threadSource: this.threadSource });
    return { ...threads, cycles, bytecodes, reserve, globals, memory: memory.changes(), frames };
  }

  restore(state: InterpreterState): void {
    this.task = { ...state.task };
    this.cycles = state.cycles;
    this.bytecodes = state.bytecodes;
    this.reserve = state.reserve;
    this.collectionWanted = this.pauseWanted = false;
    this.loopTurnsBeforePause = 0;
    [this.parked, this.threadSource] = [state.parked, state.threadSource];
    this.epoch++;
    this.setGlobals(state.globals);
    this.memory.restore(state.memory);
    this.memory.bytes.set(state.frames, layout.framesStart);
  }

  private begin(source: Source, framesStart: number): void {
    this.task = { ...source, framesStart, framesEnd: framesStart, settled: true, calls: [] };
  }

  private allocate(text: string): Source {
    const bytes = new TextEncoder().encode(`${text}\0`);
    let source = 0;
    this.callWithoutPause(() => {
      source = this.wasm.malloc(bytes.length);
    });
    if (source === 0) throw new Crash("the source is too long for the board's memory");
    this.memory.bytes.set(bytes, source);
    return { source, length: bytes.length - 1 };
  }

  /** Sets the clock, with fuel up to the limit. Under a watcher there is only enough for one bytecode. */
  private refuel(now: number): void {
    const fuel = Math.min(this.limit - now, this.watcher ? this.wasm.savedPace.value : AMPLE_FUEL);
    this.wasm.fuel.value = fuel;
    this.emptyAt = now + fuel;
  }

  private setGlobals(values: readonly number[]): void {
    for (const [index, global] of this.savedGlobals.entries()) global.value = values[index];
    this.wasm.frameTop.value = this.task.framesEnd;
  }

  /** The parts of the C stack and the Python stack that are in use. They are not copies. */
  private stacks(): Thread["stacks"] {
    const { memory, wasm } = this;
    return [
      memory.stretch(wasm.stackPointer.value, C_STACK_END),
      memory.stretch(memory.word(PYTHON_STACK_START), memory.word(PYTHON_STACK_TOP)),
    ];
  }

  private copyOfThread(): Thread {
    const { memory, task } = this;
    const own = [
      ...this.stacks(),
      memory.stretch(THREAD, THREAD_END),
      memory.stretch(task.framesStart, task.framesEnd),
    ];
    const stacks = own.map(({ address, bytes }) => ({ address, bytes: bytes.slice() }));
    return { task: { ...task }, globals: this.savedGlobals.map(({ value }) => value), stacks };
  }

  /** Calls into C with no pause and with the clock stopped. Returns the cycles that it would have taken. */
  private callWithoutPause(action: () => void): number {
    const { fuel } = this.wasm;
    const before = fuel.value;
    fuel.value = AMPLE_FUEL;
    try {
      action();
      return AMPLE_FUEL - fuel.value;
    } finally {
      fuel.value = before;
    }
  }

  /**
   * The collector in this build searches the Python stack and no other. So that is pointed, for the time being, at the
   * paused frames and a copy of everything else that may hold the only reference to an object.
   */
  private collectGarbage(): void {
    const { wasm, memory } = this;
    this.collectionWanted = false;
    this.epoch++;
    const [start, top] = [memory.word(PYTHON_STACK_START), memory.word(PYTHON_STACK_TOP)];
    let end = this.task.framesEnd;
    for (const { bytes } of [...this.stacks(), ...(this.parked?.stacks ?? [])]) {
      memory.bytes.set(bytes, end);
      end += bytes.length;
    }
    memory.setWord(end, this.reserve);
    memory.setWord(PYTHON_STACK_START, layout.framesStart);
    memory.setWord(PYTHON_STACK_TOP, end + 4);
    const cycles = this.callWithoutPause(() => {
      wasm.gc_collect_start();
      memory.setWord(PYTHON_STACK_START, start);
      memory.setWord(PYTHON_STACK_TOP, top);
      wasm.gc_collect_end();
    });
    this.cycles += cycles;
  }

  private unwind(settled: boolean): void {
    if (!this.pausable) throw new Crash("the program has overwritten the interpreter's memory");
    this.wasm.mode.value = layout.mode.unwinding;
    this.task.framesEnd = this.wasm.frameTop.value;
    this.task.settled = settled;
    this.task.calls = this.calls;
  }

  /** A program that is taken up again repeats the call to the import in which it paused. */
  private resumed(): boolean {
    if (!this.resuming) return false;
    this.resuming = false;
    this.wasm.mode.value = layout.mode.running;
    return true;
  }

  private callHost(count: number, values: number, result: number): number {
    if (this.resumed()) return 0;
    const { view } = this.memory;
    readNumbers(view, values, count, this.args);
    writeNumber(view, result, this.environment.call(this.args));
    if (this.pauseWanted) this.unwind(true);
    this.pauseWanted = false;
    return 0;
  }

  private ownImports(): Imports {
    const read = this.environment.imports.fd_read as (...args: number[]) => number;
    return {
      tick: (atBytecode: number) => {
        if (!this.resumed()) {
          const now = this.cycles;
          if (now >= this.limit || !this.pausable) {
            if (atBytecode || this.loopTurnsBeforePause === 0 || --this.loopTurnsBeforePause === 0)
              this.unwind(atBytecode > 0);
            return;
          }
          this.refuel(now);
        }
        if (atBytecode && this.watcher?.()) this.unwind(true);
      },
      collect: () => {
        if (this.resumed()) return;
        this.collectionWanted = true;
        this.unwind(false);
      },
      outOfMemory: () => {
        this.reserve = 0;
      },
      calln: (_host: number, _flag: number, count: number, values: number, result: number) =>
        this.callHost(count, values, result),
      fd_read: (descriptor: number, ...rest: number[]) => {
        this.resumed();
        if (this.environment.canRead(descriptor)) return read(descriptor, ...rest);
        this.unwind(true);
        return 0;
      },
      // `_host` has no attributes, and nothing on this side keeps track of Python's objects.
      has_attr: () => 0,
      lookup_attr: () => 0,
      js_check_existing: () => -1,
      proxy_js_free_obj: () => {},
      emscripten_resize_heap: () => 0,
      _abort_js: () => {
        throw new Crash("the interpreter found an error in its own data");
      },
    };
  }
}
