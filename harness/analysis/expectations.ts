import * as z from "zod";
import { OptionError, type OptionInfo, type OptionTable } from "../../cores/options.ts";
import { countKeys, map, matcher, needsOneOf } from "../spec/fields.ts";
import type { CacheFigures } from "./cache.ts";
import type { PipelineFigures } from "./pipeline.ts";
import {
  CACHE_SETTINGS,
  cacheSettings,
  type GivenSettings,
  PIPELINE_SETTINGS,
  pipelineSettings,
  settingsIn,
} from "./settings.ts";

export type Ratio = number | { min?: number; max?: number };

function ratio(number: z.ZodNumber): z.ZodType<Ratio> {
  const bounds = map({ min: number, max: number }).partial();
  return z.union([number, bounds.check(needsOneOf("min", "max"))]);
}

const PIPELINE_FIGURES: Record<keyof PipelineFigures, z.ZodType> = {
  instructions: matcher,
  cycles: matcher.describe("Until the last instruction leaves WB"),
  cpi: ratio(z.number().min(0)),
  stalls: matcher.describe("Cycles lost waiting for an operand"),
  branchPenalty: matcher.describe("Cycles lost after branches and jumps"),
  forwards: matcher,
  branchesRun: matcher,
  branchesTaken: matcher,
  mispredictions: matcher,
};

const CACHE_FIGURES: Record<keyof CacheFigures, z.ZodType> = {
  accesses: matcher,
  hits: matcher,
  misses: matcher,
  hitRate: ratio(z.number().min(0).max(1)).describe("From 0 to 1"),
  cold: matcher,
  capacity: matcher,
  conflict: matcher,
  evictions: matcher,
  writeBacks: matcher,
  writeThroughs: matcher,
};

function settingSchema(name: string, info: OptionInfo): z.ZodType {
  if (info.type === "choice") return z.enum(info.choices);
  if (info.type === "boolean") return z.boolean();
  return name === "ways" ? z.union([z.int(), z.literal("full")]) : z.int();
}

/** A map of a model's settings and, if there are `figures`, of at least one of those. */
function modelSchema(
  table: OptionTable,
  resolve: (given: GivenSettings) => unknown,
  figures?: Record<string, z.ZodType>,
): z.ZodType<GivenSettings> {
  const settings = Object.entries(table).map(([name, info]) => [name, settingSchema(name, info).describe(info.help)]);
  return map({ ...Object.fromEntries(settings), ...figures })
    .partial()
    .refine(
      (each) => !figures || countKeys(each, Object.keys(figures)) > 0,
      "this has only settings, and checks nothing; add a figure that you expect",
    )
    .superRefine((each, context) => {
      try {
        resolve(settingsIn(table, each));
      } catch (error) {
        if (!(error instanceof OptionError)) throw error;
        context.addIssue({ code: "custom", message: error.message, path: error.option in each ? [error.option] : [] });
      }
    });
}

export const pipelineCheck = modelSchema(PIPELINE_SETTINGS, pipelineSettings, PIPELINE_FIGURES);
export const cacheCheck = modelSchema(CACHE_SETTINGS, cacheSettings, CACHE_FIGURES);
export const pipelineSettingsSchema = modelSchema(PIPELINE_SETTINGS, pipelineSettings);
export const cacheSettingsSchema = modelSchema(CACHE_SETTINGS, cacheSettings);
