import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { plural } from "../../cores/support/numerals.ts";
import type { Pause } from "../../harness/debug/moves.ts";
import { isEdit, type TimedInput } from "../../harness/emulator/inputs.ts";
import { mainName } from "../../harness/program/job.ts";
import { describeBreakpoint, formatTime } from "../panels/formats.ts";
import { IconButton } from "../ui/button.tsx";
import { focusScreen } from "./commands.ts";
import { CodeLink, type PanelProps, useChanges } from "./parts.tsx";

const POSITIONS = 1000;
const SCISSORS = {
  path: "M4 3a1.7 1.7 0 1 0 0 3.4A1.7 1.7 0 0 0 4 3zM4 9.6A1.7 1.7 0 1 0 4 13a1.7 1.7 0 0 0 0-3.4zM5.4 5.7L14 11.5M5.4 10.3L14 4.5",
};

export function TimelineBar({ workspace, live }: PanelProps): JSX.Element {
  useChanges(live);
  const { emulator, searching } = live;
  const { timeline, machine } = emulator;
  // While a search has the machine at some other moment, the thumb stays where it was, or where it was dragged to.
  const shown = useRef({ cycles: 0, instructions: 0 });
  if (!searching) shown.current = { cycles: emulator.cycles, instructions: emulator.instructions };
  const { cycles, instructions } = shown.current;
  const { end, inputs, rewrites } = timeline;
  const marks = useMemo(
    () => ({
      keys: ticks(inputs, end, (input) => (input.kind === "key" ? input.down : !isEdit(input))),
      edits: ticks(inputs, end, isEdit),
    }),
    [inputs.length, end, rewrites],
  );
  const seek = (cycle: number): void => {
    shown.current.cycles = Math.min(end, cycle);
    live.travel((moves) => moves.seek(Math.min(end, cycle)));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!event.key.startsWith("Arrow")) return;
    event.preventDefault();
    const { cyclesPerFrame } = machine.description;
    if (event.key === "ArrowLeft" || event.key === "ArrowDown") live.travel((moves) => moves.stepBackFrame());
    else seek((Math.floor(cycles / cyclesPerFrame) + 1) * cyclesPerFrame);
  };
  const time = formatTime(cycles, emulator);
  return (
    <section class="panel dbg-timeline" aria-label="Timeline">
      <p class="dbg-status" role="status">
        <Status workspace={workspace} live={live} />
      </p>
      <div class="dbg-track" style={{ "--done": `${end > 0 ? (100 * cycles) / end : 0}%` }}>
        <svg viewBox={`0 0 ${POSITIONS} 10`} preserveAspectRatio="none" aria-hidden="true">
          <path d={marks.keys} />
          <path class="dbg-edit-marks" d={marks.edits} />
        </svg>
        <input
          type="range"
          aria-label="Moment in the run"
          aria-valuetext={time}
          title="Drag to any moment of the run. The marks are keys and edits."
          min={0}
          max={end}
          value={cycles}
          onPointerDown={() => live.stop()}
          // The arrows are then a game's keys again. Whoever comes here with Tab keeps them for the slider.
          onPointerUp={focusScreen}
          onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
          onKeyDown={onKeyDown}
        />
      </div>
      <p
        class="dbg-clock"
        title={`${plural(instructions, "instruction")}. The history takes ${Math.ceil(timeline.bytes / 2 ** 20)} MB`}
      >
        {time} <span class="quiet">/ {formatTime(end, emulator)}</span>
        <span class="quiet dbg-cycle">cycle {cycles.toLocaleString("en")}</span>
      </p>
      <IconButton
        shape={SCISSORS}
        label="Discard the later history, with its keys and input"
        disabled={!timeline.hasFuture}
        onClick={() => live.forgetFuture()}
      />
    </section>
  );
}

function ticks(inputs: readonly TimedInput[], end: number, wanted: (input: TimedInput) => boolean): string {
  const places = new Set(inputs.filter(wanted).map(({ cycle }) => Math.round((POSITIONS * cycle) / (end || 1))));
  return [...places].map((x) => `M${x} 0v10`).join("");
}

function Status({ workspace, live }: PanelProps): JSX.Element {
  useChanges(live);
  const { emulator } = live;
  const pause: Partial<Pause> = live.pause.value ?? {};
  const say = (tone: string, text: string, more?: JSX.Element | false): JSX.Element => (
    <>
      <i class={`dbg-lamp ${tone}`} />
      <span title={text}>{text}</span>
      {more}
    </>
  );
  if (live.searching) {
    const progress = <span aria-hidden="true">{formatTime(live.searchedTo.value ?? emulator.cycles, emulator)}</span>;
    return say("busy", "Searching the run…", progress);
  }
  if (emulator.status === "input") return say("busy", "Waiting for input");
  if (live.running) return say("live", emulator.timeline.hasFuture ? "Replaying" : "Running");
  if (emulator.status === "faulted") return say("wrong", "Stopped by a fault");
  if (pause.breakpoint) {
    const { breakpoint, cause } = pause;
    const address = "line" in breakpoint || "address" in breakpoint ? undefined : cause?.address;
    return say(
      "wrong",
      `Breakpoint: ${describeBreakpoint(breakpoint, mainName(workspace.edits.typed.value))}${address === undefined ? "" : ", by"}`,
      address !== undefined && <CodeLink workspace={workspace} live={live} address={address} />,
    );
  }
  const { exitCode } = emulator.machine;
  if (emulator.status === "exited") return say("", `The program has ended${exitCode ? ` with code ${exitCode}` : ""}`);
  if (emulator.status === "halted") return say("", "The program has halted");
  return say("", emulator.cycles === 0 ? "At the start: press Run or Step" : "Paused");
}
