/** What the checker does with one instruction when nothing can be wrong, as WebAssembly. It decides no finding. */
import type { Beside, Step } from "../../cores/inline.ts";
import * as w from "../../cores/wasm/emitter.ts";
import { Access, constant, double, get, set, type Wasm, when } from "../../cores/wasm/emitter.ts";
import { FROM, LAST_USED, REACH_SIZE, TO } from "./arrays.ts";
import { NOWHERE } from "./log.ts";
import { FROM_UNSET_MEMORY, SET } from "./marks.ts";
import { type Plan, returnAddressOf } from "./plans.ts";
import { ASK_BITS, Ask, addressOf, Call, Fact, load, type Room, store, unless } from "./room.ts";
import { changeSaved, enter, isOthers, leave, moveStack } from "./usual-calls.ts";

const ZERO = constant(0);
/** Of the step's locals. Those before it are for any part's own use. */
const FIRST_MARK = 3;
const isLeftByCall = (mark: Wasm): Wasm => w.and(w.less(mark, constant(FROM_UNSET_MEMORY)), mark);

/** One part of the checker's work. It is done only if no part has a doubt. */
interface Part {
  prepare?: Wasm;
  /** Each is 0 in the usual case. */
  doubts?: Wasm[];
  work?: Wasm;
}

/** Each method stands for the one of the same name in `Checker` or `ValueFlow`. */
export class UsualCase {
  private readonly room: Room;
  private readonly plan: Plan;
  private readonly step: Step;
  private readonly number: number;
  /** The registers that the instruction uses. */
  private readonly used: readonly number[];

  /** `number` names the instruction in a question. */
  constructor(room: Room, plan: Plan, step: Step, number: number) {
    this.room = room;
    this.plan = plan;
    this.step = step;
    this.number = number;
    this.used = [...new Set([...plan.uses, ...plan.operands, ...((plan.loadsAt ?? plan.storesAt)?.registers ?? [])])];
  }

  beside(): Beside {
    const { plan, step } = this;
    const { earlier, present } = this.room.layout;
    const everything = this.ask(Ask.everything, step.access?.address);
    return {
      before: plan.changesSaved.map((each) => store(earlier[each], 0, load(present[each], 0))),
      after: [this.isPlain() ? this.unlessInDoubt(everything) : everything, this.moveStack()],
      landed: step.jump ? this.follow(step.jump) : [],
    };
  }

  private moveStack(): Wasm {
    const { stackPointer, flow } = this.plan;
    if (stackPointer === "kept") return [];
    const ask = this.ask(Ask.stack);
    return stackPointer === "replaced" || flow === "return" ? ask : moveStack(this.room, this.step, ask);
  }

  private follow(jump: NonNullable<Step["jump"]>): Wasm {
    const { plan, step, room } = this;
    const ask = this.ask(Ask.transfer, jump.target, jump.left);
    if (plan.flow === "call") return enter(room, step.address, returnAddressOf(plan, step.address), jump, ask);
    if (plan.flow === "return") return leave(room, step, jump.target, ask);
    return plan.flow === "maybeReturn" ? when(w.equal(room.call(Call.returnTo), jump.target), ask) : [];
  }

  private isPlain(): boolean {
    const { usesMemory, copiesMemory, copiesTo, writes, loads, stores, loadsAt, storesAt } = this.plan;
    const { action, size = 0 } = this.step.access ?? {};
    if (usesMemory || copiesMemory || copiesTo.length > 2 || loads.length > Math.min(2, size)) return false;
    if ((action && copiesTo.length > 0) || (stores.length > 0 && writes.length > 0)) return false;
    return (!loadsAt || action === "load") && ((!storesAt && stores.length === 0) || action === "store");
  }

  private unlessInDoubt(ask: Wasm): Wasm {
    const { plan, step, used, room } = this;
    const parts: Part[] = [
      {
        prepare: used.slice(0, 2).map((each, index) => set(step.locals[FIRST_MARK + index], room.mark(each))),
        doubts: used.length > 0 ? [w.less(used.map((each) => this.mark(each)).reduce(w.or), constant(SET))] : [],
      },
      this.savedRegisters(),
      this.checkBounds(),
      plan.copiesTo.length > 0 ? this.copy() : this.compute(),
      step.access?.action === "store" ? this.write(step.access) : step.access ? this.read(step.access) : {},
    ];
    const doubts = parts.flatMap((part) => part.doubts ?? []);
    const work = parts.map((part) => part.work ?? []);
    return [parts.map((part) => part.prepare ?? []), unless(doubts, ask, work)];
  }

  /** `Procedures.reading` and `changing`. */
  private savedRegisters(): Part {
    const { room, plan, step } = this;
    const { procedures } = room.state;
    return {
      doubts: plan.readsSaved.map((each) => isOthers(room, each)),
      work: plan.changesSaved.map((each) => changeSaved(room, step, each, procedures.changeBy(plan, each))),
    };
  }

  private checkBounds(): Part {
    const { access, locals } = this.step;
    const at = this.plan.loadsAt ?? this.plan.storesAt;
    if (!at || !access || (at.array === SET && at.registers.length === 0)) return {};
    const { reaches } = this.room.state.arrays;
    const pointer = get(locals[0]);
    const [first, last] = [at.registers[0], at.registers[at.registers.length - 1]];
    const own = (): Wasm =>
      first === last ? this.mark(first) : w.select(w.equal(this.mark(first), this.mark(last)), this.mark(first), ZERO);
    // A mark below 0 has been a doubt already.
    const entry = w.multiply(pointer, constant(REACH_SIZE * reaches.BYTES_PER_ELEMENT));
    const reach = (part: number): Wasm => w.load(addressOf(reaches, part), entry, Access.loadDouble);
    const lowest = double.fromUnsigned(access.address);
    const highest = access.size > 4 ? double.add(lowest, double.constant(4)) : lowest;
    return {
      prepare: set(locals[0], at.array === SET ? own() : constant(at.array)),
      doubts: [double.less(lowest, reach(FROM)), double.atMost(reach(TO), highest)],
      work: w.store(addressOf(reaches, LAST_USED), entry, highest, Access.storeDouble),
    };
  }

  private copy(): Part {
    const { copiesTo, copiesFrom } = this.plan;
    const { locals } = this.step;
    const work = copiesTo.map((to, part) => {
      const mark = get(locals[part]);
      const inherits = w.atLeast(mark, constant(FROM_UNSET_MEMORY));
      const cause = w.either(inherits, this.room.inherit(to, copiesFrom[part]), this.blame(to));
      return [this.room.put(to, mark), when(mark, cause)];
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
    const putNamed = writes.map((each) => [
      this.room.put(each, constant(named)),
      named === SET ? [] : this.blame(each),
    ]);
    if (named !== SET)
      return { doubts: marks.map((mark) => w.both(mark, w.unequal(mark, constant(named)))), work: putNamed };
    if (operands.length > 2 || (adds && writes.length > 1)) return { doubts: marks, work: putNamed };

    const [first, second] = marks;
    const isNewPair = (): Wasm =>
      w.and(
        w.unequal(first, second),
        w.unequal(w.or(w.shiftLeft(first, constant(16)), second), this.room.fact(Fact.lastJoined)),
      );
    const doubts = second ? [w.both(w.multiply(first, second), isNewPair())] : [];
    if (!adds || writes.length === 0 || !first) return { doubts, work: putNamed };
    const [to] = writes;
    const pass = (from: number): Wasm => [this.room.inherit(to, from), this.room.put(to, this.mark(from))];
    if (!second) return { work: to === operands[0] ? this.room.put(to) : pass(operands[0]) };
    const cancel = w.both(second, w.unequal(first, second));
    const withPointers = w.either(first, w.either(cancel, putNamed, pass(operands[0])), pass(operands[1]));
    return { doubts, work: w.either(w.not(w.or(first, second)), putNamed, withPointers) };
  }

  private read({ address, size }: NonNullable<Step["access"]>): Part {
    const { loads, loadsAt } = this.plan;
    const { locals } = this.step;
    if (!loadsAt) return {};
    const { end } = this.room.state.stack.range;
    const popped = w.both(
      w.atLeastUnsigned(address, this.room.fact(Fact.stackPointer)),
      w.lessUnsigned(address, constant(end)),
    );
    const work = loads.map((register, part) => [
      set(locals[2], w.load((2 * part * Math.min(size, 4)) / loads.length, get(locals[1]), Access.loadHalf)),
      this.room.put(register, get(locals[2]), popped),
      when(get(locals[2]), this.blame(register)),
    ]);
    return { ...this.findMarks(address), work };
  }

  private write({ address, size }: NonNullable<Step["access"]>): Part {
    const { stores, flow } = this.plan;
    const { locals } = this.step;
    const { stack, procedures } = this.room.state;
    const mark = stores.length > 0 ? get(locals[2]) : ZERO;
    const { start, end } = stack.range;
    const isSaved = w.lessUnsigned(w.subtract(address, constant(start)), constant(Math.max(0, end - start - size + 1)));
    const twice = w.or(w.shiftLeft(mark, constant(16)), w.and(mark, constant(0xffff)));
    const fill = Array.from({ length: Math.ceil(size / 2) }, (_, index) =>
      w.store(4 * index, get(locals[1]), twice, size === 1 ? Access.storeHalf : Access.store),
    );
    const overwrites = w.lessUnsigned(w.subtract(this.room.call(Call.slot), address), constant(size));
    const stored = when(overwrites, this.ask(Ask.returnAddress, address));
    const hasNoSlot = w.both(this.room.call(Call.number), w.equal(this.room.call(Call.slot), constant(NOWHERE)));
    const saves =
      stores[0] === procedures.link ? w.either(hasNoSlot, this.room.setCall(Call.slot, address), stored) : stored;
    const { prepare, doubts } = this.findMarks(address);
    return {
      prepare: [prepare, stores.length > 0 ? set(locals[2], this.mark(stores[0])) : []],
      doubts: [
        ...doubts,
        ...stores.slice(1).map((each) => w.unequal(this.mark(each), mark)),
        ...(stores.length > 0 ? [w.both(isLeftByCall(mark), w.not(isSaved))] : []),
      ],
      work: [fill, flow === "call" ? [] : saves],
    };
  }

  /** Leaves in the second local where an address's mark is. */
  private findMarks(address: Wasm): { prepare: Wasm; doubts: Wasm[] } {
    const { place, isAway } = this.room.findMark(address);
    return { prepare: set(this.step.locals[1], place), doubts: [isAway] };
  }

  /** As it was before the instruction. The first two that are used are in locals, since an engine repeats every load. */
  private mark(register: number): Wasm {
    const index = this.used.indexOf(register);
    return index === 0 || index === 1 ? get(this.step.locals[FIRST_MARK + index]) : this.room.mark(register);
  }

  private blame(register: number): Wasm {
    return this.room.blame(register, constant(this.step.address), this.step.left);
  }

  private ask(what: number, value = ZERO, left = this.step.left): Wasm {
    return this.step.tell(constant((this.number << ASK_BITS) | what), value, left);
  }
}
