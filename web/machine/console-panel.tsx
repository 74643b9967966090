import "./live.css";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

interface ConsoleProps {
  text: string;
  /** The program waits for a line. */
  waiting: boolean;
  onInput(text: string): void;
}

/** Laying out more than this on every frame would slow the page under a program that prints without end. */
const SHOWN_CHARACTERS = 12_000;
const SHOWN_LINES = 300;

/** The end of a guest's output, and a line to type its input on. */
export function ConsolePanel({ text, waiting, onInput }: ConsoleProps): JSX.Element {
  const output = useRef<HTMLPreElement>(null);
  const input = useRef<HTMLInputElement>(null);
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
      <pre ref={output} role="log" aria-label="Console output" tabIndex={0}>
        {text.slice(-SHOWN_CHARACTERS).split("\n").slice(-SHOWN_LINES).join("\n")}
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
