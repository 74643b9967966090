import type { CallStackState } from "../../call-stack.ts";
import type { Code } from "./code.ts";
import { type Core, Exit } from "./core.ts";
import { Op } from "./decoded.ts";
import type { Exception } from "./exception.ts";
import { HotCode } from "./hot-code.ts";
import type { Memory } from "./memory.ts";
import { SINK } from "./slots.ts";

/** Where the program is, beyond its program counter. */
interface Flow {
  /** The instruction at `pc` is in a delay slot, and `slotTarget` comes after it. */
  inSlot: boolean;
  slotTarget: number;
  /** The last jump that the fast loop did not make itself. It is the one to blame for a bad program counter. */
  lastJump: number | undefined;
  /** The return address that the running handler was entered with. */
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

/** What the CPUs have in common: one cycle an instruction, and the fast loop for all that it will take. */
export abstract class Processor<Form = unknown> {
  readonly core: Core;
  readonly memory: Memory<Form>;
  cycles = 0;
  instructions = 0;
  flow: Flow = { inSlot: false, slotTarget: 0, lastJump: undefined, handling: 0 };
  /** The machine puts its services here. It returns false to wait. */
  syscall = (): boolean => false;
  private readonly hotCode: HotCode;

  constructor(core: Core, memory: Memory<Form>) {
    this.core = core;
    this.memory = memory;
    this.hotCode = new HotCode(core, memory.pages);
  }

  abstract get interruptsOn(): boolean;
  /** By the architecture's name for it, which is not `pc`. */
  abstract register(name: string): number;
  abstract setRegister(name: string, value: number): void;
  /** Enters the program's handler, if it has one for this exception. `tool` names the source of an interrupt. */
  abstract enterHandler(exception: Exception, tool?: string): boolean;
  /** Carries out an instruction that the fast loop declined. Returns the next `pc`, or nothing if it has to wait. */
  protected abstract perform(form: Form | undefined, word: number): number | undefined;

  /**
   * Runs at least one instruction and at most `budget`, from the code that `Memory.fetch` gave.
   * An `Exception` leaves `pc` at the instruction that threw it, which is counted.
   */
  run(code: Code<Form>, budget: number): Outcome {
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

  private jump(code: Code<Form>): Outcome {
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
    // A call to itself is not idle, since it changes a register and the call stack.
    return target === pc && slotIsIdle && code.decodedAt((pc - code.start) | 0)[0] < Op.jalr ? "spinning" : "ran";
  }

  /** False if it is a syscall that has to wait. */
  private runDeclined(code: Code<Form>): boolean {
    const { core } = this;
    let next: number | undefined;
    try {
      next = this.perform(code.formAt(core.pc), code.wordAt(core.pc));
    } catch (thrown) {
      this.count(1);
      throw thrown;
    }
    if (next === undefined) return false;
    this.count(1);
    core.pc = next;
    return true;
  }
}
