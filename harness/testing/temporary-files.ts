import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Vitest's global set-up. The run gets a temporary folder of its own, which goes at the end with all that is left in it. */
export function setup() {
  const folder = mkdtempSync(join(tmpdir(), "retrobench-"));
  Object.assign(process.env, { TMPDIR: folder, TEMP: folder });
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
