/** Reports of faults that name the likeliest mistake. A CPU says what its instructions were doing, and the rest is here. */
import type { Assembly } from "../backend.ts";
import type { Fault } from "../machine.ts";
import { hex } from "../support/numerals.ts";
import type { BadAccess, Exception } from "./cpu/exception.ts";
import { type Memory, SIZE_NAMES } from "./cpu/memory.ts";
import type { Processor } from "./cpu/processor.ts";
import { contains } from "./memory-map.ts";
import type { ServiceConvention } from "./services/service.ts";

/** How far outside a range an address may be and still be blamed on running past its end. */
const OVERRUN = 0x100000;
const PRINT_STRING = 4;
const LA_AND_LW = "`la` gives a label's address, but `lw` gives what is stored there";

/** What the reports must know of a CPU. Registers are given by number. */
export interface FaultReader {
  stackPointer: number;
  returnRegister: number;
  /** Pseudo-instructions use it, so a hint does not name it. */
  scratchRegister?: number;
  /** `base` is the register that holds the address for a load, a store, or a jump through a register. */
  instructionAt(memory: Memory, address: number): { name?: string; base: number; jumpsToBase: boolean };
  /** The instruction that leaves a handler, and the hint for when it goes to a bad address. */
  handlerReturn: { name: string; hint: string };
  /** For a return from code that nothing called. */
  mainReturnHint: string;
}

/** A program that has gone wrong. */
export interface FaultScene extends FaultReader {
  processor: Processor;
  program: Assembly & { entry: number };
  convention: ServiceConvention;
}

/** The report of an exception that no handler took. */
export function exceptionFault({ kind, message, access, hint: given }: Exception, scene: FaultScene): Fault {
  const address = scene.processor.core.pc >>> 0;
  const hint = missedMainHint(address, scene) ?? (access ? accessHint(access, scene) : given);
  return { kind, message, address, ...(hint ? { hint } : {}) };
}

/** It is reported at the jump that led there. */
export function badPcFault(scene: FaultScene): Fault {
  const { core, flow, memory } = scene.processor;
  const { lastJump } = flow;
  const pc = core.pc >>> 0;
  const alignment = memory.text.grain;
  const holds = memory.ramAt(pc) ? "holds data, not code" : "holds no code";
  const reason = pc % alignment ? `is not a multiple of ${alignment}` : holds;
  const fault = { kind: "bad-pc", message: `cannot run from ${hex(pc, 8)}, which ${reason}` };
  if (lastJump === undefined) return fault;
  const hint = missedMainHint(lastJump >>> 0, scene) ?? jumpHint(lastJump, scene);
  return { ...fault, address: lastJump >>> 0, hint };
}

/** Whether the last jump was a return that no call had prepared. */
export function returnedFromMain(scene: FaultScene): boolean {
  const { core, flow, memory } = scene.processor;
  if (core.pc !== 0 || core.calls.depth > 0 || flow.lastJump === undefined) return false;
  const { base, jumpsToBase } = scene.instructionAt(memory, flow.lastJump);
  return jumpsToBase && base === scene.returnRegister;
}

/** For a fault in code that stands above a `main` which nothing leads to. */
function missedMainHint(address: number, { program, processor }: FaultScene): string | undefined {
  const { entry, symbols, sources } = program;
  const { main } = symbols;
  if (!(address >= entry && address < main && processor.memory.text.has(main))) return undefined;
  const code = Object.values(sources).flatMap((text) => text.split("\n").map((line) => line.replace(/[#"].*/, "")));
  const uses = code.filter((line) => /(?<![\w.$])main(?![\w.$])(?!\s*:)/.test(line));
  if (uses.some((line) => !/\.(globa?l|ent|end|type|size)\b/.test(line))) return undefined;
  const option =
    uses.length > 0 ? "set the option `startAtMain`" : "add `.globl main` and set the option `startAtMain`";
  return `the program starts at its first instruction, not at \`main\`: ${option}, or put \`main\` first`;
}

function jumpHint(jump: number, scene: FaultScene): string {
  const { name: mnemonic, base, jumpsToBase } = scene.instructionAt(scene.processor.memory, jump);
  if (mnemonic === scene.handlerReturn.name) return scene.handlerReturn.hint;
  if (returnedFromMain(scene)) return scene.mainReturnHint;
  if (!jumpsToBase) return "the label that it jumps to must be in `.text`";
  const name = quoted(base, scene);
  return base === scene.returnRegister
    ? `${name} no longer holds the return address: check that it is restored from the stack slot that it was saved in`
    : `${name} must hold the address of an instruction: load it with \`la\` and a label in \`.text\``;
}

function quoted(register: number, { convention }: FaultScene): string {
  return `\`${convention.registerName(register)}\``;
}

function accessHint(access: BadAccess, scene: FaultScene): string {
  const { address, problem } = access;
  const { core, memory } = scene.processor;
  const { stack, data } = memory.layout;
  const stackPointer = core.registers[scene.stackPointer] >>> 0;

  if (problem === "misaligned" && memory.ramAt(address)) return alignmentHint(access, scene);
  if (memory.codeAt(address)) {
    return "put variables and strings after `.data`; to read or change instructions, set the option `selfModifying`";
  }
  if (address < stack.start && stackPointer < stack.start + OVERRUN && stack.start - address <= OVERRUN) {
    const depth = core.calls.depth > 1 ? `, ${core.calls.depth} calls deep` : "";
    return `stack overflow${depth}: look for recursion with no base case, or a push that is never popped`;
  }
  if (address >= data.end && address < data.end + OVERRUN) {
    return "this is just past the end of the data segment: look for a loop that walks through memory and never stops";
  }
  if (memory.ramAt(address)) return "the program has used all the memory that it may: look for a loop that never stops";
  return pointerHint(scene);
}

function pointerHint(scene: FaultScene): string {
  const { registers, pc } = scene.processor.core;
  const { instruction, number } = scene.convention;
  const { name, base } = scene.instructionAt(scene.processor.memory, pc);
  if (name === instruction) {
    const printing = registers[number] === PRINT_STRING ? `; ${instruction} 1 prints a number and 11 a character` : "";
    return `this ${instruction} takes an address: ${LA_AND_LW}${printing}`;
  }
  if (base === 0) return "a number on its own is an address here; to put a number in a register, use `li`";
  const holder = base === scene.scratchRegister ? "the register" : quoted(base, scene);
  if (registers[base] === 0) {
    return `null pointer: ${holder} is 0; was it loaded with \`la\`, and has a call changed it since?`;
  }
  return `${holder} holds ${registers[base]}, which is not a valid address: ${LA_AND_LW}`;
}

function alignmentHint({ address, size }: BadAccess, scene: FaultScene): string {
  const { labels, symbols } = scene.program;
  const onStack = contains(scene.processor.memory.layout.stack, address);
  const sp = quoted(scene.stackPointer, scene);
  if (onStack && size === 8)
    return `${sp} does not start at a multiple of 8: subtract 4 more from it before you store doubles on the stack`;
  if (onStack) return `move ${sp} in multiples of 4, and use offsets that are multiples of ${size}`;
  const at = (label: string): number => symbols[label] >>> 0;
  const [label] = labels
    .filter((each) => at(each) <= address && address - at(each) < OVERRUN)
    .sort((a, b) => at(b) - at(a));
  if (label !== undefined && at(label) % size !== 0) {
    const cure = `put \`.align ${Math.log2(size)}\` before it`;
    return `\`${label}\` is at ${hex(at(label), 8)}, because \`.space\`, \`.byte\` and strings do not align: ${cure}`;
  }
  return `a ${SIZE_NAMES[size]} takes ${size} bytes, so multiply an index by ${size}; \`lb\` and \`sb\` work on single characters`;
}
