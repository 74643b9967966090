/** Translates decoded instructions to WebAssembly. */
import { CALL_FRAMES } from "../../../call-stack.ts";
import * as w from "../../../wasm/emitter.ts";
import { constant, get, set, type Wasm, when } from "../../../wasm/emitter.ts";
import type { Code } from "../code.ts";
import { type Decoded, Op } from "../decoded.ts";
import { F0, FCC, HI, SINK } from "../slots.ts";
import { type Blocks, findBlocks } from "./blocks.ts";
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

export interface Translated extends Blocks {
  bytes: Uint8Array<ArrayBuffer>;
  /** The blocks at which it can be entered. */
  entries: readonly number[];
}

/** What a branch can lead to: the basic block at an offset, the head of the present tight loop, or a way out. */
type Label = number | "head" | "table" | "elsewhere" | "decline";

/** A module that runs the instructions that start from offset `from` up to `to`. */
export function translate(code: Code, from: number, to: number, delaySlots: boolean): Translated {
  const blocks = findBlocks(code, from, to, delaySlots);
  const translation = new Translation(code, blocks, delaySlots);
  return { ...blocks, bytes: w.moduleOf(IMPORTS, LOCALS, translation.body()), entries: translation.entries };
}

/**
 * Writes what the fast loop does, for one stretch of code, with registers in locals. The budget is charged for a whole
 * basic block at its start. Whatever is unusual it declines, leaving the fast loop to meet the instruction afresh.
 *
 * The shape is `block block loop block block ... br_table end FIRST end SECOND ... end end end`: a jump forwards
 * leaves as many blocks as it takes, and any other goes round the loop and through the table. The two outer
 * blocks are the ways out. A tight loop stands in one block's place as a loop of its own, which needs no table.
 */
class Translation implements Writer {
  readonly entries: readonly number[];
  private readonly code: Code;
  private readonly blocks: Blocks;
  private readonly delaySlots: boolean;
  private readonly used = new Set<number>();
  /** Those around the present instruction, the innermost last. */
  private readonly labels: Label[] = ["decline", "elsewhere", "table"];
  private head: number | undefined;
  /** The instruction being written. */
  private at = 0;
  /** How many instructions have been charged for and not yet run, the present one included. */
  private charged = 0;
  /** The present instruction is the copy of a delay slot that runs when its jump is made. */
  private inSlot = false;

  constructor(code: Code, blocks: Blocks, delaySlots: boolean) {
    this.code = code;
    this.blocks = blocks;
    this.delaySlots = delaySlots;
    this.entries = blocks.starts.filter((at) => !blocks.loops.some(({ head, tail }) => at > head && at <= tail));
  }

  body(): Wasm {
    const { entries } = this;
    const { grain } = this.code;
    const [from, end] = [entries[0], this.blocks.end];
    const outside = entries.length + 1;
    const depths = Array<number>((end - from) / grain).fill(outside);
    for (const [depth, at] of entries.entries()) depths[(at - from) / grain] = depth;
    const index = w.shiftRight(w.subtract(get(AT), constant(from)), constant(Math.log2(grain)));
    const blocks = this.sequence(entries, w.branchBy(index, depths, outside), (at) => this.entry(at));
    const kept = [
      ...[...this.used].map((slot) => [FIRST_REGISTER + slot, REGISTERS + 4 * slot]),
      [PENDING, shared.JOURNAL_PENDING],
      [DEEPEST, shared.JOURNAL_DEEPEST],
    ];
    return [
      kept.map(([local, address]) => set(local, w.load(address, ZERO))),
      [w.BLOCK, w.BLOCK, w.LOOP, blocks],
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
    if (!this.inSlot) return when(condition, stop, this.branchTo("decline"));
    return when(condition, stop, w.store(shared.IN_SLOT, ZERO, ALWAYS), this.branchTo("decline"));
  }

  /** From inside a `when`. A delay slot lies inside its jump's as well. */
  private branchTo(label: Label): Wasm {
    return w.branch(this.labels.length - this.labels.lastIndexOf(label) + (this.inSlot ? 1 : 0));
  }

  /** `first`, and then something at each of `starts`. Whatever comes before a start can branch to it. */
  private sequence(starts: readonly number[], first: Wasm, write: (start: number) => Wasm): Wasm {
    this.labels.push(...[...starts].reverse());
    const parts = [starts.map(() => w.BLOCK), first];
    for (const start of starts) {
      this.labels.pop();
      parts.push(w.END, write(start));
    }
    return parts;
  }

  private entry(start: number): Wasm {
    const loop = this.blocks.loops.find(({ head }) => head === start);
    if (!loop) return this.basicBlock(start);
    const starts = this.blocks.starts.filter((at) => at >= loop.head && at <= loop.tail);
    this.head = start;
    this.labels.push("head");
    const body = this.sequence(starts, [], (at) => this.basicBlock(at));
    this.labels.pop();
    this.head = undefined;
    return [w.LOOP, body, w.END];
  }

  private basicBlock(start: number): Wasm {
    const { code, blocks } = this;
    const end = blocks.starts[blocks.starts.indexOf(start) + 1] ?? blocks.end;
    this.charged = 0;
    this.at = start;
    for (let at = start; at < end; at = code.after(at)) this.charged++;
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
    return when(condition, effect, this.delaySlot(constant(target)), this.goTo(target));
  }

  private goTo(target: number): Wasm {
    if (target === this.head) return this.branchTo("head");
    if (this.labels.includes(target)) return this.branchTo(target);
    return [set(AT, constant(target)), this.branchTo(this.entries.includes(target) ? "table" : "elsewhere")];
  }

  /** The table stops at a target that starts no block here, with the jump made. */
  private jumpTo(address: Wasm, effect: Wasm): Wasm {
    const { start, size, grain, targetMask } = this.code;
    const target = get(TARGET);
    const outsideCode = w.or(w.atLeastUnsigned(target, constant(size)), w.and(target, constant(grain - 1)));
    return [
      set(TARGET, w.subtract(w.and(address, constant(targetMask)), constant(start))),
      this.declineIf(w.or(outsideCode, w.equal(target, constant(this.at)))),
      when(ALWAYS, effect, this.delaySlot(target), set(AT, target), this.branchTo("table")),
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
