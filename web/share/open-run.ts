import type { Content } from "../../cores/support/files.ts";
import { decodeText } from "../../cores/support/text.ts";
import { UsageError } from "../../harness/errors.ts";
import { unpackRun } from "../../harness/formats/link.ts";
import { readRun, type SavedRun } from "../../harness/formats/saved-run.ts";
import { openRun } from "../programs/open-job.ts";
import { linkTo } from "../shell/route.ts";
import { notify } from "../ui/notices.tsx";

/** If it cannot be read, the user is told, and lands in Play. */
export function openLink(packed: string): void {
  location.replace(addressOf(() => unpackRun(packed), "") ?? linkTo("play"));
}

export function openSaveState(name: string, content: Content): void {
  const address = addressOf(() => readRun(decodeText(content).text), `${name}: `);
  if (address) location.assign(address);
}

/** Puts the run on the bench, and gives its address in Debug. */
function addressOf(read: () => SavedRun, prefix: string): string | undefined {
  try {
    return linkTo("debug", { entry: openRun(read(), "shared").id });
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    notify(prefix + error.message);
    return undefined;
  }
}
