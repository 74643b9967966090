import { SourceError } from "../../asm/diagnostics.ts";
import type { Cursor, Token } from "../../asm/tokens.ts";
import { encodeWord, Register, sidesInOrder } from "../encoding.ts";
import { DEBUG_WORDS, INSTRUCTIONS, type InstructionInfo, type Mnemonic, Op, type Version } from "../instructions.ts";
import type { Context } from "./context.ts";
import { type ParsedOperand, parseOperand } from "./operand.ts";

/** A name for an instruction that stores to PC. */
interface Alias {
  form: string;
  meaning: string;
  mnemonic: Mnemonic;
  /** Missing if the program gives it. */
  source?: ParsedOperand;
}

const PC: ParsedOperand = { operand: { mode: "register", register: Register.PC } };
const short = (value: number): ParsedOperand => ({ operand: { mode: "short", value } });

export const ALIASES: ReadonlyMap<string, Alias> = new Map<string, Alias>([
  ["JMP", { form: "JMP a", meaning: "SET PC, a", mnemonic: "SET" }],
  ["RET", { form: "RET", meaning: "SET PC, POP", mnemonic: "SET", source: { operand: { mode: "pop" } } }],
  ["BRK", { form: "BRK", meaning: "SUB PC, 1", mnemonic: "SUB", source: short(1) }],
]);

/** "Halt and catch fire" was in the drafts of 1.7, and programs keep it for fatal errors. Running it is a fault. */
const HCF = { ...(INSTRUCTIONS.get("INT") as InstructionInfo), name: "HCF", encodings: { "1.7": [0x07] } };

/** A debugging instruction of one emulator, which has one operand. */
const PRINT = { ...HCF, name: "PRINT", encodings: { "1.7": [DEBUG_WORDS.PRINT >> 5] } };
const UNOFFICIAL: ReadonlyMap<string, Encodable> = new Map([HCF, PRINT].map((info) => [info.name, info]));

/** The usual ways to write each instruction, by which it is found without a change of case. */
const MNEMONIC_SPELLINGS: ReadonlyMap<string, InstructionInfo> = new Map(
  [...INSTRUCTIONS].flatMap(([name, info]) => [name, name.toLowerCase()].map((spelling) => [spelling, info] as const)),
);

export function isMnemonic(text: string): boolean {
  return INSTRUCTIONS.has(text.toUpperCase()) || ALIASES.has(text.toUpperCase());
}

type Encodable = Pick<InstructionInfo, "op" | "shape" | "category"> & {
  name: string;
  encodings: Partial<Record<Version, readonly number[]>>;
};

/** False if `name` is neither a mnemonic nor an alias. */
export function assembleInstruction(context: Context, name: Token, cursor: Cursor): boolean {
  const words = encodeInstruction(context, name, cursor);
  if (!words) return false;
  // An IF and what it guards are often written on one line.
  if (!cursor.done && isMnemonic(cursor.place.text)) context.pass.lines.insert("repeat", "", [cursor.rest()], name);
  cursor.expectEnd();
  context.emit(words, "code", name);
  return true;
}

/** Reads the operands. Undefined if `name` is no instruction. */
export function encodeInstruction(context: Context, name: Token, cursor: Cursor): number[] | undefined {
  const usual = MNEMONIC_SPELLINGS.get(name.text);
  if (usual) return encode(context, usual, name, cursor);
  const spelling = name.text.toUpperCase();
  if (Object.hasOwn(DEBUG_WORDS, spelling)) {
    context.require("1.7", spelling, name);
    context.debugInstruction ??= name;
    if (spelling !== PRINT.name) return [DEBUG_WORDS[spelling]];
  }
  const alias = ALIASES.get(spelling);
  const info: Encodable | undefined = INSTRUCTIONS.get(alias?.mnemonic ?? spelling) ?? UNOFFICIAL.get(spelling);
  return info && encode(context, info, name, cursor, alias);
}

function encode(context: Context, info: Encodable, name: Token, cursor: Cursor, alias?: Alias): number[] {
  if (!info.encodings["1.1"]) context.require("1.7", info.name, name);
  const opcode = (info.encodings[context.version] as readonly number[])[0];

  cursor.accept(",");
  const target = alias ? PC : info.shape === "special" ? undefined : parseTarget(context, info, cursor);
  const source = alias ? (alias.source ?? parseOperand(context, cursor, "source")) : parseSource(context, info, cursor);
  cursor.accept(",");
  if (!cursor.done && cursor.peek(-1)?.text === ",") {
    throw new SourceError(cursor.place, `too many operands: the form is \`${alias?.form ?? syntaxOf(info)}\``);
  }

  const words = [encodeWord(context.version, opcode, target?.operand, source.operand)];
  if (target?.word === undefined && source.word === undefined) return words;
  for (const side of sidesInOrder(context.version)) {
    const parsed = side === "target" ? target : source;
    if (parsed?.word === undefined) continue;
    words.push(parsed.word);
    // The same numbers are colours when they meet a logic operation.
    if (parsed.operand.mode !== "long" || info.category !== "logic") context.clues.noteAddress(parsed.word, name);
  }
  return words;
}

/** Takes the comma after it too. */
function parseTarget(context: Context, info: Encodable, cursor: Cursor): ParsedOperand {
  if (cursor.done) throw missingOperand(info, cursor);
  const target = parseOperand(context, cursor, "target");
  if (!cursor.accept(",") && !cursor.done) {
    if (!cursor.peek()?.spaced) throw cursor.unexpected("`,`");
    context.pass.diagnostics.warn(cursor.place, "a comma is missing before this operand");
  }
  return target;
}

function parseSource(context: Context, info: Encodable, cursor: Cursor): ParsedOperand {
  if (!cursor.done) return parseOperand(context, cursor, "source");
  // RFI ignores its operand, so people leave it out.
  if (info.op === Op.RFI) return short(0);
  throw missingOperand(info, cursor);
}

function missingOperand(info: Encodable, { place }: Cursor): SourceError {
  return new SourceError(place, `an operand is missing: the form is \`${syntaxOf(info)}\``);
}

/** How an instruction is written: "SET b, a". */
export function syntaxOf({ name, shape }: Encodable): string {
  return shape === "special" ? `${name} a` : `${name} b, a`;
}
