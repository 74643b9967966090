/** Translates decoded instructions to WebAssembly. */
import { CALL_FRAMES } from "../../call-stack.ts";
import * as w from "../../wasm/emitter.ts";
import { Access, constant, get, set, type Wasm, when } from "../../wasm/emitter.ts";
import type { Code } from "./code.ts";
import { type Decoded, Op } from "./decoded.ts";
import { CACHE_BYTES, CACHE_ENTRIES, PAGE_BITS, PAGE_BYTES, READ, SHARED_RAM, SHIFT, WRITE } from "./pages.ts";
import { FCC, HI, LO, REGISTER_COUNT } from "./slots.ts";

/** Where translated code finds things in its memory. The page cache comes first, and RAM at `SHARED_RAM`. */
export const REGISTERS = CACHE_BYTES;
/** The offset of the instruction at which it stopped. */
export const STOPPED_AT = REGISTERS + 4 * REGISTER_COUNT;
/** Calls that the call stack has not heard of yet: site, target and return address. Most return before it has to. */
export const JOURNAL = STOPPED_AT + 4;
export const JOURNAL_ENTRY = 12;

/** What translated code imports. */
export interface Imports extends WebAssembly.ModuleImports {
  memory: WebAssembly.Memory;
  /** Takes over the journal, given how many of its bytes are in use, and how many were at the most. */
  flush(pending: number, deepest: number): void;
  leave(address: number): void;
}

const IMPORTS = { flush: 2, leave: 1 };
const [FLUSH, LEAVE] = [0, 1];

/** Locals. The first two are the arguments: the offset to start at, and the budget, of which it returns the rest. */
const [AT, LEFT, VALUE, ENTRY, PENDING, DEEPEST, FIRST_REGISTER] = Array(7).keys();

const ZERO = constant(0);
const nor: w.Binary = (left, right) => w.xor(w.or(left, right), constant(-1));

// biome-ignore format: one family to a line
const WITH_REGISTER: Readonly<Record<number, w.Binary>> = {
  [Op.addu]: w.add, [Op.subu]: w.subtract, [Op.slt]: w.less, [Op.sltu]: w.lessUnsigned,
  [Op.and]: w.and, [Op.or]: w.or, [Op.xor]: w.xor, [Op.nor]: nor,
  [Op.sllv]: w.shiftLeft, [Op.srlv]: w.shiftRightUnsigned, [Op.srav]: w.shiftRight,
};

// biome-ignore format: one family to a line
const WITH_CONSTANT: Readonly<Record<number, w.Binary>> = {
  [Op.addiu]: w.add, [Op.slti]: w.less, [Op.sltiu]: w.lessUnsigned,
  [Op.andi]: w.and, [Op.ori]: w.or, [Op.xori]: w.xor,
  [Op.sll]: w.shiftLeft, [Op.srl]: w.shiftRightUnsigned, [Op.sra]: w.shiftRight,
};

/** A module that runs the instructions from offset `from` up to `to`, and the offsets at which it can be entered. */
export function translate(code: Code, from: number, to: number): { bytes: Uint8Array<ArrayBuffer>; entries: number[] } {
  const translation = new Translation(code, from, to);
  return {
    bytes: w.moduleOf(IMPORTS, FIRST_REGISTER + REGISTER_COUNT, translation.body()),
    entries: translation.starts,
  };
}

/**
 * Writes what the fast loop does, for one stretch of code, with registers in locals. The budget is charged for a whole
 * basic block at its start. Whatever is unusual it declines, leaving the fast loop to meet the instruction afresh.
 *
 * The shape is `block loop block block ... br_table end FIRST end SECOND ... end end`: a jump forwards leaves as many
 * blocks as it takes, and any other goes round the loop and through the table.
 */
class Translation {
  /** Of the basic blocks, in order. */
  readonly starts: number[];
  private readonly code: Code;
  private readonly from: number;
  private readonly to: number;
  private readonly blockAt: ReadonlyMap<number, number>;
  private readonly used = new Set<number>();
  /** The basic block and the instruction being written. */
  private block = 0;
  private at = 0;

  constructor(code: Code, from: number, to: number) {
    this.code = code;
    this.from = from;
    this.to = to;
    const starts = new Set([from]);
    for (let at = from; at < to; at += 4) {
      const [op, , , target] = code.decodedAt(at);
      if (op >= Op.beq || op === Op.RARE) starts.add(at + 4);
      if (op >= Op.beq) starts.add(target);
    }
    this.starts = [...starts].filter((at) => at >= from && at < to).sort((a, b) => a - b);
    this.blockAt = new Map(this.starts.map((start, block) => [start, block]));
  }

  body(): Wasm {
    const { starts, from, to } = this;
    const outside = starts.length + 1;
    const depths = Array.from({ length: (to - from) / 4 }, (_, index) => this.blockAt.get(from + 4 * index) ?? outside);
    const table = w.branchBy(w.shiftRight(w.subtract(get(AT), constant(from)), constant(2)), depths, outside);
    const blocks = starts.map((_, block) => [w.END, this.basicBlock(block)]);
    const slots = [...this.used];
    return [
      slots.map((slot) => set(FIRST_REGISTER + slot, w.load(REGISTERS + 4 * slot, ZERO))),
      [w.BLOCK, w.LOOP, starts.map(() => w.BLOCK), table, blocks, set(AT, constant(to)), w.END, w.END],
      slots.map((slot) => w.store(REGISTERS + 4 * slot, ZERO, get(FIRST_REGISTER + slot))),
      w.store(STOPPED_AT, ZERO, get(AT)),
      when(get(DEEPEST), flush()),
      get(LEFT),
    ];
  }

  private get blockEnd(): number {
    return this.starts[this.block + 1] ?? this.to;
  }

  /** How many levels out the loop is, from inside a `when`. */
  private get loopDepth(): number {
    return this.starts.length - this.block;
  }

  private basicBlock(block: number): Wasm {
    this.block = block;
    this.at = this.starts[block];
    const charge = set(LEFT, w.subtract(get(LEFT), constant((this.blockEnd - this.at) / 4)));
    const parts = [charge, this.declineIf(w.less(get(LEFT), ZERO))];
    for (; this.at < this.blockEnd; this.at += 4) parts.push(this.instruction(this.code.decodedAt(this.at)));
    return parts;
  }

  private instruction([op, a, b, c]: Decoded): Wasm {
    const r = (slot: number): Wasm => this.read(slot);
    if (op in WITH_REGISTER) return this.write(a, WITH_REGISTER[op](r(b), r(c)));
    if (op in WITH_CONSTANT) return this.write(a, WITH_CONSTANT[op](r(b), constant(c)));

    // biome-ignore format: one instruction to a line
    switch (op) {
      case Op.add: return this.checked(a, w.add(r(b), r(c)), r(b), w.xor(r(c), get(VALUE)));
      case Op.addi: return this.checked(a, w.add(r(b), constant(c)), r(b), w.xor(constant(c), get(VALUE)));
      case Op.sub: return this.checked(a, w.subtract(r(b), r(c)), r(b), w.xor(r(b), r(c)));
      case Op.mul: return [this.write(HI, w.multiplyHigh(r(b), r(c))), this.write(LO, w.multiply(r(b), r(c))), this.write(a, r(LO))];
      case Op.div: return this.divide(r(b), r(c));

      case Op.lw: return this.load(a, b, c, 4, Access.load);
      case Op.lh: return this.load(a, b, c, 2, Access.loadHalf);
      case Op.lhu: return this.load(a, b, c, 2, Access.loadHalfUnsigned);
      case Op.lb: return this.load(a, b, c, 1, Access.loadByte);
      case Op.lbu: return this.load(a, b, c, 1, Access.loadByteUnsigned);
      case Op.sw: return this.store(a, b, c, 4, Access.store);
      case Op.sh: return this.store(a, b, c, 2, Access.storeHalf);
      case Op.sb: return this.store(a, b, c, 1, Access.storeByte);

      case Op.beq: return this.jumpIf(w.equal(r(a), r(b)), c);
      case Op.bne: return this.jumpIf(w.unequal(r(a), r(b)), c);
      case Op.blez: return this.jumpIf(w.atMost(r(a), ZERO), c);
      case Op.bgtz: return this.jumpIf(w.less(ZERO, r(a)), c);
      case Op.bltz: return this.jumpIf(w.less(r(a), ZERO), c);
      case Op.bgez: return this.jumpIf(w.atMost(ZERO, r(a)), c);
      case Op.bc1f: return this.jumpIf(w.equal(w.and(r(FCC), constant(a)), ZERO), c);
      case Op.bc1t: return this.jumpIf(w.and(r(FCC), constant(a)), c);
      case Op.j: return this.jumpIf(constant(1), c);
      case Op.bltzal: return this.jumpIf(w.less(r(a), ZERO), c, this.link(b, constant(this.code.start + c)));
      case Op.bgezal: return this.jumpIf(w.atMost(ZERO, r(a)), c, this.link(b, constant(this.code.start + c)));
      case Op.jr: return this.jumpTo(r(a), leave(r(a)));
      case Op.jalr: return this.jumpTo(r(a), this.link(b, r(a)));
      default: return this.declineIf(constant(1));
    }
  }

  private read(slot: number): Wasm {
    if (slot === 0) return ZERO;
    this.used.add(slot);
    return get(FIRST_REGISTER + slot);
  }

  private write(slot: number, value: Wasm): Wasm {
    this.used.add(slot);
    return set(FIRST_REGISTER + slot, value);
  }

  /** Stops before the present instruction, and gives back the rest of the block's charge. */
  private declineIf(condition: Wasm): Wasm {
    const refund = set(LEFT, w.add(get(LEFT), constant((this.blockEnd - this.at) / 4)));
    return when(condition, refund, set(AT, constant(this.at)), w.branch(this.loopDepth + 1));
  }

  /** It has overflowed if the result's sign is not that of `left`, and `other` is negative. */
  private checked(slot: number, result: Wasm, left: Wasm, other: Wasm): Wasm {
    const overflow = w.less(w.and(w.xor(left, get(VALUE)), other), ZERO);
    return [set(VALUE, result), this.declineIf(overflow), this.write(slot, get(VALUE))];
  }

  /** WebAssembly traps on a divisor of 0, and may on -1. */
  private divide(dividend: Wasm, divisor: Wasm): Wasm {
    return [
      this.declineIf(w.lessUnsigned(w.add(divisor, constant(1)), constant(2))),
      this.write(LO, w.divide(dividend, divisor)),
      this.write(HI, w.remainder(dividend, divisor)),
    ];
  }

  private load(slot: number, base: number, offset: number, size: number, access: number): Wasm {
    return [this.locate(base, offset, size, READ), this.write(slot, w.load(SHARED_RAM, get(VALUE), access))];
  }

  private store(slot: number, base: number, offset: number, size: number, access: number): Wasm {
    return [this.locate(base, offset, size, WRITE), w.store(SHARED_RAM, get(VALUE), this.read(slot), access)];
  }

  /** As `locate` in pages.ts, where an entry takes 16 bytes. It leaves the index in `VALUE`. */
  private locate(base: number, offset: number, size: number, use: number): Wasm {
    return [
      set(VALUE, w.add(this.read(base), constant(offset))),
      set(ENTRY, w.and(w.shiftRightUnsigned(get(VALUE), constant(PAGE_BITS - 4)), constant((CACHE_ENTRIES - 1) << 4))),
      this.declineIf(w.unequal(w.load(4 * use, get(ENTRY)), w.and(get(VALUE), constant(-PAGE_BYTES | (size - 1))))),
      set(VALUE, w.add(get(VALUE), w.load(4 * SHIFT, get(ENTRY)))),
    ];
  }

  private jumpIf(condition: Wasm, target: number, effect: Wasm = []): Wasm {
    const block = this.blockAt.get(target);
    if (block === undefined || target === this.at) return this.declineIf(condition);
    if (block > this.block) return when(condition, effect, w.branch(block - this.block));
    return when(condition, effect, set(AT, constant(target)), w.branch(this.loopDepth));
  }

  /** The table stops at a target that starts no block here, with the jump made. */
  private jumpTo(address: Wasm, effect: Wasm): Wasm {
    const outsideCode = w.or(w.atLeastUnsigned(get(AT), constant(this.code.size)), w.and(get(AT), constant(3)));
    return [
      set(AT, w.subtract(address, constant(this.code.start))),
      this.declineIf(w.or(outsideCode, w.equal(get(AT), constant(this.at)))),
      effect,
      w.branch(this.loopDepth - 1),
    ];
  }

  private link(slot: number, target: Wasm): Wasm {
    const site = this.code.start + this.at;
    return [
      when(w.equal(get(PENDING), constant(CALL_FRAMES * JOURNAL_ENTRY)), flush()),
      [constant(site), target, constant(site + 4)].map((value, field) =>
        w.store(JOURNAL + 4 * field, get(PENDING), value),
      ),
      set(PENDING, w.add(get(PENDING), constant(JOURNAL_ENTRY))),
      set(DEEPEST, w.select(w.less(get(DEEPEST), get(PENDING)), get(PENDING), get(DEEPEST))),
      this.write(slot, constant(site + 4)),
    ];
  }
}

function flush(): Wasm {
  return [w.call(FLUSH, get(PENDING), get(DEEPEST)), set(PENDING, ZERO), set(DEEPEST, ZERO)];
}

/** A return from the journal's last call only strikes it out. */
function leave(address: Wasm): Wasm {
  const unexpected = w.or(w.equal(get(PENDING), ZERO), w.unequal(w.load(JOURNAL - 4, get(PENDING)), address));
  const strikeOut = set(PENDING, w.subtract(get(PENDING), constant(JOURNAL_ENTRY)));
  return w.either(unexpected, [when(get(DEEPEST), flush()), w.call(LEAVE, address)], strikeOut);
}
