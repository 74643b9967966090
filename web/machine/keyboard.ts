import type { KeyPress, KeyQueue } from "../../harness/emulator/key-queue.ts";

export interface KeyTarget {
  keys: KeyQueue;
  press: KeyPress | undefined;
}

/**
 * Sends the PC's keys to the machines that `targetsFor` names, unless a control of the page needs them.
 * Returns the function that ends it. Losing the focus lets go of every key.
 */
export function captureKeyboard(targetsFor: (pcKey: string) => KeyTarget[]): () => void {
  /** By the physical key, since Shift may change its character before it comes up. */
  const held = new Map<string, KeyTarget[]>();
  const release = (code: string): void => {
    for (const { keys, press } of held.get(code) ?? []) if (press) keys.release(press.key);
    held.delete(code);
  };
  const releaseAll = (): void => [...held.keys()].forEach(release);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (belongsToPage(event)) return;
    const targets = targetsFor(event.key).filter(({ press }) => press);
    if (targets.length === 0) return;
    event.preventDefault();
    if (held.has(event.code)) return;
    held.set(event.code, targets);
    for (const { keys, press } of targets) if (press) keys.press(press);
  };
  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("keydown", onKeyDown, { signal });
  // macOS does not report keys that come up while Command is down.
  addEventListener("keyup", (event) => (event.key === "Meta" ? releaseAll() : release(event.code)), { signal });
  addEventListener("blur", releaseAll, { signal });
  return () => {
    releaseAll();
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
