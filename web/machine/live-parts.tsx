import "./live.css";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { explainLastingBlank } from "../../harness/emulator/blank-screen.ts";
import { explainFault } from "../../harness/emulator/fault-report.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { useWork } from "../ui/use-work.ts";
import { ConsolePanel, type ConsoleProps } from "./console-panel.tsx";
import { focusConsoleBeside } from "./focus.ts";
import { captureKeyboard } from "./keyboard.ts";
import { type LiveMachine, PLAY } from "./live-machine.ts";
import { Screen } from "./screen.tsx";
import { usesConsole } from "./transcript.ts";

interface LiveProps {
  live: LiveMachine;
}

interface LiveScreenProps extends LiveProps {
  label: string;
  class?: string;
  /** It gives the machine the keyboard while it has the focus. Otherwise the view decides who gets keys. */
  takesKeys?: boolean;
  /** A machine that is stepped shows each store at once, not when the beam next passes. */
  instant?: boolean;
  /** See `Screen`. */
  fills?: boolean;
  onClick?(event: MouseEvent): void;
  children?: ComponentChildren;
}

export function LiveScreen({ live, label, takesKeys, instant, onClick, ...rest }: LiveScreenProps): JSX.Element {
  const glass = useRef<HTMLDivElement>(null);
  const { emulator } = live;
  useEffect(() => {
    if (!takesKeys) return undefined;
    return captureKeyboard((pcKey) => (document.activeElement === glass.current ? live.targetsFor(pcKey) : []));
  }, [live, emulator, takesKeys]);
  // A program that waits for a line shows its prompt on the screen, so that is where people type.
  const passToConsole = (event: KeyboardEvent): void => {
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph") && event.code !== "KeyV";
    const isText = [...event.key].length === 1 || event.key === "Enter" || event.key === "Backspace";
    if (live.emulator.status === "input" && isText && !isShortcut && focusConsoleBeside(event.currentTarget as Element))
      event.stopPropagation();
  };
  return (
    <div
      ref={glass}
      class={rest.class ?? "glass"}
      role="application"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the focus is what gives the machine the keys
      tabIndex={0}
      onClick={onClick}
      onKeyDown={passToConsole}
    >
      <Screen display={emulator.machine.display} fills={rest.fills} instant={instant} isFrozen={() => live.searching}>
        {rest.children}
      </Screen>
    </div>
  );
}

interface LiveConsoleProps extends ConsoleProps {
  class: string;
  /** It is shown before the program has used it. */
  always?: boolean;
}

export function LiveConsole({ always, class: box, ...props }: LiveConsoleProps): JSX.Element | null {
  props.live.version.value;
  if (!always && !usesConsole(props.live.emulator.machine)) return null;
  return (
    <div class={box}>
      <ConsolePanel {...props} />
    </div>
  );
}

/** The tape player of a machine that has a tape in it. Most have none, so its code is fetched only then. */
export function LiveTape({ live }: LiveProps): JSX.Element | null {
  live.version.value;
  const hasTape = live.emulator.machine.tape !== undefined;
  const { value: panel, error } = useWork(async () => (hasTape ? import("./tape-panel.tsx") : undefined), hasTape);
  if (!hasTape) return null;
  if (error !== undefined) return <p class="bad">The tape player's buttons could not be loaded.</p>;
  return panel ? <panel.TapePanel live={live} /> : null;
}

interface GameProps extends LiveProps {
  onReset(): void;
}

interface BannerProps extends GameProps {
  /** Remedies to offer beside the text of a fault. */
  children?(fault: string): ComponentChildren;
}

/** Over the foot of a game's screen: why it stands still. */
export function StatusBanner({ live, onReset, children }: BannerProps): JSX.Element | null {
  live.version.value;
  const { emulator, ended } = live;
  const again = <Button label="Start again" onClick={onReset} />;
  if (!live.ready) return null;
  const trouble = explainFault(emulator) || explainLastingBlank(emulator, ended);
  if (!trouble && live.running && !ended) return null;
  if (trouble) {
    return (
      <div class="banner fault" role="alert">
        <pre>{trouble}</pre>
        <div class="toolbar">
          {children?.(trouble)}
          {again}
        </div>
      </div>
    );
  }
  const { exitCode } = emulator.machine;
  const how = emulator.status === "halted" ? "halted" : `ended${exitCode ? ` with code ${exitCode}` : ""}`;
  return (
    <div class="banner" role="status">
      {ended ? `The program has ${how}.` : "Paused"}
      {ended ? again : <Button label="Play" onClick={() => live.run(PLAY)} />}
    </div>
  );
}

/** Pause, reset and sound. */
export function GameButtons({ live, onReset }: GameProps): JSX.Element {
  const paused = live.ready && !live.running;
  return (
    <>
      <IconButton
        shape={paused ? "play" : "pause"}
        label={paused ? "Resume" : "Pause"}
        disabled={!live.hasRun}
        onClick={() => (paused ? live.run(PLAY) : live.stop())}
      />
      <IconButton shape="reset" label="Reset" disabled={!live.hasRun} onClick={onReset} />
      <SoundButton live={live} />
    </>
  );
}

export function SoundButton({ live: { muted } }: LiveProps): JSX.Element {
  return (
    <IconButton
      shape={muted.value ? "mute" : "sound"}
      label={muted.value ? "Turn sound on" : "Turn sound off"}
      onClick={() => (muted.value = !muted.value)}
    />
  );
}
