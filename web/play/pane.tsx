import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Display } from "../../cores/display.ts";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { sizeInBytes } from "../../harness/program/source-index.ts";
import { KeyPad, TouchKeys } from "../machine/key-pad.tsx";
import type { KeyTarget } from "../machine/keyboard.ts";
import type { LiveMachine } from "../machine/live-machine.ts";
import { GameButtons, LiveConsole, LiveScreen, LiveTape, StatusBanner } from "../machine/live-parts.tsx";
import { LiveWiring } from "../machine/live-wiring.tsx";
import { innerSize } from "../machine/screen.tsx";
import { currentId } from "../programs/bench.ts";
import { openFiles } from "../programs/given-files.ts";
import { OptionButtons } from "../programs/option-buttons.tsx";
import { linkTo } from "../shell/route.ts";
import { IconButton } from "../ui/button.tsx";
import { chooseFiles, dropTarget, type GivenFiles } from "../ui/files.ts";
import { Icon } from "../ui/icon.tsx";
import { Select } from "../ui/select.tsx";
import { PaneNotes, PaneProblem } from "./pane-messages.tsx";
import type { PaneState } from "./pane-state.ts";
import { RecordButton, RecordedNote } from "./record-button.tsx";
import { SourceButtons } from "./source-buttons.tsx";

interface PaneProps {
  state: PaneState;
  /** It gets keys. */
  listening: boolean;
  /** Undefined where there is nothing to gain by it. */
  enlarged: boolean | undefined;
  onEnlarge(): void;
  targetsFor(pcKey: string): KeyTarget[];
}

const SPEEDS: readonly [number, string][] = [
  [0.1, "0.1×"],
  [0.25, "0.25×"],
  [0.5, "0.5×"],
  [1, "1×"],
  [2, "2×"],
  [4, "4×"],
  [Number.POSITIVE_INFINITY, "Top speed"],
];

/** A game runs at a multiple of its own speed, never in steps. */
export function speedOf({ speed }: LiveMachine): number {
  return "times" in speed.value ? speed.value.times : 1;
}

export function Pane({ state, listening, enlarged, onEnlarge, targetsFor }: PaneProps): JSX.Element {
  const { entry, live } = state;
  const error = entry.error ?? live.error.value;
  const emulator = live.hasRun ? live.emulator : undefined;
  const pane = useRef<HTMLElement>(null);
  // A pane that has just been switched on or enlarged may be out of sight.
  useEffect(() => {
    if (entry.id === currentId.value) pane.current?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }, [enlarged]);
  const take = (): void => {
    currentId.value = entry.id;
  };
  const runFiles = (files: GivenFiles): void => {
    take();
    openFiles(files, entry);
  };
  const setSpeed = (times: number, list: HTMLElement): void => {
    live.setSpeed({ times });
    // After a choice by pointer the arrows are wanted for the game.
    if (list.matches(":hover")) list.blur();
  };
  const display = emulator?.machine.display;
  return (
    <section
      ref={pane}
      class={`pane panel${listening ? " listening" : ""}${enlarged ? " enlarged" : ""}`}
      style={{ "--share": display ? widthWanted(display) : 400 }}
      aria-label={entry.title}
      data-current={entry.id === currentId.value || undefined}
      onPointerDown={take}
      onFocusIn={take}
      {...dropTarget(runFiles)}
    >
      <header>
        <div>
          <h2 class="clipped" title={entry.spec?.description}>
            {entry.title}
          </h2>
          <p class="quiet clipped">{emulator ? factsOf(emulator) : "\u00a0"}</p>
        </div>
        {enlarged !== undefined && (
          <IconButton shape="enlarge" label="Enlarge" pressed={enlarged} onClick={onEnlarge} />
        )}
      </header>
      <div class="well">
        {error !== undefined && <PaneProblem entry={entry} message={error} />}
        {emulator && (
          <>
            <LiveScreen live={live} label={`Screen of ${entry.title}`} />
            <StatusBanner live={live} onReset={() => state.reset()}>
              {(fault) => <OptionButtons entry={entry} text={fault} />}
            </StatusBanner>
          </>
        )}
      </div>
      <div class="under rows">
        {emulator && <KeyPad controls={live.controls} targetsFor={targetsFor} />}
        {emulator && (entry.files.size > 0 || live.controls.length === 0) && (
          <TouchKeys live={live} targetsFor={targetsFor} />
        )}
        <div class="tools">
          <GameButtons live={live} onReset={() => state.reset()} />
          <Select label="Speed" title="Speed" value={speedOf(live)} choices={SPEEDS} onChange={setSpeed} />
          <span class="spacer" />
          <RecordButton state={state} />
          <IconButton shape="open" label="Run your own program here" onClick={() => chooseFiles(runFiles)} />
          <a class="button icon-button" href={linkTo("debug", { entry: entry.id })} title="Debug" aria-label="Debug">
            <Icon shape="debug" />
          </a>
        </div>
        {emulator && <LiveTape live={live} />}
        {emulator && <LiveConsole live={live} class="pane-console" />}
        {emulator && <LiveWiring live={live} open={live.controls.length === 0} />}
        <PaneNotes entry={entry} program={emulator?.program} />
        {state.recorded.value && <RecordedNote recording={state.recorded.value} />}
        <SourceButtons entry={entry} />
      </div>
    </section>
  );
}

/** Panes share a row in proportion to what each needs for a whole scale of about the same height. */
function widthWanted(display: Display): number {
  const { width, height } = innerSize(display);
  return Math.min(520, width * Math.max(1, Math.ceil(290 / height))) + 2;
}

function factsOf({ machine, program }: Emulator): string {
  const { title, clockHz } = machine.description;
  const clock = clockHz >= 1e6 ? `${clockHz / 1e6} MHz` : `${clockHz / 1e3} kHz`;
  const bytes = sizeInBytes(program) || Object.values(program.sources).join("").length;
  return [title, clock, ...(bytes > 0 ? [`${bytes.toLocaleString("en")} bytes`] : [])].join(" · ");
}
