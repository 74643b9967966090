// What the firmware gives to its host, and takes from it.

import { firmware } from "./load.ts";

export interface Exports {
  memory: WebAssembly.Memory;
  fuel: WebAssembly.Global;
  bytecodes: WebAssembly.Global;
  savedPace: WebAssembly.Global;
  savedLoopPace: WebAssembly.Global;
  callsTop: WebAssembly.Global;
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

/** The interpreter itself has failed. */
export class Crash extends Error {}

/** The firmware also asks for ways into JavaScript. It gets none. */
export async function instantiate(given: Imports): Promise<Exports> {
  const module = await firmware;
  const refuse = (): never => {
    throw new Crash("there is no JavaScript on this board");
  };
  const imports: Record<string, Imports> = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    imports[group] ??= {};
    imports[group][name] = given[name] ?? refuse;
  }
  return (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
}
