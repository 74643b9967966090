/** Translates the fast loop's operations, except for its jumps. */
import * as w from "../../../wasm/emitter.ts";
import { Access, constant, get, set, type Wasm } from "../../../wasm/emitter.ts";
import { type Decoded, Op } from "../decoded.ts";
import { SHARED_RAM } from "../pages.ts";
import { HI, LO } from "../slots.ts";
import { addressAt, VALUE, type Writer } from "./writer.ts";

const nor: w.Binary = (left, right) => w.xor(w.or(left, right), constant(-1));

// biome-ignore format: one family to a line
const WITH_REGISTER: Readonly<Record<number, w.Binary>> = {
  [Op.addu]: w.add, [Op.subu]: w.subtract, [Op.slt]: w.less, [Op.sltu]: w.lessUnsigned,
  [Op.and]: w.and, [Op.or]: w.or, [Op.xor]: w.xor, [Op.nor]: nor,
  [Op.sllv]: w.shiftLeft, [Op.srlv]: w.shiftRightUnsigned, [Op.srav]: w.shiftRight,
  [Op.product]: w.multiply, [Op.productHigh]: w.multiplyHigh, [Op.productHighUnsigned]: w.multiplyHighUnsigned,
};

// biome-ignore format: one family to a line
const WITH_CONSTANT: Readonly<Record<number, w.Binary>> = {
  [Op.addiu]: w.add, [Op.slti]: w.less, [Op.sltiu]: w.lessUnsigned,
  [Op.andi]: w.and, [Op.ori]: w.or, [Op.xori]: w.xor,
  [Op.sll]: w.shiftLeft, [Op.srl]: w.shiftRightUnsigned, [Op.sra]: w.shiftRight,
};

// biome-ignore format: one family to a line
const DIVISIONS: Readonly<Record<number, w.Binary>> = {
  [Op.quotient]: w.divide, [Op.quotientUnsigned]: w.divideUnsigned,
  [Op.remainder]: w.remainder, [Op.remainderUnsigned]: w.remainderUnsigned,
};

export function operation(out: Writer, [op, a, b, c]: Decoded): Wasm {
  const r = (slot: number): Wasm => out.read(slot);
  if (op in WITH_REGISTER) return out.write(a, WITH_REGISTER[op](r(b), r(c)));
  if (op in WITH_CONSTANT) return out.write(a, WITH_CONSTANT[op](r(b), constant(c)));
  if (op in DIVISIONS) return [checkDivisor(out, r(c)), out.write(a, DIVISIONS[op](r(b), r(c)))];

  /** It has overflowed if the result's sign is not that of operand b, and `other` is negative. */
  const checked = (result: Wasm, other: Wasm): Wasm => {
    const overflow = w.less(w.and(w.xor(r(b), get(VALUE)), other), constant(0));
    return [set(VALUE, result), out.declineIf(overflow), out.write(a, get(VALUE))];
  };
  const load = (size: number, access: number): Wasm => [
    out.locate("load", addressAt(out, b, c), size),
    out.write(a, w.load(SHARED_RAM, get(VALUE), access)),
  ];
  const store = (size: number, access: number): Wasm => [
    out.locate("store", addressAt(out, b, c), size),
    w.store(SHARED_RAM, get(VALUE), r(a), access),
  ];

  // biome-ignore format: one instruction to a line
  switch (op) {
    case Op.add: return checked(w.add(r(b), r(c)), w.xor(r(c), get(VALUE)));
    case Op.addi: return checked(w.add(r(b), constant(c)), w.xor(constant(c), get(VALUE)));
    case Op.sub: return checked(w.subtract(r(b), r(c)), w.xor(r(b), r(c)));
    case Op.mul: return [out.write(HI, w.multiplyHigh(r(b), r(c))), out.write(LO, w.tee(VALUE, w.multiply(r(b), r(c)))), out.write(a, get(VALUE))];
    case Op.div: return divideIntoHiLo(out, w.divide, r(b), r(c));

    case Op.lw: return load(4, Access.load);
    case Op.lh: return load(2, Access.loadHalf);
    case Op.lhu: return load(2, Access.loadHalfUnsigned);
    case Op.lb: return load(1, Access.loadByte);
    case Op.lbu: return load(1, Access.loadByteUnsigned);
    case Op.sw: return store(4, Access.store);
    case Op.sh: return store(2, Access.storeHalf);
    case Op.sb: return store(1, Access.storeByte);
    default: return out.declineIf(constant(1));
  }
}

/** The remainder is worked out from the quotient, since an engine would divide a second time. */
export function divideIntoHiLo(out: Writer, divide: w.Binary, dividend: Wasm, divisor: Wasm): Wasm {
  return [
    checkDivisor(out, divisor),
    out.write(LO, w.tee(VALUE, divide(dividend, divisor))),
    out.write(HI, w.subtract(dividend, w.multiply(get(VALUE), divisor))),
  ];
}

/** WebAssembly traps on a divisor of 0, and may on -1. */
function checkDivisor(out: Writer, divisor: Wasm): Wasm {
  return out.declineIf(w.lessUnsigned(w.add(divisor, constant(1)), constant(2)));
}
