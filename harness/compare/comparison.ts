import { OptionError } from "../../cores/options.ts";
import {
  baseName,
  type Files,
  NO_FILES,
  normalisePath,
  pathBeside,
  withoutExtension,
} from "../../cores/support/files.ts";
import { decodeText } from "../../cores/support/text.ts";
import { SourceErrors, UsageError } from "../errors.ts";
import { isSpecPath } from "../program/file-set.ts";
import { type Job, machineFor } from "../program/job.ts";
import { openProgram } from "../program/target.ts";
import { asList } from "../spec/fields.ts";
import type { KeyPath } from "../spec/problems.ts";
import { controlsOf, loadSpec, type Spec, type SpecHost } from "../spec/spec.ts";
import { type Step, StepCompiler, type Written } from "../spec/steps.ts";
import { YamlFile } from "../spec/yaml-file.ts";
import {
  COMPARISON_VERSION,
  type ComparisonData,
  type ContenderData,
  comparisonSchema,
  MAX_CONTENDERS,
  MAX_MOVES,
  type SharedData,
} from "./schema.ts";

/** An expression for an address, and where to point if the program has no such label. */
export interface Label {
  address: string | number;
  written: Written;
}

export interface Contender {
  name: string;
  /** Its job and controls. */
  spec: Spec;
  /** For golden pictures. */
  host: Files;
  /** Taken before anything is measured. */
  setup: readonly Step[];
  /** Without `until` or `mustEnd`, running out of budget is no failure. */
  run: { budget: Partial<Record<"frames" | "ms" | "cycles", number>>; until?: Label; mustEnd: boolean };
  move?: { from: Label; to: Label };
  /** An `expect` step. */
  result?: Step;
  marks: ReadonlyMap<string, Label>;
}

export interface Comparison {
  name: string;
  title: string;
  description?: string;
  caveat?: string;
  contenders: readonly Contender[];
  /** Of a game: the key for each move, if it has one. */
  moves?: readonly (string | undefined)[];
  /** Memory that must be equal in all contenders. */
  same: readonly (Label & { units: number })[];
  /** Of compiled programs: the line of their source to show first, as in `dot.c:10`. */
  line?: { text: string; written?: Written };
  /** One set of controls works every contender. */
  sharedControls: boolean;
  /** Missing for programs that were merely named together. */
  file?: YamlFile;
}

const DEFAULT_MOVES = 100;

/** Tells one from a spec even if its YAML is broken, so that the right format's errors are shown. */
export function isComparison(path: string, host: Files): boolean {
  const content = isSpecPath(path) ? host.read(path) : undefined;
  return content !== undefined && /(^|[{,] ?|")contenders"? ?:/m.test(decodeText(content).text);
}

/** Throws `SourceErrors` that point into the YAML. */
export function loadComparison(path: string, host: SpecHost): Comparison {
  const content = host.read(path);
  if (content === undefined) throw new UsageError(`cannot find the comparison ${path}`);
  const file = new YamlFile(normalisePath(path), content);
  file.checkVersion("comparison", COMPARISON_VERSION);
  const data = file.check(comparisonSchema, file.data);
  const contenders = withDistinctNames(data.contenders.map((_, index) => readContender(file, data, index, host)));

  const isGame = data.moves !== undefined || contenders.some(({ move }) => move);
  const still = contenders.findIndex(({ move }) => !move);
  if (isGame && still >= 0)
    throw file.error(
      ["contenders", still],
      "in a game, every contender needs a `move`",
      "as in `move: { from: loop }`",
    );
  const name = withoutExtension(baseName(path));
  return {
    name,
    title: data.title ?? name,
    description: data.description,
    caveat: data.caveat,
    contenders,
    moves: isGame ? readMoves(file, data.moves ?? DEFAULT_MOVES) : undefined,
    same: Object.entries(data.same ?? {}).map(([address, units]) => ({
      address,
      units,
      written: { file, path: ["same", address] },
    })),
    line: data.line === undefined ? undefined : { text: data.line, written: { file, path: ["line"] } },
    sharedControls: data.controls !== undefined,
    file,
  };
}

/** Specs or bare programs side by side, with nothing to check but that they do not fault. */
export function comparisonOf(specs: readonly Spec[]): Comparison {
  if (specs.length > MAX_CONTENDERS) throw new UsageError(`at most ${MAX_CONTENDERS} programs can be compared at once`);
  const contenders = withDistinctNames(
    specs.map((spec) => ({
      name: baseName(spec.path).replace(/\.ya?ml$/, ""),
      spec,
      host: NO_FILES,
      setup: [],
      run: { budget: {}, mustEnd: false },
      marks: new Map(),
    })),
  );
  return {
    name: "programs",
    title: contenders.map(({ name }) => name).join(", "),
    caveat: "Nothing says that these programs do the same job. Each ran with no keys pressed.",
    contenders,
    same: [],
    sharedControls: false,
  };
}

/** The comparison with the same change to every contender's job. */
export function withSettings(comparison: Comparison, settings: Partial<Pick<Job, "seed" | "stdin">>): Comparison {
  const contenders = comparison.contenders.map((each) => ({
    ...each,
    spec: { ...each.spec, job: { ...each.spec.job, ...settings } },
  }));
  return { ...comparison, contenders };
}

/** Gives a user's mistake the place in the YAML that caused it. */
export function blame(error: unknown, { file, path }: Written, contender?: string): unknown {
  if (!(error instanceof UsageError) || error instanceof SourceErrors) return error;
  return file.error(path, contender === undefined ? error.message : `${contender}: ${error.message}`);
}

function readContender(file: YamlFile, data: ComparisonData, index: number, host: SpecHost): Contender {
  const own = data.contenders[index];
  const here = ["contenders", index];
  const { seed, stdin, controls, input, setup, run, move, result }: SharedData = { ...data, ...own };
  const at = (key: keyof SharedData, ...inner: KeyPath): Written => ({
    file,
    path: [...(key in own ? here : []), key, ...inner],
  });
  const step = (key: keyof SharedData, action: Step["action"]): Step => ({
    ...at(key),
    action,
    variables: {},
    callers: [],
  });

  const spec = openContender(file, here, { ...own, seed }, host);
  const marks = (named: SharedData["marks"], path: KeyPath): [string, Label][] =>
    Object.entries(named ?? {}).map(([name, address]) => [
      name,
      { address, written: { file, path: [...path, "marks", name] } },
    ]);
  const { until, ...budget } = run ?? {};
  return {
    name: own.name ?? baseName(own.program ?? own.spec ?? spec.job.machine),
    spec: {
      ...spec,
      job: { ...spec.job, stdin: stdin ?? spec.job.stdin },
      controls: { ...spec.controls, ...controlsOf(controls) },
    },
    host,
    setup: [
      ...(input ? [step("input", { set: input })] : []),
      ...new StepCompiler(new Map()).compile({ ...at("setup"), steps: setup ?? [] }, {}),
    ],
    run: {
      budget,
      until: until === undefined ? undefined : { address: until, written: at("run", "until") },
      mustEnd: Object.keys(budget).length === 0,
    },
    move: move && {
      from: { address: move.from, written: at("move", "from") },
      to: { address: move.to ?? move.from, written: at("move", "to") },
    },
    result: result && step("result", { expect: result }),
    marks: new Map([...marks(data.marks, []), ...marks(own.marks, here)]),
  };
}

function openContender(file: YamlFile, here: KeyPath, own: ContenderData, host: SpecHost): Spec {
  const path = own.program === undefined ? undefined : pathBeside(file.path, own.program);
  const content = own.source === undefined ? path && host.read(path) : file.inPlace(own.source, [...here, "source"]);
  if (path !== undefined && content === undefined)
    throw file.error([...here, "program"], `cannot find the file "${own.program}"`);

  const { options, seed } = own;
  try {
    if (own.spec !== undefined) {
      const specPath = host.shipped.get(own.spec) ?? pathBeside(file.path, own.spec);
      return loadSpec(specPath, host, { program: path, machine: own.machine, options, seed });
    }
    const main = path ?? file.path;
    const machine = own.machine ?? machineFor(main, content ?? "", "give `machine`:");
    return openProgram(main, host, { machine, options, seed }, content);
  } catch (error) {
    const cause = own.spec === undefined ? "machine" : "spec";
    throw blame(error, { file, path: [...here, (error as Error).cause instanceof OptionError ? "options" : cause] });
  }
}

function readMoves(file: YamlFile, written: NonNullable<ComparisonData["moves"]>): (string | undefined)[] {
  const items = asList(written);
  const total = items.reduce((sum: number, item) => sum + (typeof item === "number" ? item : 1), 0);
  if (total < 1 || total > MAX_MOVES) throw file.error(["moves"], `a game has from 1 to ${MAX_MOVES} moves`);
  return items.flatMap((item) => (typeof item === "number" ? new Array(item).fill(undefined) : [item]));
}

function withDistinctNames(contenders: readonly Contender[]): Contender[] {
  return contenders.map((contender, index) => {
    const before = contenders.slice(0, index).filter(({ name }) => name === contender.name).length;
    return before > 0 ? { ...contender, name: `${contender.name} (${before + 1})` } : contender;
  });
}
