import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Study } from "../../harness/lessons/study.ts";
import type { Spec } from "../../harness/spec/spec.ts";
import { bindControls, pressFor } from "../machine/controls.ts";
import { KeyPad } from "../machine/key-pad.tsx";
import { captureKeyboard, type KeyTarget } from "../machine/keyboard.ts";
import { Screen } from "../machine/screen.tsx";

interface ScreenProps {
  study: Study;
  controls: Spec["controls"];
  /** A machine that is stepped shows each store at once, not when the beam next passes. */
  instant: boolean;
}

/** A wider picture needs a larger box to be shown at twice its size. */
const SMALL_DISPLAY = 200;

/** It gets the keyboard while it has the focus. */
export function LiveScreen({ study, controls, instant }: ScreenProps): JSX.Element {
  const { description, display } = study.emulator.machine;
  const glass = useRef<HTMLDivElement>(null);
  const bound = useMemo(() => bindControls(controls, description), [controls, description]);
  const targetsFor = (pcKey: string): KeyTarget[] => [{ keys: study.keys, press: pressFor(pcKey, bound, description) }];
  useEffect(
    () => captureKeyboard((pcKey) => (document.activeElement === glass.current ? targetsFor(pcKey) : [])),
    [study],
  );
  return (
    <div>
      <div
        class={display.width > SMALL_DISPLAY ? "learn-screen large" : "learn-screen"}
        ref={glass}
        role="application"
        aria-label="Screen"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the focus is how it gets keys
        tabIndex={0}
      >
        <Screen display={display} instant={instant} />
      </div>
      {bound.length > 0 && <KeyPad controls={bound} targetsFor={targetsFor} />}
    </div>
  );
}
