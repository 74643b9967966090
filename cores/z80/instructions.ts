// Every Z80 instruction form, documented or not. instructions-index.ts expands the rules into single opcodes.
import type { Category, Instruction } from "../architecture.ts";

export interface Field {
  name: string;
  /** The operand for each value of the field. A gap is a value that belongs to another form. */
  values: readonly (string | undefined)[];
  /** How help writes the operand. */
  placeholder: string;
}

const REGISTERS = ["b", "c", "d", "e", "h", "l", undefined, "a"];
const CONDITIONS = ["nz", "z", "nc", "c", "po", "pe", "p", "m"];
const eight = (step: number): string[] => Array.from({ length: 8 }, (_, index) => String(index * step));

/** The letters that stand for bit fields in a pattern, and for the operands that they select. */
export const FIELDS: Readonly<Record<string, Field>> = {
  R: { name: "register", values: REGISTERS, placeholder: "r" },
  S: { name: "source", values: REGISTERS, placeholder: "r" },
  P: { name: "pair", values: ["bc", "de", "hl", "sp"], placeholder: "rr" },
  Q: { name: "pair", values: ["bc", "de", "hl", "af"], placeholder: "qq" },
  C: { name: "condition", values: CONDITIONS, placeholder: "cc" },
  K: { name: "condition", values: CONDITIONS.slice(0, 4), placeholder: "cc" },
  B: { name: "bit", values: eight(1), placeholder: "bit" },
  T: { name: "restart", values: eight(8), placeholder: "p" },
};

export interface Form {
  mnemonic: string;
  /** Field letters, fixed names, and what follows the opcode: n a byte, nn a word, rel and d signed offsets. */
  operands: readonly string[];
  /** `ddcb` forms exist only behind an index prefix. The index forms of the others follow by rule. */
  page: "base" | "cb" | "ed" | "ddcb";
  /** The opcode's bits, from the top: digits, field letters, and x where the CPU ignores the bit. */
  pattern: string;
  /** The second figure is for a branch that is taken, or a block instruction that repeats. */
  tStates: readonly [number, number?];
  category: Category;
  flow: Instruction["flow"];
  summary: string;
}

type Row = readonly [syntax: string, code: string, tStates: number | [number, number], summary: string];

function group(category: Category, flow: Form["flow"], rows: readonly Row[]): Form[] {
  return rows.map(([syntax, code, time, summary]) => {
    const [mnemonic, ...operands] = syntax.split(/[ ,]/);
    const page = (code.slice(0, -9) || "base") as Form["page"];
    const tStates: Form["tStates"] = typeof time === "number" ? [time] : time;
    return { mnemonic, operands, page, pattern: code.slice(-8), tStates, category, flow, summary };
  });
}

/** An operation on A has three forms: with a register, with memory and with a number. */
function accumulator(head: string, bits: string, summary: string): Row[] {
  return [
    [`${head}S`, `10${bits}SSS`, 4, summary],
    [`${head}(hl)`, `10${bits}110`, 7, summary],
    [`${head}n`, `11${bits}110`, 7, summary],
  ];
}

/** The three forms of an operation that changes a byte where it is. */
function modify(head: string, bits: string, summary: string): Row[] {
  return [
    [`${head}R`, `cb ${bits}RRR`, 8, summary],
    [`${head}(hl)`, `cb ${bits}110`, 15, summary],
    [`${head}(hl),R`, `ddcb ${bits}RRR`, 15, `${summary}, and copy the result to a register`],
  ];
}

/** The four directions and repeats of a block instruction. */
function block(names: string, bits: string, action: string, until: string): Row[] {
  return names.split(" ").map((name, index): Row => {
    const summary = `${action}, moving ${index & 1 ? "down" : "up"}${index & 2 ? `; repeat until ${until}` : ""}`;
    return [name, `ed 101${index >> 1}${index & 1}0${bits}`, index & 2 ? [16, 21] : 16, summary];
  });
}

/** Where two rows spell the same instruction, the earlier is the one that is assembled. */
export const FORMS: readonly Form[] = [
  ...group("move", "next", [
    ["ld R,S", "01RRRSSS", 4, "Copy a value"],
    ["ld R,n", "00RRR110", 7, "Put a byte in a register"],
    ["ld P,nn", "00PP0001", 10, "Put a word in a register pair"],
    ["ld sp,hl", "11111001", 6, "Move the stack"],
    ["ld i,a", "ed 01000111", 9, "Set the page of the interrupt table"],
    ["ld r,a", "ed 01001111", 9, "Set the refresh counter"],
    ["ld a,i", "ed 01010111", 9, "Read the page of the interrupt table; P/V shows whether interrupts are on"],
    ["ld a,r", "ed 01011111", 9, "Read the refresh counter; P/V shows whether interrupts are on"],
    ["ex de,hl", "11101011", 4, "Swap two values"],
    ["ex af,af'", "00001000", 4, "Swap A and the flags with their alternates"],
    ["ex (sp),hl", "11100011", 19, "Swap a pair with the top of the stack"],
    ["exx", "11011001", 4, "Swap BC, DE and HL with their alternates"],
    ...block("ldi ldd ldir lddr", "00", "Copy (HL) to (DE) and count BC down", "BC is 0"),
  ]),
  ...group("load", "next", [
    ["ld R,(hl)", "01RRR110", 7, "Load a byte from memory"],
    ["ld a,(bc)", "00001010", 7, "Load a byte from memory"],
    ["ld a,(de)", "00011010", 7, "Load a byte from memory"],
    ["ld a,(nn)", "00111010", 13, "Load a byte from memory"],
    ["ld hl,(nn)", "00101010", 16, "Load a word from memory, low byte first"],
    ["ld P,(nn)", "ed 01PP1011", 20, "Load a word from memory, low byte first"],
    ["pop Q", "11QQ0001", 10, "Take a word off the stack"],
  ]),
  ...group("store", "next", [
    ["ld (hl),S", "01110SSS", 7, "Store a byte in memory"],
    ["ld (hl),n", "00110110", 10, "Store a byte in memory"],
    ["ld (bc),a", "00000010", 7, "Store a byte in memory"],
    ["ld (de),a", "00010010", 7, "Store a byte in memory"],
    ["ld (nn),a", "00110010", 13, "Store a byte in memory"],
    ["ld (nn),hl", "00100010", 16, "Store a word in memory, low byte first"],
    ["ld (nn),P", "ed 01PP0011", 20, "Store a word in memory, low byte first"],
    ["push Q", "11QQ0101", 11, "Put a word on the stack"],
  ]),
  ...group("arithmetic", "next", [
    ...accumulator("add a,", "000", "Add"),
    ...accumulator("adc a,", "001", "Add, with the carry"),
    ...accumulator("sub ", "010", "Subtract from A"),
    ...accumulator("sbc a,", "011", "Subtract, with the carry as a borrow"),
    ...accumulator("cp ", "111", "Compare with A: zero is set if they are equal, carry if A is smaller"),
    ["add hl,P", "00PP1001", 11, "Add words; the sign and zero flags stay as they are"],
    ["adc hl,P", "ed 01PP1010", 15, "Add words, with the carry"],
    ["sbc hl,P", "ed 01PP0010", 15, "Subtract words, with the carry as a borrow"],
    ["inc R", "00RRR100", 4, "Add 1; the carry stays as it is"],
    ["inc (hl)", "00110100", 11, "Add 1; the carry stays as it is"],
    ["inc P", "00PP0011", 6, "Add 1 to a pair; no flag changes"],
    ["dec R", "00RRR101", 4, "Subtract 1; the carry stays as it is"],
    ["dec (hl)", "00110101", 11, "Subtract 1; the carry stays as it is"],
    ["dec P", "00PP1011", 6, "Subtract 1 from a pair; no flag changes"],
    ["neg", "ed 01xxx100", 8, "Negate A"],
    ["daa", "00100111", 4, "Correct A to two decimal digits after adding or subtracting"],
    ...block("cpi cpd cpir cpdr", "01", "Compare A with (HL) and count BC down", "they match or BC is 0"),
  ]),
  ...group("logic", "next", [
    ...accumulator("and ", "100", "Keep the bits of A that are also set in the operand"),
    ...accumulator("xor ", "101", "Flip the bits of A that are set in the operand"),
    ...accumulator("or ", "110", "Set the bits of A that are set in the operand"),
    ["cpl", "00101111", 4, "Flip every bit of A"],
    ["scf", "00110111", 4, "Set the carry"],
    ["ccf", "00111111", 4, "Flip the carry"],
    ["rlca", "00000111", 4, "Rotate A left; bit 7 also goes to the carry"],
    ["rrca", "00001111", 4, "Rotate A right; bit 0 also goes to the carry"],
    ["rla", "00010111", 4, "Rotate A left through the carry"],
    ["rra", "00011111", 4, "Rotate A right through the carry"],
    ["rld", "ed 01101111", 18, "Rotate three hex digits left: A's low one and the two at (HL)"],
    ["rrd", "ed 01100111", 18, "Rotate three hex digits right: A's low one and the two at (HL)"],
    ...modify("rlc ", "00000", "Rotate left; bit 7 also goes to the carry"),
    ...modify("rrc ", "00001", "Rotate right; bit 0 also goes to the carry"),
    ...modify("rl ", "00010", "Rotate left through the carry"),
    ...modify("rr ", "00011", "Rotate right through the carry"),
    ...modify("sla ", "00100", "Shift left, which doubles"),
    ...modify("sra ", "00101", "Shift right keeping the sign, which halves a signed byte"),
    ...modify("sll ", "00110", "Shift left and set bit 0 (undocumented)"),
    ...modify("srl ", "00111", "Shift right, which halves an unsigned byte"),
    ["bit B,R", "cb 01BBBRRR", 8, "Test a bit: the zero flag is set if it is 0"],
    ["bit B,(hl)", "cb 01BBB110", 12, "Test a bit: the zero flag is set if it is 0"],
    ["bit B,(hl)", "ddcb 01BBBxxx", 12, "Test a bit: the zero flag is set if it is 0"],
    ...modify("res B,", "10BBB", "Clear a bit"),
    ...modify("set B,", "11BBB", "Set a bit"),
  ]),
  ...group("branch", "jump", [
    ["jp nn", "11000011", 10, "Jump"],
    ["jp (hl)", "11101001", 4, "Jump to the address in a register; memory is not read"],
    ["jr rel", "00011000", 12, "Jump to somewhere near"],
  ]),
  ...group("branch", "branch", [
    ["jp C,nn", "11CCC010", 10, "Jump if the condition holds"],
    ["jr K,rel", "001KK000", [7, 12], "Jump to somewhere near if the condition holds"],
    ["djnz rel", "00010000", [8, 13], "Count B down, and jump unless it reaches 0"],
  ]),
  ...group("call", "call", [
    ["call nn", "11001101", 17, "Push the return address and jump"],
    ["call C,nn", "11CCC100", [10, 17], "Call if the condition holds"],
    ["rst T", "11TTT111", 11, "Call one of eight addresses at the bottom of memory"],
  ]),
  ...group("call", "return", [
    ["ret", "11001001", 10, "Return to the address on top of the stack"],
    ["ret C", "11CCC000", [5, 11], "Return if the condition holds"],
    ["reti", "ed 01001101", 14, "Return from an interrupt"],
    ["retn", "ed 01xxx101", 14, "Return from a non-maskable interrupt, and turn interrupts back on if they were on"],
  ]),
  ...group("system", "next", [
    ["nop", "00000000", 4, "Do nothing"],
    ["halt", "01110110", 4, "Wait for an interrupt"],
    ["di", "11110011", 4, "Turn interrupts off"],
    ["ei", "11111011", 4, "Turn interrupts on, after the next instruction"],
    ["im 0", "ed 01x0x110", 8, "Choose how interrupts are taken"],
    ["im 1", "ed 01x10110", 8, "Have interrupts call 0x0038"],
    ["im 2", "ed 01x11110", 8, "Have interrupts call through the table that I points to"],
    ["in a,(n)", "11011011", 11, "Read a port"],
    ["in R,(c)", "ed 01RRR000", 12, "Read the port that BC names"],
    ["in f,(c)", "ed 01110000", 12, "Read the port that BC names, and set only the flags (undocumented)"],
    ["out (n),a", "11010011", 11, "Write to a port"],
    ["out (c),S", "ed 01SSS001", 12, "Write to the port that BC names"],
    ["out (c),0", "ed 01110001", 12, "Write 0 to the port that BC names (undocumented)"],
    ...block("ini ind inir indr", "10", "Read port BC into (HL) and count B down", "B is 0"),
    ...block("outi outd otir otdr", "11", "Count B down and write (HL) to port BC", "B is 0"),
    ["nop", "ed xxxxxxxx", 8, "Do nothing: this opcode is unassigned"],
  ]),
];

export const MNEMONICS: ReadonlySet<string> = new Set(FORMS.map((form) => form.mnemonic));
