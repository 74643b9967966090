import type { Cpu } from "../../cores/cpu.ts";
import type { HostCall, MachineEvent } from "../../cores/events.ts";
import type { Machine } from "../../cores/machine.ts";
import { CodeMemo } from "../analysis/code-memo.ts";
import type { Emulator } from "../emulator/emulator.ts";
import type { Input } from "../emulator/inputs.ts";
import type { Observer } from "../emulator/observers.ts";
import { Arrays } from "./arrays.ts";
import { CHECK_KINDS, type CheckKind, type Finding } from "./findings.ts";
import { FindingLog, NOWHERE, type Site } from "./log.ts";
import { FROM_UNSET_MEMORY, isLeftByCall, MemoryMarks, registerOf, SET } from "./marks.ts";
import { type Access, isTransfer, numbersOf, type Plan, planAt, registersGiven, returnAddressOf } from "./plans.ts";
import { Procedures } from "./procedures.ts";
import { type Rules, Shortcuts } from "./shortcuts.ts";
import { StackWatch } from "./stack.ts";
import { RegisterMarks } from "./values.ts";

/** By the service's name: the argument that programs rightly leave as it is, since any value will do. */
const IDLE_ARGUMENTS: readonly [service: RegExp, index: number][] = [
  [/^(random|set seed)/, 0],
  [/^open file/, 2],
];
/** A larger block from the heap is usually a screen or a table that is meant to start as zeros. */
const LARGEST_BLOCK = 1024;

/** Runs the checks on a machine. It must be made at power-on, and must see the whole run from there. */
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
  /** These hold the count and the list of the program's arguments at power-on, and the count may be 0. */
  private readonly programArguments: readonly number[];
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
  /** The marks of the addresses that the running instruction loads from and stores at. */
  private readonly pointers = { load: SET, store: SET };
  /** How many of its registers the running instruction has loaded. */
  private loaded = 0;
  private carried = SET;
  private allocated = 0;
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
    const { temporaries, arguments: names } = architecture.convention;
    this.programArguments = temporaries ? numbersOf(architecture, names.slice(0, 2)) : [];
    const { arrays, procedures } = this;
    this.inline = new Shortcuts(emulator.machine, cpu, this, { arrays, registers, memory, stack, procedures });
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
    const { site } = this;
    const { marks } = this.registers;
    const plan = this.plan as Plan;
    this.loaded = 0;
    if (this.inHandler) {
      this.trust(plan);
      return;
    }

    for (const register of plan.uses) if (marks[register] < SET) this.use(register);
    if (plan.loadsAt) this.pointers.load = this.pointerOf(plan.loadsAt);
    if (plan.storesAt) this.pointers.store = this.pointerOf(plan.storesAt);
    if (plan.readsSaved.length > 0) this.procedures.reading(plan);
    if (plan.changesSaved.length > 0) this.procedures.changing(plan, site);
    if (plan.copiesTo.length > 0) this.copy(plan);
    // A system call's results come after its arguments have been looked at.
    else if (!plan.serviceArguments) this.compute(plan);
  }

  read(address: number, size: number): void {
    const { plan, registers, site } = this;
    if (!plan?.loadsAt || this.inHandler) return;
    const mark = this.memory.at(address);
    this.checkBounds(plan.loadsAt, this.pointers.load, address, size, "reads");
    if (plan.usesMemory && mark < SET) registers.report(mark, site);
    this.carried = plan.copiesMemory ? mark : SET;
    // Two halves may come in one access or in two, and a double fills two registers.
    const count = Math.min(plan.loads.length - this.loaded, size);
    for (let part = 0; part < count; part++) {
      const register = plan.loads[this.loaded++];
      registers.put(register, part === 0 ? mark : this.memory.at(address + (part * size) / count), site);
      registers.popped[register] = Number(address >= this.stack.pointer && address < this.stack.range.end);
    }
  }

  write(address: number, size: number): void {
    const { plan, memory } = this;
    this.plans.written(address, size);
    if (!plan || this.inHandler) {
      memory.fill(address, size, SET);
      return;
    }
    memory.fill(
      address,
      size,
      plan.stores.length > 0 ? this.markToStore(plan, address) : plan.copiesMemory ? this.carried : SET,
    );
    if (plan.storesAt) this.checkBounds(plan.storesAt, this.pointers.store, address, size, "writes");
    else if (plan.serviceArguments) this.checkBuffer(plan.serviceArguments, address, size);
    if (plan.flow !== "call") this.procedures.stored(plan, address, size, this.site);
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
      this.serve(event, this.plan.serviceArguments);
  }

  input(input: Input): void {
    if (input.kind === "key" || input.kind === "text" || input.kind === "close" || input.kind === "tape") return;
    this.settle(this.cpu.pc);
    this.depth = undefined;
    if (input.kind === "register") this.registers.setByName(input.name);
    else if (input.kind === "return") this.procedures.finish();
    else if (input.kind === "call") this.entering = input;
    else {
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
    if (plan.serviceArguments) this.finishService(plan);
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

  private trust({ writes, copiesTo, loads }: Plan): void {
    const { marks } = this.registers;
    for (const register of writes) marks[register] = SET;
    for (const register of copiesTo) marks[register] = SET;
    for (const register of loads) marks[register] = SET;
  }

  private use(register: number): void {
    const { registers } = this;
    const mark = registers.marks[register];
    const countsArguments =
      registers.depth === 0 && !isLeftByCall(mark) && this.programArguments.includes(registerOf(mark));
    if (!countsArguments) registers.reportUse(register, this.site);
  }

  private copy({ copiesTo, copiesFrom }: Plan): void {
    const { registers, site } = this;
    const { marks, copied } = registers;
    for (let part = 0; part < copiesFrom.length; part++) {
      const from = copiesFrom[part];
      // To move a temporary after a call is to count on its value, which saving it on the stack is not.
      if (isLeftByCall(marks[from]) && registers.writtenAtDepth[from] === NOWHERE && this.procedures.madeLastCall)
        registers.reportUse(from, site);
      copied[part] = marks[from];
    }
    for (let part = 0; part < copiesTo.length; part++) {
      if (copied[part] > SET || copied[part] === FROM_UNSET_MEMORY)
        registers.inherit(copiesTo[part], copied[part], copiesFrom[part]);
      else registers.put(copiesTo[part], copied[part], site);
    }
  }

  private compute({ operands, writes, adds, named }: Plan): void {
    const { registers } = this;
    let [pointer, from, pointers] = [SET, 0, 0];
    for (const register of operands) {
      const mark = registers.marks[register];
      if (mark <= SET || mark === pointer) continue;
      if (pointers++ > 0) this.arrays.join(pointer, mark);
      pointer = mark;
      from = register;
    }
    // `CP` and `IFE` compare with a label that is a constant of the instruction.
    if (pointers > 0 && named !== SET && named !== pointer) this.arrays.join(pointer, named);
    for (const register of writes) {
      if (named === SET && adds && pointers === 1) registers.inherit(register, pointer, from);
      else registers.put(register, named, this.site);
    }
  }

  private pointerOf({ registers, array }: Access): number {
    if (array !== SET || registers.length === 0) return array;
    const { marks } = this.registers;
    const mark = marks[registers[0]];
    return marks[registers[registers.length - 1]] === mark ? mark : SET;
  }

  private markToStore({ stores }: Plan, address: number): number {
    const { registers, stack } = this;
    // The order of a pair's two stores differs among instructions, so each gets the mark that alarms the least.
    let mark = registers.marks[stores[0]];
    for (const register of stores)
      if (registers.marks[register] !== mark) mark = Math.min(SET, Math.max(mark, registers.marks[register]));
    const isSaved = address >= stack.range.start && address <= stack.range.end;
    if (!isLeftByCall(mark) || isSaved || !this.procedures.madeLastCall) return mark;
    registers.reportUse(stores[0], this.site);
    return SET;
  }

  private checkBounds(at: Access, mark: number, address: number, size: number, verb: "reads" | "writes"): void {
    if (mark <= SET || this.arrays.allows(mark, address, size, false)) return;
    this.arrays.report(
      mark,
      address,
      verb,
      this.site,
      at.array === SET ? this.registers.causeOf(at.registers[0]) : this.site,
    );
  }

  private checkBuffer(serviceArguments: readonly number[], address: number, size: number): void {
    const { registers, cpu } = this;
    const pointer = serviceArguments.find((each) => cpu.register(cpu.architecture.registers[each].name) === address);
    const mark = pointer === undefined ? SET : registers.marks[pointer];
    if (pointer !== undefined && mark > SET && !this.arrays.allows(mark, address, size, true))
      this.arrays.report(mark, address, "writes", this.site, registers.causeOf(pointer));
  }

  private serve({ name, args }: HostCall, serviceArguments: readonly number[]): void {
    for (let index = 0; index < args.length; index++) {
      if (!(this.registers.marks[serviceArguments[index]] < SET)) continue;
      if (!IDLE_ARGUMENTS.some(([service, idle]) => idle === index && service.test(name)))
        this.registers.reportUse(serviceArguments[index], this.site);
    }
    if (name === "allocate" && args[0] <= LARGEST_BLOCK) this.allocated = args[0];
  }

  private finishService({ writes }: Plan): void {
    const { cpu, allocated } = this;
    // Most services leave most of these alone, so they do not count as changed by a procedure.
    for (const register of writes) this.registers.marks[register] = SET;
    this.allocated = 0;
    if (allocated > 0 && this.machine.status === "running")
      this.memory.fill(cpu.register(cpu.architecture.convention.results[0]), allocated, FROM_UNSET_MEMORY);
  }
}

/** Attaches the checks to a machine at power-on. A machine with no CPU to look into has none. */
export function watchWithChecks(emulator: Emulator, kinds?: readonly CheckKind[]): Checker | undefined {
  if (!emulator.machine.cpu?.architecture.effects || kinds?.length === 0) return undefined;
  const checker = new Checker(emulator, kinds);
  emulator.observe(checker);
  return checker;
}
