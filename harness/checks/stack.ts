import type { MemoryRegion } from "../../cores/architecture.ts";
import type { Cpu } from "../../cores/cpu.ts";
import { signed } from "../../cores/support/numerals.ts";
import type { SourceIndex } from "../program/source-index.ts";
import { type FindingLog, NOWHERE, type Site } from "./log.ts";

/** Where no region says how far the stack reaches, this many words below its start count as stack. */
const SMALL_STACK_WORDS = 64;
/** So far above the lowest point, an address of 32 bits still counts as above it. */
const SAFE_REACH = 2 ** 28;

/** Follows the stack pointer, and sees it go out of line or out of the stack. */
export class StackWatch {
  pointer: number;
  /** The part of memory that is stack at power-on. */
  readonly range: { start: number; end: number };
  /** Nothing is known of a stack that the program places itself. */
  private top: number | undefined;
  private lowest: number;
  /** The program has put its stack among its own data. */
  private amongData = false;
  private readonly misaligned: Site = { address: NOWHERE, cycle: 0 };
  private readonly cpu: Cpu;
  private readonly source: SourceIndex;
  private readonly log: FindingLog;
  /** Calls push their return address, so a stack pointer can never be out of line. */
  private readonly pushes: boolean;

  constructor(cpu: Cpu, source: SourceIndex, log: FindingLog) {
    this.cpu = cpu;
    this.source = source;
    this.log = log;
    const { convention, wordUnits, addressBits } = cpu.architecture;
    this.pushes = convention.returnRegister === undefined;
    this.pointer = this.lowest = this.top = cpu.register(convention.stackPointer);
    const end = this.pointer || 2 ** addressBits;
    const region = this.pushes ? undefined : this.regionAt(end - 1);
    this.range = { start: region?.start ?? end - SMALL_STACK_WORDS * wordUnits, end };
    // Where programs are free to use any memory, what lies under the stack may be theirs.
    if (source.spanAt(this.range.start) || source.spanAt(end - 1)) this.range.start = end;
  }

  /** An aligned stack pointer may move anywhere from `floor` up to `ceiling`, and only `pointer` changes. */
  get floor(): number {
    return this.lowest;
  }

  get ceiling(): number {
    return Math.min(this.top ?? Number.POSITIVE_INFINITY, this.lowest + SAFE_REACH);
  }

  get label(): string {
    const { registers, convention } = this.cpu.architecture;
    return `\`${registers.find(({ name }) => name === convention.stackPointer)?.label}\``;
  }

  /** How far `pointer` is above `other`. */
  above(other: number): number {
    const { addressBits } = this.cpu.architecture;
    return ((this.pointer - other) << (32 - addressBits)) >> (32 - addressBits);
  }

  amount(units: number): string {
    return `${units} ${this.cpu.architecture.unitBits === 8 ? "byte" : "word"}${units === 1 ? "" : "s"}`;
  }

  /** The stack pointer was changed by something other than an instruction. */
  reread(): void {
    this.pointer = this.cpu.register(this.cpu.architecture.convention.stackPointer);
    if (this.top !== undefined && this.above(this.top) > 0) this.top = this.pointer;
  }

  /** The instruction at `site` has changed the stack pointer. A return may leave the program for whatever called it. */
  moved(site: Site, pointer: number, replaced: boolean, returns: boolean): void {
    const { wordUnits, addressBits } = this.cpu.architecture;
    const before = this.pointer;
    this.pointer = pointer;
    if (replaced || returns) {
      if (this.top !== undefined && (this.above(this.top) > 0 || this.above(this.lowest) < 0)) this.top = undefined;
      if (replaced) this.amongData = this.source.spanAt(this.pointer - 1) !== undefined;
      return;
    }
    if (this.above(this.lowest) < 0) {
      this.lowest = this.pointer;
      this.checkRoom(site);
    }
    if (this.top === undefined) return;
    if (this.above(this.top) > 0 && this.above(before) > 0) this.reportEmpty(site, this.above(this.top));
    if (this.pushes || this.pointer % wordUnits === 0 || before % wordUnits !== 0) return;
    Object.assign(this.misaligned, site);
    // A program may keep single characters on the stack, so long as it calls nothing meanwhile.
    if (Math.abs(signed(this.pointer - before, addressBits)) > 1) this.checkAlignment(site);
  }

  checkAlignment(site: Site): void {
    const { misaligned } = this;
    if (misaligned.address === NOWHERE) return;
    const { wordUnits } = this.cpu.architecture;
    if (this.pointer % wordUnits === 0) return;
    if (!this.log.isNew("stack", misaligned.address)) return;
    this.log.add("stack", site, site.address === misaligned.address ? undefined : misaligned, (line) =>
      [
        line ? `At this call ${this.label} is not` : `This line leaves ${this.label} at an address that is not`,
        ` a multiple of ${wordUnits}${line ? `, because of ${line}` : ""}, so no word can be stored there.`,
        ` Always move ${this.label} by a multiple of ${wordUnits}.`,
      ].join(""),
    );
  }

  private reportEmpty(site: Site, excess: number): void {
    this.top = undefined;
    if (!this.log.isNew("stack", site.address)) return;
    const rule = "The stack grows downwards, and you can take off it only as much as you put on.";
    this.log.add(
      "stack",
      site,
      undefined,
      () => `This line moves ${this.label} ${this.amount(excess)} above the start of the stack. ${rule}`,
    );
  }

  private checkRoom(site: Site): void {
    const { pointer } = this;
    if (pointer >= this.range.start && pointer < this.range.end) return;
    const span = this.source.spanAt(pointer);
    const intoProgram = span !== undefined && (span.kind === "code" || !this.amongData);
    const outOfMemory = !this.pushes && this.top !== undefined && !this.regionAt(pointer);
    if (!(intoProgram || outOfMemory) || !this.log.isNew("stack", site.address)) return;
    const place = span ? `into the program, at \`${this.source.describe(pointer)}\`` : "past the end of its memory";
    const advice = "Look for a recursion that never ends, or a loop that puts more on the stack than it takes off.";
    this.log.add("stack", site, undefined, () => `This line makes the stack grow ${place}. ${advice}`);
  }

  private regionAt(address: number): MemoryRegion | undefined {
    return this.cpu.architecture.regions.find(({ start, size }) => address >= start && address < start + size);
  }
}
