import "./live.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { BoundControl } from "./controls.ts";
import { HeldKeys, type KeyTarget } from "./keyboard.ts";
import type { LiveMachine } from "./live-machine.ts";

interface KeyPadProps {
  controls: readonly Omit<BoundControl, "name">[];
  targetsFor(pcKey: string): KeyTarget[];
}

/** The legend of a game's keys. Each is a button too, which is how the game is played by touch. */
export function KeyPad({ controls, targetsFor }: KeyPadProps): JSX.Element | null {
  const [held] = useState(() => new HeldKeys());
  useEffect(() => () => held.releaseAll(), []);
  if (controls.length === 0) return null;
  return (
    <div class="key-pad">
      {controls.map(({ label, pcKey, cap, press }) => (
        <button
          key={pcKey}
          type="button"
          // The keys that these stand for are the way to work them from a keyboard.
          tabIndex={-1}
          title={`The machine's own key is ${press.key}`}
          onMouseDown={(event) => event.preventDefault()}
          onContextMenu={(event) => event.preventDefault()}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            held.release(pcKey);
            held.press(pcKey, targetsFor(pcKey));
          }}
          onLostPointerCapture={() => held.release(pcKey)}
        >
          <kbd>{cap}</kbd>
          {label}
        </button>
      ))}
    </div>
  );
}

const COMMON_KEYS = { left: "←", up: "↑", down: "↓", right: "→", space: "Space", enter: "Enter" };
const KEYBOARD_ROWS = ["1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm"].map((row) => [...row]);
const NAMED_KEYS_IN_A_ROW = 3;

/** For a touch screen, and a program whose keys no spec names: the usual ones, and the machine's keyboard on request. */
export function TouchKeys({ live, targetsFor }: { live: LiveMachine } & Pick<KeyPadProps, "targetsFor">): JSX.Element {
  const { keys } = live.emulator.machine.description;
  const caps: Readonly<Record<string, string>> = COMMON_KEYS;
  const common = live.controls.length > 0 ? [] : Object.keys(COMMON_KEYS);
  const named = keys.filter((key) => key.length > 1 && !common.includes(key));
  const namedRows = Array.from({ length: Math.ceil(named.length / NAMED_KEYS_IN_A_ROW) }, (_, index) =>
    named.slice(index * NAMED_KEYS_IN_A_ROW, (index + 1) * NAMED_KEYS_IN_A_ROW),
  );
  const padOf = (row: readonly string[]): JSX.Element => {
    const controls = row.flatMap((key) => {
      const press = keys.includes(key) ? live.targetsFor(key)[0]?.press : undefined;
      return press ? [{ label: "", pcKey: key, cap: caps[key] ?? key, press }] : [];
    });
    return <KeyPad key={row[0]} controls={controls} targetsFor={targetsFor} />;
  };
  return (
    <div class="touch-keys">
      {padOf(common)}
      <details>
        <summary>All keys</summary>
        {[...KEYBOARD_ROWS, ...namedRows].map(padOf)}
      </details>
    </div>
  );
}
