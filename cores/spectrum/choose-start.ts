/** Tells a listing that was written for RANDOMIZE USR from one that looks after the whole machine itself. */
import type { SourceSpan } from "../backend.ts";
import { hex, signed } from "../support/numerals.ts";
import type { Z80Assembly } from "../z80/assembler/assemble.ts";
import { opcodeAt } from "../z80/instructions-index.ts";
import { DI, HALT, isCall, isJump, isRestart, JP, RET } from "../z80/opcode-bytes.ts";
import { blocksOf } from "./code-blocks.ts";
import { wordAt } from "./formats/reader.ts";
import { blankImage, type CodeBlock } from "./formats/types.ts";
import { Spectrum } from "./machine.ts";
import { ATTRIBUTES_START, RAM_START, SCREEN_SIZE, TOP_SLOT } from "./memory-map.ts";
import { placeBlocks } from "./startup.ts";
import { FRAME_T_STATES } from "./timing.ts";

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
  /** Its second byte, signed. */
  offset: number;
}

/** What a few frames on a blank machine show. */
interface Trial {
  /** The `halt` that it stopped at, and whether it had turned interrupts off itself. */
  halt?: { instruction: Instruction; afterDi: boolean };
  returned: boolean;
  /** It drew pixels, but set no colours. */
  invisible: boolean;
}

/** `ld hl,nn`, and the loads and stores with an address. */
const ADDRESS_OPCODES = [0x21, 0x22, 0x2a, 0x32, 0x3a, 0xed];
const RELATIVE_JUMPS = [0x10, 0x18, 0x20, 0x28, 0x30, 0x38];
const BASICS_VARIABLES = { start: 0x5c00, end: 0x5cb6 };
const TRIAL_T_STATES = 15 * FRAME_T_STATES;
const SET_USR = "set the option `start` to `usr`";

const lineOf = ({ span }: Instruction): string => `line ${span.line} of ${span.file}`;

export function adviseOnStart(assembly: Z80Assembly): StartAdvice {
  const covers = (start: number, end: number): boolean =>
    assembly.sourceMap.some(({ address, size }) => address < end && address + size > start);
  // Such a program brings its own system, or leaves no room for BASIC's.
  if (covers(0, RAM_START) || covers(BASICS_VARIABLES.start, BASICS_VARIABLES.end)) return {};

  const code = instructionsOf(assembly);
  const need = needForBasic(code);
  const sign = need ?? (assembly.entryWord === "end" ? "the source names its start with `end`" : undefined);
  if (!sign && !code.some(({ opcode }) => opcode === HALT || opcode === RET)) return {};

  const { halt, returned, invisible } = tryOnBlankMachine(assembly, code);
  const mayNeed = need && `${need}; if it needs BASIC's variables and interrupts, ${SET_USR}`;
  if (halt) {
    const { instruction, afterDi } = halt;
    const next = code.find(({ address }) => address === instruction.address + 1);
    const isCalled = code.some(({ opcode, word }) => isCall(opcode) && word === next?.address);
    // This `halt` is the program's end, and with interrupts on it would run past it.
    if (afterDi || !next || isCalled) return { warning: mayNeed };
    const waits = `the \`halt\` on ${lineOf(instruction)} waits for an interrupt`;
    const isInLoop = code.some((jump) => jump.address > instruction.address && jumpTarget(jump) <= instruction.address);
    return {
      usrBecause: sign || isInLoop ? waits : undefined,
      warning: `${waits}, but interrupts are off on a blank machine; to turn them on, ${SET_USR}`,
    };
  }
  const unseen = invisible ? "the program draws without setting any colours" : undefined;
  if (!returned) return { usrBecause: need ?? (sign && unseen), warning: mayNeed };
  const stops = `the program stops at its last \`ret\`, as a blank machine has no BASIC to return to; ${SET_USR}`;
  return { usrBecause: sign ?? unseen, warning: mayNeed ?? stops };
}

function instructionsOf({ sourceMap, segments }: Z80Assembly): Instruction[] {
  const code: Instruction[] = [];
  sourceMap.forEach((span) => {
    if (span.kind !== "code") return;
    const segment = segments.findLast(({ address, bank }) => bank === span.bank && address <= span.address);
    if (!segment) return;
    const data = segment.data as Uint8Array;
    for (let address = span.address; address < span.address + span.size; ) {
      const at = address - segment.address;
      const second = at + 1 < data.length ? data[at + 1] : 0;
      const size = opcodeAt(data[at], second, at + 3 < data.length ? data[at + 3] : 0)?.size ?? 1;
      const word = size < 3 ? 0 : wordAt(data, at + size - 2);
      code.push({ address, span, opcode: data[at], word, offset: signed(second, 8) });
      address += size;
    }
  });
  return code;
}

/** NaN for anything but a jump within RAM. */
function jumpTarget({ address, opcode, word, offset }: Instruction): number {
  if (RELATIVE_JUMPS.includes(opcode)) return address + 2 + offset;
  return isJump(opcode) && word >= RAM_START ? word : Number.NaN;
}

/** The first line that calls the ROM or uses one of BASIC's variables. */
function needForBasic(code: readonly Instruction[]): string | undefined {
  for (const instruction of code) {
    const { opcode, word } = instruction;
    const restart = isRestart(opcode) ? opcode & 0x38 : 0;
    const target = isCall(opcode) || opcode === JP ? word : restart;
    if (target > 0 && target < RAM_START) return `${lineOf(instruction)} calls the ROM at ${hex(target, 4)}`;
    if (ADDRESS_OPCODES.includes(opcode) && word > BASICS_VARIABLES.start && word < BASICS_VARIABLES.end) {
      return `${lineOf(instruction)} uses BASIC's variable at ${hex(word, 4)}`;
    }
  }
  return undefined;
}

/** On a 48K, with the banks that a 128K shows at first. */
function tryOnBlankMachine(assembly: Z80Assembly, code: readonly Instruction[]): Trial {
  const image = blankImage();
  image.registers.pc = assembly.entry;
  const isShown = ({ address, bank }: CodeBlock): boolean =>
    address < TOP_SLOT || bank === undefined || bank === assembly.pagedBank;
  placeBlocks(image, blocksOf(assembly).filter(isShown));
  let machine = new Spectrum({ kempston: true }, image);
  machine.runUntil(TRIAL_T_STATES);
  let [last, afterDi, returned] = [0, false, false];
  // A run with a probe leaves the CPU's code slower for later runs, so only a program that has stopped is run again with one.
  if (machine.status !== "running" || machine.cpu.pc < RAM_START) {
    machine = new Spectrum({ kempston: true }, image);
    const { cpu, memory } = machine.board;
    cpu.attach({
      execute(address) {
        // The stack starts at the very top of memory, so one `ret` too many leaves it at 2.
        returned = address < RAM_START && cpu.sp === 2;
        afterDi ||= address >= RAM_START && memory[address] === DI;
        last = address;
        return returned;
      },
      read() {},
      write() {},
    });
    machine.runUntil(TRIAL_T_STATES);
  }
  const isHalted = machine.status === "halted";
  const instruction = isHalted ? code.find(({ address, opcode }) => address === last && opcode === HALT) : undefined;
  const isUsed = (start: number, end: number): boolean => machine.board.memory.subarray(start, end).some(Boolean);
  return {
    halt: instruction && { instruction, afterDi },
    returned,
    invisible: isUsed(RAM_START, ATTRIBUTES_START) && !isUsed(ATTRIBUTES_START, RAM_START + SCREEN_SIZE),
  };
}
