/** The steps `call` and `stub`. */
import * as z from "zod";
import { LIMITS } from "../../cores/limits.ts";
import {
  budget,
  count,
  countKeys,
  map,
  matcher,
  memoryContents,
  needsExactlyOneOf,
  notBoth,
  oneBudget,
  oneOrMany,
  oneOrMore,
  real,
  realCheck,
  registerValue,
  text,
  value,
} from "./fields.ts";

export const DATA_TYPES = ["string", "byte", "half", "word", "float", "double"] as const;

const data = map({
  string: text,
  byte: oneOrMany(value),
  half: oneOrMany(value),
  word: oneOrMany(value),
  float: oneOrMany(real),
  double: oneOrMany(real),
  count: count.max(LIMITS.memoryValues).describe("Repeats the value or list"),
  after: z
    .union([z.array(z.union([matcher, real])), real, memoryContents])
    .describe("What the procedure must leave in it"),
  within: z.number().min(0).describe("The tolerance of `after`"),
  unchanged: z.boolean().describe("The procedure must leave it as it was"),
})
  .partial()
  .check(needsExactlyOneOf(...DATA_TYPES), notBoth("after", "unchanged"))
  .refine((each) => countKeys(each, ["string", "count"]) < 2, "`count` can be used only with numbers")
  .refine(
    (each) => !("within" in each) || ("after" in each && countKeys(each, ["float", "double"]) > 0),
    "`within` can be used only with `after`, for a `float` or a `double`",
  );
/** A string or an array, which is passed by its address; or one float or double. */
export type DataArgument = z.infer<typeof data>;

const argument = z.union([value, data]);
export type Argument = z.infer<typeof argument>;

const result = z.union([
  matcher,
  realCheck,
  map({ string: text.describe("The result is the address of this string") }),
  map({
    argument: count.min(1).describe("The result is an address in this argument; 1 is the first"),
    offset: z.int().optional(),
  }),
]);
export type Result = z.infer<typeof result>;

export const call = map({
  ...budget,
  label: z.string(),
  args: z.array(argument).describe("Those that the registers cannot hold go on the stack"),
  stack: z.array(argument).describe("Further arguments on the stack, the first at the lowest address"),
  registers: z.record(z.string(), registerValue),
  returns: oneOrMore(result),
  keeps: z.array(z.string()).describe("Further registers that must survive"),
  convention: z.boolean().describe("Check the stack pointer and the saved registers. Default: true"),
})
  .partial()
  .required({ label: true })
  .check(oneBudget);
export type Call = z.infer<typeof call>;

export const stub = map({
  label: z.string(),
  returns: oneOrMany(value).optional(),
  when: z.array(map({ args: z.array(matcher), returns: oneOrMany(value) })).optional(),
});
