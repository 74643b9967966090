// MARS's expansions are copied word for word, minimal or not: they decide addresses, `$at` and instruction counts.
import type { Slot } from "../../mars/assembler/forms.ts";
import type { Code } from "./code.ts";
import { AT, type Form, inRegister, loadWord, pseudo, threeOperand, ZERO } from "./rule.ts";

const CONSTANT: readonly Slot[] = ["s16", "i32"];
const ANY: readonly Slot[] = ["r", "s16", "i32"];

export function arithmeticForms(): Form[] {
  return [...moves(), ...sums(), ...logic(), ...products(), ...comparisons(), ...branches()];
}

function moves(): Form[] {
  return [
    pseudo("move", ["r", "r"], (code, [rd, rs]) => code.op("addu", rd, ZERO, rs)),
    ...["li", "la"].flatMap((name) => [
      pseudo(name, ["r", "s16"], (code, [rt, value]) => code.op("addiu", rt, ZERO, value)),
      pseudo(name, ["r", "u16"], (code, [rt, value]) => code.op("ori", rt, ZERO, value)),
      pseudo(name, ["r", "i32"], (code, [rt, value]) => loadWord(code, rt, value)),
    ]),
    ...(["mfc1", "mtc1"] as const).map((move) =>
      pseudo(`${move}.d`, ["r", "f"], (code, [rt, fs]) => {
        code.op(move, rt, fs);
        code.op(move, code.after(rt), code.after(fs));
      }),
    ),
  ];
}

function sums(): Form[] {
  return [
    pseudo("add", ["r", "r", "s16"], (code, values) => code.op("addi", ...values)),
    ...["add", "addi"].flatMap((name) => threeOperand(name, ["i32"], "add")),
    ...["addu", "addiu"].flatMap((name) => threeOperand(name, ["i32"], "addu")),
    ...["sub", "subi"].flatMap((name) => threeOperand(name, CONSTANT, "sub")),
    ...["subu", "subiu"].flatMap((name) => threeOperand(name, ["i32"], "subu")),
    pseudo("neg", ["r", "r"], (code, [rd, rs]) => code.op("sub", rd, ZERO, rs)),
    pseudo("negu", ["r", "r"], (code, [rd, rs]) => code.op("subu", rd, ZERO, rs)),
    pseudo("abs", ["r", "r"], (code, [rd, rs]) => {
      code.op("sra", AT, rs, 31);
      code.op("xor", rd, AT, rs);
      code.op("subu", rd, rd, AT);
    }),
  ];
}

function logic(): Form[] {
  const bitwise = (name: "and" | "or" | "xor"): Form[] => [
    pseudo(name, ["r", "r", "u16"], (code, values) => code.op(`${name}i`, ...values)),
    ...threeOperand(`${name}i`, ["i32"], name),
    ...[name, `${name}i`].map((written) =>
      pseudo(written, ["r", "u16"], (code, [rt, value]) => code.op(`${name}i`, rt, rt, value)),
    ),
    pseudo(`${name}i`, ["r", "i32"], (code, [rt, value]) => code.op(name, rt, rt, inRegister(code, "i32", value))),
  ];
  const rotation = (name: string, forward: "sll" | "srl", back: "sll" | "srl"): Form[] => [
    pseudo(name, ["r", "r", "r"], (code, [rd, rs, rt]) => {
      code.op("subu", AT, ZERO, rt);
      code.op(`${back}v`, AT, rs, AT);
      code.op(`${forward}v`, rd, rs, rt);
      code.op("or", rd, rd, AT);
    }),
    pseudo(name, ["r", "r", "u5"], (code, [rd, rs, count]) => {
      code.op(back, AT, rs, 32 - count);
      code.op(forward, rd, rs, count);
      code.op("or", rd, rd, AT);
    }),
  ];
  return [
    pseudo("not", ["r", "r"], (code, [rd, rs]) => code.op("nor", rd, rs, ZERO)),
    ...(["and", "or", "xor"] as const).flatMap(bitwise),
    ...rotation("rol", "sll", "srl"),
    ...rotation("ror", "srl", "sll"),
  ];
}

function products(): Form[] {
  // A constant divisor is not checked, even when it is zero.
  const division = (name: string, divide: "div" | "divu", result: "mflo" | "mfhi"): Form[] =>
    ANY.flatMap((last) =>
      threeOperand(name, [last], (code, rd, rs, rt) => {
        if (last === "r") code.breakUnless("bne", rt, ZERO);
        code.op(divide, rs, rt);
        code.op(result, rd);
      }),
    );
  return [
    ...threeOperand("mul", CONSTANT, "mul"),
    ...threeOperand("mulu", ANY, (code, rd, rs, rt) => {
      code.op("multu", rs, rt);
      code.op("mflo", rd);
    }),
    ...threeOperand("mulo", ANY, (code, rd, rs, rt) => {
      code.op("mult", rs, rt);
      code.op("mfhi", AT);
      code.op("mflo", rd);
      code.op("sra", rd, rd, 31);
      code.breakUnless("beq", AT, rd);
      code.op("mflo", rd);
    }),
    ...threeOperand("mulou", ANY, (code, rd, rs, rt) => {
      code.op("multu", rs, rt);
      code.op("mfhi", AT);
      code.breakUnless("beq", AT, ZERO);
      code.op("mflo", rd);
    }),
    ...division("div", "div", "mflo"),
    ...division("divu", "divu", "mflo"),
    ...division("rem", "div", "mfhi"),
    ...division("remu", "divu", "mfhi"),
  ];
}

function comparisons(): Form[] {
  const ordered = (u: "" | "u"): Form[] => {
    const notLess = (code: Code, rd: number, left: number, right: number): void => {
      code.op(`slt${u}`, rd, left, right);
      code.op("ori", AT, ZERO, 1);
      code.op("subu", rd, AT, rd);
    };
    return [
      ...threeOperand(`sgt${u}`, ANY, (code, rd, rs, rt) => code.op(`slt${u}`, rd, rt, rs)),
      ...threeOperand(`sge${u}`, ANY, notLess),
      ...threeOperand(`sle${u}`, ANY, (code, rd, rs, rt) => notLess(code, rd, rt, rs)),
    ];
  };
  return [
    ...threeOperand("seq", ANY, (code, rd, rs, rt) => {
      code.op("subu", rd, rs, rt);
      code.op("ori", AT, ZERO, 1);
      code.op("sltu", rd, rd, AT);
    }),
    ...threeOperand("sne", ANY, (code, rd, rs, rt) => {
      code.op("subu", rd, rs, rt);
      code.op("sltu", rd, ZERO, rd);
    }),
    ...ordered(""),
    ...ordered("u"),
  ];
}

/** Leaves its answer in `$at`. True if the comparison holds when that is 1, and false if when it is 0. */
type Test = (code: Code, u: "" | "u", rs: number, slot: Slot, value: number) => boolean;

const less: Test = (code, u, rs, slot, value) => {
  if (slot === "s16") code.op(`slti${u}`, AT, rs, value);
  else code.op(`slt${u}`, AT, rs, inRegister(code, slot, value));
  return true;
};

const greater: Test = (code, u, rs, slot, value) => {
  if (slot === "i32" && !u) return !less(code, u, rs, slot, value + 1);
  code.op(`slt${u}`, AT, inRegister(code, slot, value), rs);
  return true;
};

const atLeast: Test = (...operands) => !less(...operands);

const atMost: Test = (code, u, rs, slot, value) => {
  if (slot !== "s16" || u) return !greater(code, u, rs, slot, value);
  code.op("addi", AT, rs, -1);
  return less(code, u, AT, slot, value);
};

function branches(): Form[] {
  const ordered = (name: string, test: Test): Form[] =>
    (["", "u"] as const).flatMap((u) =>
      ANY.map((slot) =>
        pseudo(name + u, ["r", slot, "label"], (code, [rs, value, target]) =>
          code.op(test(code, u, rs, slot, value) ? "bne" : "beq", AT, ZERO, target),
        ),
      ),
    );
  const equality = (name: "beq" | "bne"): Form[] => [
    pseudo(`${name}z`, ["r", "label"], (code, [rs, target]) => code.op(name, rs, ZERO, target)),
    ...CONSTANT.map((slot) =>
      pseudo(name, ["r", slot, "label"], (code, [rs, value, target]) =>
        code.op(name, inRegister(code, slot, value), rs, target),
      ),
    ),
  ];
  return [
    pseudo("b", ["label"], (code, [target]) => code.op("bgez", ZERO, target)),
    ...equality("beq"),
    ...equality("bne"),
    ...ordered("blt", less),
    ...ordered("bgt", greater),
    ...ordered("bge", atLeast),
    ...ordered("ble", atMost),
  ];
}
