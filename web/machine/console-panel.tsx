import "./live.css";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { LiveMachine } from "./live-machine.ts";
import { shownPassages } from "./transcript.ts";

export interface ConsoleProps {
  live: LiveMachine;
  /** Waiting for input, it does not take the focus from another page. */
  leavesFocus?: boolean;
  /** Default: the text goes to the machine. */
  onInput?(text: string): void;
}

/** The end of a guest's output with what was typed, and a line to type on. */
export function ConsolePanel({ live, leavesFocus, onInput = (text) => live.type(text) }: ConsoleProps): JSX.Element {
  live.version.value;
  const { console, status } = live.emulator.machine;
  const waiting = status === "input" && (!leavesFocus || document.hasFocus());
  const output = useRef<HTMLPreElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const passages = shownPassages(console);
  const text = passages.map((each) => each.text).join("");
  useLayoutEffect(() => output.current?.scrollTo(0, output.current.scrollHeight), [text]);
  useEffect(() => {
    if (waiting) input.current?.focus({ preventScroll: true });
  }, [waiting]);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!input.current) return;
    onInput(`${input.current.value}\n`);
    input.current.value = "";
  };
  return (
    <form class="console" onSubmit={submit}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <pre ref={output} class="wrapped" role="log" aria-label="Console output" tabIndex={0}>
        {passages.map(({ kind, text }, index) => (
          <span key={index} class={kind} title={kind === "unread" ? "The program has not read this yet" : undefined}>
            {text}
          </span>
        ))}
      </pre>
      <input
        ref={input}
        type="text"
        aria-label="Console input"
        autocomplete="off"
        placeholder={waiting ? "The program is waiting: type a line and press Enter" : "Console input"}
      />
    </form>
  );
}
