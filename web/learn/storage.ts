import { notify } from "../ui/notices.tsx";

/** The number is the version of the format of what is kept. */
const PREFIX = "retrobench.learn.v1:";

/** `source`: what a student typed. `passed`: an exercise that they finished. `lesson`: an added lesson's files. */
type Kind = "source" | "passed" | "lesson";

export function recall(kind: Kind, name: string): string | undefined {
  try {
    return localStorage.getItem(`${PREFIX}${kind}:${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function namesKept(kind: Kind): string[] {
  const start = `${PREFIX}${kind}:`;
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(start) ? [key.slice(start.length)] : []));
  } catch {
    return [];
  }
}

/** Undefined removes it. */
export function keep(kind: Kind, name: string, text: string | undefined): void {
  const key = `${PREFIX}${kind}:${name}`;
  try {
    if (text === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  } catch {
    notify("The browser would not store this, so it will be lost when the page is closed.");
  }
}
