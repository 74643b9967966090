import { withoutExtension } from "../../cores/support/files.ts";
import "./share.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Emulator } from "../../harness/emulator/emulator.ts";
import { messageOf } from "../../harness/errors.ts";
import { writeRun } from "../../harness/formats/saved-run.ts";
import { STATE_EXTENSION } from "../../harness/formats/state-file.ts";
import { editsOf } from "../programs/bench.ts";
import type { Entry } from "../programs/entry.ts";
import { IconButton } from "../ui/button.tsx";
import { chooseFiles } from "../ui/files.ts";
import { notify } from "../ui/notices.tsx";
import { download } from "../ui/saving.ts";
import { openSaveState } from "./open-run.ts";
import { ShareDialog } from "./share-dialog.tsx";
import { NOT_RUN, type Shared, sharedOf } from "./shared.ts";

export interface ShareButtonsProps {
  entry: Entry;
  /** Its input log and position are shared too, if it is running the text on screen. */
  emulator: Emulator | undefined;
  /** The program cannot start, so its text is all that there is to share. */
  failed: boolean;
}

const LINK = { path: "M7 9l2-2M7.5 4.5l1-1a2.8 2.8 0 0 1 4 4l-1 1M8.5 11.5l-1 1a2.8 2.8 0 0 1-4-4l1-1M6 10l4-4" };
const LOAD = { path: "M8 11V3M4.5 6L8 2.5 11.5 6M3 13.5h10" };

/** Three icon buttons for a toolbar: share (link and embed code), save state, load state. */
export function ShareButtons({ entry, emulator, failed }: ShareButtonsProps): JSX.Element {
  const [shared, setShared] = useState<Shared>();
  // A program that is starting or searching will have a run in a moment, which must not be left out.
  const disabled = !entry.spec || !(emulator || failed || editsOf(entry).unbuilt.value);
  const withRun = (use: (shared: Shared) => void) => (): void => {
    try {
      use(sharedOf(entry, emulator));
    } catch (error) {
      notify(messageOf(error));
    }
  };
  const save = ({ run, hasRun }: Shared): void => {
    download(withoutExtension(run.path) + STATE_EXTENSION, writeRun(run));
    if (!hasRun) notify(NOT_RUN);
  };
  const load = (): void => chooseFiles(([[name, content]]) => openSaveState(name, content));
  return (
    <div class="share-buttons">
      <IconButton shape={LINK} label="Share a link" disabled={disabled} onClick={withRun(setShared)} />
      <IconButton shape="save" label="Save state" disabled={disabled} onClick={withRun(save)} />
      <IconButton shape={LOAD} label="Load state" onClick={load} />
      {shared && <ShareDialog {...shared} onClose={() => setShared(undefined)} />}
    </div>
  );
}
