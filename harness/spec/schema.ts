import * as z from "zod";
import { LIMITS } from "../../cores/limits.ts";
import { TAPE_ACTIONS } from "../../cores/machine.ts";
import { CHECK_KINDS } from "../checks/findings.ts";
import { expectations } from "./expectations.ts";
import {
  BUDGET_KEYS,
  budget,
  count,
  countKeys,
  legend,
  map,
  memory,
  needsExactlyOneOf,
  needsOneOf,
  oneBudget,
  oneOrMany,
  registerValue,
  text,
} from "./fields.ts";
import { call, stub } from "./procedure-fields.ts";
import { random } from "./random.ts";

export const SPEC_VERSION = 1;
export const CONTROLS = ["left", "right", "up", "down", "rotate", "drop", "pause", "start"] as const;
export type ControlName = (typeof CONTROLS)[number];
/** When Gradescope shows a student the points of a scenario. */
const VISIBILITIES = ["visible", "after_due_date", "after_published", "hidden"] as const;
export type Visibility = (typeof VISIBILITIES)[number];

/** Steps are checked one by one, once their placeholders are filled in. */
const rawSteps = z.array(z.unknown().meta({ $ref: "#/$defs/step" }));
const variables = z.record(z.string(), z.unknown());
const cases = z.array(variables).min(1).describe("Values for the placeholders, a map for each run");

const run = map({
  ...budget,
  until: z.union([z.string(), expectations]).describe("A label, or expectations"),
  every: count.min(1).describe("Cycles between tries of `until`. Default: a frame"),
})
  .partial()
  .check(oneBudget)
  .check(needsOneOf(...BUDGET_KEYS, "until"))
  .refine((each) => !("every" in each) || "until" in each, "`every` can be used only with `until`");

const actions = {
  run: run.describe("Pass virtual time"),
  press: z
    .union([
      text,
      z.array(text),
      map({ key: text, times: count.max(LIMITS.scenarioSteps).optional(), hold: z.number().min(0).optional() }),
    ])
    .describe("Tap controls or keys"),
  hold: oneOrMany(text).describe("Put a control or key down"),
  release: oneOrMany(text).describe("Let a control or key go"),
  type: text.describe("Press the key of each character"),
  input: text.describe("Give text to the console"),
  tape: z
    .union([z.enum(TAPE_ACTIONS), map({ rewind: count.min(1).describe("A block, counted from 1") })])
    .describe("Press a button of the tape player"),
  set: map({ registers: z.record(z.string(), registerValue), memory })
    .partial()
    .describe("Write registers and memory"),
  expect: expectations,
  remember: z.string().describe("Keep the screen under a name, for `like`"),
  call: z.union([z.string(), call]).describe("Run a procedure, and check its results and the calling convention"),
  stub: stub.describe("Make a procedure return at once"),
  repeat: map({ times: count.optional(), cases: cases.optional(), steps: rawSteps }).check(
    needsExactlyOneOf("times", "cases"),
  ),
  do: z.union([z.string(), map({ sequence: z.string(), with: variables.optional() })]).describe("Run a sequence"),
};

export const stepSchema = map(actions)
  .partial()
  .refine((each) => Object.keys(each).length === 1, "a step does one thing; begin the next one with a dash")
  .meta({ minProperties: 1, maxProperties: 1 });
export type Actions = { [Key in keyof typeof actions]: z.infer<(typeof actions)[Key]> };

export const seedSchema = count.max(0xffffffff);

const runSettings = {
  always: z.array(expectations).describe("Expectations that must hold after every frame"),
  checks: z
    .union([z.literal("all"), z.array(z.enum(CHECK_KINDS))])
    .describe("Mistakes that fail a scenario: `all`, or a list"),
  options: z.record(z.string(), z.unknown()).describe("The machine's options"),
  seed: seedSchema,
  stdin: text.describe("All console input"),
  files: z.record(z.string(), text).describe("Files that the program may open, as text by name"),
};

const scenario = map({
  name: text,
  description: z.string(),
  tags: z.array(z.string()),
  task: text.describe("The heading that its points count under"),
  points: z.number().min(0),
  hidden: z.boolean().describe("Students see only its points, and their copy of the spec leaves it out"),
  visibility: z.enum(VISIBILITIES).describe("When Gradescope shows its points. All but `visible` make it hidden"),
  ...runSettings,
  seed: z.union([seedSchema, z.string().regex(/^\$\{\w+\}$/, "a seed is a whole number, or a placeholder")]),
  setup: z.boolean().describe("false leaves out the spec's setup"),
  cases,
  random: random.describe("Random values for placeholders. The placeholder `model` is what the model answer gives"),
  steps: rawSteps.min(1),
})
  .partial()
  .required({ name: true, steps: true })
  .refine(({ hidden, visibility = "visible" }) => hidden !== false || visibility === "visible", {
    message: "this visibility makes a scenario hidden, so leave out `hidden: false`",
    path: ["visibility"],
  });
export type ScenarioData = z.infer<typeof scenario>;

export function isHidden({ hidden, visibility = "visible" }: ScenarioData): boolean {
  return hidden ?? visibility !== "visible";
}

const control = z.union([
  text,
  map({
    key: text.describe("The machine's key"),
    hold: z.number().min(0).max(10_000).optional().describe("The least time in ms that a tap stays down"),
    label: z.string().optional(),
  }),
]);

const original = map({
  credit: text.describe("Whose work it is"),
  address: z
    .string()
    .regex(/^https?:\/\/\S+$/, "an address starts with https:// or http://, and has no spaces")
    .describe("Of the file itself. Without `sha256`: of a page that shows the source"),
  sha256: z
    .string()
    .regex(/^[\da-f]{64}$/, "a SHA-256 hash is 64 hexadecimal digits, in lower case")
    .optional()
    .describe("Of the file. Any other content is refused"),
});
export type Original = z.infer<typeof original>;

export const specSchema = map({
  version: z.literal(SPEC_VERSION),
  extends: z.string().describe("Another spec, as a path or a shipped name"),
  title: text,
  description: z.string(),
  machine: z.string(),
  program: z.string().describe("A path relative to this file"),
  source: z.string().describe("The program itself"),
  original: original.describe("The published program that this one is modelled on"),
  wiring: z.union([z.string(), z.array(z.string())]).describe("Parts and their pins. It sets the option `wiring`"),
  ...runSettings,
  controls: map(
    Object.fromEntries(CONTROLS.map((name) => [name, control])) as Record<ControlName, typeof control>,
  ).partial(),
  legend: legend.describe("Characters of grids"),
  sequences: z.record(z.string(), rawSteps).describe("Named lists of steps, for `do`"),
  setup: rawSteps.describe("Steps that begin every scenario"),
  scenarios: z.array(scenario),
})
  .partial()
  .required({ version: true })
  .refine((each) => countKeys(each, ["program", "source"]) <= 1, {
    message: "give `program` or `source`, not both",
    path: ["source"],
  });
export type SpecData = z.infer<typeof specSchema>;
