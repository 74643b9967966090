import type { CallStackState } from "../../call-stack.ts";
import { Code } from "../../mars/cpu/code.ts";
import { CAUSES, Exception } from "../../mars/cpu/exception.ts";
import { HotCode } from "../../mars/cpu/hot-code.ts";
import type { Memory } from "../../mars/cpu/memory.ts";
import { hex } from "../../support/numerals.ts";
import type { InstructionForm } from "../isa/instructions.ts";
import { Register } from "../isa/registers.ts";
import { Core, Exit } from "./core.ts";
import { FPU_OPERATIONS } from "./fpu.ts";
import { INTEGER_OPERATIONS } from "./integer.ts";
import type { Operation } from "./operation.ts";
import { CAUSE, EPC, SINK, STATUS, VADDR } from "./register-file.ts";

const INTERRUPTS_ON = 1;
const IN_HANDLER = 2;
const INITIAL_STATUS = 0xff11;
const IN_DELAY_SLOT = 1 << 31;
/** The bits of the cause register that each exception sets afresh. */
const CAUSE_BITS = IN_DELAY_SLOT | 0x37c;

const OPERATIONS: ReadonlyMap<string, Operation> = new Map(
  Object.entries({ ...INTEGER_OPERATIONS, ...FPU_OPERATIONS }),
);

export function operationOf(form: InstructionForm): Operation | undefined {
  return OPERATIONS.get(form.name);
}

/** Where the program is, beyond its program counter. */
interface Flow {
  /** The instruction at `pc` is in a delay slot, and `slotTarget` comes after it. */
  inSlot: boolean;
  slotTarget: number;
  /** The last jump that the fast loop did not make itself. It is the one to blame for a bad program counter. */
  lastJump: number | undefined;
  /** The `epc` that the running handler was entered with. */
  handling: number;
}

export interface ProcessorState extends Flow {
  registers: Int32Array;
  pc: number;
  cycles: number;
  instructions: number;
  calls: CallStackState;
}

/** `spinning`: it made a jump to that same jump. `waiting`: a syscall cannot finish yet, and was not counted. */
export type Outcome = "ran" | "spinning" | "waiting";

/** The MIPS32 CPU of MARS 4.5: one cycle an instruction, no privilege, and delay slots only on request. */
export class Processor {
  readonly core: Core;
  cycles = 0;
  instructions = 0;
  flow: Flow = { inSlot: false, slotTarget: 0, lastJump: undefined, handling: 0 };
  private readonly memory: Memory;
  private readonly hotCode: HotCode;
  /** Returns false to wait. */
  private readonly syscall: () => boolean;
  /** For one instruction at a time from RAM. */
  private readonly scratch = new Code(0);

  constructor(memory: Memory, delaySlots: boolean, syscall: () => boolean) {
    this.memory = memory;
    this.syscall = syscall;
    this.core = new Core(delaySlots);
    this.hotCode = new HotCode(this.core, memory.pages);
    this.core.registers[Register.gp] = memory.layout.globalPointer;
    this.core.registers[Register.sp] = memory.layout.stackPointer;
    this.core.registers[STATUS] = INITIAL_STATUS;
  }

  get interruptsOn(): boolean {
    return (this.core.registers[STATUS] & (INTERRUPTS_ON | IN_HANDLER)) === INTERRUPTS_ON;
  }

  /** The code that holds the instruction at `pc`, if there is one. */
  fetch(): Code | undefined {
    const { pc } = this.core;
    const { memory, scratch } = this;
    if (memory.text.has(pc)) return memory.text;
    if (memory.kernelText.has(pc)) return memory.kernelText;
    if (!memory.selfModifying || pc & 3 || !memory.ramAt(pc)) return undefined;
    scratch.start = pc;
    scratch.put(pc, memory.peek(pc, 4));
    return scratch;
  }

  /**
   * Runs at least one instruction and at most `budget`, from the code that `fetch` gave.
   * An `Exception` leaves `pc` at the instruction that threw it, which is counted.
   */
  run(code: Code, budget: number): Outcome {
    const { core, flow } = this;
    const { inSlot, slotTarget } = flow;
    this.count(this.hotCode.run(code, inSlot ? 1 : budget));
    if (core.exit === Exit.JUMPING) return this.jump(code);
    if (core.exit === Exit.DECLINED && code.has(core.pc) && !this.runDeclined(code)) return "waiting";
    if (inSlot) this.goTo(slotTarget);
    return "ran";
  }

  /** Leaves any delay slot behind. */
  goTo(address: number): void {
    this.core.pc = address | 0;
    this.flow.inSlot = false;
  }

  /** Enters the program's handler, if it has one and the exception is of a kind that goes there. */
  enterHandler({ kind, access }: Exception, interruptBits = 0): boolean {
    const { registers, calls, pc } = this.core;
    const { inSlot } = this.flow;
    const handler = this.memory.layout.exceptionHandler | 0;
    const cause = CAUSES[kind];
    if (cause === undefined) return false;
    registers[CAUSE] = (registers[CAUSE] & ~CAUSE_BITS) | (cause << 2) | interruptBits | (inSlot ? IN_DELAY_SLOT : 0);
    registers[EPC] = inSlot ? pc - 4 : pc;
    registers[STATUS] |= IN_HANDLER;
    if (access) registers[VADDR] = access.address;
    if (!this.memory.kernelText.has(handler)) return false;
    this.flow.handling = registers[EPC];
    calls.enter(pc, handler, registers[EPC]);
    this.goTo(handler);
    return true;
  }

  snapshot(): ProcessorState {
    const { registers, pc, calls } = this.core;
    const { cycles, instructions } = this;
    return { ...this.flow, registers: registers.slice(0, SINK), pc, cycles, instructions, calls: calls.snapshot() };
  }

  restore({ registers, pc, cycles, instructions, calls, ...flow }: ProcessorState): void {
    this.core.registers.set(registers);
    this.core.pc = pc;
    this.core.calls.restore(calls);
    this.cycles = cycles;
    this.instructions = instructions;
    const { inSlot, slotTarget, lastJump, handling } = flow;
    this.flow = { inSlot, slotTarget, lastJump, handling };
  }

  private count(instructions: number): void {
    this.cycles += instructions;
    this.instructions += instructions;
  }

  private jump(code: Code): Outcome {
    const { core, flow } = this;
    const { pc, target, delaySlots } = core;
    const slotIsIdle = !delaySlots || (!flow.inSlot && code.has(pc + 4) && code.wordAt(pc + 4) === 0);
    flow.lastJump = pc;
    if (delaySlots) {
      // A jump in a delay slot has the first jump's target as its own slot, as on the hardware.
      core.pc = flow.inSlot ? flow.slotTarget : (pc + 4) | 0;
      flow.inSlot = true;
      flow.slotTarget = target;
    } else {
      core.pc = target;
    }
    return target === pc && slotIsIdle && code.formAt(pc)?.flow !== "call" ? "spinning" : "ran";
  }

  /** False if it is a syscall that has to wait. */
  private runDeclined(code: Code): boolean {
    const { core } = this;
    const { pc } = core;
    const form = code.formAt(pc);
    const word = code.wordAt(pc);
    let next = (pc + 4) | 0;
    try {
      const operation = form && operationOf(form);
      if (operation) operation(core, word, this.memory);
      else if (form?.name === "eret") next = this.leaveHandler();
      else if (form?.name !== "syscall")
        throw new Exception("reserved-instruction", `${hex(word, 8)} is no instruction`);
      else if (!this.syscall()) return false;
    } catch (thrown) {
      this.count(1);
      throw thrown;
    }
    this.count(1);
    core.pc = next;
    return true;
  }

  private leaveHandler(): number {
    const { registers, calls, pc } = this.core;
    registers[STATUS] &= ~IN_HANDLER;
    // The handler has usually moved `epc` past the instruction that it was entered for.
    calls.leave(this.flow.handling);
    this.flow.lastJump = pc;
    return registers[EPC];
  }
}
