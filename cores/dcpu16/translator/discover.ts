/** Finds the instructions that are worth translating, by following the program from where it has been seen to run. */
import { type Decoded, decodeWord, skipPath, writesPc } from "../encoding.ts";
import { CYCLES_SHIFT, JSR, JUMP, OP_MASK, STI } from "../forms.ts";
import type { InstructionInfo, Version } from "../instructions.ts";

/** An IF that may skip more instructions than this is left to the interpreter. */
const LONGEST_SKIP = 8;

export interface Memory {
  readonly version: Version;
  readonly cells: Uint16Array;
  formAt(address: number): number;
}

export interface Instruction extends Decoded {
  info: InstructionInfo;
  address: number;
  next: number;
  cycles: number;
  /** By address, the words that must not change: its first word, and the first word of each instruction that it may skip. */
  words: Map<number, number>;
  /** `SET PC, word`, which is never taken for a return. */
  isJump: boolean;
  /** Where it goes if it is an IF that fails, or a jump or call to a literal. The program may change that literal later. */
  destination?: number;
}

/** At most `most` instructions, in address order. `roots` are the addresses to start from, the most important first. */
export function discover(memory: Memory, roots: readonly number[], most: number): Instruction[] {
  const found = new Map<number, Instruction>();
  for (const root of roots) {
    const waiting = [root];
    for (const address of waiting) {
      const instruction = found.has(address) || found.size === most ? undefined : instructionAt(memory, address);
      if (!instruction) continue;
      found.set(address, instruction);
      const { next, destination } = instruction;
      if (destination !== undefined) waiting.push(destination);
      if (!writesPc(instruction)) waiting.push(next);
    }
  }
  return [...found.values()].sort((a, b) => a.address - b.address);
}

/** Undefined for what is left to the interpreter: interrupts, devices, undefined words, and STI or STD to PC. */
function instructionAt(memory: Memory, address: number): Instruction | undefined {
  const { cells, version } = memory;
  const decoded = decodeWord(version, cells[address]);
  const { info, source, size } = decoded;
  if (!info || info.op > JSR) return undefined;
  const form = memory.formAt(address);
  const instruction: Instruction = {
    ...decoded,
    info,
    address,
    next: (address + size) & 0xffff,
    cycles: form >> CYCLES_SHIFT,
    words: new Map([[address, cells[address]]]),
    isJump: (form & OP_MASK) === JUMP,
  };
  if (info.shape === "test") return withSkip(memory, instruction);
  const setsPc = writesPc(decoded);
  if (setsPc && info.op >= STI) return undefined;
  if (info.op === JSR || (setsPc && info.name === "SET")) {
    if (source.mode === "long") instruction.destination = cells[(address + 1) & 0xffff];
    if (source.mode === "short") instruction.destination = source.value;
  }
  return instruction;
}

function withSkip({ version, cells }: Memory, test: Instruction): Instruction | undefined {
  const path = skipPath(version, (address) => cells[address], test.next, LONGEST_SKIP);
  if (!path) return undefined;
  for (const address of path.slice(0, -1)) test.words.set(address, cells[address]);
  return { ...test, destination: path.at(-1) };
}
