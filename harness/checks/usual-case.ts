/** What the checker does with one instruction when nothing can be wrong, as WebAssembly. It decides no finding. */
import type { Beside, Step } from "../../cores/inline.ts";
import * as w from "../../cores/wasm/emitter.ts";
import { Access, constant, double, get, set, type Wasm, when } from "../../cores/wasm/emitter.ts";
import { type Arrays, FROM, LAST_USED, REACH_SIZE, TO } from "./arrays.ts";
import { NOWHERE } from "./log.ts";
import { FROM_UNSET_MEMORY, type MemoryMarks, MOST_ARRAYS, neverSet, PAGE_BITS, SET } from "./marks.ts";
import type { Plan } from "./plans.ts";
import { ADJUSTED, OVERWRITTEN, type Procedures } from "./procedures.ts";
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

/** What else lies in the memory of translated code. */
export interface Layout {
  /** By `Fact`. */
  facts: Int32Array;
  /** The cycle at which the budget ends. */
  lastCycle: Float64Array;
  /** Pairs of a page's number, and what to add to twice an address in it to find that address's mark. */
  pageTable: Int32Array;
  /** By register: its value, and for a saved one also its value before the instruction that last changed it. */
  present: readonly Int32Array[];
  earlier: readonly Int32Array[];
}

export const PAGE_ENTRIES = 2048;
/**
 * What translated code and the checker hand to each other at every question. The code changes only `slot`, where the return
 * address lies, and those from `stackPointer` on. `firstMove` is 1 more than the number of the first instruction that moved
 * the stack pointer, or else 0. `firstMoveLeft` is its `Step.left`, and `lowest` the lowest place that any moved it to.
 */
// biome-ignore format: those that the code changes on a line of their own
export const Fact = {
  depth: 0, call: 1, lastJoined: 2, stackFloor: 3, stackReach: 4,
  slot: 5, stackPointer: 6, lowest: 7, firstMove: 8, firstMoveLeft: 9,
} as const;
/** What the checker is asked to look at. */
export const Ask = { everything: 0, savedRegisters: 1, returnAddress: 2, stack: 3, transfer: 4 } as const;
export const ASK_BITS = 3;

const ZERO = constant(0);
const isUsable = (mark: Wasm): Wasm => w.atLeast(mark, constant(SET));
/** Unlike `w.both`, it needs no branch. */
const and = (value: Wasm, condition: Wasm): Wasm => w.select(condition, value, ZERO);
const isLeftByCall = (mark: Wasm): Wasm => w.and(w.less(mark, constant(FROM_UNSET_MEMORY)), mark);

/** One part of the checker's work. It is done only if no part has a doubt. */
interface Part {
  prepare?: Wasm;
  /** Each is 0 in the usual case. */
  doubts?: Wasm[];
  work?: Wasm;
}

/** Each method stands for the checker's of the same name. */
export class UsualCase {
  private readonly state: State;
  private readonly layout: Layout;
  private readonly plan: Plan;
  private readonly step: Step;
  private readonly number: number;

  /** `number` names the instruction in a question. */
  constructor(state: State, layout: Layout, plan: Plan, step: Step, number: number) {
    this.state = state;
    this.layout = layout;
    this.plan = plan;
    this.step = step;
    this.number = number;
  }

  beside(): Beside {
    const { plan, step, layout } = this;
    const everything = this.ask(Ask.everything, step.access?.address);
    const transfer = plan.flow === "call" || plan.flow === "return" ? step.jump : undefined;
    return {
      before: plan.changesSaved.map((each) => store(layout.earlier[each], 0, load(layout.present[each], 0))),
      after: [
        this.isPlain() ? this.unlessInDoubt(everything) : everything,
        plan.stackPointer === "kept" ? [] : this.moveStack(),
      ],
      landed: transfer ? this.ask(Ask.transfer, transfer.target, transfer.left) : [],
    };
  }

  private isPlain(): boolean {
    const { usesMemory, copiesMemory, copiesTo, writes, loads, stores, loadsAt, storesAt } = this.plan;
    const { action, size = 0 } = this.step.access ?? {};
    if (usesMemory || copiesMemory || copiesTo.length > 2 || loads.length > Math.min(2, size)) return false;
    if ((action && copiesTo.length > 0) || (stores.length > 0 && writes.length > 0)) return false;
    return (!loadsAt || action === "load") && ((!storesAt && stores.length === 0) || action === "store");
  }

  private unlessInDoubt(ask: Wasm): Wasm {
    const { plan, step } = this;
    const used = [...new Set([...plan.uses, ...plan.operands])].map((each) => this.mark(each));
    const parts: Part[] = [
      { doubts: used.length > 0 ? [w.not(isUsable(used.reduce(w.or)))] : [] },
      this.savedRegisters(),
      this.checkBounds(),
      plan.copiesTo.length > 0 ? this.copy() : this.compute(),
      step.access?.action === "store" ? this.write(step.access) : step.access ? this.read(step.access) : {},
    ];
    const doubts = parts.flatMap((part) => part.doubts ?? []);
    const work = parts.map((part) => part.work ?? []);
    return [
      parts.map((part) => part.prepare ?? []),
      doubts.length > 0 ? w.either(w.not(w.any(...doubts)), work, ask) : work,
    ];
  }

  /** `Procedures.reading` and `changing`. They matter at a call's first change, and where another call gave the first value. */
  private savedRegisters(): Part {
    const { readsSaved, changesSaved } = this.plan;
    const { procedures } = this.state;
    const { states, shared } = procedures;
    if (readsSaved.length + changesSaved.length === 0) return {};
    const call = this.fact(Fact.call);
    const matters = [
      ...[...new Set([...readsSaved, ...changesSaved])].map((each) => {
        const filler = load(shared.filledBy, each);
        return and(filler, w.unequal(filler, call));
      }),
      ...changesSaved.map((each) =>
        and(call, w.or(w.not(load(states, each)), w.equal(this.mark(each), constant(neverSet(each))))),
      ),
    ];
    const changes = changesSaved.map((each) => {
      const change = procedures.changeBy(this.plan, each);
      const wasReplaced = w.less(constant(ADJUSTED), load(states, each));
      if (change !== ADJUSTED) return store(states, each, constant(change));
      return when(wasReplaced, store(states, each, constant(OVERWRITTEN)));
    });
    return { work: w.either(w.any(...matters), this.ask(Ask.savedRegisters), when(call, changes)) };
  }

  private checkBounds(): Part {
    const { access, locals } = this.step;
    const at = this.plan.loadsAt ?? this.plan.storesAt;
    if (!at || !access || (at.array === SET && at.registers.length === 0)) return {};
    const { reaches } = this.state.arrays;
    const pointer = get(locals[0]);
    const [first, last] = [at.registers[0], at.registers[at.registers.length - 1]];
    const own = (): Wasm =>
      first === last ? this.mark(first) : w.select(this.areAlike(first, last), this.mark(first), ZERO);
    // A mark below 0 is a doubt already. It must only not lead out of the room.
    const entry = w.multiply(w.and(pointer, constant(MOST_ARRAYS)), constant(REACH_SIZE * reaches.BYTES_PER_ELEMENT));
    const reach = (part: number): Wasm => w.load(addressOf(reaches, part), entry, Access.loadDouble);
    const lowest = double.fromUnsigned(access.address);
    const highest = access.size > 4 ? double.add(lowest, double.constant(4)) : lowest;
    const isInside = w.and(double.atMost(reach(FROM), lowest), double.less(highest, reach(TO)));
    return {
      prepare: set(locals[0], at.array === SET ? own() : constant(at.array)),
      doubts: [w.not(isInside)],
      work: w.store(addressOf(reaches, LAST_USED), entry, highest, Access.storeDouble),
    };
  }

  private copy(): Part {
    const { copiesTo, copiesFrom } = this.plan;
    const { locals } = this.step;
    const work = copiesTo.map((to, part) => {
      const mark = get(locals[part]);
      const inherits = w.atLeast(mark, constant(FROM_UNSET_MEMORY));
      return [this.put(to, mark), w.either(inherits, this.inherit(to, copiesFrom[part]), this.blame(to))];
    });
    return {
      prepare: copiesFrom.map((from, part) => set(locals[part], this.mark(from))),
      doubts: copiesFrom.map((_, part) => isLeftByCall(get(locals[part]))),
      work,
    };
  }

  private compute(): Part {
    const { writes, adds, named } = this.plan;
    const operands = [...new Set(this.plan.operands)];
    const marks = operands.map((each) => this.mark(each));
    const putNamed = writes.map((each) => [this.put(each, constant(named)), named === SET ? [] : this.blame(each)]);
    if (named !== SET)
      return { doubts: marks.map((mark) => and(mark, w.unequal(mark, constant(named)))), work: putNamed };
    if (operands.length > 2 || (adds && writes.length > 1)) return { doubts: marks, work: putNamed };

    const [first, second] = marks;
    const isNewPair = (): Wasm =>
      w.and(
        w.unequal(first, second),
        w.unequal(w.or(w.shiftLeft(first, constant(16)), second), this.fact(Fact.lastJoined)),
      );
    const doubts = second ? [and(w.multiply(first, second), isNewPair())] : [];
    if (!adds || writes.length === 0 || !first) return { doubts, work: putNamed };
    const [to] = writes;
    const pass = (from: number): Wasm => [this.inherit(to, from), this.put(to, this.mark(from))];
    if (!second) return { work: to === operands[0] ? this.put(to) : pass(operands[0]) };
    const cancel = w.both(second, w.unequal(first, second));
    const withPointers = w.either(first, w.either(cancel, putNamed, pass(operands[0])), pass(operands[1]));
    return { doubts, work: w.either(w.not(w.or(first, second)), putNamed, withPointers) };
  }

  private read({ address, size }: NonNullable<Step["access"]>): Part {
    const { loads, loadsAt } = this.plan;
    const { locals } = this.step;
    if (!loadsAt) return {};
    const { end } = this.state.stack.range;
    const popped = w.and(
      w.atLeastUnsigned(address, this.fact(Fact.stackPointer)),
      w.lessUnsigned(address, constant(end)),
    );
    const work = loads.map((register, part) => [
      set(locals[2], w.load((2 * part * Math.min(size, 4)) / loads.length, get(locals[1]), Access.loadHalf)),
      this.put(register, get(locals[2]), popped),
      this.blame(register),
    ]);
    return { ...this.findMarks(address), work };
  }

  private write({ address, size }: NonNullable<Step["access"]>): Part {
    const { stores, flow } = this.plan;
    const { locals } = this.step;
    const { stack, procedures } = this.state;
    const mark = stores.length > 0 ? get(locals[2]) : ZERO;
    const { start, end } = stack.range;
    const isSaved = w.lessUnsigned(w.subtract(address, constant(start)), constant(Math.max(0, end - start - size + 1)));
    const twice = w.or(w.shiftLeft(mark, constant(16)), w.and(mark, constant(0xffff)));
    const fill = Array.from({ length: Math.ceil(size / 2) }, (_, index) =>
      w.store(4 * index, get(locals[1]), twice, size === 1 ? Access.storeHalf : Access.store),
    );
    const overwrites = w.lessUnsigned(w.subtract(this.fact(Fact.slot), address), constant(size));
    const stored = when(overwrites, this.ask(Ask.returnAddress, address));
    const hasNoSlot = w.both(this.fact(Fact.call), w.equal(this.fact(Fact.slot), constant(NOWHERE)));
    const saves = stores[0] === procedures.link ? w.either(hasNoSlot, this.note(Fact.slot, address), stored) : stored;
    const { prepare, doubts } = this.findMarks(address);
    return {
      prepare: [prepare, stores.length > 0 ? set(locals[2], this.mark(stores[0])) : []],
      doubts: [
        ...doubts,
        ...stores.slice(1).map((each) => w.unequal(this.mark(each), mark)),
        ...(stores.length > 0 ? [and(isLeftByCall(mark), w.not(isSaved))] : []),
      ],
      work: [fill, flow === "call" ? [] : saves],
    };
  }

  private moveStack(): Wasm {
    const { plan, layout, step } = this;
    if (plan.stackPointer === "replaced" || plan.flow === "return") return this.ask(Ask.stack);
    const pointer = load(layout.present[this.state.procedures.stackPointer], 0);
    const isBeyond = w.atLeastUnsigned(w.subtract(pointer, this.fact(Fact.stackFloor)), this.fact(Fact.stackReach));
    const noteFirst = [this.note(Fact.firstMove, constant(this.number + 1)), this.note(Fact.firstMoveLeft, step.left)];
    return w.either(w.or(isBeyond, w.and(pointer, constant(3))), this.ask(Ask.stack), [
      this.note(Fact.stackPointer, pointer),
      when(w.lessUnsigned(pointer, this.fact(Fact.lowest)), this.note(Fact.lowest, pointer)),
      when(w.not(this.fact(Fact.firstMove)), noteFirst),
    ]);
  }

  /** Leaves in the second local where an address's mark is. */
  private findMarks(address: Wasm): { prepare: Wasm; doubts: Wasm[] } {
    const { pageTable } = this.layout;
    const page = w.shiftRightUnsigned(address, constant(PAGE_BITS));
    const entry = w.shiftLeft(w.and(page, constant(PAGE_ENTRIES - 1)), constant(3));
    return {
      prepare: set(this.step.locals[1], w.add(w.add(address, address), w.load(addressOf(pageTable, 1), entry))),
      doubts: [w.unequal(w.load(addressOf(pageTable, 0), entry), page)],
    };
  }

  /** Without a `mark`, the register keeps its own. */
  private put(register: number, mark?: Wasm, isPopped = ZERO): Wasm {
    const { marks, writtenAtDepth, popped } = this.state.registers;
    return [
      mark ? store(marks, register, mark) : [],
      store(writtenAtDepth, register, this.fact(Fact.depth)),
      store(popped, register, isPopped),
    ];
  }

  /** This instruction is the cause of the register's mark. Nobody asks for the cause of `SET`, so that may be anything. */
  private blame(register: number): Wasm {
    const { causeAddresses, causeCycles } = this.state.registers;
    const cycle = double.subtract(load(this.layout.lastCycle, 0), double.fromInteger(this.step.left));
    return [store(causeAddresses, register, double.constant(this.step.address)), store(causeCycles, register, cycle)];
  }

  private inherit(to: number, from: number): Wasm {
    const { causeAddresses, causeCycles } = this.state.registers;
    return to === from ? [] : [causeAddresses, causeCycles].map((causes) => store(causes, to, load(causes, from)));
  }

  private mark(register: number): Wasm {
    return load(this.state.registers.marks, register);
  }

  private areAlike(one: number, other: number): Wasm {
    return w.equal(this.mark(one), this.mark(other));
  }

  private fact(which: number): Wasm {
    return load(this.layout.facts, which);
  }

  private note(which: number, value: Wasm): Wasm {
    return store(this.layout.facts, which, value);
  }

  private ask(what: number, value = ZERO, left = this.step.left): Wasm {
    return this.step.tell(constant((this.number << ASK_BITS) | what), value, left);
  }
}

type Values = Uint8Array | Int32Array | Float64Array;

function addressOf(values: Values, index: number): number {
  return values.byteOffset + index * values.BYTES_PER_ELEMENT;
}

function load(values: Values, index: number): Wasm {
  const access = { 1: Access.loadByteUnsigned, 8: Access.loadDouble }[values.BYTES_PER_ELEMENT];
  return w.load(addressOf(values, index), ZERO, access);
}

function store(values: Values, index: number, value: Wasm): Wasm {
  const access = { 1: Access.storeByte, 8: Access.storeDouble }[values.BYTES_PER_ELEMENT];
  return w.store(addressOf(values, index), ZERO, value, access);
}
