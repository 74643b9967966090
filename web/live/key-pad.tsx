import "./live.css";
import type { JSX } from "preact";
import type { BoundControl } from "./controls.ts";
import type { KeyTarget } from "./keyboard.ts";

interface KeyPadProps {
  controls: readonly BoundControl[];
  targetsFor(pcKey: string): KeyTarget[];
}

/** The legend of a game's keys. Each is a button too, which is how the game is played by touch. */
export function KeyPad({ controls, targetsFor }: KeyPadProps): JSX.Element {
  const send = (pcKey: string, down: boolean): void => {
    for (const { keys, press } of targetsFor(pcKey)) {
      if (press && down) keys.press(press);
      else if (press) keys.release(press.key);
    }
  };
  return (
    <div class="key-pad">
      {controls.map(({ name, label, pcKey, cap, press }) => (
        <button
          key={name}
          type="button"
          // The keys that these stand for are the way to work them from a keyboard.
          tabIndex={-1}
          title={`The machine's own key is ${press.key}`}
          onMouseDown={(event) => event.preventDefault()}
          onContextMenu={(event) => event.preventDefault()}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            send(pcKey, true);
          }}
          onLostPointerCapture={() => send(pcKey, false)}
        >
          <kbd>{cap}</kbd>
          {label}
        </button>
      ))}
    </div>
  );
}
