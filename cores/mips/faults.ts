/** What MIPS adds to the reports of faults. */
import type { Fault } from "../machine.ts";
import type { Exception } from "../mars/cpu/exception.ts";
import type { Memory } from "../mars/cpu/memory.ts";
import { exceptionFault, type FaultReader, type FaultScene } from "../mars/faults.ts";
import { findInstruction, readField } from "./isa/instructions.ts";
import { REGISTER_NAMES, Register } from "./isa/registers.ts";
import { isTetrisService } from "./tetris/services.ts";

/** MARS's own services end far below this. */
const COURSE_SERVICES = { first: 100, last: 999 };

export const FAULT_READER: FaultReader = {
  stackPointer: Register.sp,
  returnRegister: Register.ra,
  scratchRegister: Register.at,
  instructionAt(memory, address) {
    const name = nameAt(memory, address);
    return { name, base: readField("rs", memory.peek(address, 4)), jumpsToBase: name === "jr" || name === "jalr" };
  },
  handlerReturn: { name: "eret", hint: "`eret` goes to the address in `epc`, which is `$14` of coprocessor 0" },
  mainReturnHint:
    "`jr $ra` has nowhere to return to, because nothing called this code: end the program with `li $v0, 10` and `syscall`, or set `dialect: extended` if it was written for SPIM",
};

export function faultOf(exception: Exception, scene: FaultScene): Fault {
  const fault = exceptionFault(exception, scene);
  if (exception.kind !== "break") return fault;
  // Pseudo-instructions guard themselves with a branch over a `break`.
  const { core, memory } = scene.processor;
  const guard = nameAt(memory, core.pc - (core.delaySlots ? 8 : 4));
  const guarded = nameAt(memory, core.pc + 4);
  if (guard === "bne" && (guarded === "div" || guarded === "divu")) {
    const divisor = REGISTER_NAMES[readField("rt", memory.peek(core.pc + 4, 4))];
    fault.message = `division by zero: $${divisor} is 0`;
    fault.hint = "`div` and `rem` with three operands run `break` when the divisor is zero; test it first";
  } else if (guard === "beq" && guarded === "mflo") {
    fault.message = "the product does not fit in 32 bits";
    fault.hint = "`mulo` and `mulou` run `break` on overflow; `mul` keeps the low word instead";
  }
  return fault;
}

export function unknownSyscallHint(number: number): string {
  if (number < COURSE_SERVICES.first || number > COURSE_SERVICES.last) {
    return "`$v0` chooses the service, and some syscalls overwrite it: set it just before each one, as in `li $v0, 1`";
  }
  const foreign = "MARS has no such service: the program seems written for another course's own version of MARS";
  return isTetrisService(number)
    ? `${foreign}. If it is COMP2611's Tetris, set the option \`host\` to \`tetris\``
    : foreign;
}

function nameAt(memory: Memory, address: number): string | undefined {
  return findInstruction(memory.peek(address, 4))?.name;
}
