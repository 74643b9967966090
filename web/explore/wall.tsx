import type { JSX } from "preact";
import { messageOf } from "../../harness/errors.ts";
import { FrameCanvas } from "../panels/frame-canvas.tsx";
import { notify } from "../ui/notices.tsx";
import { type Hunt, WALL_SCREENS } from "./hunt.ts";

/** Small screens with some of the states that the search has found. Each opens in Debug. */
export function Wall({ hunt }: { hunt: Hunt | undefined }): JSX.Element {
  const shots = hunt?.wall.value ?? [];
  return (
    <section class="wall" aria-label="States that were found">
      {Array.from({ length: WALL_SCREENS }, (_, place) => {
        const shot = shots.at(place);
        if (!hunt || !shot) return <div key={place} class="unlit" />;
        const time = `${(shot.ms / 1000).toFixed(1)} s`;
        const words = `Open the state after ${time} in Debug`;
        const debug = (): unknown =>
          hunt.debug(shot).catch((error) => notify(`Cannot open this state: ${messageOf(error)}`));
        return (
          <button key={place} type="button" class="shot" title={words} aria-label={words} onClick={debug}>
            <FrameCanvas key={shot} frame={shot.frame} />
            <span>{time}</span>
          </button>
        );
      })}
    </section>
  );
}
