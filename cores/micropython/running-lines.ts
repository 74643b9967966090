// Reads the interpreter's call stack out of its memory, as MicroPython does to make a traceback. It runs no Python.
// A generator keeps its frame on the heap, so it is left out, and the line that resumed it comes first.

import type { GuestMemory } from "./memory.ts";
import { LAST_STRING_POOL, PYTHON_STACK_START, PYTHON_STACK_TOP } from "./state-fields.ts";

/** Offsets of fields in the C structures `mp_code_state_t`, `mp_obj_fun_bc_t`, `mp_module_context_t` and `qstr_pool_t`. */
const FRAME = { function: 0, next: 4, stackPointer: 8, slotCount: 12, slots: 20 };
const FUNCTION = { type: 0, module: 4, code: 12 };
const MODULE = { strings: 8 };
const POOL = { previous: 0, first: 4, strings: 24 };
const MOST_POOLS = 64;
const MORE = 0x80;

/** Innermost first. There are none if the program has overwritten the interpreter's memory. */
export function runningLines(memory: GuestMemory): { file: string; line: number }[] {
  try {
    return framesIn(memory)
      .map((frame) => {
        const called = memory.word(frame + FRAME.function);
        const strings = memory.word(memory.word(called + FUNCTION.module) + MODULE.strings);
        return {
          file: internedString(memory, memory.view.getUint16(strings, true)),
          line: lineAt(memory.view, memory.word(called + FUNCTION.code), memory.word(frame + FRAME.next)),
        };
      })
      .reverse();
  } catch (error) {
    if (error instanceof RangeError) return [];
    throw error;
  }
}

/** Other things lie between the frames. A frame points to a Python function, and into its own slots. */
function framesIn(memory: GuestMemory): number[] {
  const [start, top] = [memory.word(PYTHON_STACK_START), memory.word(PYTHON_STACK_TOP)];
  const typeAt = (frame: number): number => memory.word(memory.word(frame + FRAME.function) + FUNCTION.type);
  const frames: number[] = [];
  for (let at = start; at + FRAME.slots <= top; ) {
    const end = at + FRAME.slots + 4 * memory.view.getUint16(at + FRAME.slotCount, true);
    const pointer = memory.word(at + FRAME.stackPointer);
    const fits = end <= top && pointer >= at + FRAME.slots - 4 && pointer < end;
    const isFrame = fits && memory.word(at + FRAME.function) < memory.bytes.length && typeAt(at) === typeAt(start);
    if (isFrame) frames.push(at);
    at = isFrame ? end : at + 4;
  }
  return frames;
}

function internedString(memory: GuestMemory, number: number): string {
  let pool = memory.word(LAST_STRING_POOL);
  for (let tried = 0; tried < MOST_POOLS; tried++) {
    const first = memory.word(pool + POOL.first) & 0x7fffffff;
    if (number >= first) return memory.cString(memory.word(pool + POOL.strings + 4 * (number - first)));
    pool = memory.word(pool + POOL.previous);
  }
  return "";
}

/** A function's code begins with its signature, two sizes, its own name and its arguments' names, and a table of lines. */
function lineAt(view: DataView, code: number, address: number): number {
  let at = code;
  const field = (): number[] => {
    const bytes = [view.getUint8(at++)];
    while (bytes[bytes.length - 1] & MORE) bytes.push(view.getUint8(at++));
    return bytes;
  };
  const [signature, ...more] = field();
  const positional = more.reduce((count, byte, index) => count | ((byte & 4) << index), signature & 3);
  const keywordOnly = more.reduce((count, byte, index) => count | (((byte >> 3) & 1) << index), 0);
  const sizes = field();
  const tableEnd = at + sizes.reduce((size, byte, index) => size | (((byte >> 1) & 63) << (6 * index)), 0);
  const cellBytes = sizes.reduce((size, byte, index) => size | ((byte & 1) << index), 0);
  for (let name = 0; name <= positional + keywordOnly; name++) field();

  // Each entry moves on by some bytes of code and some lines: 0LLBBBBB, or 1LLLBBBB LLLLLLLL.
  let [offset, line] = [address - tableEnd - cellBytes, 1];
  while (at < tableEnd) {
    const entry = view.getUint8(at++);
    offset -= entry & (entry & MORE ? 15 : 31);
    if (offset < 0) break;
    line += entry & MORE ? ((entry << 4) & 0x700) | view.getUint8(at++) : entry >> 5;
  }
  return line;
}
