import type { JSX } from "preact";
import { messageOf } from "../../harness/errors.ts";
import { currentId, findEntry } from "../programs/bench.ts";
import type { Entry } from "../programs/entry.ts";
import { openFiles } from "../programs/given-files.ts";
import { loadTheRest } from "../programs/later.ts";
import { Button } from "../ui/button.tsx";
import { dropTarget, type GivenFiles } from "../ui/files.ts";
import { notify } from "../ui/notices.tsx";
import { paneStateOf } from "./pane-state.ts";

/** A shipped game that is fetched and started only when it is asked for. */
export function DormantPane({ id, title }: Pick<Entry, "id" | "title">): JSX.Element {
  const switchOn = async (): Promise<void> => {
    try {
      await loadTheRest();
    } catch (error) {
      return notify(`${title} could not be fetched: ${messageOf(error)}`);
    }
    currentId.value = id;
    paneStateOf(findEntry(id) as Entry).reset();
  };
  const runFiles = (files: GivenFiles): void => void openFiles(files, findEntry(id));
  return (
    <section class="pane dormant panel" aria-label={title} {...dropTarget(runFiles)}>
      <header>
        <div>
          <h2 class="clipped">{title}</h2>
          <p class="quiet clipped">It loads when you switch it on.</p>
        </div>
        <Button shape="play" label="Switch on" onClick={switchOn} />
      </header>
    </section>
  );
}
