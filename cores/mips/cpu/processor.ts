import { Exception } from "../../mars/cpu/exception.ts";
import type { Memory } from "../../mars/cpu/memory.ts";
import { Processor } from "../../mars/cpu/processor.ts";
import { destination, FCC } from "../../mars/cpu/slots.ts";
import { hex, signed } from "../../support/numerals.ts";
import { branchIsTaken } from "../isa/dataflow.ts";
import type { InstructionForm } from "../isa/instructions.ts";
import { MipsCore } from "./core.ts";
import { FPU_OPERATIONS } from "./fpu.ts";
import { INTEGER_OPERATIONS } from "./integer.ts";
import type { Operation } from "./operation.ts";
import { CAUSE, EPC, SLOTS, STATUS, slotOf, VADDR } from "./register-file.ts";
import { RELEASE_2_OPERATIONS } from "./release2.ts";

/** The code that each kind puts in the cause register. Other kinds never reach a handler. */
const CAUSES: Readonly<Record<string, number | undefined>> = {
  interrupt: 0,
  "address-load": 4,
  "address-store": 5,
  syscall: 8,
  break: 9,
  "reserved-instruction": 10,
  overflow: 12,
  trap: 13,
};
const INTERRUPT_BITS: Readonly<Record<string, number>> = {
  keyboard: 1 << 8,
  "text display": 1 << 9,
  "lab counter": 1 << 10,
  "lab keypad": 1 << 11,
  timer: 1 << 15,
};

const INTERRUPTS_ON = 1;
const IN_HANDLER = 2;
const INITIAL_STATUS = 0xff11;
const IN_DELAY_SLOT = 1 << 31;
/** The bits of the cause register that each exception sets afresh. As in MARS, the lab's stay until the program clears them. */
const CAUSE_BITS = IN_DELAY_SLOT | 0x837c;

const OPERATIONS: ReadonlyMap<string, Operation> = new Map(
  Object.entries({ ...INTEGER_OPERATIONS, ...FPU_OPERATIONS, ...RELEASE_2_OPERATIONS }),
);

export function operationOf(form: InstructionForm): Operation | undefined {
  return OPERATIONS.get(form.name);
}

/** The MIPS32 CPU of MARS 4.5: no privilege, and delay slots only on request. */
export class MipsProcessor extends Processor<InstructionForm> {
  declare readonly core: MipsCore;

  constructor(memory: Memory<InstructionForm>, delaySlots: boolean) {
    super(new MipsCore(delaySlots), memory, SLOTS);
    this.core.registers[STATUS] = INITIAL_STATUS;
  }

  get interruptsOn(): boolean {
    return (this.core.registers[STATUS] & (INTERRUPTS_ON | IN_HANDLER)) === INTERRUPTS_ON;
  }

  register(name: string): number {
    return this.core.registers[slotOf(name)];
  }

  setRegister(name: string, value: number): void {
    const slot = destination(slotOf(name));
    this.core.registers[slot] = slot === FCC ? value & 0xff : value;
  }

  enterHandler({ kind, access }: Exception, tool?: string): boolean {
    const interruptBits = tool ? INTERRUPT_BITS[tool] : 0;
    const { registers, pc } = this.core;
    const { inSlot } = this.flow;
    const handler = this.memory.layout.exceptionHandler | 0;
    const cause = CAUSES[kind];
    if (cause === undefined) return false;
    registers[CAUSE] = (registers[CAUSE] & ~CAUSE_BITS) | (cause << 2) | interruptBits | (inSlot ? IN_DELAY_SLOT : 0);
    registers[EPC] = inSlot ? pc - 4 : pc;
    registers[STATUS] |= IN_HANDLER;
    if (access) registers[VADDR] = access.address;
    if (!this.memory.kernelText.has(handler)) return false;
    this.callHandler(handler, registers[EPC]);
    return true;
  }

  protected perform(form: InstructionForm | undefined, word: number, following: number): number | undefined {
    const operation = form && operationOf(form);
    if (operation) operation(this.core, word, this.memory);
    else if (form?.name === "eret") return this.leaveHandler();
    else if (form?.flow === "branch") return this.branchLikely(form, word, following);
    else if (form?.name !== "syscall")
      throw new Exception("reserved-instruction", `${hex(word, 8)} is not an instruction`);
    else if (!this.syscall()) return undefined;
    return following;
  }

  /** These are the only branches that the fast loop declines. */
  private branchLikely(form: InstructionForm, word: number, following: number): number {
    const taken = branchIsTaken(form, word, this.core.registers);
    const target = (following + 4 * signed(word, 16)) | 0;
    if (!this.core.delaySlots) return taken ? target : following;
    if (!taken) return (following + 4) | 0;
    this.flow.inSlot = true;
    this.flow.slotTarget = target;
    return following;
  }

  private leaveHandler(): number {
    const { registers } = this.core;
    registers[STATUS] &= ~IN_HANDLER;
    this.endHandlerCall();
    return registers[EPC];
  }
}
