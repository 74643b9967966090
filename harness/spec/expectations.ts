import * as z from "zod";
import { cacheCheck, pipelineCheck } from "../analysis/expectations.ts";
import {
  count,
  countKeys,
  grid,
  legend,
  map,
  matcher,
  memory,
  NOTHING,
  needsOneOf,
  notEmpty,
  oneOrMore,
  pair,
  registerCheck,
  text,
} from "./fields.ts";

/** Every text contains the empty one. */
const part = text.refine((each) => each !== "", NOTHING);
const textChecks = { equals: text, contains: oneOrMore(part), matches: z.string().min(1, NOTHING) };
const checksText = (each: object): boolean => countKeys(each, Object.keys(textChecks)) > 0;
const wholeText = (ignorable: readonly string[]): z.ZodType<string | TextCheck> =>
  z.union([
    text,
    map({ ...textChecks, ignore: z.array(z.enum(ignorable)).describe("Differences that do not count") })
      .partial()
      .refine(checksText, NOTHING),
  ]);

export interface TextCheck {
  equals?: string;
  contains?: string | string[];
  matches?: string;
  ignore?: string[];
}

const names = oneOrMore(z.string());
const instructionRules = {
  uses: names.describe("Instructions that must all be there"),
  never: names.describe("Instructions that are not allowed"),
};
const ran = map({
  ...instructionRules,
  syscalls: oneOrMore(z.int()).describe("Syscalls that must all be made"),
  neverSyscalls: oneOrMore(z.int()),
  calls: names.describe("Procedures that must all be called"),
  neverCalls: names,
  recurses: z.union([z.boolean(), z.string()]).describe("Some procedure calls itself; none does; or this one does"),
  depth: count.min(2).describe("With `recurses`: the least number of its calls in progress at once"),
})
  .partial()
  .check(notEmpty)
  .refine((each) => !each.depth || each.recurses, "`depth` can be used only with `recurses`");

const cells = map({
  at: pair.describe("The area's first cell: [column, row]"),
  size: pair.describe("[columns, rows]"),
  step: z.tuple([count.min(1), count.min(1)]).describe("Look at only one cell in so many: [across, down]"),
  grid: grid.describe("ASCII art that the area begins with"),
  contains: grid.describe("ASCII art that is somewhere in the area"),
  lacks: grid.describe("ASCII art that is nowhere in the area"),
  shows: z.union([z.int(), z.string()]).describe("An array in memory: where it is not 0, the cell matches `#`"),
  besides: matcher.describe("With `shows`: how many other cells match `#`. Default 0"),
  count: z.record(z.string().length(1), matcher).check(notEmpty).describe("How many cells match each character"),
  like: z.string().describe("A name given by `remember`"),
  moved: pair.describe("With `like`: how far everything has moved"),
  legend,
})
  .partial()
  .check(needsOneOf("grid", "contains", "lacks", "shows", "count", "like"))
  .refine((each) => each.besides === undefined || each.shows !== undefined, "`besides` can be used only with `shows`")
  .refine((each) => !each.moved || each.like, "`moved` can be used only with `like`");
export type CellsCheck = z.infer<typeof cells>;

const hostCall = z.union([z.int(), z.array(matcher).min(1)]);
export type CallPattern = z.infer<typeof hostCall>;

function eventChecks<Item extends z.ZodType>(item: Item): Record<"contains" | "never" | "equals", z.ZodArray<Item>> {
  return { contains: z.array(item).min(1, NOTHING), never: z.array(item).min(1, NOTHING), equals: z.array(item) };
}

const plain = {
  defines: names.describe("Labels that the program has"),
  edited: z.boolean().describe("Whether a step has written to a register or to memory"),
  status: z.enum(["running", "halted", "exited", "faulted", "input"]),
  exitCode: matcher,
  fault: z.union([z.string(), map({ kind: z.string(), line: count, message: z.string() }).partial()]),
  label: z.string().describe("This label's instruction is next"),
  registers: z.record(z.string(), registerCheck).check(notEmpty),
  memory: memory.check(notEmpty).describe("Contents by address or label"),
  that: oneOrMore(z.string()).describe("An expression that must not be 0"),
  neverFalls: oneOrMore(z.string()).describe("An expression that is not less than when it was last checked, or is 0"),
  evaluate: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
    .check(notEmpty)
    .describe("Expressions in the guest's own language, and what they print as"),
  console: wholeText(["spacing", "case", "prompts"]).describe("All output so far"),
  files: z
    .record(z.string(), wholeText(["spacing", "case"]))
    .check(notEmpty)
    .describe("What the program has written, by name"),
  text: z
    .union([
      part,
      map({ ...textChecks, at: pair })
        .partial()
        .refine(checksText, NOTHING),
    ])
    .describe("The characters on the screen"),
  cells: oneOrMore(cells).describe("The screen's cells"),
  picture: z
    .union([z.string().regex(/\.[pP][nN][gG]$/, "a golden picture's name ends in .png"), map({ like: z.string() })])
    .describe("A golden PNG, which `test --update` writes"),
  sounds: z
    .union([
      z.array(z.string()).min(1, "for no sounds, write { equals: [] }"),
      map(eventChecks(z.string())).partial().check(notEmpty),
    ])
    .describe("Sounds begun since they were last checked"),
  calls: z
    .union([
      z.array(hostCall).min(1, "for no calls, write { equals: [] }"),
      map({ ...eventChecks(hostCall), among: z.array(z.int()) })
        .partial()
        .refine((each) => countKeys(each, ["contains", "never", "equals"]) > 0, NOTHING),
    ])
    .describe("Host calls since they were last checked"),
  tape: map({
    block: matcher.describe("The block that is playing or comes next, counted from 1"),
    moving: z.boolean(),
    blocks: z.array(text).min(1).describe("The names of all its blocks"),
  })
    .partial()
    .check(notEmpty)
    .describe("The tape player"),
  code: map(instructionRules).partial().check(notEmpty).describe("Rules about all of the program's instructions"),
  ran: ran.describe("Rules about what has run since power-on, or since the last call began"),
  size: matcher.describe("The program's bytes"),
  cycles: matcher.describe("Since power-on, or since the last call began"),
  instructions: matcher.describe("Since power-on, or since the last call began"),
  stackDepth: matcher.describe("The most memory units that the stack has held"),
  pipeline: oneOrMore(pipelineCheck).describe("Settings of a five-stage pipeline, and the figures that it must give"),
  cache: oneOrMore(cacheCheck).describe("Settings of a cache, and the figures that it must give"),
};

export type Expectations = { [Key in keyof typeof plain]?: z.infer<(typeof plain)[Key]> } & {
  not?: Expectations;
  any?: Expectations[];
  all?: Expectations[];
  when?: Expectations;
  rule?: string;
};

export const expectations: z.ZodType<Expectations> = map({
  ...plain,
  not: z.lazy(() => expectations),
  any: z.lazy(() => z.array(expectations).min(1)),
  all: z.lazy(() => z.array(expectations).min(1)),
  when: z.lazy(() => expectations).describe("The other expectations are checked only when these hold"),
  rule: z.string().describe("What these expectations mean, in words. A failure begins with it"),
})
  .partial()
  .refine((each) => Object.keys(each).length > countKeys(each, ["when", "rule"]), NOTHING);

/** These expectations and their choices, but not what they rule out. */
export function asserted(outer: Expectations): Expectations[] {
  return [outer, ...[...(outer.any ?? []), ...(outer.all ?? [])].flatMap(asserted)];
}

/** These expectations and all those inside them. */
export function flatten(outer: Expectations): Expectations[] {
  const { any = [], all = [], not = [], when = [] } = outer;
  return [outer, ...[any, all, not, when].flat().flatMap(flatten)];
}
