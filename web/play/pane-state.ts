import { signal } from "@preact/signals";
import { getOrAdd } from "../../cores/support/collections.ts";
import { LiveMachine, PLAY } from "../machine/live-machine.ts";
import { PAGE } from "../machine/page.ts";
import { type Entry, newGameOf } from "../programs/entry.ts";
import { LATER_GAMES, withTheRest } from "../programs/later.ts";
import type { Recording } from "./recording.ts";

/** It outlives its pane, so that a game waits while another view is open. */
export class PaneState {
  readonly entry: Entry;
  readonly live = new LiveMachine(PAGE);
  /** The one under way. */
  readonly recording = signal<Recording | undefined>(undefined);
  /** The latest that has ended. */
  readonly recorded = signal<Recording | undefined>(undefined);
  private started = false;

  constructor(entry: Entry) {
    this.entry = entry;
    // The shipped games after the first three wait to be asked for.
    const waits = entry.source === "shipped" && LATER_GAMES.includes(entry.id);
    if (!waits) this.reset();
  }

  /** False if it did not start. Only the first game has the spec's seed. */
  async reset(): Promise<boolean> {
    this.endRecording();
    const { entry, live, started } = this;
    this.started = true;
    const job = started ? newGameOf(entry) : entry.spec?.job;
    const isOn = !!job && (await live.start(job, { controls: entry.spec?.controls }));
    if (isOn) live.run(PLAY);
    return isOn;
  }

  /** Starts the machine afresh. */
  async record(): Promise<void> {
    const { Recording } = await withTheRest(import("./recording.ts"));
    if (!(await this.reset())) return;
    this.recording.value = new Recording(this.entry, this.live.emulator.job);
    recorders.add(this);
  }

  endRecording(): void {
    if (!this.recording.peek()) return;
    this.keepRecordings();
    this.recorded.value = this.recording.peek();
    this.recording.value = undefined;
  }

  keepRecordings(): void {
    this.recording.peek()?.capture(this.live);
    this.recording.peek()?.keep();
    this.recorded.peek()?.keep();
  }
}

const states = new WeakMap<Entry, PaneState>();
/** Those that have recorded, whether they are still on the bench or not. */
const recorders = new Set<PaneState>();

/** For when the page or the view may be about to close. */
export function keepRecordings(): void {
  for (const state of recorders) state.keepRecordings();
}

/** Ends the recordings of panes that have closed, or have been given another program. */
export function releaseAllBut(shown: readonly PaneState[]): void {
  for (const state of recorders) {
    if (shown.includes(state)) continue;
    state.endRecording();
    recorders.delete(state);
  }
}

export function paneStateOf(entry: Entry): PaneState {
  return getOrAdd(states, entry, () => new PaneState(entry));
}
