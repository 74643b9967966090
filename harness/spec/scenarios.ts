/** Makes a spec's scenarios ready to run: one for each case, with its placeholders filled in. */

import { mapValues } from "../../cores/support/collections.ts";
import { normalisePath, pathBeside } from "../../cores/support/files.ts";
import { CHECK_KINDS, type CheckKind } from "../checks/findings.ts";
import type { Job } from "../program/job.ts";
import { type Expectations, flatten } from "./expectations.ts";
import { MODEL } from "./fields.ts";
import type { KeyPath } from "./problems.ts";
import { drawCases, type RandomData } from "./random.ts";
import { isHidden, type ScenarioData, type SpecData, seedSchema, type Visibility } from "./schema.ts";
import { Spelt } from "./spelling.ts";
import {
  everyStep,
  expectedBy,
  type RawSteps,
  type Step,
  StepCompiler,
  type Variables,
  type Written,
} from "./steps.ts";
import type { YamlFile } from "./yaml-file.ts";

/** A spec's file, or one that it extends. */
export interface Layer {
  file: YamlFile;
  data: SpecData;
  /** Another spec extends it by its shipped name. */
  isShipped?: boolean;
}

/** The entries that the layers have under `key`. Those of a nearer layer win. */
export function merged<Key extends "files" | "controls" | "legend" | "sequences">(
  layers: readonly Layer[],
  key: Key,
): NonNullable<SpecData[Key]> {
  return Object.assign({}, ...layers.map(({ data }) => data[key]));
}

/** What a scenario and its result both say. */
export interface ScenarioHeading {
  name: string;
  tags: readonly string[];
  task?: string;
  /** What it is worth. */
  points: number;
  /** Students may learn only its task and its points. */
  hidden?: Hidden;
}

export interface Hidden {
  /** What students see in the place of its name, which may give a case away: "hidden scenario 3". */
  alias: string;
  visibility: Visibility;
}

export interface Scenario extends ScenarioHeading {
  /** Its name with 21 where its case has `0x15`. Released commands and links pick it by this. */
  plainName: string;
  /** What it changes in the spec's job. Its files are added to the job's. */
  settings: Pick<Partial<Job>, "options" | "seed" | "stdin" | "files">;
  steps: readonly Step[];
  /** The rules that must hold after every frame. */
  always?: readonly Rule[];
  /** A finding of one of these kinds fails it. */
  checks?: readonly CheckKind[];
  written: Written;
  /** The values that its `cases` gave. */
  variables: Variables;
  /** With these, `settings` and `steps` are those of the first of them. */
  random?: RandomCases;
}

/** One entry of an `always` list. */
export interface Rule extends Written {
  expectations: Expectations;
}

function rulesAt(file: YamlFile, at: KeyPath, list: readonly Expectations[] = []): Rule[] {
  return list.map((expectations, index) => ({ file, path: [...at, "always", index], expectations }));
}

/** The nearest list takes the place of those in the specs that it extends. */
export function rulesOf(layers: readonly Layer[]): Rule[] {
  const layer = layers.findLast(({ data }) => data.always);
  return layer ? rulesAt(layer.file, [], layer.data.always) : [];
}

/**
 * The layers whose rules hold in the scenarios. A shipped spec's rules grow stricter from release to release, which must
 * not change the marks that somebody else's spec gives.
 */
export function ruleGivers(layers: readonly Layer[]): Layer[] {
  return layers.slice(layers.findLastIndex(({ isShipped }) => isShipped) + 1);
}

function editsMachine(steps: readonly Step[]): boolean {
  return everyStep(steps).some(({ action: { set, call, stub } }) => set || call || stub);
}

/** Every set of expectations that a scenario has, in its steps and in its `always` rules, with where it is written. */
export function expectationsOf({ steps, always = [] }: Scenario): Rule[] {
  const inSteps = everyStep(steps).map((step) => ({ ...step, expectations: expectedBy(step) ?? {} }));
  return [...inSteps, ...always].flatMap(({ file, path, expectations }) =>
    flatten(expectations).map((each) => ({ file, path, expectations: each })),
  );
}

/** `picture` is the path of the PNG file. */
export function goldenPictures(scenarios: readonly Scenario[]): (Written & { picture: string })[] {
  return scenarios
    .flatMap(expectationsOf)
    .flatMap(({ file, path, expectations: { picture } }) =>
      typeof picture === "string" ? { file, path, picture: pathBeside(file.path, picture) } : [],
    );
}

export interface RandomCases {
  data: RandomData;
  written: Written;
  cases: readonly Variables[];
  scenarioFor(values: Variables): Scenario;
}

function sharedStepsOf(layers: readonly Layer[]): { sequences: Map<string, RawSteps>; setup?: RawSteps } {
  const sequences = new Map<string, RawSteps>();
  let setup: RawSteps | undefined;
  for (const { file, data } of layers) {
    for (const [name, steps] of Object.entries(data.sequences ?? {}))
      sequences.set(name, { file, path: ["sequences", name], steps });
    if (data.setup) setup = { file, path: ["setup"], steps: data.setup };
  }
  return { sequences, setup };
}

/** The setup by itself. It throws `SourceErrors` if that has a placeholder which only a scenario's `cases` fill. */
export function compileSetup(layers: readonly Layer[]): Step[] {
  const { sequences, setup } = sharedStepsOf(layers);
  return setup ? new StepCompiler(sequences).compile(setup, {}) : [];
}

export function compileScenarios(
  layers: readonly Layer[],
  optionsAt: (file: YamlFile, at: KeyPath, given?: Job["options"]) => Job["options"],
): Scenario[] {
  const { sequences, setup } = sharedStepsOf(layers);
  const shared = new StepCompiler(sequences);
  const { file, data } = layers[layers.length - 1];

  let hiddenCount = 0;
  const compileCase = (scenario: ScenarioData, path: KeyPath, variables: Variables): Scenario => {
    const written = { file, path };
    const { name, options } = shared.fill({ name: scenario.name, options: scenario.options }, written, variables);
    const heading = {
      name: String(name),
      tags: scenario.tags ?? [],
      task: scenario.task,
      points: (scenario.points ?? 0) / (scenario.cases?.length ?? 1),
      hidden: isHidden(scenario)
        ? { alias: `hidden scenario ${++hiddenCount}`, visibility: scenario.visibility ?? "after_published" }
        : undefined,
    };
    // Filled in outside its own key, the name does not count as text, so numbers lose their spelling.
    const plainName = String(new StepCompiler(sequences).fill(scenario.name, written, variables));
    const checks = scenario.checks ?? layers.findLast((layer) => layer.data.checks)?.data.checks;
    const ownOptions = optionsAt(file, path, options);
    const lists = [
      ...(setup && scenario.setup !== false ? [setup] : []),
      { file, path: [...path, "steps"], steps: scenario.steps },
    ];
    const compile = (compiler: StepCompiler, values: Variables): Scenario => {
      const inputs = { seed: scenario.seed, stdin: scenario.stdin, files: scenario.files };
      const { seed, stdin, files = {} } = compiler.fill(inputs, written, values);
      const steps = lists.flatMap((list) => compiler.compile(list, values));
      // Another spec's rules are about fair play. They cannot foresee what this scenario writes into the machine.
      const specRules = data.always || !editsMachine(steps) ? rulesOf(ruleGivers(layers)) : [];
      return {
        ...heading,
        plainName,
        settings: {
          options: ownOptions,
          seed: file.check(seedSchema.optional(), seed, [...path, "seed"]),
          stdin: stdin?.toString(),
          files: new Map(Object.entries(files).map(([path, text]) => [normalisePath(path), String(text)])),
        },
        checks: checks === "all" ? CHECK_KINDS : checks,
        steps,
        always: scenario.always ? rulesAt(file, path, scenario.always) : specRules,
        written,
        variables,
      };
    };

    const { random } = scenario;
    if (!random) return compile(shared, variables);
    if (random.recorded && scenario.cases)
      throw file.error([...path, "cases"], "recorded random cases cannot have `cases` too");
    const cases = random.recorded?.map((each) => each.with) ?? drawCases(random);
    const withModel = (values: Variables): Variables => ({ ...variables, ...asLiterals(values), model: MODEL });
    // A mistake in the spec must show now, not as a student's failure.
    const [first] = cases.map((values) => compile(shared, withModel(values)));
    const scenarioFor = (values: Variables): Scenario => compile(new StepCompiler(sequences), withModel(values));
    return { ...first, random: { data: random, written: { file, path: [...path, "random"] }, cases, scenarioFor } };
  };

  const scenarios = (data.scenarios ?? []).flatMap((scenario, index) =>
    (scenario.cases ?? [{}]).map((variables) => compileCase(scenario, ["scenarios", index], variables)),
  );
  numberRepeats(scenarios, "name");
  numberRepeats(scenarios, "plainName");
  return scenarios;
}

/** Commands and links pick a scenario by its name. */
function numberRepeats(scenarios: readonly Scenario[], key: "name" | "plainName"): void {
  const uses = new Map<string, number>();
  for (const scenario of scenarios) {
    const use = (uses.get(scenario[key]) ?? 0) + 1;
    uses.set(scenario[key], use);
    if (use > 1) scenario[key] += ` (${use})`;
  }
}

/** A random text may happen to look like a placeholder. */
function asLiterals(values: Variables): Variables {
  return mapValues(values, (each) => (typeof each === "string" && each.includes("${") ? new Spelt(each, each) : each));
}
