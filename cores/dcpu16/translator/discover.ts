/** Finds the instructions that are worth translating, by following the program from where it has been seen to run. */
import { type Decoded, decodeWord, isRegister, Register } from "../encoding.ts";
import { CYCLES_SHIFT, FIRST_TEST, JSR, JUMP, OP_MASK, SIZE_SHIFT, STI } from "../forms.ts";
import type { InstructionInfo, Version } from "../instructions.ts";

/** An IF that guards a longer chain is left to the CPU. */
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
  /** By address, the words that make it what it is: its own first one, and those of what it may skip. */
  words: Map<number, number>;
  /** `SET PC, word`, which is never taken for a return. */
  isJump: boolean;
  /** Where it went when it was found: after a failed IF, or to a literal. */
  destination?: number;
}

/** At most `most`, in address order. Those nearest to the first root are chosen first. */
export function discover(memory: Memory, roots: readonly number[], most: number): Instruction[] {
  const found = new Map<number, Instruction>();
  for (const root of roots) {
    const waiting = [root];
    for (const address of waiting) {
      const instruction = found.has(address) || found.size === most ? undefined : instructionAt(memory, address);
      if (!instruction) continue;
      found.set(address, instruction);
      const { info, target, next, destination } = instruction;
      if (destination !== undefined) waiting.push(destination);
      if (info.shape !== "store" || !isRegister(target, Register.PC)) waiting.push(next);
    }
  }
  return [...found.values()].sort((a, b) => a.address - b.address);
}

/** Undefined for one that may concern interrupts or devices, and for a few odd ones. */
function instructionAt(memory: Memory, address: number): Instruction | undefined {
  const { cells, version } = memory;
  const decoded = decodeWord(version, cells[address]);
  const { info, source, target, size } = decoded;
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
  const setsPc = isRegister(target, Register.PC);
  if (setsPc && info.op >= STI) return undefined;
  if (info.op === JSR || (setsPc && info.name === "SET")) {
    if (source.mode === "long") instruction.destination = cells[(address + 1) & 0xffff];
    if (source.mode === "short") instruction.destination = source.value;
  }
  return instruction;
}

function withSkip(memory: Memory, test: Instruction): Instruction | undefined {
  for (let at = test.next; test.words.size <= LONGEST_SKIP; ) {
    const form = memory.formAt(at);
    const op = form & OP_MASK;
    test.words.set(at, memory.cells[at]);
    at = (at + ((form >> SIZE_SHIFT) & 3)) & 0xffff;
    if (op < FIRST_TEST || op >= JSR || memory.version === "1.1") return { ...test, destination: at };
  }
  return undefined;
}
