import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Vitest's global set-up. The run gets a temporary folder of its own, which goes at the end with all that is left in it. */
export function setup() {
  const folder = mkdtempSync(join(tmpdir(), "retrobench-"));
  // Each Node that a test starts would read these certificates, which takes longer than all the rest of its start.
  delete process.env.NODE_EXTRA_CA_CERTS;
  Object.assign(process.env, { TMPDIR: folder, TEMP: folder });
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
