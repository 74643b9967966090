/** Translates decoded instructions to WebAssembly. */
import type { Range } from "../../../cpu.ts";
import type { Beside, Inline, Step } from "../../../inline.ts";
import * as w from "../../../wasm/emitter.ts";
import { constant, get, set, type Wasm } from "../../../wasm/emitter.ts";
import { moduleOf } from "../../../wasm/module.ts";
import type { Code } from "../code.ts";
import { type Decoded, Op } from "../decoded.ts";
import { FCC } from "../slots.ts";
import { tuning } from "../tuning.ts";
import { locate } from "./access.ts";
import { type Block, blocksIn, entriesOf, findPieces, type Piece, type Plan } from "./blocks.ts";
import { operation } from "./integer.ts";
import { noteCall, noteJump, noteReturn, noteStore } from "./records.ts";
import { Registers } from "./registers.ts";
import { Routes } from "./routes.ts";
import * as shared from "./shared.ts";
import { type Action, ADDRESS, AT, LEFT, LOCALS, LOGGED, PROBE_LOCALS, TARGET, type Writer } from "./writer.ts";

const ZERO = constant(0);
const ALWAYS = constant(1);
const MISS = w.store(shared.MISSED, ZERO, constant(1));
const STOP = [w.store(shared.STOPPED_AT, ZERO, get(AT)), get(LEFT)];
const NOTHING_BESIDE: Beside = { before: [], after: [], landed: [] };

// biome-ignore format: one family to a line
const COMPARISONS: Readonly<Record<number, w.Binary>> = {
  [Op.beq]: w.equal, [Op.bne]: w.unequal,
  [Op.blt]: w.less, [Op.bge]: w.atLeast, [Op.bltu]: w.lessUnsigned, [Op.bgeu]: w.atLeastUnsigned,
};

/** All that a translation depends on, besides the code and its stops. */
export interface Variant {
  delaySlots: boolean;
  /** That of `Counts`, if jumps are counted. */
  table: number | undefined;
  logsStores: boolean;
  reads: readonly Range[];
  writes: readonly Range[];
  inline: Inline | undefined;
}

export interface Translated {
  bytes: Uint8Array<ArrayBuffer>;
  blocks: readonly Block[];
  /** The starts of the blocks at which it can be entered. */
  entries: ReadonlySet<number>;
}

/** A module that runs the instructions of a plan, and jumps to another unit for any other. */
export function translate(code: Code, plan: Plan, variant: Variant): Translated {
  const pieces = findPieces(code, plan, variant.delaySlots);
  const translation = new Translation(code, pieces, variant);
  // An engine compiles a wrapper for each function that a module imports.
  const functions = variant.inline || variant.logsStores ? shared.IMPORTS : {};
  const bytes = moduleOf({ functions, table: true }, LOCALS, translation.body());
  return { bytes, blocks: blocksIn(pieces), entries: new Set(entriesOf(pieces).keys()) };
}

/** Stands in the table for every chunk that has no unit. */
export function missingUnit(): Uint8Array<ArrayBuffer> {
  return moduleOf({ functions: {} }, LOCALS, [MISS, STOP]);
}

/**
 * Writes what the fast loop does. The budget is charged for a whole block at its start, and a jump out of the block refunds
 * the rest. Whatever is unusual it declines, leaving the fast loop to meet the instruction afresh.
 */
class Translation implements Writer {
  private readonly code: Code;
  /** The offset of the unit's first instruction. */
  private readonly start: number;
  /** It then needs no tail call, which makes the engine's code a little slower even if it is never made. */
  private readonly isOnlyUnit: boolean;
  private readonly variant: Variant;
  private readonly registers: Registers;
  private readonly routes: Routes;
  /** The instruction being written, and its load or store. */
  private at = 0;
  private access: Step["access"];
  /** How many instructions have been charged for and not yet run, the present one included. */
  private charged = 0;
  /** The present instruction is the copy of a delay slot that runs when its jump is made. */
  private inSlot = false;

  constructor(code: Code, pieces: readonly Piece[], variant: Variant) {
    this.code = code;
    this.start = pieces[0].start;
    this.isOnlyUnit = this.start === 0 && pieces[pieces.length - 1].end >= code.size;
    this.variant = variant;
    this.registers = new Registers(variant.inline !== undefined);
    this.routes = new Routes(pieces, code.grain, this.registers);
  }

  body(): Wasm {
    const { routes } = this;
    const { labels } = routes;
    const saveLog = this.variant.logsStores ? w.store(shared.STORES_PENDING, ZERO, get(LOGGED)) : [];
    const chunk = w.shiftRightUnsigned(get(AT), constant(Math.log2(tuning.chunkBytes)));
    // If nothing has run, the table would only lead back here.
    const hasRun = w.unequal(get(LEFT), w.load(shared.ENTERED_WITH, ZERO));
    const toNextUnit = w.when(hasRun, w.jumpInTable(chunk, get(AT), get(LEFT)));
    const goneElsewhere = (): Wasm => [
      labels.block("elsewhere", () => routes.unit((block) => this.block(block))),
      saveLog,
      this.isOnlyUnit ? [] : toNextUnit,
      MISS,
      labels.branch("out"),
    ];
    const declined = (): Wasm => [
      labels.block("decline", goneElsewhere),
      w.store(shared.IN_SLOT, ZERO, w.and(get(AT), ALWAYS)),
      set(LEFT, w.add(get(LEFT), w.shiftRightUnsigned(get(AT), constant(16)))),
      set(AT, w.add(w.and(get(AT), constant(0xfffe)), constant(this.start))),
      saveLog,
    ];
    return [
      w.store(shared.ENTERED_WITH, ZERO, get(LEFT)),
      this.variant.logsStores ? set(LOGGED, w.load(shared.STORES_PENDING, ZERO)) : [],
      labels.block("out", declined),
      STOP,
    ];
  }

  read(slot: number): Wasm {
    return this.registers.read(slot);
  }

  write(slot: number, value: Wasm): Wasm {
    return this.registers.write(slot, value);
  }

  /** To keep it short, one number says what to refund, where in the unit it is, and whether that is a delay slot. */
  declineIf(condition: Wasm): Wasm {
    const place = (this.charged << 16) | (this.at - this.start) | Number(this.inSlot);
    return [set(AT, constant(place)), this.routes.declineIf(condition)];
  }

  locate(action: Action, address: Wasm, size: number, alignment = size): Wasm {
    const { reads, writes, logsStores } = this.variant;
    this.access = { action, address: get(ADDRESS), size };
    return [
      set(ADDRESS, address),
      locate(this, action, size, alignment, action === "load" ? reads : writes),
      logsStores && action === "store" ? noteStore(get(ADDRESS), size) : [],
    ];
  }

  locatePart(action: Action, address: Wasm): Wasm {
    const { inline, logsStores } = this.variant;
    const isHeard = inline || (logsStores && action === "store");
    return isHeard ? this.declineIf(ALWAYS) : this.locate(action, w.and(address, constant(~3)), 4);
  }

  private block({ start, end, offsets, beforeGap }: Block): Wasm {
    const { code } = this;
    const { delaySlots } = this.variant;
    // A jump that is made must have enough left for its slot.
    const spare = delaySlots && code.opAt(offsets[offsets.length - 1]) >= Op.beq ? 1 : 0;
    this.at = start;
    this.charged = offsets.length;
    const parts = [charge(this.charged), this.declineIf(w.less(get(LEFT), constant(spare)))];
    for (; this.at < end; this.at = code.after(this.at), this.charged--) parts.push(this.instruction());
    return beforeGap ? [parts, this.routes.goTo(end)] : parts;
  }

  private instruction(): Wasm {
    const { code, at } = this;
    const decoded = code.decodedAt(at);
    this.access = undefined;
    if (decoded[0] === Op.RARE) return this.declineIf(ALWAYS);
    if (decoded[0] >= Op.beq) return this.jump(decoded);
    const own =
      decoded[0] === Op.OWN
        ? code.decoder.translate(code.formAt(code.start + at), code.instructionAt(code.start + at), this)
        : operation(this, decoded);
    const beside = this.beside();
    return beside ? [beside.before, own, beside.after] : this.declineIf(ALWAYS);
  }

  private beside(target?: Wasm, link?: number): Beside | undefined {
    const { inline, delaySlots } = this.variant;
    if (!inline) return NOTHING_BESIDE;
    const address = (this.code.start + this.at) >>> 0;
    const left = w.add(get(LEFT), constant(this.charged));
    const jump = target
      ? { target, calls: link !== undefined, left: w.add(get(LEFT), constant(1 + Number(delaySlots))) }
      : undefined;
    const tell: Step["tell"] = (...values) => w.call(shared.TELL, ...values);
    return inline.write({ address, left, access: this.access, jump, locals: PROBE_LOCALS, tell });
  }

  private jump([op, a, b, c]: Decoded): Wasm {
    const r = (slot: number): Wasm => this.read(slot);
    if (this.variant.delaySlots) {
      const [slotOp] = this.code.decodedAt(this.at + 4);
      if (slotOp === Op.RARE || slotOp >= Op.beq) return this.declineIf(ALWAYS);
    }
    if (op in COMPARISONS) return this.jumpIf(COMPARISONS[op](r(a), r(b)), c);

    // biome-ignore format: one instruction to a line
    switch (op) {
      case Op.bc1f: return this.jumpIf(w.not(w.and(r(FCC), constant(a))), c);
      case Op.bc1t: return this.jumpIf(w.and(r(FCC), constant(a)), c);
      case Op.bltzal: return this.jumpIf(w.less(r(a), ZERO), c, b);
      case Op.bgezal: return this.jumpIf(w.atLeast(r(a), ZERO), c, b);
      case Op.jr: return this.jumpThrough(w.add(r(a), constant(c)));
      case Op.jalr: return this.jumpThrough(w.add(r(a), constant(c)), b);
      default: return this.jumpIf(ALWAYS, c);
    }
  }

  /** A call puts its return address in the slot `link`. */
  private jumpIf(condition: Wasm, target: number, link?: number): Wasm {
    const address = constant(this.code.start + target);
    const beside = this.beside(address, link);
    if (!beside) return this.declineIf(ALWAYS);
    if (!this.code.reaches(target) || target === this.at)
      return [this.declineIf(condition), beside.before, beside.after];
    const taken = (): Wasm => [
      this.call(link, address),
      this.leave(constant(target)),
      beside.landed,
      this.routes.goTo(target),
    ];
    return [beside.before, beside.after, this.registers.aside(() => this.routes.labels.when(condition, taken))];
  }

  /** The table stops at a target that starts no block here, with the jump made. */
  private jumpThrough(register: Wasm, link?: number): Wasm {
    const { code, at } = this;
    const target = get(TARGET);
    const address = w.add(target, constant(code.start));
    const beside = this.beside(address, link);
    if (!beside) return this.declineIf(ALWAYS);
    const outsideCode = w.or(w.atLeastUnsigned(target, constant(code.size)), w.and(target, constant(code.grain - 1)));
    return [
      set(TARGET, w.subtract(w.and(register, constant(code.targetMask)), constant(code.start))),
      this.declineIf(w.or(outsideCode, w.equal(target, constant(at)))),
      // A probe that is told of each instruction cannot see such a jump, so it must not see it here.
      this.variant.inline ? this.declineIf(w.equal(target, constant(code.after(at)))) : [],
      [beside.before, beside.after],
      link === undefined ? noteReturn(address) : this.call(link, address),
      this.variant.delaySlots ? w.store(shared.SLOT_TARGET, ZERO, target) : [],
      [this.leave(target), beside.landed, set(AT, target), this.routes.labels.branch("table")],
    ];
  }

  private call(link: number | undefined, target: Wasm): Wasm {
    if (link === undefined) return [];
    const { start } = this.code;
    const returnTo = constant(start + this.pastSlot());
    return [noteCall(constant(start + this.at), target, returnTo), this.write(link, returnTo)];
  }

  /** What comes between a jump that is made and its target. Where a branch is not taken, its slot is just the next instruction. */
  private leave(target: Wasm): Wasm {
    const { at, charged } = this;
    const { delaySlots, table } = this.variant;
    const count = table === undefined ? [] : noteJump(table, constant(this.pastSlot()), target);
    const refund = charge(1 + Number(delaySlots) - charged);
    if (!delaySlots) return [refund, count];
    [this.at, this.charged, this.inSlot] = [at + 4, 1, true];
    const slot = this.instruction();
    [this.at, this.charged, this.inSlot] = [at, charged, false];
    return [w.store(shared.LAST_JUMP, ZERO, constant(at)), refund, slot, count];
  }

  private pastSlot(): number {
    return this.code.after(this.at) + (this.variant.delaySlots ? 4 : 0);
  }
}

function charge(count: number): Wasm {
  return count === 0 ? [] : set(LEFT, w.subtract(get(LEFT), constant(count)));
}
