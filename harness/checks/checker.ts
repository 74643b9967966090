import type { Cpu } from "../../cores/cpu.ts";
import type { MachineEvent } from "../../cores/events.ts";
import type { Machine } from "../../cores/machine.ts";
import { CodeMemo } from "../analysis/code-memo.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { type Input, isEdit } from "../emulator/inputs.ts";
import type { Observer } from "../emulator/observers.ts";
import { Arrays } from "./arrays.ts";
import { CHECK_KINDS, type CheckKind, type Finding } from "./findings.ts";
import { FindingLog, NOWHERE, type Site } from "./log.ts";
import { MemoryMarks, SET } from "./marks.ts";
import { isTransfer, type Plan, planAt, registersGiven, returnAddressOf } from "./plans.ts";
import { Procedures } from "./procedures.ts";
import { type Rules, Shortcuts } from "./shortcuts.ts";
import { StackWatch } from "./stack.ts";
import { ValueFlow } from "./value-flow.ts";
import { RegisterMarks } from "./values.ts";

/**
 * Runs the checks on a machine: it follows instructions, calls and interrupts, and hands each to the part that judges it.
 * It must be made at power-on, and must see the whole run from there.
 */
export class Checker implements Observer, Rules {
  readonly inline: Shortcuts;
  private readonly machine: Machine;
  private readonly cpu: Cpu;
  private readonly log: FindingLog;
  private readonly plans: CodeMemo<Plan>;
  private readonly arrays: Arrays;
  private readonly registers: RegisterMarks;
  private readonly memory: MemoryMarks;
  private readonly stack: StackWatch;
  private readonly procedures: Procedures;
  private readonly values: ValueFlow;
  /** The instruction that is running, until what it did has been looked at. */
  private plan: Plan | undefined;
  private readonly site: Site = { address: NOWHERE, cycle: 0 };
  /** A call or a return that takes effect after its delay slot. */
  private transfer: Plan | undefined;
  private readonly transferSite: Site = { address: NOWHERE, cycle: 0 };
  /** The CPU's own depth of calls, when it was last looked at. Undefined after an edit. */
  private depth: number | undefined;
  /** The depth of the interrupt handler that is running. A handler follows no convention, so it is not checked. */
  private handler = Number.POSITIVE_INFINITY;
  private entering: Extract<Input, { kind: "call" }> | undefined;

  constructor(emulator: Emulator, kinds: readonly CheckKind[] = CHECK_KINDS) {
    const { cpu, source, program } = emulator;
    const { architecture } = cpu;
    const log = new FindingLog(source, kinds);
    this.machine = emulator.machine;
    this.cpu = cpu;
    this.log = log;
    this.arrays = new Arrays(program, source, architecture, log);
    this.plans = new CodeMemo((address) => planAt(emulator, this.arrays, address));
    this.registers = new RegisterMarks(cpu, log, registersGiven(emulator));
    this.stack = new StackWatch(cpu, source, log);
    this.memory = new MemoryMarks(this.stack.range);
    const { registers, memory, stack } = this;
    this.procedures = new Procedures({ cpu, source, log, registers, memory, stack });
    const state = { arrays: this.arrays, registers, memory, stack, procedures: this.procedures };
    this.values = new ValueFlow(cpu, state, this.site);
    this.inline = new Shortcuts(emulator.machine, cpu, this, state);
  }

  /** In the order in which they were seen. Ask between runs, or from another observer's `stopsAt`. */
  get findings(): readonly Finding[] {
    if (this.machine.status !== "input") this.settle(this.cpu.pc);
    return this.log.findings;
  }

  execute(address: number): void {
    this.settle(address);
    this.begin(this.planAt(address), address, this.machine.cycles);
    this.check();
  }

  planAt(address: number): Plan {
    return this.plans.at(address);
  }

  begin(plan: Plan, address: number, cycle: number): Site {
    this.plan = plan;
    this.site.address = address;
    this.site.cycle = cycle;
    return this.site;
  }

  check(): void {
    if (this.inHandler) this.values.trust(this.plan as Plan);
    else this.values.check(this.plan as Plan);
  }

  read(address: number, size: number): void {
    if (this.plan && !this.inHandler) this.values.read(this.plan, address, size);
  }

  write(address: number, size: number): void {
    this.plans.written(address, size);
    if (this.plan && !this.inHandler) this.values.write(this.plan, address, size);
    else this.memory.fill(address, size, SET);
  }

  /** Without this, the call or the return that an interrupt comes straight after would go unseen. */
  interrupt(): void {
    this.settle(this.cpu.pc);
  }

  handOver(): boolean {
    this.settle(this.cpu.pc);
    return !this.inHandler && !this.transfer;
  }

  takeBack(jump: Site | undefined): void {
    this.plan = undefined;
    this.depth = this.cpu.calls.depth;
    const plan = jump && this.planAt(jump.address);
    if (!plan || !isTransfer(plan)) return;
    this.transfer = plan;
    Object.assign(this.transferSite, jump);
  }

  event(event: MachineEvent): void {
    if (event.kind === "call" && this.plan?.serviceArguments && !this.inHandler)
      this.values.serve(event, this.plan.serviceArguments);
  }

  input(input: Input): void {
    if (!isEdit(input)) return;
    this.settle(this.cpu.pc);
    this.depth = undefined;
    if (input.kind === "register") this.registers.setByName(input.name);
    else if (input.kind === "return") this.procedures.finish();
    else if (input.kind === "call") this.entering = input;
    else if (input.kind === "memory") {
      this.memory.fill(input.address, input.units.length, SET);
      this.plans.written(input.address, input.units.length);
    }
  }

  private get inHandler(): boolean {
    return this.handler !== Number.POSITIVE_INFINITY;
  }

  /** Looks at what the last instruction did, now that `next` is the one to run. */
  private settle(next: number): void {
    const { plan, site } = this;
    const { depth } = this.cpu.calls;
    const grown = depth - (this.depth ?? this.afterEdit(depth));
    this.plan = undefined;
    this.depth = depth;
    if (this.inHandler) {
      if (depth >= this.handler) return;
      this.handler = Number.POSITIVE_INFINITY;
      this.stack.reread();
      return;
    }
    // Only a call goes deeper, and by one. Anything more is an interrupt or an exception.
    const interrupted = grown > (plan?.flow === "call" ? 1 : 0);
    if (interrupted) this.handler = depth;
    if (!plan) return;
    if (plan.serviceArguments) this.values.finishService(plan, this.machine.status === "running");
    if (interrupted) return;
    if (plan.stackPointer !== "kept") this.moveStack(plan, site);
    if (this.transfer) {
      this.follow(this.transfer, this.transferSite, next);
      this.transfer = undefined;
    } else if (
      (plan.flow === "call" && grown > 0) ||
      plan.flow === "maybeReturn" ||
      (plan.flow === "return" && (grown < 0 || plan.delaySlot || next !== site.address + plan.size))
    ) {
      if (plan.delaySlot) {
        this.transfer = plan;
        Object.assign(this.transferSite, site);
      } else this.follow(plan, site, next);
    }
  }

  moveStack({ stackPointer, flow }: Plan, site: Site): void {
    const pointer = this.registers.value(this.procedures.stackPointer);
    this.stack.moved(site, pointer, stackPointer === "replaced", flow === "return");
    this.procedures.stackMoved(site, pointer);
  }

  follow(plan: Plan, site: Site, next: number): void {
    if (plan.flow === "call") this.procedures.enter(site, next, returnAddressOf(plan, site.address));
    else if (plan.flow === "return" || next === this.procedures.top?.returnTo) {
      // After a jump in disguise there is no telling what the registers are meant to hold.
      if (!this.procedures.leave(site, next)) this.registers.marks.fill(SET);
    }
  }

  private afterEdit(depth: number): number {
    const { entering, cpu } = this;
    this.entering = undefined;
    this.stack.reread();
    if (entering) {
      const { returnRegister } = cpu.architecture.convention;
      if (returnRegister) this.registers.setByName(returnRegister);
      else this.memory.fill(this.stack.pointer, cpu.architecture.wordUnits, SET);
      this.procedures.enter({ address: NOWHERE, cycle: 0 }, entering.target, entering.returnTo);
    }
    return depth;
  }
}

/** Attaches the checks to a machine at power-on. A machine with no CPU to look into has none. */
export function watchWithChecks(emulator: Emulator, kinds?: readonly CheckKind[]): Checker | undefined {
  if (!emulator.machine.cpu?.architecture.effects || kinds?.length === 0) return undefined;
  const checker = new Checker(emulator, kinds);
  emulator.observe(checker);
  return checker;
}
