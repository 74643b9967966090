import * as z from "zod";
import { cacheSettingsSchema, pipelineSettingsSchema } from "../analysis/expectations.ts";
import { count, map, needsExactlyOneOf, notBoth, text } from "../spec/fields.ts";

const PANELS = ["listing", "fields", "stack", "screen", "console"] as const;
export const SPEEDS = ["slow", "fast", "full"] as const;
const MAX_SHOWN_UNITS = 256;

/** What is shown beside the source, for a `machine` and an `exercise` alike. */
const view = {
  show: z.array(z.enum(PANELS)),
  registers: z.array(text),
  memory: map({ at: text, count: count.min(1).max(MAX_SHOWN_UNITS) }),
  pipeline: pipelineSettingsSchema,
  cache: cacheSettingsSchema,
  from: z.string(),
  speed: z.enum(SPEEDS),
};
const oneModel = notBoth("pipeline", "cache");

export const machineBlock = map({ ...view, program: z.string(), spec: z.string() })
  .partial()
  .check(needsExactlyOneOf("program", "spec"), oneModel);

export const exerciseBlock = map({
  ...view,
  spec: z.string(),
  solution: z.string(),
  hint: z.string(),
  explore: z.boolean(),
})
  .partial()
  .required({ spec: true, solution: true })
  .check(oneModel);

const answerValue = z.union([z.number(), z.string()]);
export type AnswerValue = z.infer<typeof answerValue>;

export const predictBlock = map({
  question: z.string(),
  choices: z.array(z.union([answerValue, map({ say: text, value: answerValue })])).min(2),
  answer: answerValue,
  why: z.string(),
  proof: z.array(z.unknown()).min(1),
});

export type MachineView = Omit<z.infer<typeof machineBlock>, "program" | "spec">;
