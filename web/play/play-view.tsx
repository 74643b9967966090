import "./play.css";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { onTick } from "../machine/clock.ts";
import { captureKeyboard, type KeyTarget } from "../machine/keyboard.ts";
import { currentId, entries } from "../programs/bench.ts";
import { Pane } from "./pane.tsx";
import { type Station, stationOf } from "./station.ts";

const toAll = signal(false);
const enlargedId = signal<string | undefined>(undefined);

function stations(): Station[] {
  return entries.value.map(stationOf);
}

/** The pane with the keyboard gets every key. With the switch on, the others get their controls too. */
function targetsFor(pcKey: string, id = currentId.value): KeyTarget[] {
  return stations().flatMap(({ entry, player, paused }) =>
    player.value && !paused.value && (entry.id === id || toAll.value)
      ? [player.value.targetFor(pcKey, entry.id !== id)]
      : [],
  );
}

function runStations(elapsedMs: number, deadline: number): void {
  // Those that run flat out go last, and take only the time that the others leave.
  const running = stations()
    .filter(({ paused }) => !paused.value)
    .sort((a, b) => Math.sign(a.speed.value - b.speed.value) || 0);
  running.forEach(({ entry, player, speed, muted }, index) => {
    const now = performance.now();
    const share = Math.max(2, (deadline - now) / (running.length - index));
    player.value?.advance(
      elapsedMs,
      now + (speed.value > 1 ? share : share * 2),
      speed.value,
      entry.id === currentId.value && !muted.value,
    );
  });
}

export function PlayView(): JSX.Element {
  useEffect(() => captureKeyboard(targetsFor), []);
  useEffect(() => onTick(runStations), []);
  const all = stations();
  const enlarged = all.find(({ entry }) => entry.id === enlargedId.value);
  return (
    <div class="play">
      <div class="toolbar">
        <p class="quiet spacer">
          Click a screen to give it the keyboard. Drop your own program on one to run it there.
        </p>
        {all.length > 1 && (
          <label class="check">
            <input
              type="checkbox"
              checked={toAll.value}
              onChange={(event) => (toAll.value = event.currentTarget.checked)}
              // After a click, Space is meant for the games.
              onClick={({ currentTarget }) => currentTarget.matches(":focus-visible") || currentTarget.blur()}
            />
            Send controls to all
          </label>
        )}
      </div>
      <div class="panes" data-count={all.length}>
        {all.map((station) => (
          <Pane
            key={station.entry.id}
            station={station}
            listening={toAll.value || station.entry.id === currentId.value}
            enlarged={all.length > 1 ? station === enlarged : undefined}
            onEnlarge={() => (enlargedId.value = station === enlarged ? undefined : station.entry.id)}
            targetsFor={(pcKey) => targetsFor(pcKey, station.entry.id)}
          />
        ))}
      </div>
    </div>
  );
}
