import "./play.css";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { onTick } from "../machine/clock.ts";
import { giveKeysToScreen, isInField } from "../machine/focus.ts";
import { captureKeyboard, type KeyTarget } from "../machine/keyboard.ts";
import { currentId, entries } from "../programs/bench.ts";
import { laterGames } from "../programs/later.ts";
import { DormantPane } from "./dormant-pane.tsx";
import { Pane, speedOf } from "./pane.tsx";
import { keepRecordings, type PaneState, paneStateOf, releaseAllBut } from "./pane-state.ts";
import { withSourceDialogs } from "./source-buttons.tsx";

const toAll = signal(false);
const enlargedId = signal<string | undefined>(undefined);

function panes(): PaneState[] {
  return entries.value.map(paneStateOf);
}

/** The pane with the keyboard gets every key. With the switch on, the others get their controls too. */
function targetsFor(pcKey: string, id = currentId.value): KeyTarget[] {
  return panes().flatMap(({ entry, live }) =>
    live.running && (entry.id === id || toAll.value) ? live.targetsFor(pcKey, entry.id !== id) : [],
  );
}

function runPanes(elapsedMs: number, deadline: number): void {
  // Those that run flat out go last, and take only the time that the others leave.
  const pace = ({ live }: PaneState): number => (live.running ? speedOf(live) : 0);
  const ordered = panes().sort((a, b) => Math.sign(pace(a) - pace(b)) || 0);
  ordered.forEach((pane, index) => {
    const now = performance.now();
    const share = Math.max(2, (deadline - now) / (ordered.length - index));
    pane.live.tick(elapsedMs, now + (pace(pane) > 1 ? share : share * 2), pane.entry.id === currentId.value);
  });
}

function screenOf(clicked: Element): HTMLElement | null | undefined {
  return (clicked.closest(".pane") ?? document.querySelector(".pane[data-current]"))?.querySelector(".glass");
}

/** Text that is pasted outside any field runs in the pane that has the keyboard. */
function runPasted({ target, clipboardData }: ClipboardEvent): void {
  const text = clipboardData?.getData("text/plain") ?? "";
  const entry = entries.value.find(({ id }) => id === currentId.value);
  if (entry && text.trim() !== "" && !isInField(target)) withSourceDialogs(({ playPasted }) => playPasted(entry, text));
}

// A recording goes on while another view is open, so these are not tied to this one.
addEventListener("pagehide", keepRecordings);
document.addEventListener("visibilitychange", keepRecordings);

export function PlayView(): JSX.Element {
  useEffect(() => captureKeyboard(targetsFor), []);
  useEffect(() => onTick(runPanes), []);
  useEffect(() => giveKeysToScreen(screenOf), []);
  useEffect(() => {
    addEventListener("paste", runPasted);
    return () => {
      removeEventListener("paste", runPasted);
      keepRecordings();
    };
  }, []);
  const all = panes();
  useEffect(() => releaseAllBut(all), [entries.value]);
  const isDormant = ({ entry, live }: PaneState): boolean => live.state.value === "off" && entry.spec !== undefined;
  const dormant = [
    ...all.filter(isDormant).map(({ entry }) => entry),
    ...laterGames.value.map(({ name, title }) => ({ id: name, title })),
  ];
  const enlarged = all.find(({ entry }) => entry.id === enlargedId.value);
  return (
    <div class="play rows">
      <div class="toolbar">
        <p class="quiet spacer">
          Click a screen to give it the keyboard. Drop or paste your own program on one to run it there.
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
        {all
          .filter((state) => !isDormant(state))
          .map((state) => (
            <Pane
              key={state.entry.id}
              state={state}
              listening={toAll.value || state.entry.id === currentId.value}
              enlarged={all.length > 1 ? state === enlarged : undefined}
              onEnlarge={() => (enlargedId.value = state === enlarged ? undefined : state.entry.id)}
              targetsFor={(pcKey) => targetsFor(pcKey, state.entry.id)}
            />
          ))}
        {dormant.length > 0 && (
          <div class="dormant-games">
            {dormant.map(({ id, title }) => (
              <DormantPane key={id} id={id} title={title} />
            ))}
          </div>
        )}
      </div>
    </div>
  );
}
