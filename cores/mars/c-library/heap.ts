/** `malloc` and its like. A block's size is a power of 2, and the free blocks of each size make a list. */
import { hex } from "../../support/numerals.ts";
import { Exception } from "../cpu/exception.ts";
import type { Call, Routines } from "./call.ts";

/** The words before a block: its power of 2, and then `IN_USE` or the next free block. */
const Header = { power: -8, link: -4, bytes: 8 } as const;
const IN_USE = 0x55534544;
const SMALLEST_POWER = 3;

/** Gives 0 if there is no room. */
export function allocate(call: Call, size: number): number {
  const { guest } = call;
  const { end } = guest.memory.layout.data;
  if (size >= end) return 0;
  const power = Math.max(SMALLEST_POWER, 32 - Math.clz32(Math.max(size, 1) - 1));
  const list = call.addressOf("__free_blocks") + 4 * power;
  let block = call.word(list);
  if (block) call.setWord(list, call.word(block + Header.link));
  else {
    block = Math.ceil(guest.heapEnd / Header.bytes + 1) * Header.bytes;
    if (block + 2 ** power > end) return 0;
    guest.heapEnd = block + 2 ** power;
  }
  call.setWord(block + Header.power, power);
  call.setWord(block + Header.link, IN_USE);
  return block;
}

export function release(call: Call, block: number): void {
  if (block === 0) return;
  const list = call.addressOf("__free_blocks") + 4 * powerOf(call, block);
  call.setWord(block + Header.link, call.word(list));
  call.setWord(list, block);
}

function powerOf(call: Call, block: number): number {
  if (block % Header.bytes === 0 && call.word(block + Header.link) === IN_USE)
    return call.word(block + Header.power) & 31;
  const hint = "it was freed already, or did not come from `malloc`, or the program wrote past the block before it";
  throw new Exception("abort", `${hex(block, 8)} cannot be freed, as it is not a block in use`, hint);
}

export function heapRoutines(): Routines {
  return {
    malloc: (call) => allocate(call, call.unsigned()),
    free: (call) => release(call, call.int()),
    calloc(call) {
      const size = call.unsigned() * call.unsigned();
      const block = allocate(call, size);
      if (block) call.fill(block, size, 0);
      return block;
    },
    realloc(call) {
      const [old, size] = [call.int(), call.unsigned()];
      const room = old && 2 ** powerOf(call, old);
      if (old && size <= room) return old;
      const block = allocate(call, size);
      if (!block || !old) return block;
      call.store(block, call.guest.read(old, room));
      release(call, old);
      return block;
    },
    strdup(call) {
      const text = call.string();
      const block = allocate(call, text.length + 1);
      return block && call.storeString(block, text);
    },
  };
}
