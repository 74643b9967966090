import type { JSX } from "preact";
import { plural } from "../../cores/support/numerals.ts";
import type { Move } from "../machine/live-machine.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Select } from "../ui/select.tsx";
import { SPEEDS, type StudiedProgram } from "./studied-program.ts";

const BACK = { path: "M12 3L6 8l6 5zM3.5 3v10" };

function progressOf({ live: { emulator }, models: { finished, instructions, trace, cycle } }: StudiedProgram): string {
  const done = trace ? `cycle ${cycle.toLocaleString("en")}` : plural(instructions, "instruction");
  const note = emulator.status === "input" ? ", waiting for input" : finished ? `, ${emulator.status}` : "";
  return `${emulator.machine.description.title} · ${done}${note}`;
}

/** The buttons that move a machine. */
export function Transport({ program }: { program: StudiedProgram; version: number }): JSX.Element {
  const { live, models } = program;
  const { running } = live;
  const speedNames = Object.keys(SPEEDS) as (keyof typeof SPEEDS)[];
  const usable = live.hasRun && live.error.value === undefined;
  // Not `disabled` at the end of a run, which would drop the keyboard's focus.
  const stepping = (move: Move) => ({
    disabled: !usable,
    "aria-disabled": (usable && models.finished) || undefined,
    onClick: () => program.step(move),
  });
  return (
    <div class="toolbar transport">
      <div class="buttons">
        <Button shape="step" label="Step" class="primary" {...stepping((moves) => models.step(moves))} />
        {models.kind.value === "cache" && (
          <Button label="Next access" {...stepping((moves) => models.stepToAccess(moves))} />
        )}
        <Button
          shape={running ? "pause" : "play"}
          label={running ? "Pause" : "Run"}
          class="run"
          disabled={!usable}
          onClick={() => (running ? live.stop() : program.run())}
        />
        <Select
          label="Speed"
          value={speedNames.find((name) => SPEEDS[name] === live.speed.value) ?? "slow"}
          choices={{ slow: "Slow", fast: "Fast", full: "Full" }}
          onChange={(name) => live.setSpeed(SPEEDS[name])}
        />
        <IconButton
          shape={BACK}
          label="Step back"
          disabled={!usable || !models.canGoBack}
          onClick={() => models.back()}
        />
        <IconButton shape="reset" label="Reset" onClick={() => program.reset()} />
      </div>
      <span class="spacer" />
      {program.typing.edited.value && <Button label="Undo all edits" class="restore" onClick={() => program.edit()} />}
      <p class="quiet progress">{usable ? progressOf(program) : "\u00a0"}</p>
    </div>
  );
}
