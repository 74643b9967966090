import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Display } from "../../cores/display.ts";
import { backendOf } from "../../harness/program/machines.ts";
import { sizeInBytes } from "../../harness/program/source-index.ts";
import { ConsolePanel } from "../machine/console-panel.tsx";
import { KeyPad } from "../machine/key-pad.tsx";
import type { KeyTarget } from "../machine/keyboard.ts";
import type { Player } from "../machine/player.ts";
import { Screen } from "../machine/screen.tsx";
import { currentId } from "../programs/bench.ts";
import { openFiles } from "../programs/given-files.ts";
import { linkTo } from "../shell/route.ts";
import { chooseFiles, dropTarget, type GivenFiles } from "../ui/files.ts";
import { Icon, IconButton } from "../ui/icon.tsx";
import { PaneNotes, Problem, StatusBanner } from "./pane-messages.tsx";
import { RecordButton } from "./record-button.tsx";
import type { Station } from "./station.ts";

interface PaneProps {
  station: Station;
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
  [Number.POSITIVE_INFINITY, "Flat out"],
];

export function Pane({ station, listening, enlarged, onEnlarge, targetsFor }: PaneProps): JSX.Element {
  const { entry, paused, muted, speed } = station;
  const player = station.player.value;
  const pane = useRef<HTMLElement>(null);
  // A pane that has just been switched on or enlarged may be out of sight.
  useEffect(() => {
    if (entry.id === currentId.value) pane.current?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }, [station.dormant.value, enlarged]);
  const take = (): void => {
    currentId.value = entry.id;
  };
  const runFiles = (files: GivenFiles): void => {
    openFiles(files, entry);
    take();
  };
  // After a click, Enter and Space are meant for the game, and must not press the same button again.
  const focusScreen = ({ detail, target }: MouseEvent): void => {
    if (detail > 0 && (target as Element).closest(".tools > button"))
      pane.current?.querySelector<HTMLElement>(".glass")?.focus({ preventScroll: true });
  };
  if (station.dormant.value && entry.spec) {
    return (
      <section class="pane dormant panel" aria-label={entry.title} {...dropTarget(runFiles)}>
        <header>
          <div>
            <h2>{entry.title}</h2>
            <p class="quiet">{backendOf(entry.spec.job.machine).title} · loads when you switch it on</p>
          </div>
          <button
            type="button"
            onClick={() => {
              station.reset();
              take();
            }}
          >
            <Icon shape="play" />
            Switch on
          </button>
        </header>
      </section>
    );
  }
  const display = player?.emulator.machine.display;
  return (
    <section
      ref={pane}
      class={`pane panel${listening ? " listening" : ""}${enlarged ? " enlarged" : ""}`}
      style={{ "--share": display ? widthWanted(display) : 400 }}
      aria-label={entry.title}
      onPointerDown={take}
      onFocusIn={take}
      {...dropTarget(runFiles)}
    >
      <header>
        <div>
          <h2 title={entry.spec?.description}>{entry.title}</h2>
          <p class="quiet">{player ? factsOf(player) : "\u00a0"}</p>
        </div>
        {enlarged !== undefined && (
          <IconButton shape="enlarge" label="Enlarge" pressed={enlarged} onClick={onEnlarge} />
        )}
      </header>
      <div class="well">
        {station.error.value !== undefined && <Problem entry={entry} message={station.error.value} />}
        {player && display && (
          <>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the focus is how a keyboard user picks a game */}
            <div class="glass" role="application" aria-label={`Screen of ${entry.title}`} tabIndex={0}>
              <Screen display={display} />
            </div>
            <StatusBanner station={station} player={player} />
          </>
        )}
      </div>
      <div class="under">
        {player && player.controls.length > 0 && <KeyPad controls={player.controls} targetsFor={targetsFor} />}
        <div class="tools" onClickCapture={focusScreen}>
          <IconButton
            shape={paused.value ? "play" : "pause"}
            label={paused.value ? "Resume" : "Pause"}
            disabled={!player}
            onClick={() => (paused.value = !paused.value)}
          />
          <IconButton shape="reset" label="Reset" disabled={!player} onClick={() => station.reset()} />
          <IconButton
            shape={muted.value ? "mute" : "sound"}
            label={muted.value ? "Turn sound on" : "Turn sound off"}
            onClick={() => (muted.value = !muted.value)}
          />
          <select
            aria-label="Speed"
            title="Speed"
            value={speed.value}
            onChange={({ currentTarget }) => {
              speed.value = Number(currentTarget.value);
              // After a choice by pointer the arrows are wanted for the game.
              if (currentTarget.matches(":hover")) currentTarget.blur();
            }}
          >
            {SPEEDS.map(([value, label]) => (
              <option key={label} value={value}>
                {label}
              </option>
            ))}
          </select>
          <span class="spacer" />
          <RecordButton station={station} />
          <IconButton shape="open" label="Run your own program here" onClick={() => chooseFiles(runFiles)} />
          <a class="button icon-button" href={linkTo("debug", { entry: entry.id })} title="Debug" aria-label="Debug">
            <Icon shape="debug" />
          </a>
        </div>
        {player && <PaneConsole player={player} />}
        <PaneNotes entry={entry} player={player} />
      </div>
    </section>
  );
}

function PaneConsole({ player }: { player: Player }): JSX.Element | null {
  const waiting = player.status.value === "input";
  if (player.printed.value === 0 && !waiting) return null;
  return (
    <div class="pane-console">
      <ConsolePanel text={player.emulator.console} waiting={waiting} onInput={(text) => player.emulator.input(text)} />
    </div>
  );
}

/** Panes share a row in proportion to what each needs for a whole scale of about the same height. */
function widthWanted({ width, height, margin }: Display): number {
  const scale = Math.max(1, Math.ceil(290 / (height - 2 * (margin?.y ?? 0))));
  return Math.min(520, (width - 2 * (margin?.x ?? 0)) * scale) + 2;
}

function factsOf({ emulator: { machine, program } }: Player): string {
  const { title, clockHz } = machine.description;
  const clock = clockHz >= 1e6 ? `${clockHz / 1e6} MHz` : `${clockHz / 1e3} kHz`;
  const bytes = sizeInBytes(program) || Object.values(program.sources).join("").length;
  return [title, clock, ...(bytes > 0 ? [`${bytes.toLocaleString("en")} bytes`] : [])].join(" · ");
}
