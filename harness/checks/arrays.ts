import type { Architecture } from "../../cores/architecture.ts";
import type { Assembly } from "../../cores/backend.ts";
import { getOrAdd } from "../../cores/support/collections.ts";
import type { SourceIndex } from "../program/source-index.ts";
import type { FindingLog, Site } from "./log.ts";
import { MOST_ARRAYS, SET } from "./marks.ts";

/** The data from one label up to the next. */
interface DataArray {
  name: string;
  start: number;
  /** Of the label's own data. */
  size: number;
  /** How far a pointer into it may go at first. */
  from: number;
  to: number;
}

/** The parts of an array's entry in `Arrays.reaches`. `LAST_USED` is the address of the last access that was inside it. */
export const [FROM, TO, LAST_USED, REACH_SIZE] = [0, 1, 2, 4];

/** An access further out than this is taken for a way to another variable, and not for a slip. */
const NEAR_WORDS = 16;
const FOUND = new WeakMap<Assembly, readonly DataArray[]>();
/** As in `(ix+second-first)`: a pointer into one table reaches the same place in another. */
const DISPLACEMENT = /[([]\w{1,2} ?\+ ?([\w.]{1,80}) ?- ?([\w.]{1,80})/g;
const NAME = /[\w.$@]+/g;

/** Knows the program's arrays, and sees an access through a pointer run off the end of one. */
export class Arrays {
  /** By mark: how far a pointer may go, which the program's own comparisons widen. */
  reaches: Float64Array;
  /** The two marks that were joined last, in the two halves. To join them again would change nothing. */
  lastJoined = 0;
  /** By mark, so the first is no array. */
  private readonly all: readonly DataArray[];
  private readonly marks = new Map<string, number>();
  private readonly source: SourceIndex;
  private readonly architecture: Architecture;
  private readonly log: FindingLog;

  constructor(program: Assembly, source: SourceIndex, architecture: Architecture, log: FindingLog) {
    this.source = source;
    this.architecture = architecture;
    this.log = log;
    const found = getOrAdd(FOUND, program, () => findArrays(program, source).slice(0, MOST_ARRAYS));
    this.all = [found[0], ...found];
    this.reaches = new Float64Array(REACH_SIZE * this.all.length).fill(Number.NaN);
    // What is no pointer may go anywhere.
    this.reaches.set([0, Number.POSITIVE_INFINITY]);
    for (const [index, { name, from, to }] of found.entries()) {
      const mark = index + 1;
      this.marks.set(name.toLowerCase(), mark);
      this.reaches[REACH_SIZE * mark + FROM] = from;
      this.reaches[REACH_SIZE * mark + TO] = to;
    }
  }

  /** The mark of the one array that an instruction's line names. A macro's line says nothing of each instruction. */
  namedAt(address: number): number {
    const { commentMark } = this.architecture;
    const [code] = (this.source.lineAt(address)?.text ?? "").toLowerCase().split(commentMark);
    const [mnemonic, ...words] = code.replace(/^\s*(:\S+|\S+:)/, "").match(NAME) ?? [];
    const named = words.flatMap((word) => this.marks.get(word) ?? []);
    return named.length === 1 && mnemonicsOf(this.architecture).has(mnemonic ?? "") ? named[0] : SET;
  }

  startOf(mark: number): number {
    return this.all[mark].start;
  }

  /** A program that compares pointers from two labels, or subtracts them, treats all between as one table. */
  join(first: number, second: number): void {
    const { reaches, all } = this;
    const [one, other] = [REACH_SIZE * first, REACH_SIZE * second];
    reaches[one + FROM] = reaches[other + FROM] = Math.min(reaches[one + FROM], reaches[other + FROM]);
    reaches[one + TO] = Math.max(reaches[one + TO], all[second].start);
    reaches[other + TO] = Math.max(reaches[other + TO], all[first].start);
    this.lastJoined = (first << 16) | second;
  }

  /** False if the access is out of bounds. A `block` is any number of units that a system call writes. */
  allows(mark: number, address: number, size: number, block: boolean): boolean {
    const { reaches } = this;
    const entry = REACH_SIZE * mark;
    const from = reaches[entry + FROM];
    const to = reaches[entry + TO];
    if (address >= from && (block ? address + size <= to : address < to)) {
      reaches[entry + LAST_USED] = address;
      return true;
    }
    // One value is no array: it is often the first field of a record whose other fields have labels too.
    if (this.all[mark].size <= (block ? 1 : size)) return true;
    // A label may also serve as the end of what comes before it, so going below counts only on the way down.
    if (address < from) return address + size !== reaches[entry + LAST_USED];
    return address >= to + NEAR_WORDS * this.architecture.wordUnits;
  }

  report(mark: number, address: number, verb: "reads" | "writes", site: Site, cause: Site): void {
    if (!this.log.isNew("out-of-bounds", site.address)) return;
    const { name, start, size } = this.all[mark];
    const to = this.reaches[REACH_SIZE * mark + TO];
    const outside = address < start ? address : Math.max(address, to);
    const neighbour = this.all.find((each) => outside >= each.start && outside < each.start + each.size);
    const units = this.architecture.unitBits === 8 ? "bytes" : "words";
    const sameLine = this.source.spanAt(cause.address) === this.source.spanAt(site.address);
    this.log.add("out-of-bounds", site, sameLine ? undefined : cause, (line) =>
      [
        `This line ${verb} ${address < start ? "before the start" : "past the end"} of \`${name}\``,
        neighbour ? `, in \`${neighbour.name}\`. ` : ". ",
        `\`${name}\` has ${size} ${units}, so its offsets go from 0 to ${size - 1}, and this is offset ${outside - start}. `,
        line ? `The address comes from ${line}. ` : "",
        "Check the index, or the test that ends the loop.",
      ].join(""),
    );
  }
}

function findArrays({ labels, symbols, sourceMap, sources }: Assembly, source: SourceIndex): DataArray[] {
  const places = labels.map((name) => ({ name, start: symbols[name] >>> 0 })).sort((a, b) => a.start - b.start);
  const dataEnds = new Set(sourceMap.flatMap(({ kind, address, size }) => (kind === "data" ? [address + size] : [])));
  const arrays = places.flatMap(({ name, start }, index): DataArray[] => {
    const kind = source.spanAt(start)?.kind;
    if (kind === "code" || (!kind && !dataEnds.has(start))) return [];
    const limit = places[index + 1]?.start ?? Number.POSITIVE_INFINITY;
    let end = start;
    for (let span = source.spanAt(end); span?.kind === "data" && end < limit; span = source.spanAt(end))
      end = Math.min(limit, span.address + span.size);
    return [{ name, start, size: end - start, from: start, to: end }];
  });
  for (const [index, array] of arrays.entries()) {
    const [before, next, afterNext] = [arrays[index - 1], arrays[index + 1], arrays[index + 2]];
    // Of two labels at one address, either may stand for a whole table.
    if (before?.start === array.start) array.to = Number.POSITIVE_INFINITY;
    if (!next || next.start !== array.start + array.size) continue;
    const alike = next.size === array.size && (afterNext?.size === array.size || before?.size === array.size);
    if (alike || stemOf(next.name) === stemOf(array.name)) {
      array.to = Number.POSITIVE_INFINITY;
      next.from = array.from;
    }
  }
  const named = new Map(arrays.map((array) => [array.name, array]));
  for (const [, to, from] of Object.values(sources).flatMap((text) => [...text.matchAll(DISPLACEMENT)])) {
    const [start, reached] = [named.get(from), named.get(to)];
    if (start && reached) start.to = Math.max(start.to, reached.start + reached.size);
  }
  return arrays;
}

/** The rows of a table are often named `row0`, `row1`, or `piece_i`, `piece_o`. */
function stemOf(name: string): string {
  return name.replace(/(?<=.)(_?\d+|_[a-z])$/i, "");
}

/** By the architecture's name, because some make their list of instructions afresh for each machine. */
const MNEMONICS = new Map<string, ReadonlySet<string>>();

function mnemonicsOf(architecture: Architecture): ReadonlySet<string> {
  const list = (): Set<string> => new Set(architecture.instructions.map(({ name }) => name.toLowerCase()));
  return getOrAdd(MNEMONICS, architecture.name, list);
}
