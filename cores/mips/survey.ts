import type { Assembly } from "../backend.ts";
import type { HostPick } from "../mars/choose-host.ts";
import { contains, type MemoryLayout } from "../mars/memory-map.ts";
import { Survey } from "../mars/survey.ts";
import { signed } from "../support/numerals.ts";
import { listOf } from "../support/suggest.ts";
import { findInstruction, type InstructionForm, readField } from "./isa/instructions.ts";
import { Register } from "./isa/registers.ts";
import { isTetrisService } from "./tetris/services.ts";

const OPEN_FILE = 13;
const OPEN_GAME = 100;

export class MipsSurvey extends Survey {
  /** False only where it is plain that it does not: it never loads 13, and each syscall has its number spelt out. */
  mayOpenFiles = false;
  /** It gives syscall 100 two arguments, where Tetris takes none. */
  private sizesGame = false;
  /** The registers written since the last syscall or jump. */
  private readonly fresh = new Set<number>();
  private afterDevicePage = false;

  constructor(program: Assembly, layout: MemoryLayout) {
    super(layout);
    this.readSegments(program, (words, address) => {
      this.waits ||= contains(layout.kernelText, address);
      for (let at = 0; at + 4 <= words.byteLength; at += 4) this.read(words.getInt32(at, true));
    });
    this.mayOpenFiles ||= this.services.has(undefined);
  }

  /** Other courses number the services of their own games from 100 too. */
  tetris({ sources }: Assembly): HostPick<"tetris"> | undefined {
    const numbers = [...this.services].filter((number) => number !== undefined);
    const used = numbers.filter(isTetrisService).sort();
    const foreign = this.sizesGame || numbers.some((number) => number > OPEN_GAME && !isTetrisService(number));
    // One number alone is as likely a slip.
    if (used.length < 2 || (foreign && !Object.values(sources).some((text) => /tetris/i.test(text)))) return undefined;
    return { host: "tetris", because: `the source uses syscalls ${listOf(used.map(String), "and")}` };
  }

  private read(word: number): void {
    const form = findInstruction(word);
    if (!form) return;
    const immediate = signed(word, 16);
    this.waits ||= form.flow === "branch";
    if (form.name === "syscall") this.readSyscall();
    else if (form.flow !== "next") this.fresh.clear();
    if (form.fields[0] === "rt") this.readImmediateForm(form, word);
    else if (form.fields[0] === "rd") this.assign(readField("rd", word), undefined);
    // `li` makes a negative number with `lui` and `ori` too, so the word after must keep to the registers' range.
    if (this.afterDevicePage) this.namesTerminal ||= form.name !== "ori" || (immediate & ~12) === 0;
    this.afterDevicePage = form.name === "lui" && this.isTerminal(immediate << 16);
  }

  private readSyscall(): void {
    const number = this.constantIn(Register.v0);
    this.services.add(number);
    this.sizesGame ||= number === OPEN_GAME && this.fresh.has(Register.a0) && this.fresh.has(Register.a1);
    this.fresh.clear();
  }

  private readImmediateForm({ name, category }: InstructionForm, word: number): void {
    const [target, source, immediate] = [readField("rt", word), readField("rs", word), signed(word, 16)];
    const base = this.constantIn(source);
    const sum = base === undefined ? undefined : base + immediate;
    this.mayOpenFiles ||= immediate === OPEN_FILE && source === Register.zero;
    if (category === "load" || category === "store") this.mention(sum);
    if (category === "store") return;
    this.fresh.add(target);
    if (name === "lui") this.assign(target, immediate << 16);
    else if (name === "ori" && base !== undefined) this.assign(target, base | (word & 0xffff));
    else this.assign(target, name === "addi" || name === "addiu" ? sum : undefined);
  }
}
