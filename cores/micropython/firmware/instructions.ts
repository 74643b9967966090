// Makes WebAssembly instructions, and tells what each does to the operand stack.

import {
  type Block,
  F32,
  F64,
  I32,
  I64,
  type Instruction,
  MEMORY_COPY,
  Op,
  present,
  type Scope,
  signedBytes,
  unsignedBytes,
  type WasmFunction,
} from "./wasm.ts";

export const plain = (op: number): Instruction => ({ op });
export const constant = (value: number): Instruction => ({ op: Op.i32Const, bytes: signedBytes(value) });
export const get = (index: number): Instruction => ({ op: Op.localGet, index });
export const set = (index: number): Instruction => ({ op: Op.localSet, index });
export const getGlobal = (index: number): Instruction => ({ op: Op.globalGet, index });
export const setGlobal = (index: number): Instruction => ({ op: Op.globalSet, index });
export const call = (callee: WasmFunction): Instruction => ({ op: Op.call, callee });
export const branch = (op: number, ...targets: Scope[]): Instruction => ({ op, targets });
export const block = (result?: number): Block => ({ op: Op.block, result, body: [] });
export const addToGlobal = (index: number, amount: number): Instruction[] => [
  getGlobal(index),
  constant(amount),
  plain(Op.add),
  setGlobal(index),
];

/** Runs `body` unless `condition` leaves a value other than 0. */
export function unless(condition: Instruction[], body: Instruction[]): Block {
  const skipped = block();
  skipped.body = [...condition, branch(Op.brIf, skipped), ...body];
  return skipped;
}

// Loads, stores and constants each list the four types in this order.
const TYPES = [I32, I64, F32, F64];
const WORD_ALIGNED = 2;

export const sizeOf = (type: number): number => (type === I64 || type === F64 ? 8 : 4);
export const load = (type: number, offset: number): Instruction => access(Op.firstLoad, type, offset);
export const store = (type: number, offset: number): Instruction => access(Op.firstStore, type, offset);
export const zero = (type: number): Instruction => ({
  op: Op.i32Const + TYPES.indexOf(type),
  bytes: Array(type === F32 || type === F64 ? sizeOf(type) : 1).fill(0),
});

function access(first: number, type: number, offset: number): Instruction {
  return { op: first + TYPES.indexOf(type), bytes: [WORD_ALIGNED, ...unsignedBytes(offset)] };
}

type Effect = [taken: number, given?: number];

/** From the first load on: the last opcode of each run that takes as many operands and gives the same type. */
// biome-ignore format: a table
const RUNS: [last: number, ...Effect][] = [
  [0x28, 1, I32], [0x29, 1, I64], [0x2a, 1, F32], [0x2b, 1, F64], [0x2f, 1, I32], [0x35, 1, I64], // loads
  [0x3e, 2], [0x3f, 0, I32], [0x40, 1, I32], // stores, memory size
  [0x41, 0, I32], [0x42, 0, I64], [0x43, 0, F32], [0x44, 0, F64], // constants
  [0x45, 1, I32], [0x4f, 2, I32], [0x50, 1, I32], [0x66, 2, I32], // comparisons
  [0x69, 1, I32], [0x78, 2, I32], [0x7b, 1, I64], [0x8a, 2, I64], // integer arithmetic
  [0x91, 1, F32], [0x98, 2, F32], [0x9f, 1, F64], [0xa6, 2, F64], // float arithmetic
  [0xab, 1, I32], [0xb1, 1, I64], [0xb6, 1, F32], [0xbb, 1, F64], // conversions
  [0xbc, 1, I32], [0xbd, 1, I64], [0xbe, 1, F32], [0xbf, 1, F64], [0xc1, 1, I32], [0xc4, 1, I64],
];

/** Changes a stack of types as the instruction would. Every global is an i32. */
export function applyToStack(instruction: Instruction, stack: number[], localTypes: number[]): void {
  const [taken, given] = effect(instruction, stack, localTypes);
  stack.length = Math.max(0, stack.length - taken);
  if (given) stack.push(given);
}

function effect(
  { op, index, callee, signature, result, bytes }: Instruction,
  stack: number[],
  localTypes: number[],
): Effect {
  switch (op) {
    case Op.block:
    case Op.loop:
      return [0, result];
    case Op.if:
      return [1, result];
    case Op.unreachable:
    case Op.br:
    case Op.brTable:
    case Op.return:
      return [stack.length];
    case Op.brIf:
    case Op.drop:
    case Op.localSet:
    case Op.globalSet:
      return [1];
    case Op.call:
      return [present(callee).params.length, present(callee).results[0]];
    case Op.callIndirect:
      return [present(signature).params.length + 1, present(signature).results[0]];
    case Op.select:
      return [3, stack.at(-2)];
    case Op.localGet:
      return [0, localTypes[present(index)]];
    case Op.localTee:
      return [0];
    case Op.globalGet:
      return [0, I32];
    case Op.extended: {
      const [kind] = present(bytes);
      return kind >= MEMORY_COPY ? [3] : [1, kind < 4 ? I32 : I64];
    }
    default: {
      const [, ...ofRun] = present(RUNS.find(([last]) => op <= last));
      return ofRun;
    }
  }
}
