import { signal } from "@preact/signals";
import type { Debugger } from "../../harness/debug/debugger.ts";
import type { Moves } from "../../harness/debug/moves.ts";
import type { Cost } from "../../harness/debug/past.ts";
import { type Slices, workUntil } from "../../harness/slices.ts";
import type { Companion, LiveMachine } from "../machine/live-machine.ts";
import { LiveModels, type ModelKind } from "../machine/live-models.ts";

export type Instrument = "memory" | "map" | "profile" | ModelKind;

/** The cost of the last instruction is not worth a wait. */
const COST_SEARCH_MS = 30;
/** How much of the past the map and the profile take in when they are turned on. */
const REVIEWED_CYCLES = 30_000_000;

/** What Debug measures of a run. Each instrument but `memory` slows the machine, so it is kept only while it is shown. */
export class Instruments implements Companion {
  readonly chosen = signal<Instrument>("memory");
  /** Of the instructions before and after the place where the machine stands. */
  readonly costs = signal<{ last?: Cost; next?: Cost }>({});
  readonly models: LiveModels;
  private readonly live: LiveMachine;

  constructor(live: LiveMachine) {
    this.live = live;
    this.models = new LiveModels(live);
    live.companions.push(this);
  }

  /** On a CPU whose instructions do not fit the pipeline, the cache takes its place. */
  choose(wanted: Instrument): void {
    const { cpu } = this.live.emulator.machine;
    const instrument = !cpu ? "memory" : wanted === "pipeline" && !cpu.architecture.dataflow ? "cache" : wanted;
    this.live.review((moves) => this.takeUp(instrument, moves));
  }

  shown(still: boolean): void {
    const { debug, emulator } = this.live;
    if (still) this.costs.value = emulator.machine.cpu ? { last: lastCostIfQuick(debug), next: debug.nextCost() } : {};
  }

  private *takeUp(instrument: Instrument, moves: Moves): Slices<void> {
    const { debug, emulator } = this.live;
    debug.stopMap();
    debug.stopProfile();
    const observer = instrument === "map" ? debug.startMap() : instrument === "profile" && debug.startProfile();
    this.chosen.value = instrument;
    yield* this.models.changeTo(instrument === "pipeline" || instrument === "cache" ? instrument : undefined);
    const from = Math.max(0, emulator.cycles - REVIEWED_CYCLES);
    if (observer) yield* moves.review(from, observer, () => debug.profile?.charge());
  }
}

function lastCostIfQuick(debug: Debugger): Cost | undefined {
  const search = debug.sliced.lastCost();
  const found = workUntil(search, performance.now() + COST_SEARCH_MS);
  search.return(undefined);
  return found?.value;
}
