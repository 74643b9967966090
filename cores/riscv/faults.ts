/** What RISC-V adds to the reports of faults. */
import type { Fault } from "../machine.ts";
import type { Exception } from "../mars/cpu/exception.ts";
import { exceptionFault, type FaultScene, returnedFromMain } from "../mars/faults.ts";
import { type Fetched, fetchInstruction } from "./isa/fetch.ts";
import { readField } from "./isa/fields.ts";
import { Register } from "./isa/registers.ts";

/** The CPU tells these apart for its traps. */
export const REPORTED_KINDS: Readonly<Record<string, string | undefined>> = {
  "unknown-csr": "illegal-instruction",
  "read-only-csr": "illegal-instruction",
  "rounding-mode": "illegal-instruction",
  "unknown-syscall": "syscall",
  interrupt: "no-handler",
};

export function sceneOf(parts: Pick<FaultScene, "processor" | "program" | "convention">): FaultScene {
  const { core, memory } = parts.processor;
  const at = (address: number): Fetched =>
    fetchInstruction((each) => memory.peek(each, 1), address, memory.text.grain < 4);
  const scene: FaultScene = {
    ...parts,
    stackPointer: Register.sp,
    returnRegister: Register.ra,
    baseRegister: () => (at(core.pc).form?.name === "ecall" ? "service" : readField("rs1", at(core.pc).word)),
    jumpRegister: (address) => (at(address).form?.name === "jalr" ? readField("rs1", at(address).word) : undefined),
    jumpHint(address) {
      if (at(address).form?.name === "uret") return "`uret` goes to the address in `uepc`";
      if (!returnedFromMain(scene)) return undefined;
      return "`ret` has nowhere to return to, because nothing called this code: end the program with `li a7, 10` and `ecall`";
    },
  };
  return scene;
}

export function faultOf(exception: Exception, scene: FaultScene): Fault {
  const fault = { ...exceptionFault(exception, scene), kind: REPORTED_KINDS[exception.kind] ?? exception.kind };
  // A first exercise for Ripes or Venus has no ecall to tell it by, and often keeps its numbers at low addresses.
  if (exception.access?.problem !== "nowhere" || scene.baseRegister() !== Register.zero) return fault;
  return {
    ...fault,
    hint: `${fault.hint}. For memory that starts at 0, as in Ripes, set the option \`dialect\` to \`ripes\``,
  };
}

export function unknownEcallHint(number: number): string {
  if (number >= 13 && number <= 16) return "that is MARS's number: here open is 1024, read 63, write 64 and close 57";
  if (number >= 101 && number <= 148) {
    return "at the University of Brasília a trap handler does this: include `MACROSv21.s` first and `SYSTEMv21.s` last";
  }
  return "`a7` chooses the service, as in `li a7, 1`; if the program puts the number in `a0`, set `dialect: venus`";
}
