/** Tells a listing that was written for RANDOMIZE USR from one that looks after the whole machine itself. */
import type { SourceSpan } from "../backend.ts";
import type { Cpu } from "../cpu.ts";
import type { Machine } from "../machine.ts";
import { hex } from "../support/numerals.ts";
import type { Z80Assembly } from "../z80/assembler/assemble.ts";
import { disassemble } from "../z80/disassembler.ts";
import { RAM_START } from "./formats/types.ts";

export interface StartAdvice {
  /** Completes "because ...". Left out if a blank machine suits the program. */
  usrBecause?: string;
  /** Why it stops at once on a blank machine, or may not work there, and what to set. */
  warning?: string;
}

interface Instruction {
  address: number;
  span: SourceSpan;
  opcode: number;
  /** Its last two bytes, if it has three or more. */
  word: number;
}

/** What a few frames on a blank machine show. */
interface Trial {
  /** The `halt` that it stopped at, and whether it had turned interrupts off itself. */
  halt?: { instruction: Instruction; afterDi: boolean };
  returned: boolean;
  /** It drew pixels, but set no colours. */
  invisible: boolean;
}

const [HALT, DI, RET, JP, CALL] = [0x76, 0xf3, 0xc9, 0xc3, 0xcd];
/** `ld hl,nn`, and the loads and stores with an address. */
const ADDRESS_OPCODES = [0x21, 0x22, 0x2a, 0x32, 0x3a, 0xed];
const BASICS_VARIABLES = { start: 0x5c00, end: 0x5cb6 };
const ATTRIBUTES = { start: 0x5800, end: 0x5b00 };
const TRIAL_FRAMES = 15;
const SET_USR = "set the option `start` to `usr`";

const lineOf = ({ span }: Instruction): string => `line ${span.line} of ${span.file}`;

/** `blank` makes a machine with the program in its memory and nothing else. */
export function adviseOnStart(assembly: Z80Assembly, blank: () => Machine & { cpu: Cpu }): StartAdvice {
  const covers = (start: number, end: number): boolean =>
    assembly.sourceMap.some(({ address, size }) => address < end && address + size > start);
  // Such a program brings its own system, or leaves no room for BASIC's.
  if (covers(0, RAM_START) || covers(BASICS_VARIABLES.start, BASICS_VARIABLES.end)) return {};

  const machine = blank();
  const code = instructionsOf(assembly, machine.cpu);
  const need = needForBasic(code);
  const sign = need ?? (assembly.entryWord === "end" ? "the source names its start with `end`" : undefined);
  if (!sign && !code.some(({ opcode }) => opcode === HALT || opcode === RET)) return {};

  const { halt, returned, invisible } = tryOut(machine, code);
  const mayNeed = need && `${need}; if it needs BASIC's variables and interrupts, ${SET_USR}`;
  if (halt) {
    const { instruction, afterDi } = halt;
    const next = code.find(({ address }) => address === instruction.address + 1);
    const isCalled = code.some(({ opcode, word }) => isCall(opcode) && word === next?.address);
    // This `halt` is the program's end, and with interrupts on it would run past it.
    if (afterDi || !next || isCalled) return { warning: mayNeed };
    const waits = `the \`halt\` on ${lineOf(instruction)} waits for an interrupt`;
    const isLabelled = assembly.labels.some((label) => assembly.symbols[label] === next.address);
    return {
      usrBecause: sign || !isLabelled ? waits : undefined,
      warning: `${waits}, but a blank machine has them off; to go on past it, ${SET_USR}`,
    };
  }
  const unseen = invisible ? "the program draws without setting any colours" : undefined;
  if (!returned) return { usrBecause: need ?? (sign && unseen), warning: mayNeed };
  const stops = `the program stops at its last \`ret\`, as a blank machine has no BASIC to return to; ${SET_USR}`;
  return { usrBecause: sign ?? unseen, warning: mayNeed ?? stops };
}

function instructionsOf({ sourceMap }: Z80Assembly, cpu: Cpu): Instruction[] {
  const code: Instruction[] = [];
  for (const span of sourceMap) {
    if (span.kind !== "code") continue;
    const peek = (at: number): number => cpu.peek(at & 0xffff, span.bank);
    for (let address = span.address; address < span.address + span.size; ) {
      const { size } = disassemble(peek, address);
      const word = size < 3 ? 0 : peek(address + size - 2) | (peek(address + size - 1) << 8);
      code.push({ address, span, opcode: peek(address), word });
      address += size;
    }
  }
  return code;
}

function isCall(opcode: number): boolean {
  return opcode === CALL || (opcode & 0xc7) === 0xc4;
}

/** The first line that calls the ROM or uses one of BASIC's variables. */
function needForBasic(code: readonly Instruction[]): string | undefined {
  for (const instruction of code) {
    const { opcode, word } = instruction;
    const restart = (opcode & 0xc7) === 0xc7 ? opcode & 0x38 : 0;
    const target = isCall(opcode) || opcode === JP ? word : restart;
    if (target > 0 && target < RAM_START) return `${lineOf(instruction)} calls the ROM at ${hex(target, 4)}`;
    if (ADDRESS_OPCODES.includes(opcode) && word > BASICS_VARIABLES.start && word < BASICS_VARIABLES.end) {
      return `${lineOf(instruction)} uses BASIC's variable at ${hex(word, 4)}`;
    }
  }
  return undefined;
}

function tryOut(machine: Machine & { cpu: Cpu }, code: readonly Instruction[]): Trial {
  const { cpu } = machine;
  let [last, afterDi, returned] = [0, false, false];
  cpu.attach({
    execute(address) {
      // The stack starts at the very top of memory, so one `ret` too many leaves it at 2.
      returned = address < RAM_START && cpu.register("sp") === 2;
      afterDi ||= address >= RAM_START && cpu.peek(address) === DI;
      last = address;
      return returned;
    },
    read() {},
    write() {},
  });
  machine.runUntil(TRIAL_FRAMES * machine.description.cyclesPerFrame);
  const isHalted = machine.status === "halted";
  const instruction = isHalted ? code.find(({ address, opcode }) => address === last && opcode === HALT) : undefined;
  const isUsed = (start: number, end: number): boolean => {
    for (let at = start; at < end; at++) if (cpu.peek(at) !== 0) return true;
    return false;
  };
  return {
    halt: instruction && { instruction, afterDi },
    returned,
    invisible: isUsed(RAM_START, ATTRIBUTES.start) && !isUsed(ATTRIBUTES.start, ATTRIBUTES.end),
  };
}
