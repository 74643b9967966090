import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { KeyPad } from "../machine/key-pad.tsx";
import { LiveScreen } from "../machine/live-parts.tsx";
import { Icon } from "../ui/icon.tsx";
import type { PanelProps } from "./parts.tsx";

const CROSSHAIR = { path: "M8 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM8 1.5v4M8 10.5v4M1.5 8h4M10.5 8h4" };

export function ScreenPanel({ workspace, live }: PanelProps): JSX.Element {
  const picture = useRef<HTMLDivElement>(null);
  const { running, controls, emulator } = live;
  const { display } = emulator.machine;
  const inspectable = !!display.inspect;

  const askAbout = (x: number, y: number): void => {
    const box = picture.current?.getBoundingClientRect();
    if (!box) return;
    const scale = box.width / display.width;
    workspace.questions.ask(
      { x, y },
      new DOMRect(box.left + (x - 8) * scale, box.top + (y - 8) * scale, 17 * scale, 17 * scale),
    );
  };
  const onClick = ({ clientX, clientY }: MouseEvent): void => {
    const box = picture.current?.getBoundingClientRect();
    if (!box || running || !inspectable) return;
    const scale = box.width / display.width;
    const [x, y] = [Math.floor((clientX - box.left) / scale), Math.floor((clientY - box.top) / scale)];
    if (x >= 0 && y >= 0 && x < display.width && y < display.height) askAbout(x, y);
  };
  const location = workspace.questions.open.value?.location;
  return (
    <section class="panel dbg-screen" aria-label="Screen">
      <LiveScreen
        live={live}
        label="The machine's screen and keyboard"
        class={`dbg-glass${!running && inspectable ? " asking" : ""}`}
        takesKeys
        fills
        instant={!live.blurred}
        onClick={onClick}
      >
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
      </LiveScreen>
      <footer>
        <KeyPad controls={controls} targetsFor={(key) => live.targetsFor(key)} />
        {inspectable && (
          <button
            type="button"
            class="dbg-command"
            aria-label="Who drew this?"
            title="Who drew this? Pause, and click any pixel"
            onClick={() => askAbout(display.width >> 1, display.height >> 1)}
          >
            <Icon shape={CROSSHAIR} />
            {controls.length < 4 && <span>Who drew this?</span>}
          </button>
        )}
      </footer>
    </section>
  );
}

function percent(part: number, whole: number): string {
  return `${(100 * part) / whole}%`;
}
