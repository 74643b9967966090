import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ifPossible } from "../../if-possible.ts";

const POLL_MS = 200;
/** An editor may take several steps to save a file. */
const SETTLE_MS = 50;

/** A file or folder as it was at some moment. Take it before reading, and no later change can be missed. */
export interface Stamp {
  path: string;
  state: string;
}

export function stampOf(path: string): Stamp {
  const stat = ifPossible(() => statSync(path));
  return { path, state: stat ? `${stat.ino} ${stat.size} ${stat.mtimeMs} ${stat.ctimeMs}` : "missing" };
}

export function anyChanged(stamps: readonly Stamp[]): boolean {
  return stamps.some(({ path, state }) => stampOf(path).state !== state);
}

/** Waits until a file has changed, come or gone. It polls, because editors save by replacing the file. */
export async function untilChanged(stamps: readonly Stamp[]): Promise<void> {
  while (!anyChanged(stamps)) await sleep(POLL_MS);
  await sleep(SETTLE_MS);
}
