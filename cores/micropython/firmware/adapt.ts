// Turns the stock MicroPython module into the board's firmware, which counts the time that it uses, can pause anywhere,
// and cannot reach JavaScript. Time is counted as "fuel": the cycles that are left until the host must be called.

import { addToGlobal, call, constant, get, getGlobal, plain, set, setGlobal, store, unless } from "./instructions.ts";
import { layout } from "./layout.ts";
import { makeResumable } from "./resumable.ts";
import {
  type Block,
  ExportKind,
  I32,
  type Instruction,
  instructionsOf,
  isBlock,
  MEMORY_COPY,
  Op,
  present,
  readModule,
  type WasmFunction,
  type WasmModule,
  writeModule,
} from "./wasm.ts";

/** The module has no names, so what follows holds for this one file only. */
export const INPUT_SHA256 = "06338c955b03c5700aa0069015d3e392d76836ef8e2ce25bedbe59b88ccd373c";

/** C functions, by their place in the code section. */
const FUNCTIONS = {
  gc_collect_start: 18,
  gc_collect_end: 20,
  gc_alloc: 22,
  m_malloc_fail: 356,
  mp_raise_recursion_depth: 364,
  mp_sched_lock: 369,
  mp_sched_unlock: 370,
  mp_sched_schedule: 371,
  mp_cstack_check: 380,
  mp_execute_bytecode: 972,
  gc_get_max_new_split: 1217,
  gc_collect: 1218,
};
const EXPORTED = [
  "gc_collect_start",
  "gc_collect_end",
  "gc_alloc",
  "mp_sched_lock",
  "mp_sched_unlock",
  "mp_sched_schedule",
];
const STACK_POINTER = 0;
/** Two locals of `mp_execute_bytecode`, and the place of the second in the structure that the first points to. */
const [CODE_STATE, NEXT_BYTECODE, NEXT_BYTECODE_FIELD] = [0, 10, 4];
/** The entries for `js` and `jsffi` in the table of built-in modules. */
const JAVASCRIPT_MODULES = [95800, 95808];
const MODULE_ENTRY_BYTES = 8;
/** Imports in which the host may pause the program. */
const PAUSING_IMPORTS = ["tick", "collect", "calln", "fd_read"];
const LONGJMP = "_emscripten_throw_longjmp";
const PAGE_BYTES = 65536;
/** Python raises an error while there is still this much room for frames. */
const SPARE_FRAME_BYTES = 16384;

interface Meter {
  tick: WasmFunction;
  /** The indexes of these globals. The paces are what a bytecode and a turn of a C loop cost. */
  fuel: number;
  pace: number;
  loopPace: number;
  bytecodes: number;
}

export function adapt(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const module = readModule(bytes);
  const defined = module.functions.filter(({ origin }) => !origin);
  const c = Object.fromEntries(Object.entries(FUNCTIONS).map(([name, index]) => [name, defined[index]]));
  const addImport = (name: string, params: number[]): WasmFunction => {
    const added: WasmFunction = { params, results: [], locals: [], body: [], origin: { module: "env", name } };
    module.functions.push(added);
    return added;
  };
  const addGlobal = (name: string, value: number): number => {
    const index = module.globals.push({ type: I32, mutable: 1, value }) - 1;
    module.exports.push({ name, kind: ExportKind.global, index });
    return index;
  };
  module.globals.forEach(({ mutable }, index) => {
    if (mutable) module.exports.push({ name: `${layout.savedGlobalPrefix}${index}`, kind: ExportKind.global, index });
  });
  const [fuel, bytecodes] = [addGlobal("fuel", 0), addGlobal("bytecodes", 0)];
  const [mode, frameTop] = [addGlobal("mode", layout.mode.running), addGlobal("frameTop", layout.framesStart)];
  const pace = addGlobal(`${layout.savedGlobalPrefix}Pace`, layout.bytecodeCycles);
  const loopPace = addGlobal(`${layout.savedGlobalPrefix}LoopPace`, layout.loopCycles);
  module.exports.push({ name: "stackPointer", kind: ExportKind.global, index: STACK_POINTER });
  for (const name of EXPORTED) module.exports.push({ name, kind: ExportKind.function, callee: c[name] });

  // The stock module collects garbage only when the outermost call returns, and grows its heap meanwhile.
  c.gc_collect.body = [call(addImport("collect", []))];
  c.gc_get_max_new_split.body = [constant(0)];
  c.m_malloc_fail.body.unshift(call(addImport("outOfMemory", [])));
  const hasRoom = [getGlobal(frameTop), constant(layout.framesEnd - SPARE_FRAME_BYTES), plain(Op.leU)];
  c.mp_cstack_check.body.unshift(unless(hasRoom, [call(c.mp_raise_recursion_depth)]));
  hideJavaScript(module);
  keepMallocOutOfFrames(defined);
  for (const each of defined) meterBlockMoves(each, fuel);
  meter(defined, c.mp_execute_bytecode, { tick: addImport("tick", [I32]), fuel, pace, loopPace, bytecodes });
  const longjmp = bringLongjmpInside(module, mode);

  const pausers = [
    longjmp,
    ...module.functions.filter(({ origin }) => origin && PAUSING_IMPORTS.includes(origin.name)),
  ];
  makeResumable(module.functions, pausers, { mode, frameTop });
  listCalls(c.mp_execute_bytecode, addGlobal("callsTop", layout.callsStart));
  return writeModule(module, layout.memoryBytes / PAGE_BYTES);
}

/** Overwrites each entry with a copy of the one before it, so that Python cannot import the module. */
function hideJavaScript({ data: [{ address, bytes }] }: WasmModule): void {
  for (const entry of JAVASCRIPT_MODULES) {
    bytes.copyWithin(entry - address, entry - address - MODULE_ENTRY_BYTES, entry - address);
  }
}

/** `malloc` asks for the size of the memory, and is told that it ends where the frames begin. */
function keepMallocOutOfFrames(functions: WasmFunction[]): void {
  for (const each of functions.flatMap(({ body }) => instructionsOf(body))) {
    if (each.op === Op.memorySize) Object.assign(each, constant(layout.framesStart / PAGE_BYTES));
  }
}

function blocksIn(body: Instruction[]): Block[] {
  return instructionsOf(body).filter(isBlock);
}

/** Every turn of every loop burns fuel, and calls `tick` once there is none. Its argument is 1 at a bytecode, else 0. */
function meter(
  functions: WasmFunction[],
  interpreter: WasmFunction,
  { tick, fuel, pace, loopPace, bytecodes }: Meter,
): void {
  const loopsIn = (body: Instruction[]): Block[] => blocksIn(body).filter(({ op }) => op === Op.loop);
  const largestSwitch = (body: Instruction[]): number =>
    Math.max(...instructionsOf(body).map(({ targets }) => targets?.length ?? 0));
  // The bytecode loop is the innermost one around the largest `switch`, which has a case for each opcode.
  const opcodes = largestSwitch(interpreter.body);
  const dispatch = loopsIn(interpreter.body).findLast(({ body }) => largestSwitch(body) === opcodes);
  for (const loop of functions.flatMap(({ body }) => loopsIn(body))) {
    const isBytecode = loop === dispatch;
    // The loop is about to store this anyway, and `tick` needs it to tell the line.
    const notePlace = isBytecode ? [get(CODE_STATE), get(NEXT_BYTECODE), store(I32, NEXT_BYTECODE_FIELD)] : [];
    loop.body.unshift(
      ...[getGlobal(fuel), getGlobal(isBytecode ? pace : loopPace), plain(Op.sub), setGlobal(fuel)],
      unless([getGlobal(fuel), constant(0), plain(Op.gtS)], [...notePlace, constant(Number(isBytecode)), call(tick)]),
      ...(isBytecode ? addToGlobal(bytecodes, 1) : []),
    );
  }
}

/**
 * Keeps the list of Python calls at `layout.callsStart`. The function must be resumable already, so that it has only one
 * way out. Resuming a program calls each function again, which makes the list again.
 */
function listCalls(interpreter: WasmFunction, callsTop: number): void {
  interpreter.body.unshift(getGlobal(callsTop), get(CODE_STATE), store(I32, 0), ...addToGlobal(callsTop, 4));
  interpreter.body.push(...addToGlobal(callsTop, -4));
}

/** Copying or filling memory burns a cycle a byte. The length is the last operand. */
function meterBlockMoves(target: WasmFunction, fuel: number): void {
  const isMove = ({ op, bytes }: Instruction): boolean => op === Op.extended && present(bytes)[0] >= MEMORY_COPY;
  const owners = [target, ...blocksIn(target.body)].filter(({ body }) => body.some(isMove));
  if (owners.length === 0) return;
  const length = target.params.length + target.locals.push(I32) - 1;
  const charge = [set(length), getGlobal(fuel), get(length), plain(Op.sub), setGlobal(fuel), get(length)];
  for (const owner of owners) owner.body = owner.body.flatMap((each) => (isMove(each) ? [...charge, each] : [each]));
}

/**
 * Emscripten makes `longjmp` a JavaScript exception, and passes every call that might meet one through an `invoke_`
 * import that catches it. Here it is one more mode in which functions return at once. Returns the function that sets it.
 */
function bringLongjmpInside({ functions }: WasmModule, mode: number): WasmFunction {
  const { running, throwing } = layout.mode;
  for (const invoke of functions.filter(({ origin }) => origin?.name.startsWith("invoke_"))) {
    const [, ...params] = invoke.params;
    const stackPointer = invoke.params.length;
    const land = [get(stackPointer), setGlobal(STACK_POINTER), constant(running), setGlobal(mode)];
    invoke.origin = undefined;
    invoke.locals = [I32];
    invoke.body = [
      ...[getGlobal(STACK_POINTER), set(stackPointer), ...params.map((_, index) => get(index + 1)), get(0)],
      { op: Op.callIndirect, signature: { params, results: invoke.results }, catches: true },
      unless([getGlobal(mode), plain(Op.eqz)], land),
    ];
  }
  const longjmp = present(functions.find(({ origin }) => origin?.name === LONGJMP));
  return Object.assign(longjmp, { origin: undefined, body: [constant(throwing), setGlobal(mode)] });
}
