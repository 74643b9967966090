/** Translates decoded instructions to WebAssembly. */
import { CALL_FRAMES } from "../../../call-stack.ts";
import * as w from "../../../wasm/emitter.ts";
import { constant, get, set, type Wasm, when } from "../../../wasm/emitter.ts";
import type { Code } from "../code.ts";
import { type Decoded, Op } from "../decoded.ts";
import { F0, FCC, HI, SINK } from "../slots.ts";
import { operation } from "./integer.ts";
import * as shared from "./shared.ts";
import { FLUSH, IMPORTS, JOURNAL, JOURNAL_ENTRY, LEAVE, REGISTERS } from "./shared.ts";
import { AT, DEEPEST, FIRST_REGISTER, LEFT, LOCALS, PENDING, TARGET, type Writer } from "./writer.ts";

const ZERO = constant(0);
const ALWAYS = constant(1);

// biome-ignore format: one family to a line
const COMPARISONS: Readonly<Record<number, w.Binary>> = {
  [Op.beq]: w.equal, [Op.bne]: w.unequal,
  [Op.blt]: w.less, [Op.bge]: w.atLeast, [Op.bltu]: w.lessUnsigned, [Op.bgeu]: w.atLeastUnsigned,
};

export interface Translated {
  bytes: Uint8Array<ArrayBuffer>;
  /** The offsets of its instructions. */
  offsets: readonly number[];
  /** Those at which it can be entered. */
  entries: ReadonlySet<number>;
}

/** A module that runs the instructions that start from offset `from` up to `to`. */
export function translate(code: Code, from: number, to: number, delaySlots: boolean): Translated {
  const translation = new Translation(code, from, to, delaySlots);
  const { offsets, starts } = translation;
  return { bytes: w.moduleOf(IMPORTS, LOCALS, translation.body()), offsets, entries: new Set(starts) };
}

/**
 * Writes what the fast loop does, for one stretch of code, with registers in locals. The budget is charged for a whole
 * basic block at its start. Whatever is unusual it declines, leaving the fast loop to meet the instruction afresh.
 *
 * The shape is `block block loop block block ... br_table end FIRST end SECOND ... end end end`: a jump forwards
 * leaves as many blocks as it takes, and any other goes round the loop and through the table. The inner of the two
 * outer blocks is left for code that is not here, and the outer one to decline.
 */
class Translation implements Writer {
  readonly offsets: number[] = [];
  /** Of the basic blocks, in order. */
  readonly starts: number[];
  private readonly code: Code;
  private readonly from: number;
  private readonly end: number;
  private readonly delaySlots: boolean;
  private readonly blockAt: ReadonlyMap<number, number>;
  private readonly used = new Set<number>();
  /** The basic block and the instruction being written. */
  private block = 0;
  private at = 0;
  /** How many instructions have been charged for and not yet run, the present one included. */
  private charged = 0;
  /** The present instruction is the copy of a delay slot that runs when its jump is made. */
  private inSlot = false;

  constructor(code: Code, from: number, to: number, delaySlots: boolean) {
    this.code = code;
    this.from = from;
    this.delaySlots = delaySlots;
    const starts = new Set([from]);
    let at = from;
    for (; at < to; at = code.after(at)) {
      const [op, , , target] = code.decodedAt(at);
      this.offsets.push(at);
      if (op >= Op.beq || op === Op.RARE) starts.add(code.after(at));
      if (op >= Op.j && delaySlots) starts.add(at + 8);
      if (op >= Op.beq && op !== Op.jr && op !== Op.jalr) starts.add(target);
    }
    this.end = at;
    this.starts = this.offsets.filter((offset) => starts.has(offset));
    this.blockAt = new Map(this.starts.map((start, block) => [start, block]));
  }

  body(): Wasm {
    const { starts, from, end } = this;
    const { grain } = this.code;
    const outside = starts.length + 1;
    const depths = Array.from(
      { length: (end - from) / grain },
      (_, n) => this.blockAt.get(from + grain * n) ?? outside,
    );
    const index = w.shiftRight(w.subtract(get(AT), constant(from)), constant(Math.log2(grain)));
    const blocks = starts.map((_, block) => [w.END, this.basicBlock(block)]);
    const kept = [
      ...[...this.used].map((slot) => [FIRST_REGISTER + slot, REGISTERS + 4 * slot]),
      [PENDING, shared.JOURNAL_PENDING],
      [DEEPEST, shared.JOURNAL_DEEPEST],
    ];
    return [
      kept.map(([local, address]) => set(local, w.load(address, ZERO))),
      [w.BLOCK, w.BLOCK, w.LOOP, starts.map(() => w.BLOCK), w.branchBy(index, depths, outside), blocks],
      [set(AT, constant(end)), w.END, w.END, w.store(shared.WENT_OUT, ZERO, ALWAYS), w.END],
      kept.map(([local, address]) => w.store(address, ZERO, get(local))),
      w.store(shared.STOPPED_AT, ZERO, get(AT)),
      get(LEFT),
    ];
  }

  read(slot: number): Wasm {
    if (slot === 0) return ZERO;
    if (!inLocal(slot)) return w.load(REGISTERS + 4 * slot, ZERO);
    this.used.add(slot);
    return get(FIRST_REGISTER + slot);
  }

  write(slot: number, value: Wasm): Wasm {
    if (slot === SINK) return w.drop(value);
    if (!inLocal(slot)) return w.store(REGISTERS + 4 * slot, ZERO, value);
    this.used.add(slot);
    return set(FIRST_REGISTER + slot, value);
  }

  declineIf(condition: Wasm): Wasm {
    const refund = set(LEFT, w.add(get(LEFT), constant(this.charged)));
    const stop = [refund, set(AT, constant(this.at))];
    if (!this.inSlot) return when(condition, stop, w.branch(this.loopDepth + 2));
    return when(condition, stop, w.store(shared.IN_SLOT, ZERO, ALWAYS), w.branch(this.loopDepth + 3));
  }

  /** How many levels out the loop is, from inside a `when`. */
  private get loopDepth(): number {
    return this.starts.length - this.block;
  }

  private basicBlock(block: number): Wasm {
    const { code } = this;
    const end = this.starts[block + 1] ?? this.end;
    this.block = block;
    this.charged = 0;
    this.at = this.starts[block];
    for (let at = this.at; at < end; at = code.after(at)) this.charged++;
    const parts = [this.charge(this.charged)];
    for (; this.at < end; this.at = code.after(this.at), this.charged--) parts.push(this.instruction());
    return parts;
  }

  private charge(count: number): Wasm {
    return [set(LEFT, w.subtract(get(LEFT), constant(count))), this.declineIf(w.less(get(LEFT), ZERO))];
  }

  private instruction(): Wasm {
    const { code, at } = this;
    const decoded = code.decodedAt(at);
    if (decoded[0] >= Op.beq) return this.jump(decoded);
    if (decoded[0] !== Op.OWN) return operation(this, decoded);
    return code.decoder.translate(code.formAt(code.start + at), code.instructionAt(code.start + at), this);
  }

  private jump([op, a, b, c]: Decoded): Wasm {
    const r = (slot: number): Wasm => this.read(slot);
    const slotOp = this.code.opAt(this.at + 4);
    if (this.delaySlots && (slotOp === Op.RARE || slotOp >= Op.beq)) return this.declineIf(ALWAYS);
    if (op in COMPARISONS) return this.jumpIf(COMPARISONS[op](r(a), r(b)), c);
    const { start } = this.code;
    const indirect = w.add(get(TARGET), constant(start));

    // biome-ignore format: one instruction to a line
    switch (op) {
      case Op.bc1f: return this.jumpIf(w.not(w.and(r(FCC), constant(a))), c);
      case Op.bc1t: return this.jumpIf(w.and(r(FCC), constant(a)), c);
      case Op.bltzal: return this.jumpIf(w.less(r(a), ZERO), c, this.link(b, constant(start + c)));
      case Op.bgezal: return this.jumpIf(w.atLeast(r(a), ZERO), c, this.link(b, constant(start + c)));
      case Op.jr: return this.jumpTo(w.add(r(a), constant(c)), leave(indirect));
      case Op.jalr: return this.jumpTo(w.add(r(a), constant(c)), this.link(b, indirect));
      default: return this.jumpIf(ALWAYS, c);
    }
  }

  private jumpIf(condition: Wasm, target: number, effect: Wasm = []): Wasm {
    if (!this.code.reaches(target) || target === this.at) return this.declineIf(condition);
    const block = this.blockAt.get(target);
    const depth = block === undefined ? this.loopDepth + 1 : this.loopDepth;
    const forwards = block !== undefined && block > this.block;
    const go = forwards ? w.branch(block - this.block) : [set(AT, constant(target)), w.branch(depth)];
    return when(condition, effect, this.delaySlot(constant(target)), go);
  }

  /** The table stops at a target that starts no block here, with the jump made. */
  private jumpTo(address: Wasm, effect: Wasm): Wasm {
    const { start, size, grain, targetMask } = this.code;
    const target = get(TARGET);
    const outsideCode = w.or(w.atLeastUnsigned(target, constant(size)), w.and(target, constant(grain - 1)));
    return [
      set(TARGET, w.subtract(w.and(address, constant(targetMask)), constant(start))),
      this.declineIf(w.or(outsideCode, w.equal(target, constant(this.at)))),
      when(ALWAYS, effect, this.delaySlot(target), set(AT, target), w.branch(this.loopDepth)),
    ];
  }

  /** It goes inside the `when` of a jump. Where a branch is not taken, its slot is just the next block's start. */
  private delaySlot(target: Wasm): Wasm {
    if (!this.delaySlots) return [];
    const note = [w.store(shared.LAST_JUMP, ZERO, constant(this.at)), w.store(shared.SLOT_TARGET, ZERO, target)];
    this.inSlot = true;
    this.at += 4;
    const slot = [note, this.charge(1), this.instruction()];
    this.at -= 4;
    this.inSlot = false;
    return slot;
  }

  private link(slot: number, target: Wasm): Wasm {
    const { code, at } = this;
    const returnTo = constant(code.start + code.after(at) + (this.delaySlots ? 4 : 0));
    return [
      when(w.equal(get(PENDING), constant(CALL_FRAMES * JOURNAL_ENTRY)), flush()),
      [constant(code.start + at), target, returnTo].map((value, n) => w.store(JOURNAL + 4 * n, get(PENDING), value)),
      set(PENDING, w.add(get(PENDING), constant(JOURNAL_ENTRY))),
      set(DEEPEST, w.select(w.less(get(DEEPEST), get(PENDING)), get(PENDING), get(DEEPEST))),
      this.write(slot, returnTo),
    ];
  }
}

function inLocal(slot: number): boolean {
  return slot < F0 || (slot >= HI && slot <= FCC);
}

function flush(): Wasm {
  return [w.call(FLUSH, get(PENDING), get(DEEPEST)), set(PENDING, ZERO), set(DEEPEST, ZERO)];
}

/** A return from the journal's last call only strikes it out. */
function leave(address: Wasm): Wasm {
  const unexpected = w.or(w.not(get(PENDING)), w.unequal(w.load(JOURNAL - 4, get(PENDING)), address));
  const strikeOut = set(PENDING, w.subtract(get(PENDING), constant(JOURNAL_ENTRY)));
  return w.either(unexpected, [when(get(DEEPEST), flush()), w.call(LEAVE, address)], strikeOut);
}
