import type { Assembly } from "../backend.ts";
import type { Fault } from "../machine.ts";
import type { Core } from "../mars/cpu/core.ts";
import type { BadAccess, Exception } from "../mars/cpu/exception.ts";
import { type Memory, SIZE_NAMES } from "../mars/cpu/memory.ts";
import type { Processor } from "../mars/cpu/processor.ts";
import { contains } from "../mars/memory-map.ts";
import { hex } from "../support/numerals.ts";
import { findInstruction, type InstructionForm, readField } from "./isa/instructions.ts";
import { REGISTER_NAMES, Register } from "./isa/registers.ts";

/** How far outside a range an address may be and still be put down to running off its end. */
const OVERRUN = 0x100000;

/** The report of an exception that no handler took, with the likeliest mistake behind it. */
export function faultOf(exception: Exception, { core, memory }: Processor, program: Assembly): Fault {
  const { kind, access } = exception;
  let { message, hint } = exception;
  if (access) hint = accessHint(access, core, memory, program);
  if (kind === "break") {
    // Pseudo-instructions guard themselves with a branch over a `break`.
    const guard = formAt(memory, core.pc - (core.delaySlots ? 8 : 4))?.name;
    const guarded = formAt(memory, core.pc + 4)?.name;
    if (guard === "bne" && (guarded === "div" || guarded === "divu")) {
      const divisor = REGISTER_NAMES[readField("rt", memory.peek(core.pc + 4, 4))];
      message = `division by zero: $${divisor} is 0`;
      hint = "`div` and `rem` with three operands run `break` when the divisor is zero; test it first";
    } else if (guard === "beq" && guarded === "mflo") {
      message = "the product does not fit in 32 bits";
      hint = "`mulo` and `mulou` run `break` on overflow; `mul` keeps the low word instead";
    }
  }
  return { kind, message, address: core.pc >>> 0, ...(hint ? { hint } : {}) };
}

/** It is laid at the door of the jump that led there. */
export function badPcFault(processor: Processor): Fault {
  const { core, flow, memory } = processor;
  const { lastJump } = flow;
  const pc = core.pc >>> 0;
  const reason = pc & 3 ? "is not a multiple of 4" : memory.ramAt(pc) ? "holds data, not code" : "holds no code";
  const fault = { kind: "bad-pc", message: `cannot run from ${hex(pc, 8)}, which ${reason}` };
  if (lastJump === undefined) return fault;

  const register = jumpRegister(memory, lastJump);
  let hint = "the label that it jumps to must be in `.text`";
  if (formAt(memory, lastJump)?.name === "eret") {
    hint = "`eret` goes to the address in `epc`, which is `$14` of coprocessor 0";
  } else if (returnedFromMain(processor)) {
    hint =
      "`jr $ra` has nowhere to return to, because nothing called this code: end the program with `li $v0, 10` and `syscall`, or set `dialect: extended` if it was written for SPIM";
  } else if (register === Register.ra) {
    hint =
      "`$ra` no longer holds the return address: check that it is restored from the stack slot that it was saved in";
  } else if (register !== undefined) {
    hint = `\`$${REGISTER_NAMES[register]}\` must hold the address of an instruction, as \`la\` gives for a label in \`.text\``;
  }
  return { ...fault, address: lastJump >>> 0, hint };
}

/** Whether the last jump was a `jr $ra` that no call had prepared. */
export function returnedFromMain({ core, flow: { lastJump }, memory }: Processor): boolean {
  if (core.pc !== 0 || core.calls.depth > 0 || lastJump === undefined) return false;
  return jumpRegister(memory, lastJump) === Register.ra;
}

function jumpRegister(memory: Memory, address: number): number | undefined {
  const fields = formAt(memory, address)?.fields ?? [];
  return fields.includes("rs") && !fields.includes("branch") ? readField("rs", memory.peek(address, 4)) : undefined;
}

function formAt(memory: Memory, address: number): InstructionForm | undefined {
  return findInstruction(memory.peek(address, 4));
}

function accessHint(access: BadAccess, core: Core, memory: Memory, program: Assembly): string {
  const { address } = access;
  const { stack, data } = memory.layout;
  const inSyscall = formAt(memory, core.pc)?.name === "syscall";
  const base = readField("rs", memory.peek(core.pc, 4));
  const holder = inSyscall || base === Register.at ? "the register" : `\`$${REGISTER_NAMES[base]}\``;
  const stackPointer = core.registers[Register.sp] >>> 0;

  if (memory.ramAt(address)) return alignmentHint(access, contains(stack, address), program);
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
  if (inSyscall) {
    const printing = core.registers[Register.v0] === 4 ? "; syscall 1 prints a number and 11 a character" : "";
    return `this syscall takes an address, which \`la\` gives for a label, where \`lw\` gives what is stored there${printing}`;
  }
  if (base === Register.zero) return "a bare number is an address here; `li` puts a number in a register";
  if (core.registers[base] === 0)
    return `null pointer: ${holder} is 0; was it loaded with \`la\`, and has a call changed it since?`;
  return `${holder} holds ${core.registers[base]}, which is no address: \`la\` gives a label's address, where \`lw\` gives what is stored there`;
}

function alignmentHint({ address, size }: BadAccess, onStack: boolean, { labels, symbols }: Assembly): string {
  if (onStack && size === 8)
    return "`$sp` starts 4 short of a multiple of 8: move it by 4 more to keep doubles on the stack";
  if (onStack) return `move \`$sp\` in multiples of 4, and use offsets that are multiples of ${size}`;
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
