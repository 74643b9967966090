// Runs a tape's BASIC loader as far as its first USR, so that the tape can start without BASIC.

import { PAGING, RAM_START, TOP_SLOT } from "../memory-map.ts";
import { SYSTEM } from "../system-variables.ts";
import { type Item, keyword, PROGRAM_START, type Statement, statementsOf } from "./basic.ts";
import { isText, type Scope, takeName, takeNumber } from "./basic-expression.ts";
import { wordBytes } from "./reader.ts";
import { TYPE_CODE } from "./tap.ts";
import type { CodeBlock } from "./types.ts";

export interface TapeFile extends CodeBlock {
  type: number;
  /** A program's length without its variables. */
  extra: number;
  nextBlock: number;
}

/** What a tape's BASIC loader would do, for starting it without BASIC. */
export interface LoadPlan {
  /** The operand of CLEAR: the stack goes just below it. */
  clear?: number;
  /** The operand of USR; without one, the start of the last code block outside the screen. */
  entry: number;
  /** To be put in memory in this order. They include the BASIC program itself, which may hold code, and its POKEs. */
  blocks: CodeBlock[];
  /** The index of the first tape block that BASIC would not have loaded. The program may load the rest itself. */
  nextBlock: number;
  border?: number;
  /** The colours that the loader set, as an attribute byte. */
  attribute?: number;
  /** The last byte that it gave a 128K's port 0x7FFD, if it asked for more than a 48K has. */
  paging?: number;
  /** BASIC's variables that point into its program, by their addresses. */
  pointers: Record<number, number>;
  /** What the loader would go on to do if the code came back. */
  afterwards?: "loads" | "runs";
}

const NO_AUTOSTART = 0x8000;
const WHITE_PAPER = 0x38;
/** Items of statements: enough to poke a screenful. A longer run is a program, not a loader. */
const MOST_WORK = 200_000;
/** The shift and mask of each colour in an attribute. */
const COLOURS = new Map<Item, readonly [number, number]>([
  [keyword("INK"), [0, 7]],
  [keyword("PAPER"), [3, 7]],
  [keyword("BRIGHT"), [6, 1]],
  [keyword("FLASH"), [7, 1]],
]);
/** Leaving these out changes nothing that the code relies on. */
const COSMETIC = new Set<Item>(
  (["CLS", "PRINT", "PAUSE", "BEEP", "OVER", "INVERSE", "RANDOMIZE", "PLOT", "DRAW", "CIRCLE", "DATA"] as const).map(
    keyword,
  ),
);

export class Loader implements Scope {
  readonly variables = new Map<string, number>();
  private readonly plan: LoadPlan;
  private readonly statements: Statement[];
  private readonly files: TapeFile[];
  /** The bytes that have been loaded or poked, and NaN for the rest. */
  private readonly known = new Float32Array(0x10000).fill(Number.NaN);
  private readonly loops = new Map<string, { last: number; step: number; body: number }>();
  private next: number;
  /** The statement at which READ looks on for DATA, and what is left of the last one. */
  private dataFrom = 0;
  private data: Item[] = [];

  /** `files` are those after the program. */
  constructor(program: TapeFile, files: TapeFile[]) {
    const { bytes, extra, address: autostart, nextBlock } = program;
    this.files = files;
    this.statements = [...statementsOf(bytes.subarray(0, extra))];
    this.next = this.firstFrom(autostart < NO_AUTOSTART ? autostart : 0);
    // After the variables come an end mark, and an empty line being edited.
    const [editLine, free] = [PROGRAM_START + bytes.length + 1, PROGRAM_START + bytes.length + 3];
    const pointers = {
      [SYSTEM.PROG]: PROGRAM_START,
      [SYSTEM.VARS]: PROGRAM_START + extra,
      [SYSTEM.E_LINE]: editLine,
      [SYSTEM.WORKSP]: free,
      [SYSTEM.STKBOT]: free,
      [SYSTEM.STKEND]: free,
    };
    this.plan = { entry: 0, blocks: [], nextBlock, pointers };
    for (const [address, value] of Object.entries(pointers)) this.known.set(wordBytes(value), Number(address));
    this.store(PROGRAM_START, Uint8Array.from([...bytes, 0x80, 0x0d, 0x80]));
  }

  peek(address: number): number {
    return this.known[address] ?? Number.NaN;
  }

  /** Undefined if it needs real BASIC. */
  run(): LoadPlan | undefined {
    const { statements, plan } = this;
    for (let work = 0; work < MOST_WORK && this.next < statements.length; ) {
      const { items, nextLine } = statements[this.next++];
      // A jump or a READ may search all the statements.
      work += items.reduce((sum: number, item) => sum + (isText(item) ? item.length : 1), statements.length >> 6);
      plan.pointers[SYSTEM.NXTLIN] = nextLine;
      this.known.set(wordBytes(nextLine), SYSTEM.NXTLIN);
      const usr = items.findIndex((item, at) => item === keyword("USR") && !isText(items[at + 1]));
      if (usr > 0) return this.call(items.slice(usr + 1));
      if (!this.obey(items[0], items.slice(1))) return undefined;
    }
    return undefined;
  }

  private call(items: Item[]): LoadPlan | undefined {
    const entry = this.takeWord(items);
    const later = this.statements.slice(this.next).map((statement) => statement.items);
    const loads = (items: Item[] | undefined): boolean => items?.[0] === keyword("LOAD") && this.files.length > 0;
    // A call that comes back for more loading, such as a picture's unpacker, needs BASIC to go on.
    if (entry === undefined || loads(later[0])) return undefined;
    const matters = (items: Item[]): boolean => !COSMETIC.has(items[0]) || items.includes(keyword("USR"));
    const afterwards = later.some(loads) ? "loads" : later.some(matters) ? "runs" : undefined;
    return { ...this.plan, entry, afterwards };
  }

  /** False if the statement needs real BASIC. */
  private obey(command: Item, items: Item[]): boolean {
    const { plan } = this;
    switch (command) {
      case keyword("LOAD"):
        return this.load(items);
      case keyword("CLEAR"):
        plan.clear = this.takeWord(items) ?? plan.clear;
        this.variables.clear();
        return true;
      case keyword("BORDER"):
        plan.border = (this.takeWord(items) ?? 7) & 7;
        return true;
      case keyword("POKE"):
      case keyword("OUT"):
        return this.write(command, items);
      case keyword("LET"):
        this.assign(items);
        return true;
      case keyword("FOR"):
        return this.beginLoop(items);
      case keyword("NEXT"):
        return this.repeat(takeName(items));
      case keyword("READ"):
        return this.read(items);
      case keyword("RESTORE"):
        [this.dataFrom, this.data] = [this.firstFrom(this.takeWord(items) ?? 0), []];
        return true;
      case keyword("GO TO"):
        this.next = this.firstFrom(takeNumber(items, this));
        return true;
      case keyword("IF"): {
        const holds = takeNumber(items, this);
        if (holds === 0) this.next = this.firstFrom(this.statements[this.next - 1].line + 1);
        return !Number.isNaN(holds) && items.length === 0;
      }
      default:
        return this.setColour(command, items) || COSMETIC.has(command);
    }
  }

  private firstFrom(line: number): number {
    const index = this.statements.findIndex((statement) => statement.line >= line);
    return index < 0 ? this.statements.length : index;
  }

  private takeWord(items: Item[]): number | undefined {
    const number = Math.round(takeNumber(items, this));
    return number >= 0 && number <= 0xffff ? number : undefined;
  }

  private setColour(command: Item, items: Item[]): boolean {
    const colour = COLOURS.get(command);
    if (!colour) return false;
    const [shift, mask] = colour;
    const value = this.takeWord(items) ?? mask + 1;
    if (value <= mask)
      this.plan.attribute = ((this.plan.attribute ?? WHITE_PAPER) & ~(mask << shift)) | (value << shift);
    return true;
  }

  /** Returns the variable's name. Strings and arrays are passed over, so any use of them is NaN. */
  private assign(items: Item[]): string {
    const name = takeName(items);
    if (items.shift() === "=") this.variables.set(name, takeNumber(items, this));
    return name;
  }

  private beginLoop(items: Item[]): boolean {
    const name = this.assign(items);
    const last = items.shift() === keyword("TO") ? takeNumber(items, this) : Number.NaN;
    const step = items.shift() === keyword("STEP") ? takeNumber(items, this) : 1;
    this.loops.set(name, { last, step, body: this.next });
    return (last - Number(this.variables.get(name))) * step >= 0;
  }

  private repeat(name: string): boolean {
    const loop = this.loops.get(name);
    if (!loop) return false;
    const value = Number(this.variables.get(name)) + loop.step;
    this.variables.set(name, value);
    if ((loop.last - value) * loop.step >= 0) this.next = loop.body;
    return !Number.isNaN(value);
  }

  private read(items: Item[]): boolean {
    do {
      while (this.data.length === 0) {
        const statement = this.statements[this.dataFrom++];
        if (!statement) return false;
        if (statement.items[0] === keyword("DATA")) this.data = statement.items.slice(1);
      }
      this.variables.set(takeName(items), takeNumber(this.data, this));
      if ((this.data.shift() ?? ",") !== ",") return false;
    } while (items.shift() === ",");
    return items.length === 0;
  }

  private write(command: Item, items: Item[]): boolean {
    const address = this.takeWord(items);
    const value = Math.round(takeNumber(items.slice(1), this));
    if (address === undefined || !(Math.abs(value) <= 0xffff)) return command === keyword("OUT");
    if (command === keyword("POKE")) this.store(address, Uint8Array.of(value));
    // The 128K's own BASIC keeps setting the port from BANKM.
    if (command === keyword("POKE") ? address === SYSTEM.BANKM : (address & 0x80ff) === 0x00fd) this.page(value & 0xff);
    return true;
  }

  private page(value: number): void {
    const { plan } = this;
    if (plan.paging === undefined && !(value & (PAGING.BANK | PAGING.SHADOW))) return;
    // BASIC pages its own ROM back in before it calls anything.
    plan.paging = value | PAGING.ROM_48K;
    this.known.fill(Number.NaN, TOP_SLOT);
  }

  private load([, kind, ...items]: Item[]): boolean {
    const { files } = this;
    if (kind !== keyword("CODE") && kind !== keyword("SCREEN$")) return false;
    const file = files.splice(0, files.findIndex(({ type }) => type === TYPE_CODE) + 1).at(-1);
    if (!file) return false;
    const address = kind === keyword("SCREEN$") ? RAM_START : items.length > 0 ? this.takeWord(items) : file.address;
    if (address === undefined) return false;
    this.store(address, file.bytes);
    this.plan.nextBlock = file.nextBlock;
    return true;
  }

  private store(address: number, all: Uint8Array): void {
    const { blocks, paging = 0 } = this.plan;
    const bytes = all.subarray(0, 0x10000 - address);
    const bank = paging & PAGING.BANK;
    const below = bank === 0 ? bytes.length : Math.max(0, TOP_SLOT - address);
    this.known.set(bytes, address);
    if (below > 0) blocks.push({ address, bytes: bytes.subarray(0, below) });
    if (below < bytes.length) blocks.push({ address: address + below, bytes: bytes.subarray(below), bank });
  }
}
