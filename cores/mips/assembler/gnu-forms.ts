// Where GNU as expands an instruction in another way than MARS. A compiler counts on these: it puts `li` in a delay
// slot, and keeps values of its own in `$at`.
import type { Slot } from "../../mars/assembler/forms.ts";
import { signed } from "../../support/numerals.ts";
import type { Code } from "./code.ts";
import { type Form, pseudo, ZERO } from "./rule.ts";

/** These come before all other forms. */
export function gnuForms(others: readonly Form[]): Form[] {
  const three: Slot[] = ["r", "r", "r"];
  const divisions = (["div", "divu"] as const).flatMap((name) => {
    const checked = others.find((form) => form.name === name && form.slots.length === 3) as Form;
    const divide: Form["expand"] = (code, [rd, rs, rt]) =>
      rd === ZERO ? code.op(name, rs, rt) : checked.expand(code, [rd, rs, rt]);
    return [pseudo(name, three, divide), pseudo(name, ["r", "r"], (code, [rd, rt]) => divide(code, [rd, rd, rt]))];
  });
  return [
    ...divisions,
    pseudo("move", ["r", "r"], (code, [rd, rs]) => code.op("or", rd, rs, ZERO)),
    pseudo("b", ["label"], (code, [target]) => code.op("beq", ZERO, ZERO, target)),
    pseudo("li", ["r", "i32"], (code, [rt, value]) => loadConstant(code, rt, value)),
    pseudo("la", ["r", "label"], (code, [rt, address]) => loadAddress(code, rt, address)),
    pseudo("addu", ["r", "r", "s16"], (code, values) => code.op("addiu", ...values)),
    pseudo("subu", ["r", "r", "s16"], (code, [rt, rs, value]) => {
      if (value === -0x8000) code.error = "write this as `addu` with 32768";
      code.op("addiu", rt, rs, -value);
    }),
    pseudo("ror", three, (code, values) => code.op("rotrv", ...values)),
    pseudo("rotr", three, (code, values) => code.op("rotrv", ...values)),
    pseudo("ror", ["r", "r", "u5"], (code, values) => code.op("rotr", ...values)),
    pseudo("rol", ["r", "r", "u5"], (code, [rd, rs, count]) => code.op("rotr", rd, rs, -count)),
    pseudo("break", ["u16"], (code, [number]) => code.op("break", number << 10)),
    ...(["clo", "clz"] as const).map((name) => pseudo(name, ["r", "r"], (code, [rd, rs]) => code.op(name, rd, rs, rd))),
    ...(["beq", "bne"] as const).map((name) =>
      pseudo(`${name}zl`, ["r", "label"], (code, [rs, target]) => code.op(`${name}l`, rs, ZERO, target)),
    ),
    ...(["bc1fl", "bc1tl"] as const).map((name) => pseudo(name, ["label"], (code, [to]) => code.op(name, 0, to))),
    // MIPS I has no such instruction, and needs a spare register for it.
    ...(["trunc.w.s", "trunc.w.d"] as const).map((name) =>
      pseudo(name, ["f", "f", "r"], (code, [fd, fs]) => code.op(name, fd, fs)),
    ),
  ];
}

function loadConstant(code: Code, rt: number, value: number): void {
  if (value === signed(value, 16)) code.op("addiu", rt, ZERO, value);
  else if (value >>> 16 === 0) code.op("ori", rt, ZERO, value);
  else {
    code.op("lui", rt, value >>> 16);
    if (value & 0xffff) code.op("ori", rt, rt, value);
  }
}

export function loadAddress(code: Code, rt: number, address: number): void {
  code.op("lui", rt, (address + 0x8000) >>> 16);
  code.op("addiu", rt, rt, address);
}
