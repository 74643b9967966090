import "./live.css";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { BoundControl } from "./controls.ts";
import type { KeyTarget } from "./keyboard.ts";

interface KeyPadProps {
  controls: readonly BoundControl[];
  targetsFor(pcKey: string): KeyTarget[];
}

/** The legend of a game's keys. Each is a button too, which is how the game is played by touch. */
export function KeyPad({ controls, targetsFor }: KeyPadProps): JSX.Element | null {
  /** A key must come up where it went down, even if that machine has since been paused or left out. */
  const held = useRef(new Map<string, KeyTarget[]>()).current;
  const release = (pcKey: string): void => {
    for (const { keys, press } of held.get(pcKey) ?? []) if (press) keys.release(press.key);
    held.delete(pcKey);
  };
  const hold = (pcKey: string): void => {
    release(pcKey);
    const targets = targetsFor(pcKey);
    held.set(pcKey, targets);
    for (const { keys, press } of targets) if (press) keys.press(press);
  };
  useEffect(() => () => [...held.keys()].forEach(release), []);
  if (controls.length === 0) return null;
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
            hold(pcKey);
          }}
          onLostPointerCapture={() => release(pcKey)}
        >
          <kbd>{cap}</kbd>
          {label}
        </button>
      ))}
    </div>
  );
}
