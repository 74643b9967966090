// The forms that SPIM has and MARS lacks. They come last, so what MARS accepts keeps its expansion.
import type { Slot } from "../../mars/assembler/forms.ts";
import type { Code } from "./code.ts";
import { AT, type Form, loadWord, pseudo, threeOperand, ZERO } from "./rule.ts";

/** `add $t0, 1` is short for `add $t0, $t0, 1`. */
const SHORTENED = /^(?:addi?u?|subi?u?|and|x?or|nor|slti?u?|s(?:ll|rl|ra)v?|mul|ro[lr])$/;

export function extendedForms(marsForms: readonly Form[]): Form[] {
  const forms = [
    ...(["slt", "sltu"] as const).flatMap((name) => {
      const immediate = name === "slt" ? "slti" : "sltiu";
      return [
        pseudo(name, ["r", "r", "s16"], (code, values) => code.op(immediate, ...values)),
        ...[name, immediate].flatMap((written) => threeOperand(written, ["i32"], name)),
      ];
    }),
    ...(["and", "or", "xor", "nor"] as const).flatMap((name) => threeOperand(name, ["i32"], name)),
    ...(["sll", "srl", "sra"] as const).flatMap((name) => threeOperand(name, ["r"], `${name}v`)),
    pseudo("j", ["r"], (code, [rs]) => code.op("jr", rs)),
    pseudo("jal", ["r"], (code, [rs]) => code.op("jalr", rs)),
    pseudo("bal", ["label"], (code, [target]) => code.op("bgezal", ZERO, target)),
    ...["not", "neg", "negu", "abs"].flatMap((name) => marsForms.filter((form) => form.name === name).map(shortened)),
    // A break code has 20 bits, of which MARS lets the source set 16.
    pseudo("break", ["i32"], (code, [number]) => {
      if (number >>> 20) code.error = "a break code is at most 1048575";
      code.op("break", number);
    }),
    ...(["real", "i32"] as const).flatMap(floatConstants),
  ];
  const long = [...marsForms, ...forms].filter(({ name, slots }) => SHORTENED.test(name) && slots.length === 3);
  return [...forms, ...long.map(shortened)];
}

function shortened({ name, slots, expand }: Form): Form {
  return pseudo(name, slots.slice(1), (code, values) => expand(code, [values[0], ...values]));
}

function floatConstants(slot: Slot): Form[] {
  const load = (code: Code, fs: number, bits: number): void => {
    loadWord(code, AT, bits);
    code.op("mtc1", AT, fs);
  };
  const view = new DataView(new ArrayBuffer(8));
  return [
    pseudo("li.s", ["f", slot], (code, [fs, value]) => {
      view.setFloat32(0, value);
      load(code, fs, view.getInt32(0));
    }),
    pseudo("li.d", ["f", slot], (code, [fs, value]) => {
      view.setFloat64(0, value);
      load(code, fs, view.getInt32(4));
      load(code, code.after(fs), view.getInt32(0));
    }),
  ];
}
