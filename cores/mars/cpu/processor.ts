import type { CallStackState } from "../../call-stack.ts";
import type { Counter, Probe } from "../../cpu.ts";
import type { Code } from "./code.ts";
import { type Core, Exit, type Flow } from "./core.ts";
import { Counts } from "./counts.ts";
import { accessBytes, Op } from "./decoded.ts";
import type { Exception } from "./exception.ts";
import { runFast } from "./fast-loop.ts";
import { HotCode, NO_FOCUS } from "./hot-code.ts";
import type { Memory } from "./memory.ts";
import { locate, READ } from "./pages.ts";

export interface ProcessorState extends Flow {
  registers: Int32Array;
  pc: number;
  cycles: number;
  instructions: number;
  calls: CallStackState;
}

/**
 * `spinning`: it jumped to that same jump, or it idles. `waiting`: a syscall cannot finish yet, and was not counted.
 * `stopped`: the probe ended the run.
 */
export type Outcome = "ran" | "spinning" | "waiting" | "stopped";

/** What the CPUs have in common: one cycle an instruction, and the fast loop for all that it will take. */
export abstract class Processor<Form = unknown> {
  readonly core: Core;
  readonly memory: Memory<Form>;
  cycles = 0;
  instructions = 0;
  flow: Flow = { inSlot: false, slotTarget: 0, lastJump: undefined, handling: 0 };
  /** The machine puts its services here. It returns false to wait. */
  syscall = (): boolean => false;
  /** `attach` sets it. */
  probe: Probe | undefined;
  private readonly hotCode: HotCode;
  private readonly counts: Counts;
  /** The probe must be asked about every instruction outside translated code, or about each that may touch a watched range. */
  private asks: "all" | "accesses" | "stops" = "stops";
  private asksNext = false;
  /** The code that has been given the focus's stops, and its version then. */
  private marked: Code | undefined;
  private markedVersion = 0;

  /** `slots` are those of the registers, by name. */
  constructor(core: Core, memory: Memory<Form>, slots: ReadonlyMap<string, number>) {
    this.core = core;
    this.memory = memory;
    const slotOf = (name: string): number => slots.get(name) ?? 0;
    core.registers[slotOf("gp")] = memory.layout.globalPointer;
    core.registers[slotOf("sp")] = memory.layout.stackPointer;
    this.hotCode = new HotCode(core, memory.pages, slotOf);
    this.counts = new Counts(memory.pages);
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

  /** Whether it would take an interrupt from this tool now. */
  accepts(_tool: string): boolean {
    return this.interruptsOn;
  }

  attach(probe: Probe | undefined): void {
    const { memory } = this;
    // A program that writes code changes what the probe's own code was written for.
    const focus = probe?.focus?.inline && memory.selfModifying ? undefined : probe?.focus;
    const { reads, writes, inline } = focus ?? NO_FOCUS;
    const watches = reads.length + writes.length > 0;
    this.probe = probe;
    this.hotCode.focus = focus ?? NO_FOCUS;
    this.asks = probe && (!focus || inline) ? "all" : watches ? "accesses" : "stops";
    this.asksNext = this.asks !== "stops";
    this.marked = undefined;
    memory.probe = this.asksNext ? probe : undefined;
    memory.pages.watch(reads, writes);
  }

  countFor(counter: Counter | undefined): void {
    this.counts.handOver(counter);
    this.memory.counter = counter;
    this.hotCode.counts = counter && this.counts;
  }

  /**
   * Runs at most `budget` instructions, from the code that `Memory.fetch` gave.
   * An `Exception` leaves `pc` at the instruction that threw it, which is counted.
   */
  run(code: Code<Form>, budget: number): Outcome {
    const { core, flow, probe } = this;
    const { inSlot } = flow;
    if (code !== this.marked || code.version !== this.markedVersion) this.mark(code);
    this.hotCode.counts?.cover(code, this.instructions);
    if (probe && this.asksNext) return this.runProbed(code, this.asks === "all" ? budget : 1, probe);
    this.count(this.hotCode.run(code, inSlot ? 1 : budget, flow));
    const declined = core.exit === Exit.DECLINED && code.has(core.pc);
    if (probe && declined && (this.asks === "accesses" || code.stopsAt(core.pc))) return this.runProbed(code, 1, probe);
    if (declined) this.hotCode.counts?.once(core.pc);
    return this.conclude(code, inSlot);
  }

  /** Runs the instruction that was `waiting`. The probe and the counter heard of it when it first came up. */
  tryAgain(code: Code<Form>): Outcome {
    this.count(runFast(this.core, code, this.memory.pages, 1));
    return this.conclude(code, this.flow.inSlot);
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

  restore(state: ProcessorState): void {
    const { registers, pc, cycles, instructions, calls, inSlot, slotTarget, lastJump, handling } = state;
    this.core.registers.set(registers);
    this.core.pc = pc;
    this.core.calls.restore(calls);
    this.cycles = cycles;
    this.instructions = instructions;
    this.flow = { inSlot, slotTarget, lastJump, handling };
  }

  /** A handler counts as a call, so that the debugger shows where it came from. */
  protected callHandler(handler: number, resumeAt: number): void {
    this.flow.handling = resumeAt;
    this.core.calls.enter(this.core.pc, handler, resumeAt);
    this.goTo(handler);
  }

  /** The handler has usually changed its return address, so the call is ended by the one that it was entered with. */
  protected endHandlerCall(): void {
    this.core.calls.leave(this.flow.handling);
    this.flow.lastJump = this.core.pc;
  }

  private count(instructions: number): void {
    this.cycles += instructions;
    this.instructions += instructions;
  }

  private mark(code: Code): void {
    if (code.stops.length + this.hotCode.focus.at.length > 0) code.stopAt(this.hotCode.focus.at);
    this.marked = code;
    this.markedVersion = code.version;
  }

  /** Asks the probe before each instruction. It comes back after any that the fast loop does not finish. */
  private runProbed(code: Code<Form>, budget: number, probe: Probe): Outcome {
    const { core, flow, hotCode } = this;
    const { inSlot } = flow;
    for (let left = inSlot ? 1 : budget; ; ) {
      const translated = this.hotCode.focus.inline && !inSlot ? hotCode.runInline(code, left, flow) : 0;
      this.count(translated);
      if (translated > 0) return "ran";
      if (probe.execute(core.pc >>> 0)) return "stopped";
      if (!code.has(core.pc)) return "ran";
      this.count(this.step(code, probe));
      if (core.exit !== Exit.SPENT || --left === 0 || probe !== this.probe || !code.has(core.pc)) break;
    }
    const declined = core.exit === Exit.DECLINED;
    if (this.asks === "accesses") this.asksNext = declined;
    if (declined) this.hotCode.counts?.once(core.pc);
    return this.conclude(code, inSlot);
  }

  /** Gives the fast loop one instruction, and tells the probe of the access that it makes by itself. */
  private step(code: Code, probe: Probe): number {
    const { core } = this;
    const { counts } = this.hotCode;
    const { pages } = this.memory;
    const at = (core.pc - code.start) | 0;
    const op = code.opAt(at);
    const size = accessBytes(op);
    if (size === 0) return runFast(core, code, pages, 1, counts);
    const address = (core.registers[(code.decoded[at] >> 16) & 0xff] + code.decoded[at + 1]) | 0;
    if (op < Op.sw && locate(pages.cache, address, size, READ) >= 0) probe.read(address >>> 0, size);
    const done = runFast(core, code, pages, 1, counts);
    if (op >= Op.sw && done === 1) probe.write(address >>> 0, size);
    return done;
  }

  /** Does what the fast loop left undone. With `inSlot`, it was given just the instruction in a delay slot. */
  private conclude(code: Code<Form>, inSlot: boolean): Outcome {
    const { core } = this;
    const { slotTarget } = this.flow;
    if (core.exit === Exit.JUMPING) return this.jump(code);
    const outcome = core.exit === Exit.DECLINED && code.has(core.pc) ? this.runDeclined(code) : "ran";
    if (inSlot && outcome !== "waiting") this.goTo(slotTarget);
    return outcome;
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
