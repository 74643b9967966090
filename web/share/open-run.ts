import type { Content } from "../../cores/support/files.ts";
import { decodeText } from "../../cores/support/text.ts";
import { UsageError } from "../../harness/errors.ts";
import { unpackRun } from "../../harness/formats/link.ts";
import { jobOf, readRun, type SavedRun } from "../../harness/formats/saved-run.ts";
import { loadInBackground } from "../programs/background-load.ts";
import { openRun } from "../programs/open-job.ts";
import { linkTo } from "../shell/route.ts";
import { notify } from "../ui/notices.tsx";

/** If it cannot be read, the user is told, and lands in Play. */
export async function openLink(packed: string): Promise<void> {
  const from = location.href;
  const address = await addressOf(() => unpackRun(packed), "");
  // The user may have left while the program was assembled.
  if (location.href === from) location.replace(address ?? linkTo("play"));
}

export async function openSaveState(name: string, content: Content): Promise<void> {
  const address = await addressOf(() => readRun(decodeText(content).text), `${name}: `);
  if (address) location.assign(address);
}

/** Puts the run on the bench, and gives its address in Debug. */
async function addressOf(read: () => SavedRun, prefix: string): Promise<string | undefined> {
  try {
    const run = read();
    await loadInBackground(() => jobOf(run));
    return linkTo("debug", { entry: openRun(run, "shared").id });
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    notify(prefix + error.message);
    return undefined;
  }
}
