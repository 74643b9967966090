import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { KeyPad } from "../machine/key-pad.tsx";
import { captureKeyboard } from "../machine/keyboard.ts";
import { Screen } from "../machine/screen.tsx";
import { Icon } from "../ui/icon.tsx";
import type { PanelProps } from "./parts.tsx";

const CROSSHAIR = { path: "M8 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM8 1.5v4M8 10.5v4M1.5 8h4M10.5 8h4" };

export function ScreenPanel({ session }: PanelProps): JSX.Element {
  const glass = useRef<HTMLDivElement>(null);
  const picture = useRef<HTMLDivElement>(null);
  const { display, running, controls, emulator } = session;
  const inspectable = !!emulator.machine.display.inspect;
  useEffect(
    () => captureKeyboard((key) => (document.activeElement === glass.current ? session.targetsFor(key) : [])),
    [session],
  );

  const askAbout = (x: number, y: number): void => {
    const box = picture.current?.getBoundingClientRect();
    if (!box) return;
    const scale = box.width / display.width;
    session.ask({ x, y }, new DOMRect(box.left + (x - 8) * scale, box.top + (y - 8) * scale, 17 * scale, 17 * scale));
  };
  const onClick = ({ clientX, clientY }: MouseEvent): void => {
    const box = picture.current?.getBoundingClientRect();
    if (!box || running || !inspectable) return;
    const scale = box.width / display.width;
    const [x, y] = [Math.floor((clientX - box.left) / scale), Math.floor((clientY - box.top) / scale)];
    if (x >= 0 && y >= 0 && x < display.width && y < display.height) askAbout(x, y);
  };
  const location = session.question.value?.location;
  return (
    <section class="panel dbg-screen" aria-label="Screen">
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the keys go to the machine; the button below asks by keyboard */}
      <div
        ref={glass}
        class={`dbg-glass${!running && inspectable ? " asking" : ""}`}
        role="application"
        aria-label="The machine's screen and keyboard"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the focus is what gives the machine the keys
        tabIndex={0}
        onClick={onClick}
      >
        <Screen display={display} instant={!session.blurred}>
          <div ref={picture} class="dbg-overlay">
            {location && "x" in location && (
              <i
                style={{
                  left: percent(location.x + 0.5, display.width),
                  top: percent(location.y + 0.5, display.height),
                }}
              />
            )}
          </div>
        </Screen>
      </div>
      <footer>
        {controls.length > 0 && <KeyPad controls={controls} targetsFor={(key) => session.targetsFor(key)} />}
        {inspectable && (
          <button
            type="button"
            class="dbg-command"
            aria-label="Who drew this?"
            title="Who drew this? Pause, and click any pixel"
            onClick={() => askAbout(display.width >> 1, display.height >> 1)}
          >
            <Icon shape={CROSSHAIR} />
            {controls.length < 6 && <span>Who drew this?</span>}
          </button>
        )}
      </footer>
    </section>
  );
}

function percent(part: number, whole: number): string {
  return `${(100 * part) / whole}%`;
}
