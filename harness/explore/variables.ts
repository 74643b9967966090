/** Finds out where a program keeps its state, and how each part of that behaves. */
import type { Cpu } from "../../cores/cpu.ts";
import type { Emulator } from "../emulator/emulator.ts";

/** A register, a number in memory, or a board: an array of `count` numbers. */
export interface Variable {
  /** Counted from 0, in the order in which they were found. */
  id: number;
  register?: string;
  address: number;
  /** Of one number, in memory units. */
  size: number;
  count: number;
  /** Of a board: the likely length of a row. */
  columns: number;
}

/** How often each watched variable changed, in all moves and in pauses. */
export interface Changes {
  moves: number;
  pauses: number;
  inMoves: number[];
  inPauses: number[];
}

/** A variable with more values than this is a counter or a clock, or near enough. */
const TAME_VALUES = 100;
/** Beyond this many values, one more is not news. */
const MOST_VALUES = 2000;
export const MOST_VARIABLES = 1000;
const MOST_WATCHED = 96;
const MOST_UNNAMED = 32;
const BOARD_COUNTS = { min: 64, max: 1600 };
const MOST_BOARD_CELLS = 2000;
const ROW_LENGTHS = { min: 5, max: 64 };
const BOARD_SAMPLES = 1000;
const LARGEST_CLUMP = 40;
const PAGE_UNITS = 256;
/** A page with no labels and more variables than this is a screen, or the like. */
const CROWDED = 48;

/** What is known of a variable. */
export class Facts {
  readonly variable: Variable;
  readonly isNamed: boolean;
  values = 0;
  moves = 0;
  changes = 0;
  pauses = 0;
  changesInPauses = 0;
  /** Its value after each move, until it is seen to depend on more than the last move. */
  private echo: Map<number, number> | undefined = new Map();
  /** Of a board: by their distance, how often two cells changed together. */
  private readonly neighbours = new Array<number>(ROW_LENGTHS.max + 1).fill(0);
  private samples = 0;

  constructor(variable: Variable, isNamed: boolean) {
    this.variable = variable;
    this.isNamed = isNamed;
  }

  get isBoard(): boolean {
    return this.variable.count > 1;
  }

  /** It changes though no key is pressed. */
  get isClock(): boolean {
    return this.pauses >= 8 && this.changesInPauses > 0.4 * this.pauses;
  }

  /** It has few values, which say something about the game. */
  get isTame(): boolean {
    return this.values <= TAME_VALUES && !this.echo && !this.isClock;
  }

  /** More values of it would tell nothing. */
  get isSpent(): boolean {
    if (this.isBoard) return false;
    return this.values > TAME_VALUES && (this.isClock || (this.values > MOST_VALUES && this.changes > this.moves / 4));
  }

  noteValueAfter(move: number, value: number): void {
    if (this.echo?.has(move) && this.echo.get(move) !== value) this.echo = undefined;
    this.echo?.set(move, value);
  }

  /** Cells change in clumps, so the distance at which most of them have a partner is that to the next row. */
  noteChangedCells(indexes: readonly number[]): void {
    const { neighbours, variable } = this;
    if (indexes.length < 2 || indexes.length > LARGEST_CLUMP || this.samples++ > BOARD_SAMPLES) return;
    for (const first of indexes) {
      for (const second of indexes)
        if (second > first && second - first <= ROW_LENGTHS.max) neighbours[second - first]++;
    }
    // A board is most likely made of whole rows.
    const scores = neighbours.map((pairs, gap) =>
      gap < ROW_LENGTHS.min ? 0 : pairs * (variable.count % gap === 0 ? 3 : 1),
    );
    variable.columns = Math.max(ROW_LENGTHS.min, scores.indexOf(Math.max(...scores)));
  }
}

export class Variables {
  /** By id. */
  readonly all: Facts[] = [];
  watched: Facts[] = [];
  private readonly emulator: Emulator;
  private readonly labels: readonly number[];
  private readonly known = new Set<number>();
  private readonly crowds = new Map<number, number>();
  private fresh: { address: number; size: number }[] = [];

  constructor(emulator: Emulator) {
    const { labels, symbols } = emulator.program;
    const architecture = emulator.machine.cpu?.architecture;
    this.emulator = emulator;
    this.labels = labels.map((name) => symbols[name] >>> 0).sort((a, b) => a - b);
    for (const { name, group, flags, float } of architecture?.registers ?? []) {
      if (group && !flags && !float && name !== architecture?.programCounter) this.add({ register: name }, false);
    }
  }

  /** The program has written there. */
  noteWrite(address: number, size: number): void {
    const { known, crowds } = this;
    if (known.has(address)) return;
    const extent = this.extentAt(address);
    if (!extent) {
      const crowd = 1 + (crowds.get(pageOf(address)) ?? 0);
      crowds.set(pageOf(address), crowd);
      if (crowd > CROWDED) return;
      known.add(address);
      this.fresh.push({ address, size });
      return;
    }
    const count = Math.floor((extent.end - extent.start) / size);
    const start = count < BOARD_COUNTS.min ? address : extent.start;
    if (known.has(start) || count > BOARD_COUNTS.max) return;
    known.add(start);
    this.add({ address: start, size, count: count < BOARD_COUNTS.min ? 1 : count }, true);
  }

  noteChanges({ moves, pauses, inMoves, inPauses }: Changes): void {
    for (const [index, facts] of this.watched.entries()) {
      facts.moves += moves;
      facts.pauses += pauses;
      facts.changes += inMoves[index];
      facts.changesInPauses += inPauses[index];
    }
  }

  /** Chooses the variables to watch. Call it only between rounds, since scouts list their values in this order. */
  review(): void {
    const isCrowded = (address: number): boolean => (this.crowds.get(pageOf(address)) ?? 0) > CROWDED;
    for (const place of this.fresh) if (!isCrowded(place.address)) this.add(place, false);
    this.fresh = [];
    const live = this.all.filter(({ isSpent }) => !isSpent);
    const named = live.filter(({ isNamed, isBoard }) => isNamed && !isBoard);
    const unnamed = live.filter(
      ({ isNamed, variable }) => !isNamed && !variable.register && !isCrowded(variable.address),
    );
    const registers = live.filter(({ variable }) => variable.register);
    // Registers come last, as they mostly hold copies.
    this.watched = [...named.slice(0, MOST_WATCHED), ...unnamed.slice(0, MOST_UNNAMED), ...registers];
    let cells = 0;
    for (const board of live.filter(({ isBoard }) => isBoard)) {
      cells += board.variable.count;
      if (cells <= MOST_BOARD_CELLS) this.watched.push(board);
    }
  }

  private add(place: Partial<Variable>, isNamed: boolean): void {
    const variable = { id: this.all.length, register: undefined, address: 0, size: 1, count: 1, columns: 8, ...place };
    if (variable.id < MOST_VARIABLES) this.all.push(new Facts(variable, isNamed));
  }

  /** From the label before an address in the program's own memory to the next label, or to the end of that memory. */
  private extentAt(address: number): { start: number; end: number } | undefined {
    const { source } = this.emulator;
    if (!source.spanAt(address)) return undefined;
    const index = this.labels.findLastIndex((label) => label <= address);
    const [start = address, next = Number.POSITIVE_INFINITY] = [this.labels[index], this.labels[index + 1]];
    let end = address;
    for (let span = source.spanAt(end); span && end < next; span = source.spanAt(end)) end = span.address + span.size;
    return { start, end: Math.min(end, next) };
  }
}

function pageOf(address: number): number {
  return Math.floor(address / PAGE_UNITS);
}

/** The lowest two units of a number are enough to tell its values apart. */
export function readVariable(cpu: Cpu, { register, address, size }: Variable): number {
  if (register !== undefined) return cpu.register(register) | 0;
  return size === 1 ? cpu.peek(address) : cpu.peek(address) | (cpu.peek(address + 1) << 16);
}

/** Of a wide number it takes the lowest unit and the third, as a colour may have only one of those. */
export function readBoard(
  cpu: Cpu,
  { address, size, count }: Variable,
  cells: Int32Array = new Int32Array(count),
): Int32Array {
  for (let index = 0, at = address; index < count; index++, at += size)
    cells[index] = size < 4 ? cpu.peek(at) : cpu.peek(at) | (cpu.peek(at + 2) << 16);
  return cells;
}
