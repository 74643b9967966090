import * as z from "zod";
import { expectations } from "../spec/expectations.ts";
import { budget, count, countKeys, map, needsOneOf, oneBudget, text, value } from "../spec/fields.ts";
import { specSchema, stepSchema } from "../spec/schema.ts";

export const COMPARISON_VERSION = 1;
export const MAX_CONTENDERS = 6;
export const MAX_MOVES = 100_000;
const MAX_SAME_UNITS = 0x10000;

const { machine, program, source, options, seed, stdin, controls, setup } = specSchema.shape;

/** What may be said once for all contenders, or by one for itself. */
const shared = {
  seed,
  stdin,
  controls,
  input: stepSchema.shape.set,
  setup,
  run: map({ ...budget, until: value })
    .partial()
    .check(oneBudget),
  move: map({ from: value, to: value.optional() }),
  result: expectations,
  marks: z.record(z.string(), value),
};

const contender = map({ name: text, machine, program, source, spec: z.string(), options, ...shared })
  .partial()
  .check(needsOneOf("program", "source", "spec"))
  .refine((each) => each.source === undefined || countKeys(each, ["program", "spec"]) === 0, {
    message: "`source` cannot be used with `program` or `spec`",
    path: ["source"],
  });
export type ContenderData = z.infer<typeof contender>;
export type SharedData = Pick<ContenderData, keyof typeof shared>;

const stillMoves = count.max(MAX_MOVES);

export const comparisonSchema = map({
  version: z.literal(COMPARISON_VERSION),
  title: text,
  description: z.string(),
  caveat: z.string(),
  contenders: z.array(contender).min(1).max(MAX_CONTENDERS),
  ...shared,
  moves: z.union([stillMoves.min(1), z.array(z.union([stillMoves, z.string()])).min(1)]),
  line: z.string(),
  same: z.record(z.string(), count.min(1).max(MAX_SAME_UNITS)),
})
  .partial()
  .required({ version: true, contenders: true });
export type ComparisonData = z.infer<typeof comparisonSchema>;
