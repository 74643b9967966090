import type { JSX } from "preact";
import { useState } from "preact/hooks";

/** Text for the programs to read. It takes effect on a click, as every change means a new measurement. */
export function ConsoleInput({ given, onGive }: { given: string; onGive(text: string): void }): JSX.Element {
  const [typed, setTyped] = useState(given);
  const submit = (event: Event): void => {
    event.preventDefault();
    onGive(typed === "" || typed.endsWith("\n") ? typed : `${typed}\n`);
  };
  return (
    <form class="panel compare-input" onSubmit={submit}>
      <label for="compare-input">Console input</label>
      <textarea
        id="compare-input"
        rows={2}
        spellcheck={false}
        placeholder="A line for each read. Every program gets the same."
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button type="submit">Run with this input</button>
    </form>
  );
}
