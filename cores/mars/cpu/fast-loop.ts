import { productHigh, unsignedProductHigh } from "./arithmetic.ts";
import { type Code, JUMPED_TO, STOP, UNMET } from "./code.ts";
import { type Core, Exit } from "./core.ts";
import type { Counts } from "./counts.ts";
import type { Op } from "./decoded.ts";
import { locate, type Pages, READ, WRITE } from "./pages.ts";
import { FCC, HI, LO } from "./slots.ts";

/**
 * Runs up to `budget` of the common instructions from `core.pc`, which lies in `code`, and returns how many.
 * It never faults: it declines an overflow, an access outside the page cache, and every rare instruction.
 * With `stops`, it also declines the instructions at `code.stops`.
 */
export function runFast(core: Core, code: Code, pages: Pages, budget: number, counts?: Counts, stops = false): number {
  const { registers: r, calls, delaySlots } = core;
  const { decoded, start, size, targetMask } = code;
  const { cache, words, bytes } = pages;
  const slotBytes = delaySlots ? 4 : 0;
  const offGrain = code.grain - 1;
  let at = (core.pc - start) | 0;
  let left = budget | 0;
  const opMask = (stops ? STOP : 0) | UNMET | 0xff;
  counts?.arrive(at);

  run: for (let next = 0; left > 0; left = (left - 1) | 0, at = next) {
    const packed = decoded[at];
    const op = packed & opMask;
    const a = (packed >> 8) & 0xff;
    const b = (packed >> 16) & 0xff;
    let c = decoded[at | 1];
    // A branch is predicted, where a length read from `decoded` would hold up the next instruction.
    next = (at + 4) | 0;
    if (packed < 0) next = (at + 2) | 0;

    // `continue` goes on to the next instruction, `break` jumps to offset `c`, and `break run` declines.
    // biome-ignore format: one instruction to a line
    switch (op) {
      case 1 satisfies typeof Op.add: {
        const sum = (r[b] + r[c]) | 0;
        if (((r[b] ^ sum) & (r[c] ^ sum)) < 0) break run;
        r[a] = sum;
        continue;
      }
      case 2 satisfies typeof Op.addu: r[a] = r[b] + r[c]; continue;
      case 3 satisfies typeof Op.sub: {
        const difference = (r[b] - r[c]) | 0;
        if (((r[b] ^ r[c]) & (r[b] ^ difference)) < 0) break run;
        r[a] = difference;
        continue;
      }
      case 4 satisfies typeof Op.subu: r[a] = r[b] - r[c]; continue;
      case 5 satisfies typeof Op.slt: r[a] = r[b] < r[c] ? 1 : 0; continue;
      case 6 satisfies typeof Op.sltu: r[a] = r[b] >>> 0 < r[c] >>> 0 ? 1 : 0; continue;
      case 7 satisfies typeof Op.and: r[a] = r[b] & r[c]; continue;
      case 8 satisfies typeof Op.or: r[a] = r[b] | r[c]; continue;
      case 9 satisfies typeof Op.xor: r[a] = r[b] ^ r[c]; continue;
      case 10 satisfies typeof Op.nor: r[a] = ~(r[b] | r[c]); continue;
      case 11 satisfies typeof Op.mul:
        r[HI] = productHigh(r[b], r[c]);
        r[a] = r[LO] = Math.imul(r[b], r[c]);
        continue;
      case 12 satisfies typeof Op.div:
        // Division by zero is no fault, and leaves `hi` and `lo` alone.
        if (r[c] === 0) continue;
        r[LO] = (r[b] / r[c]) | 0;
        r[HI] = r[b] - Math.imul(r[LO], r[c]);
        continue;

      case 13 satisfies typeof Op.addi: {
        const sum = (r[b] + c) | 0;
        if (((r[b] ^ sum) & (c ^ sum)) < 0) break run;
        r[a] = sum;
        continue;
      }
      case 14 satisfies typeof Op.addiu: r[a] = r[b] + c; continue;
      case 15 satisfies typeof Op.slti: r[a] = r[b] < c ? 1 : 0; continue;
      case 16 satisfies typeof Op.sltiu: r[a] = r[b] >>> 0 < c >>> 0 ? 1 : 0; continue;
      case 17 satisfies typeof Op.andi: r[a] = r[b] & c; continue;
      case 18 satisfies typeof Op.ori: r[a] = r[b] | c; continue;
      case 19 satisfies typeof Op.xori: r[a] = r[b] ^ c; continue;

      case 20 satisfies typeof Op.sll: r[a] = r[b] << c; continue;
      case 21 satisfies typeof Op.srl: r[a] = r[b] >>> c; continue;
      case 22 satisfies typeof Op.sra: r[a] = r[b] >> c; continue;
      case 23 satisfies typeof Op.sllv: r[a] = r[b] << r[c]; continue;
      case 24 satisfies typeof Op.srlv: r[a] = r[b] >>> r[c]; continue;
      case 25 satisfies typeof Op.srav: r[a] = r[b] >> r[c]; continue;

      case 26 satisfies typeof Op.lw: {
        const index = locate(cache, (r[b] + c) | 0, 4, READ);
        if (index < 0) break run;
        r[a] = words[index >> 2];
        continue;
      }
      case 27 satisfies typeof Op.lh: {
        const index = locate(cache, (r[b] + c) | 0, 2, READ);
        if (index < 0) break run;
        r[a] = bytes[index] | ((bytes[index | 1] << 24) >> 16);
        continue;
      }
      case 28 satisfies typeof Op.lhu: {
        const index = locate(cache, (r[b] + c) | 0, 2, READ);
        if (index < 0) break run;
        r[a] = bytes[index] | (bytes[index | 1] << 8);
        continue;
      }
      case 29 satisfies typeof Op.lb: {
        const index = locate(cache, (r[b] + c) | 0, 1, READ);
        if (index < 0) break run;
        r[a] = (bytes[index] << 24) >> 24;
        continue;
      }
      case 30 satisfies typeof Op.lbu: {
        const index = locate(cache, (r[b] + c) | 0, 1, READ);
        if (index < 0) break run;
        r[a] = bytes[index];
        continue;
      }
      case 31 satisfies typeof Op.sw: {
        const index = locate(cache, (r[b] + c) | 0, 4, WRITE);
        if (index < 0) break run;
        words[index >> 2] = r[a];
        counts?.wrote(r[b] + c, 4);
        continue;
      }
      case 32 satisfies typeof Op.sh: {
        const index = locate(cache, (r[b] + c) | 0, 2, WRITE);
        if (index < 0) break run;
        bytes[index] = r[a];
        bytes[index | 1] = r[a] >> 8;
        counts?.wrote(r[b] + c, 2);
        continue;
      }
      case 33 satisfies typeof Op.sb: {
        const index = locate(cache, (r[b] + c) | 0, 1, WRITE);
        if (index < 0) break run;
        bytes[index] = r[a];
        counts?.wrote(r[b] + c, 1);
        continue;
      }

      case 34 satisfies typeof Op.product: r[a] = Math.imul(r[b], r[c]); continue;
      case 35 satisfies typeof Op.productHigh: r[a] = productHigh(r[b], r[c]); continue;
      case 36 satisfies typeof Op.productHighUnsigned: r[a] = unsignedProductHigh(r[b], r[c]); continue;
      case 37 satisfies typeof Op.quotient: r[a] = r[c] === 0 ? -1 : (r[b] / r[c]) | 0; continue;
      case 38 satisfies typeof Op.quotientUnsigned: r[a] = r[c] === 0 ? -1 : ((r[b] >>> 0) / (r[c] >>> 0)) | 0; continue;
      case 39 satisfies typeof Op.remainder: r[a] = r[c] === 0 ? r[b] : (r[b] % r[c]) | 0; continue;
      case 40 satisfies typeof Op.remainderUnsigned: r[a] = r[c] === 0 ? r[b] : ((r[b] >>> 0) % (r[c] >>> 0)) | 0; continue;

      case 42 satisfies typeof Op.beq: if (r[a] === r[b]) break; continue;
      case 43 satisfies typeof Op.bne: if (r[a] !== r[b]) break; continue;
      case 44 satisfies typeof Op.blt: if (r[a] < r[b]) break; continue;
      case 45 satisfies typeof Op.bge: if (r[a] >= r[b]) break; continue;
      case 46 satisfies typeof Op.bltu: if (r[a] >>> 0 < r[b] >>> 0) break; continue;
      case 47 satisfies typeof Op.bgeu: if (r[a] >>> 0 >= r[b] >>> 0) break; continue;
      case 48 satisfies typeof Op.bc1f: if ((r[FCC] & a) === 0) break; continue;
      case 49 satisfies typeof Op.bc1t: if ((r[FCC] & a) !== 0) break; continue;
      case 50 satisfies typeof Op.j: break;
      case 51 satisfies typeof Op.jr:
        c = (((r[a] + c) & targetMask) - start) | 0;
        calls.leave((start + c) | 0);
        break;
      case 52 satisfies typeof Op.jalr:
        c = (((r[a] + c) & targetMask) - start) | 0;
        r[b] = start + next + slotBytes;
        calls.enter((start + at) | 0, (start + c) | 0, r[b]);
        break;
      case 53 satisfies typeof Op.bltzal:
      case 54 satisfies typeof Op.bgezal:
        // Unlike the hardware, MARS links only when it branches.
        if (r[a] < 0 !== (op === (53 satisfies typeof Op.bltzal))) continue;
        r[b] = start + next + slotBytes;
        calls.enter((start + at) | 0, (start + c) | 0, r[b]);
        break;
      default:
        if ((packed & UNMET) === 0) break run;
        // It goes round again for the same instruction, which is now decoded, at no cost to the budget.
        code.meet(at);
        next = at;
        left = (left + 1) | 0;
        continue;
    }

    counts?.turnOff(next);
    const isInCode = c >>> 0 < size >>> 0 && (c & offGrain) === 0;
    if (isInCode) decoded[c] |= JUMPED_TO;
    if (!isInCode || delaySlots || c === at) {
      core.pc = (start + at) | 0;
      core.target = (start + c) | 0;
      core.exit = Exit.JUMPING;
      return budget - left + 1;
    }
    next = c;
    counts?.arrive(next);
  }

  counts?.turnOff(at);
  core.pc = (start + at) | 0;
  core.exit = left > 0 ? Exit.DECLINED : Exit.SPENT;
  return budget - left;
}
