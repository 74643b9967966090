import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { sameValue } from "../../harness/edits/draft.ts";
import type { Speed } from "../machine/live-machine.ts";
import { SoundButton } from "../machine/live-parts.tsx";
import { entries } from "../programs/bench.ts";
import { ShareButtons } from "../share/share-buttons.tsx";
import { linkTo } from "../shell/route.ts";
import { IconButton } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { Select } from "../ui/select.tsx";
import { BACKWARDS, type Command, FORWARDS, RESTART, RUN } from "./commands.ts";
import { HelpDialog } from "./help-dialog.tsx";
import type { Workspace } from "./workspace.ts";

const SPEEDS: readonly (readonly [string, Speed])[] = [
  ...[1, 3, 10, 30].map((steps) => [`${steps} ${steps === 1 ? "step" : "steps"}/s`, { steps }] as const),
  ...[0.001, 0.01, 0.1, 0.5].map((times) => [`${times}×`, { times }] as const),
  ["Real time", { times: 1 }],
  ["4×", { times: 4 }],
  ["Top speed", { times: Number.POSITIVE_INFINITY }],
];
const HELP = { path: "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM6 6.3a2 2 0 1 1 2 2V9M8 11.3v.2" };
const STAGES = { path: "M1.5 2.5h8v3h-8zM4 6.5h8v3H4zM6.5 10.5h8v3h-8z" };

export function Toolbar({ workspace }: { workspace: Workspace }): JSX.Element {
  const { stepSize, instruments } = workspace;
  const { speed } = workspace.live;
  const modelled = instruments.models.kind.value !== undefined;
  const [entry, live] = [workspace.entry.value, workspace.readyMachine];
  const [helping, setHelping] = useState(false);
  const hasCpu = !live || !!live.emulator.machine.cpu;
  const stepsInCode = hasCpu || !!live?.emulator.machine.lines;
  const busy = live?.running || live?.searching;
  const runLabel = live?.searching ? "Stop" : busy ? "Pause" : "Run";
  const onBench = entries.value.some(({ id }) => id === entry.id);
  const listed = onBench ? entries.value : [entry, ...entries.value];

  const button = (command: Command): JSX.Element | false =>
    (stepsInCode || !command.needsCpu) && (
      <button
        key={command.label}
        type="button"
        class="dbg-command"
        aria-label={command.label}
        aria-disabled={command !== RESTART && workspace.live.state.value === "starting"}
        aria-keyshortcuts={command.keys.join(" ")}
        title={`${command.label} (${command.keys.join(" or ")})`}
        onClick={() => command.run(workspace)}
      >
        <Icon shape={command.icon} />
        {command.short && <span>{command.short}</span>}
      </button>
    );
  const toggleModel = (): void => {
    instruments.choose(modelled ? "memory" : "pipeline");
    // On a narrow page it opens far below its button.
    requestAnimationFrame(() => document.querySelector(".dbg-inside > header")?.scrollIntoView({ block: "nearest" }));
  };
  return (
    <>
      <Select
        class="dbg-picker"
        label="Program"
        value={entry.id}
        choices={listed.map(({ id, title }) => [id, title])}
        onChange={(id) => (location.hash = linkTo("debug", { entry: id }))}
      />
      <div class="dbg-transport">
        {button(RESTART)}
        <div class="dbg-group">{BACKWARDS.map(button)}</div>
        <button
          type="button"
          class="primary dbg-run"
          aria-label={runLabel}
          aria-keyshortcuts="F5"
          title={`${RUN.label} (F5)`}
          onClick={() => RUN.run(workspace)}
        >
          <Icon shape={busy ? "pause" : "play"} />
          <span>{runLabel}</span>
        </button>
        <div class="dbg-group">{FORWARDS.map(button)}</div>
      </div>
      <div class="dbg-settings">
        {stepsInCode && (
          <Select
            label="Size of a step"
            title="Size of a step"
            value={stepSize.value}
            choices={{ line: "By line", instruction: hasCpu ? "By instruction" : "By millisecond" }}
            onChange={(size) => (stepSize.value = size)}
          />
        )}
        <Select
          label="Speed"
          title="Speed"
          value={SPEEDS.findIndex(([, each]) => sameValue(each, speed.value))}
          choices={SPEEDS.map(([label], index) => [index, label])}
          onChange={(index) => workspace.live.setSpeed(SPEEDS[index][1])}
        />
        <SoundButton live={workspace.live} />
      </div>
      <div class="dbg-extras">
        {hasCpu && (
          <IconButton
            shape={STAGES}
            label="Show in the pipeline or a cache"
            pressed={modelled}
            disabled={!live}
            onClick={toggleModel}
          />
        )}
        <ShareButtons
          entry={entry}
          failed={workspace.live.state.value === "failed"}
          emulator={live?.searching ? undefined : live?.emulator}
        />
        <IconButton shape={HELP} label="Keys and expressions" onClick={() => setHelping(true)} />
      </div>
      {helping && <HelpDialog onClose={() => setHelping(false)} />}
    </>
  );
}
