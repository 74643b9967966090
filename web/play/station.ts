import { signal } from "@preact/signals";
import { messageOf } from "../../harness/errors.ts";
import { backendOf } from "../../harness/program/machines.ts";
import { Player } from "../machine/player.ts";
import type { Entry } from "../programs/entry.ts";

/** A pane's machine and settings. It outlives the pane, so that a game waits while another view is open. */
export class Station {
  readonly entry: Entry;
  readonly player = signal<Player | undefined>(undefined);
  readonly error = signal<string | undefined>(undefined);
  readonly speed = signal(1);
  readonly paused = signal(false);
  readonly muted = signal(false);
  readonly recording = signal(false);
  /** A shipped game whose machine is a large download waits to be asked for. */
  readonly dormant = signal(false);

  constructor(entry: Entry) {
    this.entry = entry;
    this.error.value = entry.error;
    this.dormant.value =
      entry.files.size === 0 && !!entry.spec && backendOf(entry.spec.job.machine).loadsOnDemand === true;
    if (!this.dormant.value) this.reset();
  }

  async reset(): Promise<void> {
    if (!this.entry.spec) return;
    this.dormant.value = false;
    try {
      this.player.value = await Player.start(this.entry.spec);
      this.paused.value = false;
    } catch (error) {
      this.error.value = messageOf(error);
    }
  }
}

const stations = new WeakMap<Entry, Station>();

export function stationOf(entry: Entry): Station {
  const station = stations.get(entry) ?? new Station(entry);
  stations.set(entry, station);
  return station;
}
