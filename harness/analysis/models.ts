import type { OptionTable } from "../../cores/options.ts";
import type { Emulator } from "../emulator/emulator.ts";
import type { Observer } from "../emulator/observers.ts";
import type { Expectations } from "../spec/expectations.ts";
import { asList } from "../spec/fields.ts";
import { CacheWatcher } from "./cache.ts";
import { Pipeline } from "./pipeline.ts";
import {
  CACHE_SETTINGS,
  cacheSettings,
  type GivenSettings,
  PIPELINE_SETTINGS,
  pipelineSettings,
  settingsIn,
} from "./settings.ts";

export type ModelName = "pipeline" | "cache";
type Model = Observer & { readonly figures: object };

const MODELS: Record<ModelName, { table: OptionTable; create(emulator: Emulator, given: GivenSettings): Model }> = {
  pipeline: { table: PIPELINE_SETTINGS, create: (emulator, given) => new Pipeline(emulator, pipelineSettings(given)) },
  cache: { table: CACHE_SETTINGS, create: (emulator, given) => new CacheWatcher(emulator, cacheSettings(given)) },
};

/** A spec's check: settings and figures in one map. */
export interface ModelCheck {
  name: ModelName;
  given: GivenSettings;
}

export function modelChecksIn(expectations: Expectations): ModelCheck[] {
  return (["pipeline", "cache"] as const).flatMap((name) =>
    asList(expectations[name]).map((given) => ({ name, given })),
  );
}

/** The pipelines and caches that a scenario's checks ask about: one for each different set of settings. */
export class Models {
  private readonly emulator: Emulator;
  private readonly checks: readonly ModelCheck[];
  private readonly watching = new Map<string, { model: Model; remove(): void }>();

  constructor(emulator: Emulator, checks: readonly ModelCheck[]) {
    this.emulator = emulator;
    this.checks = checks;
    this.restart();
  }

  /** Empties them all. */
  restart(): void {
    const { emulator, watching } = this;
    for (const { remove } of watching.values()) remove();
    watching.clear();
    for (const check of this.checks) {
      // A machine that lacks what a model needs fails at the step that asks, which has a place in the spec.
      const { cpu } = emulator.machine;
      if (!cpu || (check.name === "pipeline" && !cpu.architecture.dataflow) || watching.has(keyOf(check))) continue;
      const model = create(emulator, check);
      watching.set(keyOf(check), { model, remove: emulator.observe(model) });
    }
  }

  figures(check: ModelCheck): Readonly<Record<string, number>> {
    return { ...(this.watching.get(keyOf(check))?.model ?? create(this.emulator, check)).figures };
  }
}

function create(emulator: Emulator, { name, given }: ModelCheck): Model {
  return MODELS[name].create(emulator, settingsIn(MODELS[name].table, given));
}

function keyOf({ name, given }: ModelCheck): string {
  return JSON.stringify([name, ...Object.keys(MODELS[name].table).map((setting) => given[setting])]);
}
