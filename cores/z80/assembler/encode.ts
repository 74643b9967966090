import { SourceError } from "../../asm/diagnostics.ts";
import { splitAt, textOf } from "../../asm/tokens.ts";
import { hex, signed } from "../../support/numerals.ts";
import { MNEMONICS } from "../instructions.ts";
import { type Opcode, opcodeFor } from "../instructions-index.ts";
import type { Context, Statement } from "./context.ts";
import { USE_PASMO } from "./dialect.ts";
import { operandHint } from "./hints.ts";
import { CONDITIONS, isIndexed, type Operand, operandAt, parseOperand } from "./operands.ts";
import { EXTRA_MNEMONICS, expandShorthand, type Step } from "./shorthands.ts";

const JUMPS: ReadonlySet<string> = new Set(["jp", "jr", "call", "djnz"]);
const IMPLY_A: ReadonlySet<string> = new Set(["sub", "and", "or", "xor", "cp"]);

/** Which operand is a number that goes inside the opcode. */
const OPCODE_NUMBERS: ReadonlyMap<string, number> = new Map(
  Object.entries({ bit: 0, set: 0, res: 0, rst: 0, im: 0, out: 1 }),
);

const ALL_MNEMONICS: ReadonlySet<string> = new Set([...MNEMONICS, ...EXTRA_MNEMONICS.keys()]);

export function isMnemonic(word: string): boolean {
  return ALL_MNEMONICS.has(word);
}

/** Returns the opcode, unless the statement is a shorthand for others. */
export function assembleInstruction(context: Context, written: string, statement: Statement): Opcode | undefined {
  const { word } = statement;
  const alias = EXTRA_MNEMONICS.get(written);
  const mnemonic = alias?.[0] ?? written;
  const operands = readOperands(context, mnemonic, statement);
  if (alias) context.signs.sawExtraMnemonic(word);
  if (alias) operands.unshift(...alias.slice(1).map((shape) => operandAt(word, shape)));
  const opcode = find(context, mnemonic, operands);
  if (opcode) {
    context.emit(encode(context, opcode, operands), "code", word);
    return opcode;
  }
  assembleShorthand(context, mnemonic, operands, statement);
  return undefined;
}

function assembleShorthand(context: Context, mnemonic: string, operands: Operand[], { word, args }: Statement): void {
  const expanded = expandShorthand(mnemonic, operands) ?? eachInTurn(context, mnemonic, operands);
  context.signs.notPasmo ||= expanded !== undefined;
  const steps: Step[] = expanded ?? [[mnemonic, ...operands]];
  for (const [name, ...parts] of steps) {
    const step = find(context, name, parts) ?? findWithBracketedByte(context, name, parts);
    if (!step) {
      const message = `the Z80 has no \`${`${word.text} ${textOf(args)}`.trim()}\``;
      throw new SourceError(args[0] ?? word, message, operandHint(mnemonic, operands));
    }
    context.emit(encode(context, step, parts), "code", word);
  }
}

/** To sjasmplus `cp a,0` is `cp a` and then `cp 0`. */
function eachInTurn({ dialect, pass }: Context, mnemonic: string, operands: Operand[]): Step[] | undefined {
  if (dialect !== "sjasmplus" || !IMPLY_A.has(mnemonic) || operands.length < 2) return undefined;
  if (operands[0].shape === "a") {
    const message = `sjasmplus makes two instructions of this, and the first is \`${mnemonic} a\``;
    pass.diagnostics.warn(operands[0].place, message, "for one instruction, leave out `a,`");
  }
  return operands.map((operand) => [mnemonic, operand]);
}

function readOperands(context: Context, mnemonic: string, { word, args }: Statement): Operand[] {
  const parts = splitAt(args, ",");
  context.inJump = JUMPS.has(mnemonic);
  const conditional = mnemonic === "ret" || (context.inJump && parts.length === 2);
  const condition = conditional && parts[0]?.length === 1 ? parts[0][0].text.toLowerCase() : undefined;
  const operands = condition && CONDITIONS.has(condition) ? [operandAt(parts[0][0], condition)] : [];
  while (operands.length < parts.length) operands.push(parseOperand(context, parts[operands.length], word));
  context.inJump = false;
  const spareA =
    context.explicitAccumulator && IMPLY_A.has(mnemonic) && operands.length === 2 && operands[0].shape === "a";
  return spareA ? operands.slice(1) : operands;
}

function find(context: Context, mnemonic: string, operands: Operand[]): Opcode | undefined {
  const at = OPCODE_NUMBERS.get(mnemonic);
  const operand = at === undefined ? undefined : operands[at];
  if (at === undefined || !operand?.value || isIndexed(operand)) return opcodeFor(mnemonic, operands);
  const withNumber = (number: number): Operand[] => operands.with(at, operandAt(operand.place, String(number)));
  const opcode = opcodeFor(mnemonic, withNumber(operand.value.number));
  if (opcode) return opcode;
  // The size must not hang on a value that a later pass may change.
  const standIn = opcodeFor(mnemonic, withNumber(0));
  if (standIn && operand.value.known) {
    const hint = operandHint(mnemonic, operands);
    context.pass.diagnostics.error(operand.place, `\`${mnemonic}\` cannot take ${operand.value.number}`, hint);
  }
  return standIn;
}

/** `and (MASK)` can only mean the number. `ld b,(score)` is an attempt to read memory, and is refused. */
function findWithBracketedByte(context: Context, mnemonic: string, operands: Operand[]): Opcode | undefined {
  const last = operands.at(-1);
  if (last?.shape !== "(n)" || !last.value) return undefined;
  const opcode = opcodeFor(mnemonic, operands.with(-1, { ...last, shape: "n" }));
  if (opcode?.operands.at(-1) !== "n") return undefined;
  const { diagnostics } = context.pass;
  const { number, known } = last.value;
  if (known && (!context.fitsIn(8, number) || last.place.text === "[")) {
    const hint = operandHint(mnemonic, operands);
    diagnostics.error(last.place, `this \`${mnemonic}\` cannot read memory at ${hex(number, 4)}`, hint);
  } else if (known) {
    const message = `this is the number ${number}, not the byte at that address`;
    diagnostics.warn(last.place, message, "remove the parentheses");
  }
  return opcode;
}

function encode(context: Context, opcode: Opcode, operands: readonly Operand[]): number[] {
  const { prefix } = opcode;
  // The array is made at its final size, because the image keeps it.
  const bytes = new Array<number>(opcode.size);
  for (let at = 0; at < prefix.length; at++) bytes[at] = prefix[at];
  // Behind two prefixes, the offset comes before the opcode.
  bytes[prefix.length === 2 ? 3 : prefix.length] = opcode.code;
  let next = opcode.operandsAt;
  for (let at = 0; at < operands.length; at++) {
    const width = opcode.widths[at];
    if (width === 0) continue;
    const number = checked(context, opcode.operands[at], operands[at], opcode);
    bytes[next++] = number & 0xff;
    if (width === 2) bytes[next++] = (number >> 8) & 0xff;
  }
  return bytes;
}

function checked(context: Context, kind: string, operand: Operand, opcode: Opcode): number {
  const { value, place } = operand;
  if (!value?.known) return 0;
  const { diagnostics } = context.pass;
  // Both assemblers keep the low bits of a value that is too big, and real sources rely on it.
  const cutOff = context.dialect ? "warn" : "error";
  const mayBePasmo = !context.dialect && value.usesLabel;
  let { number } = value;
  if (kind === "rel") {
    // Addresses wrap, so a jump can reach across the end of memory.
    number = signed(number - context.address - opcode.size, 16);
    if (number < -128 || number > 127) {
      const hint = opcode.form.mnemonic === "djnz" ? "write `dec b` and `jp nz`" : "`jp` reaches anywhere";
      const message = `the target is ${number} bytes away, and a relative jump reaches from -128 to 127`;
      diagnostics.error(place, message, hint);
    }
  } else if (kind === "nn" || kind === "(nn)") {
    if (!context.fitsIn(16, number)) diagnostics[cutOff](place, `${number} does not fit in 16 bits`);
  } else if (isIndexed(operand)) {
    const wraps = context.dialect === "pasmo" && number > 0 && number <= 255;
    if (number < -128 || number > 127)
      diagnostics[wraps ? "warn" : "error"](place, `an index offset must be from -128 to 127, not ${number}`);
  } else if (!context.fitsIn(8, number)) {
    const hint = kind === "n" ? "take one byte of it with `low` or `high`" : "put a 16-bit port in BC and use `(c)`";
    diagnostics[cutOff](place, `${number} does not fit in a byte`, mayBePasmo ? `${hint}; ${USE_PASMO}` : hint);
  }
  return number;
}
