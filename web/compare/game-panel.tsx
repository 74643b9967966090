import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Display } from "../../cores/display.ts";
import type { Comparison } from "../../harness/compare/comparison.ts";
import { showCount, showTime } from "../../harness/compare/figures.ts";
import type { LockStepGame } from "../../harness/compare/game.ts";
import { onTick } from "../machine/clock.ts";
import { type BoundControl, bindControls, controlFor } from "../machine/controls.ts";
import { pcKeyOf } from "../machine/keyboard.ts";
import { innerSize, Screen } from "../machine/screen.tsx";
import { IconButton } from "../ui/button.tsx";
import { useInSight } from "../ui/layout.ts";
import { ContenderName } from "./contender.tsx";
import { LiveGame } from "./live-game.ts";

/** In pixels of a display: a box that suits a picture of 256 by 192, and one of half that at twice the scale. */
const GLASS = { width: 264, height: 200 };

export function GamePanel({ comparison }: { comparison: Comparison }): JSX.Element {
  const live = useMemo(() => new LiveGame(comparison), [comparison]);
  const game = live.game.value;
  const controls = useMemo(() => (game && comparison.sharedControls ? controlsOf(game) : []), [game]);
  const panel = useRef<HTMLElement>(null);
  // Scrolled away, the games rest, and the arrow keys scroll the page.
  const inSight = useInSight(panel);
  useEffect(() => onTick((elapsedMs) => inSight.current && live.tick(elapsedMs)), [live]);
  useEffect(() => () => live.end(), [live]);

  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const control = controlFor(pcKeyOf(event), controls);
      const forPage =
        event.target instanceof Element && event.target.closest("select, textarea, dialog, .compare-listing");
      if (!control || !inSight.current || forPage || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (!event.repeat || live.paused.value) live.press(control.name);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [live, controls]);

  const [byHand, paused] = [live.byHand.value, live.paused.value];
  return (
    <section class="panel compare-game" ref={panel} aria-label="The games, in step">
      <div class="compare-screens" style={`--dot: ${1 / devicePixelRatio}px`}>
        {comparison.contenders.map(({ name }, index) => {
          const player = game?.players[index];
          const machine = player?.run.emulator.machine;
          const lap = player?.meter.laps.at(-1);
          return (
            <figure key={name} style={glassFor(machine?.display)}>
              <div class="compare-glass">{machine && <Screen display={machine.display} instant />}</div>
              <figcaption>
                <ContenderName index={index}>{name}</ContenderName>
                {machine && lap && (
                  <span class="quiet compare-lap" title="What the last move took">
                    <span>{showCount(lap.instructions)} instructions</span>
                    <span>{showTime((lap.cycles * 1e6) / machine.description.clockHz)}</span>
                  </span>
                )}
              </figcaption>
            </figure>
          );
        })}
      </div>
      <div class="toolbar">
        <div class="key-pad">
          {controls.map(({ name, label, cap }) => (
            <button
              key={name}
              type="button"
              tabIndex={-1}
              onMouseDown={(event) => event.preventDefault()}
              onPointerDown={() => live.press(name)}
            >
              <kbd>{cap}</kbd>
              {label}
            </button>
          ))}
        </div>
        <p class={`spacer compare-prompt ${live.error.value === undefined ? "" : "bad"}`}>
          {live.error.value ??
            (byHand
              ? "Your keys go to every machine."
              : `This is a recording.${controls.length > 0 ? " Press an arrow to take over." : ""}`)}
        </p>
        <div class="compare-transport buttons">
          <span class="quiet compare-moves">Move {showCount(live.moves.value)}</span>
          <IconButton
            shape={paused ? "play" : "pause"}
            label={paused ? "Play" : "Pause"}
            onClick={() => (live.paused.value = !paused)}
          />
          <IconButton
            shape="step"
            label="One move"
            onClick={() => {
              live.paused.value = true;
              live.move();
            }}
          />
          <IconButton shape="reset" label="Play the recording from the start" onClick={() => live.restart(false)} />
        </div>
      </div>
    </section>
  );
}

/** The style sheet makes the glass a whole multiple of this size, in the device's own pixels. */
function glassFor(display: Display | undefined): string {
  const { width, height } = display ? innerSize(display) : { width: 0, height: 0 };
  return `--columns: ${Math.max(GLASS.width, width + 2)}; --rows: ${Math.max(GLASS.height, height + 2)}`;
}

function controlsOf({ players: [{ run }] }: LockStepGame): BoundControl[] {
  return bindControls(run.contender.spec.controls, run.emulator.machine.description);
}
