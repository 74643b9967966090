import type { RegisterInfo } from "../../cores/architecture.ts";
import { hex } from "../../cores/support/numerals.ts";
import { showValue } from "../scenario/matcher.ts";
import { finishInTurns, type Slices } from "../slices.ts";
import type { Contender } from "./comparison.ts";
import { excerpts, type OutcomeDifference } from "./outcome.ts";
import { type Alike, onlyMoved, relocation } from "./relocation.ts";
import { ContenderRun } from "./run.ts";
import { type Side, Walker } from "./walker.ts";

const COMPARED_INSTRUCTIONS = 100_000;
/** Runs have met again when this many instructions in a row are the same. */
const MEETING = 3;

export interface Divergence {
  /** `path`: they ran different instructions. `data`: the same one had different effects. `output`: it printed different text. */
  kind: "path" | "data" | "output" | "none";
  /** How many the first of the two had run. */
  instructions: number;
  /** Of `none`: both had ended, so there is no difference further on either. */
  complete: boolean;
  sides: [Side, Side];
  /** How many differences came before it. */
  skipped: number;
  /** In a report: how the whole runs came out differently. */
  outcomes?: OutcomeDifference[];
}

/**
 * Runs two contenders on one CPU side by side, with no keys pressed, to the first instruction where they differ. It goes
 * past `skip` differences first, of which each pair of instructions counts once, however often a loop comes to it.
 */
export async function findDivergence(
  first: Contender,
  second: Contender,
  signal?: AbortSignal,
  skip = 0,
): Promise<Divergence> {
  const runs = await ContenderRun.startAll({ contenders: [first, second] }, signal);
  return finishInTurns(new Pair(runs).walk(skip), { signal });
}

class Pair {
  private readonly a: Walker;
  private readonly b: Walker;
  private readonly watched: readonly RegisterInfo[];
  private readonly alike: Alike;
  private readonly labels: ReadonlySet<string>;
  private instructions = 0;

  constructor(runs: readonly ContenderRun[]) {
    const { registers, programCounter } = runs[0].emulator.cpu.architecture;
    this.watched = registers.filter(({ group, name }) => group && name !== programCounter);
    [this.a, this.b] = runs.map((run) => new Walker(run, this.watched));
    this.alike = relocation(this.a.emulator, this.b.emulator);
    this.labels = new Set(this.a.emulator.program.labels.map((name) => name.toLowerCase()));
  }

  *walk(skip: number): Slices<Divergence> {
    const { a, b } = this;
    const end = a.run.budgetEnd;
    const seen = new Set<string>();
    for (let lost = false; ; yield) {
      const sides: [Side, Side] = [a.side(), b.side()];
      const here = { instructions: this.instructions, complete: true, sides, skipped: seen.size };
      if (a.ended && b.ended && sides[0].text === sides[1].text) return { kind: "none", ...here };
      if (lost || here.instructions >= COMPARED_INSTRUCTIONS || a.emulator.cycles >= end)
        return { kind: "none", ...here, complete: false };

      const kind = a.ended || b.ended ? "path" : this.step(sides);
      if (!kind) continue;
      if (seen.add(`${sides[0].line ?? sides[0].address} ${sides[1].line ?? sides[1].address}`).size > skip)
        return { kind, ...here };
      if (kind === "path") lost = !(yield* this.meetAgain());
    }
  }

  /** Runs the next instruction of each, unless they are different ones. Gives the kind of difference, if there is one. */
  private step(sides: [Side, Side]): Divergence["kind"] | undefined {
    const { a, b } = this;
    const sameLine = this.atSameLineWithLabel(sides);
    if (!sameLine && sides[0].text !== sides[1].text) {
      const [mine, theirs] = [a.spellings(), b.spellings()];
      if (mine.every((text, index) => text !== theirs[index]) && !onlyMoved(mine[1], theirs[1], this.alike))
        return "path";
    }

    const before = [a.registers, b.registers];
    const printed = [a, b].map(({ emulator }) => emulator.console.length);
    // A jump or a call leaves only an address in the code, and `la` builds an address in parts. Both may have moved.
    const compared = a.next.flow === "next" && !(sameLine && a.inMidLine);
    a.step();
    b.step();
    this.instructions++;
    const [mine, theirs] = [a, b].map(({ emulator }, index) => emulator.console.slice(printed[index]));
    const effects =
      mine === theirs
        ? compared && this.differentEffects(before)
        : excerpts(mine, theirs).map((text) => `prints ${text}`);
    if (!effects) return undefined;
    for (const [index, side] of sides.entries()) side.effect = effects[index];
    return mine === theirs ? "data" : "output";
  }

  /** Such a line is the same instruction in both programs, whatever address its label has in each. */
  private atSameLineWithLabel([mine, theirs]: [Side, Side]): boolean {
    const words = this.a.wordsAt(mine.address);
    return (
      mine.text.split(" ")[0] === theirs.text.split(" ")[0] &&
      words.some((word) => this.labels.has(word.toLowerCase())) &&
      words.join(" ") === this.b.wordsAt(theirs.address).join(" ")
    );
  }

  private differentEffects(before: readonly number[][]): string[] | undefined {
    const { a, b, watched, alike } = this;
    const index = watched.findIndex(
      (_, at) =>
        (a.registers[at] !== before[0][at] || b.registers[at] !== before[1][at]) &&
        !alike(a.registers[at], b.registers[at]),
    );
    if (index >= 0)
      return [a, b].map(
        ({ registers }) => `${watched[index].label} = ${showValue(registers[index], watched[index].bits)}`,
      );
    if (alike(a.written?.address, b.written?.address) && alike(a.stored(), b.stored())) return undefined;
    return [a, b].map((each) => (each.written ? `[${hex(each.written.address, 4)}] = ${each.stored()}` : "no store"));
  }

  /** Runs each on to the nearest place where both do the same again. False if there is none in sight. */
  private *meetAgain(): Slices<boolean> {
    const { a, b } = this;
    if (a.ended || b.ended) return false;
    const [mine, theirs] = [a, b].map((each) =>
      each.lookAhead().map((_, at, keys) => keys.slice(at, at + MEETING).join("\n")),
    );
    // Backwards, so that each stretch keeps its first place. Lines that read alike may still differ, so one must move.
    const places = new Map(theirs.map((key, at) => [key, at] as const).reverse());
    const meetings = mine.map((key, at) => [at, at === 0 ? theirs.indexOf(key, 1) : (places.get(key) ?? -1)]);
    if (mine[0] === theirs[0]) meetings.unshift([1, 1]);
    const [steps] = meetings.filter(([, at]) => at >= 0).sort(([x, y], [otherX, otherY]) => x + y - otherX - otherY);
    if (!steps) return false;
    for (const [index, walker] of [a, b].entries()) {
      for (let step = 0; step < steps[index]; step++, yield) walker.step();
    }
    this.instructions += steps[0];
    return true;
  }
}
