import { OptionError, type OptionTable, resolveOptions } from "../../cores/options.ts";
import { didYouMean, listOf } from "../../cores/support/suggest.ts";

const BRANCH_POLICIES = ["stall", "not-taken", "1-bit", "2-bit"] as const;
export const RESOLVE_STAGES = ["id", "ex", "mem"] as const;
/** In the order of a two-bit counter's values. */
export const PREDICTOR_STATES = ["not-taken", "weakly-not-taken", "weakly-taken", "taken"] as const;
const REPLACEMENTS = ["lru", "fifo", "random"] as const;
const WRITE_POLICIES = ["back", "through"] as const;
const CACHE_CONTENTS = ["data", "instructions", "both"] as const;

const MAX_PREDICTOR_ENTRIES = 4096;
const MAX_CACHE_SIZE = 1 << 24;
const MAX_CACHE_BLOCKS = 1 << 16;

export interface PipelineSettings {
  forwarding: boolean;
  branches: (typeof BRANCH_POLICIES)[number];
  resolve: (typeof RESOLVE_STAGES)[number];
  predictorEntries: number;
  predictorStart: (typeof PREDICTOR_STATES)[number];
}

/** Sizes are in memory units. */
export interface CacheSettings {
  size: number;
  block: number;
  ways: number;
  replacement: (typeof REPLACEMENTS)[number];
  write: (typeof WRITE_POLICIES)[number];
  allocate: boolean;
  holds: (typeof CACHE_CONTENTS)[number];
}

export const PIPELINE_SETTINGS = {
  forwarding: { type: "boolean", default: true, help: "Pass results on before they are written back" },
  branches: { type: "choice", choices: BRANCH_POLICIES, default: "not-taken", help: "What is fetched after a branch" },
  resolve: { type: "choice", choices: RESOLVE_STAGES, default: "id", help: "The stage that decides a branch" },
  predictorEntries: { type: "integer", min: 1, max: MAX_PREDICTOR_ENTRIES, default: 64, help: "A power of two" },
  predictorStart: { type: "choice", choices: PREDICTOR_STATES, default: "not-taken", help: "Each entry's first state" },
} as const satisfies OptionTable;

export const CACHE_SETTINGS = {
  size: { type: "integer", min: 1, max: MAX_CACHE_SIZE, default: 128, help: "Memory units in the cache" },
  block: { type: "integer", min: 1, max: MAX_CACHE_SIZE, default: 16, help: "Memory units in a block" },
  ways: { type: "integer", min: 1, max: MAX_CACHE_BLOCKS, default: 1, help: "Blocks in a set, or `full`" },
  replacement: { type: "choice", choices: REPLACEMENTS, default: "lru", help: "Which block leaves a full set" },
  write: { type: "choice", choices: WRITE_POLICIES, default: "back", help: "When a write reaches memory" },
  allocate: { type: "boolean", default: true, help: "A write that misses brings its block in" },
  holds: { type: "choice", choices: CACHE_CONTENTS, default: "data", help: "Which accesses go through it" },
} as const satisfies OptionTable;

export type GivenSettings = Readonly<Record<string, unknown>>;

/** Fills in the defaults. Throws `OptionError`. */
export function pipelineSettings(given: GivenSettings = {}): PipelineSettings {
  const settings = checked<PipelineSettings>("pipeline", PIPELINE_SETTINGS, given);
  needPowerOfTwo("predictorEntries", settings.predictorEntries);
  return settings;
}

/** Fills in the defaults. Throws `OptionError`. */
export function cacheSettings(given: GivenSettings = {}): CacheSettings {
  const full = given.ways === "full";
  const settings = checked<CacheSettings>("cache", CACHE_SETTINGS, full ? { ...given, ways: 1 } : given);
  const { size, block } = settings;
  needPowerOfTwo("block", block);
  const blocks = size / block;
  if (!Number.isInteger(blocks))
    throw new OptionError("size", `size ${size} is not a whole number of blocks of ${block}`);
  if (blocks > MAX_CACHE_BLOCKS) throw new OptionError("size", `a cache may have at most ${MAX_CACHE_BLOCKS} blocks`);
  const ways = full ? blocks : settings.ways;
  if (ways > blocks) throw new OptionError("ways", `${ways} ways need ${ways} blocks, and this cache has ${blocks}`);
  if (!isPowerOfTwo(blocks / ways))
    throw new OptionError("size", `the number of sets, ${size} / (${block} x ${ways}), must be a power of two`);
  return { ...settings, ways };
}

/** The entries that a table has, from a map that holds other things too. */
export function settingsIn(table: OptionTable, mixed: object): GivenSettings {
  return Object.fromEntries(Object.entries(mixed).filter(([name]) => Object.hasOwn(table, name)));
}

function checked<Settings>(model: string, table: OptionTable, given: GivenSettings): Settings {
  const known = Object.keys(table);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown === undefined) return resolveOptions(table, given) as Settings;
  const hint = didYouMean(unknown, known) ?? `it has ${listOf(known, "and")}`;
  throw new OptionError(unknown, `the ${model} has no setting "${unknown}"; ${hint}`);
}

function isPowerOfTwo(value: number): boolean {
  return Number.isInteger(value) && (value & (value - 1)) === 0;
}

function needPowerOfTwo(name: string, value: number): void {
  if (!isPowerOfTwo(value)) throw new OptionError(name, `${name} must be a power of two, not ${value}`);
}
