// Runs the firmware that firmware/build.ts makes: MicroPython 1.27.0, metered by fuel and able to pause anywhere.

import packedFirmware from "./firmware/built/firmware.txt?raw";
import { layout } from "./firmware/layout.ts";
import { GuestMemory, type MemoryChanges } from "./memory.ts";
import { HEAP_LOCK, PYTHON_STACK_START, PYTHON_STACK_TOP, SCHEDULER, STACK_LIMIT } from "./state-fields.ts";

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

/** Values cross between Python and its host as three words, of which the first is one of these kinds. */
const [NONE, BOOLEAN, INTEGER, FLOAT, HOST_OBJECT] = [1, 2, 3, 4, 7];
const VALUE_BYTES = 12;
const MOST_ARGUMENTS = 7;
/** The first number that is free for a host object. */
const HOST_REFERENCE = 2;

interface Exports {
  memory: WebAssembly.Memory;
  fuel: WebAssembly.Global;
  bytecodes: WebAssembly.Global;
  mode: WebAssembly.Global;
  frameTop: WebAssembly.Global;
  stackPointer: WebAssembly.Global;
  emscripten_stack_init(): void;
  __wasm_call_ctors(): void;
  malloc(bytes: number): number;
  mp_js_init(stackWords: number, heapBytes: number): void;
  proxy_c_init(): void;
  mp_js_register_js_module(name: number, value: number): void;
  mp_js_do_exec(source: number, length: number, result: number): void;
  gc_alloc(bytes: number, flags: number): number;
  gc_collect_start(): void;
  gc_collect_end(): void;
  mp_sched_schedule(callback: number, argument: number): number;
  mp_sched_lock(): void;
  mp_sched_unlock(): void;
}

export type Imports = Record<string, (...args: never[]) => unknown>;

/** All that Python can reach. */
export interface Environment {
  /** Answers `_host(...)` in Python. */
  call(args: readonly number[]): number;
  /** False while a read from that file has to wait. */
  canRead(descriptor: number): boolean;
  /** The C library's system calls, and its clock. */
  readonly imports: Imports;
}

/** The interpreter itself has failed. */
export class Crash extends Error {}

/** A piece of source that is being run. Its paused functions have their frames from `framesStart` up. */
interface Task {
  /** Its address, and 0 once it has ended. */
  source: number;
  length: number;
  framesStart: number;
  /** Where they end while it is paused; `framesStart` before it begins and after it ends. */
  framesEnd: number;
  /** Python's data is in order, as it is between bytecodes and in calls to the host. */
  settled: boolean;
}

export interface InterpreterState {
  task: Task;
  cycles: number;
  bytecodes: number;
  reserve: number;
  globals: number[];
  memory: MemoryChanges;
  frames: Uint8Array;
}

const firmware = inflate(fromBase64(packedFirmware)).then(compile);
// It is reported when a board is started.
firmware.catch(() => {});

async function compile(bytes: ArrayBuffer): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    const advice = "If this page has a Content-Security-Policy, its script-src must allow 'wasm-unsafe-eval'.";
    throw new Error(`The board needs WebAssembly, which is not allowed here. ${advice}`, { cause });
  }
}

/** The host's own inflater is done before one in JavaScript has warmed up. */
async function inflate(packed: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) parts.push(part.value);
  return new Blob(parts).arrayBuffer();
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export class Interpreter {
  /** Both exist once `boot` has run. */
  memory!: GuestMemory;
  private wasm!: Exports;
  private savedGlobals: WebAssembly.Global[] = [];
  bytecodes = 0;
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
  private patience = 0;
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

  /** A scheduled callback will run at Python's next branch. */
  get callbackPending(): boolean {
    return this.memory.view.getInt16(SCHEDULER, true) === SCHEDULER_PENDING;
  }

  /** Runs `prelude` before the clock starts, and makes `source` ready to run. */
  async boot(prelude: string, source: string): Promise<void> {
    const module = await firmware;
    const given: Imports = { ...this.environment.imports, ...this.ownImports() };
    const imports: Record<string, Imports> = {};
    for (const { module: group, name } of WebAssembly.Module.imports(module)) {
      imports[group] ??= {};
      imports[group][name] =
        given[name] ??
        (() => {
          throw new Crash("there is no JavaScript on this board");
        });
    }
    const wasm = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
    this.wasm = wasm;
    this.savedGlobals = Object.entries(wasm).flatMap(([name, each]) =>
      name.startsWith(layout.savedGlobalPrefix) ? [each] : [],
    );
    this.memory = new GuestMemory(wasm.memory.buffer, layout.framesStart);
    this.callThrough(() => {
      wasm.emscripten_stack_init();
      wasm.__wasm_call_ctors();
      wasm.mp_js_init(PYTHON_STACK_WORDS, HEAP_BYTES);
      wasm.proxy_c_init();
      this.memory.setWord(STACK_LIMIT, C_STACK_LIMIT);
      this.reserve = wasm.gc_alloc(RESERVE_BYTES, 0);
      this.result = wasm.malloc(VALUE_BYTES);
      this.memory.setWord(this.result, HOST_OBJECT);
      this.memory.setWord(this.result + 4, HOST_REFERENCE);
      wasm.mp_js_register_js_module(this.allocate("_host").source, this.result);
    });
    this.begin(prelude, layout.framesStart);
    while (!this.finished) this.runUntil(this.cycles + AMPLE_FUEL);
    this.cycles = this.bytecodes = 0;
    this.begin(source, layout.framesStart);
    this.memory.markBaseline();
  }

  /** Runs until the first bytecode or turn of a C loop at or after `limit`, or until it pauses or finishes. */
  runUntil(limit: number): void {
    const { wasm, task } = this;
    const now = this.cycles;
    wasm.fuel.value = Math.min(limit - now, AMPLE_FUEL);
    this.emptyAt = now + wasm.fuel.value;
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
    const fuel = this.wasm.fuel.value - cycles;
    if (fuel > 0) this.wasm.fuel.value = fuel;
    return fuel > 0;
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
    this.patience = LONGEST_BYTECODE;
    while (!this.finished && !this.task.settled && this.patience > 0) this.runUntil(this.cycles + 1);
    this.patience = 0;
    return this.finished || this.task.settled;
  }

  /** Makes other source the task, on top of the paused program, which only `restore` brings back. */
  interject(source: string): void {
    this.reserve = 0;
    this.memory.view.setInt16(HEAP_LOCK, 0, true);
    this.holdCallbacks(true);
    this.begin(source, this.task.framesEnd);
  }

  snapshot(): InterpreterState {
    const { task, cycles, bytecodes, reserve, memory } = this;
    const frames = memory.bytes.slice(layout.framesStart, task.framesEnd);
    const globals = this.savedGlobals.map(({ value }) => value);
    return { task: { ...task }, cycles, bytecodes, reserve, globals, memory: memory.changes(), frames };
  }

  restore(state: InterpreterState): void {
    this.task = { ...state.task };
    this.cycles = state.cycles;
    this.bytecodes = state.bytecodes;
    this.reserve = state.reserve;
    this.collectionWanted = this.pauseWanted = false;
    this.patience = 0;
    for (const [index, global] of this.savedGlobals.entries()) global.value = state.globals[index];
    this.wasm.frameTop.value = state.task.framesEnd;
    this.memory.restore(state.memory);
    this.memory.bytes.set(state.frames, layout.framesStart);
  }

  private begin(source: string, framesStart: number): void {
    this.callThrough(() => {
      this.task = { ...this.allocate(source), framesStart, framesEnd: framesStart, settled: true };
    });
  }

  private allocate(text: string): { source: number; length: number } {
    const bytes = new TextEncoder().encode(`${text}\0`);
    const source = this.wasm.malloc(bytes.length);
    if (source === 0) throw new Crash("the text is too long");
    this.memory.bytes.set(bytes, source);
    return { source, length: bytes.length - 1 };
  }

  /** Calls into C with no pause and with the clock stopped. Returns the cycles that it would have taken. */
  private callThrough(action: () => void): number {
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
    const [start, top] = [memory.word(PYTHON_STACK_START), memory.word(PYTHON_STACK_TOP)];
    let end = this.task.framesEnd;
    for (const roots of [memory.bytes.subarray(wasm.stackPointer.value, C_STACK_END), memory.at(start, top - start)]) {
      memory.bytes.set(roots, end);
      end += roots.length;
    }
    memory.setWord(end, this.reserve);
    memory.setWord(PYTHON_STACK_START, layout.framesStart);
    memory.setWord(PYTHON_STACK_TOP, end + 4);
    const cycles = this.callThrough(() => {
      wasm.gc_collect_start();
      memory.setWord(PYTHON_STACK_START, start);
      memory.setWord(PYTHON_STACK_TOP, top);
      wasm.gc_collect_end();
    });
    this.cycles += cycles;
  }

  private unwind(settled: boolean): void {
    if (!this.pausable) throw new Crash("its memory has been overwritten");
    this.wasm.mode.value = layout.mode.unwinding;
    this.task.framesEnd = this.wasm.frameTop.value;
    this.task.settled = settled;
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
    const { args } = this;
    for (let index = 0, at = values; index < MOST_ARGUMENTS; index++, at += VALUE_BYTES) {
      const kind = index < count ? view.getInt32(at, true) : NONE;
      if (kind === FLOAT) args[index] = view.getFloat64(at + 4, true);
      else args[index] = kind === INTEGER || kind === BOOLEAN ? view.getInt32(at + 4, true) : 0;
    }
    const answer = this.environment.call(args);
    const isInteger = (answer | 0) === answer;
    view.setInt32(result, isInteger ? INTEGER : FLOAT, true);
    if (isInteger) view.setInt32(result + 4, answer, true);
    else view.setFloat64(result + 4, answer, true);
    if (this.pauseWanted) this.unwind(true);
    this.pauseWanted = false;
    return 0;
  }

  private ownImports(): Imports {
    const read = this.environment.imports.fd_read as (...args: number[]) => number;
    return {
      tick: (atBytecode: number) => {
        if (!this.resumed() && (atBytecode || this.patience === 0 || --this.patience === 0))
          this.unwind(atBytecode > 0);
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
        throw new Crash("it aborted");
      },
    };
  }
}
