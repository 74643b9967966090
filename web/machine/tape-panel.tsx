import "./tape.css";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { TapePlayer } from "../../cores/machine.ts";
import { Button, IconButton } from "../ui/button.tsx";
import type { LiveMachine } from "./live-machine.ts";

const REWIND = { path: "M3.5 3v10M13 3L6 8l7 5z" };
/** Of a longer list, only the part around the present block is shown. */
const MOST_ROWS = 200;

/** A tape player's buttons, and the blocks on its tape. */
export function TapePanel({ live }: { live: LiveMachine }): JSX.Element {
  live.version.value;
  const tape = live.emulator.tapePlayer;
  const { blocks, position, motor } = tape;
  const list = useRef<HTMLOListElement>(null);
  const showPosition = (): void => {
    const row = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (row) list.current?.scrollTo({ top: row.offsetTop - 2 * row.offsetHeight });
  };
  useEffect(showPosition, [position]);
  const first = Math.max(0, Math.min(position - MOST_ROWS / 2, blocks.length - MOST_ROWS));
  return (
    <fieldset class="tape" aria-label="Tape">
      <div class="tape-buttons buttons">
        <IconButton shape={REWIND} label="Rewind the tape" onClick={() => live.tape("rewind")} />
        <IconButton
          shape="play"
          label="Play the tape"
          pressed={motor === "playing"}
          disabled={position === blocks.length}
          onClick={() => live.tape("play")}
        />
        <IconButton
          shape="stop"
          label="Stop the tape"
          pressed={motor === "stopped"}
          onClick={() => live.tape("stop")}
        />
        <Button
          label="Automatic"
          title="The tape runs only while the program reads from it"
          aria-pressed={motor === "auto"}
          onClick={() => live.tape("auto")}
        />
      </div>
      <details onToggle={showPosition}>
        <summary>{stateOf(tape)}</summary>
        <ol ref={list}>
          {blocks.slice(first, first + MOST_ROWS).map(({ name, detail }, row) => (
            <li key={first + row} aria-current={first + row === position || undefined}>
              <button
                type="button"
                title="Move the tape to this block"
                onClick={() => live.tape("rewind", first + row + 1)}
              >
                <span class="quiet">{first + row + 1}</span>
                <span>{name}</span>
                <span class="quiet">{detail}</span>
              </button>
            </li>
          ))}
        </ol>
      </details>
    </fieldset>
  );
}

function stateOf({ blocks, position, moving }: TapePlayer): string {
  if (position === blocks.length) return "The tape is at its end";
  return `The tape is ${moving ? "playing" : "at"} block ${position + 1} of ${blocks.length}`;
}
