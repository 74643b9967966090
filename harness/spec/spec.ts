import { LIMITS } from "../../cores/limits.ts";
import { OptionError, resolveOptions } from "../../cores/options.ts";
import { baseName, type Content, normalisePath, pathBeside } from "../../cores/support/files.ts";
import { didYouMean, listOf } from "../../cores/support/suggest.ts";
import { CHECK_KINDS, type CheckKind } from "../checks/findings.ts";
import { UsageError } from "../errors.ts";
import { loadJob } from "../program/file-set.ts";
import { type FileSet, type Folder, fileSetOf } from "../program/folder.ts";
import {
  DEFAULT_SEED,
  type Job,
  mainContent,
  mainName,
  mapOptionPaths,
  type Overrides,
  optionPaths,
  readProgram,
} from "../program/job.ts";
import { backendOf, guessMachine, MACHINE_IDS } from "../program/machines.ts";
import type { Legend } from "./fields.ts";
import type { KeyPath } from "./problems.ts";
import {
  type ControlName,
  isHidden,
  type Original,
  type ScenarioData,
  SPEC_VERSION,
  type SpecData,
  seedSchema,
  specSchema,
  TEXT_PLACES,
  type Visibility,
} from "./schema.ts";
import { type RawSteps, type Step, StepCompiler, type Variables, type Written } from "./steps.ts";
import { YamlFile } from "./yaml-file.ts";

export interface Control {
  key: string;
  /** In ms. Without it, the machine's own `tapMs`. */
  hold?: number;
  label?: string;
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
  /** What it changes in the spec's job. Its files are added to the job's. */
  settings: Pick<Partial<Job>, "options" | "seed" | "stdin" | "files">;
  steps: readonly Step[];
  /** A finding of one of these kinds fails it. */
  checks?: readonly CheckKind[];
  written: Written;
}

export interface Spec {
  path: string;
  title: string;
  description?: string;
  /** The published program that the spec's own is modelled on. */
  original?: Original;
  job: Job;
  /** What it gives to any program that is tested with it: its `files`, and the files that its options name. */
  provided: FileSet;
  controls: Partial<Record<ControlName, Control>>;
  legend: Legend;
  scenarios: readonly Scenario[];
}

/** Where specs and their programs come from: a disk, or the files that a page was given. */
export interface SpecHost extends Folder {
  /** Paths by name. */
  readonly shipped: ReadonlyMap<string, string>;
}

interface Layer {
  file: YamlFile;
  data: SpecData;
}

/** Throws `SourceErrors` that point into the YAML. Given another program, the spec's own need not exist. */
export function loadSpec(path: string, host: SpecHost, given: Overrides = {}): Spec {
  const layers = readLayers(normalisePath(path), host);
  const own = layers[layers.length - 1];
  const merged: SpecData = Object.assign({}, ...layers.map(({ data }) => data));
  const { program } = given;
  const main =
    program === undefined ? ownProgram(layers, host) : { path: program, content: readProgram(program, host) };
  const machine = given.machine ?? merged.machine ?? guessMachine(main.path, main.content);
  if (machine === undefined || !MACHINE_IDS.includes(machine)) {
    const { file } = layers.findLast(({ data }) => data.machine) ?? own;
    const hint = didYouMean(machine ?? "", MACHINE_IDS) ?? `the machines are ${listOf(MACHINE_IDS, "and")}`;
    throw file.error(["machine"], machine ? `there is no machine \`${machine}\`` : "`machine` is missing", hint);
  }

  const provided = new Map(fileSetOf(Object.assign({}, ...layers.map(({ data }) => data.files))));
  const optionsAt = (file: YamlFile, at: KeyPath, given: Job["options"] = {}): Job["options"] => {
    try {
      resolveOptions(backendOf(machine).options, given);
    } catch (error) {
      throw error instanceof OptionError
        ? file.error([...at, "options", error.option], error.message, undefined, "key")
        : error;
    }
    // A path is relative to the spec that names it. A name that is no file there may be one that the host supplies.
    return mapOptionPaths(machine, given, (name) => {
      const beside = pathBeside(file.path, name);
      const way = relativePath(main.path, beside);
      // Where no way to it is known from the program, it goes by the host's own path.
      const path = pathBeside(main.path, way) === beside ? way : beside;
      const content = host.read(beside);
      if (content === undefined) return name;
      provided.set(path, content);
      return path;
    });
  };
  const options = Object.assign(
    {},
    ...layers.map(({ file, data }) => optionsAt(file, [], data.options)),
    given.options,
  );
  const scenarios = compileScenarios(layers, optionsAt);
  for (const name of optionPaths(machine, given.options ?? {})) {
    const content = host.read(pathBeside(main.path, name));
    if (content !== undefined) provided.set(normalisePath(name), content);
  }
  const settings = {
    machine,
    path: main.path,
    options,
    seed: given.seed ?? merged.seed ?? DEFAULT_SEED,
    stdin: merged.stdin,
  };
  const withheld = program === undefined ? undefined : modelAnswer(layers);
  const controls = layers.flatMap(({ data }) => Object.entries(data.controls ?? {}));
  return {
    path: own.file.path,
    title: merged.title ?? baseName(path).replace(/\.[^.]*$/, ""),
    description: merged.description,
    // A spec with a program of its own is another game, whatever it extends.
    original: layers.findLast(({ data }) => data.original ?? data.program ?? data.source)?.data.original,
    job: loadJob(settings, main.content, host, { provided, variants: variantsOf(options, scenarios), withheld }),
    provided,
    controls: Object.fromEntries(
      controls.map(([name, control]) => [name, typeof control === "string" ? { key: control } : control]),
    ),
    legend: Object.assign({}, ...layers.map(({ data }) => data.legend)),
    scenarios,
  };
}

/** The spec with the program at `path` in another folder, such as a submission, in the place of its own. */
export function withProgram(spec: Spec, path: string, folder: Folder): Spec {
  const { job, provided, scenarios } = spec;
  const variants = variantsOf(job.options, scenarios);
  return { ...spec, job: loadJob({ ...job, path }, readProgram(path, folder), folder, { provided, variants }) };
}

function variantsOf(options: Job["options"], scenarios: readonly Scenario[]): Job["options"][] {
  const own = scenarios.map(({ settings }) => settings.options ?? {});
  return own.filter((each) => Object.keys(each).length > 0).map((each) => ({ ...options, ...each }));
}

export function jobFor({ job }: Spec, { settings }: Scenario): Job {
  const { options, seed = job.seed, stdin = job.stdin, files: added } = settings;
  const files = added?.size ? new Map([...job.files, ...added]).set(mainName(job), mainContent(job)) : job.files;
  return { ...job, seed, stdin, files, options: { ...job.options, ...options } };
}

export function scenarioNamed({ path, scenarios }: Spec, name: string): Scenario {
  const scenario = scenarios.find((each) => each.name === name);
  if (scenario) return scenario;
  const hint = didYouMean(
    name,
    scenarios.map((each) => each.name),
  );
  throw new UsageError(`${path} has no scenario "${name}"${hint ? `; ${hint}` : ""}`);
}

/** The spec and those that it extends, most basic first. */
function readLayers(path: string, host: SpecHost): Layer[] {
  let content = host.read(path);
  if (content === undefined) throw new UsageError(`cannot find the spec ${path}`);
  const layers: Layer[] = [];
  for (let at = path; ; ) {
    const file = new YamlFile(at, content, TEXT_PLACES);
    file.checkVersion("spec", SPEC_VERSION);
    const data = file.check(specSchema, file.data);
    layers.unshift({ file, data });
    if (data.extends === undefined) return layers;
    at = host.shipped.get(data.extends) ?? pathBeside(at, data.extends);
    content = host.read(at);
    if (content === undefined)
      throw file.error(
        ["extends"],
        `cannot find the spec "${data.extends}"`,
        didYouMean(data.extends, host.shipped.keys()),
      );
    if (layers.length > LIMITS.nesting || layers.some((layer) => layer.file.path === at)) {
      throw file.error(["extends"], "these specs extend each other in a circle");
    }
  }
}

function ownProgram(layers: readonly Layer[], host: SpecHost): { path: string; content: Content } {
  const layer = layers.findLast(({ data }) => data.program !== undefined || data.source !== undefined);
  if (!layer) throw layers[layers.length - 1].file.error([], "give `program`, a path, or `source`, the text itself");
  const { file, data } = layer;
  if (data.source !== undefined) return { path: file.path, content: file.inPlace(data.source, ["source"]) };
  const path = pathBeside(file.path, data.program as string);
  const content = host.read(path);
  if (content === undefined) throw file.error(["program"], `cannot find the file "${data.program}"`);
  return { path, content };
}

function modelAnswer(layers: readonly Layer[]): string | undefined {
  const layer = layers.findLast(({ data }) => data.program !== undefined);
  return layer && pathBeside(layer.file.path, layer.data.program as string);
}

function compileScenarios(
  layers: readonly Layer[],
  optionsAt: (file: YamlFile, at: KeyPath, given?: Job["options"]) => Job["options"],
): Scenario[] {
  const sequences = new Map<string, RawSteps>();
  let setup: RawSteps | undefined;
  for (const { file, data } of layers) {
    for (const [name, steps] of Object.entries(data.sequences ?? {}))
      sequences.set(name, { file, path: ["sequences", name], steps });
    if (data.setup) setup = { file, path: ["setup"], steps: data.setup };
  }
  const compiler = new StepCompiler(sequences);
  const { file, data } = layers[layers.length - 1];

  let hiddenCount = 0;
  const compileCase = (scenario: ScenarioData, path: KeyPath, variables: Variables): Scenario => {
    const written = { file, path };
    const {
      name,
      options,
      seed,
      stdin,
      files = {},
    } = compiler.fill(
      {
        name: scenario.name,
        options: scenario.options,
        seed: scenario.seed,
        stdin: scenario.stdin,
        files: scenario.files,
      },
      written,
      variables,
    );
    const checks = scenario.checks ?? layers.findLast((layer) => layer.data.checks)?.data.checks;
    const lists = [
      ...(setup && scenario.setup !== false ? [setup] : []),
      { file, path: [...path, "steps"], steps: scenario.steps },
    ];
    return {
      name: String(name),
      tags: scenario.tags ?? [],
      task: scenario.task,
      points: (scenario.points ?? 0) / (scenario.cases?.length ?? 1),
      hidden: isHidden(scenario)
        ? { alias: `hidden scenario ${++hiddenCount}`, visibility: scenario.visibility ?? "after_published" }
        : undefined,
      settings: {
        options: optionsAt(file, path, options),
        seed: file.check(seedSchema.optional(), seed, [...path, "seed"]),
        stdin: stdin?.toString(),
        files: new Map(Object.entries(files).map(([path, text]) => [normalisePath(path), String(text)])),
      },
      checks: checks === "all" ? CHECK_KINDS : checks,
      steps: lists.flatMap((list) => compiler.compile(list, variables)),
      written,
    };
  };

  const scenarios = (data.scenarios ?? []).flatMap((scenario, index) =>
    (scenario.cases ?? [{}]).map((variables) => compileCase(scenario, ["scenarios", index], variables)),
  );
  // Commands and links pick a scenario by its name.
  const uses = new Map<string, number>();
  for (const scenario of scenarios) {
    const use = (uses.get(scenario.name) ?? 0) + 1;
    uses.set(scenario.name, use);
    if (use > 1) scenario.name += ` (${use})`;
  }
  return scenarios;
}

/** The way to `to` from the folder of the file `from`, or `to` itself if it is absolute. */
function relativePath(from: string, to: string): string {
  const folder = normalisePath(from).split("/").slice(0, -1);
  const parts = to.split("/");
  while (folder.length > 0 && folder[0] === parts[0]) {
    folder.shift();
    parts.shift();
  }
  return /^(\/|[a-z]:)/i.test(parts.join("/")) ? to : [...folder.map(() => ".."), ...parts].join("/");
}
