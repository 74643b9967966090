import * as z from "zod";
import { LIMITS } from "../../cores/limits.ts";
import { didYouMean, listOf } from "../../cores/support/suggest.ts";

/** A map that refuses unknown keys. The error's message is the advice for the first of them. */
export function map<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error(issue) {
      if (issue.code !== "unrecognized_keys") return undefined;
      const known = Object.keys(shape);
      return didYouMean(issue.keys[0], known) ?? `the keys here are ${listOf(known, "and")}`;
    },
  });
}

export function oneOrMany<Item extends z.ZodType>(item: Item): z.ZodUnion<[Item, z.ZodArray<Item>]> {
  return z.union([item, z.array(item)]);
}

export const NOTHING = "this checks nothing; add what you expect, or remove it";

export function oneOrMore<Item extends z.ZodType>(item: Item): z.ZodUnion<[Item, z.ZodArray<Item>]> {
  return z.union([item, z.array(item).min(1, NOTHING)]);
}

/** A rule about the keys of a map, for its `check`. */
type KeyRule = z.core.$ZodCheck<object>;

function anyOfKeys(keys: readonly string[]): string {
  const quoted = keys.map((key) => `\`${key}\``);
  return `one of the keys ${listOf(quoted, "or")}`;
}

export function needsOneOf(...keys: string[]): KeyRule {
  return z.refine<object>((each) => countKeys(each, keys) > 0, `this needs ${anyOfKeys(keys)}`);
}

export function needsExactlyOneOf(...keys: string[]): KeyRule {
  return z.refine<object>((each) => countKeys(each, keys) === 1, `this needs exactly ${anyOfKeys(keys)}`);
}

export function notBoth(first: string, second: string): KeyRule {
  return z.refine<object>((each) => !(first in each && second in each), `give \`${first}\` or \`${second}\`, not both`);
}

export const notEmpty: KeyRule = z.refine<object>((each) => Object.keys(each).length > 0, NOTHING);

export function asList<Item>(value: Item | Item[] | undefined): Item[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

export function countKeys(value: object, keys: readonly string[]): number {
  return keys.filter((key) => key in value).length;
}

/** YAML reads `9` as a number, and nobody means anything by that. */
export const text = z.union([z.string(), z.number()]).transform(String);
export const count = z.int().min(0);
export const pair = z.tuple([z.int(), z.int()]);
export const value = z.union([z.int(), z.string()]);

export const matcher = z.union([
  z.int(),
  z.string(),
  map({
    equals: value,
    not: value,
    oneOf: z.array(value).min(1),
    min: value,
    max: value,
    mask: value,
  })
    .partial()
    .check(needsOneOf("equals", "not", "oneOf", "min", "max")),
]);
export type Matcher = z.infer<typeof matcher>;

/** Stands where a random case has the placeholder `model`. */
export const MODEL = "\0model";

/** The numbers that YAML reads in decimal. A spec's text keeps them apart from `0x` bits and expressions. */
export const REAL_SPELLING = /^[-+]?((\d+\.\d*|\.\d+)(e[-+]?\d+)?|\d+e[-+]?\d+|\.inf|\.nan)$/i;
export const real = z.union([
  z.number(),
  z.string().refine((each) => each === MODEL || REAL_SPELLING.test(each), "a float is a number, such as 1.5"),
]);

export function realOf(given: number | string): number {
  return typeof given === "number" ? given : Number(given.replace(/\.inf$/i, "Infinity"));
}

/** In a form that `real` takes. */
export function spellReal(number: number): number | string {
  if (Number.isFinite(number)) return number;
  return Number.isNaN(number) ? ".nan" : `${number < 0 ? "-" : ""}.inf`;
}

const oneReal = needsExactlyOneOf("float", "double");
const realValue = map({ float: real, double: real }).partial();
export const registerValue = z.union([z.number(), z.string(), realValue.check(oneReal)]);
export const realCheck = map({ ...realValue.shape, within: z.number().min(0).optional() }).check(oneReal);
export type RealCheck = z.infer<typeof realCheck>;

export const registerCheck = z.union([z.number(), matcher, realCheck]);
export type RegisterCheck = z.infer<typeof registerCheck>;

export const legend = z.record(z.string().length(1, "a legend's keys are single characters"), matcher);
export type Legend = z.infer<typeof legend>;

export const grid = z.string().refine((art) => art.trim() !== "", "a grid cannot be empty");

const reals = oneOrMore(real);
const typedMemory = map({
  byte: oneOrMore(matcher),
  half: oneOrMore(matcher),
  word: oneOrMore(matcher),
  float: reals,
  double: reals,
  string: text,
  grid,
  count: count.min(1).max(LIMITS.memoryValues),
  within: z.number().min(0),
  stride: count,
  of: z.enum(["byte", "half", "word"]),
  legend,
})
  .partial()
  .check(needsExactlyOneOf("byte", "half", "word", "float", "double", "string", "grid"))
  .refine(
    (each) => "grid" in each || countKeys(each, ["stride", "of", "legend"]) === 0,
    "`stride`, `of` and `legend` can be used only with `grid`",
  )
  .refine(
    (each) => !("count" in each) || countKeys(each, ["string", "grid"]) === 0,
    "`count` can be used only with numbers",
  )
  .refine(
    (each) => !("within" in each) || countKeys(each, ["float", "double"]) > 0,
    "`within` can be used only with `float` or `double`",
  );
export type TypedMemory = z.infer<typeof typedMemory>;

export const memoryContents = z.union([typedMemory, matcher, z.array(matcher).min(1, NOTHING)]);
export type MemoryContents = z.infer<typeof memoryContents>;
export const memory = z.record(z.string(), memoryContents);

export const budget = { frames: count, ms: z.number().min(0), cycles: count };
export const BUDGET_KEYS = Object.keys(budget);
export const oneBudget: KeyRule = z.refine<object>(
  (each) => countKeys(each, BUDGET_KEYS) <= 1,
  "give only one of `frames`, `ms` and `cycles`",
);
