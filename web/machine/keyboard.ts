import type { KeyPress, KeyQueue } from "../../harness/emulator/key-queue.ts";

export interface KeyTarget {
  keys: KeyQueue;
  press: KeyPress | undefined;
}

/** A key must come up where it went down, even if that machine has since been paused or left out. */
export class HeldKeys {
  private readonly held = new Map<string, KeyTarget[]>();

  /** It does nothing if a key of this name is down already. */
  press(name: string, targets: KeyTarget[]): void {
    if (this.held.has(name)) return;
    this.held.set(name, targets);
    for (const { keys, press } of targets) if (press) keys.press(press);
  }

  release(name: string): void {
    for (const { keys, press } of this.held.get(name) ?? []) if (press) keys.release(press.key);
    this.held.delete(name);
  }

  releaseAll(): void {
    for (const name of this.held.keys()) this.release(name);
  }
}

const US_PUNCTUATION: Readonly<Record<string, string>> = {
  Backquote: "`~",
  BracketLeft: "[{",
  BracketRight: "]}",
  Semicolon: ";:",
  Quote: "'\"",
  Comma: ",<",
  Period: ".>",
};

/**
 * The key that an event stands for: "w", "W", "ArrowUp". The machines have only English letters, so another letter counts
 * as the key in the same place on a US keyboard: on a Russian layout, "ц" is "w" and "Ц" is "W".
 */
export function pcKeyOf({ key, code }: Pick<KeyboardEvent, "key" | "code">): string {
  if (!/^[\p{L}\p{M}]$/u.test(key) || /[a-z]/i.test(key)) return key;
  const capital = key !== key.toLowerCase();
  const character = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  if (character) return capital ? character : character.toLowerCase();
  // A German "ö" is no way to type a semicolon, since that layout has a key for it.
  return /\p{Script=Latin}/u.test(key) ? key : (US_PUNCTUATION[code]?.[Number(capital)] ?? key);
}

/**
 * Sends the PC's keys to the machines that `targetsFor` names, unless a control of the page needs them.
 * Returns the function that ends it. Losing the focus lets go of every key.
 */
export function captureKeyboard(targetsFor: (pcKey: string) => KeyTarget[]): () => void {
  /** By the physical key, since Shift may change its character before it comes up. */
  const held = new HeldKeys();
  const onKeyDown = (event: KeyboardEvent): void => {
    if (belongsToPage(event)) return;
    const targets = targetsFor(pcKeyOf(event)).filter(({ press }) => press);
    if (targets.length === 0) return;
    event.preventDefault();
    held.press(event.code, targets);
  };
  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("keydown", onKeyDown, { signal });
  // macOS does not report keys that come up while Command is down.
  addEventListener("keyup", (event) => (event.key === "Meta" ? held.releaseAll() : held.release(event.code)), {
    signal,
  });
  addEventListener("blur", () => held.releaseAll(), { signal });
  return () => {
    held.releaseAll();
    listening.abort();
  };
}

function belongsToPage(event: KeyboardEvent): boolean {
  const { key, target } = event;
  const shortcut =
    (event.ctrlKey || event.metaKey || event.altKey) && key !== "Control" && !event.getModifierState("AltGraph");
  if (shortcut || key === "Tab") return true;
  if (!(target instanceof Element)) return false;
  if (target.closest("input:not([type=checkbox]), textarea, select, dialog, pre, [contenteditable]")) return true;
  if (key === "Enter") return target.closest("button, a, summary") !== null;
  return key === " " && target.closest("button, a, input, summary") !== null;
}
