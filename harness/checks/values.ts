import type { Architecture } from "../../cores/architecture.ts";
import type { Cpu } from "../../cores/cpu.ts";
import type { CheckKind } from "./findings.ts";
import { type FindingLog, NOWHERE, type Site } from "./log.ts";
import { FROM_UNSET_MEMORY, isLeftByCall, type Move, neverSet, registerOf, SET } from "./marks.ts";
import { numbersOf } from "./plans.ts";

/** The mark of each register, and the instruction that the mark comes from. */
export class RegisterMarks {
  marks: Int32Array;
  /** The depth of calls at which each register was last written. */
  writtenAtDepth: Int32Array;
  /** 1 where its value was last loaded from the stack. */
  popped: Uint8Array;
  /** Room for the marks that one instruction copies, since it may swap them. */
  readonly copied = new Int32Array(4);
  depth = 0;
  causeAddresses: Float64Array;
  causeCycles: Float64Array;
  /** By register, where its value is to be found while the CPU itself is out of date. */
  words: readonly Int32Array[] | undefined;
  private readonly cpu: Cpu;
  private readonly architecture: Architecture;
  private readonly log: FindingLog;

  constructor(cpu: Cpu, log: FindingLog, given: readonly string[]) {
    const { architecture } = cpu;
    const { registers } = architecture;
    this.cpu = cpu;
    this.architecture = architecture;
    this.log = log;
    this.marks = Int32Array.from(registers, ({ name }, number) => (given.includes(name) ? SET : neverSet(number)));
    this.writtenAtDepth = new Int32Array(registers.length).fill(NOWHERE);
    this.popped = new Uint8Array(registers.length);
    this.causeAddresses = new Float64Array(registers.length).fill(NOWHERE);
    this.causeCycles = new Float64Array(registers.length);
  }

  move(move: Move): void {
    this.marks = move(this.marks);
    this.writtenAtDepth = move(this.writtenAtDepth);
    this.popped = move(this.popped);
    this.causeAddresses = move(this.causeAddresses);
    this.causeCycles = move(this.causeCycles);
  }

  value(register: number): number {
    return this.words ? this.words[register][0] >>> 0 : this.cpu.register(this.architecture.registers[register].name);
  }

  put(register: number, mark: number, cause: Site): void {
    this.marks[register] = mark;
    this.writtenAtDepth[register] = this.depth;
    this.popped[register] = 0;
    if (mark === SET) return;
    this.causeAddresses[register] = cause.address;
    this.causeCycles[register] = cause.cycle;
  }

  /** `to` gets a mark that `from` had, and keeps the line that is behind it. */
  inherit(to: number, mark: number, from: number): void {
    this.marks[to] = mark;
    this.writtenAtDepth[to] = this.depth;
    this.popped[to] = 0;
    this.causeAddresses[to] = this.causeAddresses[from];
    this.causeCycles[to] = this.causeCycles[from];
  }

  /** From outside the program. A pair is set with its halves. */
  setByName(name: string): void {
    const parts = this.architecture.registers.find((each) => each.name === name)?.parts ?? [];
    for (const register of numbersOf(this.architecture, [name, ...parts])) this.marks[register] = SET;
  }

  causeOf(register: number): Site {
    return { address: this.causeAddresses[register], cycle: this.causeCycles[register] };
  }

  /** The instruction at `site` uses a register whose mark forbids it. One mistake is reported once, so it is then set. */
  reportUse(register: number, site: Site): void {
    const mark = this.marks[register];
    this.marks[register] = SET;
    this.report(mark, site, register);
  }

  /** Without a `register`, the value is used straight from memory. */
  report(mark: number, site: Site, register?: number): void {
    const kind: CheckKind =
      mark === FROM_UNSET_MEMORY ? "unset-memory" : isLeftByCall(mark) ? "temporary-after-call" : "unset-register";
    if (!this.log.isNew(kind, site.address)) return;
    const { registers, convention } = this.architecture;
    const label = (number: number): string => `\`${registers[number].label}\``;
    const used = register === undefined ? "a value in memory" : label(register);
    this.log.add(kind, site, register === undefined ? undefined : this.causeOf(register), (line) => {
      if (kind === "unset-memory") {
        const origin = line ? `${used}, which ${line} loaded from memory` : "memory";
        return `This line uses ${origin} that holds no value yet. Store a value there first, and check the offset.`;
      }
      const original = label(registerOf(mark));
      const copy = `This line uses ${used}, which ${line ? `${line} copied` : "is a copy"} from ${original}`;
      if (kind === "unset-register")
        return used === original
          ? `This line uses ${used}, but nothing has put a value in it. Set it first, even if you want 0.`
          : `${copy}, but nothing has put a value in ${original}. Set it first, even if you want 0.`;
      const safe = label(numbersOf(this.architecture, convention.saved)[0]);
      const advice = `Keep the value on the stack, or in a saved register such as ${safe}.`;
      return used === original && this.writtenAtDepth[registerOf(mark)] === NOWHERE
        ? `This line uses ${used} after the call on ${line ?? "an earlier line"}, and a call may change ${used}. ${advice}`
        : `This line uses ${used}, which has the value of ${original} from after a call, and a call may change ${original}. ${advice}`;
    });
  }
}
