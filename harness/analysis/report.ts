import type { Architecture } from "../../cores/architecture.ts";
import { OptionError } from "../../cores/options.ts";
import { align } from "../columns.ts";
import type { Emulator } from "../emulator/emulator.ts";
import { UsageError } from "../errors.ts";
import { type Cache, CacheWatcher } from "./cache.ts";
import { type LineCost, LineCosts } from "./line-costs.ts";
import { Pipeline } from "./pipeline.ts";
import {
  type CacheSettings,
  cacheSettings,
  type GivenSettings,
  type PipelineSettings,
  pipelineSettings,
} from "./settings.ts";

const LISTED_LINES = 10;

/** As the command line gives them: `true` for the defaults, or "name=value,...". */
export interface AnalysisFlags {
  pipeline?: string | true;
  cache?: string | true;
}

/** The models that `retrobench run` was asked for. */
export class Analysis {
  private readonly pipelineSettings: PipelineSettings | undefined;
  private readonly cacheSettings: CacheSettings | undefined;
  private pipeline: Pipeline | undefined;
  private cache: { cache: Cache; architecture: Architecture } | undefined;
  /** Only for a program that a compiler built. */
  private costs: LineCosts | undefined;

  constructor({ pipeline, cache }: AnalysisFlags) {
    if (pipeline !== undefined) this.pipelineSettings = parse("--pipeline", pipeline, pipelineSettings);
    if (cache !== undefined) this.cacheSettings = parse("--cache", cache, cacheSettings);
  }

  watch(emulator: Emulator): void {
    if (!this.pipelineSettings && !this.cacheSettings) return;
    const { program, cpu } = emulator;
    const pipeline = this.pipelineSettings && new Pipeline(emulator, this.pipelineSettings);
    const watcher = this.cacheSettings && new CacheWatcher(emulator, this.cacheSettings);
    this.pipeline = pipeline;
    this.cache = watcher && { cache: watcher.cache, architecture: cpu.architecture };
    if (program.debugInfo && program.sourceMap.length > 0)
      this.costs = new LineCosts(emulator, pipeline, watcher?.cache);
    for (const observer of [this.costs, pipeline, watcher]) if (observer) emulator.observe(observer);
  }

  /** Each model's settings and figures in one map, as a spec has them. */
  data(): object {
    const flat = (model: Pipeline | Cache | undefined): object | undefined =>
      model && { ...model.settings, ...model.figures };
    return { pipeline: flat(this.pipeline), cache: flat(this.cache?.cache), lines: this.costs?.lines() };
  }

  text(): string {
    const { pipeline, cache, costs } = this;
    const figures = [
      ...(pipeline ? (["stalls", "branchPenalty"] as const) : []),
      ...(cache ? (["accesses", "misses"] as const) : []),
    ];
    return [
      pipeline && pipelineText(pipeline),
      cache && cacheText(cache.cache, cache.architecture),
      costs && linesText(costs.lines(), ["instructions", ...figures]),
    ]
      .filter(Boolean)
      .join("\n");
  }
}

function parse<Settings>(flag: string, text: string | true, resolve: (given: GivenSettings) => Settings): Settings {
  const entries = (text === true ? [] : text.split(",").filter((each) => each.trim())).map((each) => {
    const [, name, value] = /^\s*(\w+)\s*=\s*(.*?)\s*$/.exec(each) ?? [];
    if (name === undefined) throw new UsageError(`${flag} takes settings as name=value,..., not "${each}"`);
    return [name, value.toLowerCase()];
  });
  try {
    return resolve(Object.fromEntries(entries));
  } catch (error) {
    throw error instanceof OptionError ? new UsageError(`${flag}: ${error.message}`) : error;
  }
}

type Row = readonly [name: string, value: number | string, note?: string];

function table(heading: string, rows: readonly Row[]): string {
  const width = Math.max(...rows.map(([, value]) => String(value).length));
  const lines = rows.map(([name, value, note = ""]) =>
    `  ${name.padEnd(16)}${String(value).padStart(width)}  ${note}`.trimEnd(),
  );
  return [heading, ...lines].join("\n");
}

function linesText(lines: readonly LineCost[], figures: readonly (keyof LineCost)[]): string {
  const names = figures.map((figure) => figure.replace("Penalty", " penalty"));
  const rows = [...lines.filter(({ file }) => file).slice(0, LISTED_LINES), ...lines.filter(({ file }) => !file)].map(
    (each) => [
      each.file ? `${each.file}:${each.line}` : "code without source",
      ...figures.map((figure) => `${each[figure]}`),
    ],
  );
  const aligned = align([["", ...names], ...rows], (column) => column > 0);
  return ["the costliest lines", ...aligned.map((line) => `  ${line}`)].join("\n");
}

function pipelineText({ settings, figures, predictor }: Pipeline): string {
  const { forwarding, branches, resolve, predictorEntries } = settings;
  const guesses = predictor ? `a ${branches} predictor of ${predictorEntries} entries` : "predict not taken";
  const policy = branches === "stall" ? "stall on branches" : guesses;
  return table(`pipeline: forwarding ${forwarding ? "on" : "off"}, ${policy}, decided in ${resolve.toUpperCase()}`, [
    ["instructions", figures.instructions],
    ["cycles", figures.cycles, "with 4 to fill the pipeline"],
    ["CPI", figures.cpi.toFixed(3)],
    ["stalls", figures.stalls, "cycles waiting for an operand"],
    ["branch penalty", figures.branchPenalty, "cycles lost after branches and jumps"],
    ["forwards", figures.forwards],
    ["branches", figures.branchesRun, `${figures.branchesTaken} taken, ${figures.mispredictions} mispredicted`],
  ]);
}

function cacheText(cache: Cache, { unitBits, addressBits }: Architecture): string {
  const { size, block, ways, replacement, write, allocate, holds } = cache.settings;
  const { figures, lines } = cache;
  const bits = cache.layout(addressBits);
  const shape = ways === 1 ? "direct-mapped" : lines.sets === 1 ? "fully associative" : `${ways}-way`;
  const heading = [
    `cache: ${size} ${unitBits === 8 ? "bytes" : "words"} of ${holds === "both" ? "instructions and data" : holds} in blocks of ${block}`,
    shape,
    ...(ways > 1 ? [replacement === "random" ? "random replacement" : replacement.toUpperCase()] : []),
    ...(holds === "instructions" ? [] : [`write-${write}`, allocate ? "write-allocate" : "no write-allocate"]),
  ];
  return table(heading.join(", "), [
    ["address bits", addressBits, `${bits.tag} tag, ${bits.index} index, ${bits.offset} offset`],
    ["accesses", figures.accesses],
    ["hits", figures.hits, `${(100 * figures.hitRate).toFixed(2)}%`],
    ["misses", figures.misses, `${figures.cold} cold, ${figures.capacity} capacity, ${figures.conflict} conflict`],
    ["evictions", figures.evictions, `${figures.writeBacks} written back`],
    ["write-throughs", figures.writeThroughs],
  ]);
}
