// Loads, stores and `la`, in each of MARS's ways to write an address.
import type { Slot } from "../../mars/assembler/forms.ts";
import type { Mnemonic } from "../isa/instructions.ts";
import type { Code } from "./code.ts";
import { AT, type Form, loadWord, pseudo, ZERO } from "./rule.ts";

const OFFSETS = {
  none: [],
  s16: ["s16"],
  u16: ["u16"],
  i32: ["i32"],
  label: ["label"],
  sum: ["label", "+", "i32"],
} as const satisfies Record<string, readonly Slot[]>;

type OffsetKind = keyof typeof OFFSETS;

interface Address {
  kind: OffsetKind;
  offset: number;
  base: number | undefined;
}

type Expansion = (code: Code, register: number, address: Address) => void;

const LONG: readonly OffsetKind[] = ["i32", "label", "sum"];

export function memoryForms(): Form[] {
  const integer = ["lw", "sw", "lh", "sh", "lb", "sb", "lhu", "lbu", "lwl", "swl", "lwr", "swr", "ll", "sc"] as const;
  const float = { "l.s": "lwc1", "s.s": "swc1", "l.d": "ldc1", "s.d": "sdc1" } as const;
  const single =
    (name: Mnemonic): Expansion =>
    (code, register, address) =>
      access(code, name, register, address);
  return [
    ...addressed("la", "r", LONG.slice(1), ["none", "u16", ...LONG], loadAddress),
    ...integer.flatMap((name) => addressed(name, "r", ["s16", "u16", ...LONG], ["none", "u16", ...LONG], single(name))),
    ...Object.entries(float).flatMap(([alias, name]) =>
      [name, alias].flatMap((written) => addressed(written, "f", ["s16", ...LONG], ["none", ...LONG], single(name))),
    ),
    ...Object.entries(multiples()).flatMap(([name, expand]) =>
      addressed(name, "r", LONG, ["none", "s16", ...LONG], expand),
    ),
  ];
}

/** The forms whose offset stands `alone`, and those in which `(base)` follows it. */
function addressed(
  name: string,
  register: Slot,
  alone: readonly OffsetKind[],
  based: readonly OffsetKind[],
  expand: Expansion,
): Form[] {
  const form = (kind: OffsetKind, base: readonly Slot[]): Form =>
    pseudo(name, [register, ...OFFSETS[kind], ...base], (code, values) => {
      const offset = kind === "none" ? 0 : kind === "sum" ? values[1] + values[2] : values[1];
      expand(code, values[0], { kind, offset, base: base.length > 0 ? values.at(-1) : undefined });
    });
  return [...alone.map((kind) => form(kind, [])), ...based.map((kind) => form(kind, ["(", "r", ")"]))];
}

function isShort(code: Code, { kind }: Address): boolean {
  return kind === "none" || kind === "s16" || (kind === "label" && code.settings.compact);
}

function loadAddress(code: Code, rt: number, address: Address): void {
  const { kind, offset, base } = address;
  if (isShort(code, address)) code.op("addi", rt, base ?? ZERO, offset);
  else if (base === undefined) loadWord(code, rt, offset);
  else {
    if (kind === "u16") code.op("ori", AT, ZERO, offset);
    else loadWord(code, AT, offset);
    code.op("add", rt, base, AT);
  }
}

function access(code: Code, name: Mnemonic, register: number, address: Address): void {
  const { kind, offset, base } = address;
  if (isShort(code, address)) code.op(name, register, offset, base ?? ZERO);
  else if (kind === "u16") {
    code.op("ori", AT, ZERO, offset);
    if (base !== undefined) code.op("addu", AT, AT, base);
    code.op(name, register, 0, AT);
  } else farAccess(code, name, register, offset, base);
}

function farAccess(code: Code, name: Mnemonic, register: number, offset: number, base: number | undefined): void {
  // The low half is sign-extended, which takes one from the high half when its top bit is set.
  code.op("lui", AT, (offset + 0x8000) >>> 16);
  if (base !== undefined) code.op("addu", AT, AT, base);
  code.op(name, register, offset, AT);
}

/** One of several accesses, `step` bytes past the address. A 16-bit offset might not have room for the step. */
function part(code: Code, name: Mnemonic, register: number, { kind, offset, base }: Address, step: number): void {
  if (kind === "none" || (kind === "s16" && step === 0)) code.op(name, register, offset + step, base ?? ZERO);
  else farAccess(code, name, register, offset + step, base);
}

/** Unaligned accesses, and those to a pair of registers. */
function multiples(): Record<string, Expansion> {
  const word =
    (left: Mnemonic, right: Mnemonic): Expansion =>
    (code, rt, address) => {
      part(code, left, rt, address, 3);
      part(code, right, rt, address, 0);
    };
  const half =
    (high: Mnemonic): Expansion =>
    (code, rt, address) => {
      part(code, high, rt, address, 1);
      part(code, "lbu", AT, address, 0);
      code.op("sll", rt, rt, 8);
      code.op("or", rt, rt, AT);
    };
  const pair =
    (name: Mnemonic): Expansion =>
    (code, rt, address) => {
      part(code, name, rt, address, 0);
      part(code, name, code.after(rt), address, 4);
    };
  const storeHalf: Expansion = (code, rt, address) => {
    const rotate = (out: Mnemonic, along: Mnemonic): void => {
      code.op(out, AT, rt, 24);
      code.op(along, rt, rt, 8);
      code.op("or", rt, rt, AT);
    };
    part(code, "sb", rt, address, 0);
    rotate("sll", "srl");
    part(code, "sb", rt, address, 1);
    rotate("srl", "sll");
  };
  return {
    ulw: word("lwl", "lwr"),
    usw: word("swl", "swr"),
    ulh: half("lb"),
    ulhu: half("lbu"),
    ush: storeHalf,
    ld: pair("lw"),
    sd: pair("sw"),
  };
}
