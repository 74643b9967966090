/** What the checks keep in the memory of translated code, and how that code reaches it. */
import * as w from "../../cores/wasm/emitter.ts";
import { Access, constant, double, type Wasm } from "../../cores/wasm/emitter.ts";
import { Labels } from "../../cores/wasm/labels.ts";
import type { Arrays } from "./arrays.ts";
import { type MemoryMarks, PAGE_BITS } from "./marks.ts";
import type { Procedures } from "./procedures.ts";
import type { StackWatch } from "./stack.ts";
import type { RegisterMarks } from "./values.ts";

/** The checker's own. */
export interface State {
  registers: RegisterMarks;
  memory: MemoryMarks;
  arrays: Arrays;
  stack: StackWatch;
  procedures: Procedures;
}

/** What lies beside it. */
export interface Layout {
  /** By `Fact`. */
  facts: Int32Array;
  /** The checker's running call, and then those that it has not heard of yet. Each is by `Call`. */
  calls: Int32Array;
  /** The cycle at which the budget ends. A time is given as what was left of the budget. */
  lastCycle: Float64Array;
  /** Pairs of a page's number, and what to add to twice an address in it to find that address's mark. */
  pageTable: Int32Array;
  /** By register: its value, and for a saved one also its value before the instruction that last changed it. */
  present: readonly Int32Array[];
  earlier: readonly Int32Array[];
}

export const PAGE_ENTRIES = 2048;

/**
 * What translated code and the checker hand to each other at every question. `top` is the byte at which the running call
 * starts in `calls`. `cameBackTo` is `NOWHERE` unless the last thing was a return that the checker has not heard of.
 */
// biome-ignore format: one subject to a line
export const Fact = {
  lastJoined: 0,
  stackFloor: 1, stackReach: 2, stackPointer: 3,
  depth: 4, callCount: 5, top: 6,
  cameBackTo: 7, cameBackFrom: 8, cameBackFromTime: 9,
} as const;

/** As in a frame of `Procedures`. `lowest` and `grew` are only of the moves that the checker has not heard of. */
// biome-ignore format: one subject to a line
export const Call = {
  number: 0, site: 1, time: 2, target: 3, returnTo: 4, callersValues: 5,
  stackPointer: 6, slot: 7, lowest: 8, grew: 9, grewTime: 10,
  touched: 11, saved: 12,
} as const;
/** `touched` has a bit for each of `Procedures.saved` that the call has changed, and `saved` an entry like this. */
export const Saved = { state: 0, value: 1, site: 2, time: 3 } as const;
export const SAVED_WORDS = 4;
export const MOST_SAVED = 16;
export const CALL_WORDS = Call.saved + MOST_SAVED * SAVED_WORDS;

/** What the checker is asked to look at. */
export const Ask = { everything: 0, returnAddress: 1, stack: 2, transfer: 3 } as const;
export const ASK_BITS = 2;

const ZERO = constant(0);

/** Writes the loads and stores. */
export class Room {
  readonly state: State;
  readonly layout: Layout;

  constructor(state: State, layout: Layout) {
    this.state = state;
    this.layout = layout;
  }

  fact(which: number): Wasm {
    return load(this.layout.facts, which);
  }

  setFact(which: number, value: Wasm): Wasm {
    return store(this.layout.facts, which, value);
  }

  /** Of the running call. */
  call(which: number): Wasm {
    return w.load(addressOf(this.layout.calls, which), this.fact(Fact.top));
  }

  setCall(which: number, value: Wasm): Wasm {
    return w.store(addressOf(this.layout.calls, which), this.fact(Fact.top), value);
  }

  mark(register: number): Wasm {
    return load(this.state.registers.marks, register);
  }

  /** Without a `mark`, the register keeps its own. */
  put(register: number, mark?: Wasm, isPopped = ZERO, depth = this.fact(Fact.depth)): Wasm {
    const { marks, writtenAtDepth, popped } = this.state.registers;
    return [
      mark ? store(marks, register, mark) : [],
      store(writtenAtDepth, register, depth),
      store(popped, register, isPopped),
    ];
  }

  /** Gives a register's mark its cause. Nobody asks for the cause of `SET`, so that may be anything. */
  blame(register: number, address: Wasm, time: Wasm): Wasm {
    const { causeAddresses, causeCycles } = this.state.registers;
    const cycle = double.subtract(load(this.layout.lastCycle, 0), double.fromInteger(time));
    return [store(causeAddresses, register, double.fromUnsigned(address)), store(causeCycles, register, cycle)];
  }

  inherit(to: number, from: number): Wasm {
    const { causeAddresses, causeCycles } = this.state.registers;
    return to === from ? [] : [causeAddresses, causeCycles].map((causes) => store(causes, to, load(causes, from)));
  }

  /** Where the mark of an address is, unless its page `isAway`. */
  findMark(address: Wasm): { place: Wasm; isAway: Wasm } {
    const { pageTable } = this.layout;
    const page = w.shiftRightUnsigned(address, constant(PAGE_BITS));
    const entry = w.shiftLeft(w.and(page, constant(PAGE_ENTRIES - 1)), constant(3));
    return {
      place: w.add(w.add(address, address), w.load(addressOf(pageTable, 1), entry)),
      isAway: w.unequal(w.load(addressOf(pageTable, 0), entry), page),
    };
  }
}

/** Does the `work` if every doubt is 0. They are worked out in order, and only until one is not. */
export function unless(doubts: readonly Wasm[], otherwise: Wasm, work: Wasm): Wasm {
  if (doubts.length === 0) return work;
  const labels = new Labels<"done" | "doubt">();
  const usual = (): Wasm => [doubts.map((doubt) => labels.branchIf(doubt, "doubt")), work, labels.branch("done")];
  return labels.block("done", () => [labels.block("doubt", usual), otherwise]);
}

type Values = Uint8Array | Int32Array | Float64Array;

export function addressOf(values: Values, index: number): number {
  return values.byteOffset + index * values.BYTES_PER_ELEMENT;
}

export function load(values: Values, index: number): Wasm {
  const access = { 1: Access.loadByteUnsigned, 8: Access.loadDouble }[values.BYTES_PER_ELEMENT];
  return w.load(addressOf(values, index), ZERO, access);
}

export function store(values: Values, index: number, value: Wasm): Wasm {
  const access = { 1: Access.storeByte, 8: Access.storeDouble }[values.BYTES_PER_ELEMENT];
  return w.store(addressOf(values, index), ZERO, value, access);
}
