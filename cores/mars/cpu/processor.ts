import type { CallStackState } from "../../call-stack.ts";
import type { Code } from "./code.ts";
import { type Core, Exit, type Flow } from "./core.ts";
import { Op } from "./decoded.ts";
import type { Exception } from "./exception.ts";
import { HotCode } from "./hot-code.ts";
import type { Memory } from "./memory.ts";

export interface ProcessorState extends Flow {
  registers: Int32Array;
  pc: number;
  cycles: number;
  instructions: number;
  calls: CallStackState;
}

/** `spinning`: it jumped to that same jump, or it idles. `waiting`: a syscall cannot finish yet, and was not counted. */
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
  protected abstract perform(form: Form | undefined, word: number, following: number): number | undefined;
  /** The instruction has been carried out, and will be again and again until an interrupt comes. */
  protected idles(_form: Form | undefined): boolean {
    return false;
  }

  /**
   * Runs at least one instruction and at most `budget`, from the code that `Memory.fetch` gave.
   * An `Exception` leaves `pc` at the instruction that threw it, which is counted.
   */
  run(code: Code<Form>, budget: number): Outcome {
    const { core, flow } = this;
    const { inSlot, slotTarget } = flow;
    this.count(this.hotCode.run(code, inSlot ? 1 : budget, flow));
    if (core.exit === Exit.JUMPING) return this.jump(code);
    const outcome = core.exit === Exit.DECLINED && code.has(core.pc) ? this.runDeclined(code) : "ran";
    if (inSlot && outcome !== "waiting") this.goTo(slotTarget);
    return outcome;
  }

  /** Sets the registers that a call to `target` would. */
  link(_target: number, returnTo: number): void {
    this.setRegister("ra", returnTo);
  }

  /** Leaves any delay slot behind. */
  goTo(address: number): void {
    this.core.pc = address | 0;
    this.flow.inSlot = false;
  }

  snapshot(): ProcessorState {
    const { registers, slotsInUse, pc, calls } = this.core;
    const { cycles, instructions } = this;
    return {
      registers: registers.slice(0, slotsInUse),
      pc,
      cycles,
      instructions,
      calls: calls.snapshot(),
      // With the spread first, the engine would give every snapshot a shape of its own.
      ...this.flow,
    };
  }

  restore({
    registers,
    pc,
    cycles,
    instructions,
    calls,
    inSlot,
    slotTarget,
    lastJump,
    handling,
  }: ProcessorState): void {
    this.core.registers.set(registers);
    this.core.pc = pc;
    this.core.calls.restore(calls);
    this.cycles = cycles;
    this.instructions = instructions;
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
    return target === pc && slotIsIdle && code.opAt((pc - code.start) | 0) < Op.jalr ? "spinning" : "ran";
  }

  private runDeclined(code: Code<Form>): Outcome {
    const { core } = this;
    const form = code.formAt(core.pc);
    let next: number | undefined;
    try {
      next = this.perform(form, code.instructionAt(core.pc), (code.start + code.after((core.pc - code.start) | 0)) | 0);
    } catch (thrown) {
      this.count(1);
      throw thrown;
    }
    if (next === undefined) return "waiting";
    this.count(1);
    core.pc = next;
    return this.idles(form) ? "spinning" : "ran";
  }
}
