/**
 * `bsearch`, and `qsort`, which searches for the place of each item in turn and so keeps equal items in order. A service
 * cannot call the program's comparison itself, so each does one step and keeps the search in a frame on the stack.
 */
import type { Call, Routine, Routines } from "./call.ts";

const FIELDS = ["returnAddress", "key", "base", "count", "size", "compare", "low", "high", "sorted"] as const;
/** `sorted` is how many items are in order, and 0 in `bsearch`. */
type Search = Record<(typeof FIELDS)[number], number>;
/** MIPS lets the comparison use the lowest words. */
const Frame = { fields: 16, bytes: 64 } as const;

const middleOf = ({ low, high }: Search): number => (low + high) >>> 1;
const itemOf = ({ base, size }: Search, index: number): number => (base + Math.imul(index, size)) | 0;

function begin(call: Call, key: number, sorted: number): number {
  const { registers } = call.guest;
  const { stackPointer, returnAddress } = call.convention;
  const [base, count, size, compare] = [call.int(), call.unsigned(), call.unsigned(), call.int()];
  registers[stackPointer] -= Frame.bytes;
  const search = { returnAddress: registers[returnAddress], key, base, count, size, compare, sorted };
  return sorted ? nextItem(call, { ...search, low: 0, high: 0 }) : step(call, { ...search, low: 0, high: count });
}

function nextItem(call: Call, search: Search): number {
  if (search.sorted >= search.count) return end(call, search, 0);
  return step(call, { ...search, key: itemOf(search, search.sorted), low: 0, high: search.sorted });
}

/** Asks for the next comparison, if one is left. */
function step(call: Call, search: Search): number {
  const { guest, convention } = call;
  const { key, low, high, size, sorted } = search;
  if (low < high) {
    const frame = guest.registers[convention.stackPointer] + Frame.fields;
    call.store(frame, new Uint8Array(Int32Array.from(FIELDS, (field) => search[field]).buffer));
    guest.registers[convention.callee] = search.compare;
    guest.setArgument(0, key);
    guest.setArgument(1, itemOf(search, middleOf(search)));
    return key;
  }
  if (!sorted) return end(call, search, 0);
  const item = guest.read(key, size);
  call.store(itemOf(search, low + 1), guest.read(itemOf(search, low), (sorted - low) * (size >>> 0)));
  call.store(itemOf(search, low), item);
  return nextItem(call, { ...search, sorted: sorted + 1 });
}

function end({ guest: { registers }, convention }: Call, search: Search, result: number): number {
  registers[convention.stackPointer] += Frame.bytes;
  registers[convention.returnAddress] = search.returnAddress;
  registers[convention.callee] = 0;
  return result;
}

/** Its argument is what the comparison gave. */
export const resume: Routine = (call) => {
  const frame = call.guest.registers[call.convention.stackPointer] + Frame.fields;
  const search = Object.fromEntries(FIELDS.map((field, at) => [field, call.word(frame + 4 * at)])) as Search;
  const [order, middle] = [call.int(), middleOf(search)];
  if (order === 0 && !search.sorted) return end(call, search, itemOf(search, middle));
  return step(call, order < 0 ? { ...search, high: middle } : { ...search, low: middle + 1 });
};

export function searchRoutines(): Routines {
  return { qsort: (call) => begin(call, 0, 1), bsearch: (call) => begin(call, call.int(), 0) };
}
