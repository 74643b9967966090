/** What RISC-V adds to the reports of faults. */
import type { Fault } from "../machine.ts";
import type { Exception } from "../mars/cpu/exception.ts";
import { exceptionFault, type FaultReader, type FaultScene } from "../mars/faults.ts";
import { fetchInstruction } from "./isa/fetch.ts";
import { readField } from "./isa/fields.ts";
import { Register } from "./isa/registers.ts";

/** The CPU tells these apart for its traps. */
const REPORTED_KINDS: Readonly<Record<string, string | undefined>> = {
  "unknown-csr": "illegal-instruction",
  "read-only-csr": "illegal-instruction",
  "rounding-mode": "illegal-instruction",
  "unknown-syscall": "syscall",
  interrupt: "no-handler",
};

export const FAULT_READER: FaultReader = {
  stackPointer: Register.sp,
  returnRegister: Register.ra,
  instructionAt(memory, address) {
    const { form, word } = fetchInstruction((each) => memory.peek(each, 1), address, memory.text.grain < 4);
    return { name: form?.name, base: readField("rs1", word), jumpsToBase: form?.name === "jalr" };
  },
  handlerReturn: { name: "uret", hint: "`uret` goes to the address in `uepc`" },
  mainReturnHint:
    "`ret` has nowhere to return to, because nothing called this code: end the program with `li a7, 10` and `ecall`",
};

export function withReportedKind(fault: Fault): Fault {
  return { ...fault, kind: REPORTED_KINDS[fault.kind] ?? fault.kind };
}

export function faultOf(exception: Exception, scene: FaultScene): Fault {
  const fault = withReportedKind(exceptionFault(exception, scene));
  const { name, base } = scene.instructionAt(scene.processor.memory, scene.processor.core.pc);
  // A first exercise for Ripes or Venus has no ecall to tell it by, and often keeps its numbers at low addresses.
  if (exception.access?.problem !== "nowhere" || name === "ecall" || base !== Register.zero) return fault;
  const advice = "For memory that starts at 0, as in Ripes, set the option `dialect` to `ripes`";
  return { ...fault, hint: `${fault.hint}. ${advice}` };
}

export function unknownEcallHint(number: number): string {
  if (number >= 13 && number <= 16) return "that is MARS's number: here open is 1024, read 63, write 64 and close 57";
  if (number >= 101 && number <= 148) {
    return "at the University of Brasília a trap handler does this: include `MACROSv21.s` first and `SYSTEMv21.s` last";
  }
  return "`a7` chooses the service, as in `li a7, 1`; if the program puts the number in `a0`, set `dialect: venus`";
}
