import type { Cpu } from "../../cores/cpu.ts";
import type { HostCall } from "../../cores/events.ts";
import type { Arrays } from "./arrays.ts";
import { NOWHERE, type Site } from "./log.ts";
import { FROM_UNSET_MEMORY, isLeftByCall, type MemoryMarks, registerOf, SET } from "./marks.ts";
import { type Access, numbersOf, type Plan } from "./plans.ts";
import type { Procedures } from "./procedures.ts";
import type { State } from "./room.ts";
import type { StackWatch } from "./stack.ts";
import type { RegisterMarks } from "./values.ts";

/** By the service's name: the argument that programs rightly leave as it is, since any value will do. */
const IDLE_ARGUMENTS: readonly [service: RegExp, index: number][] = [
  [/^(random|set seed)/, 0],
  [/^open file/, 2],
];
/** A larger block from the heap is usually a screen or a table that is meant to start as zeros. */
const LARGEST_BLOCK = 1024;

/** Carries the marks along with the values that an instruction moves, and reports the uses that a mark forbids. */
export class ValueFlow {
  private readonly cpu: Cpu;
  private readonly arrays: Arrays;
  private readonly registers: RegisterMarks;
  private readonly memory: MemoryMarks;
  private readonly stack: StackWatch;
  private readonly procedures: Procedures;
  private readonly site: Readonly<Site>;
  /** These hold the count and the list of the program's arguments at power-on, and the count may be 0. */
  private readonly programArguments: readonly number[];
  /** The marks of the addresses that the running instruction loads from and stores at. */
  private readonly pointers = { load: SET, store: SET };
  /** How many of its registers the running instruction has loaded. */
  private loaded = 0;
  private carried = SET;
  private allocated = 0;

  /** The checker keeps `site` at the instruction that is running. */
  constructor(cpu: Cpu, state: State, site: Readonly<Site>) {
    const { temporaries, arguments: names } = cpu.architecture.convention;
    this.cpu = cpu;
    this.arrays = state.arrays;
    this.registers = state.registers;
    this.memory = state.memory;
    this.stack = state.stack;
    this.procedures = state.procedures;
    this.site = site;
    this.programArguments = temporaries ? numbersOf(cpu.architecture, names.slice(0, 2)) : [];
  }

  /** The instruction is about to run. */
  check(plan: Plan): void {
    const { site } = this;
    const { marks } = this.registers;
    this.loaded = 0;
    for (const register of plan.uses) if (marks[register] < SET) this.use(register);
    if (plan.loadsAt) this.pointers.load = this.pointerOf(plan.loadsAt);
    if (plan.storesAt) this.pointers.store = this.pointerOf(plan.storesAt);
    if (plan.readsSaved.length > 0) this.procedures.reading(plan);
    if (plan.changesSaved.length > 0) this.procedures.changing(plan, site);
    if (plan.copiesTo.length > 0) this.copy(plan);
    // A system call's results come after its arguments have been looked at.
    else if (!plan.serviceArguments) this.compute(plan);
  }

  read(plan: Plan, address: number, size: number): void {
    const { registers, site } = this;
    if (!plan.loadsAt) return;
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

  write(plan: Plan, address: number, size: number): void {
    const copied = plan.copiesMemory ? this.carried : SET;
    this.memory.fill(address, size, plan.stores.length > 0 ? this.markToStore(plan, address) : copied);
    if (plan.storesAt) this.checkBounds(plan.storesAt, this.pointers.store, address, size, "writes");
    else if (plan.serviceArguments) this.checkBuffer(plan.serviceArguments, address, size);
    if (plan.flow !== "call") this.procedures.stored(plan, address, size, this.site);
  }

  /** In the place of `check`: whatever the instruction gives counts as set. */
  trust({ writes, copiesTo, loads }: Plan): void {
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

  serve({ name, args }: HostCall, serviceArguments: readonly number[]): void {
    for (let index = 0; index < args.length; index++) {
      if (!(this.registers.marks[serviceArguments[index]] < SET)) continue;
      if (!IDLE_ARGUMENTS.some(([service, idle]) => idle === index && service.test(name)))
        this.registers.reportUse(serviceArguments[index], this.site);
    }
    if (name === "allocate" && args[0] <= LARGEST_BLOCK) this.allocated = args[0];
  }

  finishService({ writes }: Plan, hasSucceeded: boolean): void {
    const { cpu, allocated } = this;
    // Most services leave most of these alone, so they do not count as changed by a procedure.
    for (const register of writes) this.registers.marks[register] = SET;
    this.allocated = 0;
    if (allocated > 0 && hasSucceeded)
      this.memory.fill(cpu.register(cpu.architecture.convention.results[0]), allocated, FROM_UNSET_MEMORY);
  }
}
