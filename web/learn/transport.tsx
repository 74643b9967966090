import type { JSX } from "preact";
import type { Study } from "../../harness/lessons/study.ts";
import { Icon, IconButton } from "../ui/icon.tsx";
import type { Desk, Speed } from "./desk.ts";

const STEP = { path: "M4 3l6 5-6 5zM12.5 3v10" };
const BACK = { path: "M12 3L6 8l6 5zM3.5 3v10" };

function progressOf({ emulator, finished, instructions, trace, cycle }: Study): string {
  const count = trace
    ? `cycle ${cycle.toLocaleString("en")}`
    : `${instructions.toLocaleString("en")} instruction${instructions === 1 ? "" : "s"}`;
  if (emulator.status === "input") return `${count}, waiting for input`;
  return finished ? `${count}, ${emulator.status}` : count;
}

/** The buttons that move a machine. */
export function Transport({ desk }: { desk: Desk; moves: number }): JSX.Element {
  const study = desk.error.value === undefined ? desk.study.value : undefined;
  const running = desk.running.value;
  const move = (action: (study: Study) => unknown) => (): void => {
    desk.pause();
    desk.act(action);
  };
  // Not `disabled` at the end of a run, which would drop the keyboard's focus.
  const spent = study?.finished || undefined;
  return (
    <div class="toolbar transport">
      <div class="buttons">
        <button
          type="button"
          class="primary"
          disabled={!study}
          aria-disabled={spent}
          onClick={move((each) => each.step())}
        >
          <Icon shape={STEP} />
          Step
        </button>
        {desk.view.cache && (
          <button type="button" disabled={!study} aria-disabled={spent} onClick={move((each) => each.stepToAccess())}>
            Next access
          </button>
        )}
        <button type="button" class="run" disabled={!study} onClick={() => (running ? desk.pause() : desk.run())}>
          <Icon shape={running ? "pause" : "play"} />
          {running ? "Pause" : "Run"}
        </button>
        <select
          aria-label="Speed"
          value={desk.speed.value}
          onChange={({ currentTarget }) => (desk.speed.value = currentTarget.value as Speed)}
        >
          <option value="slow">Slow</option>
          <option value="fast">Fast</option>
          <option value="full">Full</option>
        </select>
        <IconButton shape={BACK} label="Step back" disabled={!study?.canGoBack} onClick={move((each) => each.back())} />
        <IconButton shape="reset" label="Reset" onClick={() => desk.reset()} />
      </div>
      <span class="spacer" />
      {desk.original !== undefined && desk.text.value !== desk.original && (
        <button type="button" class="restore" onClick={() => desk.edit(desk.original ?? "")}>
          Undo all edits
        </button>
      )}
      <p class="quiet progress">
        {study ? `${study.emulator.machine.description.title} · ${progressOf(study)}` : "\u00a0"}
      </p>
    </div>
  );
}
