import type { GuestConsole, Passage } from "../../cores/guest-console.ts";
import type { Machine } from "../../cores/machine.ts";

/** Laying out more than this on every frame would slow the page under a program that prints without end. */
const SHOWN_CHARACTERS = 12_000;
const SHOWN_LINES = 300;

/** The end of a console's transcript: as much as a page can show. */
export function shownPassages(console: GuestConsole | undefined): Passage[] {
  const shown: Passage[] = [];
  let [characters, lines] = [SHOWN_CHARACTERS, SHOWN_LINES];
  for (const { kind, text } of console?.transcript(SHOWN_CHARACTERS).reverse() ?? []) {
    const kept = text.slice(-characters).split("\n").slice(-lines);
    shown.unshift({ kind, text: kept.join("\n") });
    if (shown[0].text !== text || text.length === characters) break;
    characters -= text.length;
    lines -= kept.length - 1;
  }
  return shown;
}

/** Whether a console has anything to show, or is waited on. */
export function usesConsole({ console, status }: Machine): boolean {
  return status === "input" || (console?.transcript(1).length ?? 0) > 0;
}
