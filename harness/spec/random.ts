/** Random values for placeholders: how a spec describes them, how they are drawn, and how they are made smaller. */

import * as z from "zod";
import { mapValues } from "../../cores/support/collections.ts";
import { count, countKeys, map, text } from "./fields.ts";
import type { Variables } from "./steps.ts";

const MOST_CASES = 1000;
const LONGEST = 10_000;
const DEFAULT_CASES = 20;

const inOrder = ({ min = 0, max = 0 }: { min?: number; max?: number }): boolean => min <= max;
const MIN_FIRST = "`min` cannot be greater than `max`";
const wholeNumber = z
  .int()
  .min(-(2 ** 31))
  .max(2 ** 32 - 1);
const range = map({ min: wholeNumber, max: wholeNumber }).refine(inOrder, MIN_FIRST);
type Range = z.infer<typeof range>;
const choice = map({ oneOf: z.array(z.unknown()).min(1).describe("The simplest first") });
type Single = Range | z.infer<typeof choice>;

const length = z.union([
  count.max(LONGEST),
  map({ min: count.default(0), max: count.max(LONGEST) }).refine(inOrder, MIN_FIRST),
]);
const generator = z.union([
  range,
  choice,
  map({ list: z.union([range, choice]).describe("What each item is"), length }),
  map({
    characters: text.refine((each) => each !== "", "`characters` cannot be empty").describe("A text of these"),
    length,
  }),
]);
type Generator = z.infer<typeof generator>;

const recordedCase = map({ with: z.record(z.string(), z.unknown()), model: z.array(z.unknown()) });
/** A case, and what the model answer gave for each of its `model` placeholders in turn. */
export type RecordedCase = z.infer<typeof recordedCase>;

export const random = map({
  values: z
    .record(z.string().regex(/^(?!model$)\w+$/, "a value's name is one word, and not `model`"), generator)
    .describe("How to draw the value of each placeholder"),
  count: count.min(1).max(MOST_CASES).describe(`How many cases. Default: ${DEFAULT_CASES}`),
  seed: count.max(0xffffffff),
  recorded: z.array(recordedCase).min(1).max(MOST_CASES).describe("Written by `retrobench students-copy`"),
})
  .partial()
  .refine(
    (each) => countKeys(each, ["values", "recorded"]) === 1,
    "`random` needs `values`, which says how to choose each value",
  );
export type RandomData = z.infer<typeof random>;

/** Marks rest on these cases, so a seed must give the same ones in every release. The first two are the extremes. */
export function drawCases({ values = {}, count = DEFAULT_CASES, seed = 1 }: RandomData): Variables[] {
  let state = seed;
  const anyIn = ({ min, max }: Range): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x45d9f3b) >>> 0;
    return min + Math.floor((mixed / 2 ** 32) * (max - min + 1));
  };
  // Mistakes gather at the ends of a range, and at zero.
  const often = (range: Range): number => {
    const edges = [range.min, range.max, simplestIn(range)];
    return edges[anyIn({ min: 0, max: 19 })] ?? anyIn(range);
  };
  const extremes = [({ min }: Range): number => min, ({ max }: Range): number => max];
  return Array.from({ length: count }, (_, index) =>
    mapValues(values, (each) => draw(each, extremes[index] ?? often, often)),
  );
}

function draw(generator: Generator, pick: (range: Range) => number, pickItem = pick): unknown {
  if ("oneOf" in generator) return generator.oneOf[pick({ min: 0, max: generator.oneOf.length - 1 })];
  if (!("length" in generator)) return pick(generator);
  const item = itemOf(generator);
  const items = Array.from({ length: pick(rangeOf(generator.length)) }, () => draw(item, pickItem));
  return "list" in generator ? items : items.join("");
}

/** Cases like this one with one value smaller, the boldest changes first. */
export function* smallerCases({ values = {} }: RandomData, given: Variables): Iterable<Variables> {
  for (const [name, generator] of Object.entries(values)) {
    for (const value of smaller(generator, given[name])) yield { ...given, [name]: value };
  }
}

function* smaller(generator: Generator, value: unknown): Iterable<unknown> {
  if ("oneOf" in generator) yield* generator.oneOf.slice(0, generator.oneOf.indexOf(value));
  else if ("list" in generator) yield* smallerLists(generator, value as unknown[]);
  else if ("characters" in generator) {
    for (const characters of smallerLists(generator, [...(value as string)])) yield characters.join("");
  } else {
    const number = value as number;
    for (let step = number - simplestIn(generator); step !== 0; step = Math.trunc(step / 2)) yield number - step;
  }
}

function* smallerLists(generator: Exclude<Generator, Single>, items: unknown[]): Iterable<unknown[]> {
  for (let cut = items.length - rangeOf(generator.length).min; cut > 0; cut >>= 1) {
    for (let at = 0; at + cut <= items.length; at += cut) yield items.toSpliced(at, cut);
  }
  for (const [at, item] of items.entries())
    for (const each of smaller(itemOf(generator), item)) yield items.with(at, each);
}

function itemOf(generator: Exclude<Generator, Single>): Single {
  return "list" in generator ? generator.list : { oneOf: [...generator.characters] };
}

function rangeOf(length: number | Range): Range {
  return typeof length === "number" ? { min: length, max: length } : length;
}

function simplestIn({ min, max }: Range): number {
  return Math.max(min, Math.min(0, max));
}
