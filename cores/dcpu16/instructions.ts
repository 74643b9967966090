import type { Category } from "../architecture.ts";

export const VERSIONS = ["1.1", "1.7"] as const;
export type Version = (typeof VERSIONS)[number];

/** Operations, numbered the same in both specs: those that store a value, then tests, then one-operand ones. */
export const Op = {
  SET: 1,
  ADD: 2,
  SUB: 3,
  MUL: 4,
  MLI: 5,
  DIV: 6,
  DVI: 7,
  MOD: 8,
  MDI: 9,
  AND: 10,
  BOR: 11,
  XOR: 12,
  SHR: 13,
  ASR: 14,
  SHL: 15,
  ADX: 16,
  SBX: 17,
  STI: 18,
  STD: 19,
  IFB: 20,
  IFC: 21,
  IFE: 22,
  IFN: 23,
  IFG: 24,
  IFA: 25,
  IFL: 26,
  IFU: 27,
  JSR: 28,
  INT: 29,
  IAG: 30,
  IAS: 31,
  RFI: 32,
  IAQ: 33,
  HWN: 34,
  HWQ: 35,
  HWI: 36,
} as const;

export type Mnemonic = keyof typeof Op;

type Encoding = readonly [opcode: number, cycles: number];

export interface InstructionInfo {
  name: Mnemonic;
  op: number;
  /** `store` and `test` have two operands, b and a. `special` has only a. */
  shape: "store" | "test" | "special";
  /** Missing for a spec that lacks the instruction. Each extra word costs one more cycle. */
  encodings: Readonly<Record<Version, Encoding | undefined>>;
  category: Category;
  summary: string;
  /** The operator that stands between the values in an explanation. */
  symbol?: string;
  signed?: boolean;
  setsEx?: boolean;
}

type Traits = Pick<InstructionInfo, "symbol" | "signed" | "setsEx">;
type Row = readonly [v11: Encoding | undefined, v17: Encoding, category: Category, summary: string, traits?: Traits];

const none = undefined;
const setsEx = true;
const signed = true;

// biome-ignore format: a row for each instruction
const ROWS: Record<Mnemonic, Row> = {
  SET: [[0x1, 1], [0x01, 1], "move", "Copies a to b"],
  ADD: [[0x2, 2], [0x02, 2], "arithmetic", "Adds a to b; EX is 1 on a carry, else 0", { symbol: "+", setsEx }],
  SUB: [[0x3, 2], [0x03, 2], "arithmetic", "Subtracts a from b; EX is 0xffff on a borrow, else 0", { symbol: "-", setsEx }],
  MUL: [[0x4, 2], [0x04, 2], "arithmetic", "Multiplies b by a; EX is the high word", { symbol: "*", setsEx }],
  MLI: [none, [0x05, 2], "arithmetic", "Multiplies b by a, signed; EX is the high word", { symbol: "*", setsEx, signed }],
  DIV: [[0x5, 3], [0x06, 3], "arithmetic", "Divides b by a; EX is the fraction. Dividing by 0 gives 0", { symbol: "/", setsEx }],
  DVI: [none, [0x07, 3], "arithmetic", "Divides b by a, signed, toward zero; EX is the fraction", { symbol: "/", setsEx, signed }],
  MOD: [[0x6, 3], [0x08, 3], "arithmetic", "Sets b to the remainder of b / a, or to 0 if a is 0", { symbol: "%" }],
  MDI: [none, [0x09, 3], "arithmetic", "Sets b to the signed remainder of b / a", { symbol: "%", signed }],
  AND: [[0x9, 1], [0x0a, 1], "logic", "Keeps the bits of b that are set in a", { symbol: "&" }],
  BOR: [[0xa, 1], [0x0b, 1], "logic", "Sets the bits of b that are set in a", { symbol: "|" }],
  XOR: [[0xb, 1], [0x0c, 1], "logic", "Flips the bits of b that are set in a", { symbol: "^" }],
  SHR: [[0x8, 2], [0x0d, 1], "logic", "Shifts b right by a bits; EX gets the bits that fall out", { symbol: ">>", setsEx }],
  ASR: [none, [0x0e, 1], "logic", "Shifts b right by a bits, keeping its sign; EX gets the bits that fall out", { symbol: ">>", setsEx, signed }],
  SHL: [[0x7, 2], [0x0f, 1], "logic", "Shifts b left by a bits; EX gets the bits that fall out", { symbol: "<<", setsEx }],
  ADX: [none, [0x1a, 3], "arithmetic", "Adds a and EX to b; EX is 1 on a carry, else 0", { symbol: "+", setsEx }],
  SBX: [none, [0x1b, 3], "arithmetic", "Subtracts a from b and adds EX; EX is 0xffff on a borrow", { symbol: "-", setsEx }],
  STI: [none, [0x1e, 2], "move", "Copies a to b, then adds 1 to I and J"],
  STD: [none, [0x1f, 2], "move", "Copies a to b, then subtracts 1 from I and J"],
  IFB: [[0xf, 2], [0x10, 2], "branch", "Runs the next instruction only if b and a share a set bit", { symbol: "shares a bit with" }],
  IFC: [none, [0x11, 2], "branch", "Runs the next instruction only if b and a share no set bit", { symbol: "shares no bit with" }],
  IFE: [[0xc, 2], [0x12, 2], "branch", "Runs the next instruction only if b equals a", { symbol: "==" }],
  IFN: [[0xd, 2], [0x13, 2], "branch", "Runs the next instruction only if b differs from a", { symbol: "!=" }],
  IFG: [[0xe, 2], [0x14, 2], "branch", "Runs the next instruction only if b is greater than a", { symbol: ">" }],
  IFA: [none, [0x15, 2], "branch", "Runs the next instruction only if b is greater than a, signed", { symbol: ">", signed }],
  IFL: [none, [0x16, 2], "branch", "Runs the next instruction only if b is less than a", { symbol: "<" }],
  IFU: [none, [0x17, 2], "branch", "Runs the next instruction only if b is less than a, signed", { symbol: "<", signed }],
  JSR: [[0x1, 2], [0x01, 3], "call", "Pushes the address of the next instruction and jumps to a"],
  INT: [none, [0x08, 4], "system", "Raises an interrupt with message a"],
  IAG: [none, [0x09, 1], "system", "Copies IA, the address of the interrupt handler, to a"],
  IAS: [none, [0x0a, 1], "system", "Makes a the address of the interrupt handler; 0 turns interrupts off"],
  RFI: [none, [0x0b, 3], "system", "Returns from an interrupt: stops queueing, pops A, pops PC"],
  IAQ: [none, [0x0c, 2], "system", "Holds interrupts in the queue, or lets them through if a is 0"],
  HWN: [none, [0x10, 2], "system", "Sets a to the number of devices"],
  HWQ: [none, [0x11, 4], "system", "Describes device a: id in B:A, version in C, maker in Y:X"],
  HWI: [none, [0x12, 4], "system", "Gives device a the command in register A"],
};

export const INSTRUCTIONS: ReadonlyMap<string, InstructionInfo> = new Map(
  (Object.keys(ROWS) as Mnemonic[]).map((name) => {
    const [v11, v17, category, summary, traits] = ROWS[name];
    const op = Op[name];
    const shape = op < Op.IFB ? "store" : op < Op.JSR ? "test" : "special";
    return [name, { name, op, shape, encodings: { "1.1": v11, "1.7": v17 }, category, summary, ...traits }];
  }),
);

/** What some emulators of 1.7 added for debugging. PRINT takes an operand in the top six bits. */
export const DEBUG_WORDS: Readonly<Record<string, number>> = { PRINT: 0x13 << 5, DUM: 0x0800, ALT: 0x0400 };

export function debugInstructionOf(word: number): string | undefined {
  return Object.keys(DEBUG_WORDS).find((name) => DEBUG_WORDS[name] === (name === "PRINT" ? word & 0x3ff : word));
}
