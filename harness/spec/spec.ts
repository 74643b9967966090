import { LIMITS } from "../../cores/limits.ts";
import { OptionError, resolveOptions } from "../../cores/options.ts";
import { mapValues } from "../../cores/support/collections.ts";
import {
  baseName,
  type Content,
  normalisePath,
  pathBeside,
  relativePath,
  withoutExtension,
} from "../../cores/support/files.ts";
import { didYouMean, listOf } from "../../cores/support/suggest.ts";
import { UsageError, unknownName } from "../errors.ts";
import { loadJob } from "../program/file-set.ts";
import { type FileSet, type Folder, fileSetOf } from "../program/folder.ts";
import {
  buildOrThrow,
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
import { compileScenarios, compileSetup, type Layer, merged, type Rule, rulesOf, type Scenario } from "./scenarios.ts";
import { type ControlName, type Original, SPEC_VERSION, type SpecData, specSchema } from "./schema.ts";
import { settleInSpec } from "./spelling.ts";
import { standInFor } from "./stand-in.ts";
import type { Step } from "./steps.ts";
import { YamlFile } from "./yaml-file.ts";

export type { Hidden, RandomCases, Rule, Scenario, ScenarioHeading } from "./scenarios.ts";

export interface Control {
  key: string;
  /** In ms. Without it, the machine's own `tapMs`. */
  hold?: number;
  label?: string;
}

export interface Spec {
  path: string;
  title: string;
  description?: string;
  /** The published program that the spec's own is modelled on. */
  original?: Original;
  job: Job;
  /** The spec's own program, where random cases are compared with it. It stays when another takes the place of `job`. */
  model?: Job;
  /** What it gives to any program that is tested with it: its `files`, and the files that its options name. */
  provided: FileSet;
  controls: Partial<Record<ControlName, Control>>;
  legend: Legend;
  /** The steps that begin every scenario. Each scenario has them already. */
  setup?(): Step[];
  /** What must hold after every frame. */
  always?: readonly Rule[];
  checks?: SpecData["checks"];
  scenarios: readonly Scenario[];
}

/** Where specs and their programs come from: a disk, or the files that a page was given. */
export interface SpecHost extends Folder {
  /** Paths by name. */
  readonly shipped: ReadonlyMap<string, string>;
}

/** Throws `SourceErrors` that point into the YAML. Given another program, the spec's own need not exist. */
export function loadSpec(path: string, host: SpecHost, given: Overrides = {}): Spec {
  const layers = readLayers(normalisePath(path), host);
  const own = layers[layers.length - 1];
  const nearest: SpecData = Object.assign({}, ...layers.map(({ data }) => data));
  const { program } = given;
  const main =
    program === undefined ? ownProgram(layers, host) : { path: program, content: readProgram(program, host) };
  const machine = given.machine ?? nearest.machine ?? machineOf(main, layers, host);
  if (machine === undefined || !MACHINE_IDS.includes(machine)) {
    const { file } = layers.findLast(({ data }) => data.machine) ?? own;
    const hint = didYouMean(machine ?? "", MACHINE_IDS) ?? `the machines are ${listOf(MACHINE_IDS, "and")}`;
    throw file.error(["machine"], machine ? `there is no machine \`${machine}\`` : "`machine` is missing", hint);
  }

  const provided = new Map(fileSetOf(merged(layers, "files")));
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
    ...layers.map(({ file, data }) => optionsAt(file, [], optionsOf(data))),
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
    seed: given.seed ?? nearest.seed ?? DEFAULT_SEED,
    stdin: nearest.stdin,
  };
  const withheld = program === undefined ? undefined : modelAnswer(layers);
  const loadOwn = (): Job => loadSpec(path, host, { ...given, program: undefined }).job;
  const standIn = program === undefined ? undefined : standInFor(scenarios, loadOwn);
  const job = loadJob(settings, main.content, host, {
    provided,
    variants: variantsOf(options, scenarios),
    withheld,
    standIn,
  });
  const needsModel = scenarios.some(({ random }) => random && !random.data.recorded);
  const model = !needsModel ? undefined : program === undefined ? job : loadOwn();
  if (model) buildOrThrow(model);
  return {
    path: own.file.path,
    title: nearest.title ?? withoutExtension(baseName(path)),
    description: nearest.description,
    // A spec with a program of its own is another game, whatever it extends.
    original: layers.findLast(({ data }) => data.original ?? data.program ?? data.source)?.data.original,
    job,
    model,
    provided,
    controls: controlsOf(merged(layers, "controls")),
    legend: merged(layers, "legend"),
    setup: () => compileSetup(layers),
    always: rulesOf(layers),
    checks: nearest.checks,
    scenarios,
  };
}

/** The spec with the program at `path` in another folder, such as a submission, in the place of its own. */
export function withProgram(spec: Spec, path: string, folder: Folder): Spec {
  const { job, provided, scenarios } = spec;
  const variants = variantsOf(job.options, scenarios);
  const extras = { provided, variants, standIn: standInFor(scenarios, () => job) };
  return { ...spec, job: loadJob({ ...job, path }, readProgram(path, folder), folder, extras) };
}

/** A spec may give a control as its key alone. */
export function controlsOf(given: SpecData["controls"] = {}): Spec["controls"] {
  return mapValues(given, (each) => (typeof each === "string" ? { key: each } : each));
}

/** With `wiring`, the one option that has a key of its own. */
export function optionsOf({ options, wiring }: { options?: Job["options"]; wiring?: unknown }): Job["options"] {
  return wiring === undefined ? { ...options } : { ...options, wiring };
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
  const scenario = scenarios.find((each) => each.name === name) ?? scenarios.find((each) => each.plainName === name);
  if (scenario) return scenario;
  const names = scenarios.map((each) => each.name);
  throw unknownName(`${path} has no scenario "${name}"`, name, names);
}

/** The spec and those that it extends, most basic first. */
export function readLayers(path: string, host: SpecHost): Layer[] {
  let content = host.read(path);
  if (content === undefined) throw new UsageError(`cannot find the spec ${path}`);
  const layers: Layer[] = [];
  for (let at = path; ; ) {
    const { file, data } = readLayer(at, content);
    layers.unshift({ file, data, isShipped: host.shipped.has(layers[0]?.data.extends ?? "") });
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

/** By path. The viewer reads a spec again for each program that is dropped on it, and parsing is most of that work. */
const parsed = new Map<string, Layer & { content: Content }>();
const MOST_PARSED = 32;

function readLayer(path: string, content: Content): Layer {
  const known = parsed.get(path);
  if (known?.content === content) return known;
  const file = new YamlFile(path, content, settleInSpec);
  file.checkVersion("spec", SPEC_VERSION);
  const layer = { file, data: file.check(specSchema, file.data), content };
  if (parsed.size === MOST_PARSED) parsed.clear();
  parsed.set(path, layer);
  return layer;
}

function ownProgram(layers: readonly Layer[], host: SpecHost): { path: string; content: Content } {
  const layer = layers.findLast(({ data }) => data.program !== undefined || data.source !== undefined);
  if (!layer)
    throw layers[layers.length - 1].file.error(
      [],
      "the spec has no program; add `program` with the path of a file, or `source` with the text",
    );
  const { file, data } = layer;
  if (data.source !== undefined) return { path: file.path, content: file.inPlace(data.source, ["source"]) };
  const path = pathBeside(file.path, data.program as string);
  const content = host.read(path);
  if (content === undefined) throw file.error(["program"], `cannot find the file "${data.program}"`);
  return { path, content };
}

/** For a spec that names none. Between two machines whose source looks alike, the spec's own program decides. */
function machineOf(
  main: { path: string; content: Content },
  layers: readonly Layer[],
  host: SpecHost,
): string | undefined {
  const guess = guessMachine(main.path, main.content);
  const path = modelAnswer(layers);
  const content = path === undefined || path === main.path ? undefined : host.read(path);
  const own = path && content !== undefined ? guessMachine(path, content) : undefined;
  return guess && own && (backendOf(guess).looksLike === own || backendOf(own).looksLike === guess) ? own : guess;
}

function modelAnswer(layers: readonly Layer[]): string | undefined {
  const layer = layers.findLast(({ data }) => data.program !== undefined);
  return layer && pathBeside(layer.file.path, layer.data.program as string);
}
