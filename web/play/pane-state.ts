import { signal } from "@preact/signals";
import { LiveMachine, PLAY } from "../machine/live-machine.ts";
import { PAGE } from "../machine/page.ts";
import type { Entry } from "../programs/entry.ts";
import { LATER_GAMES } from "../programs/later.ts";

/** It outlives its pane, so that a game waits while another view is open. */
export class PaneState {
  readonly entry: Entry;
  readonly live = new LiveMachine(PAGE);
  readonly recording = signal(false);

  constructor(entry: Entry) {
    this.entry = entry;
    // The shipped games after the first three wait to be asked for.
    const waits = entry.source === "shipped" && LATER_GAMES.includes(entry.id);
    if (!waits) this.reset();
  }

  async reset(): Promise<void> {
    const { spec } = this.entry;
    if (spec && (await this.live.start(spec.job, { controls: spec.controls }))) this.live.run(PLAY);
  }
}

const states = new WeakMap<Entry, PaneState>();

export function paneStateOf(entry: Entry): PaneState {
  const state = states.get(entry) ?? new PaneState(entry);
  states.set(entry, state);
  return state;
}
